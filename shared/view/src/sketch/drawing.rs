//! Lines, arrows, areas and labels that a program lays on the ground.

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, vec2};
use glam::Vec2;

use super::{Pen, opacity};
use crate::theme::{INK, PAPER};

/// Something drawn at places on the ground. In the battle view lines follow its rise and fall.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Drawing {
    Line {
        points: Vec<Vec2>,
        stroke: Stroke,
    },
    /// A bold line with a head at its last point.
    Arrow {
        points: Vec<Vec2>,
        colour: Color32,
    },
    /// A convex patch, tinted and outlined.
    Area {
        corners: Vec<Vec2>,
        colour: Color32,
    },
    /// Points out a place. The radius is in tiles, but from afar it is drawn larger, so that it stays to be seen.
    Ring {
        place: Vec2,
        radius: f32,
        colour: Color32,
    },
    /// A letter or a number on a disc. It steps aside for an earlier one.
    Badge {
        place: Vec2,
        text: String,
        colour: Color32,
    },
    /// Small print beside a place, left out where earlier lettering leaves no room.
    Label {
        place: Vec2,
        text: String,
        /// As [`Figure::fade`](crate::Figure::fade).
        fade: f32,
    },
}

impl Drawing {
    /// The part that lies under the symbols of the men.
    pub(super) fn paint_under(&self, pen: &Pen) {
        match self {
            Drawing::Line { points, stroke } => _ = pen.painter.line(pen.drape(points), *stroke),
            Drawing::Arrow { points, colour } => arrow(pen, pen.drape(points), *colour),
            Drawing::Area { corners, colour } => {
                let tinted =
                    |points| Shape::convex_polygon(points, colour.gamma_multiply(0.16), Stroke::NONE);
                pen.painter.extend(pen.trace(corners.iter().copied()).map(tinted));
                let rim: Vec<Vec2> = corners.iter().chain(corners.first()).copied().collect();
                pen.painter.line(pen.drape(&rim), Stroke::new(1.6, colour.gamma_multiply(0.7)));
            }
            _ => {}
        }
    }

    pub(super) fn paint_over(&self, pen: &mut Pen) {
        match self {
            Drawing::Ring { place, radius, colour } => {
                let Some(rim) = pen.circle(*place, *radius, 11.0) else { return };
                pen.painter.line(rim.clone(), Stroke::new(4.6, INK.gamma_multiply(0.8)));
                pen.painter.line(rim, Stroke::new(2.6, *colour));
            }
            Drawing::Badge { place, text, colour } => {
                let Some(at) = pen.project(*place) else { return };
                let spot = |step: u8| {
                    Rect::from_center_size(at + vec2(19.0 * f32::from(step), 0.0), vec2(18.0, 18.0))
                };
                let spot = (0..8).map(spot).find(|&spot| pen.is_free(spot)).unwrap_or(spot(0));
                pen.painter.circle(spot.center(), 8.5, *colour, (1.5, PAPER));
                let font = FontId::proportional(12.0);
                pen.painter.text(spot.center(), Align2::CENTER_CENTER, text, font, Color32::WHITE);
                pen.reserve(spot);
            }
            Drawing::Label { place, text, fade } => {
                if let Some(at) = pen.project(*place) {
                    pen.label(at, 13.0, text, opacity(*fade));
                }
            }
            _ => {}
        }
    }
}

/// A casing lifts it off any ground.
fn arrow(pen: &Pen, mut points: Vec<Pos2>, colour: Color32) {
    const HEAD: f32 = 13.0;
    let Some(tip) = points.pop() else { return };
    while points.len() > 1 && points[points.len() - 1].distance(tip) < HEAD {
        points.pop();
    }
    let Some(&before) = points.last().filter(|before| before.distance(tip) > 2.0) else { return };
    let along = (tip - before).normalized();
    let (base, barb) = (tip - along * HEAD.min(before.distance(tip)), along.rot90() * 7.0);
    points.push(base + along);
    points.dedup_by(|a, b| a.distance_sq(*b) < 0.5);
    pen.painter.line(points.clone(), Stroke::new(6.5, PAPER));
    pen.painter.add(Shape::convex_polygon(vec![tip, base - barb, base + barb], colour, (1.5, PAPER)));
    pen.painter.line(points, Stroke::new(3.5, colour));
}
