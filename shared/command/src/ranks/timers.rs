//! When the mere passing of time next gives a man something to do.
//!
//! No decision reads this. It lets him be left asleep until then, so whatever a rank does by the clock needs a line
//! here. Too early is only slow.

use ares_model::{Rank, Turn};

use super::{Context, Mind, grunt, officer::Officer, report::has_routine_news};
use crate::vocabulary::Intent;

/// For a mind that has just thought, and come to this intent. A turn that is past means the next.
#[inline]
pub(crate) fn next_timer(mind: &Mind, intent: &Intent, cx: &Context) -> Turn {
    let mut next = cx.profile.next_due(cx.turn, cx.rules.roll_call_interval);
    let mut by = |turn: Turn| next = next.min(turn);
    if cx.is_played || cx.steering.is_some() {
        by(cx.turn);
    }
    let link = &mind.link;
    if let Some(vacancy) = link.vacancy {
        by(vacancy.claim_at);
    } else if link.commander.is_some() {
        by(link.heard + cx.longest_silence() + 1);
    }
    if mind.serves.is_some() {
        if link.is_called {
            by(cx.turn);
        } else if has_routine_news(mind) {
            by(link.reported + cx.rules.report_interval);
        }
    }
    if mind.findings.has_new_gap() {
        by(cx.turn);
    }
    if let Some(officer) = &mind.officer {
        by(next_thought(officer, mind.rank, cx));
        // Troops who have just come to him make it their business.
        if mind.soldier.suspicion.is_some() && officer.role(mind.rank) > Rank::Captain {
            by(cx.turn);
        }
    }
    grunt::timers(&mind.soldier, &mind.contacts, intent, cx, by);
    next
}

fn next_thought(officer: &Officer, rank: Rank, cx: &Context) -> Turn {
    let has_script = officer.duties.has_script(cx.briefing.script(officer.office));
    if officer.is_alert || has_script || cx.table.is_some() || officer.announced != officer.duties.script() {
        return cx.turn;
    }
    let interval = officer.interval(rank, cx);
    let routine = cx.profile.next_due(cx.turn, interval);
    if officer.has_news { routine.min(officer.thought + interval / 2) } else { routine }
}
