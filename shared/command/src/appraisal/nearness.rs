//! Whether a tile is a few steps off, round whatever is in the way.

use std::collections::VecDeque;

use ares_model::Tile;
use ares_terrain::Map;

/// The most steps that can be asked about. A row of the tiles within them fits in a word.
const MOST_STEPS: i32 = 31;

/// Whether one can walk there straight, or in no more than so many steps.
pub(super) fn is_near_on_foot(from: Tile, to: Tile, most_steps: i32, map: &Map) -> bool {
    from == to
        || map.connects(from, to)
            && (map.can_walk_straight(from, to) || is_within_steps(from, to, most_steps.min(MOST_STEPS), map))
}

/// A breadth-first search of only those tiles from which the goal could still be reached in time.
fn is_within_steps(from: Tile, to: Tile, most_steps: i32, map: &Map) -> bool {
    let mut found = [0_u64; 2 * MOST_STEPS as usize + 1];
    let mut is_new = |tile: Tile| {
        let (row, bit) =
            (&mut found[(tile.y - from.y + MOST_STEPS) as usize], 1 << (tile.x - from.x + MOST_STEPS));
        std::mem::replace(row, *row | bit) & bit == 0
    };
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((tile, steps)) = queue.pop_front() {
        for next in map.exits(tile).iter().map(|exit| tile.step(exit)) {
            if steps + 1 + next.steps_to(to) <= most_steps && is_new(next) {
                if next == to {
                    return true;
                }
                queue.push_back((next, steps + 1));
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ares_model::{Ground, Rules, Terrain};

    use super::*;

    #[test]
    fn a_tile_behind_a_rock_is_as_far_as_the_way_round() {
        let mut ground = Ground::new(80, 80);
        (36..=44).for_each(|y| ground.set_terrain(Tile::new(40, y), Terrain::Rock));
        let map = Map::new(Arc::new(ground), &Rules::default());
        let (west, east) = (Tile::new(39, 40), Tile::new(41, 40));
        let steps = map.route(west, east).unwrap().tiles().len() as i32 - 1;
        assert!(steps >= 10);
        assert!(is_near_on_foot(west, east, steps, &map));
        assert!(!is_near_on_foot(west, east, steps - 1, &map));
        assert!(is_near_on_foot(west, east, 1000, &map));
    }
}
