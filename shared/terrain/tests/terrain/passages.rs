//! What an officer asks of the ground.

use ares_model::{Ground, ObstacleKind, Terrain, Tile};
use ares_terrain::{Cost, Map};

use crate::{map_of, put};

/// A river from north to south, six tiles wide, with a bridge of each width from each of these rows down.
fn river(bridges: &[(i32, i32)]) -> Ground {
    let mut ground = Ground::new(160, 160);
    for tile in ground.tiles().filter(|tile| (77..83).contains(&tile.x)) {
        let is_bridge = bridges.iter().any(|&(row, width)| (row..row + width).contains(&tile.y));
        ground.set_terrain(tile, if is_bridge { Terrain::Bridge } else { Terrain::Water });
    }
    ground
}

fn defiles(map: &Map) -> Vec<(i32, u32)> {
    map.areas().defiles().iter().map(|defile| (defile.ends()[0].y, defile.width())).collect()
}

const WEST: Tile = Tile::new(10, 70);
const EAST: Tile = Tile::new(150, 70);

#[test]
fn each_bridge_is_one_defile_and_the_gaps_of_a_village_are_none() {
    let mut ground = river(&[(20, 1), (64, 3), (120, 8)]);
    for (x, y) in (0..5).flat_map(|x| (0..5).map(move |y| (20 + 5 * x, 20 + 5 * y))) {
        put(&mut ground, ObstacleKind::House, x, y);
    }
    assert_eq!(defiles(&map_of(ground)), [(20, 1), (64, 3), (120, 8)]);
}

#[test]
fn a_pass_between_cliffs_and_a_slanting_ford_are_defiles() {
    let mut cliffs = Ground::new(80, 80);
    for tile in cliffs.tiles().filter(|tile| (38..42).contains(&tile.x) && !(30..34).contains(&tile.y)) {
        cliffs.set_elevation(tile, 9.0);
    }
    let map = map_of(cliffs);
    let way = map.areas().ways(Tile::new(5, 5), Tile::new(75, 5)).next().unwrap();
    assert_eq!((way.defiles.len(), way.width()), (1, Some(4)));

    let mut ford = Ground::new(80, 80);
    for tile in ford.tiles().filter(|tile| (tile.x + tile.y - 80).abs() < 6 && (tile.x - tile.y).abs() > 3) {
        ford.set_terrain(tile, Terrain::Water);
    }
    assert_eq!(map_of(ford).areas().defiles().iter().map(|defile| defile.width()).collect::<Vec<_>>(), [3]);
}

#[test]
fn the_ways_over_a_river_are_its_bridges_nearest_first() {
    let map = map_of(river(&[(20, 1), (64, 3), (140, 5)]));
    let ways: Vec<_> = map.areas().ways(WEST, EAST).collect();
    assert_eq!(ways.iter().map(|way| way.width()).collect::<Vec<_>>(), [Some(3), Some(1), Some(5)]);
    assert!(ways.is_sorted_by_key(|way| way.cost) && ways.iter().all(|way| way.cost == map.cost(&way.route)));

    let mut short = map.areas().ways(WEST, EAST);
    assert!(short.next().is_some() && short.next_within(Cost(10 * Cost::TILE.0)).is_none());
    let on_one_bank: Vec<_> = map.areas().ways(WEST, Tile::new(60, 150)).map(|way| way.width()).collect();
    assert_eq!(on_one_bank, [None]);
}

#[test]
fn a_gate_that_every_way_passes_does_not_hide_the_second_bridge() {
    let mut ground = river(&[(64, 3), (110, 4)]);
    (0..160).filter(|&y| y != 70).for_each(|y| ground.set_terrain(Tile::new(30, y), Terrain::Rock));
    let map = map_of(ground);
    let widths = |way: ares_terrain::Way| way.defiles.iter().map(|defile| defile.width()).collect::<Vec<_>>();
    assert_eq!(map.areas().ways(WEST, EAST).map(widths).collect::<Vec<_>>(), [[1, 3], [1, 4]]);
}

#[test]
fn the_best_vantage_over_a_bridge_is_behind_the_sandbags_that_face_it() {
    let (mut ground, bridge) = (river(&[(64, 3)]), Tile::new(80, 65));
    put(&mut ground, ObstacleKind::Sandbags, 89, 65);
    (50..80).for_each(|y| put(&mut ground, ObstacleKind::Wall, 74, y));
    let map = map_of(ground);
    let vantages = map.vantages(bridge, 2.5, 16.0);
    assert!(
        vantages[0].tile.steps_to(Tile::new(89, 65)) == 1 && vantages[0].tile.x == 90,
        "{:?}",
        vantages[0]
    );
    assert_eq!((vantages[0].share, vantages[0].cover), (1.0, 0.6));
    assert!(
        vantages.len() > 5 && vantages.iter().all(|it| it.tile.x > 74 && it.tile.is_within(16.0, bridge))
    );
}

#[test]
fn dead_ground_lies_behind_a_ridge() {
    let mut ground = Ground::new(60, 60);
    (0..60).for_each(|y| ground.set_elevation(Tile::new(30, y), 2.0));
    let (map, eye) = (map_of(ground), Tile::new(20, 30));
    let behind = map.ground().tiles().filter(|tile| tile.x > 30 && tile.is_within(20.0, eye));
    assert!(map.dead_ground(eye, 20.0).eq(behind));
}

#[test]
fn a_gap_in_a_wall_of_any_slant_is_one_defile_and_the_way_round_is_another_way() {
    for (across, down) in [(0, 3), (1, 3), (1, 2), (2, 3), (1, 1), (-1, 1), (-1, 3), (-2, 3)] {
        let mut ground = Ground::new(260, 120);
        let x = |y: i32| 130 + (y - 60) * across / down;
        for y in (0..110).filter(|y| !(40..44).contains(y)) {
            (0..2).for_each(|aside| ground.set_terrain(Tile::new(x(y) + aside, y), Terrain::Rock));
        }
        let map = map_of(ground);
        assert!(matches!(defiles(&map)[..], [(39..=41, 3..=5)]), "{across}/{down}: {:?}", defiles(&map));
        let ways = map.areas().ways(Tile::new(x(42) - 30, 42), Tile::new(x(42) + 30, 42));
        assert_eq!(ways.map(|way| way.defiles.len()).collect::<Vec<_>>(), [1, 0], "{across}/{down}");
    }
}

#[test]
fn a_gap_in_the_wire_on_a_bridge_leaves_the_bridge_standing() {
    let mut ground = Ground::new(20, 5);
    for tile in ground.tiles().filter(|tile| (8..12).contains(&tile.x)) {
        ground.set_terrain(tile, if tile.y == 2 { Terrain::Bridge } else { Terrain::Water });
    }
    put(&mut ground, ObstacleKind::Wire, 11, 2);
    let (map, west, east) = (map_of(ground), Tile::new(0, 2), Tile::new(19, 2));
    assert!(!map.connects(west, east));
    for gap in [Tile::new(11, 2), Tile::new(12, 2)] {
        assert!(map.with_gaps([gap]).connects(west, east), "cut at {gap}");
    }
    assert_eq!(map.with_gaps([Tile::new(8, 2)]).ground().terrain(Tile::new(11, 2)), Terrain::Water);
}
