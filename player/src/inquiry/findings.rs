//! What the panels ask of a history, and what they are told. It is gathered on the battle's thread.

use std::{collections::VecDeque, sync::Arc};

use ares_command::EventId;
use ares_model::{Scenario, Tile, Turn, UnitId};
use ares_trace::{Branch, Driver, History, Link, Pattern, Sentence, Story};

/// Events that are listed on each side of the present turn.
const LISTED: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Question {
    #[default]
    None,
    /// About the selected unit; about this event, if it is his and of the present turn.
    Why(Option<Link>),
    Events(Pattern),
}

pub struct Findings {
    /// With the values that hold on the present turn.
    pub scenario: Arc<Scenario>,
    pub turn: Turn,
    pub earliest: Turn,
    pub branches: Vec<Branch>,
    pub branch: usize,
    /// In use, and allowed.
    pub megabytes: [usize; 2],
    pub story: Option<Story>,
    /// Where the unit of the story stands.
    pub place: Option<Tile>,
    pub listing: Option<Listing>,
}

/// The events that match a pattern, near the present turn.
#[derive(Default)]
pub struct Listing {
    pub events: VecDeque<(EventId, Sentence)>,
    /// How many are left out before and after these.
    pub left_out: [usize; 2],
    /// Whether no turn's events have been dropped from memory.
    pub is_complete: bool,
}

impl Findings {
    pub fn of(
        history: &mut History,
        question: Question,
        selected: Option<UnitId>,
        driver: &mut dyn Driver,
    ) -> Findings {
        let turn = history.battle().turn();
        let story = match (question, selected) {
            (Question::Why(Some(link)), Some(unit)) if (link.unit(), link.turn()) == (unit, turn) => {
                Some(history.story_of(link, driver))
            }
            (Question::Why(_), Some(unit)) => Some(history.story(unit, driver)),
            _ => None,
        };
        Findings {
            scenario: history.battle().scenario().clone(),
            turn,
            earliest: history.earliest(),
            branches: history.branches().to_vec(),
            branch: history.branch_index(),
            megabytes: [history.bytes(), history.budget().bytes()].map(|bytes| bytes.div_ceil(1_000_000)),
            story,
            place: selected.map(|unit| history.battle().unit(unit).stance().tile),
            listing: if let Question::Events(pattern) = question {
                Some(list(history, pattern))
            } else {
                None
            },
        }
    }

    pub fn branch(&self) -> &Branch {
        &self.branches[self.branch]
    }
}

fn list(history: &History, pattern: Pattern) -> Listing {
    let (scenario, turn) = (history.battle().scenario(), history.battle().turn());
    let (mut near, mut left_out, mut to_come) = (VecDeque::new(), [0; 2], 0);
    for event in history.events().filter(|event| pattern.matches(event, scenario)) {
        to_come += usize::from(event.turn > turn);
        if to_come > LISTED {
            left_out[1] += 1;
            continue;
        }
        near.push_back(event);
        if near.len() - to_come > LISTED {
            near.pop_front();
            left_out[0] += 1;
        }
    }
    let events =
        near.into_iter().map(|event| (event.id, Sentence::in_battle(event, history.battle()))).collect();
    Listing { events, left_out, is_complete: history.has_all_events() }
}
