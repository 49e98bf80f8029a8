//! Going on from a dump, `diff`, and the web page.

use std::process::Command;

use ares_model::{ObstacleKind, limits};
use ares_player::SAMPLES;
use ares_sim::RULES_VERSION;

use crate::support::{Folder, Outcome};

const SHEET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../media/ares.xsl");

/// Two men a side, who see each other at once and fight for a long time.
const STANDOFF: &str = r#"<ares version="1">
  <formation id="pair" name="&lt;b>&amp;&quot;x&quot;"><slot x="0" y="0"/><slot x="1" y="0"/></formation>
  <tactic id="rush" name="&lt;b>&amp;&quot;x&quot;"><route><point x="0" y="1"/></route></tactic>
  <scenario id="standoff" name="&lt;b>&amp;&quot;x&quot;" width="12" height="2">
    <description>&lt;b>&amp;"x"</description>
    <terrain><row>..**....~..*</row><row>............</row></terrain>
    <army side="red" facing="90" health="5000">
      <captain id="rc" name="&lt;b>&amp;&quot;x&quot;" x="0" y="0"><grunt id="r1" x="0" y="1"/></captain>
    </army>
    <army side="blue" facing="270" health="5000">
      <captain id="bc" x="10" y="1"><grunt id="b1" name="&lt;b>&amp;&quot;x&quot;" x="9" y="1"/></captain>
    </army>
  </scenario>
</ares>"#;

/// A folder with the standoff as `game.xml`, and its turn 40 as `dump.xml`.
fn stopped() -> Folder {
    let folder = Folder::with("game.xml", STANDOFF);
    folder.player("run game.xml --seed 5 --turns 40 --dump dump.xml").exits(0, &["turn 40 to dump.xml"]);
    folder
}

fn edit(folder: &Folder, old: &str, new: &str) {
    let dump = folder.read("dump.xml");
    assert!(dump.contains(old), "{old}");
    folder.write("edited.xml", dump.replacen(old, new, 1));
}

#[test]
fn a_battle_goes_on_from_a_dump_with_the_same_result_events_and_track() {
    let folder = Folder::with("game.xml", SAMPLES);
    let run = |arguments: &str| folder.player(&format!("run --json {arguments}")).succeeds().stdout;
    let whole = run("game.xml --scenario duel --seed 2 --events all.jsonl --track all.csv");
    run("game.xml --scenario duel --seed 2 --turns 100 --dump dump.xml");
    run("dump.xml --turns 200 --dump dump.xml --events first.jsonl");
    assert_eq!(run("dump.xml --events last.jsonl --track last.csv --dump end.xml"), whole);
    assert_eq!(run("end.xml --seed 2 --scenario duel"), whole);

    let later = folder.read("first.jsonl") + &folder.read("last.jsonl");
    assert!(later.contains("fired") && folder.read("all.jsonl").ends_with(&later));
    let track = folder.read("last.csv");
    let (header, rows) = track.split_once('\n').unwrap();
    assert!(
        header.starts_with("turn,") && rows.starts_with("200,") && folder.read("all.csv").ends_with(rows)
    );
}

#[test]
fn a_flag_that_contradicts_a_dump_is_refused_and_a_setting_starts_a_branch() {
    let folder = stopped();
    folder.player("run dump.xml --seed 6").fails_saying(&["seed 5", "--seed"]);
    folder.player("run dump.xml --scenario other").fails_saying(&["`standoff`", "--scenario"]);
    folder.player("run dump.xml --swap-sides").fails_saying(&["--swap-sides"]);
    folder.player("run dump.xml --turns 39").fails_saying(&["turn 40", "--turns"]);
    folder.player("run dump.xml --set rc.x=1").fails_saying(&["turn 40", "`rc`"]);
    folder.player("run dump.xml --set rc.men=3").fails_saying(&["turn 40", "units"]);
    folder.player("run dump.xml --events dump.xml").fails_saying(&["--events", "the dump"]);
    let hash =
        |flags: &str| folder.player(&format!("run dump.xml --turns 200 --json {flags}")).succeeds().stdout;
    assert_eq!(hash("--set red.lag=3"), hash(""));
    assert_ne!(hash("--set red.accuracy=0"), hash(""));
}

