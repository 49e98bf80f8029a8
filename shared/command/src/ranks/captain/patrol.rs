//! The rounds that a squad makes while all is quiet.

use ares_model::{Bearing, OrderKind, Slot, Tile};

use super::deploy::Squad;
use crate::{
    appraisal::{MARCH_PACE, Member, Mined, Routes},
    ranks::Context,
    vocabulary::Task,
};

/// A patrol is at most one man in so many of the squad.
const MEN_FOR_EACH_SCOUT: usize = 3;
/// It goes this share of their sight out, but at most so many tiles, and sweeps over these bearings from ahead.
const PATROL_REACH: f32 = 0.6;
const FURTHEST_PATROL: f32 = 30.0;
const PATROL_SWEEP: [i32; 3] = [-50, 0, 50];

impl Squad<'_> {
    /// Now and then, while all is quiet, sends his most junior men on a round in front of the position.
    pub fn send_patrol(&mut self, cx: &mut Context) {
        self.brief_newcomers(cx);
        let (interval, scouts) = (self.view.doctrine.patrol_interval, self.view.doctrine.patrol_men as usize);
        let Some(plan) = &self.officer.plan else { return };
        let is_due = interval > 0 && cx.turn.since(plan.ends.max(self.officer.peers.patrolled)) >= interval;
        let is_out = self
            .officer
            .troops
            .living()
            .any(|man| !man.is_idle && man.ordered.is_some_and(|sent| sent.kind == OrderKind::Patrol));
        if !is_due || is_out || self.men.len() < MEN_FOR_EACH_SCOUT * scouts || !cx.briefing.has_enemy {
            return;
        }
        let (cause, facing) = (plan.cause, cx.body.stance.facing);
        let lies_in_wait = self.officer.duties.current().is_some_and(|duty| duty.order.fire_within.is_some());
        if lies_in_wait {
            return;
        }
        self.officer.peers.patrolled = cx.turn;
        let radius = (PATROL_REACH * self.view.kit.sight).min(FURTHEST_PATROL);
        let in_front =
            || PATROL_SWEEP.map(|degrees| cx.tile().relative(facing.turned(degrees), 0.0, radius)).into();
        let round: Vec<Tile> = self.round_of_objective(cx).unwrap_or_else(in_front);
        // Guns and mortars stay where they were sited.
        let is_light = |man: &&Member| {
            man.can_move()
                && !cx.briefing.profile(man.name).outfit.drive.is_vehicle()
                && man.kit.mortars == 0.0
                && man.kit.range <= self.view.kit.range + 1.0
        };
        let patrol: Vec<&Member> = self.men[1..].iter().rev().filter(is_light).take(scouts).collect();
        let mined = Mined::new(self.findings.all());
        for (behind, man) in (0..).zip(patrol) {
            let task = Task {
                route: Routes::avoiding(&mined, cx.map)
                    .through(man.tile, round.iter().copied().chain([man.tile])),
                slot: Slot { right: 0, ahead: -behind },
                pace: man.kit.speed * MARCH_PACE,
                depart: cx.turn + cx.lag_over(0.0),
                ..Task::stand(OrderKind::Patrol, man.tile, Some(facing))
            };
            self.give(man.name, task, cause, cx);
        }
    }

    /// A ring of an objective that is too wide to be seen from his post. Each patrol takes the next ring inward.
    fn round_of_objective(&self, cx: &Context) -> Option<Vec<Tile>> {
        const CORNERS: i32 = 8;
        let (sight, interval) = (self.view.kit.sight.max(1.0), self.view.doctrine.patrol_interval);
        let mut held =
            cx.briefing.objectives.iter().filter(|it| self.view.minds_objectives() && it.contains(cx.tile()));
        let objective = held.find(|it| it.radius > PATROL_REACH * sight)?;
        let ring = (cx.turn.0 / interval.max(1)).saturating_sub(1)
            % (objective.radius / (2.0 * sight)).ceil() as u32;
        let radius =
            (objective.radius - sight * (PATROL_REACH + 2.0 * ring as f32)).max(PATROL_REACH * sight);
        let corner = |number: i32| objective.tile.relative(Bearing::new(360 * number / CORNERS), 0.0, radius);
        Some((0..=CORNERS).map(|number| cx.map.ground().clamp(corner(number))).collect())
    }
}
