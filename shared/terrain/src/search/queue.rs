use ares_model::Tile;

/// A radix heap of tiles by estimate, which relies on A* never queueing an estimate below the last one taken.
/// Equal estimates leave in an order that depends only on the order in which they came.
pub(super) struct Queue {
    /// By the highest bit in which an estimate differs from `lowest`; the first holds those equal to it.
    buckets: [Vec<(u64, Tile)>; 64],
    /// A bit for each bucket that is not empty.
    filled: u64,
    lowest: u64,
}

impl Default for Queue {
    fn default() -> Queue {
        Queue { buckets: std::array::from_fn(|_| Vec::new()), filled: 0, lowest: 0 }
    }
}

impl Queue {
    pub fn clear(&mut self) {
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.filled, self.lowest) = (0, 0);
    }

    #[inline]
    pub fn push(&mut self, tile: Tile, estimate: u64) {
        debug_assert!(estimate >= self.lowest);
        let bucket = (u64::BITS - (estimate ^ self.lowest).leading_zeros()) as usize;
        self.buckets[bucket].push((estimate, tile));
        self.filled |= 1 << bucket;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Tile> {
        if self.buckets[0].is_empty() {
            self.filled &= !1;
            let first = self.filled.trailing_zeros() as usize;
            let mut entries = std::mem::take(self.buckets.get_mut(first)?);
            self.filled &= !(1 << first);
            self.lowest = entries.iter().map(|entry| entry.0).min()?;
            entries.drain(..).for_each(|(estimate, tile)| self.push(tile, estimate));
            self.buckets[first] = entries;
        }
        self.buckets[0].pop().map(|entry| entry.1)
    }
}
