//! What walking costs.

use std::{
    iter::Sum,
    ops::{Add, AddAssign},
};

use ares_model::{Direction, Exits, Ground, Regions, Rules, Terrain, Tile};
use serde::{Deserialize, Serialize};

use crate::{Map, Patches, Route, line};

/// The effort of a walk, which is also its time. Sums saturate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cost(pub u32);

impl Cost {
    /// A straight step on flat open ground.
    pub const TILE: Cost = Cost(1970);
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

    #[inline]
    pub fn toward(self, direction: Direction) -> u64 {
        u64::from(if direction.is_diagonal() { self.diagonal } else { self.straight })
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

/// All that walking needs of a tile: from the lowest bit, its exits, its terrain, and its level.
#[derive(Clone, Copy, Debug)]
struct Going(u32);

impl Going {
    const TERRAIN: u32 = 8;
    const LEVEL: u32 = 11;
    const LEVELS: i64 = 1 << (u32::BITS - Going::LEVEL);
}

/// The rules of movement, as whole numbers.
#[derive(Debug)]
pub(crate) struct Tariff {
    by_terrain: [HalfStep; 1 << (Going::LEVEL - Going::TERRAIN)],
    /// On the fastest terrain that this map has.
    cheapest: HalfStep,
    goings: Patches<Going>,
    /// The cost of climbing one level: 1, unless the map is higher than hills of some hundred metres.
    per_level: i64,
}

impl Tariff {
    pub fn new(ground: &Ground, regions: &Regions, rules: &Rules) -> Tariff {
        let by_terrain = std::array::from_fn(|index| {
            HalfStep::at_speed(match Terrain::ALL.get(index) {
                Some(Terrain::Road | Terrain::Bridge) => rules.road_speed,
                Some(Terrain::Rough) => rules.rough_speed,
                Some(Terrain::Forest) => rules.forest_speed,
                _ => 1.0,
            })
        });
        let mut present = [false; Terrain::ALL.len()];
        let (mut lowest, mut highest) = (f32::MAX, f32::MIN);
        ground.tiles().for_each(|tile| {
            present[ground.terrain(tile) as usize] = true;
            (lowest, highest) = (lowest.min(ground.elevation(tile)), highest.max(ground.elevation(tile)));
        });
        let walked =
            Terrain::ALL.iter().filter(|&&terrain| present[terrain as usize] && !terrain.stops_movement());
        let cheapest = walked.map(|&terrain| by_terrain[terrain as usize]).min().unwrap_or_default();

        let per_metre = f64::from(rules.climb_cost) * f64::from(Cost::TILE.0);
        let lift = |metres: f32| (f64::from(metres) * per_metre) as i64;
        let (base, per_level) = (lift(lowest), (lift(highest) - lift(lowest)) / Going::LEVELS + 1);
        let mut goings = Patches::new(ground, Going(0));
        ground.tiles().for_each(|tile| {
            let lift = lift(ground.elevation(tile)) - base;
            let level = if per_level == 1 { lift } else { lift / per_level };
            let exits = u32::from(regions.exits(ground.index(tile)).bits());
            goings[tile] = Going(
                (level as u32) << Going::LEVEL | (ground.terrain(tile) as u32) << Going::TERRAIN | exits,
            );
        });
        Tariff { by_terrain, cheapest, goings, per_level }
    }

    #[inline]
    pub fn footing(&self, tile: Tile) -> Footing {
        let Going(bits) = self.goings[tile];
        Footing {
            half_step: self.by_terrain[(bits >> Going::TERRAIN) as usize % self.by_terrain.len()],
            lift: i64::from(bits >> Going::LEVEL) * self.per_level,
        }
    }

    #[inline]
    pub fn exits(&self, tile: Tile) -> Exits {
        Exits::from_bits(self.goings[tile].0 as u8)
    }

    /// No walk between two tiles costs less, where the second is `rise` above the first in [`Footing::lift`].
    #[inline]
    pub fn at_least(&self, from: Tile, to: Tile, rise: i64) -> u64 {
        let (across, down) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        let diagonals = across.min(down);
        let straights = across.max(down) - diagonals;
        2 * (diagonals * u64::from(self.cheapest.diagonal) + straights * u64::from(self.cheapest.straight))
            + rise.max(0) as u64
    }
}

impl Map {
    /// The cost of a step that [`Map::exits`] allows: its length times the mean slowness of the two tiles, plus
    /// `climb-cost` for each metre uphill. A step on or off the map costs the most that a cost can.
    #[inline]
    pub fn step_cost(&self, from: Tile, direction: Direction) -> Cost {
        if !self.ground().contains(from) || !self.ground().contains(from.step(direction)) {
            return Cost(u32::MAX);
        }
        Cost::saturating(self.footing(from).step(direction, self.footing(from.step(direction))))
    }

    /// The cost of walking the straight [`line()`], if all its steps are allowed.
    pub fn straight_cost(&self, from: Tile, to: Tile) -> Option<Cost> {
        self.straight_within(from, to, u64::MAX).map(Cost::saturating)
    }

    /// Whether all the steps of the straight [`line()`] are allowed.
    #[inline]
    pub fn can_walk_straight(&self, from: Tile, to: Tile) -> bool {
        self.ground().contains(from) && self.walk_toward(from, to) == to
    }

    /// How far the straight line can be walked.
    #[inline]
    pub(crate) fn walk_toward(&self, from: Tile, to: Tile) -> Tile {
        let mut here = from;
        for next in line(from, to) {
            if !Direction::between(here, next).is_some_and(|step| self.exits(here).has(step)) {
                break;
            }
            here = next;
        }
        here
    }

    /// Has the processor fetch what the steps from a tile depend on, for a caller who will soon ask.
    #[inline]
    pub fn prefetch_steps(&self, from: Tile) {
        self.tariff.goings.prefetch_around(from);
    }

    /// The sum of the route's steps.
    pub fn cost(&self, route: &Route) -> Cost {
        route.steps().map(|(from, direction)| self.step_cost(from, direction)).sum()
    }

    /// As [`Map::straight_cost`], giving up as soon as it passes a budget.
    pub(crate) fn straight_within(&self, from: Tile, to: Tile, budget: u64) -> Option<u64> {
        if !self.ground().contains(from) || !self.ground().contains(to) {
            return None;
        }
        let (mut here, mut footing, mut spent) = (from, self.footing(from), 0);
        for next in line(from, to) {
            let direction = Direction::between(here, next).filter(|&step| self.exits(here).has(step))?;
            let onto = self.footing(next);
            spent += footing.step(direction, onto);
            if spent > budget {
                return None;
            }
            (here, footing) = (next, onto);
        }
        Some(spent)
    }

    #[inline]
    pub(crate) fn footing(&self, tile: Tile) -> Footing {
        self.tariff.footing(tile)
    }
}
