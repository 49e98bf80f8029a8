//! Fitting a formation to the ground.

use ares_model::{Bearing, Direction, Slot, Tile, limits};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::{Cost, Map};

/// How many tiles round a blocked slot are tried, before any free tile near the centre will do.
const NEARBY: usize = 48;
/// How many tiles round the centre are flooded for each slot, at most, to find ways round things.
const FLOOD_PER_SLOT: usize = 64;

impl Map {
    /// A different tile for each slot, with the formation's origin on `centre` and turned to `facing`.
    ///
    /// All are a short walk from `centre`. A slot that is blocked, beyond a wall or turned onto another's tile gets a
    /// free tile nearby. When the region has no more tiles, the rest repeat `centre`.
    pub fn places(&self, centre: Tile, facing: Bearing, slots: &[Slot]) -> Vec<Tile> {
        if self.region(centre).is_none() {
            return vec![centre; slots.len()];
        }
        let ideal = |slot: &Slot| {
            let within = |tiles: i32| tiles.clamp(-2 * limits::MAP_SIDE, 2 * limits::MAP_SIDE) as f32;
            centre.relative(facing, within(slot.right), within(slot.ahead))
        };
        let mut round_centre = Flood::new(self, centre, facing);
        let mut taken = FxHashSet::with_capacity_and_hasher(slots.len(), FxBuildHasher);
        let mut places: Vec<Tile> = slots.iter().map(ideal).collect();
        // Each slot that must move, and the tile round which to look.
        let mut displaced = Vec::new();
        for (number, &place) in places.iter().enumerate() {
            let last_on_the_way = self.walk_toward(centre, place, Cost::MOST);
            let steps = centre.steps_to(place);
            let is_near = last_on_the_way == place
                || self.connects(centre, place)
                    && round_centre.reaches(place, steps + steps / 4 + 2, FLOOD_PER_SLOT * slots.len());
            if !is_near {
                displaced.push((number, last_on_the_way));
            } else if !taken.insert(place) {
                displaced.push((number, place));
            }
        }
        let mut unused = 0..;
        for (number, near) in displaced {
            let mut round_slot = Flood::new(self, near, facing);
            let nearby = (0..NEARBY).map_while(|nth| round_slot.tile(nth));
            let anywhere = unused.by_ref().map_while(|nth| round_centre.tile(nth));
            places[number] = nearby.chain(anywhere).find(|&tile| taken.insert(tile)).unwrap_or(centre);
        }
        places
    }
}

/// A flood fill that spreads only as far as it is asked about.
struct Flood<'a> {
    map: &'a Map,
    start: Tile,
    /// Straight before diagonal, and to the rear of the formation first.
    order: [Direction; 8],
    /// Fewest steps first, each with its steps from the start.
    tiles: Vec<(Tile, i32)>,
    steps: FxHashMap<Tile, i32>,
    /// How many of `tiles` it has spread from.
    done: usize,
}

impl<'a> Flood<'a> {
    fn new(map: &'a Map, start: Tile, facing: Bearing) -> Flood<'a> {
        let rear = Direction::South.turned((facing.degrees() + 45) / 90 * 2);
        let order = [0, 2, -2, 4, 1, -1, 3, -3].map(|eighths| rear.turned(eighths));
        Flood { map, start, order, tiles: Vec::new(), steps: FxHashMap::default(), done: 0 }
    }

    /// Finds the next few tiles, unless it has filled the region.
    fn spread(&mut self) -> Option<()> {
        if self.tiles.is_empty() {
            self.reach(self.start, 0);
            return Some(());
        }
        let (tile, steps) = *self.tiles.get(self.done)?;
        self.done += 1;
        let exits = self.map.exits(tile);
        for direction in self.order.into_iter().filter(|&direction| exits.has(direction)) {
            self.reach(tile.step(direction), steps + 1);
        }
        Some(())
    }

    fn reach(&mut self, tile: Tile, steps: i32) {
        self.steps.entry(tile).or_insert_with(|| {
            self.tiles.push((tile, steps));
            steps
        });
    }

    fn tile(&mut self, nth: usize) -> Option<Tile> {
        while self.tiles.len() <= nth {
            self.spread()?;
        }
        Some(self.tiles[nth].0)
    }

    fn reaches(&mut self, tile: Tile, most_steps: i32, most_tiles: usize) -> bool {
        loop {
            if let Some(&steps) = self.steps.get(&tile) {
                return steps <= most_steps;
            }
            let is_too_far = self.tiles.get(self.done).is_some_and(|&(_, steps)| steps >= most_steps);
            if is_too_far || self.tiles.len() >= most_tiles || self.spread().is_none() {
                return false;
            }
        }
    }
}
