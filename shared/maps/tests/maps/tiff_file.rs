//! Writes TIFF files byte by byte, in forms that the `tiff` crate's encoder has not.

use std::{collections::BTreeMap, io::Read};

use tiff::encoder::compression::{CompressionAlgorithm, Lzw};

#[derive(Clone)]
pub enum Value {
    Shorts(Vec<u16>),
    Longs(Vec<u32>),
    Doubles(Vec<f64>),
    Text(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub enum Sample {
    U8,
    U16,
    I16,
    I32,
    F32,
    F64,
}

#[derive(Clone)]
pub struct TiffFile {
    pub width: usize,
    /// Each row by row.
    pub bands: Vec<Vec<f64>>,
    pub sample: Sample,
    pub is_big_endian: bool,
    pub is_planar: bool,
    /// The side of a tile. With none, each row is a strip.
    pub tile: Option<usize>,
    /// 1 for none, 5 for LZW, 8 for Deflate, or 50000 for Zstandard.
    pub compression: u16,
    /// A strip or tile that is not stored.
    pub sparse: Option<usize>,
    /// These replace any that would be written.
    pub tags: Vec<(u16, Value)>,
}

impl TiffFile {
    pub fn new(width: usize, values: &[f64]) -> TiffFile {
        TiffFile {
            width,
            bands: vec![values.to_vec()],
            sample: Sample::F32,
            is_big_endian: false,
            is_planar: false,
            tile: None,
            compression: 1,
            sparse: None,
            tags: Vec::new(),
        }
    }

    pub fn with(mut self, tag: u16, value: Value) -> TiffFile {
        self.tags.push((tag, value));
        self
    }

    /// With the size of a pixel, the place of the north-west corner, and GeoTIFF's keys.
    pub fn placed(self, step: f64, north: f64, keys: &[(u16, u16)]) -> TiffFile {
        let entries = keys.iter().flat_map(|&(key, value)| [key, 0, 1, value]);
        self.with(33550, Value::Doubles(vec![step, step, 0.0]))
            .with(33922, Value::Doubles(vec![0.0, 0.0, 0.0, 7.0, north, 0.0]))
            .with(34735, Value::Shorts([1, 1, 0, keys.len() as u16].into_iter().chain(entries).collect()))
    }

    pub fn bytes(&self) -> Vec<u8> {
        let (width, bands) = (self.width, self.bands.len());
        let height = self.bands[0].len() / width;
        let mut file = vec![0; 8];
        let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
        for (index, chunk) in self.chunks(height).into_iter().enumerate() {
            let is_stored = self.sparse != Some(index);
            offsets.push(if is_stored { file.len() as u32 } else { 0 });
            lengths.push(if is_stored { chunk.len() as u32 } else { 0 });
            file.extend(chunk);
        }
        let (short, long) = (|it: usize| Value::Shorts(vec![it as u16]), Value::Longs);
        let mut tags = BTreeMap::from([
            (256, short(width)),
            (257, short(height)),
            (258, Value::Shorts(vec![8 * self.number(0.0).len() as u16; bands])),
            (259, short(self.compression.into())),
            (262, short(if bands == 3 { 2 } else { 1 })),
            (277, short(bands)),
            (284, short(1 + usize::from(self.is_planar))),
            (339, Value::Shorts(vec![[1, 1, 2, 2, 3, 3][self.sample as usize]; bands])),
        ]);
        tags.extend(match self.tile {
            None => vec![(273, long(offsets)), (278, short(1)), (279, long(lengths))],
            Some(side) => {
                vec![(322, short(side)), (323, short(side)), (324, long(offsets)), (325, long(lengths))]
            }
        });
        tags.extend(self.tags.clone());

        let mut directory = self.ordered((tags.len() as u16).to_le_bytes());
        for (tag, value) in tags {
            let (kind, count, mut data): (u16, usize, Vec<u8>) = match value {
                Value::Shorts(all) => {
                    (3, all.len(), all.iter().flat_map(|it| self.ordered(it.to_le_bytes())).collect())
                }
                Value::Longs(all) => {
                    (4, all.len(), all.iter().flat_map(|it| self.ordered(it.to_le_bytes())).collect())
                }
                Value::Doubles(all) => {
                    (12, all.len(), all.iter().flat_map(|it| self.ordered(it.to_le_bytes())).collect())
                }
                Value::Text(text) => (2, text.len() + 1, format!("{text}\0").into()),
            };
            if data.len() > 4 {
                let offset = self.ordered((file.len() as u32).to_le_bytes());
                file.extend(std::mem::replace(&mut data, offset));
            }
            data.resize(4, 0);
            let count = self.ordered((count as u32).to_le_bytes());
            directory.extend(
                [self.ordered(tag.to_le_bytes()), self.ordered(kind.to_le_bytes()), count, data].concat(),
            );
        }
        let magic = if self.is_big_endian { b"MM\0*" } else { b"II*\0" };
        let header = [&magic[..], &self.ordered((file.len() as u32).to_le_bytes())].concat();
        [&header, &file[8..], &directory, &[0; 4]].concat()
    }

    fn chunks(&self, height: usize) -> Vec<Vec<u8>> {
        let (across, down) = self.tile.map_or((self.width, 1), |side| (side, side));
        let mut chunks = Vec::new();
        for plane in self.bands.chunks(if self.is_planar { 1 } else { self.bands.len() }) {
            for top in (0..height).step_by(down) {
                for left in (0..self.width).step_by(across) {
                    let pixels = (top..top + down).flat_map(|y| (left..left + across).map(move |x| (x, y)));
                    let samples = pixels.flat_map(|(x, y)| {
                        plane.iter().map(move |band| band.get(y * self.width + x).copied().unwrap_or(0.0))
                    });
                    chunks.push(self.packed(samples.flat_map(|value| self.number(value)).collect()));
                }
            }
        }
        chunks
    }

    fn packed(&self, raw: Vec<u8>) -> Vec<u8> {
        match self.compression {
            5 => {
                let mut packed = Vec::new();
                Lzw.write_to(&mut packed, &raw).unwrap();
                packed
            }
            8 => {
                let mut packed = Vec::new();
                flate2::read::ZlibEncoder::new(&raw[..], flate2::Compression::fast())
                    .read_to_end(&mut packed)
                    .unwrap();
                packed
            }
            50000 => zstd::encode_all(&raw[..], 1).unwrap(),
            _ => raw,
        }
    }

    fn number(&self, value: f64) -> Vec<u8> {
        match self.sample {
            Sample::U8 => vec![value as u8],
            Sample::U16 => self.ordered((value as u16).to_le_bytes()),
            Sample::I16 => self.ordered((value as i16).to_le_bytes()),
            Sample::I32 => self.ordered((value as i32).to_le_bytes()),
            Sample::F32 => self.ordered((value as f32).to_le_bytes()),
            Sample::F64 => self.ordered(value.to_le_bytes()),
        }
    }

    fn ordered<const N: usize>(&self, mut little_endian: [u8; N]) -> Vec<u8> {
        if self.is_big_endian {
            little_endian.reverse();
        }
        little_endian.into()
    }
}
