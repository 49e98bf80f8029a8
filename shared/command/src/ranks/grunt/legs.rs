//! Getting to a tile nearby, round the ground and through a crowd.
//!
//! A man follows a friend who is moving, steps round one who stands, and pushes past him if there is no way round.
//! Since two who want each other's tiles swap, and one who wants none gives way, friends cannot deadlock.

use std::collections::VecDeque;

use ares_model::{Direction, Tile, Turn};
use ares_rules::Lot;
use ares_terrain::{Cost, March, NoToll, line};
use serde::{Deserialize, Serialize};

use crate::{
    ranks::Context,
    vocabulary::{Crowding, Intent},
};

/// Turns that he waits behind a friend who stands before he pushes past.
const POLITE_TURNS: u32 = 3;
/// Turns that he stands in a queue before he looks for a way round it.
const QUEUE_TURNS: u32 = 12;
/// How far he looks for that.
const CROWD_REACH: i32 = 7;
/// Turns that he waits when he has found no step to take, for whoever is in his way may soon be gone.
const BETWEEN_TRIES: u32 = 5;
/// A station moves on as he walks, so a detour is good while it ends within this many steps of the goal.
const DETOUR_SLACK: i32 = 3;
/// He walks straight unless that costs more than so many tiles for each step, and so many besides.
const STRAIGHT_COST_A_STEP: u32 = 3;
const STRAIGHT_COST_BESIDES: u32 = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Legs {
    /// Where he last tried to step from.
    tried_from: Option<Tile>,
    blocked_turns: u32,
    /// The tiles still to go where the straight way is barred, the next one last. Of a long way there is only
    /// the start, and its end.
    detour: Vec<Tile>,
    hold_up: Option<HoldUp>,
}

/// He found no step toward a goal, and does not try for it again before this turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct HoldUp {
    goal: Tile,
    until: Turn,
}

impl Legs {
    pub fn held_up_until(&self) -> Option<Turn> {
        self.hold_up.map(|hold_up| hold_up.until)
    }

    #[inline]
    pub fn detour_ends(&self) -> impl Iterator<Item = &Tile> {
        self.detour.first().into_iter().chain(self.detour.last())
    }

    /// Sets the intent's step toward a goal, which may be his post.
    pub fn walk(&mut self, goal: Option<Tile>, is_post: bool, intent: &mut Intent, cx: &Context) {
        if self.hold_up.is_some_and(|hold_up| Some(hold_up.goal) == goal && cx.turn < hold_up.until) {
            return;
        }
        let here = cx.tile();
        self.hold_up = None;
        self.blocked_turns = if self.tried_from.take() == Some(here) { self.blocked_turns + 1 } else { 0 };
        match goal.filter(|&goal| goal != here) {
            None => self.detour.clear(),
            Some(goal) => {
                // Men who have been given one post would otherwise push each other about for ever.
                let is_taken = is_post
                    && here.steps_to(goal) <= CROWD_REACH
                    && cx.senses.crowding(goal) != Crowding::Free;
                let may_take =
                    |step: &Direction| !is_taken || cx.senses.crowding(here.step(*step)) == Crowding::Free;
                intent.step = self.step_through_crowd(goal, cx).filter(may_take);
                if intent.step.is_none() {
                    self.hold_up = Some(HoldUp { goal, until: cx.turn + BETWEEN_TRIES });
                }
            }
        }
        if intent.step.is_some() {
            intent.push = self.blocked_turns >= POLITE_TURNS;
            self.tried_from = Some(here);
        } else {
            self.blocked_turns = 0;
        }
    }

    /// None if there is no way, or somebody stands on the goal itself.
    fn step_through_crowd(&mut self, goal: Tile, cx: &Context) -> Option<Direction> {
        let step = self.next_step(goal, cx)?;
        let next = cx.tile().step(step);
        let crowding = cx.senses.crowding(next);
        let is_queueing = crowding == Crowding::Passing && self.blocked_turns < POLITE_TURNS;
        if crowding == Crowding::Free || is_queueing {
            return Some(step);
        }
        if next == goal && crowding != Crowding::Passing {
            return None;
        }
        if let Some(aside) = self.sidestep(step, goal, cx) {
            return Some(aside);
        }
        let is_stuck = crowding == Crowding::Barred && self.blocked_turns == 0
            || self.blocked_turns % QUEUE_TURNS == QUEUE_TURNS - 1;
        let round = if is_stuck { self.thread_crowd(goal, cx) } else { None };
        round.or(Some(step))
    }

