//! Draws one sheet of the map: terrain, hill shading, contours and slopes that cannot be walked.

use ares_model::{Ground, METRES_PER_TILE, Terrain, Tile};
use egui::{Color32, ColorImage};
use glam::{Vec2, Vec3};

use super::steep;
use crate::{Flat, theme::rgb};

pub(super) const SHEET_PIXELS: i32 = 128;
const CONTOUR: Color32 = rgb(0x9a6b3a);

/// A terrain's colour on the map.
pub fn terrain_colour(terrain: Terrain) -> Color32 {
    inks(terrain).0
}

/// The colours of a terrain and of its edge.
fn inks(terrain: Terrain) -> (Color32, Color32) {
    let (fill, edge) = match terrain {
        Terrain::Road => (0xfaf0c8, 0x9c8556),
        Terrain::Bridge => (0xb99a6c, 0x4d3d28),
        Terrain::Rough => (0xd8cca6, 0xc4b68c),
        Terrain::Forest => (0xb2cd98, 0x7fa568),
        Terrain::Water => (0xa6cce3, 0x5590b8),
        Terrain::Rock => (0x9b9791, 0x55524e),
        _ => (0xe7e5cf, 0xe7e5cf),
    };
    (rgb(fill), rgb(edge))
}

/// Metres between contours: a round number that gives the map about a dozen.
pub(super) fn contour_interval(ground: &Ground) -> f32 {
    let spot_heights = (0..ground.tile_count()).step_by(1 + ground.tile_count() / 20_011);
    let heights = spot_heights.map(|index| ground.elevation(ground.tile_at(index)));
    let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), h| (low.min(h), high.max(h)));
    let round = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0];
    round.into_iter().find(|interval| high - low <= interval * 16.0).unwrap_or(1000.0)
}

/// A square of the map at a scale of 2<sup>level</sup> pixels to a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sheet {
    pub level: i32,
    column: i32,
    row: i32,
}

impl Sheet {
    pub fn level_for(pixels_per_tile: f32) -> i32 {
        ((pixels_per_tile.log2() + 0.7).floor() as i32).clamp(-5, 7)
    }

    pub fn in_view(level: i32, flat: &Flat, ground: &Ground) -> Vec<Sheet> {
        let tiles = Sheet { level, column: 0, row: 0 }.tiles();
        let [first, last] = [flat.viewport().min, flat.viewport().max].map(|p| ground.clamp(flat.tile_at(p)));
        (first.y / tiles..=last.y / tiles)
            .flat_map(|row| {
                (first.x / tiles..=last.x / tiles).map(move |column| Sheet { level, column, row })
            })
            .collect()
    }

    /// Along one side.
    pub fn tiles(self) -> i32 {
        (SHEET_PIXELS << 5) >> (self.level + 5)
    }

    /// Tiles between the samples that it is drawn from.
    fn stride(self) -> i32 {
        (self.tiles() / SHEET_PIXELS).max(1)
    }

    /// Whether it is drawn from any of the tiles between a north-west and a south-east corner.
    pub fn touches(self, [first, last]: [Tile; 2]) -> bool {
        let (corner, margin) = (self.corner(), MARGIN * self.stride());
        let overlaps =
            |start: i32, from: i32, to: i32| to >= start - margin && from < start + self.tiles() + margin;
        overlaps(corner.x, first.x, last.x) && overlaps(corner.y, first.y, last.y)
    }

    pub fn corner(self) -> Tile {
        Tile::new(self.column * self.tiles(), self.row * self.tiles())
    }
}

/// All that a sheet is drawn from: its tiles and a margin, thinned out where a pixel covers several.
pub(super) struct Survey {
    sheet: Sheet,
    /// Tiles between samples.
    stride: i32,
    side: usize,
    terrain: Vec<Terrain>,
    elevation: Vec<f32>,
    is_steep: Vec<bool>,
    contour_interval: f32,
}

