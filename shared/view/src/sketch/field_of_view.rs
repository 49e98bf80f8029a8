//! The ground that a man has in view, and the veil over the rest.

use ares_model::{Ground, Tile};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape};
use glam::{IVec2, Vec2};
use image::{Rgba, RgbaImage};

use crate::{Flat, place_of, theme::rgb};

/// A longer sight than this many tiles is sampled more coarsely.
const MOST_STEPS: i32 = 60;

/// A square of samples about a man. Those on its rim are never in view.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldOfView {
    north_west: Tile,
    /// Tiles from one sample to the next.
    stride: i32,
    side: i32,
    in_view: Vec<bool>,
}

impl FieldOfView {
    /// Asks `sees` about the tiles of the map that lie up to `reach` tiles east, west, north or south of `centre`.
    pub fn new(ground: &Ground, centre: Tile, reach: f32, sees: impl Fn(Tile) -> bool) -> FieldOfView {
        let reach = (reach as i32).clamp(0, ground.width().max(ground.height()));
        let stride = (reach + MOST_STEPS - 1).max(MOST_STEPS) / MOST_STEPS;
        let half = reach / stride + 2;
        let (north_west, side) = (centre.offset(-half * stride, -half * stride), 2 * half + 1);
        let tiles = (0..side * side).map(|at| north_west.offset(at % side * stride, at / side * stride));
        let in_view = tiles.map(|tile| tile.steps_to(centre) <= reach && ground.contains(tile) && sees(tile));
        FieldOfView { north_west, stride, side, in_view: in_view.collect() }
    }

    fn sample(&self, at: IVec2) -> bool {
        at.min_element() >= 0
            && at.max_element() < self.side
            && self.in_view[(at.y * self.side + at.x) as usize]
    }

    /// From 0 to 1, with a share of the neighbours' that rounds off the stairs.
    fn level(&self, at: IVec2) -> f32 {
        let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter();
        0.48 * f32::from(self.sample(at)) + 0.13 * around.filter(|&by| self.sample(at + by)).count() as f32
    }

    fn place(&self, at: Vec2) -> Vec2 {
        place_of(self.north_west) + at * self.stride as f32
    }

    /// The north-west corner of [`FieldOfView::picture`] on the map, and the tiles along its side.
    pub(crate) fn bounds(&self) -> (Vec2, f32) {
        (self.place(Vec2::splat(-0.5)), (self.side * self.stride) as f32)
    }

    /// Red is the level of the ground. Green is that of what stands on it: an obstacle is in view if any side is.
    pub(crate) fn picture(&self, ground: &Ground) -> RgbaImage {
        let mut picture = RgbaImage::from_fn(self.side as u32, self.side as u32, |x, y| {
            let level = (self.level(IVec2::new(x as i32, y as i32)) * 255.0) as u8;
            Rgba([level, level, 0, 255])
        });
        let sample_of =
            |tile: Tile| IVec2::new(tile.x - self.north_west.x, tile.y - self.north_west.y) / self.stride;
        let is_inside = |at: &IVec2| at.min_element() > 0 && at.max_element() < self.side - 1;
        for obstacle in ground.obstacles().iter().filter(|it| is_inside(&sample_of(it.tile))) {
            let samples = || obstacle.footprint().map(sample_of).filter(is_inside);
            if samples().any(|at| self.level(at) > 0.0) {
                samples().for_each(|at| picture.get_pixel_mut(at.x as u32, at.y as u32)[1] = 255);
            }
        }
        picture
    }

    /// Veils the staff map outside the contour at half level, by marching squares.
    pub(crate) fn paint(&self, painter: &Painter, flat: &Flat, ground: &Ground) {
        let (veil, edge) = (rgb(0x39445c).gamma_multiply(0.27), rgb(0xfff6cf));
        let map = flat.map_rect(ground).intersect(flat.viewport());
        let point = |at: Vec2| map.clamp(flat.to_screen(self.place(at)));
        if !map.is_positive() {
            return;
        }
        let square = Rect::from_min_max(point(Vec2::ZERO), point(Vec2::splat(self.side as f32 - 1.0)));
        let level = map.with_min_y(square.min.y).with_max_y(square.max.y);
        let mut mesh = Mesh::default();
        for margin in [
            map.with_max_y(square.min.y),
            map.with_min_y(square.max.y),
            level.with_max_x(square.min.x),
            level.with_min_x(square.max.x),
        ] {
            mesh.add_colored_rect(margin, veil);
        }
        let (mut edges, mut polygon, mut crossings) = (Vec::new(), Vec::new(), Vec::new());
        for cell in (0..self.side - 1).flat_map(|y| (0..self.side - 1).map(move |x| IVec2::new(x, y))) {
            let corners = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|by| cell + by);
            let levels = corners.map(|corner| self.level(corner) - 0.45);
            for (this, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
                polygon.extend((levels[this] < 0.0).then(|| point(corners[this].as_vec2())));
                if (levels[this] < 0.0) != (levels[next] < 0.0) {
                    let share = levels[this] / (levels[this] - levels[next]);
                    let crossing = point(corners[this].as_vec2().lerp(corners[next].as_vec2(), share));
                    polygon.push(crossing);
                    crossings.push(crossing);
                }
            }
            if levels[0] >= 0.0 && !crossings.is_empty() {
                crossings.rotate_left(1);
            }
            let inside = |ends: &&[Pos2]| map.shrink(0.1).contains(ends[0].lerp(ends[1], 0.5));
            edges.extend(
                crossings.chunks(2).filter(inside).map(|ends| Shape::line(ends.to_vec(), (1.3, edge))),
            );
            crossings.clear();
            add_fan(&mut mesh, polygon.drain(..), veil);
        }
        painter.add(mesh);
        painter.extend(edges);
    }
}

fn add_fan(mesh: &mut Mesh, corners: impl Iterator<Item = Pos2>, colour: Color32) {
    let first = mesh.vertices.len() as u32;
    corners.for_each(|corner| mesh.colored_vertex(corner, colour));
    (first + 2..mesh.vertices.len() as u32).for_each(|last| mesh.add_triangle(first, last - 1, last));
}
