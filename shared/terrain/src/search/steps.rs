use std::num::NonZero;

use ares_model::{Direction, Tile};

use crate::cost::Tariff;

/// The steps from a tile that reach a neighbour for less than is `known`, clockwise from `first`, with what that costs.
/// Branch-free, because the outcome is unpredictable: all eight are priced.
#[inline(always)]
pub(crate) fn cheaper_steps(
    tariff: &Tariff,
    from: Tile,
    cost: u64,
    first: Direction,
    known: impl Fn(Tile) -> u64,
) -> Steps {
    let (footing, exits) = (tariff.footing(from), tariff.exits(from));
    let (mut costs, mut cheaper) = ([0; 8], 0_u8);
    // Written out, for the compiler does not unroll a loop so large, and only then shares the work on rows and columns.
    macro_rules! price {
        ($($direction:ident)*) => {$(
            let direction = Direction::$direction;
            let next = tariff.clamp(from.step(direction));
            costs[direction as usize] = cost + footing.step(direction, tariff.footing(next));
            cheaper |= u8::from(costs[direction as usize] < known(next)) << direction as u8;
        )*};
    }
    price!(North NorthEast East SouthEast South SouthWest West NorthWest);
    Steps { first, remaining: (cheaper & exits.bits()).rotate_right(first as u32), costs }
}

pub(crate) struct Steps {
    first: Direction,
    /// A bit for each step, clockwise from `first`.
    remaining: u8,
    costs: [u64; 8],
}

impl Iterator for Steps {
    type Item = (Direction, u64);

    #[inline]
    fn next(&mut self) -> Option<(Direction, u64)> {
        let direction = self.first.turned(NonZero::new(self.remaining)?.trailing_zeros() as i32);
        self.remaining &= self.remaining - 1;
        Some((direction, self.costs[direction as usize]))
    }
}
