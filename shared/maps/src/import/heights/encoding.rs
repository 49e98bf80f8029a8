//! How a pixel gives a height.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use ares_model::limits;

use super::{
    Crop,
    raster::{Origin, Pixel, Raster},
};
use crate::import::{Cause, ImportOptions, quoted};

/// Metres, from the deepest trench to the highest peak.
const EARTH: RangeInclusive<f64> = -11_000.0..=8_900.0;
/// Metres, from the shore of the Dead Sea to the highest peak.
const LAND: RangeInclusive<f64> = -450.0..=8_900.0;
/// What surveys write for a hole, often without saying so. So does any value past `ABSURD`.
const USUAL_VOIDS: [f64; 8] =
    [-999_999.0, -99_999.0, -32_768.0, -32_767.0, -10_000.0, -9_999.0, 32_767.0, 65_535.0];
const ABSURD: f64 = 1e9;
/// A user whose height scale gives each level of grey this many metres, or more, knows that the picture is a survey.
const FINEST_STEP: f64 = 0.05;

/// How the pixels of a height map give heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// Black is 0 m, and white is the height scale.
    Grey,
    /// A pixel's value is its height.
    Metres,
    /// Red × 256 + green + blue / 256 − 32,768 metres.
    Terrarium,
    /// (Red × 65,536 + green × 256 + blue) / 10 − 10,000 metres.
    TerrainRgb,
}

impl Encoding {
    pub const ALL: &'static [Encoding] =
        &[Encoding::Grey, Encoding::Metres, Encoding::Terrarium, Encoding::TerrainRgb];

    pub const fn word(self) -> &'static str {
        ["grey", "metres", "terrarium", "terrain-rgb"][self as usize]
    }

    /// The metres in a colour's three bytes, for those that keep them there.
    fn unpack(self, packed: f64) -> Option<f64> {
        match self {
            Encoding::Terrarium => Some(packed / 256.0 - 32_768.0),
            Encoding::TerrainRgb => Some(packed / 10.0 - 10_000.0),
            Encoding::Grey | Encoding::Metres => None,
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.word())
    }
}

impl FromStr for Encoding {
    type Err = String;

    fn from_str(text: &str) -> Result<Encoding, String> {
        let word = text.trim().to_lowercase().replace("gray", "grey").replace("meters", "metres");
        let words = || Encoding::ALL.iter().map(|it| it.word()).collect::<Vec<_>>().join(", ");
        let found = Encoding::ALL.iter().copied().find(|encoding| encoding.word() == word);
        found.ok_or_else(|| format!("{} is no encoding; use one of {}", quoted(text), words()))
    }
}

/// What a look at every pixel shows.
struct Look {
    is_coloured: bool,
    /// The least and the greatest, leaving out the black that often stands for a hole.
    packed: [f64; 2],
    /// The least and the greatest, leaving out what often stands for a hole.
    values: [f64; 2],
}

impl Look {
    fn at(raster: &Raster) -> Look {
        let widen = |[least, most]: [f64; 2], value: f64| [least.min(value), most.max(value)];
        let mut look =
            Look { is_coloured: false, packed: [f64::MAX, f64::MIN], values: [f64::MAX, f64::MIN] };
        // Eight bits of grey can be nothing else.
        if raster.origin == Origin::Picture && raster.channels < 3 && raster.white == 255.0 {
            return look;
        }
        for pixel in raster.pixels() {
            look.is_coloured |= !pixel.is_grey();
            if raster.channels >= 3 && !pixel.is_transparent && pixel.packed() > 0.0 {
                look.packed = widen(look.packed, pixel.packed());
            }
            let value = pixel.brightness();
            if !(look.values[0]..=look.values[1]).contains(&value) && !is_usual_void(value) {
                look.values = widen(look.values, value);
            }
        }
        look
    }

    fn has_values_in(&self, range: RangeInclusive<f64>) -> bool {
        self.values.iter().all(|value| range.contains(value))
    }

    /// The encoding, other than grey, in which every pixel is a height on Earth.
    fn likely_encoding(&self, raster: &Raster) -> Option<Encoding> {
        let fits = |encoding: Encoding, heights: RangeInclusive<f64>| {
            self.packed.iter().all(|&packed| encoding.unpack(packed).is_some_and(|it| heights.contains(&it)))
        };
        match (self.is_coloured, raster.white == 255.0) {
            (true, true) if fits(Encoding::Terrarium, EARTH) => Some(Encoding::Terrarium),
            (true, true) if fits(Encoding::TerrainRgb, LAND) => Some(Encoding::TerrainRgb),
            (false, false) if self.has_values_in(EARTH) => Some(Encoding::Metres),
            _ => None,
        }
    }
}

fn is_usual_void(value: f64) -> bool {
    value.abs() > ABSURD || USUAL_VOIDS.contains(&value)
}

/// The way in which one file's pixels become metres.
pub struct Reading {
    pub encoding: Encoding,
    /// What the pixels look like, if that is another.
    likely: Option<Encoding>,
    height_scale: f64,
    exaggeration: f64,
    no_data: Option<f32>,
    crop: Crop,
}

