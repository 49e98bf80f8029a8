//! The whole map in small, with what is in view outlined.

use eframe::egui_wgpu::RenderState;
use egui::{Color32, Mesh, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo};
use glam::Vec2;

use crate::{Camera, Overlays, Scene, SymbolicView, sketch::opacity, theme, thinning::Thinning};

/// Keeps its own pictures of the ground, so keep it from frame to frame.
#[derive(Default)]
pub struct Minimap {
    view: SymbolicView,
}

impl Minimap {
    /// As [`SymbolicView::on`].
    pub fn on(graphics: &RenderState) -> Minimap {
        Minimap { view: SymbolicView::on(graphics) }
    }

    /// While it is held, the picture of the ground stays as it is. That leaves the frames of a stroke to the main view.
    pub fn hold_ground(&mut self, is_held: bool) {
        self.view.hold_ground(is_held);
    }

    /// Takes up `size` points. `in_view` are the corners of what the main view shows, in order.
    /// Gives the place that the user presses or drags over.
    pub fn show(&mut self, ui: &mut Ui, size: egui::Vec2, scene: &Scene, in_view: &[Vec2]) -> Option<Vec2> {
        let (response, painter) = ui.allocate_painter(size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Minimap"));
        let mut camera = Camera::default();
        camera.fit(&scene.ground, response.rect);
        let flat = camera.flat(response.rect);
        self.view.paint_ground(&painter, &flat, scene, &Overlays::default());

        let mut thinning = Thinning::new(response.rect, 2.0);
        let mut dots = Mesh::default();
        // A huge army has many men to a dot, and a squad's ids follow each other.
        for figure in
            scene.figures.iter().step_by(1 + scene.figures.len() / 20_000).filter(|it| it.is_alive())
        {
            let centre = flat.to_screen(figure.position);
            if thinning.admits(centre, figure.side) {
                dots.add_colored_rect(
                    Rect::from_center_size(centre, egui::Vec2::splat(2.5)),
                    theme::side_colour(figure.side).gamma_multiply(opacity(figure.fade)),
                );
            }
        }
        for force in &scene.sketch.forces {
            let colour = theme::side_colour(force.side).gamma_multiply(opacity(force.fade));
            dots.add_colored_rect(
                Rect::from_center_size(flat.to_screen(force.position), egui::Vec2::splat(5.0)),
                colour,
            );
        }
        self.view.paint_plainly(&painter, &flat, |painter| _ = painter.add(dots));

        let outline: Vec<_> = in_view.iter().map(|&place| flat.to_screen(place)).collect();
        for stroke in [Stroke::new(3.0, Color32::from_black_alpha(110)), Stroke::new(1.2, Color32::WHITE)] {
            painter.add(Shape::closed_line(outline.clone(), stroke));
        }
        response.interact_pointer_pos().map(|pointer| flat.to_map(pointer))
    }
}
