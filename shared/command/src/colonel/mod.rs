//! A Colonel leads a brigade, by the Captain's method one level up: his squads are the parties.

mod reorganise;

use ares_model::{OrderKind, Tile};

use crate::{
    Course, Mind, Order, Plan, Troop,
    context::Context,
    officer::{Officer, abreast, heading},
    tactics::{Latitude, Member, Scale, Situation, timetable},
};

/// Between squads that stand side by side.
const SQUAD_SPACING: f32 = 10.0;

impl Mind {
    pub(crate) fn lead_brigade(&mut self, cx: &mut Context) {
        let Some(officer) = &mut self.officer else { return };
        officer.reorganise(cx);
        let centre = officer.centre(cx);
        if let Some(duty) = officer.duties.current_mut().filter(|duty| duty.order.kind != OrderKind::Patrol) {
            duty.passed += usize::from(
                duty.points_ahead().first().is_some_and(|point| point.is_within(1.5 * SQUAD_SPACING, centre)),
            );
        }
        let latitude = match officer.duties.current() {
            None => Some(Latitude::Free).filter(|_| !officer.duties.is_biding),
            Some(duty) if matches!(duty.order.kind, OrderKind::Attack | OrderKind::Patrol) => {
                Some(Latitude::Free)
            }
            // A brigade that holds ground leaves the fight to its Captains, who help each other.
            Some(_) => None,
        };
        let reach = cx.traits().sight.max(cx.traits().range);
        let scale = Scale { concern: 2.2 * reach, foe: reach, frame: 1.7 * reach, spread: 6.0 };
        let situation = latitude.and_then(|_| Situation::find(self, &self.squads_to_commit(cx), scale, cx));
        match situation.zip(latitude) {
            Some((situation, latitude)) => {
                let plan = self.weigh(&situation, latitude, cx);
                let Some(officer) = &mut self.officer else { return };
                if let Some(plan) = plan {
                    officer.commit(plan, &situation, cx);
                }
                officer.feed_the_fight(&situation, cx);
            }
            None if self.plan().is_some_and(|plan| {
                plan.course == Course::Retreat && cx.turn < plan.ends + cx.doctrine().patience / 2
            }) => {}
            None => self.delegate(SQUAD_SPACING, cx),
        }
    }

    /// All but the reserve, which is those furthest from the enemy, and is released when the fighting starts.
    fn squads_to_commit(&self, cx: &Context) -> Vec<Member> {
        let Some(officer) = &self.officer else { return Vec::new() };
        let mut squads: Vec<Member> =
            officer.troops.living().map(|troop| Member::new(troop.name, troop.tile, troop.men, cx)).collect();
        if let Some(enemy) = officer
            .groups
            .nearest(officer.centre(cx))
            .filter(|_| officer.troops.living().all(|troop| !troop.is_fighting))
        {
            squads.sort_by_key(|squad| squad.tile.distance_squared(enemy.tile()));
            squads.truncate(squads.len() - (squads.len() as f32 * cx.doctrine().reserve) as usize);
        }
        squads
    }
}

impl Officer {
    /// Gives each squad its part in a plan.
    fn commit(&mut self, mut plan: Plan, situation: &Situation, cx: &mut Context) {
        let enemy = situation.foe.tile;
        let facing = heading(situation.centre, enemy, cx);
        let turns_to = |tile: Tile| (situation.centre.distance(tile) / cx.traits().speed.max(0.05)) as u32;
        plan.ends = cx.turn + turns_to(plan.goal);
        if plan.course == Course::Retreat {
            self.pass_down(
                &Order::new(OrderKind::Retreat, plan.goal).facing(Some(facing)),
                true,
                SQUAD_SPACING,
                plan.cause,
                cx,
            );
        }
        for party in &plan.parties {
            let squads: Vec<Troop> =
                self.troops.living().filter(|troop| party.has(troop.name)).copied().collect();
            if plan.course == Course::Hold {
                for (squad, place) in
                    squads.iter().zip(abreast(&squads, plan.goal, facing, SQUAD_SPACING, cx))
                {
                    let place = if squad.is_fighting || squad.is_dug_in { squad.tile } else { place };
                    self.order(
                        squad,
                        Order::new(OrderKind::Defend, place).facing(Some(facing)),
                        plan.cause,
                        cx,
                    );
                }
                continue;
            }
            // Once the enemy is in sight, the way to him is the Captain's affair.
            let points: Vec<Tile> = party
                .points
                .iter()
                .copied()
                .filter(|point| !point.is_within(cx.traits().range, enemy))
                .collect();
            let from = points.last().copied().unwrap_or(party.route.start());
            for (squad, place) in
                squads.iter().zip(abreast(&squads, enemy, heading(from, enemy, cx), SQUAD_SPACING, cx))
            {
                let order = Order {
                    not_before: cx.turn + party.delay,
                    ..Order::new(OrderKind::Attack, place).by_way_of(points.clone())
                };
                self.order(squad, order, plan.cause, cx);
            }
            let turns = timetable(&party.route, cx.traits().speed.max(0.05), cx.map)
                .last()
                .map_or(0.0, |(_, turns)| turns);
            plan.ends = plan.ends.max(cx.turn + party.delay + turns as u32);
        }
        self.plan = Some(plan);
    }

    /// Sends the reserve, and any squad that has finished, against the enemy nearest to it.
    fn feed_the_fight(&mut self, situation: &Situation, cx: &mut Context) {
        let Some(plan) = self.plan.as_ref().filter(|plan| plan.course == Course::Attack) else { return };
        let (cause, lag) = (plan.cause, cx.briefing.worst_lag(cx.profile.side));
        let is_committed = |troop: &Troop| plan.parties.iter().any(|party| party.has(troop.name));
        let is_spare = |troop: &&Troop| {
            troop.ordered.is_none()
                || if is_committed(troop) {
                    troop.is_done(lag)
                } else {
                    situation.is_fighting && !troop.is_fighting
                }
        };
        for squad in self.troops.living().filter(is_spare).copied().collect::<Vec<_>>() {
            let enemy = self
                .groups
                .nearest(squad.tile)
                .filter(|group| group.squad.is_some())
                .map_or(situation.foe.tile, |group| group.tile());
            self.order(
                &squad,
                Order::new(OrderKind::Attack, cx.map.nearest_reachable(squad.tile, enemy)),
                cause,
                cx,
            );
        }
    }
}
