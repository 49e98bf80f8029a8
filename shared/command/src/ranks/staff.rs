//! How Colonels and Generals pass orders down, and where they go themselves.

use ares_model::{Bearing, OrderKind, Rank, Tile};
use ares_terrain::{March, NoToll, Route};

use super::{
    Context,
    grunt::Soldier,
    link::Link,
    officer::{Officer, Plan},
};
use crate::{
    appraisal::{Viewpoint, abreast, position::approach, share_ways, turns_over},
    vocabulary::{Address, Course, EventId, Happening, Message, Motive, Office, Order, Task, Troop},
};

/// An order is not renewed for a place that has moved by less than so many tiles, or this share of the way to it.
const SAME_PLACE: f32 = 6.0;
const SAME_WAY: f32 = 0.25;
/// A staff writes so many orders a turn for marches of over so many tiles, or more if it would take over so many turns.
const MARCHES_A_TURN: u32 = 1;
const LONG_MARCH: f32 = 64.0;
const LONGEST_WRITING: u32 = 30;
/// With more troops than this, every order takes that time.
const MANY_TROOPS: usize = 8;
/// A General keeps his troops' range behind them, within these limits in tiles, and a Colonel this share of that.
const LEAST_STANDOFF: f32 = 8.0;
const MOST_STANDOFF: f32 = 32.0;
const COLONELS_STANDOFF: f32 = 0.5;
/// He does not move for less than so many tiles.
const NEAR_ENOUGH: f32 = 5.0;

/// Troops with so many men for each enemy need not wait for others, and no more than so many are timed together.
const AMPLE: f32 = 2.0;
const MOST_TIMED: usize = 12;
/// An attack waits for so many troops in so many.
const AWAITED: (usize, usize) = (4, 5);

/// Writes an officer's orders to the officers under him.
pub(super) struct Staff<'a> {
    pub officer: &'a mut Officer,
    pub view: &'a Viewpoint<'a>,
    /// Tiles between subordinates who stand side by side.
    pub spacing: f32,
    /// What the orders come of.
    pub cause: Option<EventId>,
}

