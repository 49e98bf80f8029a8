//! Civilians, as the green squares of neutrals, and animals, as brown dots.

use ares_model::BystanderKind;
use egui::{Painter, Rect, Stroke, StrokeKind, Vec2};

use crate::{
    Bystander, Flat,
    theme::{INK, rgb},
};

pub(super) fn paint(painter: &Painter, flat: &Flat, all: &[Bystander]) {
    let radius = (flat.zoom() * 0.3).clamp(1.5, 8.0);
    for it in all.iter().filter(|it| flat.viewport().expand(radius).contains(flat.to_screen(it.position))) {
        let (centre, fade) = (flat.to_screen(it.position), if it.is_dead { 0.3 } else { 1.0 });
        let stroke = Stroke::new(0.8, INK.gamma_multiply(fade));
        match it.kind {
            BystanderKind::Animal => {
                painter.circle(centre, radius, rgb(0xb08a5a).gamma_multiply(fade), stroke)
            }
            _ => {
                let square = Rect::from_center_size(centre, Vec2::splat(1.8 * radius));
                painter.rect(square, 0.0, rgb(0x9be89b).gamma_multiply(fade), stroke, StrokeKind::Middle)
            }
        };
    }
}
