//! Where a shell falls, and whom its burst hits.

use ares_model::{Rules, Tile, Weapon};
use ares_terrain::Map;

use crate::Stance;

/// How far from its mark a shell that misses may fall, after a flight of so many tiles.
pub fn scatter(rules: &Rules, weapon: &Weapon, distance: f32) -> f32 {
    /// A miss is by at least a tile.
    const LEAST: f32 = 1.5;
    (rules.scatter * (1.0 - weapon.accuracy) * distance).max(LEAST)
}

/// From 1 on the tile of a burst to 0 beyond `radius`. It is the share of the weapon's damage that a hit does there.
#[inline]
pub fn nearness(radius: f32, distance: f32) -> f32 {
    if distance > radius { 0.0 } else { 1.0 - distance / (radius + 1.0) }
}

/// How far from its burst a shell suppresses men, each by his [`nearness`] within that.
pub fn suppressing_radius(weapon: &Weapon) -> f32 {
    2.0 * weapon.blast
}

/// The chance that a burst hits a man. His cover counts against the burst, and not against whoever fired.
pub fn blast_chance(map: &Map, weapon: &Weapon, burst: Tile, man: &Stance) -> f32 {
    let (rules, nearness) = (map.rules(), nearness(weapon.blast, burst.distance(man.tile)));
    if nearness == 0.0 || !map.sees(burst, man.tile) {
        return 0.0;
    }
    let shelter = map.blast_cover(man.tile);
    if burst == man.tile {
        return if map.is_indoors(burst) { 1.0 - shelter * (1.0 - weapon.piercing) } else { 1.0 };
    }
    let cover = if shelter > 0.0 { shelter * (1.0 - weapon.piercing) } else { map.cover(man.tile, burst) };
    let lying_low = (rules.dig_blast_cover * man.dug_in).max(if man.flat { rules.flat_cover } else { 0.0 });
    nearness * (1.0 - cover) * (1.0 - lying_low)
}
