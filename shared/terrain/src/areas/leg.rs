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

#[inline]
fn index(tile: Tile) -> usize {
    ((tile.y & (WINDOW - 1)) * WINDOW + (tile.x & (WINDOW - 1))) as usize
}

/// What the search does when it comes to its rim.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AtTheRim {
    /// The cheapest route may lie further out.
    GivesUp,
    TurnsBack,
}

/// The tiles where the cheapest route turns, ends included, each with the cost of reaching it. None if there is no route
/// within [`REACH`] of the middle between them.
pub(super) fn turns(
    from: Tile,
    to: Tile,
    at_the_rim: AtTheRim,
    tariff: &Tariff,
    toll: &impl Toll,
) -> Option<Vec<(Tile, u64)>> {
    let window = Rect::at(from.offset((to.x - from.x) / 2, (to.y - from.y) / 2)).grown(REACH);
    if !window.contains(from) || !window.contains(to) {
        return None;
    }
    // Steps are tried in an order that starts from this, so that ties favour no point of the compass.
    let heading = Direction::between(from, to).unwrap_or(Direction::North);
    let goal_lift = tariff.footing(to).lift;
    FRONTIER.with_borrow_mut(|frontier| {
        frontier.reset((WINDOW * WINDOW) as usize);
        frontier.improve(index(from), Arrival { cost: 0, direction: heading, steps: 0 });
        frontier.queue.push(from, 0);
        let mut cheapest = u64::MAX;
        while let Some(tile) = frontier.queue.pop_below(cheapest) {
            let cost = frontier.cost(index(tile));
            if tile == to {
                cheapest = cost;
            } else if !window.contains(tile) {
                if at_the_rim == AtTheRim::GivesUp {
                    return None;
                }
            } else if frontier.close(index(tile)) {
                let known = |next| frontier.cost(index(next));
                for (direction, cost) in cheaper_steps(tariff, tile, cost, heading.turned(1), known) {
                    let next = tile.step(direction);
                    let Some(cost) = charge(toll, next).map(|toll| cost + toll) else { continue };
                    if frontier.improve(index(next), Arrival { cost, direction, steps: 1 }) {
                        let rest = tariff.at_least(next, to, goal_lift - tariff.footing(next).lift);
                        frontier.queue.push(next, cost + rest);
                    }
                }
            }
        }
        (cheapest != u64::MAX).then(|| frontier.turns(to, index))
    })
}
