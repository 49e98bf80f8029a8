//! The staff map.

mod areas;
mod bystanders;
mod fieldworks;
mod figures;
mod fire;
mod lines;
mod marks;
mod obstacles;
mod orders;
mod paper;
mod relief;
mod scale;
mod signs;
mod sky;
mod stamp;
mod steep;
mod symbols;

pub use figures::{figure_symbol, kind_symbol};
pub use fire::fire_symbol;
pub use obstacles::obstacle_symbol;
pub use orders::order_arrow;
pub use paper::terrain_colour;
pub use scale::scale_bar;
pub use signs::Sign;
pub use steep::steep_symbol;
pub use symbols::{group_symbol, unit_symbol};

pub(crate) use figures::{LEAST_SCRAPE, pinned};
pub(crate) use lines::{chain_of_command, orders_and_routes};
pub(crate) use symbols::{cross, faded, outline};

use ares_model::{Tile, UnitId};
use eframe::egui_wgpu::RenderState;
use egui::{Painter, Pos2, Stroke, StrokeKind};

use crate::{Flat, Overlays, Scene, blit::Blitter, sketch::Pen, theme};
pub use areas::{AreaChart, area_symbol};
use marks::Marks;
use relief::Relief;

/// Paints scenes as a map. It keeps the pictures of the ground, so keep it from frame to frame.
#[derive(Default)]
pub struct SymbolicView {
    relief: Relief,
}

impl SymbolicView {
    /// A view that puts the ground on screen several times faster on a software adapter than the default one.
    pub fn on(graphics: &RenderState) -> SymbolicView {
        let mut view = SymbolicView::default();
        view.relief.blitter = Some(Blitter::new(graphics));
        view
    }

    pub(crate) fn hold_ground(&mut self, is_held: bool) {
        self.relief.is_held = is_held;
    }

    /// Promises that the ground of the next paint differs from that of the last only between two corners, which
    /// saves comparing the rest. Promises made before one paint add up.
    pub fn ground_changed_within(&mut self, north_west: Tile, south_east: Tile) {
        let [first, last] = self.relief.changed.unwrap_or([north_west, south_east]);
        self.relief.changed = Some([
            Tile::new(first.x.min(north_west.x), first.y.min(north_west.y)),
            Tile::new(last.x.max(south_east.x), last.y.max(south_east.y)),
        ]);
    }

    /// Paints the whole scene over the projection's viewport.
    pub fn paint(&mut self, painter: &Painter, flat: &Flat, scene: &Scene, overlays: &Overlays) {
        self.paint_ground(painter, flat, scene, overlays);
        self.paint_plainly(painter, flat, |painter| {
            SymbolicView::paint_forces(painter, flat, scene, overlays)
        });
    }

    /// The lower half of [`SymbolicView::paint`]: terrain, fieldworks, obstacles, grids and objectives.
    pub fn paint_ground(&mut self, painter: &Painter, flat: &Flat, scene: &Scene, overlays: &Overlays) {
        let painter = &painter.with_clip_rect(flat.viewport());
        let backdrop = theme::backdrop(&painter.ctx().global_style().visuals);
        let map = flat.map_rect(&scene.ground);
        // Only around the map: on a software adapter each layer of pixels costs as much as the map itself.
        let (all, level) =
            (flat.viewport(), flat.viewport().with_min_y(map.min.y - 1.0).with_max_y(map.max.y + 1.0));
        let margins = [
            all.with_max_y(map.min.y),
            all.with_min_y(map.max.y),
            level.with_max_x(map.min.x),
            level.with_min_x(map.max.x),
        ];
        self.relief.fill(painter, &margins, backdrop);
        self.relief.paint(&painter.with_clip_rect(map), flat, &scene.ground, scene.max_slope);
        overlays.areas.iter().for_each(|areas| areas.paint_areas(&painter.with_clip_rect(map), flat));
        self.paint_plainly(painter, flat, |painter| {
            sky::wash(painter, map, scene.sky);
            painter.rect_stroke(map, 0.0, Stroke::new(1.0, theme::INK), StrokeKind::Outside);
            if overlays.tile_grid {
                lines::tile_grid(painter, flat, &scene.ground);
            }
            fieldworks::paint(painter, flat, &scene.fieldworks);
            obstacles::paint(painter, flat, scene.ground.obstacles(), &scene.fieldworks.cut);
            overlays.areas.iter().for_each(|areas| areas.paint_passages(painter, flat));
            if overlays.staff_grid {
                lines::staff_grid(painter, map);
            }
            lines::objectives(painter, flat, scene);
        });
    }

    /// Paints text and untextured shapes over the viewport by the fastest way that there is.
    pub fn paint_plainly(&self, painter: &Painter, flat: &Flat, paint: impl FnOnce(&Painter)) {
        let painter = &painter.with_clip_rect(flat.viewport());
        Blitter::take_over(self.relief.blitter.as_ref(), painter, || paint(painter));
    }

    /// The upper half of [`SymbolicView::paint`]: smoke, orders, units, fire and the sketch.
    pub fn paint_forces(painter: &Painter, flat: &Flat, scene: &Scene, overlays: &Overlays) {
        let painter = &painter.with_clip_rect(flat.viewport());
        let marks = Marks::new(flat, scene, overlays.merge);
        let project = |place| Some(flat.to_screen(place));
        let mut pen = Pen::new(painter, &project);
        if let Some(field) = &scene.sketch.field_of_view {
            field.paint(painter, flat, &scene.ground);
        }
        sky::flares(painter, flat, &scene.ordnance.flares);
        bystanders::paint(painter, flat, &scene.bystanders);
        fire::smoke(painter, flat, &scene.ordnance.smoke);
        orders_and_routes(painter, scene, project);
        scene.sketch.paint_under(&pen, scene);
        if overlays.chain_of_command {
            chain_of_command(painter, scene, marks.lowest_rank(), project);
        }
        fire::shots(painter, flat, &scene.shots);
        fire::bursts(painter, flat, &scene.ordnance.bursts);
        marks.paint(painter, overlays.selected);
        fire::shells(painter, flat, &scene.ordnance.shells);
        scene.sketch.paint_over(&mut pen, scene);
    }

    /// The unit whose symbol is under a point. A merged symbol stands for its officer.
    pub fn unit_at(flat: &Flat, scene: &Scene, overlays: &Overlays, point: Pos2) -> Option<UnitId> {
        Marks::new(flat, scene, overlays.merge).at(point)
    }

    /// Whether the ground was last painted in full detail. Until it is, the view asks egui for more frames.
    pub fn is_sharp(&self) -> bool {
        self.relief.is_sharp()
    }
}
