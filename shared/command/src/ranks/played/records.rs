//! Keeps a played officer's files and log in step with what he believes.

use std::mem::discriminant;

use ares_model::{Rank, Turn, UnitId};

use super::{
    orders::{issue, troop_named},
    subordinate::account,
};
use crate::{
    appraisal::catch_up,
    ranks::{Context, officer::Officer},
    vocabulary::{
        Account, Address, Conduct, Desk, Errand, File, Finding, Group, Hazard, Holder, Message, Noted,
        Personal, Topic, Troop,
    },
};

/// Losses are noted each time that a troop is down to this share.
const NOTABLE_LOSS: f32 = 0.75;
/// An enemy squad is news again when it has been lost for so many turns, or turns out twice as large and so many men more.
const LONG_LOST: u32 = 200;
const NOTABLE_GROWTH: u32 = 3;
/// Mines are found one after another, so no more are noted for so many turns.
const BETWEEN_MINES: u32 = 150;

/// Those who take his orders: his squads or brigades, and his own command, which for a Captain is his squad.
fn charges(officer: &Officer, rank: Rank, cx: &Context) -> Vec<Troop> {
    let men = 1 + if rank == Rank::Captain { officer.troops.men() } else { 0 };
    let own = Troop { men, ..Troop::new(officer.office.0, cx.me, cx.tile(), cx.turn) };
    [own].into_iter().chain(officer.troops.all().iter().filter(|_| rank > Rank::Captain).copied()).collect()
}

/// Asks each leader who is new to him for an account, and sends him the order that the last one had.
pub(super) fn open_files(officer: &mut Officer, rank: Rank, cx: &mut Context) {
    let is_fresh = officer.desk.as_ref().is_none_or(|desk| desk.files.is_empty());
    let is_mustering = is_fresh || officer.appointment.is_some() && cx.turn <= officer.settled_at;
    for troop in charges(officer, rank, cx).into_iter().filter(|troop| troop.men > 0) {
        let Some(desk) = &mut officer.desk else { return };
        let (name, leader, men) = (troop.name, troop.leader, troop.men);
        let unsettled_until = cx.turn + cx.longest_silence();
        match desk.place(name) {
            Err(place) => {
                let file = File {
                    troop: name,
                    issued: None,
                    account: None,
                    accounted: cx.turn,
                    leader,
                    unsettled_until: cx.turn,
                    men,
                };
                desk.files.insert(place, file);
                if !is_mustering {
                    desk.note(cx.turn, Topic::Joined { troop: name, men, tile: troop.tile });
                }
            }
            Ok(place) if desk.files[place].leader != leader => {
                let file = &mut desk.files[place];
                (file.leader, file.account, file.unsettled_until) = (leader, None, unsettled_until);
                let issued = file.issued.clone();
                desk.note(cx.turn, Topic::NewLeader { troop: name, leader });
                if let Some((it, troop)) = issued.zip(troop_named(officer, name, cx)) {
                    let mut order = it.order;
                    // He is not sent back to the points that they are past.
                    order.points.retain(|point| point.distance(order.tile) < troop.tile.distance(order.tile));
                    issue(officer, &troop, order, it.awaits_signal, it.cause, cx);
                }
            }
            Ok(_) => continue,
        }
        if leader != cx.me {
            cx.send(Address::Unit(leader), None, Message::Personal(Box::new(Personal::Query)));
        }
    }
}

pub(in crate::ranks) fn file_account(
    officer: &mut Officer,
    troop: UnitId,
    account: &Account,
    sent: Turn,
    now: Turn,
) {
    let Some(desk) = &mut officer.desk else { return };
    let Some(file) = desk.file_mut(troop).filter(|file| file.account.is_none() || sent >= file.accounted)
    else {
        return;
    };
    let gist = |it: &Account| (it.heard, it.task, discriminant(&it.conduct));
    let is_news = match &file.account {
        Some(before) => {
            gist(before) != gist(account)
                && (account.conduct != Conduct::Idle || before.heard != account.heard)
        }
        None => account.heard.is_some(),
    };
    let is_an_answer = account.heard > file.account.as_ref().and_then(|before| before.heard);
    if file.account.as_ref() != Some(account) {
        (file.account, file.accounted) = (Some(account.clone()), sent);
    }
    if is_news {
        desk.note(now, Topic::Account { troop, account: account.clone(), is_an_answer });
    }
}

