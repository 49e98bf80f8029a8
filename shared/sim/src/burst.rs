//! Shells that come down, and what any burst does.

use ares_command::{EventId, Happening, Hazard, Sign};
use ares_model::{Drive, Terrain, Tile, UnitId, Weapon};
use ares_rules::{Cloud, Lot, blast_chance, damage_by, nearness, suppressing_radius};

use crate::{
    Shell,
    harm::{Blame, Harm, tiles_around},
};

/// Men know a shell or a mine for what it is within so many tiles.
const HEARD_WITHIN: f32 = 10.0;

/// A heavy shell brings down the nearest wall within this share of its blast.
const RAZING: f32 = 0.4;

/// A shell or a mine that went off on the last turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Burst {
    pub tile: Tile,
    /// Who fired it. None for a mine.
    pub shooter: Option<UnitId>,
    /// In tiles. Each is 0 if it has none.
    pub blast: f32,
    pub smoke: f32,
    pub light: f32,
}

pub(crate) fn land_shells(harm: &mut Harm, bursts: &mut Vec<Burst>) {
    let (turn, kits) = (harm.world.truth.turn, harm.world.kits.clone());
    let due: Vec<Shell> = harm.world.truth.field.shells.extract_if(.., |shell| shell.lands <= turn).collect();
    for Shell { shooter, weapon, to: tile, fired, .. } in due {
        // He may have been given other arms while it was in the air.
        let Some(weapon) = kits.weapon(shooter, weapon) else { continue };
        let event = harm.record_effect(shooter, Some(EventId::of_shot(fired, shooter)), || {
            Happening::burst(weapon.id.clone(), tile)
        });
        let hazard = (weapon.is_indirect && !weapon.is_harmless()).then_some(Hazard::Shell);
        let has_hit = explode(weapon, tile, hazard, Blame { by: shooter, event, from: None }, harm);
        let excess = weapon.damage / harm.world.map.rules().bridge_strength - 1.0;
        if weapon.is_indirect && harm.world.luck(shooter).fraction(Lot::Mine, turn) < excess {
            crate::ruin::blow(shooter, tile, Some(event), harm, bursts);
        }
        if weapon.blast > 0.0 && weapon.damage >= harm.world.map.rules().wall_strength {
            let struck =
                tiles_around(tile, RAZING * weapon.blast).filter(|&it| harm.world.map.wall_on(it).is_some());
            if let Some(wall) = struck.min_by_key(|it| it.distance_squared(tile)) {
                crate::ruin::raze(shooter, wall, event, harm);
            }
        }
        harm.world.truth.exertions[shooter.index()].record.hits += u32::from(has_hit);
        bursts.push(Burst {
            tile,
            shooter: Some(shooter),
            blast: weapon.blast,
            smoke: weapon.smoke,
            light: weapon.light,
        });
    }
}

/// Those who hear it take it for that `hazard`. Says whether it hit an enemy.
pub(crate) fn explode(
    weapon: &Weapon,
    tile: Tile,
    hazard: Option<Hazard>,
    blame: Blame,
    harm: &mut Harm,
) -> bool {
    let (turn, map) = (harm.world.truth.turn, harm.world.map.clone());
    if weapon.light > 0.0 {
        harm.world.light_flare(tile, weapon.light);
    }
    let (rules, field) = (map.rules(), &mut harm.world.truth.field);
    if weapon.smoke > 0.0 {
        field.clouds.push(Cloud::new(tile, turn, weapon.smoke));
    }
    if weapon.is_harmless() {
        return false;
    }
    crate::bystanders::endanger(tiles_around(tile, weapon.blast), blame, harm);
    let field = &mut harm.world.truth.field;
    let is_soft = map.ground().is_passable(tile)
        && map.ground().terrain(tile) != Terrain::Bridge
        && !map.is_indoors(tile);
    if hazard.is_some() && is_soft {
        field.holes.dig(tile, rules.crater_depth, true);
    }
    // What is lobbed, or lies in the ground, strikes no front.
    let from = hazard.is_none().then(|| harm.world.body(blame.by).stance.tile);
    let (din, mut has_hit) = (suppressing_radius(weapon), false);
    for near in tiles_around(tile, din.max(if hazard.is_some() { HEARD_WITHIN } else { 0.0 })) {
        let is_exposed = |&unit: &UnitId| hazard.is_none() || harm.world.drive(unit) != Drive::Air;
        let Some(unit) = harm.world.occupant(near).filter(is_exposed) else { continue };
        let (distance, is_enemy) = (near.distance(tile), harm.world.side(unit) != harm.world.side(blame.by));
        harm.suppress(unit, weapon.suppression * nearness(din, distance));
        if let Some(hazard) = hazard.filter(|_| is_enemy) {
            harm.world.truth.bodies[unit.index()].felt.notice(Sign::new(hazard, tile, near));
        }
        let luck = harm.world.luck(unit).with(harm.world.luck(blame.event.unit()).bits(Lot::Blast, turn));
        if luck.fraction(Lot::Blast, turn) < blast_chance(&map, weapon, tile, &harm.world.body(unit).stance) {
            let damage = damage_by(weapon, harm.world.traits(unit).armor)
                * nearness(weapon.blast, distance)
                * from.map_or(1.0, |from| harm.world.past_the_front(unit, from));
            harm.wound(unit, damage, blame);
            has_hit |= is_enemy;
        }
    }
    has_hit
}
