//! Obstacles in plan.

use std::collections::{BTreeMap, BTreeSet};

use ares_model::{Direction, Obstacle, ObstacleKind, Tile};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::{
    signs::{PIT, SPOIL, Sign},
    stamp::Stamp,
    symbols::cross,
};
use crate::{
    Flat, place_of,
    theme::{INK, rgb},
};

/// Points to a tile, below which an obstacle is a plain patch of its colour.
const DETAIL_FROM: f32 = 5.0;
/// Within a building that men can enter.
const FLOOR: Color32 = rgb(0xece0c8);

pub(super) fn paint(painter: &Painter, flat: &Flat, obstacles: &[Obstacle], cut: &BTreeSet<Tile>) {
    let (mut stamps, mut trenches) = (BTreeMap::new(), BTreeSet::new());
    let mut lines = BTreeMap::new();
    let mut mesh = Mesh::default();
    for obstacle in obstacles {
        let (width, depth) = obstacle.size();
        if (width.max(depth) as f32) * flat.zoom() < 1.5 {
            continue;
        }
        let rect = flat.tiles_rect(obstacle.tile, width, depth);
        // With a margin, so that a trench is joined to what is just out of view.
        if !rect.expand(flat.zoom()).intersects(flat.viewport()) {
            continue;
        }
        let (kind, turns) = (obstacle.kind, obstacle.quarter_turns());
        let is_cut = kind == ObstacleKind::Wire && cut.contains(&obstacle.tile);
        if flat.zoom() < DETAIL_FROM {
            if !is_cut {
                mesh.add_colored_rect(rect, colour(kind));
            }
        } else if matches!(kind, ObstacleKind::Fence | ObstacleKind::Wire | ObstacleKind::Sandbags) && !is_cut
        {
            lines.insert(obstacle.tile, (kind, turns));
        } else if kind == ObstacleKind::Trench {
            trenches.insert(obstacle.tile);
        } else {
            let is_garrison = obstacle.garrison && kind != ObstacleKind::Pillbox;
            let at_origin = Rect::from_center_size(Pos2::ZERO, rect.size());
            let stamp = stamps.entry((kind, turns, is_cut, is_garrison)).or_insert_with(|| {
                let shapes = match (is_cut, is_garrison) {
                    (true, _) => Sign::CutWire.symbol(Pos2::ZERO, flat.zoom()),
                    (_, true) => garrison(at_origin, (width, depth)),
                    _ => obstacle_symbol(kind, turns, at_origin),
                };
                Stamp::new(painter, shapes)
            });
            stamp.put(&mut mesh, rect.center(), 0.0);
        }
    }
    let mut signs = BTreeMap::new();
    for (&tile, &(kind, turns)) in &lines {
        let at_origin = Rect::from_center_size(Pos2::ZERO, Vec2::splat(flat.zoom()));
        let joins = |way: Direction| lines.get(&tile.step(way)).is_some_and(|other| other.0 == kind);
        let run = run_of(joins).unwrap_or(90 * turns);
        let stamp = signs
            .entry((kind, run))
            .or_insert_with(|| Stamp::new(painter, obstacle_symbol(kind, 0, at_origin)).turned(run));
        stamp.put(&mut mesh, flat.to_screen(place_of(tile)), 0.0);
    }
    paint_trenches(painter, flat, &trenches);
    painter.add(mesh);
}

/// The way that a line runs through a tile, in degrees clockwise from west to east, by the neighbours that it `joins`.
fn run_of(joins: impl Fn(Direction) -> bool) -> Option<i32> {
    let neighbours = |eighths: i32| {
        [0, 4].into_iter().filter(|&turn| joins(Direction::East.turned(eighths + turn))).count()
    };
    // Of equals the last is taken, so a straight neighbour counts before a diagonal one.
    let eighths = [3, 1, 2, 0].into_iter().max_by_key(|&eighths| neighbours(eighths))?;
    (neighbours(eighths) > 0).then_some(45 * eighths)
}

/// The widths of a trench with its spoil and without, in tiles.
const BANKS: f32 = 1.05;
const DITCH: f32 = 0.6;

