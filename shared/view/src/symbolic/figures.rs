//! What a man's symbol says beside his side and rank: his kind, his weapon, and how he bears fire.

use std::f32::consts::TAU;

use ares_model::{KindLook, Rank, Side, WeaponLook};
use egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::{signs::Sign, symbols::unit_symbol};
use crate::{
    Figure, Pose,
    theme::{INK, PAPER, rgb, side_colour},
};

const PINNED: Color32 = rgb(0xff9a1f);
/// A shallower scrape is not drawn.
pub(crate) const LEAST_SCRAPE: f32 = 0.25;

/// As [`unit_symbol`], with the sign of his kind: within a Grunt's frame, and on a tag beside an officer's.
/// A rifleman has none.
pub fn kind_symbol(side: Side, rank: Rank, kind: KindLook, centre: Pos2, radius: f32) -> Vec<Shape> {
    let mut shapes = unit_symbol(side, rank, centre, radius);
    if rank == Rank::Grunt {
        shapes.extend(glyph(kind, centre, radius, Color32::WHITE));
    } else if kind != KindLook::Rifleman {
        let (tag, radius) = (centre + vec2(1.15, -1.15) * radius, radius * 0.7);
        shapes.push(Shape::circle_filled(tag, radius, PAPER));
        shapes.extend(glyph(kind, tag, radius, INK));
    }
    shapes
}

/// One man in full, as the staff map draws him from close by.
pub fn figure_symbol(figure: &Figure, centre: Pos2, radius: f32) -> Vec<Shape> {
    let mut shapes = Vec::new();
    if figure.dug_in > LEAST_SCRAPE {
        shapes.extend(own_hole(centre, radius));
    }
    if figure.is_pinned {
        shapes.extend(pinned(centre, radius));
    }
    shapes.extend(limbs(figure, centre, radius));
    shapes.extend(kind_symbol(figure.side, figure.rank, figure.kind, centre, radius));
    shapes
}

fn glyph(kind: KindLook, centre: Pos2, radius: f32, colour: Color32) -> Vec<Shape> {
    let at = |(x, y): (f32, f32)| centre + vec2(x, y) * radius;
    let stroke = Stroke::new((radius * 0.22).max(1.0), colour);
    let line = |points: &[(f32, f32)]| Shape::line(points.iter().copied().map(at).collect(), stroke);
    let oval =
        || Shape::ellipse_stroke(centre, vec2(0.66, 0.38) * radius, Stroke::new(stroke.width * 0.8, colour));
    match kind {
        KindLook::Gunner => {
            let corners = [(0.0, -0.66), (0.58, 0.4), (-0.58, 0.4)].map(at);
            vec![Shape::convex_polygon(corners.to_vec(), colour, Stroke::NONE)]
        }
        KindLook::Sniper => vec![line(&[(-0.7, 0.0), (0.7, 0.0)]), line(&[(0.0, -0.7), (0.0, 0.7)])],
        KindLook::Mortar => vec![line(&[(0.0, -0.72), (0.0, 0.36)]), line(&[(-0.56, 0.36), (0.56, 0.36)])],
        KindLook::AntiTank => vec![line(&[(-0.52, -0.36), (0.0, 0.5), (0.52, -0.36)])],
        KindLook::Scout => vec![line(&[(-0.52, 0.52), (0.52, -0.52)])],
        KindLook::Engineer => vec![
            line(&[(-0.52, 0.36), (-0.52, -0.26), (0.52, -0.26), (0.52, 0.36)]),
            line(&[(0.0, -0.26), (0.0, 0.36)]),
        ],
        // The signs for motorised troops, armoured infantry, armour, artillery and rotary wings.
        KindLook::Truck => {
            let wheel = |x| Shape::circle_filled(at((x, 0.3)), radius * 0.22, colour);
            vec![line(&[(-0.58, -0.2), (0.58, -0.2)]), wheel(-0.34), wheel(0.34)]
        }
        KindLook::Carrier => {
            vec![oval(), line(&[(-0.3, 0.3), (0.3, -0.3)]), line(&[(-0.3, -0.3), (0.3, 0.3)])]
        }
        KindLook::Tank => vec![oval()],
        KindLook::Howitzer => vec![Shape::circle_filled(centre, radius * 0.42, colour)],
        KindLook::Gunship => {
            vec![line(&[(-0.6, -0.34), (0.6, 0.34), (0.6, -0.34), (-0.6, 0.34), (-0.6, -0.34)])]
        }
        _ => Vec::new(),
    }
}

