//! What an officer knows of those directly under him.

use ares_model::{Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};

use crate::vocabulary::{EventId, Troop};

/// An officer's direct subordinates, by name, which is also their seniority.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
                if heard.reported < known.reported {
                    return 0;
                }
                // A new leader knows nothing of what the old one was told.
                let ordered = known.ordered.filter(|_| known.leader == heard.leader && known.men > 0);
                // He may have seen the man since this was written. That tells where he is, and nothing else.
                let Troop { tile, as_of, .. } = if known.as_of > heard.as_of { known } else { heard };
                self.members[index] =
                    Troop { tile, as_of, ordered, most_men: known.most_men.max(heard.men), ..heard };
                i64::from(heard.men) - i64::from(known.men)
            }
        }
    }

    /// Strikes a troop off as of this turn, and says whether it was still counted on.
    pub fn lose(&mut self, name: UnitId, turn: Turn) -> bool {
        self.get_mut(name).is_some_and(|troop| {
            troop.as_of = troop.as_of.max(turn);
            troop.reported = troop.reported.max(turn);
            std::mem::take(&mut troop.men) > 0
        })
    }

    /// They have come onto the map with him, just now.
    pub fn muster(&mut self, turn: Turn) {
        self.members.iter_mut().for_each(|troop| (troop.as_of, troop.reported) = (turn, turn));
    }

    pub fn are_fighting(&self) -> bool {
        self.living().any(|troop| troop.is_fighting)
    }

    /// A copy of the living, to go through while they are given orders.
    pub fn roll(&self) -> Vec<Troop> {
        self.living().copied().collect()
    }

    pub fn men(&self) -> u32 {
        self.living().map(|troop| troop.men).sum()
    }

    pub fn centre(&self) -> Option<Tile> {
        Tile::centre_of(self.living().map(|troop| (troop.tile, troop.men)))
    }
}
