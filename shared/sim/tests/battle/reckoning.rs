//! What an officer's estimates go by, and how he counts the enemy.

use std::sync::Arc;

use ares_command::{Choice, Decider, Deliberation, Happening, Matter};
use ares_model::{Element, Ground, Rank, Side, Terrain, Tile, Turn};
use ares_sim::Battle;
use rayon::prelude::*;

use crate::{
    is,
    oddities::odd_scenario,
    scenes::{armies, army, duel, order, scenario, squad, unit},
    watch::{Watched, watch},
};

fn decisions<'a>(watched: &'a Watched, officer: &str) -> impl Iterator<Item = &'a Vec<Choice>> {
    let officer = watched.id(officer);
    watched.events.iter().filter(move |event| event.unit == officer).filter_map(|event| match &event.what {
        Happening::Decided { options, .. } => Some(options),
        _ => None,
    })
}

fn first_chance(settings: &[&str]) -> f32 {
    first_chance_from(10, settings)
}

fn first_chance_from(x: i32, settings: &[&str]) -> f32 {
    let red = squad("r", Tile::new(x, 30), 90, 9).with_children([order("attack", Tile::new(60, 30))]);
    let blue = squad("b", Tile::new(60, 30), 270, 8).with_children([order("defend", Tile::new(60, 30))]);
    let settings = [&["red.tactics=frontal"], settings].concat();
    let watched = watch(
        scenario(&Ground::new(90, 60), [army("red", 90, red), army("blue", 270, blue)], &settings),
        0,
        160,
    );
    decisions(&watched, "r").next().unwrap()[0].win_chance.unwrap()
}

#[test]
fn a_captain_sees_the_enemys_weapon_and_armor_but_not_his_hit_points() {
    let usual = first_chance(&[]);
    assert_eq!(first_chance(&["blue.health=400"]), usual);
    assert!(first_chance(&["blue.armor=0.5"]) < usual && first_chance(&["blue.accuracy=0.2"]) > usual);
}

#[test]
fn a_captain_counts_as_one_of_his_squad_and_no_more() {
    for kit in ["range=0", "accuracy=1", "health=900"] {
        // All that he goes by is there at once, before a man's kit can change where he stands.
        let [his, anothers] = ["r", "r-3"]
            .map(|man| first_chance_from(32, &[&format!("{man}.{kit}"), "red.knowledge=all", "red.lag=200"]));
        assert!((his - anothers).abs() < 1e-4, "{kit}: {his} and {anothers}");
    }
}

#[test]
fn a_general_reckons_with_his_troops_kit_and_the_enemys_and_never_his_own() {
    let scores = |settings: &[&str]| {
        let watched = watch(
            armies(1, &[&["red.knowledge=all", "red.range=80", "blue.range=80"], settings].concat()),
            0,
            1,
        );
        decisions(&watched, "r").next().unwrap().iter().map(|option| option.score).collect::<Vec<_>>()
    };
    let usual = scores(&[]);
    assert_eq!(scores(&["r.speed=1", "r.accuracy=0.05", "r.health=1", "r.range=0", "r.sight=2"]), usual);
    assert_eq!(scores(&["blue.health=400"]), usual);
    assert!(
        scores(&["blue.accuracy=0.1"])[0] > usual[0]
            && scores(&["red.accuracy=0.1", "r.accuracy=1"])[0] < usual[0]
    );
}

#[test]
fn a_general_carries_out_an_attack_in_the_same_way_however_deep_he_searches() {
    struct Attack;
    impl Decider for Attack {
        fn decide(&self, deliberation: &Deliberation) -> usize {
            deliberation.options.iter().position(|option| option.name == "attack").unwrap()
        }
    }
    let tracks = ["r.search-depth=1", "r.search-depth=3"].map(|depth| {
        let mut battle = Battle::new(armies(2, &[depth, "red.knowledge=all"]), 0);
        battle.set_decider(Side::Red, Rank::General, Arc::new(Attack));
        battle.run_until(Turn(600));
        assert!(battle.shots_fired() > 100);
        battle.units().map(|unit| (unit.stance(), unit.record())).collect::<Vec<_>>()
    });
    assert_eq!(tracks[0], tracks[1]);
}

