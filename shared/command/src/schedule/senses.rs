//! What a game shows of its world, and the little of it that reaches one mind.

use ares_model::{Tile, UnitId, limits};
use ares_rules::{Pressure, Stance, Suppression};
use serde::{Deserialize, Serialize};

use crate::vocabulary::{Crowding, Felt, Glimpse, OwnBody, Perception, Sighting};

/// What a game lets each unit perceive. A mind only ever asks on its own behalf.
pub trait Senses: Sync {
    /// What each unit knows of himself, by [`UnitId::index`], the dead too.
    fn bodies(&self) -> &[Body];

    /// The living enemies that an [`Observer`](crate::Observer) of this turn sees, nearest first.
    fn scan(&self, observer: UnitId) -> &[Sighting];

    /// Whether `observer` has a view of `other`, living or dead.
    fn sees(&self, observer: UnitId, other: UnitId) -> bool;

    /// Who is on a tile a few steps from `unit`, as far as that matters for getting past.
    fn crowding(&self, unit: UnitId, tile: Tile) -> Crowding;

    /// Whether something that will pass, such as smoke, hides a place from `observer`.
    fn is_veiled(&self, _observer: UnitId, _place: Tile) -> bool {
        false
    }

    /// A hint that [`Senses::crowding`] will soon be asked about the tiles next to this one.
    #[doc(hidden)]
    fn expect_steps(&self, _from: Tile) {}

    /// Likewise that [`Senses::sees`] will soon be asked what he sees of those round him.
    #[doc(hidden)]
    fn expect_glances(&self, _observer: UnitId) {}
}

/// A unit's own state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    pub stance: Stance,
    /// He lives while this is above 0.
    pub health: f32,
    /// Whether he could take a step this turn.
    pub can_step: bool,
    /// Whether he could fire this turn.
    pub can_fire: bool,
    pub felt: Felt,
    pub suppression: Suppression,
    /// What that makes him do, which is all that his mind knows of it.
    pub pressure: Pressure,
    /// The rounds that he has fired from each weapon that can run out.
    pub spent: [u16; limits::WEAPONS],
    /// The vehicle that he rides in. He has its tile.
    pub aboard: Option<UnitId>,
}

impl Body {
    pub fn new(stance: Stance, health: f32) -> Body {
        Body {
            stance,
            health,
            can_step: true,
            can_fire: true,
            felt: Felt::default(),
            suppression: Suppression::default(),
            pressure: Pressure::Free,
            spent: [0; limits::WEAPONS],
            aboard: None,
        }
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    #[inline]
    pub(super) fn as_felt(&self) -> OwnBody {
        OwnBody {
            stance: self.stance,
            can_step: self.can_step,
            can_fire: self.can_fire,
            felt: self.felt,
            pressure: self.pressure,
            spent: self.spent,
            aboard: self.aboard,
        }
    }
}

/// The game's [`Senses`], as they are lent to one man.
pub(super) struct OneMan<'a> {
    pub unit: UnitId,
    pub body: OwnBody,
    pub senses: &'a dyn Senses,
    pub bodies: &'a [Body],
}

impl Perception for OneMan<'_> {
    fn scan(&self) -> &[Sighting] {
        self.senses.scan(self.unit)
    }

    fn glimpse(&self, other: UnitId) -> Option<Glimpse> {
        let body = &self.bodies[other.index()];
        let glimpse = if body.is_alive() { Glimpse::Alive(body.stance.tile) } else { Glimpse::Dead };
        self.senses.sees(self.unit, other).then_some(glimpse)
    }

    fn sees_dead(&self, other: UnitId) -> bool {
        !self.bodies[other.index()].is_alive() && self.senses.sees(self.unit, other)
    }

    fn is_veiled(&self, place: Tile) -> bool {
        self.senses.is_veiled(self.unit, place)
    }

    fn crowding(&self, tile: Tile) -> Crowding {
        self.senses.crowding(self.unit, tile)
    }
}
