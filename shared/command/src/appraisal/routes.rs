//! Routes through several points, and how long they take.

use ares_model::{Direction, Tile};
use ares_terrain::{Map, Route};

use super::Mined;

/// A party on the march keeps to this share of its speed, so that a man who is held up can catch up.
pub(crate) const MARCH_PACE: f32 = 0.9;
/// Stands in for the pace of men who cannot move, to be divided by.
const NO_PACE: f32 = 1e-6;

/// The routes found during one decision. Tactics share many legs.
pub(crate) struct Routes<'a> {
    map: &'a Map,
    mined: Option<&'a Mined>,
    legs: Vec<Route>,
}

impl<'a> Routes<'a> {
    pub fn new(map: &'a Map) -> Routes<'a> {
        Routes { map, mined: None, legs: Vec::new() }
    }

    pub fn avoiding(mined: &'a Mined, map: &'a Map) -> Routes<'a> {
        Routes { mined: Some(mined), ..Routes::new(map) }
    }

    fn leg(&mut self, from: Tile, toward: Tile) -> Route {
        let to = self.map.nearest_reachable(from, toward);
        self.legs.iter().find(|leg| leg.start() == from && leg.end() == to).cloned().unwrap_or_else(|| {
            let leg = self.map.areas().rough_route(from, to).unwrap_or_else(|| Route::at(from));
            let mined = self.mined.filter(|mined| mined.lies_on(&leg));
            let leg = mined.and_then(|mined| mined.safest(from, to, mined, self.map)).unwrap_or(leg);
            self.legs.push(leg.clone());
            leg
        })
    }

    /// The route from a tile past each point, or as near to it as can be.
    pub fn through(&mut self, from: Tile, points: impl IntoIterator<Item = Tile>) -> Route {
        let mut points = points.into_iter();
        let first = points.next().map_or_else(|| Route::at(from), |point| self.leg(from, point));
        points.fold(first, |route, point| route.then(&self.leg(route.end(), point)))
    }
}

/// The turns that a march over so much open ground takes.
pub(crate) fn turns_over(tiles: f32, speed: f32) -> f32 {
    tiles / (speed * MARCH_PACE).max(NO_PACE)
}

/// Each tile of a route, with the turns that it takes to get there.
pub(super) fn timetable<'a>(
    route: &'a Route,
    speed: f32,
    map: &'a Map,
) -> impl Iterator<Item = (Tile, f32)> + 'a {
    route.tiles().iter().scan((route.start(), 0.0), move |(last, time), &tile| {
        let cost = Direction::between(*last, tile).map_or(0.0, |step| map.step_cost(*last, step).tiles());
        *last = tile;
        *time += turns_over(cost, speed);
        Some((tile, *time))
    })
}

/// For each tile of a route, the cost of getting there, in tiles.
pub(super) fn costs<'a>(route: &'a Route, map: &'a Map) -> impl Iterator<Item = f32> + 'a {
    timetable(route, 1.0 / MARCH_PACE, map).map(|(_, turns)| turns)
}

/// In turns.
pub(crate) fn marching_time(route: &Route, speed: f32, map: &Map) -> u32 {
    timetable(route, speed, map).last().map_or(0.0, |(_, turns)| turns) as u32
}
