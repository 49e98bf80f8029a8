//! Events in plain words.

use std::{fmt, ops::Range};

use ares_command::Event;
use ares_model::{Scenario, UnitId, Wording};

use ares_sim::Battle;

use crate::{
    clause::{changes_rank, clause},
    words::unquoted,
};

/// Plain text that knows which of its parts are units' names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence {
    text: String,
    names: Vec<(Range<usize>, UnitId)>,
    /// Where the full stop of its first sentence is, if another follows.
    first_stop: Option<usize>,
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Sentence {
    /// Each `@` of the template becomes the next unit's name, by the rank that he has in the `battle` if there is one.
    pub(crate) fn new(
        template: &str,
        units: &[UnitId],
        scenario: &Scenario,
        battle: Option<&Battle>,
    ) -> Sentence {
        let (mut sentence, mut units, wording) = (Sentence::default(), units.iter(), scenario.wording());
        for words in template.split('@') {
            let is_at_the_start = sentence.text.is_empty();
            let read = |words| {
                if is_at_the_start { Wording::at_the_start(&unquoted(words)) } else { unquoted(words) }
            };
            if let Some((first, _)) = words.split_once(". ") {
                sentence.first_stop.get_or_insert(sentence.text.len() + read(first).len());
            }
            sentence.text += &read(words);
            if let Some(&unit) = units.next() {
                let start = sentence.text.len();
                let name = wording
                    .unit(unit, battle.map_or(scenario.unit(unit).rank, |battle| battle.unit(unit).rank()));
                // An id keeps its spelling.
                let name =
                    if start == 0 && scenario.is_a_mission() { Wording::at_the_start(&name) } else { name };
                sentence.text += &name.replace(char::is_control, " ");
                sentence.names.push((start..sentence.text.len(), unit));
            }
        }
        sentence
    }

    /// What happened, without the turn. Each man has the rank that he started with.
    pub fn of(event: &Event, scenario: &Scenario) -> Sentence {
        let (template, units) = clause(event, scenario);
        Sentence::new(&format!("{template}."), &units, scenario, None)
    }

    /// Likewise, but each man has the rank that he has now, except in the news of his promotion.
    pub fn in_battle(event: &Event, battle: &Battle) -> Sentence {
        let (template, units) = clause(event, battle.scenario());
        Sentence::new(
            &format!("{template}."),
            &units,
            battle.scenario(),
            Some(battle).filter(|_| !changes_rank(event)),
        )
    }

    /// Its first sentence, without the full stop.
    pub(crate) fn first(&self) -> Sentence {
        let end = self.first_stop.unwrap_or(self.text.strip_suffix('.').unwrap_or(&self.text).len());
        let names: Vec<_> = self.names.iter().filter(|(name, _)| name.start < end).cloned().collect();
        let end = names.last().map_or(end, |(name, _)| name.end.max(end));
        Sentence { text: self.text[..end].to_owned(), names, first_stop: None }
    }

    /// The whole text in order, each part with the unit that it is the name of.
    pub fn parts(&self) -> impl Iterator<Item = (&str, Option<UnitId>)> {
        let mut done = 0;
        let last = self.names.last().map_or(0, |(name, _)| name.end);
        let named = self.names.iter().flat_map(move |(name, unit)| {
            let before = std::mem::replace(&mut done, name.end)..name.start;
            [(&self.text[before], None), (&self.text[name.clone()], Some(*unit))]
        });
        named.chain([(&self.text[last..], None)]).filter(|(text, _)| !text.is_empty())
    }
}