impl Reading {
    pub fn choose(
        raster: &Raster,
        crop: Crop,
        options: &ImportOptions,
        notes: &mut Vec<String>,
    ) -> Result<Reading, Cause> {
        let look = Look::at(raster);
        let likely = look.likely_encoding(raster);
        let encoding = options.encoding.unwrap_or_else(|| usual_encoding(raster, &look, options));
        let height_scale = options.height_scale.unwrap_or(ImportOptions::HEIGHT_SCALE).into();
        let reading = Reading {
            encoding,
            likely: likely.filter(|&likely| likely != encoding),
            height_scale,
            exaggeration: options.exaggeration.unwrap_or(1.0),
            no_data: options.no_data.map(|value| value as f32),
            crop,
        };
        let refused = |cause: &str| Err(format!("{cause}{}", reading.advice()));
        match encoding {
            Encoding::Grey => {}
            _ if options.height_scale.is_some() => {
                return Err(format!(
                    "a height scale is for shades of grey, and the pixels are read as {encoding}; --exaggeration \
                     scales true heights"
                ));
            }
            Encoding::Metres if look.is_coloured => {
                return refused("it is in colour, so its values are not metres");
            }
            Encoding::Metres => return Ok(reading),
            _ if raster.channels < 3 || raster.white != 255.0 => {
                return refused(&format!(
                    "the encoding {encoding} needs a colour picture of 8 bits a channel"
                ));
            }
            _ => return Ok(reading),
        }
        notes.extend(reading.doubt_about_grey(raster, &look, options));
        Ok(reading)
    }

    fn doubt_about_grey(&self, raster: &Raster, look: &Look, options: &ImportOptions) -> Option<String> {
        let (advice, white) = (self.advice(), self.height_scale);
        if look.is_coloured {
            let advice =
                if advice.is_empty() { "; --encoding reads heights packed in colour" } else { &advice };
            Some(format!("the picture is in colour, and its brightness was taken as height{advice}"))
        } else if options.encoding.is_some() {
            None
        } else if self.likely.is_some() && white < raster.white * FINEST_STEP {
            let share = (100.0 * look.values[1] / raster.white).ceil();
            Some(format!("the picture uses only the darkest {share}% of its greys{advice}"))
        } else if raster.origin == Origin::Unstated && options.height_scale.is_none() {
            Some(format!("it was read as a picture, in which white is {white} m; --encoding says otherwise"))
        } else {
            None
        }
    }

    /// The end of a sentence, which names the encoding that the pixels look like.
    fn advice(&self) -> String {
        let look = |encoding| match encoding {
            Encoding::Terrarium => "a Terrarium tile",
            Encoding::TerrainRgb => "a Terrain-RGB tile",
            _ => "heights in metres",
        };
        let advice = |likely| format!("; it looks like {}, which --encoding {likely} reads", look(likely));
        self.likely.map(advice).unwrap_or_default()
    }

    /// None where there is a hole.
    #[inline]
    pub fn metres(&self, raster: &Raster, x: u32, y: u32) -> Result<Option<f64>, Cause> {
        let metres = raster.pixel(x, y).and_then(|pixel| self.true_height(raster, pixel));
        match metres.map(|metres| metres * self.exaggeration) {
            Some(metres) if metres.is_nan() || metres.abs() > limits::ELEVATION.into() => {
                Err(self.too_high(metres, self.crop.x + x, self.crop.y + y))
            }
            metres => Ok(metres),
        }
    }

    #[inline]
    fn true_height(&self, raster: &Raster, pixel: Pixel) -> Option<f64> {
        let value = match self.encoding {
            Encoding::Grey | Encoding::Metres => pixel.brightness(),
            encoding => encoding.unpack(pixel.packed())?,
        };
        // Where a file names its own value for a hole, or scales its values, the usual ones may be real.
        let may_be_void = raster.no_data.is_none() && raster.scale == 1.0 && !LAND.contains(&value);
        match self.encoding {
            _ if self.no_data == Some(value as f32) => None,
            Encoding::Grey => Some(value / raster.white * self.height_scale),
            _ if pixel.is_transparent || may_be_void && is_usual_void(value) => None,
            _ => Some(value * raster.scale + raster.offset),
        }
    }

    fn too_high(&self, metres: f64, x: u32, y: u32) -> Cause {
        let remedy = match (self.likely, self.encoding) {
            (_, Encoding::Grey) => "; give a smaller height scale".to_owned(),
            (Some(_), _) => self.advice(),
            (None, _) => {
                "; --no-data names a value that is a hole, and --exaggeration scales heights".to_owned()
            }
        };
        let limit = limits::ELEVATION;
        format!(
            "the pixel at ({x}, {y}) is {:?} m high, past the limit of {limit} m either way{remedy}",
            metres as f32
        )
    }
}

/// What a file is read as when the user does not say.
fn usual_encoding(raster: &Raster, look: &Look, options: &ImportOptions) -> Encoding {
    let could_be_grey = look.has_values_in(0.0..=raster.white);
    let is_grey = match raster.origin {
        Origin::Picture => true,
        _ if look.is_coloured => true,
        Origin::Survey => false,
        Origin::Unstated => {
            could_be_grey
                && (raster.white == 255.0 || options.height_scale.is_some() || !look.has_values_in(EARTH))
        }
    };
    if is_grey { Encoding::Grey } else { Encoding::Metres }
}
