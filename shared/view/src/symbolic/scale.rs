//! The scale bar.

use ares_model::METRES_PER_TILE;
use egui::{Align2, FontId, Painter, Rect, Stroke, StrokeKind, vec2};

use crate::{
    Flat,
    theme::{INK, PAPER},
};

/// The most points that the bar takes up.
const LONGEST: f32 = 130.0;

/// The greatest of 1, 2, 5, 10, 20 and so on that is no more than this.
fn round_below(metres: f32) -> f32 {
    let decade = 10.0_f32.powi(metres.log10().floor() as i32);
    decade * [5.0, 2.0].into_iter().find(|times| times * decade <= metres).unwrap_or(1.0)
}

/// Paints a bar of a round length in the lower right corner of the view.
pub fn scale_bar(painter: &Painter, flat: &Flat) {
    let points_a_metre = flat.zoom() / METRES_PER_TILE;
    let metres = round_below((LONGEST / points_a_metre).max(1.0));
    let text = if metres >= 1000.0 { format!("{} km", metres / 1000.0) } else { format!("{metres} m") };
    let text = painter.layout_no_wrap(text, FontId::proportional(11.0), INK);
    let size = vec2(metres * points_a_metre + text.size().x + 20.0, 18.0);
    let plate = Align2::RIGHT_BOTTOM.anchor_size(flat.viewport().right_bottom() - vec2(8.0, 8.0), size);
    let bar = Rect::from_min_size(plate.left_center() + vec2(7.0, -2.5), vec2(metres * points_a_metre, 5.0));
    painter.rect_filled(plate, 3.0, PAPER.gamma_multiply(0.85));
    painter.rect_filled(bar.with_max_x(bar.center().x), 0.0, INK);
    painter.rect_stroke(bar, 0.0, Stroke::new(1.0, INK), StrokeKind::Inside);
    painter.galley(bar.right_center() + vec2(6.0, -text.size().y / 2.0), text, INK);
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_bar_is_of_a_round_length() {
        assert_eq!([1.0, 19.9, 20.0, 73.0, 1400.0].map(super::round_below), [1.0, 10.0, 20.0, 50.0, 1000.0]);
    }
}
