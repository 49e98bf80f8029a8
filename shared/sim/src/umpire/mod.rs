//! The umpire reads the truth at the end of each turn, and rules on the mission.
//!
//! He takes prisoners, sees who has taken each objective, fires triggers and brings troops on, and goes round again
//! while one of those may lead to another. He reaches a mind in two ways only: by the signals that written orders wait
//! for, and by messages about the objectives that a side's own men have been in.

mod arrivals;
mod objectives;
mod state;
mod surrender;
mod triggers;

use ares_command::{Command, Event, EventId, Happening};
use ares_model::{Scenario, Setting, Side, UnitId};
pub(crate) use state::{Agenda, Rulings};
pub use state::{Flag, Score};

use crate::World;

pub(crate) struct Umpire<'a> {
    scenario: &'a Scenario,
    world: &'a mut World,
    command: &'a mut Command,
    log: Option<&'a mut Vec<Event>>,
    /// The events that he has recorded this turn.
    count: u32,
    /// What triggers have set, each with its trigger's event. It is left for the battle to make.
    settings: Vec<(Setting, Option<EventId>)>,
}

impl<'a> Umpire<'a> {
    pub fn new(
        scenario: &'a Scenario,
        world: &'a mut World,
        command: &'a mut Command,
        log: Option<&'a mut Vec<Event>>,
    ) -> Umpire<'a> {
        Umpire { scenario, world, command, log, count: 0, settings: Vec::new() }
    }

    /// Gives the scenario to go on under, if a trigger has changed it.
    pub fn rule(mut self) -> Option<std::sync::Arc<Scenario>> {
        self.take_prisoners();
        loop {
            let has_taken = self.award_objectives();
            let has_fired = self.fire_triggers();
            if !(self.bring_on_troops() || has_taken || has_fired) {
                break;
            }
        }
        self.report_objectives();
        self.make_settings()
    }

    fn rulings(&mut self) -> &mut Rulings {
        &mut self.world.truth.rulings
    }

    /// Whom an event is put down to when it is nobody's doing.
    fn spokesman(&self, side: Option<Side>) -> UnitId {
        side.and_then(|side| self.scenario.army(side)).map_or(UnitId::new(0), |army| army.top)
    }

    /// `what` is called only while events are logged. With nobody in the battle there is nobody to put it down to.
    fn record(
        &mut self,
        unit: UnitId,
        causes: impl IntoIterator<Item = EventId>,
        what: impl FnOnce() -> Happening,
    ) -> Option<EventId> {
        self.count += 1;
        let id = EventId::of_umpire(self.world.truth.turn, unit, self.count);
        self.scenario.units().get(unit.index())?;
        if let Some(log) = &mut self.log {
            log.push(Event::new(id, what(), causes));
        }
        Some(id)
    }
}