#[test]
fn told_of_two_enemies_he_attacks_one_and_not_the_empty_ground_between() {
    let (west, east) = (Tile::new(10, 30), Tile::new(150, 30));
    let brigade = |y| {
        unit("colonel", &format!("k{y}"), Tile::new(77, y)).with_children([squad(
            &format!("c{y}"),
            Tile::new(84, y),
            90,
            6,
        )])
    };
    let red = army("red", 90, unit("general", "g", Tile::new(74, 30)).with_children([22, 38].map(brigade)))
        .with_children([west, east].map(|tile| Element::new("intel").at(tile).with("strength", 4)));
    let blue = unit("colonel", "b", Tile::new(2, 30))
        .with_children([squad("w", west, 90, 3), squad("e", east, 270, 3)]);
    let armies = [red, army("blue", 0, blue).with("speed", 0)];
    let watched = watch(scenario(&Ground::new(160, 60), armies, &["g.search-depth=0"]), 0, 500);
    assert!(watched.battle.shots_fired() > 0);
}

#[test]
fn men_seen_at_the_far_ends_of_a_rumoured_host_are_not_counted_on_top_of_it() {
    let scouts = [5, 395].map(|y| unit("grunt", &format!("r-{y}"), Tile::new(5, y)));
    let red = army("red", 90, unit("captain", "r", Tile::new(0, 200)).with_children(scouts))
        .with_children([Element::new("intel").at(Tile::new(30, 200)).with("strength", 3000)]);
    let blue = unit("colonel", "b", Tile::new(39, 200))
        .with_children([5, 395].map(|y| squad(&format!("b{y}"), Tile::new(20, y), 270, 4)));
    let settings = ["red.speed=0", "blue.speed=0", "red.range=0", "blue.range=0"];
    let watched = watch(scenario(&Ground::new(40, 400), [red, army("blue", 270, blue)], &settings), 0, 20);
    let mind = watched.unit("r").mind();
    assert_eq!((mind.groups().len(), mind.enemy_strength()), (3, 3000));
}

#[test]
fn men_go_on_as_before_when_their_captain_dies_out_of_their_sight() {
    let men = |health: &str| {
        let grunts = (0..12).map(|n| unit("grunt", &format!("r-{n}"), Tile::new(100 + n % 4, 38 + n / 4)));
        let captain = unit("captain", "r", Tile::new(150, 5)).with("speed", 0).with("sight", 1);
        let red = captain.with_children([order("move", Tile::new(10, 45))]).with_children(grunts);
        let blue =
            army("blue", 270, unit("captain", "b", Tile::new(156, 5))).with("speed", 0).with("accuracy", 1);
        let settings = [health, "red.range=0", "rules.roll-call-interval=100000"];
        let watched =
            watch(scenario(&Ground::new(160, 60), [army("red", 270, red), blue], &settings), 0, 300);
        let minds: Vec<_> = watched.battle.units().skip(1).take(12).map(|man| man.mind().clone()).collect();
        let tracks: Vec<Vec<Tile>> =
            watched.squad_tracks("r")[1..].iter().map(|track| track.to_vec()).collect();
        assert!(tracks[0][300].x < 70);
        (watched.unit("r").is_alive(), tracks, minds)
    };
    let (dead, alive) = (men("r.health=1"), men("r.health=1000000"));
    assert!(!dead.0 && alive.0 && dead.1 == alive.1 && dead.2 == alive.2);
}

/// A squad of ten marches past a lone watcher, and out of his sight. He shoots if he has the `range`.
fn march_past(range: u32, turns: u32) -> Watched {
    let watcher =
        unit("captain", "r", Tile::new(40, 2)).with("speed", 0).with("range", range).with("fov", 360);
    let blue = squad("b", Tile::new(4, 12), 90, 9)
        .with_children([order("move", Tile::new(150, 12)), order("defend", Tile::new(150, 12))]);
    let armies = [army("red", 180, watcher), army("blue", 90, blue).with("range", 0).with("morale", 1)];
    watch(
        scenario(
            &Ground::new(160, 20),
            armies,
            &["rules.forget-after=60", "r.accuracy=1", "doctrine.wariness=0"],
        ),
        0,
        turns,
    )
}

#[test]
fn an_enemy_who_is_out_of_sight_and_forgotten_is_still_counted_and_the_dead_are_not() {
    for range in [0, 16] {
        let watched = march_past(range, 900);
        let (mind, alive) = (watched.unit("r").mind(), watched.battle.alive(Side::Blue));
        assert!(mind.contacts().is_empty() && mind.groups().iter().all(|group| !group.is_there()));
        assert!(
            mind.enemy_strength() == alive && (alive < 10) == (range > 0),
            "{} of {alive}",
            mind.enemy_strength()
        );
    }
}

