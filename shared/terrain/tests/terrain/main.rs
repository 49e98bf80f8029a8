//! The map's answers, set against plain slow ways of finding the same.

mod areas;
mod formations;
mod passages;
mod routes;
mod sight;

use ares_model::{Bearing, Ground, Obstacle, ObstacleKind, Rules, Terrain, Tile};
use ares_terrain::Map;
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn map_of(ground: Ground) -> Map {
    Map::new(ground.into(), &Rules::default())
}

fn drawn(drawing: &str) -> Map {
    map_of(Ground::from_drawing(drawing))
}

fn put(ground: &mut Ground, kind: ObstacleKind, x: i32, y: i32) {
    assert!(ground.add_obstacle(Obstacle::new(kind, Tile::new(x, y), Bearing::new(0))));
}

const WIDTH: i32 = 40;
const HEIGHT: i32 = 33;

fn any_tile() -> impl Strategy<Value = Tile> {
    (0..WIDTH, 0..HEIGHT).prop_map(|(x, y)| Tile::new(x, y))
}

/// Patches of terrain, plateaus, cones and obstacles, with plain ground between unless a wide hill covers it.
fn any_map() -> impl Strategy<Value = Map> {
    let patches = vec((any_tile(), 0..9, 0..9, select(Terrain::ALL)), 0..25);
    let specks = vec(any_tile(), 0..120);
    let hills = vec((any_tile(), prop_oneof![3 => 1..9, 1 => 20..40], -2.5_f32..2.5, any::<bool>()), 0..4);
    let obstacles = vec((any_tile(), select(ObstacleKind::ALL)), 0..8);
    let rules =
        (0.01_f32..10.0, 0.01_f32..2.0, select(&[0.0, 4.0, 1000.0]), select(&[0.3, 1.0]), any::<bool>());
    (patches, specks, hills, obstacles, rules).prop_map(|(patches, specks, hills, obstacles, odd)| {
        let mut ground = Ground::new(WIDTH, HEIGHT);
        for tile in ground.tiles() {
            for &(corner, width, height, terrain) in &patches {
                if (0..=width).contains(&(tile.x - corner.x)) && (0..=height).contains(&(tile.y - corner.y)) {
                    ground.set_terrain(tile, terrain);
                }
            }
            for &(top, radius, rise, is_flat) in hills.iter().filter(|hill| tile.steps_to(hill.0) <= hill.1) {
                let times = if is_flat { 1.0 } else { radius as f32 - tile.distance(top) };
                ground.set_elevation(tile, rise * times);
            }
        }
        for tile in specks {
            ground.set_terrain(tile, Terrain::Rock);
        }
        for (tile, kind) in obstacles {
            ground.add_obstacle(Obstacle::new(kind, tile, Bearing::new(0)));
        }
        let mut rules = Rules::default();
        if odd.4 {
            (rules.road_speed, rules.rough_speed, rules.climb_cost, rules.max_slope) =
                (odd.0, odd.1, odd.2, odd.3);
        }
        Map::new(ground.into(), &rules)
    })
}

fn half_turn(tile: Tile) -> Tile {
    Tile::new(WIDTH - 1 - tile.x, HEIGHT - 1 - tile.y)
}

fn half_turned(map: &Map) -> Map {
    let mut ground = Ground::new(WIDTH, HEIGHT);
    for tile in ground.tiles() {
        ground.set_terrain(half_turn(tile), map.ground().terrain(tile));
        ground.set_elevation(half_turn(tile), map.ground().elevation(tile));
    }
    for obstacle in map.ground().obstacles() {
        let corner = half_turn(obstacle.footprint().last().unwrap());
        put(&mut ground, obstacle.kind, corner.x, corner.y);
    }
    Map::new(ground.into(), map.rules())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_half_turn_of_the_map_turns_every_answer(
        map in any_map(), pairs in vec((any_tile(), any_tile(), 0..360), 30),
    ) {
        let twin = half_turned(&map);
        let turned = |tiles: &[Tile]| tiles.iter().copied().map(half_turn).collect::<Vec<_>>();
        let slots = ares_terrain::slots(None, 14);
        for (a, b, degrees) in pairs {
            let (c, d) = (half_turn(a), half_turn(b));
            prop_assert_eq!(map.route(a, b).map(|r| turned(r.tiles())), twin.route(c, d).map(|r| r.tiles().to_vec()));
            prop_assert_eq!(half_turn(map.nearest_reachable(a, b)), twin.nearest_reachable(c, d));
            prop_assert_eq!((map.sees(a, b), map.cover(a, b)), (twin.sees(c, d), twin.cover(c, d)));
            let facing = Bearing::new(degrees);
            prop_assert_eq!(turned(&map.places(a, facing, &slots)), twin.places(c, facing.turned(180), &slots));
        }
    }
}

#[test]
fn off_the_map_nobody_stands_walks_or_sees() {
    let mut ground = Ground::new(3, 3);
    put(&mut ground, ObstacleKind::Shrub, 0, 0);
    let (map, inside) = (map_of(ground), Tile::new(2, 2));
    for (x, y) in [(-1, 0), (3, 1), (0, 3), (i32::MAX, i32::MIN), (i32::MIN, i32::MIN)] {
        let outside = Tile::new(x, y);
        for (a, b) in [(inside, outside), (outside, inside), (outside, outside)] {
            assert!(!map.sees(a, b) && !map.connects(a, b));
            assert_eq!((map.route(a, b), map.straight_cost(a, b), map.cover(a, b)), (None, None, 0.0));
        }
        assert_eq!(map.exits(outside).iter().count(), 0);
        assert_eq!(map.step_cost(outside, ares_model::Direction::East).0, u32::MAX);
        assert_eq!(map.nearest_reachable(inside, outside), map.ground().clamp(outside));
        assert_eq!(map.nearest_reachable(outside, inside), outside);
        assert_eq!(map.places(outside, Bearing::new(0), &ares_terrain::slots(None, 2)), [outside; 2]);
    }
}
