//! The friends in a forecast: each party, and each neighbour, as one body on its way.

use ares_model::{Bearing, Doctrine, Tile};
use ares_rules::Stance;
use ares_terrain::{Map, line};

use crate::{
    appraisal::{
        Party, Situation,
        routes::{timetable, turns_over},
    },
    vocabulary::Kit,
};

/// The share of the digging still to do that men who hold get done before it matters.
const HELD_DIGGING: f32 = 0.2;
/// Neighbours count in full as far as they make him a match for the enemy. Any more most likely have enemies of their
/// own whom he cannot see, so only this share of them counts.
const SPARE_ALLY_SHARE: f32 = 0.15;

/// A party on its way.
pub(super) struct Walker {
    /// Each tile, with the turn on which it gets there.
    pub way: Vec<(Tile, f32)>,
    pub at: usize,
    /// The place along the way from which it may stop to fire.
    pub release: usize,
    pub men: f32,
    pub kit: Kit,
    pub dug_in: f32,
    pub has_stopped: bool,
}

impl Walker {
    pub fn tile(&self) -> Tile {
        self.way[self.at].0
    }

    pub fn stance_against(&self, foe: &Stance) -> Stance {
        let facing = Bearing::between(self.tile(), foe.tile);
        Stance::new(self.tile(), facing).moving(!self.has_stopped).dug_in(self.dug_in)
    }
}

pub(super) fn own_walkers(parties: &[Party], holds: bool, situation: &Situation, map: &Map) -> Vec<Walker> {
    let speed = situation.own.kit.speed;
    let men_per_member = situation.own.men / situation.members.len() as f32;
    let walker = |party: &Party| Walker {
        way: timetable(&party.route, speed, map)
            .map(|(tile, time)| (tile, time + party.delay as f32))
            .take(if speed > 0.0 { usize::MAX } else { 1 })
            .collect(),
        at: 0,
        release: party.release as usize,
        men: party.size() as f32 * men_per_member,
        kit: if parties.len() > 1 { party.kit(&situation.members) } else { None }
            .unwrap_or(situation.own.kit),
        // Men who hold dig in as they fight.
        dug_in: if holds { situation.dug_in + (1.0 - situation.dug_in) * HELD_DIGGING } else { 0.0 },
        has_stopped: false,
    };
    parties.iter().map(walker).collect()
}

/// Neighbours are taken to walk straight at the enemy.
pub(super) fn allied_walkers(
    holds: bool,
    situation: &Situation,
    doctrine: &Doctrine,
) -> impl Iterator<Item = Walker> {
    let helpers: f32 = situation.allies.iter().map(|ally| ally.men).sum();
    let is_assault = !holds && !situation.foe.moving;
    let match_for_him = situation.enemy.men * if is_assault { doctrine.assault_odds } else { 1.0 };
    let needed = ((match_for_him - situation.own.men) / helpers.max(1.0)).clamp(0.0, 1.0);
    let share = needed + (1.0 - needed) * SPARE_ALLY_SHARE;
    situation.allies.iter().map(move |ally| {
        let tiles = [ally.tile].into_iter().chain(line(ally.tile, situation.foe.tile));
        let way = tiles.map(|tile| (tile, turns_over(tile.distance(ally.tile), situation.own.kit.speed)));
        Walker {
            way: way.collect(),
            at: 0,
            release: 0,
            men: ally.men * share,
            kit: situation.own.kit,
            dug_in: 0.0,
            has_stopped: false,
        }
    })
}
