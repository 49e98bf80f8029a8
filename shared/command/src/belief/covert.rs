//! Where nobody has looked yet, in a hunt for the last of the enemy.
//!
//! The occupancy map is too coarse for one man in a thicket. This is a net of points over the whole map, its edges and
//! corners too, each of which somebody has to see.

use ares_model::Tile;
use ares_terrain::Map;
use serde::{Deserialize, Serialize};

const POINTS_A_SIDE: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Coverts {
    /// For each row of points, a bit for each that has been seen.
    seen: [u32; POINTS_A_SIDE],
}

fn point(column: usize, row: usize, map: &Map) -> Tile {
    let along = |index: usize, tiles: i32| index as i32 * (tiles - 1) / (POINTS_A_SIDE as i32 - 1);
    Tile::new(along(column, map.ground().width()), along(row, map.ground().height()))
}

impl Coverts {
    fn open(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let seen = self.seen;
        let all = (0..POINTS_A_SIDE).flat_map(|row| (0..POINTS_A_SIDE).map(move |column| (column, row)));
        all.filter(move |&(column, row)| seen[row] >> column & 1 == 0)
    }

    /// Takes in that men have been looking so many tiles round these places.
    pub fn look_from(&mut self, lookouts: &[Tile], tiles: f32, map: &Map) {
        for (column, row) in self.open() {
            let point = point(column, row, map);
            self.seen[row] |=
                u32::from(lookouts.iter().any(|&eye| eye.is_within(tiles, point) && map.sees(eye, point)))
                    << column;
        }
    }

    /// Those that can be walked to from a tile.
    pub fn unseen(&self, from: Tile, map: &Map) -> Vec<Tile> {
        self.open()
            .map(|(column, row)| point(column, row, map))
            .filter(|&point| map.connects(from, point))
            .collect()
    }
}
