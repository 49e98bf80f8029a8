//! Shots, shells, explosions and smoke in plan.

use ares_model::{Side, WeaponLook};
use egui::{Painter, Pos2, Rect, Shape, Stroke};
use glam::Vec2;

use super::signs;
use crate::{
    Burst, Flat, Shell, Shot, Smoke,
    theme::{INK, PAPER, rgb, side_colour},
    tracer::Tracer,
};

/// More than these hide the map and slow the frame, so the rest are left out.
const MOST_SHOTS: usize = 2000;
const MOST_ORDNANCE: usize = 500;
/// Automatic fire has a dash in so many points, of which this share is left blank.
const DASH: f32 = 12.0;
const GAP: f32 = 0.35;
const MOST_DASHES: f32 = 24.0;

/// A weapon's fire from one point to another, for a legend to show.
pub fn fire_symbol(weapon: WeaponLook, from: Pos2, to: Pos2) -> Vec<Shape> {
    match weapon {
        WeaponLook::Launcher | WeaponLook::Grenade | WeaponLook::Mortar | WeaponLook::Aircraft => {
            let [from, to] = [from, to].map(|at| Vec2::new(at.x, at.y));
            let shell = Shell::new(Side::Blue, weapon, from, to, 0.9);
            flight(&shell, 8.0, |at| Pos2::new(at.x, at.y))
        }
        _ => line_of_fire(&Tracer::of(weapon), [from, to], 1.6, 1.0).collect(),
    }
}

fn line_of_fire(
    tracer: &Tracer,
    [from, to]: [Pos2; 2],
    width: f32,
    strength: f32,
) -> impl Iterator<Item = Shape> {
    let stroke = Stroke::new(width * tracer.weight, tracer.ink.gamma_multiply(strength));
    let dashes = if tracer.rounds > 1 { (from.distance(to) / DASH).clamp(4.0, MOST_DASHES) as u8 } else { 1 };
    let at = move |part: f32| from.lerp(to, part / (f32::from(dashes) - GAP));
    (0..dashes).map(f32::from).map(move |it| Shape::line_segment([at(it), at(it + 1.0 - GAP)], stroke))
}

pub(super) fn shots(painter: &Painter, flat: &Flat, shots: &[Shot]) {
    let on_screen = shots.iter().map(|shot| (shot, flat.to_screen(shot.from), flat.to_screen(shot.to)));
    let in_view = on_screen.filter(|&(_, from, to)| Rect::from_two_pos(from, to).intersects(flat.viewport()));
    for (shot, from, to) in in_view.take(MOST_SHOTS) {
        let (tracer, left) = (Tracer::of(shot.weapon), 1.0 - shot.age);
        painter.extend(line_of_fire(&tracer, [from, to], if shot.hit { 1.6 } else { 0.9 }, left));
        if shot.hit && flat.zoom() > 3.0 {
            let stroke = (1.5, tracer.ink.gamma_multiply(left));
            painter.circle_stroke(to, flat.zoom() * 0.4 + 2.0 + 4.0 * shot.age, stroke);
        }
    }
}

pub(super) fn shells(painter: &Painter, flat: &Flat, shells: &[Shell]) {
    let in_view = shells.iter().filter(|shell| {
        let [from, to] = [shell.from, shell.to].map(|place| flat.to_screen(place));
        Rect::from_two_pos(from, to).expand(from.distance(to) / 4.0).intersects(flat.viewport())
    });
    for shell in in_view.take(MOST_ORDNANCE) {
        painter.extend(flight(shell, flat.zoom(), |place| flat.to_screen(place)));
    }
}

/// The way that it has come, bowed up the page by its height.
fn flight(shell: &Shell, zoom: f32, project: impl Fn(Vec2) -> Pos2) -> Vec<Shape> {
    const BOW: f32 = 0.6;
    const STEPS: u8 = 14;
    let at = |step: u8| {
        let (place, height) = shell.at(shell.progress * f32::from(step) / f32::from(STEPS));
        project(place - Vec2::Y * height * BOW)
    };
    let (head, size, colour) = (at(STEPS), (zoom * 0.22).clamp(2.0, 5.0), side_colour(shell.side));
    if shell.weapon == WeaponLook::Aircraft {
        let mark = Shape::circle_stroke(project(shell.to), 2.0 * size, (1.5, colour));
        let Some((place, way)) = shell.aircraft() else { return vec![mark] };
        let nose = project(place);
        let along = (project(place + way) - nose).normalized() * 2.0 * size;
        let wing =
            |back: f32, span: f32| [-span, span].map(|side| nose - along * back + along.rot90() * side);
        let lines = [[nose, nose - along * 2.4], wing(0.8, 1.4), wing(2.2, 0.55)];
        return lines
            .map(|ends| Shape::line_segment(ends, (0.8 * size, colour)))
            .into_iter()
            .chain([mark])
            .collect();
    }
    if !shell.is_lobbed() {
        let along = (project(shell.to) - project(shell.from)).normalized() * size;
        let dart = vec![head + along * 1.6, head - along - along.rot90(), head - along + along.rot90()];
        return vec![
            Shape::line_segment([at(0), head], (size, INK.gamma_multiply(0.25))),
            Shape::circle_filled(head - along * 1.5, size * 0.8, rgb(0xff9a1f)),
            Shape::convex_polygon(dart, INK, Stroke::NONE),
        ];
    }
    let mut shapes: Vec<Shape> = if shell.weapon == WeaponLook::Mortar {
        vec![Shape::line((0..=STEPS).map(at).collect(), (1.2, colour.gamma_multiply(0.6)))]
    } else {
        (0..STEPS).step_by(2).map(|step| Shape::circle_filled(at(step), 1.0, colour)).collect()
    };
    let size = if shell.weapon == WeaponLook::Mortar { size * 1.25 } else { size * 0.8 };
    shapes.extend([Shape::circle_filled(head, size + 1.0, PAPER), Shape::circle_filled(head, size, INK)]);
    shapes
}

/// A disc's centre and radius on the screen, if any of it shows.
fn disc(flat: &Flat, place: Vec2, radius: f32) -> Option<(Pos2, f32)> {
    let (centre, radius) = (flat.to_screen(place), (radius * flat.zoom()).max(2.5));
    flat.viewport().expand(radius).contains(centre).then_some((centre, radius))
}

pub(super) fn bursts(painter: &Painter, flat: &Flat, bursts: &[Burst]) {
    let in_view = bursts.iter().filter_map(|burst| Some((burst, disc(flat, burst.place, burst.reach())?)));
    for (burst, (centre, radius)) in in_view.take(MOST_ORDNANCE) {
        painter.extend(signs::burst(centre, radius, burst.age));
    }
}

pub(super) fn smoke(painter: &Painter, flat: &Flat, clouds: &[Smoke]) {
    let in_view = clouds.iter().filter_map(|cloud| Some((cloud, disc(flat, cloud.centre, cloud.radius)?)));
    for (cloud, (centre, radius)) in in_view.take(MOST_ORDNANCE) {
        painter.extend(signs::smoke(centre, radius, cloud.thickness, cloud.shape));
    }
}
