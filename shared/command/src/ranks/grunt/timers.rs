//! A soldier's part of `ranks::timers`.

use ares_model::{Turn, Weapon};
use ares_rules::Temper;

use super::{Soldier, aim::LINGERING, march, screen::wants_a_screen, soldier::NERVE_INTERVAL};
use crate::{appraisal::salient, belief::Contacts, ranks::Context, vocabulary::Contact, vocabulary::Intent};

/// Calls `by` with each turn on which he could have something new to do.
#[inline]
pub(crate) fn timers(
    soldier: &Soldier,
    contacts: &Contacts,
    intent: &Intent,
    cx: &Context,
    mut by: impl FnMut(Turn),
) {
    if !soldier.is_calm() {
        by(cx.profile.next_due(cx.turn, NERVE_INTERVAL));
    }
    if soldier.wary_until > cx.turn {
        // The smoke that hides him may thin at any time.
        by(if wants_a_screen(soldier, cx) { cx.turn } else { soldier.wary_until });
    }
    soldier.mission.iter().for_each(|mission| by(mission.until));
    soldier.suspicion.iter().for_each(|suspicion| by(suspicion.looked_by));
    if intent.fire_on.is_some() {
        let lapses = contacts.iter().map(|contact| contact.seen + LINGERING);
        lapses.filter(|&lapses| lapses > cx.turn).for_each(&mut by);
    }
    // What he has left to fire may be about to change. Whether he can throw anything goes by where his friends stand.
    let weapons = &cx.profile.outfit.weapons;
    let spends = intent.fires()
        && cx.body.can_fire
        && (intent.fire_on.is_some() || weapons[usize::from(intent.weapon)].ammo.is_some());
    let may_throw = |weapon: &Weapon| {
        weapon.is_direct()
            && weapon.blast > 0.0
            && contacts.iter().any(|it| it.in_sight && it.stance.tile.is_within(weapon.range, cx.tile()))
    };
    if spends
        || intent.alight
        || intent.board.is_some()
        || soldier.target.is_none() && weapons.iter().any(may_throw)
    {
        by(cx.turn);
    }
    // A man who is stepping thinks again when he has done so.
    if !cx.body.can_step || intent.step.is_some() {
        return;
    }
    if let Some(until) = soldier.legs.held_up_until() {
        // Where he wants to go may change while he waits, unless that is his post.
        let is_settled =
            soldier.has_arrived() && contacts.is_empty() && soldier.nerve.temper == Temper::Steady;
        by(if is_settled { until } else { cx.turn });
    }
    soldier.halted_until.into_iter().for_each(&mut by);
    soldier.spot.and_then(|spot| spot.until).into_iter().for_each(&mut by);
    if let Some(task) = &soldier.task {
        // In a massed fight a firing position may come free at any time.
        let is_near = |man: &Contact| {
            let range = weapons.iter().map(|weapon| weapon.range).fold(0.0, f32::max);
            let within = range.min(cx.briefing.visibility.of_the_lit(cx.traits().sight));
            man.is_there() && man.stance.tile.steps_to(cx.tile()) <= within as i32 + salient::LATITUDE
        };
        if task.detail().is_massed
            && soldier.spot.is_none_or(|spot| spot.until.is_none())
            && contacts.iter().any(is_near)
        {
            by(cx.turn);
        }
        if soldier.target.is_some() {
            // Cover that a comrade leaves is his to take.
            if !soldier.has_a_spot() && cx.map.may_have_cover(cx.tile(), cx.doctrine().cover_within as i32) {
                by(cx.turn);
            }
            task.team.into_iter().for_each(|team| by(team.next_change(cx.turn)));
        }
        march::next_beat(task).into_iter().for_each(&mut by);
        if march::is_about_to_arrive(task, cx.tile()) {
            by(cx.turn);
        }
    }
}
