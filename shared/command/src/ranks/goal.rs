//! What a top officer or a Colonel with a goal of his own does when nobody tells him: he pursues it, and searches when he knows nothing.

use ares_model::{Goal, OrderKind, Rank, Tile};

use super::{
    Context,
    choice::{Chooser, Verdict},
    officer::{Duty, Officer, Source, map_the_unplaced},
};
use crate::{
    appraisal::{Viewpoint, places_to_search},
    vocabulary::{Briefing, Course, EventId, Grounds, Group, Matter, Method, Motive, Order, Prospect},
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
    let undertaking = if officer.view(cx).holds_ground() {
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
    let (hunts_officers, centre) = (officer.view(cx).goal == Goal::KillGeneral, officer.centre(cx));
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
    let view = officer.view(cx);
    if view.kit.speed == 0.0 || officer.duties.own.as_ref().is_some_and(|duty| !duty.is_done) {
        return None;
    }
    map_the_unplaced(officer, cx);
    plan_search(officer, cx.tile(), chooser, &view, cx)
}

/// Decides where to send a party from `from`: the best place, and on from there so that it is not left idle.
/// His occupancy map must be up to date.
pub(super) fn plan_search(
    officer: &mut Officer,
    from: Tile,
    chooser: &Chooser,
    view: &Viewpoint,
    cx: &mut Context,
) -> Option<(Order, EventId)> {
    let (map, grid, luck) = (&mut officer.occupancy, cx.briefing.grid(), cx.profile.luck);
    let places = places_to_search(map, from, luck, view).into_iter().filter(|&(_, tile)| tile != from);
    let (options, tiles): (Vec<_>, Vec<_>) = places.take(PLACES_WEIGHED).unzip();
    if options.is_empty() {
        return None;
    }
    let chosen = chooser.choose(Matter::Search, &options, 0, cx);
    let first = tiles[chosen];
    map.expect_search(first, view.kit.near_sight(), grid, cx.map);
    let second = places_to_search(map, first, luck, view).first().map_or(first, |&(_, tile)| tile);
    map.expect_search(second, view.kit.near_sight(), grid, cx.map);

    let grounds = Grounds { appointment: officer.appointment, ..Grounds::default() };
    let prospect = |&tile: &Tile| Prospect::new(Course::March, vec![vec![from, tile]]);
    let explain = || (Method::Scouting, tiles.iter().map(prospect).collect());
    let decision = Verdict { options: &options, chosen, kept: false, grounds }.record([], explain, cx);
    Some((Order::new(OrderKind::Attack, second).by_way_of(vec![first]), decision))
}
