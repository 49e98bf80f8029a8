//! The tiles that a brush, a line, a rectangle or a fill covers.

use ares_model::{Ground, Tile};

/// The north-west corner of a brush's square.
pub fn brush_corner(centre: Tile, size: i32) -> Tile {
    centre.offset(-(size / 2), -(size / 2))
}

/// A round brush, `size` tiles across. Each tile comes with its distance from the middle, from 0 to 1.
pub fn disc(centre: Tile, size: i32) -> impl Iterator<Item = (Tile, f32)> {
    let (corner, radius) = (brush_corner(centre, size), size as f32 / 2.0);
    let square = (0..size).flat_map(move |south| (0..size).map(move |east| (east, south)));
    let with_distance = move |(east, south): (i32, i32)| {
        (corner.offset(east, south), (east as f32 + 0.5 - radius).hypot(south as f32 + 0.5 - radius) / radius)
    };
    square.map(with_distance).filter(|&(_, distance)| distance <= 1.0)
}

/// From one tile to another by side steps alone: nobody can walk a bridge of tiles that touch only at their corners.
pub fn path(from: Tile, to: Tile) -> Vec<Tile> {
    let mut tiles = vec![from];
    for tile in ares_terrain::line(from, to) {
        let corner = Tile::new(tile.x, tiles[tiles.len() - 1].y);
        tiles.extend([corner, tile]);
    }
    tiles.dedup();
    tiles
}

/// What a brush covers on its way, each tile once.
pub fn stroke(from: Tile, to: Tile, size: i32) -> Vec<Tile> {
    let mut tiles: Vec<Tile> = disc(from, size).map(|(tile, _)| tile).collect();
    let origin = Tile::default();
    let rim: Vec<Tile> = disc(origin, size)
        .filter(|&(_, distance)| (1.0 - distance) * size as f32 <= 2.5)
        .map(|(tile, _)| tile)
        .collect();
    tiles.extend(path(from, to).iter().flat_map(|step| rim.iter().map(|by| step.offset(by.x, by.y))));
    tiles.sort_unstable();
    tiles.dedup();
    tiles
}

pub fn rectangle(one: Tile, other: Tile) -> impl Iterator<Item = Tile> {
    (one.y.min(other.y)..=one.y.max(other.y))
        .flat_map(move |y| (one.x.min(other.x)..=one.x.max(other.x)).map(move |x| Tile::new(x, y)))
}

/// The tiles of one terrain that are joined to `start` by their sides. They are found as they are asked for.
pub fn flood(ground: &Ground, start: Tile) -> impl Iterator<Item = Tile> {
    let (mut seen, mut waiting) = (vec![false; ground.tile_count()], vec![start]);
    let runs = std::iter::from_fn(move || {
        let is_new = |tile: Tile| {
            ground.contains(tile)
                && ground.terrain(tile) == ground.terrain(start)
                && !seen[ground.index(tile)]
        };
        let seed = std::iter::from_fn(|| waiting.pop()).find(|&tile| is_new(tile))?;
        let end =
            |east: i32| (0..).map(|step| seed.offset(step * east, 0)).take_while(|&tile| is_new(tile)).last();
        let (west, east) = (end(-1)?, end(1)?);
        for south in [-1, 1] {
            let beside = rectangle(west.offset(0, south), east.offset(0, south));
            waiting.extend(
                beside.filter(|&tile| is_new(tile) && (tile.x == west.x || !is_new(tile.offset(-1, 0)))),
            );
        }
        seen[ground.index(west)..=ground.index(east)].fill(true);
        Some(rectangle(west, east))
    });
    runs.flatten()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_stroke_covers_what_the_brush_would_at_every_step() {
        let (from, to) = (Tile::new(3, 4), Tile::new(-17, 31));
        for size in 1..20 {
            let stamped: BTreeSet<Tile> =
                path(from, to).into_iter().flat_map(|step| disc(step, size)).map(|(tile, _)| tile).collect();
            assert_eq!(stroke(from, to, size), Vec::from_iter(stamped), "size {size}");
        }
    }

    #[test]
    fn a_fill_does_not_leak_through_a_diagonal() {
        assert_eq!(flood(&Ground::from_drawing("..~ .~. ~.."), Tile::new(0, 0)).count(), 3);
    }

    #[test]
    fn a_fill_goes_round_islands_and_takes_each_tile_once() {
        let ground = Ground::from_drawing("..... .~.~. .~~~. ...~. ~~.~.");
        assert_eq!(flood(&ground, Tile::new(2, 1)).count(), 16);
    }
}
