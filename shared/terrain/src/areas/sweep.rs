//! The cost of every walk within one block, from several tiles at once.
//!
//! This is the Bellman-Ford method in raster order, also called *fast sweeping*: go over the tiles forward and backward,
//! letting each take the cheapest of its neighbours, until nothing changes. It does more sums than Dijkstra's search, but
//! has no queue and no branch, and the processor does them for several starts together.

use ares_model::{Direction, Tile};

use super::{
    Effort,
    blocks::{Rect, SIDE},
};
use crate::{Toll, cost::Tariff, toll::charge};

/// A row of a block, and a rim that is never reached.
const STRIDE: usize = SIDE as usize + 2;
const CELLS: usize = STRIDE * (STRIDE + 2);
/// The steps to tiles that come earlier, and how much earlier.
const BACK: [(Direction, usize); 4] = [
    (Direction::NorthWest, STRIDE + 1),
    (Direction::North, STRIDE),
    (Direction::NorthEast, STRIDE - 1),
    (Direction::West, 1),
];
/// Sweeping ends when no cost has fallen below this share of what it was.
const SETTLED: f32 = 0.97;

/// `LANES` is the most starts that it takes together.
pub(super) struct Sweep<const LANES: usize> {
    rect: Rect,
    /// For each cell, the cost of each step in [`BACK`].
    steps: [[Effort; 4]; CELLS],
    costs: [[Effort; LANES]; CELLS],
}

impl<const LANES: usize> Sweep<LANES> {
    pub fn new(rect: Rect, tariff: &Tariff, toll: &impl Toll) -> Self {
        let mut sweep = Sweep { rect, steps: [[Effort::INFINITY; 4]; CELLS], costs: [[0.0; LANES]; CELLS] };
        // What each tile adds to a straight and to a diagonal step, and its share of the climb. The rim bars all.
        let mut halves = [([Effort::INFINITY; 2], 0.0); CELLS];
        let base = tariff.footing(rect.first).lift;
        for y in rect.first.y..=rect.last.y {
            for x in rect.first.x..=rect.last.x {
                let tile = Tile::new(x, y);
                let (cell, footing, exits) = (sweep.cell(tile), tariff.footing(tile), tariff.exits(tile));
                let extra = charge(toll, tile).map_or(Effort::INFINITY, |toll| toll as Effort / 2.0);
                let own =
                    [footing.half_step.straight, footing.half_step.diagonal].map(|it| it as Effort + extra);
                let lift = (footing.lift - base) as Effort / 2.0;
                halves[cell] = (own, lift);
                for (step, (direction, back)) in sweep.steps[cell].iter_mut().zip(BACK) {
                    let (kind, other) = (usize::from(direction.is_diagonal()), halves[cell - back]);
                    let cost = own[kind] + other.0[kind] + (lift - other.1).abs();
                    *step = if exits.has(direction) { cost } else { Effort::INFINITY };
                }
            }
        }
        sweep
    }

    #[inline]
    fn cell(&self, tile: Tile) -> usize {
        (tile.y - self.rect.first.y + 1) as usize * STRIDE + (tile.x - self.rect.first.x + 1) as usize
    }

    /// Works out the costs from up to `LANES` starts.
    pub fn spread(&mut self, starts: &[Tile]) {
        self.costs.fill([Effort::INFINITY; LANES]);
        for (lane, &start) in starts.iter().enumerate() {
            self.costs[self.cell(start)][lane] = 0.0;
        }
        self.pass::<true>();
        while self.pass::<false>() && self.pass::<true>() {}
    }

    /// Says whether anything changed by much.
    fn pass<const FORWARD: bool>(&mut self) -> bool {
        let (first, last) = (STRIDE + 1, self.cell(self.rect.last).min(CELLS - STRIDE - 2));
        // The cell before is kept at hand, for waiting to read it back would take longer than the sums.
        let (mut has_fallen, mut latest) = ([false; LANES], [Effort::INFINITY; LANES]);
        for count in first..=last {
            let cell = if FORWARD { count } else { first + last - count };
            let before = self.costs[cell];
            let mut best = before;
            for (step, (_, back)) in BACK.into_iter().enumerate() {
                let other = if FORWARD { cell - back } else { cell + back };
                let (price, reached) =
                    (self.steps[cell.max(other)][step], if back == 1 { latest } else { self.costs[other] });
                for (best, reached) in best.iter_mut().zip(reached) {
                    *best = if reached + price < *best { reached + price } else { *best };
                }
            }
            for lane in 0..LANES {
                has_fallen[lane] |= best[lane] < SETTLED * before[lane];
            }
            (self.costs[cell], latest) = (best, best);
        }
        has_fallen.contains(&true)
    }

    /// From the start of that number, after [`Sweep::spread`].
    #[inline]
    pub fn cost(&self, start: usize, to: Tile) -> Effort {
        self.costs[self.cell(to)][start]
    }
}
