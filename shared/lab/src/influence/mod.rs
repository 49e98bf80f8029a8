//! Which of several keys matter to the win rate, and which depend on each other.
//!
//! A key's *levels* are its values, or the thirds of its range if it has many numbers. Its *influence* is the win rate at
//! its best level less that at its worst, over all values of the other keys. Two keys *interact* by as much as a change
//! of one is worth more at one level of the other than at another. Each is a *contrast*: a weighted sum of the variations'
//! win rates. Being the largest of many, it is tested with an allowance for all those that it was picked from.

mod design;

pub(crate) use design::Design;
use serde::Serialize;

use crate::{Shift, compare::RISK, statistics};

const MOST_INTERACTIONS: usize = 3;
/// Past so many, only the keys with the most influence are searched for interactions.
const MOST_INTERACTING_KEYS: usize = 16;

/// What one key does to the win rate.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Influence {
    pub key: String,
    pub levels: Vec<Level>,
    /// Places among the levels.
    pub best: usize,
    pub worst: usize,
    /// The best less the worst. Its p-value allows for every pair of levels, and for the other keys.
    #[serde(flatten)]
    pub shift: Shift,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Level {
    /// A value, or a range such as `0..9`.
    pub value: String,
    pub win_rate: f64,
}

/// How what one key is worth depends on another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Interaction {
    pub key: String,
    /// From which of its levels to which.
    pub change: [String; 2],
    pub other_key: String,
    /// The other's levels at which that gains the most and the least, and what it gains at each.
    pub at: [String; 2],
    pub gains: [f64; 2],
    /// The first gain less the second.
    #[serde(flatten)]
    pub shift: Shift,
}

fn pairs(count: usize) -> usize {
    count * count.saturating_sub(1) / 2
}

/// The places of the highest and the lowest, which differ. None with fewer than two.
fn extremes(values: impl Iterator<Item = Option<f64>>) -> Option<[(usize, f64); 2]> {
    let mut known: Vec<(usize, f64)> =
        values.enumerate().filter_map(|(at, value)| Some((at, value?))).collect();
    known.sort_by(|a, b| b.1.total_cmp(&a.1));
    match known[..] {
        [highest, .., lowest] => Some([highest, lowest]),
        _ => None,
    }
}

fn judged(shift: Shift, p_value: f64) -> Shift {
    Shift { p_value: p_value.min(1.0), more_than_chance: p_value < RISK, ..shift }
}

/// A difference of differences between two keys.
struct Crossing {
    keys: [usize; 2],
    change: [usize; 2],
    at: [(usize, f64); 2],
}

impl Crossing {
    fn size(&self) -> f64 {
        self.at[0].1 - self.at[1].1
    }
}

