//! The move phase. All steps are settled together, from where everybody stood before any.
//!
//! A tile that several want goes to one by lot. He gets it if it is free or is being left, so friends in a chain
//! or a ring move as one. A friend who is pushed takes the pusher's tile. Enemies never take a tile from each other
//! in the same turn, and so never swap.

use ares_command::Intent;
use ares_model::{Direction, Tile, UnitId};
use ares_rules::Lot;
use ares_terrain::Cost;
use rustc_hash::FxHashMap;

use crate::{World, intents::read_in_runs};

/// Memory is fetched for the step that is this many further on.
const LOOK_AHEAD: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    Stays,
    /// He has won the lot for his tile, which may still be taken.
    Hopes,
    /// He is in the chain that is being followed.
    Waits,
    Goes,
}

/// A step that a man could take.
#[derive(Clone, Copy, Debug)]
struct Move {
    unit: UnitId,
    from: Tile,
    to: Tile,
    cost: Cost,
    /// The hole that he would leave.
    dug_in: f32,
    /// Who is on that tile now.
    in_the_way: Option<UnitId>,
    push: bool,
    fate: Fate,
}

/// Room to work in, kept from turn to turn.
#[derive(Debug, Default)]
pub(crate) struct Movement {
    moves: Vec<Move>,
    /// By unit, one more than the number of his move, or 0.
    numbers: Vec<u32>,
    /// The number of the move that has won the lot for each tile, by its place on the map.
    winners: FxHashMap<u32, u32>,
    chain: Vec<usize>,
    /// Those who have stepped on this turn.
    pub arrivals: Vec<UnitId>,
}

impl Clone for Movement {
    fn clone(&self) -> Movement {
        Movement::default()
    }
}

impl Move {
    #[inline]
    fn new(world: &World, unit: UnitId, step: Direction, push: bool) -> Option<Move> {
        let body = world.body(unit);
        let (from, to) = (body.stance.tile, body.stance.tile.step(step));
        let map = world.going(unit);
        (body.can_step
            && world.can_move(unit)
            && body.aboard.is_none()
            && map.exits(from).has(step)
            && !world.throng.contains_key(&to)
            && !world.is_too_close(unit, step))
        .then(|| {
            let (cost, in_the_way) = (map.step_cost(from, step), world.occupant(to));
            Move { unit, from, to, cost, dug_in: body.stance.dug_in, in_the_way, push, fate: Fate::Hopes }
        })
    }

    fn all_in(world: &World, intents: &[(UnitId, Intent)]) -> Vec<Move> {
        let mut steps = Vec::with_capacity(intents.len());
        steps
            .extend(intents.iter().filter_map(|&(unit, ref intent)| Some((unit, intent.step?, intent.push))));
        let mut moves = Vec::with_capacity(steps.len());
        for (index, &(unit, step, push)) in steps.iter().enumerate() {
            if let Some(&(later, ..)) = steps.get(index + 2 * LOOK_AHEAD) {
                branches::prefetch_read_data::<_, 0>(&world.body(later).stance);
                branches::prefetch_read_data::<_, 0>(&world.body(later).can_step);
                branches::prefetch_read_data::<_, 0>(&world.body(later).aboard);
            }
            if let Some(&(soon, step, _)) = steps.get(index + LOOK_AHEAD) {
                let from = world.body(soon).stance.tile;
                world.map.prefetch_step(from, step);
                world.occupants.prefetch(from.step(step));
            }
            moves.extend(Move::new(world, unit, step, push));
        }
        moves
    }
}

impl Movement {
    /// Works out who goes. [`Movement::step`] comes next.
    pub fn settle(&mut self, world: &World, intents: &[(UnitId, Intent)]) {
        self.numbers.resize(world.bodies().len(), 0);
        self.draw_lots(world, intents);
        self.give_way(world);
        (0..self.moves.len()).for_each(|number| self.follow_chain(number, world));
    }

    fn add(&mut self, new: Move) {
        self.numbers[new.unit.index()] = self.moves.len() as u32 + 1;
        self.moves.push(new);
    }

    fn number(&self, unit: UnitId) -> Option<usize> {
        (self.numbers[unit.index()] as usize).checked_sub(1)
    }

