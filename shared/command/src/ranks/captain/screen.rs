//! Smoke that a Captain has his men throw: across a gun's field of fire, and behind a retreat.

use ares_model::{OrderKind, Role, Tile};

use super::deploy::Squad;
use crate::{
    appraisal::{Member, Party, Situation, marching_time, targets::outranges},
    ranks::{Context, fire_support::FireSupport},
    vocabulary::{Course, EventId},
};

/// It is thrown so many tiles on from where the fire begins, or back toward the enemy.
const THROW: usize = 6;
/// A screen is two clouds, each so many tiles to one side.
const ASIDE: [f32; 2] = [-2.5, 2.5];

impl Squad<'_> {
    /// For the plan that his men have just been given.
    pub fn screen(&mut self, situation: &Situation, cx: &mut Context) {
        let Some(plan) = self.officer.plan.as_ref().filter(|_| situation.own.kit.smoke > 0.0) else { return };
        let (gun, range, cause) = (situation.foe.tile, situation.enemy.kit.longest_range(), plan.cause);
        let is_swept = |tile: &Tile| tile.is_within(range, gun) && cx.map.sees(gun, *tile);
        let screen = |party: &Party| {
            let tiles = party.route.tiles();
            match plan.course {
                Course::Retreat => is_swept(&tiles[0]).then(|| (tiles[0].toward(gun, THROW as f32 - 1.0), 0)),
                Course::Attack
                    if party.role == Role::Assault && outranges(&situation.enemy.kit, &situation.own.kit) =>
                {
                    let first = tiles
                        .iter()
                        .position(is_swept)
                        .filter(|&first| !tiles[first].is_within(situation.own.kit.range, gun))?;
                    let turns = party.delay
                        + marching_time(&party.route.up_to(first), situation.own.kit.speed, cx.map);
                    Some((tiles[first].toward(gun, THROW as f32), turns))
                }
                _ => None,
            }
        };
        let screens: Vec<_> =
            plan.parties.iter().filter_map(|party| Some((party.clone(), screen(party)?))).collect();
        let count = if plan.course == Course::Retreat { 1 } else { screens.len() };
        for (party, (tile, turns)) in screens.into_iter().take(count) {
            for aside in ASIDE {
                let tile = cx.map.ground().clamp(tile.relative(self.view.heading(tile, gun), aside, 0.0));
                self.have_smoke_thrown(tile, turns, |man| party.has(man.name), cause, cx);
            }
        }
    }

    /// By the nearest man who `is_free` and has not been asked before, when he gets there within so many `turns`.
    pub fn have_smoke_thrown(
        &mut self,
        tile: Tile,
        turns: u32,
        is_free: impl Fn(&Member) -> bool,
        cause: Option<EventId>,
        cx: &mut Context,
    ) {
        let has_smoke =
            |man: &&Member| man.kit.smoke > 0.0 && is_free(man) && !self.officer.throwers.contains(&man.name);
        let Some(man) = self.men.iter().filter(has_smoke).min_by_key(|man| man.tile.distance_squared(tile))
        else {
            return;
        };
        self.officer.throwers.push(man.name);
        let mut mission = FireSupport::mission(OrderKind::Smoke, tile, cause, cx);
        mission.until = mission.until + turns;
        FireSupport { officer: self.officer, soldier: Some(self.soldier), view: self.view }
            .call(man.name, mission, cx);
    }
}
