//! A soldier's part of `ranks::timers`.

use ares_model::Turn;
use ares_rules::Temper;

use super::{Soldier, march, soldier::NERVE_INTERVAL};
use crate::{ranks::Context, vocabulary::Intent};

/// Calls `by` with each turn on which he could have something new to do.
#[inline]
pub(crate) fn timers(
    soldier: &Soldier,
    knows_of_enemies: bool,
    intent: &Intent,
    cx: &Context,
    mut by: impl FnMut(Turn),
) {
    if !soldier.is_calm() {
        by(cx.profile.next_due(cx.turn, NERVE_INTERVAL));
    }
    if soldier.wary_until > cx.turn {
        by(soldier.wary_until);
    }
    // A man who is stepping thinks again when he has done so.
    if !cx.body.can_step || intent.step.is_some() {
        return;
    }
    if let Some(until) = soldier.legs.held_up_until() {
        // Where he wants to go may change while he waits, unless that is his post.
        let is_settled = soldier.has_arrived() && !knows_of_enemies && soldier.nerve.temper == Temper::Steady;
        by(if is_settled { until } else { cx.turn });
    }
    if let Some(task) = &soldier.task {
        march::next_beat(task).into_iter().for_each(&mut by);
        if march::is_about_to_arrive(task, cx.tile()) {
            by(cx.turn);
        }
    }
}
