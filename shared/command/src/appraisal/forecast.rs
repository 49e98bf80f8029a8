//! The forecast of a fight.
//!
//! The *approach* is played through step by step, up to the point where everybody stands and fires. Each party is one
//! body that walks its route. The enemy stands, or comes on, and turns his men toward the parties that he can hit.
//! Chances to hit are the battle's own, with each side's weapons, the cover that it will find, and how far it is
//! suppressed. Whoever is left then fights a [`Firefight`], which gives the chance of winning.

use ares_model::{Bearing, Doctrine, Tile};
use ares_rules::{Aspect, Pressure, Stance, Suppression, circumstances};
use ares_terrain::{Map, line};

use super::{
    MARCH_PACE, Party, Situation,
    calibration::calibrated,
    firefight::{Firefight, Firepower},
    position::cover_about,
    routes::{timetable, turns_over},
    targets::outranges,
};
use crate::vocabulary::{Course, Kit};

/// The parties' approach is played in this many steps, and an enemy who comes on gets as many again.
const STEPS: u32 = 24;
/// Turns. Of a longer approach only the first part is played.
const LONGEST_APPROACH: f32 = 2000.0;
/// One step leaves a side at least this share of its men.
const LEAST_SURVIVAL: f32 = 0.1;
/// A side that is down to one man in so many is too small to be worked out in whole steps.
const REMNANT: f32 = 3.0;
/// A man who steps up to get a shot goes this many tiles further than he must.
const STEP_UP_MARGIN: f32 = 0.8;
/// The share of the flank shots on offer that men really find, with their targets turning this way and that.
const FLANKS_FOUND: f32 = 0.8;
/// An enemy who stands goes on digging for about this many turns of the firefight before it is decided.
const DIGGING_ON: f32 = 60.0;
/// The share of the digging still to do that men who hold get done before it matters.
const HELD_DIGGING: f32 = 0.2;
/// The share of an attacker's shots that men who wait for him expect to take from the flank.
const WAITERS_FLANKED: f32 = 0.2;
/// Each turn of the approach adds to his doubt of the enemy's firepower, and gives the enemy time to do something
/// about it. Both are logarithms.
const DOUBT_A_TURN: f32 = 0.003;
const RISK_A_TURN: f32 = 0.002;
/// Neighbours count in full as far as they make him a match for the enemy. Any more most likely have enemies of their
/// own whom he cannot see, so only this share of them counts.
const SPARE_ALLY_SHARE: f32 = 0.15;
/// The chance that the few whom he has glimpsed are part of a squad like his own.
const MORE_BEHIND: f32 = 0.75;
/// The share of a gun's hits that smoke saves men who cross its field of fire, if at least this share of them have any.
const SCREENED: f32 = 0.5;
const ENOUGH_SMOKE: f32 = 0.2;
/// Fire that is meant for fewer men than this suppresses them no more than it would so many.
const FEWEST_SUPPRESSED: f32 = 2.0;

pub(crate) struct Forecast {
    pub win_chance: f32,
    /// Until the last party is in place.
    pub turns: f32,
}

/// What comes of parties that attack or hold, under an officer to whom `breaking_off` is worth so much of a win.
///
/// An enemy who is left alone is taken to come on, for the forecast is of the fight and not of whether there is one.
/// One who is coming may as well halt and dig in when he sees an attack, so both are tried.
pub(crate) fn forecast(
    parties: &[Party],
    course: Course,
    situation: &Situation,
    breaking_off: f32,
    doctrine: &Doctrine,
    map: &Map,
) -> Forecast {
    let play = |situation| play_out(parties, course, situation, breaking_off, doctrine, map);
    let as_seen = play(situation);
    let worst = (situation.hidden > 0.0).then(|| situation.at_its_worst());
    let worst = worst.as_ref().map_or(as_seen.win_chance, |worst| play(worst).win_chance);
    let chance = as_seen.win_chance + MORE_BEHIND * (worst - as_seen.win_chance);
    Forecast { win_chance: calibrated(chance, course, situation), ..as_seen }
}

/// Against the enemy just as the situation has him, and not calibrated.
fn play_out(
    parties: &[Party],
    course: Course,
    situation: &Situation,
    breaking_off: f32,
    doctrine: &Doctrine,
    map: &Map,
) -> Forecast {
    let holds = course == Course::Hold;
    // Men who stand and wait leave it to the enemy to find their flanks.
    let waits = holds && !situation.is_fighting;
    let exposure = if waits { libm::logf(1.0 + WAITERS_FLANKED * map.rules().flank_bonus) } else { 0.0 };
    let play = |comes_on| {
        let mut walkers = own_walkers(parties, holds, situation, map);
        walkers.extend(allied_walkers(holds, situation, doctrine));
        let (firefight, turns) = Approach::new(walkers, comes_on, situation, doctrine, map).play();
        let doubt = doctrine.doubt + turns * DOUBT_A_TURN;
        let risk = exposure + turns * RISK_A_TURN;
        let firepowers = [risk - doubt, risk, risk + doubt].map(libm::expf);
        Forecast { win_chance: firefight.win_chance(firepowers, breaking_off), turns }
    };
    let first = play(holds);
    let is_open = !holds && situation.is_enemy_coming();
    let chance = if is_open { (first.win_chance + play(true).win_chance) / 2.0 } else { first.win_chance };
    Forecast { win_chance: chance, ..first }
}

