//! What an officer who is played by a person keeps for him: a file on each subordinate, and a log.
//!
//! It is part of the officer's mind, so it holds only what has reached him, and it is dumped and rewound with him.

use ares_model::{ObjectiveId, Side, Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};

use super::{Account, Errand, EventId, Hazard, Order};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Desk {
    /// By name. His own command has one too.
    pub files: Vec<File>,
    /// Oldest first. Only the last few hundred are kept.
    pub log: Vec<Note>,
    /// What the author or his own commander wants of him.
    pub orders: Option<Errand>,
    /// Whether he has been left to see to his own place, or his own squad.
    pub is_released: bool,
    /// Whether it is a policy that gives the orders, and not a person.
    pub is_delegated: bool,
    /// The policy's last decision that had a remark.
    pub remarked: Option<EventId>,
    /// How things stood when they were last noted.
    pub(crate) enemies: Vec<Noted>,
    pub(crate) holders: Vec<Holder>,
    pub(crate) last_mine: Option<Turn>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct File {
    /// The first leader of the squad or the brigade.
    pub troop: UnitId,
    pub issued: Option<Issued>,
    pub account: Option<Account>,
    /// When that was sent.
    pub accounted: Turn,
    pub(crate) leader: UnitId,
    /// A new leader needs until then to count his men.
    pub(crate) unsettled_until: Turn,
    pub(crate) men: u32,
}

/// The person's last order to a troop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Issued {
    pub order: Order,
    pub sent: Turn,
    /// When it should arrive, by where he believed the troop to be.
    pub due: Turn,
    /// Until the signal has been given.
    pub awaits_signal: bool,
    pub(crate) cause: Option<EventId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    pub turn: Turn,
    pub topic: Topic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Topic {
    /// The person begins to play this man.
    InCommand {
        man: UnitId,
    },
    Orders {
        errand: Errand,
    },
    Sent {
        troop: UnitId,
        errand: Errand,
        start: Turn,
        on_signal: bool,
    },
    Signal,
    /// It may be the first word that an order has arrived.
    Account {
        troop: UnitId,
        account: Account,
        is_an_answer: bool,
    },
    Enemy {
        men: u32,
        tile: Tile,
        via: UnitId,
        seen: Turn,
    },
    /// With the men that it has left.
    Losses {
        troop: UnitId,
        men: u32,
        tile: Tile,
    },
    Joined {
        troop: UnitId,
        men: u32,
        tile: Tile,
    },
    NewLeader {
        troop: UnitId,
        leader: UnitId,
    },
    Taken {
        objective: ObjectiveId,
        by: Side,
    },
    Found {
        what: Hazard,
        tile: Tile,
    },
}

/// An enemy squad that is in the log.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Noted {
    pub squad: UnitId,
    pub men: u32,
    /// When it was last believed to be there.
    pub placed: Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Holder {
    pub side: Option<Side>,
}

impl Desk {
    const MOST_NOTES: usize = 400;

    pub fn file(&self, troop: UnitId) -> Option<&File> {
        self.place(troop).ok().map(|place| &self.files[place])
    }

    /// The event behind the last order that went out.
    pub fn last_dispatch(&self) -> Option<EventId> {
        self.files.iter().filter_map(|file| file.issued.as_ref()?.cause).max()
    }

    pub(crate) fn file_mut(&mut self, troop: UnitId) -> Option<&mut File> {
        self.place(troop).ok().map(|place| &mut self.files[place])
    }

    pub(crate) fn place(&self, troop: UnitId) -> Result<usize, usize> {
        self.files.binary_search_by_key(&troop, |file| file.troop)
    }

    pub(crate) fn note(&mut self, turn: Turn, topic: Topic) {
        if self.log.len() >= Desk::MOST_NOTES {
            self.log.remove(0);
        }
        self.log.push(Note { turn, topic });
    }

    pub(crate) fn is_sound(&self, objectives: usize) -> bool {
        let is_sound = |note: &Note| !matches!(note.topic, Topic::Taken { objective, .. } if objective.index() >= objectives);
        self.log.iter().all(is_sound)
    }
}

impl File {
    /// The subordinate's account, if he has answered the last order.
    pub fn answer(&self) -> Option<&Account> {
        let sent = self.issued.as_ref().map(|issued| issued.sent);
        self.account.as_ref().filter(|account| account.heard >= sent)
    }
}
