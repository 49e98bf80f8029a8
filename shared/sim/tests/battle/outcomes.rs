use ares_model::{Element, Ground, Side, Tile};
use ares_sim::{Battle, Reason};

use crate::scenes::{army, scenario, squad, unit};

fn ending(contents: Vec<Element>, settings: &[&str]) -> (Option<Side>, Reason, u32) {
    let mut battle = Battle::new(scenario(&Ground::new(120, 60), contents, settings), 0);
    let outcome = battle.finish();
    (outcome.winner, outcome.reason, battle.turn().0)
}

/// Two Captains who cannot miss, and die of one hit. Each has a man out of harm's way if `with_men`.
fn showdown(with_men: bool) -> Vec<Element> {
    let side = |side: &str, x, facing| {
        let man = with_men.then(|| unit("grunt", &format!("{side}-man"), Tile::new(119, x * 10)));
        army(side, facing, unit("captain", &side[..1], Tile::new(x, 0)).with_children(man))
            .with("speed", 0)
            .with("accuracy", 1)
            .with("health", 1)
    };
    vec![side("red", 0, 90), side("blue", 5, 270)]
}

const AT_ONCE: [&str; 2] = ["rules.scan-interval=1", "rules.range-falloff=0"];

#[test]
fn an_army_with_nobody_alive_loses_and_both_at_once_is_a_draw() {
    assert_eq!(
        ending(showdown(false), &[AT_ONCE[0], AT_ONCE[1], "blue.range=0"]),
        (Some(Side::Red), Reason::Destroyed, 1)
    );
    assert_eq!(ending(showdown(false), &AT_ONCE), (None, Reason::Destroyed, 1));
}

#[test]
fn killing_the_top_officer_wins_only_for_an_army_with_that_goal() {
    assert_eq!(
        ending(showdown(true), &[AT_ONCE[0], AT_ONCE[1], "blue.goal=kill-general"]),
        (Some(Side::Blue), Reason::GeneralKilled, 1)
    );
    assert_eq!(ending(showdown(true), &AT_ONCE), (None, Reason::TurnLimit, 6000));
}

#[test]
fn one_army_runs_to_the_turn_limit() {
    assert_eq!(
        ending(vec![army("blue", 0, squad("b", Tile::new(9, 9), 0, 2))], &[]),
        (None, Reason::TurnLimit, 6000)
    );
}

#[test]
fn an_army_of_any_size_spreads_over_every_objective_and_wins_if_it_is_alone_there() {
    let captain = || squad("r", Tile::new(10, 30), 90, 8);
    let colonel = || {
        unit("colonel", "k", Tile::new(3, 30))
            .with_children([captain(), squad("s", Tile::new(10, 40), 90, 8)])
    };
    for top in [captain(), colonel(), unit("general", "g", Tile::new(1, 30)).with_children([colonel()])] {
        let contents = |intruder: Tile| {
            let objectives =
                [(30, 5), (40, 30), (30, 55)].map(|(x, y)| Element::new("objective").at(Tile::new(x, y)));
            let blue = army("blue", 0, unit("captain", "b", intruder)).with("speed", 0).with("range", 0);
            [army("red", 90, top.clone()).with("goal", "hold-ground").with("range", 0), blue]
                .into_iter()
                .chain(objectives)
                .collect()
        };
        assert_eq!(
            ending(contents(Tile::new(119, 0)), &[]),
            (Some(Side::Red), Reason::GroundHeld, 6000),
            "{}",
            top.name()
        );
        assert_eq!(ending(contents(Tile::new(41, 31)), &[]).1, Reason::TurnLimit);
    }
}
