//! Turns a move of the war game into an order for each Colonel.

use std::collections::BTreeMap;

use ares_model::{Bearing, OrderKind, Tile};

use crate::{
    appraisal::{
        abreast,
        war_game::{Board, Move, Wing},
    },
    ranks::{Context, goal::hold_objectives, staff::Staff},
    vocabulary::{Group, Order, Troop},
};

/// An enemy is far aside of a brigade's place in the front beyond this many times the `brigade-spacing`.
const FAR_ASIDE: f32 = 4.0;

pub(super) struct Directive<'a> {
    staff: Staff<'a>,
    /// Whether the move is another than the one that they are about.
    is_new: bool,
    brigades: Vec<Troop>,
    /// The middle of his army and of the enemy's, and the way from one to the other.
    centre: Tile,
    enemy: Tile,
    facing: Bearing,
}

impl<'a> Directive<'a> {
    pub fn new(staff: Staff<'a>, is_new: bool, cx: &Context) -> Directive<'a> {
        let centre = staff.officer.centre(cx);
        let groups = staff.officer.groups.there().map(|group| (group.tile(), group.men));
        let enemy = Tile::centre_of(groups).unwrap_or(centre);
        let (brigades, facing) = (staff.officer.troops.roll(), staff.view.heading(centre, enemy));
        Directive { staff, is_new, brigades, centre, enemy, facing }
    }

    /// Gives the place that the move is aimed at.
    pub fn carry_out(self, plan: Move, board: &Board, cx: &mut Context) -> Tile {
        match plan {
            Move::Advance => self.attack(None, cx),
            Move::Concentrate(target) => self.attack(Some(&board.enemy[target]), cx),
            Move::Gather => self.gather(cx),
            Move::Hold => self.hold(cx),
            Move::PullBack => self.pull_back(cx),
            Move::Seize => self.seize(cx),
        }
    }

    /// All go for one wing of the enemy's, or each for whoever is nearest.
    fn attack(mut self, wing: Option<&Wing<Group>>, cx: &mut Context) -> Tile {
        self.keep_to_the_vanguard();
        let goal = wing.map_or(self.enemy, |wing| wing.tile);
        let mut front = abreast(&self.brigades, goal, self.facing, self.staff.spacing, self.staff.view);
        if wing.is_none() {
            self.part_between_rumours(&mut front);
        }
        let keeps_the_front = wing.is_none() && self.are_most_unseen();
        let place_of = |(brigade, in_front): (&Troop, Tile)| {
            let place = match self.target_of(brigade, wing) {
                Some(target) if self.goes_straight_for(&target, brigade, in_front, keeps_the_front) => {
                    target.tile()
                }
                _ => in_front,
            };
            self.staff.view.reachable(place)
        };
        let places: Vec<Tile> = self.brigades.iter().zip(front).map(place_of).collect();
        self.staff.send_each(&self.brigades, OrderKind::Attack, &places, cx);
        goal
    }

    /// Against a mere rumour his doctrine may have him send only the nearest brigades.
    fn keep_to_the_vanguard(&mut self) {
        let vanguard = self.staff.view.doctrine.vanguard as usize;
        if vanguard > 0 && self.staff.officer.groups.there().all(Group::is_rumour) {
            self.brigades.sort_by_key(|brigade| brigade.tile.distance_squared(self.enemy));
            self.brigades.truncate(vanguard);
        }
    }

    /// There may be nobody in the middle between several rumours. The brigades nearest to each make a front of their own.
    fn part_between_rumours(&self, front: &mut [Tile]) {
        let Staff { officer, view, spacing, .. } = &self.staff;
        if officer.groups.rumours().filter(|rumour| rumour.is_there()).count() < 2 {
            return;
        }
        let mut by_rumour = BTreeMap::<Tile, Vec<usize>>::new();
        for (number, brigade) in self.brigades.iter().enumerate() {
            if let Some(rumour) = officer.groups.nearest(brigade.tile).filter(|group| group.is_rumour()) {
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
        let groups = self.staff.officer.groups.there();
        let rumoured: u32 = groups.clone().filter(|group| group.is_rumour()).map(|group| group.men).sum();
        2 * rumoured > groups.map(|group| group.men).sum()
    }

    /// A brigade that is fighting keeps to the enemy before it.
    fn target_of(&self, brigade: &Troop, wing: Option<&Wing<Group>>) -> Option<Group> {
        match wing {
            Some(wing) if !brigade.is_fighting => {
                wing.parts.iter().min_by_key(|group| group.tile().distance_squared(brigade.tile)).copied()
            }
            _ => self.staff.officer.groups.nearest(brigade.tile).copied(),
        }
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

    fn gather(mut self, cx: &mut Context) -> Tile {
        self.staff.pass_down(
            &Order::new(OrderKind::Defend, self.centre).facing(Some(self.facing)),
            self.is_new,
            cx,
        );
        self.centre
    }

    fn hold(mut self, cx: &mut Context) -> Tile {
        for brigade in &self.brigades {
            if brigade.ordered.is_none_or(|sent| sent.kind != OrderKind::Defend) {
                let place = self.staff.view.reachable(brigade.tile);
                self.staff.order(brigade, Order::new(OrderKind::Defend, place).facing(Some(self.facing)), cx);
            }
        }
        self.centre
    }

    fn pull_back(mut self, cx: &mut Context) -> Tile {
        let distance = cx.briefing.grid().cell_size().max(self.staff.view.kit.sight);
        for brigade in &self.brigades {
            if self.is_new || brigade.is_done(cx.briefing.worst_lag) {
                let threat = self.staff.officer.groups.nearest(brigade.tile).map_or(self.enemy, Group::tile);
                let place = self.staff.view.reachable(brigade.tile.toward(threat, -distance));
                self.staff.order(
                    brigade,
                    Order::new(OrderKind::Retreat, place).facing(Some(self.facing)),
                    cx,
                );
            }
        }
        cx.map.ground().clamp(self.centre.toward(self.enemy, -distance))
    }

    fn seize(mut self, cx: &mut Context) -> Tile {
        let order = hold_objectives(cx.briefing).unwrap_or(Order::new(OrderKind::Defend, self.centre));
        self.staff.pass_down(&order, self.is_new, cx);
        order.tile
    }
}
