//! Marches on the areas and crossings, set against the exact route.

use std::collections::BTreeSet;

use ares_model::{Direction, Ground, ObstacleKind, Rules, Terrain, Tile};
use ares_terrain::{Areas, Cost, Map, March, Mobility, NoToll, Route};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{any_map, any_tile, map_of, put, seeded};

const SIDE: i32 = 230;

fn any_place() -> impl Strategy<Value = Tile> {
    (0..SIDE, 0..SIDE).prop_map(|(x, y)| Tile::new(x, y))
}

/// Hills, patches of every terrain, houses, rivers with bridges, and roads.
fn any_country() -> impl Strategy<Value = Ground> {
    let hills = vec((any_place(), 10.0_f32..60.0, 0.02_f32..0.5), 0..12);
    let patches = vec((any_place(), 2.0_f32..16.0, select(Terrain::ALL)), 0..60);
    let rivers = vec((any_place(), any_place()), 0..4);
    let roads = vec((any_place(), any_place()), 0..6);
    (hills, patches, rivers, roads, vec(any_place(), 0..150)).prop_map(
        |(hills, patches, rivers, roads, houses)| {
            let mut ground = Ground::new(SIDE, SIDE);
            for tile in ground.tiles() {
                let heights =
                    hills.iter().map(|&(top, radius, slope)| slope * (radius - tile.distance(top)).max(0.0));
                ground.set_elevation(tile, heights.sum());
                if let Some(patch) = patches.iter().find(|patch| tile.is_within(patch.1, patch.0)) {
                    ground.set_terrain(tile, patch.2);
                }
            }
            for (lines, terrain) in [(rivers, Terrain::Water), (roads, Terrain::Road)] {
                for tile in lines.into_iter().flat_map(|(from, to)| ares_terrain::line(from, to)) {
                    for (east, south) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                        ground.set_terrain(ground.clamp(tile.offset(east, south)), terrain);
                    }
                }
            }
            for tile in houses.into_iter().filter(|tile| tile.x.max(tile.y) < SIDE - 3) {
                put(&mut ground, ObstacleKind::House, tile.x, tile.y);
            }
            ground
        },
    )
}

fn assert_walkable(route: &Route, from: Tile, to: Tile, map: &Map) {
    assert_eq!((route.start(), route.end()), (from, to));
    for step in route.tiles().windows(2) {
        assert!(map.exits(step[0]).has(Direction::between(step[0], step[1]).unwrap()), "{step:?}");
    }
}

fn on_foot() -> Mobility {
    Mobility::on_foot(&Rules::default())
}

