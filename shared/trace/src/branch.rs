//! One way that a battle goes: what the user changed on which turns, and what came of it.

use std::sync::Arc;

use ares_command::{Instruction, Order, Ruling};
use ares_model::{Problems, Scenario, ScenarioError, SettingError, Side, Turn, UnitId};
use ares_sim::{Battle, Outcome, ResumeError};

use crate::Mark;

/// Why a battle cannot be changed so.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BranchError {
    #[error("the battle is over; go back to an earlier turn first")]
    Over,
    #[error("only a living officer takes orders")]
    NoOfficer,
    #[error("he cannot do that now")]
    Unable,
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Invalid(#[from] Problems),
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    #[error(transparent)]
    Resume(#[from] ResumeError),
}

/// Something that the user did when a turn was done.
pub(crate) struct Edit {
    pub turn: Turn,
    pub change: Change,
}

pub(crate) enum Change {
    Order(UnitId, Option<Order>),
    Instruction(UnitId, Instruction),
    Scenario(Arc<Scenario>),
}

impl Change {
    pub fn apply(&self, battle: &mut Battle) -> Result<(), BranchError> {
        match self {
            Change::Order(officer, order) => {
                battle.give_order(*officer, order.clone()).then_some(()).ok_or(BranchError::NoOfficer)
            }
            Change::Instruction(unit, instruction) => {
                battle.instruct(*unit, instruction.clone()).then_some(()).ok_or(BranchError::Unable)
            }
            Change::Scenario(scenario) => {
                let mut changed = battle.with_scenario(scenario.clone())?;
                changed.take_deciders_of(battle);
                *battle = changed;
                Ok(())
            }
        }
    }
}

/// One way that a battle goes, as far as it has been fought.
#[derive(Clone)]
pub struct Branch {
    pub(crate) name: String,
    pub(crate) fork: Option<Turn>,
    /// In the order made. Branches share those from before they part.
    pub(crate) edits: Vec<Arc<Edit>>,
    pub(crate) reached: Turn,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) marks: Vec<Mark>,
    strengths: Vec<(Turn, [u32; 2])>,
    /// What deciders ruled up to a turn. A turn that is fought again goes by these, for a decider may not repeat itself.
    rulings: Vec<Ruling>,
    ruled_until: Turn,
}

impl Branch {
    /// The way that a battle has gone up to its present turn, but for the marks.
    pub(crate) fn original(battle: &Battle, edits: Vec<Arc<Edit>>) -> Branch {
        let mut alive = [0; 2];
        battle.units().for_each(|unit| alive[unit.start().side.index()] += 1);
        let mut deaths: Vec<_> =
            battle.units().filter_map(|unit| Some((unit.died()?, unit.start().side))).collect();
        deaths.sort_unstable();
        let mut strengths = vec![(Turn(0), alive)];
        for losses in deaths.chunk_by(|a, b| a.0 == b.0) {
            losses.iter().for_each(|(_, side)| alive[side.index()] -= 1);
            strengths.push((losses[0].0, alive));
        }
        let (reached, outcome) = (battle.turn(), battle.outcome());
        Branch {
            name: "original".into(),
            fork: None,
            edits,
            reached,
            outcome,
            marks: Vec::new(),
            strengths,
            rulings: battle.command().rulings().to_vec(),
            ruled_until: reached,
        }
    }

    /// This branch, which is to be fought up to where a `later` battle stands.
    pub(crate) fn leading_to(self, later: &Battle) -> Branch {
        Branch { rulings: later.command().rulings().to_vec(), ruled_until: later.turn(), ..self }
    }

    /// Has a battle's next turn go as it did before, if it has been fought.
    pub(crate) fn repeat_rulings(&self, battle: &mut Battle) {
        let next = battle.turn() + 1;
        if next <= self.ruled_until {
            let onward = &self.rulings[self.rulings.partition_point(|ruling| ruling.turn < next)..];
            battle.repeat_rulings(&onward[..onward.partition_point(|ruling| ruling.turn == next)]);
        }
    }

    /// This branch up to a turn, and no further.
    pub(crate) fn forked(&self, turn: Turn, name: String) -> Branch {
        let mut branch = Branch { name, fork: Some(turn), reached: turn, outcome: None, ..self.clone() };
        branch.edits.retain(|edit| edit.turn <= turn);
        branch.marks.retain(|mark| mark.event.turn() <= turn);
        branch.rulings.retain(|ruling| ruling.turn <= turn);
        branch.ruled_until = turn;
        branch.strengths.retain(|&(at, _)| at <= turn);
        branch
    }

    /// Takes in the turn that has just been fought, unless it has been fought before.
    pub(crate) fn note(&mut self, battle: &Battle) {
        if battle.turn() <= self.reached {
            return;
        }
        (self.reached, self.outcome) = (battle.turn(), battle.outcome());
        self.marks.extend(Mark::of_turn(battle));
        if battle.turn() > self.ruled_until {
            self.rulings.extend(battle.command().rulings().iter().skip(self.rulings.len()));
            self.ruled_until = battle.turn();
        }
        let alive = [Side::Red, Side::Blue].map(|side| battle.alive(side));
        if self.strengths.last().is_none_or(|&(_, before)| before != alive) {
            self.strengths.push((battle.turn(), alive));
        }
    }

    /// How many edits were made before this turn was done.
    pub(crate) fn edits_before(&self, turn: Turn) -> usize {
        self.edits.partition_point(|edit| edit.turn < turn)
    }

    /// Makes the edits of a battle's present turn, but for those among the first so many.
    pub(crate) fn edit(&self, battle: &mut Battle, made: usize) {
        let turn = battle.turn();
        for edit in self.edits[made..].iter().take_while(|edit| edit.turn == turn) {
            // It worked when it was first made. If it fails in a dump's past, the hash will show that.
            _ = edit.change.apply(battle);
        }
    }

    /// How many edits two branches share, and the last turn that is the same in both.
    pub(crate) fn shared_with(&self, other: &Branch) -> (usize, Turn) {
        let edits = self.edits.iter().zip(&other.edits).take_while(|(a, b)| Arc::ptr_eq(a, b)).count();
        let parting = [self, other].into_iter().filter_map(|branch| Some(branch.edits.get(edits)?.turn));
        (edits, parting.min().unwrap_or(Turn(u32::MAX)))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.marks.capacity() * size_of::<Mark>()
            + self.rulings.capacity() * size_of::<Ruling>()
            + self.strengths.capacity() * size_of::<(Turn, [u32; 2])>()
    }

    /// What was changed, such as `red.lag=10`, or `original`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The last turn that it has in common with the branch that it came from.
    pub fn fork(&self) -> Option<Turn> {
        self.fork
    }

    /// The furthest that it has been fought.
    pub fn reached(&self) -> Turn {
        self.reached
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// In the order of their turns.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The living of red and blue, at turn 0 and after each loss.
    pub fn strengths(&self) -> &[(Turn, [u32; 2])] {
        &self.strengths
    }
}
