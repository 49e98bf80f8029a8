//! A battle as a game.

use ares_command::{Advice, Instruction};
use ares_model::UnitId;

use crate::{Battle, GivenOrder, sense::Perception};

impl Battle {
    /// Takes a person's act for a unit, and records it. Says whether it could, which it cannot for a dead man, nor
    /// where [`Command::instruct`](ares_command::Command::instruct) cannot.
    pub fn instruct(&mut self, unit: UnitId, instruction: Instruction) -> bool {
        let (turn, view) = (self.turn(), self.unit(unit));
        let is_able = view.is_alive()
            || view.is_waiting() && matches!(instruction, Instruction::TakeOver | Instruction::Delegate);
        let is_taken = is_able && self.command.instruct(turn, unit, instruction.clone());
        if is_taken {
            self.given.push(GivenOrder { turn, officer: unit, order: None, instruction: Some(instruction) });
        }
        is_taken
    }

    /// The man whom a person plays.
    pub fn played(&self) -> Option<UnitId> {
        self.command.played()
    }

    /// What the AI would order in his place, if he is a living officer. Asking changes nothing.
    pub fn advice(&self) -> Option<Advice> {
        self.command.advice(self.turn(), &Perception { world: &self.world, scans: &self.scans })
    }

    /// Gives once more what was given in another battle.
    pub(crate) fn repeat(&mut self, given: &GivenOrder) {
        match &given.instruction {
            Some(instruction) => self.instruct(given.officer, instruction.clone()),
            None => self.give_order(given.officer, given.order.clone()),
        };
    }
}
