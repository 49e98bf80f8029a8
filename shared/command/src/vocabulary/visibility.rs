//! What the light and the weather do to the range at which men can fight.

use ares_model::{Rules, Sky};

/// As one army knows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visibility {
    /// The shares of their sight that the light and the weather leave men.
    brightness: f32,
    clearness: f32,
    /// The most range and the most sight that any man of its squads has.
    longest_range: f32,
    keenest_sight: f32,
}

impl Visibility {
    /// `men` gives the range and the sight of each man in its squads.
    pub fn new(sky: Sky, rules: &Rules, men: impl Iterator<Item = (f32, f32)>) -> Visibility {
        let (longest_range, keenest_sight) =
            men.fold((0.0, 0.0), |most, (range, sight)| (range.max(most.0), sight.max(most.1)));
        Visibility {
            brightness: sky.brightness(rules),
            clearness: sky.clearness(rules),
            longest_range,
            keenest_sight,
        }
    }

    pub fn is_dark(self) -> bool {
        self.brightness < 1.0
    }

    /// How far a man of this sight sees one who is lit up by his own fire, or by a flare.
    pub fn of_the_lit(self, sight: f32) -> f32 {
        sight / self.brightness
    }

    /// As much of an enemy's `range` as he can see to use, as men of this `sight` and `own_range` suppose. Eyes do not
    /// show, so they take his to serve his weapon as well as their own army's do.
    pub fn usable(self, range: f32, sight: f32, own_range: f32) -> f32 {
        let sight = self.of_the_lit(sight);
        let seen = range * self.clearness.min(sight / own_range);
        let has_its_like = range <= self.longest_range;
        let seen = if has_its_like { seen.min(self.of_the_lit(self.keenest_sight)) } else { seen };
        range.min(seen.max(sight))
    }
}

#[cfg(test)]
mod tests {
    use ares_model::{Light, Weather};

    use super::*;

    #[test]
    fn fog_shortens_a_guns_fire_and_darkness_does_not() {
        let under =
            |light, weather| Visibility::new(Sky::new(light, weather), &Rules::default(), [].into_iter());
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

    #[test]
    fn a_gun_like_their_own_is_taken_to_be_served_by_no_better_eyes() {
        let visibility =
            Visibility::new(Sky::default(), &Rules::default(), [(16.0, 24.0), (100.0, 38.0)].into_iter());
        assert_eq!(
            [30.0, 100.0, 120.0].map(|range| visibility.usable(range, 24.0, 16.0)),
            [30.0, 38.0, 120.0]
        );
    }
}
