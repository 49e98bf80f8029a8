//! Who can hit whom, and how hard.

use std::hint::select_unpredictable;

use ares_model::{Bearing, Rules, Tile, Traits, Weapon};
use ares_terrain::Map;
use serde::{Deserialize, Serialize};

use crate::Sector;

/// A difference in height counts up to this many metres.
const TELLING_HEIGHT: f32 = 8.0;

/// What others can see of how a man stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stance {
    pub tile: Tile,
    pub facing: Bearing,
    pub moving: bool,
    /// From 0 to 1 for fully dug in.
    pub dug_in: f32,
    /// Whether he lies flat.
    #[serde(default)]
    pub flat: bool,
}

impl Stance {
    /// Standing still in the open.
    pub fn new(tile: Tile, facing: Bearing) -> Stance {
        Stance { tile, facing, moving: false, dug_in: 0.0, flat: false }
    }

    pub fn moving(self, moving: bool) -> Stance {
        Stance { moving, ..self }
    }

    pub fn dug_in(self, dug_in: f32) -> Stance {
        Stance { dug_in, ..self }
    }

    pub fn flat(self, flat: bool) -> Stance {
        Stance { flat, ..self }
    }

    /// Whether a tile lies within so many degrees to either side of his facing.
    #[inline(always)]
    pub fn faces(&self, tile: Tile, degrees: i32) -> bool {
        Sector::new(self, degrees, f32::INFINITY).contains(tile)
    }
}

/// The side of a man that a shot strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aspect {
    Front,
    Flank,
    Rear,
}

impl Aspect {
    #[inline]
    pub fn of(target: &Stance, from: Tile, rules: &Rules) -> Aspect {
        Aspect::by_facing(target.tile, from, rules)(target.facing)
    }

    /// [`Aspect::of`] a man on a tile, for each way that he may face. Branch-free, because that is unpredictable.
    #[inline]
    #[doc(hidden)]
    pub fn by_facing(target: Tile, from: Tile, rules: &Rules) -> impl Fn(Bearing) -> Aspect + use<> {
        let (arc, man) = (rules.front_arc as i32, Stance::new(target, Bearing::default()));
        let sectors = [arc, 180 - arc].map(|degrees| Sector::new(&man, degrees, f32::INFINITY));
        move |facing| {
            let ahead = facing.vector();
            let [front, flank] = sectors.map(|sector| sector.turned_to(ahead).contains(from));
            select_unpredictable(
                front,
                Aspect::Front,
                select_unpredictable(flank, Aspect::Flank, Aspect::Rear),
            )
        }
    }

    /// What it multiplies the chance to hit by.
    pub fn factor(self, rules: &Rules) -> f32 {
        match self {
            Aspect::Front => 1.0,
            Aspect::Flank => 1.0 + rules.flank_bonus,
            Aspect::Rear => 1.0 + rules.flank_bonus * rules.rear_factor,
        }
    }
}

/// The chance that one shot of a man's first weapon hits, given a clear line of fire. It is 0 beyond his range.
pub fn hit_chance(map: &Map, weapon: &Traits, shooter: &Stance, target: &Stance) -> f32 {
    let in_the_open =
        hit_chance_at(map.rules(), weapon.accuracy, weapon.range, shooter.tile.distance(target.tile));
    in_these_circumstances(in_the_open, map, shooter, target)
}

/// [`hit_chance`] for any weapon. A shooter's [suppression](crate::Suppression::steadiness) comes on top of it.
pub fn hit_chance_with(map: &Map, weapon: &Weapon, shooter: &Stance, target: &Stance) -> f32 {
    let distance = shooter.tile.distance(target.tile);
    if !weapon.reaches(distance) {
        return 0.0;
    }
    in_these_circumstances(
        hit_chance_at(map.rules(), weapon.accuracy, weapon.range, distance),
        map,
        shooter,
        target,
    )
}

#[inline]
fn in_these_circumstances(in_the_open: f32, map: &Map, shooter: &Stance, target: &Stance) -> f32 {
    if in_the_open == 0.0 {
        return 0.0;
    }
    (in_the_open * circumstances(map, shooter, target, map.cover(target.tile, shooter.tile))).clamp(0.0, 1.0)
}

