//! Flares, and the ground that they light up.

use ares_model::{Rules, Tile, Turn};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{World, harm::tiles_around};

/// One that is burning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flare {
    pub tile: Tile,
    /// In tiles.
    pub radius: f32,
    pub lit: Turn,
}

impl Flare {
    /// From 0 as it is lit to 1 as it goes out.
    pub fn age(&self, turn: Turn, rules: &Rules) -> f32 {
        turn.since(self.lit) as f32 / rules.flare_time as f32
    }
}

/// How many flares shine on each tile that any does. It follows from the flares.
#[derive(Clone, Debug, Default)]
pub(crate) struct Glare(FxHashMap<Tile, u32>);

impl Glare {
    pub fn of(flares: &[Flare]) -> Glare {
        let mut glare = Glare::default();
        flares.iter().for_each(|flare| glare.add(flare));
        glare
    }

    fn add(&mut self, flare: &Flare) {
        tiles_around(flare.tile, flare.radius).for_each(|tile| *self.0.entry(tile).or_default() += 1);
    }

    fn remove(&mut self, flare: &Flare) {
        for tile in tiles_around(flare.tile, flare.radius) {
            if let Some(others @ 2..) = self.0.remove(&tile) {
                self.0.insert(tile, others - 1);
            }
        }
    }

    #[inline]
    pub fn is_on(&self, tile: Tile) -> bool {
        self.0.contains_key(&tile)
    }
}

impl World {
    pub fn flares(&self) -> &[Flare] {
        &self.truth.field.flares
    }

    pub(crate) fn light_flare(&mut self, tile: Tile, radius: f32) {
        let flare = Flare { tile, radius, lit: self.truth.turn };
        self.glare.add(&flare);
        self.truth.field.flares.push(flare);
    }

    pub(crate) fn let_flares_burn(&mut self) {
        let (turn, rules) = (self.truth.turn, self.map.rules());
        let spent = self.truth.field.flares.extract_if(.., |flare| turn.since(flare.lit) >= rules.flare_time);
        spent.for_each(|flare| self.glare.remove(&flare));
    }
}
