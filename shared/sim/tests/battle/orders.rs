//! Orders from the author, and from the user.

use ares_command::Order;
use ares_model::{Element, Ground, OrderKind, Tile};

use crate::{
    is,
    scenes::{army, order, scenario, squad, unit},
    watch::{Watched, watch},
};

const START: Tile = Tile::new(10, 10);

fn alone(top: Element, turns: u32) -> Watched {
    watch(scenario(&Ground::new(90, 90), [army("red", 90, top).with("speed", 0.5)], &[]), 0, turns)
}

fn point(x: i32, y: i32) -> Element {
    Element::new("point").at(Tile::new(x, y))
}

/// Which of the places the Captain came to, in turn.
fn visits(watched: &Watched, captain: &str, places: &[Tile], radius: f32) -> Vec<usize> {
    let track = watched.squad_tracks(captain)[0];
    let mut visits: Vec<usize> = track
        .iter()
        .filter_map(|tile| places.iter().position(|place| place.is_within(radius, *tile)))
        .collect();
    visits.dedup();
    visits
}

#[test]
fn orders_are_carried_out_in_sequence_and_not_before_their_turn() {
    let places = [Tile::new(40, 10), Tile::new(40, 40), Tile::new(10, 60)];
    let orders = [
        order("move", places[1]).with("at-turn", 100).with_children([point(40, 10)]),
        order("move", places[2]),
    ];
    let watched = alone(squad("a", START, 90, 5).with_children(orders), 500);
    assert_eq!(watched.turns("a", is!(Ordered))[0], 100);
    assert_eq!(visits(&watched, "a", &places, 1.0), [0, 1, 2]);
}

#[test]
fn a_patrol_goes_round_until_its_turn() {
    let (places, home) = ([Tile::new(30, 10), Tile::new(30, 30), Tile::new(10, 30)], Tile::new(70, 70));
    let patrol = order("patrol", places[2]).with("until", 560).with_children([point(30, 10), point(30, 30)]);
    let watched = alone(squad("a", START, 90, 3).with_children([patrol, order("defend", home)]), 900);
    assert_eq!(visits(&watched, "a", &places, 1.0)[..7], [0, 1, 2, 0, 1, 2, 0]);
    assert_eq!(watched.unit("a").stance().tile, home);

    let to_and_fro = alone(squad("a", START, 90, 3).with_children([order("patrol", places[0])]), 400);
    assert_eq!(visits(&to_and_fro, "a", &[START, places[0]], 1.0)[..5], [0, 1, 0, 1, 0]);
}

#[test]
fn a_point_that_cannot_be_reached_is_a_failure_too() {
    let ground = Ground::from_drawing(&format!("{} ", ".".repeat(30) + "~.....").repeat(30));
    let squad = squad("a", START, 90, 3)
        .with_children([order("move", Tile::new(10, 25)).with_children([point(34, 15)])]);
    let watched = watch(scenario(&ground, [army("red", 90, squad)], &[]), 0, 400);
    assert_eq!((watched.count(is!(Failed)), watched.unit("a").stance().tile), (1, Tile::new(10, 25)));
}

#[test]
fn a_march_that_is_cut_short_stops() {
    let watched = alone(
        squad("a", START, 90, 5).with_children([order("move", Tile::new(85, 10)).with("until", 50)]),
        400,
    );
    assert!(watched.squad_tiles("a").iter().all(|tile| (24..40).contains(&tile.x)));
}

#[test]
fn an_order_to_a_general_moves_the_whole_army_by_way_of_its_points() {
    let brigade = |id: &str, y| {
        unit("colonel", id, Tile::new(4, y)).with_children([squad(
            &format!("{id}c"),
            Tile::new(12, y),
            90,
            4,
        )])
    };
    let goal = Tile::new(20, 70);
    let general = unit("general", "g", Tile::new(1, 15)).with_children([
        order("move", goal).with_children([point(70, 30)]),
        brigade("k", 8),
        brigade("l", 22),
    ]);
    let watched = alone(general, 900);
    assert!(watched.battle.units().all(|unit| unit.stance().tile.is_within(18.0, goal)));
    assert_eq!(visits(&watched, "kc", &[Tile::new(70, 30)], 6.0), [0]);
}

fn with_passer_by(red: Element, turns: u32) -> Watched {
    let blue = squad("b", Tile::new(85, 30), 270, 2).with_children([order("move", Tile::new(5, 30))]);
    watch(
        scenario(&Ground::new(90, 90), [army("red", 90, red), army("blue", 270, blue).with("range", 0)], &[]),
        0,
        turns,
    )
}

#[test]
fn an_ambush_waits_for_contact() {
    let (post, next) = (Tile::new(30, 40), Tile::new(30, 85));
    let watched = with_passer_by(
        squad("a", post, 90, 3)
            .with_children([order("defend", post).with("until", "contact"), order("move", next)]),
        400,
    );
    let contact = watched.battle.first_contact().unwrap().0;
    assert!(
        contact > 100
            && (contact..contact + 15).contains(&watched.turns("a", is!(Ordered, order: OrderKind::Move))[0])
    );
}

#[test]
fn a_move_seeks_no_fight_and_an_attack_does() {
    let fights = |kind| {
        with_passer_by(
            squad("a", Tile::new(5, 48), 90, 6).with_children([order(kind, Tile::new(85, 48))]),
            300,
        )
        .choices("a")
        .len()
    };
    assert_eq!(fights("move"), 0);
    assert!(fights("attack") > 0);
}

#[test]
fn the_users_order_comes_first_takes_the_lag_and_can_be_taken_back() {
    let (authored, given) = (Tile::new(80, 10), Tile::new(20, 50));
    let mut watched = alone(squad("a", START, 90, 5).with_children([order("move", authored)]), 10);
    assert!(!watched.battle.give_order(watched.id("a-1"), Some(Order::new(OrderKind::Move, given))));
    assert!(watched.battle.give_order(watched.id("a"), Some(Order::new(OrderKind::Move, given))));
    watched.go_on(300);
    assert_eq!(watched.turns("a", is!(Received)), [13]);
    assert_eq!(watched.unit("a").stance().tile, given);
    watched.battle.give_order(watched.id("a"), None);
    watched.go_on(300);
    assert_eq!(watched.unit("a").stance().tile, authored);
}

#[test]
fn the_first_few_seen_of_a_rumoured_host_draw_only_the_brigades_near_them() {
    let brigade = |number: i32| {
        let tile = Tile::new(20 + 18 * number, 70);
        unit("colonel", &format!("k{number}"), tile.offset(0, 5)).with_children([squad(
            &format!("c{number}"),
            tile,
            0,
            12,
        )])
    };
    let general = unit("general", "g", Tile::new(155, 79)).with_children((0..16).map(brigade));
    let intel = Element::new("intel").at(Tile::new(155, 20)).with("strength", 100);
    let outpost = army("blue", 180, squad("b", Tile::new(20, 50), 180, 2)).with("speed", 0).with("range", 0);
    let armies = [army("red", 0, general).with("range", 0).with_children([intel]), outpost];
    let watched = watch(scenario(&Ground::new(310, 80), armies, &[]), 0, 100);
    let goal = |colonel: &str| watched.unit(colonel).mind().order().unwrap().0.tile;
    assert!(goal("k0").is_within(8.0, Tile::new(20, 50)), "{}", goal("k0"));
    assert!(goal("k15").x > 200, "{}", goal("k15"));
}