/// A party on its way.
struct Walker {
    /// Each tile, with the turn on which it gets there.
    way: Vec<(Tile, f32)>,
    at: usize,
    /// The place along the way from which it may stop to fire.
    release: usize,
    men: f32,
    kit: Kit,
    dug_in: f32,
    has_stopped: bool,
}

impl Walker {
    fn tile(&self) -> Tile {
        self.way[self.at].0
    }

    fn stance_against(&self, foe: &Stance) -> Stance {
        let facing = Bearing::between(self.tile(), foe.tile);
        Stance::new(self.tile(), facing).moving(!self.has_stopped).dug_in(self.dug_in)
    }
}

fn own_walkers(parties: &[Party], holds: bool, situation: &Situation, map: &Map) -> Vec<Walker> {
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
fn allied_walkers(holds: bool, situation: &Situation, doctrine: &Doctrine) -> impl Iterator<Item = Walker> {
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

/// The men that one man of each side kills in a turn.
#[derive(Clone, Copy, Default, PartialEq)]
struct Kills {
    by_friend: f32,
    by_enemy: f32,
}

struct Approach<'a> {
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
    fn new(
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
    fn play(mut self) -> (Firefight, f32) {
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
            kills = self.exchange();
            if !self.foe_is_coming && self.walkers.iter().all(|walker| walker.has_stopped) {
                break;
            }
            let friends = self.take_losses(kills, step);
            if self.enemies <= self.situation.enemy.men / REMNANT || friends <= at_first / REMNANT {
                break;
            }
        }
        if !self.foe_digs && kills == Kills::default() && self.step_up() {
            kills = self.exchange();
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

    /// Where men fire from, who step up from their middle to get a shot.
    fn firing_place(&self, middle: Tile, target: Tile, kit: &Kit) -> Tile {
        let beyond = middle.distance(target) - kit.range;
        let can_step_up = beyond > 0.0 && beyond <= self.situation.scale.spread;
        if can_step_up { middle.toward(target, beyond + STEP_UP_MARGIN) } else { middle }
    }

    /// Men who have stopped go to the best that is near.
    fn cover(&self, of: &Stance, from: Tile) -> f32 {
        if of.moving || !self.takes_cover {
            self.map.cover(of.tile, from)
        } else {
            cover_about(of.tile, from, self.map)
        }
    }

    /// The men that one shooter who is left in peace kills in a turn.
    fn kills(&self, shooters: &Side, targets: &Side, cover: f32) -> f32 {
        let (mut from, at) = (shooters.stance, &targets.stance);
        from.tile = self.firing_place(from.tile, at.tile, shooters.kit);
        let circumstances = circumstances(self.map, &from, at, cover);
        shooters.kit.kills(
            targets.kit,
            from.tile.distance(at.tile),
            from.moving,
            circumstances,
            self.map.rules(),
        )
    }

    /// The weapons' `suppression` that all of a side deal in a turn.
    fn suppressing(&self, shooters: &Side, target: Tile) -> f32 {
        let from = self.firing_place(shooters.stance.tile, target, shooters.kit);
        shooters.men * shooters.kit.suppression(from.distance(target), shooters.stance.moving)
    }

    /// Has a side lie flat if this fire on it is enough, and gives the share of its accuracy that it keeps.
    fn suppress(&self, side: &mut Side, fire: f32) -> f32 {
        let rules = self.map.rules();
        let suppression = Suppression::under(fire / side.men.max(FEWEST_SUPPRESSED), rules);
        side.stance.flat = !side.stance.moving && suppression.pressure(rules) != Pressure::Free;
        suppression.steadiness(rules)
    }

    /// The rates of fire as everybody stands now. The enemy shares his out by the harm that it would do.
    fn exchange(&self) -> Kills {
        let (enemy, spread) = (&self.situation.enemy, self.situation.scale.spread);
        let mut foe = Side { stance: self.foe, men: self.enemies, kit: &enemy.kit };
        let is_in_view = |walker: &&Walker| {
            let reach = walker.kit.longest_range().max(enemy.kit.longest_range()) + spread;
            walker.tile().is_within(reach, self.foe.tile) && self.map.sees(walker.tile(), self.foe.tile)
        };
        let mut engaged = Vec::new();
        for walker in self.walkers.iter().filter(is_in_view) {
            let side = Side { stance: walker.stance_against(&self.foe), men: walker.men, kit: &walker.kit };
            let cover = self.cover_with_smoke(&side);
            engaged.push(Engaged { side, cover, danger: self.kills(&foe, &side, cover) });
        }
        let attention: f32 = engaged.iter().map(|party| party.side.men * party.danger).sum();
        let fire_on_foe = engaged.iter().map(|party| self.suppressing(&party.side, self.foe.tile)).sum();
        let foes_steadiness = self.suppress(&mut foe, fire_on_foe);

        let (mut dealt, mut taken) = self.shelling();
        for party in &engaged {
            let (mut side, share) =
                (party.side, party.side.men * party.danger / attention.max(f32::MIN_POSITIVE));
            let fire_on_it = share * self.suppressing(&foe, side.stance.tile);
            let steadiness = self.suppress(&mut side, fire_on_it);
            let danger = if side.stance.flat { self.kills(&foe, &side, party.cover) } else { party.danger };
            taken += share * danger * foes_steadiness;
            dealt += side.men * steadiness * self.kills_of_turning_foe(&side, &foe, &engaged);
        }
        Kills { by_friend: dealt / self.friends(), by_enemy: taken }
    }

    fn cover_with_smoke(&self, party: &Side) -> f32 {
        let (cover, distance) =
            (self.cover(&party.stance, self.foe.tile), party.stance.tile.distance(self.foe.tile));
        let is_screened = party.stance.moving
            && party.kit.smoke >= ENOUGH_SMOKE
            && distance > party.kit.range
            && outranges(&self.situation.enemy.kit, party.kit);
        if is_screened { cover + (1.0 - cover) * SCREENED } else { cover }
    }

    /// The men that all his mortars kill in a turn, and that one of the enemy's men does. They fire on those who stand.
    fn shelling(&self) -> (f32, f32) {
        let (enemy, rules, foe) = (&self.situation.enemy.kit, self.map.rules(), &self.foe);
        let exposure =
            |tile, dug_in: f32| (1.0 - self.map.blast_cover(tile)) * (1.0 - rules.dig_blast_cover * dug_in);
        let (mut dealt, mut taken) = (0.0, 0.0_f32);
        for walker in self.walkers.iter().filter(|walker| walker.has_stopped) {
            if !foe.moving
                && walker.kit.shelling > 0.0
                && foe.tile.is_within(walker.kit.shell_range, walker.tile())
            {
                dealt +=
                    walker.men * walker.kit.shelling * exposure(foe.tile, foe.dug_in) * (1.0 - enemy.armor);
            }
            if !foe.moving && enemy.shelling > 0.0 && foe.tile.is_within(enemy.shell_range, walker.tile()) {
                taken = taken
                    .max(enemy.shelling * exposure(walker.tile(), walker.dug_in) * (1.0 - walker.kit.armor));
            }
        }
        (dealt, taken)
    }

    /// What one of a party kills of enemies who each face the party that they fire at. This is what makes flanking pay.
    fn kills_of_turning_foe(&self, party: &Side, foe: &Side, engaged: &[Engaged]) -> f32 {
        let from = self.firing_place(party.stance.tile, foe.stance.tile, party.kit);
        let cover = self.cover(&foe.stance, from);
        if engaged.iter().all(|faced| faced.danger == 0.0) {
            return self.kills(party, foe, cover);
        }
        // Which way the enemy faces counts only by the side that he turns to this party.
        let mut by_aspect = [None; 3];
        let mut if_he_faces = |faced: &Stance| {
            let mut turned = *foe;
            turned.stance.facing = faced.facing.turned(180);
            let aspect = Aspect::of(&turned.stance, from, self.map.rules());
            *by_aspect[aspect as usize].get_or_insert_with(|| self.kills(party, &turned, cover))
        };
        let (mut kills, mut weights) = (0.0, 0.0);
        for faced in engaged.iter().filter(|faced| faced.danger > 0.0) {
            let weight = faced.side.men * faced.danger;
            kills += weight * if_he_faces(&faced.side.stance);
            weights += weight;
        }
        let head_on = if_he_faces(&party.stance);
        head_on + FLANKS_FOUND * (kills / weights.max(f32::MIN_POSITIVE) - head_on)
    }
}

/// A body of men at one moment.
#[derive(Clone, Copy)]
struct Side<'a> {
    stance: Stance,
    men: f32,
    kit: &'a Kit,
}

/// A party in view of the enemy.
struct Engaged<'a> {
    side: Side<'a>,
    cover: f32,
    /// The men of it that one enemy would kill in a turn.
    danger: f32,
}
