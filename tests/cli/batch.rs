//! `batch` and `summary`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    process::Stdio,
    thread,
    time::Duration,
};

use serde_json::Value;

use crate::support::{Folder, Outcome};

/// Three men against two on a small field, and a field on which whoever starts in the west must win.
pub const GAME: &str = r#"<ares version="1">
  <tactic id="ahead"><route><point x="0" y="1"/></route></tactic>
  <tactic id="1-2"><route><point x="0.5" y="0.5"/><point x="0" y="1"/></route></tactic>
  <scenario id="field" width="20" height="9" turn-limit="400">
    <army side="red" facing="90" morale="1">
      <captain id="r" x="3" y="4"><grunt id="r1" x="3" y="3"/><grunt id="r2" x="3" y="5"/></captain>
    </army>
    <army side="blue" facing="270" morale="1">
      <captain id="b" x="15" y="4"><order kind="defend" x="15" y="4"/><grunt id="b1" x="15" y="3"/></captain>
    </army>
  </scenario>
  <scenario id="hill" width="40" height="5" turn-limit="2">
    <objective x="1" y="2" radius="2"/>
    <army side="red" goal="hold-ground"><captain id="r" x="1" y="2"/></army>
    <army side="blue" goal="hold-ground"><captain id="b" x="38" y="2"/></army>
  </scenario>
</ares>"#;

const BATCH: &str = "batch game.xml --vary red.lag=1,9 --vary r.accuracy=0.50,0.9 --swap-sides";

fn folder() -> Folder {
    Folder::with("game.xml", GAME)
}

