//! How an officer keeps his picture up to date.

use ares_model::limits;

use super::Officer;
use crate::{
    ranks::{Context, link::Link},
    vocabulary::{About, Contact, Group, Happening, Presence, Troop},
};

/// Word of a squad is stale after this many turns. Until then those who are nearer will say what became of it.
const STALE: u32 = 40;
/// Troops would have seen an enemy within one part in so many of their sight, or within so many tiles.
const SURELY_SEEN: f32 = 3.0;
const LEAST_SEEN: f32 = 3.0;
/// A squad that turns out more than this many times as large as he thought is news.
const NOTABLE_GROWTH: f32 = 1.5;

/// Gives up on silent troops, on old word of the enemy, and on places that have been found empty.
pub(crate) fn take_stock(officer: &mut Officer, contacts: &[Contact], cx: &mut Context) {
    give_up_the_silent(officer, cx);
    officer.summarise(contacts, cx);
    officer.groups.fade(cx.turn, cx.rules.forget_after.saturating_mul(2));
    give_up_empty_places(officer, cx);
    if officer.occupancy.is_begun() {
        map_the_unplaced(officer, cx);
    }
}

/// Brings his occupancy map up to date, or begins it.
pub(crate) fn map_the_unplaced(officer: &mut Officer, cx: &Context) {
    let placed = officer.groups.there().fold(0_u32, |men, group| men.saturating_add(group.men));
    let unplaced = officer.enemy_strength().saturating_sub(placed).min(limits::UNITS as u32);
    let (kit, centre) = (officer.view(cx).kit, officer.centre(cx));
    // An enemy who drops out of sight has most likely gone away from those who saw him.
    let lost = officer.groups.iter().filter(|group| group.presence == Presence::Gone && group.men > 0);
    let lost_at =
        lost.max_by_key(|group| group.seen).map(|group| group.tile().toward(centre, -kit.near_sight()));
    let lookouts =
        officer.troops.living().chain(officer.scouts.living()).map(|troop| troop.tile).chain([cx.tile()]);
    officer.occupancy.update(unplaced, lost_at, lookouts, &kit, cx.turn, (cx.briefing.grid(), cx.map));
}

fn give_up_the_silent(officer: &mut Officer, cx: &mut Context) {
    let (turn, longest) = (cx.turn, cx.longest_silence());
    let is_silent = |troop: &&Troop| turn.since(troop.as_of) > longest;
    for troop in officer.troops.living().filter(is_silent).copied().collect::<Vec<_>>() {
        officer.troops.loss =
            Some(cx.record([], || Happening::Missed { friend: troop.leader, silent: true }));
        officer.troops.lose(troop.name, cx.turn);
    }
    for scout in officer.scouts.living().filter(is_silent).copied().collect::<Vec<_>>() {
        cx.record([], || Happening::Missed { friend: scout.leader, silent: true });
        officer.scouts.lose(scout.name, cx.turn);
    }
}

fn give_up_empty_places(officer: &mut Officer, cx: &Context) {
    if officer.groups.is_empty() {
        return;
    }
    let view = officer.view(cx);
    let near = (view.kit.near_sight() / SURELY_SEEN).max(LEAST_SEEN);
    let (troops, scouts, me) =
        (&officer.troops, &officer.scouts, Troop::new(cx.me, cx.me, cx.tile(), cx.turn));
    let is_empty = |group: &Group| {
        if !group.is_rumour() && cx.turn.since(group.seen) <= STALE {
            return false;
        }
        let place = if group.is_rumour() { view.reachable(group.tile()) } else { group.tile() };
        troops
            .living()
            .chain(scouts.living())
            .chain([&me])
            .any(|troop| troop.as_of > group.seen + STALE && troop.tile.is_within(near, place))
    };
    officer.groups.give_up(cx.turn, cx.me, is_empty);
}

/// Brings his picture up to date for each squad of which he has just met a man. One that is new, or much larger than
/// he thought, is news for his commander.
pub(crate) fn count_new_enemies(officer: &mut Officer, contacts: &[Contact], link: &mut Link, cx: &Context) {
    for men in contacts.chunk_by(|a, b| cx.briefing.squad(a.unit) == cx.briefing.squad(b.unit)) {
        let Some(new) = men.iter().find(|man| man.is_new_on(cx.turn)) else { continue };
        let squad = cx.briefing.squad(new.unit);
        let size = |officer: &Officer| {
            officer.groups.get(squad).filter(|group| group.is_there()).map_or(0, |group| group.men)
        };
        let before = size(officer);
        officer.summarise(men, cx);
        if size(officer) as f32 > NOTABLE_GROWTH * before as f32 {
            link.tell(About::Enemies, new.cause);
        }
    }
}
