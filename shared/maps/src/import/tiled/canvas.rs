//! The ground while layers are painted on it.

use ares_model::{Bearing, Ground, Obstacle, ObstacleKind, Tile};
use glam::I64Vec2;

use super::area::Area;
use crate::import::Meaning;

/// More obstacles than this would leave a game file no room for its armies.
const OBSTACLES: usize = ares_model::limits::NODES / 2;

pub struct Canvas {
    ground: Ground,
    /// Whether an obstacle covers each tile.
    covered: Vec<bool>,
    misfits: usize,
}

impl Canvas {
    pub fn new(ground: Ground) -> Canvas {
        Canvas { covered: vec![false; ground.tile_count()], ground, misfits: 0 }
    }

    /// Paints as much of an area, moved by `shift`, as is on the map.
    pub fn paint(&mut self, area: &Area, shift: I64Vec2, meaning: Meaning) {
        let (width, height) = (i64::from(self.ground.width()), i64::from(self.ground.height()));
        let runs = area.runs.iter().filter(move |run| (0..height).contains(&(run.y + shift.y)));
        let tiles = runs.flat_map(move |run| {
            let columns = (run.first + shift.x).max(0)..(run.last + shift.x + 1).min(width);
            columns.map(move |x| Tile::new(x as i32, (run.y + shift.y) as i32))
        });
        match meaning {
            Meaning::Ignore => {}
            _ if tiles.clone().next().is_none() => self.misfits += 1,
            Meaning::Terrain(terrain) => tiles.for_each(|tile| self.ground.set_terrain(tile, terrain)),
            Meaning::Obstacle(kind) => self.build(kind, tiles, area.is_turned),
        }
    }

    /// The first obstacle starts at the first tile, so a house drawn with nine tiles is one house. More follow
    /// wherever they fit within the area's bounds. Long ones lie the way that it does.
    fn build(&mut self, kind: ObstacleKind, tiles: impl Iterator<Item = Tile> + Clone, is_turned: bool) {
        let (west, east, north, south) = tiles.clone().fold((i32::MAX, 0, i32::MAX, 0), |so_far, tile| {
            (so_far.0.min(tile.x), so_far.1.max(tile.x), so_far.2.min(tile.y), so_far.3.max(tile.y))
        });
        let (width, height) = (east - west + 1, south - north + 1);
        let is_long = kind.traits().depth > kind.traits().width;
        let is_turned = if is_long && width != height { width > height } else { is_turned };
        for (index, tile) in tiles.enumerate() {
            let obstacle = Obstacle::new(kind, tile, Bearing::new(if is_turned { 90 } else { 0 }));
            let (across, down) = obstacle.size();
            // An area that is narrower than the obstacle still gets a row of them.
            let fits =
                tile.x + across <= west + width.max(across) && tile.y + down <= north + height.max(down);
            if (index == 0 || fits) && !self.covered[self.ground.index(tile)] {
                self.add(obstacle);
            }
        }
    }

    fn add(&mut self, obstacle: Obstacle) {
        let is_free = |tile| self.ground.contains(tile) && !self.covered[self.ground.index(tile)];
        if self.ground.obstacles().len() < OBSTACLES && obstacle.footprint().all(is_free) {
            obstacle.footprint().for_each(|tile| self.covered[self.ground.index(tile)] = true);
            self.ground.add_obstacle(obstacle);
        } else {
            self.misfits += 1;
        }
    }

    pub fn finish(self, notes: &mut Vec<String>) -> Ground {
        if self.misfits > 0 {
            notes.push(format!(
                "left out what is off the map, overlaps an obstacle or is past {OBSTACLES} obstacles (tiles: {})",
                self.misfits
            ));
        }
        self.ground
    }
}
