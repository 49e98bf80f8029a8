//! The ground that an officer believes to be mined or under fire, as a toll on routes.

use std::cell::RefCell;

use ares_model::{Tile, Turn};
use ares_terrain::{Cost, Map, Route, Toll, line};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Viewpoint, is_stray, targets::is_gun};
use crate::{
    belief::{Census, Groups},
    vocabulary::{Feature, Finding, Group, is_bulletproof},
};

/// A minefield is taken to have its middle so many tiles beyond where it was met, and to reach so far from that.
const FIELD_BEYOND: f32 = 6.0;
const FIELD_RADIUS: f32 = 12.0;
/// In tiles of marching, for a tile at its edge and in its middle. The slope leads men who are in it out.
const EDGE_TOLL: f32 = 8.0;
const MIDDLE_TOLL: f32 = 60.0;
/// What a way along the edge of the mines counts besides, for they may reach further than he thinks.
const UNTRIED: f32 = 150.0;
/// Lanes whose ends are within so many steps are one.
const JOINING: i32 = 3;
/// So many of the nearest enemy squads are reckoned with, and each is so many tiles wide of its middle.
const MOST_FIELDS_OF_FIRE: usize = 6;
const SQUAD_RADIUS: f32 = 4.0;
/// So many men do not go out of their way for one in the open.
const BRUSHES_ASIDE: usize = 4;

/// Where he believes mines to be.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mined {
    middles: Vec<Tile>,
    /// Each tile by tile.
    lanes: Vec<Vec<Tile>>,
    /// The tiles of all lanes.
    cleared: FxHashSet<Tile>,
    /// When he last learned of a mine.
    pub latest: Option<Turn>,
}

pub(super) fn touches(first: Tile, last: Tile, centre: Tile, radius: f32) -> bool {
    Tile::new(centre.x.clamp(first.x, last.x), centre.y.clamp(first.y, last.y)).is_within(radius, centre)
}

fn toll(tiles: f32) -> Cost {
    Cost((tiles * Cost::TILE.0 as f32) as u32)
}

impl Mined {
    pub fn new(findings: &[Finding]) -> Mined {
        let mut mined = Mined::default();
        for finding in findings {
            match finding.feature {
                Feature::Mine { tile, heading } => {
                    mined.middles.push(tile.relative(heading, 0.0, FIELD_BEYOND));
                    mined.latest = Some(finding.learned);
                }
                Feature::Lane { from, to } => mined.add_lane(from, to),
                Feature::Gap { .. } | Feature::Blown { .. } | Feature::Rubble { .. } => {}
            }
        }
        mined
    }

    /// Work that was taken up where it had stopped makes one lane.
    fn add_lane(&mut self, from: Tile, to: Tile) {
        let goes_on = self.lanes.iter().position(|lane| lane[lane.len() - 1].steps_to(from) <= JOINING);
        let number = goes_on.unwrap_or(self.lanes.len());
        if goes_on.is_none() {
            self.lanes.push(vec![from]);
        }
        let lane = &mut self.lanes[number];
        let (end, before) = (lane[lane.len() - 1], lane.len() - 1);
        lane.extend(line(end, from).chain(line(from, to)));
        self.cleared.extend(&lane[before..]);
    }

    /// The route that pays least `toll`, of which these mines are part. Planning by areas would overlook a lane, so each
    /// is tried by itself.
    pub fn safest(&self, from: Tile, to: Tile, toll: &impl Toll, map: &Map) -> Option<Route> {
        let leg = |from, to| map.areas().route(from, to, toll);
        let by_lane = |lane: &Vec<Tile>| {
            let nearest = |tile: Tile| (0..lane.len()).min_by_key(|&at| lane[at].distance_squared(tile));
            let (entry, exit) = (nearest(from)?, nearest(to)?);
            let mut tiles = lane[entry.min(exit)..=entry.max(exit)].to_vec();
            if exit < entry {
                tiles.reverse();
            }
            let through = map.walk(&tiles).filter(|_| entry != exit)?;
            Some(leg(from, through.start())?.then(&through).then(&leg(through.end(), to)?))
        };
        let effort = |route: &Route| {
            route.length() as f32 + route.tiles().iter().map(|&tile| toll.on(tile).tiles()).sum::<f32>()
        };
        let lanes = self.lanes.iter().filter_map(by_lane).map(|route| (effort(&route), route));
        let round = leg(from, to)
            .map(|route| (effort(&route) + if self.lies_beside(&route) { UNTRIED } else { 0.0 }, route));
        round.into_iter().chain(lanes).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, route)| route)
    }

    /// In tiles of marching.
    pub fn risk(&self, tile: Tile) -> f32 {
        let nearest = self.middles.iter().map(|middle| middle.distance(tile)).fold(f32::MAX, f32::min);
        if nearest > FIELD_RADIUS || self.cleared.contains(&tile) {
            return 0.0;
        }
        MIDDLE_TOLL + (EDGE_TOLL - MIDDLE_TOLL) * nearest / FIELD_RADIUS
    }

    pub fn has(&self, tile: Tile) -> bool {
        self.risk(tile) > 0.0
    }

    pub fn lies_on(&self, route: &Route) -> bool {
        !self.middles.is_empty() && route.tiles().iter().any(|&tile| self.has(tile))
    }

    pub fn takes_a_lane(&self, route: &Route) -> bool {
        route.tiles().iter().any(|tile| self.cleared.contains(tile))
    }

    /// Whether a route takes a lane or comes so near that men must keep to it in single file.
    pub fn lies_beside(&self, route: &Route) -> bool {
        let is_near = |tile: &Tile| {
            self.middles.iter().any(|middle| middle.is_within(FIELD_RADIUS + SQUAD_RADIUS, *tile))
        };
        !self.middles.is_empty() && route.tiles().iter().any(is_near)
    }
}

