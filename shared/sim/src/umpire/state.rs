//! What the umpire has ruled so far, and what he has to watch.

use std::collections::BTreeSet;

use ares_command::{EventId, Tenancy};
use ares_model::{Goal, Objective, ObjectiveId, Points, Rank, Scenario, Side, TriggerId, Turn, Unit, UnitId};
use serde::{Deserialize, Serialize};

/// How things truly stand with one objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flag {
    /// The side that its points count for.
    pub holder: Option<Side>,
    pub is_open: bool,
    /// The event by which its holder took it. None if he has had it from the start.
    pub taken: Option<EventId>,
    pub(crate) opened: Option<EventId>,
    /// The side that is alone in it and has yet to take it, and since when.
    pub claimant: Option<Side>,
    pub since: Turn,
}

impl Flag {
    fn at_the_start(objective: &Objective) -> Flag {
        Flag {
            holder: objective.held_by,
            is_open: objective.after.is_none(),
            taken: None,
            opened: None,
            claimant: None,
            since: Turn(0),
        }
    }
}

/// One side's points, by where they come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    pub objectives: Points,
    pub triggers: Points,
    /// For the enemy's losses.
    pub losses: Points,
}

impl Score {
    pub fn total(self) -> Points {
        self.objectives + self.triggers + self.losses
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Firing {
    pub trigger: TriggerId,
    pub turn: Turn,
    pub event: Option<EventId>,
}

/// The umpire's account of one side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Account {
    /// What triggers have given it, less its penalties for civilians.
    pub points: Points,
    /// Whether a trigger has said that it wins.
    pub has_won: bool,
    /// The first of its men to see an enemy.
    pub contact: Option<UnitId>,
    /// What its men have found of each objective, and what its officers have been sent of that.
    pub found: Vec<Tenancy>,
    pub sent: Vec<Tenancy>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rulings {
    /// One for each objective.
    pub flags: Vec<Flag>,
    /// In the order of the triggers.
    pub firings: Vec<Firing>,
    /// In the order in which they happened, as are the prisoners.
    pub arrivals: Vec<EventId>,
    pub prisoners: Vec<EventId>,
    /// How many settings triggers have made.
    pub settings: u32,
    pub red: Account,
    pub blue: Account,
}

impl Rulings {
    /// Fills in the objectives as they start, unless they are there.
    pub fn begin(&mut self, scenario: &Scenario) {
        if self.flags.is_empty() {
            self.flags = scenario.objectives().iter().map(Flag::at_the_start).collect();
            let all = (0..).map(ObjectiveId::new).zip(scenario.objectives());
            let known: Vec<Tenancy> =
                all.map(|(id, objective)| Tenancy::at_the_start(id, objective)).collect();
            for account in [&mut self.red, &mut self.blue] {
                (account.found, account.sent) = (known.clone(), known.clone());
            }
        }
    }

    pub fn account(&self, side: Side) -> &Account {
        if side == Side::Red { &self.red } else { &self.blue }
    }

    pub fn account_mut(&mut self, side: Side) -> &mut Account {
        if side == Side::Red { &mut self.red } else { &mut self.blue }
    }

    pub fn firing(&self, trigger: TriggerId) -> Option<Firing> {
        self.firings
            .binary_search_by_key(&trigger, |firing| firing.trigger)
            .ok()
            .map(|place| self.firings[place])
    }

    /// Whether a battle of this scenario could have come to it.
    pub fn is_sound(&self, scenario: &Scenario) -> bool {
        const MOST_POINTS: Points = 1 << 48;
        let objectives = scenario.objectives().len();
        let is_whole = |list: &[Tenancy]| list.iter().map(|word| word.objective.index()).eq(0..objectives);
        self.flags.len() == objectives
            && self.firings.is_sorted_by(|a, b| a.trigger < b.trigger)
            && self.firings.iter().all(|firing| firing.trigger.index() < scenario.mission().triggers.len())
            && [&self.red, &self.blue].iter().all(|it| {
                is_whole(&it.found) && is_whole(&it.sent) && (-MOST_POINTS..MOST_POINTS).contains(&it.points)
            })
    }
}

/// What there is for the umpire to watch. It follows from the scenario, and is empty in a plain battle.
#[derive(Debug)]
pub(crate) struct Agenda {
    /// Those that count for anything, or that something may wait for.
    pub objectives: Vec<ObjectiveId>,
    /// The officers who have an arrival of their own.
    pub latecomers: Vec<UnitId>,
    /// The triggers that written orders name.
    pub signals: BTreeSet<TriggerId>,
    /// The officers who may play for the score by themselves.
    pub scorers: Vec<UnitId>,
    pub is_empty: bool,
}

impl Agenda {
    pub fn of(scenario: &Scenario) -> Agenda {
        let mission = scenario.mission();
        let counts = |id: &ObjectiveId| {
            scenario.objectives()[id.index()].points > 0 || !mission.objectives[id.index()].id.is_empty()
        };
        let objectives: Vec<ObjectiveId> =
            (0..mission.objectives.len()).map(ObjectiveId::new).filter(counts).collect();
        let units = || (0..).map(UnitId::new).zip(scenario.units());
        let latecomers: Vec<UnitId> =
            units().filter(|(_, unit)| unit.arrival.is_some()).map(|(id, _)| id).collect();
        let tops = scenario
            .armies()
            .iter()
            .filter(|army| army.goal == Goal::Score && scenario.unit(army.top).goal.is_none());
        let is_under_a_general = |unit: &Unit| unit.rank == Rank::Colonel && unit.commander.is_some();
        let inherited =
            |unit: &Unit| Some(scenario.army(unit.side).filter(|_| is_under_a_general(unit))?.goal);
        let colonels = units()
            .filter(|(_, unit)| unit.goal.or_else(|| inherited(unit)) == Some(Goal::Score))
            .map(|(id, _)| id);
        Agenda {
            is_empty: objectives.is_empty()
                && latecomers.is_empty()
                && mission.triggers.is_empty()
                && !scenario.armies().iter().any(|army| army.surrenders),
            objectives,
            latecomers,
            signals: scenario
                .units()
                .iter()
                .flat_map(|unit| &unit.orders)
                .flat_map(|order| order.signals())
                .collect(),
            scorers: tops.map(|army| army.top).chain(colonels).collect(),
        }
    }
}