#[test]
fn the_way_a_dump_was_saved_changes_nothing() {
    let folder = stopped();
    let (dump, result) =
        (folder.read("dump.xml"), folder.player("run dump.xml --turns 60").succeeds().stdout);
    let wide = format!("\u{feff}{}", dump.replace("UTF-8", "UTF-16"));
    for bytes in [
        format!("\u{feff}{}", dump.replace('\n', "\r\n")).into_bytes(),
        dump.replace("\n  ", "\n\t").replace("<unit ", "<!-- look here -->\n<unit\n").into_bytes(),
        dump.replace("<ares-dump ", "<!DOCTYPE ares-dump>\n<ares-dump xmlns:xsd=\"urn:xsd\" ").into_bytes(),
        wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        folder.write("saved.xml", bytes);
        assert_eq!(folder.player("run saved.xml --turns 60").succeeds().stdout, result);
    }
}

#[test]
fn an_encoding_that_is_not_known_is_named() {
    let folder = stopped();
    let dump = folder.read("dump.xml").replace("UTF-8", "IBM437").replace("<unit ", "<!-- ü --><unit ");
    folder.write("dos.xml", dump.chars().map(|letter| letter as u8).collect::<Vec<_>>());
    folder.player("run dos.xml").fails_saying(&["encoding `IBM437` is not known"]);
}

