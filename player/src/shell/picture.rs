//! Reads a user's picture.

use std::{io::BufReader, path::Path};

use image::{DynamicImage, ImageFormat, ImageReader, ImageResult};

/// By its first bytes, or for a TGA, which has no mark, by its name.
pub fn read(path: &Path) -> ImageResult<DynamicImage> {
    let mut reader = ImageReader::new(BufReader::new(ares_model::disk::open(path)?.0));
    ImageFormat::from_path(path).into_iter().for_each(|format| reader.set_format(format));
    reader.with_guessed_format()?.decode()
}
