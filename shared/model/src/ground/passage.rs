//! Which steps the ground allows, and which tiles they connect.
//!
//! A step that can be taken can also be taken back, so "reachable" is a matter of sharing a region.

use std::collections::VecDeque;

use crate::{Direction, Ground, METRES_PER_TILE, Terrain, Tile};

/// The directions in which a man can leave a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exits(u8);

impl Exits {
    /// A bit for each direction, north being the lowest.
    #[inline]
    #[doc(hidden)]
    pub const fn bits(self) -> u8 {
        self.0
    }

    #[inline]
    #[doc(hidden)]
    pub const fn from_bits(bits: u8) -> Exits {
        Exits(bits)
    }

    #[inline]
    pub const fn has(self, direction: Direction) -> bool {
        self.0 & (1 << direction as u8) != 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| self.has(direction))
    }
}

impl Ground {
    /// The steps that lead from a tile, where slopes steeper than `max_slope` stop a man either way.
    /// A diagonal step needs both tiles beside it free.
    pub fn exits(&self, from: Tile, max_slope: f32) -> Exits {
        self.exits_among(from, max_slope, |tile| self.is_passable(tile))
    }

    /// As [`Ground::exits`], for something that can stand on other tiles than a man can, though on none off the map.
    #[doc(hidden)]
    pub fn exits_among(&self, from: Tile, max_slope: f32, is_free: impl Fn(Tile) -> bool) -> Exits {
        if !is_free(from) {
            return Exits::default();
        }
        let free = Direction::ALL.map(|direction| is_free(from.step(direction)));
        let mut exits = 0;
        for direction in Direction::ALL {
            let beside = |eighths| free[direction.turned(eighths) as usize];
            if beside(0) && (!direction.is_diagonal() || beside(-1) && beside(1)) {
                let rise = self.elevation(from.step(direction)) - self.elevation(from);
                exits |= u8::from(rise.abs() <= greatest_rise(direction, max_slope)) << direction as u8;
            }
        }
        Exits(exits)
    }

    /// [`Ground::exits`] of every tile. It goes a row and a direction at a time, which the compiler vectorises.
    fn all_exits(&self, max_slope: f32) -> Vec<Exits> {
        let width = self.width as usize;
        let is_free = |(terrain, &obstructed): (&Terrain, &bool)| !terrain.stops_movement() & !obstructed;
        let free: Vec<bool> = self.terrain.iter().zip(&self.obstructed).map(is_free).collect();
        let mut exits = vec![Exits::default(); free.len()];
        for (y, direction) in (0..self.height).flat_map(|y| Direction::ALL.map(|direction| (y, direction))) {
            let (east, south) = direction.offset();
            if !(0..self.height).contains(&(y + south)) {
                continue;
            }
            // The tiles of the row from which this step stays on the map, moved by so much.
            let count = width - east.unsigned_abs() as usize;
            let moved = |by_x: i32, by_y: i32| {
                let first = ((y + by_y) * self.width + i32::from(east < 0) + by_x) as usize;
                first..first + count
            };
            let corners = [(0, 0), (east, 0), (0, south), (east, south)].map(|(x, y)| &free[moved(x, y)]);
            let (from, to) = (&self.elevation[moved(0, 0)], &self.elevation[moved(east, south)]);
            let greatest = greatest_rise(direction, max_slope);
            for (x, exits) in exits[moved(0, 0)].iter_mut().enumerate() {
                let is_open = corners[0][x] & corners[1][x] & corners[2][x] & corners[3][x];
                exits.0 |= u8::from(is_open & ((to[x] - from[x]).abs() <= greatest)) << direction as u8;
            }
        }
        exits
    }

    /// The tiles that can be walked to from `start`, beginning with it, fewest steps first.
    pub fn flood(&self, start: Tile, max_slope: f32) -> impl Iterator<Item = Tile> + '_ {
        let mut queue: VecDeque<Tile> = self.is_passable(start).then_some(start).into_iter().collect();
        let mut reached = std::collections::BTreeSet::from([start]);
        std::iter::from_fn(move || {
            let tile = queue.pop_front()?;
            let exits = self.exits(tile, max_slope);
            // Straight steps go first, so that a small flood is round rather than square.
            for diagonal in [false, true] {
                let onward = exits.iter().filter(|exit| exit.is_diagonal() == diagonal);
                queue.extend(onward.map(|exit| tile.step(exit)).filter(|&next| reached.insert(next)));
            }
            Some(tile)
        })
    }
}

