//! Areas, crossings and defiles on the staff map.

use std::{
    fmt,
    panic::AssertUnwindSafe,
    sync::{Arc, OnceLock},
};

use ares_model::{Ground, Tile};
use egui::{
    Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, Shape, TextureHandle, TextureOptions, Vec2,
    pos2,
};

use crate::{
    Flat, place_of,
    theme::{INK, rgb},
};

/// A tile's shade, by the number of areas that have it: none, one, or more on a border.
const SHADES: [Color32; 3] = [
    Color32::from_rgba_premultiplied(10, 10, 14, 70),
    Color32::TRANSPARENT,
    Color32::from_rgba_premultiplied(6, 12, 26, 38),
];
const DEFILE: Color32 = rgb(0xd9480f);
/// Pixels a side, which every adapter allows.
const LARGEST_PICTURE: i32 = 2048;
/// Crossings are drawn from so many points a tile, and a defile's width is written if no more than so many are in view.
const ZOOM_FOR_CROSSINGS: f32 = 2.0;
const MOST_LABELS: usize = 200;
/// A label's radius, in points.
const LABEL: f32 = 7.0;
const MOST_DEFILES: usize = 20_000;

/// A map's areas, the crossings between them, and its defiles, ready to be drawn.
pub struct AreaChart {
    picture: Arc<ColorImage>,
    /// The tiles along the side of one of its pixels.
    stride: i32,
    /// `AssertUnwindSafe` keeps `Overlays` `UnwindSafe`, which is sound because this is set only once.
    texture: AssertUnwindSafe<OnceLock<TextureHandle>>,
    crossings: Vec<Tile>,
    defiles: Vec<[Tile; 2]>,
}

impl fmt::Debug for AreaChart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AreaChart").field("crossings", &self.crossings.len()).finish_non_exhaustive()
    }
}

impl AreaChart {
    /// Each area is its tiles, of which it shares some with its neighbours. A defile is the tiles at its two ends.
    pub fn new(
        ground: &Ground,
        areas: impl Iterator<Item = Vec<Tile>>,
        crossings: Vec<Tile>,
        defiles: Vec<[Tile; 2]>,
    ) -> AreaChart {
        let mut counts = vec![0_u8; ground.tile_count()];
        for tile in areas.flatten().filter(|&tile| ground.contains(tile)) {
            counts[ground.index(tile)] = (counts[ground.index(tile)] + 1).min(2);
        }
        let stride = (ground.width().max(ground.height()) + LARGEST_PICTURE - 1) / LARGEST_PICTURE;
        let [width, height] = [ground.width(), ground.height()].map(|side| (side + stride - 1) / stride);
        // A border is one tile wide, and must not fall between two pixels.
        let colour = |tile: Tile| {
            let square = (0..stride).map(|step| ground.clamp(tile.offset(step, step)));
            SHADES[square.map(|tile| usize::from(counts[ground.index(tile)])).max().unwrap_or(0)]
        };
        let pixels =
            (0..height).flat_map(|y| (0..width).map(move |x| Tile::new(x * stride, y * stride))).map(colour);
        let picture = ColorImage::new([width as usize, height as usize], pixels.collect()).into();
        AreaChart { picture, stride, texture: AssertUnwindSafe(OnceLock::new()), crossings, defiles }
    }

    pub(super) fn paint_areas(&self, painter: &Painter, flat: &Flat) {
        let load = || painter.ctx().load_texture("areas", self.picture.clone(), TextureOptions::NEAREST);
        let [width, height] = self.picture.resolution().map(|side| side as i32 * self.stride);
        let (place, whole) = (
            flat.tiles_rect(Tile::default(), width, height),
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        );
        painter.image(self.texture.get_or_init(load).id(), place, whole, Color32::WHITE);
    }

    pub(super) fn paint_passages(&self, painter: &Painter, flat: &Flat) {
        let is_in_view = |tile: &Tile| flat.viewport().expand(30.0).contains(flat.to_screen(place_of(*tile)));
        if flat.zoom() >= ZOOM_FOR_CROSSINGS {
            let radius = (0.3 * flat.zoom()).clamp(1.2, 4.0);
            for tile in self.crossings.iter().copied().filter(is_in_view) {
                painter.circle_filled(flat.to_screen(place_of(tile)), radius, INK.gamma_multiply(0.6));
            }
        }
        let in_view: Vec<_> =
            self.defiles.iter().filter(|ends| is_in_view(&ends[0])).take(MOST_DEFILES).collect();
        let mut labels: Vec<Pos2> = Vec::new();
        for &&[first, last] in &in_view {
            let [a, b] = [first, last].map(|tile| flat.to_screen(place_of(tile)));
            let thickness = flat.zoom().clamp(4.0, 10.0);
            let beyond = if first == last { Vec2::X } else { (b - a).normalized() } * thickness / 2.0;
            painter.line_segment([a - beyond, b + beyond], (thickness, DEFILE));
            let label = pos2(a.x.midpoint(b.x), a.y - thickness / 2.0 - LABEL - 2.0);
            if in_view.len() <= MOST_LABELS && labels.iter().all(|other| other.distance(label) > 2.0 * LABEL)
            {
                painter.circle(label, LABEL, Color32::WHITE, (1.2, DEFILE));
                painter.text(
                    label,
                    Align2::CENTER_CENTER,
                    first.steps_to(last) + 1,
                    FontId::proportional(10.5),
                    INK,
                );
                labels.push(label);
            }
        }
    }
}

/// For a legend: the border of two areas with a crossing on it, or else a defile.
pub fn area_symbol(rect: Rect, is_defile: bool) -> Vec<Shape> {
    let line = |stroke: (f32, Color32), inset: f32| {
        Shape::vline(rect.center().x, rect.shrink(inset).y_range(), stroke)
    };
    if is_defile {
        vec![line((5.0, DEFILE), 4.0)]
    } else {
        vec![line((5.0, SHADES[2]), 0.0), Shape::circle_filled(rect.center(), 2.0, INK.gamma_multiply(0.6))]
    }
}
