//! The battles that have been fought, by variation.

use std::collections::BTreeMap;

use ares_model::{Points, Side, Turn};
use ares_sim::{Battle, RULES_VERSION, Reason};

use crate::{Experiment, Trial, experiment::BattleKey, file::as_read};

/// The `reason` of a battle that could go on.
pub(crate) const STOPPED: &str = "stopped";

/// The key that tells apart variations which have the same values, but come from different files.
pub(crate) const FILE: &str = "file";

/// How one battle went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    pub trial: Trial,
    /// None for a draw or an unfinished battle.
    pub winner: Option<Side>,
    pub turns: Turn,
    pub(crate) reason: Box<str>,
    pub(crate) first_contact: Option<Turn>,
    pub(crate) hash: Box<str>,
    pub(crate) alive: [u32; 2],
    pub(crate) men: [u32; 2],
    pub(crate) rules_version: u32,
    pub(crate) scores: Option<[Points; 2]>,
}

impl Row {
    pub(crate) fn of(trial: Trial, battle: &Battle) -> Row {
        let (outcome, sides) = (battle.outcome(), [Side::Red, Side::Blue]);
        let men = |side| battle.scenario().units().iter().filter(|unit| unit.side == side).count() as u32;
        Row {
            trial,
            winner: outcome.and_then(|outcome| outcome.winner),
            turns: battle.turn(),
            reason: outcome.map_or(STOPPED, |outcome| outcome.reason.word()).into(),
            first_contact: battle.first_contact(),
            hash: battle.hash().to_string().into(),
            alive: sides.map(|side| battle.alive(side)),
            men: sides.map(men),
            rules_version: RULES_VERSION,
            scores: battle.scenario().has_a_score().then(|| sides.map(|side| battle.score(side).total())),
        }
    }

    /// Of nine men a side, the winners lose two and the losers all.
    #[cfg(test)]
    pub(crate) fn won_by(trial: Trial, winner: Side) -> Row {
        Row {
            trial,
            winner: Some(winner),
            turns: Turn(1),
            reason: "destroyed".into(),
            first_contact: None,
            hash: "".into(),
            alive: [Side::Red, Side::Blue].map(|side| if side == winner { 7 } else { 0 }),
            men: [9, 9],
            rules_version: 1,
            scores: None,
        }
    }

    pub fn survivors(&self, side: Side) -> u32 {
        self.alive[side.index()]
    }

    pub fn losses(&self, side: Side) -> u32 {
        self.men[side.index()].saturating_sub(self.survivors(side))
    }

    /// None unless the scenario has a score.
    pub fn score(&self, side: Side) -> Option<Points> {
        Some(self.scores?[side.index()])
    }

    /// Whether time ran out with nothing decided.
    pub fn is_unfinished(&self) -> bool {
        [STOPPED, Reason::TurnLimit.word()].contains(&&*self.reason)
    }
}

/// Rows by variation, with no battle twice.
#[derive(Clone, Debug, Default)]
pub struct Results {
    pub(crate) keys: Vec<String>,
    pub(crate) groups: Vec<Group>,
}

/// The rows of one variation.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// One for each key.
    pub values: Vec<String>,
    pub setup: String,
    pub rows: BTreeMap<BattleKey, Row>,
}

impl Group {
    pub fn is_on_maps(&self) -> bool {
        self.rows.values().next().is_some_and(|row| row.trial.map.is_some())
    }

    /// The battles that both have fought, in the order of their seeds.
    pub fn paired_with<'a>(&'a self, other: &'a Group) -> impl Iterator<Item = [&'a Row; 2]> {
        // Were only one of them fought both ways round, their rates would not be of the same thing.
        let swaps = |group: &Group| group.rows.keys().any(|&(.., swapped)| swapped);
        let rows = (swaps(self) == swaps(other)).then_some(&self.rows).into_iter().flatten();
        rows.filter_map(|(battle, row)| Some([row, other.rows.get(battle)?]))
    }
}

impl Results {
    /// The variations of an experiment, with no rows yet.
    pub fn of(experiment: &Experiment) -> Results {
        let groups = experiment.variants.iter().map(|variant| Group {
            values: variant.values.iter().map(|value| as_read(value)).collect(),
            setup: variant.setup.clone(),
            rows: BTreeMap::new(),
        });
        let keys = experiment.plan().factors.iter().map(|factor| factor.key.clone()).collect();
        Results { keys, groups: groups.collect() }
    }

    /// Takes a row of the experiment that these are the results of.
    pub fn add(&mut self, row: Row) {
        self.groups[row.trial.variation].rows.insert(row.trial.battle(), row);
    }

    pub fn contains(&self, trial: Trial) -> bool {
        self.groups.get(trial.variation).is_some_and(|it| it.rows.contains_key(&trial.battle()))
    }

    /// Variation by variation, each in the order of its seeds.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.groups.iter().flat_map(|group| group.rows.values())
    }
}
