//! The battle view's projection, and how the user moves it.

use ares_model::{Ground, Tile, UnitId};
use egui::{PointerButton, Pos2, Rect, Response};
use glam::{
    Mat4, Vec2, Vec3, Vec3Swizzles, Vec4,
    camera::rh::{proj::directx::perspective_infinite_reverse, view::look_to_mat4},
};

use super::{
    soldiers::{self, STATURE},
    surface::{cast, height_at, on_ground},
};
use crate::{Camera, Figure, Scene, camera::zoom_gesture};

/// The tangent of half the vertical field of view. A narrow one looks all but isometric.
const ORBIT_SPREAD: f32 = 0.23;
const EYES_SPREAD: f32 = 0.58;
/// The camera turns about a point at the height of a man's face.
const PIVOT_HEIGHT: f32 = STATURE * 0.8;
const ZOOMS: (f32, f32) = (0.04, 1100.0);

/// The world seen in perspective, in a part of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    viewport: Rect,
    pub(super) eye: Vec3,
    pub(super) forward: Vec3,
    pub(super) right: Vec3,
    pub(super) up: Vec3,
    spread: f32,
    /// From the eye to what it looks at.
    pub(super) distance: f32,
    /// The soldier whose eyes these are.
    pub(super) wearer: Option<UnitId>,
}

impl Lens {
    fn new(viewport: Rect, eye: Vec3, target: Vec3, spread: f32) -> Lens {
        let forward = (target - eye).normalize();
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        let viewport = Rect::from_min_size(viewport.min, viewport.size().max(egui::Vec2::splat(1.0)));
        let distance = eye.distance(target);
        Lens { viewport, eye, forward, right, up: right.cross(forward), spread, distance, wearer: None }
    }

    /// What a soldier sees.
    pub fn through_eyes(figure: &Figure, ground: &Ground, viewport: Rect) -> Lens {
        let eye = on_ground(ground, figure.position) + Vec3::Y * soldiers::eye_height(figure);
        let ahead = figure.heading() * 20.0;
        let target = eye + Vec3::new(ahead.x, -1.2, ahead.y);
        Lens { wearer: Some(figure.id), ..Lens::new(viewport, eye, target, EYES_SPREAD) }
    }

    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// Points that a tile covers at a depth of one tile.
    fn focal_length(&self) -> f32 {
        self.viewport.height() / 2.0 / self.spread
    }

    /// Points that a tile covers so far away.
    pub(super) fn scale_at(&self, distance: f32) -> f32 {
        self.focal_length() / distance.max(0.01)
    }

    pub(super) fn clip_from_world(&self) -> Mat4 {
        let near = (self.distance / 400.0).max(0.03);
        perspective_infinite_reverse(2.0 * self.spread.atan(), self.viewport.aspect_ratio(), near)
            * look_to_mat4(self.eye, self.forward, Vec3::Y)
    }

    /// The four sides of what is in view, each facing inward.
    pub(super) fn planes(&self) -> [Vec4; 4] {
        let wide = self.spread * self.viewport.aspect_ratio();
        [(self.right, wide), (-self.right, wide), (self.up, self.spread), (-self.up, self.spread)].map(
            |(side, spread)| {
                let normal = (self.forward * spread - side).normalize();
                normal.extend(-normal.dot(self.eye))
            },
        )
    }

    pub(super) fn project(&self, point: Vec3) -> Option<Pos2> {
        let offset = point - self.eye;
        let depth = offset.dot(self.forward);
        let across = egui::vec2(offset.dot(self.right), -offset.dot(self.up));
        (depth > 0.03).then(|| self.viewport.center() + across * self.scale_at(depth))
    }

    /// Where a place on the ground shows, unless it is behind the camera.
    pub fn to_screen(&self, ground: &Ground, place: Vec2) -> Option<Pos2> {
        self.project(on_ground(ground, place))
    }

    pub(super) fn ray(&self, point: Pos2) -> Vec3 {
        let offset = (point - self.viewport.center()) / self.focal_length();
        (self.forward + self.right * offset.x - self.up * offset.y).normalize()
    }

    /// The place under a point, which may be off the map; none in the sky.
    pub fn to_map(&self, ground: &Ground, point: Pos2) -> Option<Vec2> {
        cast(ground, self.eye, self.ray(point)).map(Vec3::xz)
    }

    /// The place under a point, or for one in the sky a place far off that way.
    pub fn reach(&self, ground: &Ground, point: Pos2) -> Vec2 {
        let farthest = self.distance * 8.0 + 100.0;
        let far_off = self.eye.xz() + self.ray(point).xz().normalize_or_zero() * farthest;
        self.to_map(ground, point).filter(|place| place.distance(self.eye.xz()) < farthest).unwrap_or(far_off)
    }

    /// The tile of the map under a point.
    pub fn tile_at(&self, ground: &Ground, point: Pos2) -> Option<Tile> {
        let place = self.to_map(ground, point)?;
        Some(Tile::nearest(place.x, place.y)).filter(|&tile| ground.contains(tile))
    }

