//! What men can do, as an officer reckons it.

use ares_model::{Rules, Traits};
use ares_rules::hits_to_kill;

/// Stands in for the toughness of armor that stops everything.
const INVULNERABLE: f32 = 1e6;

/// One man's powers, or the mean of many men's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Kit {
    pub speed: f32,
    pub sight: f32,
    /// Of those who are armed.
    pub range: f32,
    /// An unarmed man's counts as 0.
    pub accuracy: f32,
    /// The hits that kill him.
    pub toughness: f32,
}

impl Kit {
    pub fn of(traits: &Traits, rules: &Rules) -> Kit {
        Kit {
            speed: traits.speed,
            sight: traits.sight,
            range: traits.range,
            accuracy: if traits.range > 0.0 { traits.accuracy } else { 0.0 },
            toughness: hits_to_kill(rules, traits).min(INVULNERABLE),
        }
    }

    /// The mean of some kits, each with the number of men who have it. None if that is nobody.
    pub fn mean(kits: impl IntoIterator<Item = (Kit, u32)>) -> Option<Kit> {
        let (mut sum, mut all, mut armed) = (Kit::default(), 0.0, 0.0_f32);
        for (kit, men) in kits {
            let men = men as f32;
            all += men;
            armed += if kit.range > 0.0 { men } else { 0.0 };
            sum.speed += men * kit.speed;
            sum.sight += men * kit.sight;
            sum.range += men * kit.range;
            sum.accuracy += men * kit.accuracy;
            sum.toughness += men * kit.toughness;
        }
        (all > 0.0).then(|| Kit {
            speed: sum.speed / all,
            sight: sum.sight / all,
            range: sum.range / armed.max(1.0),
            accuracy: sum.accuracy / all,
            toughness: sum.toughness / all,
        })
    }

    /// How far off such men can do anything about an enemy.
    pub fn reach(&self) -> f32 {
        self.sight.max(self.range)
    }

    /// As the rules of fire take it.
    #[inline]
    pub fn weapon(&self) -> Traits {
        let mut weapon = Traits::default();
        weapon.range = self.range;
        weapon.accuracy = self.accuracy;
        weapon
    }
}
