//! Who fights the turns that a history needs.

use ares_model::Turn;
use ares_sim::Battle;

/// Fights turns for a [`History`](crate::History), and may call a long replay off.
pub trait Driver {
    /// Fights one turn. It must do so in the same way every time, with the same sense of sight.
    fn step(&mut self, battle: &mut Battle) {
        battle.step();
    }

    /// Asked before each turn on the way from `at` to `goal`.
    fn goes_on(&mut self, at: Turn, goal: Turn) -> bool;
}

/// Takes as long as it takes.
pub struct Unhurried;

impl Driver for Unhurried {
    fn goes_on(&mut self, _: Turn, _: Turn) -> bool {
        true
    }
}

/// Fights no turn, so that only what is in memory is used.
pub struct Unwilling;

impl Driver for Unwilling {
    fn goes_on(&mut self, _: Turn, _: Turn) -> bool {
        false
    }
}
