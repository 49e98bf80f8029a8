//! The grid on which slots are placed. Ahead is up.

use ares_model::{NodePath, Side, Tile};
use ares_view::{terrain_colour, theme};
use egui::{
    Align2, Color32, FontId, Painter, PointerButton, Pos2, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2,
};

use super::{FormationEditor, slots::Slots};
use crate::editor::Editor;

/// Squares from the middle to the nearer edge, at the least.
const USUAL_REACH: i32 = 7;

#[derive(Default)]
pub struct Grid {
    /// It stays the same while the pointer is over the grid, or the squares would slide from under it.
    reach: i32,
    is_dragging: bool,
}

struct Paper {
    centre: Pos2,
    square: f32,
}

impl Paper {
    fn point(&self, tile: Tile) -> Pos2 {
        self.centre + vec2(tile.x as f32, -tile.y as f32) * self.square
    }

    fn tile(&self, point: Pos2) -> Tile {
        Tile::nearest((point.x - self.centre.x) / self.square, (self.centre.y - point.y) / self.square)
    }

    fn rule(&self, painter: &Painter, rect: Rect) {
        painter.rect_filled(rect, 0.0, terrain_colour(Default::default()));
        let (faint, lines) = (
            Stroke::new(1.0, theme::INK.gamma_multiply(0.12)),
            (rect.size().max_elem() / self.square) as i32 / 2 + 1,
        );
        for offset in
            (-lines..=lines).map(|line| (line as f32 + 0.5) * self.square).filter(|_| self.square > 4.0)
        {
            painter.vline(self.centre.x + offset, rect.y_range(), faint);
            painter.hline(rect.x_range(), self.centre.y + offset, faint);
        }
        painter.rect_filled(
            Rect::from_center_size(self.centre, vec2(self.square, rect.height())),
            0.0,
            theme::INK.gamma_multiply(0.05),
        );
        painter.arrow(rect.left_top() + vec2(20.0, 44.0), vec2(0.0, -32.0), Stroke::new(1.5, theme::INK));
        painter.text(
            rect.left_top() + vec2(32.0, 30.0),
            Align2::LEFT_CENTER,
            "Ahead",
            FontId::proportional(14.0),
            theme::INK,
        );
    }
}

impl FormationEditor {
    pub(super) fn grid(&mut self, ui: &mut Ui, editor: &mut Editor, path: &NodePath) {
        let slots_of = |editor: &Editor| editor.document().element(path).map(Slots::of);
        let Some(slots) = slots_of(editor) else { return };
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Formation grid"));
        if self.grid.reach == 0 || !(response.hovered() || response.dragged()) {
            self.grid.reach = slots
                .tiles()
                .iter()
                .map(|tile| tile.x.abs().max(tile.y.abs()) + 2)
                .fold(USUAL_REACH, i32::max);
        }
        let paper = Paper {
            centre: response.rect.center(),
            square: response.rect.size().min_elem() / (2 * self.grid.reach + 1) as f32,
        };
        let pointed = response.interact_pointer_pos().or(response.hover_pos()).map(|point| paper.tile(point));
        if response.drag_started_by(PointerButton::Primary) {
            self.chosen = ui.input(|input| input.pointer.press_origin()).map(|point| paper.tile(point));
            self.grid.is_dragging = self.chosen.is_some_and(|tile| slots.number_of(tile).is_some());
        }
        match (pointed, self.chosen) {
            (Some(tile), _) if response.secondary_clicked() => {
                self.chosen = Some(tile);
                self.delete_slot(editor);
            }
            (Some(to), Some(from)) if self.grid.is_dragging && response.dragged() => {
                editor.extend("Move slot", |edit| {
                    Slots::change(&mut edit.document, path, |slots| {
                        self.chosen = Some(if slots.shift(from, to) { to } else { from })
                    });
                })
            }
            (Some(tile), _) if response.clicked() || response.dragged_by(PointerButton::Primary) => {
                editor.extend("Add slot", |edit| {
                    Slots::change(&mut edit.document, path, |slots| slots.add(tile, self.is_mirrored))
                });
                self.chosen = Some(tile);
            }
            _ => {}
        }

        paper.rule(&painter, response.rect);
        let (colour, radius) = (theme::side_colour(Side::Blue), (paper.square * 0.4).max(1.5));
        for tile in pointed
            .into_iter()
            .flat_map(|tile| [tile, if self.is_mirrored { slots.mirror_of(tile) } else { tile }])
        {
            painter.circle_stroke(paper.point(tile), radius, Stroke::new(1.5, colour.gamma_multiply(0.5)));
        }
        for (number, tile) in
            slots_of(editor).map(|slots| slots.tiles()).unwrap_or_default().into_iter().enumerate()
        {
            let centre = paper.point(tile);
            if self.chosen == Some(tile) {
                painter.circle(centre, radius + 4.0, theme::SELECTION, Stroke::new(1.0, theme::INK));
            }
            painter.circle(
                centre,
                radius,
                if number == 0 { theme::INK } else { colour },
                Stroke::new(1.0, theme::INK),
            );
            if radius > 6.0 {
                let text = if number == 0 { "L".to_owned() } else { number.to_string() };
                painter.text(
                    centre,
                    Align2::CENTER_CENTER,
                    text,
                    FontId::proportional((radius * 1.1).round()),
                    Color32::WHITE,
                );
            }
        }
    }
}
