//! From chances of winning to a choice: personality, patience, and sticking to a plan.

use std::sync::Arc;

use ares_model::Tactic;
use smol_str::SmolStr;

use super::{Member, Routes, Situation, explain::Weighed, fit::fit, rehearse::rehearse};
use crate::{
    Choice, Course, Grounds, Mind, Plan,
    context::Context,
    decision::Verdict,
    officer::{Odds, Officer, Party},
};

/// The utility that a turn of marching costs, for the enemy does not stand still meanwhile.
const HASTE: f32 = 0.0002;
/// An officer who has retreated this often stands and fights.
const MOST_RETREATS: u32 = 2;
/// Enemies to each man of his own and his neighbours', past which he may leave them.
const HOPELESS_ODDS: f32 = 2.0;

/// What his order leaves open to him.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Latitude {
    Free,
    /// He may hold or retreat, but not attack.
    HoldGround,
}

pub(super) struct Candidate {
    pub course: Course,
    pub parties: Vec<Party>,
}

/// Whether either side's strength has changed by more than a quarter.
fn has_shifted(then: &Odds, situation: &Situation, cx: &Context) -> bool {
    let (now, has_changed) =
        (situation.odds(cx), |then: u32, now: u32| then.abs_diff(now) > then.max(now) / 4);
    has_changed(then.friends, now.friends) || has_changed(then.enemies, now.enemies)
}

/// Whether the enemy is so far from where a plan has him that it is no use, even to men who are firing.
fn has_left(plan: &Plan, situation: &Situation) -> bool {
    !plan.goal.is_within(1.8 * situation.scale.foe, situation.foe.tile)
}

/// Whether anything has happened that could change his mind.
fn is_stale(plan: &Plan, situation: &Situation, cx: &Context) -> bool {
    let Some(then) = plan.foe else { return true };
    let has_moved = !then.tile.is_within(situation.scale.foe, situation.foe.tile);
    let has_shifted = has_shifted(&then, situation, cx);
    match plan.course {
        Course::Retreat => {
            cx.turn >= plan.ends + if situation.is_fighting { 0 } else { cx.doctrine().patience / 2 }
        }
        Course::Hold => {
            has_shifted || has_moved || cx.turn.since(then.weighed) >= 3 * cx.doctrine().captain_interval
        }
        _ => {
            has_shifted
                || has_left(plan, situation)
                || !situation.is_fighting && (has_moved || cx.turn >= plan.ends)
        }
    }
}

/// A bold man takes a chance as better than it is, and a timid one as worse.
pub(super) fn utility(win_chance: f32, cx: &Context) -> f32 {
    libm::powf(win_chance, libm::exp2f(1.0 - 2.0 * cx.traits().aggressiveness))
}

/// He does not leave his neighbours unless the fight is hopeless for all of them. Were each to go by his own odds, an
/// even fight would be lost a squad at a time.
fn retreat_below(retreats: u32, situation: &Situation, cx: &Context) -> f32 {
    if situation.beside > 0.0 && HOPELESS_ODDS * (situation.own.men + situation.beside) >= situation.enemy.men
    {
        return 0.0;
    }
    cx.doctrine().retreat_below * MOST_RETREATS.saturating_sub(retreats) as f32 / MOST_RETREATS as f32
}

impl Officer {
    /// How much he likes to wait, when he was sent to attack. It fades while the enemy does not come.
    fn appeal_of_waiting(&self, situation: &Situation, cx: &Context) -> f32 {
        let waited =
            self.waiting_since.map_or(0, |since| cx.turn.since(since)) as f32 / cx.doctrine().patience as f32;
        let is_expected =
            situation.is_fighting || situation.is_enemy_coming() || self.peers.awaits_help(cx.turn);
        (1.1 - 0.4 * cx.traits().aggressiveness).min(1.0)
            * (1.0 - waited).max(0.0)
            * if is_expected { 1.0 } else { 0.5 }
    }

    fn candidates(
        &self,
        situation: &Situation,
        latitude: Latitude,
        cx: &Context,
    ) -> Vec<(SmolStr, Candidate)> {
        let mut routes = Routes::new(cx.map);
        let names = |members: &[Member]| members.iter().map(|member| member.name).collect();
        let attack = |parties| Candidate { course: Course::Attack, parties };
        // Parties that are locked in a fight cannot be dealt out again.
        if let Some(plan) = self.plan.as_ref().filter(|plan| {
            plan.course == Course::Attack && situation.is_fighting && !has_left(plan, situation)
        }) {
            let where_it_stands = |party: &Party| {
                let members: Vec<Member> =
                    situation.members.iter().filter(|member| party.has(member.name)).copied().collect();
                Some(Party::new(
                    names(&members),
                    routes.through(Member::middle(&members)?, [situation.foe.tile]),
                ))
            };
            let parties: Vec<Party> = plan.parties.iter().filter_map(where_it_stands).collect();
            if !parties.is_empty() {
                return vec![(plan.name.clone(), attack(parties))];
            }
        }
        let mut candidates = Vec::new();
        if latitude == Latitude::Free {
            let mut try_all = |tactics: &[Arc<Tactic>], candidates: &mut Vec<_>| {
                candidates.extend(tactics.iter().filter_map(|tactic| {
                    Some((tactic.id.clone(), attack(fit(tactic, situation, &mut routes, cx.map).ok()?)))
                }));
            };
            try_all(&cx.profile.drill.tactics, &mut candidates);
            if candidates.is_empty() {
                try_all(&[Arc::new(Tactic::straight())], &mut candidates);
            }
        }
        let stand = Party::new(names(&situation.members), routes.through(situation.centre, []));
        candidates.push(("hold".into(), Candidate { course: Course::Hold, parties: vec![stand] }));
        candidates
    }
}

