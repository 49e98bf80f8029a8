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
/// He would rather wait his turn than face so many more enemies than a comrade near him does.
const TOO_MANY_MORE: f32 = 3.0;

/// A man, and the enemies round about whom he knows of.
pub(crate) struct Salient<'a> {
    pub here: Tile,
    pub dug_in: f32,
    pub range: f32,
    /// The nearest first.
    pub enemies: &'a [Tile],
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
    /// Those with whom a man on a tile can trade fire.
    pub fn opponents(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        self.enemies
            .iter()
            .copied()
            .filter(move |&enemy| enemy.is_within(self.range, tile) && self.map.sees(tile, enemy))
    }

    pub fn footing(&self, is_free: impl Fn(Tile) -> bool) -> Footing {
        let (mut best, mut most, mut fewest) = (None, f32::MIN, usize::MAX);
        for tile in square(self.here, LATITUDE).filter(|&tile| self.map.connects(self.here, tile)) {
            let mut opponents = self.opponents(tile);
            let Some(enemy) = opponents.next() else { continue };
            let bare =
                shelter(self.map.cover(tile, enemy), self.dug_in * f32::from(tile == self.here), self.map)
                    - EACH_TILE * tile.distance(self.here);
            let can_stand = tile == self.here || is_free(tile);
            if can_stand && bare - EACH_ENEMY <= most {
                continue;
            }
            let count = 1 + opponents.count();
            let score = bare - EACH_ENEMY * count as f32;
            if !can_stand {
                fewest = fewest.min(count);
            } else if score > most && self.map.can_walk_straight(self.here, tile) {
                (best, most) = (Some((tile, enemy, count)), score);
            }
        }
        let is_safe = self.opponents(self.here).next().is_none();
        match best {
            Some((.., count)) if is_safe && count as f32 >= fewest as f32 + TOO_MANY_MORE => Footing::Wait,
            Some((tile, enemy, _)) => Footing::At(tile, enemy),
            None => Footing::None,
        }
    }
}
