//! How shocks wear a man's nerve down, and how it mends.

use ares_model::{Rules, Traits};
use serde::{Deserialize, Serialize};

/// Stress stops growing here, so that a man who gets away rallies in a bounded time.
const WORST_STRESS: f32 = 1.2;

/// Something that frightens a man.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shock {
    Fire,
    FlankingFire,
    Wound,
    Loss,
    LostLeader,
}

/// What a man's nerve lets him do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Temper {
    /// He follows orders.
    #[default]
    Steady,
    /// He makes for cover, and fires from there.
    Shaken,
    /// He runs.
    Fleeing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Nerve {
    pub stress: f32,
    pub temper: Temper,
}

impl Nerve {
    /// A man of morale 0.5 takes a shock as the rules state it; at 0 it is doubled, and at 1 it is nothing.
    pub fn suffer(&mut self, shock: Shock, times: u32, rules: &Rules, traits: &Traits) {
        let stress = match shock {
            Shock::Fire => rules.shock_of_fire,
            Shock::FlankingFire => 2.0 * rules.shock_of_fire,
            Shock::Wound => rules.shock_of_wound,
            Shock::Loss => rules.shock_of_loss,
            Shock::LostLeader => rules.shock_of_lost_leader,
        };
        self.stress = (self.stress + stress * times as f32 * rules.shock * 2.0 * (1.0 - traits.morale))
            .min(WORST_STRESS);
    }

    /// Lets one turn pass.
    #[inline]
    pub fn settle(&mut self, rules: &Rules) {
        self.update_temper(rules);
        self.recover(1, rules);
    }

    /// Gives him the temper that his stress has brought him to.
    #[inline]
    pub fn update_temper(&mut self, rules: &Rules) {
        self.temper = match self.temper {
            _ if self.stress >= 1.0 => Temper::Fleeing,
            Temper::Steady if self.stress >= rules.shaken_at => Temper::Shaken,
            _ if self.stress <= rules.rally_at && self.stress < rules.shaken_at => Temper::Steady,
            unchanged => unchanged,
        };
    }

    /// Lets stress fade for so many turns, with no change of temper.
    #[inline]
    pub fn recover(&mut self, turns: u32, rules: &Rules) {
        self.stress = (self.stress - rules.recovery * turns as f32).max(0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tempers_after(wounds: u32, morale: f32) -> Vec<Temper> {
        let (rules, mut traits, mut nerve) = (Rules::default(), Traits::default(), Nerve::default());
        traits.morale = morale;
        nerve.suffer(Shock::Wound, wounds, &rules, &traits);
        let mut tempers = Vec::new();
        for _ in 0..1000 {
            nerve.settle(&rules);
            tempers.push(nerve.temper);
        }
        tempers.dedup();
        tempers
    }

    #[test]
    fn a_man_takes_cover_or_flees_and_then_rallies() {
        assert_eq!(tempers_after(1, 0.5), [Temper::Steady]);
        assert_eq!(tempers_after(5, 0.5), [Temper::Shaken, Temper::Steady]);
        assert_eq!(tempers_after(9, 0.5), [Temper::Fleeing, Temper::Steady]);
        assert_eq!(tempers_after(99, 1.0), [Temper::Steady]);
    }
}
