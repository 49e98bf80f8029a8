//! The map as a General sees it: ten cells by ten, joined where the ground connects.

use std::collections::VecDeque;

use ares_model::{Direction, Objective, Terrain, Tile};
use ares_terrain::Map;

const CELLS_A_SIDE: i32 = 10;
const NO_WAY: u8 = u8::MAX;
/// Metres. Ground that is flatter than this has no hills to speak of.
const LEAST_HILL: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell(u8);

impl Cell {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Features {
    pub has_bridge: bool,
    pub has_road: bool,
    /// From 0 for the lowest cell to 1 for the highest.
    pub height: f32,
}

#[derive(Clone, Copy, Default)]
struct Way {
    moves: u8,

    /// The move that leads furthest from its end.
    away: Cell,
}

pub(crate) struct Grid {
    map_size: (i32, i32),
    columns: i32,
    rows: i32,
    /// The tile that stands for each cell: near its middle, in the region that holds most of it.
    anchors: Vec<Tile>,
    features: Vec<Features>,
    /// From each cell to each other.
    ways: Vec<Way>,
    /// The cells that each leads to in one move.
    links: Vec<Vec<Cell>>,
    pub objectives: Vec<Cell>,
}

impl Grid {
    pub fn new(map: &Map, objectives: &[Objective]) -> Grid {
        let (width, height) = (map.ground().width(), map.ground().height());
        let (columns, rows) = (width.min(CELLS_A_SIDE), height.min(CELLS_A_SIDE));
        let mut grid = Grid {
            map_size: (width, height),
            columns,
            rows,
            anchors: Vec::new(),
            features: Vec::new(),
            ways: Vec::new(),
            links: Vec::new(),
            objectives: Vec::new(),
        };
        (grid.anchors, grid.features) = grid.cells().map(|cell| grid.survey(cell, map)).unzip();
        let (lowest, highest) = grid
            .features
            .iter()
            .fold((f32::MAX, f32::MIN), |(low, high), cell| (low.min(cell.height), high.max(cell.height)));
        grid.features
            .iter_mut()
            .for_each(|cell| cell.height = (cell.height - lowest) / (highest - lowest).max(LEAST_HILL));
        grid.links = grid.find_links(map);
        grid.ways = grid.find_ways(&grid.links);
        grid.objectives = objectives.iter().map(|objective| grid.cell(objective.tile)).collect();
        grid
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..(self.columns * self.rows) as u8).map(Cell)
    }

    pub fn cell(&self, tile: Tile) -> Cell {
        let column = (tile.x * self.columns / self.map_size.0).clamp(0, self.columns - 1);
        let row = (tile.y * self.rows / self.map_size.1).clamp(0, self.rows - 1);
        Cell((row * self.columns + column) as u8)
    }

    /// As on a staff map: A1 is in the north-west, and B1 east of it.
    pub fn name(&self, cell: Cell) -> String {
        format!("{}{}", char::from(b'A' + cell.0 % self.columns as u8), cell.0 / self.columns as u8 + 1)
    }

    /// The north-west tile of a cell, and that of the one beyond its south-east corner.
    fn bounds(&self, cell: Cell) -> (Tile, Tile) {
        let (column, row) = (i32::from(cell.0) % self.columns, i32::from(cell.0) / self.columns);
        let edge = |index: i32, size: i32, count: i32| (index * size + count - 1) / count;
        let corner = |column, row| {
            Tile::new(edge(column, self.map_size.0, self.columns), edge(row, self.map_size.1, self.rows))
        };
        (corner(column, row), corner(column + 1, row + 1))
    }

    /// The tile so far across and down a cell, each from 0 up to 1.
    pub fn spot(&self, cell: Cell, across: f32, down: f32) -> Tile {
        let (first, beyond) = self.bounds(cell);
        first.offset(
            ((beyond.x - first.x) as f32 * across) as i32,
            ((beyond.y - first.y) as f32 * down) as i32,
        )
    }

    #[inline]
    pub fn anchor(&self, cell: Cell) -> Tile {
        self.anchors[cell.index()]
    }