#[test]
fn the_place_of_men_who_were_seen_dug_in_is_trusted_longer() {
    let is_placed_after = |stays: &str| {
        let past = [
            order("move", Tile::new(38, 5)).with("at-turn", 300),
            order("move", Tile::new(2, 5)),
            order("defend", Tile::new(2, 5)),
        ];
        let red = army("red", 90, unit("captain", "r", Tile::new(30, 5)).with_children(past));
        let blue = squad("b", Tile::new(60, 5), 270, 3).with_children([
            order(stays, Tile::new(60, 5)),
            order("move", Tile::new(60, 5)).with("at-turn", 5000),
        ]);
        let settings = ["red.range=0", "blue.range=0", "blue.sight=1", "rules.forget-after=50"];
        let watched =
            watch(scenario(&Ground::new(70, 10), [red, army("blue", 270, blue)], &settings), 0, 600);
        assert_eq!(watched.unit("r").mind().enemy_strength(), 4);
        watched.unit("r").mind().groups().iter().any(|group| group.is_there())
    };
    assert!(is_placed_after("defend") && !is_placed_after("move"));
}

#[test]
fn seeing_a_man_does_not_make_his_officer_deaf_to_his_reports() {
    let mut ground = Ground::new(60, 20);
    (0..20).for_each(|y| ground.set_terrain(Tile::new(20, y), Terrain::Water));
    let captain =
        unit("captain", "r", Tile::new(5, 10)).with_children([unit("grunt", "man", Tile::new(18, 10))]);
    let walker = unit("captain", "b", Tile::new(28, 10))
        .with_children([order("move", Tile::new(58, 10)).with("at-turn", 60)]);
    let settings =
        ["red.speed=0", "red.lag=12", "blue.health=1e6", "blue.range=0", "blue.morale=1", "r.sight=15"];
    let mut watched =
        watch(scenario(&ground, [army("red", 90, captain), army("blue", 90, walker)], &settings), 0, 60);
    assert!(watched.unit("r").mind().troops()[0].is_fighting);
    watched.go_on(120);
    let man = watched.unit("r").mind().troops()[0];
    assert!(!man.is_fighting && watched.battle.turn().since(man.as_of) < 5);
}

#[test]
fn a_decider_is_asked_where_to_search_only_if_it_wants_to_be() {
    struct Last(bool);
    impl Decider for Last {
        fn decide(&self, deliberation: &Deliberation) -> usize {
            assert_eq!(deliberation.matter, Matter::Search);
            deliberation.options.len() - 1
        }

        fn decides(&self, _: Matter) -> bool {
            self.0
        }
    }
    for wants_to in [false, true] {
        let far: Element = army("blue", 0, unit("captain", "b", Tile::new(140, 135))).with("speed", 0);
        let armies = [army("red", 90, squad("r", Tile::new(9, 9), 90, 3)), far];
        let mut watched = watch(scenario(&Ground::new(150, 150), armies, &[]), 0, 0);
        watched.battle.set_decider(Side::Red, Rank::Captain, Arc::new(Last(wants_to)));
        watched.go_on(5);
        let options = decisions(&watched, "r").next().unwrap();
        assert_eq!(watched.choices("r"), [options[if wants_to { 3 } else { 0 }].name.as_str()]);
        assert_eq!(
            (watched.count(is!(Decided)), watched.battle.command().rulings().len()),
            (1, usize::from(wants_to))
        );
    }
}

/// `ARES_ODD_SCENARIOS` asks for more of them.
#[test]
fn duels_and_odd_scenarios_are_fair() {
    let count = std::env::var("ARES_ODD_SCENARIOS").map_or(60, |count| count.parse().unwrap());
    let compared = |(seed, scenario)| {
        let trials = Battle::new(scenario, seed).check_fairness(Turn(300));
        assert!(
            trials.iter().all(|trial| trial.leak.is_none()),
            "seed {seed}: {:#?}",
            trials.iter().find(|it| it.leak.is_some())
        );
        trials.iter().map(|trial| trial.compared).sum::<u64>()
    };
    let duels = (0..10).into_par_iter().map(|seed| (seed, duel(seed, [8, 8], &[])));
    // In these a man sees a ruin in only one twin or, in the last, triggers give each other rules. Neither is a leak.
    let rare = [457, 798, 1000, 1036, 2891, 3170];
    let odd = (0..count).into_par_iter().chain(rare).map(|seed| (seed, odd_scenario(seed)));
    assert!(duels.chain(odd).map(compared).sum::<u64>() > 1000 * count);
}
