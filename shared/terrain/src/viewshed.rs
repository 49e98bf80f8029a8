//! Sight lines from one tile to many, remembered.
//!
//! Men who look for a place to fire from ask about the same few enemies and much the same tiles, again and again. Each
//! thread keeps the answers for the tiles that it was last asked to look from. They save work, and change no result.

use std::{
    cell::RefCell,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use ares_model::Tile;

use crate::Map;

/// A patch's side, rounded up to what the processor works on together.
const LANES: usize = Patch::SIDE.next_multiple_of(4);

/// A square of tiles, as a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    /// The north-west tile.
    corner: Tile,
    /// The lowest bit is the westmost.
    rows: [u16; Patch::SIDE],
}

impl Patch {
    /// Steps from its middle to its edge.
    pub const REACH: i32 = 6;
    pub const SIDE: usize = 2 * Patch::REACH as usize + 1;

    /// None of the square round `middle`.
    pub fn empty(middle: Tile) -> Patch {
        Patch { corner: middle.offset(-Patch::REACH, -Patch::REACH), rows: [0; Patch::SIDE] }
    }

    /// Those of the square round `middle` that are [within](Tile::is_within) a radius of some tile.
    pub fn within(middle: Tile, radius: f32, of: Tile) -> Patch {
        let (corner, most) = (Patch::empty(middle).corner, (radius * radius) as i32);
        let souths: [i32; LANES] = std::array::from_fn(|row| (corner.y + row as i32 - of.y).pow(2));
        let mut wide = [0_u32; LANES];
        for column in 0..Patch::SIDE {
            let left = most - (corner.x + column as i32 - of.x).pow(2);
            for (row, south) in wide.iter_mut().zip(souths) {
                *row |= if south <= left { 1 << column } else { 0 };
            }
        }
        let rows = std::array::from_fn(|row| wide[row] as u16);
        Patch { corner, rows }
    }

    /// Joins two patches of the same square, row by row.
    #[inline]
    pub fn join(self, other: Patch, how: impl Fn(u16, u16) -> u16) -> Patch {
        Patch { rows: std::array::from_fn(|row| how(self.rows[row], other.rows[row])), ..self }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.iter().fold(0, |any, row| any | row) == 0
    }

    /// Adds to the sum for each of its tiles, by row and column. Branch-free, because its shape is unpredictable.
    #[inline]
    pub fn add_to(&self, sums: &mut [[f32; LANES]; Patch::SIDE], amount: f32) {
        for (sums, bits) in sums.iter_mut().zip(self.rows) {
            for (column, sum) in sums.iter_mut().enumerate() {
                *sum += if u32::from(bits) & 1 << column != 0 { amount } else { 0.0 };
            }
        }
    }

    /// Calls `visit` with the row and the column of each of its tiles.
    #[inline]
    pub fn each(&self, mut visit: impl FnMut(usize, usize)) {
        // Four rows to a word, so that there are fewer loops whose ends the processor must guess.
        for (number, rows) in self.rows.chunks(4).enumerate() {
            let mut bits = rows.iter().rev().fold(0, |word, &row| word << u16::BITS | u64::from(row));
            while bits != 0 {
                let (row, column) = (bits.trailing_zeros() / u16::BITS, bits.trailing_zeros() % u16::BITS);
                visit(4 * number + row as usize, column as usize);
                bits &= bits - 1;
            }
        }
    }

    #[inline]
    pub fn tile(&self, row: usize, column: usize) -> Tile {
        self.corner.offset(column as i32, row as i32)
    }
}

/// Tells one map's sight lines from another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Serial(u64);

impl Serial {
    pub fn new() -> Serial {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Serial(NEXT.fetch_add(1, Relaxed))
    }
}

/// A viewshed has so many tiles a side, with the eye in the middle.
const WINDOW: usize = 64;
/// A thread keeps 2 to this power of them, of a kilobyte each.
const KEPT: u32 = 13;

