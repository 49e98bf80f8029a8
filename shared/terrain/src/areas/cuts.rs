//! Places that may be chokepoints.
//!
//! A *cut* is a short line of tiles with no way on at either end: a row, a column, or a slant between two corners.

use ares_model::{Direction, Tile};

use super::blocks::Rect;
use crate::{NoToll, cost::Tariff};

/// In tiles.
pub(super) const WIDEST: i32 = 8;
/// A long lane is marked this many tiles in, and a short one in its middle.
const INTO_A_LANE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Lie {
    Column,
    Row,
    ToTheSouthEast,
    ToTheSouthWest,
}

/// They sort with the narrowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cut {
    pub width: i32,
    lie: Lie,
    pub ends: [Tile; 2],
}

impl Lie {
    fn direction(self) -> Direction {
        [Direction::South, Direction::East, Direction::SouthEast, Direction::SouthWest][self as usize]
    }
}

impl Cut {
    /// Those whose first end is this tile, and that are worth a closer look.
    pub fn starting_at(tile: Tile, tariff: &Tariff) -> [Option<Cut>; 4] {
        let exits = tariff.exits(tile);
        [Lie::Column, Lie::Row, Lie::ToTheSouthEast, Lie::ToTheSouthWest].map(|lie| match lie {
            _ if exits.bits() == 0 || exits.has(lie.direction().turned(4)) => None,
            Lie::Column | Lie::Row => Cut::straight(tile, lie, tariff).filter(|cut| cut.is_the_waist(tariff)),
            _ => Cut::slanting(tile, lie, tariff),
        })
    }

    /// All of it has to be closed to stop a man, who can step diagonally.
    pub fn rect(self) -> Rect {
        let [a, b] = self.ends;
        Rect { first: Tile::new(a.x.min(b.x), a.y), last: Tile::new(a.x.max(b.x), b.y) }
    }

    pub fn middle(self) -> Tile {
        crate::line(self.ends[0], self.ends[1]).take(self.width as usize / 2).last().unwrap_or(self.ends[0])
    }

    pub fn ways_through(self) -> [Direction; 2] {
        [-2, 2].map(|eighths| self.lie.direction().turned(eighths))
    }

    /// The tiles that a straight step out of it leads to, on the side that is this way.
    pub fn side(self, way: Direction, tariff: &Tariff) -> impl Iterator<Item = Tile> {
        let steps =
            if way.is_diagonal() { [Some(way.turned(-1)), Some(way.turned(1))] } else { [Some(way), None] };
        let out = move |tile: Tile| {
            let allowed = steps.into_iter().flatten().filter(move |&step| tariff.exits(tile).has(step));
            allowed.map(move |step| tile.step(step))
        };
        self.rect().tiles().flat_map(out).filter(move |&next| !self.rect().contains(next))
    }

    /// The row or column through a tile, if it is short enough.
    fn straight(tile: Tile, lie: Lie, tariff: &Tariff) -> Option<Cut> {
        let end = |way: Direction| {
            let next = move |&tile: &Tile| tariff.exits(tile).has(way).then(|| tile.step(way));
            std::iter::successors(Some(tile), next).take(WIDEST as usize + 1).last().unwrap_or(tile)
        };
        let ends = [end(lie.direction().turned(4)), end(lie.direction())];
        let width = ends[0].steps_to(ends[1]) + 1;
        (width <= WIDEST).then_some(Cut { width, lie, ends })
    }

    /// Between two corners of which each is the other's nearest, where no row or column does as well.
    fn slanting(first: Tile, lie: Lie, tariff: &Tariff) -> Option<Cut> {
        let last = nearest_corner(first, lie.direction(), tariff)?;
        let cut = Cut { width: first.steps_to(last) + 1, lie, ends: [first, last] };
        let does_as_well =
            |lie| Cut::straight(cut.middle(), lie, tariff).is_some_and(|it| it.width <= cut.width);
        let is_one = tariff.straight_within(first, last, u64::MAX, &NoToll).is_some()
            && nearest_corner(last, lie.direction().turned(4), tariff) == Some(first)
            && !does_as_well(Lie::Row)
            && !does_as_well(Lie::Column);
        is_one.then_some(cut)
    }

    /// The next row or column to one side, if every way on leads through it.
    fn next(self, way: Direction, tariff: &Tariff) -> Option<Cut> {
        let next = Cut::straight(self.side(way, tariff).next()?, self.lie, tariff)?;
        let is_the_only_one = self.side(way, tariff).all(|tile| next.rect().contains(tile))
            && next.side(way.turned(4), tariff).all(|tile| self.rect().contains(tile));
        is_the_only_one.then_some(next)
    }

    /// Whether this, of the rows or columns of its passage, is the one to stand for it.
    fn is_the_waist(self, tariff: &Tariff) -> bool {
        let as_narrow = self.ways_through().map(|way| {
            let cuts = std::iter::successors(self.next(way, tariff), |cut| cut.next(way, tariff));
            let mut cuts = cuts.take(2 * INTO_A_LANE).take_while(|cut| cut.width <= self.width);
            cuts.try_fold(0, |count, cut| (cut.width == self.width).then_some(count + 1))
        });
        matches!(as_narrow, [Some(before), Some(after)] if before == INTO_A_LANE.min((before + after) / 2))
    }
}

/// The nearest tile in that quarter from which no step leads on that way.
fn nearest_corner(from: Tile, way: Direction, tariff: &Tariff) -> Option<Tile> {
    let (east, south) = way.offset();
    let quarter =
        (0..WIDEST).flat_map(|down| (0..WIDEST).map(move |across| from.offset(east * across, south * down)));
    let is_a_corner = |&tile: &Tile| {
        tariff.contains(tile) && tariff.exits(tile).bits() != 0 && !tariff.exits(tile).has(way)
    };
    quarter.filter(is_a_corner).min_by_key(|tile| tile.distance_squared(from))
}
