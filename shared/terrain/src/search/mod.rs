//! The cheapest route: A* that jumps over plain ground.
//!
//! A tile is *plain* when all the ground next to it is of one terrain and level. Among the many equally cheap routes
//! over plain tiles, the search follows only those that take their diagonal steps first, as jump point search does:
//! they go straight on until an obstacle ends, and so can be skipped along with one look at a table ([`jumps`]).
//! From any other tile it tries every step, and where most tiles are such, [`landmarks`] keep a long search narrow.
//!
//! Nothing is lost by that. A turn is skipped only where the 3×3 tiles round it hold a cheaper way, or one as cheap
//! that ends in a straight step; and a straight step is skipped only for a cheaper way.

mod frontier;
mod jumps;
mod landmarks;
mod queue;
mod steps;

use std::{cell::RefCell, sync::OnceLock};

use ares_model::{Direction, Tile};
pub(crate) use frontier::{Arrival, Frontier};
use jumps::{Jumps, Junction};
use landmarks::Distances;
pub(crate) use steps::cheaper_steps;

use crate::{Map, NoToll, Patches, Route, patches::Layout};

/// A diagonal sweep goes back into the queue after so many steps, so that one that leads away is soon dropped.
const SWEEP: i32 = 12;

thread_local! {
    static FRONTIER: RefCell<Frontier> = RefCell::default();
}

/// What the search works out about a map, each part when it is first needed.
#[derive(Debug)]
pub(crate) struct Tables {
    junctions: Patches<Junction>,
    /// None where most of the ground is plain, for there they would cost more than they save.
    landmarks: Option<OnceLock<Vec<Distances>>>,
}

impl Tables {
    fn new(map: &Map) -> Tables {
        let junctions = Jumps::new(map).0;
        let walkable = || junctions.iter().filter(|junction| junction.exits.bits() != 0);
        let is_rolling = 2 * walkable().filter(|junction| junction.is_plain).count() < walkable().count();
        let mut patched = Patches::new(map.ground(), Junction::default());
        map.ground().tiles().for_each(|tile| patched[tile] = junctions[map.ground().index(tile)]);
        Tables { landmarks: is_rolling.then(OnceLock::new), junctions: patched }
    }

    /// Only routes across an eighth of the map use them. That they happen to be there already must not count, for
    /// they change which of two equally cheap routes is found.
    fn landmarks(&self, map: &Map, from: Tile, to: Tile) -> Option<&[Distances]> {
        let is_long = from.distance_squared(to) as usize >= map.ground().tile_count() / (8 * 8);
        Some(self.landmarks.as_ref().filter(|_| is_long)?.get_or_init(|| landmarks::survey(map)))
    }
}

impl Map {
    /// The cheapest route, in straight lines wherever those cost no more. None, at once, if there is no way.
    pub fn route(&self, from: Tile, to: Tile) -> Option<Route> {
        if !self.connects(from, to) {
            return None;
        }
        let least = self.tariff.at_least(from, to, self.footing(to).lift - self.footing(from).lift);
        if self.tariff.straight_within(from, to, least, &NoToll).is_some() {
            return Some(Route::through(vec![from, to]));
        }
        let tables = self.tables();
        let (junctions, landmarks) = (&tables.junctions, tables.landmarks(self, from, to));
        let (heading, goal_lift) = (Direction::between(from, to)?, self.footing(to).lift);
        let turns = FRONTIER.with_borrow_mut(|frontier| {
            Search {
                map: self,
                layout: Layout::of(self.ground()),
                junctions,
                landmarks,
                frontier,
                goal: to,
                goal_lift,
                heading,
            }
            .run(from)
        })?;
        Some(Route::through(self.tariff.straighten(&turns, |cost| cost, &NoToll)))
    }

    /// Does now the work that the first route would otherwise begin with. It changes no route.
    #[doc(hidden)]
    pub fn prepare_routes(&self) {
        self.tables();
    }

    fn tables(&self) -> &Tables {
        self.search_tables.get_or_init(|| Tables::new(self))
    }
}

struct Search<'a> {
    map: &'a Map,
    layout: Layout,
    junctions: &'a Patches<Junction>,
    landmarks: Option<&'a [Distances]>,
    frontier: &'a mut Frontier,
    goal: Tile,
    goal_lift: i64,
    /// Steps are tried in an order that starts from this, so that ties favour no point of the compass.
    heading: Direction,
}

