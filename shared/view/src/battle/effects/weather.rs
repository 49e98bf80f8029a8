//! What falls or blows through the air, and the flares that hang in it.

use ares_model::{Sky, Weather};
use egui::Color32;
use glam::{Vec3, vec3};

use super::Effects;
use crate::{
    Flare,
    battle::{atmosphere::Atmosphere, noise::scramble, surface::on_ground},
    theme::rgb,
};

const DROPS: u32 = 900;
/// The drops fill a cube before the eye, so many tiles wide. It is the same however far off the ground is.
const CUBE: f32 = 12.0;
/// A flare sinks from so many tiles up.
const FLARE_HEIGHT: f32 = 9.0;

impl Effects<'_> {
    pub(super) fn precipitation(&mut self, sky: Sky, clock: f32) {
        // In tiles a second; the seconds of that which show as a streak; and its width in points.
        let (fall, streak, width, colour) = match sky.weather {
            Weather::Rain => (vec3(1.5, -13.0, 0.6), 0.022, 0.9, rgb(0xdde8f2).gamma_multiply(0.5)),
            Weather::Snow => (vec3(0.5, -0.9, 0.2), 0.0, 2.6, Color32::WHITE),
            Weather::Sandstorm => (vec3(9.0, -0.4, 2.5), 0.09, 1.6, rgb(0xefd7a4).gamma_multiply(0.35)),
            _ => return,
        };
        let colour = colour.gamma_multiply(Atmosphere::of(sky).ambient.y.min(1.0));
        let corner = self.lens.eye + self.lens.forward * CUBE * 0.9 - CUBE / 2.0;
        for drop in 0..DROPS {
            let start = vec3(scramble(drop, 11), scramble(drop, 12), scramble(drop, 13)) * CUBE;
            let at = corner + (start + fall * clock).rem_euclid(Vec3::splat(CUBE));
            let radius = width / self.scale(at);
            match streak > 0.0 {
                true => self.streak(at, at + fall * streak, radius, colour),
                false => self.puff(at, radius, colour),
            }
        }
    }

    pub(super) fn flare(&mut self, flare: &Flare) {
        let at = on_ground(self.ground, flare.centre) + Vec3::Y * FLARE_HEIGHT * (1.0 - 0.8 * flare.age);
        if self.shows_within(at, 3.0) {
            let glow = Color32::from_rgba_premultiplied(120, 104, 66, 0);
            self.puff(at, 1.8, glow.gamma_multiply(flare.brightness()));
            self.puff(at, 0.4, Color32::WHITE.gamma_multiply(flare.brightness()));
        }
    }
}
