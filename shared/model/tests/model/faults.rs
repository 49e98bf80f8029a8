//! A failing example of each rule, and what the schema makes of it.

use ares_model::{Problem, Severity};

use super::*;

/// Text of `crossing.xml`, what replaces it, and a part of what is then said.
type Fault = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
const CAUGHT_BY_THE_SCHEMA_TOO: &[Fault] = &[
    (r#"<ares version="1""#, r#"<ares version="7" novelty="1""#, "of version 7"),
    (r#"<ares version="1""#, "<ares", "has no `version`"),
    ("<obstacle ", "<obstacel ", "did you mean `obstacle`?"),
    ("<intel ", "<slot ", "put it inside <formation>"),
    (r#"<order kind="defend" x="6" y="1"/>"#, r#"<colonel id="k" x="6" y="1"/>"#, "cannot stand inside captain `zeno`"),
    (r#"y="2"/>
          </captain>"#, r#"y="2"><order kind="move" x="1" y="1"/></grunt></captain>"#, "cannot stand inside grunt `emil`"),
    (r#"sight="30""#, r#"sigth="30""#, "did you mean `sight`?"),
    (r#"sight="30""#, r#"turn-limit="30""#, "`turn-limit` belongs on <scenario>"),
    (r#"sight="30""#, r#"retreat-below="1""#, "`retreat-below` belongs on <doctrine>"),
    ("<terrain>", r#"<terrain xmlns="urn:ares">"#, "in no namespace"),
    ("<terrain>", r#"<terrain kind="x">"#, "takes no attributes"),
    ("<terrain>", "<terrain>woods", "stray text `woods`"),
    (r#"id="emil" x="1" "#, r#"id="emil" "#, "grunt `emil` has no `x`"),
    (r#"id="emil""#, r#"id="e mil""#, "has ' ' in it"),
    (r#"id="emil""#, r#"id="""#, "is empty"),
    (r#"id="emil""#, r#"id="dora""#, "already a unit `dora`"),
    (r#"id="zeno""#, r#"id="anna""#, "already a unit `anna`"),
    (r#"id="rush""#, r#"id="hook""#, "already a tactic `hook`"),
    (r#"id="empty""#, r#"id="crossing""#, "already a scenario `crossing`"),
    (r#""0.7""#, r#""0,7""#, "as in 0.7"),
    (r#""0.7""#, r#""70%""#, "is not a number"),
    (r#""0.7""#, r#""NaN""#, "is not a number"),
    (r#""0.7""#, r#""INF""#, "is not a number"),
    (r#""0.7""#, r#""1.01""#, "past the limit of 1"),
    (r#"lag="2""#, r#"lag="-1""#, "below the limit of 0"),
    (r#"sight="30""#, r#"search-depth="9""#, "past the limit of 8"),
    (r#"width="1""#, r#"width="4097""#, "past the limit of 4096"),
    (r#""500""#, r#""1,500""#, "digits alone"),
    (r#""500""#, r#""2.5""#, "not a whole number"),
    (r#""500""#, r#""5e2""#, "not a whole number"),
    (r#""barrel""#, r#""Barrel""#, "did you mean `barrel`?"),
    (r#""defend""#, r#""retreat""#, "is not known"),
    (r#"tactics="hook""#, r#"tactics="hook,rush""#, "by spaces alone"),
    (r#"doctrine="wary""#, r#"doctrine="weary""#, "did you mean `wary`?"),
    (r#"move-formation="file""#, r#"move-formation="hook""#, "the formation `hook`"),
    (r#"move-formation="file""#, r#"defend-formation="ring""#, "the formation `ring`"),
    (r#"<slot x="1" y="-1"/>"#, r#"<slot x="1" y="1"/>"#, "formation `file` has two slots at (1, 1)"),
    ("<doctrine ", r#"<formation id="none"/><doctrine "#, "has no <slot>"),
    ("<doctrine ", r#"<tactic id="none"/><doctrine "#, "has no <route>"),
    ("<route>", "<route/><route>", "has no <point>"),
    (r#"share="2""#, r#"share="0""#, "below the limit"),
    ("<objective ", "<rules/><objective ", "second <rules>"),
    ("<objective ", "<terrain/><objective ", "second <terrain>"),
    ("*..~~..#", "*..~~.o#", "\"o\" at (6, 0) is not a terrain"),
    ("1 1.5<", "1 1,5<", "as in 1.5"),
    ("1 1.5<", "1 10001<", "past the limit of 10000"),
    (r#"side="blue""#, r#"side="red""#, "already a red army"),
    (r#"height="1"/>"#, r#"height="1"><army side="red"/></scenario>"#, "has no officer"),
    ("</general>", r#"</general><captain id="c" x="2" y="2"/>"#, "two top officers"),
    ("</general>", r#"</general><general id="g" x="2" y="2"/>"#, "second <general>"),
    (r#"id="emil" x="1" y="2""#, r#"id="emil" x="1" y="0""#, "same tile as `dora`"),
    ("<doctrine ", r#"<weapon id="w"/><weapon id="w"/><doctrine "#, "already a weapon `w`"),
    ("<doctrine ", r#"<kind id="k"/><kind id="k"/><doctrine "#, "already a kind `k`"),
    ("<doctrine ", r#"<weapon range="9"/><doctrine "#, "<weapon> has no `id`"),
    ("<doctrine ", r#"<weapon id="w" blast="33"/><doctrine "#, "past the limit of 32"),
    ("<doctrine ", r#"<weapon id="w" indirect="yes"/><doctrine "#, "false, true"),
    ("<doctrine ", r#"<kind id="k" damage="9"/><doctrine "#, "`damage` belongs on <weapon>"),
    ("<doctrine ", r#"<kind id="k" doctrine="weary"/><doctrine "#, "kind `k` names the doctrine `weary`"),
    (r#"share="2""#, r#"role="suport""#, "did you mean `support`?"),
    ("<objective ", r#"<mines x="1" y="1"/><objective "#, "put it inside <army>"),
    ("<intel ", r#"<mines x="1" y="1" density="2"/><intel "#, "past the limit of 1"),
    (r#"height="1"/>"#, r#"height="1"><army side="red"><mines x="0" y="0"/></army></scenario>"#, "has no officer"),
];

#[rustfmt::skip]
const BEYOND_A_SCHEMA: &[Fault] = &[
    (r#"tactics="hook""#, r#"tactics="rush hoock""#, "the tactic `hoock`, which is not in the file"),
    (r#"id="emil""#, r#"id="blue""#, "cannot have the id `blue`"),
    (r#"id="emil""#, r#"id="e→l""#, "has '→' in it"),
    ("===++===", "===++==", "has 7 tiles, but the scenario's width is 8"),
    ("1 1.5<", "1 1.5 2<", "has 9 tiles"),
    ("<terrain>", "<terrain><row>........</row><row>........</row>", "has 5 rows"),
    (r#"kind="barrel" x="5" y="0""#, r#"kind="car" x="7" y="0" facing="90""#, "2×1 tiles, does not fit"),
    (r#"<objective x="6""#, r#"<objective x="8""#, "off the 8×3 map"),
    (r#"<intel x="6" y="2""#, r#"<intel x="6" y="3""#, "off the 8×3 map"),
    (r#"<point x="7""#, r#"<point x="9""#, "off the 8×3 map"),
    (r#""defend" x="6""#, r#""defend" x="60""#, "off the 8×3 map"),
    (r#"id="emil" x="1""#, r#"id="emil" x="8""#, "grunt `emil` at (8, 2) is off"),
    (r#"id="emil" x="1""#, r#"id="emil" x="3""#, "stands in water at (3, 2)"),
    (r#"id="dora" x="1""#, r#"id="dora" x="5""#, "stands inside an obstacle"),
    (r#"sight="30""#, r#"kind="guner""#, "did you mean `gunner`?"),
    (r#"lag="2""#, r#"kind="snipper""#, "the red army names the kind `snipper`"),
    ("<doctrine ", r#"<kind id="k" weapons="rifle granade"/><doctrine "#, "did you mean `grenade`?"),
    ("<doctrine ", r#"<kind id="k" weapons="rifle rifle rifle rifle rifle"/><doctrine "#, "limit of 4 weapons"),
    ("<intel ", r#"<mines x="8" y="1"/><intel "#, "<mines> at (8, 1) is off the 8×3 map"),
    ("<intel ", r#"<mines x="1" y="1" weapon="mien"/><intel "#, "names the weapon `mien`"),
    (r#""contact""#, r#""dawn""#, "names the trigger `dawn`"),
    (r#""defend" x="6" "#, r#""bombard" "#, "only `hold` needs no place"),
];

#[rustfmt::skip]
const DOUBTS: &[Fault] = &[
    ("===++===", "===~+===", "cannot reach the blue army"),
    (r#"<objective x="6" y="1" radius="1"/>"#, "", "has no objective"),
    (r#"<point x="0.5" y="1"/>"#, r#"<point x="5" y="20"/>"#, "ends far from the enemy"),
    (r#""defend" x="6" y="1""#, r#""defend" x="7" y="0""#, "leads where he cannot go"),
    (r#""500""#, r#""10.000""#, "is read as 10, and not as 10000"),
    (r#"until="contact""#, r#"until="20.000""#, "write 20000 or 20"),
    (r#"sight="30""#, r#"health="1.500""#, "is read as 1.5, and not as 1500"),
    (r#"until="contact""#, r#"until="5""#, "ends before it begins"),
    (r#"kind="move" x="6" y="0" at-turn="5" until="contact""#, r#"kind="patrol" x="6" y="0""#, "never begins"),
    (r#"<order kind="defend""#, r#"<order kind="hold"/><order kind="defend""#, "never begins"),
    (r#""defend""#, r#""hold""#, "names a place, which `hold` ignores"),
    (r#""barrel""#, r#""barrel" garrison="true""#, "is no building"),
    ("<doctrine ", r#"<weapon id="w" least-range="20"/><doctrine "#, "weapon `w` can never fire"),
];

fn only_problem(&(old, new, said): &Fault) -> Problem {
    let compiled = parse(&changed(old, new)).compile();
    let report = compiled.problems().to_string();
    assert!(compiled.problems().iter().len() == 1 && report.contains(said), "{new} gives:\n{report}");
    println!("{report}\n");
    let problem = compiled.problems().iter().next().unwrap().clone();
    assert_eq!(compiled.into_game().is_ok(), problem.severity == Severity::Warning);
    problem
}

#[test]
fn each_fault_is_one_error_on_its_own_line() {
    for fault in CAUGHT_BY_THE_SCHEMA_TOO.iter().chain(BEYOND_A_SCHEMA) {
        let line = 1 + CROSSING[..CROSSING.find(fault.0).unwrap()].matches('\n').count();
        let problem = only_problem(fault);
        assert_eq!((problem.severity, problem.position.unwrap().line), (Severity::Error, line), "{fault:?}");
    }
}

#[test]
fn each_doubt_is_one_warning() {
    for doubt in DOUBTS {
        assert_eq!(only_problem(doubt).severity, Severity::Warning);
        xmllint(&changed(doubt.0, doubt.1)).unwrap();
    }
}

#[test]
fn the_schema_refuses_each_fault_that_it_can_express() {
    for (old, new, _) in CAUGHT_BY_THE_SCHEMA_TOO {
        assert!(xmllint(&changed(old, new)).is_err(), "the schema accepts {new}");
    }
}

#[test]
fn what_is_valid_is_valid_under_the_schema() {
    let moved = |part: &str| changed(part, "").replace("  </scenario>", &format!("{part}</scenario>"));
    let ids = ["Müller", "солдат_1", "兵士-7", "جندي", "सैनिक", "𠮷", "007", "-", " padded "];
    let numbers = [".7", "+0.7", " 0.7 ", "7e-1", "1.", "0", "1.000", "0.700"];
    let files = [
        CROSSING.to_owned(),
        r#"<ares version="1"/>"#.to_owned(),
        moved(r#"<rules climb-cost="2"/>"#),
        moved("<description>Over the   bridge &amp; up the bank.</description>"),
        changed("</general>", r#"</general><intel x="1" y="1"/>"#),
        changed(
            r#"y="0"/>
    <objective"#,
            "y=\"0\">\n<!-- oil -->\n</obstacle><objective",
        ),
        changed("===++===", "\n  ===+<!-- bridge -->+===\n"),
        changed("===++===", "<![CDATA[===++===]]>"),
        changed(r#"tactics="hook""#, r#"tactics="""#),
        changed(r#"doctrine="wary""#, r#"doctrine=" wary ""#),
        changed(r#""500""#, r#""500.0""#),
        changed(r#""500""#, r#""5000.000""#),
        changed(r#"lag="2""#, r#"lag="2.125""#),
    ];
    let ids = ids.map(|id| changed("emil", id));
    let numbers = numbers.map(|number| changed("0.7", number));
    for xml in files.iter().chain(&ids).chain(&numbers) {
        let compiled = parse(xml).compile();
        assert!(compiled.problems().is_empty(), "{}", compiled.problems());
        xmllint(xml).unwrap();
    }
}

#[test]
fn every_problem_is_shown_at_once_with_its_line_and_a_way_to_mend_it() {
    let xml = changed("0.7", "0,7").replace(r#""barrel""#, r#""barel""#).replace("===++===", "===++==");
    let report = parse(&xml).compile().problems().to_string();
    assert_eq!(report.matches(": error: ").count(), 3);
    let last = r#"game.xml:41:42: error: accuracy="0,7" of grunt `dora` has a comma in it
   |
41 |             <grunt id="dora" x="1" y="0" accuracy="0,7"/>
   |                                          ^^^^^^^^^^^^^^
   |
   = help: write decimals with a point, as in 0.7, and no separators"#;
    assert!(report.ends_with(last), "{report}");
}

#[test]
fn past_a_great_many_unknown_references_each_is_still_reported_but_with_no_suggestion() {
    let tactics: String = (0..2000)
        .map(|n| format!(r#"<tactic id="t{n}"><route><point x="0" y="1"/></route></tactic>"#))
        .collect();
    let unknown: String = (0..1000).map(|n| format!("u{n:03} ")).collect();
    let xml = changed(r#"tactics="hook""#, &format!(r#"tactics="{unknown}""#))
        .replace("<doctrine ", &(tactics + "<doctrine "));
    let compiled = parse(&xml).compile();
    let helps: Vec<&str> = compiled.problems().iter().map(|problem| &*problem.help).collect();
    assert_eq!(helps.len(), 1000);
    assert!(!helps[0].starts_with("add a <tactic>") && helps[999].starts_with("add a <tactic>"));
}

#[test]
fn a_report_counts_repeated_errors_and_still_shows_the_one_that_differs() {
    let repeated: String = (0..5000).map(|n| format!(r#"<doctrine id="d{n}" patience="{n}x"/>"#)).collect();
    let xml = changed("<doctrine ", &(repeated + "<doctrine ")).replace(r#""barrel""#, r#""barel""#);
    let compiled = parse(&xml).compile();
    let report = compiled.problems().to_string();
    assert_eq!((compiled.problems().count(Severity::Error), report.matches(": error: ").count()), (5001, 21));
    assert!(report.contains("did you mean `barrel`?") && report.ends_with("4980 more errors are not shown."));

    let name = |n: u32| n.to_string().bytes().map(|digit| char::from(digit + 49)).collect::<String>();
    let various: String = (0..5000).map(|n| format!("<{}/>", name(n))).collect();
    let report = parse(&changed("<doctrine ", &(various + "<doctrine "))).compile().problems().to_string();
    assert_eq!(report.matches(": error: ").count(), 200);
}
