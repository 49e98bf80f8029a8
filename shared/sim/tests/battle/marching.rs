//! Long marches, which are given out a stage at a time.

use std::{collections::BTreeSet, path::Path};

use ares_model::{Element, Ground, Terrain, Tile, Turn};
use ares_sim::{Battle, Dump};

use crate::{
    is,
    scenes::{Dice, army, country, order, scenario, squad, unit},
    watch::{Watched, watch},
};

fn longest_route(battle: &Battle) -> usize {
    let plans = battle.units().filter_map(|unit| unit.mind().plan());
    plans.flat_map(|plan| plan.routes()).map(|route| route.tiles().len()).max().unwrap_or(0)
}

fn is_formed_up(watched: &Watched, captain: &str, goal: Tile) -> bool {
    watched.squad_tiles(captain).iter().all(|tile| tile.is_within(6.0, goal))
}

#[test]
fn a_squad_crosses_a_large_map_together_and_with_no_halt_between_stages() {
    for (seed, lag, grunts) in [(0, 1, 11), (1, 3, 11), (2, 3, 1), (3, 40, 1), (4, 120, 1)] {
        let ground = country(700, 90, 16, &mut Dice::new(seed));
        let (from, goal) = (Tile::new(10, 20), Tile::new(690, 70));
        let top =
            squad("a", from, 90, grunts).with("move-formation", "wedge").with_children([order("move", goal)]);
        let mut watched = watch(
            scenario(&ground, [army("red", 90, top).with("speed", 0.5).with("lag", lag)], &[]),
            seed,
            0,
        );
        let map = watched.battle.world().map();
        let best = map.cost(&map.route(from, goal).unwrap()).tiles() / 0.5;
        let (mut longest, mut widest) = (0, 0);
        while !is_formed_up(&watched, "a", goal) && (watched.battle.turn().0 as f32) < 2.0 * best {
            watched.go_on(5);
            longest = longest.max(longest_route(&watched.battle));
            let tiles = watched.squad_tiles("a");
            widest = tiles.iter().map(|tile| tile.steps_to(tiles[0])).fold(widest, i32::max);
        }
        // A party keeps to nine tenths of its speed, and sets out when all have heard. A large one waits for stragglers.
        let turns = watched.battle.turn().0 - lag;
        assert!(
            (turns as f32) < if grunts == 1 { 1.16 } else { 1.3 } * best,
            "seed {seed}: {turns} turns for {best}"
        );
        assert!(
            longest < 200 + 3 * lag as usize && widest < 16,
            "seed {seed}: {longest} tiles, {widest} apart"
        );
        assert_eq!(watched.turns("a", is!(Ordered)).len(), grunts as usize, "each man is ordered once");
    }
}

/// One corridor, three tiles wide, that winds from the north-west corner down the whole map.
fn serpent(side: i32) -> Ground {
    let mut ground = Ground::new(side, side);
    for tile in ground.tiles().filter(|tile| tile.y % 4 == 3 && tile.y > 8) {
        let gap = if tile.y % 8 == 3 { side - 3..side } else { 0..3 };
        if !gap.contains(&tile.x) {
            ground.set_terrain(tile, Terrain::Rock);
        }
    }
    ground
}

fn in_a_maze(side: i32) -> (Watched, Tile) {
    let goal = Tile::new(side / 2, side - 3);
    let top = squad("a", Tile::new(8, 4), 90, 9).with_children([order("move", goal)]);
    (watch(scenario(&serpent(side), [army("red", 90, top).with("speed", 1)], &[]), 0, 0), goal)
}

#[test]
fn a_squad_gets_through_a_maze_that_is_longer_than_its_plan() {
    let (mut watched, goal) = in_a_maze(140);
    for _ in 0..65 {
        watched.go_on(100);
        assert!(longest_route(&watched.battle) < 700);
    }
    assert!(is_formed_up(&watched, "a", goal), "{:?}", watched.squad_tiles("a"));
}

#[test]
fn the_state_of_a_march_does_not_grow_with_its_length_and_goes_on_from_a_dump() {
    let state_bytes = |side: i32| {
        let (mut battle, mut dump) = (in_a_maze(side).0.battle, Vec::new());
        battle.run_until(Turn(400));
        battle.write_dump(&mut dump).unwrap();
        let mut read = Dump::read(Path::new("dump.xml"), &dump[..]).unwrap().battle;
        [&mut battle, &mut read].into_iter().for_each(|battle| battle.run_until(Turn(900)));
        assert_eq!(battle.hash(), read.hash());
        let dump = String::from_utf8(dump).unwrap();
        dump.len() - dump.find("<unit ").unwrap()
    };
    // The second way is 25 times as long.
    let (short, long) = (state_bytes(160), state_bytes(800));
    assert!(long < short + short / 2, "{short} and {long} bytes");
}

