//! What walking costs.

use std::{
    iter::Sum,
    ops::{Add, AddAssign},
};

use ares_model::{Direction, Exits, Ground, Terrain, Tile};
use serde::{Deserialize, Serialize};

use crate::{Map, Mobility, NoToll, Patches, Route, Toll, going::Going, line::steps, toll::charge};

/// The effort of a walk, which is also its time. Sums saturate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cost(#[doc(hidden)] pub u32);

impl Cost {
    /// A straight step on flat open ground.
    pub const TILE: Cost = Cost(1970);
    pub const MOST: Cost = Cost(u32::MAX);
    /// 2786 / 1970 is within 0.000001 of √2.
    const DIAGONAL: Cost = Cost(2786);

    /// In straight steps on flat open ground.
    #[inline]
    pub fn tiles(self) -> f32 {
        self.0 as f32 / Cost::TILE.0 as f32
    }

    #[inline]
    fn saturating(wide: u64) -> Cost {
        Cost(u32::try_from(wide).unwrap_or(u32::MAX))
    }
}

impl Add for Cost {
    type Output = Cost;

    #[inline]
    fn add(self, other: Cost) -> Cost {
        Cost(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Cost {
    #[inline]
    fn add_assign(&mut self, other: Cost) {
        *self = *self + other;
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Cost>>(costs: I) -> Cost {
        costs.fold(Cost(0), Cost::add)
    }
}

/// What half of a step costs on one terrain. A step is half on each of its two tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HalfStep {
    pub straight: u32,
    pub diagonal: u32,
}

impl HalfStep {
    fn at_speed(speed: f32) -> HalfStep {
        let half = |whole: Cost| ((f64::from(whole.0) / 2.0 / f64::from(speed)).round() as u32).max(1);
        HalfStep { straight: half(Cost::TILE), diagonal: half(Cost::DIAGONAL) }
    }

    /// The cost of a straight line over level ground of this terrain.
    #[inline]
    fn straight_line(self, from: Tile, to: Tile) -> u64 {
        let (across, down) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        let diagonals = across.min(down);
        2 * (diagonals * u64::from(self.diagonal) + (across.max(down) - diagonals) * u64::from(self.straight))
    }

    #[inline]
    pub fn toward(self, direction: Direction) -> u64 {
        u64::from(std::hint::select_unpredictable(direction.is_diagonal(), self.diagonal, self.straight))
    }
}

/// What a tile adds to the cost of the steps that begin or end on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Footing {
    pub half_step: HalfStep,
    /// The cost of climbing to it from the map's lowest tile. Rounding this, and not each rise, makes all ways up a slope cost the same.
    pub lift: i64,
}

impl Footing {
    #[inline]
    pub fn step(self, direction: Direction, onto: Footing) -> u64 {
        self.half_step.toward(direction)
            + onto.half_step.toward(direction)
            + (onto.lift - self.lift).max(0) as u64
    }
}

/// The rules of movement, as whole numbers.
#[derive(Clone, Debug)]
pub(crate) struct Tariff {
    by_terrain: [HalfStep; Going::TERRAINS],
    /// On the fastest terrain that this map has.
    cheapest: HalfStep,
    goings: Patches<Going>,
    levels: Levels,
    /// The map's south-east tile.
    last: Tile,
}

/// Heights, by what it costs to climb to them.
#[derive(Clone, Copy, Debug)]
struct Levels {
    per_metre: f64,
    base: i64,
    /// 1, unless the map's hills are so high that they need coarser levels.
    per_level: i64,
}

impl Levels {
    fn new(lowest: f32, highest: f32, climb_cost: f32) -> Levels {
        let per_metre = f64::from(climb_cost) * f64::from(Cost::TILE.0);
        let [base, top] = [lowest, highest].map(|metres| (f64::from(metres) * per_metre) as i64);
        Levels { per_metre, base, per_level: (top - base) / Going::LEVELS + 1 }
    }

    #[inline]
    fn of(self, metres: f32) -> u32 {
        let lift = (f64::from(metres) * self.per_metre) as i64 - self.base;
        (if self.per_level == 1 { lift } else { lift / self.per_level }).clamp(0, Going::LEVELS - 1) as u32
    }
}

impl Tariff {
    pub fn new(ground: &Ground, mobility: &Mobility, exits: impl Fn(Tile) -> Exits) -> Tariff {
        let speed = |terrain: Terrain| Some(mobility.speed(terrain)).filter(|&speed| speed > 0.0);
        let by_terrain = std::array::from_fn(|index| {
            HalfStep::at_speed(Terrain::ALL.get(index).copied().and_then(speed).unwrap_or(1.0))
        });
        let mut present = [false; Terrain::ALL.len()];
        let (mut lowest, mut highest) = (f32::MAX, f32::MIN);
        ground.tiles().for_each(|tile| {
            present[ground.terrain(tile) as usize] = true;
            (lowest, highest) = (lowest.min(ground.elevation(tile)), highest.max(ground.elevation(tile)));
        });
        let walked =
            Terrain::ALL.iter().filter(|&&terrain| present[terrain as usize] && speed(terrain).is_some());
        let cheapest = walked.map(|&terrain| by_terrain[terrain as usize]).min().unwrap_or_default();
        let levels = Levels::new(lowest, highest, mobility.climb_cost);
        let going = |tile| Going::new(ground.terrain(tile), levels.of(ground.elevation(tile)), exits(tile));
        Tariff {
            by_terrain,
            cheapest,
            goings: Going::survey(ground, going),
            levels,
            last: Tile::new(ground.width() - 1, ground.height() - 1),
        }
    }

    /// Takes in a changed tile. What the tiles round it say of even ground is then untrue, so it is not for a `Map`.
    pub fn mend(&mut self, ground: &Ground, mobility: &Mobility, tile: Tile, exits: Exits) {
        let terrain = ground.terrain(tile);
        if mobility.speed(terrain) > 0.0 {
            self.cheapest = self.cheapest.min(self.by_terrain[terrain as usize]);
        }
        self.goings[tile] = Going::new(terrain, self.levels.of(ground.elevation(tile)), exits);
    }

    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        (0..=self.last.x).contains(&tile.x) && (0..=self.last.y).contains(&tile.y)
    }

    #[inline]
    pub fn clamp(&self, tile: Tile) -> Tile {
        Tile::new(tile.x.max(0).min(self.last.x), tile.y.max(0).min(self.last.y))
    }

    #[inline]
    pub fn footing(&self, tile: Tile) -> Footing {
        self.footing_of(self.goings[tile])
    }

    #[inline]
    fn footing_of(&self, going: Going) -> Footing {
        Footing { half_step: self.by_terrain[going.terrain()], lift: going.level() * self.levels.per_level }
    }

    #[inline]
    pub fn exits(&self, tile: Tile) -> Exits {
        self.goings[tile].exits()
    }

    /// The price of each step between two tiles, if the ground round the first is even as far as the second.
    #[inline]
    fn even_steps(&self, from: Tile, to: Tile) -> Option<HalfStep> {
        let going = self.goings[from];
        (from.steps_to(to) <= going.even_for()).then(|| self.by_terrain[going.terrain()])
    }

    /// No walk between two tiles costs less, where the second is `rise` above the first in [`Footing::lift`].
    #[inline]
    pub fn at_least(&self, from: Tile, to: Tile, rise: i64) -> u64 {
        self.cheapest.straight_line(from, to) + rise.max(0) as u64
    }

    /// What a walk would cost over open ground that rises evenly.
    #[inline]
    pub fn in_the_open(&self, from: Tile, to: Tile, rise: i64) -> u64 {
        self.by_terrain[Terrain::Open as usize].straight_line(from, to) + rise.max(0) as u64
    }

    #[inline]
    pub fn step_cost(&self, from: Tile, direction: Direction) -> Cost {
        Cost::saturating(self.footing(from).step(direction, self.footing(from.step(direction))))
    }

    /// The cost of the straight [`line()`](crate::line()) between two tiles of the map, if it is allowed and within a budget.
    #[inline]
    pub fn straight_within(&self, from: Tile, to: Tile, budget: u64, toll: &impl Toll) -> Option<u64> {
        let (mut going, mut spent) = (self.goings[from], 0);
        for (direction, next) in steps(from, to) {
            if !going.exits().has(direction) {
                return None;
            }
            let left = std::mem::replace(&mut going, self.goings[next]);
            spent += self.footing_of(left).step(direction, self.footing_of(going)) + charge(toll, next)?;
            if spent > budget {
                return None;
            }
        }
        Some(spent)
    }

    /// Drops each turn that a straight line can cut, within the `budget` for what it cuts. Each comes with the cost of
    /// reaching it.
    pub fn straighten(
        &self,
        turns: &[(Tile, u64)],
        budget: impl Fn(u64) -> u64,
        toll: &impl Toll,
    ) -> Vec<Tile> {
        let mut anchor = turns[0];
        let mut corners = vec![anchor.0];
        for pair in turns[1..].windows(2) {
            let (turn, next) = (pair[0], pair[1]);
            if self.straight_within(anchor.0, next.0, budget(next.1 - anchor.1), toll).is_none() {
                corners.push(turn.0);
                anchor = turn;
            }
        }
        corners.push(turns[turns.len() - 1].0);
        corners
    }
}

impl Map {
    /// The cost of a step that [`Map::exits`] allows: its length times the mean slowness of the two tiles, plus
    /// `climb-cost` for each metre uphill. A step on or off the map costs the most that a cost can.
    #[inline]
    pub fn step_cost(&self, from: Tile, direction: Direction) -> Cost {
        if !self.ground().contains(from) || !self.ground().contains(from.step(direction)) {
            return Cost::MOST;
        }
        self.tariff.step_cost(from, direction)
    }

