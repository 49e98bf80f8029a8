//! The tiles of the Shuttle Radar Topography Mission: one degree square, with no header.
//!
//! Rows run from north to south, of signed 16-bit metres with the high byte first. The first and last rows and columns
//! lie on the whole degrees, and the name gives the south-west corner, as in `N46E007.hgt`.

use std::path::Path;

use glam::DVec2;

use super::{
    Crop, Source,
    georeference::{Georeference, Projection},
    raster::{Origin, Raster, Samples},
};
use crate::{Progress, import::Cause};

const VOID: i16 = i16::MIN;
/// The cells along a degree are a multiple of this: three seconds of arc, or a whole part of that.
const CELLS: usize = 1200;
/// Far from the equator, a tile of one second may have every other column.
const NARROW: (usize, usize) = (1801, 3601);

pub fn open(bytes: Vec<u8>, path: &Path, notes: &mut Vec<String>) -> Result<Source, Cause> {
    let side = (bytes.len() / 2).isqrt();
    let (width, height) = match bytes.len() {
        length if length == 2 * side * side => (side, side),
        length if length == 2 * NARROW.0 * NARROW.1 => NARROW,
        length => {
            return Err(format!(
                "it is cut off or not a .hgt tile: its {length} bytes are no square of 16-bit heights, such as \
                 1201×1201 or 3601×3601"
            ));
        }
    };
    let mut georeference = None;
    if height > 1 && (height - 1).is_multiple_of(CELLS) {
        let south = southern_latitude(&path.file_name().unwrap_or_default().to_string_lossy());
        if south.is_none() {
            notes.push("its name is not like N46E007, so the ground was taken to lie on the equator".into());
        }
        let step = DVec2::new(width as f64 - 1.0, height as f64 - 1.0).recip();
        let north = south.unwrap_or(-0.5) + 1.0 + step.y / 2.0;
        georeference = Some(Georeference { projection: Projection::Geographic, step, north });
    } else {
        notes.push(format!(
            "it has {width}×{height} heights, where a whole .hgt tile has 1201 or 3601 a side"
        ));
    }
    let decode = async move |crop: Crop, _: &Progress| {
        let rows = bytes.as_chunks().0.chunks(width).skip(crop.y as usize).take(crop.height as usize);
        let pairs = rows.flat_map(|row| &row[crop.x as usize..][..crop.width as usize]);
        let samples = Samples::Floats(pairs.map(|&pair| i16::from_be_bytes(pair).into()).collect());
        let raster = Raster::new(samples, 1, Crop { x: 0, y: 0, ..crop }, crop.width, i16::MAX.into());
        Ok(Raster { origin: Origin::Survey, no_data: Some(VOID.into()), ..raster })
    };
    Ok(Source::new((width as u32, height as u32), georeference, decode))
}

/// From anywhere in a name, such as `NASADEM_HGT_s09w078.hgt`.
fn southern_latitude(name: &str) -> Option<f64> {
    name.to_ascii_uppercase().as_bytes().windows(7).find_map(|letters| {
        let &[pole @ (b'N' | b'S'), tens, ones, b'E' | b'W', ref longitude @ ..] = letters else {
            return None;
        };
        let degrees = f64::from(char::from(tens).to_digit(10)? * 10 + char::from(ones).to_digit(10)?);
        let south = if pole == b'S' { -degrees } else { degrees };
        (longitude.iter().all(u8::is_ascii_digit) && (-90.0..90.0).contains(&south)).then_some(south)
    })
}
