//! Repeatable irregularity, so that a map looks the same each time.

use ares_model::Tile;
use glam::Vec2;

/// A number from 0 to 1 that depends on nothing but the tile and `salt`.
pub(super) fn chance(tile: Tile, salt: u32) -> f32 {
    scramble((tile.x as u32).wrapping_mul(0x8da6_b343) ^ (tile.y as u32).wrapping_mul(0xd816_3841), salt)
}

/// A number from 0 to 1 that depends on nothing but its arguments.
pub(super) fn scramble(seed: u32, salt: u32) -> f32 {
    let mix = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    (mix(mix(mix(seed ^ salt.wrapping_mul(0x9e37_79b9)))) >> 8) as f32 / (1 << 24) as f32
}

/// Hills from 0 to 1, one unit wide, that repeat after `period` units.
pub(super) fn rolling(place: Vec2, period: i32, salt: u32) -> f32 {
    let corner = place.floor();
    let within = place - corner;
    let ease = within * within * (3.0 - 2.0 * within);
    let at = |east: i32, south: i32| {
        let wrap = |along: f32, by: i32| (along as i32 + by).rem_euclid(period);
        chance(Tile::new(wrap(corner.x, east), wrap(corner.y, south)), salt)
    };
    let row = |south| at(0, south) + (at(1, south) - at(0, south)) * ease.x;
    row(0) + (row(1) - row(0)) * ease.y
}

/// The ground's grain, which tiles: mottling in red, fine grit in green, ripples in blue, wobble in alpha.
pub(super) fn grain() -> image::RgbaImage {
    const SIDE: u32 = 256;
    image::RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let place = Vec2::new(x as f32, y as f32) / SIDE as f32;
        let octave = |period: i32, salt: u32| rolling(place * period as f32, period, salt);
        let channels = [
            0.45 * octave(5, 1) + 0.33 * octave(13, 2) + 0.22 * octave(37, 3),
            0.45 * octave(96, 4) + 0.55 * octave(256, 5),
            0.6 * rolling(place * Vec2::new(16.0, 48.0), 16, 6) + 0.4 * octave(9, 7),
            0.65 * octave(14, 8) + 0.35 * octave(41, 9),
        ];
        image::Rgba(channels.map(|value| (value * 255.0) as u8))
    })
}
