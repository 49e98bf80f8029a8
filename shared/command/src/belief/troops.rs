use ares_model::{OrderKind, Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};

use crate::EventId;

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
    /// When this was so.
    pub as_of: Turn,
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
        self.is_idle && self.ordered.is_none_or(|sent| self.as_of > sent.turn + lag)
    }
}

/// An officer's direct subordinates, by name, which is also their seniority.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Troops {
    members: Vec<Troop>,
    /// The latest word of a loss.
    pub loss: Option<EventId>,
}

impl Troops {
    pub fn all(&self) -> &[Troop] {
        &self.members
    }

    pub fn living(&self) -> impl Iterator<Item = &Troop> + Clone {
        self.members.iter().filter(|troop| troop.men > 0)
    }

    pub fn living_mut(&mut self) -> impl Iterator<Item = &mut Troop> {
        self.members.iter_mut().filter(|troop| troop.men > 0)
    }

    pub fn get_mut(&mut self, name: UnitId) -> Option<&mut Troop> {
        self.members
            .binary_search_by_key(&name, |troop| troop.name)
            .ok()
            .map(|index| &mut self.members[index])
    }

    /// Takes in a report, and gives the men by which the troop has grown.
    pub fn learn(&mut self, heard: Troop) -> i64 {
        match self.members.binary_search_by_key(&heard.name, |troop| troop.name) {
            Err(index) => {
                self.members.insert(index, Troop { most_men: heard.men, ..heard });
                heard.men.into()
            }
            Ok(index) => {
                let known = self.members[index];
                if heard.as_of < known.as_of {
                    return 0;
                }
                // A new leader knows nothing of what the old one was told.
                let ordered = known.ordered.filter(|_| known.leader == heard.leader && known.men > 0);
                self.members[index] = Troop { ordered, most_men: known.most_men.max(heard.men), ..heard };
                i64::from(heard.men) - i64::from(known.men)
            }
        }
    }

    /// Strikes a troop off as of this turn, and says whether it was still counted on.
    pub fn lose(&mut self, name: UnitId, turn: Turn) -> bool {
        self.get_mut(name).is_some_and(|troop| {
            troop.as_of = troop.as_of.max(turn);
            std::mem::take(&mut troop.men) > 0
        })
    }

    pub fn men(&self) -> u32 {
        self.living().map(|troop| troop.men).sum()
    }

    pub fn centre(&self) -> Option<Tile> {
        Tile::centre_of(self.living().map(|troop| (troop.tile, troop.men)))
    }
}
