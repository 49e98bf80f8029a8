//! What a caller adds to the cost of a route.

use ares_model::Tile;

use crate::Cost;

/// An extra cost for entering a tile, such as the danger that an officer believes in. [`Cost::MOST`] bars the tile.
///
/// Any `Fn(Tile) -> Cost` is one.
pub trait Toll {
    fn on(&self, tile: Tile) -> Cost;

    /// Whether it is 0 all over the rectangle from this north-west to this south-east tile, which may reach off the map.
    /// Saying so saves time.
    fn is_free(&self, _first: Tile, _last: Tile) -> bool {
        false
    }
}

/// The ground's own cost alone.
#[derive(Clone, Copy, Debug)]
pub struct NoToll;

impl Toll for NoToll {
    #[inline]
    fn on(&self, _: Tile) -> Cost {
        Cost(0)
    }

    #[inline]
    fn is_free(&self, _: Tile, _: Tile) -> bool {
        true
    }
}

impl<F: Fn(Tile) -> Cost> Toll for F {
    #[inline]
    fn on(&self, tile: Tile) -> Cost {
        self(tile)
    }
}

/// None where the tile is barred.
#[inline]
pub(crate) fn charge(toll: &impl Toll, tile: Tile) -> Option<u64> {
    let cost = toll.on(tile);
    (cost != Cost::MOST).then_some(cost.0.into())
}
