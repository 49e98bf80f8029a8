//! The camera in one watcher's eyes: how it is aimed, and what a pixel of its picture stands for.

use std::f32::consts::TAU;

use ares_model::{Ground, Rules};
use bytemuck::{Pod, Zeroable};
use egui::{Color32, ColorImage};
use glam::Vec2;

use super::Watcher;
use crate::{place_of, theme::rgb};

/// Across his field of view.
pub(super) const COLUMNS: u32 = 1024;
pub(super) const ROWS: u32 = 80;
/// The rows that opponents can fall in. Those above are room for men who stand one behind another.
const AIMED_ROWS: u32 = 56;
const SKY: u32 = 0xffff;
/// As many as a pixel can tell apart.
pub(super) const MOST_OPPONENTS: usize = 0xffff;

/// `Watcher` in `retina.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Retina {
    tile: [i32; 2],
    eye: f32,
    reach: f32,
    first_bearing: f32,
    column_angle: f32,
    lowest_slope: f32,
    row_slope: f32,
    pub first_opponent: u32,
    pub opponents: u32,
}

/// `Opponent` in `retina.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Opponent {
    tile: [i32; 2],
    mark: f32,
    pub found: u32,
}

impl Retina {
    /// Aims the picture at the band in which a watcher's opponents can show, and adds them to the table.
    /// It takes in at least `least`: a reach in tiles, and a slope above and below the level.
    pub fn aim(
        watcher: &Watcher,
        ground: &Ground,
        rules: &Rules,
        least: (f32, f32),
        table: &mut Vec<Opponent>,
    ) -> Retina {
        let (tile, first_opponent) = (ground.clamp(watcher.tile), table.len());
        let eye = ground.elevation(tile) + rules.eye_height;
        let (mut reach, mut lowest, mut highest) = (least.0, -least.1, least.1);
        for other in watcher.opponents.iter().take(MOST_OPPONENTS).map(|&other| ground.clamp(other)) {
            let (mark, range) =
                (ground.elevation(other) + rules.target_height, tile.distance(other).max(1.0));
            let slope = (mark - eye) / range;
            (reach, lowest, highest) = (reach.max(range), lowest.min(slope), highest.max(slope));
            table.push(Opponent { tile: [other.x, other.y], mark, found: 0 });
        }
        let row_slope = (highest - lowest) / (AIMED_ROWS - 1) as f32;
        // A little wider than he sees, for those on the very edge.
        let width = (watcher.fov + 3.0).to_radians().min(TAU);
        Retina {
            tile: [tile.x, tile.y],
            eye,
            reach: reach + 1.0,
            first_bearing: (watcher.facing.degrees() as f32).to_radians() - width / 2.0,
            column_angle: width / COLUMNS as f32,
            lowest_slope: lowest - row_slope / 2.0,
            row_slope,
            first_opponent: first_opponent as u32,
            opponents: (table.len() - first_opponent) as u32,
        }
    }

    /// The place on the map that an entry of the table stands for.
    pub fn unproject(&self, found: u32) -> Vec2 {
        let (east, north) = (self.first_bearing + ((found >> 16) as f32 + 0.5) * self.column_angle).sin_cos();
        let range = ((found & SKY) as f32 + 0.5) / (SKY - 1) as f32 * self.reach;
        place_of(ares_model::Tile::new(self.tile[0], self.tile[1])) + Vec2::new(east, -north) * range
    }
}

/// A picture for people to look at: scenery paler with depth, and each opponent as a dot in a colour of his own.
pub(super) fn develop(pixels: &[u32]) -> ColorImage {
    const THINNING: usize = 4;
    let (width, height) = (COLUMNS as usize / THINNING, ROWS as usize);
    let shade = |pixel: u32| match pixel & SKY {
        SKY => rgb(0xc2cfd6),
        depth => rgb(0x1e261c).lerp_to_gamma(rgb(0x9fae98), (depth as f32 / SKY as f32).sqrt()),
    };
    let rows = || pixels.chunks(COLUMNS as usize).rev();
    let mut colours: Vec<Color32> =
        rows().flat_map(|row| row.iter().step_by(THINNING)).map(|&pixel| shade(pixel)).collect();
    for (y, row) in rows().enumerate() {
        for (x, pixel) in row.iter().enumerate().filter(|(_, pixel)| **pixel > SKY) {
            let colour =
                egui::ecolor::Hsva::new(((pixel >> 16) as f32 * 0.618).fract(), 1.0, 1.0, 1.0).into();
            let left = (x / THINNING).min(width - 3);
            for y in y..(y + 5).min(height) {
                colours[y * width + left..][..3].fill(colour);
            }
        }
    }
    ColorImage::new([width, height], colours)
}
