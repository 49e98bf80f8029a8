//! The battle view: a lit, low-poly diorama, drawn with wgpu and shown through egui.

mod atmosphere;
mod cover;
mod effects;
mod fieldworks;
mod instance;
mod land;
mod lens;
mod models;
mod noise;
mod pipelines;
mod posture;
mod renderer;
mod scenery;
mod soldiers;
mod sun;
mod surface;
mod vehicles;

pub use lens::Lens;

use ares_model::{KindLook, Rank};
use eframe::egui_wgpu::RenderState;
use egui::{Painter, Pos2, Rect, Shape, vec2};
use glam::Vec2;
use image::RgbaImage;

use crate::{
    Overlays, Scene,
    blit::Blitter,
    kind_symbol,
    sketch::{Pen, opacity},
    symbolic, theme,
};
use renderer::{Canvas, Renderer};

/// How much work a frame may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quality {
    /// No smoothing of edges, and soldiers cast only a blot of shadow.
    Low,
    Medium,
    High,
}

impl Quality {
    pub const ALL: &'static [Quality] = &[Quality::Low, Quality::Medium, Quality::High];

    pub fn name(self) -> &'static str {
        ["Low", "Medium", "High"][self as usize]
    }

    fn samples(self) -> u32 {
        [1, 4, 4][self as usize]
    }

    fn shadow_texels(self) -> u32 {
        [2048, 2048, 4096][self as usize]
    }

    /// How far off things keep their detail.
    fn detail(self) -> f32 {
        [1.0, 1.8, 3.2][self as usize]
    }
}

/// The user's choices of how the battle view looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    pub quality: Quality,
    pub wireframe: bool,
    pub blood: bool,
}

/// Paints scenes in three dimensions. It keeps meshes and textures, so keep it from frame to frame.
pub struct BattleView {
    pub look: Look,
    graphics: RenderState,
    own_ground: Option<RgbaImage>,
    /// Made on the first paint, so that a view never shown costs nothing.
    renderer: Option<Renderer>,
    canvas: Option<(Canvas, wgpu::BindGroup)>,
    blitter: Blitter,
}

impl BattleView {
    /// A view at the quality that suits the adapter. eframe has `graphics` in its `CreationContext`.
    pub fn new(graphics: &RenderState) -> BattleView {
        let quality = match graphics.adapter.get_info().device_type {
            wgpu::DeviceType::Cpu => Quality::Low,
            wgpu::DeviceType::DiscreteGpu => Quality::High,
            _ => Quality::Medium,
        };
        let look = Look { quality, wireframe: false, blood: true };
        BattleView {
            look,
            graphics: graphics.clone(),
            own_ground: None,
            renderer: None,
            canvas: None,
            blitter: Blitter::new(graphics),
        }
    }

    /// Stretches a picture over the map in place of the grass. Roads, water and rock are still drawn over it.
    pub fn set_ground_picture(&mut self, picture: RgbaImage) {
        let most = self.graphics.device.limits().max_texture_dimension_2d;
        let (width, height) = (picture.width().clamp(1, most), picture.height().clamp(1, most));
        let fits = picture.dimensions() == (width, height);
        self.own_ground =
            Some(if fits { picture } else { image::imageops::thumbnail(&picture, width, height) });
        self.renderer = None;
    }

    /// Paints the scene over the lens's viewport.
    pub fn paint(&mut self, painter: &Painter, lens: &Lens, scene: &Scene, overlays: &Overlays) {
        let RenderState { device, queue, .. } = &self.graphics;
        if self.renderer.as_ref().is_none_or(|renderer| renderer.look != self.look) {
            self.renderer = Some(Renderer::new(device, queue, self.look, self.own_ground.as_ref()));
            self.canvas = None;
        }
        let most = self.graphics.device.limits().max_texture_dimension_2d;
        let pixels = lens.viewport().size() * painter.pixels_per_point();
        self.size_canvas([pixels.x, pixels.y].map(|side| (side.round() as u32).clamp(1, most)));
        let painter = &painter.with_clip_rect(lens.viewport());
        if let (Some(renderer), Some((canvas, texture))) = (&mut self.renderer, &self.canvas) {
            renderer.draw(canvas, lens, scene, overlays.selected);
            let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
            self.blitter.paint(painter, vec![(texture.clone(), lens.viewport(), whole)]);
        }
        if lens.wearer.is_none() {
            Blitter::take_over(Some(&self.blitter), painter, || annotate(painter, lens, scene, overlays));
        }
    }

