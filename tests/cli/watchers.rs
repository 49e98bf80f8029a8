//! Sets GPU vision against CPU sight. The tests and the benchmark share it.

use ares_model::{Bearing, Ground, Tile, Traits};
use ares_rules::{Sector, Stance};
use ares_terrain::Map;
use ares_view::{Glimpse, Watcher, place_of};

/// About so many watchers spread over a map, each with an opponent on every `spacing`th free tile in his view.
pub fn spread(ground: &Ground, count: usize, spacing: usize) -> Vec<Watcher> {
    let traits = Traits::default();
    let free: Vec<Tile> = ground.tiles().filter(|&tile| ground.is_passable(tile)).collect();
    let watcher = |number: usize| {
        let stance = Stance::new(free[number * 7919 % free.len()], Bearing::new(number as i32 * 53));
        let reach = traits.sight as i32;
        let around = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| stance.tile.offset(x, y)));
        let in_view = around.filter(|&tile| {
            tile != stance.tile
                && ground.is_passable(tile)
                && Sector::of_view(&stance, &traits).contains(tile)
        });
        let mut opponents: Vec<Tile> = in_view.skip(number % spacing).step_by(spacing).collect();
        opponents.sort_by_key(|tile| tile.distance_squared(stance.tile));
        Watcher::new(stance.tile, stance.facing, traits.fov, opponents)
    };
    (0..count).map(watcher).collect()
}

/// Counts of pairs of a watcher and an opponent.
#[derive(Debug, Default)]
pub struct Tally {
    pub both_see: usize,
    pub only_cpu: usize,
    pub only_gpu: usize,
    pub hidden: usize,
    /// In tiles.
    pub worst_place: f32,
}

impl Tally {
    pub fn new(map: &Map, watchers: &[Watcher], glimpses: &[Vec<Glimpse>]) -> Tally {
        let mut tally = Tally::default();
        for (watcher, glimpses) in watchers.iter().zip(glimpses) {
            for (index, &tile) in watcher.opponents.iter().enumerate() {
                let glimpse = glimpses.iter().find(|glimpse| glimpse.opponent == index);
                let off = glimpse.map_or(0.0, |glimpse| glimpse.position.distance(place_of(tile)));
                tally.worst_place = tally.worst_place.max(off);
                *match (map.sees(watcher.tile, tile), glimpse) {
                    (true, Some(_)) => &mut tally.both_see,
                    (true, None) => &mut tally.only_cpu,
                    (false, Some(_)) => &mut tally.only_gpu,
                    (false, None) => &mut tally.hidden,
                } += 1;
            }
        }
        tally
    }

    /// The share that both see, of the pairs that either sees.
    pub fn agreement(&self) -> f64 {
        self.both_see as f64 / (self.both_see + self.only_cpu + self.only_gpu) as f64
    }
}
