//! The fire phase. Every shot is aimed before any lands, so a man who is killed still fires.

use ares_command::{Aim, EventId, Happening, Intent};
use ares_model::{Bearing, Tile, UnitId, Weapon};
use ares_rules::{Aspect, Lot, damage_by, hit_chance_at, hit_chance_with, scatter};

use crate::{
    Shell, World,
    harm::{Blame, Harm},
    intents::read_in_runs,
};

/// A man fires only at what is within this many degrees of where he faces. He lobs and throws any way.
const FIRING_ARC: i32 = 45;
/// Fire on a place suppresses at least so many tiles round it.
const LEAST_SPREAD: f32 = 1.5;

/// A man who has held his fire looks again after so many turns.
const SECOND_LOOK: u32 = 8;

/// A shot of the last turn at a man.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shot {
    pub shooter: UnitId,
    pub target: UnitId,
    pub hit: bool,
    /// Which of his weapons, from 0.
    pub weapon: u8,
}

/// A shot of the last turn on a place where no enemy stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlindShot {
    pub shooter: UnitId,
    pub tile: Tile,
    /// Which of his weapons, from 0.
    pub weapon: u8,
}

enum Attempt {
    Shot(Shot),
    Blind(BlindShot),
    /// With the tile that it is meant for.
    Shell(Shell, Tile),
    /// He has no shot, and notices why.
    Foiled(Aim),
    /// He holds his fire for a civilian there.
    Held(Tile),
}

pub(crate) fn run(
    intents: &[(UnitId, Intent)],
    harm: &mut Harm,
    shots: &mut Vec<Shot>,
    blind: &mut Vec<BlindShot>,
) {
    let (world, kits) = (&*harm.world, harm.world.kits.clone());
    let attempts: Vec<_> = read_in_runs(intents, |intents| {
        let attempt = |&(shooter, ref intent): &(UnitId, Intent)| {
            let weapon = kits.weapon(shooter, intent.weapon).filter(|_| intent.fires())?;
            Some((shooter, intent.weapon, weapon, aim(world, shooter, weapon, intent)?, intent.fire_cause))
        };
        intents.iter().filter_map(attempt).collect()
    })
    .collect();
    for (shooter, number, weapon, attempt, cause) in attempts {
        let event = EventId::of_shot(harm.world.truth.turn, shooter);
        match attempt {
            Attempt::Foiled(noticed) => {
                harm.world.truth.bodies[shooter.index()].felt.aim = Some(noticed);
                continue;
            }
            Attempt::Held(tile) => {
                harm.record_effect(shooter, cause, || Happening::held_fire(tile));
                let truth = &mut harm.world.truth;
                (truth.exertions[shooter.index()].ready, truth.bodies[shooter.index()].can_fire) =
                    (truth.turn + SECOND_LOOK, false);
                continue;
            }
            Attempt::Shot(shot) => {
                harm.record(event, cause, || Happening::fired(shot.target, shot.hit));
                strike(&shot, weapon, event, harm);
                sweep(shooter, harm.world.body(shot.target).stance.tile, event, harm);
                shots.push(shot);
            }
            Attempt::Blind(shot) => {
                harm.record(event, cause, || Happening::fired_on(weapon.id.clone(), shot.tile));
                let enemy = harm.world.side(shooter).enemy();
                harm.suppress_around(shot.tile, weapon.spread.max(LEAST_SPREAD), enemy, weapon.suppression);
                sweep(shooter, shot.tile, event, harm);
                blind.push(shot);
            }
            Attempt::Shell(shell, mark) => {
                harm.record(event, cause, || Happening::fired_on(weapon.id.clone(), mark));
                harm.world.truth.field.shells.push(shell);
            }
        }
        reload(shooter, number, weapon, event, harm);
    }
}

/// Those whose targets have fallen see it.
pub(crate) fn watch_them_fall(shots: &[Shot], world: &mut World) {
    for shot in shots {
        if !world.body(shot.target).is_alive() {
            world.truth.bodies[shot.shooter.index()].felt.aim = Some(Aim::Fell);
        }
    }
}

