//! Shells in the air, explosions and smoke.

use std::f32::consts::TAU;

use ares_model::WeaponLook;
use egui::Color32;
use glam::{Vec2, Vec3, vec3};

use super::{Effects, FLAME, SMALL_FROM};
use crate::{
    Burst, Figure, Ordnance, Scene, Shell, Smoke,
    battle::{noise::scramble, soldiers::enlargement, surface::on_ground, vehicles::lift},
    theme::rgb,
};

const EARTH: Color32 = rgb(0x4a3a28);
const DUST: Color32 = rgb(0x9c8f78);
const EXHAUST: Color32 = rgb(0xeeece6);
/// The turn from each puff to the next that spreads any number of them evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// What ends within so many tiles of something that flies was meant for it.
const MEANT_FOR: f32 = 2.5;

/// In tiles above the ground.
fn height_of_mark(place: Vec2, flying: &[&Figure]) -> f32 {
    flying
        .iter()
        .find(|figure| figure.position.distance(place) <= MEANT_FOR)
        .map_or(0.0, |figure| lift(figure))
}

fn heights_of_ends(shell: &Shell, flying: &[&Figure]) -> [f32; 2] {
    let shooter = flying.iter().find(|figure| Some(figure.id) == shell.shooter);
    let end = if shell.is_lobbed() { 0.0 } else { height_of_mark(shell.to, flying) };
    [shooter.map_or(0.0, |figure| lift(figure)), end]
}

