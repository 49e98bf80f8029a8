//! What Captains make of a fight.

use std::sync::Arc;

use ares_command::{Decider, Deliberation, Forces, Happening, Unfit};
use ares_model::{Bearing, Document, Element, Ground, OrderKind, Rank, Side, Terrain, Tile};
use ares_rules::{Aspect, Stance};
use ares_sim::Battle;
use ares_terrain::Map;
use rayon::prelude::*;

use crate::{
    is,
    scenes::{army, duel, order, scenario, squad, unit},
    watch::{Watched, watch},
};

const ENEMY: Tile = Tile::new(60, 40);

/// Red attacks squads that stand still.
fn assault(grunts: i32, enemies: &[(Tile, i32)], settings: &[&str], turns: u32) -> Watched {
    let squads = enemies.iter().zip(["b", "c"]).map(|(&(tile, grunts), id)| squad(id, tile, 270, grunts));
    let blue = unit("colonel", "k", Tile::new(119, 79)).with_children(squads);
    let red = squad("a", Tile::new(20, 40), 90, grunts).with_children([order("attack", ENEMY)]);
    watch(
        scenario(
            &Ground::new(120, 80),
            [army("red", 90, red), army("blue", 270, blue).with("speed", 0)],
            settings,
        ),
        0,
        turns,
    )
}

#[test]
fn a_captain_weighs_each_tactic_that_he_is_allowed_and_holding_and_retreat() {
    let watched = assault(9, &[(ENEMY, 5)], &["a.tactics=pincer frontal"], 150);
    let decision = watched
        .events
        .iter()
        .find(|event| event.unit == watched.id("a") && is!(Decided)(&event.what))
        .unwrap();
    let Happening::Decided { options, .. } = &decision.what else { unreachable!() };
    let options: Vec<_> =
        options.iter().map(|option| (option.name.as_str(), option.win_chance.is_some())).collect();
    assert_eq!(options, [("frontal", true), ("pincer", true), ("hold", true), ("retreat", false)]);
    assert_eq!(assault(9, &[(ENEMY, 5)], &["a.tactics="], 150).choices("a"), ["straight"]);
}

#[test]
fn against_the_odds_he_retreats_unless_his_doctrine_forbids_it() {
    let outnumbered = |settings| assault(4, &[(ENEMY, 14)], settings, 250);
    assert!(outnumbered(&[]).count(is!(Ordered, order: OrderKind::Retreat)) > 0);
    assert_eq!(
        outnumbered(&[]).choices("a").into_iter().skip_while(|&choice| choice != "retreat").count(),
        1,
        "he does not dither"
    );
    assert!(
        !outnumbered(&["a.doctrine=own", "doctrine.own.retreat-below=0"]).choices("a").contains(&"retreat")
    );
}

/// Red squads of seven, who see everything, attack a squad that holds the middle of the map.
fn brigade_assault(squads: &[(&str, i32)], enemies: i32) -> Watched {
    let squads = squads.iter().map(|&(id, y)| {
        squad(id, Tile::new(20, y), 90, 6).with_children([order("attack", Tile::new(ENEMY.x, y))])
    });
    let red = army("red", 90, unit("colonel", "k", Tile::new(10, 40)).with_children(squads));
    let blue = army("blue", 270, squad("z", ENEMY, 270, enemies - 1).with_children([order("defend", ENEMY)]));
    watch(scenario(&Ground::new(120, 80), [red.with("knowledge", "all"), blue], &[]), 0, 100)
}

#[test]
fn he_leaves_his_neighbours_only_when_the_fight_is_hopeless_for_all() {
    let retreats = |squads, enemies| brigade_assault(squads, enemies).choices("a").contains(&"retreat");
    let brigade = [("a", 40), ("b", 22), ("c", 58)];
    assert!(retreats(&brigade[..1], 28));
    assert!(!retreats(&brigade, 28));
    assert!(retreats(&brigade, 50));
}

#[test]
fn neighbours_do_not_make_him_sure_of_a_frontal_attack_on_his_equal() {
    let chance = |squads| {
        let watched = brigade_assault(squads, 7);
        let mut own = watched.events.iter().filter(|event| event.unit == watched.id("a"));
        own.find_map(|event| match &event.what {
            Happening::Decided { options, .. } => options.iter().find(|it| it.name == "frontal")?.win_chance,
            _ => None,
        })
    };
    let brigade = [("a", 40), ("b", 35), ("c", 45)];
    let (alone, helped) = (chance(&brigade[..1]).unwrap(), chance(&brigade).unwrap());
    assert!(alone < helped && helped < 0.8, "{alone} and {helped}");
}

