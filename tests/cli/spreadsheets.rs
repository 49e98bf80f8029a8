//! Results that have been through a spreadsheet.

use crate::{
    batch::GAME,
    support::{Folder, Outcome},
};

/// A folder with `a.csv`, and that file's summary.
fn fought() -> (Folder, String) {
    let folder = Folder::with("game.xml", GAME);
    let batch = "batch game.xml --scenario hill --seeds 0..3 --vary red.lag=0.125,10 --out a.csv --json";
    let summary = folder.player(batch).succeeds().stdout;
    (folder, summary)
}

fn summary(folder: &Folder, csv: &str) -> Outcome {
    folder.write("saved.csv", csv);
    folder.player("summary saved.csv --json")
}

fn without_watch(csv: &str) -> String {
    csv.lines().map(|line| line.rsplit_once(',').unwrap().0.to_owned() + "\n").collect()
}

fn with_column(csv: &str, name: &str) -> String {
    let cell = |row: usize| if row == 0 { name.to_owned() } else { row.to_string() };
    csv.lines().enumerate().map(|(row, line)| format!("{},{line}\n", cell(row))).collect()
}

#[test]
fn a_column_of_the_users_is_no_varied_key() {
    let (folder, clean) = fought();
    let csv = folder.read("a.csv");
    for name in ["No.", "approx.cost", "v1.2"] {
        assert_eq!(summary(&folder, &with_column(&csv, name)).succeeds().stdout, clean, "{name}");
        assert_eq!(
            summary(&folder, &with_column(&without_watch(&csv), name)).succeeds().stdout,
            clean,
            "{name}"
        );
    }
    assert_eq!(summary(&folder, &with_column(&csv, "avg.speed")).succeeds().stdout, clean);
    summary(&folder, &with_column(&csv, "Turns")).fails_saying(&["two columns are called `turns`"]);
}

#[test]
fn a_key_is_known_however_its_heading_is_spelled() {
    let (folder, clean) = fought();
    for heading in ["RED.LAG", "red_lag", "Red lag"] {
        let csv = folder.read("a.csv").replacen("red.lag", heading, 1);
        assert_eq!(summary(&folder, &csv).succeeds().stdout, clean, "{heading}");
    }
    let capitals = without_watch(&folder.read("a.csv")).replacen("red.lag", "RED.LAG", 1);
    assert_eq!(summary(&folder, &capitals).succeeds().stdout, clean);
}

#[test]
fn the_order_of_the_columns_changes_nothing() {
    let folder = Folder::with("game.xml", GAME);
    let vary = "--vary red.lag=1,2 --vary scenario=hill --vary blue.lag=3,4";
    let clean =
        folder.player(&format!("batch game.xml --seeds 0..2 {vary} --out a.csv --json")).succeeds().stdout;
    let csv = folder.read("a.csv");
    let reversed = csv.lines().map(|line| Vec::from_iter(line.rsplit(',')).join(",") + "\n");
    for csv in [csv.clone(), reversed.collect()] {
        assert_eq!(summary(&folder, &csv).succeeds().stdout, clean);
    }
}

#[test]
fn a_changed_value_is_put_right_by_the_watch_column_with_a_note() {
    let (folder, clean) = fought();
    let csv = folder.read("a.csv");
    let edited = csv.replace("\n1,10,", "\n1,n/a,");
    let said = ["saved.csv:5: `red.lag` is `n/a`", "fought with `10`"];
    assert_eq!(summary(&folder, &edited).exits(0, &said).stdout, clean);
    let german = csv.replace(",0.125,", ",125,").replace(',', ";");
    let said = ["saved.csv:2: `red.lag` is `125`", "fought with `0.125`", "3 rows"];
    assert_eq!(summary(&folder, &german).exits(0, &said).stdout, clean);

    assert_eq!(summary(&folder, &csv.replace("red.lag=10", "red.lag=10?")).succeeds().stdout, clean);
    summary(&folder, &csv.replacen("red.lag=10", "red.lag=11", 1)).exits(0, &["has a cell been edited?"]);
    summary(&folder, &without_watch(&edited)).fails_saying(&["saved.csv:5", "`n/a`, which is not a number"]);
    summary(&folder, &without_watch(&csv.replace("\n1,10,", "\n1,11,")))
        .exits(0, &["has a cell been edited?"]);
    summary(&folder, &csv.replacen("ground-held", "n/a", 1)).fails_saying(&["`reason` is `n/a`"]);
    summary(&folder, &csv.replacen("ground-held,2,1,", "ground-held,2,11,", 1))
        .fails_saying(&["`red_alive` is `11`"]);
}

#[test]
fn a_watch_command_that_is_cut_short_changes_no_value() {
    let (folder, clean) = fought();
    let csv = folder.read("a.csv");
    for end in csv.rfind("ares-player").unwrap()..csv.len() {
        let outcome = summary(&folder, &csv[..end]).succeeds();
        assert_eq!([outcome.stdout, outcome.stderr], [clean.clone(), String::new()], "{}", &csv[..end]);
    }
}

#[test]
fn files_that_are_joined_may_each_have_a_byte_order_mark() {
    let (folder, clean) = fought();
    let csv = folder.read("a.csv");
    let (first, rest) = csv.split_at(csv.find("\n2,").unwrap());
    let header = csv.lines().next().unwrap();
    for seam in ["\n\u{feff}", "\r\n\u{feff}", "\u{feff}"] {
        assert_eq!(
            summary(&folder, &format!("\u{feff}{first}{seam}{header}{rest}")).succeeds().stdout,
            clean
        );
    }
    summary(&folder, &format!("{first}{header}{rest}"))
        .fails_saying(&["saved.csv:5", "header starts within this line"]);
}
