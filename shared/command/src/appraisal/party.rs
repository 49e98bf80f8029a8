//! Those whom an officer moves, and the parties that he makes of them.

use ares_model::{Tile, UnitId};
use ares_terrain::Route;
use serde::{Deserialize, Serialize};

use crate::vocabulary::Kit;

/// A man of a squad, or a squad of a brigade.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub name: UnitId,
    pub tile: Tile,
    pub men: u32,
    pub kit: Kit,
}

impl Member {
    pub fn can_move(&self) -> bool {
        self.kit.speed > 0.0
    }

    /// The tile of the member who stands most in the middle, which unlike their centre is one that can be stood on.
    /// Those who cannot move count only if nobody can.
    pub fn middle(members: &[Member]) -> Option<Tile> {
        let can_move = members.iter().any(|member| member.can_move());
        let members = members.iter().filter(|member| member.can_move() == can_move);
        let centre = Tile::centre_of(members.clone().map(|member| (member.tile, member.men)))?;
        members.map(|member| member.tile).min_by_key(|tile| tile.distance_squared(centre))
    }
}

/// Men, or squads, who take one route.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

    pub fn of(members: &[Member], route: Route) -> Party {
        Party::new(members.iter().map(|member| member.name).collect(), route)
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
