//! Tables by tile that are quick to read round one place.

use ares_model::{Ground, Tile};

/// A value for each tile of a map, kept in patches of four tiles by four.
///
/// Men walk north as often as east. Row by row, each step north would be to another part of memory; this way a patch
/// of four-byte values is one line of the processor's cache.
#[derive(Clone, Debug)]
pub struct Patches<T> {
    layout: Layout,
    values: Vec<T>,
}

/// Where each tile is in such a table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    /// Values in one row of patches.
    band: usize,
    bands: usize,
}

impl Layout {
    pub fn of(ground: &Ground) -> Layout {
        Layout {
            band: (ground.width() as usize).div_ceil(4) * 16,
            bands: (ground.height() as usize).div_ceil(4),
        }
    }

    pub fn len(self) -> usize {
        self.band * self.bands
    }

    #[inline]
    pub fn index(self, tile: Tile) -> usize {
        let (x, y) = (tile.x as u32 as usize, tile.y as u32 as usize);
        (y / 4) * self.band + (x / 4) * 16 + (y % 4) * 4 + x % 4
    }
}

impl<T: Clone> Patches<T> {
    pub fn new(ground: &Ground, value: T) -> Patches<T> {
        let layout = Layout::of(ground);
        Patches { layout, values: vec![value; layout.len()] }
    }

    /// Asks the processor to have the values of a tile and its neighbours in its cache soon.
    #[inline]
    pub fn prefetch_around(&self, tile: Tile) {
        for (east, south) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            self.prefetch(tile.offset(east, south));
        }
    }

    /// Likewise for one tile, which may be off the map.
    #[inline]
    pub fn prefetch(&self, tile: Tile) {
        let index = self.layout.index(Tile::new(tile.x.max(0), tile.y.max(0)));
        branches::prefetch_read_data::<T, 0>(self.values.as_ptr().wrapping_add(index));
    }
}

/// The tile must be on the map.
impl<T> std::ops::Index<Tile> for Patches<T> {
    type Output = T;

    #[inline]
    fn index(&self, tile: Tile) -> &T {
        &self.values[self.layout.index(tile)]
    }
}

impl<T> std::ops::IndexMut<Tile> for Patches<T> {
    #[inline]
    fn index_mut(&mut self, tile: Tile) -> &mut T {
        &mut self.values[self.layout.index(tile)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tile_has_a_value_of_its_own() {
        for (width, height) in [(1, 1), (5, 9), (8, 4), (13, 2)] {
            let ground = Ground::new(width, height);
            let mut patches = Patches::new(&ground, None);
            ground.tiles().for_each(|tile| patches[tile] = Some(tile));
            assert!(ground.tiles().all(|tile| patches[tile] == Some(tile)));
        }
    }
}