/// A vehicle's outline, under its frame.
fn hull(figure: &Figure, centre: Pos2, radius: f32) -> Shape {
    let ahead = egui::Vec2::angled((figure.hull - 90.0).to_radians());
    let corners =
        [(1.9, -0.8), (2.2, 0.0), (1.9, 0.8), (1.5, 1.15), (-1.9, 1.15), (-1.9, -1.15), (1.5, -1.15)];
    let corners = corners.map(|(along, across)| centre + (ahead * along - ahead.rot90() * across) * radius);
    Shape::convex_polygon(
        corners.to_vec(),
        side_colour(figure.side).lerp_to_gamma(PAPER, 0.6),
        Stroke::new(1.0, INK),
    )
}

/// What sticks out from under his frame: his weapon the way that he faces, and his legs if he lies flat.
pub(super) fn limbs(figure: &Figure, centre: Pos2, radius: f32) -> Vec<Shape> {
    let ahead = vec2(figure.heading().x, figure.heading().y);
    // In lengths and widths of a rifle.
    let (length, width) = (radius * 2.0 + 1.5, (radius / 4.0).clamp(1.3, 3.0));
    let at = |along: f32, across: f32| centre + (ahead * along + ahead.rot90() * across) * length;
    let barrel =
        |along: f32, weight: f32| Shape::line_segment([centre, at(along, 0.0)], (width * weight, INK));
    let mut shapes = match figure.weapon {
        None => vec![Shape::line_segment([centre, at(0.85, 0.0)], (width, INK.gamma_multiply(0.35)))],
        Some(WeaponLook::Carbine) => vec![barrel(0.82, 1.0)],
        Some(WeaponLook::MachineGun) => {
            vec![barrel(1.25, 1.3), Shape::line_segment([at(1.0, -0.27), at(1.0, 0.27)], (width, INK))]
        }
        Some(WeaponLook::SniperRifle) => vec![barrel(1.55, 0.75)],
        Some(WeaponLook::Launcher) => {
            let head = vec![at(1.4, 0.0), at(0.95, -0.25), at(0.95, 0.25)];
            vec![barrel(1.0, 1.7), Shape::convex_polygon(head, INK, Stroke::NONE)]
        }
        Some(WeaponLook::Grenade) => {
            vec![barrel(0.9, 0.7), Shape::circle_filled(at(0.95, 0.0), length * 0.18, INK)]
        }
        Some(WeaponLook::Mortar) => {
            vec![barrel(0.85, 1.5), Shape::circle_stroke(at(1.02, 0.0), length * 0.17, (width * 0.8, INK))]
        }
        Some(WeaponLook::Aircraft) => {
            let wings = vec![at(0.85, -0.35), at(1.2, 0.0), at(0.85, 0.35)];
            vec![barrel(1.2, 0.7), Shape::line(wings, (width, INK))]
        }
        Some(_) => vec![barrel(1.05, 1.0)],
    };
    if figure.kind.is_vehicle() {
        shapes.insert(0, hull(figure, centre, radius));
    } else if figure.pose == Pose::Prone {
        let legs = Stroke::new(radius * 0.5, side_colour(figure.side).lerp_to_gamma(INK, 0.3));
        shapes.extend([-0.25, 0.25].map(|across| Shape::line_segment([centre, at(-0.95, across)], legs)));
    }
    shapes
}

/// Wide enough to show round a frame of this radius.
pub(super) fn own_hole(centre: Pos2, radius: f32) -> Vec<Shape> {
    Sign::Foxhole.symbol(centre, radius * 3.9)
}

/// A jagged flash, which shows all round a frame of this radius.
pub(crate) fn pinned(centre: Pos2, radius: f32) -> Vec<Shape> {
    star(centre, radius * 1.9 + 1.5, PINNED)
}

pub(super) fn star(centre: Pos2, radius: f32, colour: Color32) -> Vec<Shape> {
    const POINTS: u8 = 9;
    let ray =
        |point: f32, length: f32| centre + Vec2::angled(point * TAU / f32::from(POINTS)) * radius * length;
    let spike = |point: f32| {
        let kite = vec![centre, ray(point - 0.5, 0.62), ray(point, 1.0), ray(point + 0.5, 0.62)];
        Shape::convex_polygon(kite, colour, Stroke::NONE)
    };
    (0..POINTS).map(f32::from).map(spike).collect()
}
