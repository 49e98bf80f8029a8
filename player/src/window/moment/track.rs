//! A unit through one turn.

use ares_model::{Bearing, Rank, Side, Turn, UnitId};
use ares_rules::Stance;
use ares_sim::UnitView;
use ares_view::{Figure, Pose, place_of};
use glam::Vec2;

/// Past this a man kneels.
const DUG_IN: f32 = 0.3;

#[derive(Debug)]
pub(super) struct Track {
    pub id: UnitId,
    pub side: Side,
    pub rank: Rank,
    pub commander: Option<UnitId>,
    pub health: f32,
    /// At the start and at the end of the turn.
    pub position: [Vec2; 2],
    pub facing: Bearing,
    pub moving: bool,
    pub dug_in: bool,
    pub aiming: bool,
    pub fired: Option<Turn>,
    pub died: Option<Turn>,
    pub fade: f32,
}

impl Track {
    /// As he truly is.
    pub fn of(unit: UnitView, commander: Option<UnitId>) -> Track {
        Track {
            rank: unit.rank(),
            commander,
            health: unit.health() / unit.start().traits.health,
            position: [0.0, 1.0].map(|part| unit.gliding_position(part).into()),
            aiming: unit.mind().target().is_some(),
            fired: unit.fired(),
            died: unit.died(),
            ..Track::standing(unit.id(), unit.start(), unit.stance())
        }
    }

    /// A man of whom nothing is known but his uniform and his stance.
    pub fn standing(id: UnitId, start: &ares_model::Unit, stance: Stance) -> Track {
        Track {
            id,
            side: start.side,
            rank: start.rank,
            commander: None,
            health: 1.0,
            position: [place_of(stance.tile); 2],
            facing: stance.facing,
            moving: stance.moving,
            dug_in: stance.dug_in > DUG_IN,
            aiming: false,
            fired: None,
            died: None,
            fade: 0.0,
        }
    }

    /// As he is `turns` after turn `now` began.
    pub fn figure(&self, now: Turn, turns: f32) -> Figure {
        let since = |earlier: Turn| now.since(earlier) as f32 + turns;
        let position = self.position[0].lerp(self.position[1], turns.min(1.0));
        let mut figure = Figure::new(self.id, self.side, self.rank, position);
        figure.facing = self.facing.degrees() as f32;
        (figure.commander, figure.health, figure.fade) = (self.commander, self.health, self.fade);
        figure.recoil = self.fired.map_or(0.0, |turn| (1.0 - since(turn) / 2.0).max(0.0));
        // A memory does not march on the spot.
        figure.pose = match (self.died, self.moving && self.fade == 0.0, self.aiming) {
            (Some(turn), ..) => Pose::Fallen { seconds: since(turn) * Turn::SECONDS },
            (None, true, true) => Pose::Advancing,
            (None, true, false) => Pose::Walking,
            (None, false, _) if self.dug_in => Pose::Kneeling,
            (None, false, true) => Pose::Aiming,
            (None, false, false) => Pose::Standing,
        };
        figure
    }
}
