//! What the end of a file's name says that it is.

use std::path::Path;

/// A family of formats, which take the same options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapKind {
    MovingAi,
    Tiled,
    /// A picture or a survey of heights.
    Heights,
}

impl MapKind {
    /// How the name of a file that can be imported ends, in lower case.
    pub const EXTENSIONS: &'static [&'static str] =
        &["map", "tmx", "tmj", "json", "png", "tga", "tif", "tiff", "hgt"];

    pub fn of(path: &Path) -> Option<MapKind> {
        match &*extension(path) {
            "map" => Some(MapKind::MovingAi),
            "tmx" | "tmj" | "json" => Some(MapKind::Tiled),
            "png" | "tga" | "tif" | "tiff" | "hgt" => Some(MapKind::Heights),
            _ => None,
        }
    }
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// What to do with a file that is of no kind.
pub fn why_not(path: &Path) -> &'static str {
    match &*extension(path) {
        "tsx" | "tsj" => "this is a Tiled tileset; import the map that uses it",
        "tx" | "tj" => "this is a Tiled template; import the map that uses it",
        "scen" => "this is a list of Moving AI queries; import the .map that goes with it",
        "zip" | "gz" => "this is an archive; unpack it, and import the map inside",
        _ => {
            "its name must end in .map (Moving AI), in .tmx, .tmj or .json (Tiled), or in .png, .tga, .tif, .tiff \
             or .hgt (a height map)"
        }
    }
}