/// What all but the weapon and the distance multiply the chance to hit by, against a man with so much `cover`.
#[inline]
pub fn circumstances(map: &Map, shooter: &Stance, target: &Stance, cover: f32) -> f32 {
    let (rules, ground) = (map.rules(), map.ground());
    let above = ground.elevation(ground.clamp(shooter.tile)) - ground.elevation(ground.clamp(target.tile));
    let lying_low = (rules.dig_cover * target.dug_in).max(if target.flat { rules.flat_cover } else { 0.0 });
    (if shooter.moving { 1.0 - rules.moving_penalty } else { 1.0 })
        * (1.0 + rules.height_bonus * above.clamp(-TELLING_HEIGHT, TELLING_HEIGHT))
        * (1.0 - cover)
        * (if target.moving { 1.0 - rules.moving_cover } else { 1.0 })
        * (1.0 - lying_low)
        * (1.0
            + (Aspect::of(target, shooter.tile, rules).factor(rules) - 1.0)
                * (1.0 - rules.dig_flank_cover * target.dug_in))
}

/// [`hit_chance`] between men so many tiles apart who stand and face each other on open, level ground.
#[inline]
pub fn hit_chance_at(rules: &Rules, accuracy: f32, range: f32, distance: f32) -> f32 {
    if range == 0.0 || distance > range {
        return 0.0;
    }
    accuracy * (1.0 - rules.range_falloff * distance / range)
}

/// The hit points that one hit of a weapon takes from a man with so much armor.
#[inline]
pub fn damage_by(weapon: &Weapon, armor: f32) -> f32 {
    weapon.damage * (1.0 - armor * (1.0 - weapon.piercing))
}

/// The hit points that one hit of the built-in rifle takes.
pub fn damage(rules: &Rules, target: &Traits) -> f32 {
    rules.damage * (1.0 - target.armor)
}

/// Hits that kill an unhurt man; infinite if nothing gets through his armor.
pub fn hits_to_kill(rules: &Rules, target: &Traits) -> f32 {
    libm::ceilf(target.health / damage(rules, target))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ares_model::{Ground, Terrain};

    use super::*;

    const SHOOTER: Tile = Tile::new(2, 2);
    const TARGET: Tile = Tile::new(10, 2);

    fn chance(ground: Ground, shooter: Stance, target: Stance) -> f32 {
        hit_chance(&Map::new(Arc::new(ground), &Rules::default()), &Traits::default(), &shooter, &target)
    }

    fn assert_times(factor: f32, ground: Ground, shooter: Stance, target: Stance) {
        let at_half_range = 0.5 * (1.0 - Rules::default().range_falloff / 2.0);
        let found = chance(ground, shooter, target);
        assert!(
            (found - factor * at_half_range).abs() < 1e-5,
            "{found} is not {factor} times {at_half_range}"
        );
    }

    #[test]
    fn each_circumstance_multiplies_the_chance_by_its_rule() {
        let rules = Rules::default();
        let open = || Ground::new(30, 5);
        let shooter = Stance::new(SHOOTER, Bearing::new(90));
        let facing = |degrees| Stance::new(TARGET, Bearing::new(degrees));
        assert_times(1.0, open(), shooter, facing(270));
        assert_times(1.0 + rules.flank_bonus, open(), shooter, facing(0));
        let rear = 1.0 + rules.flank_bonus * rules.rear_factor;
        assert_times(rear * (1.0 - rules.moving_penalty), open(), shooter.moving(true), facing(90));
        assert_eq!(chance(open(), shooter, facing(90)), 1.0, "a chance is at most 1");
        assert_times(1.0 - rules.moving_penalty, open(), shooter.moving(true), facing(270));
        assert_times(1.0 - rules.moving_cover, open(), shooter, facing(270).moving(true));
        assert_times(
            (1.0 + rules.flank_bonus * (1.0 - rules.dig_flank_cover)) * (1.0 - rules.dig_cover),
            open(),
            shooter,
            facing(0).dug_in(1.0),
        );
        assert_times(1.0 - rules.dig_cover, open(), shooter, facing(270).dug_in(1.0));

        let mut wood = open();
        wood.set_terrain(TARGET, Terrain::Forest);
        assert_times(1.0 - rules.forest_cover, wood, shooter, facing(270));
        let mut hill = open();
        hill.set_elevation(SHOOTER, 5.0);
        assert_times(1.0 + 5.0 * rules.height_bonus, hill, shooter, facing(270));
    }

    #[test]
    fn nothing_is_hit_beyond_range() {
        let at = |x| Stance::new(Tile::new(x, 2), Bearing::new(270));
        assert!(chance(Ground::new(30, 5), at(2), at(18)) > 0.0);
        assert_eq!(chance(Ground::new(30, 5), at(2), at(19)), 0.0);
    }
}
