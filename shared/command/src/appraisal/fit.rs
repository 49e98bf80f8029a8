//! Lays a tactic on the ground between an officer's troops and the enemy he believes in.

use ares_model::{Doctrine, Tactic, TacticPoint, TacticRoute, Tile};
use ares_terrain::{Map, Route, line};

use super::{Member, Party, Routes, Situation, routes::timetable};

/// A man sent round alone is no party.
const SMALLEST_PARTY: f32 = 2.0;
/// In the enemy's ranges. Drawn smaller, a way round would lead through his fire at close range.
const SMALLEST_FRAME: f32 = 1.4;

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
    #[error("one party would wait while another marches further than his doctrine's `longest-lead`")]
    LongWait,
}

/// The places of a tactic's routes in its list, from left to right.
pub(super) fn left_to_right(tactic: &Tactic) -> Vec<usize> {
    let (mut lanes, right) =
        (Vec::from_iter(0..tactic.routes.len()), |lane: usize| tactic.routes[lane].points[0].right);
    lanes.sort_by(|&a, &b| right(a).total_cmp(&right(b)));
    lanes
}

/// A tactic's frame on the ground: (0, 0) is at the origin, and (0, 1) at the enemy.
struct Frame {
    origin: Tile,
    east: f32,
    south: f32,
}

impl Frame {
    fn new(situation: &Situation) -> Frame {
        let (enemy, largest) = (situation.foe.tile, situation.scale.frame);
        let smallest = (SMALLEST_FRAME * situation.enemy.kit.range).min(largest);
        let origin =
            enemy.toward(situation.centre, situation.centre.distance(enemy).clamp(smallest, largest));
        Frame { origin, east: (enemy.x - origin.x) as f32, south: (enemy.y - origin.y) as f32 }
    }

    fn place(&self, point: &TacticPoint, map: &Map) -> Tile {
        let Frame { origin, east, south } = *self;
        let by =
            Tile::nearest(east * point.ahead - south * point.right, south * point.ahead + east * point.right);
        map.ground().clamp(origin.offset(by.x, by.y))
    }

    /// Greater for a tile that is further to the right.
    fn rightward(&self, tile: Tile) -> f32 {
        self.east * tile.y as f32 - self.south * tile.x as f32
    }
}

/// The tactic's parties from left to right, each with its members and route.
pub(crate) fn fit(
    tactic: &Tactic,
    situation: &Situation,
    doctrine: &Doctrine,
    routes: &mut Routes,
    map: &Map,
) -> Result<Vec<Party>, Unfit> {
    if tactic.routes.len() > 1 && situation.own.men < SMALLEST_PARTY * tactic.routes.len() as f32 {
        return Err(Unfit::TooFewMen);
    }
    // Those on the left take the route on the left, so that nobody's way crosses another's.
    let frame = Frame::new(situation);
    let mut members = situation.members.clone();
    members.sort_by(|a, b| frame.rightward(a.tile).total_cmp(&frame.rightward(b.tile)));
    let lanes: Vec<_> = left_to_right(tactic).into_iter().map(|lane| &tactic.routes[lane]).collect();
    let shares: Vec<f32> = lanes.iter().map(|lane| lane.share).collect();
    let sizes = apportion(members.len(), &shares).ok_or(Unfit::TooFewMen)?;

    let mut rest = &members[..];
    let mut parties = Vec::with_capacity(lanes.len());
    for (lane, size) in lanes.iter().zip(sizes) {
        let (party, others) = rest.split_at(size);
        parties.push(send(party, lane, &frame, situation, routes, map)?);
        rest = others;
    }
    synchronise(&mut parties, situation, map);
    if parties.iter().any(|party| party.delay as f32 * situation.own.kit.speed > doctrine.longest_lead) {
        return Err(Unfit::LongWait);
    }
    Ok(parties)
}

/// A party of these members, with its way along one of the tactic's routes.
fn send(
    members: &[Member],
    lane: &TacticRoute,
    frame: &Frame,
    situation: &Situation,
    routes: &mut Routes,
    map: &Map,
) -> Result<Party, Unfit> {
    let start =
        Member::middle(members).filter(|middle| !middle.is_within(situation.scale.spread, situation.centre));
    let points: Vec<Tile> = lane.points.iter().map(|point| frame.place(point, map)).collect();
    // They press on to the last turning of the route. From there on it is an assault.
    let (turnings, last) = points.split_at(points.len() - 1);
    let approach = routes.through(start.unwrap_or(situation.centre), turnings.iter().copied());
    if runs_the_gauntlet(&approach, &points, situation, map) {
        return Err(Unfit::Exposed);
    }
    let assault = routes.through(approach.end(), [last[0], situation.foe.tile]);
    let mut party = Party::of(members, approach.then(&assault));
    party.points = points;
    party.release = approach.tiles().len() as u32 - 1;
    Ok(party)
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
