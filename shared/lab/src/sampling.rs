//! Points within ranges, by Latin hypercube: each range is cut into as many slices as there are points, and each slice
//! is used once. So every key is tried all along its range, however many others there are.

use ares_model::{Setting, schema::ValueKind};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::plan::number;

/// The ends of a range, if `text` is `LOW..HIGH` for a key that takes numbers.
pub(crate) fn range_of<'a>(key: &str, text: &'a str) -> Option<[&'a str; 2]> {
    let (low, high) = text.split_once("..")?;
    let ends = [low.trim(), high.trim()];
    (is_whole(key).is_some() && ends.iter().all(|end| number(end).is_some())).then_some(ends)
}

/// None if the key takes no numbers.
fn is_whole(key: &str) -> Option<bool> {
    match Setting::kind_of(key)? {
        ValueKind::Number { whole, .. } => Some(whole),
        ValueKind::Moment(_) => Some(true),
        _ => None,
    }
}

/// Says what is wrong with a range, if anything is.
pub(crate) fn fault_of(key: &str, ends: &[String]) -> Option<String> {
    let (Some(kind), Some(_), [low, high]) = (Setting::kind_of(key), is_whole(key), ends) else {
        return Some("only a key that takes numbers can have a range".to_owned());
    };
    if let Some((end, mistake)) = ends.iter().find_map(|end| Some((end, kind.check(end).err()?))) {
        return Some(format!("`{end}` {}; {}", mistake.complaint, mistake.help));
    }
    let is_rising = number(low).zip(number(high)).is_some_and(|(low, high)| low < high);
    (!is_rising).then(|| format!("write the lower number first, and `{high}` is not above `{low}`"))
}

/// The key's value in each point. They depend on nothing but the key, the range and their number.
pub(crate) fn values(key: &str, ends: &[String], points: usize) -> Vec<String> {
    let [low, high] = [0, 1].map(|end| number(&ends[end]).unwrap_or_default());
    let mut slices: Vec<usize> = (0..points).collect();
    slices.sort_by_key(|&slice| xxh3_64_with_seed(key.as_bytes(), slice as u64));
    // Enough decimals to tell the slices apart, and no more than people care to read.
    let decimals = (libm::log10(points as f64 / (high - low)).ceil() + 1.0).clamp(0.0, 12.0) as usize;
    let value = |slice: usize| {
        let share = (slice as f64 + 0.5) / points as f64;
        match is_whole(key) {
            Some(true) => (low + share * (high - low + 1.0)).floor(),
            _ => number(&format!("{:.decimals$}", low + share * (high - low))).unwrap_or(low),
        }
    };
    slices.into_iter().map(|slice| (value(slice).clamp(low, high) + 0.0).to_string()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(key: &str, low: &str, high: &str, points: usize) -> Vec<f64> {
        let values = values(key, &[low.into(), high.into()], points);
        let mut numbers: Vec<f64> = values.iter().map(|value| value.parse().unwrap()).collect();
        numbers.sort_by(f64::total_cmp);
        numbers
    }

    #[test]
    fn each_slice_is_used_once_and_whole_numbers_reach_both_ends() {
        assert_eq!(sorted("red.armor", "0", "1", 5), [0.1, 0.3, 0.5, 0.7, 0.9]);
        assert_eq!(sorted("red.search-depth", "1", "3", 6), [1.0, 1.0, 2.0, 2.0, 3.0, 3.0]);
    }

    #[test]
    fn two_keys_do_not_rise_together() {
        let ends = ["0".to_owned(), "1".to_owned()];
        let [a, b] = ["red.armor", "blue.armor"].map(|key| values(key, &ends, 400));
        let centred = |value: &String| value.parse::<f64>().unwrap() - 0.5;
        let correlation = 12.0 * a.iter().zip(&b).map(|(a, b)| centred(a) * centred(b)).sum::<f64>() / 400.0;
        assert!(correlation.abs() < 0.15, "{correlation}");
    }
}