/// Each is joined to its neighbours.
fn paint_trenches(painter: &Painter, flat: &Flat, tiles: &BTreeSet<Tile>) {
    let centre = |tile: Tile| flat.to_screen(place_of(tile));
    for (width, colour) in [(BANKS * flat.zoom(), SPOIL), (DITCH * flat.zoom(), PIT)] {
        for &tile in tiles {
            painter.circle_filled(centre(tile), width / 2.0, colour);
            let joins = |way: Direction| tiles.contains(&tile.step(way));
            for way in Direction::ALL.into_iter().filter(|&way| tile.step(way) > tile && joins(way)) {
                if !way.is_diagonal() || !joins(way.turned(1)) && !joins(way.turned(-1)) {
                    painter.line_segment([centre(tile), centre(tile.step(way))], (width, colour));
                }
            }
        }
    }
}

/// A building of so many tiles with its roof off: a floor, and walls with a window to each tile.
pub(super) fn garrison(rect: Rect, (width, depth): (i32, i32)) -> Vec<Shape> {
    let tile = rect.width() / width as f32;
    let (wall, inner) = (Stroke::new((tile * 0.2).max(1.6), rgb(0x574f4c)), rect.shrink(tile * 0.05));
    let mut shapes = vec![Shape::rect_filled(inner, 0.0, FLOOR)];
    let corners = [inner.left_top(), inner.right_top(), inner.right_bottom(), inner.left_bottom()];
    shapes.push(Shape::closed_line(corners.to_vec(), wall));
    for (side, windows) in [width, depth, width, depth].into_iter().enumerate() {
        let along = |tiles: f32| corners[side].lerp(corners[(side + 1) % 4], tiles / windows as f32);
        shapes.extend((0..windows).map(|window| {
            let ends = [0.33, 0.67].map(|part| along(window as f32 + part));
            Shape::line_segment(ends, (wall.width * 0.7, FLOOR))
        }));
    }
    shapes
}

fn colour(kind: ObstacleKind) -> Color32 {
    use ObstacleKind::*;
    rgb(match kind {
        Hut | House | Building | Barn => 0x7d7068,
        Church | Tower => 0x574f4c,
        Wall | LowWall | Wire => 0x5f5c58,
        Ruin | Rubble | Boulder | Well => 0xa19b92,
        Tree => 0x77a35e,
        Pine | Hedge => 0x55875a,
        Shrub => 0x9dbd7c,
        Haystack => 0xdcc064,
        Sandbags => 0xb9a274,
        Trench => return PIT,
        Pillbox => 0x74776f,
        Car | Truck => 0x76836f,
        BurningCar => 0x453e3a,
        _ => 0x9a7449,
    })
}

