//! Light and weather, and what they do to sight and going.

use serde::Serialize;

use crate::{Rules, Traits, words::words};

words! {
    #[non_exhaustive]
    Light {
        Day = "day",
        Dusk = "dusk",
        Night = "night",
    }
}

words! {
    #[non_exhaustive]
    Weather {
        Clear = "clear",
        Rain = "rain",
        Snow = "snow",
        Fog = "fog",
        Sandstorm = "sandstorm",
    }
}

/// A scenario's light and weather. The default is a clear day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Sky {
    pub light: Light,
    pub weather: Weather,
}

impl Default for Sky {
    fn default() -> Sky {
        Sky::new(Light::Day, Weather::Clear)
    }
}

impl Sky {
    pub fn new(light: Light, weather: Weather) -> Sky {
        Sky { light, weather }
    }

    /// The share of his sight that the light leaves a man, for those who are not lit up by a flash or a flare.
    pub fn brightness(self, rules: &Rules) -> f32 {
        match self.light {
            Light::Day => 1.0,
            Light::Dusk => rules.dusk_sight,
            Light::Night => rules.night_sight,
        }
    }

    /// The share of his sight that the weather leaves a man.
    pub fn clearness(self, rules: &Rules) -> f32 {
        self.clearness_and_going(rules).0
    }

    /// The shares of his sight and of his speed that the weather leaves him.
    fn clearness_and_going(self, rules: &Rules) -> (f32, f32) {
        match self.weather {
            Weather::Clear => (1.0, 1.0),
            Weather::Rain => (rules.rain_sight, rules.rain_speed),
            Weather::Snow => (rules.snow_sight, rules.snow_speed),
            Weather::Fog => (rules.fog_sight, 1.0),
            Weather::Sandstorm => (rules.sandstorm_sight, rules.sandstorm_speed),
        }
    }

    pub(crate) fn affect(self, traits: &mut Traits, rules: &Rules) {
        let (clearness, going) = self.clearness_and_going(rules);
        traits.sight *= self.brightness(rules) * clearness;
        traits.speed *= going;
    }
}
