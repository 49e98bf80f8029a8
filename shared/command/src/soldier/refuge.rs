//! Where a man goes when his nerve fails: the best of a grid of positions around him.

use ares_model::{Tile, Traits};
use ares_rules::{Stance, Temper};
use ares_terrain::Map;

use super::Soldier;
use crate::{Contact, context::Context};

/// Samples to each side of him.
const REACH: i32 = 2;

impl Soldier {
    /// Each sampled position that he can walk straight to, with its score as a place to hide or flee from the
    /// `nearest` enemy, or else from where he was last shot at.
    pub fn samples<'a>(
        &self,
        nearest: Option<&Contact>,
        stance: Stance,
        traits: &Traits,
        map: &'a Map,
    ) -> impl Iterator<Item = (Tile, f32)> + use<'a> {
        let here = stance.tile;
        let unseen = || map.ground().clamp(here.relative(self.fire_from, 0.0, traits.range.min(32.0)));
        let threat = nearest.map_or_else(unseen, |threat| threat.stance.tile);
        let is_fleeing = self.nerve.temper == Temper::Fleeing;
        let spacing = if is_fleeing { 4 } else { 1 };
        let grid = (-REACH..=REACH).flat_map(move |south| {
            (-REACH..=REACH).map(move |east| here.offset(east * spacing, south * spacing))
        });
        grid.filter(move |&tile| tile == here || map.can_walk_straight(here, tile)).map(move |tile| {
            let gain = tile.distance(threat) - here.distance(threat);
            let score = if is_fleeing {
                0.1 * gain + if map.sees(threat, tile) { 0.0 } else { 0.5 } - 0.01 * tile.distance(here)
            } else {
                let own_hole = if tile == here { map.rules().dig_cover * stance.dug_in } else { 0.0 };
                map.cover(tile, threat) + own_hole - 0.03 * tile.distance(here) + 0.01 * gain
            };
            (tile, score)
        })
    }

    pub(super) fn seek_refuge(&mut self, nearest: Option<&Contact>, cx: &Context) -> Option<Tile> {
        let here = cx.tile();
        let is_chased = self.nerve.temper == Temper::Fleeing
            && (cx.turn < self.wary_until
                || nearest.is_some_and(|threat| threat.stance.tile.is_within(cx.traits().range + 2.0, here)));
        let looks_again = is_chased && cx.profile.is_due(cx.turn, cx.rules.scan_interval);
        if self.refuge.is_none_or(|refuge| refuge.steps_to(here) <= 1 && looks_again) {
            self.refuge = self
                .samples(nearest, cx.body.stance, cx.traits(), cx.map)
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(tile, _)| tile);
        }
        self.refuge
    }
}
