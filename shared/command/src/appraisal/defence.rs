//! Where an army is to wait for the enemy, and how it stands there.

use ares_model::{Bearing, Tile};
use ares_terrain::assign;

use super::{
    Viewpoint,
    position::{approach, cover_about},
    routes::turns_over,
};
use crate::vocabulary::{Assignment, Troop};

/// The tiles of front for each man in a line, and the least for a brigade.
const LINE_FRONT: f32 = 0.3;
pub(super) const LEAST_FRONTAGE: f32 = 6.0;
/// The reserve stands this share of their range behind the line.
const RESERVE_BEHIND: f32 = 0.5;
/// Ground is looked for at so many bearings, on rings that are so many tiles apart, up to so many of them.
const BEARINGS: i32 = 8;
const BETWEEN_RINGS: f32 = 12.0;
const RINGS: i32 = 3;
/// It is judged at so many places along the line.
const SAMPLES: i32 = 7;
/// Against being wholly covered, which is 1: a field of fire, and each tile of the march there.
const FIELD_OF_FIRE: f32 = 0.5;
const EACH_TILE: f32 = 0.002;

/// A line that faces a threat.
pub(crate) struct Line {
    pub place: Tile,
    pub facing: Bearing,
    /// One for each brigade, in their order.
    pub assignments: Vec<Assignment>,
}

impl Line {
    /// On the best ground about `centre` that the army can reach and dig in on within so many turns. With no time
    /// to close up, each brigade stays where it is.
    pub fn choose(brigades: &[Troop], centre: Tile, threat: Tile, turns: f32, view: &Viewpoint) -> Line {
        let march = |place: Tile| {
            let furthest =
                brigades.iter().map(|it| it.tile.distance(place)).fold(0.0, f32::max) - front(brigades) / 2.0;
            turns_over(furthest, view.kit.speed)
        };
        let centre = view.reachable(centre);
        if march(centre) > turns {
            return Line::in_place(brigades, centre, view.heading(centre, threat), view);
        }
        let ring = |ring: i32| {
            (0..BEARINGS).map(move |at| {
                centre.relative(Bearing::new(360 * at / BEARINGS), 0.0, ring as f32 * BETWEEN_RINGS)
            })
        };
        let is_in_reach = |place: &Tile| {
            view.map.ground().contains(*place)
                && view.map.connects(centre, *place)
                && march(*place) + view.rules.dig_time as f32 <= turns
        };
        let places = (1..=RINGS).flat_map(ring).filter(is_in_reach).chain([centre]);
        let worth = |place: Tile| {
            strength(place, view.heading(place, threat), front(brigades), view)
                - EACH_TILE * place.distance(centre)
        };
        let place = places
            .map(|place| (worth(place), place))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(centre, |(_, place)| place);
        Line::on(place, approach(place, threat, view), brigades, view)
    }

    pub fn in_place(brigades: &[Troop], place: Tile, facing: Bearing, view: &Viewpoint) -> Line {
        let assignment = |brigade: &Troop| assignment(brigade, view.reachable(brigade.tile), false);
        Line { place, facing, assignments: brigades.iter().map(assignment).collect() }
    }

    pub fn on(place: Tile, facing: Bearing, brigades: &[Troop], view: &Viewpoint) -> Line {
        let reserves = (brigades.len() as f32 * view.doctrine.reserve) as usize;
        let (forward, spacing) = (brigades.len() - reserves, front(brigades) / brigades.len().max(1) as f32);
        let post = |number: usize| {
            let (file, files, back) = match number.checked_sub(forward) {
                Some(file) => (file, reserves, RESERVE_BEHIND * view.kit.range),
                None => (number, forward, 0.0),
            };
            let wanted = place.relative(facing, (file as f32 - (files - 1) as f32 / 2.0) * spacing, -back);
            // It must not be across a river from the rest.
            view.reachable(view.map.ground().clamp(wanted))
        };
        let posts: Vec<Tile> = (0..brigades.len()).map(post).collect();
        let tiles: Vec<Tile> = brigades.iter().map(|brigade| brigade.tile).collect();
        let taken = brigades.iter().zip(assign(&tiles, &posts));
        Line {
            place,
            facing,
            assignments: taken.map(|(it, number)| assignment(it, posts[number], number >= forward)).collect(),
        }
    }
}

fn frontage(brigade: &Troop) -> f32 {
    (LINE_FRONT * brigade.men as f32).max(LEAST_FRONTAGE)
}

fn front(brigades: &[Troop]) -> f32 {
    brigades.iter().map(frontage).sum()
}

fn assignment(brigade: &Troop, post: Tile, is_reserve: bool) -> Assignment {
    Assignment {
        brigade: brigade.name,
        from: brigade.tile,
        points: Vec::new(),
        post,
        frontage: frontage(brigade),
        is_reserve,
    }
}

/// How much better off men in a line there are than those who come at them: in cover, in height and in what they see.
fn strength(place: Tile, facing: Bearing, front: f32, view: &Viewpoint) -> f32 {
    let (map, ground, rules) = (view.map, view.map.ground(), view.rules);
    let sample = |number: i32| {
        let right = front * (number as f32 / (SAMPLES - 1) as f32 - 0.5);
        let post = place.relative(facing, right, 0.0);
        if !ground.contains(post) || !map.connects(place, post) {
            return 0.0;
        }
        let foe = ground.clamp(post.relative(facing, 0.0, rules.assault_range * view.kit.range));
        let height = rules.height_bonus * (ground.elevation(post) - ground.elevation(foe));
        cover_about(post, foe, map) - cover_about(foe, post, map)
            + height
            + FIELD_OF_FIRE * f32::from(map.sees(post, foe))
    };
    (0..SAMPLES).map(sample).sum::<f32>() / SAMPLES as f32 + view.worth_of(view.briefing.grid().cell(place))
}
