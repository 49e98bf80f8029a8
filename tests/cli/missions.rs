//! Missions from the command line, and the expectations of all that ships.

use ares_model::{Document, Setting, Turn};
use ares_sim::{Battle, Dump};
use ares_trace::{History, Unhurried};
use serde_json::{Value, json};

use crate::support::Folder;

const FORD: &str = r#"<ares version="1"><scenario id="ford" width="70" height="30" turn-limit="500">
  <place id="inn" name="The inn @ the ford" x="40" y="5" radius="3"/>
  <objective id="ford" name="The ford" x="30" y="15" points="10" side="red"/>
  <trigger id="over" name="Across"><when taken="ford" side="red"/><then say="We are over." side="red"/><then set="red.speed=0.5"/></trigger>
  <army side="red" name="Raiders" goal="score" range="0" captain-title="Sergeant">
    <briefing>Cross.</briefing>
    <captain id="r" name="Novak" x="5" y="15"><order kind="defend" x="30" y="15" until="over"/><order kind="defend" x="40" y="15"/><grunt id="r1" x="5" y="16"/></captain>
  </army>
  <army side="blue" goal="score" range="0">
    <captain id="b" x="65" y="28" arrives="over" arrival-delay="40"><order kind="hold"/><grunt id="b1" x="66" y="28"/></captain>
  </army>
  <expect measure="red.score" at-least="10" at-most="10" seeds="3"/>
  <expect measure="over.fired" at-least="1" seeds="2"/>
  <expect measure="b1.alive" at-least="1" seeds="1"/>
</scenario></ares>"#;

fn json_of(folder: &Folder, arguments: &str, status: i32) -> Value {
    serde_json::from_str(&folder.player(&format!("{arguments} --json")).exits(status, &[]).stdout).unwrap()
}

#[test]
fn test_says_which_expectation_fails_and_ends_with_3() {
    let folder = Folder::with("m.xml", FORD);
    assert_eq!(json_of(&folder, "test m.xml", 0)["passed"], 3);
    let failed = json_of(&folder, "test m.xml --set objective.ford.points=4", 3);
    assert_eq!((&failed["failed"], &failed["expectations"][0]["mean"]), (&json!(1), &json!(4.0)));
    let said = folder.player("test m.xml --set red.speed=0").exits(3, &[]).stdout;
    assert!(
        said.contains("FAILED  m.xml, ford: over.fired is 0 over 2 seeds, and should be at least 1"),
        "{said}"
    );
    folder.player("test m.xml missing.xml").fails_saying(&["missing.xml"]);
}

