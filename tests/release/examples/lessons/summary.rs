//! What the tables need of `ares-player batch --json`.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Summary {
    pub side: String,
    pub keys: Vec<String>,
    pub variations: Vec<Variation>,
    pub comparisons: Vec<Comparison>,
}

#[derive(Deserialize)]
pub struct Variation {
    pub values: Vec<String>,
    pub battles: usize,
    pub unfinished: usize,
    pub red: Army,
    pub blue: Army,
}

#[derive(Deserialize)]
pub struct Army {
    pub men: u32,
    pub win_rate: Estimate,
    pub survivors: Estimate,
}

#[derive(Deserialize)]
pub struct Comparison {
    pub first: usize,
    pub second: usize,
    pub difference: Estimate,
    pub more_than_chance: bool,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Summary {
    pub fn battles(&self) -> usize {
        self.variations.iter().map(|variation| variation.battles).sum()
    }

    pub fn win_rate(&self, variation: &Variation) -> Estimate {
        if self.side == "red" { variation.red.win_rate } else { variation.blue.win_rate }
    }

    /// The variations in runs that differ only in the last key, which is the one that changes fastest.
    pub fn series(&self) -> impl Iterator<Item = &[Variation]> {
        self.variations.chunk_by(|a, b| a.setting() == b.setting())
    }
}

impl Variation {
    /// Its values for every key but the last.
    pub fn setting(&self) -> &[String] {
        self.values.split_last().map_or(&[], |(_, others)| others)
    }
}

impl Estimate {
    pub fn percent(self) -> Estimate {
        Estimate { value: 100.0 * self.value, low: 100.0 * self.low, high: 100.0 * self.high }
    }
}

impl std::ops::Neg for Estimate {
    type Output = Estimate;

    fn neg(self) -> Estimate {
        Estimate { value: -self.value, low: -self.high, high: -self.low }
    }
}
