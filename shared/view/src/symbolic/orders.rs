//! The sign of each kind of order.

use std::f32::consts::TAU;

use ares_model::OrderKind;
use egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};

use crate::theme::{INK, PAPER};

/// An attack is broad, a defence ends in a bar, a patrol points both ways and a retreat is dark. An order to hold is a
/// spiked ring on its last point. One to fire is dashed, and ends in a fork for support, a target for a bombardment
/// or a cloud for smoke. A demolition has a cross.
pub fn order_arrow(kind: OrderKind, points: Vec<Pos2>, colour: Color32) -> Vec<Shape> {
    match (kind, &points[..]) {
        (OrderKind::Hold, &[.., place]) => hold(place, 0.0, colour),
        (_, &[.., from, mark]) if (kind.is_fire_order() || kind == OrderKind::Demolish) => {
            fire(kind, from, mark, stroke_of(colour))
        }
        _ => way(kind, points, colour),
    }
}

/// At so many points to a tile, so that it stays clear of the man within it.
pub(super) fn hold(centre: Pos2, zoom: f32, colour: Color32) -> Vec<Shape> {
    const SPIKES: u8 = 8;
    let (radius, stroke) = ((zoom * 0.9).clamp(9.0, 90.0), stroke_of(colour));
    let spikes = (0..SPIKES).map(|spike| {
        let way = Vec2::angled((f32::from(spike) + 0.5) * TAU / f32::from(SPIKES));
        Shape::line_segment([centre + way * radius, centre + way * (radius * 1.15 + 2.5)], stroke)
    });
    spikes.chain([Shape::circle_stroke(centre, radius, stroke)]).collect()
}

fn stroke_of(colour: Color32) -> Stroke {
    Stroke::new(1.8, colour.gamma_multiply(0.8))
}

fn fire(kind: OrderKind, from: Pos2, mark: Pos2, stroke: Stroke) -> Vec<Shape> {
    const HEAD: f32 = 11.0;
    let (along, length) = ((mark - from).normalized(), from.distance(mark));
    let at = |ahead: f32, across: f32| mark + (along * ahead + along.rot90() * across) * HEAD;
    // Dashes grow on a line that is far longer than the screen, so that they stay few.
    let dash = (length / 300.0).max(6.0);
    let shaft = [from, at(-(length / HEAD).min(1.0), 0.0)];
    let mut shapes = Shape::dashed_line(&shaft, Stroke::new(1.4, stroke.color), dash, dash * 0.7);
    match kind {
        OrderKind::Bombard => {
            shapes.push(Shape::circle_stroke(mark, HEAD * 0.6, stroke));
            shapes.extend(
                [Vec2::X, Vec2::Y]
                    .map(|way| Shape::line_segment([mark - way * HEAD, mark + way * HEAD], stroke)),
            );
        }
        OrderKind::Demolish => shapes.extend([-0.7, 0.7].map(|across| {
            Shape::line_segment([at(-0.7, -across), at(0.7, across)], Stroke::new(2.6, stroke.color))
        })),
        OrderKind::Smoke => {
            let billows = [vec2(-0.5, 0.15), vec2(0.5, 0.15), vec2(0.0, -0.2)].map(|by| mark + by * HEAD);
            for (radius, colour) in [(HEAD * 0.58, stroke.color.to_opaque()), (HEAD * 0.44, PAPER)] {
                shapes.extend(billows.map(|centre| Shape::circle_filled(centre, radius, colour)));
            }
        }
        _ => {
            for side in [-1.0, 1.0] {
                shapes.push(Shape::line_segment([at(-1.0, 0.0), at(-0.2, 0.55 * side)], stroke));
                let barb = vec![at(0.35, 0.93 * side), at(-0.42, 0.85 * side), at(0.0, 0.25 * side)];
                shapes.push(Shape::convex_polygon(barb, stroke.color, Stroke::NONE));
            }
        }
    }
    shapes
}

fn way(kind: OrderKind, mut points: Vec<Pos2>, colour: Color32) -> Vec<Shape> {
    let width = if kind == OrderKind::Attack { 5.0 } else { 2.2 };
    let colour = if kind == OrderKind::Retreat { colour.lerp_to_gamma(INK, 0.7) } else { colour };
    let colour = colour.gamma_multiply(0.55);
    let mut shapes = Vec::new();
    for _ in 0..if kind == OrderKind::Patrol { 2 } else { 1 } {
        let [.., before, tip] = &mut points[..] else { break };
        let along = (*tip - *before).normalized();
        let across = along.rot90();
        if kind == OrderKind::Defend {
            let bar = [(-9.0, 5.0), (-9.0, 0.0), (9.0, 0.0), (9.0, 5.0)];
            shapes.push(Shape::line(bar.map(|(x, y)| *tip + across * x - along * y).to_vec(), (2.5, colour)));
        } else {
            let base = *tip - along * (7.0 + width * 1.4_f32).min(tip.distance(*before) * 0.9);
            let barb = across * (3.0 + width);
            shapes.push(Shape::convex_polygon(vec![*tip, base - barb, base + barb], colour, Stroke::NONE));
            *tip = base;
        }
        points.reverse();
    }
    shapes.push(Shape::line(points, (width, colour)));
    shapes
}
