//! The colours of light and weather.

use ares_model::{Light, Sky, Weather};
use glam::{Vec3, vec3};

pub(super) struct Atmosphere {
    /// What multiplies the light of a clear day: that from the sun, and that from all round.
    pub sun: Vec3,
    pub ambient: Vec3,
    /// The sky at the horizon, into which all that is far off fades, and overhead.
    pub haze: Vec3,
    pub zenith: Vec3,
    /// How much haze lies even before what the camera looks at, and how fast it grows beyond.
    pub murk: f32,
    pub thickening: f32,
    /// What lies on the ground, and how much of it that hides.
    pub blanket: (Vec3, f32),
}

impl Atmosphere {
    pub fn of(sky: Sky) -> Atmosphere {
        let clear = Atmosphere {
            sun: Vec3::ONE,
            ambient: Vec3::ONE,
            haze: vec3(0.78, 0.84, 0.88),
            zenith: vec3(0.36, 0.56, 0.84),
            murk: 0.0,
            thickening: 1.0,
            blanket: (Vec3::ZERO, 0.0),
        };
        let overcast = |haze: Vec3, ambient: Vec3, murk: f32, blanket| Atmosphere {
            sun: Vec3::splat(0.3),
            ambient,
            haze,
            zenith: haze * 0.85,
            murk,
            thickening: 2.0 + 22.0 * murk,
            blanket,
        };
        let day = match sky.weather {
            Weather::Rain => {
                overcast(vec3(0.55, 0.6, 0.64), vec3(1.0, 1.05, 1.08), 0.12, (vec3(0.27, 0.33, 0.27), 0.2))
            }
            Weather::Snow => {
                overcast(vec3(0.82, 0.85, 0.89), Vec3::splat(1.25), 0.1, (vec3(0.95, 0.96, 0.98), 0.88))
            }
            Weather::Fog => overcast(vec3(0.8, 0.82, 0.82), Vec3::splat(1.2), 0.36, clear.blanket),
            Weather::Sandstorm => {
                overcast(vec3(0.78, 0.63, 0.42), vec3(1.3, 1.17, 0.95), 0.34, (vec3(0.8, 0.68, 0.47), 0.6))
            }
            _ => clear,
        };
        // Night is a bright moonlit one, for the battle has to be watched.
        let [sun, ambient, haze, zenith] = match sky.light {
            Light::Dusk => {
                [vec3(1.05, 0.8, 0.5), vec3(0.68, 0.68, 0.72), vec3(1.0, 0.7, 0.58), vec3(0.62, 0.45, 0.55)]
            }
            Light::Night => [
                vec3(0.22, 0.32, 0.62),
                vec3(0.36, 0.43, 0.58),
                vec3(0.14, 0.18, 0.28),
                vec3(0.09, 0.1, 0.17),
            ],
            _ => [Vec3::ONE; 4],
        };
        Atmosphere {
            sun: day.sun * sun,
            ambient: day.ambient * ambient,
            haze: day.haze * haze,
            zenith: day.zenith * zenith,
            ..day
        }
    }
}
