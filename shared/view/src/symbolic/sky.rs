//! Light and weather on the staff map: a wash over the ground, and the pools of flares.

use ares_model::{Light, Sky, Weather};
use egui::{Color32, Painter, Rect, Stroke};

use crate::{Flare, Flat, theme::rgb};

const MOST_FLARES: usize = 500;

/// It stays faint, for the ground must be read through it.
pub(super) fn wash(painter: &Painter, map: Rect, sky: Sky) {
    let weather = match sky.weather {
        Weather::Rain => Some(rgb(0x6f8496).gamma_multiply(0.2)),
        Weather::Snow => Some(rgb(0xf8fbff).gamma_multiply(0.5)),
        Weather::Fog => Some(rgb(0xcfd3d4).gamma_multiply(0.45)),
        Weather::Sandstorm => Some(rgb(0xd9a860).gamma_multiply(0.33)),
        _ => None,
    };
    let light = match sky.light {
        Light::Dusk => Some(rgb(0x8a5a6e).gamma_multiply(0.2)),
        Light::Night => Some(rgb(0x2a48b0).gamma_multiply(0.3)),
        _ => None,
    };
    weather.into_iter().chain(light).for_each(|colour| _ = painter.rect_filled(map, 0.0, colour));
}

pub(super) fn flares(painter: &Painter, flat: &Flat, flares: &[Flare]) {
    for flare in flares.iter().take(MOST_FLARES) {
        let (centre, light) =
            (flat.to_screen(flare.centre), rgb(0xfff3b8).gamma_multiply(flare.brightness()));
        painter.circle(
            centre,
            flare.radius * flat.zoom(),
            light.gamma_multiply(0.45),
            Stroke::new(1.0, light),
        );
        painter.circle(centre, 3.0, Color32::WHITE, Stroke::new(1.5, rgb(0xe8a020)));
    }
}
