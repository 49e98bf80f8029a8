//! What a valid game file compiles to.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::{
    Armoury, Document, Effect, Element, Gate, Goal, Ground, Knowledge, Mission, Node, Points, Rank, Regions,
    Role, Rules, Side, Sky, Tile, Turn, Unit, UnitId, Weapon, unit::Roll,
};

/// A battle ready to be fought. Only validation makes one, so all that it holds is in range and on the map.
#[derive(Debug)]
pub struct Scenario {
    pub(crate) id: SmolStr,
    pub(crate) name: Option<SmolStr>,
    pub(crate) description: String,
    pub(crate) turn_limit: Turn,
    pub(crate) rules: Rules,
    pub(crate) sky: Sky,
    pub(crate) ground: Arc<Ground>,
    pub(crate) objectives: Vec<Objective>,
    pub(crate) mission: Mission,
    pub(crate) armies: Vec<Army>,
    pub(crate) units: Vec<Unit>,
    pub(crate) element: Element,
    pub(crate) library: Arc<Vec<Node>>,
    pub(crate) armoury: Arc<Armoury>,
    pub(crate) formations: Vec<Arc<Formation>>,
    pub(crate) source: OnceLock<Document>,
    pub(crate) regions: OnceLock<Arc<Regions>>,
    pub(crate) roll: OnceLock<Arc<Roll>>,
    /// Each unit's number among his like, for those who have no name.
    pub(crate) ordinals: OnceLock<Vec<u32>>,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct UnknownUnit(String);

impl Scenario {
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its name, or else its id.
    pub fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.id)
    }

    pub fn description(&self) -> &str {
        &self.description
    }

    pub fn turn_limit(&self) -> Turn {
        self.turn_limit
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn sky(&self) -> Sky {
        self.sky
    }

    pub fn ground(&self) -> &Arc<Ground> {
        &self.ground
    }

    /// How the ground connects under this scenario's rules.
    pub fn regions(&self) -> &Arc<Regions> {
        self.regions.get_or_init(|| Arc::new(Regions::new(&self.ground, self.rules.max_slope)))
    }

    pub fn objectives(&self) -> &[Objective] {
        &self.objectives
    }

    pub fn mission(&self) -> &Mission {
        &self.mission
    }

    /// Whether it has more to it than a plain battle: something named, a trigger, a briefing, or another way to end.
    pub fn is_a_mission(&self) -> bool {
        let Mission { places, objectives, triggers, .. } = &self.mission;
        let is_told = |army: &Army| {
            army.goal == Goal::Score
                || army.break_at.is_some()
                || army.name.is_some()
                || !army.briefing.is_empty()
                || army.titles.iter().any(Option::is_some)
        };
        !places.is_empty()
            || !triggers.is_empty()
            || self.armies.iter().any(is_told)
            || objectives.iter().any(|it| it.name.is_some())
    }

    /// Whether either side can gain or lose a point.
    pub fn has_a_score(&self) -> bool {
        let mut effects = self.mission.triggers.iter().flat_map(|trigger| &trigger.effects);
        self.armies.iter().any(|army| army.goal == Goal::Score || army.loss_points + army.civilian_points > 0)
            || self.objectives.iter().any(|objective| objective.points > 0)
            || effects.any(|effect| matches!(effect, Effect::Points(..)))
    }

    /// The officers through whom a unit's orders come, from himself up, as the file has them.
    pub fn chain_of(&self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        std::iter::successors(Some(unit), |&unit| self.unit(unit).commander)
    }

    /// The first leader of the squad whose badge a man wears.
    pub fn squad_of(&self, unit: UnitId) -> UnitId {
        let start = self.unit(unit);
        start.commander.filter(|_| start.rank == Rank::Grunt).unwrap_or(unit)
    }

    /// Whether he is off the map at the start.
    pub fn arrives_later(&self, unit: UnitId) -> bool {
        self.chain_of(unit).any(|unit| self.unit(unit).arrival.is_some())
    }

    /// All those of its file, in the order of their ids.
    pub fn formations(&self) -> &[Arc<Formation>] {
        &self.formations
    }

    /// The weapons and kinds that its file can use.
    pub fn armoury(&self) -> &Armoury {
        &self.armoury
    }

    /// None, one or two; red first.
    pub fn armies(&self) -> &[Army] {
        &self.armies
    }

    pub fn army(&self, side: Side) -> Option<&Army> {
        self.armies.iter().find(|army| army.side == side)
    }

    /// By [`UnitId::index`].
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    #[inline]
    pub fn unit(&self, unit: UnitId) -> &Unit {
        &self.units[unit.index()]
    }

    /// The unit with this `id` in the file.
    pub fn find_unit(&self, id: &str) -> Option<UnitId> {
        self.roll().find(id)
    }

    /// The unit with this id, or else the only one with this name.
    pub fn unit_called(&self, id: &str) -> Result<UnitId, UnknownUnit> {
        let units = &self.units;
        let named = || {
            let named: Vec<usize> =
                (0..units.len()).filter(|&unit| units[unit].label() == id).take(2).collect();
            (named.len() == 1).then(|| UnitId::new(named[0]))
        };
        self.find_unit(id).or_else(named).ok_or_else(|| {
            let wanted: String = id.chars().take(100).collect();
            let nearest = units.iter().min_by_key(|unit| strsim::levenshtein(&unit.id, &wanted));
            let hint = nearest.map(|unit| format!("; the nearest id is `{}`", unit.id)).unwrap_or_default();
            UnknownUnit(format!("the scenario `{}` has no unit `{wanted}`{hint}", self.id))
        })
    }

    /// A game file with this scenario alone, and the formations, tactics, doctrines, weapons and kinds that stood beside it.
    pub fn source(&self) -> &Document {
        self.source.get_or_init(|| {
            let mut source = Document::new([]);
            source.root_mut().nodes_mut().extend(self.library.iter().cloned());
            source.root_mut().push(self.element.clone());
            source
        })
    }

    /// Does some work during which serde, on this thread, spells each [`UnitId`] as the unit's `id` in text formats.
    pub fn with_unit_ids<T>(&self, work: impl FnOnce() -> T) -> T {
        self.roll().in_use(work)
    }

    fn roll(&self) -> &Arc<Roll> {
        self.roll.get_or_init(|| Arc::new(Roll::new(&self.units)))
    }
}

