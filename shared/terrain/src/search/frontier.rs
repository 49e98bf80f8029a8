//! The memory of one search, kept by each thread from one search to the next.

use ares_model::{Direction, Tile};

use super::queue::Queue;

/// The cheapest known way onto a tile.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub cost: u64,
    pub direction: Direction,
    /// How many steps in that direction it is from the tile before, which has an arrival too. 0 at the start.
    pub steps: i32,
}

#[derive(Default)]
pub(crate) struct Frontier {
    /// By tile: cost, search number, and steps with direction. Tuples of zeros come from the system untouched, so
    /// a search on a huge map pays only for the part that it visits.
    arrivals: Vec<(u64, u32, u32)>,
    search: u32,
    pub queue: Queue,
}

impl Frontier {
    pub fn reset(&mut self, tiles: usize) {
        if self.arrivals.len() < tiles || self.search == u32::MAX {
            (self.arrivals, self.search) = (vec![(0, 0, 0); tiles], 0);
        }
        self.search += 1;
        self.queue.clear();
    }

    /// Of the cheapest known way onto a tile; the greatest number if none is known.
    #[inline]
    pub fn cost(&self, index: usize) -> u64 {
        let (cost, search, _) = self.arrivals[index];
        std::hint::select_unpredictable(search == self.search, cost, u64::MAX)
    }

    /// Records an arrival if it is the cheapest so far, and says whether it was.
    #[inline]
    pub fn improve(&mut self, index: usize, arrival: Arrival) -> bool {
        let is_better = arrival.cost < self.cost(index);
        if is_better {
            self.arrivals[index] =
                (arrival.cost, self.search, (arrival.steps as u32) << 4 | arrival.direction as u32);
        }
        is_better
    }

    #[inline]
    pub fn arrival(&self, index: usize) -> Arrival {
        let (cost, _, way) = self.arrivals[index];
        Arrival { cost, direction: Direction::ALL[way as usize & 7], steps: (way >> 4) as i32 }
    }

    /// Notes that the ways on from a tile's present arrival are being tried, and says whether that is news.
    #[inline]
    pub fn close(&mut self, index: usize) -> bool {
        const CLOSED: u32 = 8;
        let way = &mut self.arrivals[index].2;
        std::mem::replace(way, *way | CLOSED) & CLOSED == 0
    }

    /// The tiles where the way to one that was reached turns, ends included, each with the cost of reaching it.
    pub fn turns(&self, goal: Tile, index: impl Fn(Tile) -> usize) -> Vec<(Tile, u64)> {
        let (mut turns, mut tile, mut onward) = (Vec::new(), goal, None);
        loop {
            let Arrival { cost, direction, steps } = self.arrival(index(tile));
            if steps == 0 || onward != Some(direction) {
                turns.push((tile, cost));
            }
            if steps == 0 {
                turns.reverse();
                return turns;
            }
            let (east, south) = direction.offset();
            (tile, onward) = (tile.offset(-east * steps, -south * steps), Some(direction));
        }
    }
}
