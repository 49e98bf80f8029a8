//! The name of an event.

use std::fmt;

use ares_model::{Turn, UnitId};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, IntoDeserializer},
};
use smol_str::SmolStr;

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
    Burst,
    Die,
    Umpire,
}

/// Each phase in order, with its letter in an id.
const PHASES: [(Phase, char); 7] = [
    (Phase::Sense, 's'),
    (Phase::Think, 't'),
    (Phase::Promote, 'p'),
    (Phase::Fire, 'f'),
    (Phase::Burst, 'b'),
    (Phase::Die, 'd'),
    (Phase::Umpire, 'u'),
];

impl EventId {
    pub(crate) fn new(turn: Turn, unit: UnitId, phase: Phase, number: u32) -> EventId {
        EventId { turn, unit, phase, number }
    }

    /// The id of a unit's shot in a turn.
    pub fn of_shot(turn: Turn, unit: UnitId) -> EventId {
        EventId::new(turn, unit, Phase::Fire, 0)
    }

    /// The id of what else a unit's arms or work bring about in a turn, such as a burst. The game numbers them.
    pub fn of_effect(turn: Turn, unit: UnitId, number: u32) -> EventId {
        EventId::new(turn, unit, Phase::Burst, number)
    }

    /// The id of a unit's death in a turn.
    pub fn of_death(turn: Turn, unit: UnitId) -> EventId {
        EventId::new(turn, unit, Phase::Die, 0)
    }

    /// The id of something that an umpire rules at the end of a turn. It is put down to the unit whom it concerns most.
    pub fn of_umpire(turn: Turn, unit: UnitId, number: u32) -> EventId {
        EventId::new(turn, unit, Phase::Umpire, number)
    }

    /// Whether the game recorded it, and no mind.
    pub fn is_physical(self) -> bool {
        self.phase >= Phase::Fire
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
