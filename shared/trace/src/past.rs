//! What came before a battle that was handed over under way, such as one from a dump.
//!
//! It is fought again from its first scenario with the orders that were given and what any `Decider` ruled. That is
//! believed only if it arrives at the same hash, which it does not under other rules or with other eyes.

use std::sync::Arc;

use ares_model::Turn;
use ares_sim::{Battle, StateHash};

use crate::{
    Branch,
    branch::{Change, Edit},
};

pub(crate) enum Past {
    Known,
    /// The battle was handed over on this turn, and the replay has yet to get there.
    Unchecked {
        turn: Turn,
        hash: StateHash,
        replay: Box<(Battle, Branch)>,
    },
    /// Nothing before this turn can be had.
    Lost(Turn),
}

/// The battle at turn 0, and all that the user has done to it since. None if an earlier scenario does not compile.
pub(crate) fn origin(battle: &Battle) -> Option<(Battle, Vec<Arc<Edit>>)> {
    let earlier = battle.earlier_scenarios();
    let compiled = earlier.iter().map(|it| it.source.compile().into_game().ok()?.scenario(None).ok());
    let mut scenarios = compiled.collect::<Option<Vec<_>>>()?.into_iter().chain([battle.scenario().clone()]);
    let first = scenarios.next().filter(|_| !earlier.is_empty());
    let start =
        first.map_or_else(|| battle.restarted(battle.seed()), |first| Battle::new(first, battle.seed()));

    // A change of the lag holds for the orders after it, even on its own turn.
    let orders = battle.given_orders().iter().enumerate().map(|(number, given)| {
        let change = match given.instruction.clone() {
            Some(instruction) => Change::Instruction(given.officer, instruction),
            None => Change::Order(given.officer, given.order.clone()),
        };
        (number, Edit { turn: given.turn, change })
    });
    // A trigger makes its own changes again.
    let changes = earlier.iter().zip(scenarios).filter(|(it, _)| !it.by_trigger);
    let changes =
        changes.map(|(it, next)| (it.orders, Edit { turn: it.until, change: Change::Scenario(next) }));
    let mut edits: Vec<(usize, Edit)> = changes.chain(orders).collect();
    edits.sort_by_key(|(orders_before, edit)| (edit.turn, *orders_before));
    let edits: Vec<Arc<Edit>> = edits.into_iter().map(|(_, edit)| Arc::new(edit)).collect();
    let fits = edits.last().is_none_or(|edit| edit.turn <= battle.turn());
    fits.then_some((start, edits))
}
