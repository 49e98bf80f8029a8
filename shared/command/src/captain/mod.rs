//! A Captain leads a squad. So does any officer who has nobody left but himself.

mod deploy;
mod peers;

use ares_model::{Bearing, OrderKind, Rank, Tile};
pub(crate) use peers::Peers;

use crate::{
    Course, Mind, Motive, Order, Plan,
    context::Context,
    officer::{Duty, Party, heading},
    tactics::{Latitude, Member, Routes, Scale, Situation},
};

/// A waypoint this near has been passed.
const AT_POINT: f32 = 5.0;

impl Mind {
    /// Himself first, then his men.
    fn squad(&self, cx: &Context) -> Vec<Member> {
        let men = self
            .officer
            .iter()
            .filter(|_| self.rank == Rank::Captain)
            .flat_map(|officer| officer.troops.living());
        let men = men.map(|man| Member::new(man.leader, man.tile, 1, cx));
        [Member::new(cx.me, cx.tile(), 1, cx)].into_iter().chain(men).collect()
    }

    pub(crate) fn lead_squad(&mut self, cx: &mut Context) {
        let squad = self.squad(cx);
        let Some(officer) = &mut self.officer else { return };
        if let Some(duty) = officer.duties.current_mut().filter(|duty| duty.is_begun) {
            let is_at = |point: &Tile| squad.iter().any(|member| member.tile.is_within(AT_POINT, *point));
            duty.passed += usize::from(duty.points_ahead().first().is_some_and(is_at));
        }
        let (duty, is_biding) = (officer.duties.current().cloned(), officer.duties.is_biding);

        if let Some((latitude, concern)) =
            self.licence_to_fight(duty.as_ref(), cx).filter(|_| !is_biding || duty.is_some())
            && let Some(situation) = Situation::find(self, &squad, Scale::squad(concern), cx)
        {
            self.fight(&situation, latitude, cx);
        } else if let Some(call) =
            self.officer.as_mut().and_then(|officer| officer.peers.call_to_answer(cx.turn))
        {
            if self.plan().is_none_or(|plan| plan.cause != Some(call.cause)) {
                let party = Party::new(
                    squad.iter().map(|member| member.name).collect(),
                    Routes::new(cx.map).through(start(&squad, cx), [call.tile]),
                );
                let plan = Plan {
                    parties: vec![party],
                    ..Plan::new(Course::March, "help", call.tile, Some(call.cause), cx.turn)
                };
                self.deploy(plan, OrderKind::Attack, None, &squad, cx);
            }
        } else if let Some(duty) = duty {
            self.carry_out(&duty, &squad, cx);
        } else {
            self.stand_down(&squad, cx);
        }
    }

    /// What his duty lets him do about an enemy, and how near one must be for that.
    fn licence_to_fight(&self, duty: Option<&Duty>, cx: &Context) -> Option<(Latitude, f32)> {
        let (sight, range) = (cx.traits().sight, cx.traits().range);
        let (near, far) = (sight.max(range), sight.max(range) + 8.0);
        let Some(duty) = duty else { return Some((Latitude::Free, far)) };
        let is_helping =
            self.officer.as_ref().is_some_and(|officer| officer.peers.call_to_answer(cx.turn).is_some());
        match duty.order.kind {
            _ if is_helping => Some((Latitude::Free, far)),
            OrderKind::Move | OrderKind::Retreat if !duty.is_done => None,
            OrderKind::Defend | OrderKind::Move | OrderKind::Retreat if duty.is_done => {
                Some((Latitude::HoldGround, far))
            }
            OrderKind::Defend => Some((Latitude::Free, (range + 2.0).min(near)))
                .filter(|_| !cx.tile().is_within(range, duty.order.tile)),
            _ if !duty.points_ahead().is_empty() => Some((Latitude::Free, near)),
            _ => Some((Latitude::Free, far)),
        }
    }

    fn fight(&mut self, situation: &Situation, latitude: Latitude, cx: &mut Context) {
        let was_in_place = latitude == Latitude::HoldGround
            && self.plan().is_some_and(|plan| plan.course != Course::Retreat);
        let Some(mut plan) = self.weigh(situation, latitude, cx) else {
            return self.brief_newcomers(&situation.members, cx);
        };
        let watch = Some(heading(plan.goal, situation.foe.tile, cx));
        match plan.course {
            Course::Attack => self.deploy(plan, OrderKind::Attack, None, &situation.members, cx),
            Course::Retreat => {
                let route = Routes::new(cx.map).through(situation.centre, [plan.goal]);
                plan.parties =
                    vec![Party::new(situation.members.iter().map(|member| member.name).collect(), route)];
                self.deploy(plan, OrderKind::Retreat, watch, &situation.members, cx);
            }
            // Men who are dug in or firing are better left where they are than dressed into a fresh line.
            _ if situation.is_fighting || was_in_place && cx.body.stance.dug_in > 0.3 => {
                self.stand_fast(plan, watch, &situation.members, cx)
            }
            _ => self.deploy(plan, OrderKind::Defend, watch, &situation.members, cx),
        }
    }

