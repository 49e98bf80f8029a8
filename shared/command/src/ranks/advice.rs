//! "What do you advise?" A copy of the officer's mind decides as if nobody played him, and its letters are read.

use std::collections::BTreeMap;

use ares_model::{Rank, UnitId};

use super::{Context, Mind, Outside, lead::decide, officer::take_stock};
use crate::vocabulary::{Address, Advice, Conduct, Course, Desk, Message, Office, Order, Proposal};

/// An order for a place within so many tiles of the last is the same.
const SAME_PLACE: f32 = 3.0;

pub(crate) fn advise(mut mind: Mind, cx: &mut Context) -> Option<Advice> {
    cx.office = mind.office();
    let officer = mind.officer.as_deref_mut()?;
    let (desk, role) = (officer.desk.take().unwrap_or_default(), officer.role(mind.rank));
    officer.duties.direct(None);
    (officer.postings, officer.bides, officer.duties.own) = (Vec::new(), false, None);
    // But for an operation that he has advised, he plans afresh.
    if officer.operation.is_none() {
        officer.plan = None;
        officer.troops.living_mut().for_each(|troop| troop.ordered = None);
    }
    take_stock(officer, &mind.contacts, cx);
    decide(&mut mind, role, Outside::Record(&[]), cx);

    let officer = mind.officer?;
    let mut orders = BTreeMap::<UnitId, Order>::new();
    for letter in cx.sent() {
        if let (Address::Unit(to), Message::Order(order)) = (letter.to, &letter.message) {
            orders.extend(
                officer.troops.living().find(|it| it.leader == to).map(|it| (it.name, order.clone())),
            );
        }
    }
    if role == Rank::Captain {
        orders.extend(officer.duties.current().map(|duty| (officer.office.0, duty.order.clone())));
    }
    let wanted = orders.into_iter().filter(|(to, order)| {
        !has(&desk, *to, order) && (*to == officer.office.0 || !is_written(&desk, *to, cx))
    });
    Some(Advice {
        orders: wanted.map(|(to, order)| Proposal { to, order }).collect(),
        plan: officer.plan.as_ref().map(|plan| plan.name.clone()).unwrap_or_default(),
        course: officer.plan.as_ref().map_or(Course::Hold, |plan| plan.course),
        since: officer.plan.as_ref().map_or(cx.turn, |plan| plan.since),
        operation: officer.operation,
    })
}

/// The AI's own orders would not have moved troops who have written ones.
fn is_written(desk: &Desk, troop: UnitId, cx: &Context) -> bool {
    match desk.file(troop).filter(|file| file.issued.is_some() || file.account.is_some()) {
        Some(file) => file.answer().is_some_and(|account| account.is_written),
        None => !cx.briefing.script(Office(troop)).is_empty(),
    }
}

fn has(desk: &Desk, troop: UnitId, order: &Order) -> bool {
    let Some(file) = desk.file(troop) else { return false };
    let is_the_same = |it: &Order| {
        (it.kind, it.phase) == (order.kind, order.phase) && it.tile.is_within(SAME_PLACE, order.tile)
    };
    file.issued.as_ref().is_some_and(|it| is_the_same(&it.order))
        && file.answer().is_none_or(|it| it.conduct != Conduct::Idle)
}
