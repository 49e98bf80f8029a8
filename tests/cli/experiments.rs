//! Batches over generated maps, several keys, and sampled ranges.

use serde_json::Value;

use crate::support::Folder;

const MAPS: &str = "batch --size 48 --units 12 --turns 1500 --vary red.armor=0,0.9";

/// Red wins if he is armed and Blue is not, and nobody wins if neither is.
const STANDOFF: &str = r#"<ares version="1">
  <tactic id="hook"><route><point x="0.5" y="0.5"/><point x="0" y="1"/></route></tactic>
  <scenario id="field" width="20" height="9" turn-limit="300">
    <army side="red" facing="90" speed="0" accuracy="1" range="0" morale="1">
      <captain id="r" x="5" y="4"><order kind="move" x="9" y="4"><point x="7" y="1"/></order></captain>
    </army>
    <army side="blue" facing="270" speed="0" range="0" morale="1"><captain id="b" x="12" y="4"/></army>
    <trigger id="dawn"><when turn="1000"/><then win="blue"/></trigger>
  </scenario>
</ares>"#;

fn json(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.player(arguments).succeeds().stdout).unwrap()
}

#[test]
fn a_row_on_a_generated_map_is_the_battle_that_its_watch_command_fights() {
    let folder = Folder::new();
    folder.player(&format!("{MAPS} --maps 4..7 --swap-sides --out a.csv")).succeeds();
    let rows = folder.read("a.csv");
    assert!(rows.starts_with("map,seed,red.armor,winner,") && rows.lines().count() == 13, "{rows}");
    let last = rows.lines().last().unwrap();
    let watch = last.rsplit(',').next().unwrap().replace("| ares-player", "| ares-player run");
    let fought =
        folder.shell(&format!("{} --turns 1500 --json", watch.replace("ares-player", "$ARES"))).succeeds();
    let fought: Value = serde_json::from_str(&fought.stdout).unwrap();
    assert!(last.starts_with("6,0,0.9,") && last.contains(fought["hash"].as_str().unwrap()), "{last}");
}

#[test]
fn parts_on_other_maps_merge_and_resume_into_the_whole() {
    let folder = Folder::new();
    let whole = json(&folder, &format!("{MAPS} --maps 0..8 --seeds 0..2 --out whole.csv --json"));
    folder.player(&format!("{MAPS} --maps 0..3 --seeds 0..2 --out a.csv")).succeeds();
    folder.player(&format!("{MAPS} --maps 3..8 --seeds 0..2 --threads 1 --out b.csv")).succeeds();
    assert_eq!(json(&folder, "summary a.csv b.csv --json"), whole);
    assert_eq!([&whole["variations"][0]["maps"], &whole["variations"][0]["battles"]], [8, 16]);
    assert_eq!(whole["comparisons"][0]["seeds"], 8);

    folder.player(&format!("{MAPS} --maps 0..8 --seeds 0..2 --out a.csv --resume")).exits(0, &["12 of 32"]);
    assert_eq!(folder.read("a.csv"), folder.read("whole.csv"));
    folder
        .player(&format!("{MAPS} --maps 0..8 --forces infantry --out a.csv --resume"))
        .fails_saying(&["changed"]);
}

#[test]
fn a_column_of_the_users_that_is_called_map_is_left_alone() {
    let folder = Folder::with("game.xml", STANDOFF);
    let plain = json(&folder, "batch game.xml --seeds 0..3 --out a.csv --json");
    let rows = folder.read("a.csv");
    let marked = rows.lines().zip(["Map", "north", "7", ""]).map(|(line, cell)| format!("{cell},{line}\n"));
    folder.write("b.csv", marked.collect::<String>());
    assert_eq!(json(&folder, "summary b.csv --json"), plain);
}

#[test]
fn several_keys_lead_with_what_each_is_worth_and_with_their_interaction() {
    let folder = Folder::with("game.xml", STANDOFF);
    let flags = "--vary red.lag=1,9 --vary r.range=0,16 --vary trigger.dawn.when.1.turn=1,1000";
    let text = folder.player(&format!("batch game.xml --seeds 0..12 {flags} --out a.csv")).succeeds().stdout;
    let lines: Vec<&str> = text.lines().collect();
    assert!(
        lines[1].contains("r.range")
            && lines[1].contains("50.0 points")
            && lines[1].contains("more than chance"),
        "{text}"
    );
    assert!(
        lines[3].contains("red.lag")
            && lines[3].contains(" 0.0 points")
            && lines[3].contains("could be chance"),
        "{text}"
    );
    let strongest = &json(&folder, "summary a.csv --json")["interactions"][0];
    assert_eq!(
        [&strongest["difference"]["value"], &strongest["more_than_chance"]],
        [&Value::from(1.0), &true.into()]
    );
    assert!(!strongest.to_string().contains("red.lag"), "{strongest}");
}

#[test]
fn ranges_are_sampled_and_reach_points_and_orders() {
    let folder = Folder::with("game.xml", STANDOFF);
    let flags =
        "--vary tactic.hook.route.1.point.2.x=-1..1 --vary r.range=0..21 --vary r.order.1.point.1.y=0..8";
    let batch = format!("batch game.xml --seeds 0..6 {flags} --samples 30 --plot a.svg --json --out");
    let summary = json(&folder, &format!("{batch} a.csv"));
    assert_eq!(summary["variations"].as_array().unwrap().len(), 30);
    let first = &summary["influences"][0];
    assert_eq!(
        [&first["key"], &first["worst"], &first["more_than_chance"]],
        [&Value::from("r.range"), &0.into(), &true.into()]
    );
    assert_eq!(folder.read("a.svg").matches("<circle").count(), 90);
    assert_eq!(json(&folder, "summary a.csv --json"), summary);
    folder.player(&format!("{batch} a.csv --resume")).exits(0, &["180 of 180"]);
}

#[test]
fn what_cannot_be_sampled_or_generated_is_refused_before_a_row_is_written() {
    let folder = Folder::with("game.xml", STANDOFF);
    for (flags, phrase) in [
        ("game.xml --seeds 0..2 --vary red.armor=0..7", "`7`"),
        ("game.xml --seeds 0..2 --vary red.lag=9..1", "lower number first"),
        ("game.xml --seeds 0..2 --vary red.lag=1,9 --samples 5", "need a range"),
        ("game.xml --seeds 0..2 --vary red.lag=1..9 --samples 5000", "2 to 4096"),
        ("game.xml --seeds 0..2 --set tactic.hook.route.1.point.3.x=0", "numbered 1 to 2"),
        ("--maps 0..20000", "1 to 10000"),
        ("--maps 0..2 --scenario field", "only one scenario"),
        ("--maps 0..2 --size 3", "past the limit"),
    ] {
        folder.player(&format!("batch {flags} --out a.csv")).fails_saying(&[phrase]);
        assert!(!folder.path("a.csv").exists());
    }
    folder.player("batch game.xml --maps 0..2 --out a.csv").exits(2, &["--maps"]);
    folder.player("batch game.xml --seeds 0..2 --size 50 --out a.csv").exits(2, &["--size"]);
}
