//! The search for a better tactic or doctrine.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use ares_player::SAMPLES;
use serde_json::Value;

use crate::support::Folder;

const DUEL: &str = "tune game.xml --scenario duel --side red";

fn json(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.player(arguments).succeeds().stdout).unwrap()
}

#[test]
fn a_frontal_attack_becomes_a_better_one_and_a_batch_bears_the_gain_out() {
    let folder = Folder::with(
        "game.xml",
        SAMPLES.replace("<formation id=\"line\"", "<!-- mine --><formation id=\"line\""),
    );
    let gain =
        &json(&folder, &format!("{DUEL} --tactic frontal --battles 500 --test-seeds 60 --out a.xml --json"))
            ["gain"];
    assert!(gain["difference"]["low"].as_f64().unwrap() > 0.1 && gain["more_than_chance"] == true, "{gain}");
    for (file, when) in [("game.xml", "before"), ("a.xml", "after")] {
        let flags = "--scenario duel --set red.tactics=frontal --seeds 0..60 --force --out a.csv --json";
        assert_eq!(
            json(&folder, &format!("batch {file} {flags}"))["variations"][0]["red"]["win_rate"],
            gain[when]
        );
    }
    let (before, after) = (folder.read("game.xml"), folder.read("a.xml"));
    let rest = |xml: &str| xml.split_once("<tactic id=\"left-hook\"").unwrap().1.to_owned();
    assert!(
        rest(&before) == rest(&after)
            && after.contains("<!-- mine -->")
            && after.contains("name=\"Frontal assault\"")
    );
}

#[test]
fn the_same_seed_gives_the_same_answer_on_any_threads() {
    let folder = Folder::with("game.xml", SAMPLES);
    let [one, two, other] = ["--threads 1", "--threads 3", "--seed 1"].map(|flags| {
        let flags = format!("--tactic frontal --battles 150 --test-seeds 1 --out - {flags}");
        folder.player(&format!("{DUEL} {flags}")).succeeds().stdout
    });
    assert!(one == two && one != other);
}

#[test]
fn a_doctrine_that_always_runs_away_learns_to_fight() {
    let timid = r#"<doctrine id="timid" retreat-below="1" most-retreats="1000" patience="77"/><scenario"#;
    let folder = Folder::with("game.xml", SAMPLES.replacen("<scenario", timid, 1));
    let flags =
        "--doctrine timid --only retreat-below --set scenario.turn-limit=1200 --set red.aggressiveness=0";
    let result = json(&folder, &format!("{DUEL} {flags} --battles 200 --test-seeds 30 --out a.xml --json"));
    assert_eq!(result["gain"]["more_than_chance"], true, "{result}");
    let written = folder.read("a.xml");
    assert!(written.contains("patience=\"77\"") && !written.contains("retreat-below=\"1\""));
    assert!(!written.contains("turn-limit=\"1200\""));
}

#[cfg(unix)]
#[test]
fn a_search_that_is_stopped_writes_its_best_so_far_and_tests_it() {
    let folder = Folder::with("game.xml", SAMPLES);
    let mut command =
        folder.command(&format!("{DUEL} --tactic frontal --battles 1000 --test-seeds 30 --out a.xml --json"));
    let mut search = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(search.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(notes.any(|note| note.starts_with("refining")));
    folder.shell(&format!("kill -TERM {}", search.id())).succeeds();
    let result: Value = serde_json::from_slice(&search.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(
        [&result["stopped"], &result["changed"], &result["gain"]["more_than_chance"]],
        [true; 3],
        "{result}"
    );
    folder.player("check a.xml").succeeds();
}

#[test]
fn what_cannot_be_tuned_is_refused_and_nothing_is_written() {
    let folder = Folder::with("game.xml", SAMPLES);
    folder.write("taken.xml", "mine");
    for (flags, phrase) in [
        ("--tactic frontl --out a.xml", "it has: frontal, left-hook"),
        ("--doctrine mine --out a.xml", "add <doctrine id=\"mine\"/>"),
        ("--tactic frontal --battles 5 --out a.xml", "from 100"),
        ("--tactic frontal --set red.lag=soon --out a.xml", "soon"),
        ("--tactic frontal --out taken.xml", "--force"),
        ("--tactic frontal --force --out game.xml", "the game file"),
    ] {
        folder.player(&format!("{DUEL} {flags}")).fails_saying(&[phrase]);
    }
    assert!(!folder.path("a.xml").exists() && folder.read("taken.xml") == "mine");
}
