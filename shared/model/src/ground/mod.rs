//! The ground of a scenario: terrain, elevation and obstacles.

mod obstacle;
mod passage;
mod terrain;

pub use obstacle::{Obstacle, ObstacleKind, ObstacleTraits};
pub use passage::{Exits, Region, Regions};
pub use terrain::Terrain;

use crate::{Element, Tile, limits};

/// A map. Reading or setting a tile that is not on it panics, unless a method says otherwise.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    width: i32,
    height: i32,
    terrain: Vec<Terrain>,
    elevation: Vec<f32>,
    obstacles: Vec<Obstacle>,
    /// Whether an obstacle that stops movement stands on each tile.
    obstructed: Vec<bool>,
}

impl Ground {
    /// Flat, open ground. Each side is brought within 1 and [`limits::MAP_SIDE`].
    pub fn new(width: i32, height: i32) -> Ground {
        let (width, height) = (width.clamp(1, limits::MAP_SIDE), height.clamp(1, limits::MAP_SIDE));
        let tiles = (width * height) as usize;
        Ground {
            width,
            height,
            terrain: vec![Terrain::Open; tiles],
            elevation: vec![0.0; tiles],
            obstacles: Vec::new(),
            obstructed: vec![false; tiles],
        }
    }

    /// Flat ground drawn in terrain symbols, with white space between rows. Other characters are open ground.
    pub fn from_drawing(drawing: &str) -> Ground {
        let rows: Vec<&str> = drawing.split_whitespace().collect();
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut ground = Ground::new(width as i32, rows.len() as i32);
        for (y, row) in (0..ground.height).zip(rows) {
            for (x, symbol) in (0..ground.width).zip(row.chars()) {
                ground.set_terrain(Tile::new(x, y), Terrain::from_symbol(symbol).unwrap_or_default());
            }
        }
        ground
    }

    #[inline]
    pub fn width(&self) -> i32 {
        self.width
    }

    #[inline]
    pub fn height(&self) -> i32 {
        self.height
    }

    #[inline]
    pub fn tile_count(&self) -> usize {
        self.terrain.len()
    }

    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        (tile.x as u32) < self.width as u32 && (tile.y as u32) < self.height as u32
    }

    /// The nearest tile that is on the map.
    #[inline]
    pub fn clamp(&self, tile: Tile) -> Tile {
        Tile::new(tile.x.clamp(0, self.width - 1), tile.y.clamp(0, self.height - 1))
    }

    /// The tile's place in a table that runs row by row.
    #[inline]
    pub fn index(&self, tile: Tile) -> usize {
        debug_assert!(self.contains(tile), "{tile} is off the map");
        (tile.y * self.width + tile.x) as usize
    }

    #[inline]
    pub fn tile_at(&self, index: usize) -> Tile {
        Tile::new(index as i32 % self.width, index as i32 / self.width)
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> impl DoubleEndedIterator<Item = Tile> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Tile::new(x, y)))
    }

    #[inline]
    pub fn terrain(&self, tile: Tile) -> Terrain {
        self.terrain[self.index(tile)]
    }

    /// In metres.
    #[inline]
    pub fn elevation(&self, tile: Tile) -> f32 {
        self.elevation[self.index(tile)]
    }

    /// By [`Ground::index`].
    #[inline]
    #[doc(hidden)]
    pub fn elevations(&self) -> &[f32] {
        &self.elevation
    }

    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }

    /// Whether a man can stand there. Off the map he cannot.
    #[inline]
    pub fn is_passable(&self, tile: Tile) -> bool {
        self.contains(tile) && !self.terrain(tile).stops_movement() && !self.obstructed[self.index(tile)]
    }

    pub fn set_terrain(&mut self, tile: Tile, terrain: Terrain) {
        let index = self.index(tile);
        self.terrain[index] = terrain;
    }

    pub fn set_elevation(&mut self, tile: Tile, metres: f32) {
        let index = self.index(tile);
        // Adding zero turns −0 into 0, which is how a file spells it.
        self.elevation[index] = metres + 0.0;
    }

    /// Adds an obstacle if all of its footprint is on the map, and says whether it was.
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> bool {
        if !obstacle.footprint().all(|tile| self.contains(tile)) {
            return false;
        }
        for tile in obstacle.footprint() {
            let index = self.index(tile);
            self.obstructed[index] |= obstacle.stops_movement();
        }
        self.obstacles.push(obstacle);
        true
    }

    /// This ground without the obstacles for which `goes` holds.
    #[must_use]
    pub fn without(&self, goes: impl Fn(&Obstacle) -> bool) -> Ground {
        let mut ground = self.clone();
        ground.clear_obstacles();
        self.obstacles.iter().filter(|it| !goes(it)).for_each(|&it| _ = ground.add_obstacle(it));
        ground
    }

    /// Stops movement on a tile, though nothing stands there.
    pub(crate) fn bar(&mut self, tile: Tile) {
        let index = self.index(tile);
        self.obstructed[index] = true;
    }

    /// All the tiles of the bridge that this one is part of, the first in order first. None if it is no bridge.
    pub fn span(&self, tile: Tile) -> Vec<Tile> {
        let (mut span, mut next) = (std::collections::BTreeSet::new(), vec![tile]);
        while let Some(tile) = next.pop() {
            if self.contains(tile) && self.terrain(tile) == Terrain::Bridge && span.insert(tile) {
                next.extend(crate::Direction::ALL.iter().map(|&way| tile.step(way)));
            }
        }
        span.into_iter().collect()
    }

    pub fn clear_obstacles(&mut self) {
        for tile in std::mem::take(&mut self.obstacles).iter().flat_map(Obstacle::footprint) {
            let index = self.index(tile);
            self.obstructed[index] = false;
        }
    }

    /// A `scenario` element with this ground and nobody on it.
    pub fn to_scenario(&self, id: &str) -> Element {
        let mut scenario =
            Element::new("scenario").with("id", id).with("width", self.width).with("height", self.height);
        let rows = |name: &str, rows: Vec<String>| {
            Element::new(name).with_children(rows.iter().map(|row| Element::new("row").with_text(row)))
        };
        if self.terrain.iter().any(|&terrain| terrain != Terrain::Open) {
            let row = |row: &[Terrain]| row.iter().map(|terrain| terrain.symbol()).collect();
            scenario.push(rows("terrain", self.terrain.chunks(self.width as usize).map(row).collect()));
        }
        if self.elevation.iter().any(|&metres| metres != 0.0) {
            scenario.push(rows(
                "elevation",
                self.elevation.chunks(self.width as usize).map(row_of_heights).collect(),
            ));
        }
        for obstacle in &self.obstacles {
            let mut element = Element::new("obstacle").with("kind", obstacle.kind).at(obstacle.tile);
            if obstacle.facing.degrees() != 0 {
                element.set("facing", obstacle.facing.degrees());
            }
            if obstacle.garrison {
                element.set("garrison", true);
            }
            scenario.push(element);
        }
        scenario
    }
}

/// Neighbours are often level, and writing a number is what takes the time.
fn row_of_heights(heights: &[f32]) -> String {
    let mut row = String::new();
    for level in heights.chunk_by(|a, b| a.to_bits() == b.to_bits()) {
        let word = level[0].to_string();
        row.extend(level.iter().flat_map(|_| [&word, " "]));
    }
    row.pop();
    row
}
