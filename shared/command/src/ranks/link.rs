//! How things stand between a man and his commander.

use ares_model::{Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};

use crate::vocabulary::{About, EventId, Script};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Link {
    /// Who he believes that is.
    pub commander: Option<UnitId>,
    /// When the message was sent by which he learned that.
    pub followed: Turn,
    /// When he last heard from him.
    pub heard: Turn,
    /// When the last order that he took was sent.
    pub ordered: Turn,
    /// How many stand before him in the line of succession.
    pub seniors: u32,
    /// How far he has been told that his commander is with the author's orders.
    pub script: Script,
    pub vacancy: Option<Vacancy>,
    /// When he last reported all that he sees, and not only what is new.
    pub reported: Turn,
    pub reported_from: Tile,
    /// What cannot wait for the next routine report.
    pub news: Vec<News>,
    pub fallen: Vec<UnitId>,
    /// Whether to report even with nothing to say.
    pub is_called: bool,
}

/// He knows that his commander's place is empty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vacancy {
    pub disorder: bool,
    pub left_by: UnitId,
    /// When he takes over, if he has heard from nobody by then.
    pub claim_at: Turn,
    pub cause: Option<EventId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct News {
    pub about: About,
    pub cause: Option<EventId>,
}

impl Link {
    /// Has him report this turn, if he has anybody to report to.
    pub fn tell(&mut self, about: About, cause: Option<EventId>) {
        self.news.push(News { about, cause });
    }
}
