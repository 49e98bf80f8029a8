//! Pictures and surveys in which each pixel gives a height.
//!
//! A reader gives a [`Source`], whose header is enough to choose the pixels and the tiles, so that what is past a limit
//! is refused before it is decoded. The pixels are then read as metres, shrunk, mended where they have no height, and
//! enlarged.

mod doubts;
mod encoding;
mod framing;
mod georeference;
mod geotiff;
mod hgt;
mod picture;
mod raster;
mod relief;

use std::{ops::RangeInclusive, path::Path, pin::Pin};

use ares_model::{Ground, Terrain, limits};
use image::ImageFormat;

use super::{Cause, ImportOptions, Imported, bytes_of, kind};
use crate::Progress;
pub use encoding::Encoding;
use encoding::Reading;
pub use framing::Crop;
use framing::Framing;
use georeference::Georeference;
use raster::Raster;
use relief::Relief;

/// What pixels may take in memory once they are decoded: 16,384 square at 16 bits.
const DECODED_BYTES: u64 = 512 << 20;

/// A file of which only the header has been read.
struct Source {
    width: u32,
    height: u32,
    georeference: Option<Georeference>,
    decode: Decode,
}

type Decode = Box<dyn FnOnce(Crop, Progress) -> Pin<Box<dyn Future<Output = Result<Raster, Cause>>>>>;

impl Source {
    fn new(
        (width, height): (u32, u32),
        georeference: Option<Georeference>,
        decode: impl AsyncFnOnce(Crop, &Progress) -> Result<Raster, Cause> + 'static,
    ) -> Source {
        let decode: Decode =
            Box::new(|crop, progress| Box::pin(async move { decode(crop, &progress).await }));
        Source { width, height, georeference, decode }
    }
}

pub async fn read(path: &Path, options: &ImportOptions, progress: &Progress) -> Result<Imported, Cause> {
    check(options)?;
    let mut notes = Vec::new();
    let source = match &*kind::extension(path) {
        "png" => picture::open(bytes_of(path)?, ImageFormat::Png)?,
        "tga" => picture::open(bytes_of(path)?, ImageFormat::Tga)?,
        "hgt" => hgt::open(bytes_of(path)?, path, &mut notes)?,
        _ => geotiff::open(path, &mut notes)?,
    };
    let framing = Framing::choose(&source, options, &mut notes)?;
    let Framing { crop, columns, rows, .. } = framing;
    let raster = (source.decode)(crop, progress.part(0.0, 0.3)).await?;
    progress.breathe().await?;
    let reading = Reading::choose(&raster, crop, options, &mut notes)?;

    let (fewer_columns, fewer_rows) = (columns.min(crop.width), rows.min(crop.height));
    let metres = |x, y| reading.metres(&raster, x, y);
    let mut relief = Relief::resample(
        (crop.width, crop.height),
        (fewer_columns, fewer_rows),
        metres,
        &progress.part(0.4, 0.7),
    )
    .await?;
    drop(raster);
    relief.mend(&mut notes)?;
    let relief = relief.enlarge((columns, rows), &progress.part(0.7, 0.9)).await?;

    let mut ground = Ground::new(columns as i32, rows as i32);
    for (tile, height) in ground.tiles().zip(relief.heights()) {
        if tile.x == 0 {
            progress.breathe().await?;
        }
        let metres = ((height * 100.0).round() / 100.0) as f32;
        let surface = options.water_level.filter(|&surface| metres <= surface);
        ground.set_elevation(tile, surface.unwrap_or(metres));
        if surface.is_some() {
            ground.set_terrain(tile, Terrain::Water);
        }
    }
    notes.extend(doubts::about(&ground, &relief, &reading, &framing, options));
    Ok(Imported { crop: Some(crop), ..Imported::new(ground, notes) })
}

fn check(options: &ImportOptions) -> Result<(), Cause> {
    let within = |name: &str, value: Option<f64>, range: RangeInclusive<f64>, unit: &str| match value {
        Some(value) if !range.contains(&value) => {
            Err(format!("the {name} is {value}, but must be from {} to {}{unit}", range.start(), range.end()))
        }
        _ => Ok(()),
    };
    let (highest, greatest) = (f64::from(limits::ELEVATION), ImportOptions::GREATEST_HEIGHT_SCALE.into());
    within("height scale", options.height_scale.map(f64::from), 0.0..=greatest, " metres")?;
    within("water level", options.water_level.map(f64::from), -highest..=highest, " metres")?;
    within("exaggeration", options.exaggeration, ImportOptions::EXAGGERATIONS, "")?;
    within("cell size", options.cell_size, ImportOptions::CELL_SIZES, " metres")
}
