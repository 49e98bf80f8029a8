//! Makes new units: each gets an id of his own and a tile that he can stand on.

use std::collections::{HashMap, HashSet};

use ares_model::{Bearing, Element, Ground, Rank, Side, Tile, Unit};

use crate::stage::Stage;

/// Hands out tiles that are passable and not yet taken.
pub struct Room<'a> {
    ground: &'a Ground,
    taken: HashSet<Tile>,
}

impl<'a> Room<'a> {
    pub fn new<'u>(ground: &'a Ground, occupants: impl IntoIterator<Item = &'u Unit>) -> Room<'a> {
        Room { ground, taken: occupants.into_iter().map(|unit| unit.tile).collect() }
    }

    fn is_free(&self, tile: Tile) -> bool {
        self.ground.is_passable(tile) && !self.taken.contains(&tile)
    }

    /// Takes this very tile, if it is free.
    pub fn take(&mut self, tile: Tile) -> bool {
        self.ground.is_passable(tile) && self.taken.insert(tile)
    }

    /// Takes the free tile nearest to this one. With none in reach he stays put, and the Problems list says so.
    pub fn take_near(&mut self, tile: Tile) -> Tile {
        const REACH: i32 = 48;
        self.take_nearest(tile, REACH, |_| true).unwrap_or(self.ground.clamp(tile))
    }

    /// Likewise, but with no wall or water between it and his leader, if there is such a tile close by.
    fn take_with(&mut self, leader: Tile, tile: Tile) -> Tile {
        const REACH: i32 = 10;
        let ground = self.ground;
        let is_on_his_side = |other: Tile| {
            // In half tiles, or the line could slip through a wall that runs at a slant.
            let halves = (2.0 * leader.distance(other)) as u32;
            let line: Vec<Tile> =
                (0..=halves).map(|half| leader.toward(other, half as f32 / 2.0)).chain([other]).collect();
            let has_a_way = |a: Tile, b: Tile| {
                ground.is_passable(b)
                    && (ground.is_passable(Tile::new(a.x, b.y)) || ground.is_passable(Tile::new(b.x, a.y)))
            };
            line.windows(2).all(|step| has_a_way(step[0], step[1]))
        };
        self.take_nearest(tile, REACH, is_on_his_side).unwrap_or_else(|| self.take_near(tile))
    }

    fn take_nearest(&mut self, tile: Tile, reach: i32, suits: impl Fn(Tile) -> bool) -> Option<Tile> {
        let tile = self.ground.clamp(tile);
        let nearest_in_ring = |radius: i32| {
            let sides = |along| [(along, -radius), (along, radius), (-radius, along), (radius, along)];
            let ring = (-radius..=radius).flat_map(sides).map(|(east, south)| tile.offset(east, south));
            ring.filter(|&other| self.is_free(other) && suits(other))
                .min_by_key(|other| other.distance_squared(tile))
        };
        let found = (0..=reach).find_map(nearest_in_ring)?;
        self.taken.insert(found);
        Some(found)
    }
}

/// How many stand under each officer of a new command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Establishment {
    pub colonels: usize,
    pub captains: usize,
    pub grunts: usize,
}

impl Establishment {
    pub const NOBODY: Establishment = Establishment { colonels: 0, captains: 0, grunts: 0 };

    fn under(self, rank: Rank) -> usize {
        [0, self.grunts, self.captains, self.colonels][rank as usize]
    }

    /// A unit of this rank and everybody under him.
    pub fn strength(self, rank: Rank) -> usize {
        1 + rank.below().map_or(0, |below| self.under(rank) * self.strength(below))
    }

    fn files(self) -> usize {
        (self.grunts as f32 * 2.0).sqrt().ceil().max(1.0) as usize
    }

    /// Tiles of front that a command takes up, with the gap to its neighbour.
    fn front(self, rank: Rank) -> f32 {
        match rank.below() {
            None => 2.0,
            Some(Rank::Grunt) => self.files() as f32 * 2.0 + 4.0,
            Some(below) => self.under(rank).max(1) as f32 * self.front(below) + 2.0,
        }
    }

    /// Where everybody stands, each commander before his men, with the leader of them all at `tile`.
    pub fn parade(self, rank: Rank, tile: Tile, facing: Bearing) -> Vec<(Rank, Tile)> {
        let mut places = Vec::new();
        self.line_up(rank, (0.0, 0.0), &mut |rank, right, ahead| {
            places.push((rank, tile.relative(facing, right, ahead)))
        });
        places
    }

    fn line_up(self, rank: Rank, (right, ahead): (f32, f32), place: &mut impl FnMut(Rank, f32, f32)) {
        place(rank, right, ahead);
        let Some(below) = rank.below() else { return };
        let count = self.under(rank);
        let files = if below == Rank::Grunt { self.files() } else { count };
        for index in 0..count {
            let (row, file) = (index / files, index % files);
            let abreast = files.min(count - row * files);
            let across = (file as f32 - (abreast - 1) as f32 / 2.0) * self.front(below);
            let forward = if below == Rank::Grunt { 2.0 + 2.0 * row as f32 } else { 4.0 };
            self.line_up(below, (right + across, ahead + forward), place);
        }
    }
}

pub struct Muster<'a> {
    pub room: Room<'a>,
    ids: HashSet<String>,
    counters: HashMap<(Side, Rank), usize>,
}

impl<'a> Muster<'a> {
    pub fn new(stage: &'a Stage) -> Muster<'a> {
        let ids = stage.units().iter().map(|unit| unit.id.to_string()).collect();
        Muster { room: Room::new(stage.ground(), stage.units()), ids, counters: HashMap::new() }
    }

    /// Takes an id, and says whether it was free.
    pub fn claim(&mut self, id: &str) -> bool {
        self.ids.insert(id.to_owned())
    }

    pub fn fresh_id(&mut self, side: Side, rank: Rank) -> String {
        let counter = self.counters.entry((side, rank)).or_default();
        loop {
            *counter += 1;
            let id = format!("{side}-{rank}-{counter}");
            if self.ids.insert(id.clone()) {
                return id;
            }
        }
    }

    pub fn unit(&mut self, side: Side, rank: Rank, tile: Tile, facing: Bearing) -> Element {
        let unit = Element::new(rank.word()).with("id", self.fresh_id(side, rank));
        unit.at(self.room.take_near(tile)).with("facing", facing.degrees())
    }

    /// The nested elements of an [`Establishment::parade`].
    pub fn command(&mut self, side: Side, parade: &[(Rank, Tile)], facing: Bearing) -> Option<Element> {
        let (&(rank, tile), men) = parade.split_first()?;
        let mut leader = self.unit(side, rank, tile, facing);
        let stands = super::tile_of(&leader)?;
        for command in men.chunk_by(|_, next| Some(next.0) != rank.below()) {
            leader.push(match *command {
                [(Rank::Grunt, tile)] => {
                    let man = Element::new("grunt").with("id", self.fresh_id(side, Rank::Grunt));
                    man.at(self.room.take_with(stands, tile)).with("facing", facing.degrees())
                }
                _ => self.command(side, command, facing)?,
            });
        }
        Some(leader)
    }
}
