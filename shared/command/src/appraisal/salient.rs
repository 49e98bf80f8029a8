//! Where a man of a massed attack fires from: on the outermost of the enemy, and out of reach of the rest.
//!
//! When many do so, all of them fire on a few, and only those few can answer.

use ares_model::Tile;
use ares_terrain::Map;

use super::position::{shelter, square};

/// He looks so many steps round him.
pub(crate) const LATITUDE: i32 = 6;
/// Against being wholly sheltered, which is 1: each enemy who can fire on him, and each tile that he has to go.
const EACH_ENEMY: f32 = 0.2;
const EACH_TILE: f32 = 0.02;
/// Cover counts so many times over besides, for it serves from the first shot and a hole can be dug behind it too.
const LASTING: f32 = 1.5;
/// He would rather wait his turn than face so many more enemies than a comrade near him does.
const TOO_MANY_MORE: f32 = 3.0;

#[derive(Clone, Copy)]
pub(crate) struct Shooter {
    pub tile: Tile,
    pub range: f32,
    /// In plain soldiers.
    pub menace: f32,
}

/// A man, and the enemies round about whom he knows of.
pub(crate) struct Salient<'a> {
    pub here: Tile,
    pub dug_in: f32,
    pub range: f32,
    /// What it counts to move at all, for a weapon that must be set up.
    pub inertia: f32,
    /// The nearest first.
    pub enemies: &'a [Shooter],
    pub map: &'a Map,
}

pub(crate) enum Footing {
    /// A tile to fire from, and the enemy to fire at.
    At(Tile, Tile),
    /// All the good places are taken.
    Wait,
    /// There is none near him.
    None,
}

impl Salient<'_> {
    /// The nearest on whom a man on a tile can fire.
    fn target(&self, tile: Tile) -> Option<Tile> {
        self.enemies
            .iter()
            .map(|enemy| enemy.tile)
            .find(|&enemy| enemy.is_within(self.range, tile) && self.map.sees(tile, enemy))
    }

    /// Those who can fire on him there, in plain soldiers.
    fn exposure(&self, tile: Tile) -> f32 {
        let bears =
            |enemy: &&Shooter| enemy.tile.is_within(enemy.range, tile) && self.map.sees(enemy.tile, tile);
        self.enemies.iter().filter(bears).map(|enemy| enemy.menace).sum()
    }

    pub fn footing(&self, is_free: impl Fn(Tile) -> bool) -> Footing {
        let (mut best, mut most, mut least) = (None, f32::MIN, f32::MAX);
        let is_safe = self.exposure(self.here) == 0.0;
        for tile in square(self.here, LATITUDE).filter(|&tile| self.map.connects(self.here, tile)) {
            let Some(enemy) = self.target(tile) else { continue };
            if tile != self.here && !is_free(tile) {
                least = if is_safe { least.min(self.exposure(tile)) } else { least };
                continue;
            }
            let dug_in = self.dug_in * f32::from(tile == self.here);
            let cover = self.map.cover(tile, enemy);
            let bare = shelter(cover, dug_in, self.map) + LASTING * cover
                - EACH_TILE * tile.distance(self.here)
                - self.inertia * f32::from(tile != self.here);
            let exposure = if bare > most { self.exposure(tile) } else { continue };
            if bare - EACH_ENEMY * exposure > most && self.map.can_walk_straight(self.here, tile) {
                (best, most) = (Some((tile, enemy, exposure)), bare - EACH_ENEMY * exposure);
            }
        }
        match best {
            Some((.., exposure)) if exposure - least >= TOO_MANY_MORE => Footing::Wait,
            Some((tile, enemy, _)) => Footing::At(tile, enemy),
            None => Footing::None,
        }
    }
}
