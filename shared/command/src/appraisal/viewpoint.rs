//! Who is appraising, and when.

use std::sync::Arc;

use ares_model::{Bearing, Doctrine, Goal, Rules, Tactic, Tile, Turn};
use ares_rules::Stance;
use ares_terrain::Map;

use crate::vocabulary::{Briefing, Cell, Kit};

/// Places within this many steps of each other give no direction.
const SAME_SPOT: i32 = 2;

/// The time that it takes to think one more plan through.
const TURNS_A_TRY: u32 = 4;

/// All that an officer's estimates depend on, apart from his beliefs. His own kit is not in it.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint<'a> {
    pub turn: Turn,
    /// Where he himself stands.
    pub stance: Stance,
    pub briefing: &'a Briefing,
    pub map: &'a Map,
    pub rules: &'a Rules,
    pub doctrine: &'a Doctrine,
    pub tactics: &'a [Arc<Tactic>],
    pub aggressiveness: f32,
    pub goal: Goal,
    /// His troops'.
    pub kit: Kit,
}

impl Viewpoint<'_> {
    /// The way from one tile to another or, if they are as good as the same, the way that he faces.
    pub fn heading(&self, from: Tile, to: Tile) -> Bearing {
        if from.steps_to(to) > SAME_SPOT { Bearing::between(from, to) } else { self.stance.facing }
    }

    /// The ground that his men could cover, for wire is no bar to those who can cut it.
    pub fn passable(&self) -> &Map {
        if self.kit.engineers > 0.0 { self.map.without_wire().unwrap_or(self.map) } else { self.map }
    }

    /// Whether he is to hold objectives.
    pub fn holds_ground(&self) -> bool {
        self.briefing.holds_ground(self.goal)
    }

    /// Whether it matters that his men stand within an objective, and that no enemy does.
    pub fn minds_objectives(&self) -> bool {
        self.holds_ground() || self.goal == Goal::Score
    }

    /// How many of so many further ideas he has the `planning-time` to try, and the turns that they take.
    pub fn further_tries(&self, ideas: usize) -> (usize, u32) {
        let tries = ideas.min((self.doctrine.planning_time / TURNS_A_TRY) as usize);
        (tries, tries as u32 * TURNS_A_TRY)
    }

    /// What his doctrine counts holding a cell of the grid, in armies.
    pub fn worth_of(&self, cell: Cell) -> f32 {
        let (features, doctrine) = (self.briefing.grid().features(cell), self.doctrine);
        f32::from(features.has_bridge) * doctrine.bridge_weight
            + f32::from(features.has_road) * doctrine.road_weight
            + features.height * doctrine.hill_weight
    }

    /// As near to a tile as he and his men can get.
    pub fn reachable(&self, tile: Tile) -> Tile {
        self.passable().nearest_reachable(self.stance.tile, tile)
    }
}