/// Nothing until he is ready, has set the weapon up and has turned far enough.
fn aim(world: &World, shooter: UnitId, weapon: &Weapon, intent: &Intent) -> Option<Attempt> {
    let (turn, body, exertion) =
        (world.truth.turn, world.body(shooter), &world.truth.exertions[shooter.index()]);
    let is_set_up =
        weapon.set_up == 0 || !body.stance.moving && turn.since(exertion.stepped) >= weapon.set_up;
    let is_loaded = weapon.ammo.is_none_or(|ammo| body.spent[usize::from(intent.weapon)] < ammo);
    if turn < exertion.ready || !is_loaded || !body.is_alive() || body.aboard.is_some() {
        return None;
    }
    let from = body.stance;
    let mark = match intent.fire_at {
        Some(target) => {
            let (at, is_seen) = (world.body(target), world.has_view(shooter, target));
            if !(is_seen && at.is_alive() && weapon.reaches(from.tile.distance(at.stance.tile))) {
                return Some(Attempt::Foiled(if is_seen && !at.is_alive() { Aim::Fell } else { Aim::Lost }));
            }
            at.stance.tile
        }
        None => intent.fire_on.filter(|&place| {
            world.map.ground().contains(place)
                && weapon.reaches(from.tile.distance(place))
                && (weapon.is_indirect || weapon.is_harmless() || world.map.sees(from.tile, place))
        })?,
    };
    if !is_set_up {
        return None;
    }
    if let Some(tile) = world.civilian_in_the_way(shooter, weapon, mark) {
        return Some(Attempt::Held(tile));
    }
    if weapon.fires_shells() {
        let to = fall_of_shot(world, shooter, weapon, mark);
        let shell = Shell {
            shooter,
            weapon: intent.weapon,
            from: from.tile,
            to,
            fired: turn,
            lands: turn + weapon.flight,
        };
        return Some(Attempt::Shell(shell, mark));
    }
    if !from.faces(mark, FIRING_ARC) {
        return None;
    }
    let is_enemy = |&unit: &UnitId| world.side(unit) != world.side(shooter);
    let Some(target) = intent.fire_at.or_else(|| world.occupant(mark).filter(is_enemy)) else {
        return Some(Attempt::Blind(BlindShot { shooter, tile: mark, weapon: intent.weapon }));
    };
    let blindness = if intent.fire_at.is_some() { 1.0 } else { world.map.rules().blind_fire };
    let hit =
        world.luck(shooter).fraction(Lot::Hit, turn) < blindness * world.hit_chance(shooter, weapon, target);
    Some(Attempt::Shot(Shot { shooter, target, hit, weapon: intent.weapon }))
}

impl World {
    /// Given a line of fire.
    pub(crate) fn hit_chance(&self, shooter: UnitId, weapon: &Weapon, target: UnitId) -> f32 {
        let body = self.body(shooter);
        hit_chance_with(&self.map, weapon, &body.stance, &self.body(target).stance)
            * body.suppression.steadiness(self.map.rules())
    }
}

/// Where a shell comes down: on its mark, or anywhere within its scatter.
fn fall_of_shot(world: &World, shooter: UnitId, weapon: &Weapon, mark: Tile) -> Tile {
    let (body, rules, turn) = (world.body(shooter), world.map.rules(), world.truth.turn);
    let (luck, distance) = (world.luck(shooter), body.stance.tile.distance(mark));
    let chance =
        hit_chance_at(rules, weapon.accuracy, weapon.range, distance) * body.suppression.steadiness(rules);
    if luck.fraction(Lot::Hit, turn) < chance {
        return mark;
    }
    let draw = |number| luck.with(number).fraction(Lot::Scatter, turn);
    let off = (scatter(rules, weapon, distance) * draw(0).sqrt()).max(1.0);
    world.map.ground().clamp(mark.relative(Bearing::new((360.0 * draw(1)) as i32), 0.0, off))
}

fn reload(shooter: UnitId, number: u8, weapon: &Weapon, shot: EventId, harm: &mut Harm) {
    let truth = &mut harm.world.truth;
    let (body, exertion) = (&mut truth.bodies[shooter.index()], &mut truth.exertions[shooter.index()]);
    truth.shots += 1;
    exertion.fired = Some(truth.turn);
    exertion.ready = truth.turn + weapon.interval;
    exertion.record.shots += 1;
    body.can_fire = weapon.interval == 1;
    if let Some(ammo) = weapon.ammo {
        let spent = &mut body.spent[usize::from(number)];
        *spent += 1;
        if *spent == ammo {
            harm.record_effect(shooter, Some(shot), || Happening::ran_out(weapon.id.clone()));
        }
    }
}

fn sweep(shooter: UnitId, mark: Tile, event: EventId, harm: &mut Harm) {
    let way = ares_terrain::line(harm.world.body(shooter).stance.tile, mark);
    crate::bystanders::endanger(way, Blame { by: shooter, event, from: None }, harm);
}

fn strike(shot: &Shot, weapon: &Weapon, event: EventId, harm: &mut Harm) {
    let world = &mut *harm.world;
    let (from, side) = (world.body(shot.shooter).stance.tile, world.side(shot.target));
    world.truth.exertions[shot.shooter.index()].record.hits += u32::from(shot.hit);
    let target = &mut world.truth.bodies[shot.target.index()];
    let count = if Aspect::of(&target.stance, from, world.map.rules()) == Aspect::Front {
        &mut target.felt.shots
    } else {
        &mut target.felt.flanking_shots
    };
    *count = count.saturating_add(1);
    let tile = target.stance.tile;
    target.felt.fire_from = Some(Bearing::between(tile, from));
    target.felt.shot_by = Some(shot.shooter);
    if weapon.spread > 0.0 {
        harm.suppress_around(tile, weapon.spread, side, weapon.suppression);
    } else {
        harm.suppress(shot.target, weapon.suppression);
    }
    if shot.hit {
        let damage = damage_by(weapon, harm.world.traits(shot.target).armor)
            * harm.world.past_the_front(shot.target, from);
        harm.wound(shot.target, damage, Blame { by: shot.shooter, event, from: Some(from) });
    }
}
