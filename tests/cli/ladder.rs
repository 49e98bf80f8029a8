//! `ladder`.

use ares_lab::Opponent;
use serde_json::Value;

use crate::support::Folder;

const SMALL: &str = "ladder --maps 3..4 --size 120 --units 40";

fn json(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.player(&format!("{SMALL} {arguments} --json")).succeeds().stdout).unwrap()
}

#[test]
fn every_opponent_is_fought_from_both_sides_and_each_fights_in_its_own_way() {
    let result = json(&Folder::new(), "");
    let battles = result["battles"].as_array().unwrap();
    assert_eq!(result["opponents"].as_array().unwrap().len(), Opponent::ALL.len());
    assert_eq!(result["all"]["battles"], 2 * Opponent::ALL.len());
    assert_eq!(result["all"]["wins"], battles.iter().filter(|it| it["winner"] == it["side"]).count());
    assert!(battles.chunks(2).all(|pair| pair[0]["side"] == "red" && pair[1]["side"] == "blue"));
    let courses = battles
        .chunks(2)
        .map(|pair| format!("{} {} {}", pair[0]["turns"], pair[1]["turns"], pair[0]["left"]));
    assert_eq!(courses.collect::<std::collections::BTreeSet<_>>().len(), Opponent::ALL.len());
}

#[test]
fn the_threads_change_nothing_and_a_setting_reaches_only_the_side_that_it_names() {
    let folder = Folder::new();
    assert_eq!(
        json(&folder, "--only charge,camp --threads 1"),
        json(&folder, "--only camp,charge --threads 3")
    );
    assert_eq!(json(&folder, "--only charge --set ai.accuracy=0")["all"]["wins"], 0);
    assert_eq!(json(&folder, "--only charge --set foe.accuracy=0")["all"]["wins"], 2);
}

#[test]
fn a_battle_that_is_not_won_is_kept_and_comes_out_the_same_when_it_is_run() {
    let folder = Folder::new();
    let result =
        json(&folder, "--only charge --set ai.accuracy=0.1 --set ai.doctrine.patience=50 --keep lost");
    assert!(folder.read("lost/charge-red-seed-3.xml").contains(r#"<doctrine id="ai" patience="50"/>"#));
    let again: Value = serde_json::from_str(
        &folder.player("run lost/charge-red-seed-3.xml --seed 3 --json").succeeds().stdout,
    )
    .unwrap();
    assert_eq!(
        (&again["turns"], &again["alive"]["blue"]),
        (&result["battles"][0]["turns"], &result["battles"][0]["enemy_left"])
    );
}

#[test]
fn mistakes_are_named() {
    let folder = Folder::new();
    folder.player(&format!("{SMALL} --set ai.sped=1")).fails_saying(&["sped", "speed"]);
    folder.player("ladder --units 0").fails_saying(&["two armies"]);
    folder.player("ladder --only nobody").exits(2, &["nobody", "hedgehog"]);
    folder.player("ladder --maps 4..4").exits(2, &["no seeds"]);
}
