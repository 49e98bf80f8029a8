//! Which sense of sight a battle is fought with.

use anyhow::anyhow;
use ares_command::{Observer, Sighting};
use ares_model::{Scenario, Tile, UnitId};
use ares_rules::Sector;
use ares_sim::{Battle, Scans, Sight, World};
use ares_view::{GpuError, GpuVision, Watcher};

use crate::shell::host::NO_ADAPTER;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Vision {
    /// Sight lines, which give the same battle on every machine
    #[default]
    Cpu,
    /// A picture rendered from each unit's eyes
    Gpu,
}

/// A [`Vision`] made ready for one scenario.
pub struct Eyes(Option<GpuSight>);

impl Vision {
    pub fn open(self, scenario: &Scenario) -> anyhow::Result<Eyes> {
        let gpu = (self == Vision::Gpu).then(|| GpuSight::new(scenario)).transpose().map_err(|error| {
            anyhow!("cannot use --vision gpu: {:#}\n{NO_ADAPTER}\n--vision cpu needs none.", anyhow!(error))
        })?;
        Ok(Eyes(gpu))
    }
}

impl Eyes {
    /// Fights one turn. After an error the battle has had a turn in which nobody saw anything.
    pub fn step(&mut self, battle: &mut Battle) -> Result<(), GpuError> {
        match &mut self.0 {
            Some(sight) => battle.step_with(sight),
            None => battle.step(),
        }
        self.0.as_mut().and_then(|sight| sight.failure.take()).map_or(Ok(()), Err)
    }

    /// What a unit sees, if he sees by pictures. Indoors he does not.
    pub fn picture(&self, world: &World, unit: UnitId) -> Option<egui::ColorImage> {
        let vision = &self.0.as_ref()?.vision;
        if world.map().is_indoors(tile_of(world, unit)) {
            return None;
        }
        vision.picture(&Search::new(world, unit).watcher(world), world.traits(unit).sight).ok()
    }
}

/// Plugs [`GpuVision`] into a battle.
struct GpuSight {
    vision: GpuVision,
    failure: Option<GpuError>,
}

impl GpuSight {
    fn new(scenario: &Scenario) -> Result<GpuSight, GpuError> {
        Ok(GpuSight { vision: GpuVision::new(scenario.ground().clone(), scenario.rules())?, failure: None })
    }
}

impl Sight for GpuSight {
    fn scan(&mut self, world: &World, observers: &[Observer], scans: &mut Scans) {
        let searches: Vec<Search> =
            observers.iter().map(|observer| Search::new(world, observer.unit)).collect();
        // With no enemy to draw there is nothing to render.
        let watchers = searches.iter().filter(|it| !it.drawn.is_empty()).map(|it| it.watcher(world));
        let mut pictures = match self.vision.look(&watchers.collect::<Vec<_>>()) {
            Ok(pictures) => pictures.into_iter(),
            Err(error) => return self.failure = Some(error),
        };
        for (observer, Search { unit, drawn, traced }) in observers.iter().zip(searches) {
            let sighting = |enemy: UnitId| Sighting::new(enemy, world.bodies()[enemy.index()].stance);
            let glimpses = if drawn.is_empty() { None } else { pictures.next() };
            let glimpsed = glimpses.into_iter().flatten().map(|glimpse| {
                let mut sighting = sighting(drawn[glimpse.opponent]);
                sighting.stance.tile =
                    world.map().ground().clamp(Tile::nearest(glimpse.position.x, glimpse.position.y));
                sighting
            });
            let in_line = traced.into_iter().filter(|&it| world.has_a_line(unit, it));
            let mut seen: Vec<Sighting> = glimpsed.chain(in_line.map(sighting)).collect();
            seen.sort_by_key(|it| nearness(world, unit, it.unit));
            seen.truncate(observer.most);
            if !seen.is_empty() {
                scans.add(unit, &seen);
            }
        }
    }
}

/// The enemies whom only the ground could hide from a unit, nearest first.
struct Search {
    unit: UnitId,
    drawn: Vec<UnitId>,
    /// A building hides all but its own occupants, which one picture cannot show. So where either man is indoors, or
    /// flies, a sight line decides.
    traced: Vec<UnitId>,
}

impl Search {
    fn new(world: &World, unit: UnitId) -> Search {
        let is_traced = |unit: UnitId| world.map().is_indoors(tile_of(world, unit)) || world.flies(unit);
        let (traced, drawn) =
            unveiled_enemies(world, unit).into_iter().partition(|&enemy| is_traced(unit) || is_traced(enemy));
        Search { unit, drawn, traced }
    }

    fn watcher(&self, world: &World) -> Watcher {
        let stance = world.bodies()[self.unit.index()].stance;
        let opponents = self.drawn.iter().map(|&enemy| tile_of(world, enemy)).collect();
        Watcher::new(stance.tile, stance.facing, world.traits(self.unit).fov, opponents)
    }
}

fn tile_of(world: &World, unit: UnitId) -> Tile {
    world.bodies()[unit.index()].stance.tile
}

/// What puts the nearest first, as sight lines do.
fn nearness(world: &World, unit: UnitId, enemy: UnitId) -> (i32, UnitId) {
    (tile_of(world, enemy).distance_squared(tile_of(world, unit)), enemy)
}

/// Those in his field of view whom neither smoke nor stealth hides, nearest first.
fn unveiled_enemies(world: &World, unit: UnitId) -> Vec<UnitId> {
    let body = |unit: UnitId| &world.bodies()[unit.index()];
    let (stance, traits) = (&body(unit).stance, world.traits(unit));
    let view = Sector::of_view(stance, traits);
    let could_see = |&other: &UnitId| {
        world.side(other) != world.side(unit)
            && body(other).is_alive()
            && view.contains(body(other).stance.tile)
            && !world.veils(unit, other)
    };
    let radius = traits.sight as i32;
    let mut enemies: Vec<UnitId> = if world.bodies().len() < (2 * radius as usize).pow(2) {
        (0..world.bodies().len()).map(UnitId::new).filter(could_see).collect()
    } else {
        let [first, last] =
            [-radius, radius].map(|by| world.map().ground().clamp(stance.tile.offset(by, by)));
        let square = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Tile::new(x, y)));
        square.filter_map(|tile| world.occupant(tile)).filter(could_see).collect()
    };
    enemies.sort_unstable_by_key(|&enemy| nearness(world, unit, enemy));
    enemies
}
