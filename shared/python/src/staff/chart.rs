//! The map that every officer is briefed with, in coarse cells.

use ares_model::{Direction, Tile};
use ares_terrain::Map;

/// The rise, in metres, that is seen as the most there can be.
const HIGH: f32 = 20.0;

pub struct Chart {
    /// Tiles along a cell's side.
    side: i32,
    columns: i32,
    rows: i32,
    /// The means of passable, cover and elevation.
    cells: Vec<[f32; 3]>,
}

impl Chart {
    pub const COLUMNS: [&str; 3] = ["passable", "cover", "height"];
    /// Cells along the side of the window round him.
    pub const WINDOW: i32 = 7;

    pub fn new(map: &Map, side: i32) -> Chart {
        let ground = map.ground();
        let [columns, rows] = [ground.width(), ground.height()].map(|tiles| (tiles + side - 1) / side);
        let mut sums = vec![([0.0; 3], 0.0); (columns * rows) as usize];
        for tile in ground.tiles() {
            let from =
                [Direction::North, Direction::East, Direction::South, Direction::West].map(|it| it.offset());
            let cover = from
                .iter()
                .map(|&(east, south)| map.cover(tile, tile.offset(10 * east, 10 * south)))
                .sum::<f32>()
                / 4.0;
            let (sum, tiles) = &mut sums[(tile.y / side * columns + tile.x / side) as usize];
            let values = [f32::from(ground.is_passable(tile)), cover, ground.elevation(tile)];
            sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
            *tiles += 1.0;
        }
        Chart {
            side,
            columns,
            rows,
            cells: sums.into_iter().map(|(sum, tiles)| sum.map(|it| it / tiles)).collect(),
        }
    }

    fn cell(&self, column: i32, row: i32) -> Option<[f32; 3]> {
        let is_on_the_map = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        is_on_the_map.then(|| self.cells[(row * self.columns + column) as usize])
    }

    /// Row by row from the north-west, with heights from his own cell's. What is off the map is 0.
    pub fn round(&self, tile: Tile) -> impl Iterator<Item = [f32; 3]> {
        let (column, row, half) = (tile.x / self.side, tile.y / self.side, Chart::WINDOW / 2);
        let level = self.cell(column, row).map_or(0.0, |[.., height]| height);
        let cells = (-half..=half)
            .flat_map(move |south| (-half..=half).map(move |east| self.cell(column + east, row + south)));
        cells.map(move |cell| {
            cell.map_or([0.0; 3], |[passable, cover, height]| [passable, cover, (height - level) / HIGH])
        })
    }
}
