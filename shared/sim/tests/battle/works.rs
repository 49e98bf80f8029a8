//! Mines and wire, and the engineers who clear them.

use std::{path::Path, sync::Arc};

use ares_command::{Feature, Hazard};
use ares_model::{Bearing, Element, Ground, Obstacle, ObstacleKind, Scenario, Side, Terrain, Tile, Turn};
use ares_sim::{Battle, Dump};

use crate::{
    is,
    scenes::{army, order, scenario, squad, unit},
    watch::{Watched, watch},
};

const GOAL: Tile = Tile::new(72, 25);

fn mines(y: i32, radius: i32) -> Element {
    Element::new("mines").at(Tile::new(40, y)).with("radius", radius).with("density", 0.4)
}

/// Twelve men are sent east, and a second squad after them. The enemy is one man who is walled in.
fn crossing(mut ground: Ground, mines: [Vec<Element>; 2], settings: &[&str]) -> Arc<Scenario> {
    [(78, 0), (78, 1), (79, 1)]
        .into_iter()
        .for_each(|(x, y)| ground.set_terrain(Tile::new(x, y), Terrain::Rock));
    let first = squad("r", Tile::new(12, 25), 90, 11).with_children([order("defend", GOAL)]);
    let second = squad("s", Tile::new(5, 25), 90, 4)
        .with_children([order("defend", GOAL.offset(-5, 8)).with("at-turn", 1200)]);
    let [red_mines, blue_mines] = mines;
    let red = army(
        "red",
        90,
        unit("colonel", "k", Tile::new(1, 25)).with("speed", 0).with_children([first, second]),
    );
    let blue = army("blue", 0, unit("captain", "b", Tile::new(79, 0)).with("range", 0));
    scenario(&ground, [red.with_children(red_mines), blue.with_children(blue_mines)], settings)
}

fn across(watched: &Watched) -> usize {
    let living = watched.battle.units().filter(|unit| unit.is_alive() && unit.start().side == Side::Red);
    living.filter(|unit| unit.stance().tile.x > 50).count()
}

#[test]
fn men_walk_through_their_own_mines_unharmed() {
    let watched = watch(crossing(Ground::new(80, 50), [vec![mines(25, 7)], vec![]], &[]), 0, 1700);
    assert_eq!((across(&watched), watched.count(is!(Mined))), (17, 0));
}

#[test]
fn a_minefield_is_learned_of_gone_round_and_told_to_those_who_follow() {
    for seed in 0..5 {
        let watched = watch(crossing(Ground::new(80, 50), [vec![], vec![mines(25, 7)]], &[]), seed, 1800);
        let mined: Vec<_> =
            watched.events.iter().filter(|event| is!(Mined)(&event.what)).map(|event| event.turn.0).collect();
        assert!(
            !mined.is_empty() && mined.iter().all(|&turn| turn < 1200) && across(&watched) >= 11,
            "seed {seed}: {mined:?}"
        );
        assert!(!watched.turns("s", is!(Found, from: Some(_))).is_empty());
    }
}

#[test]
fn engineers_clear_a_lane_through_a_belt_for_all_to_use() {
    let belt = || (0..8).map(|number| mines(7 * number, 5)).collect();
    let (mut with, mut without) = (0, 0);
    for seed in 0..5 {
        let watched = watch(
            crossing(Ground::new(80, 50), [vec![], belt()], &["r-1.kind=engineer", "r-2.kind=engineer"]),
            seed,
            2200,
        );
        assert!(
            watched.unit("s").mind().findings().iter().any(|it| matches!(it.feature, Feature::Lane { .. })),
            "seed {seed}"
        );
        with += across(&watched);
        without += across(&watch(crossing(Ground::new(80, 50), [vec![], belt()], &[]), seed, 2200));
    }
    assert!(with >= 70 && with > without, "{with} and {without} of 85");
}

fn wired(settings: &[&str]) -> Arc<Scenario> {
    let mut ground = Ground::new(80, 50);
    for tile in (0..50).flat_map(|y| [Tile::new(36, y), Tile::new(44, y)]) {
        ground.add_obstacle(Obstacle::new(ObstacleKind::Wire, tile, Bearing::default()));
    }
    crossing(ground, [vec![], vec![]], settings)
}

#[test]
fn only_engineers_get_a_squad_through_wire_and_others_use_the_gaps_once_told() {
    assert_eq!(across(&watch(wired(&[]), 0, 1800)), 0);
    let watched = watch(wired(&["r-3.kind=engineer"]), 0, 1800);
    assert_eq!((watched.count(is!(Cleared, what: Hazard::Wire)), across(&watched)), (2, 17));
    assert!(watched.unit("b").mind().findings().is_empty());
}

#[test]
fn a_dump_on_any_turn_of_the_work_goes_on_the_same() {
    let mut battle = Battle::new(wired(&["r-3.kind=engineer"]), 0);
    let mut whole = battle.clone();
    whole.run_until(Turn(450));
    while battle.turn() < Turn(450) {
        let mut dump = Vec::new();
        battle.write_dump(&mut dump).unwrap();
        battle = Dump::read(Path::new("dump.xml"), &dump[..]).unwrap().battle;
        battle.run_until(battle.turn() + 3);
    }
    assert!(whole.world().gaps().len() > 0);
    assert_eq!(battle.hash(), whole.hash());
}
