//! Chokepoints: bridges, gates and passes.
//!
//! A *cut* is a short row or column of tiles with no way on at either end. It is a defile if the way round it is long,
//! and it leads somewhere on both sides. So the gap between two houses is none, and nor is the door of a shed.

use ares_model::{Direction, Tile};

use super::Areas;
use crate::cost::Tariff;

/// In tiles.
const WIDEST: i32 = 8;
/// A way round of up to so many steps is no trouble.
const SHORT_WAY_ROUND: usize = 24;
/// Fewer tiles than this are nowhere to go.
const LEAST_ROOM: usize = 40;
/// A long lane is marked this many tiles in, and a short one in its middle.
const INTO_A_LANE: usize = 8;

/// The narrowest place of a passage that has no other near it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Defile {
    first: Tile,
    /// Whether its tiles lie in a row, or else in a column.
    is_row: bool,
    width: i32,
}

impl Defile {
    /// How many men can pass abreast.
    pub fn width(&self) -> u32 {
        self.width as u32
    }

    /// Its north-western and its south-eastern tile.
    pub fn ends(&self) -> [Tile; 2] {
        [self.first, self.tile(self.width - 1)]
    }

    pub fn middle(&self) -> Tile {
        self.tile(self.width / 2)
    }

    pub fn contains(&self, tile: Tile) -> bool {
        let [first, last] = self.ends();
        (first.x..=last.x).contains(&tile.x) && (first.y..=last.y).contains(&tile.y)
    }

    fn across(&self) -> Direction {
        if self.is_row { Direction::East } else { Direction::South }
    }

    fn tile(&self, number: i32) -> Tile {
        let (east, south) = self.across().offset();
        self.first.offset(east * number, south * number)
    }

    /// The cut through a tile, if it is short enough.
    fn cut(tile: Tile, across: Direction, tariff: &Tariff) -> Option<Defile> {
        let onward = |way: Direction| {
            let next = move |&tile: &Tile| tariff.exits(tile).has(way).then(|| tile.step(way));
            std::iter::successors(Some(tile), next).take(WIDEST as usize + 1)
        };
        let (before, first) = onward(across.turned(4)).enumerate().last()?;
        let width = (before + onward(across).count()) as i32;
        (width <= WIDEST).then_some(Defile { first, is_row: across == Direction::East, width })
    }

    /// The tiles that a straight step to one side leads to.
    fn side(self, way: Direction, tariff: &Tariff) -> impl Iterator<Item = Tile> {
        let tiles = (0..self.width).map(move |number| self.tile(number));
        tiles.filter(move |&tile| tariff.exits(tile).has(way)).map(move |tile| tile.step(way))
    }

    /// The next cut to one side, if every way on leads through it.
    fn next(self, way: Direction, tariff: &Tariff) -> Option<Defile> {
        let next = Defile::cut(self.side(way, tariff).next()?, self.across(), tariff)?;
        let is_the_only_one = self.side(way, tariff).all(|tile| next.contains(tile))
            && next.side(way.turned(4), tariff).all(|tile| self.contains(tile));
        is_the_only_one.then_some(next)
    }

    fn ways_through(self) -> [Direction; 2] {
        [self.across().turned(-2), self.across().turned(2)]
    }

    /// Whether this, of all the cuts of its passage, is the one to stand for it.
    fn is_the_waist(self, tariff: &Tariff) -> bool {
        // A slanting passage has cuts both ways.
        let other_way = if self.is_row { Direction::South } else { Direction::East };
        let rank = |cut: Defile| (cut.width, cut.is_row);
        if Defile::cut(self.middle(), other_way, tariff).is_some_and(|other| rank(other) < rank(self)) {
            return false;
        }
        let as_narrow = self.ways_through().map(|way| {
            let cuts = std::iter::successors(self.next(way, tariff), |cut| cut.next(way, tariff));
            let mut cuts = cuts.take(2 * INTO_A_LANE).take_while(|cut| cut.width <= self.width);
            cuts.try_fold(0, |count, cut| (cut.width == self.width).then_some(count + 1))
        });
        matches!(as_narrow, [Some(before), Some(after)] if before == INTO_A_LANE.min((before + after) / 2))
    }

    /// A breadth-first search from each side, which must find room and must not find the other side.
    fn parts_the_ground(self, tariff: &Tariff) -> bool {
        // A bit for each tile, in a square that no search leaves.
        const SIDE: i32 = u64::BITS as i32;
        const _: () = assert!(WIDEST + 2 * (SHORT_WAY_ROUND as i32 + 1) <= SIDE);
        let bit = |tile: Tile| ((tile.y & (SIDE - 1)) as usize, 1_u64 << (tile.x & (SIDE - 1)));
        self.ways_through().into_iter().all(|way| {
            let mut rows = [0; SIDE as usize];
            let is_reached = |rows: &[u64], tile| rows[bit(tile).0] & bit(tile).1 != 0;
            let mut reached: Vec<Tile> = self.side(way, tariff).collect();
            let cut = (0..self.width).map(|number| self.tile(number));
            cut.chain(reached.iter().copied()).for_each(|tile| rows[bit(tile).0] |= bit(tile).1);
            let mut front = 0..reached.len();
            for _ in 0..SHORT_WAY_ROUND {
                for number in front.clone() {
                    let tile = reached[number];
                    for next in tariff.exits(tile).iter().map(|exit| tile.step(exit)) {
                        if !is_reached(&rows, next) {
                            rows[bit(next).0] |= bit(next).1;
                            reached.push(next);
                        }
                    }
                }
                front = front.end..reached.len();
                if self.side(way.turned(4), tariff).any(|beyond| is_reached(&rows, beyond)) {
                    return false;
                }
            }
            !front.is_empty() || reached.len() >= LEAST_ROOM
        })
    }

    fn is_one(self, tariff: &Tariff) -> bool {
        self.is_the_waist(tariff) && self.parts_the_ground(tariff)
    }
}

impl Areas {
    /// The defile that a tile is part of.
    pub fn defile_at(&self, tile: Tile) -> Option<Defile> {
        if !self.is_on_the_map(tile) {
            return None;
        }
        let cuts = [Direction::East, Direction::South].map(|across| Defile::cut(tile, across, &self.tariff));
        cuts.into_iter().flatten().find(|cut| cut.is_one(&self.tariff))
    }

    /// Every one on the map, from north to south. They are found afresh each time.
    pub fn defiles(&self) -> impl Iterator<Item = Defile> {
        let tariff = &*self.tariff;
        let may_begin_one = |&tile: &Tile| !matches!(tariff.exits(tile).bits(), 0 | u8::MAX);
        self.graph.lattice.whole().tiles().filter(may_begin_one).flat_map(move |tile| {
            let cuts = [Direction::East, Direction::South].into_iter();
            let cuts = cuts.filter(move |across| !tariff.exits(tile).has(across.turned(4)));
            cuts.filter_map(move |across| Defile::cut(tile, across, tariff)).filter(|cut| cut.is_one(tariff))
        })
    }
}
