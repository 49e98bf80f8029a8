//! Which pixels are used, and how many tiles they make.

use ares_model::{METRES_PER_TILE, limits};
use glam::DVec2;

use super::Source;
use crate::import::{Cause, ImportOptions, check_size};

/// Tiles along each side of the piece that is taken when all of the real ground would be too much: two kilometres.
const SAMPLE_SIDE: f64 = 1000.0;

/// A rectangle of pixels, from its top left one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Copy)]
pub struct Framing {
    pub crop: Crop,
    pub columns: u32,
    pub rows: u32,
    /// The metres of real ground across a pixel and down it, where that is known.
    pub cell: Option<DVec2>,
}

impl Framing {
    pub fn choose(
        source: &Source,
        options: &ImportOptions,
        notes: &mut Vec<String>,
    ) -> Result<Framing, Cause> {
        let whole = Crop { x: 0, y: 0, width: source.width, height: source.height };
        let mut crop = check_crop(options.crop.unwrap_or(whole), whole)?;
        let of_file = source.georeference.and_then(|it| it.cell_at(f64::from(crop.y) + crop.size().y / 2.0));
        let cell = options.cell_size.map(DVec2::splat).or(of_file);
        // Tiles to a pixel, for the ground to keep its true size.
        let scale = cell.map_or(DVec2::ONE, |cell| cell / f64::from(METRES_PER_TILE));
        let most = (f64::from(limits::MAP_SIDE) / scale).floor();
        let is_too_large = (crop.size() * scale).round().max_element() > limits::MAP_SIDE.into();
        if let (Some(cell), None, true) = (cell, options.size, is_too_large) {
            let km = crop.size() * cell / 1000.0;
            let excess = format!(
                "{:.1}×{:.1} km of ground are past the limit of {} tiles a side",
                km.x,
                km.y,
                limits::MAP_SIDE
            );
            if most.min_element() < 2.0 {
                return Err(format!("{excess}, and a pixel is too large to crop them; give a size"));
            } else if options.crop.is_some() {
                return Err(format!("{excess}; crop at most {}×{} pixels, or give a size", most.x, most.y));
            }
            crop = whole.middle((SAMPLE_SIDE / scale).round().max(DVec2::splat(2.0)));
            let Crop { x, y, width, height } = crop;
            notes.push(format!(
                "{excess}, so the middle was taken (--crop {x},{y},{width},{height}); --crop takes another part, and \
                 --size shrinks the whole"
            ));
        }
        let true_size = crop.size() * scale;
        let [columns, rows] = match options.size {
            None => true_size.round().max(DVec2::ONE).as_uvec2().into(),
            Some((width, Some(height))) => [width, height],
            Some((longer, None)) => {
                let tiles = true_size * (f64::from(longer) / true_size.max_element());
                tiles.round().as_uvec2().to_array().map(|side| side.max(longer.min(1)))
            }
        };
        check_size(columns.into(), rows.into()).map_err(|cause| cause + "; crop it, or give another size")?;
        if let (Some(cell), None, None) = (of_file, options.cell_size, options.size) {
            notes.push(format!("a pixel is {:.2}×{:.2} m, and the ground has its true size", cell.x, cell.y));
        }
        Ok(Framing { crop, columns, rows, cell })
    }

    /// How many times narrower the map is than the real ground, along the axis that is squeezed most.
    pub fn squeeze(&self) -> Option<f64> {
        let metres = DVec2::new(self.columns.into(), self.rows.into()) * f64::from(METRES_PER_TILE);
        Some((self.crop.size() * self.cell? / metres).max_element())
    }
}

impl Crop {
    fn size(self) -> DVec2 {
        DVec2::new(self.width.into(), self.height.into())
    }

    fn middle(self, size: DVec2) -> Crop {
        let [width, height] = size.min(self.size()).as_uvec2().into();
        Crop { x: (self.width - width) / 2, y: (self.height - height) / 2, width, height }
    }
}

fn check_crop(crop: Crop, whole: Crop) -> Result<Crop, Cause> {
    let fits = |start: u32, length: u32, whole: u32| {
        length > 0 && start.checked_add(length).is_some_and(|end| end <= whole)
    };
    if fits(crop.x, crop.width, whole.width) && fits(crop.y, crop.height, whole.height) {
        return Ok(crop);
    }
    let Crop { x, y, width, height } = crop;
    Err(format!(
        "the crop of {width}×{height} at ({x}, {y}) is not within the picture's {}×{} pixels",
        whole.width, whole.height
    ))
}
