//! How a battle's mission stands, for reading.

use ares_command::EventId;
use ares_model::{Effect, Measure, Side, TriggerId, Turn};

use crate::{Battle, Flag, Reason, Score};

impl Battle {
    pub fn score(&self, side: Side) -> Score {
        self.world.score(side, self.scenario())
    }

    /// One for each of the scenario's objectives.
    pub fn flags(&self) -> &[Flag] {
        &self.world.truth.rulings.flags
    }

    /// When a trigger fired, if it has.
    pub fn fired(&self, trigger: TriggerId) -> Option<Turn> {
        self.world.truth.rulings.firing(trigger).map(|firing| firing.turn)
    }

    /// The event of that.
    pub fn firing(&self, trigger: TriggerId) -> Option<EventId> {
        self.world.truth.rulings.firing(trigger)?.event
    }

    /// The dead and the prisoners.
    pub fn losses(&self, side: Side) -> u32 {
        self.world.losses(side)
    }

    /// How many of a side have given up.
    pub fn prisoners(&self, side: Side) -> u32 {
        self.world
            .truth
            .rulings
            .prisoners
            .iter()
            .filter(|event| self.world.side(event.unit()) == side)
            .count() as u32
    }

    /// What triggers have said so far, in order, each with the only side that it was for.
    pub fn sayings(&self) -> Vec<(Turn, &str, Option<Side>)> {
        let mut firings = self.world.truth.rulings.firings.clone();
        firings.sort_by_key(|firing| firing.turn);
        let effects = firings.into_iter().flat_map(|it| {
            self.scenario().mission().trigger(it.trigger).effects.iter().map(move |effect| (it.turn, effect))
        });
        effects
            .filter_map(|(turn, effect)| {
                if let Effect::Say(text, side) = effect { Some((turn, text.as_str(), *side)) } else { None }
            })
            .collect()
    }

    /// The outcome as a sentence with no full stop, by the mission's own names.
    pub fn verdict(&self) -> Option<String> {
        let (outcome, scenario) = (self.outcome()?, self.scenario());
        let verdict =
            outcome.with_names([Side::Red, Side::Blue].map(|side| scenario.army(side)?.name.as_deref()));
        let first = outcome.winner.unwrap_or(Side::Red);
        let names_him = |(id, trigger): &(TriggerId, &ares_model::Trigger)| {
            self.fired(*id).is_some() && trigger.effects.contains(&Effect::Win(first))
        };
        let trigger = (0..).map(TriggerId::new).zip(&scenario.mission().triggers).find(names_him);
        Some(match (outcome.reason, trigger, verdict.rsplit_once(": ")) {
            (Reason::Score, ..) => {
                format!("{verdict}, {} to {}", self.score(first).total(), self.score(first.enemy()).total())
            }
            (Reason::Trigger, Some((_, trigger)), Some((result, _))) if outcome.winner.is_some() => {
                format!("{result}: \"{}\"", trigger.label.text())
            }
            _ => verdict,
        })
    }

    /// The present value of what an expectation measures.
    pub fn measure(&self, measure: Measure) -> f64 {
        match measure {
            Measure::Wins(side) => self.outcome().is_some_and(|outcome| outcome.winner == Some(side)).into(),
            Measure::Alive(side) => self.alive(side).into(),
            Measure::Losses(side) => self.losses(side).into(),
            Measure::Score(side) => self.score(side).total() as f64,
            Measure::Lives(unit) => self.unit(unit).died().is_none().into(),
            Measure::Fired(trigger) => self.fired(trigger).is_some().into(),
            _ => self.turn().0.into(),
        }
    }
}
