//! A tactic's routes, as they are read and written.

use ares_model::{Document, Element, NodePath, Role};

use crate::edits::{children_named, number_or_default, walk_mut};

/// `x` to the right and `y` ahead, with the squad at (0, 0) and the enemy at (0, 1).
pub type Point = glam::Vec2;

pub struct Route {
    pub path: NodePath,
    pub share: f32,
    pub role: Role,
    pub points: Vec<(NodePath, Point)>,
}

const LIMIT: f32 = 100.0;

pub fn of(document: &Document, tactic: &NodePath) -> Vec<Route> {
    let point = |(path, point): (NodePath, &Element)| {
        let place = Point::new(point.number("x")? as f32, point.number("y")? as f32);
        Some((path, place.clamp(Point::splat(-LIMIT), Point::splat(LIMIT))))
    };
    let route = |(path, route): (NodePath, &Element)| {
        let points = children_named(document, &path, "point").filter_map(point).collect();
        let role = route.get("role").and_then(|role| Role::from_word(role.trim())).unwrap_or(Role::Assault);
        Route { path, role, share: number_or_default(route, &["tactic", "route"], "share") as f32, points }
    };
    children_named(document, tactic, "route").map(route).collect()
}

/// To a hundredth, which keeps the file readable.
pub fn place(element: &mut Element, point: Point) {
    for (name, value) in [("x", point.x), ("y", point.y)] {
        element.set(name, (value.clamp(-LIMIT, LIMIT) * 100.0).round() / 100.0 + 0.0);
    }
}

pub fn point_at(point: Point) -> Element {
    let mut element = Element::new("point");
    place(&mut element, point);
    element
}

pub fn through(points: &[Point]) -> Element {
    Element::new("route").with_children(points.iter().copied().map(point_at))
}

/// A route or a whole tactic with left and right exchanged.
pub fn mirrored(original: &Element) -> Element {
    let mut twin = original.clone();
    walk_mut(&mut twin, &mut |element| {
        if let Some(right) = element.number("x") {
            element.set("x", 0.0 - right);
        }
    });
    twin
}

impl Route {
    /// Where among the points a new one makes the least detour on the way from the squad to the enemy.
    pub fn best_place_for(&self, new: Point) -> usize {
        let way: Vec<Point> = [Point::ZERO]
            .into_iter()
            .chain(self.points.iter().map(|point| point.1))
            .chain([Point::Y])
            .collect();
        let detour = |leg: usize| {
            way[leg].distance(new) + new.distance(way[leg + 1]) - way[leg].distance(way[leg + 1])
        };
        (0..way.len() - 1).min_by(|&one, &other| detour(one).total_cmp(&detour(other))).unwrap_or(0)
    }
}