    fn size_canvas(&mut self, size: [u32; 2]) {
        if self.canvas.as_ref().is_none_or(|(canvas, _)| canvas.size != size) {
            let canvas = Canvas::new(&self.graphics.device, size, self.look.quality);
            let texture = self.blitter.adopt(&canvas.picture, wgpu::FilterMode::Nearest);
            self.canvas = Some((canvas, texture));
        }
    }
}

/// Orders, the chain of command, badges and the sketch, which lie flat on the picture.
fn annotate(painter: &Painter, lens: &Lens, scene: &Scene, overlays: &Overlays) {
    const MOST_BADGES: usize = 600;
    /// More of their badges than this would hide the men and the officers, so then none is drawn.
    const MOST_SPECIALISTS: usize = 100;
    let project = |place: Vec2| lens.to_screen(&scene.ground, place);
    let mut pen = Pen::new(painter, &project);
    symbolic::orders_and_routes(painter, scene, project);
    scene.sketch.paint_under(&pen, scene);
    if overlays.chain_of_command {
        symbolic::chain_of_command(painter, scene, Rank::Grunt, project);
    }
    paint_pinned(painter, lens, scene);
    let mut badges: Vec<_> = (scene
        .living()
        .filter(|figure| figure.rank.is_officer() || figure.kind != KindLook::Rifleman))
    .filter_map(|figure| {
        Some((figure, soldiers::badge(lens, figure, soldiers::extent(lens, &scene.ground, figure).1)?))
    })
    .filter(|(_, (centre, _))| lens.viewport().expand(10.0).contains(*centre))
    .collect();
    if badges.iter().filter(|(figure, _)| !figure.rank.is_officer()).count() > MOST_SPECIALISTS {
        badges.retain(|(figure, _)| figure.rank.is_officer());
    }
    badges.sort_by_key(|(figure, _)| figure.rank);
    for &(figure, (centre, radius)) in &badges[badges.len().saturating_sub(MOST_BADGES)..] {
        painter.extend(symbolic::faded(
            kind_symbol(figure.side, figure.rank, figure.kind, centre, radius),
            opacity(figure.fade),
        ));
    }
    // The ring at a selected man's feet may be hidden, so he also gets a pointer overhead.
    for figure in overlays.selected.iter().take(MOST_BADGES).filter_map(|&id| scene.figure(id)) {
        let head = soldiers::extent(lens, &scene.ground, figure).1;
        let over_badge =
            soldiers::badge(lens, figure, head).map(|(centre, radius)| centre - vec2(0.0, radius * 1.3));
        if let Some(top) = over_badge.or(lens.project(head)) {
            let pointer = [vec2(0.0, -3.0), vec2(-6.0, -12.0), vec2(6.0, -12.0)].map(|corner| top + corner);
            painter.add(Shape::convex_polygon(pointer.to_vec(), theme::SELECTION, (1.0, theme::INK)));
        }
    }
    scene.sketch.paint_over(&mut pen, scene);
}

/// A flash over each man who is pinned: round his badge, if he has one.
fn paint_pinned(painter: &Painter, lens: &Lens, scene: &Scene) {
    /// Points to a tile.
    const SHOWN_FROM: f32 = 7.0;
    const MOST: usize = 600;
    let flashes = scene.living().filter(|figure| figure.is_pinned).filter_map(|figure| {
        let head = soldiers::extent(lens, &scene.ground, figure).1;
        let alone = (lens.project(head)? - vec2(0.0, 9.0), 2.2);
        let (centre, radius) = soldiers::badge(lens, figure, head).unwrap_or(alone);
        let shows = lens.scale_at(lens.eye.distance(head)) >= SHOWN_FROM && lens.viewport().contains(centre);
        shows.then(|| symbolic::pinned(centre, radius))
    });
    painter.extend(flashes.take(MOST).flatten().collect::<Vec<_>>());
}
