//! How Colonels and Generals pass orders down, and where they go themselves.

use ares_model::{Bearing, OrderKind, Rank, Tile};
use ares_terrain::assign;

use super::Officer;
use crate::{
    Course, EventId, Happening, Mind, Motive, Order, Plan, Troop,
    context::Context,
    message::{Address, Message},
    soldier::Task,
};

impl Officer {
    /// Sends a subordinate an order, unless he has much the same one already.
    pub fn order(&mut self, troop: &Troop, order: Order, cause: Option<EventId>, cx: &mut Context) {
        const SAME_PLACE: f32 = 6.0;
        /// From far off, places that are this share of the distance apart lie the same way.
        const SAME_WAY: f32 = 0.25;
        let near = SAME_PLACE.max(SAME_WAY * troop.tile.distance(order.tile));
        let has_it = troop
            .ordered
            .is_some_and(|sent| sent.kind == order.kind && sent.tile.is_within(near, order.tile));
        if !has_it || !order.points.is_empty() {
            self.insist(troop, order, cause, cx);
        }
    }

    pub fn insist(&mut self, troop: &Troop, order: Order, cause: Option<EventId>, cx: &mut Context) {
        // A squad whose Captain he was has nobody to take orders yet.
        if troop.leader == cx.me {
            return;
        }
        let (to, kind, tile) = (troop.leader, order.kind, order.tile);
        let event = cx.record(cause, || Happening::Ordered { to, order: kind, tile });
        cx.send(Address::Unit(to), Some(event), Message::Order(order));
        self.troops.get_mut(troop.name).into_iter().for_each(|troop| troop.note_order(kind, tile, cx.turn));
    }

    /// Has every subordinate who is not about it yet carry out an order, side by side.
    pub fn pass_down(
        &mut self,
        order: &Order,
        afresh: bool,
        spacing: f32,
        cause: Option<EventId>,
        cx: &mut Context,
    ) {
        let troops: Vec<Troop> = self.troops.living().copied().collect();
        if !afresh && troops.iter().all(|troop| troop.ordered.is_some()) {
            return;
        }
        let from = order.points.last().copied().unwrap_or(self.centre(cx));
        let facing = order.facing.unwrap_or_else(|| heading(from, order.tile, cx));
        let orders: Vec<Order> = if order.outposts.is_empty() {
            abreast(&troops, order.tile, facing, spacing, cx)
                .into_iter()
                .map(|tile| Order { tile, facing: Some(facing), ..order.clone() })
                .collect()
        } else {
            order
                .share_out(&troops.iter().map(|troop| troop.tile).collect::<Vec<_>>())
                .iter()
                .map(|places| Order::garrison(places))
                .collect()
        };
        for (troop, order) in troops.iter().zip(orders).filter(|(troop, _)| afresh || troop.ordered.is_none())
        {
            self.insist(troop, order, cause, cx);
        }
    }

    /// Has subordinates who are still under way stop where they are, now that he has no order for them.
    pub fn call_off(&mut self, cx: &mut Context) {
        let lag = cx.briefing.worst_lag(cx.profile.side);
        let under_way: Vec<Troop> = self
            .troops
            .living()
            .filter(|troop| troop.ordered.is_some() && !troop.is_done(lag))
            .copied()
            .collect();
        if let Some(plan) = self.plan.take().filter(|_| !under_way.is_empty()) {
            let halt = Order::new(OrderKind::Move, self.centre(cx));
            let cause = cx.record_undertaking(Motive::Halt, &halt, plan.cause);
            for troop in &under_way {
                self.insist(troop, Order::new(OrderKind::Move, troop.tile), Some(cause), cx);
            }
        }
    }
}

/// The way from one tile to another or, if they are as good as the same, the way that he faces.
pub(crate) fn heading(from: Tile, to: Tile, cx: &Context) -> Bearing {
    if from.steps_to(to) > 2 { Bearing::between(from, to) } else { cx.body.stance.facing }
}

