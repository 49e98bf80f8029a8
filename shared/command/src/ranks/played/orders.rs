//! Turns a person's instructions into letters.

use ares_model::{OrderKind, Rank, Tile, UnitId};

use super::subordinate::obey;
use crate::{
    appraisal::{Viewpoint, abreast, turns_between},
    ranks::{
        Context,
        officer::{Officer, Plan},
    },
    vocabulary::{
        Address, Errand, EventId, Happening, Instruction, Issued, Message, Office, Order, Personal, Topic,
        Troop,
    },
};

pub(in crate::ranks) fn carry_out(
    officer: &mut Officer,
    rank: Rank,
    instruction: &Instruction,
    cx: &mut Context,
) {
    let from = cx.me;
    let cause = Some(cx.record([], || match instruction {
        Instruction::Decide(decision) => Happening::Instructed { note: decision.remark.clone() },
        _ => Happening::Received { from },
    }));
    let mut dispatch = |to: &[UnitId], order: &Order, on_signal: bool| {
        let troops: Vec<Troop> = to.iter().filter_map(|&name| troop_named(officer, name, cx)).collect();
        let orders = share_out(order, &troops, rank, on_signal, &officer.view(cx));
        troops
            .iter()
            .zip(orders)
            .for_each(|(troop, order)| issue(officer, troop, order, on_signal, cause, cx));
        officer.operation = None;
    };
    match instruction {
        Instruction::Order { to, order, on_signal } => dispatch(to, order, *on_signal),
        Instruction::Decide(decision) => {
            decision.dispatches.iter().for_each(|it| dispatch(&it.to, &it.order, false));
            if let Some(desk) = officer.desk.as_mut().filter(|_| decision.remark.is_some()) {
                desk.remarked = cause;
            }
        }
        Instruction::Follow(advice) => {
            for proposal in &advice.orders {
                if let Some(troop) = troop_named(officer, proposal.to, cx) {
                    issue(officer, &troop, proposal.order.clone(), false, cause, cx);
                }
            }
            if advice.operation.is_some() {
                officer.operation.clone_from(&advice.operation);
                officer.plan = Some(Plan::new(
                    advice.course,
                    advice.plan.clone(),
                    officer.centre(cx),
                    cause,
                    advice.since,
                ));
            }
        }
        Instruction::Release { to } => {
            let Some((troop, desk)) = troop_named(officer, *to, cx).zip(officer.desk.as_mut()) else {
                return;
            };
            desk.file_mut(*to).into_iter().for_each(|file| file.issued = None);
            desk.is_released |= *to == officer.office.0;
            deliver(officer, &troop, Personal::Release, cause, cx);
        }
        Instruction::Signal => {
            let Some(desk) = &mut officer.desk else { return };
            desk.note(cx.turn, Topic::Signal);
            // A troop cannot tell whether an order of this same turn was given before the signal, so it is given again.
            let just_given: Vec<(UnitId, Order)> = desk
                .files
                .iter()
                .filter(|file| file.troop != officer.office.0)
                .filter_map(|file| {
                    let issued = file.issued.as_ref().filter(|it| it.awaits_signal && it.sent == cx.turn)?;
                    Some((file.troop, issued.order.clone()))
                })
                .collect();
            desk.files
                .iter_mut()
                .flat_map(|file| &mut file.issued)
                .for_each(|issued| issued.awaits_signal = false);
            cx.send(Address::Under(officer.office), cause, Message::Personal(Box::new(Personal::Go)));
            obey(officer, &Personal::Go, cx.turn, None);
            for (name, order) in just_given {
                if let Some(troop) = troop_named(officer, name, cx) {
                    deliver(officer, &troop, Personal::Order { order, on_signal: false }, cause, cx);
                }
            }
        }
        _ => {}
    }
}

/// One of his living troops, or his own command.
pub(super) fn troop_named(officer: &Officer, name: UnitId, cx: &Context) -> Option<Troop> {
    match name == officer.office.0 {
        true => Some(Troop::new(name, cx.me, cx.tile(), cx.turn)),
        false => officer.troops.living().find(|troop| troop.name == name && troop.officers > 0).copied(),
    }
}

/// An order for each. They go side by side, and those with less far to go to an attack start that much later.
fn share_out(order: &Order, troops: &[Troop], rank: Rank, on_signal: bool, view: &Viewpoint) -> Vec<Order> {
    let mut orders = vec![order.clone(); troops.len()];
    if order.kind == OrderKind::Hold {
        orders.iter_mut().zip(troops).for_each(|(order, troop)| order.tile = troop.tile);
    }
    if troops.len() < 2
        || order.kind.is_fire_order()
        || matches!(order.kind, OrderKind::Hold | OrderKind::Demolish)
    {
        return orders;
    }
    let centre = Tile::centre_of(troops.iter().map(|troop| (troop.tile, troop.men)));
    let from = order.points.last().copied().or(centre).unwrap_or(order.tile);
    let spacing =
        if rank == Rank::General { view.doctrine.brigade_spacing } else { view.doctrine.squad_spacing };
    let places =
        abreast(troops, order.tile, order.facing.unwrap_or(view.heading(from, order.tile)), spacing, view);
    orders.iter_mut().zip(places).for_each(|(order, place)| order.tile = place);
    if order.kind == OrderKind::Attack && !on_signal {
        let march = |(troop, order): (&Troop, &Order)| {
            let speed = view.briefing.troops_kit(Office(troop.name)).travelling_speed();
            let first = order.points.first().copied().unwrap_or(order.tile);
            (speed > 0.0).then(|| turns_between(troop.tile, first, speed, view) as u32)
        };
        let marches: Vec<Option<u32>> = troops.iter().zip(&orders).map(march).collect();
        let (longest, start) =
            (marches.iter().flatten().copied().max().unwrap_or(0), order.not_before.max(view.turn));
        for (order, march) in orders.iter_mut().zip(marches) {
            order.not_before = start + (longest - march.unwrap_or(longest));
        }
    }
    orders
}

pub(super) fn issue(
    officer: &mut Officer,
    troop: &Troop,
    order: Order,
    on_signal: bool,
    cause: Option<EventId>,
    cx: &mut Context,
) {
    let order = Order { sector: Vec::new(), ..order };
    let (to, errand, is_his_own) = (troop.leader, Errand::of(&order), troop.name == officer.office.0);
    let due = if is_his_own { cx.turn } else { cx.turn + cx.lag_over(troop.tile.distance(cx.tile())) };
    let Some(desk) = &mut officer.desk else { return };
    let Some(file) = desk.file_mut(troop.name) else { return };
    file.issued = Some(Issued { order: order.clone(), sent: cx.turn, due, awaits_signal: on_signal, cause });
    desk.note(cx.turn, Topic::Sent { troop: troop.name, errand, start: order.not_before, on_signal });
    desk.is_released &= !is_his_own;
    officer
        .troops
        .get_mut(troop.name)
        .into_iter()
        .for_each(|it| it.note_order(errand.kind, errand.tile, cx.turn));
    let event = cx.record(cause, || Happening::Ordered { to, order: errand.kind, tile: errand.tile });
    deliver(officer, troop, Personal::Order { order, on_signal }, Some(event), cx);
}

fn deliver(officer: &mut Officer, troop: &Troop, word: Personal, cause: Option<EventId>, cx: &mut Context) {
    match troop.name == officer.office.0 {
        true => obey(officer, &word, cx.turn, cause),
        false => cx.send(Address::Unit(troop.leader), cause, Message::Personal(Box::new(word))),
    }
}
