//! Intel on the map: how it looks, and where it can be picked.

use ares_model::{NodePath, Side};
use ares_view::{Flat, place_of, theme};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use crate::{editor::Editor, stage::MarkKind};

/// Seen from further off than this, a whole slip would lie among the symbols of the army that it tells of.
pub(super) const SLIP_ZOOM: f32 = 6.0;
/// Intel mostly lies under a man, so its slip stands off on a pin.
const PIN: Vec2 = vec2(46.0, -30.0);

/// The intel that is shown in full, with the place of its pin.
fn pinned_intel<'a>(
    flat: &'a Flat,
    editor: &'a Editor,
) -> impl Iterator<Item = (&'a NodePath, Pos2, Side, u32)> {
    editor.stage().marks().iter().filter_map(|mark| {
        let MarkKind::Intel { side, strength } = mark.kind else { return None };
        let is_shown = flat.zoom() >= SLIP_ZOOM || editor.selection().contains(&mark.path);
        is_shown.then(|| (&mark.path, flat.to_screen(place_of(mark.tile)), side, strength))
    })
}

/// To be painted over the units.
pub fn paint_pinned_intel(painter: &Painter, flat: &Flat, editor: &Editor) {
    pinned_intel(flat, editor).for_each(|(_, pin, side, strength)| paint_intel(painter, pin, side, strength));
}

pub fn intel_at(point: Pos2, flat: &Flat, editor: &Editor) -> Option<NodePath> {
    let under = pinned_intel(flat, editor)
        .filter(|&(_, pin, _, strength)| slip(pin + PIN, &intel_text(strength)).contains(point));
    under.last().map(|(path, ..)| path.clone())
}

/// A slip in the colour of the army that was told, with the strength that it tells of.
pub fn paint_intel(painter: &Painter, pin: Pos2, side: Side, strength: u32) {
    let stroke = Stroke::new(1.3, theme::side_colour(side));
    painter.line_segment([pin, pin + PIN], stroke);
    painter.circle(pin, 2.5, Color32::WHITE, stroke);
    paint_slip(painter, pin + PIN, side, &intel_text(strength));
}

fn intel_text(strength: u32) -> String {
    format!("intel: {strength}")
}

fn slip(centre: Pos2, text: &str) -> Rect {
    Rect::from_center_size(centre, vec2(10.0 + 5.2 * text.len() as f32, 16.0))
}

pub(super) fn paint_slip(painter: &Painter, centre: Pos2, side: Side, text: &str) {
    let (colour, slip) = (theme::side_colour(side), slip(centre, text));
    painter.rect(slip, 8.0, Color32::WHITE, Stroke::new(1.3, colour), StrokeKind::Middle);
    painter.text(centre, Align2::CENTER_CENTER, text, FontId::proportional(11.5), colour);
}
