//! Where the user looks. Both views share one camera, so switching keeps the place.

use std::f32::consts::FRAC_PI_4;

use ares_model::{Ground, Tile};
use egui::{PointerButton, Pos2, Rect, Response};
use glam::Vec2;

/// A place and a scale, and for the battle view an angle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The place in the middle of the view.
    pub focus: Vec2,
    /// Points to a tile, at the focus.
    pub zoom: f32,
    /// The bearing in which the battle view looks, in radians.
    pub yaw: f32,
    /// How far the battle view looks down, in radians.
    pub pitch: f32,
}

impl Default for Camera {
    /// Isometric.
    fn default() -> Camera {
        Camera { focus: Vec2::ZERO, zoom: 16.0, yaw: -FRAC_PI_4, pitch: 0.66 }
    }
}

impl Camera {
    const MIN_ZOOM: f32 = 0.04;
    const MAX_FLAT_ZOOM: f32 = 96.0;

    /// Shows the whole map.
    pub fn fit(&mut self, ground: &Ground, viewport: Rect) {
        self.frame(Vec2::splat(-0.5), far_corner(ground), viewport);
    }

    /// Shows all between two corners, with a margin.
    pub fn frame(&mut self, north_west: Vec2, south_east: Vec2, viewport: Rect) {
        self.focus = north_west.midpoint(south_east);
        let room = Vec2::new(viewport.width(), viewport.height()) * 0.95;
        let zoom = (room / (south_east - north_west).max(Vec2::ONE)).min_element();
        self.zoom = zoom.clamp(Camera::MIN_ZOOM, Camera::MAX_FLAT_ZOOM / 2.0);
    }

    /// The symbolic view's projection into a part of the screen.
    pub fn flat(&self, viewport: Rect) -> Flat {
        Flat { viewport, focus: self.focus, zoom: self.zoom.clamp(Camera::MIN_ZOOM, Camera::MAX_FLAT_ZOOM) }
    }

    /// Drags the symbolic map by so many points.
    pub fn pan(&mut self, by: egui::Vec2) {
        self.focus -= Vec2::new(by.x, by.y) / self.flat(Rect::ZERO).zoom;
    }

    /// Zooms the symbolic map, keeping what is under `cursor` there.
    pub fn zoom_at(&mut self, cursor: Pos2, factor: f32, viewport: Rect) {
        let before = self.flat(viewport);
        self.zoom = (before.zoom * factor).clamp(Camera::MIN_ZOOM, Camera::MAX_FLAT_ZOOM);
        self.focus += before.to_map(cursor) - self.flat(viewport).to_map(cursor);
    }

    /// Zooms the symbolic map by wheel or pinch, and pans it by a drag with one of `buttons`.
    pub fn navigate(&mut self, response: &Response, buttons: &[PointerButton]) {
        if buttons.iter().any(|&button| response.dragged_by(button)) {
            self.pan(response.drag_delta());
        }
        if let Some((cursor, factor)) = zoom_gesture(response) {
            self.zoom_at(cursor, factor, response.rect);
        }
    }

    /// Brings the focus back onto the map, so that the map cannot be lost.
    pub fn keep_on(&mut self, ground: &Ground) {
        self.focus = self.focus.clamp(Vec2::splat(-0.5), far_corner(ground));
    }
}

/// Where and by how much the wheel or a pinch zooms in this frame.
pub(crate) fn zoom_gesture(response: &Response) -> Option<(Pos2, f32)> {
    let factor =
        response.ctx.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 240.0).exp());
    Some((response.hover_pos()?, factor)).filter(|_| factor != 1.0)
}

/// The south-east corner of the map.
pub(crate) fn far_corner(ground: &Ground) -> Vec2 {
    Vec2::new(ground.width() as f32, ground.height() as f32) - 0.5
}

/// The map seen from straight above, with north at the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flat {
    viewport: Rect,
    focus: Vec2,
    zoom: f32,
}

impl Flat {
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// Points to a tile.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    #[inline]
    pub fn to_screen(&self, place: Vec2) -> Pos2 {
        let offset = (place - self.focus) * self.zoom;
        self.viewport.center() + egui::vec2(offset.x, offset.y)
    }

    pub fn to_map(&self, point: Pos2) -> Vec2 {
        let offset = (point - self.viewport.center()) / self.zoom;
        self.focus + Vec2::new(offset.x, offset.y)
    }

    /// The tile under a point, which may be off the map.
    pub fn tile_at(&self, point: Pos2) -> Tile {
        let place = (self.to_map(point) + 0.5).floor();
        Tile::new(place.x as i32, place.y as i32)
    }

    /// What `width` by `height` tiles cover, from their north-west one.
    pub fn tiles_rect(&self, north_west: Tile, width: i32, height: i32) -> Rect {
        let corner = crate::place_of(north_west) - 0.5;
        let size = Vec2::new(width as f32, height as f32);
        Rect::from_min_max(self.to_screen(corner), self.to_screen(corner + size))
    }

    pub fn tile_rect(&self, tile: Tile) -> Rect {
        self.tiles_rect(tile, 1, 1)
    }

    /// What the whole map covers.
    pub fn map_rect(&self, ground: &Ground) -> Rect {
        self.tiles_rect(Tile::new(0, 0), ground.width(), ground.height())
    }
}
