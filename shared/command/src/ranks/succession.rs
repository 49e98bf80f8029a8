//! How a command gets a new holder.
//!
//! Whoever finds that his officer is lost tells the others. They are in disorder for `promotion-delay` turns, and
//! then the senior takes over. Each junior waits as long as word from those before him could take, in case they are
//! dead too. An officer who moves up leaves a vacancy of his own, which is filled without disorder.

use ares_model::{Rank, Turn, UnitId};
use ares_rules::Shock;

use super::{Change, Context, Mind, link::Vacancy, officer::Officer};
use crate::vocabulary::{Address, EventId, Happening, Message, Office};

/// He has found out for himself.
pub(super) fn lose_commander(mind: &mut Mind, cause: EventId, cx: &mut Context) {
    if let Some(office) = mind.serves {
        cx.send(Address::Under(office), Some(cause), Message::Vacancy { of: office, disorder: true });
        learn_of_vacancy(mind, true, Some(cause), cx);
    }
}

pub(super) fn learn_of_vacancy(mind: &mut Mind, disorder: bool, cause: Option<EventId>, cx: &mut Context) {
    let Some(left_by) = mind.link.commander.take() else { return };
    let each_senior = cx.briefing.worst_lag.saturating_mul(2).saturating_add(1);
    let delay = if disorder { cx.rules.promotion_delay } else { 0 };
    let claim_at = cx.turn + delay + mind.link.seniors.saturating_mul(each_senior);
    mind.link.vacancy = Some(Vacancy { disorder, left_by, claim_at, cause });
    if disorder {
        mind.soldier.nerve.suffer(Shock::LostLeader, 1, cx.rules, cx.traits());
        mind.soldier.frights().loss = cause;
    }
}

pub(super) fn mind_the_vacancy(mind: &mut Mind, cx: &mut Context) {
    let Some(office) = mind.serves else { return };
    match (mind.link.vacancy, mind.link.commander) {
        (Some(vacancy), _) if cx.turn >= vacancy.claim_at => cx.announce(Change::Claims(office)),
        (None, Some(friend)) if cx.turn.since(mind.link.heard) > cx.longest_silence() => {
            let cause = cx.record([], || Happening::Missed { friend, silent: true });
            lose_commander(mind, cause, cx);
        }
        _ => {}
    }
}

/// He learns who holds the office that he serves.
pub(crate) fn follow(mind: &mut Mind, commander: UnitId, turn: Turn) {
    mind.link.commander = Some(commander);
    mind.link.heard = turn;
    mind.link.vacancy = None;
    // The new man knows nothing of what the old one was told.
    mind.link.reported = Turn(0);
    mind.link.is_called = true;
}

/// He moves up, knowing only what he knew. His new troops become known to him as they report.
pub(crate) fn take_over(mind: &mut Mind, office: Office, cx: &mut Context) {
    let Some(vacancy) = mind.link.vacancy.take() else { return };
    let first_holder = cx.briefing.profile(office.0);
    let (rank, replaces) = (first_holder.rank, vacancy.left_by);
    let cause = Some(cx.record(vacancy.cause, || Happening::Promoted { rank, replaces }));
    cx.office = Some(office);
    cx.send(Address::Under(office), cause, Message::TookOver);

    let mut officer = Officer::promoted(office, cause, std::mem::take(&mut mind.link.script), cx);
    if let Some(old) = mind.officer.take() {
        cx.send(Address::Under(old.office), cause, Message::Vacancy { of: old.office, disorder: false });
        officer.inherit(*old, cx);
    }
    mind.rank = rank;
    mind.officer = Some(Box::new(officer));
    mind.serves = first_holder.commander.map(Office);
    // He knows the order of battle, but not who may have replaced whom in it.
    mind.link.commander = first_holder.commander;
    mind.link.heard = cx.turn;
    mind.link.is_called = true;
    mind.link.ordered = Turn(0);
    mind.link.reported = Turn(0);
}

/// He goes into the ranks of another squad.
pub(super) fn join(
    mind: &mut Mind,
    office: Office,
    captain: UnitId,
    cause: Option<EventId>,
    cx: &mut Context,
) {
    cx.record(cause, || Happening::Transferred { to: captain });
    cx.announce(Change::Moves { from: mind.serves, to: office, gives_up: mind.office() });
    mind.rank = Rank::Grunt;
    mind.serves = Some(office);
    mind.officer = None;
    follow(mind, captain, cx.turn);
}

/// He comes onto the map, and reports to whoever now holds the command that he serves in.
pub(crate) fn arrive(mind: &mut Mind, commander: Option<UnitId>, turn: Turn) {
    if let Some(commander) = commander.or(mind.link.commander) {
        follow(mind, commander, turn);
    }
    mind.officer.iter_mut().for_each(|officer| officer.troops.muster(turn));
}