impl Toll for Mined {
    fn on(&self, tile: Tile) -> Cost {
        toll(self.risk(tile))
    }

    fn is_free(&self, first: Tile, last: Tile) -> bool {
        !self.middles.iter().any(|&middle| touches(first, last, middle, FIELD_RADIUS))
    }
}

/// Mines, and the fields of fire of the enemies whom he has placed.
pub(crate) struct Danger<'a> {
    pub mined: Mined,
    map: &'a Map,
    /// Each with its range.
    shooters: Vec<(Tile, f32)>,
    wariness: f32,
    /// When he last learned of one of them.
    pub latest_enemy: Option<Turn>,
    is_swept: RefCell<FxHashMap<Tile, bool>>,
}

impl<'a> Danger<'a> {
    pub fn of_mines(mined: Mined, map: &'a Map) -> Danger<'a> {
        Danger {
            mined,
            map,
            shooters: Vec::new(),
            wariness: 0.0,
            latest_enemy: None,
            is_swept: RefCell::default(),
        }
    }

    /// For a party of so many `men`.
    pub fn new(
        mined: Mined,
        men: usize,
        groups: &Groups,
        census: &Census,
        view: &Viewpoint<'a>,
    ) -> Danger<'a> {
        let living = |group: &Group| census.living(group);
        // A scout gives ground, and would turn them aside again each time that he showed himself.
        let is_brushed_aside = |group: &Group| {
            let is_a_rifleman = |man| {
                let uniform = view.briefing.uniform(man);
                !is_bulletproof(uniform.armor) && !is_gun(uniform.range, &view.kit)
            };
            men >= BRUSHES_ASIDE && is_stray(group) && living(group).all(is_a_rifleman)
        };
        let mut danger = Danger { wariness: view.doctrine.wariness, ..Danger::of_mines(mined, view.map) };
        let mut squads: Vec<&Group> = groups
            .there()
            .filter(|group| !group.is_rumour() && danger.wariness > 0.0 && !is_brushed_aside(group))
            .collect();
        squads.sort_by_key(|group| group.tile().distance_squared(view.stance.tile));
        for group in squads.into_iter().take(MOST_FIELDS_OF_FIRE) {
            let range = view.briefing.enemy_kit(living(group), &view.kit).longest_range();
            if range > 0.0 {
                danger.shooters.push((group.tile(), range + SQUAD_RADIUS));
                danger.latest_enemy = danger.latest_enemy.max(group.cause.map(|cause| cause.turn()));
            }
        }
        danger
    }

    fn is_swept(&self, tile: Tile) -> bool {
        let mut in_range =
            self.shooters.iter().filter(|&&(from, range)| tile.is_within(range, from)).peekable();
        in_range.peek().is_some()
            && *self
                .is_swept
                .borrow_mut()
                .entry(tile)
                .or_insert_with(|| in_range.any(|&(from, _)| self.map.sees(from, tile)))
    }

    pub fn sweeps(&self, tiles: &[Tile]) -> bool {
        !self.shooters.is_empty() && tiles.iter().any(|&tile| self.is_swept(tile))
    }

    pub fn lies_on(&self, route: &Route) -> bool {
        self.mined.lies_on(route) || self.sweeps(route.tiles())
    }

    /// The safest route from a tile past each point, or as near to it as can be.
    pub fn route(&self, from: Tile, points: &[Tile]) -> Route {
        points.iter().fold(Route::at(from), |route, &point| {
            let leg = self.mined.safest(
                route.end(),
                self.map.nearest_reachable(route.end(), point),
                self,
                self.map,
            );
            leg.map_or(route.clone(), |leg| route.then(&leg))
        })
    }
}

impl Toll for Danger<'_> {
    fn on(&self, tile: Tile) -> Cost {
        toll(self.mined.risk(tile) + if self.is_swept(tile) { self.wariness } else { 0.0 })
    }

    fn is_free(&self, first: Tile, last: Tile) -> bool {
        self.mined.is_free(first, last)
            && !self.shooters.iter().any(|&(from, range)| touches(first, last, from, range))
    }
}
