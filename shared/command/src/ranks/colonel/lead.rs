//! A Colonel mends his squads, and then fights or passes his order down.

use ares_model::{OrderKind, Role, Tile};

use super::mend::mend;
use crate::{
    appraisal::{Member, Party, Scale, Situation, Viewpoint, abreast, marching_time},
    belief::Findings,
    ranks::{
        Context,
        choice::Chooser,
        fight::{Fight, Latitude},
        fire_support::FireSupport,
        link::Link,
        officer::{Officer, Plan},
        staff::Staff,
    },
    vocabulary::{Course, EventId, Office, Order, Troop},
};

/// A waypoint within this many times the `squad-spacing` of the brigade's centre has been passed.
const AT_POINT: f32 = 1.5;
/// Slower troops are reckoned at this speed, so that a plan comes to an end.
const SLOWEST: f32 = 0.05;

pub(crate) struct Colonel<'a> {
    pub officer: &'a mut Officer,
    pub link: &'a mut Link,
    pub findings: &'a Findings,
    /// Whether he himself has a target.
    pub is_firing: bool,
    pub retreats: &'a mut u32,
    pub chooser: &'a Chooser<'a>,
    pub view: Viewpoint<'a>,
}

impl Colonel<'_> {
    pub fn lead(mut self, cx: &mut Context) {
        if self.officer.duties.current().is_none_or(|duty| duty.order.kind != OrderKind::Hold) {
            mend(self.officer, self.chooser, cx);
        }
        self.pass_waypoint(cx);
        if let Some(situation) = self.find_fight(cx) {
            self.fight(&situation, cx);
            self.feed_the_fight(&situation, cx);
        } else if !self.officer.plan.as_ref().is_some_and(|plan| plan.is_resting(cx.turn, self.view.doctrine))
        {
            let spacing = self.view.doctrine.squad_spacing;
            Staff { officer: self.officer, view: &self.view, spacing, cause: None }.delegate(self.link, cx);
        }
        self.direct_the_mortars(cx);
    }

    /// All that is left to do when his squads have their orders.
    pub fn look_after_his_squads(mut self, cx: &mut Context) {
        mend(self.officer, self.chooser, cx);
        self.direct_the_mortars(cx);
    }

    fn direct_the_mortars(&mut self, cx: &mut Context) {
        if self.view.kit.shell_range > 0.0 {
            let squads = self.squads(cx);
            FireSupport { officer: self.officer, soldier: None, view: &self.view }.direct(&squads, cx);
        }
    }

    fn squads(&self, cx: &Context) -> Vec<Member> {
        let member = |squad: &Troop| Member {
            name: squad.name,
            tile: squad.tile,
            men: squad.men,
            kit: cx.briefing.troops_kit(Office(squad.name)),
            is_dug_in: squad.is_dug_in,
        };
        self.officer.troops.living().map(member).collect()
    }

    fn staff(&mut self, cause: Option<EventId>) -> Staff<'_> {
        Staff { officer: self.officer, view: &self.view, spacing: self.view.doctrine.squad_spacing, cause }
    }

    fn pass_waypoint(&mut self, cx: &Context) {
        let (centre, near) = (self.officer.centre(cx), AT_POINT * self.view.doctrine.squad_spacing);
        let is_at = |point: &&Tile| self.view.reachable(**point).is_within(near, centre);
        if let Some(duty) =
            self.officer.duties.current_mut().filter(|duty| duty.order.kind != OrderKind::Patrol)
        {
            duty.passed += duty.points_ahead().iter().take_while(is_at).count();
        }
    }

    /// A brigade that holds ground leaves the fight to its Captains, who help each other.
    fn find_fight(&self, cx: &Context) -> Option<Situation> {
        let may_attack = match self.officer.duties.current() {
            // A scheme of his own would take his squads out of the army's attack.
            Some(duty) if duty.order.is_assault() => false,
            Some(duty) if cx.turn < duty.order.not_before && !self.officer.troops.are_fighting() => false,
            Some(duty) => matches!(duty.order.kind, OrderKind::Attack | OrderKind::Patrol),
            None => !self.officer.duties.is_biding,
        };
        if !may_attack {
            return None;
        }
        let is_dug_in = self.officer.troops.living().any(|squad| squad.is_dug_in);
        let beliefs = self.officer.beliefs(self.findings.all(), self.is_firing, f32::from(is_dug_in));
        Situation::find(&beliefs, &self.squads_to_commit(cx), Scale::brigade(&self.view.kit), &self.view)
    }

    /// All but the mortars and the reserve, which is those furthest from the enemy, and is released when the fighting starts.
    fn squads_to_commit(&self, cx: &Context) -> Vec<Member> {
        let officer = &self.officer;
        let mut squads = self.squads(cx);
        if !squads.iter().all(|squad| squad.kit.is_battery()) {
            squads.retain(|squad| !squad.kit.is_battery());
        }
        if !officer.troops.are_fighting()
            && let Some(enemy) = officer.groups.nearest(officer.centre(cx))
        {
            squads.sort_by_key(|squad| squad.tile.distance_squared(enemy.tile()));
            squads.truncate(squads.len() - (squads.len() as f32 * self.view.doctrine.reserve) as usize);
        }
        squads
    }

    fn fight(&mut self, situation: &Situation, cx: &mut Context) {
        let (latitude, retreats) = (Latitude::Free, *self.retreats);
        let mut fight = Fight { officer: self.officer, situation, latitude, retreats, view: &self.view };
        let Some(weighing) = fight.weigh(self.chooser, cx) else { return };
        let Some(mut plan) = fight.adopt(weighing, cx) else { return };

        let speed = self.view.kit.speed.max(SLOWEST);
        let facing = Some(self.view.heading(situation.centre, situation.foe.tile));
        plan.ends = cx.turn + (situation.centre.distance(plan.goal) / speed) as u32;
        if plan.course == Course::Retreat {
            *self.retreats += 1;
            self.staff(plan.cause).pass_down(
                &Order::new(OrderKind::Retreat, plan.goal).facing(facing),
                true,
                cx,
            );
        }
        for party in &plan.parties {
            if party.role == Role::Support && plan.course == Course::Attack {
                self.order_to_support(party, &plan, situation.foe.tile, cx);
            } else if plan.course == Course::Hold {
                self.order_to_hold(party, &plan, situation, cx);
            } else {
                self.order_to_attack(party, &plan, situation.foe.tile, cx);
                plan.ends = plan.ends.max(cx.turn + party.delay + marching_time(&party.route, speed, cx.map));
            }
        }
        self.officer.plan = Some(plan);
    }

    fn squads_of(&self, party: &Party) -> Vec<Troop> {
        self.officer.troops.living().filter(|squad| party.has(squad.name)).copied().collect()
    }

    fn order_to_hold(&mut self, party: &Party, plan: &Plan, situation: &Situation, cx: &mut Context) {
        let (squads, facing) =
            (self.squads_of(party), self.view.heading(situation.centre, situation.foe.tile));
        let mut staff = self.staff(plan.cause);
        for (squad, place) in
            squads.iter().zip(abreast(&squads, party.goal(), facing, staff.spacing, staff.view))
        {
            let place = if squad.is_fighting || squad.is_dug_in { squad.tile } else { place };
            staff.order(squad, Order::new(OrderKind::Defend, place).facing(Some(facing)), cx);
        }
    }

    fn order_to_support(&mut self, party: &Party, plan: &Plan, enemy: Tile, cx: &mut Context) {
        for squad in self.squads_of(party) {
            let order = Order::new(OrderKind::Support, enemy).by_way_of(party.points.clone());
            self.staff(plan.cause).order(&squad, Order { not_before: cx.turn + party.delay, ..order }, cx);
        }
    }

    fn order_to_attack(&mut self, party: &Party, plan: &Plan, enemy: Tile, cx: &mut Context) {
        // Once the enemy is in range, the way to him is the Captain's affair.
        let mut points = party.points.clone();
        points.retain(|point| !point.is_within(self.view.kit.range, enemy));
        let facing = self.view.heading(points.last().copied().unwrap_or(party.route.start()), enemy);
        let squads = self.squads_of(party);
        let mut staff = self.staff(plan.cause);
        let phase = staff.officer.duties.current().and_then(|duty| duty.order.phase);
        let order = |place| Order {
            not_before: cx.turn + party.delay,
            phase,
            ..Order::new(OrderKind::Attack, place).by_way_of(points.clone())
        };
        let mut orders: Vec<Order> =
            abreast(&squads, enemy, facing, staff.spacing, staff.view).into_iter().map(order).collect();
        staff.time_together(&squads, &mut orders);
        squads.iter().zip(orders).for_each(|(squad, order)| staff.order(squad, order, cx));
    }

    /// Sends the reserve, and any squad that has finished, against the enemy nearest to it.
    fn feed_the_fight(&mut self, situation: &Situation, cx: &mut Context) {
        let Some(plan) = self.officer.plan.as_ref().filter(|plan| plan.course == Course::Attack) else {
            return;
        };
        let briefing = cx.briefing;
        let is_battery = |squad: &Troop| {
            briefing.troops_kit(Office(squad.name)).is_battery() && !self.view.kit.is_battery()
        };
        let is_spare = |squad: &&Troop| {
            let is_committed = plan.parties.iter().any(|party| party.has(squad.name));
            match squad.ordered {
                None => true,
                Some(_) if !is_committed && is_battery(squad) => true,
                Some(_) if is_committed => squad.is_done(cx.briefing.worst_lag),
                Some(_) => situation.is_fighting && !squad.is_fighting,
            }
        };
        let spare: Vec<(Troop, bool)> =
            self.officer.troops.living().filter(is_spare).map(|squad| (*squad, is_battery(squad))).collect();
        let mut staff = self.staff(plan.cause);
        for (squad, is_battery) in spare {
            let nearest = staff.officer.groups.nearest(squad.tile).filter(|group| !group.is_rumour());
            let enemy = nearest.map_or(situation.foe.tile, |group| group.tile());
            let order = match is_battery {
                true => Order::new(OrderKind::Support, enemy),
                false => {
                    Order::new(OrderKind::Attack, staff.view.passable().nearest_reachable(squad.tile, enemy))
                }
            };
            staff.order(&squad, order, cx);
        }
    }
}