#[test]
fn the_turn_limit_and_the_built_in_doctrine_can_be_set_and_a_dump_keeps_them() {
    let folder = stopped();
    let set = "--set scenario.turn-limit=60 --set doctrine.patience=77";
    folder.player(&format!("run dump.xml {set} --turns 50 --dump later.xml")).succeeds();
    assert!(folder.read("later.xml").contains(r#"patience="77""#));
    let result = folder.player("run later.xml --set doctrine.patience=78").succeeds().stdout;
    assert!(result.contains("Unfinished: the turn limit is reached (turn 60)"), "{result}");
}

#[test]
fn a_damaged_or_newer_dump_is_refused_and_an_older_one_opens_with_a_warning() {
    let folder = stopped();
    let rules = |version: u32| format!("rules-version=\"{version}\"");
    for (old, new, said) in [
        ("<ares-dump version=\"1\"", "<ares-dump version=\"2\"", "newer ARES"),
        (&rules(RULES_VERSION), &rules(RULES_VERSION + 1), "newer ARES"),
        ("seed=\"5\"", "seed=\"6\"", "edited"),
        ("health=\"5000\"", "health=\"5001\"", "edited"),
        ("<unit id=\"r1\"", "<unit id=\"r2\"", "`r1` should stand here"),
        ("via=\"rc\"", "via=\"nobody\"", "no unit `nobody`"),
        ("</ares-dump>", "", "ends too soon"),
    ] {
        edit(&folder, old, new);
        assert_eq!(folder.player("run edited.xml").fails_saying(&["edited.xml", said]).stdout, "");
    }
    edit(&folder, &rules(RULES_VERSION), &rules(RULES_VERSION - 1));
    folder.player("run edited.xml --turns 50").exits(0, &["warning", "the outcome may differ"]);
    edit(&folder, "<mind", &("<a>".repeat(limits::NESTING) + "<mind"));
    folder.player("run edited.xml").fails_saying(&["32 levels"]);
}

#[test]
fn check_says_what_a_dump_holds_and_a_command_that_needs_a_game_file_says_so() {
    let folder = stopped();
    assert_eq!(
        folder.player("check dump.xml").succeeds().stdout,
        "dump.xml: ok, a dump of `standoff`, seed 5, at turn 40, with 2 red and 2 blue alive\n"
    );
    edit(&folder, "turn=\"40\"", "turn=\"41\"");
    assert_eq!(folder.player("check edited.xml").fails_saying(&["damaged"]).stdout, "edited.xml: 1 error\n");
    folder.player("paths dump.xml none.scen").fails_saying(&["a dump, and not a game file"]);
}

#[test]
fn diff_names_the_unit_and_the_field() {
    let folder = stopped();
    folder.player("run game.xml --seed 5 --turns 40 --dump again.xml").succeeds();
    let same = folder.player("diff dump.xml again.xml --exit-code").succeeds();
    assert_eq!((&*same.stdout, &*same.stderr), ("dump.xml and again.xml are the same\n", ""));

    edit(
        &folder,
        "<unit id=\"bc\" side=\"blue\" rank=\"captain\"",
        "<unit id=\"bc\" side=\"blue\" rank=\"general\"",
    );
    assert_eq!(
        folder.player("diff dump.xml edited.xml").exits(0, &["edited.xml was changed"]).stdout,
        "dump.xml and edited.xml differ, in 1 unit and 0 messages\n\nunit bc\n  rank  captain -> general\n"
    );
    folder.player("diff dump.xml edited.xml --exit-code").exits(3, &[]);
    folder.player("diff dump.xml game.xml").fails_saying(&["game.xml is not a dump"]);
    folder.write("cut.xml", &folder.read("dump.xml")[..3000]);
    folder.player("diff cut.xml dump.xml").fails_saying(&["cut.xml:", "ends too soon"]);
}

#[test]
fn diff_matches_units_by_id_and_shows_the_first_few() {
    let folder = stopped();
    folder.player("run game.xml --seed 5 --turns 80 --set rc.men=2 --dump other.xml").succeeds();
    let all = folder.player("diff dump.xml other.xml --fields 1000").succeeds().stdout;
    for said in [
        "in 5 units",
        "40 -> 80",
        "unit rc-1: only in other.xml",
        "captain[rc]/grunt[rc-1]",
        "contact[b1]/seen",
    ] {
        assert!(all.contains(said), "no `{said}` in:\n{all}");
    }
    let few = folder.player("diff dump.xml other.xml --units 2").succeeds().stdout;
    assert_eq!(
        few.lines().filter(|line| line.starts_with("unit ")).collect::<Vec<_>>(),
        ["unit rc", "unit r1"]
    );
}

#[test]
fn diff_names_a_setting_that_was_changed_midway() {
    let folder = stopped();
    folder.player("run dump.xml --turns 50 --dump same.xml").succeeds();
    folder.player("run dump.xml --turns 50 --set red.accuracy=0.9 --dump branch.xml").succeeds();
    let said = folder.player("diff same.xml branch.xml").succeeds().stdout;
    assert!(said.contains("change of settings after turn 40: only in branch.xml"), "{said}");
    assert!(said.contains("army[red]/accuracy  (none) -> 0.9"), "{said}");
}

fn page(folder: &Folder, file: &str) -> String {
    let outcome = Outcome::of(Command::new("xsltproc").arg(SHEET).arg(folder.path(file))).succeeds();
    assert!(outcome.stderr.is_empty() && !outcome.stdout.contains("NaN"), "{}", outcome.stderr);
    outcome.stdout
}

#[test]
fn a_name_stays_text_in_the_dump_the_events_and_the_web_page() {
    const NAME: &str = "<b>&\"x\"";
    let folder = stopped();
    folder.player("run dump.xml --turns 90 --events events.jsonl --dump later.xml").succeeds();
    for path in ["/ares-dump/unit[@id='rc']/@name", "/ares-dump/ares/scenario/description"] {
        let mut xmllint = Command::new("xmllint");
        xmllint.args(["--xpath", &format!("string({path})")]).arg(folder.path("later.xml"));
        assert_eq!(Outcome::of(&mut xmllint).succeeds().stdout.trim_end(), NAME);
    }
    // Events name units by id, which leaves a name no way into them.
    let events = folder.read("events.jsonl");
    let units =
        events.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["unit"].clone());
    assert!(units.filter(|unit| unit == "rc").count() > 0 && !events.contains("<b>"));
    for file in ["game.xml", "later.xml"] {
        let page = page(&folder, file);
        assert!(page.contains("<title>&lt;b&gt;&amp;\"x\""), "{page}");
        assert_eq!(page.matches("\"x\"").count(), page.matches("&lt;b&gt;&amp;\"x\"").count());
    }
}

#[test]
fn the_web_page_draws_the_ground_the_library_and_what_is_believed() {
    let folder = stopped();
    let (game, dump) = (page(&folder, "game.xml"), page(&folder, "dump.xml"));
    for page in [&game, &dump] {
        for drawn in ["d=\"M0 0M2 0.5h2M11 0.5h1\"", "points=\"0,0 0,-1\"", "2 slots"] {
            assert!(page.contains(drawn), "no `{drawn}` in:\n{page}");
        }
        assert_eq!(page.matches("<title>grunt ").count(), 2);
    }
    for believed in ["his own eyes", "class=\"ring\"", "class=\"unit\"", "class=\"tie\"", "href=\"#unit-bc\""]
    {
        assert!(dump.contains(believed) && !game.contains(believed), "{believed}");
    }
}

#[test]
fn the_web_page_takes_the_samples_and_knows_each_obstacle_s_footprint() {
    let turned =
        ObstacleKind::ALL.iter().map(|kind| format!(r#"<obstacle kind="{kind}" x="0" y="0" facing="-90"/>"#));
    let yard = format!(
        r#"<scenario id="yard" width="9" height="9">{}</scenario></ares>"#,
        turned.collect::<String>()
    );
    let page = page(&Folder::with("game.xml", SAMPLES.replace("</ares>", &yard)), "game.xml");
    for kind in ObstacleKind::ALL {
        let (width, depth) = (kind.traits().width, kind.traits().depth);
        assert!(
            page.contains(&format!(r#"obstacle {kind}" x="0" y="0" width="{depth}" height="{width}""#)),
            "{kind}"
        );
    }
}
