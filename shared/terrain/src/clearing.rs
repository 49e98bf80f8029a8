//! How far round each place the ground is so gentle and bare that it hides nobody.
//!
//! Most sight lines are short, and this answers for many of them from a table that is small enough to stay in the cache.

use ares_model::{Ground, Rules, Tile};

/// The table has an entry for each square of this power of two tiles a side.
const SHIFT: u32 = 2;
/// In squares.
const WIDEST: u8 = 3;

#[derive(Debug)]
pub(crate) struct Clearings {
    columns: usize,
    /// For each square: any line is free that ends fewer than so many squares from it.
    reaches: Vec<u8>,
}

/// The lowest ground and the highest crest, in metres.
#[derive(Clone, Copy)]
struct Relief(f32, f32);

impl Relief {
    fn join(self, other: Relief) -> Relief {
        Relief(
            if other.0 < self.0 { other.0 } else { self.0 },
            if other.1 > self.1 { other.1 } else { self.1 },
        )
    }
}

impl Clearings {
    /// `crests` are by [`Ground::index`].
    pub fn new(ground: &Ground, crests: &[f32], rules: &Rules) -> Clearings {
        let [columns, rows] =
            [ground.width(), ground.height()].map(|tiles| ((tiles - 1) >> SHIFT) as usize + 1);
        let mut clearings = Clearings { columns, reaches: vec![0; columns * rows] };
        let mut reliefs = vec![Relief(f32::MAX, f32::MIN); columns * rows];
        ground.tiles().for_each(|tile| {
            let square = &mut reliefs[clearings.square(tile)];
            *square = square.join(Relief(ground.elevation(tile), crests[ground.index(tile)]));
        });
        let height = rules.eye_height.min(rules.target_height);
        for _ in 0..WIDEST {
            let grown = |square: usize| {
                let (x, y) = (square % columns, square / columns);
                let row = |y: usize| &reliefs[y * columns..][x.saturating_sub(1)..columns.min(x + 2)];
                (y.saturating_sub(1)..rows.min(y + 2)).flat_map(row).fold(reliefs[square], |a, &b| a.join(b))
            };
            reliefs = (0..reliefs.len()).map(grown).collect();
            for (reach, Relief(lowest, highest)) in clearings.reaches.iter_mut().zip(&reliefs) {
                if *highest <= lowest + height {
                    *reach = (*reach).max(1) + 1;
                }
            }
        }
        clearings
    }

    #[inline]
    fn square(&self, tile: Tile) -> usize {
        (tile.y >> SHIFT) as usize * self.columns + (tile.x >> SHIFT) as usize
    }

    /// True only if nothing between two tiles of the map is as high as the line between them.
    #[inline]
    pub fn hold(&self, from: Tile, to: Tile) -> bool {
        let [a, b] = [from, to].map(|tile| Tile::new(tile.x >> SHIFT, tile.y >> SHIFT));
        a.steps_to(b) < i32::from(self.reaches[self.square(from)])
    }
}
