//! What men tell each other.

use ares_model::{Bearing, OrderKind, Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};

use crate::{Contact, EventId, Group, Troop, officer::Script, soldier::Task};

/// A command that outlives its holders, like a call sign. It is named after the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Office(pub UnitId);

/// What an officer is to do. How he does it is up to him.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Order {
    pub kind: OrderKind,
    pub tile: Tile,
    /// Tiles to pass on the way.
    pub points: Vec<Tile>,
    /// Where the enemy is expected from.
    pub facing: Option<Bearing>,
    pub not_before: Turn,
    /// Further places to defend, with part of his men each.
    pub outposts: Vec<Tile>,
}

impl Order {
    pub fn new(kind: OrderKind, tile: Tile) -> Order {
        Order { kind, tile, points: Vec::new(), facing: None, not_before: Turn(0), outposts: Vec::new() }
    }

    pub fn by_way_of(self, points: Vec<Tile>) -> Order {
        Order { points, ..self }
    }

    /// To defend all of these places, of which there is at least one.
    pub(crate) fn garrison(places: &[Tile]) -> Order {
        Order { outposts: places[1..].to_vec(), ..Order::new(OrderKind::Defend, places[0]) }
    }

    /// Shares its places out among men or troops who stand on `tiles`, so that each has at least one and none is left out.
    pub(crate) fn share_out(&self, tiles: &[Tile]) -> Vec<Vec<Tile>> {
        let pairs = tiles.len().max(1 + self.outposts.len());
        let places: Vec<Tile> =
            [&self.tile].into_iter().chain(&self.outposts).copied().cycle().take(pairs).collect();
        let takers: Vec<Tile> = tiles.iter().copied().cycle().take(pairs).collect();
        let mut shares = vec![Vec::new(); tiles.len()];
        for (taker, place) in ares_terrain::assign(&takers, &places).into_iter().enumerate() {
            shares[taker % tiles.len()].push(places[place]);
        }
        shares
    }

    pub(crate) fn facing(self, facing: Option<Bearing>) -> Order {
        Order { facing, ..self }
    }
}

/// Sent up the chain.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub office: Office,
    pub sender: Troop,
    pub contacts: Vec<Contact>,
    pub groups: Vec<Group>,
    pub fallen: Vec<UnitId>,
}

/// Sent down the chain.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Digest {
    /// How many stand before the receiver in the line of succession.
    pub seniors: u32,
    pub script: Script,
    pub contacts: Vec<Contact>,
    pub groups: Vec<Group>,
    /// Friendly squads or brigades near the receiver.
    pub neighbours: Vec<Troop>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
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
    /// To a man in the ranks.
    Task(Task),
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
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Address {
    Unit(UnitId),
    /// Whoever holds the office when the message is sent.
    Holder(Office),
    /// All who serve under the office.
    Under(Office),
}

/// A message on its way.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
            | Message::Transfer { .. }
            | Message::Join { .. } => LetterKind::Order,
            Message::Report(_) => LetterKind::Report,
            Message::Digest(_) => LetterKind::Digest,
            _ => LetterKind::Call,
        }
    }
}

impl Message {
    /// The men and the squads that it tells of.
    #[inline]
    pub(crate) fn enemies(&self) -> (&[Contact], &[Group]) {
        match self {
            Message::Report(Report { contacts, groups, .. })
            | Message::Digest(Digest { contacts, groups, .. }) => (contacts, groups),
            _ => (&[], &[]),
        }
    }
}