    /// The cost of walking the straight [`line()`](crate::line()), if all its steps are allowed.
    #[inline]
    pub fn straight_cost(&self, from: Tile, to: Tile) -> Option<Cost> {
        if !self.ground().contains(from) || !self.ground().contains(to) {
            return None;
        }
        let on_even_ground = self.tariff.even_steps(from, to).map(|steps| steps.straight_line(from, to));
        on_even_ground
            .or_else(|| self.tariff.straight_within(from, to, u64::MAX, &NoToll))
            .map(Cost::saturating)
    }

    /// The route over exactly these tiles. None unless each can be stepped onto from the last.
    pub fn walk(&self, tiles: &[Tile]) -> Option<Route> {
        let is_a_step =
            |pair: &[Tile]| pair[0].steps_to(pair[1]) == 1 && self.can_walk_straight(pair[0], pair[1]);
        (!tiles.is_empty() && tiles.windows(2).all(is_a_step)).then(|| Route::through(tiles.to_vec()))
    }

    /// Whether all the steps of the straight [`line()`](crate::line()) are allowed.
    #[inline]
    pub fn can_walk_straight(&self, from: Tile, to: Tile) -> bool {
        self.ground().contains(from) && self.walk_toward(from, to, Cost::MOST) == to
    }

    /// How far the straight [`line()`](crate::line()) can be walked with no step that costs more than `dearest`.
    #[inline]
    pub fn walk_toward(&self, from: Tile, to: Tile, dearest: Cost) -> Tile {
        let is_cheap = |steps: HalfStep| 2 * steps.diagonal <= dearest.0;
        if !self.ground().contains(from) {
            return from;
        }
        let tariff = &*self.tariff;
        if tariff.even_steps(from, to).is_some_and(is_cheap) {
            return to;
        }
        let (mut here, mut going) = (from, tariff.goings[from]);
        for (step, next) in steps(from, to) {
            if !going.exits().has(step) {
                break;
            }
            let left = std::mem::replace(&mut going, tariff.goings[next]);
            let cost = || Cost::saturating(tariff.footing_of(left).step(step, tariff.footing_of(going)));
            if dearest != Cost::MOST && cost() > dearest {
                break;
            }
            here = next;
        }
        here
    }

    /// Has the processor fetch what the steps from a tile depend on, for a caller who will soon ask.
    #[inline]
    #[doc(hidden)]
    pub fn prefetch_steps(&self, from: Tile) {
        self.tariff.goings.prefetch_around(from);
    }

    /// Likewise for one step.
    #[inline]
    #[doc(hidden)]
    pub fn prefetch_step(&self, from: Tile, direction: Direction) {
        self.tariff.goings.prefetch(from);
        self.tariff.goings.prefetch(from.step(direction));
    }

    /// The sum of the route's steps.
    pub fn cost(&self, route: &Route) -> Cost {
        route.steps().map(|(from, direction)| self.step_cost(from, direction)).sum()
    }

    #[inline]
    pub(crate) fn footing(&self, tile: Tile) -> Footing {
        self.tariff.footing(tile)
    }
}