impl Mind {
    /// Weighs the fight if anything has changed. Gives a plan if it is one that his troops have yet to hear.
    pub(crate) fn weigh(
        &mut self,
        situation: &Situation,
        latitude: Latitude,
        cx: &mut Context,
    ) -> Option<Plan> {
        let officer = self.officer.as_mut()?;
        let current = officer.plan.as_ref().filter(|plan| plan.foe.is_some());
        if current.is_some_and(|plan| !is_stale(plan, situation, cx)) {
            return None;
        }
        // A plan made on the first man seen would be made for the wrong fight, so he looks while there is time.
        let has_time = !situation.is_fighting
            && !situation
                .foe
                .tile
                .is_within(situation.enemy.kit.range + situation.scale.spread + 2.0, situation.centre);
        if current.is_none() && situation.is_counting && has_time {
            officer.notice_enemy();
            return None;
        }
        let threshold = retreat_below(self.soldier.retreats, situation, cx);
        let (mut options, mut candidates) = (Vec::new(), Vec::new());
        for (name, candidate) in officer.candidates(situation, latitude, cx) {
            let holds = candidate.course == Course::Hold;
            let forecast = rehearse(&candidate.parties, holds, situation, threshold, cx.map);
            let appeal = match latitude {
                Latitude::Free if holds => officer.appeal_of_waiting(situation, cx),
                _ => (1.0 - HASTE * forecast.turns).max(0.5),
            };
            options.push(Choice {
                win_chance: Some(forecast.win_chance),
                ..Choice::new(name, utility(forecast.win_chance, cx) * appeal)
            });
            candidates.push(candidate);
        }
        let best_chance = options.iter().filter_map(|option| option.win_chance).fold(0.0, f32::max);
        if threshold > 0.0 && situation.own.kit.speed > 0.0 {
            options.push(Choice::new("retreat", threshold));
            candidates.push(Candidate { course: Course::Retreat, parties: Vec::new() });
        }

        let is_current = |index: &usize| {
            current.is_some_and(|plan| {
                plan.course == candidates[*index].course && plan.name == options[*index].name
            })
        };
        let kept =
            (0..options.len()).find(is_current).filter(|&kept| candidates[kept].course != Course::Retreat);
        let best = Choice::best(&options);
        // Waiting that has lost all its appeal is no plan to stick to.
        let sticks = |&kept: &usize| {
            options[kept].score > 0.0
                && options[kept].score + cx.doctrine().stickiness * options[best].score.max(0.5)
                    >= options[best].score
        };
        let favourite = kept.filter(sticks).unwrap_or(best);
        let chosen = cx.choose(self, &options, favourite);
        self.call_for_help(best_chance, situation, cx);

        let officer = self.officer.as_mut()?;
        let course = candidates[chosen].course;
        let call = officer.peers.call_to_answer(cx.turn).map(|call| call.cause);
        let grounds = Grounds { call, ..officer.grounds() };
        let verdict = Verdict { options: &options, chosen, kept: kept == Some(chosen), grounds };
        let retreats = self.soldier.retreats;
        let weighed = Weighed { situation, options: &options, candidates: &candidates, threshold, retreats };
        let record = |cx: &mut Context| {
            cx.record_decision(verdict, situation.causes.iter().copied(), |cx| weighed.explain(cx))
        };
        let is_waiting = course == Course::Hold && !situation.is_fighting;
        officer.waiting_since = is_waiting
            .then(|| officer.waiting_since.unwrap_or(cx.turn))
            .or(officer.waiting_since.filter(|_| !situation.is_fighting));
        if let Some(plan) = officer.plan.as_mut().filter(|_| kept == Some(chosen)) {
            let is_on_course =
                plan.goal.is_within(situation.scale.foe, situation.foe.tile) && cx.turn < plan.ends;
            if course == Course::Hold || situation.is_fighting && !has_left(plan, situation) || is_on_course {
                // To press on at other odds is a decision too, though it needs no orders.
                if plan.foe.replace(situation.odds(cx)).is_some_and(|then| has_shifted(&then, situation, cx))
                {
                    plan.confirmed = Some(record(cx));
                }
                return None;
            }
        }
        // A Captain counts his retreat as his men do, when he takes his own part in it.
        self.soldier.retreats += u32::from(
            course == Course::Retreat && situation.members.iter().all(|member| member.name != cx.me),
        );
        let cause = record(cx);
        let goal = match course {
            Course::Attack => situation.foe.tile,
            Course::Retreat => super::rallying_point(situation, cx),
            _ => situation.centre,
        };
        Some(Plan {
            foe: Some(situation.odds(cx)),
            parties: candidates.swap_remove(chosen).parties,
            ..Plan::new(course, options[chosen].name.clone(), goal, Some(cause), cx.turn)
        })
    }
}
