//! Plays an option through in an officer's head, up to the point where everybody stands and fires.
//!
//! Each party is one body that walks its route. The enemy stands, or comes on if he was seen coming, and turns his
//! men toward the parties that he can hit. Chances to hit are the battle's own.

use ares_model::{Bearing, Direction, Tile};
use ares_rules::{Aspect, Stance, hit_chance};
use ares_terrain::{Map, Route, line};

use super::{
    Situation,
    odds::{Firefight, Side},
    situation::Force,
};
use crate::officer::Party;

/// A party on the march keeps to this share of its speed, so that a man who is held up can catch up.
pub(crate) const MARCH_PACE: f32 = 0.9;
/// The approach is played in at most this many steps.
const STEPS: u32 = 24;
/// The share of the flank shots on offer that men really find, with their targets turning this way and that.
const FLANKS_FOUND: f32 = 0.8;
/// An enemy who stands goes on digging for about this many turns of the firefight before it is decided.
const DIGGING_ON: f32 = 60.0;
/// The share of the digging still to do that men who hold get done before it matters.
const HELD_DIGGING: f32 = 0.2;
/// The share of an attacker's shots that men who wait for him expect to take from the flank.
const WAITERS_FLANKED: f32 = 0.2;
/// He cannot know the enemy's firepower, and weighs it lower and higher by this much, as a logarithm.
const DOUBT: f32 = 0.25;
/// Each turn of the approach adds to that doubt, and gives the enemy time to do something about it.
const DOUBT_A_TURN: f32 = 0.003;
const RISK_A_TURN: f32 = 0.002;
/// The men that it takes, for each defender, to have even chances in an assault.
const ODDS_AGAINST_DEFENDERS: f32 = 1.5;
/// Neighbours count in full as far as they make him a match for the enemy. Any more most likely have enemies of their
/// own whom he cannot see, so only this share of them counts.
const SPARE_ALLY_SHARE: f32 = 0.15;

pub(super) struct Forecast {
    pub win_chance: f32,
    /// Until the last party is in place.
    pub turns: f32,
}

/// Each tile of a route, with the turns that it takes to get there.
pub(crate) fn timetable<'a>(
    route: &'a Route,
    speed: f32,
    map: &'a Map,
) -> impl Iterator<Item = (Tile, f32)> + 'a {
    route.tiles().iter().scan((route.start(), 0.0), move |(last, time), &tile| {
        let cost = Direction::between(*last, tile).map_or(0.0, |step| map.step_cost(*last, step).tiles());
        (*last, *time) = (tile, *time + cost / (speed * MARCH_PACE).max(1e-6));
        Some((tile, *time))
    })
}

struct Walker {
    way: Vec<(Tile, f32)>,
    at: usize,
    release: usize,
    men: f32,
    dug_in: f32,
    is_set: bool,
}

impl Walker {
    fn tile(&self) -> Tile {
        self.way[self.at].0
    }
}

/// How a tile looks to a force whose men step up from their middle to get a shot.
fn within_reach(shooter: Tile, target: Tile, force: &Force, spread: f32) -> Tile {
    let beyond = shooter.distance(target) - force.kit.range;
    if beyond > 0.0 && beyond <= spread { shooter.toward(target, beyond + 0.8) } else { shooter }
}

/// An enemy who is left alone is taken to come on, for the forecast is of the fight and not of whether there is one.
/// One who is coming may as well halt and dig in when he sees an attack.
pub(super) fn rehearse(
    parties: &[Party],
    holds: bool,
    situation: &Situation,
    retreat_below: f32,
    map: &Map,
) -> Forecast {
    // Men who stand and wait leave it to the enemy to find their flanks.
    let exposure = if holds && !situation.is_fighting {
        libm::logf(1.0 + WAITERS_FLANKED * map.rules().flank_bonus)
    } else {
        0.0
    };
    let play = |comes_on| {
        play(walkers(parties, holds, situation, map), comes_on, exposure, situation, retreat_below, map)
    };
    let first = play(holds);
    if holds || !situation.is_enemy_coming() {
        return first;
    }
    Forecast { win_chance: (first.win_chance + play(true).win_chance) / 2.0, ..first }
}

