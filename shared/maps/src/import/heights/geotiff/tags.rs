//! What the tags of GeoTIFF and of GDAL say of a file's pixels: their size, their units, and which way is north.

use std::{collections::BTreeMap, io};

use glam::{BVec2, DVec2, UVec2, Vec2Swizzles};
use tiff::{TiffError, TiffResult, tags::Tag};

use super::Decoder;
use crate::import::heights::{
    georeference::{Georeference, Projection},
    raster::Origin,
};

const GDAL_METADATA: Tag = Tag::Unknown(42112);
const TEXT_BYTES: u64 = 16 << 20;

// The keys of GeoTIFF's own directory.
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const PROJECTED_SYSTEM: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

const FOOT: f64 = 0.3048;
const SURVEY_FOOT: f64 = 1200.0 / 3937.0;
/// By their EPSG codes, in metres.
const LENGTHS: &[(u32, f64)] = &[
    (9001, 1.0),
    (9002, FOOT),
    (9003, SURVEY_FOOT),
    (9036, 1000.0),
    (9096, 0.9144),
    (1025, 0.001),
    (1033, 0.01),
];
/// By their EPSG codes, in degrees.
const ANGLES: &[(u32, f64)] =
    &[(9101, 180.0 / std::f64::consts::PI), (9103, 1.0 / 60.0), (9104, 1.0 / 3600.0), (9105, 0.9)];
/// The usual systems of heights that are not in metres.
const VERTICAL_SYSTEMS: &[(u32, f64)] = &[(5702, SURVEY_FOOT), (6360, SURVEY_FOOT), (8228, FOOT)];
/// The codes that web maps' projection has had, and its twin on the ellipsoid.
const MERCATORS: &[u32] = &[3857, 3785, 3395];
const MERCATOR_NAMES: &[&str] = &["pseudo-mercator", "web_mercator", "google maps global mercator"];

/// How the stored pixels are turned: their axes are swapped first, and then mirrored.
#[derive(Clone, Copy, Default)]
pub struct Orientation {
    is_transposed: bool,
    is_mirrored: BVec2,
}

impl Orientation {
    /// TIFF's own tag, from 1 to 8.
    fn from_tag(tag: u16) -> Orientation {
        let is_mirrored = BVec2::new(matches!(tag, 2 | 3 | 6 | 7), matches!(tag, 3 | 4 | 7 | 8));
        Orientation { is_transposed: matches!(tag, 5..=8), is_mirrored }
    }

    pub fn upright_size(self, stored_size: UVec2) -> UVec2 {
        self.transpose(stored_size)
    }

    pub fn upright(self, stored: UVec2, stored_size: UVec2) -> UVec2 {
        self.mirror(self.transpose(stored), stored_size)
    }

    pub fn stored(self, upright: UVec2, stored_size: UVec2) -> UVec2 {
        self.transpose(self.mirror(upright, stored_size))
    }

    fn transpose(self, pixel: UVec2) -> UVec2 {
        if self.is_transposed { pixel.yx() } else { pixel }
    }

    fn mirror(self, pixel: UVec2, stored_size: UVec2) -> UVec2 {
        UVec2::select(self.is_mirrored, self.upright_size(stored_size) - 1 - pixel, pixel)
    }
}

#[derive(Clone, Copy)]
pub struct Facts {
    pub orientation: Orientation,
    pub georeference: Option<Georeference>,
    pub origin: Origin,
    pub no_data: Option<f32>,
    /// A value times this, plus `offset`, is metres.
    pub scale: f64,
    pub offset: f64,
}

