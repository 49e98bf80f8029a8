//! What an officer passes down: the part of his picture that concerns each subordinate.

use ares_model::{Rank, Tile};
use ares_terrain::TileTree;
use arrayvec::ArrayVec;

use super::Officer;
use crate::{
    appraisal::targets::is_gun,
    ranks::Context,
    vocabulary::{Address, Contact, Digest, Finding, Message, Office, Troop},
};

/// The most of each that a digest tells of.
const CONTACTS: usize = 4;
const GROUPS: usize = 12;
const NEIGHBOURS: usize = 5;
/// An officer is told of what is within so many times his troops' reach, and a man of half that.
const REACHES: f32 = 3.0;

/// Up to `MOST` of the things within `radius` of a tile, nearest first.
fn nearest<'a, T: Copy + 'a, const MOST: usize>(
    things: impl Iterator<Item = &'a T>,
    place: impl Fn(&T) -> Tile,
    to: Tile,
    radius: f32,
) -> Vec<T> {
    let mut near = ArrayVec::<(i32, &T), MOST>::new();
    for thing in things.filter(|thing| place(thing).is_within(radius, to)) {
        let distance = place(thing).distance_squared(to);
        let rank = near.iter().filter(|&&(other, _)| other <= distance).count();
        if rank < MOST {
            near.truncate(MOST - 1);
            near.insert(rank, (distance, thing));
        }
    }
    near.iter().map(|&(_, &thing)| thing).collect()
}

pub(crate) fn send_digests(officer: &Officer, contacts: &[Contact], to_officers: bool, cx: &mut Context) {
    let kit = officer.view(cx).kit;
    let radius = REACHES * kit.reach();
    let has_news = cx.table.is_none();
    let mut friends: Vec<&Troop> = Vec::new();
    let mut places = TileTree::default();
    if to_officers {
        friends.extend(officer.troops.living().chain(&officer.neighbours));
        places.fill(friends.iter().map(|friend| friend.tile));
    }
    for (seniors, troop) in (0..).zip(officer.troops.living().chain(officer.scouts.living())) {
        let mut digest = Digest {
            seniors,
            script: officer.announced,
            contacts: Vec::new(),
            groups: Vec::new(),
            tallies: Vec::new(),
            neighbours: Vec::new(),
        };
        if to_officers && troop.officers > 0 {
            let groups = officer
                .groups
                .iter()
                .filter(|group| has_news && !group.is_rumour() && group.via != troop.leader);
            // One who finds his own fights needs to hear of those that are far off too.
            let shell_range = cx.briefing.troops_kit(Office(troop.name)).shell_range;
            let concern = if cx.briefing.profile(troop.name).is_independent {
                f32::INFINITY
            } else {
                radius.max(shell_range)
            };
            digest.groups = nearest::<_, GROUPS>(groups, |group| group.tile(), troop.tile, concern);
            let squads = digest.groups.iter().filter_map(|group| group.squad);
            digest.tallies.extend(squads.flat_map(|squad| officer.census.of(squad)));
            // He may be among them twice, as a troop and as a neighbour.
            let near =
                places.nearest(troop.tile, NEIGHBOURS + 2, radius).into_iter().map(|number| friends[number]);
            let others = near.filter(|friend| friend.name != troop.name);
            digest.neighbours = nearest::<_, NEIGHBOURS>(others, |friend| friend.tile, troop.tile, radius);
        } else if !contacts.is_empty() {
            let men = contacts
                .iter()
                .filter(|contact| has_news && contact.is_there() && contact.via != troop.leader);
            digest.contacts =
                nearest::<_, CONTACTS>(men.clone(), |contact| contact.stance.tile, troop.tile, radius / 2.0);
            // A gun reaches him from beyond his sight, so he is told of the nearest of those too.
            let guns = men.filter(|man| is_gun(cx.briefing.uniform(man.unit).range, &kit));
            let mut guns = nearest::<_, CONTACTS>(guns, |contact| contact.stance.tile, troop.tile, radius);
            guns.retain(|gun| digest.contacts.iter().all(|told| told.unit != gun.unit));
            digest.contacts.append(&mut guns);
        }
        cx.send(Address::Unit(troop.leader), None, Message::Digest(digest));
    }
}

/// Men in the ranks need to know only where they can walk.
pub(crate) fn pass_on(officer: &Officer, finding: Finding, rank: Rank, cx: &mut Context) {
    if rank > Rank::Captain || finding.feature.breach().is_some() {
        cx.send(Address::Under(officer.office), finding.cause, Message::Found(finding));
    }
}
