//! One man's turn.

use ares_model::Turn;

use super::{Context, Deciders, Mind, grunt::Grunt, lead, mail, perceive, report::report, succession};
use crate::vocabulary::{Intent, Letter};

/// He reads his mail and sees to his paperwork. If he `acts`, or has had a new task by then, he has an intent.
pub(crate) fn think<'a>(
    mind: &mut Mind,
    inbox: impl Iterator<Item = &'a Letter>,
    acts: bool,
    deciders: &Deciders,
    cx: &mut Context,
) -> Option<Intent> {
    cx.office = mind.office();
    if acts {
        mind.soldier.catch_up(cx);
        perceive::feel(mind, cx);
    }
    for letter in inbox {
        mail::read(mind, letter, cx);
    }
    mail::consult_table(mind, cx);
    succession::mind_the_vacancy(mind, cx);
    let roll_call = cx.profile.next_due(Turn(cx.turn.0.saturating_sub(1)), cx.rules.roll_call_interval);
    let calls_roll = roll_call == cx.turn;
    lead::lead(mind, calls_roll, deciders, cx);
    report(mind, calls_roll, cx);
    mind.contacts.keep(mind.memory(cx.rules), cx.tile(), cx.keys());

    let mut busy_at = if calls_roll { roll_call + cx.rules.roll_call_interval } else { roll_call };
    if let Some(vacancy) = mind.link.vacancy {
        busy_at = busy_at.min(vacancy.claim_at);
    } else if mind.link.commander.is_some() {
        busy_at = busy_at.min(mind.link.heard + cx.longest_silence() + 1);
    }
    if let Some(officer) = &mind.officer {
        busy_at = busy_at.min(lead::next_thought(officer, mind.rank, cx));
    }
    mind.soldier.attention.busy_at = busy_at;
    (acts || mind.soldier.attention.acts_by <= cx.turn).then(|| act(mind, cx))
}

fn act(mind: &mut Mind, cx: &mut Context) -> Intent {
    let captain = if mind.officer.is_none() { mind.link.commander } else { None };
    let (is_in_disorder, was_there) = (mind.is_in_disorder(), mind.soldier.has_arrived());
    let intent =
        Grunt { soldier: &mut mind.soldier, contacts: &mind.contacts, captain, is_in_disorder }.act(cx);
    // His Captain waits for word of it, and may have his back to him.
    if captain.is_some() && !was_there && mind.soldier.has_arrived() {
        mind.link.is_called = true;
        mind.soldier.attention.busy_at = cx.turn + 1;
    }
    intent
}
