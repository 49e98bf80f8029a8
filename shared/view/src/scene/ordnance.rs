//! What is in the air: shells, explosions, smoke and flares.

use ares_model::{Side, UnitId, WeaponLook};
use glam::Vec2;

/// The part of a [`Scene`](crate::Scene) that flies, bursts or drifts. It is empty by default.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ordnance {
    pub shells: Vec<Shell>,
    pub bursts: Vec<Burst>,
    pub smoke: Vec<Smoke>,
    pub flares: Vec<Flare>,
}

/// A bomb, a rocket or a grenade on its way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shell {
    pub side: Side,
    pub weapon: WeaponLook,
    pub from: Vec2,
    pub to: Vec2,
    /// From 0 as it is fired to 1 as it lands.
    pub progress: f32,
    /// The figure that fired it, which may be in the air.
    pub shooter: Option<UnitId>,
}

impl Shell {
    pub fn new(side: Side, weapon: WeaponLook, from: Vec2, to: Vec2, progress: f32) -> Shell {
        Shell { side, weapon, from, to, progress, shooter: None }
    }

    /// For an air strike: where the aircraft is and the way that it flies, once it has begun its run.
    pub(crate) fn aircraft(&self) -> Option<(Vec2, Vec2)> {
        /// The share of the wait that the run takes, and its tiles.
        const RUN: (f32, f32) = (0.1, 120.0);
        let (left, way) = ((1.0 - self.progress) / RUN.0, (self.to - self.from).normalize_or(Vec2::X));
        (self.weapon == WeaponLook::Aircraft && left <= 1.0).then(|| (self.to - way * RUN.1 * left, way))
    }

    /// Whether it flies in an arc, and not straight.
    pub(crate) fn is_lobbed(&self) -> bool {
        matches!(self.weapon, WeaponLook::Mortar | WeaponLook::Grenade)
    }

    /// The place that it is over at some progress, and its height there in tiles.
    pub(crate) fn at(&self, progress: f32) -> (Vec2, f32) {
        /// The top of its arc, as a share of its range. A true mortar's would leave the picture.
        const RISE: f32 = 0.28;
        let top = if self.is_lobbed() { RISE * self.from.distance(self.to) } else { 0.0 };
        (self.from.lerp(self.to, progress), top * 4.0 * progress * (1.0 - progress))
    }
}

/// An explosion.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Burst {
    pub place: Vec2,
    /// Of its blast, in tiles.
    pub radius: f32,
    /// From 0 as it goes off to 1 when nothing of it is left to see.
    pub age: f32,
}

impl Burst {
    pub fn new(place: Vec2, radius: f32, age: f32) -> Burst {
        Burst { place, radius, age }
    }

    /// How far it is drawn. Even one that hurts only on its own tile shows.
    pub(crate) fn reach(&self) -> f32 {
        self.radius + 0.5
    }
}

/// A cloud that hides.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Smoke {
    pub centre: Vec2,
    /// In tiles.
    pub radius: f32,
    /// From 1 when it is fresh to 0.
    pub thickness: f32,
    /// Any number that stays with the cloud. It gives it its billows.
    pub shape: u32,
}

impl Smoke {
    pub fn new(centre: Vec2, radius: f32, thickness: f32) -> Smoke {
        Smoke { centre, radius, thickness, shape: 0 }
    }
}

/// A light that sinks slowly to the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flare {
    pub centre: Vec2,
    /// Of the ground that it lights up, in tiles.
    pub radius: f32,
    /// From 0 as it is lit to 1 as it goes out.
    pub age: f32,
}

impl Flare {
    pub fn new(centre: Vec2, radius: f32, age: f32) -> Flare {
        Flare { centre, radius, age }
    }

    /// From 0 to 1.
    pub(crate) fn brightness(&self) -> f32 {
        (self.age * 40.0).min((1.0 - self.age) * 12.0).clamp(0.0, 1.0)
    }
}
