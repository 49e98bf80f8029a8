//! Files as a release wrote them, which every later one must open. `stored/VERSION` is never changed.

use ares_sim::RULES_VERSION;
use serde_json::Value;

use crate::support::Folder;

/// The first release's.
const RULES: u32 = 1;

fn first_release() -> Folder {
    let folder = Folder::with("game.xml", include_str!("stored/0.1/game.xml"));
    folder.write("dump.xml", include_str!("stored/0.1/dump.xml"));
    folder.write("results.csv", include_str!("stored/0.1/results.csv"));
    folder
}

fn json(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.player(&format!("{arguments} --json")).succeeds().stdout).unwrap()
}

#[test]
fn a_stored_game_file_dump_and_results_open() {
    let folder = first_release();
    assert_eq!(folder.player("check game.xml").succeeds().stderr, "");
    let (then, end) = (json(&folder, "run dump.xml --turns 170"), json(&folder, "run dump.xml"));
    assert!(
        then["shots"].as_u64() > Some(0) && end["shots"].as_u64() > then["shots"].as_u64(),
        "{then} {end}"
    );
    let summary = json(&folder, "summary results.csv");
    assert_eq!([0, 1].map(|at| summary["variations"][at]["battles"].as_u64()), [Some(3); 2]);
}

/// If this fails, the same file and seed have come to give another battle, hash or `setup`.
#[test]
fn the_rules_version_goes_up_when_and_only_when_stored_results_cannot_be_had_again() {
    let folder = first_release();
    folder.player("batch game.xml --seeds 0..3 --vary red.lag=1,9 --out again.csv").succeeds();
    let is_same = folder.read("again.csv") == folder.read("results.csv");
    assert_eq!(is_same, RULES_VERSION == RULES, "{}", folder.read("again.csv"));
}
