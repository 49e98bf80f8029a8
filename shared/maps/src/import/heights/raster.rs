//! Decoded pixels, as the file has them.

use super::Crop;

pub enum Samples {
    Bytes(Vec<u8>),
    /// Two bytes each, in the machine's order.
    Words(Vec<u8>),
    Floats(Vec<f32>),
}

/// What a kind of file says of its values.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// They are shades of grey.
    Picture,
    /// They are heights.
    Survey,
    /// Nothing: a TIFF that is not placed on the Earth.
    Unstated,
}

pub struct Raster {
    pub samples: Samples,
    /// Grey, grey and alpha, colour, or colour and alpha.
    pub channels: usize,
    /// The pixels that are used, among rows of `row_length`.
    pub window: Crop,
    pub row_length: usize,
    /// The value of white, were it a picture.
    pub white: f64,
    pub origin: Origin,
    pub no_data: Option<f32>,
    /// A value times this, plus `offset`, is metres.
    pub scale: f64,
    pub offset: f64,
}

#[derive(Clone, Copy)]
pub struct Pixel {
    /// Red, green and blue, which are equal in grey.
    pub colour: [f32; 3],
    pub is_transparent: bool,
}

impl Pixel {
    pub fn is_grey(self) -> bool {
        self.colour[0] == self.colour[1] && self.colour[1] == self.colour[2]
    }

    pub fn brightness(self) -> f64 {
        let [red, green, blue] = self.colour.map(f64::from);
        if self.is_grey() { red } else { 0.2126 * red + 0.7152 * green + 0.0722 * blue }
    }

    /// Its three bytes as one number.
    pub fn packed(self) -> f64 {
        self.colour.iter().fold(0.0, |number, &byte| number * 256.0 + f64::from(byte))
    }
}

impl Raster {
    /// One whose values are metres as they stand.
    pub fn new(samples: Samples, channels: usize, window: Crop, row_length: u32, white: f64) -> Raster {
        let (row_length, origin) = (row_length as usize, Origin::Picture);
        Raster {
            samples,
            channels,
            window,
            row_length,
            white,
            origin,
            no_data: None,
            scale: 1.0,
            offset: 0.0,
        }
    }

    /// Counted within the window. None where the file says that it has no value.
    #[inline]
    pub fn pixel(&self, x: u32, y: u32) -> Option<Pixel> {
        let first =
            ((self.window.y + y) as usize * self.row_length + (self.window.x + x) as usize) * self.channels;
        let sample = |channel: usize| match &self.samples {
            Samples::Bytes(bytes) => bytes[first + channel].into(),
            Samples::Words(bytes) => u16::from_ne_bytes(bytes.as_chunks().0[first + channel]).into(),
            Samples::Floats(floats) => floats[first + channel],
        };
        let colour: [f32; 3] = if self.channels < 3 { [sample(0); 3] } else { [0, 1, 2].map(sample) };
        let is_transparent = self.channels.is_multiple_of(2) && sample(self.channels - 1) == 0.0;
        let is_void = !colour[0].is_finite() || self.no_data.is_some_and(|void| colour == [void; 3]);
        (!is_void).then_some(Pixel { colour, is_transparent })
    }

    pub fn pixels(&self) -> impl Iterator<Item = Pixel> {
        (0..self.window.height)
            .flat_map(move |y| (0..self.window.width).filter_map(move |x| self.pixel(x, y)))
    }
}
