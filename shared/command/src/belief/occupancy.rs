//! Where the enemies whom nobody can place could be: an occupancy map, after Damián Isla.
//!
//! Each cell of the grid has the chance that such a man is in it. Men who drop out of sight are put where they were
//! heading. From there the chance *spreads* along the ways that the ground allows, and it is *cleared* wherever troops
//! look. It always adds up to 1, so finding nobody in one place makes all the others likelier.

use ares_model::{Tile, Turn};
use ares_terrain::Map;
use serde::{Deserialize, Serialize};

use crate::vocabulary::{Cell, Grid, Kit};

/// An unseen enemy is taken to drift at this share of the speed of the troops who look for him.
const DRIFT: f32 = 0.25;
/// In one step of spreading a cell gives away at most this share, and there are at most so many steps at a time.
const MOST_SPREAD: f32 = 0.5;
const MOST_STEPS: u32 = 16;
/// Over this many turns he loses all trust in the map, for the enemy may have slipped past anywhere.
const MEMORY: f32 = 20_000.0;
/// However well a cell is searched at a time, this share of its chance is left.
const OVERLOOKED: f32 = 0.1;
/// A cell is looked at in these places, across it and down. However little of his own cell a man sees, it counts as this
/// share of a search.
const SAMPLES: [(f32, f32); 5] = [(0.5, 0.5), (0.15, 0.15), (0.85, 0.15), (0.15, 0.85), (0.85, 0.85)];
const LEAST_SEARCHED: f32 = 0.4;
/// With nothing to go by, a corner is this much less likely than the middle.
const CORNER_DISCOUNT: f32 = 0.25;
/// What the map so far counts, in men, against newly lost ones when there was nobody on it.
const MERE_GUESS: f32 = 0.2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Occupancy {
    /// For each cell; empty until it is first needed.
    chances: Vec<f32>,
    /// The men that it is about.
    men: u32,
    as_of: Turn,
}

impl Occupancy {
    pub fn is_begun(&self) -> bool {
        !self.chances.is_empty()
    }

    pub fn is_sound(&self, grid: &Grid) -> bool {
        self.chances.len() == grid.cells().count()
            && self.chances.iter().all(|chance| (0.0..=1.0).contains(chance))
    }

    /// Brings it up to this turn. There are now so many `men` to place, and if that is more than there were, the
    /// others were `lost_at` that tile. Since the last time, troops with this kit have been looking round `lookouts`.
    pub fn update(
        &mut self,
        men: u32,
        lost_at: Option<Tile>,
        lookouts: impl Iterator<Item = Tile>,
        kit: &Kit,
        turn: Turn,
        (grid, map): (&Grid, &Map),
    ) {
        if !self.is_begun() {
            *self = Occupancy { chances: first_guess(grid), men: 0, as_of: turn };
            self.normalise();
        }
        let turns = turn.since(self.as_of) as f32;
        self.spread(turns * kit.speed * DRIFT / grid.cell_size(), grid);
        let (doubt, even) = ((turns / MEMORY).min(1.0), 1.0 / self.chances.len() as f32);
        self.chances.iter_mut().for_each(|chance| *chance += doubt * (even - *chance));
        if let Some(tile) = lost_at
            && men > self.men
        {
            self.chances[grid.cell(tile).index()] +=
                (men - self.men) as f32 / (self.men as f32).max(MERE_GUESS);
        }
        // Koopman's formula for a random search: what is left falls with the area swept, as a share of the cell's.
        let swept = kit.near_sight() * kit.speed * turns / (grid.cell_size() * grid.cell_size());
        let left = libm::expf(-swept).max(OVERLOOKED);
        lookouts.for_each(|tile| self.clear(tile, left, kit.sight, grid, map));
        self.normalise();
        self.men = men;
        self.as_of = turn;
    }

    /// Counts a place as searched as soon as troops are sent there, so that others go elsewhere.
    pub fn expect_search(&mut self, tile: Tile, sight: f32, grid: &Grid, map: &Map) {
        self.clear(tile, OVERLOOKED, sight, grid, map);
        self.normalise();
    }

