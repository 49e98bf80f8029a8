//! What may be known before the battle: the map, the rules, and who is who. Nobody's position is in it.

use std::sync::{Arc, OnceLock};

use ares_model::{Army, AuthoredOrder, Drill, Objective, Rank, Scenario, Side, Traits, Turn, UnitId, limits};
use ares_rules::{Lot, Luck};
use ares_terrain::Map;

use crate::{Decider, general::Grid};

/// A unit as the scenario describes him. Of an enemy, a mind reads only what seeing him would tell:
/// his rank, his kit and his squad's badge.
pub(crate) struct Profile {
    pub side: Side,
    /// The rank and the commander that he starts with.
    pub rank: Rank,
    pub commander: Option<UnitId>,
    pub traits: Traits,
    pub luck: Luck,
    /// Spreads work that recurs over the turns, differently for each seed.
    pub rhythm: u32,
    pub drill: Arc<Drill>,
    pub orders: Box<[AuthoredOrder]>,
}

impl Profile {
    /// Whether something that he does every `interval` turns falls on this one.
    #[inline]
    pub fn is_due(&self, turn: Turn, interval: u32) -> bool {
        (turn.0 + self.rhythm).is_multiple_of(interval)
    }

    /// The first turn after this one on which it does.
    #[inline]
    pub fn next_due(&self, turn: Turn, interval: u32) -> Turn {
        turn + (interval - (turn.0 + self.rhythm) % interval)
    }
}

/// What is read of one man by many others, packed close.
#[derive(Clone, Copy)]
pub(crate) struct Badge {
    /// His first Captain's id, or his own if he started as an officer.
    pub squad: UnitId,
    pub rhythm: u32,
}

pub(crate) struct Briefing {
    pub map: Arc<Map>,
    pub objectives: Vec<Objective>,
    pub armies: Vec<Army>,
    pub profiles: Vec<Profile>,
    badges: Vec<Badge>,
    /// Red comes first.
    reds: usize,
    /// The longest that a message can take in each army, though no longer than any battle, so that sums of it fit.
    worst_lags: [u32; 2],
    grid: OnceLock<Grid>,
}

impl Briefing {
    pub fn new(scenario: &Scenario, map: Arc<Map>, seed: u64) -> Briefing {
        let profiles = scenario.units().iter().map(|unit| {
            let luck = Luck::new(seed, &unit.id);
            Profile {
                side: unit.side,
                rank: unit.rank,
                commander: unit.commander,
                traits: unit.traits,
                luck,
                rhythm: (luck.bits(Lot::Rhythm, Turn(0)) >> 36) as u32,
                drill: unit.drill.clone(),
                orders: unit.orders.clone().into(),
            }
        });
        let profiles: Vec<Profile> = profiles.collect();
        let badge = |(unit, profile): (UnitId, &Profile)| Badge {
            squad: profile.commander.filter(|_| profile.rank == Rank::Grunt).unwrap_or(unit),
            rhythm: profile.rhythm,
        };
        let across = libm::hypotf(map.ground().width() as f32, map.ground().height() as f32);
        Briefing {
            objectives: scenario.objectives().to_vec(),
            armies: scenario.armies().to_vec(),
            badges: (0..).map(UnitId::new).zip(&profiles).map(badge).collect(),
            reds: profiles.partition_point(|profile| profile.side == Side::Red),
            profiles,
            worst_lags: [Side::Red, Side::Blue]
                .map(|side| scenario.army(side).map_or(0, |army| army.lag_over(across).min(limits::TURNS))),
            grid: OnceLock::new(),
            map,
        }
    }

    #[inline]
    pub fn profile(&self, unit: UnitId) -> &Profile {
        &self.profiles[unit.index()]
    }

    #[inline]
    pub fn side(&self, unit: UnitId) -> Side {
        if unit.index() < self.reds { Side::Red } else { Side::Blue }
    }

    /// The army of a side that has units.
    #[inline]
    pub fn army(&self, side: Side) -> &Army {
        &self.armies[side.index().min(self.armies.len() - 1)]
    }

    pub fn worst_lag(&self, side: Side) -> u32 {
        self.worst_lags[side.index()]
    }

    #[inline]
    pub fn badge(&self, unit: UnitId) -> Badge {
        self.badges[unit.index()]
    }

    #[inline]
    pub fn squad(&self, unit: UnitId) -> UnitId {
        self.badge(unit).squad
    }

    pub fn grid(&self) -> &Grid {
        self.grid.get_or_init(|| Grid::new(&self.map, &self.objectives))
    }
}

/// Who decides in place of each rank of each side.
pub(crate) type Deciders = [[Option<Arc<dyn Decider>>; 4]; 2];
