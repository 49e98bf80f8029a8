//! What can be known and told of others: a single enemy, an enemy squad, and friends.

use ares_model::{OrderKind, Tile, Turn, UnitId};
use ares_rules::Stance;
use serde::{Deserialize, Serialize};

use super::EventId;

/// Whether an enemy is believed to be where he was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Presence {
    There,
    /// His place was seen empty.
    Gone,
    Dead,
}

/// The latest that a man knows of one enemy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contact {
    pub unit: UnitId,
    pub presence: Presence,
    pub stance: Stance,
    pub seen: Turn,
    /// Who told him, or he himself.
    pub via: UnitId,
    /// The event by which he came to know of this enemy.
    pub cause: Option<EventId>,
    /// Whether he saw him at his last look round.
    pub in_sight: bool,
    /// Whether his commander should hear of this at once.
    pub(crate) is_news: bool,
}

impl Contact {
    #[inline]
    pub fn is_there(&self) -> bool {
        self.presence == Presence::There
    }

    pub(crate) fn is_new_on(&self, turn: Turn) -> bool {
        self.cause.is_some_and(|cause| cause.turn() == turn)
    }
}

/// The latest that an officer knows of an enemy squad, or a rumour from before the battle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// The squad's first leader; none for a rumour.
    pub squad: Option<UnitId>,
    pub presence: Presence,
    /// Its centre, and how its men stand on the whole.
    pub stance: Stance,
    /// All of it who were ever seen, less those known to be dead. For a rumour, those who have yet to be found.
    pub men: u32,
    pub seen: Turn,
    /// When he last learned that it is larger than he thought.
    pub(crate) grew: Turn,
    /// Who told him, or he himself.
    pub via: UnitId,
    /// The event by which he came to know of it.
    pub cause: Option<EventId>,
    /// Whether it has changed since his last report.
    pub(crate) is_news: bool,
    /// Whether only one man of it was seen there, who may be a scout or a straggler.
    pub(crate) is_lone: bool,
}

impl Group {
    /// Men whom nobody has seen there.
    pub(crate) fn supposed(stance: Stance, men: u32, by: UnitId) -> Group {
        Group {
            squad: None,
            presence: Presence::There,
            stance,
            men,
            seen: Turn(0),
            grew: Turn(0),
            via: by,
            cause: None,
            is_news: false,
            is_lone: false,
        }
    }

    pub fn is_there(&self) -> bool {
        self.presence == Presence::There
    }

    pub fn tile(&self) -> Tile {
        self.stance.tile
    }

    pub(crate) fn is_rumour(&self) -> bool {
        self.squad.is_none()
    }
}

/// Which men of an enemy squad have been seen, and which of those are known to be dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub squad: UnitId,
    /// A large squad has a tally for each 64 of its men.
    pub page: u32,
    /// A bit for each man, from the first leader's on.
    pub seen: u64,
    pub dead: u64,
    /// Whether his commander has yet to hear of it.
    pub is_news: bool,
}

impl Tally {
    const PAGE: usize = u64::BITS as usize;

    pub fn of_man(man: UnitId, squad: UnitId, is_dead: bool) -> Tally {
        let number = man.index() - squad.index();
        let seen = 1 << (number % Tally::PAGE);
        Tally {
            squad,
            page: (number / Tally::PAGE) as u32,
            seen,
            dead: if is_dead { seen } else { 0 },
            is_news: true,
        }
    }

    pub fn men(&self) -> u32 {
        (self.seen & !self.dead).count_ones()
    }

    pub fn living(&self) -> impl Iterator<Item = UnitId> + use<> {
        let (first, living) = (self.squad.index() + self.page as usize * Tally::PAGE, self.seen & !self.dead);
        let numbers = 0..(u64::BITS - living.leading_zeros()) as usize;
        numbers.filter(move |number| living >> number & 1 == 1).map(move |number| UnitId::new(first + number))
    }
}

/// The latest that an officer knows of a friend: a man, a squad or a brigade.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Troop {
    /// The man himself, or the first leader of the squad or brigade.
    pub name: UnitId,
    /// Who answers for it.
    pub leader: UnitId,
    pub tile: Tile,
    /// Living men, the leader included; 0 once it is lost.
    pub men: u32,
    /// The most that he has known it to have.
    pub(crate) most_men: u32,
    /// Of the living, the officers.
    pub(crate) officers: u32,
    /// When it was there, by sight or report.
    pub as_of: Turn,
    /// When the rest was so, which only a report tells.
    pub(crate) reported: Turn,
    pub is_fighting: bool,
    pub(crate) is_dug_in: bool,
    /// Whether it has nothing left to do.
    pub(crate) is_idle: bool,
    /// The last order that it was sent.
    pub(crate) ordered: Option<Sent>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sent {
    pub kind: OrderKind,
    pub tile: Tile,
    pub turn: Turn,
}

impl Troop {
    pub(crate) fn new(name: UnitId, leader: UnitId, tile: Tile, as_of: Turn) -> Troop {
        Troop {
            name,
            leader,
            tile,
            men: 1,
            most_men: 1,
            officers: 0,
            as_of,
            reported: as_of,
            is_fighting: false,
            is_dug_in: false,
            is_idle: true,
            ordered: None,
        }
    }

    pub(crate) fn note_order(&mut self, kind: OrderKind, tile: Tile, turn: Turn) {
        self.ordered = Some(Sent { kind, tile, turn });
    }

    /// Whether it has finished its last order, by a report sent after that order could have reached it.
    pub(crate) fn is_done(&self, lag: u32) -> bool {
        self.is_idle && self.ordered.is_none_or(|sent| self.reported > sent.turn + lag)
    }
}