    /// Diffusion, by so many cells. Each way out of a cell takes an equal share, so an even map stays even.
    fn spread(&mut self, cells: f32, grid: &Grid) {
        const MOST_WAYS: f32 = 8.0;
        let steps = ((cells / MOST_SPREAD) as u32).saturating_add(1).min(MOST_STEPS);
        let share = (cells / steps as f32).min(MOST_SPREAD) / MOST_WAYS;
        for _ in 0..steps {
            let before = self.chances.clone();
            for cell in grid.cells() {
                for next in grid.neighbours(cell) {
                    self.chances[cell.index()] -= share * before[cell.index()];
                    self.chances[next.index()] += share * before[cell.index()];
                }
            }
        }
    }

    /// Leaves this share in the cell of a tile, and in any other whose middle is well within sight of it. It leaves
    /// more where walls or woods hide part of the cell, for that is where a man would be.
    fn clear(&mut self, tile: Tile, left: f32, sight: f32, grid: &Grid, map: &Map) {
        let own = grid.cell(tile);
        for cell in grid.cells().filter(|&cell| cell == own || grid.anchor(cell).is_within(sight / 2.0, tile))
        {
            let spots = SAMPLES.map(|(across, down)| grid.spot(cell, across, down));
            let hidden =
                spots.into_iter().filter(|&spot| map.region(spot).is_some() && !map.sees(tile, spot)).count();
            let in_view = 1.0 - hidden as f32 / SAMPLES.len() as f32;
            let searched =
                if cell == own { (in_view * in_view).max(LEAST_SEARCHED) } else { f32::from(hidden == 0) };
            self.chances[cell.index()] *= libm::powf(left, searched);
        }
    }

    fn normalise(&mut self) {
        // Never 0, so that he can still be anywhere after any number of searches.
        const LEAST: f32 = 1e-9;
        self.chances.iter_mut().for_each(|chance| *chance = chance.max(LEAST));
        let sum: f32 = self.chances.iter().sum();
        self.chances.iter_mut().for_each(|chance| *chance /= sum);
    }

    /// It must have been begun.
    pub fn chance(&self, cell: Cell) -> f32 {
        self.chances[cell.index()]
    }

    /// The men whom nobody can place, and the likeliest cell for them.
    pub fn likeliest(&self, grid: &Grid) -> Option<(u32, Cell)> {
        if !self.is_begun() || self.men == 0 {
            return None;
        }
        Some((self.men, grid.cells().max_by(|&a, &b| self.chance(a).total_cmp(&self.chance(b)))?))
    }
}

fn first_guess(grid: &Grid) -> Vec<f32> {
    let middle = grid.middle();
    let to_a_corner = middle.distance(Tile::default()).max(1.0);
    grid.cells()
        .map(|cell| 1.0 - CORNER_DISCOUNT * grid.anchor(cell).distance(middle) / to_a_corner)
        .collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ares_model::{Ground, Rules, Terrain, Traits};

    use super::*;

    const LOST_AT: Tile = Tile::new(45, 55);

    /// Ten men were lost just west of a river with no bridge.
    fn after(turns: u32, lookouts: &[Tile]) -> impl Fn(i32, i32) -> f32 + use<> {
        let mut ground = Ground::new(100, 100);
        (0..100).for_each(|y| ground.set_terrain(Tile::new(50, y), Terrain::Water));
        let ground = Map::new(Arc::new(ground), &Rules::default());
        let grid = Grid::new(&ground, &[]);
        let (kit, mut map) = (Kit::of(&Traits::default(), &Rules::default()), Occupancy::default());
        for turn in (0..=turns).step_by(20) {
            map.update(10, Some(LOST_AT), lookouts.iter().copied(), &kit, Turn(turn), (&grid, &ground));
        }
        assert!((map.chances.iter().sum::<f32>() - 1.0).abs() < 1e-4 && map.is_sound(&grid));
        move |x, y| map.chance(grid.cell(Tile::new(x, y)))
    }

    #[test]
    fn it_spreads_with_time_but_not_across_a_river() {
        let (soon, later) = (after(0, &[]), after(400, &[]));
        assert!(soon(45, 55) > 0.95 && later(45, 55) < 0.5);
        assert!(later(35, 55) > 50.0 * later(55, 55) && later(35, 55) > later(15, 55));
    }

    #[test]
    fn looking_in_one_place_makes_the_others_likelier() {
        let (unsearched, searched) = (after(400, &[]), after(400, &[Tile::new(45, 35)]));
        assert!(searched(45, 35) < 0.2 * unsearched(45, 35) && searched(45, 75) > unsearched(45, 75));
    }
}
