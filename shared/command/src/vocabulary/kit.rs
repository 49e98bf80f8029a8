//! What men can do, as an officer reckons it.

use ares_model::{Rules, Traits};
use ares_rules::hits_to_kill;

/// Stands in for the toughness of armor that stops everything.
const INVULNERABLE: f32 = 1e6;

/// What shows of a man's kit: his weapon, his armor and how he gets about. His hit points and his eyesight do not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arms {
    speed: f32,
    range: f32,
    accuracy: f32,
    armor: f32,
}

impl Arms {
    pub fn of(traits: &Traits) -> Arms {
        Arms { speed: traits.speed, range: traits.range, accuracy: traits.accuracy, armor: traits.armor }
    }

    /// The kit of an enemy with these arms, supposing that in all else he is like one's `own` men.
    pub fn on_a_man_like(self, own: &Kit, rules: &Rules) -> Kit {
        let mut traits = Traits::default();
        traits.health = own.health;
        traits.sight = own.sight;
        traits.speed = self.speed;
        traits.range = self.range;
        traits.accuracy = self.accuracy;
        traits.armor = self.armor;
        Kit::of(&traits, rules)
    }
}

/// One man's powers, or the mean of many men's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Kit {
    pub speed: f32,
    pub sight: f32,
    /// Of those who are armed.
    pub range: f32,
    /// An unarmed man's counts as 0.
    pub accuracy: f32,
    pub health: f32,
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
            health: traits.health,
            toughness: hits_to_kill(rules, traits).min(INVULNERABLE),
        }
    }

    /// The mean of some kits, each with the number of men who have it. None if that is nobody.
    pub fn mean(kits: impl IntoIterator<Item = (Kit, u32)>) -> Option<Kit> {
        // In double precision, so that the mean of men who are all alike is exactly their own kit.
        let (mut sums, mut all, mut armed) = ([0.0; 6], 0.0, 0.0_f64);
        for (Kit { speed, sight, range, accuracy, health, toughness }, men) in kits {
            let men = f64::from(men);
            all += men;
            armed += if range > 0.0 { men } else { 0.0 };
            for (sum, value) in sums.iter_mut().zip([speed, sight, accuracy, health, toughness, range]) {
                *sum += men * f64::from(value);
            }
        }
        let [speed, sight, accuracy, health, toughness, _] = sums.map(|sum| (sum / all) as f32);
        let range = (sums[5] / armed.max(1.0)) as f32;
        (all > 0.0).then_some(Kit { speed, sight, range, accuracy, health, toughness })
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
