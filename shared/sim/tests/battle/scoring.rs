//! How officers play for the score.

use ares_command::{Happening, Method, Purpose};
use ares_model::Side;

use crate::{
    is,
    missions::{mission, squad},
    watch::{Watched, watch},
};

/// Three red squads of six in the west, under a Colonel.
fn brigade() -> String {
    let squads: String = [5, 17, 29].iter().map(|&y| squad(&format!("r{y}"), (8, y), 5, "", "")).collect();
    format!(
        r#"<army side="red" goal="score" facing="90"><colonel id="k" x="2" y="20">{squads}</colonel></army>"#
    )
}

fn holders(watched: &Watched) -> Vec<Option<Side>> {
    watched.battle.flags().iter().map(|flag| flag.holder).collect()
}

/// What the Colonel has said of each objective, in any decision.
fn purposes(watched: &Watched, objective: usize) -> Vec<Purpose> {
    let of = |what: &Happening| match what {
        Happening::Decided { reasoning, .. } if let Method::Score { allotments, .. } = &reasoning.method => {
            allotments.iter().find(|it| it.objective.index() == objective).map(|it| it.purpose)
        }
        _ => None,
    };
    watched.events.iter().filter_map(|event| of(&event.what)).collect()
}

const RED: Option<Side> = Some(Side::Red);