impl Effects<'_> {
    pub(super) fn shells_and_bursts(&mut self, scene: &Scene) {
        let Ordnance { shells, bursts, .. } = &scene.ordnance;
        if shells.is_empty() && bursts.is_empty() {
            return;
        }
        let flying: Vec<&Figure> = scene.figures.iter().filter(|figure| lift(figure) > 0.0).collect();
        bursts.iter().for_each(|burst| self.burst(burst, height_of_mark(burst.place, &flying)));
        shells.iter().for_each(|shell| self.shell(shell, heights_of_ends(shell, &flying)));
    }

    fn shell(&mut self, shell: &Shell, [start, end]: [f32; 2]) {
        /// Tiles above the ground at which it starts.
        const MUZZLE: f32 = 0.75;
        const TRAIL: u8 = 10;
        if shell.weapon == WeaponLook::Aircraft {
            return;
        }
        let ends = [
            on_ground(self.ground, shell.from).y + start + MUZZLE,
            on_ground(self.ground, shell.to).y + end + 0.15,
        ];
        let at = |progress: f32| {
            let (place, height) = shell.at(progress);
            vec3(place.x, ends[0] + (ends[1] - ends[0]) * progress + height, place.y)
        };
        let (head, progress) = (at(shell.progress), shell.progress);
        if shell.weapon != WeaponLook::Grenade {
            self.launch(shell, at(0.0));
        }
        if !self.shows(head, 1.0) {
            return;
        }
        let size = enlargement(self.lens, head);
        let (body, trail, length) = match shell.weapon {
            WeaponLook::Grenade => (0.11, 0.05, 0.3),
            WeaponLook::Mortar => (0.15, 0.08, 0.16),
            _ => (0.16, 0.22, 1.0),
        };
        let behind = |step: u8| at((progress - length * f32::from(step) / f32::from(TRAIL)).max(0.0));
        for step in 0..TRAIL {
            let left = 1.0 - f32::from(step) / f32::from(TRAIL);
            let (width, colour) = (trail * size * (1.6 - left), EXHAUST.gamma_multiply(0.75 * left));
            self.ribbon(behind(step), behind(step + 1), width, colour);
        }
        let along = (at(progress + 0.01) - head).normalize_or_zero() * body * size;
        if shell.is_lobbed() {
            self.stain(shell.at(progress).0, body * size * 1.5, Color32::from_black_alpha(70));
        } else {
            self.streak(head - along * 8.0, head, body * size * 1.3, FLAME);
        }
        self.puff(head, body * size, rgb(0x1d201c));
        self.streak(head - along * 2.2, head + along, body * size * 0.7, rgb(0x1d201c));
    }

    /// The smoke that it leaves at its tube.
    fn launch(&mut self, shell: &Shell, muzzle: Vec3) {
        let age = shell.progress / if shell.is_lobbed() { 0.3 } else { 1.0 };
        if age < 1.0 && self.shows(muzzle, SMALL_FROM) && muzzle.distance(self.lens.eye) > 1.0 {
            let along = (shell.to - shell.from).normalize_or_zero();
            // A mortar coughs upward, and a rocket blasts backward.
            let way = if shell.is_lobbed() { along.extend(1.0) * 0.8 } else { (along * -1.4).extend(0.1) };
            let centre = muzzle + vec3(way.x, way.z, way.y) * (0.6 + age);
            self.puff(centre, 0.4 + 0.6 * age, EXHAUST.gamma_multiply(0.8 * (1.0 - age)));
            self.puff(centre, 0.4, FLAME.gamma_multiply((1.0 - 3.0 * age).max(0.0)));
        }
    }

    fn burst(&mut self, burst: &Burst, height: f32) {
        const PUFFS: u32 = 9;
        const CLODS: u32 = 14;
        /// The share of its life for which it burns.
        const BURNING: f32 = 0.4;
        let (seat, reach, age) =
            (on_ground(self.ground, burst.place) + Vec3::Y * height, burst.reach(), burst.age);
        if !self.shows_within(seat, reach * 2.0) {
            return;
        }
        let seed = (burst.place.x * 131.0 + burst.place.y) as u32;
        let way = |number: u32| {
            let out = Vec2::from_angle(number as f32 * GOLDEN_ANGLE + scramble(seed, 1) * TAU);
            let spread = 0.25 + 0.75 * scramble(seed, number + 2);
            vec3(out.x * spread, 1.35 - spread, out.y * spread)
        };
        let (swell, left) = (1.0 - (1.0 - age).powi(4), 1.0 - age);
        let puffs = if self.scale(seat) < SMALL_FROM { PUFFS / 3 } else { PUFFS };
        if height == 0.0 {
            self.stain(burst.place, reach * (0.4 + 0.7 * swell), DUST.gamma_multiply(0.6 * left));
        }
        for puff in 0..puffs {
            let radius = reach * (0.16 + 0.24 * swell);
            let centre = seat + way(puff) * reach * (0.15 + 0.55 * swell) + Vec3::Y * (radius * 0.5 + age);
            let shade = EARTH.lerp_to_gamma(DUST, (age + 0.5 * scramble(seed, puff + 40)).min(1.0));
            self.puff(centre, radius, shade.gamma_multiply((left * left).min(0.75)));
        }
        if self.scale(seat) >= SMALL_FROM {
            for clod in 0..CLODS {
                let thrown = way(clod + 2 * PUFFS) * vec3(1.5, 3.6, 1.5) * age - Vec3::Y * 3.4 * age * age;
                self.puff(seat + thrown * reach, 0.04 + 0.012 * reach, EARTH);
            }
        }
        let heat = 1.0 - age / BURNING;
        if heat > 0.0 {
            for puff in 0..puffs {
                let centre = seat + (way(puff + PUFFS) * (0.1 + 0.4 * swell) + Vec3::Y * 0.1) * reach;
                self.puff(centre, reach * 0.2, rgb(0xff7a1a).gamma_multiply((1.5 * heat).min(0.85)));
                let tongue = way(puff + PUFFS) * reach * (0.6 + swell * 0.7);
                self.streak(seat, seat + tongue, reach * 0.1, FLAME.gamma_multiply(heat));
            }
            let core = seat + Vec3::Y * reach * 0.3;
            self.puff(core, reach * 0.42 * heat.sqrt(), FLAME.gamma_multiply(heat));
            self.puff(core, reach * 0.22 * heat, rgb(0xfff6c8));
        }
    }

    /// The farthest first, as each is blended over what lies behind it.
    pub(super) fn smoke(&mut self, clouds: &[Smoke], clock: f32) {
        const MOST_PUFFS: f32 = 26.0;
        const LEAST_PUFFS: f32 = 4.0;
        /// How many times over puffs may cover the view. Blending is what a software adapter is slowest at.
        const OVERDRAW: f32 = 4.0;
        let seat = |cloud: &Smoke| on_ground(self.ground, cloud.centre);
        let in_view: Vec<&Smoke> =
            clouds.iter().filter(|it| self.shows_within(seat(it), it.radius * 1.5)).collect();
        let view = self.lens.viewport().area();
        let covered: f32 =
            in_view.iter().map(|it| (it.radius * self.scale(seat(it))).powi(2).min(view)).sum();
        let count = (OVERDRAW * view / covered.max(1.0)).clamp(LEAST_PUFFS, MOST_PUFFS).floor();
        let mut puffs = Vec::new();
        for cloud in in_view {
            let count = count.min((cloud.radius * self.scale(seat(cloud)) / 2.0).max(LEAST_PUFFS).floor());
            // Fewer puffs are larger and denser, so that the cloud looks as thick.
            let fewness = (MOST_PUFFS / count).powf(0.25);
            let strength = (0.36 * fewness * cloud.thickness.clamp(0.0, 1.0).powf(0.8)).min(1.0);
            for puff in 0..count as u32 {
                let own = scramble(cloud.shape, puff);
                let out = ((puff as f32 + 0.5) / count).sqrt();
                let angle = puff as f32 * GOLDEN_ANGLE + own + 0.25 * (clock * 0.5 + own * TAU).sin();
                let radius = cloud.radius * fewness * (0.34 + 0.16 * own);
                let place = cloud.centre + Vec2::from_angle(angle) * out * (cloud.radius * 1.15 - radius);
                let height = radius * 0.55 + (1.0 - out) * cloud.radius * 0.35;
                let shade = rgb(0x9da1a7).lerp_to_gamma(rgb(0xfbfaf6), 0.55 * (1.0 - out) + 0.45 * own);
                let centre = on_ground(self.ground, place) + Vec3::Y * height;
                puffs.push((centre, radius, shade.gamma_multiply(strength)));
            }
        }
        let eye = self.lens.eye;
        puffs.sort_by(|a, b| eye.distance_squared(b.0).total_cmp(&eye.distance_squared(a.0)));
        for (centre, radius, colour) in puffs {
            self.puff(centre, radius, colour);
        }
    }
}
