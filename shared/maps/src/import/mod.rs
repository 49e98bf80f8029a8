//! Maps made with other tools.

mod heights;
mod kind;
mod meaning;
mod moving_ai;
mod tiled;

use std::{
    io::{self, Read},
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use ares_model::{Element, Ground, limits, schema::ValueKind};

use crate::{Cancelled, Progress};
pub use heights::{Crop, Encoding};
pub use kind::MapKind;
pub use meaning::{Mapping, Meaning};

/// How to read a map. An option that is set for a kind of map that it does not apply to is an error.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ImportOptions {
    /// Height maps: how a pixel gives a height. With none, the kind of file decides.
    pub encoding: Option<Encoding>,
    /// Height maps in [`Encoding::Grey`]: metres from black to white.
    pub height_scale: Option<f32>,
    /// Height maps: every height is multiplied by this.
    pub exaggeration: Option<f64>,
    /// Height maps: the metres of ground across a pixel, in place of what the file says.
    pub cell_size: Option<f64>,
    /// Height maps: the value of a pixel that has no height, beside any that the file names.
    pub no_data: Option<f64>,
    /// Height maps: ground at or below this many metres is water.
    pub water_level: Option<f32>,
    /// Height maps: the pixels to use.
    pub crop: Option<Crop>,
    /// Height maps: the width and height in tiles to resample to, after any crop. With no height, the width
    /// is that of the longer side and the proportions are kept.
    pub size: Option<(u32, Option<u32>)>,
    /// Tiled: what tiles stand for, by number, by `TILESET:ID` or by class. The last that matches wins.
    pub tiles: Vec<Mapping>,
    /// Tiled: what everything on a layer stands for, by its name or its group's.
    pub layers: Vec<Mapping>,
}

impl ImportOptions {
    /// Metres from black to white when nothing else is said.
    pub const HEIGHT_SCALE: f32 = 40.0;
    /// The most that may lie from black to white. The heights that come of it have a limit of their own.
    pub const GREATEST_HEIGHT_SCALE: f32 = 1e6;
    pub const EXAGGERATIONS: RangeInclusive<f64> = 0.0..=1000.0;
    /// In metres.
    pub const CELL_SIZES: RangeInclusive<f64> = 0.001..=1e6;

    fn are_for_heights(&self) -> bool {
        let others =
            ImportOptions { tiles: self.tiles.clone(), layers: self.layers.clone(), ..Self::default() };
        *self != others
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    pub ground: Ground,
    /// What was left out or assumed, a sentence each.
    pub notes: Vec<String>,
    /// The files beside the source that the map is made of: its tilesets, templates and images.
    pub parts: Vec<PathBuf>,
    /// Of a height map, the pixels that were used.
    pub crop: Option<Crop>,
    name: String,
}

impl Imported {
    fn new(ground: Ground, notes: Vec<String>) -> Imported {
        Imported { ground, notes, parts: Vec::new(), crop: None, name: String::new() }
    }

    /// A `scenario` element with this ground, named after the source file.
    pub fn scenario(&self) -> Element {
        let is_id = |text: &str| ValueKind::Id.check(text).is_ok();
        let words = self.name.split(|c: char| !is_id(&format!("a{c}a")));
        let id = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        crate::duration::timed_scenario(&self.ground, if is_id(&id) { &id } else { "imported" })
            .with("name", &self.name)
    }
}

/// Why a file gave no map.
#[derive(Debug, thiserror::Error)]
#[error("cannot import {}: {cause}", path.display())]
pub struct ImportError {
    path: PathBuf,
    cause: Cause,
}

/// What is wrong, in words for the user.
type Cause = String;

#[doc(hidden)]
impl From<Cancelled> for Cause {
    fn from(cancelled: Cancelled) -> Cause {
        cancelled.to_string()
    }
}

/// Reads a Moving AI map, a Tiled map or a height map. The file's name tells which: see [`MapKind`].
pub fn import(path: &Path, options: &ImportOptions) -> Result<Imported, ImportError> {
    import_watched(path, options, &Progress::default())
}

/// Like [`import`], for another thread to watch and cancel.
pub fn import_watched(
    path: &Path,
    options: &ImportOptions,
    progress: &Progress,
) -> Result<Imported, ImportError> {
    pollster::block_on(import_sliced(path, options, progress))
}

/// Like [`import_watched`], for a program with one thread: it [breathes](Progress::breathe).
pub async fn import_sliced(
    path: &Path,
    options: &ImportOptions,
    progress: &Progress,
) -> Result<Imported, ImportError> {
    let imported =
        read(path, options, progress).await.map_err(|cause| ImportError { path: path.to_owned(), cause })?;
    Ok(Imported { name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), ..imported })
}

async fn read(path: &Path, options: &ImportOptions, progress: &Progress) -> Result<Imported, Cause> {
    let kind = MapKind::of(path).ok_or_else(|| kind::why_not(path))?;
    if kind != MapKind::Heights && options.are_for_heights() {
        return Err(
            "encoding, height scale, exaggeration, cell size, no-data value, water level, crop and size \
                    apply only to height maps"
                .into(),
        );
    }
    if kind != MapKind::Tiled && options.tiles.len() + options.layers.len() > 0 {
        return Err("tiles and layers can be mapped only for a Tiled map".into());
    }
    match kind {
        MapKind::MovingAi => {
            let mut notes = Vec::new();
            Ok(Imported::new(moving_ai::read(&text_of(path)?, &mut notes)?, notes))
        }
        MapKind::Tiled => tiled::read(path, options, progress).await,
        MapKind::Heights => heights::read(path, options, progress).await,
    }
}

fn bytes_of(path: &Path) -> Result<Vec<u8>, Cause> {
    let read = || {
        let ((file, length), mut bytes) = (ares_model::disk::open(path)?, Vec::new());
        let is_small = length <= limits::FILE_BYTES
            && file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 <= limits::FILE_BYTES;
        io::Result::Ok(is_small.then_some(bytes))
    };
    match read().map_err(|error| error.to_string())? {
        None => Err(format!("the file is larger than the limit of {} MB", limits::FILE_BYTES >> 20)),
        Some(bytes) if bytes.is_empty() => Err("the file is empty".into()),
        Some(bytes) => Ok(bytes),
    }
}

fn text_of(path: &Path) -> Result<String, Cause> {
    let bytes = bytes_of(path)?;
    Ok(xmldecl::parse(&bytes).unwrap_or(encoding_rs::UTF_8).decode(&bytes).0.into_owned())
}

/// Flat, open ground, if a map may be that large.
fn blank(width: i64, height: i64) -> Result<Ground, Cause> {
    check_size(width, height)?;
    Ok(Ground::new(width as i32, height as i32))
}

fn check_size(width: i64, height: i64) -> Result<(), Cause> {
    if width.min(height) < 1 {
        Err(format!("a map of {width}×{height} has no tiles"))
    } else if width.max(height) > limits::MAP_SIDE.into() {
        Err(format!("a map of {width}×{height} is past the limit of {} tiles a side", limits::MAP_SIDE))
    } else {
        Ok(())
    }
}

/// The start of a user's text, short enough to quote.
fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    format!("`{start}{}`", if text.chars().nth(40).is_some() { "…" } else { "" })
}
