//! Smoke that a Captain has his men throw: across a gun's field of fire, and behind a retreat.

use ares_model::{OrderKind, Role, Tile};

use ares_terrain::Map;

use super::deploy::Squad;
use crate::{
    appraisal::{Member, Party, Situation, marching_time, targets::outranges},
    ranks::{Context, fire_support::FireSupport},
    vocabulary::{Course, EventId},
};

/// It is thrown so many tiles toward the enemy.
const THROW: f32 = 6.0;
/// One screen hides them for so many tiles of their way, and the last ends so many tiles inside their own range.
const SCREEN_DEPTH: f32 = 10.0;
const LAST_SCREEN_OVERLAP: f32 = 3.0;
const MOST_SCREENS: usize = 2;
/// The turns by which they may be late.
const SLACK: u32 = 60;
/// A screen is two clouds, each so many tiles to one side.
const ASIDE: [f32; 2] = [-2.5, 2.5];

/// Where a party needs smoke, each place with the turns until it gets there. An assault needs it most where the gun is
/// nearest, so that comes first.
fn screens(party: &Party, course: Course, situation: &Situation, map: &Map) -> Vec<(Tile, u32)> {
    let Situation { foe, own, enemy, .. } = situation;
    let (gun, tiles) = (foe.tile, party.route.tiles());
    let is_swept = |tile: Tile| tile.is_within(enemy.kit.longest_range(), gun) && map.sees(gun, tile);
    if course == Course::Retreat && is_swept(tiles[0]) {
        return vec![(tiles[0].toward(gun, THROW - 1.0), 0)];
    }
    if course != Course::Attack || party.role != Role::Assault || !outranges(&enemy.kit, &own.kit) {
        return Vec::new();
    }
    let throwing_place = |number: usize| {
        let distance = own.kit.range + SCREEN_DEPTH * number as f32 - LAST_SCREEN_OVERLAP;
        let at = tiles.iter().position(|tile| tile.is_within(distance, gun))?;
        let is_needed = is_swept(tiles[at]) && !tiles[at].is_within(distance - SCREEN_DEPTH / 2.0, gun);
        let turns = party.delay + marching_time(&party.route.up_to(at), own.kit.speed, map);
        is_needed.then(|| (tiles[at].toward(gun, THROW), turns + SLACK))
    };
    (1..=MOST_SCREENS).filter_map(throwing_place).collect()
}

impl Squad<'_> {
    /// For the plan that his men have just been given.
    pub fn screen(&mut self, situation: &Situation, cx: &mut Context) {
        let Some(plan) = self.officer.plan.as_ref().filter(|_| situation.own.kit.smoke > 0.0) else { return };
        let (gun, cause, is_retreat) = (situation.foe.tile, plan.cause, plan.course == Course::Retreat);
        let parties = plan.parties.iter().take(if is_retreat { 1 } else { usize::MAX });
        let each = |party: &Party| {
            screens(party, plan.course, situation, cx.map)
                .into_iter()
                .map(|it| (party.clone(), it))
                .collect::<Vec<_>>()
        };
        for (party, (tile, turns)) in parties.flat_map(each).collect::<Vec<_>>() {
            for aside in ASIDE {
                let tile = cx.map.ground().clamp(tile.relative(self.view.heading(tile, gun), aside, 0.0));
                self.have_smoke_thrown(tile, turns, |man| party.has(man.name), cause, cx);
            }
        }
    }

    /// By the nearest man who `is_free` and has been asked least, when he gets there within so many `turns`.
    pub fn have_smoke_thrown(
        &mut self,
        tile: Tile,
        turns: u32,
        is_free: impl Fn(&Member) -> bool,
        cause: Option<EventId>,
        cx: &mut Context,
    ) {
        let thrown = |man: &Member| self.officer.throwers.iter().filter(|&&name| name == man.name).count();
        let has_smoke =
            |man: &&Member| man.kit.smoke > 0.0 && is_free(man) && thrown(man) < grenades(man, cx);
        let Some(man) = self
            .men
            .iter()
            .filter(has_smoke)
            .min_by_key(|man| (thrown(man), man.tile.distance_squared(tile)))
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

/// The times that a man can be asked to throw smoke.
fn grenades(man: &Member, cx: &Context) -> usize {
    /// Of a supply with no end.
    const MOST: usize = 32;
    let weapons = cx.briefing.profile(man.name).outfit.weapons.iter();
    let thrown = weapons.filter(|weapon| weapon.smoke > 0.0 && !weapon.is_indirect);
    thrown.map(|weapon| weapon.ammo.map_or(MOST, |rounds| MOST.min(rounds as usize))).sum::<usize>().max(1)
}
