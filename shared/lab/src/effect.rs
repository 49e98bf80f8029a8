//! What an edit has done over all variations together.
//!
//! Each variation alone may have too few seeds to show a change that all of them share. So every battle is paired
//! with the same one from before the edit, and the differences are pooled. The variations of a seed share its luck, so
//! they are summed, and the seed stays what is sampled.

use std::collections::BTreeMap;

use ares_model::Side;
use serde::Serialize;

use crate::{
    Estimate, Results, Row,
    compare::RISK,
    plan::canonical,
    results::{FILE, Group},
    statistics,
};

/// The battles after an edit against the same ones before it, for one army.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// Over generated maps, the maps.
    pub seeds: usize,
    /// Pairs of battles.
    pub battles: usize,
    pub win_rate: Shift,
    /// In men for each battle.
    pub losses: Shift,
    pub enemy_losses: Shift,
}

/// How far one measure has moved. It is judged alone, with no allowance for the others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Shift {
    /// After less before.
    pub difference: Estimate,
    pub p_value: f64,
    pub more_than_chance: bool,
}

/// One file's results against another's, where the two have variations with the same values.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FileEffect {
    pub before: String,
    pub after: String,
    #[serde(flatten)]
    pub effect: Effect,
}

impl Results {
    /// Whether an edit helped over all: [`Results::changes_since`] pooled. None if no battle was fought both times.
    pub fn effect_since(&self, earlier: &Results, side: Side) -> Option<Effect> {
        let pairs = earlier.groups.iter().zip(&self.groups);
        Effect::of(pairs.filter(|(before, after)| before.values == after.values), side)
    }

    /// Each later file against the first that has the same variations.
    pub(crate) fn file_effects(&self, side: Side) -> Vec<FileEffect> {
        let Some(file) = self.keys.iter().position(|key| key == FILE) else { return Vec::new() };
        let mut firsts: BTreeMap<Vec<String>, &Group> = BTreeMap::new();
        let mut namesakes: BTreeMap<[&String; 2], Vec<(&Group, &Group)>> = BTreeMap::new();
        for group in &self.groups {
            let first =
                *firsts.entry(group.values[..file].iter().map(|it| canonical(it)).collect()).or_insert(group);
            if first.values[file] != group.values[file] {
                namesakes.entry([&first.values[file], &group.values[file]]).or_default().push((first, group));
            }
        }
        let effects = namesakes.into_iter().filter_map(|([before, after], pairs)| {
            let effect = Effect::of(pairs.into_iter(), side)?;
            Some(FileEffect { before: before.clone(), after: after.clone(), effect })
        });
        effects.collect()
    }
}

impl Effect {
    fn of<'a>(groups: impl Iterator<Item = (&'a Group, &'a Group)>, side: Side) -> Option<Effect> {
        let mut pairs: Vec<[&Row; 2]> =
            groups.flat_map(|(before, after)| before.paired_with(after)).collect();
        pairs.sort_by_key(|[before, _]| before.trial.cluster());
        let men = pairs.iter().flatten().flat_map(|row| row.men).max()?;
        let shift = |most: u32, measure: &dyn Fn(&Row) -> u32| {
            let change = |[before, after]: &[&Row; 2]| {
                (before.trial.cluster(), f64::from(measure(after)) - f64::from(measure(before)))
            };
            let sample = statistics::by_seed(pairs.iter().map(change));
            let p_value = statistics::p_value_of_sums(&sample);
            let difference = statistics::mean_within(&sample, -f64::from(most), most.into());
            Shift { difference, p_value, more_than_chance: p_value < RISK }
        };
        Some(Effect {
            seeds: pairs.chunk_by(|a, b| a[0].trial.cluster() == b[0].trial.cluster()).count(),
            battles: pairs.len(),
            win_rate: shift(1, &|row| (row.winner == Some(side)).into()),
            losses: shift(men, &|row| row.losses(side)),
            enemy_losses: shift(men, &|row| row.losses(side.enemy())),
        })
    }
}

#[cfg(test)]
mod tests {
    use ares_model::Turn;

    use super::*;
    use crate::Trial;

    /// For each variation 30 seeds, of which red wins those that `is_won` says, and loses 2 men in place of 9.
    fn results(variations: usize, is_won: impl Fn(usize, u64) -> bool) -> Results {
        let group = |variation| {
            let row = |seed| Row {
                trial: Trial { map: None, seed, variation, swapped: false },
                winner: Some(if is_won(variation, seed) { Side::Red } else { Side::Blue }),
                turns: Turn(1),
                reason: "destroyed".into(),
                first_contact: None,
                hash: "".into(),
                alive: [if is_won(variation, seed) { 7 } else { 0 }, 5],
                men: [9, 9],
                rules_version: 1,
                scores: None,
            };
            let rows = (0..30).map(|seed| ((None, seed, false), row(seed))).collect();
            Group { values: vec![variation.to_string()], setup: String::new(), rows }
        };
        Results { keys: vec!["red.lag".into()], groups: (0..variations).map(group).collect() }
    }

    #[test]
    fn a_gain_that_no_variation_shows_alone_shows_in_all_together() {
        let before = results(4, |variation, seed| seed < [30, 28, 4, 0][variation]);
        let after = results(4, |variation, seed| seed < [30, 30, 9, 5][variation]);
        assert!(after.changes_since(&before, Side::Red).iter().all(|change| !change.more_than_chance));
        let effect = after.effect_since(&before, Side::Red).unwrap();
        assert_eq!((effect.seeds, effect.battles), (30, 120));
        // Eleven seeds differ, all the same way.
        assert_eq!((effect.win_rate.difference.value, effect.win_rate.p_value), (0.1, 2.0 / 2048.0));
        assert_eq!(effect.losses.difference.value, -0.7);
        assert!(effect.win_rate.more_than_chance && effect.losses.more_than_chance);
        assert!(!effect.enemy_losses.more_than_chance);
    }

    #[test]
    fn one_lucky_seed_counts_once_however_many_variations_share_it() {
        let effect = results(20, |_, seed| seed == 0).effect_since(&results(20, |_, _| false), Side::Red);
        assert_eq!(effect.unwrap().win_rate.p_value, 1.0);
    }
}