    pub fn middle(&self) -> Tile {
        Tile::new(self.map_size.0 / 2, self.map_size.1 / 2)
    }

    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        &self.links[cell.index()]
    }

    /// The mean side of a cell, in tiles.
    pub fn cell_size(&self) -> f32 {
        (self.map_size.0 as f32 / self.columns as f32 + self.map_size.1 as f32 / self.rows as f32) / 2.0
    }

    pub fn features(&self, cell: Cell) -> Features {
        self.features[cell.index()]
    }

    #[inline]
    fn way(&self, from: Cell, to: Cell) -> Way {
        self.ways[from.index() * self.anchors.len() + to.index()]
    }

    /// Moves from one cell to another. There is a most, which also stands for no way.
    #[inline]
    pub fn moves(&self, from: Cell, to: Cell) -> u8 {
        self.way(from, to).moves
    }

    /// The cell next to `from` that is furthest from `threat`.
    #[inline]
    pub fn step_away(&self, from: Cell, threat: Cell) -> Cell {
        self.way(from, threat).away
    }

    fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let place =
            Tile::new(i32::from(cell.0) % self.columns, i32::from(cell.0) / self.columns).step(direction);
        ((0..self.columns).contains(&place.x) && (0..self.rows).contains(&place.y))
            .then(|| Cell((place.y * self.columns + place.x) as u8))
    }

    fn survey(&self, cell: Cell, map: &Map) -> (Tile, Features) {
        let ((first, beyond), middle, ground) = (self.bounds(cell), self.spot(cell, 0.5, 0.5), map.ground());
        let tiles =
            || (first.y..beyond.y).flat_map(move |y| (first.x..beyond.x).map(move |x| Tile::new(x, y)));
        let (mut features, mut count) = (Features::default(), 0.0);
        // The region that holds most of the cell, by Boyer and Moore's majority vote.
        let (mut main, mut lead) = (None, 0);
        for tile in tiles() {
            features.has_bridge |= ground.terrain(tile) == Terrain::Bridge;
            features.has_road |= ground.terrain(tile) == Terrain::Road;
            (features.height, count) = (features.height + ground.elevation(tile), count + 1.0);
            if let Some(region) = map.region(tile) {
                main = if lead == 0 { Some(region) } else { main };
                lead += if main == Some(region) { 1 } else { -1 };
            }
        }
        features.height /= count;
        let anchor = tiles()
            .filter(|&tile| main.is_some() && map.region(tile) == main)
            .min_by_key(|tile| tile.distance_squared(middle));
        (anchor.unwrap_or(middle), features)
    }

    /// The cells that each cell leads to: those that a step from its own region enters, and past their corners.
    fn find_links(&self, map: &Map) -> Vec<Vec<Cell>> {
        let is_open = |cell: Cell, direction: Direction| {
            let ((first, beyond), Some(next)) = (self.bounds(cell), self.neighbour(cell, direction)) else {
                return false;
            };
            let (xs, ys) = match direction {
                Direction::North => (first.x..beyond.x, first.y..first.y + 1),
                Direction::South => (first.x..beyond.x, beyond.y - 1..beyond.y),
                Direction::West => (first.x..first.x + 1, first.y..beyond.y),
                _ => (beyond.x - 1..beyond.x, first.y..beyond.y),
            };
            let mut edge = ys.flat_map(|y| xs.clone().map(move |x| Tile::new(x, y)));
            map.connects(self.anchor(cell), self.anchor(next))
                && edge.any(|tile| map.exits(tile).has(direction) && map.connects(tile, self.anchor(cell)))
        };
        let by_way_of = |cell, first: Direction, second| {
            is_open(cell, first)
                && self.neighbour(cell, first).is_some_and(|between| is_open(between, second))
        };
        let leads = |cell, direction: Direction| {
            let (left, right) = (direction.turned(-1), direction.turned(1));
            if direction.is_diagonal() {
                by_way_of(cell, left, right) && by_way_of(cell, right, left)
            } else {
                is_open(cell, direction)
            }
        };
        self.cells()
            .map(|cell| {
                Direction::ALL
                    .into_iter()
                    .filter(|&direction| leads(cell, direction))
                    .filter_map(|direction| self.neighbour(cell, direction))
                    .collect()
            })
            .collect()
    }

    /// A breadth-first search from each cell.
    fn find_ways(&self, links: &[Vec<Cell>]) -> Vec<Way> {
        let count = links.len();
        let mut ways = vec![Way::default(); count * count];
        for to in self.cells() {
            let mut moves = vec![NO_WAY; count];
            moves[to.index()] = 0;
            let mut queue = VecDeque::from([to]);
            while let Some(cell) = queue.pop_front() {
                for &next in &links[cell.index()] {
                    if moves[next.index()] == NO_WAY {
                        moves[next.index()] = moves[cell.index()] + 1;
                        queue.push_back(next);
                    }
                }
            }
            for from in self.cells() {
                let around = || links[from.index()].iter().copied();
                let distance = |cell: &Cell| self.anchor(*cell).distance_squared(self.anchor(to));
                ways[from.index() * count + to.index()] = Way {
                    moves: moves[from.index()].min(2 * CELLS_A_SIDE as u8),

                    away: around().chain([from]).max_by_key(distance).unwrap_or(from),
                };
            }
        }
        ways
    }
}
