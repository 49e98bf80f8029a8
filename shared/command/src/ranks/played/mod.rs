//! An officer who is played by a person or a policy, and the officers under him.
//!
//! He decides nothing. He turns the person's instructions into letters (`orders`), and keeps a desk of what comes back
//! (`records`). A subordinate puts those orders above all others, and gives an account of himself (`subordinate`).

mod orders;
mod records;
mod subordinate;

use ares_model::{OrderKind, Rank};
pub(super) use orders::carry_out;
pub(super) use records::file_account;
pub(super) use subordinate::{end_liaison, obey};

use super::{
    Context, Mind,
    officer::{Plan, Source},
    staff::keep_behind,
};
use crate::{
    appraisal::{Mined, Routes},
    vocabulary::{Course, Happening, Order, Task, Topic},
};

/// Opens his desk when a person has come to play him, and closes it when that one has gone.
pub(super) fn take_his_seat(mind: &mut Mind, cx: &mut Context) {
    let Some(officer) = mind.officer.as_deref_mut() else { return };
    if !cx.is_played {
        if officer.desk.take().is_some() {
            officer.duties.direct(None);
        }
        return;
    }
    let desk = officer.desk.get_or_insert_default();
    desk.is_delegated = cx.is_delegated;
    if desk.files.is_empty() {
        // A policy moves its troops, and not its headquarters.
        desk.is_released = cx.is_delegated && mind.rank > Rank::Captain;
        desk.note(cx.turn, Topic::InCommand { man: cx.me });
        // A General's patience runs from here, should he be asked for advice.
        officer.waiting_since.get_or_insert(cx.turn);
    }
    if !desk.is_released && !officer.duties.is_directed() {
        let from = cx.me;
        let is_delegated = cx.is_delegated;
        let cause = cx.record([], || match is_delegated {
            true => Happening::Instructed { note: None },
            false => Happening::Received { from },
        });
        officer.duties.direct(Some((Order::new(OrderKind::Hold, cx.tile()), cause)));
    }
    records::open_files(officer, mind.rank, cx);
}

/// After he has thought: a played officer writes up his desk, and one under such an officer says what has changed.
pub(super) fn keep_in_touch(mind: &mut Mind, cx: &mut Context) {
    let Some(officer) = mind.officer.as_deref_mut() else { return };
    if cx.is_played {
        records::write_up(officer, mind.rank, mind.findings.all(), cx);
    }
    if let Some(commander) = mind.serves {
        subordinate::account_for_himself(officer, commander, cx);
    }
}

/// A Colonel or a General goes where the person says, or else keeps behind his troops.
pub(super) fn move_headquarters(mind: &mut Mind, role: Rank, cx: &mut Context) {
    let Some(officer) = mind.officer.as_deref_mut() else { return };
    let (view, centre) = (officer.view(cx), officer.centre(cx));
    let Some(duty) = officer.duties.current_mut().filter(|duty| duty.source == Source::Outside) else {
        officer.plan.get_or_insert_with(|| Plan::new(Course::March, "follow", centre, None, cx.turn));
        return keep_behind(officer, role, &mut mind.soldier, &view, cx);
    };
    if std::mem::replace(&mut duty.is_begun, true) {
        duty.is_done = mind.soldier.has_arrived();
        return;
    }
    let Order { kind, tile, points, facing, not_before, .. } = &duty.order;
    let way = points.iter().chain([tile]).copied().filter(|_| *kind != OrderKind::Hold);
    let route = Routes::avoiding(&Mined::new(mind.findings.all()), cx.going).through(cx.tile(), way);
    let post =
        Task::stand(if *kind == OrderKind::Hold { *kind } else { OrderKind::Move }, route.end(), *facing);
    let task = Task { route, pace: cx.traits().speed, depart: cx.turn.max(*not_before), ..post };
    mind.soldier.take_task(task, duty.cause, cx);
}