#[test]
fn a_long_patrol_goes_back_to_where_it_began() {
    let (from, far) = (Tile::new(10, 40), Tile::new(290, 40));
    let top = squad("a", from, 90, 4).with_children([order("patrol", far)]);
    let ground = country(300, 80, 16, &mut Dice::new(5));
    let watched = watch(scenario(&ground, [army("red", 90, top).with("speed", 1)], &[]), 0, 1200);
    let ends = watched.squad_tracks("a")[0]
        .iter()
        .filter_map(|tile| [from, far].into_iter().find(|end| end.is_within(4.0, *tile)));
    let mut ends: Vec<Tile> = ends.collect();
    ends.dedup();
    assert_eq!(ends[..4], [from, far, from, far]);
}

/// With a bridge for one man abreast in each of these rows.
fn river(bridges: &[i32]) -> Ground {
    let mut ground = Ground::new(200, 200);
    for tile in ground.tiles().filter(|tile| (97..103).contains(&tile.x)) {
        ground.set_terrain(tile, if bridges.contains(&tile.y) { Terrain::Bridge } else { Terrain::Water });
    }
    ground
}

/// The bridges that a brigade uses, by their rows, and the turn when its last man is over the river.
fn cross(squads: i32, bridges: &[i32]) -> (BTreeSet<i32>, u32) {
    let ground = river(bridges);
    let brigade: Vec<Element> = (0..squads)
        .map(|it| squad(&format!("s{it}"), Tile::new(40 - 6 * (it / 4), 90 + 7 * (it % 4)), 90, 13))
        .collect();
    let top = unit("colonel", "k", Tile::new(5, 100))
        .with_children(brigade)
        .with_children([order("move", Tile::new(165, 100))]);
    let mut watched = watch(scenario(&ground, [army("red", 90, top)], &[]), 1, 0);
    let names: Vec<String> = (0..squads).map(|it| format!("s{it}")).collect();
    while names.iter().flat_map(|name| watched.squad_tiles(name)).any(|tile| tile.x < 103) {
        assert!(watched.battle.turn() < Turn(4000));
        watched.go_on(10);
    }
    let tracks = names.iter().flat_map(|name| watched.squad_tracks(name));
    (tracks.flatten().filter(|tile| tile.x == 100).map(|tile| tile.y).collect(), watched.battle.turn().0)
}

#[test]
fn a_brigade_takes_a_second_bridge_only_when_that_is_quicker_than_the_queue() {
    let (alone, shared) = (cross(12, &[100]), cross(12, &[100, 150]));
    assert_eq!(shared.0, BTreeSet::from([100, 150]));
    assert!((shared.1 as f32) < 0.85 * alone.1 as f32, "{shared:?} and {alone:?}");
    assert_eq!(cross(2, &[100, 150]).0, BTreeSet::from([100]));
}

#[test]
fn a_general_who_attacks_over_a_river_uses_more_than_one_bridge() {
    let brigade = |k: i32| {
        let squads = (0..2).map(|c| squad(&format!("s{k}x{c}"), Tile::new(40 - 8 * c, 80 + 10 * k), 90, 13));
        unit("colonel", &format!("k{k}"), Tile::new(20, 80 + 10 * k)).with_children(squads)
    };
    let red = army("red", 90, unit("general", "g", Tile::new(5, 100)).with_children((0..5).map(brigade)))
        .with_children([Element::new("intel").at(Tile::new(190, 100)).with("strength", 1)]);
    let blue = army("blue", 270, unit("captain", "b", Tile::new(190, 100)).with("speed", 0));
    let watched = watch(scenario(&river(&[100, 150]), [red, blue], &[]), 1, 700);
    let tiles = watched.battle.units().flat_map(|unit| watched.squad_tracks(&unit.start().id)).flatten();
    assert_eq!(
        tiles.filter(|tile| tile.x == 100).map(|tile| tile.y).collect::<BTreeSet<_>>(),
        [100, 150].into()
    );
}

fn by_way_of(kind: &str, points: &[Tile], goal: Tile) -> Element {
    order(kind, goal).with_children(points.iter().map(|&point| Element::new("point").at(point)))
}

