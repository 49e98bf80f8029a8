//! `fair`, and how well a General counts.

use ares_command::{Happening, Method};
use ares_model::Document;
use ares_sim::Battle;
use serde_json::Value;

use crate::support::Folder;

/// Asserts that it is fair, and gives the man-turns compared for a secret, over both sides.
#[track_caller]
fn fair(folder: &Folder, arguments: &str) -> impl Fn(&str) -> u64 + use<> {
    let said = folder.player(&format!("fair {arguments} --json")).succeeds().stdout;
    let result: Value = serde_json::from_str(&said).unwrap();
    assert!(result["fair"] == true && result["leak"].is_null(), "{said}");
    move |secret| {
        let trials = result["trials"].as_array().unwrap().iter().filter(|trial| trial["secret"] == secret);
        trials.map(|trial| trial["compared"].as_u64().unwrap()).sum()
    }
}

const OF_ANY_BATTLE: [&str; 4] = ["enemy-places", "enemy-traits", "enemy-settings", "friends-fates"];

#[test]
fn every_sample_is_fair() {
    let folder = Folder::with("game.xml", ares_player::SAMPLES);
    for (_, scenario) in Document::open(&folder.path("game.xml")).unwrap().scenarios() {
        let id = scenario.id().unwrap();
        let compared = fair(&folder, &format!("game.xml --scenario {id} --turns 1000"));
        assert!(OF_ANY_BATTLE.iter().all(|secret| compared(secret) > 500), "{id}");
    }
}

#[test]
fn generated_battles_are_fair_however_news_travels() {
    let folder = Folder::new();
    let settings = [
        "",
        "--set red.knowledge=shared --set blue.lag-per-tile=0.2",
        "--set red.knowledge=all --set blue.lag=25 --set blue.goal=kill-general",
    ];
    for (seed, settings) in settings.iter().enumerate() {
        folder.player(&format!("generate --size 110 --units 80 --seed {seed} --out country.xml")).succeeds();
        let compared = fair(&folder, &format!("country.xml --seed {seed} --turns 900 {settings}"));
        let mut secrets = OF_ANY_BATTLE.iter().chain(&["unseen-arms", "officers-kit", "search-depth"]);
        assert!(secrets.all(|secret| compared(secret) > 2000), "{settings}");
    }
}

#[test]
fn it_says_what_it_tried_and_refuses_what_it_cannot_try() {
    let folder = Folder::with("game.xml", ares_player::SAMPLES);
    let said = folder.player("fair game.xml --scenario duel").succeeds().stdout;
    assert!(said.contains("whether friends live") && said.contains("nothing to compare"), "{said}");
    assert!(said.trim_end().ends_with("nobody acted on what he could not know."), "{said}");

    folder.player("run game.xml --scenario duel --turns 150 --dump noon.xml").succeeds();
    assert!(fair(&folder, "noon.xml")("friends-fates") > 0);
    folder.player("fair noon.xml --turns 100").fails_saying(&["at turn 150 already"]);
    folder.player("run noon.xml --dump end.xml").succeeds();
    folder.player("fair end.xml").fails_saying(&["the battle is over"]);
}

#[test]
fn in_the_main_fight_a_general_counts_the_enemy_to_within_an_eighth() {
    let (folder, mut errors) = (Folder::new(), Vec::new());
    for seed in 0..3 {
        folder.player(&format!("generate --seed {seed} --out country.xml")).succeeds();
        let mut battle = Battle::new(folder.scenario("country.xml"), seed);
        battle.log_events(true);
        let all = battle.units().len() as u32;
        let dead = |battle: &Battle| battle.units().filter(|unit| !unit.is_alive()).count() as u32;
        while battle.outcome().is_none() && dead(&battle) < all / 2 {
            battle.step();
            for event in battle.events() {
                if let Happening::Decided { reasoning, .. } = &event.what
                    && let Method::Search { enemies, .. } = reasoning.method
                    && dead(&battle) > all / 20
                {
                    let truth = battle.alive(battle.world().side(event.unit).enemy());
                    errors.push(100 * enemies.abs_diff(truth) / truth);
                }
            }
        }
    }
    errors.sort_unstable();
    assert!(errors.len() > 30 && errors[errors.len() / 2] <= 12, "{errors:?}");
}
