//! An army has many men and few sorts of man. A table by sort stays in the processor's cache, and one by man would not.

use std::sync::Arc;

use crate::{Unit, UnitId};

/// A man is compared with so many of the latest sorts. Two sorts may so be alike, which is only slower.
const COMPARED: usize = 32;

/// Men of one sort have the same rank, traits and outfit, and all or none have a commander.
#[derive(Debug)]
pub struct Sorts {
    /// The first man of each sort.
    pub examples: Vec<UnitId>,
    /// By unit, the place of his sort among those.
    pub of_each: Vec<u32>,
}

impl Sorts {
    pub fn of(units: &[Unit]) -> Sorts {
        let (mut examples, mut of_each) = (Vec::<UnitId>::new(), Vec::with_capacity(units.len()));
        for (id, unit) in (0..).map(UnitId::new).zip(units) {
            let is_like = |other: &Unit| {
                (other.rank, other.commander.is_some()) == (unit.rank, unit.commander.is_some())
                    && Arc::ptr_eq(&other.outfit, &unit.outfit)
                    && other.traits == unit.traits
            };
            let mut latest = (0..examples.len()).rev().take(COMPARED);
            let sort = latest.find(|&sort| is_like(&units[examples[sort].index()])).unwrap_or_else(|| {
                examples.push(id);
                examples.len() - 1
            });
            of_each.push(sort as u32);
        }
        Sorts { examples, of_each }
    }
}
