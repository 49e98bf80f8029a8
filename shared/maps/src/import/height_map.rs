//! Pictures in which brightness is height.

use std::io::Cursor;

use ares_model::{Direction, Ground, Rules, Terrain, limits};
use image::{DynamicImage, GenericImageView, ImageBuffer, ImageDecoder, ImageFormat, ImageReader, Luma};

use super::{Cause, ImportOptions, blank};
use crate::Progress;

/// What a picture may take in memory once it is decoded: 16,384 pixels square at 16 bits.
const PICTURE_BYTES: u64 = 512 << 20;

/// A rectangle of pixels, from its top left one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

type Heights = ImageBuffer<Luma<u16>, Vec<u16>>;

pub fn read(
    mut bytes: Vec<u8>,
    format: ImageFormat,
    options: &ImportOptions,
    notes: &mut Vec<String>,
    progress: &Progress,
) -> Result<Ground, Cause> {
    let scale = options.height_scale.unwrap_or(ImportOptions::HEIGHT_SCALE);
    for (name, metres) in [("height scale", Some(scale)), ("water level", options.water_level)] {
        if let Some(metres) = metres.filter(|metres| !(0.0..=limits::ELEVATION).contains(metres)) {
            return Err(format!(
                "the {name} is {metres}, but must be from 0 to {} metres",
                limits::ELEVATION
            ));
        }
    }
    let is_wide_tga = format == ImageFormat::Tga && disguise_16_bit_grey(&mut bytes);
    let broken = |error: image::ImageError| {
        format!(
            "it is cut off, damaged or not a {} picture ({error})",
            format.extensions_str()[0].to_uppercase()
        )
    };
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    let is_converted = decoder.color_type() != image::ColorType::L16;
    let converted = if is_converted { 2 * u64::from(width) * u64::from(height) } else { 0 };
    if decoder.total_bytes().saturating_add(converted) > PICTURE_BYTES {
        return Err(format!(
            "{width}×{height} pixels are past the limit of {} MB for a picture",
            PICTURE_BYTES >> 20
        ));
    }
    let crop = check_crop(options.crop.unwrap_or(Crop { x: 0, y: 0, width, height }), width, height)?;
    let (columns, rows) = tiles_for(crop, options.size);
    let mut ground =
        blank(columns.into(), rows.into()).map_err(|cause| cause + "; crop it, or give another size")?;

    let picture = DynamicImage::from_decoder(decoder).map_err(broken)?;
    let heights = if is_wide_tga { join_bytes(&picture) } else { brightness(picture, notes) };
    let (across, down) = (taps(crop.x, crop.width, columns), taps(crop.y, crop.height, rows));
    let progress = progress.part(0.2, 0.7);
    for tile in ground.tiles() {
        progress.pass(tile, ground.height())?;
        let in_row = |y| -> f64 {
            across[tile.x as usize].iter().map(|&(x, weight)| weight * f64::from(heights[(x, y)][0])).sum()
        };
        let level: f64 = down[tile.y as usize].iter().map(|&(y, weight)| weight * in_row(y)).sum();
        let metres = ((level / f64::from(u16::MAX) * f64::from(scale) * 100.0).round() / 100.0) as f32;
        let surface = options.water_level.filter(|&surface| metres <= surface);
        ground.set_elevation(tile, surface.unwrap_or(metres));
        if surface.is_some() {
            ground.set_terrain(tile, Terrain::Water);
        }
    }
    notes.extend(doubt(&ground));
    Ok(ground)
}

/// The decoder refuses a 16-bit grey TGA, so its header is changed to say 8 bits of grey and 8 of alpha.
fn disguise_16_bit_grey(tga: &mut [u8]) -> bool {
    let Some([_, _, 3 | 11, .., 16, descriptor]) = tga.get_mut(..18) else { return false };
    let has_no_alpha = *descriptor & 0x0f == 0;
    if has_no_alpha {
        *descriptor |= 8;
    }
    has_no_alpha
}

fn join_bytes(picture: &DynamicImage) -> Heights {
    let levels = picture.as_bytes().as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
    Heights::from_vec(picture.width(), picture.height(), levels.collect()).expect("each pixel has two bytes")
}

fn brightness(picture: DynamicImage, notes: &mut Vec<String>) -> Heights {
    let is_coloured =
        |(_, _, pixel): (u32, u32, image::Rgba<u8>)| pixel[0] != pixel[1] || pixel[1] != pixel[2];
    if picture.color().has_color() && picture.pixels().any(is_coloured) {
        notes.push("the picture is in colour, and its brightness was taken as height".into());
    }
    picture.into_luma16()
}

fn check_crop(crop: Crop, width: u32, height: u32) -> Result<Crop, Cause> {
    let fits = |start: u32, length: u32, whole: u32| length > 0 && start.saturating_add(length) <= whole;
    if fits(crop.x, crop.width, width) && fits(crop.y, crop.height, height) {
        return Ok(crop);
    }
    let Crop { x, y, width: wide, height: high } = crop;
    Err(format!(
        "the crop of {wide}×{high} at ({x}, {y}) is not within the picture's {width}×{height} pixels"
    ))
}

fn tiles_for(crop: Crop, size: Option<(u32, Option<u32>)>) -> (u32, u32) {
    match size {
        None => (crop.width, crop.height),
        Some((width, Some(height))) => (width, height),
        Some((longer, None)) => {
            let ratio = f64::from(longer) / f64::from(crop.width.max(crop.height));
            let tiles = |pixels: u32| ((f64::from(pixels) * ratio).round() as u32).max(longer.min(1));
            (tiles(crop.width), tiles(crop.height))
        }
    }
}

/// For each tile along one axis, the pixels that it is made of and their weights: a mean when shrinking, and a
/// blend when enlarging. The `image` crate would hold sixteen bytes a pixel for this.
fn taps(start: u32, pixels: u32, tiles: u32) -> Vec<Vec<(u32, f64)>> {
    let stride = f64::from(pixels) / f64::from(tiles);
    let of_tile = |tile: u32| {
        let (middle, reach) = ((f64::from(tile) + 0.5) * stride, stride.max(1.0) / 2.0);
        let (from, to) = ((middle - reach).max(0.0), (middle + reach).min(pixels.into()));
        let overlap = |pixel: u32| (to.min(f64::from(pixel) + 1.0) - from.max(pixel.into())) / (to - from);
        (from as u32..to.ceil() as u32).map(|pixel| (start + pixel, overlap(pixel))).collect()
    };
    (0..tiles).map(of_tile).collect()
}

/// Says so if the options have left little ground to fight on.
fn doubt(ground: &Ground) -> Option<String> {
    let (mut dry, mut steep) = (0_u64, 0);
    for tile in ground.tiles().filter(|&tile| ground.is_passable(tile)) {
        let exits = ground.exits(tile, Rules::default().max_slope);
        let is_barred =
            |way: Direction| !way.is_diagonal() && ground.is_passable(tile.step(way)) && !exits.has(way);
        dry += 1;
        steep += u64::from(Direction::ALL.into_iter().any(is_barred));
    }
    match (100 * steep).checked_div(dry) {
        None => Some("the whole map is under water; lower the water level".into()),
        Some(share @ 10..) => {
            Some(format!("{share}% of the land is too steep to walk; a smaller height scale flattens it"))
        }
        Some(_) => None,
    }
}