    fn next_step(&mut self, goal: Tile, cx: &Context) -> Option<Direction> {
        let (here, map) = (cx.tile(), cx.going);
        if self.detour.last() == Some(&here) {
            self.detour.pop();
        }
        let onto = |tile: Tile| {
            Direction::between(here, tile)
                .filter(|&step| tile.steps_to(here) == 1 && map.exits(here).has(step))
        };
        let on_detour = self
            .detour
            .first()
            .filter(|end| end.steps_to(goal) <= DETOUR_SLACK)
            .and(self.detour.last())
            .and_then(|&next| onto(next));
        if on_detour.is_some() {
            return on_detour;
        }
        self.detour.clear();
        let fair = (goal.steps_to(here) as u32 * STRAIGHT_COST_A_STEP + STRAIGHT_COST_BESIDES) * Cost::TILE.0;
        if map.straight_cost(here, goal).is_some_and(|cost| cost.0 <= fair) {
            return line(here, goal).next().and_then(onto);
        }
        let mut march = March::new(here, map.nearest_reachable(here, goal));
        let route = map.areas().next_piece(&mut march, &NoToll)?;
        if !march.is_over() {
            self.detour.push(march.goal());
        }
        self.detour.extend(route.tiles()[1..].iter().rev());
        self.detour.last().and_then(|&next| onto(next))
    }

    /// A free tile beside the wanted one that also brings him on.
    fn sidestep(&mut self, wanted: Direction, goal: Tile, cx: &Context) -> Option<Direction> {
        let (here, map) = (cx.tile(), cx.going);
        let toward = self.detour.iter().rev().nth(1).copied().unwrap_or(goal);
        let hand = if cx.profile.luck.bits(Lot::Step, cx.turn).is_multiple_of(2) { 1 } else { -1 };
        let step = [wanted.turned(hand), wanted.turned(-hand)].into_iter().filter(|&step| {
            let tile = here.step(step);
            map.exits(here).has(step)
                && cx.senses.crowding(tile) == Crowding::Free
                && tile.distance_squared(toward) < here.distance_squared(toward)
                && (tile == toward || map.can_walk_straight(tile, toward))
        });
        let step = step.min_by_key(|&step| here.step(step).distance_squared(toward))?;
        self.detour.pop();
        Some(step)
    }

    /// Finds a detour by a breadth-first search of the free tiles near him. It goes round men only, since going round
    /// ground could part him from his party.
    fn thread_crowd(&mut self, goal: Tile, cx: &Context) -> Option<Direction> {
        const SIDE: usize = 2 * CROWD_REACH as usize + 1;
        let here = cx.tile();
        let toward =
            self.detour.iter().rev().take(CROWD_REACH as usize / 2).next_back().copied().unwrap_or(goal);
        let cell = |tile: Tile| {
            (tile.y - here.y + CROWD_REACH) as usize * SIDE + (tile.x - here.x + CROWD_REACH) as usize
        };
        let mut came_by: [Option<Direction>; SIDE * SIDE] = [None; SIDE * SIDE];
        let mut is_tried = [false; SIDE * SIDE];
        is_tried[cell(here)] = true;
        let (mut queue, mut best) = (VecDeque::with_capacity(4 * SIDE), here);
        queue.push_back(here);
        while best != toward
            && let Some(tile) = queue.pop_front()
        {
            let is_nearer = tile.distance_squared(toward) < best.distance_squared(toward);
            if is_nearer && (tile == toward || cx.going.can_walk_straight(tile, toward)) {
                best = tile;
            }
            for step in cx.going.exits(tile).iter() {
                let next = tile.step(step);
                if next.steps_to(here) <= CROWD_REACH
                    && !std::mem::replace(&mut is_tried[cell(next)], true)
                    && cx.senses.crowding(next) == Crowding::Free
                    && cx.going.can_walk_straight(here, next)
                {
                    came_by[cell(next)] = Some(step);
                    queue.push_back(next);
                }
            }
        }
        let way = std::iter::successors(Some(best), |&tile| {
            came_by[cell(tile)].map(|step| tile.step(step.turned(4)))
        });
        let way: Vec<Tile> = way.take_while(|&tile| tile != here).collect();
        let first = Direction::between(here, *way.last()?);
        self.detour.truncate(self.detour.len().saturating_sub(CROWD_REACH as usize / 2));
        let rest: Vec<Tile> = line(best, toward).collect();
        self.detour.extend(rest.into_iter().rev().chain(way));
        first
    }
}
