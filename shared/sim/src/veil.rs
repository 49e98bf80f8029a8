//! What hides a man although the ground does not: a vehicle, darkness, smoke, his own stealth, and fire on whoever is looking.

use ares_model::{Rules, Terrain, Tile, Turn, UnitId};
use ares_rules::{Cloud, Puff};

use crate::World;

/// Puffs are sorted into rows of this power of two tiles.
const SHIFT: u32 = 4;
/// A man in the dark, or a stealthy one, shows for so many turns after he has fired.
const MUZZLE_FLASH: u32 = 20;

/// The smoke on one turn, sorted so that the puffs near a line are found quickly. It follows from the clouds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Smoke {
    /// By row, and then from west to east.
    puffs: Vec<((i32, i32), Puff)>,
    /// In whole tiles, more than any radius.
    reach: i32,
}

impl Smoke {
    /// Drops the clouds that are gone.
    pub fn drift(&mut self, clouds: &mut Vec<Cloud>, turn: Turn, rules: &Rules) {
        self.puffs.clear();
        clouds.retain(|cloud| {
            let puff = cloud.at_age(turn.since(cloud.made) as f32, rules);
            self.puffs.extend(puff.map(|puff| ((puff.y as i32 >> SHIFT, puff.x as i32), puff)));
            puff.is_some()
        });
        self.puffs.sort_by_key(|&(place, _)| place);
        self.reach = self.puffs.iter().map(|(_, puff)| puff.radius as i32 + 2).max().unwrap_or(0);
    }

    #[inline]
    pub fn hides(&self, a: Tile, b: Tile, rules: &Rules) -> bool {
        !self.puffs.is_empty() && a.steps_to(b) > 1 && self.is_deeper(a, b, rules.smoke_depth)
    }

    /// Screens are laid thick, so the sum is mostly over after a few of the puffs.
    fn is_deeper(&self, a: Tile, b: Tile, than: f32) -> bool {
        let (west, east) = (a.x.min(b.x) - self.reach, a.x.max(b.x) + self.reach);
        let rows = (a.y.min(b.y) - self.reach) >> SHIFT..=(a.y.max(b.y) + self.reach) >> SHIFT;
        let in_row = |row| {
            let rest = &self.puffs[self.puffs.partition_point(|&(place, _)| place < (row, west))..];
            rest.iter().take_while(move |&&(place, _)| place <= (row, east))
        };
        let mut depth = 0.0;
        rows.flat_map(in_row).any(|(_, puff)| {
            depth += puff.depth(a, b);
            depth > than
        })
    }
}

impl World {
    /// Whether `other` is hidden from `observer`, though he is in his field of view and the ground does not hide him.
    /// Every [`Sight`](crate::Sight) must leave such men out.
    #[inline]
    pub fn veils(&self, observer: UnitId, other: UnitId) -> bool {
        let body = self.body(other);
        body.aboard.is_some()
            || self.veils_within(observer, body.stance.tile, self.conspicuousness(other, observer))
    }

    #[inline]
    pub(crate) fn veils_place(&self, observer: UnitId, place: Tile) -> bool {
        self.veils_within(observer, place, self.light_on(place))
    }

    #[inline]
    fn veils_within(&self, observer: UnitId, place: Tile, share_of_sight: f32) -> bool {
        let (body, rules) = (self.body(observer), self.map.rules());
        let share = share_of_sight * body.suppression.eyesight(rules);
        share < 1.0 && !place.is_within(share * self.traits(observer).sight, body.stance.tile)
            || self.smoke.hides(body.stance.tile, place, rules)
    }

    #[inline]
    fn light_on(&self, tile: Tile) -> f32 {
        if self.kits.brightness < 1.0 && !self.glare.is_on(tile) { self.kits.brightness } else { 1.0 }
    }

    /// The share of his sight within which the observer sees him.
    #[inline]
    fn conspicuousness(&self, unit: UnitId, observer: UnitId) -> f32 {
        if !self.kits.has_stealth && !self.kits.has_vehicles && self.kits.brightness == 1.0 {
            return 1.0;
        }
        let (body, fired) = (self.body(unit), self.truth.exertions[unit.index()].fired);
        if fired.is_some_and(|fired| self.truth.turn.since(fired) <= MUZZLE_FLASH) {
            return 1.0;
        }
        let (tile, light) = (body.stance.tile, self.light_on(body.stance.tile));
        if body.stance.moving || !body.is_alive() {
            return light;
        }
        let lurks = self.drive(observer).is_vehicle()
            && !self.drive(unit).is_vehicle()
            && self.side(observer) != self.side(unit)
            && (self.map.ground().terrain(tile) == Terrain::Forest || self.map.is_indoors(tile));
        light * (1.0 - self.traits(unit).stealth) * if lurks { self.map.rules().buttoned_sight } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_sorted_puffs_give_what_adding_up_all_does(
            clouds in prop::collection::vec((0..80, 0..80, 0_u32..150, 1.0_f32..12.0), 0..30),
            ends in (0..80, 0..80, 0..80, 0..80),
        ) {
            let mut clouds: Vec<Cloud> =
                clouds.into_iter().map(|(x, y, made, radius)| Cloud::new(Tile::new(x, y), Turn(made), radius)).collect();
            let (mut smoke, a, b) = (Smoke::default(), Tile::new(ends.0, ends.1), Tile::new(ends.2, ends.3));
            smoke.drift(&mut clouds, Turn(160), &Rules::default());
            let plain: f32 = smoke.puffs.iter().map(|(_, puff)| puff.depth(a, b)).sum();
            for (from, to) in [(a, b), (b, a)] {
                prop_assert!(!smoke.is_deeper(from, to, plain + 1e-3));
                prop_assert!(plain < 1e-3 || smoke.is_deeper(from, to, plain - 1e-3));
            }
        }
    }
}
