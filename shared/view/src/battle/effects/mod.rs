//! What is not solid: tracers, flashes, dust, blood, fire, smoke and rings on the ground.
//!
//! Each is a function of the scene alone, so a paused or rewound battle looks as it did.

mod gunfire;
mod ordnance;
mod weather;

use std::f32::consts::TAU;

use ares_model::{Ground, UnitId};
use bytemuck::{Pod, Zeroable};
use egui::Color32;
use glam::{Vec2, Vec3, Vec4, vec3};

use super::{Lens, Look, Quality, land::Land, noise::scramble, soldiers::enlargement, surface::on_ground};
use crate::{
    Pose, Scene, place_of,
    theme::{SELECTION, rgb, side_colour},
};

/// Points to a tile, below which small effects are left out.
const SMALL_FROM: f32 = 7.0;
/// In seconds.
const WRECK_BURNS: f32 = 90.0;
const FLAME: Color32 = Color32::from_rgba_premultiplied(255, 170, 50, 150);

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Wisp {
    position: [f32; 3],
    /// The colour fades out where this is 1 long.
    offset: [f32; 2],
    /// Premultiplied, so with no alpha it adds light.
    colour: [u8; 4],
}

struct Effects<'a> {
    lens: &'a Lens,
    ground: &'a Ground,
    planes: [Vec4; 4],
    triangles: Vec<Wisp>,
}

pub(super) fn gather(lens: &Lens, scene: &Scene, land: &Land, selected: &[UnitId], look: &Look) -> Vec<Wisp> {
    let mut effects = Effects { lens, ground: &scene.ground, planes: lens.planes(), triangles: Vec::new() };
    for (place, objective) in scene.objectives.iter().enumerate() {
        let (centre, colour) = (
            place_of(objective.tile),
            scene.objective_colour(place).unwrap_or(rgb(0xb477d6)).gamma_multiply(0.75),
        );
        effects.ring(centre, objective.radius.max(0.5), colour);
    }
    for field in &scene.fieldworks.minefields {
        if effects.shows_within(on_ground(&scene.ground, place_of(field.tile)), field.rim() * 1.5) {
            effects.ring(place_of(field.tile), field.rim(), side_colour(field.side).gamma_multiply(0.45));
        }
    }
    // From so far that the focus has no small effects, nothing has.
    if lens.scale_at(lens.distance) > SMALL_FROM / 2.0 {
        for figure in &scene.figures {
            effects.underfoot(figure, scene.seconds, look);
        }
    }
    for figure in selected.iter().filter_map(|&id| scene.figure(id)).filter(|it| Some(it.id) != lens.wearer) {
        let size = enlargement(lens, on_ground(&scene.ground, figure.position));
        effects.ring(figure.position, 0.55 * size, SELECTION);
    }
    for shot in &scene.shots {
        effects.shot(shot, scene, land, look.blood);
    }
    let is_burning = |it: &&crate::Figure| {
        it.kind.is_vehicle()
            && super::vehicles::lift(it) == 0.0
            && matches!(it.pose, Pose::Fallen { seconds } if seconds < WRECK_BURNS)
    };
    for fire in
        land.fires.iter().copied().chain(scene.figures.iter().filter(is_burning).map(|it| it.position))
    {
        effects.fire(fire, scene.seconds);
    }
    effects.smoke(&scene.ordnance.smoke, scene.seconds);
    effects.shells_and_bursts(scene);
    scene.ordnance.flares.iter().for_each(|flare| effects.flare(flare));
    effects.precipitation(scene.sky, scene.seconds);
    effects.triangles
}

