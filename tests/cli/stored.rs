//! Files as a release wrote them, which every later one must open. `stored/VERSION` is never changed.

use std::{collections::BTreeMap, fs};

use ares_model::Document;
use ares_sim::RULES_VERSION;
use serde_json::Value;

use crate::support::Folder;

/// The last release's.
const RELEASED_RULES: u32 = 1;

const SAMPLES: [(&str, &str); 6] = [
    ("combined.xml", include_str!("../../media/combined.xml")),
    ("arms-lessons.xml", include_str!("../../media/arms-lessons.xml")),
    ("infantry.xml", include_str!("../../media/infantry.xml")),
    ("game.xml", include_str!("../../media/game.xml")),
    ("missions.xml", include_str!("../../media/missions.xml")),
    ("lessons.xml", include_str!("../../media/lessons.xml")),
];

fn first_release() -> Folder {
    let folder = Folder::with("game.xml", include_str!("stored/0.1/game.xml"));
    folder.write("dump.xml", include_str!("stored/0.1/dump.xml"));
    folder.write("results.csv", include_str!("stored/0.1/results.csv"));
    folder
}

fn json(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.player(&format!("{arguments} --json")).succeeds().stdout).unwrap()
}

fn column(csv: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let place = reader.headers().unwrap().iter().position(|heading| heading == name).unwrap();
    reader.records().map(|row| row.unwrap()[place].to_owned()).collect()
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

#[test]
fn a_setup_is_as_the_release_had_it_until_the_file_makes_use_of_a_later_value() {
    let folder = first_release();
    let setups = |settings: &str| {
        let batch = "batch game.xml --seeds 0..3 --vary red.lag=1,9 --out again.csv --force";
        folder.player(&format!("{batch} {settings}")).succeeds();
        column(&folder.read("again.csv"), "setup")
    };
    let released = column(&folder.read("results.csv"), "setup");
    assert_eq!(setups(""), released);
    assert_eq!(setups("--set doctrine.bold.most-retreats=2"), released, "that is its default");
    let used = ["most-retreats", "patrol-men"].map(|name| setups(&format!("--set doctrine.bold.{name}=3")));
    assert!(used[0] != released && used[1] != released && used[0] != used[1]);
}

/// For each sample, its `setup` and the hash of its battle with seed 0.
fn fight_the_samples() -> BTreeMap<String, (String, String)> {
    let mut fought = BTreeMap::new();
    for (file, text) in SAMPLES {
        let folder = Folder::with(file, text);
        for (_, scenario) in Document::parse(file, text.as_bytes()).unwrap().scenarios() {
            let id = scenario.id().unwrap();
            folder.player(&format!("batch {file} --scenario {id} --seeds 0..1 --out {id}.csv")).succeeds();
            let [setup, hash] =
                ["setup", "hash"].map(|name| column(&folder.read(&format!("{id}.csv")), name).remove(0));
            fought.insert(format!("{file}:{id}"), (setup, hash));
        }
    }
    fought
}

/// `ARES_UPDATE=1` writes the pins anew, unless that would give a released version of the rules another battle.
#[test]
fn every_sample_has_the_hash_that_is_pinned_for_this_version_of_the_rules() {
    let path = format!("{}/../tests/cli/stored/hashes-{RULES_VERSION}.txt", env!("CARGO_MANIFEST_DIR"));
    let (pinned, fought) = (fs::read_to_string(&path).unwrap_or_default(), fight_the_samples());
    if (..=RELEASED_RULES).contains(&RULES_VERSION) {
        for pin in pinned.lines() {
            let [sample, setup, hash] = pin.split(' ').collect::<Vec<_>>()[..] else { panic!("{pin}") };
            let is_changed = fought.get(sample).is_some_and(|now| now.0 == setup && now.1 != hash);
            assert!(
                !is_changed,
                "{sample} gives another battle than it did in the release: raise RULES_VERSION"
            );
        }
    }
    let pins: String =
        fought.iter().map(|(sample, (setup, hash))| format!("{sample} {setup} {hash}\n")).collect();
    if std::env::var_os("ARES_UPDATE").is_some() {
        return fs::write(path, pins).unwrap();
    }
    assert_eq!(pins, pinned, "if the change is meant, run this test with ARES_UPDATE=1");
}

#[test]
fn files_with_every_arm_a_policy_and_generated_maps_open() {
    let folder = Folder::with("game.xml", include_str!("stored/0.2/game.xml"));
    folder.write("dump.xml", include_str!("stored/0.2/dump.xml"));
    folder.write("policy.xml", include_str!("stored/0.2/policy-dump.xml"));
    folder.write("results.csv", include_str!("stored/0.2/results.csv"));
    folder.player("check game.xml dump.xml policy.xml").succeeds();
    let (then, end) = (json(&folder, "run dump.xml --turns 110"), json(&folder, "run dump.xml"));
    assert!(
        then["score"]["blue"].as_u64() >= Some(5) && end["shots"].as_u64() > then["shots"].as_u64(),
        "{then} {end}"
    );
    assert_eq!(json(&folder, "run policy.xml --turns 90")["turns"], 90);
    let summary = json(&folder, "summary results.csv");
    assert_eq!([0, 1, 2].map(|at| summary["variations"][at]["maps"].as_u64()), [Some(2); 3]);
}
