//! What is ruled over the map: grids, objectives, orders, routes and the chain of command.

use ares_model::{Ground, OrderKind, Rank};
use egui::{Align2, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::Vec2;

use super::orders::{hold, order_arrow};
use crate::{
    Flat, Scene, place_of,
    theme::{INK, OBJECTIVE, side_colour},
};

/// More links than this are drawn without smoothing, which would slow the frame.
const SMOOTH_LINKS: usize = 1000;
/// Points to a tile, from which an order to hold is marked.
const HOLD_FROM: f32 = 3.5;

pub(super) fn tile_grid(painter: &Painter, flat: &Flat, ground: &Ground) {
    let strength = ((flat.zoom() - 7.0) / 100.0).min(0.13);
    if strength <= 0.0 {
        return;
    }
    let stroke = Stroke::new(1.0 / painter.pixels_per_point(), INK.gamma_multiply(strength));
    let area = flat.map_rect(ground).intersect(flat.viewport());
    let first = flat.tile_rect(flat.tile_at(area.min)).max;
    let steps =
        |from: f32, to: f32| (0..).map(move |n| from + n as f32 * flat.zoom()).take_while(move |&at| at < to);
    painter.extend(steps(first.x, area.max.x).map(|x| Shape::vline(x, area.y_range(), stroke)));
    painter.extend(steps(first.y, area.max.y).map(|y| Shape::hline(area.x_range(), y, stroke)));
}

pub(super) fn staff_grid(painter: &Painter, map: Rect) {
    let stroke = Stroke::new(1.0, INK.gamma_multiply(0.3));
    let corner = map.min.max(painter.clip_rect().min) + vec2(3.0, 2.0);
    for (step, letter) in ('A'..='J').enumerate() {
        let (line, middle) = [0.0, 0.5].map(|by| map.min + map.size() * (step as f32 + by) / 10.0).into();
        painter.vline(line.x, map.y_range(), stroke);
        painter.hline(map.x_range(), line.y, stroke);
        let font = FontId::proportional(11.0);
        painter.text(Pos2::new(middle.x, corner.y), Align2::CENTER_TOP, letter, font.clone(), INK);
        painter.text(Pos2::new(corner.x, middle.y), Align2::LEFT_CENTER, step + 1, font, INK);
    }
}

pub(super) fn objectives(painter: &Painter, flat: &Flat, scene: &Scene) {
    for (place, objective) in scene.objectives.iter().enumerate() {
        let colour = scene.objective_colour(place).unwrap_or(OBJECTIVE);
        let colour = if scene.banners.get(place).is_none_or(|banner| banner.is_open) {
            colour
        } else {
            colour.gamma_multiply(0.4)
        };
        let centre = flat.to_screen(place_of(objective.tile));
        let radius = (objective.radius.max(0.5) * flat.zoom()).max(3.0);
        painter.circle(centre, radius, colour.gamma_multiply(0.09), (1.5, colour.gamma_multiply(0.8)));
        if radius > 8.0 {
            let top = centre - vec2(0.0, 14.0);
            let pennant = vec![top, top + vec2(10.0, 3.5), top + vec2(0.0, 7.0)];
            painter.add(Shape::convex_polygon(pennant, colour, Stroke::NONE));
            painter.line_segment([centre, top], (1.4, INK));
        }
    }
}

/// `project` gives the point on the screen of a place, unless that is behind the camera.
pub(crate) fn orders_and_routes(painter: &Painter, scene: &Scene, project: impl Fn(Vec2) -> Option<Pos2>) {
    let in_view = |places: &[Vec2]| {
        let mut bounds = Rect::NOTHING;
        places.iter().try_for_each(|&place| project(place).map(|point| bounds.extend_with(point)))?;
        (bounds.size().max_elem() > 10.0 && bounds.expand(10.0).intersects(painter.clip_rect())).then(|| {
            let mut points: Vec<Pos2> = places.iter().filter_map(|&place| project(place)).collect();
            points.dedup_by(|a, b| a.distance_sq(*b) < 4.0);
            points
        })
    };
    let routes = scene.routes.iter().filter_map(|route| Some((route, in_view(&route.points)?)));
    let (bold, faint) = routes.partition(|(route, _)| route.bold);
    for (route, points) in thinned(faint).chain(thinned(bold)) {
        let (width, strength) = if route.bold { (2.4, 0.9) } else { (1.0, 0.4) };
        let stroke = Stroke::new(width, side_colour(route.side).gamma_multiply(strength));
        if route.is_outline {
            // Only where it is in view, since a long one would have a great many dashes.
            let in_view =
                points.windows(2).filter(|leg| painter.clip_rect().intersects(Rect::from_points(leg)));
            in_view.for_each(|leg| {
                painter.extend(Shape::dashed_line(
                    leg,
                    stroke,
                    5.0,
                    (leg[0].distance(leg[1]) / 200.0).max(5.0),
                ))
            });
        } else {
            painter.line(points, stroke);
        }
    }
    let (holds, others): (Vec<_>, Vec<_>) = scene.orders.iter().partition(|it| it.kind == OrderKind::Hold);
    let orders = others.into_iter().filter_map(|order| Some((order, in_view(&order.points)?)));
    for (order, points) in thinned(orders.collect()) {
        let colour = side_colour(order.side).gamma_multiply(if order.is_faint { 0.4 } else { 1.0 });
        painter.extend(order_arrow(order.kind, points, colour));
    }
    // These have a place and no length.
    let holds = holds.into_iter().filter_map(|order| {
        let place = *order.points.last()?;
        let at = project(place).filter(|&at| painter.clip_rect().contains(at))?;
        let zoom = at.distance(project(place + Vec2::X)?);
        (zoom > HOLD_FROM).then_some((order.side, at, zoom))
    });
    for (side, at, zoom) in thinned(holds.collect()) {
        painter.extend(hold(at, zoom, side_colour(side)));
    }
}

/// The first of many lines and an even spread of the rest: as many as a map can bear.
fn thinned<T>(all: Vec<T>) -> impl Iterator<Item = T> {
    const MOST: usize = 200;
    let step = all.len().div_ceil(MOST).max(1);
    all.into_iter().step_by(step)
}

/// Lines from everyone of at least `lowest` rank to his commander, the higher links bolder.
pub(crate) fn chain_of_command(
    painter: &Painter,
    scene: &Scene,
    lowest: Rank,
    project: impl Fn(Vec2) -> Option<Pos2>,
) {
    let mut hairlines = Mesh::default();
    let links = scene.chain().filter(|(man, _)| man.rank >= lowest).filter_map(|(man, commander)| {
        let ends = [project(man.position)?, project(commander.position)?];
        let shows = ends[0].distance_sq(ends[1]) > 16.0;
        (shows && Rect::from_two_pos(ends[0], ends[1]).intersects(painter.clip_rect())).then_some((man, ends))
    });
    for (count, (man, ends)) in links.enumerate() {
        let colour = side_colour(man.side).gamma_multiply(0.75);
        if count < SMOOTH_LINKS {
            painter.line_segment(ends, (0.9 + 0.8 * f32::from(man.rank as u8), colour));
        } else {
            // A crowd's lines go without smoothing, at a quarter of the cost.
            let first = hairlines.vertices.len() as u32;
            let across = (ends[1] - ends[0]).normalized().rot90() * 0.7;
            for corner in [ends[0], ends[1] + across, ends[1] - across] {
                hairlines.colored_vertex(corner, colour);
            }
            hairlines.add_triangle(first, first + 1, first + 2);
        }
    }
    painter.add(hairlines);
}
