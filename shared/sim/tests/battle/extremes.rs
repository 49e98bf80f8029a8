//! Scenarios at the ends of what is allowed, each with what should come of it.

use ares_model::{Element, Ground, Side, Terrain, Tile, Turn, limits};
use ares_sim::Reason;

use crate::{
    is,
    scenes::{army, duel, order, scenario, squad, unit},
    watch::watch,
};

fn intel(tile: Tile, strength: u32) -> Element {
    Element::new("intel").at(tile).with("strength", strength)
}

#[test]
fn a_general_alone_on_a_single_tile_waits_for_the_turn_limit() {
    let alone = army("red", 0, unit("general", "g", Tile::new(0, 0)));
    let watched = watch(scenario(&Ground::new(1, 1), [alone], &[]), 0, 7000);
    assert_eq!(watched.battle.outcome().map(|outcome| outcome.reason), Some(Reason::TurnLimit));
    assert_eq!(watched.battle.turn(), Turn(6000));
}

#[test]
fn two_lone_generals_find_each_other() {
    let generals = [("red", 90, 2), ("blue", 270, 57)]
        .map(|(side, facing, x)| army(side, facing, unit("general", &side[..1], Tile::new(x, 20))));
    let watched = watch(scenario(&Ground::new(60, 40), generals, &[]), 0, 6000);
    assert_eq!(watched.battle.outcome().map(|outcome| outcome.reason), Some(Reason::Destroyed));
}

#[test]
fn a_colonel_gets_five_hundred_captains_moving_and_fighting() {
    let captains = (0..500).map(|n| unit("captain", &format!("c{n}"), Tile::new(2 + n / 50, 5 + n % 50)));
    let red = army("red", 90, unit("colonel", "k", Tile::new(0, 30)).with_children(captains));
    let blue = army("blue", 270, squad("b", Tile::new(50, 30), 270, 13));
    let armies = [red.with_children([intel(Tile::new(50, 30), 14)]), blue];
    let watched = watch(scenario(&Ground::new(70, 60), armies, &[]), 0, 1000);
    let moved = watched.battle.units().filter(|unit| unit.record().steps > 5).count();
    assert!(moved > 400 && watched.battle.alive(Side::Blue) < 14, "{moved} moved");
}

#[test]
fn armies_that_are_walled_in_never_meet() {
    let mut ground = Ground::new(40, 20);
    let centres = [Tile::new(10, 10), Tile::new(30, 10)];
    for tile in ground.tiles().filter(|tile| centres.iter().all(|centre| centre.steps_to(*tile) > 2)) {
        ground.set_terrain(tile, Terrain::Rock);
    }
    let armies = [0, 1].map(|side| {
        let squad = squad(["r", "b"][side], centres[side], 0, 9);
        army(["red", "blue"][side], 0, squad).with_children([intel(centres[1 - side], 10)])
    });
    let watched = watch(scenario(&ground, armies, &[]), 0, 2000);
    assert_eq!((watched.battle.first_contact(), watched.battle.turn()), (None, Turn(2000)));
}

#[test]
fn men_who_cannot_move_are_still_fought() {
    let watched = watch(duel(2, [8, 8], &["blue.speed=0"]), 0, 3000);
    let mut blue = watched.battle.units().filter(|unit| unit.start().side == Side::Blue);
    assert!(blue.all(|unit| unit.record().steps == 0) && watched.battle.shots_fired() > 0);
}

#[test]
fn under_a_lag_longer_than_the_battle_no_order_arrives_and_nobody_is_given_up() {
    let lags = [Side::Red, Side::Blue].map(|side| format!("{side}.lag={}", limits::TURNS));
    let watched = watch(duel(2, [8, 8], &[&lags[0], &lags[1]]), 0, 1000);
    assert!(watched.count(is!(Ordered)) > 0);
    assert_eq!((watched.count(is!(Received)), watched.count(is!(Missed, silent: true))), (0, 0));
}

#[test]
fn squads_fight_in_the_far_corner_of_the_largest_map() {
    let last = limits::MAP_SIDE - 1;
    let (west, east) = (Tile::new(last - 40, last - 3), Tile::new(last - 3, last - 3));
    let armies = [
        army("red", 90, squad("r", west, 90, 9).with_children([order("attack", east)])),
        army("blue", 270, squad("b", east, 270, 4).with_children([order("defend", east)])),
    ];
    let watched = watch(scenario(&Ground::new(last + 1, last + 1), armies, &[]), 0, 400);
    assert!(watched.count(is!(Killed)) > 0);
}
