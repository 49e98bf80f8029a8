//! Chance, drawn from the seed, a unit's id and the turn. No stream is shared, so nothing that happens
//! elsewhere can shift a man's luck.

use ares_model::Turn;

/// What a draw is for. Draws for different purposes are independent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lot {
    Hit,
    Tile,
    Rhythm,
    Target,
    Step,
    Search,
    Scatter,
    Blast,
    Mine,
}

/// One unit's luck in one battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Luck(u64);

/// The finishing step of SplitMix64: each bit of the input moves half the bits of the output.
#[inline]
fn scramble(mut bits: u64) -> u64 {
    bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Luck {
    pub fn new(seed: u64, unit_id: &str) -> Luck {
        unit_id.bytes().fold(Luck(scramble(seed)), |luck, byte| luck.with(byte.into()))
    }

    /// Independent luck for each of several things in one turn.
    #[inline]
    pub fn with(self, thing: u64) -> Luck {
        Luck(scramble(self.0 ^ thing))
    }

    #[inline]
    pub fn bits(self, lot: Lot, turn: Turn) -> u64 {
        self.with(u64::from(turn.0) << 8 | lot as u64).0
    }

    /// Evenly from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(self, lot: Lot, turn: Turn) -> f32 {
        (self.bits(lot, turn) >> 40) as f32 / (1 << 24) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_are_even_and_independent_between_neighbouring_ids() {
        let hits = |id: &str, turn| Luck::new(7, id).fraction(Lot::Hit, Turn(turn)) < 0.3;
        let alone = (0..20_000).filter(|&turn| hits("r1", turn)).count();
        let both = (0..20_000).filter(|&turn| hits("r1", turn) && hits("r2", turn)).count();
        assert!((5800..6200).contains(&alone), "{alone}");
        assert!((1650..1950).contains(&both), "{both}");
    }
}
