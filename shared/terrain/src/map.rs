use std::sync::{Arc, OnceLock};

use ares_model::{Drive, Exits, Ground, Region, Regions, Rules, Scenario, Tile};

use crate::{
    Areas, Mobility,
    cost::Tariff,
    cover::{Shelter, Thickets},
    horizon::Lows,
    reach::Runs,
    search::Tables,
    sight::Skyline,
    viewshed::Serial,
    wire::Wire,
};

/// The ground under a set of rules, prepared for questions about walking and seeing.
///
/// Any tile may be asked about. Off the map nobody stands, walks or sees.
#[derive(Debug)]
pub struct Map {
    ground: Arc<Ground>,
    rules: Rules,
    regions: Arc<Regions>,
    pub(crate) tariff: Arc<Tariff>,
    pub(crate) skyline: Skyline,
    pub(crate) serial: Serial,
    pub(crate) shelter: Shelter,
    pub(crate) search_tables: OnceLock<Tables>,
    pub(crate) runs: OnceLock<Runs>,
    pub(crate) lows: OnceLock<Lows>,
    areas: OnceLock<Areas>,
    pub(crate) thickets: OnceLock<Thickets>,
    pub(crate) wire: Wire,
    /// For each [`Drive`].
    driven: [OnceLock<Box<Map>>; Drive::ALL.len()],
}

impl Map {
    pub fn new(ground: Arc<Ground>, rules: &Rules) -> Map {
        let regions = Arc::new(Regions::new(&ground, rules.max_slope));
        Map::with_regions(ground, rules, regions)
    }

    pub fn of(scenario: &Scenario) -> Map {
        Map::with_regions(scenario.ground().clone(), scenario.rules(), scenario.regions().clone())
    }

    fn with_regions(ground: Arc<Ground>, rules: &Rules, regions: Arc<Regions>) -> Map {
        let exits = |tile| regions.exits(ground.index(tile));
        Map {
            tariff: Arc::new(Tariff::new(&ground, &Mobility::on_foot(rules), exits)),
            skyline: Skyline::new(&ground, rules),
            serial: Serial::new(),
            shelter: Shelter::new(&ground),
            search_tables: OnceLock::new(),
            runs: OnceLock::new(),
            lows: OnceLock::new(),
            areas: OnceLock::new(),
            thickets: OnceLock::new(),
            wire: Wire::new(&ground),
            driven: Default::default(),
            rules: *rules,
            ground,
            regions,
        }
    }

    #[inline]
    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn shared_ground(&self) -> &Arc<Ground> {
        &self.ground
    }

    /// The map as it is to what gets about in that way. It is worked out when it is first asked for.
    #[inline]
    pub fn driven(&self, drive: Drive) -> &Map {
        if !drive.is_vehicle() {
            return self;
        }
        self.driven[drive as usize].get_or_init(|| {
            Box::new(Map::new(Arc::new(drive.ground(&self.ground)), &drive.rules(&self.rules)))
        })
    }

    /// The areas and crossings for men on foot. They are worked out when they are first asked for.
    pub fn areas(&self) -> &Areas {
        let on_foot =
            || Areas::with_tariff(&self.ground, Mobility::on_foot(&self.rules), self.tariff.clone());
        self.areas.get_or_init(on_foot)
    }

    /// The steps that lead from a tile. Each can also be taken back.
    #[inline]
    pub fn exits(&self, tile: Tile) -> Exits {
        if self.ground.contains(tile) { self.tariff.exits(tile) } else { Exits::default() }
    }

    /// None where nobody can stand.
    #[inline]
    pub fn region(&self, tile: Tile) -> Option<Region> {
        if self.ground.contains(tile) { self.regions.region(self.ground.index(tile)) } else { None }
    }

    /// Whether a man can stand on one tile and walk to the other.
    #[inline]
    pub fn connects(&self, from: Tile, to: Tile) -> bool {
        self.region(from).is_some_and(|region| self.region(to) == Some(region))
    }
}
