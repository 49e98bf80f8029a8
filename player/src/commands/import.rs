use std::path::PathBuf;

use anyhow::anyhow;
use ares_maps::{Crop, Encoding, ImportOptions, MapKind, Mapping};

use super::outputs;
use crate::console;

/// Make a scenario of a Moving AI map, a Tiled map, a height map or real ground
#[derive(clap::Args)]
pub struct Import {
    /// The map: .map (Moving AI); .tmx, .tmj or .json (Tiled); .png, .tga, .tif, .tiff or .hgt (heights)
    source: PathBuf,

    /// The game file to write
    #[arg(long, value_name = "F.xml")]
    out: PathBuf,

    /// Add two armies, with this many soldiers in both together
    #[arg(long, value_name = "N", default_value_t = 0)]
    units: usize,

    /// Decides where the armies stand
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How a pixel gives a height: grey, metres, terrarium or terrain-rgb
    ///
    /// [default: grey for a picture, and metres for a GeoTIFF or a .hgt]
    #[arg(long, value_name = "NAME", help_heading = "Height maps")]
    encoding: Option<Encoding>,

    /// Metres from black to white, in grey [default: 40]
    #[arg(long, value_name = "METRES", allow_negative_numbers = true, help_heading = "Height maps")]
    height_scale: Option<f32>,

    /// Multiply every height by this [default: 1]
    #[arg(long, value_name = "FACTOR", allow_negative_numbers = true, help_heading = "Height maps")]
    exaggeration: Option<f64>,

    /// The ground across one pixel [default: what the file says, or else a tile's 2]
    #[arg(long, value_name = "METRES", allow_negative_numbers = true, help_heading = "Height maps")]
    cell_size: Option<f64>,

    /// A pixel with this value has no height, and is filled in from those around it
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, help_heading = "Height maps")]
    no_data: Option<f64>,

    /// Ground at or below this height becomes water
    #[arg(long, value_name = "METRES", allow_negative_numbers = true, help_heading = "Height maps")]
    water_level: Option<f32>,

    /// Use only this rectangle of pixels
    #[arg(long, value_name = "X,Y,W,H", value_parser = crop, help_heading = "Height maps")]
    crop: Option<Crop>,

    /// Resample to this many tiles; N alone is the longer side [default: the ground's true size]
    #[arg(long, value_name = "N|WxH", value_parser = size, help_heading = "Height maps")]
    size: Option<(u32, Option<u32>)>,

    /// Make tiles a terrain or an obstacle, or `ignore` them; may be repeated
    ///
    /// TILES is a class, an object's name, or a tileset with ids as Tiled shows them (Desert:4,9-12), or the map's own
    /// tile numbers (5,10-13).
    #[arg(long = "tile", value_name = "TILES=MEANING", help_heading = "Tiled maps")]
    tiles: Vec<String>,

    /// The same for everything on a layer or in a group; may be repeated
    #[arg(long = "layer", value_name = "NAME=MEANING", help_heading = "Tiled maps")]
    layers: Vec<String>,
}

impl Import {
    pub fn run(self) -> anyhow::Result<()> {
        outputs::check("--out", &self.out, [("the map to import", &*self.source)])?;

        let mut options = ImportOptions::default();
        options.encoding = self.encoding;
        options.exaggeration = self.exaggeration;
        options.cell_size = self.cell_size;
        options.no_data = self.no_data;
        options.height_scale = self.height_scale;
        options.water_level = self.water_level;
        options.crop = self.crop;
        options.size = self.size;
        options.tiles = mappings("--tile", &self.tiles)?;
        options.layers = mappings("--layer", &self.layers)?;
        let imported = ares_maps::import(&self.source, &options)?;
        outputs::check("--out", &self.out, imported.parts.iter().map(|part| ("a part of the map", &**part)))?;
        for note in &imported.notes {
            console::note(format_args!("note: {note}"));
        }
        if !imported.notes.is_empty() && MapKind::of(&self.source) == Some(MapKind::Tiled) {
            console::note("help: --tile TILES=MEANING and --layer NAME=MEANING say what things stand for");
        }
        let armies = ares_maps::armies(&imported.ground, self.units, self.seed)?;
        super::generate::save(
            imported.scenario().with_children(armies),
            ares_maps::Forces::Rifles,
            self.units,
            &self.out,
        )
    }
}

fn mappings(flag: &str, texts: &[String]) -> anyhow::Result<Vec<Mapping>> {
    texts.iter().map(|text| text.parse().map_err(|reason| anyhow!("{flag} {text}: {reason}"))).collect()
}

fn whole_numbers(text: &str) -> Option<Vec<u32>> {
    text.split([',', 'x', 'X', '×']).map(|number| number.trim().parse().ok()).collect()
}

fn crop(text: &str) -> Result<Crop, &'static str> {
    match whole_numbers(text).as_deref() {
        Some(&[x, y, width, height]) => Ok(Crop { x, y, width, height }),
        _ => Err("write the left, top, width and height in pixels, such as 100,50,300,200"),
    }
}

fn size(text: &str) -> Result<(u32, Option<u32>), &'static str> {
    match whole_numbers(text).as_deref() {
        Some(&[longer]) => Ok((longer, None)),
        Some(&[width, height]) => Ok((width, Some(height))),
        _ => Err("write the tiles along the longer side, such as 300, or along both, such as 300x200"),
    }
}