#[test]
fn a_run_gives_the_score_and_no_row_for_a_man_who_has_yet_to_come() {
    let folder = Folder::with("m.xml", FORD);
    let result = json_of(&folder, "run m.xml --track t.csv --events e.jsonl", 0);
    assert_eq!(
        [&result["score"], &result["reason"], &result["grade"]],
        [&json!({"red": 10, "blue": 0}), &json!("score"), &json!("decisive")]
    );
    let events: Vec<Value> =
        folder.read("e.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let fired = events.iter().find(|event| event["trigger"] == "over").unwrap()["turn"].as_u64().unwrap();
    let track = folder.read("t.csv");
    assert!(track.lines().find(|row| row.contains(",b1,")).unwrap().starts_with(&format!("{},", fired + 40)));
}

#[test]
fn with_the_sides_swapped_the_mission_stays_with_the_ground() {
    let folder = Folder::with("m.xml", FORD);
    assert_eq!(json_of(&folder, "run m.xml --swap-sides", 0)["score"], json!({"red": 0, "blue": 10}));
    assert_eq!(json_of(&folder, "test m.xml --swap-sides", 0)["expectations"][2]["measure"], "r1.alive");
    let summary = json_of(
        &folder,
        "batch m.xml --seeds 0..2 --swap-sides --vary objective.ford.hold-for=0,9000 --out rows.csv",
        0,
    );
    assert_eq!([0, 1].map(|at| summary["variations"][at]["red"]["wins"].as_u64()), [Some(2), Some(0)]);
    folder.player("summary rows.csv").succeeds();
    folder.player("fair m.xml").succeeds();
}

#[test]
fn why_tells_it_by_names_and_the_clock() {
    let folder = Folder::with("m.xml", FORD);
    let story = folder.player("why m.xml --unit r --turn 300").succeeds().stdout;
    for words in [
        "Sergeant Novak at 0:30",
        "defend a point 20 m south of the inn @ the ford",
        "the event \"Across\" happened, for Raiders had taken the ford",
    ] {
        assert!(story.contains(words), "no `{words}` in:\n{story}");
    }
    assert!(!story.contains("turn") && !story.contains("(4"), "{story}");
    let waiting = folder.player("why m.xml --unit b1 --turn 10").succeeds().stdout;
    assert!(waiting.contains("He has yet to arrive. He comes 4 s after the event \"Across\"."), "{waiting}");
}

#[test]
fn a_dump_with_changes_by_a_trigger_and_by_the_user_rewinds_to_its_start() {
    let scenario = Document::parse("m.xml", FORD.as_bytes())
        .unwrap()
        .compile()
        .into_game()
        .unwrap()
        .scenario(None)
        .unwrap();
    let mut history = History::from(Battle::new(scenario, 1));
    let mut hashes = Vec::new();
    for (turn, setting) in [(20, "red.lag=2"), (200, "red.speed=0.1")] {
        history.go_to(Turn(turn), &mut Unhurried);
        history.set(&[setting.parse::<Setting>().unwrap()]).unwrap();
        history.go_to(Turn(turn + 30), &mut Unhurried);
        hashes.push((Turn(turn + 30), history.battle().hash()));
    }
    let mut dump = Vec::new();
    history.battle().write_dump(&mut dump).unwrap();
    let battle = Dump::read("dump.xml".as_ref(), &dump[..]).unwrap().battle;
    assert_eq!(
        battle.earlier_scenarios().iter().map(|it| it.by_trigger).collect::<Vec<_>>(),
        [false, true, false]
    );
    let mut again = History::from(battle);
    for (turn, hash) in hashes {
        again.go_to(turn, &mut Unhurried);
        assert_eq!((again.earliest(), again.battle().hash()), (Turn(0), hash));
    }
}

fn meets_its_expectations(xml: &str) {
    let game = Document::parse("sample.xml", xml.as_bytes()).unwrap().compile().into_game().unwrap();
    for scenario in game.scenarios() {
        assert!(!scenario.mission().expectations.is_empty(), "{} expects nothing", scenario.id());
    }
    Folder::with("sample.xml", xml).player("test sample.xml").succeeds();
}

#[test]
fn the_samples_meet_their_expectations() {
    meets_its_expectations(include_str!("../../media/game.xml"));
    meets_its_expectations(include_str!("../../media/infantry.xml"));
    meets_its_expectations(include_str!("../../media/combined.xml"));
}

#[test]
fn the_lessons_meet_their_expectations() {
    meets_its_expectations(include_str!("../../media/lessons.xml"));
    meets_its_expectations(include_str!("../../media/arms-lessons.xml"));
}

#[test]
fn the_missions_meet_their_expectations_and_are_fair() {
    let xml = include_str!("../../media/missions.xml");
    meets_its_expectations(xml);
    Folder::with("m.xml", xml).player("fair m.xml --turns 900").succeeds();
}

#[test]
fn a_batch_is_not_resumed_after_a_change_to_a_doctrine_that_only_an_event_brings_in() {
    let game = |patience: u32| {
        FORD.replacen("<scenario", &format!(r#"<doctrine id="late" patience="{patience}"/><scenario"#), 1)
            .replacen(
                "</scenario>",
                r#"<trigger id="x"><when turn="5"/><then set="red.doctrine=late"/></trigger></scenario>"#,
                1,
            )
    };
    let (folder, batch) = (Folder::with("m.xml", game(10)), "batch m.xml --seeds 0..1 --out a.csv --resume");
    folder.player(batch).succeeds();
    folder.write("m.xml", game(20));
    folder.player(batch).fails_saying(&["have changed"]);
}
