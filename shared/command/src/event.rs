//! The record of who saw, said and decided what, and because of what.

use std::fmt;

use ares_model::{OrderKind, Rank, Tile, Turn, UnitId};
use ares_rules::Temper;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, IntoDeserializer},
    ser::SerializeMap,
};
use smol_str::SmolStr;

use crate::{Choice, Reasoning};

/// Names an event by its turn and unit, so it is the same whether or not events are logged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventId {
    turn: Turn,
    unit: UnitId,
    phase: Phase,
    number: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Phase {
    Sense,
    Think,
    Promote,
    Fire,
    Die,
}

/// Each phase in order, with its letter in an id.
const PHASES: [(Phase, char); 5] =
    [(Phase::Sense, 's'), (Phase::Think, 't'), (Phase::Promote, 'p'), (Phase::Fire, 'f'), (Phase::Die, 'd')];

impl EventId {
    pub(crate) fn new(turn: Turn, unit: UnitId, phase: Phase, number: u32) -> EventId {
        EventId { turn, unit, phase, number }
    }

    /// The id of a unit's shot in a turn.
    pub fn of_shot(turn: Turn, unit: UnitId) -> EventId {
        EventId::new(turn, unit, Phase::Fire, 0)
    }

    /// The id of a unit's death in a turn.
    pub fn of_death(turn: Turn, unit: UnitId) -> EventId {
        EventId::new(turn, unit, Phase::Die, 0)
    }

    pub fn turn(self) -> Turn {
        self.turn
    }

    pub fn unit(self) -> UnitId {
        self.unit
    }
}

impl fmt::Display for EventId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}{}", self.turn, self.unit, PHASES[self.phase as usize].1, self.number)
    }
}

impl Serialize for EventId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            (self.turn, self.unit, self.phase as u8, self.number).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for EventId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<EventId, D::Error> {
        if !deserializer.is_human_readable() {
            let (turn, unit, phase, number) = <(Turn, UnitId, u8, u32)>::deserialize(deserializer)?;
            let (phase, _) =
                *PHASES.get(usize::from(phase)).ok_or_else(|| de::Error::custom("no such phase"))?;
            return Ok(EventId { turn, unit, phase, number });
        }
        let text = SmolStr::deserialize(deserializer)?;
        let parse = || {
            let (turn, rest) = text.split_once(':')?;
            let (unit, rest) = rest.split_once(':')?;
            let unit: Result<UnitId, D::Error> = match unit.strip_prefix('#') {
                Some(index) => UnitId::deserialize(index.parse::<u32>().ok()?.into_deserializer()),
                None => UnitId::deserialize(unit.into_deserializer()),
            };
            let (phase, number) =
                PHASES.iter().find_map(|&(phase, letter)| Some((phase, rest.strip_prefix(letter)?)))?;
            Some(EventId {
                turn: Turn(turn.parse().ok()?),
                unit: unit.ok()?,
                phase,
                number: number.parse().ok()?,
            })
        };
        parse().ok_or_else(|| de::Error::custom(format!("`{text}` is not the id of an event")))
    }
}

/// Something that a unit saw, said, decided or did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    pub id: EventId,
    pub turn: Turn,
    pub unit: UnitId,
    #[serde(flatten)]
    pub what: Happening,
    /// Earlier events that led to this one.
    pub causes: Vec<EventId>,
}

impl Event {
    pub fn new(id: EventId, what: Happening, causes: impl IntoIterator<Item = EventId>) -> Event {
        let mut causes: Vec<EventId> = causes.into_iter().collect();
        causes.sort_unstable();
        causes.dedup();
        Event { id, turn: id.turn, unit: id.unit, what, causes }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Happening {
    /// An enemy comes into his own sight.
    #[non_exhaustive]
    Sighted {
        target: UnitId,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    /// He sees or hears that a friend is down, or gives him up after a long silence.
    #[non_exhaustive]
    Missed {
        friend: UnitId,
        /// Whether it was the silence.
        silent: bool,
    },
    /// A top officer takes in what he was told of the enemy before the battle.
    #[non_exhaustive]
    Briefed {
        strength: u32,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    #[non_exhaustive]
    Reported { to: UnitId, about: About },
    /// A message tells an officer of an enemy, or a group, that is new to him.
    #[non_exhaustive]
    Informed {
        from: UnitId,
        /// The man, or the first leader of the squad.
        target: UnitId,
        seen: Turn,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    #[non_exhaustive]
    Decided {
        chosen: SmolStr,
        options: Vec<Choice>,
        #[serde(flatten)]
        reasoning: Box<Reasoning>,
    },
    /// An officer takes up an order that no commander sent him.
    #[non_exhaustive]
    Undertook {
        motive: Motive,
        order: OrderKind,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    #[non_exhaustive]
    Ordered {
        to: UnitId,
        order: OrderKind,
        #[serde(flatten, serialize_with = "x_and_y")]
        tile: Tile,
    },
    /// An order arrives.
    #[non_exhaustive]
    Received { from: UnitId },
    #[non_exhaustive]
    Failed { reason: &'static str },
    #[non_exhaustive]
    Fired { target: UnitId, hit: bool },
    #[non_exhaustive]
    Killed { by: UnitId },
    #[non_exhaustive]
    Promoted { rank: Rank, replaces: UnitId },
    /// He joins another Captain's squad.
    #[non_exhaustive]
    Transferred { to: UnitId },
    /// His nerve gives or mends.
    #[non_exhaustive]
    Felt { temper: Temper },
}

/// What the game records, for no mind does.
impl Happening {
    pub fn fired(target: UnitId, hit: bool) -> Happening {
        Happening::Fired { target, hit }
    }

    pub fn killed(by: UnitId) -> Happening {
        Happening::Killed { by }
    }
}

/// Why an officer takes up an order that no commander sent him.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Motive {
    /// The scenario gives it to him.
    Scenario,
    /// His army is to hold the objectives.
    Objectives,
    /// He goes for an enemy who has been seen.
    Enemy,
    /// He goes for one of whom the intel tells.
    Intel,
    /// His last order has ended, so he halts those who are under way.
    Halt,
}

/// What a report is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum About {
    Enemies,
    Losses,
    Success,
    Failure,
    /// A call to a neighbour.
    HelpWanted,
    /// The answer to one.
    HelpComing,
}

fn x_and_y<S: Serializer>(tile: &Tile, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(2))?;
    map.serialize_entry("x", &tile.x)?;
    map.serialize_entry("y", &tile.y)?;
    map.end()
}