/// Samples beyond each edge of the sheet.
const MARGIN: i32 = 4;

impl Survey {
    pub fn new(sheet: Sheet, ground: &Ground, contour_interval: f32, max_slope: f32) -> Survey {
        let stride = sheet.stride();
        let side = sheet.tiles() / stride + 2 * MARGIN;
        let first = sheet.corner().offset(stride / 2 - MARGIN * stride, stride / 2 - MARGIN * stride);
        let samples = (side * side) as usize;
        let (mut terrain, mut elevation) = (Vec::with_capacity(samples), Vec::with_capacity(samples));
        let mut is_steep = Vec::with_capacity(samples);
        for row in 0..side {
            let y = (first.y + row * stride).clamp(0, ground.height() - 1);
            let tiles = (0..side).map(|x| Tile::new((first.x + x * stride).clamp(0, ground.width() - 1), y));
            terrain.extend(tiles.clone().map(|tile| ground.terrain(tile)));
            is_steep.extend(tiles.clone().map(|tile| steep::is_steep(ground, tile, max_slope)));
            elevation.extend(tiles.map(|tile| ground.elevation(tile)));
        }
        Survey { sheet, stride, side: side as usize, terrain, elevation, is_steep, contour_interval }
    }

    pub fn fingerprint(&self) -> u64 {
        let samples = self.terrain.iter().zip(&self.elevation).zip(&self.is_steep);
        samples.fold(u64::from(self.contour_interval.to_bits()), |hash, ((&terrain, metres), &is_steep)| {
            let sample = u64::from(metres.to_bits()) << 8 | u64::from(is_steep) << 7 | terrain as u64;
            (hash.rotate_left(23) ^ sample).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }

    pub fn print(&self) -> ColorImage {
        let light = self.hill_shading();
        let pixels_per_sample = (SHEET_PIXELS * self.stride / self.sheet.tiles()) as f32;
        let along = |pixel: i32| {
            let at = (pixel as f32 + 0.5) / pixels_per_sample - 0.5 + MARGIN as f32;
            (at as usize, at.fract())
        };
        let steps: Vec<(usize, f32)> = (-1..=SHEET_PIXELS).map(along).collect();
        let mut pixels = Vec::with_capacity(steps.len() * steps.len());
        for (y, &(row, v)) in steps.iter().enumerate() {
            for (x, &(column, u)) in steps.iter().enumerate() {
                let first = row * self.side + column;
                let corners = [first, first + 1, first + self.side, first + self.side + 1];
                let cell = Cell { within: Vec2::new(u, v), pixels: pixels_per_sample };
                let (terrain, mut colour) = cell.terrain(corners.map(|corner| self.terrain[corner]));
                if terrain != Terrain::Water {
                    colour *= cell.blend(corners.map(|corner| light[corner]));
                    let steps = corners.map(|corner| self.elevation[corner] / self.contour_interval);
                    colour = colour.lerp(channels(CONTOUR), cell.contour(steps));
                    let steep = cell.share_among(corners.map(|corner| self.is_steep[corner]));
                    colour = colour.lerp(channels(steep::INK), steep * steep::hatching(x, y));
                }
                pixels.push(Color32::from_rgb(colour.x as u8, colour.y as u8, colour.z as u8));
            }
        }
        ColorImage::new([steps.len(); 2], pixels)
    }

    /// The brightness of each sample, lit from the north-west as maps are.
    fn hill_shading(&self) -> Vec<f32> {
        let run = 2.0 * self.stride as f32 * METRES_PER_TILE;
        let mut light = vec![1.0; self.elevation.len()];
        // A wide stencil, or heights rounded to a decimetre would show as streaks.
        let (side, reach) = (self.side, 2 * self.side + 2);
        for (at, light) in light.iter_mut().enumerate().take(self.elevation.len() - reach).skip(reach) {
            let steps = [1, 2, side, 2 * side, side + 1];
            let rise = steps.iter().map(|by| self.elevation[at + by] - self.elevation[at - by]).sum::<f32>()
                / (4.0 * run);
            let facing = rise / (0.45 + rise.abs());
            *light += facing * if facing > 0.0 { 0.12 } else { 0.3 };
        }
        light
    }
}

fn channels(colour: Color32) -> Vec3 {
    Vec3::new(colour.r().into(), colour.g().into(), colour.b().into())
}

/// A pixel among four samples: north-west, north-east, south-west and south-east.
struct Cell {
    within: Vec2,
    /// From one sample to the next.
    pixels: f32,
}

impl Cell {
    fn blend(&self, [a, b, c, d]: [f32; 4]) -> f32 {
        let (north, south) = (a + (b - a) * self.within.x, c + (d - c) * self.within.x);
        north + (south - north) * self.within.y
    }

    /// How much of the pixel lies among the samples that are marked.
    fn share_among(&self, marked: [bool; 4]) -> f32 {
        if marked == [false; 4] {
            return 0.0;
        }
        (0.5 + (self.blend(marked.map(f32::from)) - 0.5) * self.pixels).clamp(0.0, 1.0)
    }

    /// The terrain with most weight here, which rounds the corners of tiles, and its colour.
    fn terrain(&self, corners: [Terrain; 4]) -> (Terrain, Vec3) {
        if corners.iter().all(|&terrain| terrain == corners[0]) || self.pixels <= 1.0 {
            return (corners[0], channels(terrain_colour(corners[0])));
        }
        // Open ground gives way a little, so that a diagonal line of tiles stays joined.
        let weight = |terrain: Terrain| {
            let share = self.blend(corners.map(|corner| f32::from(corner == terrain)));
            if terrain == Terrain::Open { share * 0.8 } else { share }
        };
        let weighed = corners.map(|terrain| (terrain, weight(terrain)));
        let heaviest = |but: Option<Terrain>| {
            let others = weighed.into_iter().filter(|&(terrain, _)| Some(terrain) != but);
            others.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(weighed[0])
        };
        let (first, most) = heaviest(None);
        let (second, next) = heaviest(Some(first));
        let pixels_inside = (most - next) * 0.55 * self.pixels;
        let colour = channels(terrain_colour(second))
            .lerp(channels(terrain_colour(first)), (0.5 + pixels_inside).min(1.0));
        let outlined =
            [first, second].into_iter().max_by_key(|&terrain| outline_rank(terrain)).unwrap_or(first);
        let edge = (1.1 - pixels_inside).clamp(0.0, 1.0) * (self.pixels / 6.0).min(0.9);
        (first, colour.lerp(channels(inks(outlined).1), edge))
    }

    /// How much of a contour covers the pixel, given heights in contour intervals.
    fn contour(&self, steps: [f32; 4]) -> f32 {
        let [a, b, c, d] = steps;
        let (east, south) =
            (b - a + (d - c - b + a) * self.within.y, c - a + (d - b - c + a) * self.within.x);
        let per_pixel = (east * east + south * south).sqrt() / self.pixels;
        if per_pixel < 1e-6 {
            return 0.0;
        }
        // Contours run a little off the round heights, at which level ground tends to lie.
        let height = self.blend(steps) - 0.26;
        let nearest = (height + 0.5_f32.copysign(height)) as i32;
        let pixels_off = (height - nearest as f32).abs() / per_pixel;
        let strength = if nearest % 5 == 0 { 0.62 } else { 0.36 };
        let uncrowded = (1.5 - per_pixel * 4.0).clamp(0.0, 1.0);
        (1.05 - pixels_off).clamp(0.0, 1.0) * strength * uncrowded
    }
}

/// Where two terrains meet, the higher of these gives the line its colour.
fn outline_rank(terrain: Terrain) -> u8 {
    match terrain {
        Terrain::Bridge => 9,
        Terrain::Road => 8,
        other => other as u8,
    }
}
