//! Each man knows only what he has seen or been told, late.

use ares_command::{Event, Happening, Presence};
use ares_model::{Element, Ground, Rank, Side, Terrain, Tile};
use ares_sim::Battle;

use crate::{
    is,
    scenes::{Dice, army, duel, order, scenario, squad, unit},
    watch::{Watched, watch},
};

/// Only the scout can see the enemy.
fn relay(settings: &[&str], seed: u64) -> Watched {
    let at = |x| Tile::new(x, 10);
    let captain =
        unit("captain", "captain", at(45)).with_children([unit("grunt", "scout", at(70)).with("sight", 20)]);
    let general = unit("general", "general", at(5))
        .with_children([order("move", at(5)).with("at-turn", 1000)])
        .with_children([unit("colonel", "colonel", at(25)).with_children([captain])]);
    let still = |army: Element| army.with("speed", 0).with("range", 0).with("sight", 5);
    watch(
        scenario(
            &Ground::new(100, 20),
            [still(army("red", 90, general)), still(army("blue", 0, squad("b", at(82), 0, 2)))],
            settings,
        ),
        seed,
        150,
    )
}

fn delays(watched: &Watched) -> [u32; 3] {
    let seen = watched.turns("scout", is!(Sighted))[0];
    ["captain", "colonel", "general"].map(|officer| watched.turns(officer, is!(Informed))[0] - seen)
}

#[test]
fn news_takes_the_lag_of_each_link() {
    for seed in 0..5 {
        assert_eq!(delays(&relay(&["red.lag=10"], seed)), [10, 20, 30]);
        assert_eq!(delays(&relay(&["red.lag=0"], seed)), [1, 2, 3]);
        assert_eq!(delays(&relay(&["red.lag=2", "red.lag-per-tile=0.1"], seed)), [5, 9, 13]);
    }
}

#[test]
fn shared_knowledge_takes_no_time_and_all_needs_no_eyes() {
    assert_eq!(delays(&relay(&["red.lag=10", "red.knowledge=shared"], 0)), [0, 0, 0]);
    assert_eq!(relay(&["red.knowledge=shared", "scout.sight=1"], 0).count(is!(Informed)), 0);
    assert_eq!(relay(&["red.knowledge=all", "scout.sight=1"], 0).turns("general", is!(Informed)), [1]);
}

#[test]
fn the_generals_knowledge_leads_back_to_the_scouts_sighting() {
    let watched = relay(&[], 0);
    let find = |id| watched.events.iter().find(|event| event.id == id).unwrap();
    let mut trail: Vec<&Event> = watched
        .events
        .iter()
        .filter(|event| event.unit == watched.id("general") && is!(Informed)(&event.what))
        .collect();
    while let Some(&cause) = trail[trail.len() - 1].causes.last() {
        trail.push(find(cause));
    }
    let mut names: Vec<&str> =
        trail.iter().map(|event| watched.battle.unit(event.unit).start().id.as_str()).collect();
    names.dedup();
    assert_eq!(names, ["general", "colonel", "captain", "scout"]);
    assert!(is!(Sighted)(&trail[trail.len() - 1].what));
}

#[test]
fn a_man_sees_only_within_his_field_of_view() {
    assert_eq!(relay(&["scout.facing=200"], 0).count(is!(Sighted)), 0);
    assert_eq!(relay(&["scout.facing=200", "scout.fov=240"], 0).count(is!(Sighted)), 3);
}

#[test]
fn a_grunt_keeps_the_nearest_enemies_that_his_memory_holds() {
    let watched = relay(&["rules.memory=2", "b-1.x=75"], 0);
    let known: Vec<_> = watched.unit("scout").mind().contacts().iter().map(|contact| contact.unit).collect();
    assert_eq!(known, [watched.id("b"), watched.id("b-1")]);
}

#[test]
fn an_enemy_who_walks_out_of_sight_is_gone_and_then_forgotten() {
    let watcher = army("red", 90, unit("captain", "r", Tile::new(0, 2))).with("speed", 0).with("range", 0);
    let walker = unit("captain", "b", Tile::new(20, 2))
        .with_children([order("move", Tile::new(60, 2)), order("defend", Tile::new(60, 2))]);
    let mut watched = watch(
        scenario(&Ground::new(70, 5), [watcher, army("blue", 90, walker)], &["rules.forget-after=100"]),
        0,
        50,
    );
    assert_eq!(watched.unit("r").mind().contacts()[0].presence, Presence::Gone);
    watched.go_on(100);
    assert_eq!(watched.unit("r").mind().contacts(), []);
}

/// Red advances on a rumour, and one blue man stands far off its way.
fn hidden_enemy(seed: u64, hiding_place: Tile, knowledge: &str) -> Watched {
    let mut ground = Ground::new(120, 90);
    (70..120).for_each(|x| ground.set_terrain(Tile::new(x, 60), Terrain::Rock));
    let brigade = |id: &str, y| {
        let squads =
            [-6, 6].map(|aside| squad(&format!("{id}{}", y + aside), Tile::new(14, y + aside), 90, 4));
        unit("colonel", id, Tile::new(6, y)).with_children(squads)
    };
    let general = unit("general", "g", Tile::new(1, 30)).with_children([brigade("k", 18), brigade("l", 42)]);
    let red = army("red", 90, general)
        .with("knowledge", knowledge)
        .with_children([Element::new("intel").at(Tile::new(90, 25))]);
    let blue = squad("b", Tile::new(90, 25), 270, 6).with_children([unit("grunt", "hidden", hiding_place)]);
    watch(
        scenario(&ground, [red, army("blue", 270, blue).with("speed", 0).with("accuracy", 0.1)], &[]),
        seed,
        900,
    )
}

