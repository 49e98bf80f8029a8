//! One man's turn, after his look round.

use super::{
    Context, Mind, Outside, grunt::Grunt, hazards, lead::lead, mail, perceive, played, report::report,
    succession, table,
};
use crate::vocabulary::{Intent, Letter};

/// He takes in what he feels and is told, leads if he is an officer, reports, and then acts.
pub(crate) fn think<'a>(
    mind: &mut Mind,
    inbox: impl Iterator<Item = &'a Letter>,
    outside: Outside,
    cx: &mut Context,
) -> Intent {
    cx.office = mind.office();
    mind.soldier.recover(cx);
    perceive::feel(mind, cx);
    hazards::notice(mind, cx);
    played::take_his_seat(mind, cx);
    for letter in inbox {
        mail::read(mind, letter, cx);
    }
    table::consult_table(mind, cx);
    succession::mind_the_vacancy(mind, cx);
    let calls_roll = cx.profile.is_due(cx.turn, cx.rules.roll_call_interval);
    lead(mind, calls_roll, outside, cx);
    played::keep_in_touch(mind, cx);
    report(mind, calls_roll, cx);
    mind.contacts.keep(mind.memory(cx.rules), cx.tile(), cx.keys());
    act(mind, cx)
}

fn act(mind: &mut Mind, cx: &mut Context) -> Intent {
    let captain = if mind.officer.is_none() { mind.link.commander } else { None };
    let (is_in_disorder, was_there) = (mind.is_in_disorder(), mind.soldier.has_arrived());
    let leads = mind.officer.as_ref().is_some_and(|officer| officer.can_keep_back());
    let intent =
        Grunt { soldier: &mut mind.soldier, contacts: &mind.contacts, captain, is_in_disorder, leads }
            .act(cx);
    // His Captain waits for word of it, and may have his back to him.
    mind.link.is_called |= captain.is_some() && !was_there && mind.soldier.has_arrived();
    intent
}
