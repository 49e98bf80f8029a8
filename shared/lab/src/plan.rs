//! What an experiment holds fixed, and what it varies.

use std::{collections::BTreeSet, str::FromStr};

use ares_model::{Problems, ScenarioError, Setting, SettingError};

use crate::sampling;

/// The key whose values are scenarios.
pub(crate) const SCENARIO: &str = "scenario";

/// Combinations of values in one experiment.
const MOST_VARIATIONS: usize = 4096;
const MOST_KEYS: usize = 256;

/// An experiment as the user asks for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// None is the first, or those that a factor names.
    pub scenario: Option<String>,
    pub settings: Vec<Setting>,
    /// Every combination of their values is a variation. The last changes fastest.
    pub factors: Vec<Factor>,
    /// Whether each seed is fought a second time, after [`swap_sides`](crate::swap_sides).
    pub swap_sides: bool,
    /// Says that the caller has units see by the GPU, so that such results are kept apart from others.
    pub gpu_vision: bool,
    /// Says likewise on which turn the caller stops a battle that is not over.
    pub last_turn: Option<u64>,
    /// The points at which the factors that are ranges are tried, all together. None is 64.
    pub samples: Option<usize>,
}

/// A key, and the values to try for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Factor {
    /// `scenario`, or the key of a [`Setting`].
    pub key: String,
    pub values: Vec<String>,
    /// Whether the values are the two ends of a range, within which it is sampled.
    pub is_range: bool,
}

/// A plan that cannot be carried out on this game file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    #[error(transparent)]
    Problems(#[from] Problems),
}

impl Factor {
    pub fn new(key: &str, values: impl IntoIterator<Item = impl AsRef<str>>) -> Factor {
        let values = values.into_iter().map(|value| value.as_ref().trim().to_owned()).collect();
        Factor { key: key.trim().to_owned(), values, is_range: false }
    }

    /// From `low` to `high`, both included.
    fn within(key: &str, low: &str, high: &str) -> Factor {
        Factor { is_range: true, ..Factor::new(key, [low, high]) }
    }

    /// A warning, if two values look like one number with a comma in it, such as `1,000` or `0,05`.
    pub(crate) fn split_number(&self) -> Option<String> {
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let is_tail = |text: &str| is_digits(text) && text.len() > 1 && text.starts_with('0');
        let [head, tail] =
            self.values.array_windows().find(|[head, tail]| is_digits(head) && is_tail(tail))?;
        Some(format!(
            "warning: `{head},{tail}` is two values of `{}`; write numbers with a decimal point and no separators",
            self.key
        ))
    }
}

/// Reads `KEY=LOW..HIGH` or `KEY=V1,V2`. Only the first value may be empty: a comma at the end, or a doubled one, adds none.
impl FromStr for Factor {
    type Err = PlanError;

    fn from_str(text: &str) -> Result<Factor, PlanError> {
        let (key, values) = text.split_once('=').ok_or_else(|| {
            PlanError::Refused(format!("cannot vary `{text}`: write KEY=V1,V2, such as red.lag=0,10"))
        })?;
        if let Some([low, high]) = sampling::range_of(key.trim(), values) {
            return Ok(Factor::within(key, low, high));
        }
        let values = values.split(',').enumerate().filter(|(at, value)| *at == 0 || !value.trim().is_empty());
        Ok(Factor::new(key, values.map(|(_, value)| value)))
    }
}

impl Plan {
    const USUAL_SAMPLES: usize = 64;

    /// The values of each variation, one for each factor. Each sample of the ranges goes with every combination of the rest.
    pub fn combinations(&self) -> Result<Vec<Vec<String>>, PlanError> {
        let has_ranges = self.factors.iter().any(|factor| factor.is_range);
        let points = match (self.samples, has_ranges) {
            (None, false) => 1,
            (None, true) => Plan::USUAL_SAMPLES,
            (Some(points @ 2..=MOST_VARIATIONS), true) => points,
            (Some(_), true) => {
                return Err(PlanError::Refused(format!(
                    "the samples must number from 2 to {MOST_VARIATIONS}"
                )));
            }
            (Some(_), false) => {
                return Err(PlanError::Refused("samples need a range to vary, such as red.lag=0..30".into()));
            }
        };
        let mut combinations: Vec<(usize, Vec<String>)> =
            (0..points).map(|point| (point, Vec::new())).collect();
        for (index, Factor { key, values, is_range }) in self.factors.iter().enumerate() {
            if let Some(fault) = self.fault_of(index, combinations.len()) {
                return Err(PlanError::Refused(format!("cannot vary `{key}`: {fault}")));
            }
            if *is_range {
                let values = sampling::values(key, values, points);
                combinations.iter_mut().for_each(|(point, start)| start.push(values[*point].clone()));
                continue;
            }
            let extended = |(point, start): (usize, Vec<String>)| {
                values.iter().map(move |value| (point, start.iter().chain([value]).cloned().collect()))
            };
            combinations = combinations.into_iter().flat_map(extended).collect();
        }
        let mut combinations: Vec<Vec<String>> = combinations.into_iter().map(|(_, values)| values).collect();
        if let Some(first) = self.factors.iter().position(|factor| factor.is_range) {
            // A short range of whole numbers gives the same point more than once.
            let mut seen = BTreeSet::new();
            combinations.retain(|values| seen.insert(values.clone()));
            let along = |values: &[String]| number(&values[first]).unwrap_or_default();
            combinations.sort_by(|a, b| along(a).total_cmp(&along(b)));
        }
        Ok(combinations)
    }

    fn fault_of(&self, index: usize, combinations_before: usize) -> Option<String> {
        let Factor { key, values, is_range } = &self.factors[index];
        let is_set = |setting: &Setting| setting.to_string().split('=').next() == Some(key);
        Some(if values.is_empty() {
            "it has no values".to_owned()
        } else if index >= MOST_KEYS {
            format!("that is past the limit of {MOST_KEYS} keys")
        } else if !is_range && combinations_before * values.len() > MOST_VARIATIONS {
            format!("that is past the limit of {MOST_VARIATIONS} variations")
        } else if self.factors[..index].iter().any(|earlier| earlier.key == *key) {
            "it is varied twice; list all its values together".to_owned()
        } else if self.settings.iter().any(is_set) || (key == SCENARIO && self.scenario.is_some()) {
            "it is also given a fixed value; leave out one of the two".to_owned()
        } else if *is_range {
            sampling::fault_of(key, values)?
        } else {
            let plain: Vec<String> = values.iter().map(|value| canonical(value)).collect();
            let again = (1..plain.len()).find(|&at| plain[..at].contains(&plain[at]))?;
            format!("`{}` is listed twice", values[again])
        })
    }
}

/// A value's number, if it is one.
pub(crate) fn number(value: &str) -> Option<f64> {
    value.parse().ok().filter(|number: &f64| number.is_finite())
}

/// One spelling for `0.50`, `.5` and `5E-01`, since a spreadsheet picks its own.
pub(crate) fn canonical(value: &str) -> String {
    number(value).map_or_else(|| value.to_owned(), |number| number.to_string())
}