/// Red's decisions and orders before a turn.
fn red_orders(watched: &Watched, before: u32) -> Vec<&Event> {
    let is_red =
        |event: &&Event| watched.battle.world().side(event.unit) == Side::Red && event.turn.0 < before;
    watched
        .events
        .iter()
        .filter(is_red)
        .filter(|event| is!(Ordered)(&event.what) || is!(Decided)(&event.what))
        .collect()
}

fn first_sighting(watched: &Watched) -> u32 {
    let hidden = watched.id("hidden");
    let tells = |event: &&Event| {
        matches!(event.what, Happening::Sighted { target, .. } if target == hidden)
            || event.unit == hidden && is!(Fired)(&event.what)
    };
    watched.events.iter().find(tells).map_or(u32::MAX, |event| event.turn.0)
}

#[test]
fn where_an_unseen_enemy_stands_changes_no_order_unless_the_army_sees_everything() {
    for seed in 0..12 {
        let mut dice = Dice::new(seed);
        let places = [
            Tile::new(dice.between(75, 115), dice.between(62, 89)),
            Tile::new(dice.between(50, 70), dice.between(70, 89)),
        ];
        let [one, other] = places.map(|place| hidden_enemy(seed, place, "chain"));
        let unaware = first_sighting(&one).min(first_sighting(&other));
        assert!(red_orders(&one, unaware).len() > 50, "seed {seed} gives too little to compare");
        assert_eq!(red_orders(&one, unaware), red_orders(&other, unaware), "seed {seed}");

        let [one, other] = places.map(|place| hidden_enemy(seed, place, "all"));
        let unaware = first_sighting(&one).min(first_sighting(&other));
        assert_ne!(red_orders(&one, unaware), red_orders(&other, unaware), "seed {seed}");
    }
}

/// A far outpost of red's has an enemy before it, who dies at once if he is frail.
fn outpost(seed: u64, health: u32, knowledge: &str) -> Watched {
    let post = unit("captain", "post", Tile::new(150, 10))
        .with("speed", 0)
        .with("accuracy", 1)
        .with_children([order("defend", Tile::new(150, 10))]);
    let colonel = |id, x, captain| unit("colonel", id, Tile::new(x, 30)).with_children([captain]);
    let brigades = [
        colonel("near", 8, squad("r", Tile::new(14, 30), 90, 9)),
        colonel("far", 100, post).with("speed", 0),
    ];
    let red = army("red", 90, unit("general", "g", Tile::new(1, 30)).with_children(brigades))
        .with("lag", 70)
        .with("knowledge", knowledge);
    let blue =
        unit("captain", "b", Tile::new(10, 115))
            .with_children([unit("grunt", "hidden", Tile::new(152, 10)).with("health", health)]);
    watch(
        scenario(
            &Ground::new(160, 120),
            [red, army("blue", 270, blue).with("speed", 0).with("range", 0)],
            &[],
        ),
        seed,
        500,
    )
}

#[test]
fn whether_an_enemy_lives_changes_no_order_before_word_of_it_could_have_come() {
    for seed in 0..8 {
        let orders = |knowledge, rank, before| {
            [1, 1_000_000].map(|health| {
                let watched = outpost(seed, health, knowledge);
                red_orders(&watched, before)
                    .into_iter()
                    .filter(|event| watched.battle.unit(event.unit).rank() == rank)
                    .cloned()
                    .collect::<Vec<_>>()
            })
        };
        let death = outpost(seed, 1, "chain").turns("hidden", is!(Killed))[0];
        for (rank, links) in [(Rank::Colonel, 1), (Rank::General, 2)] {
            let [dead, alive] = orders("chain", rank, death + links * 70);
            assert_eq!(dead, alive, "seed {seed}, {rank}");
        }
        for (knowledge, before) in [("chain", u32::MAX), ("all", death + 2 * 70)] {
            let [dead, alive] = orders(knowledge, Rank::General, before);
            assert_ne!(dead, alive, "seed {seed}, {knowledge}");
        }
    }
}

#[test]
fn an_officer_learns_of_a_death_that_he_did_not_see_only_from_its_silence() {
    let lost = unit("grunt", "lost", Tile::new(90, 2)).with("health", 1);
    let red = army("red", 270, unit("captain", "r", Tile::new(1, 2)).with_children([lost])).with("speed", 0);
    let blue = army("blue", 270, unit("captain", "b", Tile::new(93, 2))).with("speed", 0);
    let mut watched = watch(scenario(&Ground::new(100, 5), [red, blue], &["blue.armor=1"]), 0, 60);
    assert!(!watched.unit("lost").is_alive());
    assert_eq!(watched.unit("r").mind().troops()[0].men, 1);
    watched.go_on(140);
    assert_eq!(watched.unit("r").mind().troops()[0].men, 0);
}

#[test]
fn what_a_dead_man_knew_is_kept_for_as_long_as_the_living_would_keep_it() {
    let mut battle = Battle::new(duel(0, [13, 13], &["rules.forget-after=40"]), 0);
    let (mut kept, mut dropped) = (0, 0);
    while battle.outcome().is_none() {
        battle.step();
        for man in battle.units() {
            let Some(died) = man.died() else { continue };
            let (since, knows) = (battle.turn().since(died), !man.mind().contacts().is_empty());
            assert!(since <= 140 || !knows);
            kept += usize::from(since == 40 && knows);
            dropped += usize::from(since > 140);
        }
    }
    assert!(kept > 0 && dropped > 0, "{kept} and {dropped}");
}
