use crate::support::{Folder, Outcome};

const GOOD: &str = r#"<ares version="1">
  <tactic id="pincer"><route><point x="0" y="1"/></route></tactic>
  <scenario id="brook" width="5" height="2">
    <terrain><row>..+..</row><row>..~..</row></terrain>
    <army side="red"><captain id="rc" x="0" y="0" tactics="pincer"/></army>
    <army side="blue"><captain id="bc" x="4" y="0"/></army>
  </scenario>
  <scenario id="meadow" width="3" height="3"/>
</ares>"#;

fn check(contents: impl AsRef<[u8]>, flags: &str) -> Outcome {
    Folder::with("game.xml", contents).player(&format!("check game.xml {flags}"))
}

#[test]
fn a_valid_file_gets_a_verdict_and_nothing_else() {
    let outcome = check(GOOD, "").succeeds();
    assert_eq!((&*outcome.stdout, &*outcome.stderr), ("game.xml: ok, 2 scenarios\n", ""));
}

#[test]
fn the_samples_and_the_library_have_no_error_and_no_warning() {
    assert_eq!(check(ares_player::SAMPLES, "").succeeds().stderr, "");
    assert_eq!(
        check(include_str!("../../media/library.xml"), "").succeeds().stdout,
        "game.xml: ok, 0 scenarios\n"
    );
}

#[test]
fn every_problem_comes_at_once_with_its_place_its_line_and_a_mend() {
    let bad = GOOD
        .replace(r#"tactics="pincer""#, r#"tactics="pinser""#)
        .replace(r#"x="4" y="0""#, r#"x="2" y="1""#);
    let phrases =
        ["game.xml:5:51: error", r#"tactics="pinser""#, "did you mean `pincer`", "game.xml:6:", "water"];
    assert_eq!(check(bad, "").fails_saying(&phrases).stdout, "game.xml: 2 errors\n");
}

#[test]
fn a_warning_is_shown_and_is_no_failure() {
    let outcome = check(GOOD.replace('+', "~"), "").exits(0, &["game.xml:5:", "warning", "cannot reach"]);
    assert_eq!(outcome.stdout, "game.xml: ok, 2 scenarios, 1 warning\n");
}

#[test]
fn it_goes_on_after_a_bad_file() {
    let folder = Folder::with("Žluťoučký-бой.xml", GOOD);
    let outcome =
        folder.player("check missing.xml . Žluťoučký-бой.xml").fails_saying(&["cannot read missing.xml"]);
    assert_eq!(outcome.stdout, "missing.xml: 1 error\n.: 1 error\nŽluťoučký-бой.xml: ok, 2 scenarios\n");
}

#[test]
fn an_empty_cut_off_or_wrong_kind_of_file_is_called_what_it_is() {
    check("", "").fails_saying(&["game.xml:1:1", "empty"]);
    check(&GOOD[..200], "").fails_saying(&["game.xml:5:", "cut off"]);
    check(b"\x89PNG\r\n\x1a\n\0\0", "").fails_saying(&["not a game file"]);
    check("type octile\nheight 1\nwidth 1\nmap\n.\n", "").fails_saying(&["not a game file", "import"]);
    check("<html/>", "").fails_saying(&["not a game file", "<html>"]);
}

#[test]
fn an_unknown_scenario_lists_the_real_ones() {
    check(GOOD, "--scenario meadow").succeeds();
    check(GOOD, "--scenario brok").fails_saying(&["`brok`", "brook, meadow"]);
}

#[test]
fn a_setting_acts_as_if_the_file_said_so() {
    check(GOOD, "--set red.lag=9 --set rc.men=2").succeeds();
    check(GOOD, "--set rc.x=2 --set rc.y=1").fails_saying(&["rc", "water"]);
    check(GOOD, "--scenario meadow --set rc.x=1").fails_saying(&["no unit `rc`"]);
}

#[test]
fn a_bad_setting_is_bad_input() {
    check(GOOD, "--set lag").fails_saying(&["KEY=VALUE"]);
    check(GOOD, "--set red.lagg=1").fails_saying(&["did you mean `lag`"]);
    check(GOOD, "--set red.accuracy=0,5").fails_saying(&["`0,5`"]);
    check(GOOD, "--set green.lag=1").fails_saying(&["`green`"]);
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    check(GOOD.replace(r#"width="3""#, r#"width="4097""#), "").fails_saying(&["4096"]);
    check(GOOD.replace("tactics=\"pincer\"", "search-depth=\"9\""), "").fails_saying(&["search-depth", "8"]);
    check(format!("<ares>{}", "<a>".repeat(40)), "").fails_saying(&["32 levels"]);
    check(format!("<ares>{}", "<grunt/>".repeat(1_000_001)), "").fails_saying(&["1000000 units"]);
    let folder = Folder::new();
    std::fs::File::create(folder.path("vast.xml")).unwrap().set_len(257 << 20).unwrap();
    folder.player("check vast.xml").fails_saying(&["256 MB"]);
}

#[test]
fn wrong_usage_is_status_2_and_help_is_not() {
    Folder::new().player("check").exits(2, &["FILE"]);
    check(GOOD, "--frobnicate").exits(2, &["--frobnicate"]);
    assert!(Folder::new().player("--help").succeeds().stdout.contains("check"));
}

#[test]
fn a_closed_output_changes_no_exit_status() {
    for (contents, status) in [(GOOD, 0), ("", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let folder = Folder::with("game.xml", contents);
        Outcome::of(folder.command("check game.xml").stdout(writer.try_clone().unwrap()).stderr(writer))
            .exits(status, &[]);
    }
}
