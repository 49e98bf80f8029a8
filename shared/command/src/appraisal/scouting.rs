//! Where to look for an enemy whom nobody can place.

use ares_model::Tile;
use ares_rules::{Lot, Luck};

use super::Viewpoint;
use crate::{
    belief::Occupancy,
    vocabulary::{Cell, Choice},
};

/// A place is worth a march only in part if it is within this many times the troops' sight, for it is nearly in view.
const NEARLY_IN_VIEW: f32 = 1.5;
/// What a march from the middle of the map to a corner costs, where the likeliest place counts 1.
const MARCH_COST: f32 = 0.4;
/// The most that whim adds, so that he does not search in the same order every time.
const WHIM: f32 = 0.1;

/// Places to look from `from`, the most promising first: likely by the map, and not too far.
pub(crate) fn places_to_search(
    map: &Occupancy,
    from: Tile,
    luck: Luck,
    view: &Viewpoint,
) -> Vec<(Choice, Tile)> {
    let grid = view.briefing.grid();
    let draw =
        |cell: Cell, number| luck.with(cell.index() as u64).with(number).fraction(Lot::Search, view.turn);
    let place = |cell: Cell| {
        let tiles = [grid.spot(cell, draw(cell, 0), draw(cell, 1)), grid.anchor(cell)];
        tiles.into_iter().find(|&tile| view.map.connects(from, tile)).map(|tile| (cell, tile))
    };
    let places: Vec<(Cell, Tile)> = grid.cells().filter_map(place).collect();
    let likeliest = places.iter().map(|&(cell, _)| map.chance(cell)).fold(f32::MIN_POSITIVE, f32::max);
    let to_a_corner = grid.middle().distance(Tile::default()).max(1.0);
    let score = |(cell, tile): (Cell, Tile)| {
        let way = tile.distance(from);
        let unseen = (way / (NEARLY_IN_VIEW * view.kit.near_sight().max(1.0))).min(1.0);
        let score =
            map.chance(cell) / likeliest * unseen - MARCH_COST * way / to_a_corner + WHIM * draw(cell, 2);
        (Choice::new(format!("scout {}", grid.name(cell)), score), tile)
    };
    let mut scored: Vec<_> = places.into_iter().map(score).collect();
    scored.sort_by(|a, b| b.0.score.total_cmp(&a.0.score));
    scored
}
