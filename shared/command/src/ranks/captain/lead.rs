//! What a Captain sees to, most pressing first: a fight, a neighbour's call, and his duty.

use ares_model::{Bearing, OrderKind, Tile};
use ares_terrain::Route;

use super::{deploy::Squad, peers::call_for_help};
use crate::{
    appraisal::{Member, Party, Scale, Situation, Viewpoint},
    ranks::{
        Context,
        choice::Chooser,
        fight::{Fight, Latitude},
        grunt::Soldier,
        link::Link,
        officer::{Call, Duty, Officer, Plan},
    },
    vocabulary::{Course, Motive, Order},
};

/// A waypoint within this many tiles has been passed.
const AT_POINT: f32 = 5.0;
/// So has one that is within their march since he last thought, up to this many.
const FAR_FROM_POINT: f32 = 15.0;
/// A Captain is with his men if their middle is within this many tiles.
const WITH_HIS_MEN: f32 = 10.0;
/// On his way to defend a place he fights only an enemy who is within this many tiles of being in range.
const NEARLY_IN_RANGE: f32 = 2.0;
/// Men who are dug in this far are better left where they are than dressed into a fresh line.
const WORTH_KEEPING: f32 = 0.3;
/// Turns that he waits for a man who cannot get through, before he goes on to his next order.
const GRACE: u32 = 60;
/// A threat within this many steps of the goal gives no direction to watch.
const ON_THE_GOAL: i32 = 2;

pub(crate) struct Captain<'a> {
    pub officer: &'a mut Officer,
    pub link: &'a mut Link,
    /// He marches and fights with his men.
    pub soldier: &'a mut Soldier,
    /// False for a higher officer who is left alone.
    pub has_squad: bool,
    pub chooser: &'a Chooser<'a>,
    pub view: Viewpoint<'a>,
}

