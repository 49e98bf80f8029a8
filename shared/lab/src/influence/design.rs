//! The variations laid out by their keys' levels, and the arithmetic of a contrast.
//!
//! Where a few values were fought in every combination, a contrast is worked out seed by seed (or map by map) and tested
//! by flipping signs. Where points were sampled, the other keys' shares are first taken out by an additive fit, and
//! Student's test allows both for how the seeds differ and for how the points scatter round that fit. Points on one seed
//! share its luck, and close ones may be the very same battle, so no number of points makes up for too few seeds.

use std::collections::{BTreeMap, BTreeSet};

use ares_model::Side;

use crate::{
    Estimate, Results, Shift,
    plan::{canonical, number},
    results::{FILE, Group},
    statistics,
};

/// A key with more numbers than this is cut into thirds.
const MOST_NUMBERS: usize = 8;
const THIRDS: usize = 3;
const FITTING_ROUNDS: usize = 30;
/// The sign-flip test wants whole numbers.
const WHOLE: f64 = 1e6;

pub(crate) struct Design<'a> {
    pub(super) axes: Vec<Axis<'a>>,
    /// For each variation: its win rate, and that on each seed or map.
    rates: Vec<f64>,
    clusters: Vec<BTreeMap<u64, f64>>,
    is_full: bool,
    /// The variance that independent battles would give a variation's win rate.
    noise: f64,
}

/// A key that has more than one value.
pub(super) struct Axis<'a> {
    pub key: &'a str,
    pub labels: Vec<String>,
    /// Each variation's level.
    levels: Vec<usize>,
    /// What each level adds to the win rate, by the additive fit.
    shares: Vec<f64>,
    values: usize,
}

