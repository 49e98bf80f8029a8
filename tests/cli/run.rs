use std::collections::{BTreeMap, BTreeSet};

use ares_model::{Rank, Side};
use ares_player::SAMPLES;
use serde_json::Value;

use crate::support::Folder;

fn result(folder: &Folder, arguments: &str) -> Value {
    let stdout = folder.player(&format!("run game.xml --json {arguments}")).succeeds().stdout;
    assert_eq!(stdout.lines().count(), 1);
    serde_json::from_str(&stdout).unwrap()
}

#[test]
fn the_default_scenario_is_fought_to_a_winner_by_officers_who_all_choose() {
    let folder = Folder::with("game.xml", SAMPLES);
    let village = folder.scenario("game.xml");
    for &side in Side::ALL {
        let count =
            |rank| village.units().iter().filter(|unit| (unit.side, unit.rank) == (side, rank)).count();
        assert_eq!([Rank::General, Rank::Colonel, Rank::Captain, Rank::Grunt].map(count), [1, 5, 10, 130]);
    }
    let result = result(&folder, "--events events.jsonl");
    assert!(result["winner"].is_string() && result["reason"] == "destroyed", "{result}");

    let (mut ids, mut ranks, mut tactics, mut shots) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new(), 0);
    for event in folder.read("events.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        assert!(
            event["causes"].as_array().unwrap().iter().all(|cause| ids.contains(&cause.to_string())),
            "{event}"
        );
        assert!(ids.insert(event["id"].to_string()), "{event}");
        shots += u64::from(event["kind"] == "fired");
        let Some(options) = event["options"].as_array().filter(|options| options.len() > 1) else { continue };
        assert!(options.iter().all(|option| option["score"].is_number()), "{event}");
        ranks.insert(village.unit(village.find_unit(event["unit"].as_str().unwrap()).unwrap()).rank);
        let chosen = options.iter().find(|option| option["name"] == event["chosen"]).unwrap();
        tactics.extend(
            (chosen["win_chance"].is_number() && chosen["name"] != "hold")
                .then(|| chosen["name"].to_string()),
        );
    }
    assert!(
        [Rank::General, Rank::Colonel, Rank::Captain].iter().all(|rank| ranks.contains(rank)),
        "{ranks:?}"
    );
    assert!(tactics.len() >= 2, "{tactics:?}");
    assert_eq!(result["shots"], shots);
}

#[test]
fn the_hash_follows_the_seed_and_the_settings_and_nothing_else() {
    let folder = Folder::with("game.xml", SAMPLES);
    let hash = |arguments: &str| result(&folder, &format!("--scenario duel {arguments}"))["hash"].to_string();
    let plain = hash("--threads 1");
    assert_eq!(hash("--threads 2 --events e.jsonl --track t.csv --dump d.xml"), plain);
    assert!(folder.read("d.xml").contains(&format!("hash={plain}")));
    assert_ne!(hash("--seed 1"), plain);
    assert_ne!(hash("--set red.lag=9"), plain);
    folder.write(
        "game.xml",
        format!("\u{feff}{}", SAMPLES.replace('\n', "\r\n").replace("side=\"red\"", "side = ' red'")),
    );
    assert_eq!(hash(""), plain);
}

#[test]
fn a_stopped_battle_has_a_track_of_every_living_unit_from_turn_0() {
    // One man falls early, and nobody else is ever in range.
    let game = r#"<ares version="1"><scenario id="picket" width="60" height="1">
        <army side="red" speed="0" facing="90"><captain id="r" x="0" y="0"/></army>
        <army side="blue" speed="0" range="0">
          <captain id="b" x="59" y="0"><grunt id="picket" x="2" y="0" health="1"/></captain>
        </army></scenario></ares>"#;
    let folder = Folder::with("game.xml", game);
    let result = result(&folder, "--turns 360 --track track.csv");
    assert_eq!(
        (&result["turns"], &result["reason"], &result["winner"]),
        (&360.into(), &"stopped".into(), &Value::Null)
    );
    let track = folder.read("track.csv");
    let mut rows = track.lines();
    assert_eq!(rows.next(), Some("turn,id,side,x,y,facing,health"));
    let mut alive = BTreeMap::<u64, u64>::new();
    rows.for_each(|row| *alive.entry(row.split(',').next().unwrap().parse().unwrap()).or_default() += 1);
    assert!(alive.keys().copied().eq(0..=360) && alive[&360] < alive[&0]);
    assert_eq!(result["unit_turns"], alive.range(..360).map(|(_, units)| units).sum::<u64>());
}

#[test]
fn an_output_that_cannot_be_written_or_would_replace_the_game_file_is_refused() {
    let folder = Folder::with("game.xml", SAMPLES);
    for flag in ["--dump", "--events", "--track"] {
        folder
            .player(&format!("run game.xml --turns 1 {flag} missing/out"))
            .fails_saying(&["cannot write", "missing"]);
        folder
            .player(&format!("run game.xml --turns 1 {flag} ./game.xml"))
            .fails_saying(&[flag, "the game file"]);
    }
    folder.player("run game.xml --events both --track both").fails_saying(&["--events", "--track"]);
    assert_eq!(folder.read("game.xml"), SAMPLES);
}

#[test]
fn swapped_sides_start_in_each_other_s_places() {
    let game = r#"<ares version="1"><scenario id="pair" width="9" height="1">
        <army side="red" facing="90"><captain id="r" x="0" y="0"/></army>
        <army side="blue" facing="270"><captain id="b" x="8" y="0"/></army></scenario></ares>"#;
    let folder = Folder::with("game.xml", game);
    result(&folder, "--turns 0 --swap-sides --set r.health=7 --track track.csv");
    assert!(folder.read("track.csv").ends_with("0,r,red,8,0,270,7\n0,b,blue,0,0,90,100\n"));
}

#[test]
fn a_file_with_an_error_is_not_run() {
    let folder = Folder::with("game.xml", SAMPLES.replacen("<grunt ", "<grunt sped=\"1\" ", 1));
    assert_eq!(
        folder.player("run game.xml --scenario duel --track t.csv").fails_saying(&["`speed`"]).stdout,
        ""
    );
    assert!(!folder.path("t.csv").exists());
}

#[test]
fn only_the_chosen_scenarios_warnings_are_shown() {
    let doubtful = r#"<scenario id="bare" width="2" height="2"><army side="red" goal="hold-ground"><captain id="a" x="0" y="0"/></army></scenario></ares>"#;
    let folder = Folder::with("game.xml", SAMPLES.replace("</ares>", doubtful));
    folder.player("run game.xml --turns 1 --scenario bare").exits(0, &["no objective"]);
    assert_eq!(folder.player("run game.xml --turns 1 --scenario duel").succeeds().stderr, "");
}

#[test]
fn a_mistyped_command_is_named_as_such() {
    let folder = Folder::with("game.xml", SAMPLES);
    folder.player("runn game.xml").exits(2, &["'runn'", "'run'"]);
}