impl Design<'_> {
    pub fn influences(&self) -> Vec<Influence> {
        let mut all: Vec<Influence> = (0..self.axes.len()).filter_map(|key| self.influence(key)).collect();
        let alone: Vec<f64> = all.iter().map(|it| it.shift.p_value * pairs(it.levels.len()) as f64).collect();
        all.iter_mut()
            .zip(statistics::adjusted(&alone))
            .for_each(|(it, p_value)| it.shift = judged(it.shift, p_value));
        all.sort_by(|a, b| b.shift.difference.value.total_cmp(&a.shift.difference.value));
        all
    }

    fn influence(&self, key: usize) -> Option<Influence> {
        let (axis, rates) = (&self.axes[key], self.means(&[key]));
        let [(best, _), (worst, _)] = extremes(rates.iter().copied())?;
        let level = |(value, rate): (&String, &Option<f64>)| Level {
            value: value.clone(),
            win_rate: rate.unwrap_or_default().clamp(0.0, 1.0),
        };
        Some(Influence {
            key: axis.key.to_owned(),
            levels: axis.labels.iter().zip(&rates).map(level).collect(),
            best,
            worst,
            shift: self.contrast(&[key], &[(best, 1.0), (worst, -1.0)]),
        })
    }

    pub fn interactions(&self) -> Vec<Interaction> {
        let mut keys: Vec<usize> = (0..self.axes.len()).collect();
        keys.sort_by(|&a, &b| self.axes[b].reach().total_cmp(&self.axes[a].reach()));
        keys.truncate(MOST_INTERACTING_KEYS);
        let key_pairs =
            || keys.iter().enumerate().flat_map(|(at, &a)| keys[at + 1..].iter().map(move |&b| [a, b]));
        let levels = |key: usize| self.axes[key].labels.len();
        let contrasts: usize = key_pairs().map(|[a, b]| pairs(levels(a)) * pairs(levels(b))).sum();
        // The key with fewer levels is the one that changes, for all pairs of its levels are tried.
        let ordered = key_pairs().map(|[a, b]| if levels(a) <= levels(b) { [a, b] } else { [b, a] });
        let mut crossings: Vec<Crossing> = ordered.filter_map(|keys| self.widest_crossing(keys)).collect();
        crossings.sort_by(|a, b| b.size().total_cmp(&a.size()));
        crossings.truncate(MOST_INTERACTIONS);
        crossings.iter().map(|crossing| self.interaction(crossing, contrasts)).collect()
    }

    fn widest_crossing(&self, keys: [usize; 2]) -> Option<Crossing> {
        let ([rows, columns], means) = (keys.map(|key| self.axes[key].labels.len()), self.means(&keys));
        let changes = (0..rows).flat_map(|from| (from + 1..rows).map(move |to| [from, to]));
        let crossings = changes.filter_map(|[from, to]| {
            let gain = |column| Some(means[to * columns + column]? - means[from * columns + column]?);
            Some(Crossing { keys, change: [from, to], at: extremes((0..columns).map(gain))? })
        });
        crossings.max_by(|a, b| a.size().total_cmp(&b.size()))
    }

    fn interaction(
        &self,
        &Crossing { keys, change: [from, to], at }: &Crossing,
        contrasts: usize,
    ) -> Interaction {
        let [axis, other] = keys.map(|key| &self.axes[key]);
        let (cell, [most, least]) = (|row, column| row * other.labels.len() + column, at.map(|it| it.0));
        let cells = [
            (cell(to, most), 1.0),
            (cell(from, most), -1.0),
            (cell(to, least), -1.0),
            (cell(from, least), 1.0),
        ];
        let shift = self.contrast(&keys, &cells);
        Interaction {
            key: axis.key.to_owned(),
            change: [from, to].map(|level| axis.labels[level].clone()),
            other_key: other.key.to_owned(),
            at: [most, least].map(|level| other.labels[level].clone()),
            gains: at.map(|it| it.1),
            shift: judged(shift, shift.p_value * contrasts as f64),
        }
    }
}

#[cfg(test)]
mod tests {
    use ares_model::Side;
    use xxhash_rust::xxh3::xxh3_64_with_seed;

    use crate::{Plan, Results, Row, Summary, Trial, results::Group};

    /// Red wins each battle by the chance that `rate` gives for its values.
    fn summary(factors: &[&str], seeds: u64, luck: u64, rate: impl Fn(&[f64]) -> f64) -> Summary {
        summary_by(factors, seeds, |variation, seed, values| roll((variation, seed), luck) < rate(values))
    }

    fn roll(name: impl std::fmt::Debug, luck: u64) -> f64 {
        xxh3_64_with_seed(format!("{name:?}").as_bytes(), luck) as f64 / u64::MAX as f64
    }

    fn summary_by(factors: &[&str], seeds: u64, wins: impl Fn(usize, u64, &[f64]) -> bool) -> Summary {
        let plan =
            Plan { factors: factors.iter().map(|it| it.parse().unwrap()).collect(), ..Plan::default() };
        let group = |(variation, values): (usize, Vec<String>)| {
            let numbers: Vec<f64> = values.iter().map(|value| value.parse().unwrap()).collect();
            let row = |seed| {
                let trial = Trial { map: None, seed, variation, swapped: false };
                (
                    trial.battle(),
                    Row::won_by(trial, if wins(variation, seed, &numbers) { Side::Red } else { Side::Blue }),
                )
            };
            Group { values, setup: String::new(), rows: (0..seeds).map(row).collect() }
        };
        let groups = plan.combinations().unwrap().into_iter().enumerate().map(group).collect();
        Results { keys: plan.factors.into_iter().map(|it| it.key).collect(), groups }.summary(Side::Red)
    }