/// For each row: the tiles that have been asked about, and those of them that are seen.
type Rows = [[u64; 2]; WINDOW];

struct Viewshed {
    of: (Serial, Tile),
    /// A bit for each row that is this eye's. The rest are another's, and are wiped only when they are needed.
    wiped: u64,
    rows: Box<Rows>,
}

thread_local! {
    static VIEWSHEDS: RefCell<Vec<Option<Viewshed>>> = RefCell::default();
}

/// The column and the row of a patch's corner in the viewshed of an eye, if all of it is in that.
#[inline]
fn place(corner: Tile, eye: Tile) -> Option<(usize, usize)> {
    let place =
        |ahead: i32| usize::try_from(ahead + WINDOW as i32 / 2).ok().filter(|it| it + Patch::SIDE <= WINDOW);
    place(corner.x - eye.x).zip(place(corner.y - eye.y))
}

impl Map {
    #[inline]
    fn viewshed_slot(&self, eye: Tile) -> usize {
        let key = self.serial.0 << 32 ^ (eye.y as u64) << 16 ^ eye.x as u64;
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - KEPT)) as usize
    }

    /// Has the processor fetch what [`Map::seen_in`] will need for each of these eyes, and a patch of this square.
    #[doc(hidden)]
    pub fn prefetch_views(&self, eyes: impl Iterator<Item = Tile>, square: &Patch) {
        VIEWSHEDS.with_borrow(|kept| {
            for eye in eyes {
                if let Some(Some(viewshed)) = kept.get(self.viewshed_slot(eye))
                    && let Some((_, top)) = place(square.corner, eye)
                {
                    let rows = viewshed.rows[top..top + Patch::SIDE].iter().step_by(4);
                    rows.for_each(|row| branches::prefetch_read_data::<_, 0>(row));
                }
            }
        });
    }

    /// Those of a patch's tiles that a man on `from` [sees](Map::sees).
    #[doc(hidden)]
    pub fn seen_in(&self, from: Tile, wanted: Patch) -> Patch {
        let traced = |tiles: Patch| {
            let mut seen = Patch { rows: [0; Patch::SIDE], ..tiles };
            tiles.each(|row, column| {
                seen.rows[row] |= u16::from(self.sees(from, tiles.tile(row, column))) << column
            });
            seen
        };
        let Some((left, top)) = place(wanted.corner, from) else { return traced(wanted) };
        VIEWSHEDS.with_borrow_mut(|kept| {
            kept.resize_with(1 << KEPT, || None);
            let of = (self.serial, from);
            let viewshed = kept[self.viewshed_slot(from)].get_or_insert_with(|| Viewshed {
                of,
                wiped: u64::MAX,
                rows: Box::new([[0; 2]; WINDOW]),
            });
            if viewshed.of != of {
                (viewshed.of, viewshed.wiped) = (of, 0);
            }
            let known = &mut viewshed.rows[top..top + Patch::SIDE];
            let stale = !viewshed.wiped >> top & ((1 << Patch::SIDE) - 1);
            if stale != 0 {
                (0..Patch::SIDE).filter(|row| stale >> row & 1 == 1).for_each(|row| known[row] = [0; 2]);
                viewshed.wiped |= stale << top;
            }
            let part = |known: &[[u64; 2]], which: usize| Patch {
                rows: std::array::from_fn(|row| (known[row][which] >> left) as u16),
                ..wanted
            };
            let new = wanted.join(part(known, 0), |wanted, asked| wanted & !asked);
            if !new.is_empty() {
                for ([asked, seen], (new, traced)) in
                    known.iter_mut().zip(new.rows.into_iter().zip(traced(new).rows))
                {
                    *asked |= u64::from(new) << left;
                    *seen |= u64::from(traced) << left;
                }
            }
            wanted.join(part(known, 1), |wanted, seen| wanted & seen)
        })
    }
}
