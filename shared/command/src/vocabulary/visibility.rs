//! What the light and the weather do to the range at which men can fight.

use ares_model::{Rules, Sky};

/// Both armies know it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visibility {
    /// The shares of their sight that the light and the weather leave men.
    brightness: f32,
    clearness: f32,
}

impl Visibility {
    pub fn new(sky: Sky, rules: &Rules) -> Visibility {
        Visibility { brightness: sky.brightness(rules), clearness: sky.clearness(rules) }
    }

    pub fn is_dark(self) -> bool {
        self.brightness < 1.0
    }

    /// How far a man of this sight sees one who is lit up by his own fire, or by a flare.
    pub fn of_the_lit(self, sight: f32) -> f32 {
        sight / self.brightness
    }

    /// As much of an enemy's `range` as he can see to use, as men of this `sight` and `own_range` suppose. Eyes do not
    /// show, so they take his to serve his weapon as well as theirs do.
    pub fn usable(self, range: f32, sight: f32, own_range: f32) -> f32 {
        let sight = self.of_the_lit(sight);
        range.min((range * self.clearness.min(sight / own_range)).max(sight))
    }
}

#[cfg(test)]
mod tests {
    use ares_model::{Light, Weather};

    use super::*;

    #[test]
    fn fog_shortens_a_guns_fire_and_darkness_does_not() {
        let under = |light, weather| Visibility::new(Sky::new(light, weather), &Rules::default());
        assert_eq!(under(Light::Day, Weather::Clear).usable(40.0, 24.0, 16.0), 40.0);
        assert_eq!(under(Light::Night, Weather::Clear).usable(40.0, 9.6, 16.0), 40.0);
        assert_eq!(under(Light::Day, Weather::Fog).usable(40.0, 9.6, 16.0), 16.0);
        assert_eq!(under(Light::Day, Weather::Fog).usable(16.0, 9.6, 16.0), 9.6);
        assert_eq!(
            under(Light::Day, Weather::Clear).usable(48.0, 24.0, 48.0),
            24.0,
            "too short-sighted for their rifles"
        );
    }
}
