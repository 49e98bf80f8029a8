//! The nearest place that can be reached, found with no route search.

use ares_model::{Region, Tile};

use crate::Map;

/// A stretch of one row that lies in one region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    region: Region,
    y: i32,
    west: i32,
    east: i32,
}

/// Every run of the map, in order.
#[derive(Debug)]
pub(crate) struct Runs(Vec<Run>);

impl Runs {
    fn new(map: &Map) -> Runs {
        let mut runs: Vec<Run> = Vec::new();
        map.ground().tiles().for_each(|tile| match (map.region(tile), runs.last_mut()) {
            (None, _) => {}
            (Some(region), Some(run)) if (run.region, run.y, run.east + 1) == (region, tile.y, tile.x) => {
                run.east += 1
            }
            (Some(region), _) => runs.push(Run { region, y: tile.y, west: tile.x, east: tile.x }),
        });
        runs.sort_unstable();
        Runs(runs)
    }

    fn of(&self, region: Region) -> &[Run] {
        let onward = &self.0[self.0.partition_point(|run| run.region < region)..];
        &onward[..onward.partition_point(|run| run.region == region)]
    }
}

impl Map {
    /// The tile of `from`'s region that is nearest to `goal`, which may be blocked or off the map.
    /// Of two as near, it is the one nearer `from`. It is `from` itself if nobody can stand there.
    pub fn nearest_reachable(&self, from: Tile, goal: Tile) -> Tile {
        let Some(region) = self.region(from) else { return from };
        if self.region(goal) == Some(region) {
            return goal;
        }
        let runs = self.runs.get_or_init(|| Runs::new(self)).of(region);
        let rank = |tile: Tile| {
            let span = |a: Tile, b: Tile| (i64::from(b.x) - i64::from(a.x), i64::from(b.y) - i64::from(a.y));
            let (ahead, aside) = (span(from, goal), span(from, tile));
            (
                squared(tile.x, goal.x) + squared(tile.y, goal.y),
                tile.distance_squared(from),
                ahead.0 * aside.1 - ahead.1 * aside.0,
            )
        };
        let mut best = (rank(from), from);
        // Says whether rows further from the goal may still hold something better.
        let mut try_row = |y: i32| {
            let next = runs.partition_point(|run| (run.y, run.east) < (y, goal.x));
            for run in &runs[next.saturating_sub(1)..runs.len().min(next + 1)] {
                let tile = Tile::new(goal.x.clamp(run.west, run.east), run.y);
                best = best.min((rank(tile), tile));
            }
            squared(y, goal.y) < best.0.0
        };
        let (north, south) = (runs[0].y, runs[runs.len() - 1].y);
        let middle = goal.y.clamp(north, south);
        (middle..=south).all(&mut try_row);
        (north..middle).rev().all(&mut try_row);
        best.1
    }
}

fn squared(a: i32, b: i32) -> u64 {
    u64::from(a.abs_diff(b)).pow(2)
}
