//! A squad's part in an army's fire fight: its guns work forward, and the rest follow out of the enemy's range.

use ares_model::{OrderKind, Tile};
use ares_terrain::Route;

use super::deploy::Squad;
use crate::{
    appraisal::{Member, Mined, Party, Routes, targets::is_gun},
    ranks::{
        Context,
        officer::{Duty, Plan},
    },
    vocabulary::Course,
};

const FIRE_FIGHT: &str = "fire fight";
/// He gives new orders for an enemy who is so many tiles from the last.
const SAME_TARGET: f32 = 8.0;

impl Squad<'_> {
    pub fn fight_with_guns(&mut self, duty: &Duty, standoff: f32, cx: &mut Context) {
        let Some(middle) = Member::middle(self.men) else { return };
        let known = self
            .officer
            .groups
            .there()
            .filter(|group| !group.is_rumour() && group.tile().is_within(2.0 * standoff, middle));
        let enemy = known
            .map(|group| group.tile())
            .min_by_key(|tile| tile.distance_squared(middle))
            .unwrap_or(duty.order.tile);
        let is_under_way = |plan: &Plan| plan.name == FIRE_FIGHT && plan.goal.is_within(SAME_TARGET, enemy);
        if self.officer.plan.as_ref().is_some_and(is_under_way) {
            return;
        }
        let (guns, rest): (Vec<Member>, Vec<Member>) =
            self.men.iter().partition(|man| is_gun(man.kit.range, &self.view.kit));
        let mined = Mined::new(self.findings.all());
        let mut routes = Routes::avoiding(&mined, cx.map);
        let mut party = |men: &[Member], goal: &dyn Fn(Tile) -> Tile| {
            let from = cx.map.nearest_reachable(men.first()?.tile, Member::middle(men)?);
            let goal = cx.map.ground().clamp(goal(from));
            let route = if goal.is_within(SAME_TARGET, from) {
                Route::at(from)
            } else {
                routes.through(from, [goal])
            };
            let mut party = Party::of(men, route);
            (party.delay, party.release) = (duty.order.not_before.since(cx.turn), 0);
            party.cut_short();
            Some(party)
        };
        let parties = [party(&guns, &|_| enemy), party(&rest, &|from| enemy.toward(from, standoff))]
            .into_iter()
            .flatten()
            .collect();
        let plan = Plan { parties, ..Plan::new(Course::Attack, FIRE_FIGHT, enemy, duty.cause, cx.turn) };
        self.deploy(plan, OrderKind::Attack, Some(self.view.heading(middle, enemy)), cx);
    }
}
