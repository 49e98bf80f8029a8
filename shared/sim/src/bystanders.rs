//! Civilians and animals. They have no minds: they wander, get in the way, and run from noise.

use ares_command::Happening;
use ares_model::{BystanderKind, Direction, Tile, Turn, UnitId, Weapon};
use ares_rules::{Lot, Luck};
use ares_terrain::line;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{
    World,
    harm::{Blame, Harm, tiles_around},
};

/// The turns that a step takes at a stroll, and in flight. At a stroll it takes only this share of them.
const STROLL: u32 = 12;
const RUN: u32 = 4;
const RESTLESS: f32 = 0.4;
/// It strays so many tiles from where it last came to rest.
const STRAYING: f32 = 6.0;
/// It hears fire in its own square of so many tiles and in the next, and then runs for so many turns.
const EARSHOT: i32 = 12;
const FRIGHT: u32 = 120;
/// The chance that a shot or a burst that reaches it kills it.
const DEADLY: f32 = 0.5;

/// A civilian or an animal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bystander {
    pub kind: BystanderKind,
    pub tile: Tile,
    /// Its last step: from where, on which turn, and how many it takes.
    pub came_from: Tile,
    pub stepped: Turn,
    pub step_turns: u32,
    home: Tile,
    /// What it runs from, until when.
    fright: Option<Tile>,
    calm: Turn,
    pub died: Option<Turn>,
}

impl Bystander {
    pub(crate) fn new(kind: BystanderKind, tile: Tile) -> Bystander {
        Bystander {
            kind,
            tile,
            came_from: tile,
            stepped: Turn(0),
            step_turns: 1,
            home: tile,
            fright: None,
            calm: Turn(0),
            died: None,
        }
    }

    /// All the tiles that it holds, which must be on the map.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = Tile> {
        [self.tile, self.came_from, self.home].into_iter().chain(self.fright)
    }
}

/// The place among them of the living one on each tile. It follows from them.
pub(crate) type Throng = FxHashMap<Tile, usize>;

pub(crate) fn throng(all: &[Bystander]) -> Throng {
    all.iter().enumerate().filter(|(_, it)| it.died.is_none()).map(|(place, it)| (it.tile, place)).collect()
}

impl World {
    pub fn bystanders(&self) -> &[Bystander] {
        &self.truth.field.bystanders
    }

    /// Has each take its step, after a turn with fire from or on these tiles.
    pub(crate) fn move_bystanders(&mut self, noise: impl Iterator<Item = Tile>) {
        let square = |tile: Tile| (tile.x / EARSHOT, tile.y / EARSHOT);
        let noise: FxHashMap<(i32, i32), Tile> = noise.map(|tile| (square(tile), tile)).collect();
        let turn = self.truth.turn;
        for place in 0..self.bystanders().len() {
            let mut it = self.bystanders()[place];
            if it.died.is_some() {
                continue;
            }
            let (x, y) = square(it.tile);
            let heard = (-1..=1)
                .flat_map(|south| (-1..=1).map(move |east| (x + east, y + south)))
                .filter_map(|at| noise.get(&at));
            if let Some(&nearest) = heard.min_by_key(|tile| tile.distance_squared(it.tile)) {
                (it.fright, it.calm) = (Some(nearest), turn + FRIGHT);
            } else if it.fright.take_if(|_| turn >= it.calm).is_some() {
                it.home = it.tile;
            }
            let pace = if it.fright.is_some() { RUN } else { STROLL };
            if (turn.0 + place as u32).is_multiple_of(pace)
                && let Some(to) = self.next_tile(&it, self.kits.folk_luck.with(place as u64))
            {
                self.throng.remove(&it.tile);
                self.throng.insert(to, place);
                (it.came_from, it.tile, it.stepped, it.step_turns) = (it.tile, to, turn, pace);
            }
            self.truth.field.bystanders[place] = it;
        }
    }

    fn next_tile(&self, it: &Bystander, luck: Luck) -> Option<Tile> {
        let lot = |way: Direction| luck.with(way as u64).bits(Lot::Step, self.truth.turn);
        let is_free = |&way: &Direction| {
            self.occupant(it.tile.step(way)).is_none() && !self.throng.contains_key(&it.tile.step(way))
        };
        let ways = self.map.exits(it.tile).iter().filter(is_free);
        let way = match it.fright {
            Some(fire) => ways.max_by_key(|&way| (it.tile.step(way).distance_squared(fire), lot(way))),
            None if luck.fraction(Lot::Tile, self.truth.turn) < RESTLESS => {
                ways.filter(|&way| it.tile.step(way).is_within(STRAYING, it.home)).max_by_key(|&way| lot(way))
            }
            None => None,
        };
        way.map(|way| it.tile.step(way))
    }

    /// Where a civilian is whom a man sees, and would put in danger by firing at a mark.
    pub(crate) fn civilian_in_the_way(&self, shooter: UnitId, weapon: &Weapon, mark: Tile) -> Option<Tile> {
        if self.throng.is_empty() || weapon.is_harmless() {
            return None;
        }
        let from = self.body(shooter).stance.tile;
        let is_seen = |tile: &Tile| {
            self.throng
                .get(tile)
                .is_some_and(|&place| self.bystanders()[place].kind == BystanderKind::Civilian)
                && tile.is_within(self.traits(shooter).sight, from)
                && self.map.sees(from, *tile)
                && !self.veils_place(shooter, *tile)
        };
        if weapon.fires_shells() {
            tiles_around(mark, weapon.blast).find(is_seen)
        } else {
            line(from, mark).find(is_seen)
        }
    }
}

/// Puts whatever stands on these tiles at risk of a shot or a burst.
pub(crate) fn endanger(tiles: impl Iterator<Item = Tile>, blame: Blame, harm: &mut Harm) {
    if harm.world.throng.is_empty() {
        return;
    }
    let (turn, side) = (harm.world.truth.turn, harm.world.side(blame.by));
    for tile in tiles {
        let Some(&place) = harm.world.throng.get(&tile) else { continue };
        if harm.world.luck(blame.event.unit()).with(place as u64).fraction(Lot::Blast, turn) < DEADLY {
            let victim = &mut harm.world.truth.field.bystanders[place];
            victim.died = Some(turn);
            let kind = victim.kind;
            harm.world.throng.remove(&tile);
            if kind == BystanderKind::Civilian {
                harm.world.truth.rulings.account_mut(side).points -=
                    harm.world.kits.civilian_points[side.index()];
            }
            harm.record_effect(blame.by, Some(blame.event), || Happening::killed_bystander(kind, tile));
        }
    }
}
