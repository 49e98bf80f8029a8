//! What a man sees and feels for himself.

use ares_model::{Turn, UnitId};
use ares_rules::{Sector, Shock};

use super::{Context, Mind, succession::lose_commander};
use crate::vocabulary::{About, Aim, Contact, EventId, Glimpse, Happening, Presence, Sighting};

/// One look round.
pub(crate) fn look(mind: &mut Mind, cx: &mut Context) {
    let scan = cx.senses.scan();
    if !(scan.is_empty() && mind.contacts.is_empty()) {
        let is_full = scan.len() >= mind.memory(cx.rules);
        scan.iter().for_each(|sighting| see(mind, sighting, is_full, cx));
        // A full scan stops short, and says nothing about places beyond its last man.
        let last = if is_full { scan.last() } else { None };
        miss_the_unseen(mind, last.map_or(i32::MAX, |last| last.stance.tile.distance_squared(cx.tile())), cx);
        mind.contacts.forget_before(Turn(cx.turn.0.saturating_sub(cx.rules.forget_after)));
    }
    look_at_friends(mind, cx);
}

#[inline]
fn see(mind: &mut Mind, sighting: &Sighting, is_scan_full: bool, cx: &mut Context) {
    let (unit, stance) = (sighting.unit, sighting.stance);
    let place = mind.contacts.place(unit);
    let known = place.ok().map(|index| &mind.contacts[index]).filter(|known| known.is_there());
    let cause = match known {
        Some(known) if known.in_sight => known.cause,
        _ => Some(cx.record([], || Happening::Sighted { target: unit, tile: stance.tile })),
    };
    let is_news = known.is_none_or(|known| known.is_news);
    if known.is_none() {
        cx.has_met_enemy = true;
        // With more in sight than he can count, one more of a squad that he knows of can wait.
        let can_wait = is_scan_full && mind.contacts.has_comrade_of(unit, place, cx.briefing);
        if mind.officer.is_none() && !can_wait {
            mind.link.tell(About::Enemies, cause);
        }
    }
    let presence = Presence::There;
    mind.contacts.put(
        place,
        Contact { unit, presence, stance, seen: cx.turn, via: cx.me, cause, in_sight: true, is_news },
    );
}

/// An enemy whose place he has in view, but whom he has not just seen, is dead or gone.
fn miss_the_unseen(mind: &mut Mind, reach_squared: i32, cx: &Context) {
    let (view, here) = (Sector::of_view(&cx.body.stance, cx.traits()), cx.tile());
    let is_unseen =
        |contact: &&mut Contact| contact.is_there() && !(contact.in_sight && contact.seen == cx.turn);
    for contact in mind.contacts.iter_mut().filter(is_unseen) {
        contact.in_sight = false;
        let place = contact.stance.tile;
        if place.distance_squared(here) < reach_squared && view.contains(place) && cx.map.sees(here, place) {
            let presence = match cx.senses.glimpse(contact.unit) {
                Some(Glimpse::Alive(_)) => continue,
                Some(Glimpse::Dead) => Presence::Dead,
                None if cx.senses.is_veiled(place) => continue,
                None => Presence::Gone,
            };
            *contact = Contact { presence, seen: cx.turn, via: cx.me, is_news: true, ..*contact };
            mind.link.is_called = true;
            mind.officer.iter_mut().for_each(|officer| officer.count_man(contact, cx));
        }
    }
}

fn look_at_friends(mind: &mut Mind, cx: &mut Context) {
    if let Some(commander) = mind.link.commander
        && cx.senses.sees_dead(commander)
    {
        see_fall(mind, commander, cx);
    }
    let Some(officer) = mind.officer.as_mut() else { return };
    let mut fallen = Vec::new();
    for man in officer.troops.living_mut() {
        if man.men > 1 || man.leader == cx.me || !man.tile.is_within(cx.traits().sight, cx.tile()) {
            continue;
        }
        match cx.senses.glimpse(man.leader) {
            Some(Glimpse::Alive(tile)) => {
                man.tile = tile;
                man.as_of = cx.turn;
            }
            Some(Glimpse::Dead) => fallen.push(man.leader),
            None => {}
        }
    }
    for friend in fallen {
        see_fall(mind, friend, cx);
    }
}

fn see_fall(mind: &mut Mind, friend: UnitId, cx: &mut Context) -> EventId {
    let cause = cx.record([], || Happening::Missed { friend, silent: false });
    if Some(friend) == mind.link.commander {
        lose_commander(mind, cause, cx);
    } else if let Some(officer) = &mut mind.officer {
        if officer.lose(friend, Some(cause), cx.turn) {
            mind.link.tell(About::Losses, Some(cause));
        }
    } else {
        mind.link.fallen.push(friend);
        mind.link.tell(About::Losses, Some(cause));
    }
    cause
}

/// Takes in what happened to him in the turn before.
pub(super) fn feel(mind: &mut Mind, cx: &mut Context) {
    let felt = cx.body.felt;
    if felt.wounds > 0 {
        mind.soldier.nerve.suffer(Shock::Wound, felt.wounds.into(), cx.rules, cx.traits());
        if felt.fire_from.is_none() {
            mind.soldier.frights().shot = Some(cx.record([], || Happening::Wounded));
        }
    }
    if let Some(bearing) = felt.fire_from {
        for (shock, times) in [(Shock::Fire, felt.shots), (Shock::FlankingFire, felt.flanking_shots)] {
            mind.soldier.nerve.suffer(shock, times.into(), cx.rules, cx.traits());
        }
        mind.soldier.come_under_fire(bearing, cx.turn);
        let fired = Turn(cx.turn.0.saturating_sub(1));
        mind.soldier.frights().shot = felt.shot_by.map(|shooter| EventId::of_shot(fired, shooter));
    }
    if let Some(friend) = felt.fallen {
        mind.soldier.nerve.suffer(Shock::Loss, 1, cx.rules, cx.traits());
        mind.soldier.frights().loss = Some(see_fall(mind, friend, cx));
    }
    if let Some(aim) = felt.aim
        && let Some(contact) = mind.soldier.target.take().and_then(|target| mind.contacts.get_mut(target))
    {
        contact.in_sight = false;
        if aim == Aim::Fell {
            *contact =
                Contact { presence: Presence::Dead, seen: cx.turn, via: cx.me, is_news: true, ..*contact };
            mind.link.is_called = true;
            mind.officer.iter_mut().for_each(|officer| officer.count_man(contact, cx));
        }
    }
}
