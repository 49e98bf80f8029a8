//! A spatial grid, for finding one side's men near a tile.

use ares_command::Body;
use ares_model::{Tile, UnitId};

/// A bucket is this power of two tiles a side.
const SHIFT: u32 = 3;

/// A man and his tile, packed close.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    x: u16,
    y: u16,
    pub unit: UnitId,
}

impl Entry {
    pub const NOBODY: Entry = Entry { x: 0, y: 0, unit: UnitId::new(0) };

    #[inline]
    pub fn tile(self) -> Tile {
        Tile::new(self.x.into(), self.y.into())
    }

    #[inline]
    fn bucket(self) -> Tile {
        bucket_of(self.tile())
    }
}

#[inline]
fn bucket_of(tile: Tile) -> Tile {
    Tile::new(tile.x >> SHIFT, tile.y >> SHIFT)
}

/// The north-west and south-east corners of a rectangle. It is empty if they are the wrong way round.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds([Tile; 2]);

impl Bounds {
    const EMPTY: Bounds = Bounds([Tile::new(u16::MAX as i32, u16::MAX as i32), Tile::new(0, 0)]);

    #[inline]
    fn with(self, tile: Tile) -> Bounds {
        let [first, last] = self.0;
        Bounds([
            Tile::new(first.x.min(tile.x), first.y.min(tile.y)),
            Tile::new(last.x.max(tile.x), last.y.max(tile.y)),
        ])
    }

    pub fn grown(self, tiles: f32) -> Bounds {
        let by = tiles as i32 + 1;
        Bounds([self.0[0].offset(-by, -by), self.0[1].offset(by, by)])
    }

    #[inline]
    pub fn contains(self, tile: Tile) -> bool {
        let [first, last] = self.0;
        (first.x <= tile.x) & (tile.x <= last.x) & (first.y <= tile.y) & (tile.y <= last.y)
    }
}

/// Living units, sorted into square buckets row by row, so that a stretch of a row is one slice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Buckets {
    /// Round all the living.
    pub bounds: Bounds,
    /// The first and the last bucket that could hold anybody.
    corners: (Tile, Tile),
    starts: Vec<u32>,
    entries: Vec<Entry>,
    unsorted: Vec<Entry>,
}

impl Buckets {
    /// Notes where the living are. `bodies` are those of the units from `first` on.
    pub fn muster(&mut self, first: UnitId, bodies: &[Body]) {
        let living = (first.index()..).map(UnitId::new).zip(bodies).filter(|(_, body)| body.is_alive());
        self.unsorted.clear();
        let mut bounds = Bounds::EMPTY;
        self.unsorted.extend(living.map(|(unit, body)| {
            bounds = bounds.with(body.stance.tile);
            Entry { x: body.stance.tile.x as u16, y: body.stance.tile.y as u16, unit }
        }));
        self.bounds = bounds;
    }

    /// Sorts those of them who are within some bounds, and leaves out the rest.
    pub fn fill(&mut self, wanted: Bounds) {
        let mut unsorted = std::mem::take(&mut self.unsorted);
        unsorted.retain(|entry| wanted.contains(entry.tile()));
        let Bounds([first, last]) =
            unsorted.iter().map(|entry| entry.tile()).fold(Bounds::EMPTY, Bounds::with);
        self.corners = (bucket_of(first), bucket_of(last));
        self.starts.clear();
        if !unsorted.is_empty() {
            // A counting sort. Each count starts two places on, and filling moves it back to its bucket's start.
            self.starts.resize(self.index(self.corners.1) + 3, 0);
            for entry in &unsorted {
                let index = self.index(entry.bucket());
                self.starts[index + 2] += 1;
            }
            let mut sum = 0;
            for start in &mut self.starts {
                sum += *start;
                *start = sum;
            }
            self.entries.resize(unsorted.len(), Entry::NOBODY);
            for &entry in &unsorted {
                let index = self.index(entry.bucket()) + 1;
                self.entries[self.starts[index] as usize] = entry;
                self.starts[index] += 1;
            }
        }
        self.unsorted = unsorted;
    }

    #[inline]
    fn index(&self, bucket: Tile) -> usize {
        let (first, last) = self.corners;
        ((bucket.y - first.y) * (last.x - first.x + 1) + bucket.x - first.x) as usize
    }

    /// All within a circle, and some beyond it.
    #[inline]
    pub fn around(&self, centre: Tile, radius_squared: i32) -> impl Iterator<Item = &[Entry]> {
        let (first, last) = self.corners;
        let span = |at: i32, squared: i32, first: i32, last: i32| {
            let reach = (squared as f32).sqrt() as i32;
            (((at - reach) >> SHIFT).max(first), ((at + reach) >> SHIFT).min(last))
        };
        let (north, south) = span(centre.y, radius_squared, first.y, last.y);
        (north..south + 1).filter_map(move |row| {
            let gap = centre.y.clamp(row << SHIFT, ((row + 1) << SHIFT) - 1) - centre.y;
            let (west, east) = span(centre.x, radius_squared - gap * gap, first.x, last.x);
            let start = |column| self.starts[self.index(Tile::new(column, row))] as usize;
            (west <= east).then(|| &self.entries[start(west)..start(east + 1)])
        })
    }
}
