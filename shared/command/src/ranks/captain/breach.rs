//! Sending engineers ahead to clear a lane through mines or cut a gap in wire, while the rest wait.

use ares_model::{OrderKind, Slot, Tile};
use ares_terrain::{NoToll, Route};

use super::deploy::Squad;
use crate::{
    appraisal::{Danger, MARCH_PACE, Member, Mined, Party},
    ranks::{Context, officer::Plan},
    vocabulary::{Course, Detail, EventId, Feature, Motive, Order, Task},
};

/// The names of the plans: to do the work, and to march up to where it is to be done.
pub(super) const BREACH: &str = "breach";
pub(super) const APPROACH: &str = "approach";
/// The engineers go ahead from so many tiles short of it.
const GOING_AHEAD: usize = 12;
/// A way round that is no more than so many tiles longer is quicker than the work.
const WORTH_BREACHING: f64 = 12.0;
/// Men who have met mines must cross so many suspect tiles to get clear of them at all.
const GETTING_CLEAR: usize = 8;
/// The rest wait so many tiles short of it.
const WAITING_SHORT: usize = 6;
/// So many engineers go through mines together.
const LANE_PARTY: usize = 2;
/// He gives the work up after so many times the walk, and so many turns besides.
const PATIENCE_IN_WALKS: u32 = 20;
const PATIENCE: u32 = 300;
/// An engineer within so many steps of the end of his lane has cleared it.
const AT_THE_END: i32 = 3;

/// What stands in the way.
struct Barrier {
    /// The engineers' way: through the mines, or up to the wire.
    route: Route,
    /// The place along it where the barrier begins.
    begins: usize,
    wire: Option<Tile>,
}

