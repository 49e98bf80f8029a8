//! Gaps that are cut in wire during a battle, and bridges that are blown.
//!
//! The map itself stays fixed. Whoever knows of some gaps has another [`Map`], with those in it, and all who know of the
//! same ones share it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, OnceLock, Weak},
};

use ares_model::{Ground, Obstacle, ObstacleKind, Terrain, Tile};

use crate::Map;

/// A gap takes out the wire within so many steps of its middle.
pub const GAP_REACH: i32 = 1;

#[derive(Debug)]
pub(crate) struct Wire {
    tiles: BTreeSet<Tile>,
    gone: OnceLock<Box<Map>>,
    with_gaps: Mutex<BTreeMap<BTreeSet<Tile>, Weak<Map>>>,
}

fn is_wire(obstacle: &Obstacle) -> bool {
    obstacle.kind == ObstacleKind::Wire
}

impl Wire {
    pub fn new(ground: &Ground) -> Wire {
        let tiles = ground.obstacles().iter().filter(|it| is_wire(it)).map(|wire| wire.tile).collect();
        Wire { tiles, gone: OnceLock::new(), with_gaps: Mutex::default() }
    }
}

impl Map {
    pub fn has_wire_on(&self, tile: Tile) -> bool {
        self.wire.tiles.contains(&tile)
    }

    /// The map as it would be with all its wire gone. None if it has none.
    pub fn without_wire(&self) -> Option<&Map> {
        let work_out = || Box::new(Map::new(Arc::new(self.ground().without(is_wire)), self.rules()));
        (!self.wire.tiles.is_empty()).then(|| &**self.wire.gone.get_or_init(work_out))
    }

    /// The map with a gap cut at each of these tiles or, where one is on a bridge, with all that bridge gone.
    pub fn with_gaps(&self, gaps: impl IntoIterator<Item = Tile>) -> Arc<Map> {
        let round = |gap: Tile| {
            (-GAP_REACH..=GAP_REACH)
                .flat_map(move |y| (-GAP_REACH..=GAP_REACH).map(move |x| gap.offset(x, y)))
        };
        let taken_out = |gap: Tile| match self.ground().span(gap) {
            span if span.is_empty() => round(gap).filter(|&it| self.has_wire_on(it)).collect(),
            span => span,
        };
        let cut: BTreeSet<Tile> = gaps.into_iter().flat_map(taken_out).collect();
        let mut maps = self.wire.with_gaps.lock().expect("making a map does not panic");
        maps.get(&cut).and_then(Weak::upgrade).unwrap_or_else(|| {
            let mut ground = self.ground().without(|it| is_wire(it) && cut.contains(&it.tile));
            for &tile in cut.iter().filter(|&&tile| self.ground().terrain(tile) == Terrain::Bridge) {
                ground.set_terrain(tile, Terrain::Water);
            }
            let map = Arc::new(Map::new(Arc::new(ground), self.rules()));
            maps.retain(|_, map| map.strong_count() > 0);
            maps.insert(cut, Arc::downgrade(&map));
            map
        })
    }
}
