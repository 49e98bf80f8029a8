//! How a figure holds himself: the angles of his joints, and how high he stands.

use std::f32::consts::{FRAC_PI_2, TAU};

use ares_model::{Tile, WeaponLook};

use super::{instance::Instance, land::Land, noise::scramble};
use crate::{Figure, Pose};

/// Metres, on the model.
const TALL: f32 = 1.86;
const SHOULDER: f32 = 1.4;
const KNEELING: f32 = 0.38;
/// How far a hole of full depth lets him down: to the waist, however he stands.
const WAIST: f32 = 0.74;
/// In a deeper hole he crouches, and does not lie.
const DEEP: f32 = 0.3;

pub(super) struct Posture<'a> {
    figure: &'a Figure,
    pub pose: Pose,
    /// Of the hole or trench that he is in, from 0 to 1.
    depth: f32,
}

impl<'a> Posture<'a> {
    pub fn of(figure: &'a Figure) -> Posture<'a> {
        Posture::sunk(figure, figure.dug_in)
    }

    /// Where there may be trenches.
    pub fn on(land: &Land, figure: &'a Figure) -> Posture<'a> {
        let is_in_trench = land.has_trench(Tile::nearest(figure.position.x, figure.position.y));
        Posture::sunk(figure, if is_in_trench { 1.0 } else { figure.dug_in })
    }

    fn sunk(figure: &'a Figure, depth: f32) -> Posture<'a> {
        let pose = if figure.pose == Pose::Prone && depth > DEEP { Pose::Kneeling } else { figure.pose };
        Posture { figure, pose, depth: depth.clamp(0.0, 1.0) }
    }

    /// In metres.
    fn sinking(&self) -> f32 {
        match self.pose {
            Pose::Prone | Pose::Fallen { .. } => 0.0,
            Pose::Kneeling => KNEELING + (WAIST - KNEELING) * self.depth,
            _ => WAIST * self.depth,
        }
    }

    /// As a share of his height when he stands, as is `shoulder`.
    pub fn head(&self) -> f32 {
        if self.pose == Pose::Prone { 0.36 } else { 1.0 - self.sinking() / TALL }
    }

    pub fn shoulder(&self) -> f32 {
        if self.pose == Pose::Prone { 0.2 } else { (SHOULDER - 0.08 - self.sinking()) / TALL }
    }

    pub fn strike(&self, instance: &mut Instance, seconds: f32) {
        const CARRY: f32 = -0.65;
        const EMPTY_HANDED: f32 = -1.0;
        let figure = self.figure;
        let own = scramble(figure.id.index() as u32, 2);
        let (swing, lift) = ((seconds * 1.9 + own) * TAU).sin_cos();
        let stride =
            [0.7 * swing + 0.15, -0.3 - 0.9 * lift.max(0.0), 0.15 - 0.7 * swing, -0.3 + 0.9 * lift.min(0.0)];
        let (bob, sunk) = (0.03 + 0.07 * swing * swing, self.sinking());
        let kick = figure.recoil * 0.12;
        let crouch = [1.5, -1.45, -0.1, -1.45];
        (instance.legs, instance.body) = match self.pose {
            Pose::Standing => ([0.08, -0.05, -0.06, 0.0], [CARRY + 0.2 * own, 0.0, sunk, 0.0]),
            Pose::Walking => (stride, [CARRY + 0.3 + 0.1 * swing, -0.2, sunk + bob, 0.0]),
            Pose::Advancing => (stride, [0.2 + kick, kick - 0.2, sunk + bob, 0.0]),
            Pose::Aiming => ([0.42, -0.35, -0.25, -0.1], [0.12 + kick, kick - 0.12, sunk + 0.04, 0.0]),
            Pose::Kneeling if figure.is_pinned => (crouch, [0.85, -0.8, sunk, 0.0]),
            Pose::Kneeling => (crouch, [0.15 + kick, kick - 0.15, sunk, 0.0]),
            Pose::Prone => {
                // On his elbows, unless he is pinned. His arms undo both turns, so that his weapon is level.
                let arch = if figure.is_pinned { 0.08 } else { 0.5 };
                ([0.0, -0.1, 0.0, -0.5 * own], [FRAC_PI_2 - arch + kick, arch, 0.0, -FRAC_PI_2])
            }
            Pose::Fallen { seconds } => {
                let down = (seconds / 0.55).clamp(0.0, 1.0).powi(2);
                let way = if own < 0.6 { 1.0 } else { -1.0 };
                instance.brightness = 1.0 - 0.38 * down;
                ([0.5 * own, -0.9 * own, 0.0, -0.1], [-1.45 * down, 0.0, 0.0, way * FRAC_PI_2 * down])
            }
        };
        if !matches!(self.pose, Pose::Prone | Pose::Fallen { .. }) {
            match figure.weapon {
                None | Some(WeaponLook::Mortar | WeaponLook::Aircraft) => instance.body[0] = EMPTY_HANDED,
                Some(WeaponLook::Grenade) => instance.body[0] = 0.3 + 1.6 * figure.recoil,
                _ => {}
            }
        }
    }
}
