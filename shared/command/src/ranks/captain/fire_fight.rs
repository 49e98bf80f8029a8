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
/// The guns go no nearer to him than this share of their range.
const GUNS_NEAREST: f32 = 0.8;

/// When they have had nobody to fire at for so many turns, they go on by so many tiles, as near as this share of it.
const IDLE: u32 = 30;
const CREEP: f32 = 8.0;
const CREEP_NEAREST: f32 = 0.4;
/// Guns that see nobody from so many times the range of the rest are in close country. The rest then come up to this share of it.
const CLOSE_COUNTRY: f32 = 1.4;
const ESCORTING: f32 = 0.9;
/// Armor stands at this share of its range, and does not creep, for its crews would not see what they drove into.
const ARMOR_NEAREST: f32 = 0.85;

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
        let is_under_way =
            |plan: &Plan| plan.name == FIRE_FIGHT && duty.is_begun && plan.goal.is_within(SAME_TARGET, enemy);
        let plan = self.officer.plan.as_ref().filter(|plan| is_under_way(plan));
        let is_idle =
            plan.is_some_and(|plan| cx.turn > plan.ends + IDLE && !self.officer.troops.are_fighting());
        if plan.is_some() && !is_idle {
            return;
        }
        let (guns, rest): (Vec<Member>, Vec<Member>) =
            self.men.iter().partition(|man| is_gun(man.kit.longest_range(), &self.view.kit));
        let (armor, guns): (Vec<Member>, Vec<Member>) = guns.into_iter().partition(|man| man.kit.has_armor());
        let usable = |man: &Member| man.kit.range.min(cx.briefing.visibility.of_the_lit(man.kit.sight));
        let shortest = |men: &[Member]| men.iter().map(usable).fold(f32::MAX, f32::min);
        // Guns that walk on until they see somebody end up among riflemen.
        let range = shortest(&guns);
        let stop = |way: f32| {
            if is_idle { (way - CREEP).max(CREEP_NEAREST * range) } else { GUNS_NEAREST * range }.min(way)
        };
        let needs_escort = is_idle
            && Member::middle(&guns)
                .is_some_and(|it| it.is_within(CLOSE_COUNTRY * self.view.kit.range, enemy));
        let mined = Mined::new(self.findings.all());
        let mut routes = Routes::avoiding(&mined, cx.map);
        let mut party = |men: &[Member], goal: &dyn Fn(Tile) -> Tile| {
            let from = cx.map.nearest_reachable(men.first()?.tile, Member::middle(men)?);
            let goal = cx.map.ground().clamp(goal(from));
            let route = if goal.is_within(CREEP / 2.0, from) {
                Route::at(from)
            } else {
                routes.through(from, [goal])
            };
            let mut party = Party::of(men, route);
            (party.delay, party.release) = (duty.order.not_before.since(cx.turn), 0);
            party.cut_short();
            Some(party)
        };
        let parties = [
            party(&armor, &|from| enemy.toward(from, ARMOR_NEAREST * shortest(&armor))),
            party(&guns, &|from| enemy.toward(from, stop(enemy.distance(from)))),
            party(&rest, &|from| {
                enemy.toward(
                    from,
                    (if needs_escort { ESCORTING * self.view.kit.range } else { standoff })
                        .min(enemy.distance(from)),
                )
            }),
        ]
        .into_iter()
        .flatten()
        .collect();
        self.officer.duties.current_mut().into_iter().for_each(|duty| duty.is_begun = true);
        let plan = Plan { parties, ..Plan::new(Course::Attack, FIRE_FIGHT, enemy, duty.cause, cx.turn) };
        self.deploy(plan, OrderKind::Attack, Some(self.view.heading(middle, enemy)), cx);
    }
}
