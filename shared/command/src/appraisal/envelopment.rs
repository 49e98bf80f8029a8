//! Where an army could form up to attack a body of the enemy, and how it gets there unseen.

use ares_model::{Bearing, Tile};
use ares_terrain::{Cost, NoToll, Route, Toll, assign};

use super::{Body, Estimate, Repertoire, Viewpoint, routes::turns_over};
use crate::vocabulary::{Assignment, Troop};

/// An army forms up so many tiles beyond the enemy's sight and range.
const STANDING_OFF: f32 = 12.0;
/// A column is weak to a sally, so it marches so many tiles further off still, and counts each nearer tile as so many.
const SKIRTING: f32 = 5.0;
const TOO_NEAR: u32 = 12;
/// The tiles of front for each man in an assault.
const ASSAULT_FRONT: f32 = 1.2;
/// From its posts the way to the enemy may be at most so many times as long as the straight line.
const MOST_WINDING: f32 = 1.45;
/// A post may be moved by this share of its distance from him, to ground that can be stood on.
const NEAR_ENOUGH: f32 = 0.4;
/// Tiles between the points of a way round.
const BETWEEN_POINTS: usize = 20;

/// The ground near the enemy, as a toll on routes.
pub(crate) struct Berth {
    enemies: Vec<Tile>,
    radius: f32,
}

impl Toll for Berth {
    fn on(&self, tile: Tile) -> Cost {
        Cost(u32::from(!self.is_free(tile, tile)) * TOO_NEAR * Cost::TILE.0)
    }

    fn is_free(&self, first: Tile, last: Tile) -> bool {
        !self.enemies.iter().any(|&enemy| super::danger::touches(first, last, enemy, self.radius))
    }
}

impl Berth {
    pub fn new(estimate: &Estimate, radius: f32) -> Berth {
        Berth {
            enemies: estimate.placed().flat_map(|body| &body.groups).map(|group| group.tile()).collect(),
            radius,
        }
    }

    /// For an army.
    pub fn wide(estimate: &Estimate) -> Berth {
        Berth::new(estimate, standoff(estimate) + SKIRTING)
    }

    pub fn route(&self, from: Tile, to: Tile, view: &Viewpoint) -> Option<Route> {
        view.map.areas().route(view.map.nearest_reachable(to, from), to, self)
    }
}

/// How far from the enemy an army forms up.
pub(crate) fn standoff(estimate: &Estimate) -> f32 {
    estimate.reach + STANDING_OFF
}

pub(crate) fn assault_frontage(men: u32) -> f32 {
    (ASSAULT_FRONT * men as f32).max(super::defence::LEAST_FRONTAGE)
}

/// One side from which to attack.
#[derive(Clone)]
pub(crate) struct Approach {
    /// The enemy who is met first, and the way to him.
    pub target: Tile,
    pub facing: Bearing,
    pub place: Tile,
    /// One for each brigade, in their order.
    pub posts: Vec<Tile>,
    pub frontage: f32,
}

impl Approach {
    /// Against the part of a body that lies furthest toward `side`. The posts are on an arc round it, so that all have
    /// as far to go and their fire crosses. None if the ground does not allow it.
    pub fn from(
        side: Bearing,
        body: &Body,
        brigades: &[Troop],
        estimate: &Estimate,
        view: &Viewpoint,
    ) -> Option<Approach> {
        let (east, south) = side.vector();
        let along = |tile: &Tile| east * tile.x as f32 + south * tile.y as f32;
        let target =
            body.standing().map(|group| group.tile()).max_by(|a, b| along(a).total_cmp(&along(b)))?;
        let (radius, count) = (standoff(estimate), brigades.len() as f32);
        let front: f32 = brigades.iter().map(|brigade| assault_frontage(brigade.men)).sum();
        let step = (front / radius).to_degrees().min(Repertoire::of(view.tactics).arc as f32) / count;
        let post = |number: usize| {
            let bearing = side.turned(((number as f32 - (count - 1.0) / 2.0) * step) as i32);
            let wanted = target.relative(bearing, 0.0, radius);
            Some(view.map.nearest_reachable(view.stance.tile, view.map.ground().clamp(wanted))).filter(
                |post| {
                    post.is_within(NEAR_ENOUGH * radius, wanted) && post.distance(target) >= estimate.reach
                },
            )
        };
        let places: Vec<Tile> = (0..brigades.len()).map(post).collect::<Option<_>>()?;
        let tiles: Vec<Tile> = brigades.iter().map(|brigade| brigade.tile).collect();
        let posts = assign(&tiles, &places).into_iter().map(|place| places[place]).collect();
        Some(Approach {
            target,
            facing: side.turned(180),
            place: *places.get(places.len() / 2)?,
            posts,
            frontage: front / count,
        })
    }

    /// Whether no river or wall lies between any post and the enemy.
    pub fn is_open(&self, view: &Viewpoint) -> bool {
        let is_open = |&post: &Tile| {
            let goal = view.map.nearest_reachable(post, self.target);
            let way = view.map.areas().rough_route(post, goal);
            goal.is_within(view.kit.range, self.target)
                && way.is_some_and(|way| way.length() as f32 <= MOST_WINDING * post.distance(self.target))
        };
        self.posts.iter().all(is_open)
    }

    /// The turns that the march there takes, with what passing near the enemy counts.
    pub fn march(&self, from: Tile, berth: &Berth, view: &Viewpoint) -> Option<f32> {
        let cost =
            view.map.areas().estimate(view.map.nearest_reachable(self.place, from), self.place, berth)?;
        Some(turns_over(cost.tiles(), view.kit.travelling_speed()))
    }

    /// Each brigade's way round to its post, and the turns that the longest takes.
    pub fn assignments(&self, brigades: &[Troop], berth: &Berth, view: &Viewpoint) -> (Vec<Assignment>, u32) {
        let mut longest = 0;
        let assignment = |(brigade, &post): (&Troop, &Tile)| {
            let route = berth.route(brigade.tile, post, view).unwrap_or_else(|| Route::at(post));
            longest = longest.max(super::marching_time(&route, view.kit.travelling_speed(), view.map));
            let between = &route.tiles()[..route.tiles().len().saturating_sub(BETWEEN_POINTS / 2)];
            let points = between.iter().copied().step_by(BETWEEN_POINTS).skip(1).collect();
            Assignment {
                brigade: brigade.name,
                from: brigade.tile,
                points,
                post,
                frontage: self.frontage,
                is_reserve: false,
            }
        };
        (brigades.iter().zip(&self.posts).map(assignment).collect(), longest)
    }
}

/// The turns that troops need from one place to another, by the ground.
pub(crate) fn turns_between(from: Tile, to: Tile, speed: f32, view: &Viewpoint) -> f32 {
    let from = view.reachable(from);
    let way = view.map.areas().estimate(from, view.map.nearest_reachable(from, to), &NoToll);
    turns_over(way.map_or(0.0, Cost::tiles).max(from.distance(to)), speed)
}
