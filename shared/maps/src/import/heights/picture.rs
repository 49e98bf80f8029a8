//! PNG and TGA pictures.

use std::io::Cursor;

use image::{ImageDecoder, ImageFormat, ImageReader};

use super::{
    DECODED_BYTES, Source,
    raster::{Raster, Samples},
};
use crate::{Progress, import::Cause};

pub fn open(mut bytes: Vec<u8>, format: ImageFormat) -> Result<Source, Cause> {
    let is_wide_tga = format == ImageFormat::Tga && disguise_16_bit_grey(&mut bytes);
    let broken = move |error: image::ImageError| {
        format!(
            "it is cut off, damaged or not a {} picture ({error})",
            format.extensions_str()[0].to_uppercase()
        )
    };
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
    let ((width, height), colour) = (decoder.dimensions(), decoder.color_type());
    if decoder.total_bytes() > DECODED_BYTES {
        return Err(format!(
            "{width}×{height} pixels of {} bits are past the limit of {} MB for a picture",
            colour.bits_per_pixel(),
            DECODED_BYTES >> 20
        ));
    }
    let decode = async move |crop, _: &Progress| {
        let mut bytes = vec![0; decoder.total_bytes() as usize];
        decoder.read_image(&mut bytes).map_err(broken)?;
        let channels = colour.channel_count().into();
        Ok(if is_wide_tga {
            bytes
                .as_chunks_mut()
                .0
                .iter_mut()
                .for_each(|pair| *pair = u16::from_le_bytes(*pair).to_ne_bytes());
            Raster::new(Samples::Words(bytes), 1, crop, width, u16::MAX.into())
        } else if colour.bytes_per_pixel() > colour.channel_count() {
            Raster::new(Samples::Words(bytes), channels, crop, width, u16::MAX.into())
        } else {
            Raster::new(Samples::Bytes(bytes), channels, crop, width, u8::MAX.into())
        })
    };
    Ok(Source::new((width, height), None, decode))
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
