//! What an officer has decided on.

use ares_model::{Doctrine, Tile, Turn};
use ares_terrain::Route;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::{
    appraisal::{Odds, Party},
    vocabulary::{Course, EventId},
};

/// How an officer is carrying out his order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    pub course: Course,
    /// The option that he chose, such as a tactic's id.
    pub name: SmolStr,
    pub goal: Tile,
    pub since: Turn,
    /// The decision to follow it, or else the order behind it.
    pub cause: Option<EventId>,
    /// His latest decision to press on with it, which needed no new orders.
    pub confirmed: Option<EventId>,
    /// When everyone should be there.
    pub(crate) ends: Turn,
    /// The fight that it was made for.
    pub(crate) foe: Option<Odds>,
    pub(crate) parties: Vec<Party>,
    /// No straggler's call from before this turn is heeded.
    pub(crate) waited_until: Turn,
    pub(crate) waits: u32,
}

impl Plan {
    pub(crate) fn new(
        course: Course,
        name: impl Into<SmolStr>,
        goal: Tile,
        cause: Option<EventId>,
        turn: Turn,
    ) -> Plan {
        Plan {
            course,
            name: name.into(),
            goal,
            since: turn,
            cause,
            confirmed: None,
            ends: turn,
            foe: None,
            parties: Vec::new(),
            waited_until: turn,
            waits: 0,
        }
    }

    /// When troops who have retreated are ready to go on.
    pub(crate) fn rested(&self, doctrine: &Doctrine) -> Turn {
        self.ends + (f64::from(doctrine.patience) * f64::from(doctrine.rest)) as u32
    }

    pub(crate) fn is_resting(&self, turn: Turn, doctrine: &Doctrine) -> bool {
        self.course == Course::Retreat && turn < self.rested(doctrine)
    }

    /// Whether a party has yet to be told the rest of its way.
    pub(crate) fn has_stages_to_come(&self) -> bool {
        self.parties.iter().any(|party| party.next_stage().is_some())
    }

    /// For each party, the places that it is planned to pass beyond the end of its [route](Plan::routes), from there to
    /// its goal. There are none unless it is on a long march.
    pub fn outlines(&self) -> impl Iterator<Item = Vec<Tile>> {
        self.parties.iter().map(|party| party.outline().collect())
    }

    /// The route of each party. Of a long march it is the part that they are on.
    pub fn routes(&self) -> impl Iterator<Item = &Route> {
        self.parties.iter().map(|party| &party.route)
    }
}
