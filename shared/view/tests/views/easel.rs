//! Draws scenes as a program would, into a viewport that is not the whole screen.

use std::sync::Arc;

use ares_model::{Ground, Rank, Side, Tile, UnitId};
use ares_view::{BattleView, Camera, Figure, Offscreen, Overlays, Scene, SymbolicView};
use egui::{Pos2, Rect, pos2};
use glam::Vec2;
use image::RgbaImage;

pub const VIEWPORT: Rect = Rect::from_min_max(pos2(30.0, 20.0), pos2(470.0, 340.0));
pub const HILLTOP: Vec2 = Vec2::new(64.0, 58.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Symbolic,
    Battle,
}

/// Rolling ground with a hill of 14 metres.
pub fn hills() -> Scene {
    let mut ground = Ground::new(120, 120);
    for tile in ground.tiles() {
        let hill = 14.0 * (-(tile.distance_squared(Tile::new(64, 58)) as f32) / 60.0).exp();
        ground.set_elevation(tile, 30.0 + hill + (tile.x as f32 / 7.0).sin() + (tile.y as f32 / 9.0).cos());
    }
    Scene::new(Arc::new(ground))
}

pub fn add_grunt(scene: &mut Scene, side: Side, place: Vec2) -> UnitId {
    let id = UnitId::new(scene.figures.len());
    scene.figures.push(Figure::new(id, side, Rank::Grunt, place));
    id
}

pub fn camera(focus: Vec2, zoom: f32) -> Camera {
    let mut camera = Camera::default();
    (camera.focus, camera.zoom) = (focus, zoom);
    camera
}

pub struct Easel {
    screen: Offscreen,
    scale: f32,
    pub symbolic: SymbolicView,
    pub battle: BattleView,
}

impl Easel {
    pub fn new(scale: u32) -> Easel {
        let screen = Offscreen::new([480 * scale, 360 * scale]).unwrap();
        let (symbolic, battle) = (SymbolicView::on(screen.graphics()), BattleView::new(screen.graphics()));
        Easel { screen, scale: scale as f32, symbolic, battle }
    }

    pub fn draw(&mut self, view: View, camera: &Camera, scene: &Scene) -> RgbaImage {
        let overlays = Overlays::default();
        loop {
            let paint = |ui: &mut egui::Ui| match view {
                View::Symbolic => self.symbolic.paint(ui.painter(), &camera.flat(VIEWPORT), scene, &overlays),
                View::Battle => {
                    self.battle.paint(ui.painter(), &camera.lens(&scene.ground, VIEWPORT), scene, &overlays)
                }
            };
            self.screen.draw(self.scale, paint).unwrap();
            if view == View::Battle || self.symbolic.is_sharp() {
                return self.screen.picture().unwrap();
            }
        }
    }

    /// The middle of the pixels that `counts` accepts, in points.
    pub fn middle_of(&self, picture: &RgbaImage, counts: impl Fn([i32; 4]) -> bool) -> Option<Pos2> {
        let pixels = picture.enumerate_pixels().filter(|(.., pixel)| counts(pixel.0.map(i32::from)));
        let (sum, count) = pixels.fold((egui::Vec2::ZERO, 0), |(sum, count), (x, y, _)| {
            (sum + egui::vec2(x as f32 + 0.5, y as f32 + 0.5), count + 1)
        });
        (count > 0).then(|| (sum / count as f32 / self.scale).to_pos2())
    }
}

pub fn is_red([red, green, blue, _]: [i32; 4]) -> bool {
    red > 2 * green && red > 2 * blue && red > 70
}
