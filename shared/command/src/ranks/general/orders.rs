//! Orders for brigades that go from where they are: to attack, to pull back or to take the objectives.

use std::collections::BTreeMap;

use ares_model::{Bearing, OrderKind, Tile};

use crate::{
    appraisal::abreast,
    ranks::{Context, goal::hold_objectives, staff::Staff},
    vocabulary::{Group, OperationPhase, Order, Troop},
};

/// An enemy is far aside of a brigade's place in the front beyond this many times the `brigade-spacing`.
const FAR_ASIDE: f32 = 4.0;

/// How brigades go at the enemy.
#[derive(Clone, Copy)]
pub(super) enum Pace {
    TheirOwn,
    /// Those who have less far to go wait for the rest.
    Together,
    /// Every man goes as fast as he can.
    Pursuit,
}

pub(super) struct Directive<'a> {
    staff: Staff<'a>,
    /// Whether the move is another than the one that they are about.
    is_new: bool,
    brigades: Vec<Troop>,
    /// Those whom it is aimed at.
    enemies: Vec<Group>,
    /// The middle of his army and of the enemy's, and the way from one to the other.
    centre: Tile,
    enemy: Tile,
    facing: Bearing,
}

impl<'a> Directive<'a> {
    pub fn new(staff: Staff<'a>, enemies: Vec<Group>, is_new: bool, cx: &Context) -> Directive<'a> {
        let centre = staff.officer.centre(cx);
        let enemy = Tile::centre_of(enemies.iter().map(|group| (group.tile(), group.men))).unwrap_or(centre);
        let (brigades, facing) =
            (staff.officer.at_his_disposal(cx.briefing), staff.view.heading(centre, enemy));
        Directive { staff, is_new, brigades, enemies, centre, enemy, facing }
    }

    fn nearest(&self, to: Tile) -> Option<&Group> {
        self.enemies.iter().min_by_key(|group| group.tile().distance_squared(to))
    }

    /// Each goes for whoever is nearest.
    pub fn attack(mut self, pace: Pace, cx: &mut Context) {
        self.keep_to_the_vanguard();
        let mut front = abreast(&self.brigades, self.enemy, self.facing, self.staff.spacing, self.staff.view);
        self.part_between_rumours(&mut front);
        let keeps_the_front = self.are_most_unseen();
        let place_of = |(brigade, in_front): (&Troop, Tile)| {
            let target = self
                .nearest(brigade.tile)
                .filter(|it| self.goes_straight_for(it, brigade, in_front, keeps_the_front));
            self.staff.view.reachable(target.map_or(in_front, Group::tile))
        };
        let mut orders: Vec<Order> = self
            .brigades
            .iter()
            .zip(front)
            .map(place_of)
            .map(|place| Order::new(OrderKind::Attack, place))
            .collect();
        match pace {
            Pace::TheirOwn => {}
            Pace::Together => self.staff.time_together(&self.brigades, &mut orders),
            Pace::Pursuit => orders.iter_mut().for_each(|order| order.phase = Some(OperationPhase::Advance)),
        }
        self.staff.send_each(&self.brigades, orders, cx);
    }

    /// Against a mere rumour his doctrine may have him send only the nearest brigades.
    fn keep_to_the_vanguard(&mut self) {
        let vanguard = self.staff.view.doctrine.vanguard as usize;
        if vanguard > 0 && self.enemies.iter().all(Group::is_rumour) {
            self.brigades.sort_by_key(|brigade| brigade.tile.distance_squared(self.enemy));
            self.brigades.truncate(vanguard);
        }
    }

    /// There may be nobody in the middle between several rumours. The brigades nearest to each make a front of their own.
    fn part_between_rumours(&self, front: &mut [Tile]) {
        let Staff { view, spacing, .. } = &self.staff;
        if self.enemies.iter().filter(|group| group.is_rumour()).count() < 2 {
            return;
        }
        let mut by_rumour = BTreeMap::<Tile, Vec<usize>>::new();
        for (number, brigade) in self.brigades.iter().enumerate() {
            if let Some(rumour) = self.nearest(brigade.tile).filter(|group| group.is_rumour()) {
                by_rumour.entry(rumour.tile()).or_default().push(number);
            }
        }
        for (rumour, numbers) in by_rumour {
            let brigades: Vec<Troop> = numbers.iter().map(|&number| self.brigades[number]).collect();
            let places = abreast(&brigades, rumour, view.heading(self.centre, rumour), *spacing, view);
            numbers.into_iter().zip(places).for_each(|(number, place)| front[number] = place);
        }
    }

    fn are_most_unseen(&self) -> bool {
        let groups = self.enemies.iter();
        let rumoured: u32 = groups.clone().filter(|group| group.is_rumour()).map(|group| group.men).sum();
        2 * rumoured > groups.map(|group| group.men).sum()
    }

    /// Or else it takes its place in the front. A rumour is too vague to send everybody to one tile, and the first
    /// few who are seen of a host must not draw his whole front.
    fn goes_straight_for(
        &self,
        target: &Group,
        brigade: &Troop,
        in_front: Tile,
        keeps_the_front: bool,
    ) -> bool {
        let has_found_nobody = brigade.is_done(self.staff.view.briefing.worst_lag)
            && brigade.ordered.is_some_and(|sent| sent.kind == OrderKind::Attack);
        let is_far_aside = !target.tile().is_within(brigade.tile.distance(in_front), brigade.tile)
            && !target.tile().is_within(FAR_ASIDE * self.staff.spacing, in_front);
        has_found_nobody || !(target.is_rumour() || keeps_the_front && is_far_aside)
    }

    pub fn pull_back(mut self, cx: &mut Context) {
        let distance = cx.briefing.grid().cell_size().max(self.staff.view.kit.near_sight());
        for brigade in &self.brigades {
            if self.is_new || brigade.is_done(cx.briefing.worst_lag) {
                let threat = self.nearest(brigade.tile).map_or(self.enemy, Group::tile);
                let place = self.staff.view.reachable(brigade.tile.toward(threat, -distance));
                self.staff.order(
                    brigade,
                    Order::new(OrderKind::Retreat, place).facing(Some(self.facing)),
                    cx,
                );
            }
        }
    }

    pub fn seize(mut self, cx: &mut Context) {
        let order = hold_objectives(cx.briefing).unwrap_or(Order::new(OrderKind::Defend, self.centre));
        self.staff.pass_down(&order, self.is_new, cx);
    }
}
