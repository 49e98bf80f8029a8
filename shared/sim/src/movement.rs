//! The move phase. All steps are settled together, from where everybody stood before any.
//!
//! A tile that several want goes to one by lot. He gets it if it is free or is being left, so friends in a chain
//! or a ring move as one. A friend who is pushed takes the pusher's tile. Enemies never take a tile from each other
//! in the same turn, and so never swap.

use std::hint::select_unpredictable;

use ares_command::{Body, Felt, Intent};
use ares_model::{Direction, Tile, UnitId};
use ares_rules::Lot;
use rayon::prelude::*;

use crate::{World, world::Exertion};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Fate {
    #[default]
    Stays,
    /// He has won the lot for this tile, which may still be taken.
    Hopes(Tile),
    /// He is in the chain that is being followed.
    Waits(Tile),
    Goes(Tile),
}

#[derive(Clone, Copy, Debug, Default)]
struct Wish {
    step: Option<Direction>,
    push: bool,
}

/// Room to work in, kept from turn to turn.
#[derive(Clone, Debug, Default)]
pub(crate) struct Movement {
    /// A tile's index, and who wants it.
    claims: Vec<(u32, UnitId)>,
    /// By unit.
    wishes: Vec<Wish>,
    fates: Vec<Fate>,
    /// Those who have won a tile, in the order of the tiles, and then those who give way to them.
    movers: Vec<UnitId>,
    chain: Vec<UnitId>,
}

impl Movement {
    pub fn run(&mut self, world: &mut World, intents: &[(UnitId, Intent)]) {
        self.take_claims(world, intents);
        self.draw_lots(world);
        self.give_way(world);
        for index in 0..self.movers.len() {
            self.follow_chain(self.movers[index], world);
        }
        self.step(world);
        intents.iter().for_each(|(unit, _)| self.wishes[unit.index()] = Wish::default());
        pass_time(world, intents);
    }

    fn take_claims(&mut self, world: &World, intents: &[(UnitId, Intent)]) {
        self.fates.resize(world.bodies().len(), Fate::Stays);
        self.wishes.resize(world.bodies().len(), Wish::default());
        self.claims.clear();
        for &(unit, ref intent) in intents {
            let Some(step) = intent.step else { continue };
            self.wishes[unit.index()] = Wish { step: intent.step, push: intent.push };
            let body = world.body(unit);
            if body.can_step && world.traits(unit).speed > 0.0 && world.map.exits(body.stance.tile).has(step)
            {
                self.claims.push((world.map.ground().index(body.stance.tile.step(step)) as u32, unit));
            }
        }
        self.claims.sort_unstable_by_key(|&(tile, _)| tile);
    }

    fn draw_lots(&mut self, world: &World) {
        self.movers.clear();
        let lot = |unit: &UnitId| (world.kits[unit.index()].luck.bits(Lot::Tile, world.truth.turn), *unit);
        for rivals in self.claims.chunk_by(|a, b| a.0 == b.0) {
            let (tile, first) = rivals[0];
            let others = rivals[1..].iter().map(|&(_, unit)| unit);
            let winner = others.fold(first, |winner, other| std::cmp::min_by_key(winner, other, lot));
            self.fates[winner.index()] = Fate::Hopes(world.map.ground().tile_at(tile as usize));
            self.movers.push(winner);
        }
    }

    /// A friend who wants to go nowhere changes places with one who pushes. So does one who wants the pusher's
    /// tile but lost the lot for it, for nobody else can have that tile until these two are past each other.
    fn give_way(&mut self, world: &World) {
        for index in 0..self.movers.len() {
            let pusher = self.movers[index];
            let Fate::Hopes(tile) = self.fates[pusher.index()] else { continue };
            let Some(friend) = world.occupant(tile).filter(|&other| world.side(other) == world.side(pusher))
            else {
                continue;
            };
            let (from, wish) = (world.body(pusher).stance.tile, self.wishes[friend.index()].step);
            let is_willing = wish.map_or(self.wishes[pusher.index()].push, |step| tile.step(step) == from);
            let is_able = world.body(friend).can_step && world.traits(friend).speed > 0.0;
            if is_willing && is_able && !matches!(self.fates[friend.index()], Fate::Goes(_)) {
                let first =
                    self.claims.partition_point(|claim| (claim.0 as usize) < world.map.ground().index(from));
                let rivals = self.claims[first..].chunk_by(|a, b| a.0 == b.0).next().unwrap_or_default();
                for &(_, rival) in rivals {
                    if self.fates[rival.index()] == Fate::Hopes(from) {
                        self.fates[rival.index()] = Fate::Stays;
                    }
                }
                (self.fates[pusher.index()], self.fates[friend.index()]) =
                    (Fate::Goes(tile), Fate::Goes(from));
                self.movers.push(friend);
            }
        }
    }