#[test]
fn squads_that_are_a_match_for_the_defenders_only_together_still_attack() {
    let mut lessons =
        Document::parse("lessons.xml", include_bytes!("../../../../media/lessons.xml")).unwrap();
    lessons.apply(Some("together"), &"red.doctrine=by-the-book".parse().unwrap()).unwrap();
    let together = lessons.compile().into_game().unwrap().scenario(Some("together")).unwrap();
    let wins = (0..30).filter(|&seed| Battle::new(together.clone(), seed).finish().winner == Some(Side::Red));
    assert!(wins.count() > 15);
}

#[test]
fn no_party_is_sent_round_by_a_bridge_that_the_enemy_covers() {
    let objection = |bridges: &[i32]| {
        let mut ground = Ground::new(120, 80);
        for tile in ground.tiles().filter(|tile| (48..54).contains(&tile.x)) {
            ground
                .set_terrain(tile, if bridges.contains(&tile.y) { Terrain::Bridge } else { Terrain::Water });
        }
        let red = army("red", 0, unit("captain", "a", ENEMY).with("tactics", "pincer"));
        let scenario = scenario(&ground, [red], &[]);
        let forces = Forces::new(Tile::new(36, 40), 12, Stance::new(ENEMY, Bearing::new(270)), 12);
        forces.preview(&scenario.units()[0].drill.tactics[0], &Map::of(&scenario)).err()
    };
    assert_eq!(objection(&[40]), Some(Unfit::Exposed));
    assert_eq!(objection(&[23, 40, 57]), None);
}

#[test]
fn a_bold_captain_attacks_where_a_timid_one_does_not() {
    let first = |aggressiveness| {
        assault(9, &[(ENEMY, 9)], &["a.tactics=frontal", aggressiveness], 150).choices("a")[0].to_owned()
    };
    assert_eq!(first("a.aggressiveness=1"), "frontal");
    assert_ne!(first("a.aggressiveness=0"), "frontal");
}

#[test]
fn between_two_equal_targets_he_takes_one_and_then_the_other() {
    let watched = assault(13, &[(Tile::new(55, 26), 1), (Tile::new(55, 54), 1)], &["blue.range=0"], 900);
    let dead = watched
        .events
        .iter()
        .filter(|event| is!(Killed)(&event.what))
        .map(|event| &watched.battle.unit(event.unit).start().id[..1]);
    let dead: String = dead.collect();
    assert!(dead.starts_with("bbcc") || dead.starts_with("ccbb"), "{dead}");
}

#[test]
fn he_plans_again_when_the_enemy_has_marched_on() {
    let red = squad("a", Tile::new(40, 45), 0, 9).with_children([order("attack", Tile::new(40, 30))]);
    let blue = squad("b", Tile::new(25, 25), 90, 9).with_children([order("move", Tile::new(199, 25))]);
    let settings = [
        "a.tactics=pincer",
        "a.aggressiveness=1",
        "blue.range=0",
        "blue.health=100000",
        "blue.speed=0.2",
        "doctrine.wariness=0",
        "blue.morale=1",
    ];
    let mut watched = watch(
        scenario(&Ground::new(200, 70), [army("red", 0, red), army("blue", 90, blue)], &settings),
        0,
        60,
    );
    let first = watched.unit("a").mind().plan().unwrap().clone();
    watched.go_on(130);
    let later = watched.unit("a").mind().plan().unwrap();
    assert!(
        watched.battle.shots_fired() > 0 && [&first.name, &later.name] == ["pincer"; 2],
        "{first:?} and {later:?}"
    );
    assert!(later.goal.x > first.goal.x + 10);
}

#[test]
fn a_pincer_strikes_from_both_sides_at_once() {
    let watched =
        assault(11, &[(ENEMY, 4)], &["a.tactics=pincer", "blue.range=0", "blue.health=100000"], 420);
    let arrivals = |is_north: bool| {
        let party = watched
            .squad_tracks("a")
            .into_iter()
            .skip(1)
            .filter(|track| (track[track.len() - 1].y < ENEMY.y) == is_north);
        party
            .map(|track| {
                track
                    .iter()
                    .position(|tile| tile.is_within(14.5, ENEMY) && (tile.y - ENEMY.y).abs() > 8)
                    .unwrap()
            })
            .collect::<Vec<_>>()
    };
    let (north, south) = (arrivals(true), arrivals(false));
    assert_eq!((north.len().min(south.len()), north.len() + south.len()), (5, 11), "the Captain keeps back");
    assert!(
        north.iter().min().unwrap().abs_diff(*south.iter().min().unwrap()) < 20,
        "{north:?} and {south:?}"
    );
}

