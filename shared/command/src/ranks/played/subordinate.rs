//! How an officer takes a person's orders, and answers for them.

use ares_model::{OrderKind, Rank, Turn};

use crate::{
    ranks::{
        Context,
        officer::{Duty, Liaison, Officer, Source},
    },
    vocabulary::{Account, Address, Conduct, Course, Errand, EventId, Message, Office, Personal},
};

pub(in crate::ranks) fn obey(officer: &mut Officer, word: &Personal, sent: Turn, cause: Option<EventId>) {
    let liaison: &mut Liaison = officer.liaison.get_or_insert_default();
    match word {
        Personal::Order { order, on_signal } => {
            liaison.heard = Some(sent);
            liaison.held = Some(Duty::new(Source::Outside, order.clone(), cause));
            // The signal may have overtaken the order.
            if !on_signal || liaison.signalled > Some(sent) {
                begin(officer);
            }
        }
        Personal::Go => {
            liaison.signalled = Some(sent);
            begin(officer);
        }
        Personal::Release => {
            (liaison.heard, liaison.held) = (Some(sent), None);
            officer.duties.direct(None);
        }
        _ => liaison.told = None,
    }
}

/// He drops whatever he was about for the order that he holds.
fn begin(officer: &mut Officer) {
    let Some(Duty { order, cause: Some(cause), .. }) = officer.liaison.as_mut().and_then(|it| it.held.take())
    else {
        return;
    };
    officer.duties.direct(Some((order, cause)));
    (officer.peers.answering, officer.suspect) = (None, None);
    if officer.operation.is_none() {
        officer.plan = None;
    }
}

/// An order in the usual way tells him that the AI commands again.
pub(in crate::ranks) fn end_liaison(officer: &mut Officer) {
    if officer.desk.is_none() && officer.liaison.take().is_some_and(|liaison| liaison.heard.is_some()) {
        officer.duties.direct(None);
    }
}

pub(super) fn account_for_himself(officer: &mut Officer, commander: Office, cx: &mut Context) {
    if officer.liaison.is_none() || officer.desk.is_some() {
        return;
    }
    let account = account(officer, cx);
    if let Some(liaison) = officer.liaison.as_mut().filter(|liaison| liaison.told.as_ref() != Some(&account))
    {
        liaison.told = Some(account.clone());
        let word = Personal::Account { of: officer.office, account };
        cx.send(Address::Holder(commander), None, Message::Personal(Box::new(word)));
    }
}

pub(super) fn account(officer: &Officer, cx: &Context) -> Account {
    let (liaison, duty) = (officer.liaison.as_deref(), officer.duties.current());
    let held = liaison.and_then(|liaison| liaison.held.as_ref());
    Account {
        task: held.or(duty).map(|duty| Errand::of(&duty.order)),
        is_written: held.is_none()
            && duty.map_or(officer.duties.is_biding, |duty| duty.source == Source::Author),
        heard: liaison.and_then(|liaison| liaison.heard),
        conduct: if held.is_some() { Conduct::AwaitsSignal } else { conduct(officer, duty, cx) },
    }
}

fn conduct(officer: &Officer, duty: Option<&Duty>, cx: &Context) -> Conduct {
    if let Some((plan, odds)) = officer.plan.as_ref().and_then(|plan| Some((plan, plan.foe?))) {
        let (friends, enemies) = (odds.friends, odds.enemies);
        return match plan.course {
            Course::Attack => Conduct::Attacking { tactic: plan.name.clone() },
            Course::Retreat => Conduct::Retreating { friends, enemies },
            _ if duty.is_some_and(|duty| duty.order.kind == OrderKind::Attack) => {
                Conduct::HoldingBack { friends, enemies }
            }
            _ => Conduct::StandingFast,
        };
    }
    let has_a_mortar = || {
        let mut men = officer.troops.living().map(|man| man.leader).chain([cx.me]);
        cx.briefing.profile(officer.office.0).rank > Rank::Captain
            || men.any(|man| cx.briefing.kit(man).shell_range > 0.0)
    };
    match duty {
        None => Conduct::Idle,
        Some(duty) if duty.has_failed || duty.order.kind == OrderKind::Bombard && !has_a_mortar() => {
            Conduct::Failed
        }
        Some(duty) if duty.is_done => Conduct::Done,
        // By his last thought and not by the clock, so that it changes only when he is awake.
        Some(duty) if officer.thought < duty.order.not_before => Conduct::Waiting,
        Some(_) => Conduct::UnderWay,
    }
}
