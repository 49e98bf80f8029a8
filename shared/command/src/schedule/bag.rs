//! The letters that are due on one turn.

use rayon::prelude::*;
use serde::{Serialize, Serializer};

use crate::vocabulary::Letter;

/// Letters in a bundle. A bag grows by bundles, so that a flood of orders is never copied, and its memory can be used again.
const BUNDLE: usize = 128;

/// In the order in which they were sent.
#[derive(Clone, Debug, Default)]
pub(super) struct Bag(Vec<Vec<Letter>>);

impl Bag {
    #[inline]
    pub fn push(&mut self, letter: Letter) {
        match self.0.last_mut().filter(|bundle| bundle.len() < BUNDLE) {
            Some(bundle) => bundle.push(letter),
            None => {
                let mut bundle = Vec::with_capacity(if self.0.is_empty() { 1 } else { BUNDLE });
                bundle.push(letter);
                self.0.push(bundle);
            }
        }
    }

    #[inline]
    pub fn get(&self, number: usize) -> &Letter {
        &self.0[number / BUNDLE][number % BUNDLE]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Letter> {
        self.0.iter().flatten()
    }

    /// Drops it, on every thread if it is large.
    pub fn burn(self) {
        const BUNDLES_A_JOB: usize = 16;
        if self.0.len() > BUNDLES_A_JOB {
            self.0.into_par_iter().with_min_len(BUNDLES_A_JOB).for_each(drop);
        }
    }
}

impl Serialize for Bag {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<_>>().serialize(serializer)
    }
}
