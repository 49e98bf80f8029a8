//! The names of places and objectives, and how far a side has got with taking one.

use std::f32::consts::TAU;

use egui::Stroke;
use glam::Vec2;

use super::Pen;
use crate::{
    Scene, place_of,
    theme::{INK, side_colour},
};

/// Places are not outlined once they are smaller than so many points.
const LEAST_RIM: f32 = 9.0;

pub(super) fn outlines(pen: &Pen, scene: &Scene) {
    for place in &scene.places {
        let centre = place_of(place.tile);
        if place.radius * pen.scale_at(centre) > LEAST_RIM
            && let Some(rim) = pen.circle(centre, place.radius, 0.0)
        {
            pen.dashes(&rim, Stroke::new(1.0, INK.gamma_multiply(0.45)));
        }
    }
    for (objective, banner) in scene.objectives.iter().zip(&scene.banners) {
        let Some((side, share)) = banner.claim else { continue };
        let rim = |step: u8| {
            place_of(objective.tile)
                + Vec2::from_angle(TAU * (share * f32::from(step) / 40.0 - 0.25)) * objective.radius.max(0.5)
        };
        if let Some(arc) = pen.trace((0..=40).map(rim)) {
            pen.painter.line(arc, Stroke::new(4.5, side_colour(side)));
        }
    }
}

/// Each stands at the edge of its ground, which leaves the men on it to be seen.
pub(super) fn names(pen: &mut Pen, scene: &Scene) {
    // No name may stand on another objective.
    for centre in scene.objectives.iter().filter_map(|it| pen.project(place_of(it.tile))).collect::<Vec<_>>()
    {
        pen.reserve(egui::Rect::from_center_size(centre, egui::Vec2::splat(6.0)));
    }
    let objectives =
        scene.objectives.iter().zip(&scene.banners).map(|(it, banner)| {
            (it.tile, it.radius, &*banner.caption, if banner.is_open { 1.0 } else { 0.4 })
        });
    let is_lettered = |place: &&ares_model::Place| {
        let mut twins =
            scene.objectives.iter().zip(&scene.banners).filter(|(objective, _)| objective.tile == place.tile);
        !twins.any(|(_, banner)| banner.caption.contains(place.label.text()))
    };
    let places = scene
        .places
        .iter()
        .filter(is_lettered)
        .map(|place| (place.tile, place.radius, place.label.text(), 0.7));
    for (tile, radius, name, opacity) in objectives.chain(places) {
        let Some(centre) = pen.project(place_of(tile)) else { continue };
        pen.title(centre, pen.half_height(place_of(tile), radius).clamp(4.0, 70.0), name, opacity);
    }
}
