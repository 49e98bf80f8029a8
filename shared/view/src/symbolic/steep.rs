//! The hatching on slopes that cannot be walked.

use ares_model::{Ground, METRES_PER_TILE, Tile};
use egui::{Color32, Rect, Shape, pos2};

use crate::theme::rgb;

pub(super) const INK: Color32 = rgb(0x6e452b);
/// How much ink each pixel gets, from one line to the next. A sheet's width is a multiple of their number, so the lines
/// run on from sheet to sheet.
const HATCHING: [f32; 4] = [0.7, 0.26, 0.16, 0.26];

/// Whether a man on this tile could step to one beside it, but for the slope.
pub(super) fn is_steep(ground: &Ground, tile: Tile, max_slope: f32) -> bool {
    let (height, greatest_rise) = (ground.elevation(tile), max_slope * METRES_PER_TILE);
    let is_land = |tile| !ground.terrain(tile).stops_movement();
    let is_barred = |(east, south)| {
        let next = ground.clamp(tile.offset(east, south));
        (ground.elevation(next) - height).abs() > greatest_rise && is_land(next)
    };
    [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().any(is_barred) && is_land(tile)
}

/// The share of ink in a pixel of a sheet.
pub(super) fn hatching(x: usize, y: usize) -> f32 {
    HATCHING[(x + y) % HATCHING.len()]
}

/// A patch of the hatching that marks a slope too steep to walk, for a legend.
pub fn steep_symbol(rect: Rect) -> Vec<Shape> {
    let [line, _, between, _] = HATCHING.map(|share| INK.gamma_multiply(share));
    let mut shapes = vec![Shape::rect_filled(rect, 0.0, between)];
    // Each line holds the points that are so far from the top left corner, across and down together.
    for reach in (0..(rect.width() + rect.height()) as usize).step_by(HATCHING.len()).map(|it| it as f32) {
        let ends = [(reach - rect.height()).max(0.0), reach.min(rect.width())];
        shapes.push(Shape::line_segment(
            ends.map(|x| pos2(rect.left() + x, rect.top() + reach - x)),
            (0.8, line),
        ));
    }
    shapes
}
