//! What a top officer does when nobody tells him: he pursues his army's goal, and searches when he knows nothing.

use ares_model::{Goal, OrderKind, Rank, Tile};

use super::{
    Context,
    choice::{Chooser, Verdict},
    officer::{Duty, Officer, Source},
};
use crate::{
    appraisal::{Viewpoint, places_to_search},
    vocabulary::{Briefing, Course, EventId, Grounds, Group, Method, Motive, Order, Prospect},
};

/// A quarry that has moved less than this many tiles is still where he is going.
const SAME_PLACE: f32 = 10.0;
/// So many of the best places to search are his options.
const PLACES_WEIGHED: usize = 4;

/// The order to defend every objective, if there is one.
pub(super) fn hold_objectives(briefing: &Briefing) -> Option<Order> {
    let places: Vec<Tile> = briefing.objectives.iter().map(|objective| objective.tile).collect();
    (!places.is_empty()).then(|| Order::garrison(&places))
}

/// Sets himself an order, unless somebody has given him one.
pub(super) fn pursue_goal(officer: &mut Officer, chooser: &Chooser, cx: &mut Context) {
    if !officer.duties.is_free() {
        return;
    }
    let undertaking = if cx.briefing.holds_ground() {
        hold(officer, cx)
    } else if let Some(quarry) = quarry(officer, cx) {
        attack(quarry, officer, cx)
    } else {
        search(officer, chooser, cx)
    };
    if let Some((order, cause)) = undertaking {
        officer.duties.own = Some(Duty::new(Source::Own, order, Some(cause)));
    }
}

fn hold(officer: &Officer, cx: &mut Context) -> Option<(Order, EventId)> {
    if officer.duties.own.is_some() {
        return None;
    }
    let order = hold_objectives(cx.briefing)?;
    let cause = cx.record_undertaking(Motive::Objectives, &order, None);
    Some((order, cause))
}

/// The enemy that his army's goal points at.
fn quarry<'a>(officer: &'a Officer, cx: &Context) -> Option<&'a Group> {
    let rank = |group: &Group| group.squad.map_or(Rank::Grunt, |squad| cx.briefing.uniform(squad).rank);
    let (hunts_officers, centre) = (cx.briefing.army.goal == Goal::KillGeneral, officer.centre(cx));
    officer.groups.there().min_by_key(|group| {
        let is_small_fry = hunts_officers && rank(group) < Rank::General;
        (is_small_fry, group.tile().distance_squared(centre))
    })
}

fn attack(quarry: &Group, officer: &Officer, cx: &mut Context) -> Option<(Order, EventId)> {
    let is_after_it = |duty: &Duty| {
        duty.order.kind == OrderKind::Attack && duty.order.tile.is_within(SAME_PLACE, quarry.tile())
    };
    if officer.duties.own.as_ref().is_some_and(is_after_it) {
        return None;
    }
    let motive = if quarry.is_rumour() { Motive::Intel } else { Motive::Enemy };
    let order = Order::new(OrderKind::Attack, quarry.tile());
    let cause = cx.record_undertaking(motive, &order, quarry.cause);
    Some((order, cause))
}

fn search(officer: &mut Officer, chooser: &Chooser, cx: &mut Context) -> Option<(Order, EventId)> {
    let mut leaders = officer.troops.living().map(|troop| troop.leader).chain([cx.me]);
    let can_move = leaders.any(|unit| cx.briefing.profile(unit).traits.speed > 0.0);
    drop(leaders);
    if !can_move || officer.duties.own.as_ref().is_some_and(|duty| !duty.is_done) {
        return None;
    }
    plan_search(officer, cx.tile(), chooser, &officer.view(cx), cx)
}

/// Decides where to send a party from `from`: the best place, and on from there so that it is not left idle.
/// Each place counts as searched from now, so that two parties do not go to it.
pub(super) fn plan_search(
    officer: &mut Officer,
    from: Tile,
    _chooser: &Chooser,
    view: &Viewpoint,
    cx: &mut Context,
) -> Option<(Order, EventId)> {
    let (search, luck) = (&mut officer.search, cx.profile.luck);
    search.begin(cx.briefing);
    let places = places_to_search(search, from, luck, view).into_iter().take(PLACES_WEIGHED);
    let (options, tiles): (Vec<_>, Vec<_>) = places.unzip();
    let first = tiles.first().copied().filter(|&tile| tile != from)?;
    search.note([first].into_iter(), view.kit.sight, cx.turn, cx.briefing);
    let second = places_to_search(search, first, luck, view).first().map_or(first, |&(_, tile)| tile);
    search.note([second].into_iter(), view.kit.sight, cx.turn, cx.briefing);

    let grounds = Grounds { appointment: officer.appointment, ..Grounds::default() };
    let prospect = |&tile: &Tile| Prospect::new(Course::March, vec![vec![from, tile]]);
    let explain = || (Method::Scouting, tiles.iter().map(prospect).collect());
    let decision = Verdict { options: &options, chosen: 0, kept: false, grounds }.record([], explain, cx);
    Some((Order::new(OrderKind::Attack, second).by_way_of(vec![first]), decision))
}