#[test]
fn the_party_with_the_easier_way_waits_for_the_other() {
    let mut ground = Ground::new(120, 80);
    ground.tiles().filter(|tile| tile.y < 38).for_each(|tile| ground.set_terrain(tile, Terrain::Rough));
    let scenario =
        scenario(&ground, [army("red", 0, unit("captain", "a", ENEMY).with("tactics", "pincer"))], &[]);
    let forces = Forces::new(Tile::new(32, 40), 12, Stance::new(ENEMY, Bearing::new(270)), 12);
    let preview = forces.preview(&scenario.units()[0].drill.tactics[0], &Map::of(&scenario)).unwrap();
    let [north, south] = &preview.parties[..] else { panic!("{preview:?}") };
    assert!(
        north.waits == 0 && south.waits > 40 && north.marches.abs_diff(south.waits + south.marches) <= 1,
        "{preview:?}"
    );
    assert_eq!([north.strikes, south.strikes], [Aspect::Flank; 2]);
}

#[test]
fn a_captain_who_chooses_beats_one_who_can_only_go_straight() {
    let wins = |seed: &u64| {
        Battle::new(duel(*seed, [13, 13], &["blue.tactics=frontal"]), *seed).finish().winner
            == Some(Side::Red)
    };
    let won = (0..200).into_par_iter().filter(wins).count();
    assert!(won >= 120, "{won} of 200");
}

#[test]
fn a_game_can_decide_for_a_rank() {
    struct AlwaysTrident;
    impl Decider for AlwaysTrident {
        fn decide(&self, deliberation: &Deliberation) -> usize {
            deliberation.options.iter().position(|option| option.name == "trident").unwrap_or(usize::MAX)
        }
    }
    let mut watched = assault(5, &[(ENEMY, 14)], &[], 0);
    watched.battle.set_decider(Side::Red, Rank::Captain, Arc::new(AlwaysTrident));
    watched.go_on(140);
    assert_eq!(watched.choices("a"), ["trident"]);
}

#[test]
fn only_the_vanguard_sets_out_against_a_rumour() {
    let first_orders = |vanguard: &str| {
        let brigade = |id: &str, y| {
            let squad = squad(&format!("{id}c"), Tile::new(12, y), 90, 4);
            unit("colonel", id, Tile::new(4, y)).with_children([squad])
        };
        let general =
            unit("general", "g", Tile::new(1, 15)).with_children([brigade("k", 8), brigade("l", 22)]);
        let enemy = Tile::new(80, 8);
        let red = army("red", 90, general).with_children([Element::new("intel").at(enemy)]);
        let blue = army("blue", 0, unit("captain", "b", enemy)).with("speed", 0).with("health", 100_000);
        let settings = ["g.search-depth=0", "g.doctrine=own", vanguard];
        let watched = watch(scenario(&Ground::new(90, 30), [red, blue], &settings), 0, 350);
        let contact = watched.battle.first_contact().unwrap().0;
        ["k", "l"].map(|colonel| watched.turns(colonel, is!(Received))[0] < contact)
    };
    assert_eq!(first_orders("doctrine.own.vanguard=1"), [true, false]);
    assert_eq!(first_orders("doctrine.own.vanguard=0"), [true, true]);
}

#[test]
fn a_general_who_knows_nothing_scouts_until_he_finds_the_enemy() {
    let brigade = |id: &str, y| {
        unit("colonel", id, Tile::new(4, y)).with_children([squad(
            &format!("{id}c"),
            Tile::new(12, y),
            90,
            6,
        )])
    };
    let red = army(
        "red",
        90,
        unit("general", "g", Tile::new(1, 15)).with_children([brigade("k", 8), brigade("l", 22)]),
    );
    let blue: Element = army("blue", 0, unit("captain", "b", Tile::new(140, 135))).with("speed", 0);
    let watched = watch(scenario(&Ground::new(150, 150), [red, blue], &[]), 0, 6000);
    assert!(watched.choices("g")[0].starts_with("scout"));
    assert_eq!(watched.battle.outcome().unwrap().winner, Some(Side::Red));
}