impl Search<'_> {
    /// The tiles where the route turns, ends included, each with the cost of reaching it.
    fn run(&mut self, start: Tile) -> Option<Vec<(Tile, u64)>> {
        self.frontier.reset(self.layout.len());
        self.offer(start, Arrival { cost: 0, direction: self.heading, steps: 0 });
        // The queue sorts only roughly, so the first way to the goal may not be the cheapest.
        let mut cheapest = u64::MAX;
        while let Some(tile) = self.frontier.queue.pop_below(cheapest) {
            if tile == self.goal {
                cheapest = self.frontier.arrival(self.index(tile)).cost;
            } else if self.frontier.close(self.index(tile)) {
                self.expand(tile);
            }
        }
        (cheapest != u64::MAX).then(|| self.frontier.turns(self.goal, |tile| self.index(tile)))
    }

    #[inline]
    fn index(&self, tile: Tile) -> usize {
        self.layout.index(tile)
    }

    #[inline]
    fn offer(&mut self, tile: Tile, arrival: Arrival) {
        if self.frontier.improve(self.index(tile), arrival) {
            self.queue(tile, arrival.cost);
        }
    }

    #[inline]
    fn queue(&mut self, tile: Tile, cost: u64) {
        let rise = self.goal_lift - self.map.footing(tile).lift;
        let mut rest = self.map.tariff.at_least(tile, self.goal, rise);
        if let Some(distances) = self.landmarks {
            rest = rest.max(landmarks::at_least(
                distances[self.map.ground().index(tile)],
                distances[self.map.ground().index(self.goal)],
                rise,
            ));
        }
        self.frontier.queue.push(tile, cost + rest);
    }

    #[inline]
    fn expand(&mut self, tile: Tile) {
        let junction = self.junctions[tile];
        let Arrival { cost, direction, steps } = self.frontier.arrival(self.index(tile));
        if !junction.is_plain || steps == 0 {
            let known = |next| self.frontier.cost(self.index(next));
            for (direction, cost) in
                cheaper_steps(&self.map.tariff, tile, cost, self.heading.turned(1), known)
            {
                self.offer(tile.step(direction), Arrival { cost, direction, steps: 1 });
            }
        } else if direction.is_diagonal() {
            self.jump(tile, junction, cost, direction.turned(-1));
            self.jump(tile, junction, cost, direction.turned(1));
            self.sweep(tile, junction, cost, direction);
        } else {
            for side in [-1, 1].into_iter().filter(|&side| junction.opens(direction, side)) {
                self.jump(tile, junction, cost, direction.turned(2 * side));
                self.sweep(tile, junction, cost, direction.turned(side));
            }
            self.jump(tile, junction, cost, direction);
        }
    }

    /// Goes straight from a plain tile to the goal, or to the next tile at which a route may turn.
    #[inline]
    fn jump(&mut self, from: Tile, junction: Junction, cost: u64, direction: Direction) {
        let (jump, (east, south)) = (junction.jump(direction), direction.offset());
        let (across, down) = (self.goal.x - from.x, self.goal.y - from.y);
        let to_goal = across * east + down * south;
        let meets_goal = across * south == down * east && (1..=jump.steps()).contains(&to_goal);
        if meets_goal || jump.leads_on() {
            let steps = if meets_goal { to_goal } else { jump.steps() };
            let cost = cost + 2 * steps as u64 * self.map.footing(from).half_step.toward(direction);
            self.offer(from.offset(east * steps, south * steps), Arrival { cost, direction, steps });
        }
    }

    /// Goes diagonally from a plain tile, jumping to both sides from each tile on the way.
    fn sweep(&mut self, mut tile: Tile, mut junction: Junction, mut cost: u64, direction: Direction) {
        let step_cost = 2 * self.map.footing(tile).half_step.toward(direction);
        for steps in 1..=SWEEP {
            if !junction.exits.has(direction) {
                return;
            }
            (tile, cost) = (tile.step(direction), cost + step_cost);
            junction = self.junctions[tile];
            if !self.frontier.improve(self.index(tile), Arrival { cost, direction, steps }) {
                return;
            }
            if !junction.is_plain || tile == self.goal || steps == SWEEP {
                return self.queue(tile, cost);
            }
            self.frontier.close(self.index(tile));
            self.jump(tile, junction, cost, direction.turned(-1));
            self.jump(tile, junction, cost, direction.turned(1));
        }
    }
}
