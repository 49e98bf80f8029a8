//! Plays an approach through, step by step, until everybody stands and fires.

use ares_model::{Bearing, Doctrine, Tile};
use ares_rules::Stance;
use ares_terrain::{Map, line};

use super::{
    exchange::{Exchange, Kills},
    walker::Walker,
};
use crate::{
    appraisal::{
        MARCH_PACE, Situation,
        firefight::{Firefight, Firepower},
    },
    vocabulary::Kit,
};

/// The parties' approach is played in this many steps, and an enemy who comes on gets as many again.
const STEPS: u32 = 24;
/// Turns. Of a longer approach only the first part is played.
const LONGEST_APPROACH: f32 = 2000.0;
/// One step leaves a side at least this share of its men.
const LEAST_SURVIVAL: f32 = 0.1;
/// A side that is down to one man in so many is too small to be worked out in whole steps.
const REMNANT: f32 = 3.0;
/// An enemy who stands goes on digging for about this many turns of the firefight before it is decided.
const DIGGING_ON: f32 = 60.0;

pub(super) struct Approach<'a> {
    situation: &'a Situation,
    map: &'a Map,
    takes_cover: bool,
    walkers: Vec<Walker>,
    foe: Stance,
    enemies: f32,
    /// An enemy who does not come on at all digs in.
    foe_digs: bool,
    foe_is_coming: bool,
    /// The part of a tile by which he is beyond the one that he is on.
    foe_stride: f32,
}

impl<'a> Approach<'a> {
    pub fn new(
        walkers: Vec<Walker>,
        comes_on: bool,
        situation: &'a Situation,
        doctrine: &Doctrine,
        map: &'a Map,
    ) -> Approach<'a> {
        let (foe, enemies) = (situation.foe, situation.enemy.men);
        Approach {
            situation,
            map,
            takes_cover: doctrine.cover_within > 0,
            walkers,
            foe,
            enemies,
            foe_digs: !comes_on,
            foe_is_coming: comes_on,
            foe_stride: 0.0,
        }
    }

    /// The fight that is left at its end, and the turns until the last party has stopped.
    pub fn play(mut self) -> (Firefight, f32) {
        let longest =
            self.walkers.iter().map(|walker| walker.way[walker.way.len() - 1].1).fold(0.0, f32::max);
        let step = (longest.min(LONGEST_APPROACH) / STEPS as f32).max(self.map.rules().fire_interval as f32);
        let at_first = self.friends();
        let (mut kills, mut turns) = (Kills::default(), 0.0);
        for round in 0..2 * STEPS {
            let time = round as f32 * step;
            if self.walk_until(time) {
                turns = time;
            }
            self.move_foe(time, step);
            kills = self.exchange().kills_a_turn();
            if !self.foe_is_coming && self.walkers.iter().all(|walker| walker.has_stopped) {
                break;
            }
            let friends = self.take_losses(kills, step);
            if self.enemies <= self.situation.enemy.men / REMNANT || friends <= at_first / REMNANT {
                break;
            }
        }
        if !self.foe_digs && kills == Kills::default() && self.step_up() {
            kills = self.exchange().kills_a_turn();
        }
        let friends = Firepower { men: self.friends(), kills: kills.by_friend };
        (Firefight { friends, enemies: Firepower { men: self.enemies, kills: kills.by_enemy } }, turns)
    }

    fn friends(&self) -> f32 {
        self.walkers.iter().map(|walker| walker.men).sum()
    }

    /// Whether a force at one tile would stop to fire at another.
    fn is_close(&self, from: Tile, to: Tile, kit: &Kit) -> bool {
        let near = self.map.rules().assault_range * kit.range + self.situation.scale.spread / 2.0;
        from.is_within(near, to) && self.map.sees(from, to)
    }

    /// Says whether any party was still under way.
    fn walk_until(&mut self, time: f32) -> bool {
        let mut walkers = std::mem::take(&mut self.walkers);
        let mut any = false;
        for walker in walkers.iter_mut().filter(|walker| !walker.has_stopped) {
            let stops = |walker: &Walker| {
                walker.at + 1 == walker.way.len()
                    || walker.at >= walker.release && self.is_close(walker.tile(), self.foe.tile, &walker.kit)
            };
            while !stops(walker) && walker.way[walker.at + 1].1 <= time {
                walker.at += 1;
            }
            walker.has_stopped = stops(walker);
            any = true;
        }
        self.walkers = walkers;
        any
    }

    fn move_foe(&mut self, time: f32, step: f32) {
        let (enemy, from) = (&self.situation.enemy, self.foe.tile);
        let tiles = self.walkers.iter().map(Walker::tile);
        let nearest = tiles.min_by_key(|tile| tile.distance_squared(from)).unwrap_or(from);
        self.foe_is_coming &=
            !self.is_close(from, nearest, &enemy.kit) && nearest != from && enemy.kit.speed > 0.0;
        if self.foe_is_coming {
            self.foe_stride += enemy.kit.speed * MARCH_PACE * step;
            for tile in line(from, nearest).take(self.foe_stride as usize) {
                if !self.is_close(self.foe.tile, nearest, &enemy.kit) {
                    self.foe = Stance::new(tile, Bearing::between(tile, nearest));
                }
            }
            self.foe_stride = self.foe_stride.fract();
        }
        self.foe.moving = self.foe_is_coming;
        if self.foe_digs {
            let dug = (time + DIGGING_ON) / self.map.rules().dig_time as f32;
            self.foe.dug_in = (self.situation.foe.dug_in + dug).min(1.0);
        }
    }

    /// Gives the friends who are left.
    fn take_losses(&mut self, kills: Kills, turns: f32) -> f32 {
        let friends = self.friends();
        let survival = (1.0 - kills.by_enemy * self.enemies * turns / friends).max(LEAST_SURVIVAL);
        self.enemies = (self.enemies - kills.by_friend * friends * turns).max(LEAST_SURVIVAL * self.enemies);
        self.walkers.iter_mut().for_each(|walker| walker.men *= survival);
        friends * survival
    }

    /// The foremost of men who hold step up to fire, so even with an enemy who cannot come there may be a fight.
    /// Brings the two just within range, and says whether they were near enough for that.
    fn step_up(&mut self) -> bool {
        let Situation { own, enemy, scale, .. } = self.situation;
        let mut tiles = self.walkers.iter().map(Walker::tile);
        let Some(tile) = tiles.find(|tile| tile.is_within(own.kit.range + 2.0 * scale.spread, self.foe.tile))
        else {
            return false;
        };
        let gap = (own.kit.range.min(enemy.kit.range) - 1.0).max(1.0);
        self.foe.tile = tile.toward(self.foe.tile, gap.min(tile.distance(self.foe.tile)));
        true
    }

    fn exchange(&self) -> Exchange<'_> {
        let Approach { situation, map, takes_cover, foe, enemies, .. } = *self;
        Exchange { situation, map, takes_cover, walkers: &self.walkers, foe, enemies }
    }
}