/// Dijkstra's search, with the toll on each tile that is entered.
fn cheapest(map: &Map, from: Tile, to: Tile, toll: impl Fn(Tile) -> Cost) -> u32 {
    let toll = &toll;
    let steps = |&tile: &Tile| {
        map.exits(tile)
            .iter()
            .map(move |exit| (tile.step(exit), map.step_cost(tile, exit).0 + toll(tile.step(exit)).0))
    };
    pathfinding::prelude::dijkstra(&from, steps, |&tile| tile == to).unwrap().1
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn a_march_is_within_5_per_cent_of_the_cheapest_on_average_and_15_at_worst(
        ground in any_country(), pairs in vec((any_place(), any_place()), 40),
    ) {
        let (map, mut excesses) = (map_of(ground), Vec::new());
        for (from, to) in pairs {
            let march = map.areas().route(from, to, &NoToll);
            prop_assert_eq!(march.is_some(), map.connects(from, to) || from == to);
            if let Some((march, exact)) = march.zip(map.route(from, to)).filter(|_| from != to) {
                assert_walkable(&march, from, to, &map);
                let (estimate, cost) = (map.areas().estimate(from, to, &NoToll).unwrap().tiles(), map.cost(&exact).tiles());
                prop_assert!((0.99 * cost..1.2 * cost + 16.0).contains(&estimate), "{estimate} for {cost}");
                excesses.push(f64::from(map.cost(&march).0) / f64::from(map.cost(&exact).0) - 1.0);
            }
        }
        prop_assert!(excesses.iter().all(|excess| (0.0..=0.15).contains(excess)), "{excesses:?}");
        prop_assert!(excesses.iter().sum::<f64>() <= 0.05 * excesses.len() as f64);
    }

    #[test]
    fn pieces_join_up_to_the_whole_march_and_none_is_long(ground in any_country(), from in any_place(), to in any_place()) {
        let map = map_of(ground);
        let (mut march, mut walked) = (March::new(from, to), Route::at(from));
        while let Some(piece) = map.areas().next_piece(&mut march, &NoToll) {
            prop_assert!(piece.start() == walked.end() && (piece.corners().len() == 2 || piece.tiles().len() < 200));
            walked = walked.then(&piece);
            march = serde_json::from_str(&serde_json::to_string(&march).unwrap()).unwrap();
        }
        prop_assert_eq!(march.is_over().then_some(walked), map.areas().route(from, to, &NoToll));
    }

    #[test]
    fn a_mended_graph_is_the_one_that_would_be_made_afresh(
        mut ground in any_country(), changes in vec((any_place(), 1..40, select(Terrain::ALL)), 6),
        pairs in vec((any_place(), any_place()), 12), clearance in 0_u8..2,
    ) {
        let mobility = on_foot().with_clearance(clearance);
        let mut areas = Areas::new(&ground, mobility);
        for (start, length, terrain) in changes {
            for tile in (0..length).flat_map(|step| (0..3).map(move |aside| start.offset(step, aside))) {
                let tile = ground.clamp(tile);
                ground.set_terrain(tile, terrain);
                areas.mend(&ground, tile);
            }
        }
        let fresh = Areas::new(&ground, mobility);
        prop_assert!(areas.crossings().eq(fresh.crossings()));
        for (from, to) in pairs {
            let [a, b] = [&areas, &fresh].map(|it| it.route(from, to, &NoToll).map(|route| fresh.cost(&route).tiles()));
            prop_assert_eq!(a.is_some(), b.is_some());
            prop_assert!(a.zip(b).is_none_or(|(a, b)| (a - b).abs() <= 0.06 * b), "{a:?} and {b:?}");
        }
    }

    #[test]
    fn a_toll_is_weighed_against_the_way_round(
        ground in any_country(), from in any_place(), to in any_place(), radius in 8.0_f32..40.0, dearness in 1_u32..6,
    ) {
        let map = map_of(ground);
        prop_assume!(map.connects(from, to));
        let danger = from.toward(to, from.distance(to) / 2.0);
        let toll = |tile: Tile| Cost(if tile.is_within(radius, danger) { dearness * Cost::TILE.0 } else { 0 });
        let route = map.areas().route(from, to, &toll).unwrap();
        assert_walkable(&route, from, to, &map);
        let paid = map.cost(&route) + route.tiles()[1..].iter().map(|&tile| toll(tile)).sum();
        prop_assert!(f64::from(paid.0) <= 1.15 * f64::from(cheapest(&map, from, to, toll)));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn on_any_ground_and_under_any_rules_a_way_is_found_if_there_is_one(map in any_map(), pairs in vec((any_tile(), any_tile()), 30)) {
        for (from, to) in pairs.into_iter().filter(|(from, to)| from != to) {
            prop_assert_eq!(map.areas().ways(from, to).next().is_some(), map.connects(from, to));
            let (route, rough) = (map.areas().route(from, to, &NoToll), map.areas().rough_route(from, to));
            prop_assert_eq!(route.is_some(), rough.is_some());
            route.iter().chain(&rough).for_each(|route| assert_walkable(route, from, to, &map));
            // These are all short, and so exact.
            prop_assert_eq!(route.map(|route| map.cost(&route)), map.route(from, to).map(|route| map.cost(&route)));
        }
    }

    #[test]
    fn the_areas_hold_every_tile_that_can_be_left_and_none_spans_two_regions(map in any_map()) {
        let areas: Vec<Vec<Tile>> = map.areas().tiles().collect();
        prop_assert!(areas.iter().all(|area| area.iter().all(|&tile| map.connects(tile, area[0]))));
        let walkable: BTreeSet<Tile> = map.ground().tiles().filter(|&tile| map.exits(tile).iter().count() > 0).collect();
        prop_assert_eq!(areas.into_iter().flatten().collect::<BTreeSet<_>>(), walkable);
        prop_assert!(Areas::new(map.ground(), Mobility::on_foot(map.rules())).crossings().eq(map.areas().crossings()));
    }
}

#[test]
fn a_march_over_a_plain_keeps_near_the_straight_line() {
    let mut ground = Ground::new(600, 300);
    (5..600)
        .step_by(23)
        .for_each(|x| (5..290).step_by(19).for_each(|y| put(&mut ground, ObstacleKind::House, x, y)));
    let (map, from, to) = (map_of(ground), Tile::new(2, 40), Tile::new(597, 260));
    let route = map.areas().route(from, to, &NoToll).unwrap();
    let aside = |tile: &Tile| (from.distance(*tile) + tile.distance(to)) / from.distance(to);
    // Going diagonally first and then straight would cost the same, and come to 1.08.
    assert!(route.corners().len() > 2 && route.tiles().iter().all(|tile| aside(tile) < 1.02), "{route:?}");
}

#[test]
fn wheels_keep_to_the_road_and_out_of_narrow_gaps() {
    let mut ground = Ground::new(200, 90);
    for tile in ground.tiles().filter(|tile| (90..110).contains(&tile.x)) {
        let terrain = match tile.y {
            44 | 45 => Terrain::Open,
            70..=72 => Terrain::Road,
            _ => Terrain::Forest,
        };
        ground.set_terrain(tile, terrain);
    }
    let wheels = on_foot().with_speed(Terrain::Forest, 0.0).with_speed(Terrain::Road, 3.0);
    let row_at_the_wood = |mobility: Mobility| {
        let route = Areas::new(&ground, mobility).route(Tile::new(10, 40), Tile::new(190, 40), &NoToll)?;
        route.tiles().iter().find(|tile| tile.x == 100).map(|tile| tile.y)
    };
    assert!(matches!(row_at_the_wood(wheels), Some(44 | 45)));
    assert_eq!(row_at_the_wood(wheels.with_clearance(1)), Some(71));
    assert_eq!(row_at_the_wood(wheels.with_clearance(2)), None);
}

#[test]
fn a_march_goes_round_a_bridge_that_falls_and_takes_one_that_is_built() {
    let mut ground = Ground::new(400, 200);
    (0..200)
        .filter(|y| ![100, 190].contains(y))
        .for_each(|y| ground.set_terrain(Tile::new(300, y), Terrain::Water));
    let (mut areas, from, to) = (Areas::new(&ground, on_foot()), Tile::new(5, 90), Tile::new(395, 90));
    let mut march = March::new(from, to);
    let mut walked = areas.next_piece(&mut march, &NoToll).unwrap();
    ground.set_terrain(Tile::new(300, 100), Terrain::Water);
    areas.mend(&ground, Tile::new(300, 100));
    while let Some(piece) = areas.next_piece(&mut march, &NoToll) {
        walked = walked.then(&piece);
    }
    assert!(walked.end() == to && walked.tiles().contains(&Tile::new(300, 190)));

    ground.set_terrain(Tile::new(300, 40), Terrain::Bridge);
    areas.mend(&ground, Tile::new(300, 40));
    assert!(areas.route(from, to, &NoToll).unwrap().tiles().contains(&Tile::new(300, 40)));
}

#[test]
fn a_map_of_one_tile_or_one_row_has_areas_too() {
    for (width, height) in [(1, 1), (100, 1), (1, 100), (2, 2)] {
        let (map, last) = (map_of(Ground::new(width, height)), Tile::new(width - 1, height - 1));
        assert_eq!(map.areas().route(Tile::new(0, 0), last, &NoToll).map(|route| route.end()), Some(last));
        for outside in [Tile::new(-1, 0), Tile::new(i32::MAX, i32::MIN)] {
            assert_eq!(map.areas().route(outside, last, &NoToll), None);
            assert_eq!(map.areas().route(outside, outside, &NoToll), None);
            assert_eq!(map.areas().ways(last, outside).count(), 0);
            assert_eq!(
                (map.vantages(outside, 3.0, 9.0).len(), map.dead_ground(outside, 9.0).count()),
                (0, 0)
            );
        }
    }
}