    fn draw_lots(&mut self, world: &World, intents: &[(UnitId, Intent)]) {
        read_in_runs(intents, |intents| Move::all_in(world, intents)).for_each(|new| self.add(new));
        let lot = |unit: UnitId| world.luck(unit).bits(Lot::Tile, world.truth.turn);
        self.winners.clear();
        for number in 0..self.moves.len() as u32 {
            let Move { unit, to, .. } = self.moves[number as usize];
            let winner = self.winners.entry(world.map.ground().index(to) as u32).or_insert(number);
            if *winner != number {
                let is_luckier = lot(unit) < lot(self.moves[*winner as usize].unit);
                let loser = if is_luckier { std::mem::replace(winner, number) } else { number };
                self.moves[loser as usize].fate = Fate::Stays;
            }
        }
    }

    /// A friend who wants to go nowhere changes places with one who pushes. So does one who wants the pusher's
    /// tile but lost the lot for it, for nobody else can have that tile until these two are past each other.
    fn give_way(&mut self, world: &World) {
        for number in 0..self.moves.len() {
            let Move { unit, from, to, in_the_way, push, fate, .. } = self.moves[number];
            let is_friend = |&other: &UnitId| fate == Fate::Hopes && world.side(other) == world.side(unit);
            let Some(friend) = in_the_way.filter(is_friend) else { continue };
            match self.number(friend).map(|his| &mut self.moves[his]) {
                Some(his) if his.to == from => his.fate = Fate::Goes,
                None if push => {
                    let back =
                        Direction::between(to, from).and_then(|step| Move::new(world, friend, step, false));
                    let Some(back) = back else { continue };
                    self.add(Move { fate: Fate::Goes, ..back });
                }
                _ => continue,
            }
            self.moves[number].fate = Fate::Goes;
            let rival = self
                .winners
                .get(&(world.map.ground().index(from) as u32))
                .map(|&rival| &mut self.moves[rival as usize]);
            if let Some(rival) = rival.filter(|rival| rival.fate == Fate::Hopes) {
                rival.fate = Fate::Stays;
            }
        }
    }

    /// Follows who is in whose way, to a free tile, back to the start, or to somebody who stays.
    fn follow_chain(&mut self, first: usize, world: &World) {
        let mut next = Some(first);
        let is_clear = loop {
            let Some(number) = next else { break false };
            let Move { unit, in_the_way, fate, .. } = self.moves[number];
            if fate != Fate::Hopes {
                break fate != Fate::Stays;
            }
            self.moves[number].fate = Fate::Waits;
            self.chain.push(number);
            match in_the_way {
                None => break true,
                Some(other) => next = self.number(other).filter(|_| world.side(other) == world.side(unit)),
            }
        };
        for number in self.chain.drain(..) {
            self.moves[number].fate = if is_clear { Fate::Goes } else { Fate::Stays };
        }
    }

    pub fn step(&mut self, world: &mut World) {
        self.arrivals.clear();
        // Before anybody steps, so that it does not matter who comes first.
        for leaving in self.moves.iter().filter(|it| it.fate == Fate::Goes) {
            world.truth.field.holes.dig(leaving.from, leaving.dug_in, false);
        }
        for (index, &Move { unit, from, to, cost, fate, .. }) in self.moves.iter().enumerate() {
            if let Some(soon) = self.moves.get(index + LOOK_AHEAD) {
                branches::prefetch_read_data::<_, 0>(&world.truth.bodies[soon.unit.index()].stance);
                branches::prefetch_read_data::<_, 0>(&world.truth.exertions[soon.unit.index()]);
                world.occupants.prefetch(soon.from);
                world.occupants.prefetch(soon.to);
            }
            self.numbers[unit.index()] = 0;
            if fate != Fate::Goes {
                continue;
            }
            let is_a_vehicle = world.drive(unit).is_vehicle();
            let cost = cost.tiles() * if is_a_vehicle { world.gather_speed(unit, to) } else { 1.0 };
            // The man behind him may be on his tile already.
            if world.occupant(from) == Some(unit) {
                world.set_occupant(from, None);
            }
            world.set_occupant(to, Some(unit));
            let (body, exertion) =
                (&mut world.truth.bodies[unit.index()], &mut world.truth.exertions[unit.index()]);
            (body.stance.tile, body.stance.dug_in) =
                (to, if is_a_vehicle { 0.0 } else { world.truth.field.holes.depth(to) });
            self.arrivals.push(unit);
            // What he had to spare from the turn before goes toward this step, so that his speed is exact.
            (exertion.came_from, exertion.step_cost, exertion.stepped) = (from, cost, world.truth.turn);
            exertion.owed += cost;
            exertion.record.steps += 1;
        }
        self.moves.clear();
    }
}
