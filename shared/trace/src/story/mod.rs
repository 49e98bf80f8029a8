//! Why a unit is doing what he is doing, in plain sentences.
//!
//! A story starts from what he is about (`doing`), climbs through the orders behind that to a decision (`chain`),
//! says how that was weighed (`weighing`), and follows what it rested on down to a sighting or a loss (`evidence`).

mod chain;
mod doing;
mod evidence;
mod gist;
mod json;
mod operation;
mod print;
mod silence;
mod teller;
mod weighing;

use ares_command::EventId;
use ares_model::{Tile, Turn, UnitId};
use teller::Teller;
pub use weighing::Weighing;

use crate::{Driver, History, Sentence};

/// The answer to "why?". It prints as text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Story {
    pub unit: UnitId,
    pub turn: Turn,
    /// His name and rank, and the turn.
    pub title: Sentence,
    /// The answer in one sentence.
    pub gist: Sentence,
    pub chapters: Vec<Chapter>,
    /// Whether every event that it needed could be had. Where one could not, a step says so.
    pub is_whole: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chapter {
    pub heading: Sentence,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    pub text: Sentence,
    /// The event that it tells of. That names a unit and a turn, and has a story of its own.
    pub link: Option<Link>,
    /// The place that it speaks of.
    pub place: Option<Tile>,
    /// For a decision that is told in full.
    pub weighing: Option<Box<Weighing>>,
}

/// Where a step leads: to the unit and the turn of an event.
pub type Link = EventId;

impl Story {
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.chapters.iter().flat_map(|chapter| &chapter.steps)
    }
}

impl History {
    /// Why a unit is doing what he is on the present turn.
    pub fn story(&mut self, unit: UnitId, driver: &mut dyn Driver) -> Story {
        let turn = self.battle().turn();
        let mut teller = Teller::new(self, driver, false);
        teller.tell_unit(unit);
        teller.finish(unit, turn)
    }

    /// Why something happened, with every report behind it. If it has no cause and is of the present turn, the story
    /// goes on with what the unit was doing.
    pub fn story_of(&mut self, link: Link, driver: &mut dyn Driver) -> Story {
        let is_present = self.battle().turn() == link.turn();
        let mut teller = Teller::new(self, driver, true);
        if !teller.tell_event(link) && is_present {
            teller.tell_unit(link.unit());
        }
        teller.finish(link.unit(), link.turn())
    }
}