#[test]
fn one_squad_takes_the_tiers_in_their_order() {
    let tiers = r#"<objective id="a" x="60" y="10" hold-for="50"/><objective id="b" x="30" y="30" after="a"/><objective x="70" y="30" after="b"/>"#;
    let army = format!(r#"<army side="red" goal="score">{}</army>"#, squad("r", (8, 15), 4, "", ""));
    assert_eq!(holders(&watch(mission(&(tiers.to_owned() + &army), &[]), 0, 900)), [RED; 3]);
}

#[test]
fn a_colonel_parts_his_squads_to_take_all_in_time_and_leaves_what_is_too_far() {
    let objectives = r#"<objective x="45" y="3" hold-for="100"/><objective x="45" y="36" hold-for="100"/><objective x="98" y="20" points="50" hold-for="100"/>"#;
    let watched = watch(mission(&(objectives.to_owned() + &brigade()), &["scenario.turn-limit=400"]), 0, 400);
    assert_eq!(holders(&watched), [RED, RED, None]);
    assert_eq!(purposes(&watched, 2)[0], Purpose::TooLate);
}

/// A blue garrison of so many at the second of two objectives, of which red has been told.
fn against_a_garrison(men: i32, points: [u32; 2]) -> Watched {
    let [near, far] = points;
    let objectives = format!(
        r#"<objective x="25" y="20" points="{near}"/><objective x="85" y="20" radius="6" points="{far}" held-by="blue"/>"#
    );
    let blue = format!(
        r#"<army side="blue" facing="270" dug-in="1">{}</army>"#,
        squad("b", (85, 20 - men / 2), men - 1, "", r#"<order kind="hold"/>"#)
    );
    let red = brigade().replace("<colonel", &format!(r#"<intel x="85" y="20" strength="{men}"/><colonel"#));
    watch(mission(&(objectives + &red + &blue), &["scenario.turn-limit=2000"]), 0, 2000)
}

#[test]
fn he_pays_for_an_objective_only_what_it_is_worth() {
    let ahead = against_a_garrison(16, [50, 5]);
    assert_eq!((holders(&ahead), ahead.battle.shots_fired()), (vec![RED, Some(Side::Blue)], 0));
    assert!(purposes(&ahead, 1).contains(&Purpose::TooDear));
    let behind = against_a_garrison(5, [5, 50]);
    assert_eq!(behind.battle.outcome().unwrap().winner, RED);
    assert!(behind.battle.losses(Side::Blue) >= 4);
}

#[test]
fn he_guards_what_he_holds_against_a_late_raid() {
    let raider = squad("b", (95, 18), 3, "", r#"<order kind="defend" x="40" y="20" at-turn="400"/>"#);
    let contents = format!(
        r#"<objective x="40" y="20" radius="5"/>{}<army side="blue" facing="270">{raider}</army>"#,
        brigade()
    );
    let watched = watch(mission(&contents, &[]), 0, 900);
    assert_eq!((holders(&watched), watched.count(is!(Taken))), (vec![RED], 1));
    assert!(watched.battle.shots_fired() > 0 && purposes(&watched, 0).contains(&Purpose::Guard));
}

#[test]
fn nobody_is_told_that_the_enemy_has_taken_an_objective_out_of_sight() {
    let fight = |goal: &str| {
        let thief = squad("b", (98, 2), 0, "", &format!(r#"<order kind="defend" {goal}/>"#));
        let objectives = r#"<objective x="15" y="20" points="50"/><objective x="90" y="36" side="blue"/>"#;
        watch(mission(&format!(r#"{objectives}{}<army side="blue">{thief}</army>"#, brigade()), &[]), 0, 260)
    };
    let [taken, untaken] = [r#"x="90" y="36""#, r#"x="98" y="20""#].map(fight);
    assert_eq!([holders(&taken)[1], holders(&untaken)[1]], [Some(Side::Blue), None]);
    assert!(taken.unit("k").mind() == untaken.unit("k").mind());
}

#[test]
fn a_general_leaves_a_sector_to_his_colonel_who_takes_all_of_it_at_once() {
    let objectives = r#"<objective x="45" y="3" hold-for="100"/><objective x="45" y="20" hold-for="100"/><objective x="45" y="36" hold-for="100"/>"#;
    let army = brigade()
        .replace("<colonel", r#"<general id="g" x="0" y="20"><colonel"#)
        .replace("</army>", "</general></army>");
    let watched = watch(mission(&(objectives.to_owned() + &army), &["scenario.turn-limit=400"]), 0, 400);
    assert_eq!(holders(&watched), [RED; 3]);
}

#[test]
fn behind_and_short_of_time_he_attacks_whatever_the_odds() {
    let desperate = against_a_garrison(18, [5, 50]);
    let shots = desperate.events.iter().filter(|event| is!(Fired)(&event.what));
    let first = shots.map(|event| event.turn.0).min();
    assert!(
        first.is_some() && desperate.battle.losses(Side::Red) + desperate.battle.losses(Side::Blue) >= 15
    );
}

#[test]
fn he_leaves_what_a_trigger_would_punish_and_enters_the_place_that_one_rewards() {
    let mission_with = |triggers: &str| {
        let ground = r#"<objective id="a" x="30" y="4" points="20"/><objective x="30" y="36" points="20"/><place id="exit" x="70" y="20"/>"#;
        watch(mission(&format!("{ground}{triggers}{}", brigade()), &[]), 0, 900)
    };
    let trap = mission_with(
        r#"<trigger id="t"><when taken="a"/></trigger><trigger id="u"><when after="t"/><then points="-100" side="red"/></trigger>"#,
    );
    assert_eq!(holders(&trap), [None, RED]);
    let escape =
        mission_with(r#"<trigger id="t"><when enters="exit" side="red"/><then win="red"/></trigger>"#);
    assert_eq!(escape.battle.outcome().unwrap().reason, ares_sim::Reason::Trigger);
}

#[test]
fn a_captain_gives_up_an_objective_that_he_cannot_walk_into() {
    let walls: String = (-3..=3)
        .flat_map(|y| {
            (-3..=3).map(move |x| format!(r#"<obstacle kind="wall" x="{}" y="{}"/>"#, 30 + x, 10 + y))
        })
        .collect();
    let objectives = r#"<objective x="30" y="10" radius="2" points="50"/><objective x="60" y="30"/>"#;
    let army = format!(r#"<army side="red" goal="score">{}</army>"#, squad("r", (8, 15), 4, "", ""));
    assert_eq!(holders(&watch(mission(&(walls + objectives + &army), &[]), 0, 900)), [None, RED]);
}

#[test]
fn a_general_keeps_his_army_together_against_one_that_starts_near_an_objective() {
    let objectives = r#"<objective x="45" y="3" points="10"/><objective x="45" y="20" points="10"/><objective x="45" y="36" points="10"/>"#;
    let first_plan = |x: i32| {
        let army = brigade()
            .replace(
                "<colonel",
                &format!(r#"<intel x="{x}" y="20" strength="30"/><general id="g" x="0" y="20"><colonel"#),
            )
            .replace("</army>", "</general></army>");
        let enemy = r#"<army side="blue"><captain id="b" x="75" y="20" speed="0"/></army>"#;
        watch(mission(&format!("{objectives}{army}{enemy}"), &["scenario.turn-limit=3000"]), 0, 5)
            .choices("g")[0]
            .to_string()
    };
    assert_eq!(first_plan(75), "take the objectives");
    assert_ne!(first_plan(45), "take the objectives", "those are a garrison");
}
