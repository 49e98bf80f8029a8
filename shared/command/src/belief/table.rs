//! What a whole army knows at once, under `knowledge="shared"` or `"all"`.

use std::ops::Range;

use ares_model::{Tile, Turn, UnitId};
use ares_terrain::TileTree;
use serde::{Deserialize, Serialize};

use super::{Census, Contacts, summarise};
use crate::vocabulary::{Briefing, Contact, Group};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Table {
    contacts: Contacts,
    pub census: Census,
    /// The contacts summarised, each with its part of them. Rebuilt every turn.
    #[serde(skip)]
    groups: Vec<(Group, Range<usize>)>,
    #[serde(skip)]
    places: TileTree,
}

impl Table {
    pub fn is_sound(&self, briefing: &Briefing) -> bool {
        self.contacts.iter().all(|contact| briefing.allows_contact(contact)) && self.census.is_sound(briefing)
    }

    pub fn counts_on(&self, enemy: UnitId) -> bool {
        self.contacts.get(enemy).is_some_and(Contact::is_there)
    }

    pub fn learn(&mut self, contact: Contact, briefing: &Briefing) {
        self.census.merge(briefing.tally(&contact));
        self.contacts.learn(Contact { in_sight: false, is_news: false, ..contact });
    }

    /// Makes it ready to be read, once the turn's news is in.
    pub fn tidy(&mut self, turn: Turn, briefing: &Briefing) {
        self.contacts.forget_before(Turn(turn.0.saturating_sub(briefing.map.rules().forget_after)));
        self.groups.clear();
        let mut start = 0;
        for men in self.contacts.chunk_by(|a, b| briefing.squad(a.unit) == briefing.squad(b.unit)) {
            let via = men.iter().max_by_key(|man| man.seen).map_or(briefing.army.top, |man| man.via);
            self.groups.extend(summarise(men, briefing, via).map(|group| (group, start..start + men.len())));
            start += men.len();
        }
        self.places.fill(self.groups.iter().map(|(group, _)| group.tile()));
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter().map(|(group, _)| group)
    }

    pub fn place_of(&self, squad: UnitId) -> Option<Tile> {
        let index = self.groups.binary_search_by_key(&Some(squad), |(group, _)| group.squad).ok()?;
        Some(self.groups[index].0.tile())
    }

    /// The `most` squads that are nearest to a tile, of those whose centre is within `radius`, each with its men.
    pub fn near(&self, tile: Tile, most: usize, radius: f32) -> impl Iterator<Item = (&Group, &[Contact])> {
        let near = self.places.nearest(tile, most, radius).into_iter().map(|number| &self.groups[number]);
        near.map(|(group, men)| (group, &self.contacts[men.clone()]))
    }
}