    /// Follows who is in whose way, to a free tile, back to the start, or to somebody who stays.
    fn follow_chain(&mut self, first: UnitId, world: &World) {
        let mut unit = first;
        let is_clear = loop {
            let Fate::Hopes(tile) = self.fates[unit.index()] else {
                break self.fates[unit.index()] != Fate::Stays;
            };
            self.fates[unit.index()] = Fate::Waits(tile);
            self.chain.push(unit);
            match world.occupant(tile) {
                None => break true,
                Some(other) if world.side(other) != world.side(unit) => break false,
                Some(friend) => unit = friend,
            }
        };
        for unit in self.chain.drain(..) {
            if let Fate::Waits(tile) = self.fates[unit.index()] {
                self.fates[unit.index()] = if is_clear { Fate::Goes(tile) } else { Fate::Stays };
            }
        }
    }

    fn step(&mut self, world: &mut World) {
        for &unit in self.movers.iter().filter(|unit| matches!(self.fates[unit.index()], Fate::Goes(_))) {
            world.set_occupant(world.body(unit).stance.tile, None);
        }
        for &unit in &self.movers {
            let Fate::Goes(to) = std::mem::take(&mut self.fates[unit.index()]) else { continue };
            world.set_occupant(to, Some(unit));
            let (body, exertion) =
                (&mut world.truth.bodies[unit.index()], &mut world.truth.exertions[unit.index()]);
            let from = body.stance.tile;
            let cost =
                Direction::between(from, to).map_or(0.0, |step| world.map.step_cost(from, step).tiles());
            (body.stance.tile, body.stance.dug_in) = (to, 0.0);
            // What he had to spare from the turn before goes toward this step, so that his speed is exact.
            (exertion.came_from, exertion.step_cost, exertion.stepped) = (from, cost, world.truth.turn);
            exertion.owed += cost;
            exertion.record.steps += 1;
        }
    }
}

/// Everyone pays toward his last step, turns, and digs.
fn pass_time(world: &mut World, intents: &[(UnitId, Intent)]) {
    /// Units in one job for a thread.
    const RUN: usize = 4096;
    let (rules, turn, kits) = (world.map.rules(), world.truth.turn, &world.kits);
    let (turn_rate, digging) = (rules.turn_rate as i32, 1.0 / rules.dig_time as f32);
    let run = |(number, (bodies, exertions)): (usize, (&mut [Body], &mut [Exertion]))| {
        let first = number * RUN;
        let onward = &intents[intents.partition_point(|(unit, _)| unit.index() < first)..];
        for (unit, intent) in onward.iter().take_while(|(unit, _)| unit.index() < first + RUN) {
            let (body, exertion) = (&mut bodies[unit.index() - first], &mut exertions[unit.index() - first]);
            (exertion.turning_to, exertion.is_digging) = (intent.face.or(exertion.turning_to), intent.dig);
            // Whoever has felt anything acts.
            body.felt = Felt::default();
        }
        let units = bodies.iter_mut().zip(exertions).zip(&kits[first..]);
        for ((body, exertion), kit) in units.filter(|((body, _), _)| body.is_alive()) {
            let (stance, owes) = (&mut body.stance, exertion.owed > 0.0);
            stance.moving = owes | (exertion.stepped == turn);
            exertion.owed = select_unpredictable(owes, exertion.owed - kit.traits.speed, 0.0);
            body.can_step = exertion.owed <= 0.0;
            let wanted = exertion.turning_to.unwrap_or(stance.facing);
            if wanted != stance.facing {
                stance.facing =
                    stance.facing.turned(stance.facing.turn_to(wanted).clamp(-turn_rate, turn_rate));
            }
            if exertion.is_digging & !stance.moving {
                stance.dug_in = (stance.dug_in + digging).min(1.0);
            }
            // He thinks before the next fire phase, so this says whether he will be ready for that one.
            body.can_fire = exertion.fired.is_none_or(|fired| (turn + 1).since(fired) >= rules.fire_interval);
        }
    };
    let (bodies, exertions) = (&mut world.truth.bodies, &mut world.truth.exertions);
    if bodies.len() <= RUN {
        return run((0, (bodies, exertions)));
    }
    bodies.par_chunks_mut(RUN).zip(exertions.par_chunks_mut(RUN)).enumerate().for_each(run);
}
