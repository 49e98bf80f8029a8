//! Mending a brigade whose squads have been shot thin.

use ares_model::OrderKind;

use crate::{
    ranks::{
        Context,
        choice::{Chooser, Verdict},
        officer::Officer,
    },
    vocabulary::{
        Address, Choice, Course, EventId, Happening, Matter, Message, Method, Office, Prospect, Troop,
    },
};

/// The links that word of a transfer crosses before both squads have reported it: down to a Captain and his men, and
/// up from them to the other Captain and to him.
const TRANSFER_LINKS: u32 = 4;

/// Men who are to change squads.
struct Transfer {
    from: Troop,
    into: Troop,
    /// None for all of them, with their Captain.
    men: Option<u32>,
}

/// Merges the weakest squad into a neighbour if one squad can hold both, and otherwise evens the two out.
pub(super) fn mend(officer: &mut Officer, chooser: &Chooser, cx: &mut Context) {
    let Some((weak, other)) = squads_to_mend(officer, cx) else { return };
    let (total, full) = (weak.men + other.men, weak.most_men.max(other.most_men));
    let (name, men_after, transfer) = if total <= full {
        ("merge", total, Transfer { from: weak, into: other, men: None })
    } else {
        ("even out", total / 2, Transfer { from: other, into: weak, men: Some((other.men - weak.men) / 2) })
    };
    let strength = |men: u32| men as f32 / full as f32;
    let options = [Choice::new(name, strength(men_after)), Choice::new("leave", strength(weak.men))];
    let chosen = chooser.choose(Matter::Mending, &options, 0, cx);

    let explain = || {
        let method = Method::Mending {
            weak: weak.leader,
            weak_men: weak.men,
            other: other.leader,
            other_men: other.men,
        };
        let moved = Prospect::new(Course::March, vec![vec![transfer.from.tile, transfer.into.tile]]);
        (method, vec![moved, Prospect::new(Course::Hold, Vec::new())])
    };
    let decision = Verdict { options: &options, chosen, kept: false, grounds: officer.grounds() }.record(
        [],
        explain,
        cx,
    );
    if chosen == 0 {
        order_transfer(officer, transfer, decision, cx);
    }
}

/// The weakest squad that needs men and has a neighbour to give them, and the weakest such neighbour.
fn squads_to_mend(officer: &Officer, cx: &Context) -> Option<(Troop, Troop)> {
    let doctrine = cx.doctrine();
    // Only a fresh report from a squad that is out of the fight will do, and the author's orders stay with his Captain.
    let is_at_rest = |squad: &&Troop| {
        squad.reported <= cx.turn
            && cx.turn.since(squad.reported) <= cx.rules.report_interval + cx.briefing.worst_lag
            && !squad.is_fighting
            && squad.leader != cx.me
            && !cx.briefing.troops_kit(Office(squad.name)).is_battery()
            && cx.briefing.script(Office(squad.name)).is_empty()
    };
    let resting: Vec<Troop> = officer.troops.living().filter(is_at_rest).copied().collect();
    let is_depleted = |squad: &&Troop| {
        squad.men < squad.most_men && (squad.men as f32) < doctrine.merge_below * squad.most_men as f32
    };
    let with_neighbour = |weak: &Troop| {
        let near = resting.iter().filter(|other| {
            other.name != weak.name
                && other.men >= weak.men
                && (other.men >= weak.men + 2 || weak.men + other.men <= weak.most_men.max(other.most_men))
                && other.tile.is_within(doctrine.merge_within, weak.tile)
                && cx.map.connects(other.tile, weak.tile)
        });
        near.min_by_key(|other| other.men).map(|other| (*weak, *other))
    };
    resting.iter().filter(is_depleted).filter_map(with_neighbour).min_by_key(|(weak, _)| weak.men)
}

fn order_transfer(
    officer: &mut Officer,
    Transfer { from, into, men }: Transfer,
    decision: EventId,
    cx: &mut Context,
) {
    let event = cx.record([decision], || Happening::Ordered {
        to: from.leader,
        order: OrderKind::Move,
        tile: into.tile,
    });
    let message = Message::Transfer { squad: Office(into.name), captain: into.leader, men };
    cx.send(Address::Unit(from.leader), Some(event), message);

    // He counts on it at once, and heeds no report from either until the men can have changed over.
    let (moved, settled) =
        (men.unwrap_or(from.men), cx.turn + cx.briefing.worst_lag.saturating_mul(TRANSFER_LINKS));
    for (squad, men) in [(from, from.men - moved), (into, into.men + moved)] {
        officer.troops.learn(Troop { men, as_of: settled, reported: settled, ..squad });
    }
}
