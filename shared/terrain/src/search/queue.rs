use ares_model::Tile;

/// Estimates that differ only in so many low bits, about a thirtieth of a tile, are of one *rank*.
const GRAIN_BITS: u32 = 6;
const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = (u64::BITS - GRAIN_BITS).div_ceil(DIGIT_BITS) as usize;

/// A radix heap of tiles by the rank of their estimate. It relies on A* never queueing a rank below the last one
/// taken. Within a rank, tiles leave in an order that depends only on the order in which they came.
pub(crate) struct Queue {
    /// By the highest digit in which a rank differs from `lowest`, and then by that digit.
    buckets: Vec<Vec<(u64, Tile)>>,
    /// For each level, a bit for each bucket that is not empty.
    filled: [u64; LEVELS],
    lowest: u64,
}

impl Default for Queue {
    fn default() -> Queue {
        Queue { buckets: vec![Vec::new(); LEVELS * DIGITS], filled: [0; LEVELS], lowest: 0 }
    }
}

impl Queue {
    pub fn clear(&mut self) {
        while let Some((level, digit)) = self.first() {
            self.buckets[level * DIGITS + digit].clear();
            self.filled[level] &= !(1 << digit);
        }
        self.lowest = 0;
    }

    #[inline]
    fn first(&self) -> Option<(usize, usize)> {
        let level = self.filled.iter().position(|&filled| filled != 0)?;
        Some((level, self.filled[level].trailing_zeros() as usize))
    }

    #[inline]
    pub fn push(&mut self, tile: Tile, estimate: u64) {
        let rank = estimate >> GRAIN_BITS;
        debug_assert!(rank >= self.lowest);
        let level = ((rank ^ self.lowest) | 1).ilog2() / DIGIT_BITS;
        let digit = (rank >> (level * DIGIT_BITS)) as usize % DIGITS;
        self.buckets[level as usize * DIGITS + digit].push((estimate, tile));
        self.filled[level as usize] |= 1 << digit;
    }

    /// For an estimate that may be below the last one taken, and is then among the next to leave.
    #[inline]
    pub fn push_or_next(&mut self, tile: Tile, estimate: u64) {
        self.push(tile, estimate.max(self.lowest << GRAIN_BITS));
    }

    /// A tile of the lowest rank, unless no estimate in the queue is below `limit`.
    #[inline]
    pub fn pop_below(&mut self, limit: u64) -> Option<Tile> {
        loop {
            let (level, digit) = self.first()?;
            let bucket = &mut self.buckets[level * DIGITS + digit];
            if level == 0 {
                let (estimate, tile) = bucket.pop()?;
                self.filled[0] ^= u64::from(bucket.is_empty()) << digit;
                self.lowest = estimate >> GRAIN_BITS;
                if estimate < limit {
                    return Some(tile);
                } else if self.lowest > limit >> GRAIN_BITS {
                    return None;
                }
            } else {
                let mut entries = std::mem::take(bucket);
                self.filled[level] ^= 1 << digit;
                self.lowest = entries.iter().map(|entry| entry.0).min()? >> GRAIN_BITS;
                entries.drain(..).for_each(|(estimate, tile)| self.push(tile, estimate));
                self.buckets[level * DIGITS + digit] = entries;
            }
        }
    }
}
