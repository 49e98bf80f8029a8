use ares_model::{Tile, Turn, UnitId};
use ares_terrain::Route;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::EventId;

/// What kind of thing an officer has his troops doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Course {
    March,
    Attack,
    Hold,
    Retreat,
}

/// How an officer is carrying out his order.
#[derive(Clone, Debug, Serialize, Deserialize)]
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

/// How a fight stood when he last weighed it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Odds {
    pub tile: Tile,
    pub enemies: u32,
    pub friends: u32,
    pub weighed: Turn,
}

/// Men, or squads, who take one route.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Party {
    /// In order, for a squad may be very large.
    members: Vec<UnitId>,
    pub route: Route,
    /// The tactic's points, as they fell on the ground.
    pub points: Vec<Tile>,
    /// The tile of the route from which they stop to fire.
    pub release: u32,
    /// Turns that they wait, so that all parties arrive together.
    pub delay: u32,
}

impl Party {
    pub fn new(mut members: Vec<UnitId>, route: Route) -> Party {
        members.sort_unstable();
        Party { members, route, points: Vec::new(), release: 0, delay: 0 }
    }

    pub fn size(&self) -> usize {
        self.members.len()
    }

    pub fn has(&self, member: UnitId) -> bool {
        self.members.binary_search(&member).is_ok()
    }

    pub fn add(&mut self, member: UnitId) {
        if let Err(place) = self.members.binary_search(&member) {
            self.members.insert(place, member);
        }
    }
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

    /// The route of each party.
    pub fn routes(&self) -> impl Iterator<Item = &Route> {
        self.parties.iter().map(|party| &party.route)
    }
}
