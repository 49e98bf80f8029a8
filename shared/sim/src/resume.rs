//! Going on from a battle's state: one read from a dump, or the present one under a changed scenario.

use std::sync::Arc;

use ares_command::{Letter, Mind, Network};
use ares_model::{Document, Scenario, Turn, Unit, limits};
use ares_terrain::Map;

use crate::{Battle, GivenOrder, Outcome, world::Truth};

/// Why a battle cannot go on from a state.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    #[error("a battle under way cannot gain, lose or rearrange units")]
    OtherUnits,
    #[error("a battle under way cannot move to other ground")]
    OtherGround,
    #[error(
        "the start of {0} is past: a place, a facing, `dug-in`, an arrival, intel and written orders can change only at turn 0"
    )]
    OtherStart(String),
    #[error("{0}")]
    Unsound(String),
}

/// A scenario that a battle was fought under until another took its place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EarlierScenario {
    pub source: Document,
    /// The last turn under it.
    pub until: Turn,
    /// How many of [`Battle::given_orders`] had been given by then. It tells which came first on that turn.
    pub orders: usize,
    /// Whether a trigger ended it, and not the user. Triggers may have changed its successor since.
    pub by_trigger: bool,
}

/// All that a battle has beyond its scenario and seed.
pub(crate) struct State {
    pub truth: Truth,
    pub minds: Vec<Mind>,
    pub letters: Vec<Letter>,
    pub network: Network,
    pub given: Vec<GivenOrder>,
}

impl Battle {
    /// This battle as it stands, to go on under a scenario with the same units and ground but other values.
    ///
    /// Wounds keep their share of a changed `health`. At turn 0 it is as if the battle had started so.
    /// Deciders are not carried over.
    pub fn with_scenario(&self, scenario: Arc<Scenario>) -> Result<Battle, ResumeError> {
        let (old, turn) = (self.scenario(), self.turn());
        check_cast(old, &scenario)?;

        let mut next = if turn == Turn(0) {
            let mut next = Battle::on_map(scenario.clone(), self.map_for(&scenario), self.seed());
            self.given.iter().for_each(|given| next.repeat(given));
            next
        } else {
            check_starts(old, &scenario)?;
            let mut next = self.resumed_under(scenario)?;
            next.earlier = self.earlier.clone();
            let orders = self.given.len();
            let had_effect = self
                .earlier
                .last()
                .is_none_or(|last| last.by_trigger || (last.until, last.orders) < (turn, orders));
            if had_effect && old.source() != next.scenario().source() {
                next.earlier.push(EarlierScenario {
                    source: old.source().clone(),
                    until: turn,
                    orders,
                    by_trigger: false,
                });
            }
            next
        };
        next.log_events(self.events.is_some());
        Ok(next)
    }

    fn map_for(&self, scenario: &Scenario) -> Arc<Map> {
        if self.scenario().rules() == scenario.rules() {
            self.world.whole_map.clone()
        } else {
            Arc::new(Map::of(scenario))
        }
    }

    pub(crate) fn resumed_under(&self, scenario: Arc<Scenario>) -> Result<Battle, ResumeError> {
        let mut state = self.state();
        // Objectives that the umpire does not watch may come and go.
        if self.world.kits.agenda.objectives.is_empty()
            && self.scenario().objectives().len() != scenario.objectives().len()
        {
            state.truth.rulings.flags.clear();
        }
        for (body, (was, is)) in
            state.truth.bodies.iter_mut().zip(self.scenario().units().iter().zip(scenario.units()))
        {
            body.health *= is.traits.health / was.traits.health;
        }
        Battle::resumed(scenario.clone(), self.map_for(&scenario), self.seed(), state)
    }

    /// Oldest first.
    pub fn earlier_scenarios(&self) -> &[EarlierScenario] {
        &self.earlier
    }

    fn state(&self) -> State {
        State {
            truth: self.world.truth.clone(),
            minds: self.units().map(|unit| unit.mind().clone()).collect(),
            letters: self.command.letters().cloned().collect(),
            network: self.command.network(),
            given: self.given.clone(),
        }
    }

    /// The state must have a body and an exertion for each unit.
    pub(crate) fn resumed(
        scenario: Arc<Scenario>,
        map: Arc<Map>,
        seed: u64,
        state: State,
    ) -> Result<Battle, ResumeError> {
        let State { mut truth, minds, letters, network, given } = state;
        truth.rulings.begin(&scenario);
        if !truth.rulings.is_sound(&scenario) {
            return Err(ResumeError::Unsound(
                "its objectives and triggers are not those of the scenario".into(),
            ));
        }
        if truth.turn.0 > limits::TURNS {
            return Err(ResumeError::Unsound(format!("it is past the limit of {} turns", limits::TURNS)));
        }
        if truth.shots.max(truth.unit_turns) > u64::from(truth.turn.0) * truth.bodies.len() as u64 {
            return Err(ResumeError::Unsound("its men have done more than they have had turns for".into()));
        }
        let mut records = scenario.units().iter().zip(&truth.exertions);
        if let Some((unit, _)) = records.find(|(_, exertion)| !exertion.record.is_within(truth.turn)) {
            return Err(ResumeError::Unsound(format!("{} has done more than he has had turns for", unit.id)));
        }
        if !truth.field.is_sound(scenario.ground()) {
            return Err(ResumeError::Unsound(
                "its shells, smoke or holes are such as no battle leaves".into(),
            ));
        }
        let mut battle = Battle::on_map(scenario.clone(), map, seed);
        battle.world.restore(truth).map_err(|unit| {
            ResumeError::Unsound(format!("{} is off the map, or on another's tile", scenario.unit(unit).id))
        })?;
        (battle.command.restore(minds, letters, network))
            .map_err(|unsound| ResumeError::Unsound(scenario.with_unit_ids(|| unsound.to_string())))?;
        battle.given = given;
        battle.outcome = Outcome::judge(&scenario, &battle.world);
        Ok(battle)
    }
}

fn check_cast(old: &Scenario, new: &Scenario) -> Result<(), ResumeError> {
    let role = |unit: &Unit| (unit.id.clone(), unit.side, unit.rank, unit.commander);
    if !old.units().iter().map(role).eq(new.units().iter().map(role)) {
        return Err(ResumeError::OtherUnits);
    }
    if old.ground() == new.ground() { Ok(()) } else { Err(ResumeError::OtherGround) }
}

/// What has had its effect already cannot be changed, and it would mislead to accept it.
fn check_starts(old: &Scenario, new: &Scenario) -> Result<(), ResumeError> {
    let mut units = old.units().iter().zip(new.units());
    if let Some((unit, _)) = units.find(|(a, b)| {
        (a.tile, a.facing, a.traits.dug_in, a.arrival, &a.orders)
            != (b.tile, b.facing, b.traits.dug_in, b.arrival, &b.orders)
    }) {
        return Err(ResumeError::OtherStart(format!("`{}`", unit.id)));
    }
    match old.armies().iter().zip(new.armies()).find(|(a, b)| a.intel != b.intel) {
        Some((army, _)) => Err(ResumeError::OtherStart(format!("the {} army", army.side))),
        None => Ok(()),
    }
}
