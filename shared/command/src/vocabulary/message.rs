//! What men tell each other.

use ares_model::{Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};

use super::{
    Contact, EventId, Finding, Group, Mission, Office, Order, Personal, Script, Stage, Tally, Task, Tenancy,
    Troop,
};

/// Sent up the chain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub office: Office,
    pub sender: Troop,
    pub contacts: Vec<Contact>,
    pub groups: Vec<Group>,
    pub tallies: Vec<Tally>,
    pub fallen: Vec<UnitId>,
}

/// Sent down the chain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Digest {
    /// How many stand before the receiver in the line of succession.
    pub seniors: u32,
    pub script: Script,
    pub contacts: Vec<Contact>,
    pub groups: Vec<Group>,
    pub tallies: Vec<Tally>,
    /// Friendly squads or brigades near the receiver.
    pub neighbours: Vec<Troop>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Message {
    Report(Report),
    Digest(Digest),
    /// To an officer.
    Order(Order),
    /// To an officer from outside the game; none hands him back.
    Direction {
        order: Option<Order>,
    },
    Personal(Box<Personal>),
    /// From the umpire, to an officer who plays for the score.
    Tenancy(Tenancy),
    /// To a man in the ranks.
    Task(Task),
    /// To the men of a party on a long march.
    Onward(Stage),
    /// From a man who has fallen behind on the march.
    Straggling {
        turns: u32,
    },
    /// To a squad: put the march back by so long.
    Wait {
        turns: u32,
    },
    /// Their officer is lost or, with no disorder, has moved up.
    Vacancy {
        of: Office,
        disorder: bool,
    },
    TookOver,
    /// To those who have mortars or smoke, and to their Captain. A mission whose `until` has passed cancels the one before.
    Mission(Mission),
    /// From a man who is shot at from about there, and cannot answer.
    UnderFire {
        from: Tile,
    },
    /// It goes up and down the chain, from each who did not know of it.
    Found(Finding),
    HelpWanted {
        against: Tile,
    },
    HelpComing {
        by: Turn,
    },
    /// To a Captain: send men to another squad, or with none named, all of them and go yourself.
    Transfer {
        squad: Office,
        captain: UnitId,
        men: Option<u32>,
    },
    Join {
        squad: Office,
        captain: UnitId,
    },
    /// Down the chain to this man's Captain: send him to scout for the General.
    Detach {
        man: UnitId,
        to: Office,
        general: UnitId,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Address {
    Unit(UnitId),
    /// Whoever holds the office when the message is sent.
    Holder(Office),
    /// All who serve under the office.
    Under(Office),
}

/// A message as its sender hands it over.
pub(crate) struct Outgoing {
    pub from: UnitId,
    pub office: Option<Office>,
    pub to: Address,
    /// The turns that it waits before it leaves.
    pub delay: u32,
    pub cause: Option<EventId>,
    pub message: Message,
}

/// A message on its way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Letter {
    pub from: UnitId,
    pub to: UnitId,
    /// The office that the sender speaks for.
    pub(crate) office: Option<Office>,
    pub sent: Turn,
    pub due: Turn,
    /// The event of sending it, unless it is routine.
    pub cause: Option<EventId>,
    #[serde(rename = "content")]
    pub(crate) message: Message,
}

/// What sort of thing a [`Letter`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LetterKind {
    /// Something to do.
    Order,
    /// News on its way up the chain.
    Report,
    /// News on its way down.
    Digest,
    /// A word between comrades: a call for help or to wait, or that an officer is lost or has taken over.
    Call,
}

impl Letter {
    pub fn kind(&self) -> LetterKind {
        match self.message {
            Message::Order(_)
            | Message::Direction { .. }
            | Message::Task(_)
            | Message::Onward(_)
            | Message::Mission(_)
            | Message::Transfer { .. }
            | Message::Detach { .. }
            | Message::Join { .. } => LetterKind::Order,
            Message::Report(_) | Message::UnderFire { .. } | Message::Found(_) | Message::Tenancy(_) => {
                LetterKind::Report
            }
            Message::Digest(_) => LetterKind::Digest,
            Message::Personal(ref word) => match **word {
                Personal::Account { .. } => LetterKind::Report,
                Personal::Query => LetterKind::Call,
                _ => LetterKind::Order,
            },
            _ => LetterKind::Call,
        }
    }
}

/// What a message tells of the enemy.
#[derive(Clone, Copy, Default)]
pub(crate) struct Enemies<'a> {
    pub contacts: &'a [Contact],
    pub groups: &'a [Group],
    pub tallies: &'a [Tally],
}

impl Message {
    #[inline]
    pub(crate) fn enemies(&self) -> Enemies<'_> {
        match self {
            Message::Report(Report { contacts, groups, tallies, .. })
            | Message::Digest(Digest { contacts, groups, tallies, .. }) => {
                Enemies { contacts, groups, tallies }
            }
            _ => Enemies::default(),
        }
    }
}
