//! Shares troops out between bridges and other defiles, where the way round is quicker than the queue.
//!
//! This is *incremental assignment*, from the planning of roads: each troop in turn takes the way that is quickest with
//! those before it already on theirs.

use ares_model::Tile;
use ares_terrain::{Cost, NoToll, Way};

use super::Viewpoint;
use crate::vocabulary::Troop;

/// Each man in a file through a defile holds up those behind him by the time of a walk of so many tiles.
const TILES_FOR_EACH_MAN: f32 = 1.5;
/// A troop's own best way is taken to pass a defile if going by that adds less than so many tiles.
const ON_THE_WAY: f32 = 12.0;
const MOST_WAYS: usize = 4;
/// In tiles. Only a maze has a longer way, and there a queue is nothing beside the march.
const LONGEST_WAY: u32 = 6000;

/// One of the ways, and its load.
struct Lane {
    /// The place that marks it: its own defile, if it has one.
    mark: Tile,
    /// What it costs beyond the straight lines from the start to the mark and on to the goal, in tiles.
    winding: f32,
    /// Tiles of delay for each man who is ahead.
    crowding: f32,
    men: f32,
}

impl Lane {
    fn new(way: &Way, otherwise: Tile) -> Lane {
        let mark = way.own_defile.map_or(otherwise, |defile| defile.middle());
        let winding = way.cost.tiles() - way.route.start().distance(mark) - mark.distance(way.route.end());
        let crowding = way.own_defile.map_or(0.0, |defile| TILES_FOR_EACH_MAN / defile.width() as f32);
        Lane { mark, winding, crowding, men: 0.0 }
    }

    /// In tiles.
    fn time(&self, from: Tile, to: Tile) -> f32 {
        from.distance(self.mark) + self.mark.distance(to) + self.winding + self.queue()
    }

    fn queue(&self) -> f32 {
        self.crowding * self.men
    }
}

/// For each troop on its way to its place, a tile to go by, unless its Captain's own best way will do.
pub(crate) fn share_ways(troops: &[Troop], places: &[Tile], view: &Viewpoint) -> Vec<Option<Tile>> {
    let mut detours = vec![None; troops.len()];
    let mut lanes = lanes(troops, places, view).unwrap_or_default();
    if lanes.len() < 2 {
        return detours;
    }
    let mut in_turn = Vec::from_iter(0..troops.len());
    in_turn.sort_by_key(|&number| troops[number].tile.distance_squared(lanes[0].mark));
    for number in in_turn {
        let (from, to) = (troops[number].tile, places[number]);
        let time = |lane: usize| lanes[lane].time(from, to);
        let unloaded = |lane: usize| time(lane) - lanes[lane].queue();
        let least = |of: &dyn Fn(usize) -> f32| {
            (0..lanes.len()).min_by(|&a, &b| of(a).total_cmp(&of(b))).unwrap_or(0)
        };
        let (own, quickest) = (least(&unloaded), least(&time));
        if is_past(from, to, lanes[own].mark) || troops[number].is_fighting {
            continue;
        }
        let is_sent_round = time(quickest) + view.doctrine.worth_parting < time(own)
            && !is_past(from, to, lanes[quickest].mark)
            && is_worth_it(from, to, &lanes[own], &lanes[quickest], view);
        detours[number] = is_sent_round.then_some(lanes[quickest].mark);
        lanes[if is_sent_round { quickest } else { own }].men += troops[number].men as f32;
    }
    detours
}

/// Checks on the ground what was reckoned in straight lines: that the troop would queue, and gains by going round,
/// and that its Captain's way to the other defile and on from it does not lead through the queue after all.
fn is_worth_it(from: Tile, to: Tile, own: &Lane, other: &Lane, view: &Viewpoint) -> bool {
    let tiles = |from, to| view.map.areas().estimate(from, to, &NoToll).map_or(f32::INFINITY, Cost::tiles);
    let passes_the_queue =
        |from, to| tiles(from, own.mark) + tiles(own.mark, to) < tiles(from, to) + ON_THE_WAY;
    let round = tiles(from, other.mark) + tiles(other.mark, to) + other.queue();
    round + view.doctrine.worth_parting < tiles(from, to) + own.queue()
        && passes_the_queue(from, to)
        && !passes_the_queue(from, other.mark)
        && !passes_the_queue(other.mark, to)
}

/// A troop that is nearer its place than the defile is has most likely no need of it.
fn is_past(from: Tile, to: Tile, defile: Tile) -> bool {
    from.distance_squared(to) < defile.distance_squared(to)
}

/// The ways from the middle of the troops to the middle of their places that could beat the queue on the best.
fn lanes(troops: &[Troop], places: &[Tile], view: &Viewpoint) -> Option<Vec<Lane>> {
    let behind_the_first: f32 = troops.iter().skip(1).map(|troop| troop.men as f32).sum();
    if behind_the_first * TILES_FOR_EACH_MAN <= view.doctrine.worth_parting {
        return None;
    }
    let from = most_central(troops.iter().map(|troop| troop.tile))?;
    let to = view.map.nearest_reachable(from, most_central(places.iter().copied())?);
    let mut ways = view.map.areas().ways(from, to).if_within(Cost(LONGEST_WAY * Cost::TILE.0));
    let best = ways.next().filter(|way| way.own_defile.is_some())?;
    let mut lanes = vec![Lane::new(&best, from)];
    let detour = lanes[0].crowding * behind_the_first - view.doctrine.worth_parting;
    let along =
        best.route.tiles().iter().position(|&tile| best.own_defile.is_some_and(|it| it.contains(tile)))?;
    while detour > 0.0
        && lanes.len() < MOST_WAYS
        && let Some(way) = ways.next_within(Cost((detour * Cost::TILE.0 as f32) as u32))
    {
        let tiles = way.route.tiles();
        lanes.push(Lane::new(&way, tiles[along * tiles.len() / best.route.tiles().len()]));
    }
    Some(lanes)
}

/// Unlike their centre, it is a tile that can be stood on.
fn most_central(tiles: impl Iterator<Item = Tile> + Clone) -> Option<Tile> {
    let centre = Tile::centre_of(tiles.clone().map(|tile| (tile, 1)))?;
    tiles.min_by_key(|tile| tile.distance_squared(centre))
}
