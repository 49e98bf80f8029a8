//! A unit through one turn.

use ares_model::{Bearing, Direction, KindLook, Rank, Side, Tile, Turn, UnitId, WeaponLook};
use ares_rules::{Pressure, Stance};
use ares_sim::UnitView;
use ares_view::{Figure, Pose, place_of};
use glam::Vec2;
use std::collections::BTreeMap;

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
    hull: Bearing,
    pub moving: bool,
    pub tile: Tile,
    /// Then he digs no hole, however well he is dug in.
    pub is_indoors: bool,
    dug_in: f32,
    is_flat: bool,
    is_pinned: bool,
    pub kind: KindLook,
    /// In his hands.
    pub weapon: Option<WeaponLook>,
    pub aiming: bool,
    pub fired: Option<Turn>,
    pub died: Option<Turn>,
    pub fade: f32,
}

impl Track {
    /// As he truly is.
    pub fn of(unit: UnitView, commander: Option<UnitId>) -> Track {
        let loaded = unit.weapons().find(|&(weapon, left)| weapon.range > 0.0 && left != Some(0));
        Track {
            weapon: loaded.map(|(weapon, _)| weapon.looks),
            is_pinned: unit.pressure() == Pressure::Pinned,
            rank: unit.rank(),
            hull: unit.hull(),
            commander,
            health: unit.health() / unit.start().traits.health,
            position: [0.0, 1.0].map(|part| unit.gliding_position(part).into()),
            aiming: unit.mind().target().is_some(),
            fired: unit.fired(),
            died: unit.died(),
            ..Track::standing(unit.id(), unit.start(), unit.stance())
        }
    }

    /// A man of whom nothing is known but his uniform, his gear and his stance.
    pub fn standing(id: UnitId, start: &ares_model::Unit, stance: Stance) -> Track {
        Track {
            id,
            side: start.side,
            rank: start.rank,
            commander: None,
            health: 1.0,
            position: [place_of(stance.tile); 2],
            facing: stance.facing,
            hull: stance.facing,
            moving: stance.moving,
            // He has a hole's depth as soon as he steps toward it, and must not drag it along.
            dug_in: if stance.moving { 0.0 } else { stance.dug_in },
            tile: stance.tile,
            is_indoors: false,
            is_flat: stance.flat,
            is_pinned: false,
            kind: start.outfit.looks,
            weapon: start.outfit.weapons.iter().find(|weapon| weapon.range > 0.0).map(|weapon| weapon.looks),
            aiming: false,
            fired: None,
            died: None,
            fade: 0.0,
        }
    }

    pub fn is_on_the_road(&self) -> bool {
        self.kind.is_vehicle() && self.kind != KindLook::Gunship
    }

    /// As he is `turns` after turn `now` began.
    pub fn figure(&self, now: Turn, turns: f32) -> Figure {
        let since = |earlier: Turn| now.since(earlier) as f32 + turns;
        let position = self.position[0].lerp(self.position[1], turns.min(1.0));
        let mut figure = Figure::new(self.id, self.side, self.rank, position);
        (figure.facing, figure.hull) = (self.facing.degrees() as f32, self.hull.degrees() as f32);
        (figure.commander, figure.health, figure.fade) = (self.commander, self.health, self.fade);
        (figure.kind, figure.weapon) = (self.kind, self.weapon);
        if self.died.is_none() {
            figure.dug_in = if self.is_indoors { 0.0 } else { self.dug_in };
            figure.is_pinned = self.is_pinned;
        }
        figure.recoil = self.fired.map_or(0.0, |turn| (1.0 - since(turn) / 2.0).max(0.0));
        // A memory does not march on the spot.
        figure.pose = match (self.died, self.moving && self.fade == 0.0, self.aiming) {
            (Some(turn), ..) => Pose::Fallen { seconds: since(turn) * Turn::SECONDS },
            (None, true, true) => Pose::Advancing,
            (None, true, false) => Pose::Walking,
            (None, false, _) if self.dug_in > DUG_IN => Pose::Kneeling,
            // He would lie through a wall.
            (None, false, _) if self.is_flat && self.is_indoors => Pose::Kneeling,
            (None, false, _) if self.is_flat => Pose::Prone,
            (None, false, true) => Pose::Aiming,
            (None, false, false) => Pose::Standing,
        };
        figure
    }
}

/// A vehicle is longer than its tile, so a man on the next is drawn on the far side of his own.
pub(super) fn stand_clear_of_vehicles(tracks: &mut [Track]) {
    /// From its middle, in tiles.
    const CLEAR: f32 = 1.45;
    let vehicles: BTreeMap<Tile, [Vec2; 2]> =
        tracks.iter().filter(|it| it.is_on_the_road()).map(|it| (it.tile, it.position)).collect();
    for man in tracks.iter_mut().filter(|it| !vehicles.is_empty() && !it.kind.is_vehicle()) {
        for vehicle in Direction::ALL.iter().filter_map(|&way| vehicles.get(&man.tile.step(way))) {
            for (place, middle) in man.position.iter_mut().zip(vehicle) {
                *place =
                    *middle + (*place - *middle).normalize_or(Vec2::X) * place.distance(*middle).max(CLEAR);
            }
        }
    }
}

/// Living or dead, but neither yet to come, inside a vehicle nor led away.
pub(super) fn is_on_the_field(unit: &UnitView) -> bool {
    unit.aboard().is_none() && !unit.is_waiting() && !unit.is_a_prisoner()
}

/// As it is `turns` after turn `now` began.
pub(super) fn bystander(it: &ares_sim::Bystander, now: Turn, turns: f32) -> ares_view::Bystander {
    let part = ((now.since(it.stepped) as f32 + turns) / it.step_turns.max(1) as f32).min(1.0);
    let mut drawn = ares_view::Bystander::new(it.kind, place_of(it.came_from).lerp(place_of(it.tile), part));
    if it.came_from != it.tile {
        drawn.facing = Bearing::between(it.came_from, it.tile).degrees() as f32;
    }
    drawn.is_dead = it.died.is_some();
    drawn
}
