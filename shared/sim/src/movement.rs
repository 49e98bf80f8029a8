//! The move phase. All steps are settled together, from where everybody stood before any.
//!
//! A tile that several want goes to one by lot. He gets it if it is free or is being left, so friends in a chain
//! or a ring move as one. A friend who is pushed takes the pusher's tile. Enemies never take a tile from each other
//! in the same turn, and so never swap.

use ares_command::{Felt, Intent};
use ares_model::{Direction, Tile, UnitId};
use ares_rules::Lot;

use crate::World;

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

/// Room to work in, kept from turn to turn.
#[derive(Clone, Debug, Default)]
pub(crate) struct Movement {
    /// The tile's index, the lot drawn, and who drew it.
    claims: Vec<(u32, u64, UnitId)>,
    fates: Vec<Fate>,
    movers: Vec<UnitId>,
    chain: Vec<UnitId>,
}

impl Movement {
    pub fn run(&mut self, world: &mut World, intents: &[Intent]) {
        self.draw_lots(world, intents);
        self.give_way(world, intents);
        for index in 0..self.movers.len() {
            self.follow_chain(self.movers[index], world);
        }
        self.step(world);
        pass_time(world, intents);
    }

    fn draw_lots(&mut self, world: &World, intents: &[Intent]) {
        self.fates.resize(intents.len(), Fate::Stays);
        self.claims.clear();
        for (index, intent) in intents.iter().enumerate() {
            let Some(step) = intent.step else { continue };
            let (body, kit) = (&world.truth.bodies[index], &world.kits[index]);
            if body.can_step && kit.traits.speed > 0.0 && world.map.exits(body.stance.tile).has(step) {
                let tile = world.map.ground().index(body.stance.tile.step(step));
                self.claims.push((
                    tile as u32,
                    kit.luck.bits(Lot::Tile, world.truth.turn),
                    UnitId::new(index),
                ));
            }
        }
        self.claims.sort_unstable();
        self.movers.clear();
        for rivals in self.claims.chunk_by(|a, b| a.0 == b.0) {
            let (tile, _, winner) = rivals[0];
            self.fates[winner.index()] = Fate::Hopes(world.map.ground().tile_at(tile as usize));
            self.movers.push(winner);
        }
    }

    /// A friend who wants to go nowhere changes places with one who pushes. So does one who wants the pusher's
    /// tile but lost the lot for it, for nobody else can have that tile until these two are past each other.
    fn give_way(&mut self, world: &World, intents: &[Intent]) {
        for index in 0..self.movers.len() {
            let pusher = self.movers[index];
            let Fate::Hopes(tile) = self.fates[pusher.index()] else { continue };
            let Some(friend) = world.occupant(tile).filter(|&other| world.side(other) == world.side(pusher))
            else {
                continue;
            };
            let (from, wish) = (world.body(pusher).stance.tile, intents[friend.index()].step);
            let is_willing = wish.map_or(intents[pusher.index()].push, |step| tile.step(step) == from);
            let is_able = world.body(friend).can_step && world.traits(friend).speed > 0.0;
            if is_willing && is_able && !matches!(self.fates[friend.index()], Fate::Goes(_)) {
                let rival =
                    self.claims.partition_point(|claim| (claim.0 as usize) < world.map.ground().index(from));
                if let Some(&(_, _, rival)) =
                    self.claims.get(rival).filter(|claim| self.fates[claim.2.index()] == Fate::Hopes(from))
                {
                    self.fates[rival.index()] = Fate::Stays;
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
fn pass_time(world: &mut World, intents: &[Intent]) {
    let (rules, turn) = (world.map.rules(), world.truth.turn);
    let (turn_rate, digging) = (rules.turn_rate as i32, 1.0 / rules.dig_time as f32);
    let units =
        world.truth.bodies.iter_mut().zip(&mut world.truth.exertions).zip(world.kits.iter().zip(intents));
    for ((body, exertion), (kit, intent)) in units.filter(|((body, _), _)| body.is_alive()) {
        body.felt = Felt::default();
        body.stance.moving = exertion.owed > 0.0 || exertion.stepped == turn;
        exertion.owed = if exertion.owed > 0.0 { exertion.owed - kit.traits.speed } else { 0.0 };
        body.can_step = exertion.owed <= 0.0;
        if let Some(wanted) = intent.face {
            body.stance.facing =
                body.stance.facing.turned(body.stance.facing.turn_to(wanted).clamp(-turn_rate, turn_rate));
        }
        if intent.dig && !body.stance.moving {
            body.stance.dug_in = (body.stance.dug_in + digging).min(1.0);
        }
        // He thinks before the next fire phase, so this says whether he will be ready for that one.
        body.can_fire = exertion.fired.is_none_or(|fired| (turn + 1).since(fired) >= rules.fire_interval);
    }
}
