//! A battle's history, made only when it is first asked for, so that stepping costs no more than `run` does.

use std::sync::Arc;

use ares_model::{Turn, UnitId};
use ares_sim::Battle;
use ares_trace::{History, Story, Unhurried};

#[derive(Default)]
pub struct Past {
    /// A dump's battle as it was read. What came after is known even if what came before does not replay.
    read: Option<Arc<Battle>>,
    /// With the number of given orders that it has had.
    history: Option<(History, usize)>,
}

/// A copy finds its history again when it needs it.
impl Clone for Past {
    fn clone(&self) -> Past {
        Past { read: self.read.clone(), history: None }
    }
}

impl Past {
    pub fn of(battle: &Battle) -> Past {
        Past { read: (battle.turn() > Turn(0)).then(|| Arc::new(battle.clone())), history: None }
    }

    /// Brought up to the battle as it is now, and then taken to a turn.
    fn at(&mut self, turn: Turn, now: &Battle) -> &mut History {
        let (history, had) = self.history.get_or_insert_with(|| {
            let start = self.read.as_deref().unwrap_or(now);
            (History::from(start.clone()), start.given_orders().len())
        });
        for given in &now.given_orders()[*had..] {
            history.go_to(given.turn, &mut Unhurried);
            let taken = match given.instruction.clone() {
                Some(instruction) => history.instruct(given.officer, instruction),
                None => history.give_order(given.officer, given.order.clone()),
            };
            taken.expect("the same battle took it on the same turn");
        }
        *had = now.given_orders().len();
        history.go_to(turn, &mut Unhurried);
        history
    }

    /// With the battle on that turn. None if the turn cannot be brought back.
    pub fn story(&mut self, unit: UnitId, turn: Turn, now: &Battle) -> Option<(Story, &Battle)> {
        let history = self.at(turn, now);
        (history.battle().turn() == turn).then(|| (history.story(unit, &mut Unhurried), history.battle()))
    }

    /// Has `take` look at the battle after each turn since this one, as far as they can be brought back.
    pub fn replay(&mut self, since: Turn, now: &Battle, mut take: impl FnMut(&Battle)) {
        let history = self.at(since, now);
        while history.battle().turn() < now.turn() && history.battle().outcome().is_none() {
            history.fight_on(history.battle().turn() + 1, &[], &mut Unhurried);
            take(history.battle());
        }
    }
}
