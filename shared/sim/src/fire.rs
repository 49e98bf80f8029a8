//! The fire phase. Every shot is aimed before any lands, so a man who is killed still fires.

use ares_command::{Aim, Event, EventId, Happening, Intent};
use ares_model::UnitId;
use ares_rules::{Aspect, Lot, damage, hit_chance};

use crate::{World, intents::read_in_runs};

/// A man fires only at what is within this many degrees of where he faces.
const FIRING_ARC: i32 = 45;

/// A shot of the last turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shot {
    pub shooter: UnitId,
    pub target: UnitId,
    pub hit: bool,
}

pub(crate) fn run(
    world: &mut World,
    intents: &[(UnitId, Intent)],
    shots: &mut Vec<Shot>,
    mut log: Option<&mut Vec<Event>>,
) {
    let turn = world.truth.turn;
    shots.clear();
    let attempts: Vec<_> = read_in_runs(intents, |intents| {
        for (shooter, _) in intents.iter().filter(|(_, intent)| intent.fire_at.is_some()) {
            branches::prefetch_read_data::<_, 0>(&world.traits(*shooter).sight);
        }
        let attempt = |&(shooter, ref intent): &(UnitId, Intent)| {
            Some((shooter, aim(world, shooter, intent.fire_at?)?, intent.fire_cause))
        };
        intents.iter().filter_map(attempt).collect()
    })
    .collect();
    for (shooter, attempt, cause) in attempts {
        match attempt {
            Ok(shot) => {
                shots.push(shot);
                let event = || {
                    Event::new(
                        EventId::of_shot(turn, shooter),
                        Happening::fired(shot.target, shot.hit),
                        cause,
                    )
                };
                log.iter_mut().for_each(|log| log.push(event()));
            }
            Err(noticed) => world.truth.bodies[shooter.index()].felt.aim = Some(noticed),
        }
    }
    world.truth.shots += shots.len() as u64;
    let fallen: Vec<Shot> = shots.iter().filter(|shot| land(world, shot)).copied().collect();
    for &Shot { shooter, target, .. } in &fallen {
        fall(world, target);
        world.truth.exertions[shooter.index()].record.kills += 1;
        let event = Event::new(
            EventId::of_death(turn, target),
            Happening::killed(shooter),
            [EventId::of_shot(turn, shooter)],
        );
        log.iter_mut().for_each(|log| log.push(event.clone()));
    }
    if !fallen.is_empty() {
        for shot in shots.iter() {
            if !world.body(shot.target).is_alive() {
                world.truth.bodies[shot.shooter.index()].felt.aim = Some(Aim::Fell);
            }
        }
    }
}

/// The shot, or what he notices if he has none. Nothing until he is ready and has turned far enough.
fn aim(world: &World, shooter: UnitId, target: UnitId) -> Option<Result<Shot, Aim>> {
    let (turn, weapon) = (world.truth.turn, *world.traits(shooter));
    if world.truth.exertions[shooter.index()]
        .fired
        .is_some_and(|fired| turn.since(fired) < world.map.rules().fire_interval)
    {
        return None;
    }
    let (from, at) = (world.body(shooter).stance, world.body(target));
    let is_seen = world.has_view(shooter, target);
    if !(is_seen && at.is_alive() && at.stance.tile.is_within(weapon.range, from.tile)) {
        return Some(Err(if is_seen && !at.is_alive() { Aim::Fell } else { Aim::Lost }));
    }
    let chance =
        from.faces(at.stance.tile, FIRING_ARC).then(|| hit_chance(&world.map, &weapon, &from, &at.stance))?;
    Some(Ok(Shot { shooter, target, hit: world.luck(shooter).fraction(Lot::Hit, turn) < chance }))
}

/// Says whether the shot kills.
fn land(world: &mut World, shot: &Shot) -> bool {
    let (rules, from) = (world.map.rules(), world.body(shot.shooter).stance.tile);
    let shooter = &mut world.truth.exertions[shot.shooter.index()];
    shooter.fired = Some(world.truth.turn);
    shooter.record.shots += 1;
    shooter.record.hits += u32::from(shot.hit);
    world.truth.bodies[shot.shooter.index()].can_fire = rules.fire_interval == 1;

    let target = &mut world.truth.bodies[shot.target.index()];
    let count = if Aspect::of(&target.stance, from, rules) == Aspect::Front {
        &mut target.felt.shots
    } else {
        &mut target.felt.flanking_shots
    };
    *count = count.saturating_add(1);
    target.felt.fire_from = Some(ares_model::Bearing::between(target.stance.tile, from));
    target.felt.shot_by = Some(shot.shooter);
    if !shot.hit || !target.is_alive() {
        return false;
    }
    target.felt.wounds = target.felt.wounds.saturating_add(1);
    target.health = (target.health - damage(rules, &world.kits.traits[shot.target.index()])).max(0.0);
    !target.is_alive()
}

/// Has a man dead, and off his tile.
pub(crate) fn remove_from_the_field(world: &mut World, unit: UnitId) {
    world.set_occupant(world.body(unit).stance.tile, None);
    let side = world.side(unit);
    world.truth.alive[side.index()] -= 1;
    world.truth.exertions[unit.index()].died = Some(world.truth.turn);
    let body = &mut world.truth.bodies[unit.index()];
    body.health = 0.0;
    body.stance.moving = false;
}

/// The comrades within earshot know of it.
fn fall(world: &mut World, unit: UnitId) {
    let (tile, side, earshot) =
        (world.body(unit).stance.tile, world.side(unit), world.map.rules().earshot as i32);
    remove_from_the_field(world, unit);
    for near in
        (-earshot..=earshot).flat_map(|south| (-earshot..=earshot).map(move |east| tile.offset(east, south)))
    {
        if let Some(friend) = world
            .occupant(near)
            .filter(|&other| world.side(other) == side && near.is_within(earshot as f32, tile))
        {
            // Of two who fall together he notices the senior.
            let fallen = &mut world.truth.bodies[friend.index()].felt.fallen;
            *fallen = Some(fallen.map_or(unit, |other| other.min(unit)));
        }
    }
}
