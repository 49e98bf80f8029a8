//! What a battle does to the ground: a small layer of state over the fixed map.

use std::collections::{BTreeMap, BTreeSet};

use ares_model::{Ground, Tile, Turn, UnitId};
use ares_rules::Cloud;
use serde::{Deserialize, Serialize};

use crate::{Bystander, Flare};

/// Beyond so many the ground takes no more marks, so that a dump stays within its limits.
const MOST_HOLES: usize = 200_000;
/// A shallower scrape is lost when its man leaves it.
const LEAST_HOLE: f32 = 0.3;

/// A bomb, a rocket or a grenade in the air.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shell {
    pub shooter: UnitId,
    /// Which of his weapons fired it, from 0.
    pub weapon: u8,
    pub from: Tile,
    /// Where it will really come down.
    pub to: Tile,
    pub fired: Turn,
    pub lands: Turn,
}

/// A foxhole that its man has left, or a crater. Whoever steps into it is dug in as far as it is deep.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hole {
    pub tile: Tile,
    /// From 0 to 1.
    pub depth: f32,
    pub is_crater: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Hole>", into = "Vec<Hole>")]
pub(crate) struct Holes(BTreeMap<Tile, Hole>);

impl From<Vec<Hole>> for Holes {
    fn from(holes: Vec<Hole>) -> Holes {
        Holes(holes.into_iter().map(|hole| (hole.tile, hole)).collect())
    }
}

impl From<Holes> for Vec<Hole> {
    fn from(holes: Holes) -> Vec<Hole> {
        holes.0.into_values().collect()
    }
}

impl Holes {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Hole> {
        self.0.values()
    }

    #[inline]
    pub fn depth(&self, tile: Tile) -> f32 {
        self.0.get(&tile).map_or(0.0, |hole| hole.depth)
    }

    #[inline]
    pub fn dig(&mut self, tile: Tile, depth: f32, is_crater: bool) {
        if (is_crater || depth >= LEAST_HOLE) && depth > self.depth(tile) && self.0.len() < MOST_HOLES {
            self.0.insert(tile, Hole { tile, depth, is_crater });
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Field {
    /// In the order fired.
    pub shells: Vec<Shell>,
    pub clouds: Vec<Cloud>,
    pub flares: Vec<Flare>,
    pub holes: Holes,
    /// Where a mine has gone off or been lifted.
    pub spent_mines: BTreeSet<Tile>,
    /// The middle of each gap that has been cut in wire.
    pub gaps: BTreeSet<Tile>,
    /// The first tile of each bridge that is down.
    pub blown: BTreeSet<Tile>,
    /// The first tile of each wall or building that a shell has brought down.
    pub razed: BTreeSet<Tile>,
    pub bystanders: Vec<Bystander>,
}

impl Field {
    /// Where the map is not as it was.
    pub fn breaches(&self) -> impl Iterator<Item = Tile> {
        self.gaps.iter().chain(&self.blown).chain(&self.razed).copied()
    }

    /// Whether a battle on this ground could have come to it.
    pub fn is_sound(&self, ground: &Ground) -> bool {
        let shells = self.shells.iter().flat_map(|shell| [shell.from, shell.to]);
        let mut tiles = shells
            .chain(self.clouds.iter().map(|cloud| cloud.tile))
            .chain(self.breaches())
            .chain(self.bystanders.iter().flat_map(Bystander::tiles))
            .chain(self.flares.iter().map(|flare| flare.tile));
        tiles.all(|tile| ground.contains(tile))
            && self.clouds.iter().all(|cloud| (0.0..=ares_model::limits::BLAST).contains(&cloud.radius))
            && self.flares.iter().all(|flare| (0.0..=ares_model::limits::BLAST).contains(&flare.radius))
            && self.holes.iter().all(|hole| (0.0..=1.0).contains(&hole.depth))
    }
}