/// One side's settings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Army {
    pub side: Side,
    /// Turns for a message over one link.
    pub lag: f64,
    pub lag_per_tile: f64,
    pub knowledge: Knowledge,
    pub goal: Goal,
    pub intel: Vec<Intel>,
    pub top: UnitId,
    pub mines: Vec<Minefield>,
    pub name: Option<SmolStr>,
    /// With an empty line between paragraphs.
    pub briefing: String,
    /// What it calls each rank, lowest first, if not by the usual title.
    pub titles: [Option<SmolStr>; 4],
    /// The share of losses at which it gives up.
    pub break_at: Option<f64>,
    /// Whether its men give up when they are shaken and cut off.
    pub surrenders: bool,
    /// What the enemy scores for each of its men who is lost.
    pub loss_points: Points,
    /// What it loses for each civilian that it kills.
    pub civilian_points: Points,
}

impl Army {
    /// Turns that a message needs between two men so many tiles apart.
    pub fn lag_over(&self, tiles: f32) -> u32 {
        // 0.1 × 30 is a hair above 3 in binary, and must not be rounded up to 4.
        const SLACK: f64 = 1e-9;
        ((self.lag + self.lag_per_tile * f64::from(tiles) - SLACK).ceil() as u32).max(1)
    }
}

/// What the top officer was told before the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Intel {
    pub tile: Tile,
    pub strength: u32,
}

/// Mines that an army has laid. Its own men know where each lies, and never tread on one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Minefield {
    pub tile: Tile,
    /// In tiles.
    pub radius: f32,
    /// The share of its tiles that have a mine.
    pub density: f32,
    /// What each mine does.
    pub weapon: Weapon,
}

/// Ground worth holding.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Objective {
    pub tile: Tile,
    /// In tiles.
    pub radius: f32,
    /// They count for the side that took it last.
    pub points: Points,
    /// The only side that can take it.
    pub side: Option<Side>,
    /// The turns for which a side must be alone in it.
    pub hold_for: u32,
    pub after: Option<Gate>,
    /// The side that has it at the start.
    pub held_by: Option<Side>,
}

impl Objective {
    /// Open ground with no points of its own, which only that side can take.
    pub fn only_for(side: Side, tile: Tile, radius: f32) -> Objective {
        Objective { tile, radius, points: 0, side: Some(side), hold_for: 0, after: None, held_by: None }
    }

    pub fn is_for(&self, side: Side) -> bool {
        self.side.is_none_or(|only| only == side)
    }

    pub fn contains(&self, tile: Tile) -> bool {
        tile.is_within(self.radius, self.tile)
    }
}

/// Where the men of a squad stand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Formation {
    pub id: SmolStr,
    /// At least one, all different, measured from the first, which is the leader's.
    pub slots: Vec<Slot>,
}

/// A place in a formation, in tiles from the leader's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot {
    pub right: i32,
    pub ahead: i32,
}

/// A way to attack.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tactic {
    pub id: SmolStr,
    /// At least one.
    pub routes: Vec<TacticRoute>,
}

/// One party's way to the enemy.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TacticRoute {
    /// The party's weight when the men are shared out.
    pub share: f32,
    /// At least one.
    pub points: Vec<TacticPoint>,
    pub role: Role,
}

/// A point in a frame with the squad at (0, 0) and the enemy at (0, 1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TacticPoint {
    pub right: f32,
    pub ahead: f32,
}

impl Tactic {
    /// What an officer does when he has no tactics: straight at the enemy.
    pub fn straight() -> Tactic {
        let points = vec![TacticPoint { right: 0.0, ahead: 1.0 }];
        let route = TacticRoute { share: 1.0, points, role: Role::Assault };
        Tactic { id: "straight".into(), routes: vec![route] }
    }
}
