//! What passes between neighbouring Captains: calls for help, and men.

use ares_model::{Goal, OrderKind, Rank, Tile, UnitId};

use crate::{
    appraisal::{MARCH_PACE, Situation},
    ranks::{
        Context,
        officer::{Call, Duty, Officer},
    },
    vocabulary::{About, Address, Course, EventId, Happening, Letter, Message, Office, Troop},
};

/// Turns from one call for help to the next.
const BETWEEN_CALLS: u32 = 100;

pub(super) fn call_for_help(officer: &mut Officer, situation: &Situation, cx: &mut Context) {
    if officer.peers.called.is_some_and(|called| cx.turn.since(called) < BETWEEN_CALLS) {
        return;
    }
    let briefing = cx.briefing;
    let is_free =
        |friend: &&Troop| briefing.profile(friend.name).rank == Rank::Captain && !friend.is_fighting;
    for to in officer.neighbours.iter().filter(is_free).map(|friend| friend.leader) {
        officer.peers.called = Some(cx.turn);
        let event = cx.record(situation.causes.iter().copied(), || Happening::Reported {
            to,
            about: About::HelpWanted,
        });
        cx.send(Address::Unit(to), Some(event), Message::HelpWanted { against: situation.foe.tile });
    }
}

/// He goes if he is near, has no fight of his own, and is under no order that binds him.
pub(crate) fn answer_call(officer: &mut Officer, against: Tile, letter: &Letter, cx: &mut Context) {
    let reach = officer.view(cx).kit.reach();
    let binds = |duty: &Duty| {
        !duty.is_loose()
            || duty.order.phase.is_some()
            || duty.order.kind == OrderKind::Hold
            // His commander has weighed what is worth fighting for.
            || cx.profile.goal == Goal::Score && duty.order.kind == OrderKind::Defend && !against.is_within(reach, duty.order.tile)
            || duty.order.kind.is_fire_order()
            || duty.order.kind == OrderKind::Retreat && !duty.is_done
    };
    let is_bound = officer.duties.is_biding || officer.duties.current().is_some_and(binds);
    let is_busy = officer.peers.call_to_answer(cx.turn).is_some()
        || officer.plan.as_ref().is_some_and(|plan| matches!(plan.course, Course::Attack | Course::Retreat));
    let (kit, distance) = (officer.view(cx).kit, cx.tile().distance(against));
    if is_bound || is_busy || kit.speed == 0.0 || kit.is_battery() || distance > cx.doctrine().help_radius {
        return;
    }
    let after = |tiles: f32| cx.turn + (tiles.max(0.0) / (kit.speed * MARCH_PACE)) as u32;
    let (by, until) = (after(distance - kit.range), after(distance));
    let cause = cx.record(letter.cause, || Happening::Reported { to: letter.from, about: About::HelpComing });
    cx.send(Address::Unit(letter.from), Some(cause), Message::HelpComing { by });
    officer.peers.answering = Some(Call { tile: against, until, cause });
    officer.notice_enemy();
}

/// Sends so many of his most junior men to another squad, or else all of them.
pub(crate) fn send_men(
    officer: &mut Officer,
    squad: Office,
    captain: UnitId,
    men: Option<u32>,
    cause: EventId,
    cx: &mut Context,
) {
    for man in officer.troops.roll().iter().rev().take(men.map_or(usize::MAX, |men| men as usize)) {
        send_man(officer, man, squad, captain, cause, cx);
    }
}

fn send_man(
    officer: &mut Officer,
    man: &Troop,
    squad: Office,
    captain: UnitId,
    cause: EventId,
    cx: &mut Context,
) {
    let (to, tile) = (man.name, man.tile);
    let event = cx.record([cause], || Happening::Ordered { to, order: OrderKind::Move, tile });
    cx.send(Address::Unit(to), Some(event), Message::Join { squad, captain });
    // Reports that he sends before the order reaches him must not put him back on the roll.
    officer.troops.lose(to, cx.turn + cx.briefing.worst_lag);
}

/// Sends a man to scout for the General, or passes the word on to whoever has him.
pub(crate) fn detach(
    officer: &mut Officer,
    man: UnitId,
    to: Office,
    general: UnitId,
    cause: EventId,
    cx: &mut Context,
) {
    let briefing = cx.briefing;
    let mut chain = std::iter::successors(Some(man), |&unit| briefing.profile(unit).commander);
    let Some(troop) =
        chain.find_map(|name| officer.troops.living().find(|troop| troop.name == name).copied())
    else {
        return;
    };
    if troop.name == man {
        send_man(officer, &troop, to, general, cause, cx);
    } else {
        let event = cx.record([cause], || Happening::SentFor { to: troop.leader, man });
        cx.send(Address::Unit(troop.leader), Some(event), Message::Detach { man, to, general });
    }
}
