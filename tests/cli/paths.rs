use crate::support::{Folder, Outcome};

const MAP: &str = r#"<ares version="1"><scenario id="yard" width="5" height="3"><terrain>
  <row>.#.#.</row>
  <row>...#.</row>
  <row>...#.</row>
</terrain></scenario></ares>"#;

fn paths(queries: impl AsRef<[u8]>) -> Outcome {
    let folder = Folder::with("game.xml", MAP);
    folder.write("yard.scen", queries);
    folder.player("paths game.xml yard.scen")
}

#[test]
fn each_query_gets_a_length_or_none() {
    let queries = ["0 0 2 0", "0 1 2 2", "0 0 0 0", "0 0 4 0", "1 0 0 0", "0 0 9 -1"];
    let lines: String = queries.map(|ends| format!("0 old yard.map 5 3 {ends} 0\n")).concat();
    let spaced = format!("version 1.0\n{lines}");
    let from_windows = format!("\u{feff}version 1\n{}\n", lines.replace(' ', "\t")).replace('\n', "\r\n");
    for file in [spaced.replace('\n', "\r"), spaced, from_windows] {
        let outcome = paths(file).succeeds();
        assert_eq!((&*outcome.stdout, &*outcome.stderr), ("4.0000\n2.4142\n0.0000\nnone\nnone\nnone\n", ""));
    }
}

#[test]
fn a_bad_query_is_refused_by_its_line() {
    paths("").fails_saying(&["yard.scen is empty"]);
    paths(MAP).fails_saying(&["yard.scen:1", "not a Moving AI query"]);
    let outcome = paths("version 1\n0 m 5 3 0 0 2 0 4\n0 m 5 3 0 0.5 2 0 4");
    assert_eq!(outcome.fails_saying(&["yard.scen:3", "start y `0.5`"]).stdout, "");
}

#[test]
fn queries_for_a_map_of_another_size_get_a_warning() {
    paths("version 1\n0 m 64 64 0 0 2 0 4").exits(0, &["yard.scen:2: warning", "64×64", "5×3"]);
}

#[test]
fn queries_of_version_0_have_no_size_and_need_no_header() {
    let old = "0\tyard.map\t0\t0\t2\t0\t4\n1 old yard.map 0 1 2 2 2.41\n";
    let new = "0 yard.map 5 3 0 0 2 0 4\n1 yard.map 5 3 0 1 2 2 2.41\n";
    for file in [format!("version 0\n{old}"), format!("Version 0.0\n{old}"), old.into(), new.into()] {
        let outcome = paths(file).succeeds();
        assert_eq!((&*outcome.stdout, &*outcome.stderr), ("4.0000\n2.4142\n", ""));
    }
    assert_eq!(
        paths(format!("version 1\n{new}\u{feff}version 0\n{old}")).succeeds().stdout.lines().count(),
        4
    );
    paths(format!("version 1\n{old}")).fails_saying(&["yard.scen:2", "width, height"]);
    // One that has lost its length is not taken for an old one.
    paths("0 yard.map 5 3 0 0 2 0").fails_saying(&["yard.scen:1", "not a Moving AI query"]);
}
