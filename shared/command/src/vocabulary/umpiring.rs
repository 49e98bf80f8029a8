//! What an umpire tells an army, and how an officer means to score.

use ares_model::{Objective, ObjectiveId, Points, Side, Tile, TriggerId, Turn};
use serde::{Deserialize, Serialize};

use super::EventId;

/// A trigger that has fired, as those see it whose orders wait for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Signal {
    pub trigger: TriggerId,
    pub turn: Turn,
    pub cause: EventId,
}

impl Signal {
    pub fn new(trigger: TriggerId, cause: EventId) -> Signal {
        Signal { trigger, turn: cause.turn(), cause }
    }
}

/// The latest that an army knows of an objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tenancy {
    pub objective: ObjectiveId,
    /// The side that its points count for.
    pub holder: Option<Side>,
    pub is_open: bool,
    pub as_of: Turn,
    /// The event by which it came to be so.
    pub cause: Option<EventId>,
}

impl Tenancy {
    pub fn at_the_start(id: ObjectiveId, objective: &Objective) -> Tenancy {
        Tenancy {
            objective: id,
            holder: objective.held_by,
            is_open: objective.after.is_none(),
            as_of: Turn(0),
            cause: None,
        }
    }
}

/// What an officer who plays for the score has decided about one objective.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Allotment {
    #[serde(skip)]
    pub objective: ObjectiveId,
    pub tile: Tile,
    pub purpose: Purpose,
    /// Those that he sends, and the enemies that he knows to be there or nearest to it.
    pub men: u32,
    pub enemies: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Purpose {
    Take,
    /// To keep the enemy from taking it.
    Guard,
    /// To be in it when it opens.
    Await,
    /// He sends nobody to take it, for nobody could in the time that is left.
    TooLate,
    /// He sends nobody, for it would cost more than it is worth.
    TooDear,
    /// He sends nobody, for his men do more elsewhere.
    Spared,
}

/// The score as an officer believes it to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Lead {
    pub own: Points,
    pub enemy: Points,
}
