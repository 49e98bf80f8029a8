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
        let rows = std::array::from_fn(|row| {
            let south = corner.y + row as i32 - of.y;
            let Ok(left) = u32::try_from(most - south * south) else { return 0 };
            let half = f64::from(left).sqrt() as i32;
            let up_to = |x: i32| (1_u16 << (x - corner.x).clamp(0, Patch::SIDE as i32)) - 1;
            up_to(of.x + half + 1) & !up_to(of.x - half)
        });
        Patch { corner, rows }
    }

    /// Joins two patches of the same square, row by row.
    pub fn join(self, other: Patch, how: impl Fn(u16, u16) -> u16) -> Patch {
        Patch { rows: std::array::from_fn(|row| how(self.rows[row], other.rows[row])), ..self }
    }

    /// Calls `visit` with the row and the column of each of its tiles.
    #[inline]
    pub fn each(&self, mut visit: impl FnMut(usize, usize)) {
        self.rows.iter().enumerate().for_each(|(row, &bits)| ones(bits, |column| visit(row, column)));
    }

    #[inline]
    pub fn tile(&self, row: usize, column: usize) -> Tile {
        self.corner.offset(column as i32, row as i32)
    }
}

#[inline]
fn ones(mut bits: u16, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize);
        bits &= bits - 1;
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

struct Viewshed {
    of: (Serial, Tile),
    /// For each row: the tiles that have been asked about, and those of them that are seen.
    rows: [[u64; 2]; WINDOW],
}

thread_local! {
    static VIEWSHEDS: RefCell<Vec<Option<Box<Viewshed>>>> = RefCell::default();
}

impl Map {
    /// Those of a patch's tiles that a man on `from` [sees](Map::sees).
    pub fn seen_in(&self, from: Tile, wanted: Patch) -> Patch {
        let traced = |row: usize, bits: u16| {
            let mut seen = 0;
            ones(bits, |column| seen |= u16::from(self.sees(from, wanted.tile(row, column))) << column);
            seen
        };
        let place = |ahead: i32| {
            usize::try_from(ahead + WINDOW as i32 / 2).ok().filter(|it| it + Patch::SIDE <= WINDOW)
        };
        let Some((left, top)) = place(wanted.corner.x - from.x).zip(place(wanted.corner.y - from.y)) else {
            return Patch { rows: std::array::from_fn(|row| traced(row, wanted.rows[row])), ..wanted };
        };
        VIEWSHEDS.with_borrow_mut(|kept| {
            kept.resize_with(1 << KEPT, || None);
            let (of, rows) = ((self.serial, from), [[0; 2]; WINDOW]);
            let key = self.serial.0 << 32 ^ (from.y as u64) << 16 ^ from.x as u64;
            let slot = &mut kept[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - KEPT)) as usize];
            let viewshed = slot.get_or_insert_with(|| Box::new(Viewshed { of, rows }));
            if viewshed.of != of {
                **viewshed = Viewshed { of, rows };
            }
            let rows = std::array::from_fn(|row| {
                let ([asked, seen], bits) = (&mut viewshed.rows[top + row], wanted.rows[row]);
                *seen |= u64::from(traced(row, bits & !(*asked >> left) as u16)) << left;
                *asked |= u64::from(bits) << left;
                bits & (*seen >> left) as u16
            });
            Patch { rows, ..wanted }
        })
    }
}
