//! The letters that are due on one turn.

use ares_model::UnitId;
use serde::{Serialize, Serializer};

use crate::vocabulary::Letter;

/// Letters in a bundle. A bag grows by bundles, so that a flood of orders is never copied, and its memory can be used again.
const BUNDLE: usize = 128;

/// In the order in which they were sent.
#[derive(Clone, Debug, Default)]
pub(super) struct Bag {
    bundles: Vec<Vec<Letter>>,
    /// Each letter's receiver and number, so that sorting them need not touch the letters.
    addresses: Vec<(UnitId, u32)>,
}

impl Bag {
    #[inline]
    pub fn push(&mut self, letter: Letter) {
        self.addresses.push((letter.to, self.addresses.len() as u32));
        match self.bundles.last_mut().filter(|bundle| bundle.len() < BUNDLE) {
            Some(bundle) => bundle.push(letter),
            None => {
                let mut bundle = Vec::with_capacity(if self.bundles.is_empty() { 1 } else { BUNDLE });
                bundle.push(letter);
                self.bundles.push(bundle);
            }
        }
    }

    #[inline]
    pub fn get(&self, number: usize) -> &Letter {
        &self.bundles[number / BUNDLE][number % BUNDLE]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Letter> {
        self.bundles.iter().flatten()
    }

    /// Takes out each letter's receiver and number, by receiver and then in the order sent.
    pub fn sort(&mut self) -> Vec<(UnitId, u32)> {
        // They come almost in order, which a stable sort makes use of.
        self.addresses.sort_by_key(|&(to, _)| to);
        std::mem::take(&mut self.addresses)
    }
}

impl Serialize for Bag {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<_>>().serialize(serializer)
    }
}
