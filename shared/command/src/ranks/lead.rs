//! An officer's part of a turn: when he thinks, and in which rank's way.

use ares_model::{Goal, Rank, Turn};

use super::{
    Context, Mind, Outside,
    captain::Captain,
    choice::Chooser,
    colonel::Colonel,
    general::{General, recall_scouts},
    goal::pursue_goal,
    officer::{Officer, count_new_enemies, has_contact, send_digests, take_stock},
    played::move_headquarters,
    score::{Play, Scorer},
    staff::keep_behind,
};
use crate::vocabulary::Happening;

pub(super) fn lead(mind: &mut Mind, calls_roll: bool, outside: Outside, cx: &mut Context) {
    let Some(officer) = &mut mind.officer else { return };
    if cx.has_met_enemy {
        count_new_enemies(officer, &mind.contacts, &mut mind.link, cx);
    }
    if officer.thought == Turn(0) {
        take_in_intel(officer, cx);
    }
    follow_script(officer, cx);
    let (role, interval) = (officer.role(mind.rank), officer.interval(mind.rank, cx));
    officer.is_alert |= officer.has_news && cx.turn.since(officer.thought) >= interval / 2;
    let thinks = (officer.is_alert || cx.profile.is_due(cx.turn, interval))
        && cx.turn >= officer.settled_at
        && !mind.findings.has_new_gap();
    if thinks || calls_roll {
        take_stock(officer, &mind.contacts, cx);
    }
    let leads_officers = role > Rank::Captain;
    if calls_roll || thinks && leads_officers || officer.announced != officer.duties.script() {
        officer.announced = officer.duties.script();
        send_digests(officer, &mind.contacts, leads_officers, cx);
    }
    if thinks {
        officer.is_alert = false;
        officer.has_news = false;
        officer.thought = cx.turn;
        decide(mind, role, outside, cx);
    }
}

fn take_in_intel(officer: &mut Officer, cx: &mut Context) {
    for rumour in officer.groups.rumours_mut().filter(|rumour| rumour.cause.is_none()) {
        let (strength, tile) = (rumour.men, rumour.tile());
        rumour.cause = Some(cx.record([], || Happening::Briefed { strength, tile }));
    }
}

fn follow_script(officer: &mut Officer, cx: &mut Context) {
    let script = cx.briefing.script(officer.office);
    let (me, view) = (cx.me, officer.duties.has_script(script).then(|| officer.view(cx)));
    let has_contact = || view.is_some_and(|view| has_contact(me, &officer.groups, &officer.troops, &view));
    officer.is_alert |= officer.duties.update(script, has_contact, cx);
}

pub(super) fn decide(mind: &mut Mind, role: Rank, outside: Outside, cx: &mut Context) {
    if cx.is_played && role > Rank::Captain {
        return move_headquarters(mind, role, cx);
    }
    // A General's search is how he pursues the goal.
    let is_own_master = mind.serves.is_none()
        || mind.office().is_some_and(|office| cx.briefing.profile(office.0).is_independent);
    let play = play_for_the_score(mind, role, is_own_master, outside, cx);
    // With all his troops yet to come he waits for them, and does not go to war alone.
    let waits = mind.officer.as_ref().is_some_and(|officer| officer.awaits_his_troops(cx.briefing));
    if is_own_master && cx.briefing.has_enemy && role != Rank::General && play == Play::Nothing && !waits {
        let chooser = Chooser::new(mind, outside);
        mind.officer.iter_mut().for_each(|officer| pursue_goal(officer, &chooser, cx));
    }
    let chooser = &Chooser::new(mind, outside);
    let Mind { rank, serves, link, findings, soldier, officer: Some(officer), .. } = mind else { return };
    let mut view = officer.view(cx);
    if play == Play::Battle {
        view.goal = Goal::HoldGround;
    }
    match role {
        Rank::General if play == Play::Directed => recall_scouts(officer, &view, cx),
        Rank::General => General { officer, link, retreats: &mut soldier.retreats, chooser, view }.lead(cx),
        Rank::Colonel => {
            let (is_firing, retreats) = (soldier.target.is_some(), &mut soldier.retreats);
            let colonel = Colonel { officer, link, findings, is_firing, retreats, chooser, view };
            if play == Play::Directed { colonel.look_after_his_squads(cx) } else { colonel.lead(cx) }
        }
        _ => {
            let has_squad = *rank == Rank::Captain;
            recall_scouts(officer, &view, cx);
            return Captain { officer, link, serves: *serves, findings, soldier, has_squad, chooser, view }
                .lead(cx);
        }
    }
    keep_behind(officer, role, soldier, &view, cx);
}

fn play_for_the_score(
    mind: &mut Mind,
    role: Rank,
    is_own_master: bool,
    outside: Outside,
    cx: &mut Context,
) -> Play {
    let plays = |officer: &Officer| {
        (is_own_master || officer.duties.sector().is_some())
            && cx.briefing.profile(officer.office.0).goal == Goal::Score
            && officer.duties.is_free()
            && !officer.awaits_his_troops(cx.briefing)
    };
    if !mind.officer.as_deref().is_some_and(plays) {
        // What he had decided before he was given an order, or another goal, does not stand any more.
        if let Some(officer) =
            mind.officer.as_mut().filter(|officer| officer.bides || !officer.postings.is_empty())
        {
            (officer.postings, officer.bides, officer.duties.own) = (Vec::new(), false, None);
        }
        return Play::Nothing;
    }
    let chooser = &Chooser::new(mind, outside);
    let Some(officer) = &mut mind.officer else { return Play::Nothing };
    Scorer { view: officer.view(cx), officer, role, chooser }.play(cx)
}
