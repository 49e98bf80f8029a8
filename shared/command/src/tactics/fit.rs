//! Lays a tactic on the ground between an officer's troops and the enemy he believes in.

use ares_model::{Tactic, TacticPoint, Tile};
use ares_terrain::{Map, Route, line};

use super::{Member, Situation, rehearse::timetable};
use crate::{context::Context, officer::Party};

/// A tactic does not fit where one party would wait while another marches more than this many tiles.
const LONGEST_LEAD: f32 = 55.0;

/// The routes found during one decision. Tactics share many legs.
pub(crate) struct Routes<'a> {
    map: &'a Map,
    legs: Vec<Route>,
}

impl<'a> Routes<'a> {
    pub fn new(map: &'a Map) -> Routes<'a> {
        Routes { map, legs: Vec::new() }
    }

    fn leg(&mut self, from: Tile, toward: Tile) -> Route {
        let to = self.map.nearest_reachable(from, toward);
        self.legs.iter().find(|leg| leg.start() == from && leg.end() == to).cloned().unwrap_or_else(|| {
            let leg = self.map.route(from, to).unwrap_or_else(|| Route::at(from));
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

/// Why a Captain would not consider a tactic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unfit {
    #[error("the squad has no enemy, or stands where nobody can")]
    NoFight,
    #[error("the squad has too few men for two on each route")]
    TooFewMen,
    #[error("the ground forces a way round close under the enemy's fire")]
    Exposed,
    #[error("one party would wait while another marches more than {LONGEST_LEAD} tiles")]
    LongWait,
}

/// The places of a tactic's routes in its list, from left to right.
pub(super) fn left_to_right(tactic: &Tactic) -> Vec<usize> {
    let (mut lanes, right) =
        (Vec::from_iter(0..tactic.routes.len()), |lane: usize| tactic.routes[lane].points[0].right);
    lanes.sort_by(|&a, &b| right(a).total_cmp(&right(b)));
    lanes
}

/// The tactic's parties from left to right, each with its members and route.
pub(super) fn fit(
    tactic: &Tactic,
    situation: &Situation,
    routes: &mut Routes,
    map: &Map,
) -> Result<Vec<Party>, Unfit> {
    // A man sent round alone is no party.
    if tactic.routes.len() > 1 && situation.own.men < 2.0 * tactic.routes.len() as f32 {
        return Err(Unfit::TooFewMen);
    }
    let enemy = situation.foe.tile;
    // Drawn too small, a way round would lead through the enemy's fire at close range.
    let smallest = (1.4 * situation.enemy.kit.range).min(situation.scale.frame);
    let origin = enemy
        .toward(situation.centre, situation.centre.distance(enemy).clamp(smallest, situation.scale.frame));
    let (east, south) = ((enemy.x - origin.x) as f32, (enemy.y - origin.y) as f32);
    let place = |point: &TacticPoint| {
        let by =
            Tile::nearest(east * point.ahead - south * point.right, south * point.ahead + east * point.right);
        map.ground().clamp(origin.offset(by.x, by.y))
    };

    // Those on the left take the route on the left, so that nobody's way crosses another's.
    let mut members = situation.members.clone();
    members.sort_by(|a, b| {
        let rightward = |member: &Member| east * member.tile.y as f32 - south * member.tile.x as f32;
        rightward(a).total_cmp(&rightward(b))
    });
    let lanes: Vec<_> = left_to_right(tactic).into_iter().map(|lane| &tactic.routes[lane]).collect();
    let shares: Vec<f32> = lanes.iter().map(|lane| lane.share).collect();
    let sizes = apportion(members.len(), &shares).ok_or(Unfit::TooFewMen)?;

    let mut rest = &members[..];
    let mut parties = Vec::with_capacity(lanes.len());
    for (lane, size) in lanes.iter().zip(sizes) {
        let party;
        (party, rest) = rest.split_at(size);
        let start = Member::middle(party)
            .filter(|middle| !middle.is_within(situation.scale.spread, situation.centre));
        let points: Vec<Tile> = lane.points.iter().map(place).collect();
        // They press on to the last turning of the route. From there on it is an assault.
        let (approach, last) = points.split_at(points.len() - 1);
        let approach = routes.through(start.unwrap_or(situation.centre), approach.iter().copied());
        if runs_the_gauntlet(&approach, &points, situation, map) {
            return Err(Unfit::Exposed);
        }
        let route = approach.then(&routes.through(approach.end(), [last[0], enemy]));
        let release = approach.tiles().len() as u32 - 1;
        let mut party = Party::new(party.iter().map(|member| member.name).collect(), route);
        (party.points, party.release) = (points, release);
        parties.push(party);
    }
    synchronise(&mut parties, situation, map);
    parties
        .iter()
        .all(|party| party.delay as f32 * situation.own.kit.speed <= LONGEST_LEAD)
        .then_some(parties)
        .ok_or(Unfit::LongWait)
}

/// Whether the ground forces a way round under the enemy's muzzles, as where he covers the only bridge. A way that
/// was drawn that near is its author's affair.
fn runs_the_gauntlet(approach: &Route, drawn: &[Tile], situation: &Situation, map: &Map) -> bool {
    let enemy = situation.foe.tile;
    let is_exposed = |tile: &Tile, within: f32| tile.is_within(within, enemy) && map.sees(*tile, enemy);
    let close = map.rules().assault_range * situation.enemy.kit.range;
    let corners = || [approach.start()].into_iter().chain(drawn[..drawn.len() - 1].iter().copied());
    let mut as_drawn = corners().zip(corners().skip(1)).flat_map(|(from, to)| line(from, to));
    approach.tiles()[1..].iter().any(|tile| is_exposed(tile, close - situation.scale.spread / 2.0))
        && !as_drawn.any(|tile| tile.is_within(close, enemy))
}

/// Where a party stops to fire, and the turns that it marches to get there.
pub(super) fn arrival(party: &Party, situation: &Situation, map: &Map) -> (Tile, f32) {
    let reach = map.rules().assault_range * situation.own.kit.range + situation.scale.spread;
    let mut assault = timetable(&party.route, situation.own.kit.speed, map).skip(party.release as usize);
    assault.find(|(tile, _)| tile.is_within(reach, situation.foe.tile)).unwrap_or((party.route.end(), 0.0))
}

/// Holds the nearer parties back, so that all open their assault together.
fn synchronise(parties: &mut [Party], situation: &Situation, map: &Map) {
    let arrivals: Vec<f32> = parties.iter().map(|party| arrival(party, situation, map).1).collect();
    let last = arrivals.iter().copied().fold(0.0, f32::max);
    for (party, arrival) in parties.iter_mut().zip(arrivals) {
        party.delay = (last - arrival) as u32;
    }
}

/// Shares out `count` by weight, with at least one for each.
fn apportion(count: usize, weights: &[f32]) -> Option<Vec<usize>> {
    let (total, mut sizes) = (weights.iter().sum::<f32>(), vec![1; weights.len()]);
    for _ in 0..count.checked_sub(weights.len())? {
        let shortfall = |index: &usize| weights[*index] / total * count as f32 - sizes[*index] as f32;
        let neediest = (0..weights.len()).max_by(|a, b| shortfall(a).total_cmp(&shortfall(b)))?;
        sizes[neediest] += 1;
    }
    Some(sizes)
}

/// Where to fall back to: out of the enemy's sight, and toward friends if there are any that way.
pub(crate) fn rallying_point(situation: &Situation, cx: &Context) -> Tile {
    let (centre, enemy) = (situation.centre, situation.foe.tile);
    let distance = cx.traits().sight.clamp(8.0, 40.0);
    let away = centre.toward(enemy, -distance);
    let friends = situation
        .allies
        .iter()
        .map(|ally| ally.tile)
        .filter(|friend| friend.distance(enemy) > centre.distance(enemy) + distance / 2.0);
    cx.map
        .nearest_reachable(centre, friends.min_by_key(|friend| friend.distance_squared(away)).unwrap_or(away))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn men_are_shared_by_weight_and_no_party_is_empty() {
        assert_eq!(apportion(12, &[1.0, 2.0, 1.0]), Some(vec![3, 6, 3]));
        assert_eq!(apportion(3, &[100.0, 1.0]), Some(vec![2, 1]));
        assert_eq!(apportion(2, &[1.0, 1.0, 1.0]), None);
    }
}
