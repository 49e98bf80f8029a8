//! What a top officer goes by when he searches.

use ares_model::{Tile, Turn};
use serde::{Deserialize, Serialize};

use crate::vocabulary::{Briefing, Group};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Search {
    /// When his troops last had a look at each cell of the grid; empty until he first has to search.
    pub looked: Vec<Turn>,
    /// A little beyond where the enemy was last seen, and when that was.
    pub trail: Option<Tile>,
    pub trail_from: Turn,
}

impl Search {
    pub fn is_sound(&self, briefing: &Briefing) -> bool {
        self.looked.is_empty() || self.looked.len() == briefing.grid().cells().count()
    }

    pub fn begin(&mut self, briefing: &Briefing) {
        self.looked.resize(briefing.grid().cells().count(), Turn(0));
    }

    pub fn note(&mut self, tiles: impl Iterator<Item = Tile>, sight: f32, turn: Turn, briefing: &Briefing) {
        if !self.looked.is_empty() {
            let grid = briefing.grid();
            for tile in tiles {
                let seen = grid.cells().filter(|&cell| grid.anchor(cell).is_within(sight / 2.0, tile));
                seen.chain([grid.cell(tile)]).for_each(|cell| self.looked[cell.index()] = turn);
            }
        }
    }

    /// An enemy who drops out of sight has most likely gone away from those who saw him.
    pub fn follow(&mut self, enemy: &Group, from: Tile, sight: f32, briefing: &Briefing) {
        self.trail = Some(briefing.map.ground().clamp(enemy.tile().toward(from, -sight)));
        self.trail_from = enemy.seen;
    }
}
