//! The single enemies that a man knows of.

use ares_model::{Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};

use super::capacity;
use crate::vocabulary::{Briefing, Contact, Presence};

/// Lowest for the greatest threats: those in sight, then those believed to be about, the nearer first.
#[inline]
pub(crate) fn remoteness(contact: &Contact, here: Tile) -> u32 {
    u32::from(!contact.in_sight) << 31
        | u32::from(!contact.is_there()) << 30
        | contact.stance.tile.distance_squared(here) as u32
}

/// In the order of the units' ids, which puts the men of a squad together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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

    /// Where a man is in the list, or else where he would go.
    #[inline]
    pub fn place(&self, unit: UnitId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&unit, |contact| contact.unit)
    }

    #[inline]
    pub fn put(&mut self, place: Result<usize, usize>, contact: Contact) {
        match place {
            Ok(index) => self.0[index] = contact,
            Err(index) => capacity::insert(&mut self.0, index, contact),
        }
    }

    /// Whether a man beside this one's place is of his squad, and about.
    pub fn has_comrade_of(&self, unit: UnitId, place: Result<usize, usize>, briefing: &Briefing) -> bool {
        let (before, after) = place.map_or_else(|index| (index, index), |index| (index, index + 1));
        let beside = self.0[..before].last().into_iter().chain(self.0.get(after));
        beside.filter(|man| man.is_there()).any(|man| briefing.squad(man.unit) == briefing.squad(unit))
    }

    /// Takes in an observation, and gives it back as it is now kept if it tells of an enemy who was not known
    /// to be about. An enemy who was known keeps the cause by which he became so.
    pub fn learn(&mut self, heard: Contact) -> Option<&mut Contact> {
        let index = match self.place(heard.unit) {
            Err(index) => {
                capacity::insert(&mut self.0, index, heard);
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

    /// Of those who are believed to be about; the first of equals.
    pub fn nearest(&self, to: Tile) -> Option<&Contact> {
        let about = self.0.iter().filter(|contact| contact.is_there());
        about.min_by_key(|contact| contact.stance.tile.distance_squared(to))
    }

    pub fn forget_before(&mut self, turn: Turn) {
        self.0.retain(|contact| contact.seen >= turn);
        capacity::trim(&mut self.0, 0);
    }

    /// The greatest [`remoteness`] among them.
    pub fn least_threat(&self, here: Tile) -> u32 {
        self.0.iter().map(|contact| remoteness(contact, here)).max().unwrap_or(0)
    }

    /// Keeps the greatest threats. `keys` is scratch space.
    #[inline]
    pub fn keep(&mut self, most: usize, here: Tile, keys: &mut Vec<u64>) {
        if self.0.len() <= most {
            return;
        }
        let key =
            |contact: &Contact| u64::from(remoteness(contact, here)) << 32 | contact.unit.index() as u64;
        keys.clear();
        keys.extend(self.0.iter().map(key));
        let first_to_go = *keys.select_nth_unstable(most).1;
        self.0.retain(|contact| key(contact) < first_to_go);
        self.0.shrink_to(most + most / 4);
    }
}

#[cfg(test)]
mod tests {
    use ares_model::Bearing;
    use ares_rules::Stance;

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
        contacts.keep(2, Tile::default(), &mut Vec::new());
        assert_eq!(contacts.iter().map(|contact| contact.unit.index()).collect::<Vec<_>>(), [3, 4]);
    }
}