    fn carry_out(&mut self, duty: &Duty, squad: &[Member], cx: &mut Context) {
        let Some(officer) = &mut self.officer else { return };
        officer.waiting_since = None;
        let Some(plan) = officer.plan.as_mut().filter(|_| duty.is_begun) else {
            return self.set_out(duty, squad, cx);
        };
        if plan.course == Course::Retreat && cx.turn < plan.ends + cx.doctrine().patience / 2 {
            return;
        }
        if plan.course == Course::Hold
            && duty.is_done
            && duty.order.kind != OrderKind::Patrol
            && plan.goal.is_within(AT_POINT, duty.order.tile)
        {
            plan.foe = None;
        } else if plan.course != Course::March || plan.cause != duty.cause {
            return self.set_out(duty, squad, cx);
        }
        // A man who cannot get through must not keep the squad from its next order for ever.
        const GRACE: u32 = 60;
        let all_there = self.soldier.has_arrived() && officer.troops.living().all(|man| man.is_idle);
        if cx.turn < plan.ends + if all_there { 0 } else { GRACE } {
            return self.brief_newcomers(squad, cx);
        }
        match duty.order.kind {
            OrderKind::Patrol if plan.parties.iter().any(|party| party.route.tiles().len() > 1) => {
                // He goes round again: by the points if there are any, and otherwise back to where he came from.
                let origin = plan.parties[0].route.start();
                if let Some(duty) = officer.duties.current_mut() {
                    duty.passed = 0;
                    if duty.order.points.is_empty() {
                        duty.order.points.push(origin);
                    }
                    let duty = duty.clone();
                    self.set_out(&duty, squad, cx);
                }
            }
            OrderKind::Defend if duty.is_done => self.send_patrol(squad, cx),
            _ => self.finish_duty(),
        }
    }

    /// Marches the squad off to where its duty lies.
    fn set_out(&mut self, duty: &Duty, squad: &[Member], cx: &mut Context) {
        let Order { kind, tile, facing, not_before, .. } = duty.order;
        let (from, mut routes) = (start(squad, cx), Routes::new(cx.map));
        let points: Vec<Tile> =
            duty.points_ahead().iter().map(|&point| self.reach_for(from, point, cx)).collect();
        let goal = self.reach_for(from, tile, cx);
        let Some(officer) = &mut self.officer else { return };
        let mut parties = Vec::<Party>::new();
        if duty.order.outposts.is_empty() {
            let route = routes.through(from, points.into_iter().chain([goal]));
            parties.push(Party::new(squad.iter().map(|member| member.name).collect(), route));
        } else {
            let shares = duty.order.share_out(&squad.iter().map(|member| member.tile).collect::<Vec<_>>());
            for (member, route) in squad
                .iter()
                .zip(shares)
                .map(|(member, places)| (member.name, routes.through(from, [places[0]])))
            {
                match parties.iter_mut().find(|party| party.route.end() == route.end()) {
                    Some(party) => party.add(member),
                    None => parties.push(Party::new(vec![member], route)),
                }
            }
        }
        parties.iter_mut().for_each(|party| party.delay = not_before.since(cx.turn));
        if let Some(duty) = officer.duties.current_mut() {
            (duty.is_begun, duty.is_done) = (true, false);
        }
        let threat =
            officer.groups.nearest(goal).map(|group| group.tile()).filter(|threat| threat.steps_to(goal) > 2);
        let watch: Option<Bearing> = threat.map(|threat| Bearing::between(goal, threat)).or(facing);
        self.deploy(
            Plan { parties, ..Plan::new(Course::March, kind.word(), goal, duty.cause, cx.turn) },
            kind,
            watch,
            squad,
            cx,
        );
    }

    /// With no order, he halts a squad that is still on its way somewhere, and otherwise says nothing.
    fn stand_down(&mut self, squad: &[Member], cx: &mut Context) {
        let Some(plan) = self.officer.as_mut().and_then(|officer| officer.plan.take()) else { return };
        if cx.turn < plan.ends {
            let cause =
                cx.record_undertaking(Motive::Halt, &Order::new(OrderKind::Move, cx.tile()), plan.cause);
            let party = Party::new(
                squad.iter().map(|member| member.name).collect(),
                Routes::new(cx.map).through(start(squad, cx), []),
            );
            self.deploy(
                Plan {
                    parties: vec![party],
                    ..Plan::new(Course::Hold, "halt", cx.tile(), Some(cause), cx.turn)
                },
                OrderKind::Move,
                None,
                squad,
                cx,
            );
            self.officer.iter_mut().for_each(|officer| officer.plan = None);
        }
    }
}

/// Where a march starts: at the Captain if he is with his men, for his own place is the one that he knows best.
fn start(squad: &[Member], cx: &Context) -> Tile {
    let middle = Member::middle(squad).unwrap_or(cx.tile());
    let is_with_them = cx.traits().speed > 0.0
        && middle.is_within(2.0 * AT_POINT, cx.tile())
        && cx.map.connects(middle, cx.tile());
    if is_with_them { cx.tile() } else { middle }
}
