//! All that walking needs to know of a tile, in four bytes.

use ares_model::{Exits, Ground, Terrain, Tile};

use crate::Patches;

/// From the lowest bit: its exits, how far the ground round it is even, its terrain, and its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Going(u32);

const EVEN: u32 = 8;
const TERRAIN: u32 = 11;
const LEVEL: u32 = 14;
const FURTHEST_EVEN: u8 = (1 << (TERRAIN - EVEN)) - 1;

impl Going {
    pub const TERRAINS: usize = 1 << (LEVEL - TERRAIN);
    pub const LEVELS: i64 = 1 << (u32::BITS - LEVEL);

    /// The `level` is one of the [`Going::LEVELS`]. No ground round it is known to be even.
    #[inline]
    pub fn new(terrain: Terrain, level: u32, exits: Exits) -> Going {
        Going(level << LEVEL | (terrain as u32) << TERRAIN | u32::from(exits.bits()))
    }

    /// Each tile's going, with how far the ground round it is even.
    pub fn survey(ground: &Ground, going: impl Fn(Tile) -> Going) -> Patches<Going> {
        let mut rows = Vec::with_capacity(ground.tile_count());
        ground.tiles().for_each(|tile| rows.push(going(tile).0));
        let even = even_reaches(&rows, ground.width() as usize);
        let mut goings = Patches::new(ground, Going(0));
        ground.tiles().for_each(|tile: Tile| {
            let index = ground.index(tile);
            goings[tile] = Going(rows[index] | u32::from(even[index]) << EVEN);
        });
        goings
    }

    #[inline]
    pub fn exits(self) -> Exits {
        Exits::from_bits(self.0 as u8)
    }

    /// Any walk of up to so many steps from here is allowed, level and all on this terrain.
    #[inline]
    pub fn even_for(self) -> i32 {
        i32::from((self.0 >> EVEN) as u8 & FURTHEST_EVEN)
    }

    #[inline]
    pub fn terrain(self) -> usize {
        (self.0 >> TERRAIN) as usize % Going::TERRAINS
    }

    #[inline]
    pub fn level(self) -> i64 {
        i64::from(self.0 >> LEVEL)
    }
}

/// For each tile, the steps to the nearest one that lacks an exit or has a neighbour unlike itself.
fn even_reaches(rows: &[u32], width: usize) -> Vec<u8> {
    let mut reaches = vec![0; rows.len()];
    // Only a tile inside the map's border has every exit, so each of these has all its neighbours.
    let inner = width + 1..rows.len().saturating_sub(width + 1);
    let before = |index: usize| [index - width - 1, index - width, index - width + 1, index - 1];
    let after = |index: usize| [index + 1, index + width - 1, index + width, index + width + 1];
    let beyond = |reaches: &[u8], tiles: [usize; 4]| {
        tiles.into_iter().map(|tile| reaches[tile] + 1).fold(FURTHEST_EVEN, u8::min)
    };
    for index in inner.clone().filter(|&index| rows[index] as u8 == u8::MAX) {
        let neighbours = before(index).into_iter().chain(after(index));
        if neighbours.fold(0, |unlike, tile| unlike | (rows[tile] ^ rows[index])) >> TERRAIN == 0 {
            reaches[index] = beyond(&reaches, before(index));
        }
    }
    for index in inner.rev() {
        reaches[index] = reaches[index].min(beyond(&reaches, after(index)));
    }
    reaches
}
