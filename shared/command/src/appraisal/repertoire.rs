//! What a General takes from his tactics: how far round the enemy he may go, and how widely he surrounds him.

use std::sync::Arc;

use ares_model::{Bearing, Role, Tactic, TacticPoint, Tile};

/// Even a frontal attack comes on an arc of so many degrees, and none on a wider one than that.
const NARROWEST_ARC: i32 = 60;
const WIDEST_ARC: i32 = 200;

/// In degrees round the enemy, from the side that the army is on. Its left is positive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Repertoire {
    left: i32,
    right: i32,
    /// The widest that the assault routes of any one tactic span.
    pub arc: i32,
}

fn degrees_round(point: &TacticPoint) -> i32 {
    const SCALE: f32 = 100.0;
    let (enemy, place) = (Tile::default(), Tile::nearest(SCALE * point.right, SCALE * (1.0 - point.ahead)));
    if place == enemy { 0 } else { Bearing::new(180).turn_to(Bearing::between(enemy, place)) }
}

impl Repertoire {
    pub fn of(tactics: &[Arc<Tactic>]) -> Repertoire {
        let mut repertoire = Repertoire { left: 0, right: 0, arc: NARROWEST_ARC };
        for tactic in tactics {
            let assaults = tactic.routes.iter().filter(|route| route.role != Role::Support);
            let degrees = assaults.flat_map(|route| &route.points).map(degrees_round);
            let (left, right) = degrees.fold((0, 0), |(left, right), it| (it.max(left), it.min(right)));
            repertoire.left = repertoire.left.max(left);
            repertoire.right = repertoire.right.min(right);
            repertoire.arc = repertoire.arc.max(left - right).min(WIDEST_ARC);
        }
        repertoire
    }

    /// Whether he may form up so many degrees round the enemy, from -180 to 180.
    pub fn allows(&self, degrees: i32) -> bool {
        (self.right - NARROWEST_ARC / 2..=self.left + NARROWEST_ARC / 2).contains(&degrees)
    }

    pub fn goes_round(&self) -> bool {
        self.allows(NARROWEST_ARC) || self.allows(-NARROWEST_ARC)
    }
}