/// In metres, over one step.
fn greatest_rise(direction: Direction, max_slope: f32) -> f32 {
    max_slope * METRES_PER_TILE * if direction.is_diagonal() { std::f32::consts::SQRT_2 } else { 1.0 }
}

/// A part of the map within which every tile can be walked to from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Region(u32);

/// The exits and the region of every tile, by [`Ground::index`].
#[derive(Clone, Debug)]
pub struct Regions {
    exits: Vec<Exits>,
    /// 0 where nobody can stand.
    labels: Vec<u32>,
}

impl Regions {
    pub fn new(ground: &Ground, max_slope: f32) -> Regions {
        use Direction::*;
        let (exits, width) = (ground.all_exits(max_slope), ground.width as usize);
        let mut labels = vec![0; exits.len()];
        // Each label points to a lower one of the same region, or to itself.
        let mut merged = vec![0];
        for index in 0..exits.len() {
            if ground.terrain[index].stops_movement() || ground.obstructed[index] {
                continue;
            }
            let mut label = 0;
            for (direction, back) in
                [(West, 1), (NorthWest, width + 1), (North, width), (NorthEast, width - 1)]
            {
                if exits[index].has(direction) && labels[index - back] != label {
                    let other = labels[index - back];
                    label = if label == 0 { other } else { merge(&mut merged, label, other) };
                }
            }
            if label == 0 {
                label = merged.len() as u32;
                merged.push(label);
            }
            labels[index] = label;
        }
        for label in 0..merged.len() {
            merged[label] = merged[merged[label] as usize];
        }
        labels.iter_mut().for_each(|label| *label = merged[*label as usize]);
        Regions { exits, labels }
    }

    #[inline]
    pub fn exits(&self, index: usize) -> Exits {
        self.exits[index]
    }

    /// None where nobody can stand.
    #[inline]
    pub fn region(&self, index: usize) -> Option<Region> {
        (self.labels[index] != 0).then_some(Region(self.labels[index]))
    }
}

/// Joins two labels' regions, and gives the lowest label of the whole.
fn merge(merged: &mut [u32], a: u32, b: u32) -> u32 {
    let [a, b] = [a, b].map(|mut label| {
        while merged[label as usize] != label {
            merged[label as usize] = merged[merged[label as usize] as usize];
            label = merged[label as usize];
        }
        label
    });
    merged[a.max(b) as usize] = a.min(b);
    a.min(b)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn connected(ground: &Ground, from: Tile, to: Tile) -> bool {
        let regions = Regions::new(ground, 1.0);
        regions.region(ground.index(from)) == regions.region(ground.index(to))
    }

    #[test]
    fn rocks_that_touch_at_a_corner_are_a_wall() {
        assert!(!connected(&Ground::from_drawing("#. .#"), Tile::new(1, 0), Tile::new(0, 1)));
        assert!(connected(&Ground::from_drawing("#. .."), Tile::new(1, 0), Tile::new(0, 1)));
    }

    #[test]
    fn a_cliff_stops_a_man_and_a_slope_does_not() {
        let mut ground = Ground::new(2, 1);
        ground.set_elevation(Tile::new(1, 0), 2.0);
        assert!(connected(&ground, Tile::new(0, 0), Tile::new(1, 0)));
        ground.set_elevation(Tile::new(1, 0), 2.1);
        assert!(!connected(&ground, Tile::new(0, 0), Tile::new(1, 0)));
    }

    #[test]
    fn a_flood_stays_on_its_side_of_a_river() {
        let ground = Ground::from_drawing("..~. ..~.");
        assert_eq!(ground.flood(Tile::new(0, 0), 1.0).count(), 4);
    }
}
