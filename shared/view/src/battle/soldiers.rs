//! Turns figures into posed models.

use std::f32::consts::{FRAC_PI_2, TAU};

use ares_model::{Ground, Rank};
use egui::Pos2;
use glam::Vec3;

use super::{
    Lens,
    instance::{Crowd, Instance},
    models::{Kit, Model},
    noise::scramble,
    surface::on_ground,
};
use crate::{Figure, Pose, Scene, sketch::opacity, thinning::Thinning};

/// Soldiers are larger than life, as on a model table.
const LIFE_SIZE: f32 = 1.3;
/// How tall a man is drawn from close by, in tiles.
pub(super) const STATURE: f32 = 0.93 * LIFE_SIZE;

/// How much larger still a man is drawn at a point, so that he stays to be seen from afar.
pub(super) fn enlargement(lens: &Lens, feet: Vec3) -> f32 {
    let points_per_tile = lens.scale_at(lens.eye.distance(feet));
    if lens.wearer.is_some() { 1.0 / LIFE_SIZE } else { (22.0 / points_per_tile).max(1.0).sqrt().min(6.0) }
}

pub(super) fn eye_height(figure: &Figure) -> f32 {
    match figure.pose {
        Pose::Fallen { .. } => 0.25,
        Pose::Kneeling => 0.6,
        _ => 0.85,
    }
}

/// Where a man's feet and the top of his head are drawn.
pub(super) fn extent(lens: &Lens, ground: &Ground, figure: &Figure) -> (Vec3, Vec3) {
    let feet = on_ground(ground, figure.position);
    let stature = if figure.pose == Pose::Kneeling { STATURE * 0.78 } else { STATURE };
    (feet, feet + Vec3::Y * stature * enlargement(lens, feet))
}

/// The centre and radius of the symbol over an officer's head. Lower ranks lose theirs first with distance.
pub(super) fn badge(lens: &Lens, figure: &Figure, head: Vec3) -> Option<(Pos2, f32)> {
    /// Points to a tile, from which his cap says as much.
    const UNMISTAKABLE: f32 = 130.0;
    let (radius, from_scale) = match figure.rank {
        Rank::Grunt => return None,
        Rank::Captain => (4.5, 4.0),
        Rank::Colonel => (5.5, 1.2),
        Rank::General => (7.0, 0.0),
    };
    let shows =
        lens.wearer.is_none() && (from_scale..UNMISTAKABLE).contains(&lens.scale_at(lens.eye.distance(head)));
    Some((lens.project(head).filter(|_| shows)? - egui::vec2(0.0, radius * 1.3 + 4.0), radius))
}

/// The soldiers in view: the living, the dead, and those only remembered.
/// `detail` scales the distances at which they become simpler.
pub(super) fn muster(lens: &Lens, scene: &Scene, detail: f32) -> [Crowd; 3] {
    let planes = lens.planes();
    // A small battle can afford its men more triangles.
    let detail = detail * if scene.figures.len() <= 2000 { 1.5 } else { 0.5 };
    let mut thinning = [(); 2].map(|()| Thinning::new(lens.viewport().expand(10.0), 4.0));
    let [mut living, mut dead, mut ghosts] = [(); 3].map(|()| Crowd::default());
    for figure in scene.figures.iter().filter(|figure| Some(figure.id) != lens.wearer) {
        let feet = on_ground(&scene.ground, figure.position);
        let scale = lens.scale_at(lens.eye.distance(feet));
        let size = LIFE_SIZE * enlargement(lens, feet);
        if planes.iter().any(|plane| plane.dot(feet.extend(1.0)) < -2.0 * size) {
            continue;
        }
        let model = match scale * detail {
            ..4.0 => Model::Pawn(figure.side),
            ..24.0 => Model::FarSoldier(figure.side),
            _ => Model::Soldier(figure.side, kit(figure)),
        };
        let thinning = &mut thinning[usize::from(figure.is_alive())];
        if matches!(model, Model::Pawn(_))
            && !lens.project(feet).is_some_and(|at| thinning.admits(at, figure.side))
        {
            continue;
        }
        let mut instance = Instance::new(feet, figure.facing.to_radians(), size);
        strike_pose(&mut instance, figure, scene.seconds);
        if figure.fade > 0.0 {
            instance.brightness = opacity(figure.fade);
            ghosts.add(model, instance);
        } else {
            if figure.is_alive() { &mut living } else { &mut dead }.add(model, instance);
        }
    }
    [living, dead, ghosts]
}

fn kit(figure: &Figure) -> Kit {
    match (figure.rank, scramble(figure.id.index() as u32, 1)) {
        (Rank::General, _) => Kit::General,
        (Rank::Colonel, _) => Kit::Colonel,
        (Rank::Captain, _) => Kit::Captain,
        (_, ..0.15) => Kit::Gunner,
        (_, ..0.32) => Kit::Scout,
        (_, ..0.42) => Kit::Signaller,
        _ => Kit::Rifleman,
    }
}

fn strike_pose(instance: &mut Instance, figure: &Figure, seconds: f32) {
    const CARRY: f32 = -0.65;
    let own = scramble(figure.id.index() as u32, 2);
    let (swing, lift) = ((seconds * 1.9 + own) * TAU).sin_cos();
    let stride =
        [0.7 * swing + 0.15, -0.3 - 0.9 * lift.max(0.0), 0.15 - 0.7 * swing, -0.3 + 0.9 * lift.min(0.0)];
    let bob = 0.03 + 0.07 * swing * swing;
    let kick = figure.recoil * 0.12;
    (instance.legs, instance.body) = match figure.pose {
        Pose::Standing => ([0.08, -0.05, -0.06, 0.0], [CARRY + 0.2 * own, 0.0, 0.0, 0.0]),
        Pose::Walking => (stride, [CARRY + 0.3 + 0.1 * swing, -0.2, bob, 0.0]),
        Pose::Advancing => (stride, [0.2 + kick, kick - 0.2, bob, 0.0]),
        Pose::Aiming => ([0.42, -0.35, -0.25, -0.1], [0.12 + kick, kick - 0.12, 0.04, 0.0]),
        Pose::Kneeling => ([1.5, -1.45, -0.1, -1.45], [0.15 + kick, kick - 0.15, 0.38, 0.0]),
        Pose::Fallen { seconds } => {
            let down = (seconds / 0.55).clamp(0.0, 1.0).powi(2);
            let way = if own < 0.6 { 1.0 } else { -1.0 };
            instance.brightness = 1.0 - 0.38 * down;
            ([0.5 * own, -0.9 * own, 0.0, -0.1], [-1.45 * down, 0.0, 0.0, way * FRAC_PI_2 * down])
        }
    };
}
