//! One number for a battle's whole state.

use std::fmt;

use xxhash_rust::xxh3::Xxh3;

use crate::Battle;

/// Stands for a battle's whole state. It prints as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHash(u128);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl Battle {
    pub fn hash(&self) -> StateHash {
        let truth = &self.world.truth;
        let state = (self.seed(), truth, &truth.bodies, &truth.exertions, &self.command, &self.given);
        let hasher = Hasher { hash: Xxh3::new(), pending: Vec::new() };
        postcard::serialize_with_flavor(&state, hasher)
            .expect("the state has no part that cannot be serialised")
    }
}

struct Hasher {
    hash: Xxh3,
    /// Most of the state comes a byte at a time, which would be slow to hash that way.
    pending: Vec<u8>,
}

impl postcard::ser_flavors::Flavor for Hasher {
    type Output = StateHash;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() >= 1 << 14 {
            self.hash.update(&self.pending);
            self.pending.clear();
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<StateHash> {
        self.hash.update(&self.pending);
        Ok(StateHash(self.hash.digest128()))
    }
}
