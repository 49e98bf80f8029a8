//! Gives each Colonel his part in an operation, and sees that it goes on.

use ares_model::OrderKind;

use super::{
    orders::{Directive, Pace},
    portfolio::FURTHER_SIDES,
    standing::Standing,
};
use crate::{
    appraisal::{assault_frontage, is_stray, standoff, turns_over, war_game::Move},
    ranks::{Context, staff::Staff},
    vocabulary::{Assignment, Group, Operation, OperationPhase, Order, Troop},
};

/// A brigade with no enemy within so many tiles beyond its range is out of the fight.
const OUT_OF_IT: f32 = 4.0;
/// A brigade that is forming up gets no new order for a post that has moved by less than so many tiles.
const SAME_POST: f32 = 6.0;
/// An assault turns aside for a stray man only if he is nearer than any squad by so many tiles.
const STRAY_DETOUR: f32 = 30.0;

pub(super) struct Conduct<'a> {
    pub staff: Staff<'a>,
    pub standing: &'a Standing<'a>,
    pub operation: &'a Operation,
    /// Whether it is another than the one that they are about.
    pub is_new: bool,
    /// A General who does not search makes no estimate either, and goes for whoever has been seen.
    pub searches: bool,
}

impl Conduct<'_> {
    pub fn carry_out(mut self, plan: Move, cx: &mut Context) {
        let estimate = self.standing.estimate;
        let enemies: Vec<Group> = match plan {
            Move::Concentrate(body) => {
                estimate.placed().nth(body).map_or_else(Vec::new, |body| body.groups.clone())
            }
            _ if self.searches && self.has_found_them() => {
                estimate.placed().flat_map(|body| body.groups.clone()).collect()
            }
            _ => self.staff.officer.groups.there().copied().collect(),
        };
        match self.operation.phase {
            OperationPhase::Defence | OperationPhase::Assembly => self.post(cx),
            OperationPhase::Lure => self.lure(cx),
            phase if phase.is_massed() && self.searches => self.assault(&enemies, cx),
            OperationPhase::Withdrawal => Directive::new(self.staff, enemies, self.is_new, cx).pull_back(cx),
            OperationPhase::Seizure => Directive::new(self.staff, enemies, self.is_new, cx).seize(cx),
            _ => {
                let pace = match self.searches {
                    true if self.standing.is_rout() => Pace::Pursuit,
                    true => Pace::Together,
                    false => Pace::TheirOwn,
                };
                Directive::new(self.staff, enemies, self.is_new, cx).attack(pace, cx)
            }
        }
    }

    fn has_found_them(&self) -> bool {
        self.standing.estimate.placed().any(|body| body.is_seen())
    }

    fn order(&self, kind: OrderKind, part: &Assignment) -> Order {
        let order = Order::new(kind, part.post).facing(Some(self.operation.facing));
        Order { frontage: Some(part.frontage), phase: Some(self.operation.phase), ..order }
    }

    /// Sends each brigade to its post. One that is out of a fight for the line is sent into it.
    fn post(&mut self, cx: &mut Context) {
        let Standing { brigades, estimate, view, .. } = *self.standing;
        let is_attacked = self.operation.phase == OperationPhase::Defence && self.standing.is_fighting();
        let was_luring = self.standing.operation.is_some_and(|before| before.phase == OperationPhase::Lure);
        let is_afresh = self.is_new && !(was_luring && self.operation.phase == OperationPhase::Defence)
            || self.standing.operation.is_none_or(|before| before.assignments != self.operation.assignments);
        // One who is still coming on is better awaited.
        let halted =
            estimate.groups().filter(|group| is_attacked && !group.is_rumour() && !group.stance.moving);
        let at_the_line: Vec<&Group> = halted
            .filter(|group| {
                brigades.iter().any(|it| it.tile.is_within(view.kit.fighting_distance(), group.tile()))
            })
            .collect();
        for brigade in brigades {
            let Some(part) = self.operation.assignment(brigade.name) else { continue };
            let enemy = at_the_line.iter().min_by_key(|group| group.tile().distance_squared(brigade.tile));
            let is_back = brigade.ordered.is_some_and(|sent| sent.kind == OrderKind::Retreat)
                && brigade.is_done(cx.briefing.worst_lag);
            let is_sent_in = brigade.ordered.is_some_and(|sent| sent.kind == OrderKind::Attack) && !is_afresh;
            // A squad that is given its march again stops to form up.
            let is_on_its_way = !self.is_new
                && self.operation.phase == OperationPhase::Assembly
                && brigade.ordered.is_some_and(|sent| {
                    sent.kind == OrderKind::Defend && sent.tile.is_within(SAME_POST, part.post)
                });
            if let Some(enemy) = enemy.filter(|it| {
                is_sent_in
                    || !brigade.is_fighting && !it.tile().is_within(view.kit.range + OUT_OF_IT, brigade.tile)
            }) {
                let order = Order {
                    tile: view.reachable(enemy.tile()),
                    phase: Some(OperationPhase::Assault),
                    ..self.order(OrderKind::Attack, part)
                };
                self.staff.order(brigade, order, cx);
            } else if is_afresh && !is_on_its_way
                || brigade.ordered.is_none()
                || is_sent_in && !is_attacked
                || is_back
            {
                let ahead =
                    part.points.iter().copied().skip_while(|it| {
                        !is_afresh && it.distance(part.post) > brigade.tile.distance(part.post)
                    });
                let order = self.order(OrderKind::Defend, part).by_way_of(ahead.collect());
                let is_planned = self.is_new && self.operation.phase == OperationPhase::Assembly;
                let not_before = cx.turn + if is_planned { view.further_tries(FURTHER_SIDES).1 } else { 0 };
                self.staff.insist(brigade, Order { not_before, ..order }, cx);
            }
        }
    }

    /// The bait goes for the enemy, and comes back to its post as soon as it is fighting.
    fn lure(&mut self, cx: &mut Context) {
        let Some(part) = self.operation.bait() else { return };
        let Some(bait) = self.standing.brigades.iter().find(|brigade| brigade.name == part.brigade) else {
            return;
        };
        if self.is_new
            && let Some(enemy) = self.standing.estimate.nearest(bait.tile)
        {
            let order = Order {
                tile: self.standing.view.reachable(enemy.tile()),
                phase: Some(OperationPhase::Assault),
                ..self.order(OrderKind::Attack, part)
            };
            self.staff.insist(bait, order, cx);
        } else if bait.is_fighting {
            self.staff.order(bait, self.order(OrderKind::Retreat, part), cx);
        }
    }

    /// Each brigade goes for the enemy nearest to it. Those who have less far to go start that much later.
    fn assault(&mut self, enemies: &[Group], cx: &mut Context) {
        let (brigades, view) = (self.standing.brigades, self.standing.view);
        let nearest = |brigade: &Troop| {
            let remoteness = |group: &&Group| {
                group.tile().distance(brigade.tile) + if is_stray(group) { STRAY_DETOUR } else { 0.0 }
            };
            enemies.iter().min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))).map(Group::tile)
        };
        let way = |brigade: &Troop| nearest(brigade).map_or(0.0, |enemy| enemy.distance(brigade.tile));
        let longest = brigades.iter().map(way).fold(0.0, f32::max);
        let standoff =
            (self.operation.phase == OperationPhase::FireFight).then(|| standoff(self.standing.estimate));
        let is_starting = self.is_new && !self.standing.is_fighting();
        for brigade in brigades {
            let Some(enemy) = nearest(brigade) else { return };
            let lead =
                turns_over((longest - way(brigade)).min(view.kit.fighting_distance()), view.kit.speed) as u32;
            let not_before =
                if is_starting { self.operation.start + lead } else { self.operation.start.min(cx.turn) };
            let frontage = Some(assault_frontage(brigade.men));
            let order = Order {
                not_before,
                frontage,
                phase: Some(self.operation.phase),
                standoff,
                ..Order::new(OrderKind::Attack, view.reachable(enemy))
            };
            if self.is_new
                || self.standing.operation.is_some_and(|before| before.phase != self.operation.phase)
            {
                self.staff.insist(brigade, order, cx);
            } else {
                self.staff.order(brigade, order, cx);
            }
        }
    }
}
