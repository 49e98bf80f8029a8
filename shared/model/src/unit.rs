//! A soldier as the scenario starts him.

use std::{cell::RefCell, num::NonZeroU32, sync::Arc};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use smol_str::SmolStr;

use crate::{
    Arrival, Bearing, Cue, Doctrine, Formation, OrderKind, Outfit, Rank, Side, Tactic, Tile, TriggerId, Turn,
    limits, schema::numbers,
};

/// A unit's place in [`Scenario::units`](crate::Scenario::units): red first, each commander before his men.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(
    // One more than its place, so that an `Option` of it is no larger.
    NonZeroU32,
);

impl UnitId {
    #[inline]
    pub const fn new(index: usize) -> UnitId {
        UnitId(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl std::fmt::Debug for UnitId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("UnitId").field(&self.index()).finish()
    }
}

/// A soldier at turn 0, with all that he inherits filled in.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unit {
    /// His `id` in the file.
    pub id: SmolStr,
    #[serde(skip)]
    pub name: Option<SmolStr>,
    pub side: Side,
    pub rank: Rank,
    pub commander: Option<UnitId>,
    pub tile: Tile,
    pub facing: Bearing,
    /// His `sight` and `speed` are what the scenario's [`Sky`](crate::Sky) leaves of them.
    pub traits: Traits,
    pub outfit: Arc<Outfit>,
    pub drill: Arc<Drill>,
    pub orders: Vec<AuthoredOrder>,
    /// A Colonel's own, which he pursues whatever his General does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<crate::Goal>,
    /// When he comes onto the map, though never before his commander.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrival: Option<Arrival>,
    /// The name of the squad or the brigade that he leads.
    #[serde(skip)]
    pub command: Option<SmolStr>,
}

impl Unit {
    /// His name, or else his id.
    pub fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.id)
    }
}

numbers! {
    /// What a soldier is capable of.
    Traits {
        /// What he can take.
        health: f32 = "health", 100, 0.001..=1e9, "hit points";
        /// The share of damage that is stopped.
        armor: f32 = "armor", 0, 0..=1, "";
        /// On flat, open ground.
        speed: f32 = "speed", 0.25, 0..=1, "tiles a turn";
        /// How far he sees.
        sight: f32 = "sight", 24, 0..=10000, "tiles";
        /// How wide he sees.
        fov: f32 = "fov", 160, 0..=360, "degrees";
        /// How far his first weapon shoots. At 0 it is none.
        range: f32 = "range", 16, 0..=10000, "tiles";
        /// Its chance to hit a man in the open, from close by and from the front.
        accuracy: f32 = "accuracy", 0.5, 0..=1, "";
        /// How much he prefers attack to caution when he commands.
        aggressiveness: f32 = "aggressiveness", 0.5, 0..=1, "";
        /// How well he bears shocks. At 1 his nerve never breaks.
        morale: f32 = "morale", 0.6, 0..=1, "";
        /// A General's own moves of look-ahead. At 0 he attacks, or takes the objectives, without thinking.
        search_depth: u32 = "search-depth", 3, 0..=limits::SEARCH_DEPTH, "moves";
        /// How far he is dug in at the start.
        dug_in: f32 = "dug-in", 0, 0..=1, "";
        /// The share of their sight that others lose against him while he keeps still and holds his fire.
        stealth: f32 = "stealth", 0, 0..=1, "";
        /// What he needs to lift a mine. Above 0 he is an engineer, who finds mines and cuts wire.
        clear_time: u32 = "clear-time", 0, 0..=60000, "turns";
        /// The share of what gets through a vehicle's `armor` that is stopped from the front.
        front_armor: f32 = "front-armor", 0, 0..=1, "";
        /// The men that a vehicle carries besides its crew.
        seats: u32 = "seats", 0, 0..=200, "men";
    }
}

/// What a unit goes by when he commands.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Drill {
    pub doctrine: Doctrine,
    /// In the order of their ids.
    pub tactics: Arc<[Arc<Tactic>]>,
    /// None is a loose cluster.
    pub move_formation: Option<Arc<Formation>>,
    pub defend_formation: Option<Arc<Formation>>,
}

/// An order written in the scenario.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AuthoredOrder {
    pub kind: OrderKind,
    /// For `hold`, where the order before it ends, or else where he starts.
    pub tile: Tile,
    /// Tiles to pass on the way.
    pub points: Vec<Tile>,
    pub at_turn: Turn,
    pub until: Option<Until>,
    /// Where the enemy is expected from.
    pub facing: Option<Bearing>,
    /// Tiles beyond which men hold their fire.
    pub fire_within: Option<f32>,
    /// The signal that it waits for.
    pub after: Option<Cue>,
}

/// When an authored order ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Until {
    Turn(Turn),
    Contact,
    Trigger(TriggerId),
}

impl AuthoredOrder {
    /// Those that begin or end it.
    pub fn signals(&self) -> impl Iterator<Item = TriggerId> + use<> {
        let end = if let Some(Until::Trigger(trigger)) = self.until { Some(trigger) } else { None };
        self.after.map(|cue| cue.trigger).into_iter().chain(end)
    }

    /// Whether nothing ends it.
    pub fn is_for_good(&self) -> bool {
        self.kind.is_endless() && self.until.is_none()
    }
}

/// The file's id of every unit, both ways.
#[derive(Debug)]
pub(crate) struct Roll {
    ids: Vec<SmolStr>,
    units: FxHashMap<SmolStr, UnitId>,
}

thread_local! {
    /// Serde gives no way to hand a table down to each [`UnitId`].
    static ROLL: RefCell<Option<Arc<Roll>>> = const { RefCell::new(None) };
}

impl Roll {
    pub fn new(units: &[Unit]) -> Roll {
        let ids: Vec<SmolStr> = units.iter().map(|unit| unit.id.clone()).collect();
        Roll { units: ids.iter().cloned().zip((0..).map(UnitId::new)).collect(), ids }
    }

    pub fn find(&self, id: &str) -> Option<UnitId> {
        self.units.get(id).copied()
    }

    pub fn in_use<T>(self: &Arc<Roll>, work: impl FnOnce() -> T) -> T {
        let outer = ROLL.replace(Some(self.clone()));
        let result = work();
        ROLL.set(outer);
        result
    }
}

/// `#` and a number, except within [`Scenario::with_unit_ids`](crate::Scenario::with_unit_ids).
impl std::fmt::Display for UnitId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        ROLL.with_borrow(|roll| match roll.as_ref().and_then(|roll| roll.ids.get(self.index())) {
            Some(id) => f.write_str(id),
            None => write!(f, "#{}", self.index()),
        })
    }
}

/// A number, except in text written within [`Scenario::with_unit_ids`](crate::Scenario::with_unit_ids).
impl Serialize for UnitId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable().then(|| ROLL.with_borrow(Clone::clone)).flatten() {
            Some(roll) => {
                roll.ids.get(self.index()).ok_or(ser::Error::custom("no such unit"))?.serialize(serializer)
            }
            None => (self.index() as u32).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for UnitId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<UnitId, D::Error> {
        match deserializer.is_human_readable().then(|| ROLL.with_borrow(Clone::clone)).flatten() {
            Some(roll) => {
                let id = SmolStr::deserialize(deserializer)?;
                roll.find(&id).ok_or_else(|| de::Error::custom(format!("there is no unit `{id}`")))
            }
            None => u32::deserialize(deserializer).map(|index| UnitId::new(index as usize)),
        }
    }
}
