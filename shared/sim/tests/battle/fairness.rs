//! One seed is one battle, and neither side is favoured.

use std::sync::Arc;

use ares_model::{Element, Ground, Scenario, Side, Tile, Turn};
use ares_sim::Battle;
use rayon::prelude::*;

use crate::scenes::{Dice, army, country, duel, order, scenario, squad, unit};

/// Large enough for sight and thought to be split among threads.
fn front() -> Arc<Scenario> {
    let side = |side: &str, x: i32, facing: i32| {
        let brigade = |k: i32| {
            let squads = (0..4)
                .map(|c| squad(&format!("{side}{k}c{c}"), Tile::new(x, 4 + 7 * (4 * k + c)), facing, 13));
            unit("colonel", &format!("{side}{k}"), Tile::new(if x < 20 { 2 } else { 37 }, 14 + 28 * k))
                .with_children(squads)
        };
        army(
            side,
            facing,
            unit("general", &side[..1], Tile::new(if x < 20 { 0 } else { 39 }, 0))
                .with_children((0..22).map(brigade)),
        )
    };
    scenario(&country(40, 620, 14, &mut Dice::new(1)), [side("red", 9, 90), side("blue", 30, 270)], &[])
}

#[test]
fn threads_do_not_change_a_battle_and_the_seed_does() {
    let front = front();
    let fight = |threads, seed| {
        let mut battle = Battle::new(front.clone(), seed);
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| battle.run_until(Turn(200)));
        assert!(battle.alive(Side::Red) < 1200);
        (battle.hash(), battle.shots_fired())
    };
    assert_eq!(fight(1, 5), fight(3, 5));
    assert_ne!(fight(3, 5).1, fight(3, 6).1);
}

#[test]
fn logging_events_and_taking_snapshots_change_nothing() {
    let mut plain = Battle::new(duel(3, [9, 9], &[]), 3);
    let mut watched = plain.clone();
    watched.log_events(true);
    while watched.outcome().is_none() {
        watched = watched.clone();
        watched.step();
    }
    plain.finish();
    assert!(plain.shots_fired() > 50);
    assert_eq!(plain.hash(), watched.hash());
}

#[test]
fn a_man_far_away_does_not_shift_anybodys_luck() {
    let fight = |bystander: Option<Element>| {
        let post = |id: &str, x, facing| {
            squad(id, Tile::new(x, 5), facing, 4).with_children([order("defend", Tile::new(x, 5))])
        };
        let red = unit("colonel", "k", Tile::new(199, 0))
            .with_children(bystander)
            .with_children([post("r", 10, 90)]);
        let mut battle = Battle::new(
            scenario(
                &Ground::new(200, 12),
                [army("red", 90, red), army("blue", 270, post("b", 22, 270))],
                &["red.speed=0"],
            ),
            2,
        );
        battle.run_until(Turn(150));
        battle
            .units()
            .filter(|unit| unit.start().tile.x < 100)
            .map(|unit| (unit.health(), unit.record()))
            .collect::<Vec<_>>()
    };
    assert!(fight(None).iter().any(|(_, record)| record.hits > 0));
    assert_eq!(fight(None), fight(Some(unit("captain", "extra", Tile::new(190, 5)))));
}

#[test]
fn equal_squads_on_equal_ground_win_equally_often() {
    let (west, east) = (Tile::new(8, 15), Tile::new(52, 15));
    let side = |side: &str, from, to, facing| {
        army(side, facing, squad(&side[..1], from, facing, 8).with_children([order("attack", to)]))
            .with("aggressiveness", 1)
    };
    let start = Battle::new(
        scenario(&Ground::new(61, 31), [side("red", west, east, 90), side("blue", east, west, 270)], &[]),
        0,
    );
    let winners: Vec<Side> =
        (0..1500).into_par_iter().filter_map(|seed| start.restarted(seed).finish().winner).collect();
    let red = winners.iter().filter(|&&side| side == Side::Red).count() as f32 / winners.len() as f32;
    assert!(winners.len() > 1400 && (0.46..=0.54).contains(&red), "{red} of {}", winners.len());
}
