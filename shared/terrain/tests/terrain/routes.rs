use ares_model::Direction;
use ares_terrain::{Cost, Route, line};
use pathfinding::prelude::dijkstra_all;

use super::*;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_straight_walk_is_what_its_steps_come_to(
        map in any_map(), walks in vec((any_tile(), -8..=8, -8..=8, 1_u32..5), 200),
    ) {
        for (from, east, south, tiles) in walks {
            let (to, dearest) = (from.offset(east, south), Cost(tiles * Cost::TILE.0));
            let way: Vec<Tile> = [from].into_iter().chain(line(from, to)).collect();
            let costs = way.windows(2).map(|step| {
                let direction = Direction::between(step[0], step[1]).unwrap();
                map.exits(step[0]).has(direction).then(|| map.step_cost(step[0], direction))
            });
            let taken = costs.clone().take_while(|cost| cost.is_some_and(|cost| cost <= dearest)).count();
            prop_assert_eq!(map.walk_toward(from, to, dearest), way[taken]);
            prop_assert_eq!(map.straight_cost(from, to), costs.clone().sum());
            prop_assert_eq!(map.can_walk_straight(from, to), costs.sum::<Option<Cost>>().is_some());
        }
    }

    #[test]
    fn a_route_can_be_walked_and_costs_what_dijkstras_does(
        map in any_map(), from in any_tile(), goals in vec(any_tile(), 40),
    ) {
        let steps = |&tile: &Tile| {
            let step = |exit| (tile.step(exit), u64::from(map.step_cost(tile, exit).0));
            map.exits(tile).iter().map(step).collect::<Vec<_>>()
        };
        let cheapest = dijkstra_all(&from, steps);
        for to in goals.into_iter().filter(|&to| to != from) {
            let route = map.route(from, to);
            let cost = route.as_ref().map(|route| u64::from(map.cost(route).0));
            prop_assert_eq!(cost, cheapest.get(&to).map(|way| way.1));
            let Some(route) = route else { continue };
            prop_assert_eq!((route.start(), route.end()), (from, to));
            for step in route.tiles().windows(2) {
                prop_assert!(map.exits(step[0]).iter().any(|exit| step[0].step(exit) == step[1]));
            }
        }
    }

    #[test]
    fn exits_and_regions_are_those_of_a_flood_fill(map in any_map(), from in any_tile()) {
        let (ground, max_slope) = (map.ground(), map.rules().max_slope);
        let flooded: std::collections::BTreeSet<Tile> = ground.flood(from, max_slope).collect();
        for tile in ground.tiles() {
            prop_assert_eq!(map.exits(tile), ground.exits(tile, max_slope));
            prop_assert_eq!(map.connects(from, tile), flooded.contains(&tile));
        }
    }

    #[test]
    fn no_reachable_tile_is_nearer_than_the_nearest(map in any_map(), from in any_tile(), x in -20..60, y in -20..60) {
        let goal = Tile::new(x, y);
        let reachable = map.ground().tiles().filter(|&tile| map.connects(from, tile));
        let least = reachable.map(|tile| tile.distance_squared(goal)).min();
        let found = map.nearest_reachable(from, goal);
        prop_assert_eq!(map.connects(from, found).then(|| found.distance_squared(goal)), least);
    }
}

#[test]
fn a_step_costs_its_ground_and_its_climb() {
    let mut ground = Ground::from_drawing("..== ....");
    ground.set_elevation(Tile::new(0, 1), 0.5);
    let map = map_of(ground);
    let cost = |x, y, direction| map.step_cost(Tile::new(x, y), direction);
    assert_eq!(cost(0, 0, Direction::East), Cost::TILE);
    assert_eq!(cost(0, 0, Direction::SouthEast), Cost(2786));
    assert_eq!(cost(1, 0, Direction::East).tiles(), 0.9);
    assert_eq!(cost(2, 0, Direction::East).tiles(), 0.8);
    assert_eq!(cost(0, 0, Direction::South).tiles(), 3.0);
    assert_eq!(cost(0, 1, Direction::North), Cost::TILE);
    assert_eq!(Cost(u32::MAX) + Cost::TILE, Cost(u32::MAX));
}

#[test]
fn a_march_over_open_ground_is_one_line_even_with_a_road_elsewhere() {
    let mut ground = Ground::new(400, 100);
    ground.set_terrain(Tile::new(0, 99), Terrain::Road);
    let ends = [Tile::new(3, 5), Tile::new(390, 60)];
    assert_eq!(map_of(ground).route(ends[0], ends[1]).unwrap().corners(), ends);
}

#[test]
fn routes_join_and_are_stored_as_their_corners() {
    let map = drawn(".#. .#. ...");
    let there = map.route(Tile::new(0, 0), Tile::new(2, 0)).unwrap();
    let both = there.then(&map.route(there.end(), Tile::new(2, 1)).unwrap());
    assert_eq!((both.length(), both.tiles().len()), (7.0, 8));
    assert_eq!(there.then(&Route::at(there.end())), there);
    assert_eq!(map.route(there.end(), there.end()), Some(Route::at(there.end())));

    let text = serde_json::to_string(&there).unwrap();
    assert_eq!(text, r#"["0,0","0,2","2,2","2,0"]"#);
    assert_eq!(serde_json::from_str::<Route>(&text).unwrap().tiles(), there.tiles());
    assert!(serde_json::from_str::<Route>("[]").is_err());
}