impl<'a> Axis<'a> {
    fn new(key: &'a str, values: &[&str]) -> Axis<'a> {
        let (mut places, mut labels) = (BTreeMap::new(), Vec::new());
        let mut place = |value: &&str| {
            *places.entry(canonical(value)).or_insert_with(|| {
                labels.push((*value).to_owned());
                labels.len() - 1
            })
        };
        let mut levels: Vec<usize> = values.iter().map(&mut place).collect();
        let count = labels.len();
        if let Some(numbers) = labels.iter().map(|label| number(label)).collect::<Option<Vec<f64>>>() {
            let mut rising: Vec<usize> = (0..count).collect();
            rising.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
            let parts = if count > MOST_NUMBERS { THIRDS } else { count };
            let runs: Vec<&[usize]> =
                (0..parts).map(|part| &rising[part * count / parts..(part + 1) * count / parts]).collect();
            let part_of: BTreeMap<usize, usize> = runs
                .iter()
                .enumerate()
                .flat_map(|(part, run)| run.iter().map(move |&level| (level, part)))
                .collect();
            levels.iter_mut().for_each(|level| *level = part_of[level]);
            let label = |run: &&[usize]| match **run {
                [first, .., last] => format!("{}..{}", labels[first], labels[last]),
                _ => labels[run[0]].clone(),
            };
            labels = runs.iter().map(label).collect();
        }
        Axis { key, shares: vec![0.0; labels.len()], labels, levels, values: count }
    }

    fn is_cut(&self) -> bool {
        self.labels.len() < self.values
    }

    /// From its lowest share to its highest.
    pub fn reach(&self) -> f64 {
        self.shares.iter().copied().fold(f64::MIN, f64::max)
            - self.shares.iter().copied().fold(f64::MAX, f64::min)
    }
}

impl<'a> Design<'a> {
    /// None unless several keys or many numbers were varied, with enough variations to tell them apart.
    pub fn of(results: &'a Results, side: Side) -> Option<Design<'a>> {
        let groups: Vec<&Group> = results.groups.iter().filter(|group| !group.rows.is_empty()).collect();
        let axis = |(place, key): (usize, &'a String)| {
            Axis::new(key, &groups.iter().map(|group| &*group.values[place]).collect::<Vec<_>>())
        };
        let axes: Vec<Axis> =
            results.keys.iter().enumerate().map(axis).filter(|axis| axis.values > 1).collect();
        // What differs between files is told as the effect of an edit.
        if (axes.len() < 2 && !axes.iter().any(Axis::is_cut)) || results.keys.iter().any(|key| key == FILE) {
            return None;
        }
        let won = |group: &Group| {
            let mut sums: BTreeMap<u64, (f64, f64)> = BTreeMap::new();
            for row in group.rows.values() {
                let (wins, battles) = sums.entry(row.trial.cluster()).or_default();
                (*wins, *battles) = (*wins + f64::from(row.winner == Some(side)), *battles + 1.0);
            }
            sums.into_iter().map(|(cluster, (wins, battles))| (cluster, wins / battles)).collect()
        };
        let clusters: Vec<BTreeMap<u64, f64>> = groups.iter().map(|group| won(group)).collect();
        let battles = results.rows().count() as f64;
        // Two wins and two losses more, so that it is not 0 where every battle was won.
        let rate =
            (results.rows().filter(|row| row.winner == Some(side)).count() as f64 + 2.0) / (battles + 4.0);
        let mut design = Design {
            rates: clusters.iter().map(|it| it.values().sum::<f64>() / it.len() as f64).collect(),
            is_full: axes.iter().try_fold(1, |all: usize, axis| all.checked_mul(axis.values))
                == Some(groups.len()),
            noise: rate * (1.0 - rate) * groups.len() as f64 / battles,
            clusters,
            axes,
        };
        design.fit();
        (design.is_full || design.freedom() > 1).then_some(design)
    }

    pub fn is_sampled(&self) -> bool {
        !self.is_full && self.axes.iter().any(|axis| axis.values > MOST_NUMBERS)
    }

    fn freedom(&self) -> usize {
        self.rates.len().saturating_sub(1 + self.axes.iter().map(|axis| axis.labels.len() - 1).sum::<usize>())
    }

    /// Least squares, one key at a time until they agree.
    fn fit(&mut self) {
        let mean = self.rates.iter().sum::<f64>() / self.rates.len() as f64;
        let mut residuals: Vec<f64> = self.rates.iter().map(|rate| rate - mean).collect();
        for _ in 0..FITTING_ROUNDS {
            for Axis { levels, shares, .. } in &mut self.axes {
                let changes = means_by_cell(levels, &residuals, shares.len());
                let change = |level: usize| changes[level].unwrap_or_default();
                shares.iter_mut().enumerate().for_each(|(level, share)| *share += change(level));
                residuals.iter_mut().zip(&*levels).for_each(|(residual, &level)| *residual -= change(level));
            }
        }
    }

    /// Each variation's win rate without the shares of any keys but these.
    fn adjusted(&self, keys: &[usize]) -> Vec<f64> {
        let mut rates = self.rates.clone();
        for (_, axis) in self.axes.iter().enumerate().filter(|(key, _)| !self.is_full && !keys.contains(key))
        {
            rates.iter_mut().zip(&axis.levels).for_each(|(rate, &level)| *rate -= axis.shares[level]);
        }
        rates
    }

    /// Each variation's cell in the table of these keys' levels, row by row.
    fn cells(&self, keys: &[usize]) -> Vec<usize> {
        let axes = || keys.iter().map(|&key| &self.axes[key]);
        (0..self.rates.len())
            .map(|at| axes().fold(0, |cell, axis| cell * axis.labels.len() + axis.levels[at]))
            .collect()
    }

    /// The win rate in each cell that has a variation.
    pub(super) fn means(&self, keys: &[usize]) -> Vec<Option<f64>> {
        let count = keys.iter().map(|&key| self.axes[key].labels.len()).product();
        means_by_cell(&self.cells(keys), &self.adjusted(keys), count)
    }

    /// The sum of these cells' win rates, each times its sign. It is judged as if it were the only one.
    pub(super) fn contrast(&self, keys: &[usize], signs: &[(usize, f64)]) -> Shift {
        let (cells, rates) = (self.cells(keys), self.adjusted(keys));
        let mut weights = Vec::new();
        for &(cell, sign) in signs {
            let members: Vec<usize> = (0..cells.len()).filter(|&at| cells[at] == cell).collect();
            weights.extend(members.iter().map(|&at| (at, sign / members.len() as f64)));
        }
        let all: BTreeSet<u64> =
            weights.iter().flat_map(|&(at, _)| self.clusters[at].keys().copied()).collect();
        let on = |cluster| {
            weights.iter().map(|&(at, weight)| Some(weight * self.clusters[at].get(&cluster)?)).sum()
        };
        let sample: Vec<(f64, f64)> = all.into_iter().filter_map(on).map(|sum: f64| (sum, 1.0)).collect();

        let most = signs.len() as f64 / 2.0;
        let (difference, p_value) = if self.is_full && !self.axes.iter().any(Axis::is_cut) {
            let whole: Vec<_> = sample.iter().map(|&(sum, count)| ((sum * WHOLE).round(), count)).collect();
            (statistics::mean_within(&sample, -most, most), statistics::p_value_of_sums(&whole))
        } else {
            let value = weights.iter().map(|&(at, weight)| weight * rates[at]).sum();
            // Taking out the other keys' shares costs precision, the more so the fewer points are to spare.
            let spread = self.scatter(keys) * rates.len() as f64 / self.freedom() as f64;
            let squares: f64 = weights.iter().map(|(_, weight)| weight * weight).sum();
            let (noise, misfit) = (self.noise * squares, (spread - self.noise).max(0.0) * squares);
            let (Estimate { value, low, high }, p_value) = match sample.len() {
                clusters @ 2.. => {
                    let between = statistics::moments(&sample).1 * clusters as f64 / (clusters - 1) as f64;
                    statistics::by_student(
                        value,
                        between.max(noise) + misfit,
                        self.freedom().min(clusters - 1),
                    )
                }
                _ => (Estimate { value, low: -most, high: most }, 1.0),
            };
            let [value, low, high] = [value, low, high].map(|it| it.clamp(-most, most));
            (Estimate { value, low, high }, p_value)
        };
        Shift { difference, p_value, more_than_chance: false }
    }

    /// The variance of the points round the means of their cells.
    fn scatter(&self, keys: &[usize]) -> f64 {
        let (cells, means) = (self.cells(keys), self.means(keys));
        let off =
            self.adjusted(keys).into_iter().zip(cells).map(|(rate, cell)| rate - means[cell].unwrap_or(rate));
        let own: usize = keys.iter().map(|&key| self.axes[key].labels.len() - 1).sum();
        let freedom = (self.freedom() + own + 1).saturating_sub(means.iter().flatten().count()).max(1);
        off.map(|off| off * off).sum::<f64>() / freedom as f64
    }
}

fn means_by_cell(cells: &[usize], values: &[f64], count: usize) -> Vec<Option<f64>> {
    let mut sums = vec![(0.0, 0.0); count];
    for (&cell, value) in cells.iter().zip(values) {
        sums[cell] = (sums[cell].0 + value, sums[cell].1 + 1.0);
    }
    sums.into_iter().map(|(sum, members)| (members > 0.0).then(|| sum / members)).collect()
}
