//! Where to get away to: a man whose nerve has failed, or a squad that retreats.

use ares_model::{Bearing, Tile};
use ares_rules::{Stance, Temper};
use ares_terrain::Map;

use super::{Situation, Viewpoint, position::cover_about};

/// A man samples a grid of positions, so many to each side of him.
const SAMPLES_ASIDE: i32 = 2;
/// Tiles between them when he flees. When he only takes cover they are side by side.
const FLIGHT_SPACING: i32 = 4;
/// What a man who flees counts each tile further from the threat, being out of its sight, and each tile to run.
const FLIGHT_GAIN: f32 = 0.1;
const FLIGHT_HIDDEN: f32 = 0.5;
const FLIGHT_EFFORT: f32 = 0.01;
/// What he counts the trench or the building that he is in, until the enemy is within so many tiles.
const FLIGHT_WORKS: f32 = 2.0;
const OVERRUN: f32 = 6.0;
/// What a man who takes cover counts those tiles, where being wholly covered is 1.
const COVER_GAIN: f32 = 0.01;
const COVER_EFFORT: f32 = 0.03;
/// A squad falls back as far as its men see, but no fewer or more tiles than these.
const SHORTEST_RETREAT: f32 = 8.0;
const LONGEST_RETREAT: f32 = 40.0;
/// It tries these bearings from straight back, and a place must be so many tiles further from the nearest enemy.
const WAYS_OUT: [i32; 7] = [0, -30, 30, -60, 60, -90, 90];
const LEAST_GAIN: f32 = 4.0;
/// What it counts being out of sight, whole cover, friends, and something in the way. Going straight back gains 1.5.
const RALLY_HIDDEN: f32 = 0.3;
const RALLY_COVER: f32 = 0.6;
const RALLY_FRIENDS: f32 = 0.5;
const RALLY_DETOUR: f32 = 0.3;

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
            let is_safer_here =
                tile == here && map.blast_cover(here) > 0.0 && !threat.is_within(OVERRUN, here);
            FLIGHT_GAIN * gain + hidden - FLIGHT_EFFORT * way + if is_safer_here { FLIGHT_WORKS } else { 0.0 }
        } else {
            let own_hole = if tile == here { map.rules().dig_cover * man.dug_in } else { 0.0 };
            map.cover(tile, threat) + own_hole - COVER_EFFORT * way + COVER_GAIN * gain
        };
        (tile, score)
    })
}

/// Where to fall back to: away from every known enemy, out of sight, into cover and toward friends. None if there is no
/// way out.
pub(crate) fn rallying_point(situation: &Situation, view: &Viewpoint) -> Option<Tile> {
    let (centre, enemy, map) = (situation.centre, situation.foe.tile, view.map);
    let out_of_range = situation.enemy.kit.longest_range() + SHORTEST_RETREAT - centre.distance(enemy);
    let distance = view.kit.near_sight().max(out_of_range).clamp(SHORTEST_RETREAT, LONGEST_RETREAT);
    let safety =
        |tile: Tile| situation.threats.iter().map(|threat| threat.distance(tile)).fold(f32::MAX, f32::min);
    let friends = || situation.allies.iter().map(|ally| ally.tile);
    let score = |tile: Tile| {
        let is_with_friends = friends().any(|friend| friend.is_within(distance / 2.0, tile));
        let half_way = centre.toward(tile, centre.distance(tile) / 2.0);
        (safety(tile).min(safety(centre) + distance) + safety(half_way)) / distance
            + RALLY_HIDDEN * f32::from(!map.sees(enemy, tile))
            + RALLY_COVER * cover_about(tile, enemy, map)
            + RALLY_FRIENDS * f32::from(is_with_friends)
            - RALLY_DETOUR * f32::from(!map.can_walk_straight(centre, tile))
    };
    let away = Bearing::between(enemy, centre);
    let round = WAYS_OUT.iter().map(|&degrees| centre.relative(away.turned(degrees), 0.0, distance));
    let places = round.chain(friends()).map(|tile| map.nearest_reachable(centre, map.ground().clamp(tile)));
    let is_out = |tile: &Tile| safety(*tile) >= safety(centre) + LEAST_GAIN && !situation.mined.has(*tile);
    places
        .filter(is_out)
        .map(|tile| (score(tile), tile))
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, tile)| tile)
}