#[test]
fn a_march_that_comes_back_on_itself_goes_on_to_its_end() {
    let (west, east, goal) = (Tile::new(6, 10), Tile::new(190, 10), Tile::new(6, 25));
    let lap = [(20, 5), (40, 5), (40, 25), (20, 25)].map(|(x, y)| Tile::new(x, y));
    for points in [vec![east, west, east], lap.repeat(9)] {
        let top = squad("a", west, 90, 5).with_children([by_way_of("move", &points, goal)]);
        let watched =
            watch(scenario(&Ground::new(200, 32), [army("red", 90, top).with("speed", 0.5)], &[]), 0, 2400);
        assert!(is_formed_up(&watched, "a", goal), "{:?}", watched.squad_tiles("a"));
        assert!(watched.unit("a").record().steps > 650);
    }
}

#[test]
fn a_man_who_is_far_too_slow_is_left_behind_and_stops_nobody() {
    let (ground, goal) = (country(600, 60, 16, &mut Dice::new(1)), Tile::new(590, 30));
    for setting in ["a-3.speed=0", "a-3.speed=0.05", "a.speed=0", "a.speed=0.05"] {
        let top = squad("a", Tile::new(10, 30), 90, 7).with_children([order("move", goal)]);
        let watched =
            watch(scenario(&ground, [army("red", 90, top).with("speed", 0.5)], &[setting]), 0, 1700);
        assert_eq!(
            watched.squad_tiles("a").iter().filter(|tile| tile.is_within(8.0, goal)).count(),
            7,
            "{setting}"
        );
    }
}

#[test]
fn after_a_fight_a_squad_does_not_go_back_to_points_that_it_has_passed() {
    let mut ground = Ground::new(260, 60);
    let pond = Tile::new(50, 30);
    ground
        .tiles()
        .filter(|tile| tile.is_within(9.0, pond))
        .for_each(|tile| ground.set_terrain(tile, Terrain::Water));
    for points in [vec![pond], (35..50).map(|x| Tile::new(2 * x, 10)).collect()] {
        let top = squad("a", Tile::new(10, 30), 90, 9).with_children([by_way_of(
            "attack",
            &points,
            Tile::new(250, 30),
        )]);
        let post = |id: &str, x: i32, y: i32| unit("captain", id, Tile::new(x, y));
        let blue = unit("colonel", "k", Tile::new(1, 59)).with_children([post("b", 170, 22)]);
        let armies = [
            army("red", 90, top).with("speed", 0.6),
            army("blue", 0, blue).with("speed", 0).with("range", 0).with("fov", 1),
        ];
        let watched = watch(scenario(&ground, armies, &["red.sight=14"]), 0, 1000);
        let track = watched.squad_tracks("a")[0];
        let beyond = track.iter().position(|tile| tile.x > 150).unwrap();
        assert!(
            !watched.unit("b").is_alive()
                && track[beyond..]
                    .iter()
                    .find(|tile| !(130..240).contains(&tile.x))
                    .is_some_and(|tile| tile.x == 240)
        );
    }
}

#[test]
fn squads_that_are_sent_to_one_place_come_to_rest() {
    let goal = Tile::new(40, 30);
    let squads = (0..5).map(|it| {
        squad(&format!("s{it}"), Tile::new(10, 10 + 10 * it), 90, 13).with_children([order("move", goal)])
    });
    let top = unit("colonel", "k", Tile::new(1, 1)).with_children(squads);
    let mut watched = watch(scenario(&Ground::new(60, 60), [army("red", 90, top)], &[]), 0, 1200);
    let steps = |watched: &Watched| watched.battle.units().map(|unit| unit.record().steps).sum::<u32>();
    let before = steps(&watched);
    watched.go_on(100);
    assert_eq!(steps(&watched), before);
}

#[test]
fn a_lag_for_each_tile_delays_a_squad_by_its_own_size_and_not_by_the_maps() {
    let orders = [order("move", Tile::new(20, 10)), order("move", Tile::new(20, 20))];
    let red =
        army("red", 90, squad("a", Tile::new(10, 10), 90, 4).with_children(orders)).with("lag-per-tile", 2);
    let watched = watch(scenario(&Ground::new(1000, 30), [red], &[]), 0, 200);
    assert!(is_formed_up(&watched, "a", Tile::new(20, 22)), "{:?}", watched.squad_tiles("a"));
}