impl Facts {
    pub fn read(decoder: &mut Decoder, notes: &mut Vec<String>) -> TiffResult<Facts> {
        let keys = Keys::read(decoder)?;
        let (steps, tie) =
            (doubles(decoder, Tag::ModelPixelScaleTag)?, doubles(decoder, Tag::ModelTiepointTag)?);
        let matrix = doubles(decoder, Tag::ModelTransformationTag)?;
        let tie = tie.first_chunk().copied().unwrap_or([0.0; 6]);
        // Where a step along a row leads, where a step down a column does, and where the first pixel is.
        let placement = match (&steps[..], &matrix[..]) {
            (&[x, y, ..], _) => {
                let (across, down) = (DVec2::new(x, 0.0), DVec2::new(0.0, -y.abs()));
                Some([across, down, DVec2::new(tie[3], tie[4]) - across * tie[0] - down * tie[1]])
            }
            (_, &[a, b, _, x, c, d, _, y, ..]) => {
                Some([DVec2::new(a, c), DVec2::new(b, d), DVec2::new(x, y)])
            }
            _ => None,
        };
        let no_data = text(decoder, Tag::GdalNodata)?.and_then(|text| text.trim().parse::<f64>().ok());
        let mut facts = Facts {
            orientation: Orientation::from_tag(decoder.find_tag_unsigned(Tag::Orientation)?.unwrap_or(1)),
            georeference: None,
            origin: if placement.is_some() || no_data.is_some() { Origin::Survey } else { Origin::Unstated },
            no_data: no_data.map(|value| value as f32),
            scale: 1.0,
            offset: 0.0,
        };
        if let Some(placement) = placement {
            facts.place(placement, decoder.dimensions()?.1, &keys, notes);
        }
        if let (Some(_), &[_, _, scale, ..]) = (keys.code(VERTICAL_SYSTEM), &steps[..])
            && scale != 0.0
        {
            facts.scale = scale;
            facts.offset = tie[5] - tie[2] * scale;
        }
        facts.measure(&text(decoder, GDAL_METADATA)?.unwrap_or_default(), &keys, notes);
        Ok(facts)
    }

    fn place(&mut self, [across, down, first]: [DVec2; 3], rows: u32, keys: &Keys, notes: &mut Vec<String>) {
        if across.y != 0.0 || down.x != 0.0 {
            notes.push("the survey's grid is turned, so the top of the map is not due north".into());
        }
        // Rows that run from south to north, or from east to west, would give a mirror image.
        let is_mirrored = across.perp_dot(down) > 0.0;
        let runs_west = across.x < 0.0;
        let is_mirrored = BVec2::new(runs_west, is_mirrored != runs_west);
        self.orientation = Orientation { is_transposed: false, is_mirrored };
        let north = first.y + if is_mirrored.y { down.y * f64::from(rows) } else { 0.0 };
        let step = DVec2::new(across.length(), down.length());
        let projection = keys.projection(step, first);
        let unit = match projection {
            Projection::Geographic => keys.unit(ANGULAR_UNIT, ANGLES),
            _ => keys.linear_unit(),
        };
        let unit = unit.unwrap_or(1.0);
        self.georeference = Some(Georeference { projection, step: step * unit, north: north * unit });
    }

    /// Takes the scale, the offset and the unit of the first band.
    fn measure(&mut self, metadata: &str, keys: &Keys, notes: &mut Vec<String>) {
        let item = |role| item(metadata, role);
        let number = |role| item(role)?.parse().ok().filter(|number: &f64| number.is_finite());
        let named = item("unittype").and_then(|unit| match &*unit.to_lowercase() {
            "m" | "metre" | "meter" | "metres" | "meters" => Some(1.0),
            "ft" | "foot" | "feet" => Some(FOOT),
            "us survey foot" | "us-ft" | "ftus" | "foot_us" => Some(SURVEY_FOOT),
            "dm" => Some(0.1),
            "cm" => Some(0.01),
            "mm" => Some(0.001),
            _ => None,
        });
        let unit =
            named.or(keys.unit(VERTICAL_UNIT, LENGTHS)).or(keys.unit(VERTICAL_SYSTEM, VERTICAL_SYSTEMS));
        if unit.is_none() && keys.linear_unit().is_some_and(|unit| unit == FOOT || unit == SURVEY_FOOT) {
            notes.push(format!(
                "its grid is in feet, but it gives its heights no unit, so they were taken as metres; if they are \
                 feet, give --exaggeration {FOOT}"
            ));
        }
        self.scale = number("scale").unwrap_or(self.scale) * unit.unwrap_or(1.0);
        self.offset = number("offset").unwrap_or(self.offset) * unit.unwrap_or(1.0);
        if self.scale != 1.0 || self.offset != 0.0 || unit.is_some() {
            self.origin = Origin::Survey;
        }
    }
}

