//! The board on which routes are drawn: the squad at the bottom, the enemy at the top.

use ares_model::{NodePath, Rank, Side};
use ares_view::{group_symbol, terrain_colour, theme};
use egui::{
    Align2, Color32, FontId, Painter, PointerButton, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo,
    vec2,
};

use super::{
    TacticEditor, party_colour,
    routes::{self, Point, Route},
};
use crate::editor::Editor;

const MIDDLE: Point = Point::new(0.0, 0.65);

#[derive(Default)]
pub struct Board {
    /// From the middle to the edges. It stays the same while the pointer is over the board.
    reach: Point,
}

struct Paper {
    rect: Rect,
    scale: f32,
}

impl Paper {
    fn point(&self, place: Point) -> Pos2 {
        self.rect.center() + vec2(place.x - MIDDLE.x, MIDDLE.y - place.y) * self.scale
    }

    /// On the nearest twentieth, unless it is to be `exact`.
    fn place(&self, point: Pos2, exact: bool) -> Point {
        let offset = (self.rect.clamp(point) - self.rect.center()) / self.scale;
        let place = MIDDLE + Point::new(offset.x, -offset.y);
        if exact { place } else { (place * 20.0).round() / 20.0 }
    }

    fn rule(&self, painter: &Painter) {
        painter.rect_filled(self.rect, 0.0, terrain_colour(Default::default()));
        for line in -16..=16 {
            let (at, strength) =
                (self.point(Point::splat(line as f32 / 4.0)), if line % 4 == 0 { 0.2 } else { 0.07 });
            painter.vline(at.x, self.rect.y_range(), (1.0, theme::INK.gamma_multiply(strength)));
            painter.hline(self.rect.x_range(), at.y, (1.0, theme::INK.gamma_multiply(strength)));
        }
        for (side, place, name, below) in
            [(Side::Blue, Point::ZERO, "Squad", 26.0), (Side::Red, Point::Y, "Enemy", -46.0)]
        {
            painter.extend(group_symbol(side, Rank::Captain, self.point(place), 15.0));
            painter.text(
                self.point(place) + vec2(0.0, below),
                Align2::CENTER_CENTER,
                name,
                FontId::proportional(14.0),
                theme::INK,
            );
        }
    }

    fn draw(
        &self,
        painter: &Painter,
        route: &Route,
        colour: Color32,
        is_chosen: bool,
        chosen_point: Option<usize>,
    ) {
        let points: Vec<Pos2> = route.points.iter().map(|point| self.point(point.1)).collect();
        let mut way: Vec<Pos2> =
            [self.point(Point::ZERO)].into_iter().chain(points.iter().copied()).collect();
        way.dedup();
        let (end, enemy) = (way[way.len() - 1], self.point(Point::Y));
        if route.role == ares_model::Role::Support {
            // A fan of fire, for this party does not close with him.
            let across = (enemy - end).normalized().rot90() * 30.0;
            let fan = vec![end, enemy + across, enemy - across];
            painter.add(Shape::convex_polygon(fan, colour.gamma_multiply(0.2), Stroke::NONE));
            painter.text(
                end + vec2(12.0, 0.0),
                Align2::LEFT_CENTER,
                "support",
                FontId::proportional(13.0),
                colour,
            );
        } else {
            painter.extend(Shape::dashed_line(&[end, enemy], (1.2, colour.gamma_multiply(0.6)), 6.0, 5.0));
        }
        if is_chosen {
            painter.line(way.clone(), Stroke::new(11.0, theme::SELECTION.gamma_multiply(0.45)));
        }
        painter.line(way, Stroke::new(4.0, colour));
        for (index, &point) in points.iter().enumerate() {
            let fill =
                if is_chosen && chosen_point == Some(index) { theme::SELECTION } else { Color32::WHITE };
            painter.circle(point, if is_chosen { 6.0 } else { 4.5 }, fill, Stroke::new(2.0, colour));
        }
    }
}

impl TacticEditor {
    pub(super) fn board(&mut self, ui: &mut Ui, editor: &mut Editor, path: &NodePath) {
        let all = routes::of(editor.document(), path);
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tactic board"));
        if self.board.reach == Point::ZERO || !(response.hovered() || response.dragged()) {
            let reaches =
                all.iter().flat_map(|route| &route.points).map(|point| (point.1 - MIDDLE).abs() + 0.2);
            self.board.reach = reaches.fold(Point::new(1.15, 1.0), Point::max);
        }
        let scale = (response.rect.size() / vec2(self.board.reach.x, self.board.reach.y)).min_elem() / 2.0;
        let paper = Paper { rect: response.rect, scale };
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
