//! What being under fire does to a man's eyes, aim and legs. Unlike his nerve, it passes in seconds.

use ares_model::Rules;
use serde::{Deserialize, Serialize};

/// Less than this is none.
const LEAST: f32 = 0.01;

/// From 0 for a man who is left in peace to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(from = "f32", into = "f32")]
pub struct Suppression(f32);

/// What a man's suppression makes him do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Pressure {
    #[default]
    Free,
    /// He lies flat whenever he is not moving.
    UnderFire,
    /// He advances no further.
    Pinned,
}

impl From<f32> for Suppression {
    fn from(share: f32) -> Suppression {
        Suppression(share.clamp(0.0, 1.0))
    }
}

impl From<Suppression> for f32 {
    fn from(suppression: Suppression) -> f32 {
        suppression.0
    }
}

impl Suppression {
    /// Where it settles under fire that brings so much of a weapon's `suppression` each turn.
    pub fn under(fire: f32, rules: &Rules) -> Suppression {
        let fire = fire * rules.suppression;
        Suppression(fire / (fire + rules.suppression_fade))
    }

    /// One shot, with so much of a weapon's `suppression`.
    #[inline]
    pub fn suffer(&mut self, shot: f32, rules: &Rules) {
        self.0 += (1.0 - self.0) * (shot * rules.suppression).min(1.0);
    }

    /// Lets one turn pass.
    #[inline]
    pub fn fade(&mut self, rules: &Rules) {
        self.0 = if self.0 < LEAST { 0.0 } else { self.0 * (1.0 - rules.suppression_fade) };
    }

    #[inline]
    pub fn is_any(self) -> bool {
        self.0 > 0.0
    }

    /// The share of his accuracy that he keeps.
    #[inline]
    pub fn steadiness(self, rules: &Rules) -> f32 {
        1.0 - rules.suppressed_aim * self.0
    }

    /// The share of his sight that he keeps.
    #[inline]
    pub fn eyesight(self, rules: &Rules) -> f32 {
        1.0 - rules.suppressed_sight * self.0
    }

    #[inline]
    pub fn pressure(self, rules: &Rules) -> Pressure {
        if self.0 >= rules.pinned_at {
            Pressure::Pinned
        } else if self.0 >= rules.flat_at {
            Pressure::UnderFire
        } else {
            Pressure::Free
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steady_fire_settles_where_officers_reckon_and_then_fades_away() {
        let (rules, mut felt) = (Rules::default(), Suppression::default());
        for _ in 0..500 {
            felt.suffer(0.03, &rules);
            felt.fade(&rules);
        }
        assert!((felt.0 - Suppression::under(0.03, &rules).0).abs() < 0.02, "{felt:?}");
        assert_eq!(felt.pressure(&rules), Pressure::UnderFire);
        (0..250).for_each(|_| felt.fade(&rules));
        assert!(!felt.is_any());
    }
}
