//! Chokepoints: bridges, gates and passes.
//!
//! A cut is a defile if the way round it is long, and it leads somewhere on both sides. So the gap between two houses is
//! none, and nor is the door of a shed.

use std::{collections::BTreeSet, sync::Arc};

use ares_model::Tile;
use rustc_hash::FxHashMap;

use super::{
    Areas,
    blocks::Rect,
    cuts::{Cut, WIDEST},
};
use crate::{NoToll, Route, cost::Tariff};

/// A way round of up to so many steps is no trouble.
const SHORT_WAY_ROUND: usize = 24;
/// Fewer tiles than this are nowhere to go.
const LEAST_ROOM: usize = 40;
/// Two that are within so many steps in a straight walk are of one passage.
const ONE_PASSAGE: i32 = 16;
/// Cuts are found, and remembered, for a square of so many tiles a side at a time.
const SQUARE: i32 = 16;

/// The narrowest place of a passage that has no other near it. They sort with the narrowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Defile(pub(super) Cut);

impl Defile {
    /// How many men can pass abreast.
    pub fn width(&self) -> u32 {
        self.0.width as u32
    }

    /// The tiles at its two sides, the northern or else the western first.
    pub fn ends(&self) -> [Tile; 2] {
        self.0.ends
    }

    pub fn middle(&self) -> Tile {
        self.0.middle()
    }

    /// Whether a tile is in the rectangle between its ends, which nobody can pass it without entering.
    pub fn contains(&self, tile: Tile) -> bool {
        self.0.rect().contains(tile)
    }
}

/// Defiles, no two of which are of one passage.
#[derive(Default)]
pub(super) struct Passages(FxHashMap<Tile, Vec<Tile>>);

impl Passages {
    /// Takes it in unless its passage is known, and says whether it did.
    pub fn add(&mut self, defile: Defile, areas: &Areas) -> bool {
        let middle = defile.middle();
        let square = Tile::new(middle.x / ONE_PASSAGE, middle.y / ONE_PASSAGE);
        let mut near = Rect::at(square).grown(1).tiles().filter_map(|square| self.0.get(&square)).flatten();
        let is_new = !near.any(|&known| {
            known.steps_to(middle) <= ONE_PASSAGE
                && areas.tariff.straight_within(known, middle, u64::MAX, &NoToll).is_some()
        });
        if is_new {
            self.0.entry(square).or_default().push(middle);
        }
        is_new
    }
}

impl Areas {
    /// Every one on the map, from north to south. They are found afresh each time.
    pub fn defiles(&self) -> Vec<Defile> {
        let edges = self.graph.lattice.whole().tiles().filter(|&tile| self.is_an_edge(tile));
        let mut defiles = self
            .defiles_among(edges.flat_map(|tile| Cut::starting_at(tile, &self.tariff)).flatten().collect());
        defiles.sort_by_key(|defile| (defile.ends()[0].y, defile.ends()[0].x));
        defiles
    }

    /// Those that a route passes, in that order.
    pub(super) fn defiles_along(&self, route: &Route) -> Vec<Defile> {
        // Every cut that has a tile of the route starts in this rectangle about that tile, or about one of the next few.
        let about = |tile: Tile| Rect {
            first: tile.offset(-2 * WIDEST, -2 * WIDEST),
            last: tile.offset(2 * WIDEST, WIDEST),
        };
        let square_of = |tile: Tile| Tile::new(tile.x.div_euclid(SQUARE), tile.y.div_euclid(SQUARE));
        let near = route.tiles().iter().step_by(WIDEST as usize).map(|&tile| about(tile));
        let squares: BTreeSet<Tile> = near
            .flat_map(|it| Rect { first: square_of(it.first), last: square_of(it.last) }.tiles())
            .collect();
        let cuts =
            Vec::from_iter(squares.into_iter().map(|it| self.shared.cuts.get(it, || self.cuts_in(it))));
        if cuts.iter().all(|cuts| cuts.is_empty()) {
            return Vec::new();
        }
        let numbers: FxHashMap<Tile, usize> = route.tiles().iter().copied().zip(0..).collect();
        let passed_at = |cut: Cut| cut.rect().tiles().filter_map(|tile| numbers.get(&tile)).min();
        let cuts = cuts.iter().flat_map(|cuts| cuts.iter().copied());
        let mut defiles = self.defiles_among(cuts.filter(|&cut| passed_at(cut).is_some()).collect());
        defiles.sort_by_cached_key(|defile| passed_at(defile.0));
        defiles
    }

    /// Those that start in the [`SQUARE`] at this place in their rows and columns.
    fn cuts_in(&self, square: Tile) -> Arc<[Cut]> {
        let first = Tile::new(square.x * SQUARE, square.y * SQUARE);
        let tiles = Rect { first, last: first.offset(SQUARE - 1, SQUARE - 1) }.tiles();
        let edges = tiles.filter(|&tile| self.tariff.contains(tile) && self.is_an_edge(tile));
        edges.flat_map(|tile| Cut::starting_at(tile, &self.tariff)).flatten().collect()
    }

    #[inline]
    fn is_an_edge(&self, tile: Tile) -> bool {
        !matches!(self.tariff.exits(tile).bits(), 0 | u8::MAX)
    }

    /// The narrowest of each passage.
    fn defiles_among(&self, mut cuts: Vec<Cut>) -> Vec<Defile> {
        cuts.sort_unstable();
        let mut passages = Passages::default();
        let parting = cuts
            .into_iter()
            .filter(|&cut| self.shared.partings.get(cut, || parts_the_ground(cut, &self.tariff)));
        parting.map(Defile).filter(|&defile| passages.add(defile, self)).collect()
    }
}

/// A breadth-first search from each side, which must find room and must not find the other side.
fn parts_the_ground(cut: Cut, tariff: &Tariff) -> bool {
    // A bit for each tile, in a square that no search leaves.
    const SIDE: i32 = u64::BITS as i32;
    const _: () = assert!(WIDEST + 2 * (SHORT_WAY_ROUND as i32 + 1) <= SIDE);
    let bit = |tile: Tile| ((tile.y & (SIDE - 1)) as usize, 1_u64 << (tile.x & (SIDE - 1)));
    cut.ways_through().into_iter().all(|way| {
        let mut rows = [0; SIDE as usize];
        let is_reached = |rows: &[u64], tile| rows[bit(tile).0] & bit(tile).1 != 0;
        let mut reached: Vec<Tile> = cut.side(way, tariff).collect();
        cut.rect().tiles().chain(reached.iter().copied()).for_each(|tile| rows[bit(tile).0] |= bit(tile).1);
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
            if cut.side(way.turned(4), tariff).any(|beyond| is_reached(&rows, beyond)) {
                return false;
            }
        }
        !front.is_empty() || reached.len() >= LEAST_ROOM
    })
}
