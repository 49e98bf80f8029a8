//! Intervals and tests.
//!
//! The seed is what is sampled. With swapped sides a seed has two battles that share their luck, so a sample here is
//! a list with a sum and a count for each seed. Over generated maps it is the map that is sampled, in the same way.

use serde::Serialize;

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// A measured value, and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// The sample of these battles, each a seed and a measurement, in the order of their seeds.
pub(crate) fn by_seed(battles: impl Iterator<Item = (u64, f64)>) -> Vec<(f64, f64)> {
    let battles: Vec<_> = battles.collect();
    let seeds = battles.chunk_by(|a, b| a.0 == b.0);
    seeds.map(|seed| (seed.iter().map(|(_, value)| value).sum(), seed.len() as f64)).collect()
}

/// The mean for each battle, and the variance of that mean. Neither is a number for an empty sample.
pub(crate) fn moments(sample: &[(f64, f64)]) -> (f64, f64) {
    let battles: f64 = sample.iter().map(|(_, count)| count).sum();
    let mean = sample.iter().map(|(sum, _)| sum).sum::<f64>() / battles;
    let spread: f64 = sample.iter().map(|(sum, count)| (sum - count * mean).powi(2)).sum();
    (mean, spread / battles.powi(2))
}

/// Wilson's interval, for as many independent battles as the sample is worth: from one a seed up to all of them.
pub(crate) fn rate(sample: &[(f64, f64)]) -> Estimate {
    if sample.is_empty() {
        return Estimate { value: 0.0, low: 0.0, high: 1.0 };
    }
    let (seeds, battles) = (sample.len() as f64, sample.iter().map(|(_, count)| count).sum());
    let (p, variance) = moments(sample);
    let n = if p == 0.0 || p == 1.0 { seeds } else { (p * (1.0 - p) / variance).clamp(seeds, battles) };
    wilson(p, n)
}

/// Likewise where the sample has a sum for each map. A few maps say little of how much maps differ, so it is worth
/// less by as much as Student's interval is wider than the normal one (Korn and Graubard).
pub(crate) fn rate_over_maps(sample: &[(f64, f64)]) -> Estimate {
    let (maps, battles) = (sample.len() as f64, sample.iter().map(|(_, count)| count).sum());
    let (p, variance) = moments(sample);
    if sample.len() < 2 || p == 0.0 || p == 1.0 {
        return wilson(p, maps);
    }
    let worth = (p * (1.0 - p) / variance * (maps - 1.0) / maps).min(battles);
    wilson(p, (worth * (Z / student(sample.len() - 1)).powi(2)).max(maps))
}

