use std::hint::select_unpredictable;

use ares_model::{Direction, Tile};

/// The tiles of the straight (Bresenham) line, each a step from the last, without `from` and with `to`.
#[inline]
pub fn line(from: Tile, to: Tile) -> impl Iterator<Item = Tile> {
    steps(from, to).map(|(_, tile)| tile)
}

/// The same, each with the step onto it.
#[inline]
pub(crate) fn steps(from: Tile, to: Tile) -> impl Iterator<Item = (Direction, Tile)> {
    let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let (east, south) = (to.x.cmp(&from.x) as i32, to.y.cmp(&from.y) as i32);
    let (steps, diagonals) = (across.max(down), i64::from(across.min(down)));
    let way = |by: (i32, i32)| {
        (Direction::between(Tile::new(0, 0), Tile::new(by.0, by.1)).unwrap_or(Direction::North), by)
    };
    let (diagonal, straight) = (way((east, south)), way(if across >= down { (east, 0) } else { (0, south) }));
    let (mut here, mut drift) = (from, i64::from(steps / 2));
    (0..steps).map(move |_| {
        drift += diagonals;
        let is_diagonal = drift >= i64::from(steps);
        drift -= select_unpredictable(is_diagonal, i64::from(steps), 0);
        let (direction, (east, south)) = select_unpredictable(is_diagonal, diagonal, straight);
        here = here.offset(east, south);
        (direction, here)
    })
}