/// A place for each troop in ranks across `centre`, no wider than they stand now or than a short line would be.
pub(crate) fn abreast(
    troops: &[Troop],
    centre: Tile,
    facing: Bearing,
    spacing: f32,
    cx: &Context,
) -> Vec<Tile> {
    const SHORT_LINE: usize = 5;
    let (east, south) = facing.vector();
    let across = troops.iter().map(|troop| east * troop.tile.y as f32 - south * troop.tile.x as f32);
    let width = across.clone().fold(f32::MIN, f32::max) - across.fold(f32::MAX, f32::min);
    let files = ((width / spacing) as usize + 1).max(SHORT_LINE).min(troops.len());
    let place = |index: usize| {
        let (rank, file) = (index / files, index % files);
        let in_rank = files.min(troops.len() - rank * files);
        cx.map.ground().clamp(centre.relative(
            facing,
            (file as f32 - (in_rank - 1) as f32 / 2.0) * spacing,
            -(rank as f32) * spacing,
        ))
    };
    let mut places: Vec<Tile> = (0..troops.len()).map(place).collect();
    // Somebody has to stand on the very place, for it may be an objective.
    if let Some(middle) = places
        .iter_mut()
        .min_by_key(|place| place.distance_squared(centre))
        .filter(|_| cx.briefing.objectives.iter().any(|objective| objective.tile == centre))
    {
        *middle = centre;
    }
    let tiles: Vec<Tile> = troops.iter().map(|troop| troop.tile).collect();
    assign(&tiles, &places)
        .into_iter()
        .map(|index| cx.map.nearest_reachable(cx.tile(), places[index]))
        .collect()
}

impl Mind {
    /// Carries out his duty by passing it down, and sees when it is done.
    pub(crate) fn delegate(&mut self, spacing: f32, cx: &mut Context) {
        let Some(officer) = &mut self.officer else { return };
        let was_fighting = officer.plan.as_ref().is_none_or(|plan| plan.foe.is_some());
        let Some(duty) = officer.duties.current_mut() else { return officer.call_off(cx) };
        let afresh = !std::mem::replace(&mut duty.is_begun, true) || was_fighting;
        let (mut order, cause) = (duty.order.clone().by_way_of(duty.points_ahead().to_vec()), duty.cause);
        if afresh {
            duty.is_done = false;
            officer.plan = Some(Plan::new(Course::March, order.kind.word(), order.tile, cause, cx.turn));
        }
        order.tile = self.reach_for(cx.tile(), order.tile, cx);
        let Some(officer) = &mut self.officer else { return };
        officer.pass_down(&order, afresh, spacing, cause, cx);
        let lag = cx.briefing.worst_lag(cx.profile.side);
        let is_done = |troop: &Troop| troop.ordered.is_some() && troop.is_done(lag);
        if order.kind != OrderKind::Patrol && officer.troops.living().all(is_done) {
            self.finish_duty();
        }
    }

    /// Keeps a little behind his troops while they are about his orders.
    pub(super) fn follow_troops(&mut self, cx: &mut Context) {
        const NEAR_ENOUGH: f32 = 5.0;
        let Some(officer) = self.officer.as_ref().filter(|_| cx.traits().speed > 0.0) else { return };
        let Some(plan) = &officer.plan else { return };
        let (here, centre) = (cx.tile(), officer.centre(cx));
        // The middle of troops who have parted ways may be nowhere near any of them.
        let nearest =
            officer.troops.living().map(|troop| troop.tile).min_by_key(|tile| tile.distance_squared(centre));
        let centre = nearest.filter(|tile| !tile.is_within(cx.traits().sight, centre)).unwrap_or(centre);
        let threat = officer.groups.nearest(centre).map(|group| group.tile());
        let standoff = if self.rank == Rank::General { 1.0 } else { 0.5 }
            * if threat.is_some() { cx.traits().range.clamp(8.0, 32.0) } else { 8.0 };
        let rear = match threat {
            Some(threat) => centre.toward(threat, -standoff),
            None => centre.toward(here, standoff.min(centre.distance(here))),
        };
        let post = cx.map.nearest_reachable(here, rear);
        let going_to = self.soldier.task.as_ref().map_or(here, |task| task.post);
        if let Some(route) =
            (!going_to.is_within(NEAR_ENOUGH, post)).then(|| cx.map.route(here, post)).flatten()
        {
            let task =
                Task::stand(OrderKind::Move, post, Some(heading(post, threat.unwrap_or(plan.goal), cx)));
            self.soldier.take_task(
                Task { route, pace: cx.traits().speed, depart: cx.turn, ..task },
                plan.cause,
                cx,
            );
        }
    }
}
