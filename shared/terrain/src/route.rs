use std::{
    cell::RefCell,
    collections::VecDeque,
    f64::consts::SQRT_2,
    fmt,
    sync::{Arc, Weak},
};

use ares_model::{Direction, Tile, limits};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::line;

/// A walk along straight [`line()`]s from corner to corner. It is cheap to clone, and is stored as its corners.
#[derive(Clone)]
pub struct Route {
    /// Its tiles and then its corners, in one place so that a marching man need look in only one.
    walk: Arc<[Tile]>,
    tiles: usize,
}

impl Route {
    /// The route that goes nowhere.
    pub fn at(tile: Tile) -> Route {
        Route { walk: Arc::new([tile; 2]), tiles: 1 }
    }

    /// As far as the tile of this number.
    #[must_use]
    pub fn up_to(&self, tile: usize) -> Route {
        let tile = tile.min(self.tiles - 1);
        let (corner, passed) = self.corner_before(tile);
        let (corners, rest) = (&self.corners()[..=corner], &self.tiles()[passed..=tile]);
        // A shorter line may take other tiles, which may be barred.
        let is_same = crate::line(rest[0], self.tiles()[tile]).eq(rest[1..].iter().copied());
        Route::through([corners, if is_same { &rest[rest.len() - 1..] } else { rest }].concat())
    }

    /// There must be at least one corner.
    pub(crate) fn through(mut corners: Vec<Tile>) -> Route {
        corners.dedup();
        let mut tiles = Vec::with_capacity(1 + steps_through(&corners) + corners.len());
        tiles.push(corners[0]);
        for leg in corners.windows(2) {
            tiles.extend(line(leg[0], leg[1]));
        }
        let count = tiles.len();
        tiles.extend(corners);
        Route { walk: tiles.into(), tiles: count }
    }

    /// Every tile, each a step from the last, start and end included.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.walk[..self.tiles]
    }

    /// Where its straight lines meet, start and end included.
    #[inline]
    pub fn corners(&self) -> &[Tile] {
        &self.walk[self.tiles..]
    }

    #[inline]
    pub fn start(&self) -> Tile {
        self.walk[0]
    }

    #[inline]
    pub fn end(&self) -> Tile {
        self.walk[self.tiles - 1]
    }

    /// In tiles, a diagonal step being √2, whatever the ground.
    pub fn length(&self) -> f64 {
        let diagonals = self.steps().filter(|(_, direction)| direction.is_diagonal()).count();
        (self.tiles().len() - 1 - diagonals) as f64 + diagonals as f64 * SQRT_2
    }

    /// This route and then another, which starts where this one ends.
    #[must_use]
    pub fn then(&self, next: &Route) -> Route {
        Route::through([self.corners(), next.corners()].concat())
    }

    /// What is left of it from its last corner at or before the tile of this number, and how many tiles that drops.
    pub fn from_corner_before(&self, tile: usize) -> (Route, usize) {
        let (corner, dropped) = self.corner_before(tile);
        (Route::through(self.corners()[corner..].to_vec()), dropped)
    }

    /// It as far as its first corner beyond the tile of this number.
    #[must_use]
    pub fn to_corner_beyond(&self, tile: usize) -> Route {
        Route::through(self.corners().iter().copied().take(self.corner_before(tile).0 + 2).collect())
    }

    /// Its number among the corners, and among the tiles.
    fn corner_before(&self, tile: usize) -> (usize, usize) {
        let reached = self.corners().windows(2).scan(0, |steps, leg| {
            *steps += steps_through(leg);
            Some(*steps)
        });
        (1..).zip(reached).take_while(|&(_, steps)| steps <= tile).last().unwrap_or((0, 0))
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = (Tile, Direction)> {
        self.tiles().windows(2).filter_map(|step| Some((step[0], Direction::between(step[0], step[1])?)))
    }
}

fn steps_through(corners: &[Tile]) -> usize {
    corners.windows(2).map(|leg| leg[0].x.abs_diff(leg[1].x).max(leg[0].y.abs_diff(leg[1].y)) as usize).sum()
}

impl PartialEq for Route {
    fn eq(&self, other: &Route) -> bool {
        self.corners() == other.corners()
    }
}

impl Eq for Route {}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Route").field(&self.corners()).finish()
    }
}

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.corners().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Route {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Route, D::Error> {
        const LONGEST: usize = (limits::MAP_SIDE * limits::MAP_SIDE) as usize;
        let corners = Vec::<Tile>::deserialize(deserializer)?;
        if corners.is_empty() {
            return Err(de::Error::custom("a route needs at least one tile"));
        }
        if steps_through(&corners) > LONGEST {
            return Err(de::Error::custom(format!("a route can be at most {LONGEST} tiles long")));
        }
        Ok(shared_with_the_latest(corners))
    }
}

/// The men of a party share one route in a battle, and must again once it has been read back.
fn shared_with_the_latest(corners: Vec<Tile>) -> Route {
    const REMEMBERED: usize = 8;
    thread_local! {
        static LATEST: RefCell<VecDeque<(Weak<[Tile]>, usize)>> = const { RefCell::new(VecDeque::new()) };
    }
    LATEST.with_borrow_mut(|latest| {
        let mut known =
            latest.iter().filter_map(|(walk, tiles)| Some(Route { walk: walk.upgrade()?, tiles: *tiles }));
        known.find(|route| route.corners() == corners).unwrap_or_else(|| {
            let route = Route::through(corners);
            latest.truncate(REMEMBERED - 1);
            latest.push_front((Arc::downgrade(&route.walk), route.tiles));
            route
        })
    })
}
