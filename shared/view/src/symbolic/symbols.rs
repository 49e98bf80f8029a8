//! Military symbols. Blue is framed by a rectangle and red by a diamond, so colour is never the only clue.

use ares_model::{Rank, Side};
use egui::{Color32, Pos2, Shape, Stroke, Vec2, epaint::shape_transform::adjust_colors, vec2};

use crate::theme::{INK, side_colour};

/// The corners of a side's frame, clockwise. Both have about the area of a square of `radius` times two.
pub(super) fn frame(side: Side, radius: f32) -> [Vec2; 4] {
    let corners = match side {
        Side::Red => [(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
        Side::Blue => [(-0.95, -0.95), (0.95, -0.95), (0.95, 0.95), (-0.95, 0.95)],
    };
    corners.map(|(x, y)| vec2(x, y) * radius)
}

pub(crate) fn outline(side: Side, centre: Pos2, radius: f32) -> Vec<Pos2> {
    frame(side, radius).map(|corner| centre + corner).to_vec()
}

/// One man: a Captain bears a dot, a Colonel two bars and a General a star.
pub fn unit_symbol(side: Side, rank: Rank, centre: Pos2, radius: f32) -> Vec<Shape> {
    let edge = Stroke::new((radius / 7.0).clamp(0.7, 1.6), INK);
    let mut shapes = vec![Shape::convex_polygon(outline(side, centre, radius), side_colour(side), edge)];
    let at = |x: f32, y: f32| centre + vec2(x, y) * radius;
    let white = Color32::WHITE;
    match rank {
        Rank::Grunt => {}
        Rank::Captain => shapes.push(Shape::circle_filled(centre, radius * 0.38, white)),
        Rank::Colonel => shapes.extend(
            [-0.27, 0.27].map(|x| Shape::line_segment([at(x, -0.5), at(x, 0.5)], (radius * 0.28, white))),
        ),
        Rank::General => shapes.extend((0..5).map(|point| {
            let ray = |fifths: f32, length: f32| {
                let angle = (point as f32 + fifths) * std::f32::consts::TAU / 5.0;
                at(angle.sin() * length, -angle.cos() * length)
            };
            let kite = vec![ray(2.5, 0.15), ray(-0.5, 0.3), ray(0.0, 0.76), ray(0.5, 0.3)];
            Shape::convex_polygon(kite, white, Stroke::NONE)
        })),
    }
    shapes
}

/// An officer with his men: crossed belts for infantry, under a dot for a squad, a cross for a brigade and two
/// for an army.
pub fn group_symbol(side: Side, officer: Rank, centre: Pos2, radius: f32) -> Vec<Shape> {
    let width = (radius / 6.0).min(1.2);
    let widen = if side == Side::Blue { vec2(1.25, 0.85) } else { Vec2::splat(1.0) };
    let corners = frame(side, radius).map(|corner| centre + corner * widen);
    let mut shapes =
        vec![Shape::convex_polygon(corners.to_vec(), side_colour(side), Stroke::new(width, INK))];
    let ends: [Pos2; 4] = std::array::from_fn(|at| match side {
        Side::Blue => corners[at].lerp(centre, 0.1),
        Side::Red => corners[at].lerp(corners[(at + 1) % 4], 0.5).lerp(centre, 0.1),
    });
    shapes.extend([0, 1].map(|at| Shape::line_segment([ends[at], ends[at + 2]], (width, Color32::WHITE))));
    let above = Pos2::new(centre.x, corners[0].y - radius * 0.6);
    let crosses: &[f32] = match officer {
        Rank::General => &[-0.42, 0.42],
        Rank::Colonel => &[0.0],
        _ => &[],
    };
    shapes.extend(
        crosses
            .iter()
            .flat_map(|x| cross(above + vec2(x * radius, 0.0), radius * 0.32, Stroke::new(width, INK))),
    );
    shapes.extend(crosses.is_empty().then(|| Shape::circle_filled(above, radius * 0.28, INK)));
    shapes
}

/// The same shapes, showing only so much.
pub(crate) fn faded(mut shapes: Vec<Shape>, opacity: f32) -> Vec<Shape> {
    for shape in &mut shapes {
        adjust_colors(shape, move |colour| *colour = colour.gamma_multiply(opacity));
    }
    shapes
}

pub(crate) fn cross(centre: Pos2, radius: f32, stroke: Stroke) -> [Shape; 2] {
    [vec2(radius, radius), vec2(radius, -radius)]
        .map(|arm| Shape::line_segment([centre - arm, centre + arm], stroke))
}
