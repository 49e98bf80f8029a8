//! How a Captain carries out an order while there is no fight to weigh.

use ares_model::{OrderKind, Tile};
use ares_terrain::Route;

use super::{
    breach::{APPROACH, BREACH},
    demolish::bridge_at,
    deploy::Squad,
    ride::RIDE,
};
use crate::{
    appraisal::{Member, Mined, Party, Routes, position::approach, targets::GUNS_RANGE, to_firing_place},
    ranks::{
        Context,
        link::Link,
        officer::{Call, Duty, Plan},
    },
    vocabulary::{Course, Feature, Finding, Motive, Order},
};

/// A waypoint within this many tiles has been passed.
const AT_POINT: f32 = 5.0;
/// So has one that is within their march since he last thought, up to this many.
const FAR_FROM_POINT: f32 = 15.0;
/// A Captain is with his men if their middle is within this many tiles.
const WITH_HIS_MEN: f32 = 10.0;
/// Turns that he waits for a man who cannot get through, before he goes on to his next order.
const GRACE: u32 = 60;
/// A threat within this many steps of the goal gives no direction to watch.
const ON_THE_GOAL: i32 = 2;
/// He changes a route for a new enemy's sake at most once in so many turns.
const BETWEEN_DETOURS: u32 = 40;
/// The turns that they bombard a place, or keep it in smoke, unless the order says until when.
const A_SHOOT: u32 = 200;
/// Smoke is thrown from so many tiles, and renewed after this share of the time that it lasts.
const THROWING_RANGE: f32 = 6.0;
const SMOKE_RENEWAL: f32 = 0.5;

/// Guns are sited in the rear, this share of their range from where the rest go.
const GUN_LINE: f32 = 0.5;

pub(super) struct Errand<'a> {
    pub squad: Squad<'a>,
    pub link: &'a mut Link,
}

