//! The board on which routes are drawn: the squad at the bottom, the enemy at the top.

use ares_model::NodePath;
use egui::{PointerButton, Pos2, Role, Sense, Ui, WidgetInfo};

use super::{
    TacticEditor,
    paper::{Paper, party_colour, reach_of},
    routes::{self, Point, Route},
};
use crate::editor::Editor;

#[derive(Default)]
pub struct Board {
    /// From the middle to the edges. It stays the same while the pointer is over the board.
    reach: Point,
}

impl TacticEditor {
    pub(super) fn board(&mut self, ui: &mut Ui, editor: &mut Editor, path: &NodePath) {
        let all = routes::of(editor.document(), path);
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tactic board"));
        if self.board.reach == Point::ZERO || !(response.hovered() || response.dragged()) {
            self.board.reach = reach_of(&all);
        }
        let paper = Paper::new(response.rect, self.board.reach);
        let (exact, origin) = ui.input(|input| (input.modifiers.shift, input.pointer.press_origin()));
        let pointer = response.interact_pointer_pos();
        let is_starting = response.drag_started_by(PointerButton::Primary);
        if let Some(point) = origin
            .filter(|_| is_starting)
            .or(pointer)
            .filter(|_| is_starting || response.clicked() || response.secondary_clicked())
        {
            match (self.handle_at(&paper, &all, point), response.secondary_clicked()) {
                (Some((route, point)), removes) => {
                    (self.route, self.point) = (route, Some(point));
                    if removes {
                        self.delete_point(editor);
                    }
                }
                (None, false) => self.add_point(editor, &all, paper.place(point, exact)),
                (None, true) => {}
            }
        }
        let all = routes::of(editor.document(), path);
        let held = all.get(self.route).zip(self.point).and_then(|(route, point)| route.points.get(point));
        if let Some(((path, _), point)) =
            held.zip(pointer).filter(|_| response.dragged_by(PointerButton::Primary))
        {
            editor.extend("Draw route", |edit| {
                edit.document.element_mut(path).map(|it| routes::place(it, paper.place(point, exact)))
            });
        }

        paper.rule(&painter);
        for (party, route) in routes::of(editor.document(), path).iter().enumerate() {
            paper.draw(&painter, route, party_colour(party), party == self.route, self.point);
        }
        if response.hover_pos().is_some_and(|point| self.handle_at(&paper, &all, point).is_some()) {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grab);
        }
    }

    /// The route and the point under the pointer. Where two lie together, the chosen route's wins.
    fn handle_at(&self, paper: &Paper, all: &[Route], pointer: Pos2) -> Option<(usize, usize)> {
        let on = |route: usize| {
            Some((
                route,
                all.get(route)?
                    .points
                    .iter()
                    .rposition(|point| paper.point(point.1).distance(pointer) < 10.0)?,
            ))
        };
        [self.route].into_iter().chain(0..all.len()).find_map(on)
    }

    fn add_point(&mut self, editor: &mut Editor, all: &[Route], place: Point) {
        let Some(route) = all.get(self.route) else { return };
        let index = route.best_place_for(place);
        self.point = Some(index);
        editor.extend("Draw route", |edit| {
            let nodes = edit.document.element_mut(&route.path)?.nodes_mut();
            let before =
                route.points.get(index).and_then(|(path, _)| path.0.last().copied()).unwrap_or(nodes.len());
            nodes.insert(before, routes::point_at(place).into());
            Some(())
        });
    }
}
