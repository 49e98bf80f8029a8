//! A battle that can be taken to any of its turns, in any of its branches.
//!
//! A turn is reached by replay from the last snapshot before it. What the user does on a turn counts as part of it:
//! coming back to that turn, he finds it done.

use std::sync::Arc;

use ares_command::{Event, EventId, Instruction, Order};
use ares_model::{Setting, Turn, UnitId};
use ares_sim::Battle;

use crate::{
    Branch, BranchError, Budget, Driver, Pattern,
    branch::{Change, Edit},
    past::{Past, origin},
    store::Store,
};

/// A battle with its past. Nothing that is asked of it changes how the battle goes, except an order or a setting.
pub struct History {
    present: Battle,
    branches: Vec<Branch>,
    current: usize,
    store: Store,
    past: Past,
    budget: Budget,
}

/// Fights one turn of a branch, and keeps what came of it.
fn fight(battle: &mut Battle, branch: &mut Branch, store: &mut Store, driver: &mut dyn Driver) -> Vec<Event> {
    battle.log_events(true);
    branch.repeat_rulings(battle);
    driver.step(battle);
    let made = branch.edits_before(battle.turn());
    branch.note(battle);
    store.note(battle, made);
    // A change of scenario would take the turn's events with it.
    let is_edited = branch.edits.get(made).is_some_and(|edit| edit.turn == battle.turn());
    let events = if is_edited { battle.events().to_vec() } else { Vec::new() };
    branch.edit(battle, made);
    events
}

/// With the default [`Budget`].
impl From<Battle> for History {
    fn from(battle: Battle) -> History {
        History::new(battle, Budget::default())
    }
}

impl History {
    /// The battle may be under way. Its earlier turns are then fought again when they are first wanted.
    pub fn new(battle: Battle, budget: Budget) -> History {
        let (turn, mut store) = (battle.turn(), Store::default());
        let (past, edits) = match (turn > Turn(0)).then(|| origin(&battle)) {
            None => (Past::Known, Vec::new()),
            Some(None) => (Past::Lost(turn), Vec::new()),
            Some(Some((mut start, edits))) => {
                start.take_deciders_of(&battle);
                store.pin(&start, 0);
                let branch = Branch::original(&start, edits.clone()).leading_to(&battle);
                branch.edit(&mut start, 0);
                (Past::Unchecked { turn, hash: battle.hash(), replay: Box::new((start, branch)) }, edits)
            }
        };
        store.pin(&battle, edits.len());
        let branches = vec![Branch::original(&battle, edits)];
        History { present: battle, branches, current: 0, store, past, budget }
    }

    /// The battle at the present turn of the present branch.
    pub fn battle(&self) -> &Battle {
        &self.present
    }

    /// The present branch.
    pub fn branch(&self) -> &Branch {
        &self.branches[self.current]
    }

    /// The original first, and the others in the order made.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// The present one's place among [`History::branches`].
    pub fn branch_index(&self) -> usize {
        self.current
    }