impl Squad<'_> {
    fn engineers(&self) -> impl Iterator<Item = &Member> {
        // The Captain last, if he is one.
        self.men.iter().rev().filter(|man| man.is_engineer())
    }

    fn wire_before(&self, from: Tile, goal: Tile, cx: &Context) -> Option<Barrier> {
        let open = cx.map.without_wire()?;
        let direct = open.areas().route(from, open.nearest_reachable(from, goal), &NoToll)?;
        let wire =
            direct.tiles().iter().position(|&tile| cx.map.has_wire_on(tile)).filter(|&place| place > 0)?;
        let round = cx.map.areas().route(from, direct.end(), &NoToll);
        if round.is_some_and(|round| round.length() <= direct.length() + WORTH_BREACHING) {
            return None;
        }
        // A corner of the wire may stand in the way of the last steps to it.
        let route = cx.map.areas().route(from, direct.tiles()[wire - 1], &NoToll)?;
        Some(Barrier { begins: route.tiles().len() - 1, route, wire: Some(direct.tiles()[wire]) })
    }

    fn mines_before(&self, from: Tile, goal: Tile, cx: &Context) -> Option<Barrier> {
        let danger = Danger::of_mines(Mined::new(self.findings.all()), cx.map);
        danger.mined.latest?;
        let direct = cx.map.areas().route(from, cx.map.nearest_reachable(from, goal), &NoToll)?;
        let is_mined = |tile: &Tile| danger.mined.has(*tile);
        let (begins, last) =
            (direct.tiles().iter().position(is_mined)?, direct.tiles().iter().rposition(is_mined)?);
        let round = danger.route(from, &[goal]);
        let is_easy = (danger.mined.takes_a_lane(&round)
            || round.length() <= direct.length() + WORTH_BREACHING)
            && round.tiles().iter().filter(|tile| is_mined(tile)).count() <= GETTING_CLEAR;
        // Those who have just cleared a lane go on with it.
        let has_begun = self.officer.plan.as_ref().is_some_and(|plan| plan.name == BREACH);
        (last > 0 && (has_begun || !is_easy)).then(|| Barrier {
            route: direct.up_to(last + 1),
            begins,
            wire: None,
        })
    }

    /// Starts the work if it is the best way to a goal, and says whether it has. From far off they first go on
    /// together in the manner of their `order`, if he names one.
    pub fn breach(
        &mut self,
        goal: Tile,
        order: Option<OrderKind>,
        cause: Option<EventId>,
        cx: &mut Context,
    ) -> bool {
        let Some(from) = self.engineers().next().map(|engineer| engineer.tile) else { return false };
        let Some(barrier) = self.wire_before(from, goal, cx).or_else(|| self.mines_before(from, goal, cx))
        else {
            return false;
        };
        if let Some(kind) = order.filter(|_| barrier.begins > 2 * GOING_AHEAD) {
            let mut party = Party::of(self.men, barrier.route.up_to(barrier.begins - GOING_AHEAD));
            party.cut_short();
            let plan = Plan::new(Course::March, APPROACH, party.goal(), cause, cx.turn);
            self.deploy(Plan { parties: vec![party], ..plan }, kind, None, cx);
            return true;
        }
        let count = if barrier.wire.is_some() { 1 } else { LANE_PARTY };
        let engineers: Vec<Member> =
            self.engineers().filter(|man| cx.map.connects(man.tile, from)).take(count).copied().collect();
        let (route, end) = (&barrier.route, barrier.route.end());
        let findings = self
            .findings
            .all()
            .iter()
            .filter(|finding| barrier.wire.is_none() && finding.feature.hazard().is_some());
        let why = findings.filter_map(|finding| finding.cause).next_back().or(cause);
        let cause = Some(cx.record_undertaking(
            Motive::Breach,
            &Order::new(OrderKind::Move, barrier.wire.unwrap_or(end)),
            why,
        ));

        let rest: Vec<Member> =
            self.men.iter().filter(|man| engineers.iter().all(|it| it.name != man.name)).copied().collect();
        let (mut plan, watch) =
            (Plan::new(Course::March, BREACH, end, cause, cx.turn), Some(self.view.heading(from, goal)));
        let mut waiting = Squad { officer: self.officer, soldier: self.soldier, men: &rest, ..*self };
        match barrier.begins.checked_sub(WAITING_SHORT) {
            Some(short) if !rest.is_empty() => {
                plan.parties = vec![Party::of(&rest, route.up_to(short))];
                waiting.deploy(plan, OrderKind::Defend, watch, cx);
            }
            _ => waiting.stand_fast(plan, OrderKind::Hold, watch, cx),
        }
        for (behind, man) in (0..).zip(&engineers) {
            let task = Task {
                route: route.clone(),
                slot: Slot { right: 0, ahead: -behind },
                pace: man.kit.speed * MARCH_PACE,
                depart: cx.turn,
                detail: Detail { cut: barrier.wire, ..Detail::default() }.if_any(),
                ..Task::stand(OrderKind::Move, end, watch)
            };
            self.give(man.name, task, cause, cx);
        }
        if let Some(plan) = &mut self.officer.plan {
            let walk = crate::appraisal::marching_time(route, engineers[0].kit.speed, cx.map);
            plan.ends = cx.turn
                + walk.saturating_mul(PATIENCE_IN_WALKS)
                + PATIENCE
                + cx.briefing.worst_lag.saturating_mul(2);
            plan.parties = vec![Party::of(&engineers, route.clone())];
        }
        true
    }

    /// Whether any of the engineers of his present plan are still at it.
    pub fn is_breaching(&self, cx: &Context) -> bool {
        let Some(plan) = self.officer.plan.as_ref().filter(|plan| plan.name == BREACH && cx.turn < plan.ends)
        else {
            return false;
        };
        let is_sent = |man| plan.parties.iter().any(|party| party.has(man));
        is_sent(cx.me) && !self.soldier.has_arrived()
            || self
                .officer
                .troops
                .living()
                .any(|man| is_sent(man.name) && !man.is_done(cx.briefing.worst_lag))
    }

    /// The stretches of the lane that his present plan has cleared, if it was for that and an engineer got through.
    pub fn lane(&self) -> Vec<Feature> {
        let Some(plan) = self.officer.plan.as_ref().filter(|plan| plan.name == BREACH) else {
            return Vec::new();
        };
        let is_through = |party: &&Party| {
            self.men.iter().any(|man| party.has(man.name) && man.tile.steps_to(party.goal()) <= AT_THE_END)
        };
        let routes = plan.parties.iter().filter(is_through).map(|party| &party.route);
        routes.flat_map(|route| stretches(route.tiles())).collect()
    }
}

/// The tiles of a route as few straight lines that follow them exactly.
fn stretches(tiles: &[Tile]) -> Vec<Feature> {
    let (mut lanes, mut rest) = (Vec::new(), tiles);
    while let [from, _, ..] = *rest {
        let is_straight =
            |end: &usize| ares_terrain::line(from, rest[*end]).eq(rest[1..=*end].iter().copied());
        let end = (1..rest.len()).rev().find(is_straight).unwrap_or(1);
        lanes.push(Feature::Lane { from, to: rest[end] });
        rest = &rest[end..];
    }
    lanes
}
