use ares_model::Tile;

/// The tiles of the straight (Bresenham) line, each a step from the last, without `from` and with `to`.
#[inline]
pub fn line(from: Tile, to: Tile) -> impl Iterator<Item = Tile> {
    let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let (east, south) = (to.x.cmp(&from.x) as i32, to.y.cmp(&from.y) as i32);
    let (steps, diagonals) = (across.max(down), i64::from(across.min(down)));
    let straight = if across >= down { (east, 0) } else { (0, south) };
    let (mut here, mut drift) = (from, i64::from(steps / 2));
    (0..steps).map(move |_| {
        drift += diagonals;
        let is_diagonal = drift >= i64::from(steps);
        drift -= if is_diagonal { i64::from(steps) } else { 0 };
        let (east, south) = if is_diagonal { (east, south) } else { straight };
        here = here.offset(east, south);
        here
    })
}