    const LISTED: [&str; 3] = ["red.lag=0,1,2", "red.armor=0,1", "blue.armor=0,1"];
    const SAMPLED: [&str; 3] = ["red.lag=0..2", "red.armor=0..1", "blue.armor=0..1"];

    #[test]
    fn the_key_that_matters_leads_with_its_true_size() {
        let found = summary(&LISTED, 200, 0, |it| 0.3 + 0.4 * it[1]);
        let (first, size) = (&found.influences[0], found.influences[0].shift.difference);
        assert_eq!((&*first.key, &*first.levels[first.best].value), ("red.armor", "1"));
        assert!(size.low < 0.4 && 0.4 < size.high && size.high - size.low < 0.1, "{size:?}");
        assert_eq!(found.influences.iter().filter(|it| it.shift.more_than_chance).count(), 1);
    }

    #[test]
    fn keys_that_matter_only_together_show_as_an_interaction() {
        let together = |it: &[f64]| if (it[1] > 0.5) == (it[2] > 0.5) { 0.8 } else { 0.2 };
        for factors in [LISTED, SAMPLED] {
            let found = summary(&factors, 50, 0, together);
            let first = &found.interactions[0];
            assert!(first.key.ends_with("armor") && first.other_key.ends_with("armor"), "{first:?}");
            assert!(first.shift.more_than_chance && first.shift.difference.value > 0.9, "{first:?}");
        }
    }

    #[test]
    fn samples_find_a_best_value_in_the_middle_of_a_range() {
        let found = summary(&SAMPLED, 20, 0, |it| 0.8 - 0.6 * (it[0] - 1.0).abs());
        let first = &found.influences[0];
        assert!(found.is_sampled && first.shift.more_than_chance);
        assert_eq!((&*first.key, first.best), ("red.lag", 1));
    }

    #[test]
    fn one_range_alone_shows_its_worth_on_a_few_seeds() {
        let found = summary(&["red.lag=0..60"], 5, 0, |it| 0.95 - it[0] / 70.0);
        assert!(found.influences[0].shift.more_than_chance && found.influences[0].best == 0);
    }

    #[test]
    fn close_points_that_are_one_battle_do_not_count_as_many() {
        for seeds in [1, 2, 4, 12] {
            let claims = (0..60).filter(|&luck| {
                let found = summary_by(&SAMPLED, seeds, |_, seed, it| roll((seed, it[0] as i32), luck) < 0.5);
                assert!(found.influences.iter().all(|it| it.shift.difference.high <= 1.0));
                found.influences.iter().any(|it| it.shift.more_than_chance)
            });
            assert!(claims.count() <= 6, "{seeds} seeds");
        }
    }

    #[test]
    fn where_every_battle_is_won_nothing_is_shown_to_matter_or_not_to() {
        for it in summary(&SAMPLED, 3, 0, |_| 1.0).influences {
            assert!(it.shift.p_value > 0.9 && it.shift.difference.high > 0.01, "{it:?}");
        }
    }

    #[test]
    fn where_nothing_matters_few_experiments_say_that_anything_does() {
        for factors in [LISTED, SAMPLED] {
            let all: Vec<Summary> = (0..60).map(|luck| summary(&factors, 20, luck, |_| 0.5)).collect();
            let keys = all.iter().filter(|it| it.influences.iter().any(|it| it.shift.more_than_chance));
            let pairs = all.iter().filter(|it| it.interactions.iter().any(|it| it.shift.more_than_chance));
            assert!(keys.count() <= 6 && pairs.count() <= 6);
        }
    }
}