fn wilson(p: f64, n: f64) -> Estimate {
    let centre = (p + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
    let reach = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
    Estimate { value: p, low: (centre - reach).clamp(0.0, p), high: (centre + reach).clamp(p, 1.0) }
}

/// Student's interval for the mean of something that lies between 0 and `most`.
pub(crate) fn mean(sample: &[(f64, f64)], most: f64) -> Estimate {
    mean_within(sample, 0.0, most)
}

/// Student's interval for the mean of something that lies between `least` and `most`.
pub(crate) fn mean_within(sample: &[(f64, f64)], least: f64, most: f64) -> Estimate {
    let (mean, variance) = if sample.is_empty() { (0.0, 0.0) } else { moments(sample) };
    let reach = match sample.len() {
        0 | 1 => f64::INFINITY,
        seeds => student(seeds - 1) * (variance * seeds as f64 / (seeds - 1) as f64).sqrt(),
    };
    Estimate { value: mean, low: (mean - reach).max(least), high: (mean + reach).min(most) }
}

/// The quantile of a 95% interval: from the table for a few degrees of freedom, and then by Cornish and Fisher.
fn student(freedom: usize) -> f64 {
    let v = freedom as f64;
    let series = Z + 2.372_27 / v + 2.822_5 / v.powi(2) + 2.555_85 / v.powi(3) + 1.589_5 / v.powi(4);
    [12.706, 4.303, 3.182].get(freedom - 1).copied().unwrap_or(series)
}

/// The difference of two rates, from each seed's difference in wins. As Agresti and Min advise, the interval counts
/// two seeds more, so that it does not shrink to nothing when few seeds differ.
pub(crate) fn difference(sample: &[(f64, f64)]) -> Estimate {
    let n = sample.len() as f64 + 2.0;
    let scores = || sample.iter().map(|(sum, count)| sum / count);
    let centre = scores().sum::<f64>() / n;
    let reach =
        Z * (((scores().map(|score| score * score).sum::<f64>() + 1.0) / n - centre * centre) / n).sqrt();
    let value = moments(sample).0;
    Estimate { value, low: (centre - reach).clamp(-1.0, value), high: (centre + reach).clamp(value, 1.0) }
}

/// Student's interval over the maps, but never narrower than if the `battles`, one by one, were all independent.
pub(crate) fn difference_over_maps(sample: &[(f64, f64)], battles: &[(f64, f64)]) -> Estimate {
    let (by_map, by_battle) = (mean_within(sample, -1.0, 1.0), difference(battles));
    Estimate {
        value: by_map.value,
        low: by_map.low.min(by_battle.low),
        high: by_map.high.max(by_battle.high),
    }
}

/// Student's interval and test for a value with this variance, which was itself estimated with so much `freedom`.
pub(crate) fn by_student(value: f64, variance: f64, freedom: usize) -> (Estimate, f64) {
    let (reach, v) = (student(freedom) * variance.sqrt(), freedom as f64);
    // Wallace's normal value for a t.
    let z = (8.0 * v + 1.0) / (8.0 * v + 3.0) * (v * (value * value / variance / v).ln_1p()).sqrt();
    let p_value = if value == 0.0 { 1.0 } else { normal_p_value(z) };
    (Estimate { value, low: value - reach, high: value + reach }, p_value)
}

/// The chance of a difference in wins at least this large, either way, if each seed could as well have favoured the
/// other variation. It is exact, and with one battle a seed it is McNemar's test.
pub(crate) fn p_value(sample: &[(f64, f64)]) -> f64 {
    let seen = sample.iter().map(|(sum, _)| sum).sum::<f64>().abs() as i64;
    let [ones, twos] = [1.0, 2.0].map(|by| sample.iter().filter(|(sum, _)| sum.abs() == by).count());
    let mut at_least = heads(ones);
    (0..ones).rev().for_each(|count| at_least[count] += at_least[count + 1]);
    let tail = heads(twos).into_iter().enumerate().map(|(ahead, chance)| {
        let from_twos = 2 * (2 * ahead as i64 - twos as i64);
        let needed = ((seen - from_twos + ones as i64).max(0) as usize).div_ceil(2);
        chance * at_least.get(needed).unwrap_or(&0.0)
    });
    (2.0 * tail.sum::<f64>()).min(1.0)
}

/// The sign-flip test of [`p_value`] for whole sums of any size, such as a seed's over many variations.
///
/// Where counting every total would take too long, the sums are scaled down and rounded first. The test stays exact,
/// for how a sum is rounded does not depend on its sign.
pub(crate) fn p_value_of_sums(sample: &[(f64, f64)]) -> f64 {
    const MOST_TOTAL: f64 = 4000.0;
    /// Past this many seeds that differ, the total is as good as normal.
    const MOST_SEEDS: usize = 1000;
    let sums: Vec<f64> = sample.iter().map(|&(sum, _)| sum).filter(|&sum| sum != 0.0).collect();
    if sums.len() > MOST_SEEDS {
        return normal_p_value(
            sums.iter().sum::<f64>() / sums.iter().map(|sum| sum * sum).sum::<f64>().sqrt(),
        );
    }
    let scale = (MOST_TOTAL / sums.iter().map(|sum| sum.abs()).sum::<f64>()).min(1.0);
    let size = |sum: &f64| (sum.abs() * scale).ceil() as usize;
    // The chance of each total of the sums that come out positive.
    let mut chances = vec![1.0];
    for size in sums.iter().map(size) {
        chances.resize(chances.len() + size, 0.0);
        for total in (0..chances.len()).rev() {
            let if_positive = total.checked_sub(size).map_or(0.0, |rest| chances[rest]);
            chances[total] = (chances[total] + if_positive) / 2.0;
        }
    }
    let positive: usize = sums.iter().filter(|&&sum| sum > 0.0).map(size).sum();
    let rarer = positive.min(chances.len() - 1 - positive);
    (2.0 * chances[..=rarer].iter().sum::<f64>()).min(1.0)
}

/// The chance of a standard normal value at least this far from 0.
fn normal_p_value(z: f64) -> f64 {
    libm::erfc(z.abs() / std::f64::consts::SQRT_2)
}

/// The chance of each number of heads in so many tosses.
fn heads(tosses: usize) -> Vec<f64> {
    let first = -(tosses as f64) * std::f64::consts::LN_2;
    let logarithms = (0..=tosses).scan(first, |logarithm, count| {
        let next = *logarithm + ((tosses - count) as f64 / (count + 1) as f64).ln();
        Some(std::mem::replace(logarithm, next))
    });
    logarithms.map(f64::exp).collect()
}

/// Holm's correction: each p-value becomes the chance that any of them would look as telling by luck alone.
pub(crate) fn adjusted(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut adjusted, mut floor) = (vec![1.0; p_values.len()], 0.0_f64);
    for (rank, index) in order.into_iter().enumerate() {
        floor = floor.max(p_values[index] * (p_values.len() - rank) as f64).min(1.0);
        adjusted[index] = floor;
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    /// So many seeds with each sum, of `battles` each.
    fn seeds(battles: f64, sums: &[(usize, f64)]) -> Vec<(f64, f64)> {
        sums.iter().flat_map(|&(seeds, sum)| vec![(sum, battles); seeds]).collect()
    }

    #[track_caller]
    fn assert_near(found: Estimate, expected: [f64; 3]) {
        let errors = [found.value - expected[0], found.low - expected[1], found.high - expected[2]];
        assert!(errors.iter().all(|error| error.abs() < 6e-4), "{found:?}, not {expected:?}");
    }

    #[test]
    fn rates_have_wilsons_interval() {
        assert_near(rate(&seeds(1.0, &[(81, 1.0), (182, 0.0)])), [0.308, 0.2553, 0.3662]);
        assert_near(rate(&seeds(1.0, &[(20, 0.0)])), [0.0, 0.0, 0.1611]);
    }

    #[test]
    fn two_battles_that_always_agree_are_worth_one() {
        let single = rate(&seeds(1.0, &[(30, 1.0), (20, 0.0)]));
        assert_near(rate(&seeds(2.0, &[(30, 2.0), (20, 0.0)])), [single.value, single.low, single.high]);
        let all = rate(&seeds(1.0, &[(50, 1.0), (50, 0.0)]));
        assert_near(rate(&seeds(2.0, &[(50, 1.0)])), [0.5, all.low, all.high]);
    }

    #[test]
    fn maps_that_differ_are_worth_few_battles_and_maps_that_agree_are_worth_many() {
        let width = |it: Estimate| it.high - it.low;
        let by_the_map = rate_over_maps(&seeds(50.0, &[(5, 50.0), (5, 0.0)]));
        assert_near(by_the_map, [0.5, 0.2366, 0.7634]);
        assert!(width(rate_over_maps(&seeds(50.0, &[(5, 26.0), (5, 24.0)]))) < 0.11);
        assert!(width(rate_over_maps(&seeds(1000.0, &[(1, 500.0)]))) > 0.8);
    }

    #[test]
    fn students_test_agrees_with_the_tables() {
        for (t, freedom, p_value) in [(2.228, 10, 0.05), (4.587, 10, 0.001), (2.750, 30, 0.01)] {
            assert!((by_student(t, 1.0, freedom).1 / p_value - 1.0).abs() < 0.07, "{t}");
        }
    }

    #[test]
    fn means_have_students_interval() {
        let sample = [4.0, 6.0, 8.0, 10.0, 12.0].map(|value| (value, 1.0));
        assert_near(
            mean(&sample, 100.0),
            [8.0, 8.0 - student(4) * 2f64.sqrt(), 8.0 + student(4) * 2f64.sqrt()],
        );
        assert!((student(4) - 2.776).abs() < 2e-3 && (student(30) - 2.042).abs() < 1e-3);
        assert_near(mean(&sample[..1], 9.0), [4.0, 0.0, 9.0]);
    }

    #[test]
    fn the_test_agrees_with_trying_every_choice_of_signs() {
        for sums in
            [&[1, 1, 1, 1, 1, 1, -1, 0][..], &[2, 2, -2, 1, 1, 2, -1, 0, 2, 1], &[-2, -2, -2], &[1, -1], &[0]]
        {
            let seen = sums.iter().sum::<i32>().abs();
            let total = |signs: u32| -> i32 {
                sums.iter()
                    .enumerate()
                    .map(|(bit, sum)| if signs >> bit & 1 == 1 { -sum } else { *sum })
                    .sum()
            };
            let as_large = (0..1 << sums.len()).filter(|&signs| total(signs).abs() >= seen).count();
            let sample: Vec<_> = sums.iter().map(|&sum| (f64::from(sum), 2.0)).collect();
            assert!(
                (p_value(&sample) - as_large as f64 / f64::from(1 << sums.len())).abs() < 1e-12,
                "{sums:?}"
            );
        }
        let many = p_value(&seeds(1.0, &[(50_310, 1.0), (49_690, -1.0)]));
        assert!((many - 0.0503).abs() < 1e-3, "{many}");
    }

    #[test]
    fn the_test_for_sums_of_any_size_agrees_with_the_one_for_wins() {
        let small = seeds(2.0, &[(7, 2.0), (9, 1.0), (4, -2.0), (3, -1.0), (5, 0.0)]);
        assert!((p_value_of_sums(&small) - p_value(&small)).abs() < 1e-12);
        let huge: Vec<_> = small.iter().map(|&(sum, count)| (sum * 1e6, count)).collect();
        assert!((p_value_of_sums(&huge) - p_value(&small)).abs() < 0.05);
        let many = seeds(1.0, &[(50_310, 1.0), (49_690, -1.0)]);
        assert!((p_value_of_sums(&many) - p_value(&many)).abs() < 1e-3);
        // Of the 16 ways to sign 9, 5, 3 and 1, four are at least 16 from nothing.
        assert_eq!(p_value_of_sums(&[9.0, 5.0, 3.0, -1.0].map(|sum| (sum, 9.0))), 0.25);
        assert_eq!(p_value_of_sums(&seeds(1.0, &[(3, 0.0)])), 1.0);
    }

    #[test]
    fn a_difference_has_agresti_and_mins_interval() {
        assert_near(difference(&seeds(1.0, &[(15, 1.0), (5, -1.0), (78, 0.0)])), [0.102, 0.0123, 0.1877]);
    }

    #[test]
    fn holm_asks_most_of_the_smallest() {
        assert_eq!(adjusted(&[0.04, 0.01, 0.03, 0.5]), [0.09, 0.04, 0.09, 0.5]);
    }
}
