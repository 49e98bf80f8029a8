//! Gaps that are cut in wire during a battle, bridges that are blown, and walls that are brought down.
//!
//! The map itself stays fixed. Whoever knows of some gaps has another [`Map`], with those in it, and all who know of the
//! same ones share it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, OnceLock, Weak},
};

use ares_model::{Bearing, Ground, Obstacle, ObstacleKind, Terrain, Tile};

use crate::Map;
use rustc_hash::{FxHashMap, FxHashSet};

/// A gap takes out the wire within so many steps of its middle.
pub const GAP_REACH: i32 = 1;

#[derive(Debug)]
pub(crate) struct Wire {
    tiles: FxHashSet<Tile>,
    /// What can be razed, by each tile that it stands on.
    walls: FxHashMap<Tile, Obstacle>,
    gone: OnceLock<Box<Map>>,
    with_gaps: Mutex<BTreeMap<Damage, Weak<Map>>>,
}

fn is_wire(obstacle: &Obstacle) -> bool {
    obstacle.kind == ObstacleKind::Wire
}

/// A breach on a bridge's first tile stands for the fall of the bridge, so none can be cut there.
fn can_be_cut(obstacle: &Obstacle, ground: &Ground) -> bool {
    is_wire(obstacle) && ground.span(obstacle.tile).first() != Some(&obstacle.tile)
}

/// What some breaches take from a map.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Damage {
    /// The tiles whose wire or walls are gone.
    cut: BTreeSet<Tile>,
    flooded: BTreeSet<Tile>,
}

fn round(gap: Tile) -> impl Iterator<Item = Tile> {
    (-GAP_REACH..=GAP_REACH).flat_map(move |y| (-GAP_REACH..=GAP_REACH).map(move |x| gap.offset(x, y)))
}

/// Heaps that cover where it stood.
fn rubble(of: &Obstacle) -> impl Iterator<Item = Obstacle> + use<> {
    let (heap, (width, depth), corner) = (ObstacleKind::Rubble.traits(), of.size(), of.tile);
    let along =
        |tiles: i32, each: i32| (0..tiles).step_by(each as usize).map(move |at| at.min(tiles - each).max(0));
    let places = along(depth, heap.depth)
        .flat_map(move |south| along(width, heap.width).map(move |east| corner.offset(east, south)));
    places.map(|tile| Obstacle::new(ObstacleKind::Rubble, tile, Bearing::new(90 * (tile.x + tile.y))))
}

impl Wire {
    pub fn new(ground: &Ground) -> Wire {
        let tiles =
            ground.obstacles().iter().filter(|it| can_be_cut(it, ground)).map(|wire| wire.tile).collect();
        let standing = ground.obstacles().iter().filter(|it| it.kind.can_be_razed());
        let walls = standing.flat_map(|&it| it.footprint().map(move |tile| (tile, it))).collect();
        Wire { tiles, walls, gone: OnceLock::new(), with_gaps: Mutex::default() }
    }
}

impl Map {
    #[inline]
    pub fn has_wire_on(&self, tile: Tile) -> bool {
        self.wire.tiles.contains(&tile)
    }

    /// The map as it would be with all its wire gone. None if it has none.
    pub fn without_wire(&self) -> Option<&Map> {
        let work_out = || {
            Box::new(Map::new(
                Arc::new(self.ground().without(|it| is_wire(it) && self.has_wire_on(it.tile))),
                self.rules(),
            ))
        };
        (!self.wire.tiles.is_empty()).then(|| &**self.wire.gone.get_or_init(work_out))
    }

    /// What falls with the wall or building that starts on a tile: itself, and the wall next to a wall.
    pub fn razed_with(&self, first: Tile) -> impl Iterator<Item = Obstacle> {
        let is_wall = |it: &Obstacle| it.size() == (1, 1);
        let hit = self.wire.walls.get(&first).filter(|it| it.tile == first);
        let beside =
            round(first).filter(move |&tile| tile != first).filter_map(|tile| self.wire.walls.get(&tile));
        hit.into_iter().chain(beside.filter(move |it| is_wall(it) && hit.is_some_and(is_wall))).copied()
    }

    /// The wall or building that stands on a tile.
    pub fn wall_on(&self, tile: Tile) -> Option<Obstacle> {
        self.wire.walls.get(&tile).copied()
    }

    /// The map with a gap cut at each of these tiles. Where a bridge starts, all of it is gone, and where a wall
    /// or a building starts there is rubble.
    pub fn with_gaps(&self, gaps: impl IntoIterator<Item = Tile>) -> Arc<Map> {
        let mut damage = Damage::default();
        for gap in gaps {
            let span = self.ground().span(gap);
            if self.razed_with(gap).next().is_some() {
                damage.cut.extend(self.razed_with(gap).map(|it| it.tile));
            } else if span.first() == Some(&gap) {
                damage.cut.extend(&span);
                damage.flooded.extend(span);
            } else {
                damage.cut.extend(round(gap).filter(|&it| self.has_wire_on(it)));
            }
        }
        let mut maps = self.wire.with_gaps.lock().expect("making a map does not panic");
        maps.get(&damage).and_then(Weak::upgrade).unwrap_or_else(|| {
            let Damage { cut, flooded } = &damage;
            let mut ground =
                self.ground().without(|it| (is_wire(it) || it.kind.can_be_razed()) && cut.contains(&it.tile));
            for heap in cut
                .iter()
                .filter_map(|tile| self.wire.walls.get(tile).filter(|it| it.tile == *tile))
                .flat_map(rubble)
            {
                ground.add_obstacle(heap);
            }
            for &tile in flooded {
                ground.set_terrain(tile, Terrain::Water);
            }
            let map = Arc::new(Map::new(Arc::new(ground), self.rules()));
            maps.retain(|_, map| map.strong_count() > 0);
            maps.insert(damage, Arc::downgrade(&map));
            map
        })
    }
}
