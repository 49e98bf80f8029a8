//! Leaving a man asleep is an optimisation, and never changes what he does.

use std::sync::Arc;

use ares_model::{Scenario, Turn};
use ares_sim::Battle;
use rayon::prelude::*;

use crate::{
    oddities::odd_scenario,
    scenes::{Dice, armies, duel, sample},
};

/// Fights a battle with alarms and with every man awake on every turn, and gives its shots.
pub fn fight_both_ways(scenario: Arc<Scenario>, seed: u64, turns: u32) -> u64 {
    let mut with_alarms = Battle::new(scenario, seed);
    with_alarms.log_events(true);
    let mut awake = with_alarms.clone();
    while awake.outcome().is_none() && awake.turn() < Turn(turns) {
        with_alarms.step();
        awake.wake_everybody();
        awake.step();
        assert_eq!(with_alarms.events(), awake.events(), "seed {seed}");
        for (a, b) in with_alarms.units().zip(awake.units()) {
            let context = || format!("seed {seed}, turn {}, {}", awake.turn(), a.start().id);
            assert_eq!(
                (a.stance(), a.health(), a.record()),
                (b.stance(), b.health(), b.record()),
                "{}",
                context()
            );
            assert_eq!(a.mind(), b.mind(), "{}", context());
        }
    }
    assert_eq!(with_alarms.hash(), awake.hash(), "seed {seed}");
    awake.shots_fired()
}

fn settings(seed: u64) -> Vec<&'static str> {
    const SETTINGS: [&str; 10] = [
        "red.knowledge=shared",
        "blue.knowledge=all",
        "blue.lag=17",
        "red.lag-per-tile=0.3",
        "red.morale=0.1",
        "blue.speed=0.7",
        "rules.scan-interval=13",
        "rules.report-interval=7",
        "red.move-formation=line",
        "blue.goal=kill-general",
    ];
    let mut dice = Dice::new(seed);
    SETTINGS.into_iter().filter(|_| dice.between(0, 3) == 0).collect()
}

#[test]
fn squads_and_armies_move_and_fight_the_same_with_every_man_awake() {
    let duels =
        (0..60).into_par_iter().map(|seed| fight_both_ways(duel(seed, [11, 9], &settings(seed)), seed, 1500));
    let armies =
        (0..12).into_par_iter().map(|seed| fight_both_ways(armies(seed, &settings(seed)), seed, 1500));
    let shots: Vec<u64> = duels.chain(armies).collect();
    assert!(shots.iter().filter(|&&shots| shots > 40).count() > 60, "{shots:?}");
}

#[test]
fn armies_that_scout_go_round_and_hunt_do_too() {
    let fight = |seed: u64| {
        let arms: &[&str] = if seed < 2 {
            &[]
        } else {
            &["rc65-1.kind=gunner", "rc85-1.kind=gunner", "bc65-1.kind=gunner", "bc115-1.kind=gunner"]
        };
        fight_both_ways(crate::generalship::field(130, seed.is_multiple_of(2), arms), seed, 3000)
    };
    assert!((0..4).into_par_iter().map(fight).all(|shots| shots > 100));
}

#[test]
fn men_with_guns_mortars_smoke_and_mines_do_too() {
    let ids = ["strongpoint", "base-of-fire", "grenades", "snipers", "mortars", "rockets", "engineers"];
    let fight = |seed: u64| {
        let settings: Vec<&str> = settings(seed).into_iter().filter(|it| !it.contains("formation")).collect();
        fight_both_ways(sample(ids[seed as usize % ids.len()], &settings), seed, 1500)
    };
    assert!((0..21).into_par_iter().map(fight).sum::<u64>() > 3000);
}

/// `ARES_ODD_SCENARIOS` asks for more of them.
#[test]
fn odd_scenarios_do_too() {
    let count = std::env::var("ARES_ODD_SCENARIOS").map_or(400, |count| count.parse().unwrap());
    let shots: u64 =
        (0..count).into_par_iter().map(|seed| fight_both_ways(odd_scenario(seed), seed, 300)).sum();
    assert!(shots > 10 * count);
}

#[test]
fn a_fleeing_man_who_comes_to_a_halt_turns_round_whether_or_not_he_is_woken() {
    for seed in [820, 1171, 1583] {
        fight_both_ways(odd_scenario(seed), seed, 100);
    }
}
