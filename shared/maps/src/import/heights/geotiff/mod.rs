//! TIFF files, with or without GeoTIFF's tags. Only the strips or tiles that a crop touches are decoded.

mod tags;

use std::{io::BufReader, path::Path};

use ares_model::disk::{self, File};

use glam::UVec2;
use tiff::{
    ColorType, TiffError,
    decoder::{DecodingResult, Limits},
    tags::Tag,
};

use super::{
    Crop, DECODED_BYTES, Source,
    raster::{Origin, Raster, Samples},
};
use crate::{Progress, import::Cause};
use tags::{Facts, Orientation};

type Decoder = tiff::decoder::Decoder<BufReader<File>>;

/// The strips or tiles that one crop may touch, in all, against what it may keep of them.
const SURPLUS: u64 = 4;

pub fn open(path: &Path, notes: &mut Vec<String>) -> Result<Source, Cause> {
    let (file, _) = disk::open(path).map_err(|error| error.to_string())?;
    let mut limits = Limits::default();
    limits.decoding_buffer_size = DECODED_BYTES as usize;
    limits.intermediate_buffer_size = DECODED_BYTES as usize;
    let mut decoder = Decoder::new(BufReader::new(file)).map_err(explain)?;
    let facts = Facts::read(&mut decoder, notes).map_err(explain)?;
    let mut decoder = decoder.with_limits(limits);
    let layout = Layout::read(&mut decoder, notes).map_err(explain)?;
    let [width, height] = facts.orientation.upright_size(layout.size).into();
    let is_white_zero = decoder.get_tag_u32(Tag::PhotometricInterpretation).map_err(explain)? == 0;
    let georeference = facts.georeference;
    let decode = async move |crop: Crop, progress: &Progress| {
        let mut samples = layout.decode(&mut decoder, crop, facts.orientation, progress).await?;
        // The decoder has turned the values over, as is right only for a picture.
        if is_white_zero && facts.origin == Origin::Survey {
            samples.iter_mut().for_each(|sample| *sample = layout.white as f32 - *sample);
        }
        let samples = Samples::Floats(samples);
        let raster =
            Raster::new(samples, layout.bands.len(), Crop { x: 0, y: 0, ..crop }, crop.width, layout.white);
        let Facts { origin, no_data, scale, offset, .. } = facts;
        Ok(Raster { origin, no_data, scale, offset, ..raster })
    };
    Ok(Source::new((width, height), georeference, decode))
}

fn explain(error: TiffError) -> Cause {
    match error {
        TiffError::UnsupportedError(what) => format!(
            "it is a kind of TIFF that is not read ({what}); save it in grey or RGB, plain or with LZW, Deflate, Zstandard \
             or PackBits"
        ),
        TiffError::LimitsExceeded => format!("a part of it is past the limit of {} MB", DECODED_BYTES >> 20),
        error => format!("it is cut off, damaged or not a TIFF ({error})"),
    }
}

/// How the samples are stored.
struct Layout {
    size: UVec2,
    /// Of a strip or a tile.
    chunk: UVec2,
    /// The bytes that each chunk takes in the file. One that takes none is all holes.
    chunk_bytes: Vec<u64>,
    /// The samples that the decoder gives for a pixel of a chunk: one if each band has chunks of its own.
    interleaved: usize,
    is_planar: bool,
    sample_bytes: usize,
    /// What a pixel of a chunk takes once it is decoded.
    pixel_bytes: u64,
    /// The bands that make a pixel of the raster.
    bands: Vec<usize>,
    white: f64,
}

impl Layout {
    fn read(decoder: &mut Decoder, notes: &mut Vec<String>) -> Result<Layout, TiffError> {
        let colour = decoder.colortype()?;
        let (bits, samples) = (colour.bit_depth(), usize::from(colour.num_samples()));
        let extras = decoder.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?.unwrap_or_default();
        let has_alpha = matches!(extras[..], [.., 1 | 2]);
        let bands = match colour {
            _ if ![8, 16, 32, 64].contains(&bits) => None,
            ColorType::Gray(_) | ColorType::RGB(_) | ColorType::RGBA(_) => Some(Vec::from_iter(0..samples)),
            ColorType::Multiband { .. } if has_alpha => Some(vec![0, samples - 1]),
            ColorType::Multiband { .. } => Some(vec![0]),
            _ => None,
        };
        let bands = bands.ok_or(tiff::TiffUnsupportedError::UnsupportedColorType(colour))?;
        if bands.len() < samples {
            notes.push(format!("it has {samples} bands, and the first was taken as height"));
        }
        let is_planar = decoder.find_tag_unsigned::<u16>(Tag::PlanarConfiguration)? == Some(2);
        let stored_samples = decoder.find_tag_unsigned::<u64>(Tag::SamplesPerPixel)?.unwrap_or(1);
        let formats = decoder.find_tag_unsigned_vec::<u16>(Tag::SampleFormat)?.unwrap_or_default();
        let chunk_bytes = match decoder.find_tag_unsigned_vec(Tag::TileByteCounts)? {
            Some(bytes) => bytes,
            None => decoder.get_tag_u64_vec(Tag::StripByteCounts)?,
        };
        let (size, chunk) = (UVec2::from(decoder.dimensions()?), UVec2::from(decoder.chunk_dimensions()));
        let is_striped = decoder.get_chunk_type() == tiff::decoder::ChunkType::Strip;
        Ok(Layout {
            size,
            chunk: if is_striped { chunk.min(size) } else { chunk },
            chunk_bytes,
            interleaved: if is_planar { 1 } else { samples },
            is_planar,
            sample_bytes: usize::from(bits / 8),
            pixel_bytes: u64::from(bits / 8) * if is_planar { 1 } else { stored_samples },
            bands,
            // Unsigned, signed, or floating point.
            white: match formats.first() {
                None | Some(1) => (u64::MAX >> (64 - bits)) as f64,
                Some(2) => (u64::MAX >> (65 - bits)) as f64,
                Some(_) => 1.0,
            },
        })
    }

