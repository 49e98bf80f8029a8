//! How much ground a pixel covers.

use glam::DVec2;

use crate::import::ImportOptions;

/// Of the WGS 84 ellipsoid: the radius at the equator in metres, and the square of its eccentricity.
const RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

#[derive(Clone, Copy, PartialEq)]
pub enum Projection {
    /// In metres that are true on the ground, or nearly.
    Plane,
    /// Longitude and latitude, in degrees.
    Geographic,
    /// That of web maps, whose metres are true only at the equator.
    WebMercator,
}

/// In the projection's own units.
#[derive(Clone, Copy)]
pub struct Georeference {
    pub projection: Projection,
    /// Across a pixel and down it.
    pub step: DVec2,
    /// How far north the top edge is.
    pub north: f64,
}

impl Georeference {
    /// The metres across a pixel and down it, so many rows from the top. None if they are absurd.
    pub fn cell_at(self, row: f64) -> Option<DVec2> {
        let north = self.north - row * self.step.y;
        let cell = match self.projection {
            Projection::Plane => self.step,
            Projection::Geographic => self.step * metres_per_radian(north.to_radians()).map(f64::to_radians),
            Projection::WebMercator => {
                let latitude = libm::atan(libm::sinh(north / RADIUS));
                self.step * metres_per_radian(latitude) / RADIUS * DVec2::new(1.0, libm::cos(latitude))
            }
        };
        cell.to_array().iter().all(|side| ImportOptions::CELL_SIZES.contains(side)).then_some(cell)
    }
}

/// Of longitude and of latitude.
fn metres_per_radian(latitude: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(latitude);
    let squash = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    DVec2::new(cos, (1.0 - ECCENTRICITY_SQUARED) / squash) * RADIUS / squash.sqrt()
}
