use ares_model::{Knowledge, Side, Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};

use super::{Contact, Contacts, Group, Presence};
use crate::{Mind, context::Moment};

/// What a whole army knows at once, under `knowledge="shared"` or `"all"`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Table {
    contacts: Contacts,
    /// The contacts summarised, each with its part of them. Rebuilt every turn.
    #[serde(skip)]
    groups: Vec<(Group, std::ops::Range<usize>)>,
}

impl Table {
    /// Pools what the army's men have just seen or, if it sees everything, where every enemy truly is.
    pub fn gather(&mut self, side: Side, minds: &[Mind], moment: &Moment) {
        let Moment { turn, briefing, .. } = *moment;
        let army = briefing.army(side);
        for (unit, profile) in (0..).map(UnitId::new).zip(&briefing.profiles) {
            let body = moment.body(unit);
            if profile.side == side {
                let fresh = minds[unit.index()]
                    .contacts
                    .iter()
                    .filter(|contact| contact.via == unit && turn.since(contact.seen) <= 1);
                for contact in fresh.filter(|_| army.knowledge != Knowledge::All) {
                    self.contacts.learn(Contact { in_sight: false, is_news: false, ..*contact });
                }
            } else if army.knowledge == Knowledge::All
                && (body.is_alive() || self.contacts.get(unit).is_some())
            {
                let presence = if body.is_alive() { Presence::There } else { Presence::Dead };
                let (stance, via) = (body.stance, army.top);
                self.contacts.learn(Contact {
                    unit,
                    presence,
                    stance,
                    seen: turn,
                    via,
                    cause: None,
                    in_sight: false,
                    is_news: false,
                });
            }
        }
        self.contacts.forget_before(Turn(turn.0.saturating_sub(briefing.map.rules().forget_after)));

        self.groups.clear();
        let mut start = 0;
        for men in self.contacts.chunk_by(|a, b| briefing.squad(a.unit) == briefing.squad(b.unit)) {
            let via = men.iter().max_by_key(|man| man.seen).map_or(army.top, |man| man.via);
            self.groups
                .extend(Group::summarise(men, briefing, via).map(|group| (group, start..start + men.len())));
            start += men.len();
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter().map(|(group, _)| group)
    }

    /// The men of every squad whose centre is within `radius` of a tile.
    pub fn contacts_near(&self, tile: Tile, radius: f32) -> impl Iterator<Item = &Contact> {
        let near = self.groups.iter().filter(move |(group, _)| group.tile().is_within(radius, tile));
        near.flat_map(|(_, men)| &self.contacts[men.clone()])
    }
}