    /// The living unit whose body or badge is under a point. The ground hides a body, but obstacles do not:
    /// a man behind one shows as a silhouette.
    pub fn unit_at(&self, scene: &Scene, point: Pos2) -> Option<UnitId> {
        let miss = |figure: &Figure| {
            let (feet, head) = soldiers::extent(self, &scene.ground, figure);
            let (bottom, top) = (self.project(feet)?, self.project(head)?);
            let along =
                ((point - bottom).dot(top - bottom) / top.distance_sq(bottom).max(0.01)).clamp(0.0, 1.0);
            let girth = (0.22 * (head.y - feet.y) * self.scale_at(self.eye.distance(feet))).max(5.0);
            let off_body = point.distance(bottom.lerp(top, along)) / girth;
            let badge = soldiers::badge(self, figure, head);
            let off_badge = badge.map(|(centre, radius)| point.distance(centre) / (radius * 1.3));
            let on_body = Some(off_body).filter(|&off| off <= 1.0 && self.sees(&scene.ground, head));
            on_body.into_iter().chain(off_badge.filter(|&off| off <= 1.0)).min_by(f32::total_cmp)
        };
        let others = scene.living().filter(|figure| Some(figure.id) != self.wearer);
        others
            .filter_map(|figure| Some((miss(figure)?, figure.id)))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|hit| hit.1)
    }

    fn sees(&self, ground: &Ground, point: Vec3) -> bool {
        cast(ground, self.eye, (point - self.eye).normalize())
            .is_none_or(|hit| hit.distance(self.eye) >= point.distance(self.eye))
    }
}

impl Camera {
    /// The battle view's projection into a part of the screen.
    pub fn lens(&self, ground: &Ground, viewport: Rect) -> Lens {
        let target = on_ground(ground, self.focus) + Vec3::Y * PIVOT_HEIGHT;
        let mut eye = target - self.gaze() * focal_length(viewport) / self.zoom.clamp(ZOOMS.0, ZOOMS.1);
        eye.y = eye.y.max(height_at(ground, eye.xz()) + 0.4);
        Lens::new(viewport, eye, target, ORBIT_SPREAD)
    }

    fn gaze(&self) -> Vec3 {
        let level = Vec2::new(self.yaw.sin(), -self.yaw.cos()) * self.pitch.cos();
        Vec3::new(level.x, -self.pitch.sin(), level.y)
    }

    /// Turns the battle view about its focus, by radians.
    pub fn orbit(&mut self, yaw: f32, pitch: f32) {
        self.yaw += yaw;
        self.pitch = (self.pitch + pitch).clamp(0.08, 1.5);
    }

    /// Drags the battle view, so that the ground under `from` comes to lie under `to`.
    pub fn drag_ground(&mut self, ground: &Ground, viewport: Rect, from: Pos2, to: Pos2) {
        let lens = self.lens(ground, viewport);
        let ray = lens.ray(to);
        // Near the horizon a point is miles of ground, so the drag goes by the focus instead.
        match cast(ground, lens.eye, lens.ray(from)).filter(|held| held.y < lens.eye.y && ray.y < -0.1) {
            Some(held) => self.place_eye(ground, viewport, held - ray * (held.y - lens.eye.y) / ray.y),
            None => {
                let by = (to - from) / self.zoom;
                self.focus -= Vec2::from_angle(self.yaw).rotate(Vec2::new(by.x, by.y * 3.0));
            }
        }
    }

    /// Zooms the battle view, keeping what is under `cursor` there.
    pub fn dolly_at(&mut self, ground: &Ground, viewport: Rect, cursor: Pos2, factor: f32) {
        let lens = self.lens(ground, viewport);
        let factor = (self.zoom * factor).clamp(ZOOMS.0, ZOOMS.1) / self.zoom;
        let ray = lens.ray(cursor);
        match cast(ground, lens.eye - Vec3::Y * PIVOT_HEIGHT, ray).filter(|_| ray.y < -0.1) {
            Some(held) => self.place_eye(
                ground,
                viewport,
                lens.eye.lerp(held + Vec3::Y * PIVOT_HEIGHT, 1.0 - 1.0 / factor),
            ),
            None => self.zoom *= factor,
        }
    }

    /// Finds the focus and zoom that put the eye at a point.
    fn place_eye(&mut self, ground: &Ground, viewport: Rect, eye: Vec3) {
        let from = eye - Vec3::Y * PIVOT_HEIGHT;
        if let Some(focus) = cast(ground, from, self.gaze()) {
            self.focus = focus.xz();
            self.zoom = (focal_length(viewport) / from.distance(focus)).clamp(ZOOMS.0, ZOOMS.1);
        }
    }

    /// Moves the battle view: the wheel zooms, a drag pans, and one with the right button or Shift turns.
    pub fn navigate_battle(&mut self, response: &Response, ground: &Ground) {
        let by = response.drag_delta();
        if let Some(to) = response.interact_pointer_pos().filter(|_| by != egui::Vec2::ZERO) {
            if response.dragged_by(PointerButton::Secondary) || response.ctx.input(|i| i.modifiers.shift) {
                self.orbit(by.x * 0.006, by.y * 0.005);
            } else {
                self.drag_ground(ground, response.rect, to - by, to);
            }
        }
        if let Some((cursor, factor)) = zoom_gesture(response) {
            self.dolly_at(ground, response.rect, cursor, factor);
        }
    }

    /// Shows all of some places in the battle view, with a margin.
    pub fn frame_battle(&mut self, ground: &Ground, places: &[Vec2], viewport: Rect) {
        let (low, high) =
            places.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &p| (low.min(p), high.max(p)));
        self.frame(low, high, viewport);
        self.zoom *= 0.5;
        // Perspective has no closed form for this, but a few corrections settle it.
        for _ in 0..8 {
            let lens = self.lens(ground, viewport);
            let points: Vec<Pos2> =
                places.iter().filter_map(|&place| lens.to_screen(ground, place)).collect();
            let shown = Rect::from_points(&points);
            let room = (viewport.size() * 0.92 / shown.size().max(egui::Vec2::splat(1.0))).min_elem();
            if shown.is_finite() {
                self.drag_ground(ground, viewport, shown.center(), viewport.center());
                self.zoom = (self.zoom * room.powf(0.7)).clamp(ZOOMS.0, 60.0);
            }
        }
    }
}

fn focal_length(viewport: Rect) -> f32 {
    viewport.height().max(1.0) / 2.0 / ORBIT_SPREAD
}