/// The map's sign for an obstacle, turned clockwise by so many quarters, whose footprint covers `rect`.
pub fn obstacle_symbol(kind: ObstacleKind, quarter_turns: i32, rect: Rect) -> Vec<Shape> {
    use ObstacleKind::*;
    // Signs are drawn facing north, from −1 to 1 each way.
    let at = |x: f32, y: f32| {
        let turned = (0..quarter_turns).fold(vec2(x, y), |v, _| vec2(-v.y, v.x));
        rect.center() + turned * rect.size() / 2.0
    };
    let (fill, radius) = (colour(kind), rect.size().min_elem() / 2.0);
    let edge = Stroke::new(1.0, fill.lerp_to_gamma(INK, 0.55));
    let pale = Stroke::new((radius / 9.0).clamp(1.0, 2.5), fill.lerp_to_gamma(Color32::WHITE, 0.55));
    let patch = |x: f32, y: f32, half: Vec2, fill: Color32| {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        Shape::convex_polygon(corners.map(|(u, v)| at(x + u * half.x, y + v * half.y)).to_vec(), fill, edge)
    };
    let block = |width: f32, depth: f32| patch(0.0, 0.0, vec2(width, depth), fill);
    let disc = |x: f32, y: f32, size: f32, fill: Color32| {
        Shape::from(egui::epaint::CircleShape { center: at(x, y), radius: radius * size, fill, stroke: edge })
    };
    let line = |from: (f32, f32), to: (f32, f32), stroke: Stroke| {
        Shape::line_segment([at(from.0, from.1), at(to.0, to.1)], stroke)
    };
    let with_cross = |shape: Shape, arm: f32, stroke: Stroke| {
        [shape].into_iter().chain(cross(rect.center(), radius * arm, stroke)).collect()
    };
    let glass = rgb(0xc5d6dc);
    match kind {
        Hut | House | Building | Barn => vec![block(0.95, 0.95), line((0.0, -0.8), (0.0, 0.8), pale)],
        Church => {
            vec![
                block(0.95, 0.97),
                line((0.0, -0.5), (0.0, 0.5), pale),
                line((-0.55, -0.2), (0.55, -0.2), pale),
            ]
        }
        Tower => vec![block(0.92, 0.92), disc(0.0, 0.0, 0.5, pale.color)],
        Ruin => vec![
            patch(0.0, 0.0, Vec2::splat(0.92), fill.gamma_multiply(0.45)),
            patch(-0.8, 0.0, vec2(0.12, 0.92), fill),
            patch(-0.2, -0.8, vec2(0.5, 0.12), fill),
            patch(0.8, 0.5, vec2(0.12, 0.42), fill),
        ],
        Rubble => [(-0.5, -0.4), (0.45, -0.5), (0.0, 0.1), (-0.45, 0.6), (0.55, 0.5)]
            .map(|(x, y)| patch(x, y, vec2(0.2, 0.15), fill))
            .to_vec(),
        Wall => vec![block(1.0, 1.0)],
        LowWall => vec![patch(0.0, 0.0, Vec2::splat(0.8), pale.color)],
        Hedge => vec![block(0.9, 0.9)],
        Fence => vec![line((-1.0, 0.0), (1.0, 0.0), edge), block(0.22, 0.22)],
        Wire => with_cross(line((-1.0, 0.0), (1.0, 0.0), edge), 0.5, edge),
        Sandbags => [-0.62, 0.0, 0.62].map(|x| patch(x, 0.0, vec2(0.3, 0.45), fill)).to_vec(),
        Pine => {
            let corners = [vec2(0.0, -1.0), vec2(0.85, 0.8), vec2(-0.85, 0.8)];
            vec![Shape::convex_polygon(corners.map(|v| rect.center() + v * radius).to_vec(), fill, edge)]
        }
        Tree => vec![disc(0.0, 0.0, 0.95, fill)],
        Shrub => vec![disc(-0.3, 0.15, 0.42, fill), disc(0.3, -0.1, 0.5, fill)],
        Barrel => vec![disc(0.0, 0.0, 0.45, fill)],
        Well => vec![disc(0.0, 0.0, 0.75, fill), disc(0.0, 0.0, 0.4, rgb(0x6fa8cf))],
        Crate => with_cross(block(0.6, 0.6), 0.55, edge),
        Car => vec![block(0.75, 0.9), patch(0.0, -0.2, vec2(0.55, 0.15), glass)],
        BurningCar => vec![block(0.75, 0.9), disc(0.0, 0.0, 0.6, rgb(0xf28a1e))],
        Truck => vec![block(0.85, 0.95), patch(0.0, -0.65, vec2(0.65, 0.12), glass)],
        Trench => {
            let ditch =
                |width: f32, colour| line((-1.0, 0.0), (1.0, 0.0), Stroke::new(radius * 2.0 * width, colour));
            vec![ditch(BANKS, SPOIL), ditch(DITCH, PIT)]
        }
        Pillbox => {
            let octagon = |size: f32, fill: Color32| {
                let half = [(-0.6, -1.0), (0.6, -1.0), (1.0, -0.6), (1.0, 0.6)];
                let corners = [size, -size].into_iter().flat_map(|by| half.map(|(x, y)| at(x * by, y * by)));
                Shape::convex_polygon(corners.collect(), fill, edge)
            };
            vec![octagon(1.08, fill), octagon(0.8, rgb(0xcfd0c8))]
        }
        _ => vec![disc(0.0, 0.0, 0.75, fill)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_drawn_along_its_run() {
        use Direction::*;
        let run = |ways: &[Direction]| run_of(|way| ways.contains(&way));
        assert_eq!(run(&[North, South]), Some(90));
        assert_eq!(run(&[South]), Some(90));
        assert_eq!(run(&[West, SouthEast]), Some(0));
        assert_eq!(run(&[NorthWest, SouthEast]), Some(45));
        assert_eq!(run(&[]), None);
    }
}
