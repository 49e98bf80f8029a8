//! Turns figures into posed models.

use ares_model::{Ground, KindLook, Rank, WeaponLook};
use egui::Pos2;
use glam::Vec3;

use super::{
    Lens,
    instance::{Crowd, Instance},
    land::Land,
    models::Model,
    posture::Posture,
    surface::{height_at, on_ground},
};
use crate::{Figure, Pose, Scene, sketch::opacity, thinning::Thinning};

/// Soldiers are larger than life, as on a model table.
const LIFE_SIZE: f32 = 1.3;
/// How tall a man is drawn from close by, in tiles.
pub(super) const STATURE: f32 = 0.93 * LIFE_SIZE;
/// From the heels to the middle of a man of life size who lies flat, in tiles.
const HALF_LENGTH: f32 = 0.45;
/// Points to a tile, times the detail, from which a man has all his gear.
const NEAR_FROM: f32 = 24.0;

/// How much larger still a man is drawn at a point, so that he stays to be seen from afar.
pub(super) fn enlargement(lens: &Lens, feet: Vec3) -> f32 {
    let points_per_tile = lens.scale_at(lens.eye.distance(feet));
    if lens.wearer.is_some() { 1.0 / LIFE_SIZE } else { (22.0 / points_per_tile).max(1.0).sqrt().min(6.0) }
}

pub(super) fn eye_height(figure: &Figure) -> f32 {
    super::vehicles::lift(figure)
        + match figure.pose {
            Pose::Fallen { .. } | Pose::Prone => 0.25,
            Pose::Kneeling => 0.6,
            _ => 0.85,
        }
}

/// Where a man's feet and the top of his head are drawn.
pub(super) fn extent(lens: &Lens, ground: &Ground, figure: &Figure) -> (Vec3, Vec3) {
    let feet = on_ground(ground, figure.position);
    let feet = feet + Vec3::Y * super::vehicles::lift(figure);
    let stature = STATURE * if figure.kind.is_vehicle() { 1.0 } else { Posture::of(figure).head() };
    (feet, feet + Vec3::Y * stature * enlargement(lens, feet))
}

/// The centre and radius of the symbol over an officer's or a specialist's head. Lower ranks lose theirs first with distance.
pub(super) fn badge(lens: &Lens, figure: &Figure, head: Vec3) -> Option<(Pos2, f32)> {
    /// Points to a tile, from which his cap and his gear say as much.
    const UNMISTAKABLE: f32 = 130.0;
    let (radius, from_scale) = match figure.rank {
        Rank::Grunt if figure.kind == KindLook::Rifleman => return None,
        Rank::Grunt => (4.5, 11.0),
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
pub(super) fn muster(lens: &Lens, scene: &Scene, land: &Land, detail: f32) -> [Crowd; 3] {
    let planes = lens.planes();
    // A small battle can afford its men more triangles.
    let detail = detail * if scene.figures.len() <= 2000 { 1.5 } else { 0.5 };
    let mut thinning = [(); 2].map(|()| Thinning::new(lens.viewport().expand(10.0), 4.0));
    let [mut living, mut dead, mut ghosts] = [(); 3].map(|()| Crowd::default());
    for figure in scene.figures.iter().filter(|figure| Some(figure.id) != lens.wearer) {
        let feet = on_ground(&scene.ground, figure.position);
        let scale = lens.scale_at(lens.eye.distance(feet));
        let size = LIFE_SIZE * enlargement(lens, feet);
        if planes
            .iter()
            .any(|plane| plane.dot(feet.extend(1.0)) < -2.0 * size - super::vehicles::lift(figure))
        {
            continue;
        }
        if figure.kind.is_vehicle() {
            let crowd = if figure.fade > 0.0 {
                &mut ghosts
            } else if figure.is_alive() {
                &mut living
            } else {
                &mut dead
            };
            super::vehicles::add(crowd, figure, &scene.ground, size, opacity(figure.fade), scene.seconds);
            continue;
        }
        let (posture, is_near) = (Posture::on(land, figure), scale * detail >= NEAR_FROM);
        let model = match scale * detail {
            ..4.0 => Model::Pawn(figure.side),
            ..NEAR_FROM => Model::FarSoldier(figure.side, figure.kind),
            _ => Model::Soldier(figure.side, figure.rank, figure.kind),
        };
        let thinning = &mut thinning[usize::from(figure.is_alive())];
        if matches!(model, Model::Pawn(_))
            && !lens.project(feet).is_some_and(|at| thinning.admits(at, figure.side))
        {
            continue;
        }
        let mut upright = Instance::new(feet, figure.facing.to_radians(), size);
        let mut instance = match posture.pose {
            // A model turns about its feet, and he must lie across his tile and not beyond it.
            Pose::Prone => {
                let heels = figure.position - figure.heading() * size * HALF_LENGTH;
                Instance::new(on_ground(&scene.ground, heels), figure.facing.to_radians(), size)
            }
            _ => upright,
        };
        posture.strike(&mut instance, scene.seconds);
        if posture.pose == Pose::Prone {
            let along = figure.heading() * size * HALF_LENGTH;
            let [heels, head] = [-along, along].map(|by| height_at(&scene.ground, figure.position + by));
            instance.body[3] += (head - heels).atan2(2.0 * size * HALF_LENGTH);
        }
        let crowd = if figure.fade > 0.0 {
            (instance.brightness, upright.brightness) = (opacity(figure.fade), opacity(figure.fade));
            &mut ghosts
        } else if figure.is_alive() {
            &mut living
        } else {
            &mut dead
        };
        crowd.add(model, instance);
        let is_at_rest = !matches!(figure.pose, Pose::Walking | Pose::Advancing | Pose::Fallen { .. });
        match figure.weapon.filter(|_| is_near) {
            Some(WeaponLook::Mortar) if is_at_rest => crowd.add(Model::MortarSetUp, upright),
            Some(weapon) => crowd.add(Model::Weapon(weapon), instance),
            None => {}
        }
    }
    for shell in &scene.ordnance.shells {
        super::vehicles::add_aircraft(&mut living, shell, &scene.ground);
    }
    for it in &scene.bystanders {
        let feet = on_ground(&scene.ground, it.position);
        let mut instance = Instance::new(feet, it.facing.to_radians(), LIFE_SIZE * enlargement(lens, feet));
        let model =
            if it.kind == ares_model::BystanderKind::Animal { Model::Animal } else { Model::Civilian };
        instance.body[3] = if it.is_dead { std::f32::consts::FRAC_PI_2 } else { 0.0 };
        if it.is_dead { &mut dead } else { &mut living }.add(model, instance);
    }
    [living, dead, ghosts]
}
