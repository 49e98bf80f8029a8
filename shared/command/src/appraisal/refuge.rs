//! Where to get away to: a man whose nerve has failed, or a squad that retreats.

use ares_model::Tile;
use ares_rules::{Stance, Temper};
use ares_terrain::Map;

use super::{Situation, Viewpoint};

/// A man samples a grid of positions, so many to each side of him.
const SAMPLES_ASIDE: i32 = 2;
/// Tiles between them when he flees. When he only takes cover they are side by side.
const FLIGHT_SPACING: i32 = 4;
/// What a man who flees counts each tile further from the threat, being out of its sight, and each tile to run.
const FLIGHT_GAIN: f32 = 0.1;
const FLIGHT_HIDDEN: f32 = 0.5;
const FLIGHT_EFFORT: f32 = 0.01;
/// What a man who takes cover counts those tiles, where being wholly covered is 1.
const COVER_GAIN: f32 = 0.01;
const COVER_EFFORT: f32 = 0.03;
/// A squad falls back as far as its men see, but no fewer or more tiles than these.
const SHORTEST_RETREAT: f32 = 8.0;
const LONGEST_RETREAT: f32 = 40.0;

/// Each sampled position that a man can walk straight to, with its score as a place to hide or flee from a threat.
pub(crate) fn refuges(
    man: Stance,
    temper: Temper,
    threat: Tile,
    map: &Map,
) -> impl Iterator<Item = (Tile, f32)> {
    let here = man.tile;
    let is_fleeing = temper == Temper::Fleeing;
    let spacing = if is_fleeing { FLIGHT_SPACING } else { 1 };
    let aside = || -SAMPLES_ASIDE..=SAMPLES_ASIDE;
    let grid =
        aside().flat_map(move |south| aside().map(move |east| here.offset(east * spacing, south * spacing)));
    grid.filter(move |&tile| tile == here || map.can_walk_straight(here, tile)).map(move |tile| {
        let (gain, way) = (tile.distance(threat) - here.distance(threat), tile.distance(here));
        let score = if is_fleeing {
            let hidden = if map.sees(threat, tile) { 0.0 } else { FLIGHT_HIDDEN };
            FLIGHT_GAIN * gain + hidden - FLIGHT_EFFORT * way
        } else {
            let own_hole = if tile == here { map.rules().dig_cover * man.dug_in } else { 0.0 };
            map.cover(tile, threat) + own_hole - COVER_EFFORT * way + COVER_GAIN * gain
        };
        (tile, score)
    })
}

/// Where to fall back to: out of the enemy's sight, and toward friends if there are any that way.
pub(crate) fn rallying_point(situation: &Situation, view: &Viewpoint) -> Tile {
    let (centre, enemy) = (situation.centre, situation.foe.tile);
    let distance = view.kit.sight.clamp(SHORTEST_RETREAT, LONGEST_RETREAT);
    let away = centre.toward(enemy, -distance);
    let is_behind = |friend: &Tile| friend.distance(enemy) > centre.distance(enemy) + distance / 2.0;
    let friends = situation.allies.iter().map(|ally| ally.tile).filter(is_behind);
    view.map
        .nearest_reachable(centre, friends.min_by_key(|friend| friend.distance_squared(away)).unwrap_or(away))
}
