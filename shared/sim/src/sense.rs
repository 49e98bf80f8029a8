//! What the world lets each mind perceive.

use ares_command::{Body, Crowding, Senses, Sighting};
use ares_model::{Tile, UnitId};
use ares_rules::Sector;

use crate::{Scans, World};

pub(crate) struct Perception<'a> {
    pub world: &'a World,
    pub scans: &'a Scans,
}

impl World {
    pub(crate) fn has_view(&self, observer: UnitId, other: UnitId) -> bool {
        let (stance, tile) = (&self.body(observer).stance, self.body(other).stance.tile);
        Sector::of_view(stance, self.traits(observer)).contains(tile)
            && self.has_a_line(observer, other)
            && !self.veils(observer, other)
    }
}

impl Senses for Perception<'_> {
    fn bodies(&self) -> &[Body] {
        self.world.bodies()
    }

    fn scan(&self, observer: UnitId) -> &[Sighting] {
        self.scans.of(observer)
    }

    fn sees(&self, observer: UnitId, other: UnitId) -> bool {
        self.world.has_view(observer, other)
    }

    fn crowding(&self, unit: UnitId, tile: Tile) -> Crowding {
        let world = self.world;
        match world.occupant(tile).filter(|&other| other != unit) {
            None if world.throng.contains_key(&tile) && tile.steps_to(world.body(unit).stance.tile) == 1 => {
                Crowding::Barred
            }
            None if world.is_under_a_hull(unit, tile) && tile != world.body(unit).stance.tile => {
                Crowding::Standing
            }
            None => Crowding::Free,
            // He finds an enemy whom he has not seen only by walking into him.
            Some(other) if world.side(other) != world.side(unit) => {
                if tile.steps_to(world.body(unit).stance.tile) <= 1 {
                    Crowding::Barred
                } else {
                    Crowding::Free
                }
            }
            Some(friend) if world.body(friend).stance.moving => Crowding::Passing,
            Some(friend) if !world.can_move(friend) => Crowding::Barred,
            Some(_) => Crowding::Standing,
        }
    }

    fn is_veiled(&self, observer: UnitId, place: Tile) -> bool {
        self.world.veils_place(observer, place)
    }

    fn expect_steps(&self, from: Tile) {
        self.world.occupants.prefetch_around(from);
    }

    fn expect_glances(&self, observer: UnitId) {
        self.world.kits.prefetch(observer);
        self.world.map.prefetch_short_lines(self.world.body(observer).stance.tile);
    }
}
