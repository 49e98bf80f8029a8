//! The lattice that cuts a map into blocks.

use std::ops::RangeInclusive;

use ares_model::{Direction, Ground, Tile};

/// The most steps from one line of the lattice to the next.
pub(super) const SIDE: i32 = 16;

/// A rectangle of tiles, from its north-west to its south-east one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub first: Tile,
    pub last: Tile,
}

impl Rect {
    pub fn at(tile: Tile) -> Rect {
        Rect { first: tile, last: tile }
    }

    pub fn grown(self, by: i32) -> Rect {
        Rect { first: self.first.offset(-by, -by), last: self.last.offset(by, by) }
    }

    #[inline]
    pub fn contains(self, tile: Tile) -> bool {
        (self.first.x..=self.last.x).contains(&tile.x) && (self.first.y..=self.last.y).contains(&tile.y)
    }

    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let Rect { first, last } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Tile::new(x, y)))
    }
}

/// Counted row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct BlockId(pub u32);

impl BlockId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The line of tiles that two blocks share.
#[derive(Clone, Copy, Debug)]
pub(super) struct Border {
    /// The western or northern one first.
    pub blocks: [BlockId; 2],
    pub line: Rect,
    /// From the line's first tile to its last.
    pub along: Direction,
}

impl Border {
    /// A block has one to its east and one to its south.
    pub fn index(&self) -> usize {
        2 * self.blocks[0].index() + usize::from(self.along == Direction::East)
    }
}

/// The lines across one axis, the map's two edges included. They lie alike from either end.
#[derive(Clone, Debug)]
struct Lines(Vec<i32>);

impl Lines {
    fn new(tiles: i32) -> Lines {
        let span = tiles - 1;
        let mut parts = ((span + SIDE - 1) / SIDE).max(1);
        // An odd span has no middle tile for a line to lie on.
        parts += i32::from(parts % 2 == 0 && span % 2 == 1);
        let from_the_start = |line: i32| (2 * line * span + parts) / (2 * parts);
        let place =
            |line| if 2 * line <= parts { from_the_start(line) } else { span - from_the_start(parts - line) };
        Lines((0..=parts).map(place).collect())
    }

    fn parts(&self) -> usize {
        self.0.len() - 1
    }

    /// A tile on a line counts for the part that is nearer the middle.
    fn part_at(&self, at: i32) -> usize {
        let touching = self.touching(at, at);
        if 2 * at <= self.0[self.parts()] { *touching.end() } else { *touching.start() }
    }

    fn touching(&self, first: i32, last: i32) -> RangeInclusive<usize> {
        let inner = &self.0[1..self.parts()];
        inner.partition_point(|&line| line < first)..=inner.partition_point(|&line| line <= last)
    }
}

/// Neighbouring blocks share the tiles of the line between them, so that every step lies within a block.
#[derive(Clone, Debug)]
pub(super) struct Lattice {
    columns: Lines,
    rows: Lines,
}

impl Lattice {
    pub fn new(ground: &Ground) -> Lattice {
        Lattice { columns: Lines::new(ground.width()), rows: Lines::new(ground.height()) }
    }

    pub fn len(&self) -> usize {
        self.columns.parts() * self.rows.parts()
    }

    pub fn whole(&self) -> Rect {
        Rect { first: Tile::new(0, 0), last: self.rect(BlockId(self.len() as u32 - 1)).last }
    }

    fn id(&self, column: usize, row: usize) -> BlockId {
        BlockId((row * self.columns.parts() + column) as u32)
    }

    fn place(&self, block: BlockId) -> (usize, usize) {
        (block.index() % self.columns.parts(), block.index() / self.columns.parts())
    }

    pub fn block_at(&self, tile: Tile) -> BlockId {
        self.id(self.columns.part_at(tile.x), self.rows.part_at(tile.y))
    }

    pub fn rect(&self, block: BlockId) -> Rect {
        let (column, row) = self.place(block);
        let corner = |more: usize| Tile::new(self.columns.0[column + more], self.rows.0[row + more]);
        Rect { first: corner(0), last: corner(1) }
    }

    /// The blocks that have any tile of a rectangle.
    pub fn touching(&self, Rect { first, last }: Rect) -> impl Iterator<Item = BlockId> {
        let columns = self.columns.touching(first.x, last.x);
        self.rows
            .touching(first.y, last.y)
            .flat_map(move |row| columns.clone().map(move |it| self.id(it, row)))
    }

    /// The map's edge is no border.
    pub fn borders(&self, block: BlockId) -> impl Iterator<Item = Border> + use<> {
        let (column, row) = self.place(block);
        let east_of = |column: usize| {
            let (blocks, rect) =
                ([self.id(column, row), self.id(column + 1, row)], self.rect(self.id(column, row)));
            let line = Rect { first: Tile::new(rect.last.x, rect.first.y), last: rect.last };
            Border { blocks, line, along: Direction::South }
        };
        let south_of = |row: usize| {
            let (blocks, rect) =
                ([self.id(column, row), self.id(column, row + 1)], self.rect(self.id(column, row)));
            let line = Rect { first: Tile::new(rect.first.x, rect.last.y), last: rect.last };
            Border { blocks, line, along: Direction::East }
        };
        [
            row.checked_sub(1).map(south_of),
            column.checked_sub(1).map(east_of),
            (column + 1 < self.columns.parts()).then(|| east_of(column)),
            (row + 1 < self.rows.parts()).then(|| south_of(row)),
        ]
        .into_iter()
        .flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_close_enough_and_alike_from_either_end() {
        for tiles in (1..300).chain([2529, 4095, 4096]) {
            let lines = Lines::new(tiles).0;
            assert_eq!((lines[0], lines[lines.len() - 1]), (0, tiles - 1));
            assert!(lines.windows(2).all(|pair| (0..=SIDE).contains(&(pair[1] - pair[0]))), "{lines:?}");
            assert!(lines.iter().zip(lines.iter().rev()).all(|(a, b)| a + b == tiles - 1), "{lines:?}");
        }
    }
}