/// The text of an item such as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
fn item(metadata: &str, role: &str) -> Option<String> {
    let mut reader = quick_xml::Reader::from_str(metadata);
    loop {
        match reader.read_event().ok()? {
            quick_xml::events::Event::Eof => return None,
            quick_xml::events::Event::Start(tag) => {
                let says = |key: &str, value: &str| {
                    tag.try_get_attribute(key).ok().flatten().is_some_and(|it| *it.value == *value)
                };
                if says("role", role) && says("sample", "0") {
                    let rest = metadata.get(reader.buffer_position() as usize..)?;
                    return Some(rest.split('<').next()?.trim().to_owned());
                }
            }
            _ => {}
        }
    }
}

/// GeoTIFF's own directory.
struct Keys {
    numbers: BTreeMap<u16, f64>,
    /// What the horizontal system is called, in lower case. With no register of the systems to look in, this is all
    /// that a file of GeoTIFF 1.1 may say of its unit, as in `NAD83 / Ohio North (ftUS) + NAVD88 height`.
    name: String,
}

impl Keys {
    fn read(decoder: &mut Decoder) -> TiffResult<Keys> {
        let directory = decoder.find_tag_unsigned_vec::<u16>(Tag::GeoKeyDirectoryTag)?.unwrap_or_default();
        let parameters = doubles(decoder, Tag::GeoDoubleParamsTag)?;
        let entry = |&[key, tag, _count, value]: &[u16; 4]| match tag {
            0 => Some((key, value.into())),
            _ if tag == Tag::GeoDoubleParamsTag.to_u16() => Some((key, *parameters.get(usize::from(value))?)),
            _ => None,
        };
        // Names are only a help, so they need not even be text.
        let names = text(decoder, Tag::GeoAsciiParamsTag).ok().flatten().unwrap_or_default();
        Ok(Keys {
            numbers: directory.as_chunks().0.iter().skip(1).filter_map(entry).collect(),
            name: names.split(" + ").next().unwrap_or_default().to_lowercase(),
        })
    }

    fn code(&self, key: u16) -> Option<u32> {
        self.numbers.get(&key).map(|&code| code as u32)
    }

    fn unit(&self, key: u16, units: &[(u32, f64)]) -> Option<f64> {
        units.iter().find(|(code, _)| Some(*code) == self.code(key)).map(|&(_, size)| size)
    }

    fn linear_unit(&self) -> Option<f64> {
        let named =
            [("(ftus)", SURVEY_FOOT), ("(ft)", FOOT)].into_iter().find(|(word, _)| self.name.contains(word));
        let stated = self.unit(LINEAR_UNIT, LENGTHS).or(self.numbers.get(&LINEAR_UNIT_SIZE).copied());
        stated.or(named.map(|(_, size)| size))
    }

    fn projection(&self, step: DVec2, first: DVec2) -> Projection {
        /// No survey has pixels of so few metres, and most have fewer degrees.
        const FINEST: f64 = 0.01;
        match (self.code(MODEL_TYPE), self.code(PROJECTED_SYSTEM)) {
            (Some(2), _) => Projection::Geographic,
            (_, Some(system)) if MERCATORS.contains(&system) => Projection::WebMercator,
            _ if MERCATOR_NAMES.iter().any(|name| self.name.contains(name)) => Projection::WebMercator,
            (Some(1), _) | (_, Some(_)) => Projection::Plane,
            _ if self.code(GEOGRAPHIC_SYSTEM).is_some() => Projection::Geographic,
            _ if step.max_element() < FINEST && first.y.abs() <= 90.0 => Projection::Geographic,
            _ => Projection::Plane,
        }
    }
}

fn doubles(decoder: &mut Decoder, tag: Tag) -> TiffResult<Vec<f64>> {
    decoder.find_tag(tag)?.map_or(Ok(Vec::new()), |value| value.into_f64_vec())
}

fn text(decoder: &mut Decoder, tag: Tag) -> TiffResult<Option<String>> {
    // The decoder would refuse it too, but prints a line of its own as it does.
    if decoder.image_ifd().find_entry(tag).is_some_and(|entry| entry.count() > TEXT_BYTES) {
        return Err(TiffError::IoError(io::Error::other("the text of a tag is too long")));
    }
    decoder.find_tag(tag)?.map(|value| value.into_string()).transpose()
}
