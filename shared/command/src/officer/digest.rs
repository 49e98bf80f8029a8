//! What an officer passes down: the part of his picture that concerns each subordinate.

use ares_model::Tile;

use super::Officer;
use crate::{
    Contact,
    context::Context,
    message::{Address, Digest, Message},
};

const CONTACTS: usize = 4;
const GROUPS: usize = 12;
const NEIGHBOURS: usize = 5;

/// Up to `most` of the things within `radius` of a tile, nearest first.
fn nearest<'a, T: Copy + 'a>(
    things: impl Iterator<Item = &'a T>,
    place: impl Fn(&T) -> Tile,
    to: Tile,
    radius: f32,
    most: usize,
) -> Vec<T> {
    let mut near: Vec<&T> = things.filter(|thing| place(thing).is_within(radius, to)).collect();
    near.sort_by_key(|thing| place(thing).distance_squared(to));
    near.into_iter().take(most).copied().collect()
}

impl Officer {
    pub(super) fn send_digests(&self, contacts: &[Contact], to_officers: bool, cx: &mut Context) {
        let radius = 3.0 * cx.traits().sight.max(cx.traits().range);
        let has_news = cx.table.is_none();
        for (seniors, troop) in (0..).zip(self.troops.living()) {
            let mut digest = Digest {
                seniors,
                script: self.announced,
                contacts: Vec::new(),
                groups: Vec::new(),
                neighbours: Vec::new(),
            };
            if to_officers {
                let groups = self
                    .groups
                    .iter()
                    .filter(|group| has_news && group.squad.is_some() && group.via != troop.leader);
                digest.groups = nearest(groups, |group| group.tile(), troop.tile, radius, GROUPS);
                let friends =
                    self.troops.living().chain(&self.neighbours).filter(|friend| friend.name != troop.name);
                digest.neighbours = nearest(friends, |friend| friend.tile, troop.tile, radius, NEIGHBOURS);
            } else {
                let men = contacts
                    .iter()
                    .filter(|contact| has_news && contact.is_there() && contact.via != troop.leader);
                digest.contacts =
                    nearest(men, |contact| contact.stance.tile, troop.tile, radius / 2.0, CONTACTS);
            }
            cx.send(Address::Unit(troop.leader), None, Message::Digest(digest));
        }
    }
}
