//! Places for troops who are to stand side by side.

use ares_model::{Bearing, Tile};
use ares_terrain::assign;

use super::Viewpoint;
use crate::vocabulary::Troop;

/// So many troops may always stand in one rank.
const SHORT_LINE: usize = 5;

/// A place for each troop in ranks across `centre`, no wider than they stand now or than a short line would be.
/// The Hungarian method says who takes which.
pub(crate) fn abreast(
    troops: &[Troop],
    centre: Tile,
    facing: Bearing,
    spacing: f32,
    view: &Viewpoint,
) -> Vec<Tile> {
    let (east, south) = facing.vector();
    let across = troops.iter().map(|troop| east * troop.tile.y as f32 - south * troop.tile.x as f32);
    let width = across.clone().fold(f32::MIN, f32::max) - across.fold(f32::MAX, f32::min);
    let files = ((width / spacing) as usize + 1).max(SHORT_LINE).min(troops.len());
    let place = |index: usize| {
        let (rank, file) = (index / files, index % files);
        let in_rank = files.min(troops.len() - rank * files);
        view.map.ground().clamp(centre.relative(
            facing,
            (file as f32 - (in_rank - 1) as f32 / 2.0) * spacing,
            -(rank as f32) * spacing,
        ))
    };
    let mut places: Vec<Tile> = (0..troops.len()).map(place).collect();
    // Somebody has to stand on the very place, for it may be an objective.
    if view.briefing.objectives.iter().any(|objective| objective.tile == centre)
        && let Some(middle) = places.iter_mut().min_by_key(|place| place.distance_squared(centre))
    {
        *middle = centre;
    }
    let tiles: Vec<Tile> = troops.iter().map(|troop| troop.tile).collect();
    assign(&tiles, &places).into_iter().map(|index| view.reachable(places[index])).collect()
}