pub(super) fn write_up(officer: &mut Officer, rank: Rank, findings: &[Finding], cx: &mut Context) {
    open_files(officer, rank, cx);
    let is_ordered = |desk: &Desk| desk.file(officer.office.0).is_some_and(|file| file.issued.is_some());
    if rank == Rank::Captain || officer.desk.as_deref().is_some_and(is_ordered) {
        file_account(officer, officer.office.0, &account(officer, cx), cx.turn, cx.turn);
    }
    let (view, troops) = (officer.view(cx), charges(officer, rank, cx));
    let lookouts: Vec<Troop> = troops.iter().filter(|troop| troop.men > 0).copied().collect();
    catch_up(&mut officer.ledger, &officer.groups, &lookouts, &view);
    let Some(desk) = officer.desk.as_deref_mut() else { return };

    let orders = officer.duties.assigned().map(|duty| Errand::of(&duty.order));
    if let Some(errand) = orders.filter(|_| orders != desk.orders) {
        desk.note(cx.turn, Topic::Orders { errand });
    }
    desk.orders = orders;
    troops.iter().for_each(|troop| note_losses(desk, troop, cx.turn));
    officer.groups.there().for_each(|group| note_enemy(desk, group, cx.turn));
    note_findings(desk, findings, cx.turn);
    let tenancies =
        officer.ledger.entries().iter().map(|entry| entry.tenancy).take(cx.briefing.objectives.len());
    let before = std::mem::replace(
        &mut desk.holders,
        tenancies.clone().map(|it| Holder { side: it.holder }).collect(),
    );
    for (now, before) in tenancies.zip(before) {
        if let Some(by) = now.holder.filter(|_| now.holder != before.side) {
            desk.note(cx.turn, Topic::Taken { objective: now.objective, by });
        }
    }
}

fn note_losses(desk: &mut Desk, troop: &Troop, now: Turn) {
    let Some(file) = desk.file_mut(troop.name).filter(|file| now >= file.unsettled_until) else { return };
    file.men = file.men.max(troop.men);
    if troop.men < file.men && troop.men as f32 <= NOTABLE_LOSS * file.men as f32 {
        file.men = troop.men;
        desk.note(now, Topic::Losses { troop: troop.name, men: troop.men, tile: troop.tile });
    }
}

fn note_enemy(desk: &mut Desk, group: &Group, now: Turn) {
    let Some(squad) = group.squad.filter(|_| group.men > 0) else { return };
    let noted = Noted { squad, men: group.men, placed: now };
    match desk.enemies.binary_search_by_key(&squad, |it| it.squad) {
        Err(place) => desk.enemies.insert(place, noted),
        Ok(place) => {
            let known = &mut desk.enemies[place];
            let was_lost = now.since(std::mem::replace(&mut known.placed, now)) > LONG_LOST;
            if !was_lost && group.men < known.men.saturating_mul(2).saturating_add(NOTABLE_GROWTH) {
                return;
            }
            *known = noted;
        }
    }
    desk.note(now, Topic::Enemy { men: group.men, tile: group.tile(), via: group.via, seen: group.seen });
}

fn note_findings(desk: &mut Desk, findings: &[Finding], now: Turn) {
    for finding in findings.iter().filter(|finding| finding.learned == now) {
        let Some(what) = finding.feature.hazard().filter(|&what| what != Hazard::Rubble) else { continue };
        if what == Hazard::Mine {
            if desk.last_mine.is_some_and(|last| now.since(last) < BETWEEN_MINES) {
                continue;
            }
            desk.last_mine = Some(now);
        }
        desk.note(now, Topic::Found { what, tile: finding.feature.tiles()[0] });
    }
}
