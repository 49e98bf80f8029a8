//! Lays a tactic on the ground between an officer's troops and the enemy he believes in.

use ares_model::{Doctrine, Role, Tactic, TacticPoint, TacticRoute, Tile};
use ares_terrain::{Map, Route, line};

use super::{Member, Party, Routes, Situation, routes::timetable};

/// A man sent round alone is no party.
const SMALLEST_PARTY: f32 = 2.0;
/// In the enemy's ranges. Drawn smaller, a way round would lead through his fire at close range.
const SMALLEST_FRAME: f32 = 1.4;
/// A support party stops at this share of its range, so that all its men reach all of the enemy.
const SUPPORTING: f32 = 0.8;
/// It is to be firing for so many turns before the assault is in place.
const SUPPORT_LEAD: f32 = 50.0;
/// A man goes to another party than the nearest for a weapon that reaches so many times as far.
const WORTH_SWAPPING: f32 = 1.2;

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
    #[error("the support party finds no line of fire on its way")]
    NoLineOfFire,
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
    bring_guns_to_the_base(&mut members, &lanes, &sizes);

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

/// Swaps those with the longest weapons, and those with none, into the parties that support or go straight ahead.
fn bring_guns_to_the_base(members: &mut [Member], lanes: &[&TacticRoute], sizes: &[usize]) {
    let has_support = lanes.iter().any(|lane| lane.role == Role::Support);
    let is_base =
        |lane: &TacticRoute| if has_support { lane.role == Role::Support } else { lane.points.len() == 1 };
    let in_base = lanes.iter().zip(sizes).flat_map(|(lane, &size)| std::iter::repeat_n(is_base(lane), size));
    let (mut base, mut others): (Vec<_>, Vec<_>) = in_base.enumerate().partition(|&(_, is_base)| is_base);
    let reach = |member: &Member| {
        if member.kit.range > 0.0 { member.kit.range.max(member.kit.shell_range) } else { f32::MAX }
    };
    base.sort_by(|a, b| reach(&members[a.0]).total_cmp(&reach(&members[b.0])));
    others.sort_by(|a, b| reach(&members[b.0]).total_cmp(&reach(&members[a.0])));
    for ((inside, _), (outside, _)) in base.into_iter().zip(others) {
        // A carbine is no reason to cross the whole front.
        if reach(&members[outside]) > WORTH_SWAPPING * reach(&members[inside]) {
            members.swap(inside, outside);
        }
    }
}

/// A route as far as the first tile from which a weapon of this `range` bears on a place. None if it never does.
pub(crate) fn to_firing_place(
    route: &Route,
    place: Tile,
    range: f32,
    is_indirect: bool,
    map: &Map,
) -> Option<Route> {
    let bears =
        |tile: &Tile| tile.is_within(SUPPORTING * range, place) && (is_indirect || map.sees(*tile, place));
    Some(route.up_to(route.tiles().iter().position(bears)?))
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
    if lane.role == Role::Support {
        let mut party = Party::of(members, approach.clone());
        let range = party.kit(members).map_or(0.0, |kit| kit.supporting_range());
        let onward = routes.through(approach.end(), [last[0], situation.foe.tile]);
        party.route = approach.then(
            &to_firing_place(&onward, situation.foe.tile, range, false, map).ok_or(Unfit::NoLineOfFire)?,
        );
        party.points = turnings.to_vec();
        return Ok(party.supporting());
    }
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
    assault
        .find(|(tile, _)| party.role == Role::Support || tile.is_within(reach, situation.foe.tile))
        .unwrap_or((party.route.end(), 0.0))
}

/// Holds the nearer parties back, so that all open their assault together.
fn synchronise(parties: &mut [Party], situation: &Situation, map: &Map) {
    let lead = |party: &Party| if party.role == Role::Support { SUPPORT_LEAD } else { 0.0 };
    let arrivals: Vec<f32> =
        parties.iter().map(|party| arrival(party, situation, map).1 + lead(party)).collect();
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