    /// The crop's pixels, upright and row by row.
    async fn decode(
        &self,
        decoder: &mut Decoder,
        crop: Crop,
        orientation: Orientation,
        progress: &Progress,
    ) -> Result<Vec<f32>, Cause> {
        let (corner, size) = (UVec2::new(crop.x, crop.y), UVec2::new(crop.width, crop.height));
        let [a, b] = [corner, corner + size - 1].map(|pixel| orientation.stored(pixel, self.size));
        let (first, last) = (a.min(b), a.max(b));
        let (first_chunk, last_chunk) = (first / self.chunk, last / self.chunk);
        self.check_limits(size, last_chunk - first_chunk + 1)?;

        let chunks = ((self.size - 1) / self.chunk + 1).as_usizevec2();
        let channels = self.bands.len();
        let mut samples = vec![f32::NAN; size.as_usizevec2().element_product() * channels];
        // Rows keep their padding. Asked to skip it, the decoder can lose the end of an LZW tile.
        let row_length = self.chunk.x as usize;
        let row_bytes = row_length * self.interleaved * self.sample_bytes;
        let mut chunk = DecodingResult::U8(Vec::new());
        for row in first_chunk.y..=last_chunk.y {
            progress.count((row - first_chunk.y) as i32, (last_chunk.y - first_chunk.y) as i32)?;
            for column in first_chunk.x..=last_chunk.x {
                progress.breathe().await?;
                let start = UVec2::new(column, row) * self.chunk;
                let (from, to) = (start.max(first), start.saturating_add(self.chunk - 1).min(last));
                for (channel, &band) in self.bands.iter().enumerate() {
                    let (plane, within) = if self.is_planar { (band, 0) } else { (0, band) };
                    let index = (plane * chunks.y + row as usize) * chunks.x + column as usize;
                    if self.chunk_bytes.get(index).is_none_or(|&bytes| bytes == 0) {
                        continue;
                    }
                    if self.is_planar || channel == 0 {
                        decoder.read_chunk_to_buffer(&mut chunk, index as u32, row_bytes).map_err(explain)?;
                    }
                    for stored in (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| UVec2::new(x, y)))
                    {
                        let source = (stored - start).as_usizevec2();
                        let target = (orientation.upright(stored, self.size) - corner).as_usizevec2();
                        samples[(target.y * size.x as usize + target.x) * channels + channel] =
                            sample(&chunk, (source.y * row_length + source.x) * self.interleaved + within);
                    }
                }
            }
        }
        Ok(samples)
    }

    fn check_limits(&self, pixels: UVec2, chunks: UVec2) -> Result<(), Cause> {
        let count = |size: UVec2| size.as_u64vec2().element_product();
        let kept = count(pixels).saturating_mul((self.bands.len() * size_of::<f32>()) as u64);
        let of_chunk = count(self.chunk).saturating_mul(self.pixel_bytes);
        let megabytes = DECODED_BYTES >> 20;
        if of_chunk > DECODED_BYTES {
            Err(format!(
                "one strip or tile of it is past the limit of {megabytes} MB; save it with smaller ones"
            ))
        } else if kept > DECODED_BYTES || of_chunk.saturating_mul(count(chunks)) > SURPLUS * DECODED_BYTES {
            Err(format!(
                "{}×{} pixels of it are past the limit of {megabytes} MB; crop it",
                pixels.x, pixels.y
            ))
        } else {
            Ok(())
        }
    }
}

fn sample(chunk: &DecodingResult, index: usize) -> f32 {
    match chunk {
        DecodingResult::U8(samples) => samples[index].into(),
        DecodingResult::U16(samples) => samples[index].into(),
        DecodingResult::U32(samples) => samples[index] as f32,
        DecodingResult::U64(samples) => samples[index] as f32,
        DecodingResult::I8(samples) => samples[index].into(),
        DecodingResult::I16(samples) => samples[index].into(),
        DecodingResult::I32(samples) => samples[index] as f32,
        DecodingResult::I64(samples) => samples[index] as f32,
        DecodingResult::F16(samples) => samples[index].into(),
        DecodingResult::F32(samples) => samples[index],
        DecodingResult::F64(samples) => samples[index] as f32,
    }
}
