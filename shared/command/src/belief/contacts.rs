use ares_model::{Tile, Turn, UnitId};
use ares_rules::Stance;
use serde::{Deserialize, Serialize};

use crate::EventId;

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
    pub fn is_there(&self) -> bool {
        self.presence == Presence::There
    }
}

/// In the order of the units' ids, which puts the men of a squad together.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Contacts(Vec<Contact>);

impl std::ops::Deref for Contacts {
    type Target = [Contact];

    fn deref(&self) -> &[Contact] {
        &self.0
    }
}

impl std::ops::DerefMut for Contacts {
    fn deref_mut(&mut self) -> &mut [Contact] {
        &mut self.0
    }
}

impl Contacts {
    pub fn get(&self, unit: UnitId) -> Option<&Contact> {
        self.place(unit).ok().map(|index| &self.0[index])
    }

    pub fn get_mut(&mut self, unit: UnitId) -> Option<&mut Contact> {
        self.place(unit).ok().map(|index| &mut self.0[index])
    }

    fn place(&self, unit: UnitId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&unit, |contact| contact.unit)
    }

    /// Takes in an observation, and gives it back as it is now kept if it tells of an enemy who was not known
    /// to be about. An enemy who was known keeps the cause by which he became so.
    pub fn learn(&mut self, heard: Contact) -> Option<&mut Contact> {
        let index = match self.place(heard.unit) {
            Err(index) => {
                self.0.insert(index, heard);
                index
            }
            Ok(index) => {
                let known = &mut self.0[index];
                let is_later = heard.seen > known.seen || heard.seen == known.seen && heard.is_there();
                if known.presence == Presence::Dead || !(is_later || heard.presence == Presence::Dead) {
                    return None;
                }
                let was_there = known.is_there();
                let cause = if was_there { known.cause } else { heard.cause };
                let in_sight = heard.is_there() && (heard.in_sight || known.in_sight);
                *known = Contact { cause, in_sight, is_news: known.is_news || heard.is_news, ..heard };
                if was_there {
                    return None;
                }
                index
            }
        };
        Some(&mut self.0[index]).filter(|contact| contact.is_there())
    }

    pub fn nearest(&self, to: Tile) -> Option<&Contact> {
        self.0
            .iter()
            .filter(|contact| contact.is_there())
            .min_by_key(|contact| contact.stance.tile.distance_squared(to))
    }

    pub fn forget_before(&mut self, turn: Turn) {
        self.0.retain(|contact| contact.seen >= turn);
    }

    /// Keeps the greatest threats: those in sight, then those believed to be about, the nearer first.
    pub fn keep(&mut self, most: usize, here: Tile) {
        if self.0.len() > most {
            self.0.select_nth_unstable_by_key(most, |contact| {
                (
                    !contact.in_sight,
                    !contact.is_there(),
                    contact.stance.tile.distance_squared(here),
                    contact.unit,
                )
            });
            self.0.truncate(most);
            self.0.sort_unstable_by_key(|contact| contact.unit);
        }
    }
}

#[cfg(test)]
mod tests {
    use ares_model::Bearing;

    use super::*;

    fn contact(unit: usize, x: i32, seen: u32, presence: Presence) -> Contact {
        let (unit, stance) = (UnitId::new(unit), Stance::new(Tile::new(x, 0), Bearing::default()));
        Contact {
            unit,
            presence,
            stance,
            seen: Turn(seen),
            via: unit,
            cause: None,
            in_sight: false,
            is_news: false,
        }
    }

    #[test]
    fn the_later_sighting_wins_whichever_arrives_later() {
        let mut contacts = Contacts::default();
        assert!(contacts.learn(contact(1, 20, 20, Presence::There)).is_some());
        assert!(contacts.learn(contact(1, 10, 10, Presence::There)).is_none());
        assert_eq!(contacts[0].stance.tile.x, 20);
    }

    #[test]
    fn a_late_report_brings_nobody_back() {
        for presence in [Presence::Gone, Presence::Dead] {
            let mut contacts = Contacts::default();
            contacts.learn(contact(1, 5, 20, presence));
            contacts.learn(contact(1, 5, 10, Presence::There));
            assert!(contacts.nearest(Tile::default()).is_none());
        }
    }

    #[test]
    fn a_full_memory_keeps_the_nearest_of_the_living() {
        let mut contacts = Contacts::default();
        for (unit, x, presence) in [
            (1, 9, Presence::There),
            (2, 1, Presence::Dead),
            (3, 4, Presence::There),
            (4, 6, Presence::There),
        ] {
            contacts.learn(contact(unit, x, 1, presence));
        }
        contacts.keep(2, Tile::default());
        assert_eq!(contacts.iter().map(|contact| contact.unit.index()).collect::<Vec<_>>(), [3, 4]);
    }
}
