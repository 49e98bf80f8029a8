//! A story while it is being written.

use std::{collections::BTreeSet, sync::Arc};

use ares_command::{Event, EventId, Happening};
use ares_model::{Scenario, Tile, Turn, UnitId};

use super::{Chapter, Step, Story};
use crate::{
    Driver, History, Sentence,
    clause::{changes_rank, clause},
    words::Words,
};

pub(super) struct Teller<'a> {
    pub history: &'a mut History,
    driver: &'a mut dyn Driver,
    pub scenario: Arc<Scenario>,
    /// Whether to list all the reports behind a decision, and not only a few.
    pub is_thorough: bool,
    /// Only the first decision is told in full. The links to the others lead to theirs.
    pub has_weighed: bool,
    /// Likewise, only the first evidence has chapters of its own.
    pub has_shown_evidence: bool,
    chapters: Vec<Chapter>,
    /// The heading of a chapter that has no step yet.
    heading: Option<Sentence>,
    told: BTreeSet<EventId>,
    /// The latest turn whose events could not be had.
    gap: Option<Turn>,
}

impl<'a> Teller<'a> {
    pub fn new(history: &'a mut History, driver: &'a mut dyn Driver, is_thorough: bool) -> Teller<'a> {
        Teller {
            scenario: history.battle().scenario().clone(),
            history,
            driver,
            is_thorough,
            has_weighed: false,
            has_shown_evidence: false,
            chapters: Vec::new(),
            heading: None,
            told: BTreeSet::new(),
            gap: None,
        }
    }

    pub fn find(&mut self, id: EventId) -> Option<Event> {
        let event = self.history.event(id, self.driver);
        if event.is_none() {
            self.gap = self.gap.max(Some(id.turn()));
        }
        event
    }

    pub fn words(&self) -> Words<'_> {
        Words::of(&self.scenario)
    }

    fn sentence(&self, template: &str, units: &[UnitId]) -> Sentence {
        Sentence::new(template, units, &self.scenario, Some(self.history.battle()))
    }

    pub fn has_told(&self, id: EventId) -> bool {
        self.told.contains(&id)
    }

    pub fn pass_over(&mut self, id: EventId) {
        self.told.insert(id);
    }

    /// The next step starts a chapter, unless the last one has this heading.
    pub fn chapter(&mut self, template: &str, units: &[UnitId]) {
        let heading = self.sentence(template, units);
        self.heading = self.chapters.last().is_none_or(|last| last.heading != heading).then_some(heading);
    }

    pub fn say(&mut self, template: &str, units: &[UnitId]) -> &mut Step {
        self.add(self.sentence(template, units))
    }

    fn add(&mut self, text: Sentence) -> &mut Step {
        if self.heading.is_some() || self.chapters.is_empty() {
            self.chapters
                .push(Chapter { heading: self.heading.take().unwrap_or_default(), steps: Vec::new() });
        }
        let last = self.chapters.len() - 1;
        let steps = &mut self.chapters[last].steps;
        steps.push(Step { text, link: None, place: None, weighing: None });
        let last = steps.len() - 1;
        &mut steps[last]
    }

    /// A step that says when an event happened and what it was. `more` follows that sentence.
    pub fn narrate(&mut self, event: &Event, more: &str) -> &mut Step {
        self.told.insert(event.id);
        let (clause, units) = clause(event, &self.scenario);
        let template = format!("{} {clause}. {more}", self.words().opening(event.turn));
        let battle = Some(self.history.battle()).filter(|_| !changes_rank(event));
        let step = self.add(Sentence::new(template.trim_end(), &units, &self.scenario, battle));
        (step.link, step.place) = (Some(event.id), place(&event.what));
        step
    }

    pub fn finish(mut self, unit: UnitId, turn: Turn) -> Story {
        if let Some(gap) = self.gap {
            let earliest = self.history.earliest();
            self.chapter("What is missing", &[]);
            let excuse = if gap <= earliest && earliest > Turn(0) {
                format!(
                    "The rest happened by turn {earliest}, where the dump begins. Fought again from the start, \
                     the battle does not arrive at that dump, so its past is not known."
                )
            } else {
                format!("Part of this lies on turn {gap} or before, which has yet to be replayed.")
            };
            self.say(&excuse, &[]);
        }
        let title = self.sentence(&format!("@ {}", self.words().when(turn)), &[unit]);
        let (template, units) = super::gist::gist(unit, &self.chapters);
        let gist = self.sentence(&template, &units);
        Story { unit, turn, title, gist, chapters: self.chapters, is_whole: self.gap.is_none() }
    }
}

fn place(what: &Happening) -> Option<Tile> {
    match what {
        Happening::Sighted { tile, .. }
        | Happening::Briefed { tile, .. }
        | Happening::Informed { tile, .. }
        | Happening::Arrived { tile, .. }
        | Happening::Undertook { tile, .. }
        | Happening::Ordered { tile, .. } => Some(*tile),
        Happening::Decided { reasoning, .. } => match reasoning.method {
            ares_command::Method::Odds { enemy_at, .. } => Some(enemy_at),
            _ => None,
        },
        _ => None,
    }
}
