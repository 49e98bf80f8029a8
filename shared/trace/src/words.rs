//! The scenario's wording, made safe to stand in a template.

use std::borrow::Borrow;

use ares_model::{ObjectiveId, Scenario, Side, Tile, TriggerId, Turn, Wording};

/// Stands for an author's `@`, which in a template is a unit. No XML text can hold it.
const ESCAPED: &str = "\u{1}";
/// Likewise for his full stop and space, as in "St. Anne's", which in a template end a sentence.
const STOP: &str = "\u{2}";

/// An author's text, for a template.
pub(crate) fn quoted(text: &str) -> String {
    text.replace(char::is_control, " ").replace('@', ESCAPED).replace(". ", STOP)
}

/// A template's words as they are to be read.
pub(crate) fn unquoted(text: &str) -> String {
    text.replace(ESCAPED, "@").replace(STOP, ". ")
}

#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    pub scenario: &'a Scenario,
    pub wording: Wording<'a>,
}

impl<'a> Words<'a> {
    pub fn of(scenario: &'a Scenario) -> Words<'a> {
        Words { scenario, wording: scenario.wording() }
    }

    pub fn at(self, tile: impl Borrow<Tile>) -> String {
        quoted(&self.wording.at(*tile.borrow()))
    }

    pub fn place(self, tile: impl Borrow<Tile>) -> String {
        quoted(&self.wording.place(*tile.borrow()))
    }

    pub fn when(self, turn: impl Borrow<Turn>) -> String {
        self.wording.when(*turn.borrow())
    }

    /// [`Words::when`] at the start of a sentence.
    pub fn opening(self, turn: Turn) -> String {
        Wording::at_the_start(&self.when(turn))
    }

    pub fn time(self, turn: impl Borrow<Turn>) -> String {
        self.wording.time(*turn.borrow())
    }

    pub fn side(self, side: Side) -> String {
        quoted(&Wording::within_a_sentence(self.wording.side(side)))
    }

    pub fn objective(self, objective: ObjectiveId) -> String {
        quoted(&self.wording.objective(objective))
    }

    /// In quotes.
    pub fn trigger(self, trigger: TriggerId) -> String {
        format!("\"{}\"", quoted(self.scenario.mission().trigger(trigger).label.text()))
    }
}