impl Errand<'_> {
    /// Keeps the march that they are on in step with how far they have got, and with what he has learned.
    pub fn keep_up(&mut self, cx: &mut Context) {
        self.pass_waypoint();
        self.squad.lead_on(cx);
        let burst = self.squad.officer.shell_alarm.take();
        let must_spread = burst.is_some() && !self.squad.men[0].is_dug_in && !self.squad.soldier.must_hold();
        if self.is_running_into_danger(cx) || must_spread && !self.squad.officer.troops.are_fighting() {
            let officer = &mut *self.squad.officer;
            let cause = burst.or(officer.plan.as_ref().and_then(|plan| plan.cause));
            match officer.duties.current_mut() {
                Some(duty) => duty.is_begun = false,
                // A plan that is under way has him halt them afresh.
                None => officer.plan = Some(Plan::new(Course::Hold, "halt", cx.tile(), cause, cx.turn + 1)),
            }
            officer.plan.iter_mut().for_each(|plan| plan.foe = None);
        }
    }

    fn is_running_into_danger(&self, cx: &Context) -> bool {
        let officer = &*self.squad.officer;
        let is_under_way =
            |plan: &&Plan| (cx.turn < plan.ends + GRACE || plan.has_stages_to_come()) && plan.name != BREACH;
        let Some(plan) = officer.plan.as_ref().filter(is_under_way) else { return false };
        let is_new = |learned: Option<_>| learned.is_some_and(|learned| learned > plan.since);
        let mined = Mined::new(self.squad.findings.all());
        let is_blown = |finding: &&Finding| matches!(finding.feature, Feature::Blown { .. });
        // He learns of it on one turn, and has it on his map on the next.
        if self.squad.findings.all().iter().filter(is_blown).any(|it| it.learned >= plan.since)
            && officer
                .duties
                .current()
                .is_some_and(|duty| !duty.is_done && duty.order.kind != OrderKind::Demolish)
        {
            return true;
        }
        if is_new(mined.latest) && plan.routes().any(|route| mined.lies_on(route)) {
            return true;
        }
        let (Some(duty), Some(task)) = (officer.duties.current(), &self.squad.soldier.task) else {
            return false;
        };
        if plan.course != Course::March
            || duty.is_done
            || cx.turn.since(plan.since) < BETWEEN_DETOURS
            || !matches!(duty.order.kind, OrderKind::Move | OrderKind::Defend)
        {
            return false;
        }
        let danger = self.squad.danger(duty.order.kind, self.squad.view);
        is_new(danger.latest_enemy) && danger.sweeps(&task.route.tiles()[task.progress.beat as usize..])
    }

    /// A point that cannot be reached is passed where they come nearest to it.
    fn pass_waypoint(&mut self) {
        let Squad { officer, men, view, .. } = &mut self.squad;
        let near = (view.kit.speed * view.doctrine.captain_interval as f32).clamp(AT_POINT, FAR_FROM_POINT);
        let is_at = |point: &&Tile| {
            let point = view.reachable(**point);
            men.iter().any(|man| man.tile.is_within(near, point))
        };
        if let Some(duty) = officer.duties.current_mut().filter(|duty| duty.is_begun) {
            duty.passed += duty.points_ahead().iter().take_while(is_at).count();
        }
    }

    pub fn go_to_help(&mut self, call: Call, cx: &mut Context) {
        if self.squad.officer.plan.as_ref().is_none_or(|plan| plan.cause != Some(call.cause)) {
            let danger = self.squad.danger(OrderKind::Attack, self.squad.view);
            let parties = vec![self.squad.march(self.start(cx), &[call.tile], &danger, cx)];
            let plan =
                Plan { parties, ..Plan::new(Course::March, "help", call.tile, Some(call.cause), cx.turn) };
            self.squad.deploy(plan, OrderKind::Attack, None, cx);
        }
    }

    pub fn carry_out(&mut self, duty: &Duty, cx: &mut Context) {
        let Squad { officer, soldier, view, .. } = &mut self.squad;
        officer.waiting_since = None;
        if duty.order.kind == OrderKind::Demolish
            && !duty.is_done
            && bridge_at(duty.order.tile, cx).is_empty()
        {
            return officer.finish_duty(self.link);
        }
        let (true, Some(plan)) = (duty.is_begun, &mut officer.plan) else {
            return self.set_out(duty, cx);
        };
        if plan.is_resting(cx.turn, view.doctrine) {
            return;
        }
        let has_held_the_place = plan.course == Course::Hold
            && duty.is_done
            && duty.order.kind != OrderKind::Patrol
            && plan.goal.is_within(AT_POINT, duty.order.tile);
        if has_held_the_place {
            plan.foe = None;
        } else if plan.course != Course::March || plan.cause != duty.cause {
            return self.set_out(duty, cx);
        }
        if plan.name == RIDE || duty.order.kind == OrderKind::Demolish && !duty.is_done {
            let goes_on = if plan.name == RIDE { self.squad.rides_on(cx) } else { self.squad.is_mining(cx) };
            if !goes_on {
                self.set_out(duty, cx);
            }
            return;
        }
        let all_there = soldier.has_arrived() && officer.troops.living().all(|man| man.is_idle);
        if plan.has_stages_to_come() || cx.turn < plan.ends + if all_there { 0 } else { GRACE } {
            return self.squad.brief_newcomers(cx);
        }
        match duty.order.kind {
            _ if plan.name == APPROACH => self.set_out(duty, cx),
            OrderKind::Patrol
                if plan.parties.iter().any(|party| party.route.tiles().len() > 1)
                    || duty.origin.is_some_and(|origin| origin != plan.goal) =>
            {
                self.go_round_again(cx)
            }
            OrderKind::Defend if duty.is_done => self.squad.send_patrol(cx),
            OrderKind::Support => {}
            OrderKind::Smoke | OrderKind::Bombard => {
                if cx.turn >= plan.ends + A_SHOOT {
                    officer.finish_duty(self.link);
                }
                self.keep_up_smoke(duty, cx);
            }
            _ => officer.finish_duty(self.link),
        }
    }

    /// Without mortars, his men throw theirs in turn.
    fn keep_up_smoke(&mut self, duty: &Duty, cx: &mut Context) {
        let renewal = (SMOKE_RENEWAL * cx.rules.smoke_time as f32) as u32;
        let is_fresh = self
            .squad
            .officer
            .calls
            .iter()
            .any(|call| call.mission.cause.is_some_and(|cause| cx.turn.since(cause.turn()) < renewal));
        if duty.order.kind == OrderKind::Smoke && self.squad.view.kit.shell_range == 0.0 && !is_fresh {
            self.squad.have_smoke_thrown(duty.order.tile, 0, |_| true, duty.cause, cx);
        }
    }

    /// By the patrol's points if there are any, and otherwise back to where it came from.
    fn go_round_again(&mut self, cx: &mut Context) {
        let origin =
            self.squad.officer.plan.as_ref().and_then(|plan| plan.parties.first()).map(Party::origin);
        let Some(duty) = self.squad.officer.duties.current_mut() else { return };
        duty.passed = 0;
        if duty.order.points.is_empty() {
            duty.order.points.extend(duty.origin.or(origin));
        }
        let duty = duty.clone();
        self.set_out(&duty, cx);
    }

    /// Marches the squad off to where its duty lies.
    fn set_out(&mut self, duty: &Duty, cx: &mut Context) {
        let (Order { kind, tile, facing, not_before, .. }, from) = (&duty.order, self.start(cx));
        let (kind, tile) = (*kind, *tile);
        if let Some(duty) = self.squad.officer.duties.current_mut() {
            duty.is_begun = true;
            duty.is_done = false;
            duty.origin.get_or_insert(from);
        }
        let turn = cx.turn;
        let plan = |goal| Plan::new(Course::March, kind.word(), goal, duty.cause, turn);
        if kind == OrderKind::Hold {
            return self.squad.stand_fast(plan(cx.tile()), kind, *facing, cx);
        }
        if kind.is_fire_order() {
            let plan = Plan { parties: vec![self.firing_party(duty, from, cx)], ..plan(tile) };
            return self.squad.deploy(plan, kind, None, cx);
        }
        if let Some(party) = self.gun_line(duty, from, cx) {
            let watch = Some(self.squad.view.heading(party.goal(), tile));
            return self.squad.deploy(
                Plan { parties: vec![party], ..plan(tile) },
                OrderKind::Defend,
                watch,
                cx,
            );
        }
        let is_riding = duty.order.outposts.is_empty()
            && cx.turn >= *not_before
            && self.squad.mount(duty.points_ahead().first().copied().unwrap_or(tile), duty.cause, cx);
        if is_riding {
            return;
        }
        if kind == OrderKind::Demolish {
            if !self.squad.demolish(&bridge_at(tile, cx), duty.cause, cx) {
                self.squad.stand_fast(plan(cx.tile()), OrderKind::Hold, *facing, cx);
                self.squad.officer.give_up("no-engineer", self.link, cx);
                self.squad.officer.finish_duty(self.link);
            }
            return;
        }
        let mut plan = plan(tile);
        let defile = duty.order.defile_ahead(from).filter(|&defile| cx.map.connects(from, defile));
        let points = duty.points_ahead().iter().chain(&defile).chain([&tile]);
        let way: Vec<Tile> =
            points.map(|&point| self.squad.officer.reach_for(from, point, self.link, cx)).collect();
        if way.iter().any(|&point| self.squad.breach(point, Some(kind), duty.cause, cx)) {
            return;
        }
        let (squad, goal) = (&mut self.squad, way[way.len() - 1]);
        plan.goal = goal;
        plan.parties = if duty.order.outposts.is_empty() {
            vec![squad.march(from, &way, &squad.danger(kind, squad.view), cx)]
        } else {
            garrisons(&duty.order, from, squad, cx)
        };
        plan.parties.iter_mut().for_each(|party| party.delay = not_before.since(cx.turn));
        let threat = squad.officer.groups.nearest(goal).map(|group| group.tile());
        let watch = threat.filter(|threat| threat.steps_to(goal) > ON_THE_GOAL).map(|threat| match kind {
            OrderKind::Defend => approach(goal, threat, squad.view),
            _ => squad.view.heading(goal, threat),
        });
        // What the author says stands. A commander's word gives way to what he knows himself.
        let watch = if duty.is_loose() { watch.or(*facing) } else { facing.or(watch) };
        squad.deploy(plan, kind, watch, cx);
    }

    /// Guns that are sent forward with the rest stop where they can reach the place, and well beyond it.
    fn gun_line(&self, duty: &Duty, from: Tile, cx: &Context) -> Option<Party> {
        let (kit, order) = (&self.squad.view.kit, &duty.order);
        let is_sent_to_fight = duty.is_loose() && matches!(order.kind, OrderKind::Attack | OrderKind::Defend);
        if !is_sent_to_fight
            || !kit.is_battery()
            || kit.shell_range < GUNS_RANGE
            || self.link.commander.is_none()
        {
            return None;
        }
        let way =
            Routes::avoiding(&Mined::new(self.squad.findings.all()), cx.map).through(from, [order.tile]);
        let near_enough =
            way.tiles().iter().position(|tile| tile.is_within(GUN_LINE * kit.shell_range, order.tile))?;
        let mut party = Party::of(self.squad.men, way.up_to(near_enough));
        party.cut_short();
        Some(party)
    }

    /// It goes no further toward its mark than it must.
    fn firing_party(&self, duty: &Duty, from: Tile, cx: &Context) -> Party {
        let (order, kit, mined) = (&duty.order, &self.squad.view.kit, Mined::new(self.squad.findings.all()));
        let lobs = kit.is_battery() || kit.shell_range > 0.0 && order.kind != OrderKind::Support;
        let range = match order.kind {
            _ if lobs => kit.shell_range,
            OrderKind::Smoke => THROWING_RANGE,
            _ => kit.supporting_range(),
        };
        let mut routes = Routes::avoiding(&mined, cx.map);
        let approach = routes.through(from, duty.points_ahead().iter().copied());
        let onward = routes.through(approach.end(), [order.tile]);
        let is_in_reach =
            approach.end().is_within(range, order.tile) && (lobs || cx.map.sees(approach.end(), order.tile));
        let last = match is_in_reach && (lobs || self.squad.men[0].is_dug_in) {
            true => Route::at(approach.end()),
            false => to_firing_place(&onward, order.tile, range, lobs, cx.map).unwrap_or(onward),
        };
        let mut party = Party::of(self.squad.men, approach.then(&last)).supporting();
        party.delay = order.not_before.since(cx.turn);
        party.cut_short();
        party
    }

    /// With no order, he halts a squad that is still on its way somewhere, and otherwise says nothing.
    pub fn stand_down(&mut self, cx: &mut Context) {
        let is_firing_on =
            |squad: &Squad| squad.soldier.task.as_ref().is_some_and(|task| task.kind.is_fire_order());
        let must_stop = is_firing_on(&self.squad);
        if let Some(plan) = self
            .squad
            .officer
            .plan
            .take()
            .filter(|plan| must_stop || cx.turn < plan.ends || plan.has_stages_to_come())
        {
            let cause =
                cx.record_undertaking(Motive::Halt, &Order::new(OrderKind::Move, cx.tile()), plan.cause);
            let parties = vec![Party::of(self.squad.men, Route::at(self.start(cx)))];
            let halt = Plan { parties, ..Plan::new(Course::Hold, "halt", cx.tile(), Some(cause), cx.turn) };
            self.squad.deploy(halt, OrderKind::Move, None, cx);
            self.squad.officer.plan = None;
        }
    }

    /// Where a march starts: at the Captain if he is among his men, for his own place is the one that he knows best.
    fn start(&self, cx: &Context) -> Tile {
        let (men, task) = (self.squad.men, self.squad.soldier.task.as_ref());
        let middle = Member::middle(men).unwrap_or(cx.tile());
        // Among mines they gather on the man who is least deep in them.
        let mined = Mined::new(self.squad.findings.all());
        if mined.has(middle) {
            return men
                .iter()
                .map(|man| man.tile)
                .min_by(|&a, &b| mined.risk(a).total_cmp(&mined.risk(b)))
                .unwrap_or(middle);
        }
        let keeps_back = cx.briefing.has_enemy
            && self.squad.officer.can_keep_back()
            && task.is_some_and(|task| task.kind != OrderKind::Move);
        let is_with_them = men[0].can_move()
            && middle.is_within(WITH_HIS_MEN, cx.tile())
            && cx.map.connects(middle, cx.tile());
        if is_with_them && !keeps_back { cx.tile() } else { middle }
    }
}

/// A party for each of an order's places.
fn garrisons(order: &Order, from: Tile, squad: &Squad, cx: &Context) -> Vec<Party> {
    let mut parties = Vec::<Party>::new();
    let tiles: Vec<Tile> = squad.men.iter().map(|man| man.tile).collect();
    for (man, places) in squad.men.iter().zip(order.share_out(&tiles)) {
        let place = cx.map.nearest_reachable(from, places[0]);
        match parties.iter_mut().find(|party| party.goal() == place) {
            Some(party) => party.add(man.name),
            None => parties.push(squad.send(Party::new(vec![man.name], Route::at(from)), &[place], cx)),
        }
    }
    parties
}
