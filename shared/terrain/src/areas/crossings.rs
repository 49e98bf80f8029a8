//! Where to cross from one block to the next.

use ares_model::Tile;

use super::blocks::Border;
use crate::cost::Tariff;

/// One crossing stands for at most so many tiles of a border.
const WIDEST: usize = 9;
/// Ground that is so many times slower than that beside it has a crossing of its own.
const MUCH_SLOWER: u32 = 2;

/// A tile on the border between two areas, which stands for a stretch of that border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crossing {
    pub tile: Tile,
    /// The tiles in the stretch.
    pub width: u32,
}

/// Every tile of the border that can be left has a way along the border to one of them.
pub(super) fn find(border: &Border, tariff: &Tariff, centre: Tile) -> Vec<Crossing> {
    let slowness = |tile: Tile| tariff.footing(tile).half_step.straight;
    let is_alike = |&a: &Tile, &b: &Tile| {
        tariff.exits(a).has(border.along)
            && slowness(a).max(slowness(b)) <= MUCH_SLOWER * slowness(a).min(slowness(b))
    };
    let tiles: Vec<Tile> = border.line.tiles().collect();
    let mut crossings = Vec::new();
    for run in tiles.chunk_by(is_alike).filter(|run| tariff.exits(run[0]).bits() != 0) {
        let stretches = run.len().div_ceil(WIDEST);
        for stretch in 0..stretches {
            // In units that make the stretch's ends `run.len()` from its middle.
            let off_middle =
                |index: usize| ((2 * index + 1) * stretches).abs_diff((2 * stretch + 1) * run.len());
            let within = (0..run.len()).filter(|&index| off_middle(index) <= run.len());
            // On a road if there is one. Ties go toward the map's centre, which favours no side.
            let rank = |&index: &usize| {
                (slowness(run[index]), off_middle(index), run[index].distance_squared(centre))
            };
            let width = within.clone().count() as u32;
            crossings.extend(within.min_by_key(rank).map(|index| Crossing { tile: run[index], width }));
        }
    }
    crossings.dedup_by_key(|crossing| crossing.tile);
    crossings
}