    /// The first turn that can be reached: 0, unless the past has turned out not to replay.
    pub fn earliest(&self) -> Turn {
        if let Past::Lost(turn) = self.past { turn } else { Turn(0) }
    }

    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// The memory that it keeps, by an estimate that errs on the large side.
    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.branches.iter().map(Branch::bytes).sum::<usize>()
    }

    fn measure_room(&mut self) {
        // A little is held back for the marks that come before the next measuring.
        let bytes = self.budget.bytes() / 32 * 31;
        self.store.room = bytes.saturating_sub(self.branches.iter().map(Branch::bytes).sum());
    }

    /// Fights again the turns before the battle was handed over, if that is still to do. Says whether it is done.
    /// What the driver calls off is taken up the next time.
    pub fn recall_past(&mut self, driver: &mut dyn Driver) -> bool {
        self.measure_room();
        let Past::Unchecked { turn, hash, replay } = &mut self.past else { return true };
        let (turn, (battle, branch)) = (*turn, &mut **replay);
        while battle.turn() < turn && battle.outcome().is_none() {
            if !driver.goes_on(battle.turn(), turn) {
                return false;
            }
            fight(battle, branch, &mut self.store, driver);
        }
        if battle.hash() == *hash {
            self.branches.iter_mut().for_each(|later| _ = later.marks.splice(0..0, branch.marks.clone()));
            self.store.unpin(turn);
            self.past = Past::Known;
        } else {
            self.store.retain(|kept| kept >= turn, usize::MAX);
            self.past = Past::Lost(turn);
        }
        true
    }

    /// The first turn whose state can be trusted so far. Its events cannot.
    fn trusted(&self) -> Turn {
        if let Past::Unchecked { turn, .. } = self.past { turn } else { self.earliest() }
    }

    /// The battle at the last snapshot that is no later than `turn`.
    fn restored(&self, turn: Turn) -> Battle {
        let snapshot = self.store.snapshot(turn).expect("the earliest turn's snapshot is pinned");
        let mut battle = snapshot.battle.clone();
        self.branch().edit(&mut battle, snapshot.edits);
        battle
    }

    fn snapshot_turn(&self, turn: Turn) -> Turn {
        self.store.snapshot(turn).map_or(Turn(0), |snapshot| snapshot.battle.turn())
    }

    /// Goes to a turn, or as near as the battle's ends allow. If the driver calls that off, it stays where it has
    /// got to, and says false.
    pub fn go_to(&mut self, turn: Turn, driver: &mut dyn Driver) -> bool {
        if turn < self.trusted() && !self.recall_past(driver) {
            return false;
        }
        let turn = turn.max(self.earliest());
        if !(self.snapshot_turn(turn)..=turn).contains(&self.present.turn()) {
            self.present = self.restored(turn);
        }
        self.fight_on(turn, &[], driver);
        self.present.turn() == turn || self.present.outcome().is_some()
    }

    /// Goes forward turn by turn until `last` is done, the battle is over, the driver calls it off, or an event
    /// matches a breakpoint. Gives that event.
    pub fn fight_on(
        &mut self,
        last: Turn,
        breakpoints: &[Pattern],
        driver: &mut dyn Driver,
    ) -> Option<Event> {
        while self.present.turn() < last
            && self.present.outcome().is_none()
            && driver.goes_on(self.present.turn(), last)
        {
            self.measure_room();
            let saved = fight(&mut self.present, &mut self.branches[self.current], &mut self.store, driver);
            let scenario = self.present.scenario();
            let breaks = |event: &&Event| breakpoints.iter().any(|pattern| pattern.matches(event, scenario));
            if let Some(event) = saved.iter().chain(self.present.events()).find(breaks) {
                return Some(event.clone());
            }
        }
        None
    }

    /// Any event of this branch, by replay if need be. None if there is no such event, if it lies in a past that
    /// does not replay, or if the driver calls the replay off.
    pub fn event(&mut self, id: EventId, driver: &mut dyn Driver) -> Option<Event> {
        let turn = id.turn();
        if turn <= self.trusted() && !self.recall_past(driver) {
            return None;
        }
        if turn <= self.earliest() || turn > self.branch().reached {
            return None;
        }
        if let Some(event) = self.store.cited(id) {
            return Some(event.clone());
        }
        let find = |events: &[Event]| events.iter().find(|event| event.id == id).cloned();
        let event = match self.store.page(turn) {
            Some(page) => find(page),
            None => {
                let before = Turn(turn.0 - 1);
                let mut battle =
                    driver.goes_on(self.snapshot_turn(before), turn).then(|| self.restored(before))?;
                let mut saved = Vec::new();
                while battle.turn() < turn && battle.outcome().is_none() {
                    driver.goes_on(battle.turn(), turn).then_some(())?;
                    saved = fight(&mut battle, &mut self.branches[self.current], &mut self.store, driver);
                }
                find(&saved).or_else(|| find(battle.events()))
            }
        }?;
        self.store.cite(&event);
        Some(event)
    }

    /// The events of this branch that are in memory, in order.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.store.pages_after(self.trusted()).flatten()
    }

    /// Whether [`History::events`] has those of every turn that has been fought.
    pub fn has_all_events(&self) -> bool {
        self.store.pages_after(self.trusted()).count() == self.branch().reached.0 as usize
    }

    /// As [`Battle::give_order`]. If later turns have been fought already, it starts a branch.
    pub fn give_order(&mut self, officer: UnitId, order: Option<Order>) -> Result<(), BranchError> {
        let words = self.present.scenario().wording();
        let label = words.unit(officer, self.present.unit(officer).rank());
        let name = match &order {
            Some(order) => format!("{label}: {} {}", order.kind, words.place(order.tile)),
            None => format!("{label} handed back"),
        };
        self.edit(Change::Order(officer, order), name, self.present.turn() < self.branch().reached)
    }

    /// As [`Battle::instruct`]. If later turns have been fought already, it starts a branch.
    pub fn instruct(&mut self, unit: UnitId, instruction: Instruction) -> Result<(), BranchError> {
        let forks = self.present.turn() < self.branch().reached;
        let label = self.present.scenario().wording().unit(unit, self.present.unit(unit).rank());
        self.edit(
            Change::Instruction(unit, instruction),
            if forks { format!("you as {label}") } else { String::new() },
            forks,
        )
    }

    /// Starts a branch in which these values hold from now on. One that has only just been started takes them too.
    pub fn set(&mut self, settings: &[Setting]) -> Result<(), BranchError> {
        let mut source = self.present.scenario().source().clone();
        settings.iter().try_for_each(|setting| source.apply(None, setting))?;
        let scenario = source.compile().into_game()?.scenario(None)?;
        let name = settings.iter().map(Setting::to_string).collect::<Vec<_>>().join(", ");
        let is_fresh = self.branch().fork == Some(self.branch().reached);
        self.edit(Change::Scenario(scenario), name, !is_fresh || self.present.turn() < self.branch().reached)
    }

    fn edit(&mut self, change: Change, name: String, forks: bool) -> Result<(), BranchError> {
        let turn = self.present.turn();
        if self.present.outcome().is_some() {
            return Err(BranchError::Over);
        }
        change.apply(&mut self.present)?;
        if forks {
            self.branches.push(self.branch().forked(turn, name));
            self.current = self.branches.len() - 1;
            self.store.retain(|kept| kept <= turn, usize::MAX);
        } else if self.branch().fork == Some(turn) && !name.is_empty() {
            self.branches[self.current].name += &format!(", {name}");
        }
        let branch = &mut self.branches[self.current];
        branch.edits.push(Arc::new(Edit { turn, change }));
        branch.outcome = self.present.outcome();
        Ok(())
    }

    /// Changes to another of the [`History::branches`], at the same turn or as near as that one has been fought.
    /// Panics if there is no such branch.
    pub fn switch_to(&mut self, branch: usize, driver: &mut dyn Driver) -> bool {
        let (edits, parting) = self.branch().shared_with(&self.branches[branch]);
        let reached = self.branches[branch].reached;
        self.store.retain(|kept| kept <= parting.min(reached), edits);
        self.current = branch;
        let turn = self.present.turn().min(reached);
        self.present = self.restored(turn);
        self.go_to(turn, driver)
    }
}
