//! The picture of a search for a better tactic.

use ares_model::{Document, Element, NodePath};
use ares_view::theme;
use egui::{Role, Sense, Shape, Ui, WidgetInfo, vec2};

use super::{
    paper::{Paper, party_colour, reach_of},
    routes::{self, Point, Route},
};

pub const BOARD: egui::Vec2 = vec2(620.0, 400.0);
/// It has room for all that a search tries, so that the picture holds still.
const REACH: Point = Point::new(1.6, 1.25);

fn routes_of(tactic: &Element) -> Vec<Route> {
    let document = Document::new([tactic.clone()]);
    routes::of(&document, &NodePath(vec![0]))
}

/// The best in colour with its shares, the original dashed, and others that are being tried in thin lines.
pub fn board(ui: &mut Ui, original: &Element, best: &Element, tried: &[Element]) {
    let height = BOARD.y.min(ui.ctx().content_rect().height() - 260.0).max(120.0);
    let (response, painter) = ui.allocate_painter(vec2(BOARD.x, height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Routes being tried"));
    let (before, now) = (routes_of(original), routes_of(best));
    let paper = Paper::new(response.rect, reach_of(&before).max(REACH));
    paper.rule(&painter);
    for route in tried.iter().flat_map(routes_of) {
        painter.line(paper.way(&route), (1.0, theme::INK.gamma_multiply(0.2)));
    }
    for route in before.iter().filter(|_| best != original) {
        painter.extend(Shape::dashed_line(
            &paper.way(route),
            (2.5, theme::INK.gamma_multiply(0.5)),
            7.0,
            5.0,
        ));
    }
    let (total, font): (f32, _) =
        (now.iter().map(|route| route.share).sum(), egui::FontId::proportional(13.0));
    let mut key = response.rect.left_top() + vec2(10.0, 8.0);
    let mut caption = |text: String, colour| {
        key.y = painter.text(key, egui::Align2::LEFT_TOP, text, font.clone(), colour).bottom() + 2.0
    };
    for (party, route) in now.iter().enumerate() {
        paper.draw(&painter, route, party_colour(party), false, None);
        caption(
            format!("{:.0}% of the men, {}", 100.0 * route.share / total, route.role),
            party_colour(party),
        );
    }
    if best != original {
        caption("Grey dashes: the original".to_owned(), theme::INK.gamma_multiply(0.7));
    }
    ui.add_space(6.0);
}
