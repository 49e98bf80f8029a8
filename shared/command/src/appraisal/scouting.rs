//! Where to look for an enemy whom nobody can place.

use ares_model::{Tile, Turn};
use ares_rules::{Lot, Luck};

use super::Viewpoint;
use crate::{
    belief::Search,
    vocabulary::{Cell, Choice},
};

/// After this long the enemy could be anywhere again.
const MEMORY: f32 = 3000.0;
/// Even then a place counts less than one never seen, or the corners would never have their turn.
const SEEN_LONG_AGO: f32 = 0.5;

/// Places to look from `from`, the most promising first: on the enemy's trail, long unseen, toward the middle,
/// and not too far.
pub(crate) fn places_to_search(
    search: &Search,
    from: Tile,
    luck: Luck,
    view: &Viewpoint,
) -> Vec<(Choice, Tile)> {
    let (grid, ground, sight) = (view.briefing.grid(), view.map.ground(), view.kit.sight.max(1.0));
    let middle = Tile::new(ground.width() / 2, ground.height() / 2);
    let across = Tile::default().distance(middle).max(1.0);
    let faded = |turn: Turn| (view.turn.since(turn) as f32 / MEMORY).min(1.0);
    let prospect = |cell: Cell| {
        let chance = |draw| luck.with(cell.index() as u64).with(draw).fraction(Lot::Search, view.turn);
        let tile = [grid.spot(cell, chance(0), chance(1)), grid.anchor(cell)]
            .into_iter()
            .find(|&tile| view.map.connects(from, tile))?;
        let looked = search.looked[cell.index()];
        let unseen = if looked == Turn(0) { 1.0 } else { SEEN_LONG_AGO * faded(looked) };
        let scent = search.trail.map_or(0.0, |trail| {
            2.0 * (1.0 - faded(search.trail_from)) * (1.0 - trail.distance(tile) / (5.0 * sight)).max(0.0)
        });
        // Ground that is in view already tells him nothing new.
        let fresh = (tile.distance(from) / (1.5 * sight)).min(1.0);
        let score = (unseen + scent * (0.5 + 0.5 * unseen)) * fresh
            - 0.25 * tile.distance(middle) / across
            - 0.4 * tile.distance(from) / across
            + 0.1 * chance(2);
        Some((Choice::new(format!("scout {}", grid.name(cell)), score), tile))
    };
    let mut prospects: Vec<_> = grid.cells().filter_map(prospect).collect();
    prospects.sort_by(|a, b| b.0.score.total_cmp(&a.0.score));
    prospects
}