fn play(
    mut walkers: Vec<Walker>,
    mut comes_on: bool,
    exposure: f32,
    situation: &Situation,
    retreat_below: f32,
    map: &Map,
) -> Forecast {
    let Situation { own, enemy, scale, .. } = situation;
    let spread = scale.spread;
    let longest = walkers.iter().map(|walker| walker.way[walker.way.len() - 1].1).fold(0.0, f32::max);
    let step = (longest.min(2000.0) / STEPS as f32).max(map.rules().fire_interval as f32);

    let (mut foe, mut enemies) = (situation.foe, enemy.men);
    let digs = !comes_on;
    let (mut come, mut turns) = (0.0, 0.0);
    let (mut rates, at_first) = ((0.0, 0.0), walkers.iter().map(|walker| walker.men).sum::<f32>());
    for round in 0..2 * STEPS {
        let time = round as f32 * step;
        let is_close = |from: Tile, to: Tile, force: &Force| {
            from.is_within(map.rules().assault_range * force.kit.range + spread / 2.0, to)
                && map.sees(from, to)
        };
        for walker in walkers.iter_mut().filter(|walker| !walker.is_set) {
            let has_stopped = |walker: &Walker| {
                walker.at + 1 == walker.way.len()
                    || walker.at >= walker.release && is_close(walker.tile(), foe.tile, own)
            };
            while !has_stopped(walker) && walker.way[walker.at + 1].1 <= time {
                walker.at += 1;
            }
            (walker.is_set, turns) = (has_stopped(walker), time);
        }
        let nearest = walkers
            .iter()
            .map(Walker::tile)
            .min_by_key(|tile| tile.distance_squared(foe.tile))
            .unwrap_or(foe.tile);
        comes_on &= !is_close(foe.tile, nearest, enemy) && nearest != foe.tile && enemy.kit.speed > 0.0;
        if comes_on {
            come += enemy.kit.speed * MARCH_PACE * step;
            for tile in line(foe.tile, nearest).take(come as usize) {
                if !is_close(foe.tile, nearest, enemy) {
                    foe = Stance::new(tile, Bearing::between(tile, nearest));
                }
            }
            come = come.fract();
        }
        foe = foe.moving(comes_on);
        if digs {
            foe.dug_in = (situation.foe.dug_in + (time + DIGGING_ON) / map.rules().dig_time as f32).min(1.0);
        }

        rates = exchange(&walkers, &foe, situation, map);
        if !comes_on && walkers.iter().all(|walker| walker.is_set) {
            break;
        }
        let friends: f32 = walkers.iter().map(|walker| walker.men).sum();
        let survival = (1.0 - rates.1 * enemies * step / friends).max(0.1);
        enemies = (enemies - rates.0 * friends * step).max(0.1 * enemies);
        walkers.iter_mut().for_each(|walker| walker.men *= survival);
        // From here on the fight is too small to be worked out in whole steps.
        if enemies <= enemy.men / 3.0 || friends * survival <= at_first / 3.0 {
            break;
        }
    }
    // The foremost of men who hold step up to fire, so even with an enemy who cannot come there may be a fight.
    let can_step_up = |walker: &&Walker| walker.tile().is_within(own.kit.range + 2.0 * spread, foe.tile);
    if let Some(walker) = walkers.iter().find(can_step_up).filter(|_| !digs && rates == (0.0, 0.0)) {
        let reach = own.kit.range.min(enemy.kit.range).max(2.0) - 1.0;
        foe.tile = walker.tile().toward(foe.tile, reach.min(walker.tile().distance(foe.tile)));
        rates = exchange(&walkers, &foe, situation, map);
    }
    let friends = Side { men: walkers.iter().map(|walker| walker.men).sum(), kills: rates.0 };
    let fight = Firefight { friends, enemies: Side { men: enemies, kills: rates.1 } };
    let doubt = DOUBT + turns * DOUBT_A_TURN;
    let risk = exposure + turns * RISK_A_TURN;
    let firepowers = [risk - doubt, risk, risk + doubt].map(libm::expf);
    Forecast { win_chance: fight.win_chance(firepowers, retreat_below), turns }
}