impl Staff<'_> {
    /// Sends a subordinate an order, unless he has much the same one already.
    pub fn order(&mut self, troop: &Troop, order: Order, cx: &mut Context) {
        if is_news_to(troop, &order) {
            self.insist(troop, order, cx);
        }
    }

    /// As [`Staff::order`] for each, sharing the bridges on their way out among them.
    pub fn send_each(&mut self, troops: &[Troop], orders: Vec<Order>, cx: &mut Context) {
        if troops.iter().zip(&orders).any(|(troop, order)| is_news_to(troop, order)) {
            let places: Vec<Tile> = orders.iter().map(|order| order.tile).collect();
            for ((troop, order), defile) in
                troops.iter().zip(orders).zip(share_ways(troops, &places, self.view))
            {
                self.order(troop, Order { defile, ..order }, cx);
            }
        }
    }

    /// Has troops who are well ahead of the others wait before they attack, so that all get there together. There is no
    /// need once the fight has begun, or if any one of them is more than a match for the enemy.
    pub fn time_together(&self, troops: &[Troop], orders: &mut [Order]) {
        let kit = &self.view.kit;
        let is_enough = |troop: &Troop| troop.men as f32 > AMPLE * self.officer.enemy_strength() as f32;
        if troops.iter().any(|troop| troop.is_fighting)
            || troops.iter().all(is_enough)
            || troops.len() > MOST_TIMED
            || kit.speed == 0.0
        {
            return;
        }
        let way = |(troop, order): (&Troop, &Order)| {
            let stops = order.points.iter().chain([&order.tile]);
            stops.fold((troop.tile, 0.0), |(from, tiles), &to| (to, tiles + from.distance(to))).1
        };
        let speed = |troop: &Troop| self.view.briefing.troops_kit(Office(troop.name)).travelling_speed();
        // In tiles at the pace of them all.
        let ways: Vec<f32> = troops
            .iter()
            .zip(&*orders)
            .map(|it| if speed(it.0) > 0.0 { way(it) * (kit.speed / speed(it.0)) } else { 0.0 })
            .collect();
        // He does not wait for the last few.
        let mut longest = ways.clone();
        longest.sort_by(f32::total_cmp);
        let Some(&longest) = longest.get((troops.len() * AWAITED.0).div_ceil(AWAITED.1).saturating_sub(1))
        else {
            return;
        };
        for (order, way) in orders.iter_mut().zip(ways).filter(|&(_, way)| longest - way > kit.range) {
            order.not_before =
                order.not_before.max(self.view.turn + turns_over(longest - way, kit.speed) as u32);
        }
    }

    /// Sends a subordinate an order, whatever he has.
    pub fn insist(&mut self, troop: &Troop, order: Order, cx: &mut Context) {
        // A squad whose Captain he was has nobody to take orders yet.
        if troop.leader == cx.me {
            return;
        }
        let (to, kind, tile) = (troop.leader, order.kind, order.tile);
        let event = cx.record(self.cause, || Happening::Ordered { to, order: kind, tile });
        let is_quick =
            troop.tile.is_within(LONG_MARCH, tile) && self.officer.troops.all().len() <= MANY_TROOPS;
        let delay = if is_quick { 0 } else { self.time_to_write(cx) };
        cx.send_after(delay, Address::Unit(to), Some(event), Message::Order(order));
        if let Some(troop) = self.officer.troops.get_mut(troop.name) {
            troop.note_order(kind, tile, cx.turn + delay);
        }
    }

    /// The turns until one more order is ready. This spreads the planning of an army's marches and positions out.
    fn time_to_write(&self, cx: &mut Context) -> u32 {
        let a_turn = MARCHES_A_TURN.max(self.officer.troops.all().len() as u32 / LONGEST_WRITING);
        cx.marches += 1;
        (cx.marches - 1) / a_turn
    }

    /// Has his subordinates carry out an order side by side: all of them `afresh`, or else those who have had none.
    pub fn pass_down(&mut self, order: &Order, afresh: bool, cx: &mut Context) {
        let troops = self.officer.at_his_disposal(cx.briefing);
        let needs_it = |troop: &Troop| afresh || troop.ordered.is_none();
        if !troops.iter().any(needs_it) {
            return;
        }
        let orders: Vec<Order> = if order.kind == OrderKind::Hold {
            troops.iter().map(|troop| Order { tile: troop.tile, ..order.clone() }).collect()
        } else if order.kind.is_fire_order() || order.kind == OrderKind::Demolish {
            vec![order.clone(); troops.len()]
        } else if order.outposts.is_empty() {
            let from = order.points.last().copied().unwrap_or(self.officer.centre(cx));
            let facing = order
                .facing
                .or_else(|| self.threatened_from(order))
                .unwrap_or_else(|| self.view.heading(from, order.tile));
            let spacing =
                order.frontage.map_or(self.spacing, |frontage| (frontage / troops.len() as f32).max(1.0));
            let places = abreast(&troops, order.tile, facing, spacing, self.view);
            let mut orders: Vec<Order> = places
                .iter()
                .map(|&tile| Order { tile, facing: Some(facing), frontage: None, ..order.clone() })
                .collect();
            let is_free = order.points.is_empty() && order.defile_ahead(from).is_none();
            if is_free && order.kind != OrderKind::Patrol {
                let detours = share_ways(&troops, &places, self.view);
                orders.iter_mut().zip(detours).for_each(|(order, detour)| order.defile = detour);
            }
            if order.kind == OrderKind::Attack && order.phase.is_none() {
                self.time_together(&troops, &mut orders);
            }
            orders
        } else {
            let tiles: Vec<Tile> = troops.iter().map(|troop| troop.tile).collect();
            order
                .share_out(&tiles)
                .iter()
                .map(|places| Order::garrison(places))
                .map(|order| order.clone().facing(self.threatened_from(&order)))
                .collect()
        };
        for (troop, order) in troops.iter().zip(orders).filter(|(troop, _)| needs_it(troop)) {
            self.insist(troop, order, cx);
        }
    }

    /// The way from which the nearest enemy must come to a place that is to be defended.
    fn threatened_from(&self, order: &Order) -> Option<Bearing> {
        let threat = self.officer.groups.nearest(order.tile).filter(|_| order.kind == OrderKind::Defend)?;
        Some(approach(order.tile, threat.tile(), self.view))
    }

    /// Carries out his duty by passing it down, and sees when it is done.
    pub fn delegate(&mut self, link: &mut Link, cx: &mut Context) {
        let officer = &mut *self.officer;
        let needs_a_plan = officer.plan.is_none() || officer.is_engaged();
        let Some(duty) = officer.duties.current_mut() else { return self.call_off(cx) };
        let afresh = !duty.is_begun || needs_a_plan;
        let mut order = duty.order.clone().by_way_of(duty.points_ahead().to_vec());
        self.cause = duty.cause;
        if afresh {
            duty.is_begun = true;
            duty.is_done = false;
            officer.plan = Some(Plan::new(Course::March, order.kind.word(), order.tile, self.cause, cx.turn));
        }
        if !order.kind.is_fire_order() {
            order.tile = officer.reach_for(cx.tile(), order.tile, link, cx);
        }
        self.pass_down(&order, afresh, cx);
        let is_done = |troop: &Troop| troop.ordered.is_some() && troop.is_done(cx.briefing.worst_lag);
        if order.kind != OrderKind::Patrol && self.officer.at_his_disposal(cx.briefing).iter().all(is_done) {
            self.officer.finish_duty(link);
        }
    }

    /// Has subordinates who are still under way stop where they are, now that he has no order for them.
    fn call_off(&mut self, cx: &mut Context) {
        let Some(plan) = self.officer.plan.take() else { return };
        let mut under_way = self.officer.at_his_disposal(cx.briefing);
        under_way.retain(|troop| troop.ordered.is_some() && !troop.is_done(cx.briefing.worst_lag));
        if under_way.is_empty() {
            return;
        }
        let halt = Order::new(OrderKind::Move, self.officer.centre(cx));
        self.cause = Some(cx.record_undertaking(Motive::Halt, &halt, plan.cause));
        for troop in &under_way {
            self.insist(troop, Order::new(OrderKind::Move, troop.tile), cx);
        }
    }
}

