//! The umpire: objectives, triggers, arrivals, giving up and the result.

use std::{path::Path, sync::Arc};

use ares_model::{Document, Scenario, Side, Tile, TriggerId, Turn};
use ares_sim::{Battle, Dump, Grade, Reason};

use crate::{
    is,
    watch::{Watched, watch},
};

/// A plain of 100 by 40 tiles with these contents.
pub fn mission(contents: &str, settings: &[&str]) -> Arc<Scenario> {
    let xml = format!(
        r#"<ares version="1"><scenario id="m" width="100" height="40" turn-limit="900">{contents}</scenario></ares>"#
    );
    let mut document = Document::parse("m.xml", xml.as_bytes()).unwrap();
    settings.iter().for_each(|setting| document.apply(None, &setting.parse().unwrap()).unwrap());
    document.compile().into_game().unwrap_or_else(|problems| panic!("{problems}")).scenario(None).unwrap()
}

/// A Captain with so many men in a file to the south of him. `extra` is his attributes, and `orders` his orders.
pub fn squad(id: &str, (x, y): (i32, i32), men: i32, extra: &str, orders: &str) -> String {
    let men: String =
        (1..=men).map(|man| format!(r#"<grunt id="{id}-{man}" x="{x}" y="{}"/>"#, y + man)).collect();
    format!(r#"<captain id="{id}" x="{x}" y="{y}" {extra}>{orders}{men}</captain>"#)
}

/// Two unarmed men, with these orders.
fn walkers(red: &str, blue: &str) -> String {
    let army = |side: &str, x, orders| {
        format!(
            r#"<army side="{side}" goal="score" range="0">{}</army>"#,
            squad(&side[..1], (x, 20), 0, "", orders)
        )
    };
    army("red", 10, red) + &army("blue", 90, blue)
}

const STAY: &str = r#"<order kind="hold"/>"#;
const TO_THE_MIDDLE: &str = r#"<order kind="defend" x="50" y="20"/>"#;

fn scores(battle: &Battle) -> [i64; 2] {
    [Side::Red, Side::Blue].map(|side| battle.score(side).total())
}

fn firings(watched: &Watched) -> Vec<Option<u32>> {
    let triggers = 0..watched.battle.scenario().mission().triggers.len();
    triggers.map(|trigger| watched.battle.fired(TriggerId::new(trigger)).map(|turn| turn.0)).collect()
}

#[test]
fn an_objective_is_taken_after_its_time_by_a_side_that_may_and_is_alone() {
    let fight = |blue: &str, settings: &[&str]| {
        let objective = r#"<objective id="o" x="50" y="20" radius="6" points="7"/>"#;
        watch(mission(&(objective.to_owned() + &walkers(TO_THE_MIDDLE, blue)), settings), 0, 900)
    };
    let at_once = fight(STAY, &[]).turns("r", is!(Taken));
    assert_eq!(fight(STAY, &["objective.o.hold-for=100"]).turns("r", is!(Taken)), [at_once[0] + 100]);
    assert_eq!(scores(&fight(STAY, &[]).battle), [7, 0]);
    assert_eq!(scores(&fight(STAY, &["objective.o.side=blue"]).battle), [0, 0]);
    let contested = fight(
        TO_THE_MIDDLE,
        &["objective.o.hold-for=100", "objective.o.held-by=blue", "r.morale=1", "doctrine.retreat-below=0"],
    );
    assert_eq!((scores(&contested.battle), contested.count(is!(Taken))), ([0, 7], 0));
}

#[test]
fn points_stay_with_whoever_took_it_last() {
    let through =
        r#"<order kind="move" x="50" y="20"/><order kind="move" x="10" y="5"/><order kind="hold"/>"#;
    let later = r#"<order kind="defend" x="50" y="20" at-turn="400"/>"#;
    let mut watched = watch(
        mission(&format!(r#"<objective x="50" y="20" points="5"/>{}"#, walkers(through, later)), &[]),
        0,
        400,
    );
    assert_eq!(scores(&watched.battle), [5, 0]);
    watched.go_on(500);
    let outcome = watched.battle.outcome().unwrap();
    assert_eq!(
        (scores(&watched.battle), outcome.winner, outcome.reason),
        ([0, 5], Some(Side::Blue), Reason::Score)
    );
}

#[test]
fn victory_is_graded_by_the_margin() {
    let outcome = |blue: u32| {
        let objectives = format!(
            r#"<objective x="10" y="20" points="{}"/><objective x="90" y="20" points="{blue}"/>"#,
            100 - blue
        );
        let outcome =
            Battle::new(mission(&(objectives + &walkers(STAY, STAY)), &["scenario.turn-limit=5"]), 0)
                .finish();
        (outcome.winner, outcome.grade)
    };
    let red = |grade| (Some(Side::Red), Some(grade));
    assert_eq!(
        [50, 45, 30, 15].map(outcome),
        [(None, None), red(Grade::Narrow), red(Grade::Clear), red(Grade::Decisive)]
    );
}

#[test]
fn a_trigger_fires_once_when_all_its_conditions_hold_and_others_follow_on_the_same_turn() {
    let contents = r#"<place id="p" x="50" y="20" radius="4"/>
        <trigger id="echo"><when after="both"/></trigger>
        <trigger id="late"><when after="both" delay="25"/><then win="blue"/></trigger>
        <trigger id="there"><when enters="p" side="red"/><then points="3" side="red"/></trigger>
        <trigger id="both"><when enters="p"/><when turn="400"/><then points="-1" side="red"/></trigger>
        <trigger id="never"><when enters="p" side="blue"/></trigger>"#;
    let watched = watch(mission(&(contents.to_owned() + &walkers(TO_THE_MIDDLE, STAY)), &[]), 0, 900);
    let there = watched.squad_tracks("r")[0].iter().position(|tile| tile.is_within(4.0, Tile::new(50, 20)));
    assert_eq!(firings(&watched), [Some(400), Some(425), there.map(|turn| turn as u32), Some(400), None]);
    let outcome = watched.battle.outcome().unwrap();
    assert_eq!(
        (watched.battle.turn(), outcome.winner, outcome.reason),
        (Turn(425), Some(Side::Blue), Reason::Trigger)
    );
    assert_eq!(scores(&watched.battle), [2, 0]);
}

/// Ten reds who attack ten blues.
fn fire_fight(contents: &str, settings: &[&str]) -> Watched {
    let red = squad("r", (30, 15), 9, "", r#"<order kind="attack" x="60" y="20"/>"#);
    let blue = squad("b", (60, 15), 9, "", STAY);
    let armies = format!(
        r#"<army side="red" facing="90" armor="0.9" morale="1">{red}</army><army side="blue" facing="270">{blue}</army>"#
    );
    watch(mission(&(contents.to_owned() + &armies), settings), 0, 900)
}

#[test]
fn contact_deaths_and_losses_fire_triggers_and_an_army_breaks_at_its_share() {
    let triggers = r#"<trigger id="c"><when contact="red"/></trigger><trigger id="l"><when losses="0.3" side="blue"/></trigger>
        <trigger id="d"><when dead="b-4"/></trigger><trigger id="none"><when losses="0.3" side="red"/></trigger>"#;
    let watched = fire_fight(triggers, &["blue.morale=1"]);
    let mut deaths: Vec<u32> = watched.battle.units().filter_map(|unit| Some(unit.died()?.0)).collect();
    deaths.sort_unstable();
    let contact = watched
        .events
        .iter()
        .find(|event| is!(Sighted)(&event.what) && event.unit < watched.id("b"))
        .unwrap();
    assert_eq!(
        firings(&watched),
        [Some(contact.turn.0), Some(deaths[2]), watched.unit("b-4").died().map(|turn| turn.0), None]
    );

    let broken = fire_fight("", &["blue.morale=1", "blue.break-at=0.3", "blue.loss-points=2"]).battle;
    assert_eq!((broken.turn().0, broken.outcome().unwrap().reason), (deaths[2], Reason::Broken));
    assert_eq!(scores(&broken), [2 * i64::from(broken.losses(Side::Blue)), 0]);
}

#[test]
fn men_give_up_only_where_the_scenario_says_so_and_only_when_cut_off() {
    let prisoners = |settings: &[&str]| {
        let timid = [
            "blue.morale=0",
            "blue.speed=0",
            "blue.health=5000",
            "rules.recovery=0",
            "rules.surrender-range=20",
        ];
        let watched = fire_fight("", &[&timid, settings].concat());
        assert_eq!(watched.count(is!(Surrendered)) as u32, watched.battle.prisoners(Side::Blue));
        assert_eq!(watched.battle.losses(Side::Blue), watched.battle.prisoners(Side::Blue));
        watched.battle.prisoners(Side::Blue)
    };
    assert_eq!(prisoners(&["rules.cut-off=1"]), 0);
    assert!(prisoners(&["blue.surrenders=true", "rules.cut-off=1"]) > 0);
    assert_eq!(prisoners(&["blue.surrenders=true", "b-5.morale=1"]), 0, "a steady comrade is near");
}

fn with_a_reserve(arrives: &str, others: &str) -> String {
    let (first, reserve) = (squad("a", (12, 5), 2, "", ""), squad("late", (12, 25), 3, arrives, ""));
    format!(
        r#"<army side="red" range="0"><colonel id="k" x="5" y="20"><order kind="defend" x="40" y="20"/>{first}{reserve}</colonel></army>{others}"#
    )
}

#[test]
fn troops_are_nowhere_until_they_arrive_and_then_report_and_get_orders() {
    let watcher = format!(
        r#"<army side="blue" range="0" speed="0" fov="360" sight="9">{}</army>"#,
        squad("b", (6, 30), 0, "", STAY)
    );
    let mut watched = watch(mission(&with_a_reserve(r#"arrives="300""#, &watcher), &[]), 0, 299);
    assert!(watched.unit("late-2").is_waiting() && !watched.unit("late-2").is_alive());
    assert_eq!((watched.battle.alive(Side::Red), watched.unit("k").mind().troops().len()), (8, 1));
    assert!(watched.turns("b", is!(Sighted)).is_empty());
    watched.go_on(1);
    assert!(watched.unit("late-2").is_alive());
    watched.go_on(500);
    assert!(!watched.turns("b", is!(Sighted)).is_empty());
    assert_eq!((watched.unit("k").mind().troops().len(), watched.count(is!(Missed))), (2, 0));
    assert!(watched.squad_tiles("late").iter().all(|tile| tile.x > 30), "{:?}", watched.squad_tiles("late"));
}

#[test]
fn one_who_arrives_on_a_taken_tile_stands_beside_it() {
    let squatter = format!(
        r#"<army side="blue" range="0">{}</army>"#,
        squad("b", (20, 25), 0, "", r#"<order kind="defend" x="12" y="25"/>"#)
    );
    let watched = watch(
        mission(
            &with_a_reserve(r#"arrives="200" arrival-delay="20""#, &squatter),
            &["doctrine.cover-within=0"],
        ),
        0,
        220,
    );
    assert_eq!(watched.turns("late", is!(Arrived, men: 4)), [220]);
    assert_eq!(watched.unit("b").stance().tile, Tile::new(12, 25));
    assert_eq!(watched.unit("late").stance().tile.steps_to(Tile::new(12, 25)), 1);
}

#[test]
fn an_army_that_is_yet_to_come_is_not_beaten() {
    let settings = ["b.arrives=100", "red.goal=kill-general", "blue.break-at=0.1"];
    assert_eq!(watch(mission(&walkers(STAY, STAY), &settings), 0, 200).battle.outcome(), None);
}

#[test]
fn an_order_waits_for_its_signal_and_another_signal_ends_it_or_calls_it_off() {
    let triggers =
        r#"<trigger id="go"><when turn="100"/></trigger><trigger id="stop"><when turn="200"/></trigger>"#;
    let orders =
        r#"<order kind="patrol" x="30" y="20" after="go" delay="30" until="stop"/><order kind="hold"/>"#;
    let begun = |settings: &[&str]| {
        watch(mission(&(triggers.to_owned() + &walkers(orders, STAY)), settings), 0, 400)
            .turns("r", is!(Undertook))
    };
    assert_eq!(begun(&[]), [130, 201]);
    assert_eq!(begun(&["trigger.go.when.turn=300"]), [201]);
}

const CHANGES: &str = r#"<trigger id="a"><when turn="50"/><then set="red.speed=0"/></trigger>
    <trigger id="b"><when turn="150"/><then set="red.speed=0.5"/><then set="objective.o.points=9"/></trigger>
    <objective id="o" x="50" y="20"/>"#;

#[test]
fn all_the_settings_of_one_turn_are_made_and_the_last_of_a_key_stands() {
    let trigger = r#"<trigger id="a"><when turn="5"/>
        <then set="red.lag=7"/><then set="blue.lag=11"/><then set="red.lag=9"/></trigger>"#;
    let watched = watch(mission(&(trigger.to_owned() + &walkers(TO_THE_MIDDLE, STAY)), &[]), 0, 10);
    assert_eq!(
        [Side::Red, Side::Blue].map(|side| watched.battle.scenario().army(side).unwrap().lag),
        [9.0, 11.0]
    );
}

#[test]
fn a_trigger_sets_values_and_the_battle_goes_on_alike_from_a_dump_or_a_restart() {
    let mut watched = watch(mission(&(CHANGES.to_owned() + &walkers(TO_THE_MIDDLE, STAY)), &[]), 3, 100);
    let mut dump = Vec::new();
    watched.battle.write_dump(&mut dump).unwrap();
    watched.go_on(800);
    let track = watched.squad_tracks("r")[0];
    assert!(track[51] != track[0] && track[150] == track[51] && track[400] != track[150]);
    assert_eq!(scores(&watched.battle), [9, 0]);
    for mut other in
        [Dump::read(Path::new("dump.xml"), &dump[..]).unwrap().battle, watched.battle.restarted(3)]
    {
        other.finish();
        assert_eq!(other.hash(), watched.battle.hash());
    }
}
