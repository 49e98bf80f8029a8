//! What can be seen from where.

use ares_model::Tile;

use crate::Map;

/// A place is sampled on a grid of at most so many tiles a side.
const SAMPLES: i32 = 7;
/// Vantages are at least so many steps apart, so that each is a place of its own.
const APART: i32 = 4;

/// A tile that commands a place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vantage {
    pub tile: Tile,
    /// The share of the place that is in sight and in range from it.
    pub share: f32,
    /// The [cover](Map::cover) that it gives against a man in the middle of the place.
    pub cover: f32,
}

impl Map {
    /// The places that command the ground within `radius` of a tile with a weapon of this `range`, the best first.
    ///
    /// They are outside it, and see at least half of it. Of two that see as much, the better has more cover, or else is
    /// higher, or else further off.
    pub fn vantages(&self, place: Tile, radius: f32, range: f32) -> Vec<Vantage> {
        let spacing = 2 * radius.min(self.diagonal()) as i32 / SAMPLES + 1;
        let is_sampled = |tile: &Tile| (tile.x - place.x) % spacing == 0 && (tile.y - place.y) % spacing == 0;
        let samples: Vec<Tile> = self.standing_room(place, radius).filter(is_sampled).collect();
        let vantage = |tile: Tile| {
            let seen =
                samples.iter().filter(|sample| sample.is_within(range, tile) && self.sees(tile, **sample));
            Vantage {
                tile,
                share: seen.count() as f32 / samples.len().max(1) as f32,
                cover: self.cover(tile, place),
            }
        };
        let outside = self.standing_room(place, range).filter(|tile| !tile.is_within(radius, place));
        let mut all: Vec<Vantage> = outside.map(vantage).filter(|vantage| vantage.share >= 0.5).collect();
        let rank =
            |it: &Vantage| [it.share, it.cover, self.ground().elevation(it.tile), it.tile.distance(place)];
        all.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).expect("none of these is NaN"));

        let mut taken = rustc_hash::FxHashSet::default();
        all.retain(|&Vantage { tile, .. }| {
            let is_apart = !taken.contains(&tile);
            if is_apart {
                let round = 1 - APART..APART;
                taken.extend(round.clone().flat_map(|y| round.clone().map(move |x| tile.offset(x, y))));
            }
            is_apart
        });
        all
    }

    /// The tiles within `radius` on which a man could stand unseen from here.
    pub fn dead_ground(&self, from: Tile, radius: f32) -> impl Iterator<Item = Tile> {
        self.standing_room(from, radius).filter(move |&tile| !self.sees(from, tile))
    }

    fn diagonal(&self) -> f32 {
        Tile::new(0, 0).distance(Tile::new(self.ground().width(), self.ground().height()))
    }

    /// Nothing for a centre that is off the map.
    fn standing_room(&self, centre: Tile, radius: f32) -> impl Iterator<Item = Tile> {
        let ground = self.ground();
        let (middle, reach) = (ground.clamp(centre), radius.min(self.diagonal()).max(0.0) as i32);
        let (first, last) =
            (ground.clamp(middle.offset(-reach, -reach)), ground.clamp(middle.offset(reach, reach)));
        let square = (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Tile::new(x, y)));
        square.filter(move |&tile| {
            middle == centre && tile.is_within(radius, centre) && ground.is_passable(tile)
        })
    }
}
