//! A* over the tiles between two that are near each other.

use std::cell::RefCell;

use ares_model::{Direction, Tile};

use super::blocks::Rect;
use crate::{
    Toll,
    cost::Tariff,
    search::{Arrival, Frontier, cheaper_steps},
    toll::charge,
};

/// The search keeps to a square of so many tiles a side, less a rim, and so stays in the processor's cache.
const WINDOW: i32 = 128;
/// Steps from the square's middle to its rim.
pub(super) const REACH: i32 = WINDOW / 2 - 2;

thread_local! {
    static FRONTIER: RefCell<Frontier> = RefCell::default();
}

/// In haste the estimate is greater by one part in so many than the cost over open ground.
const HASTE: u64 = 8;

/// As [`turns`] gives them, to be shared.
pub(super) type Turns = std::sync::Arc<[(Tile, u64)]>;

/// How good a route is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    /// The cheapest, or none if that may lie beyond the search's rim.
    Exact,
    /// The cheapest within the rim.
    WithinTheRim,
    /// One that heads for the goal, and may overlook a road.
    Hasty,
}

/// The tiles where the route turns, ends included, each with the cost of reaching it. None if there is no route
/// within [`REACH`] of the middle between them.
pub(super) fn turns(
    from: Tile,
    to: Tile,
    care: Care,
    tariff: &Tariff,
    toll: &impl Toll,
) -> Option<Vec<(Tile, u64)>> {
    let window = Rect::at(from.offset((to.x - from.x) / 2, (to.y - from.y) / 2)).grown(REACH);
    if !window.contains(from) || !window.contains(to) {
        return None;
    }
    // From the start, so that one search after another uses the same memory.
    let index = |tile: Tile| {
        (((tile.y - from.y) & (WINDOW - 1)) * WINDOW + ((tile.x - from.x) & (WINDOW - 1))) as usize
    };
    // Steps are tried in an order that starts from this, so that ties favour no point of the compass.
    let heading = Direction::between(from, to).unwrap_or(Direction::North);
    let goal_lift = tariff.footing(to).lift;
    let estimate = |tile: Tile| {
        let rise = goal_lift - tariff.footing(tile).lift;
        match care {
            Care::Hasty => tariff.in_the_open(tile, to, rise) * (HASTE + 1) / HASTE,
            _ => tariff.at_least(tile, to, rise),
        }
    };
    FRONTIER.with_borrow_mut(|frontier| {
        frontier.reset((WINDOW * WINDOW) as usize);
        frontier.improve(index(from), Arrival { cost: 0, direction: heading, steps: 0 });
        frontier.queue.push(from, 0);
        let mut cheapest = u64::MAX;
        while let Some(tile) = frontier.queue.pop_below(cheapest) {
            let cost = frontier.cost(index(tile));
            if tile == to {
                cheapest = cost;
                if care == Care::Hasty {
                    break;
                }
            } else if !window.contains(tile) {
                if care != Care::WithinTheRim {
                    return None;
                }
            } else if frontier.close(index(tile)) {
                let known = |next| frontier.cost(index(next));
                for (direction, cost) in cheaper_steps(tariff, tile, cost, heading.turned(1), known) {
                    let next = tile.step(direction);
                    let Some(cost) = charge(toll, next).map(|toll| cost + toll) else { continue };
                    if frontier.improve(index(next), Arrival { cost, direction, steps: 1 }) {
                        frontier.queue.push_or_next(next, cost + estimate(next));
                    }
                }
            }
        }
        (cheapest != u64::MAX).then(|| frontier.turns(to, index))
    })
}
