//! Which steps the ground allows, and which tiles they connect.
//!
//! A step that can be taken can also be taken back, so "reachable" is a matter of sharing a region.

use std::collections::VecDeque;

use crate::{Direction, Ground, METRES_PER_TILE, Tile};

/// The directions in which a man can leave a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exits(u8);

impl Exits {
    /// A bit for each direction, north being the lowest.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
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
        if !self.is_passable(from) {
            return Exits::default();
        }
        let free = Direction::ALL.map(|direction| self.is_passable(from.step(direction)));
        let mut exits = 0;
        for direction in Direction::ALL {
            let beside = |eighths| free[direction.turned(eighths) as usize];
            if beside(0) && (!direction.is_diagonal() || beside(-1) && beside(1)) {
                let run =
                    if direction.is_diagonal() { std::f32::consts::SQRT_2 } else { 1.0 } * METRES_PER_TILE;
                let rise = self.elevation(from.step(direction)) - self.elevation(from);
                exits |= u8::from(rise.abs() <= max_slope * run) << direction as u8;
            }
        }
        Exits(exits)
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
        let exits: Vec<Exits> = ground.tiles().map(|tile| ground.exits(tile, max_slope)).collect();
        let mut labels = vec![0; exits.len()];
        let (mut label, mut pending) = (0, VecDeque::new());
        for seed in ground.tiles() {
            if labels[ground.index(seed)] != 0 || !ground.is_passable(seed) {
                continue;
            }
            label += 1;
            labels[ground.index(seed)] = label;
            pending.push_back(seed);
            while let Some(tile) = pending.pop_front() {
                for next in exits[ground.index(tile)].iter().map(|exit| tile.step(exit)) {
                    if std::mem::replace(&mut labels[ground.index(next)], label) == 0 {
                        pending.push_back(next);
                    }
                }
            }
        }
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
