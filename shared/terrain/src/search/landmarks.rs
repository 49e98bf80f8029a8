//! A closer estimate for long routes over rolling country, where there is little to jump over.
//!
//! If one tile costs so much more to reach from a landmark than another does, the way between them costs at least that.

use std::collections::BTreeMap;

use ares_model::{Direction, Region, Tile};

use super::{cheaper_steps, queue::Queue};
use crate::Map;

const COUNT: usize = 4;

/// The cost of reaching one tile from each landmark. Capping it keeps the estimate true, if less close.
pub(super) type Distances = [u32; COUNT];

/// The distances of every tile, by [`ares_model::Ground::index`].
pub(super) fn survey(map: &Map) -> Vec<Distances> {
    let ground = map.ground();
    let mut sizes: BTreeMap<Region, usize> = BTreeMap::new();
    ground
        .tiles()
        .filter_map(|tile| map.region(tile))
        .for_each(|region| *sizes.entry(region).or_default() += 1);
    let largest = sizes.values().copied().max();
    sizes.retain(|_, size| Some(*size) == largest);
    let mainland =
        || ground.tiles().filter(|&tile| map.region(tile).is_some_and(|it| sizes.contains_key(&it)));

    let (east, south) = (ground.width() - 1, ground.height() - 1);
    let mut distances = vec![[u32::MAX; COUNT]; ground.tile_count()];
    for (landmark, (x, y)) in [(0, 0), (east, 0), (0, south), (east, south)].into_iter().enumerate() {
        // Tiles equally near a corner all serve, so that no point of the compass is favoured.
        let away = |tile: Tile| tile.distance_squared(Tile::new(x, y));
        let nearest = mainland().map(away).min();
        spread(map, mainland().filter(|&tile| Some(away(tile)) == nearest), landmark, &mut distances);
    }
    distances
}

/// Dijkstra's search from a landmark to everywhere.
fn spread(map: &Map, starts: impl Iterator<Item = Tile>, landmark: usize, distances: &mut [Distances]) {
    let (ground, mut queue) = (map.ground(), Queue::default());
    let mut is_done = vec![false; ground.tile_count()];
    for start in starts {
        distances[ground.index(start)][landmark] = 0;
        queue.push(start, 0);
    }
    while let Some(tile) = queue.pop_below(u64::MAX) {
        if std::mem::replace(&mut is_done[ground.index(tile)], true) {
            continue;
        }
        let cost = distances[ground.index(tile)][landmark].into();
        let known = |next| distances[ground.index(next)][landmark].into();
        for (direction, cost) in cheaper_steps(&map.tariff, tile, cost, Direction::North, known) {
            let next = tile.step(direction);
            (distances[ground.index(next)][landmark], is_done[ground.index(next)]) = (cost as u32, false);
            queue.push(next, cost);
        }
    }
}

/// No walk between two tiles costs less, where the second is `rise` above the first.
///
/// A walk taken backwards costs its own rise less, so the costs from a landmark also give those to it.
#[inline]
pub(super) fn at_least(from: Distances, to: Distances, rise: i64) -> u64 {
    let gains = (0..COUNT).map(|landmark| i64::from(to[landmark]) - i64::from(from[landmark]));
    gains.fold(0, |best, gain| best.max(gain).max(rise - gain)) as u64
}