fn is_news_to(troop: &Troop, order: &Order) -> bool {
    let near = SAME_PLACE.max(SAME_WAY * troop.tile.distance(order.tile));
    let has_it =
        troop.ordered.is_some_and(|sent| sent.kind == order.kind && sent.tile.is_within(near, order.tile));
    !has_it || !order.points.is_empty()
}

/// Only its first piece, for he thinks again before he has walked that.
fn way_toward(post: Tile, cx: &Context) -> Option<Route> {
    if post == cx.tile() {
        return Some(Route::at(post));
    }
    cx.map.areas().next_piece(&mut March::new(cx.tile(), post), &NoToll)
}

/// He keeps a little behind his troops while they are about his orders.
pub(super) fn keep_behind(
    officer: &Officer,
    rank: Rank,
    soldier: &mut Soldier,
    view: &Viewpoint,
    cx: &Context,
) {
    let Some(plan) = &officer.plan else { return };
    if officer.duties.current().is_some_and(|duty| duty.order.kind == OrderKind::Hold) {
        if !soldier.must_hold() {
            soldier.take_task(Task::stand(OrderKind::Hold, cx.tile(), None), plan.cause, cx);
        }
        return;
    }
    if cx.traits().speed == 0.0 {
        return;
    }
    let (here, mut centre) = (cx.tile(), officer.centre(cx));
    // The middle of troops who have parted ways may be nowhere near any of them.
    let nearest =
        officer.troops.living().map(|troop| troop.tile).min_by_key(|tile| tile.distance_squared(centre));
    if let Some(nearest) = nearest.filter(|tile| !tile.is_within(view.kit.near_sight(), centre)) {
        centre = nearest;
    }
    let threat = officer.groups.nearest(centre).map(|group| group.tile());
    let share = if rank == Rank::General { 1.0 } else { COLONELS_STANDOFF };
    let rear = match threat {
        Some(threat) => centre.toward(threat, -share * view.kit.range.clamp(LEAST_STANDOFF, MOST_STANDOFF)),
        None => centre.toward(here, (share * LEAST_STANDOFF).min(centre.distance(here))),
    };
    let post = cx.map.nearest_reachable(here, rear);
    let going_to = soldier.task.as_ref().map_or(here, |task| task.post);
    if !going_to.is_within(NEAR_ENOUGH, post)
        && let Some(route) = way_toward(post, cx)
    {
        let post = route.end();
        let task = Task::stand(OrderKind::Move, post, Some(view.heading(post, threat.unwrap_or(plan.goal))));
        soldier.take_task(Task { route, pace: cx.traits().speed, depart: cx.turn, ..task }, plan.cause, cx);
    }
}