impl Captain<'_> {
    pub fn lead(mut self, cx: &mut Context) {
        let men = self.men(cx);
        self.pass_waypoint(&men, cx);
        self.squad(&men).lead_on(cx);
        let duty = self.officer.duties.current().cloned();
        if let Some((situation, latitude)) = self.find_fight(&men, duty.as_ref(), cx) {
            self.fight(&situation, latitude, cx);
        } else if let Some(call) = self.officer.peers.call_to_answer(cx.turn) {
            self.go_to_help(call, &men, cx);
        } else if let Some(duty) = duty {
            self.carry_out(&duty, &men, cx);
        } else {
            self.stand_down(&men, cx);
        }
    }

    /// Himself first.
    fn men(&self, cx: &Context) -> Vec<Member> {
        let member = |name, tile| Member { name, tile, men: 1, kit: cx.briefing.kit(name) };
        let mut men = vec![member(cx.me, cx.tile())];
        if self.has_squad {
            men.extend(self.officer.troops.living().map(|man| member(man.leader, man.tile)));
        }
        men
    }

    fn squad<'a>(&'a mut self, men: &'a [Member]) -> Squad<'a> {
        Squad { officer: self.officer, soldier: self.soldier, men, view: &self.view }
    }

    /// A point that cannot be reached is passed where they come nearest to it.
    fn pass_waypoint(&mut self, men: &[Member], cx: &Context) {
        let between_thoughts = self.view.kit.speed * self.view.doctrine.captain_interval as f32;
        let near = between_thoughts.clamp(AT_POINT, FAR_FROM_POINT);
        let is_at = |point: &&Tile| {
            let point = cx.map.nearest_reachable(cx.tile(), **point);
            men.iter().any(|man| man.tile.is_within(near, point))
        };
        if let Some(duty) = self.officer.duties.current_mut().filter(|duty| duty.is_begun) {
            duty.passed += duty.points_ahead().iter().take_while(is_at).count();
        }
    }

    fn find_fight(&self, men: &[Member], duty: Option<&Duty>, cx: &Context) -> Option<(Situation, Latitude)> {
        let (latitude, concern) = self.licence_to_fight(duty, cx)?;
        let beliefs = self.officer.beliefs(self.soldier.target.is_some(), cx.body.stance.dug_in);
        Some((Situation::find(&beliefs, men, Scale::squad(concern), &self.view)?, latitude))
    }

    /// What his duty lets him do about an enemy, and how near one must be for that.
    fn licence_to_fight(&self, duty: Option<&Duty>, cx: &Context) -> Option<(Latitude, f32)> {
        let kit = &self.view.kit;
        let (near, far) = (kit.reach(), Scale::beyond_sight(kit));
        let Some(duty) = duty else {
            return (!self.officer.duties.is_biding).then_some((Latitude::Free, far));
        };
        match duty.order.kind {
            _ if self.officer.peers.call_to_answer(cx.turn).is_some() => Some((Latitude::Free, far)),
            OrderKind::Defend | OrderKind::Move | OrderKind::Retreat if duty.is_done => {
                Some((Latitude::HoldGround, far))
            }
            OrderKind::Move | OrderKind::Retreat => None,
            OrderKind::Defend if cx.tile().is_within(kit.range, duty.order.tile) => None,
            OrderKind::Defend => Some((Latitude::Free, (kit.range + NEARLY_IN_RANGE).min(near))),
            _ if !duty.points_ahead().is_empty() => Some((Latitude::Free, near)),
            _ => Some((Latitude::Free, far)),
        }
    }

    fn fight(&mut self, situation: &Situation, latitude: Latitude, cx: &mut Context) {
        let was_in_place = latitude == Latitude::HoldGround
            && self.officer.plan.as_ref().is_some_and(|plan| plan.course != Course::Retreat);
        let plan = self.decide(situation, latitude, cx);
        let mut squad = self.squad(&situation.members);
        let Some(mut plan) = plan else { return squad.brief_newcomers(cx) };
        let watch = Some(squad.view.heading(plan.goal, situation.foe.tile));
        match plan.course {
            Course::Attack => squad.deploy(plan, OrderKind::Attack, None, cx),
            Course::Retreat => {
                plan.parties = vec![squad.march(situation.centre, &[plan.goal], cx)];
                squad.deploy(plan, OrderKind::Retreat, watch, cx);
            }
            _ if situation.is_fighting || was_in_place && cx.body.stance.dug_in > WORTH_KEEPING => {
                squad.stand_fast(plan, watch, cx);
            }
            _ => squad.deploy(plan, OrderKind::Defend, watch, cx),
        }
    }

    /// A plan that his men have yet to hear of, if he makes one.
    fn decide(&mut self, situation: &Situation, latitude: Latitude, cx: &mut Context) -> Option<Plan> {
        let retreats = self.soldier.retreats;
        let mut fight = Fight { officer: self.officer, situation, latitude, retreats, view: &self.view };
        let weighing = fight.weigh(self.chooser, cx)?;
        if self.has_squad && weighing.best_chance() < self.view.doctrine.call_below {
            call_for_help(fight.officer, situation, cx);
        }
        fight.adopt(weighing, cx)
    }

    fn go_to_help(&mut self, call: Call, men: &[Member], cx: &mut Context) {
        if self.officer.plan.as_ref().is_none_or(|plan| plan.cause != Some(call.cause)) {
            let parties = vec![self.squad(men).march(start(men, cx), &[call.tile], cx)];
            let plan =
                Plan { parties, ..Plan::new(Course::March, "help", call.tile, Some(call.cause), cx.turn) };
            self.squad(men).deploy(plan, OrderKind::Attack, None, cx);
        }
    }

    fn carry_out(&mut self, duty: &Duty, men: &[Member], cx: &mut Context) {
        self.officer.waiting_since = None;
        let (true, Some(plan)) = (duty.is_begun, &mut self.officer.plan) else {
            return self.set_out(duty, men, cx);
        };
        if plan.is_resting(cx.turn, self.view.doctrine) {
            return;
        }
        let has_held_the_place = plan.course == Course::Hold
            && duty.is_done
            && duty.order.kind != OrderKind::Patrol
            && plan.goal.is_within(AT_POINT, duty.order.tile);
        if has_held_the_place {
            plan.foe = None;
        } else if plan.course != Course::March || plan.cause != duty.cause {
            return self.set_out(duty, men, cx);
        }
        let all_there = self.soldier.has_arrived() && self.officer.troops.living().all(|man| man.is_idle);
        if plan.has_stages_to_come() || cx.turn < plan.ends + if all_there { 0 } else { GRACE } {
            return self.squad(men).brief_newcomers(cx);
        }
        match duty.order.kind {
            OrderKind::Patrol if plan.parties.iter().any(|party| party.route.tiles().len() > 1) => {
                let origin = plan.parties[0].origin();
                self.go_round_again(origin, men, cx);
            }
            OrderKind::Defend if duty.is_done => self.squad(men).send_patrol(cx),
            _ => self.officer.finish_duty(self.link),
        }
    }

    /// By the patrol's points if there are any, and otherwise back to where it came from.
    fn go_round_again(&mut self, origin: Tile, men: &[Member], cx: &mut Context) {
        let Some(duty) = self.officer.duties.current_mut() else { return };
        duty.passed = 0;
        if duty.order.points.is_empty() {
            duty.order.points.push(origin);
        }
        let duty = duty.clone();
        self.set_out(&duty, men, cx);
    }

    /// Marches the squad off to where its duty lies.
    fn set_out(&mut self, duty: &Duty, men: &[Member], cx: &mut Context) {
        let Order { kind, tile, facing, not_before, .. } = duty.order;
        let from = start(men, cx);
        let defile = duty.order.defile_ahead(from).filter(|&defile| cx.map.connects(from, defile));
        let points = duty.points_ahead().iter().chain(&defile).chain([&tile]);
        let way: Vec<Tile> =
            points.map(|&point| self.officer.reach_for(from, point, self.link, cx)).collect();
        let goal = way[way.len() - 1];
        let mut parties = if duty.order.outposts.is_empty() {
            vec![self.squad(men).march(from, &way, cx)]
        } else {
            garrisons(&duty.order, from, &self.squad(men), cx)
        };
        parties.iter_mut().for_each(|party| party.delay = not_before.since(cx.turn));
        if let Some(duty) = self.officer.duties.current_mut() {
            duty.is_begun = true;
            duty.is_done = false;
        }
        let threat = self.officer.groups.nearest(goal).map(|group| group.tile());
        let watch = threat
            .filter(|threat| threat.steps_to(goal) > ON_THE_GOAL)
            .map(|threat| Bearing::between(goal, threat));
        let plan = Plan { parties, ..Plan::new(Course::March, kind.word(), goal, duty.cause, cx.turn) };
        self.squad(men).deploy(plan, kind, watch.or(facing), cx);
    }

    /// With no order, he halts a squad that is still on its way somewhere, and otherwise says nothing.
    fn stand_down(&mut self, men: &[Member], cx: &mut Context) {
        if let Some(plan) =
            self.officer.plan.take().filter(|plan| cx.turn < plan.ends || plan.has_stages_to_come())
        {
            let cause =
                cx.record_undertaking(Motive::Halt, &Order::new(OrderKind::Move, cx.tile()), plan.cause);
            let parties = vec![Party::of(men, Route::at(start(men, cx)))];
            let halt = Plan { parties, ..Plan::new(Course::Hold, "halt", cx.tile(), Some(cause), cx.turn) };
            self.squad(men).deploy(halt, OrderKind::Move, None, cx);
            self.officer.plan = None;
        }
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

/// Where a march starts: at the Captain if he is with his men, for his own place is the one that he knows best.
fn start(men: &[Member], cx: &Context) -> Tile {
    let middle = Member::middle(men).unwrap_or(cx.tile());
    let is_with_them =
        men[0].can_move() && middle.is_within(WITH_HIS_MEN, cx.tile()) && cx.map.connects(middle, cx.tile());
    if is_with_them { cx.tile() } else { middle }
}
