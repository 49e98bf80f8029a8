//! Turns a vehicle's figure into a hull and what turns on it.

use ares_model::{Ground, KindLook};
use glam::Vec3;

use super::{
    instance::{Crowd, Instance},
    models::Model,
    surface::{height_at, on_ground},
};
use crate::{Figure, Pose, Shell};

/// In tiles.
const FLYING_HEIGHT: f32 = 6.0;
/// In radians a second.
const ROTOR_SPEED: f32 = 19.0;
/// The seconds that one takes to fall.
const CRASHING: f32 = 1.5;
const BURNT: f32 = 0.3;

/// How far it is off the ground.
pub(super) fn lift(figure: &Figure) -> f32 {
    match figure.pose {
        _ if figure.kind != KindLook::Gunship => 0.0,
        Pose::Fallen { seconds } => FLYING_HEIGHT * (1.0 - (seconds / CRASHING).powi(2)).max(0.0),
        _ => FLYING_HEIGHT,
    }
}

/// `brightness` is that of a whole one.
pub(super) fn add(
    crowd: &mut Crowd,
    figure: &Figure,
    ground: &Ground,
    size: f32,
    brightness: f32,
    seconds: f32,
) {
    let (place, hull) =
        (on_ground(ground, figure.position) + Vec3::Y * lift(figure), figure.hull.to_radians());
    let ahead = glam::Vec2::new(hull.sin(), -hull.cos()) * 0.7;
    let pitch =
        (height_at(ground, figure.position + ahead) - height_at(ground, figure.position - ahead)).atan2(1.4);
    let (hull, top) = match figure.kind {
        KindLook::Gunship if figure.is_alive() => (figure.facing.to_radians(), seconds * ROTOR_SPEED),
        _ => (hull, figure.facing.to_radians()),
    };
    for (model, yaw) in
        [(Model::Hull(figure.side, figure.kind), hull), (Model::Top(figure.side, figure.kind), top)]
    {
        let mut instance = Instance::new(place, yaw, size);
        instance.brightness = if figure.is_alive() { brightness } else { BURNT };
        instance.body[3] =
            if lift(figure) > 0.0 { 0.0 } else { pitch * (yaw - hull).cos() + 0.04 * figure.recoil };
        crowd.add(model, instance);
    }
}

/// That of an air strike, if it is on its run.
pub(super) fn add_aircraft(crowd: &mut Crowd, shell: &Shell, ground: &Ground) {
    /// It dives by so many tiles for each that it flies.
    const DIVE: f32 = 0.15;
    const SIZE: f32 = 1.6;
    let Some((place, way)) = shell.aircraft() else { return };
    let height = on_ground(ground, shell.to).y + FLYING_HEIGHT + DIVE * place.distance(shell.to);
    crowd.add(
        Model::Aircraft(shell.side),
        Instance::new(Vec3::new(place.x, height, place.y), way.x.atan2(-way.y), SIZE),
    );
}
