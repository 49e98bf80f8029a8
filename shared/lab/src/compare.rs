//! Whether one variation wins more often than another, seed for seed.

use std::collections::{BTreeMap, BTreeSet};

use ares_model::Side;
use serde::Serialize;

use crate::{Estimate, Results, Row, plan::canonical, results::Group, statistics};

/// How often luck alone may make any comparison of a summary look real.
pub(crate) const RISK: f64 = 0.05;

/// With more values of a key than this, each is compared only with the first.
const MOST_RIVALS: usize = 32;

/// Two variations on the seeds that they share.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Places in [`Summary::variations`](crate::Summary::variations).
    pub first: usize,
    pub second: usize,
    /// Over generated maps, the maps.
    pub seeds: usize,
    /// The second's win rate less the first's. Its interval is for this comparison taken alone.
    pub difference: Estimate,
    pub p_value: f64,
    /// The p-value, allowing for all the summary's comparisons.
    pub adjusted_p_value: f64,
    pub more_than_chance: bool,
}

impl Comparison {
    /// The one that won more often, and the other.
    pub(crate) fn ranked(&self) -> (usize, usize) {
        if self.difference.value > 0.0 { (self.second, self.first) } else { (self.first, self.second) }
    }
}

pub(crate) fn all(groups: &[Group], side: Side) -> Vec<Comparison> {
    let pairs = pairs(groups).into_iter();
    judged(
        pairs.filter_map(|(first, second)| compare((first, &groups[first]), (second, &groups[second]), side)),
    )
}

impl Results {
    /// Whether an edit helped: each variation against its namesake in the results of the same plan before the edit.
    pub fn changes_since(&self, earlier: &Results, side: Side) -> Vec<Comparison> {
        let pairs = earlier.groups.iter().enumerate().zip(self.groups.iter().enumerate());
        let namesakes = pairs.filter(|((_, before), (_, after))| before.values == after.values);
        judged(namesakes.filter_map(|(before, after)| compare(before, after, side)))
    }
}

fn judged(comparisons: impl Iterator<Item = Comparison>) -> Vec<Comparison> {
    let mut all: Vec<_> = comparisons.collect();
    let adjusted = statistics::adjusted(&all.iter().map(|it| it.p_value).collect::<Vec<_>>());
    for (comparison, adjusted) in all.iter_mut().zip(adjusted) {
        (comparison.adjusted_p_value, comparison.more_than_chance) = (adjusted, adjusted < RISK);
    }
    all
}

/// The variations that differ in one key alone. One that has no such rival is compared with the first of all.
fn pairs(groups: &[Group]) -> BTreeSet<(usize, usize)> {
    let mut alike: BTreeMap<(usize, Vec<String>), Vec<usize>> = BTreeMap::new();
    for (index, group) in groups.iter().enumerate() {
        for key in 0..group.values.len() {
            let mut others: Vec<String> = group.values.iter().map(|value| canonical(value)).collect();
            others.remove(key);
            alike.entry((key, others)).or_default().push(index);
        }
    }
    let mut pairs = BTreeSet::new();
    for rivals in alike.values() {
        for (at, &first) in
            rivals.iter().enumerate().take(if rivals.len() > MOST_RIVALS { 1 } else { MOST_RIVALS })
        {
            pairs.extend(rivals[at + 1..].iter().map(|&second| (first, second)));
        }
    }
    let paired: BTreeSet<usize> = pairs.iter().flat_map(|&(first, second)| [first, second]).collect();
    pairs.extend((1..groups.len()).filter(|index| !paired.contains(index)).map(|index| (0, index)));
    pairs
}

fn compare(
    (first, one): (usize, &Group),
    (second, other): (usize, &Group),
    side: Side,
) -> Option<Comparison> {
    let won = |row: &Row| f64::from(row.winner == Some(side));
    let shared = || one.paired_with(other).map(|[row, rival]| (row.trial.cluster(), won(rival) - won(row)));
    let sample = statistics::by_seed(shared());
    if sample.is_empty() {
        return None;
    }
    let (difference, p_value) = if one.is_on_maps() {
        let battles: Vec<_> = shared().map(|(_, gain)| (gain, 1.0)).collect();
        (statistics::difference_over_maps(&sample, &battles), statistics::p_value_of_sums(&sample))
    } else {
        (statistics::difference(&sample), statistics::p_value(&sample))
    };
    Some(Comparison {
        first,
        second,
        seeds: sample.len(),
        difference,
        p_value,
        adjusted_p_value: 1.0,
        more_than_chance: false,
    })
}