fn walkers(parties: &[Party], holds: bool, situation: &Situation, map: &Map) -> Vec<Walker> {
    let speed = situation.own.kit.speed;
    let men_per_member = situation.own.men / situation.members.len() as f32;
    let own = parties.iter().map(|party| Walker {
        way: timetable(&party.route, speed, map)
            .map(|(tile, time)| (tile, time + party.delay as f32))
            .take(if speed > 0.0 { usize::MAX } else { 1 })
            .collect(),
        at: 0,
        release: party.release as usize,
        men: party.size() as f32 * men_per_member,
        // Men who hold dig in as they fight.
        dug_in: if holds { situation.dug_in + (1.0 - situation.dug_in) * HELD_DIGGING } else { 0.0 },
        is_set: false,
    });
    let helpers: f32 = situation.allies.iter().map(|ally| ally.men).sum();
    let is_dug_in = !holds && !situation.foe.moving;
    let match_for_him = situation.enemy.men * if is_dug_in { ODDS_AGAINST_DEFENDERS } else { 1.0 };
    let needed = ((match_for_him - situation.own.men) / helpers.max(1.0)).clamp(0.0, 1.0);
    let share = needed + (1.0 - needed) * SPARE_ALLY_SHARE;
    let allies = situation.allies.iter().map(|ally| {
        let tiles = [ally.tile].into_iter().chain(line(ally.tile, situation.foe.tile));
        let way =
            tiles.map(|tile| (tile, tile.distance(ally.tile) / (speed * MARCH_PACE).max(1e-6))).collect();
        Walker { way, at: 0, release: 0, men: ally.men * share, dug_in: 0.0, is_set: false }
    });
    own.chain(allies).collect()
}

/// The men that one friend kills in a turn, and that one enemy does.
fn exchange(walkers: &[Walker], foe: &Stance, situation: &Situation, map: &Map) -> (f32, f32) {
    let Situation { own, enemy, scale, .. } = situation;
    let stance = |walker: &Walker| {
        Stance::new(walker.tile(), Bearing::between(walker.tile(), foe.tile))
            .moving(!walker.is_set)
            .dug_in(walker.dug_in)
    };
    let reach = own.kit.range.max(enemy.kit.range) + scale.spread;
    let in_view = walkers
        .iter()
        .filter(|walker| walker.tile().is_within(reach, foe.tile) && map.sees(walker.tile(), foe.tile));
    let shot = |from: Stance, force: &Force, at: &Stance| {
        let mut from = from;
        from.tile = within_reach(from.tile, at.tile, force, scale.spread);
        hit_chance(map, &force.kit, &from, at)
    };
    // Each party in view, with the enemy's chance to hit it.
    let engaged: Vec<(Stance, f32, f32)> = in_view
        .map(|walker| (stance(walker), walker.men))
        .map(|(party, men)| (party, men, shot(*foe, enemy, &party)))
        .collect();
    let attention: f32 = engaged.iter().map(|&(_, men, danger)| men * danger).sum();

    let (mut dealt, mut taken) = (0.0, 0.0);
    for &(party, men, danger) in &engaged {
        if attention == 0.0 {
            dealt += men * shot(party, own, foe);
            continue;
        }
        taken += danger * men * danger / attention;
        // Which way the enemy faces counts only by the side that he turns to this party.
        let (mut by_aspect, from) = ([None; 3], within_reach(party.tile, foe.tile, own, scale.spread));
        let mut shot_if_he_faces = |faced: &Stance| {
            let mut turned = *foe;
            turned.facing = faced.facing.turned(180);
            let aspect = Aspect::of(&turned, from, map.rules());
            *by_aspect[aspect as usize].get_or_insert_with(|| shot(party, own, &turned))
        };
        let (mut chance, mut weights) = (0.0, 0.0);
        for (faced, others, danger) in engaged.iter().filter(|&&(_, _, danger)| danger > 0.0) {
            let weight = others * danger;
            (chance, weights) = (chance + weight * shot_if_he_faces(faced), weights + weight);
        }
        let head_on = shot_if_he_faces(&party);
        dealt += men * (head_on + FLANKS_FOUND * (chance / weights - head_on));
    }
    let (friends, interval) =
        (walkers.iter().map(|walker| walker.men).sum::<f32>(), map.rules().fire_interval as f32);
    (dealt / friends / enemy.toughness / interval, taken / own.toughness / interval)
}