fn rows(csv: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn json(outcome: Outcome) -> Value {
    serde_json::from_str(&outcome.succeeds().stdout).unwrap()
}

#[test]
fn the_rows_are_the_same_on_any_threads_and_each_is_the_battle_that_run_fights() {
    let folder = folder();
    for threads in [1, 2] {
        folder.player(&format!("{BATCH} --seeds 5..8 --threads {threads} --out {threads}.csv")).succeeds();
    }
    let csv = folder.read("1.csv");
    assert_eq!(csv, folder.read("2.csv"));
    assert!(
        csv.starts_with(
            "seed,red.lag,r.accuracy,winner,reason,turns,red_alive,blue_alive,first_contact,hash,"
        )
    );

    let rows = rows(&csv);
    assert_eq!(rows.len(), 3 * 4 * 2);
    let hashes: BTreeSet<_> = rows.iter().map(|row| &row["hash"]).collect();
    assert!(hashes.len() > rows.len() / 2, "seeds and settings must give other battles");
    assert_eq!(
        rows[23]["watch"],
        "ares-player game.xml --scenario field --seed 7 --set red.lag=9 --set r.accuracy=0.9 --swap-sides"
    );
    for row in &rows {
        let run = json(folder.player(&(row["watch"].replace("ares-player", "run") + " --json")));
        assert_eq!(run["hash"], row["hash"]);
        assert_eq!(run["winner"].as_str().unwrap_or_default(), row["winner"]);
        assert_eq!(run["turns"].to_string(), row["turns"]);
        assert_eq!(run["alive"]["blue"].to_string(), row["blue_alive"]);
    }
}

#[test]
fn a_batch_that_is_killed_and_resumed_equals_the_whole() {
    let folder = folder();
    let endless = format!("{BATCH} --seeds 0..{} --out killed.csv", u64::MAX);
    let mut batch = folder.command(&endless).stdout(Stdio::null()).spawn().unwrap();
    let lines = || fs::read_to_string(folder.path("killed.csv")).unwrap_or_default().lines().count();
    while lines() < 12 {
        assert_eq!(batch.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(2));
    }
    batch.kill().unwrap();
    batch.wait().unwrap();

    let seeds = lines() / 8 + 3;
    let whole = folder.player(&format!("{BATCH} --seeds 0..{seeds} --out whole.csv")).succeeds();
    let resumed = folder.player(&format!("{BATCH} --seeds 0..{seeds} --out killed.csv --resume"));
    assert_eq!(resumed.exits(0, &["resuming"]).stdout, whole.stdout);
    assert_eq!(folder.read("killed.csv"), folder.read("whole.csv"));
}

#[test]
fn a_file_torn_anywhere_is_resumed() {
    let (folder, batch) = (folder(), "batch game.xml --scenario hill --seeds 0..2 --out a.csv --resume");
    folder.player(batch).succeeds();
    let whole = folder.read("a.csv");
    for end in (0..whole.len()).step_by(7) {
        folder.write("a.csv", &whole[..end]);
        folder.player(batch).succeeds();
        assert_eq!(folder.read("a.csv"), whole, "torn at {end}");
    }
}

#[test]
fn nothing_is_overwritten_unasked_or_resumed_after_a_change() {
    let (folder, batch) = (folder(), "batch game.xml --seeds 0..2 --out a.csv");
    folder.player(&format!("{batch} --vary red.lag=1,2 --plot a.svg")).succeeds();
    let (first, resume) = (folder.read("a.csv"), format!("{batch} --vary red.lag=1,2 --resume"));

    folder.player(batch).fails_saying(&["a.csv is there already", "--resume", "--force"]);
    folder.player("summary a.csv --plot a.svg").fails_saying(&["a.svg is there already"]);
    folder
        .player("batch game.xml --seeds 0..2 --out new.csv --plot no/a.svg")
        .fails_saying(&["no such folder"]);
    folder.player("run game.xml --dump new.csv/").fails_saying(&["the name of a folder"]);
    assert!(!folder.path("new.csv").exists());
    folder.player("summary a.csv --plot a.png").fails_saying(&["writes SVG", "a.svg"]);
    folder.player("summary a.csv --plot a.csv --force").fails_saying(&["would replace a.csv"]);
    folder.player("batch game.xml --seeds 0..2 --out game.xml --force").fails_saying(&["would replace"]);
    folder.player(&format!("{batch} --vary red.lag=1,3 --resume")).fails_saying(&["a.csv:3", "red.lag=2"]);
    for change in ["--set blue.lag=7", "--swap-sides", "--turns 9", "--scenario hill"] {
        folder.player(&format!("{resume} {change}")).fails_saying(&["a.csv:2", "have changed"]);
    }
    folder.write("game.xml", GAME.replace(r#"x="0.5""#, r#"x="0.6""#));
    folder.player(&resume).fails_saying(&["have changed"]);
    folder.write("game.xml", GAME.replace("<army", "<!-- A remark changes nothing. --><army"));
    folder.player(&resume).succeeds();
    assert_eq!(folder.read("a.csv"), first);

    folder.write("a.csv", format!("My notes\n{first}"));
    folder.player(&resume).fails_saying(&["titles or columns"]);
    folder.write("a.csv", of_version_zero(&first));
    folder.player(&resume).fails_saying(&["version 0 of the rules"]);
    folder.player(&format!("{batch} --force")).succeeds();
    assert_eq!(rows(&folder.read("a.csv")).len(), 2);
}

fn of_version_zero(csv: &str) -> String {
    let Some(row) = rows(csv).pop() else { panic!("no rows") };
    let is_before_setup = format!(",{},{},s", row["blue_men"], row["rules_version"]);
    csv.replace(&is_before_setup, &format!(",{},0,s", row["blue_men"]))
}

#[test]
fn parts_that_overlap_merge_into_the_whole() {
    let folder = folder();
    let whole = json(folder.player(&format!("{BATCH} --seeds 0..6 --out whole.csv --json")));
    folder.player(&format!("{BATCH} --seeds 0..4 --out a.csv")).succeeds();
    folder.player(&format!("{BATCH} --seeds 3..6 --out b.csv")).succeeds();
    assert_eq!(whole["variations"][3]["battles"], 12);
    assert_eq!(json(folder.player("summary b.csv a.csv --json").exits(0, &["8 rows repeat"])), whole);
    folder.write("joined.csv", folder.read("a.csv") + &folder.read("b.csv"));
    assert_eq!(json(folder.player("summary joined.csv --json")), whole);

    folder.write("old.csv", of_version_zero(&folder.read("b.csv")));
    folder.player("summary a.csv old.csv").fails_saying(&["old.csv:2", "version 0", "--mix-versions"]);
    assert_eq!(
        json(folder.player("summary a.csv old.csv --mix-versions --json"))["variations"],
        whole["variations"]
    );
    folder.write("altered.csv", folder.read("a.csv").replacen(",no,3,", ",no,4,", 1));
    folder.player("summary a.csv altered.csv").fails_saying(&["altered.csv:2", "seed 0 has another result"]);
}

#[test]
fn batches_before_and_after_an_edit_are_compared_and_not_pooled() {
    let folder = folder();
    folder.player("batch game.xml --seeds 0..12 --set red.range=0 --out before.csv").succeeds();
    folder.player("batch game.xml --seeds 0..12 --set red.armor=1 --out after.csv").succeeds();
    let table = folder.player("summary before.csv after.csv").exits(0, &["shown apart"]).stdout;
    assert!(table.contains("#2 (after.csv) against #1 (before.csv): +100.0 points"), "{table}");
    assert!(table.contains("more than chance (p < 0.001)"), "{table}");
}

#[test]
fn an_edit_that_no_variation_shows_alone_shows_over_all() {
    let (folder, batch) = (folder(), "batch game.xml --scenario hill --seeds 0..6 --vary red.lag=1,2,3");
    folder.player(&format!("{batch} --set red.goal=destroy --out before.csv")).succeeds();
    folder.player(&format!("{batch} --out after.csv")).succeeds();
    let summary = json(folder.player("summary before.csv after.csv --json"));
    assert!(summary["comparisons"].as_array().unwrap().iter().all(|it| it["more_than_chance"] == false));
    let table = folder.player("summary before.csv after.csv").succeeds().stdout;
    for words in [
        "after.csv against before.csv, over all 18 pairs of battles",
        "Red's win rate: +100.0 points (+100.0 to +100.0), more than chance (p = 0.031)",
        "Blue's losses: +0.0 men",
    ] {
        assert!(table.contains(words), "{table}");
    }
}

#[test]
fn swapping_sides_cancels_the_ground_and_a_difference_of_none_is_chance() {
    let (folder, hill) = (folder(), "batch game.xml --scenario hill --seeds 0..10 --force --out a.csv");
    assert_eq!(json(folder.player(&format!("{hill} --json")))["variations"][0]["red"]["wins"], 10);
    let swapped = json(folder.player(&format!("{hill} --swap-sides --vary red.lag=1,2 --json")));
    assert_eq!(swapped["variations"][0]["red"]["win_rate"]["value"], 0.5);
    assert_eq!(swapped["variations"][0]["blue"]["wins"], 10);
    assert_eq!(swapped["comparisons"][0]["seeds"], 10);
    assert_eq!(swapped["comparisons"][0]["more_than_chance"], false);

    let stopped = json(folder.player(&format!("{hill} --turns 1 --json")));
    assert_eq!([&stopped["variations"][0]["unfinished"], &stopped["variations"][0]["draws"]], [10, 0]);
}

#[test]
fn a_swapped_army_keeps_its_men_and_takes_the_others_places() {
    let folder = folder();
    folder.player("run game.xml --set r1.health=70 --swap-sides --turns 0 --track t.csv").succeeds();
    let track = folder.read("t.csv");
    for man in ["r,red,15,4,270,100", "r1,red,15,3,270,70", "b,blue,3,4,90,100", "b1,blue,3,3,90,100"] {
        assert!(track.contains(man), "no {man} in {track}");
    }
    let spare = rows(&track).into_iter().find(|man| man["id"] == "r2").unwrap();
    assert!(["14", "15", "16"].contains(&spare["x"].as_str()) && spare["facing"] == "270", "{spare:?}");

    let mut document = ares_model::Document::open(&folder.path("game.xml")).unwrap();
    ares_lab::swap_sides(&mut document, None).unwrap();
    let scenario = document.compile().into_game().unwrap().scenario(None).unwrap();
    let orders = |id| scenario.unit(scenario.find_unit(id).unwrap()).orders.len();
    assert_eq!([orders("r"), orders("b")], [1, 0]);
}

#[test]
fn text_stays_text_and_a_spreadsheets_copy_reads_the_same() {
    let folder = folder();
    let mut batch =
        folder.command("batch game.xml --seeds 0..2 --out a.csv --plot a.svg --vary scenario=field,hill");
    batch.args(["--vary", "r.tactics=1-2,ahead 1-2", "--vary", "r.name==1+1 <&>", "--vary", "r.armor=0.5,0"]);
    let table = Outcome::of(&mut batch).succeeds().stdout;
    let csv = folder.read("a.csv");
    let rows = rows(&csv);
    assert_eq!(
        [&rows[0]["r.tactics"], &rows[0]["r.name"], &rows[2]["r.tactics"]],
        ["'1-2", "'=1+1 <&>", "ahead 1-2"]
    );
    assert!(rows[2]["watch"].contains("--set 'r.tactics=ahead 1-2' --set 'r.name==1+1 <&>'"));
    assert!(folder.read("a.svg").contains(">hill, ahead 1-2, =1+1 &lt;&amp;&gt;<"));

    let german = format!("\u{feff}sep=;\n{csv};;;\n")
        .replace(',', ";")
        .replace(";0.5;", ";0,5;")
        .replace('\n', "\r\n");
    folder.write("german.csv", german.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(folder.player("summary german.csv").succeeds().stdout, table);
    assert_eq!(folder.player("summary a.csv german.csv").succeeds().stdout, table);
}

#[test]
fn mistakes_are_named_before_anything_is_written() {
    let folder = folder();
    let batch = |flags: &str| folder.player(&format!("batch game.xml --out a.csv {flags}"));
    batch("--seeds 5..5").exits(2, &["no seeds at all"]);
    batch("--seeds 100").exits(2, &["0..100"]);
    batch("--seeds 0..1 --vary red.lag").fails_saying(&["KEY=V1,V2"]);
    batch("--seeds 0..1 --vary red.lag=1,slow").fails_saying(&["red.lag=slow", "not a number"]);
    batch("--seeds 0..1 --vary red.lag=1,1.0").fails_saying(&["listed twice"]);
    batch("--seeds 0..1 --vary red.lag=1,2 --set red.lag=3").fails_saying(&["fixed value"]);
    batch("--seeds 0..1 --vary scenario=field,hull").fails_saying(&["no scenario `hull`", "field, hill"]);
    batch("--seeds 0..1 --vary r.x=3,99").fails_saying(&["99"]);
    let many: Vec<String> = (0..65).map(|value| value.to_string()).collect();
    batch(&format!("--seeds 0..1 --vary red.lag={0} --vary blue.lag={0}", many.join(",")))
        .fails_saying(&["4096"]);
    assert!(!folder.path("a.csv").exists());

    folder.player("summary game.xml").fails_saying(&["game.xml", "not the CSV of a batch"]);
    let spare = folder.player(
        "batch game.xml --seeds 0..1 --out c.csv --json --vary r.tactics=ahead, --vary b.tactics=,ahead",
    );
    let variations = &json(spare.exits(0, &["spare comma in --vary r.tactics=ahead,"]))["variations"];
    assert_eq!(
        Vec::from_iter(variations.as_array().unwrap().iter().map(|it| it["values"].to_string())),
        [r#"["ahead",""]"#, r#"["ahead","ahead"]"#]
    );
    folder
        .player("batch game.xml --seeds 0..1 --out d.csv --vary red.lag=5,1,000")
        .exits(0, &["`1,000` is two values"]);
    batch("--seeds 0..1 --scenario hill --set r.morale=1 --set b.morale=1 --vary red.morale=0,1").exits(
        0,
        &[
            "`red.morale` does not change `r`",
            "the very same battles",
            "ares-player game.xml --scenario hill",
        ],
    );
    folder.write("b.csv", folder.read("a.csv").replace(",red,", ",green,"));
    folder.player("summary b.csv").fails_saying(&["b.csv:2", "`winner` is `green`"]);
}

#[test]
fn variations_too_large_to_keep_compiled_give_the_battles_that_run_does() {
    let folder = Folder::with("game.xml", ares_player::SAMPLES);
    folder
        .player("batch game.xml --seeds 0..1 --turns 30 --swap-sides --vary red.lag=1,9 --out a.csv")
        .succeeds();
    for flags in ["--set red.lag=9", "--set red.lag=9 --swap-sides"] {
        let run = folder.player(&format!("run game.xml --turns 30 --json {flags}")).succeeds();
        let run: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        assert_eq!(folder.read("a.csv").matches(run["hash"].as_str().unwrap()).count(), 1, "{flags}");
    }
}

#[test]
fn a_scenario_with_a_score_has_it_in_its_rows_and_keeps_it_when_resumed_or_merged() {
    let scored = GAME.replacen(
        "</scenario>",
        r#"<trigger id="t"><when turn="3"/><then points="-1200" side="red"/><then points="7" side="blue"/></trigger></scenario>"#,
        1,
    );
    let (folder, batch) = (Folder::with("game.xml", scored), "batch game.xml --vary scenario=field,hill");
    folder.player(&format!("{batch} --seeds 0..3 --out all.csv")).succeeds();
    let all = folder.read("all.csv");
    let scores =
        rows(&all).into_iter().map(|row| ["scenario", "red_score", "blue_score"].map(|it| row[it].clone()));
    assert_eq!(Vec::from_iter(scores.take(2)), [["field", "-1200", "7"], ["hill", "", ""]]);

    folder.player(&format!("{batch} --seeds 0..2 --out part.csv")).succeeds();
    folder.write("part.csv", folder.read("part.csv").replace(",-1200,", ",\"-1,200\","));
    folder.player(&format!("{batch} --seeds 0..3 --out part.csv --resume")).succeeds();
    assert_eq!(folder.read("part.csv"), all);

    folder.write("renamed.csv", all.replacen("red_score", "mine", 1));
    assert!(folder.player("summary renamed.csv all.csv").succeeds().stderr.contains("6 rows repeat"));
    folder.write("altered.csv", all.replacen(",-1200,", ",5,", 1));
    folder.player("summary altered.csv all.csv").fails_saying(&["another result"]);
}

#[test]
fn a_users_own_columns_of_scores_are_not_lost_by_resuming() {
    let (folder, batch) = (folder(), "batch game.xml --seeds 0..1 --out a.csv");
    folder.player(batch).succeeds();
    let plain = folder.read("a.csv");
    for cells in ["good,bad", "3,4"] {
        let edited = format!("red_score,blue_score,{}", plain.replacen('\n', &format!("\n{cells},"), 1));
        folder.write("a.csv", &edited);
        folder.player("summary a.csv").succeeds();
        folder.player(&format!("{batch} --resume")).fails_saying(&["would not keep"]);
        assert_eq!(folder.read("a.csv"), edited);
    }
}
