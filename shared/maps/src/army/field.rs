//! Where the armies stand.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, VecDeque},
};

use ares_model::{Bearing, Ground, Regions, Rules, Tile};

use super::{FRONTAGE, centre, seen_facing};
use crate::dice::Dice;

/// The largest connected part of a map.
pub struct Field<'a> {
    ground: &'a Ground,
    regions: Regions,
    tiles: Vec<Tile>,
}

impl Field<'_> {
    pub fn largest(ground: &Ground) -> Field<'_> {
        let regions = Regions::new(ground, Rules::default().max_slope);
        let mut sizes = BTreeMap::new();
        for region in (0..ground.tile_count()).filter_map(|index| regions.region(index)) {
            *sizes.entry(region).or_insert(0) += 1;
        }
        let largest = sizes.into_iter().max_by_key(|&(_, size)| size).map(|(region, _)| region);
        let is_in = |&tile: &Tile| largest.is_some() && regions.region(ground.index(tile)) == largest;
        Field { ground, tiles: ground.tiles().filter(is_in).collect(), regions }
    }

    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    pub fn nearest(&self, to: Tile) -> Tile {
        self.tiles.iter().copied().min_by_key(|tile| tile.distance_squared(to)).unwrap_or(to)
    }

    fn neighbours(&self, tile: Tile) -> impl Iterator<Item = Tile> + use<> {
        self.regions.exits(self.ground.index(tile)).iter().map(move |exit| tile.step(exit))
    }

    /// Steps from `start` to each tile of the field, by [`Ground::index`].
    fn steps_from(&self, start: Tile) -> Vec<u32> {
        let mut steps = vec![u32::MAX; self.ground.tile_count()];
        steps[self.ground.index(start)] = 0;
        let mut pending = VecDeque::from([start]);
        while let Some(tile) = pending.pop_front() {
            for next in self.neighbours(tile) {
                if steps[self.ground.index(next)] == u32::MAX {
                    steps[self.ground.index(next)] = steps[self.ground.index(tile)] + 1;
                    pending.push_back(next);
                }
            }
        }
        steps
    }

    /// The share of the ground around a tile that is free to move on.
    fn room_at(&self, tile: Tile) -> f32 {
        let around = (-10..=10).flat_map(|south| (-10..=10).map(move |east| tile.offset(east, south)));
        let exits =
            around.filter(|&tile| self.ground.contains(tile)).map(|tile| self.neighbours(tile).count());
        exits.sum::<usize>() as f32 / (21.0 * 21.0 * 8.0)
    }

    /// Two roomy places on either side of the field's middle, about `apart` tiles from each other or as far as
    /// the field allows, and with no great detour between them.
    pub fn choose_homes(&self, apart: f32, dice: &mut Dice) -> [Tile; 2] {
        let places: Vec<(Tile, f32)> =
            (0..400).map(|_| dice.pick(&self.tiles)).map(|tile| (tile, self.room_at(tile))).collect();
        let best = |from: Tile, wanted: f32| {
            let steps = self.steps_from(from);
            let farthest = places.iter().map(|(tile, _)| tile.distance(from)).fold(1.0, f32::max);
            let wanted = wanted.min(0.85 * farthest);
            let score = |&(tile, room): &(Tile, f32)| {
                let straight = tile.distance(from);
                let detour = (steps[self.ground.index(tile)] as f32 - straight).max(0.0);
                room - (2.0 * (straight - wanted).abs() + 0.5 * detour) / wanted
            };
            places.iter().max_by(|a, b| score(a).total_cmp(&score(b))).map_or(from, |&(tile, _)| tile)
        };
        let red = best(self.nearest(centre(&self.tiles)), apart / 2.0);
        [red, best(red, apart)]
    }

    /// Grows a camp around each home, a tile each in turn, until they have these sizes. The field must hold both.
    pub fn camps(&self, homes: [Tile; 2], facing: Bearing, sizes: [usize; 2]) -> [Vec<Tile>; 2] {
        let mut taken = vec![false; self.ground.tile_count()];
        let mut edges = homes.map(|home| BinaryHeap::from([Reverse((0, home))]));
        // A camp that the other has shut in goes on wherever there is room.
        let mut anywhere = self.tiles.iter().copied();
        let mut camps = [Vec::new(), Vec::new()];
        for turn in 0..sizes[0].max(sizes[1]) {
            for side in [0, 1].into_iter().filter(|&side| turn < sizes[side]) {
                let edge = std::iter::from_fn(|| edges[side].pop()).map(|Reverse((_, tile))| tile);
                let tile = edge.chain(&mut anywhere).find(|&tile| !taken[self.ground.index(tile)]);
                let tile = tile.expect("the field has room for both camps");
                taken[self.ground.index(tile)] = true;
                camps[side].push(tile);
                for next in self.neighbours(tile).filter(|&next| !taken[self.ground.index(next)]) {
                    let (right, ahead) = seen_facing(facing, next.offset(-homes[side].x, -homes[side].y));
                    let remoteness = right * right + FRONTAGE * FRONTAGE * ahead * ahead;
                    edges[side].push(Reverse((remoteness as u32, next)));
                }
            }
        }
        camps
    }
}