impl Effects<'_> {
    fn scale(&self, point: Vec3) -> f32 {
        self.lens.scale_at(self.lens.eye.distance(point))
    }

    fn shows(&self, point: Vec3, from_scale: f32) -> bool {
        let margin = self.scale(point) * 8.0;
        self.scale(point) >= from_scale
            && self.lens.project(point).is_some_and(|at| self.lens.viewport().expand(margin).contains(at))
    }

    /// Whether any of a ball may be in view.
    fn shows_within(&self, centre: Vec3, radius: f32) -> bool {
        self.planes.iter().all(|plane| plane.dot(centre.extend(1.0)) > -radius)
    }

    /// `corner` is given the offsets (±1, ±1). `fade` says along which of them the colour fades.
    fn quad(&mut self, corner: impl Fn(Vec2) -> Vec3, fade: Vec2, colour: Color32) {
        let corners =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(Vec2::from).map(|offset| Wisp {
                position: corner(offset).into(),
                offset: (offset * fade).into(),
                colour: colour.to_array(),
            });
        self.triangles.extend([0, 1, 2, 0, 2, 3].map(|at| corners[at]));
    }

    fn puff(&mut self, centre: Vec3, radius: f32, colour: Color32) {
        let (right, up) = (self.lens.right * radius, self.lens.up * radius);
        self.quad(|offset| centre + right * offset.x + up * offset.y, Vec2::ONE, colour);
    }

    fn streak(&mut self, from: Vec3, to: Vec3, radius: f32, colour: Color32) {
        self.band(from, to, radius, Vec2::ONE, colour);
    }

    /// A streak whose ends do not fade, so that it joins the next.
    fn ribbon(&mut self, from: Vec3, to: Vec3, radius: f32, colour: Color32) {
        self.band(from, to, radius, Vec2::Y, colour);
    }

    fn band(&mut self, from: Vec3, to: Vec3, radius: f32, fade: Vec2, colour: Color32) {
        let across = (to - from).cross(from - self.lens.eye).normalize_or_zero() * radius;
        self.quad(|offset| from.lerp(to, offset.x / 2.0 + 0.5) + across * offset.y, fade, colour);
    }

    fn stain(&mut self, centre: Vec2, radius: f32, colour: Color32) {
        let ground = self.ground;
        self.quad(|offset| on_ground(ground, centre + offset * radius) + Vec3::Y * 0.04, Vec2::ONE, colour);
    }

    fn ring(&mut self, centre: Vec2, radius: f32, colour: Color32) {
        let ground = self.ground;
        let width = (1.8 / self.scale(on_ground(ground, centre))).max(0.05 + radius.min(10.0) * 0.012);
        let segments = (radius * 5.0).clamp(20.0, 400.0).round();
        for segment in 0..segments as u32 {
            let place = |offset: Vec2| {
                let angle = (segment as f32 + offset.x / 2.0) * TAU / segments;
                centre + Vec2::from_angle(angle) * (radius + offset.y * width)
            };
            let middle = place(Vec2::ZERO);
            if ground.contains(ares_model::Tile::nearest(middle.x, middle.y)) {
                self.quad(
                    |offset| on_ground(ground, place(offset)) + Vec3::Y * (0.03 + width / 2.0),
                    Vec2::Y,
                    colour,
                );
            }
        }
    }

    fn underfoot(&mut self, figure: &crate::Figure, clock: f32, look: &Look) {
        let feet = on_ground(self.ground, figure.position);
        if !self.shows(feet, SMALL_FROM) || Some(figure.id) == self.lens.wearer || figure.fade > 0.0 {
            return;
        }
        let size = enlargement(self.lens, feet);
        let own = scramble(figure.id.index() as u32, 2);
        match figure.pose {
            Pose::Fallen { seconds } if look.blood && !figure.kind.is_vehicle() => {
                let chest = figure.position + figure.heading() * size * if own < 0.6 { -0.7 } else { 0.7 };
                self.stain(
                    chest,
                    0.6 * size * (seconds / 3.0).min(1.0).sqrt(),
                    rgb(0x5e1410).gamma_multiply(0.7),
                );
            }
            Pose::Fallen { .. } => {}
            _ if look.quality == Quality::Low => {
                self.stain(
                    figure.position + Vec2::new(0.16, -0.04) * size,
                    0.42 * size,
                    Color32::from_black_alpha(80),
                );
            }
            _ => {}
        }
        if matches!(figure.pose, Pose::Walking | Pose::Advancing) && self.scale(feet) > 2.0 * SMALL_FROM {
            let age = (clock * 1.9 + own).fract();
            let behind = figure.heading() * -(0.2 + 0.6 * age);
            let dust = rgb(0xd8cba6).gamma_multiply(0.3 * (1.0 - age));
            self.puff(feet + vec3(behind.x, 0.12 + 0.15 * age, behind.y), 0.14 + 0.22 * age, dust);
        }
    }

    fn fire(&mut self, place: Vec2, clock: f32) {
        const PUFFS: u32 = 14;
        let seat = on_ground(self.ground, place) + Vec3::Y * 0.55;
        if !self.shows(seat, 1.5) {
            return;
        }
        self.stain(place, 1.6, Color32::from_black_alpha(130));
        let rising = |puff: u32, rate: f32| {
            let drift = vec3(scramble(puff, 5) - 0.5, 0.0, scramble(puff, 6) - 0.5);
            ((clock * rate + puff as f32 / PUFFS as f32 + place.x * 0.37).fract(), drift)
        };
        for puff in 0..PUFFS {
            let (age, drift) = rising(puff, 0.16);
            let centre =
                seat + vec3(2.6 * age * age, 0.6 + 6.5 * age, -1.2 * age * age) + drift * (0.3 + 1.4 * age);
            let smoke = rgb(0x2a2724).lerp_to_gamma(rgb(0x8e8b88), age);
            self.puff(
                centre,
                0.5 + 1.3 * age,
                smoke.gamma_multiply(0.62 * (1.0 - age) * (age * 12.0).min(1.0)),
            );
        }
        for puff in 0..PUFFS {
            let (age, drift) = rising(puff, 1.3);
            let hot = Color32::from_rgba_premultiplied(255, 214, 90, 170);
            let flame = hot.lerp_to_gamma(Color32::from_rgba_premultiplied(215, 60, 10, 140), age);
            self.puff(seat + drift * (1.0 - age) + Vec3::Y * 1.3 * age, 0.48 * (1.0 - age * age), flame);
        }
    }
}
