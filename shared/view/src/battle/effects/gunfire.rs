//! A bullet's flash, tracer and strike.

use ares_model::UnitId;
use glam::{Vec3, vec3};

use super::{Effects, FLAME, SMALL_FROM};
use crate::{
    Scene, Shot,
    battle::{
        land::Land,
        noise::scramble,
        posture::Posture,
        soldiers::{STATURE, enlargement},
        surface::on_ground,
        vehicles,
    },
    theme::rgb,
    tracer::Tracer,
};

/// The times that a rifle's streak would go its whole way in a shot's life. A longer streak goes more slowly.
const PACE: f32 = 1.33;
/// The share of the way between the rounds of a burst.
const ROUNDS_APART: f32 = 0.2;

impl Effects<'_> {
    pub(super) fn shot(&mut self, shot: &Shot, scene: &Scene, land: &Land, blood: bool) {
        let shoulder = |man: Option<UnitId>| {
            let figure = man.and_then(|id| scene.figure(id));
            STATURE * figure.map_or(0.66, |figure| Posture::on(land, figure).shoulder())
        };
        let lift =
            |man: Option<UnitId>| Vec3::Y * man.and_then(|id| scene.figure(id)).map_or(0.0, vehicles::lift);
        let (feet, tracer) = (on_ground(self.ground, shot.from), Tracer::of(shot.weapon));
        let (size, point) = (enlargement(self.lens, feet), 1.0 / self.scale(feet));
        let along = (shot.to - shot.from).normalize_or_zero();
        let barrel = vec3(along.x * 0.8, shoulder(shot.shooter), along.y * 0.8) * size;
        let muzzle = feet + lift(shot.shooter) + barrel;
        let stray =
            scramble((shot.from.x * 64.0 + shot.from.y) as u32, (shot.to.x * 64.0 + shot.to.y) as u32);
        let end = if shot.hit {
            on_ground(self.ground, shot.to) + lift(shot.target) + Vec3::Y * shoulder(shot.target) * 0.9 * size
        } else {
            on_ground(self.ground, shot.to + along * (1.0 + stray) + along.perp() * (stray - 0.5) * 2.4)
                + lift(shot.target)
                + Vec3::Y * 0.1
        };
        if !self.shows(muzzle, 0.0) && !self.shows(end, 0.0) {
            return;
        }
        // His own flash would blind the man whose eyes these are.
        let is_own = self.lens.wearer.is_some() && muzzle.distance(self.lens.eye) < 1.0;
        let muzzle = if is_own { self.lens.eye + self.lens.forward - self.lens.up * 0.25 } else { muzzle };
        let size = if is_own { size * 0.3 } else { size };
        let width = (1.5 * point).max(0.035) * tracer.weight;
        for round in (0..tracer.rounds).map(f32::from) {
            let tail = shot.age * PACE * (1.45 - tracer.length) - round * ROUNDS_APART;
            let head = (tail + tracer.length).min(1.0);
            if head > 0.0 && tail < 0.8 {
                self.streak(muzzle.lerp(end, tail.max(0.0)), muzzle.lerp(end, head), width, tracer.glow);
            }
        }
        if shot.age < 0.35 * tracer.weight {
            let size = size * tracer.weight;
            self.streak(muzzle, muzzle + barrel.with_y(0.0) * 0.9, 0.14 * size, FLAME);
            self.puff(muzzle, 0.26 * size, FLAME);
            self.puff(muzzle, 0.14 * size, rgb(0xfffbe0));
        }
        if self.scale(feet) >= SMALL_FROM {
            let left = 1.0 - shot.age;
            let smoke = rgb(0xe9e6de).gamma_multiply(1.2 * left * shot.age);
            self.puff(muzzle + Vec3::Y * 0.3 * shot.age, (0.15 + 0.3 * shot.age) * size, smoke);
            let spray = rgb(if shot.hit && blood { 0x9c1810 } else { 0xcdbd96 });
            if shot.age > 0.4 {
                self.puff(
                    end + Vec3::Y * 0.25 * shot.age,
                    0.5 * shot.age * size,
                    spray.gamma_multiply(left * 1.5),
                );
            }
        }
    }
}
