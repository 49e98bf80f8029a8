//! What a Captain has agreed with his neighbours.

use ares_model::{Tile, Turn};
use serde::{Deserialize, Serialize};

use crate::vocabulary::EventId;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Peers {
    /// When he last called for help.
    pub called: Option<Turn>,
    /// When promised help should be there.
    pub help_by: Turn,
    pub answering: Option<Call>,
    pub patrolled: Turn,
}

/// A neighbour's call that he has answered.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Call {
    pub tile: Tile,
    pub until: Turn,
    pub cause: EventId,
}

impl Peers {
    pub fn awaits_help(&self, turn: Turn) -> bool {
        turn < self.help_by
    }

    pub fn call_to_answer(&self, turn: Turn) -> Option<Call> {
        self.answering.filter(|call| turn < call.until)
    }
}
