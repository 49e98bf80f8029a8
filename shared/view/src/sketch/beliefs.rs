//! Bodies of men as somebody knows of them, and how far off he is.

use ares_model::{Rank, Side, UnitId};
use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, vec2};
use glam::Vec2;

use super::{Pen, opacity};
use crate::{
    group_symbol,
    symbolic::{cross, faded, outline},
    theme::{INK, PAPER, side_colour},
};

const RADIUS: f32 = 8.0;

/// A squad, a brigade or a rumour, known only as a whole.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Force {
    pub side: Side,
    /// Its officer's; none for a rumour.
    pub rank: Option<Rank>,
    pub position: Vec2,
    pub men: u32,
    /// As [`Figure::fade`](crate::Figure::fade).
    pub fade: f32,
    pub caption: String,
    /// Whom a click on it selects.
    pub leader: Option<UnitId>,
}

impl Force {
    pub fn new(side: Side, rank: Option<Rank>, position: Vec2, men: u32) -> Force {
        Force { side, rank, position, men, fade: 0.0, caption: String::new(), leader: None }
    }

    /// What its symbol covers, given the point at which its position shows. It stands on a staff, clear of the men.
    fn symbol_rect(foot: Pos2) -> Rect {
        Rect::from_center_size(foot - vec2(0.0, 26.0), egui::Vec2::splat(RADIUS * 2.8))
    }

    /// Whether a point is on its symbol, the marks of its size or its staff, given the point at which its position shows.
    pub fn is_under(foot: Pos2, point: Pos2) -> bool {
        Force::symbol_rect(foot).expand(4.0).with_max_y(foot.y).contains(point)
    }

    pub(super) fn paint_extent(&self, pen: &Pen) {
        let radius = (self.men as f32).sqrt() * if self.rank.is_some() { 1.1 } else { 1.6 };
        let Some(mut rim) = pen.circle(self.position, radius, 4.0) else { return };
        let colour = side_colour(self.side).gamma_multiply(opacity(self.fade));
        match self.rank {
            Some(_) => _ = pen.painter.line(rim.clone(), Stroke::new(1.3, colour.gamma_multiply(0.8))),
            None => pen.dashes(&rim, Stroke::new(1.5, colour)),
        }
        rim.pop();
        pen.painter.add(Shape::convex_polygon(rim, colour.gamma_multiply(0.16), Stroke::NONE));
    }

    pub(super) fn paint_symbol(&self, pen: &mut Pen) {
        let Some(&[foot]) = pen.trace([self.position]).as_deref() else { return };
        let (rect, opacity, colour) = (Force::symbol_rect(foot), opacity(self.fade), side_colour(self.side));
        let centre = rect.center();
        let staff = Shape::line_segment([foot, centre + vec2(0.0, RADIUS * 0.8)], (1.2, INK));
        let mut shapes = vec![staff, Shape::circle_filled(foot, 1.8, INK)];
        match self.rank {
            Some(rank) => shapes.extend(group_symbol(self.side, rank, centre, RADIUS)),
            None => {
                shapes.push(Shape::convex_polygon(outline(self.side, centre, RADIUS), PAPER, (1.8, colour)))
            }
        }
        pen.painter.extend(faded(shapes, opacity));
        if self.rank.is_none() {
            pen.painter.text(centre, Align2::CENTER_CENTER, "?", FontId::proportional(13.0), INK);
        }
        pen.reserve(rect);
    }

    pub(super) fn paint_caption(&self, pen: &mut Pen) {
        if let Some(foot) = pen.project(self.position) {
            // Where the whole has no room, its first words may.
            let texts = [&self.caption, self.caption.split(',').next().unwrap_or_default()];
            _ = texts.iter().any(|text| {
                pen.label(Force::symbol_rect(foot).center(), RADIUS * 1.4 + 2.0, text, opacity(self.fade))
            });
        }
    }
}

/// From where somebody is believed to be to where he is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tie {
    pub side: Side,
    pub believed: Vec2,
    pub truth: Vec2,
    pub is_dead: bool,
}

impl Tie {
    pub fn new(side: Side, believed: Vec2, truth: Vec2, is_dead: bool) -> Tie {
        Tie { side, believed, truth, is_dead }
    }
}

impl Tie {
    pub(super) fn paint(&self, pen: &Pen) {
        let Some(&[from, to]) = pen.trace([self.believed, self.truth]).as_deref() else { return };
        let (colour, radius) = (side_colour(self.side), (pen.scale_at(self.truth) * 0.3).clamp(3.5, 7.0));
        if from.distance(to) > radius {
            pen.painter.line_segment([from, to], (3.4, Color32::from_white_alpha(120)));
            pen.dashes(&[from, to], Stroke::new(1.4, colour));
        }
        if self.is_dead {
            pen.painter.extend(cross(to, radius + 0.7, Stroke::new(4.2, PAPER)));
            pen.painter.extend(cross(to, radius, Stroke::new(2.0, colour)));
        } else if from.distance(to) <= radius {
            pen.painter.add(Shape::closed_line(outline(self.side, to, radius + 2.5), (1.2, PAPER)));
        } else {
            pen.painter.add(Shape::convex_polygon(outline(self.side, to, radius), PAPER, (1.6, colour)));
        }
    }
}
