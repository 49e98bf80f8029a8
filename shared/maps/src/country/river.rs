//! The river, with its bridges and fords.

use ares_model::{Terrain, Tile};

use super::{
    ease,
    site::{Plot, Site, Use},
};
use crate::dice::Dice;

/// Metres from the water up to the banks and the bridges.
pub const BANK_HEIGHT: f32 = 0.6;
/// Distances from the river are not told apart beyond this.
const FAR: i32 = 60;
/// Tiles from one crossing to the next. They are close, so that no battle becomes a queue.
const CROSSINGS_APART: i32 = 23;

pub struct River {
    /// The `x` of midstream in each row.
    course: Vec<f32>,
    half_widths: Vec<f32>,
}

impl River {
    pub fn new(size: i32, through: Tile, dice: &mut Dice) -> River {
        let (sweep, meander, width) = (dice.noise(330.0, 1), dice.noise(85.0, 1), dice.noise(50.0, 1));
        let (scale, slant) = ((size as f32 / 300.0).min(1.0), dice.within(-25..=25) as f32 / 100.0);
        let wander = |y: i32| {
            // It runs nearly straight through the village.
            let freedom = 0.3 + 0.7 * ease(8.0, 50.0, (y - through.y).abs() as f32);
            scale * (30.0 * sweep.at(0, y) + 19.0 * freedom * meander.at(0, y)) + slant * y as f32
        };
        River {
            course: (0..size).map(|y| through.x as f32 + wander(y) - wander(through.y)).collect(),
            half_widths: (0..size).map(|y| 1.0 + scale.sqrt() * (1.8 + 0.7 * width.at(0, y))).collect(),
        }
    }

    /// Tiles from the water's edge, negative in the water.
    pub fn distance(&self, tile: Tile) -> f32 {
        if (tile.x as f32 - self.course[tile.y as usize]).abs() > 3.0 * FAR as f32 {
            return FAR as f32;
        }
        let rows = (tile.y - FAR).max(0)..(tile.y + FAR).min(self.course.len() as i32);
        let to_row = |y: i32| {
            let (east, south) = (tile.x as f32 - self.course[y as usize], (tile.y - y) as f32);
            (east * east + south * south).sqrt() - self.half_widths[y as usize]
        };
        rows.map(to_row).fold(FAR as f32, f32::min)
    }

    /// Builds a bridge in row `main`, and fords and more bridges up and down the river.
    /// Gives the west and east ends of the roads over those other bridges.
    pub fn cross(&self, site: &mut Site, main: i32, dice: &mut Dice) -> Vec<[Tile; 2]> {
        let size = site.ground.height();
        self.bridge(site, main);
        let mut ends = Vec::new();
        // Outward from the village, so that the lane from each bridge can join the one before.
        for number in (1..=size / CROSSINGS_APART).flat_map(|number| [-number, number]) {
            let row = main + number * CROSSINGS_APART + dice.within(-3..=3);
            if !(6..size - 6).contains(&row) {
                continue;
            } else if number.abs() == 1 || number.rem_euclid(6) == 3 {
                ends.push(self.bridge(site, row));
            } else if number.abs() < 3 || number % 2 != 0 {
                self.ford(site, row, dice);
            }
        }
        ends
    }

    /// The river's own tiles in a row.
    fn water(&self, site: &Site, y: i32) -> Vec<Tile> {
        let row = (0..site.ground.width()).map(|x| Tile::new(x, y));
        row.filter(|&tile| site.terrain(tile) == Some(Terrain::Water)).collect()
    }

    fn bridge(&self, site: &mut Site, row: i32) -> [Tile; 2] {
        let water: Vec<i32> =
            (row - 1..=row + 1).flat_map(|y| self.water(site, y)).map(|tile| tile.x).collect();
        let midstream = self.course[row as usize] as i32;
        let (west, east) =
            water.iter().fold((midstream, midstream), |(west, east), &x| (west.min(x), east.max(x)));
        for tile in Plot::between(Tile::new(west - 4, row - 1), Tile::new(east + 4, row + 1)).tiles() {
            if (west..=east).contains(&tile.x) {
                site.ground.set_terrain(tile, Terrain::Bridge);
                site.ground.set_elevation(tile, BANK_HEIGHT);
            } else {
                site.pave(tile);
            }
        }
        [west - 4, east + 4].map(|x| site.ground.clamp(Tile::new(x, row)))
    }

    /// Stony shallows, slow to wade but wide.
    fn ford(&self, site: &mut Site, row: i32, dice: &mut Dice) {
        let reach = dice.within(4..=5);
        for y in row - reach..=row + reach {
            for tile in self.water(site, y) {
                // The middle rows are whole, and the stones thin out toward the deep water.
                if (y - row).abs() <= 2 || dice.chance(0.45) {
                    site.ground.set_terrain(tile, Terrain::Rough);
                    site.ground.set_elevation(tile, 0.1);
                    site.claim(Plot::around(tile, 3), Use::Tended);
                }
            }
        }
    }
}
