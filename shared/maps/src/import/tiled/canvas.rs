//! The ground while layers are painted on it.

use ares_model::{Bearing, Ground, Obstacle, Tile};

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

    pub fn width(&self) -> i32 {
        self.ground.width()
    }

    pub fn height(&self) -> i32 {
        self.ground.height()
    }

    /// An obstacle starts at the first of its tiles to be painted, so a house drawn with nine tiles is one house.
    pub fn paint(&mut self, tile: Tile, meaning: Meaning, facing: Bearing) {
        match meaning {
            _ if !self.ground.contains(tile) => self.misfits += 1,
            Meaning::Terrain(terrain) => self.ground.set_terrain(tile, terrain),
            Meaning::Obstacle(kind) if !self.covered[self.ground.index(tile)] => {
                let obstacle = Obstacle::new(kind, tile, facing);
                let is_free = |tile| self.ground.contains(tile) && !self.covered[self.ground.index(tile)];
                if self.ground.obstacles().len() < OBSTACLES && obstacle.footprint().all(is_free) {
                    obstacle.footprint().for_each(|tile| self.covered[self.ground.index(tile)] = true);
                    self.ground.add_obstacle(obstacle);
                } else {
                    self.misfits += 1;
                }
            }
            Meaning::Obstacle(_) | Meaning::Ignore => {}
        }
    }

    /// Paints as much of a rectangle as is on the map. Obstacles lie the way that it does.
    pub fn fill(&mut self, [first, last]: [Tile; 2], meaning: Meaning) {
        let (columns, rows) =
            (first.x.max(0)..=last.x.min(self.width() - 1), first.y.max(0)..=last.y.min(self.height() - 1));
        self.misfits += usize::from(columns.is_empty() || rows.is_empty());
        let (width, height) = (columns.clone().count(), rows.clone().count());
        let is_turned = match meaning {
            Meaning::Obstacle(kind) if kind.traits().depth > kind.traits().width => width > height,
            _ => width == 1 && height > 1,
        };
        for y in rows {
            for x in columns.clone() {
                self.paint(Tile::new(x, y), meaning, Bearing::new(if is_turned { 90 } else { 0 }));
            }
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
