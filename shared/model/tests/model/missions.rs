//! Missions: what is found wrong with them, their keys, and their words.

use ares_model::{Document, Problem, Rank, Rules, Severity, Tile, Turn};

const ARMIES: &str = r#"<army side="red" name="The guard" captain-title="Sergeant" grunt-title="Private">
    <colonel id="k" x="1" y="1"><captain id="a" name="Sergeant Novak" command="2 Platoon" x="2" y="1">
      <grunt id="a1" x="3" y="1"/><grunt id="a2" name="Private Ruiz" x="4" y="1"/></captain>
      <captain id="c" x="2" y="3"/></colonel></army>
    <army side="blue"><captain id="b" x="9" y="9"/></army>"#;

fn document(contents: &str) -> Document {
    let xml = format!(
        r#"<ares version="1"><scenario id="m" width="60" height="60" turn-limit="600">{contents}{ARMIES}</scenario></ares>"#
    );
    Document::parse("m.xml", xml.as_bytes()).unwrap()
}

#[test]
fn each_fault_of_a_mission_is_named_once() {
    use Severity::{Error, Warning};
    let trigger = |clauses: &str| {
        format!(
            r#"<objective id="o" x="5" y="5" side="red"/><trigger id="t" name="Alarm">{clauses}</trigger>"#
        )
    };
    let then = |then: &str| trigger(&format!(r#"<when turn="5"/><then {then}/>"#));
    let circle = r#"<objective id="x" x="1" y="1" after="y"/><objective id="y" x="1" y="1" after="x"/>"#;
    let cases = [
        (
            trigger(r#"<when taken="0"/>"#),
            Error,
            "a condition of the trigger \"Alarm\" names the objective `0`",
        ),
        (trigger(r#"<when dead="a9"/>"#), Error, "names the unit `a9`"),
        (trigger(r#"<when turn="5" taken="o"/>"#), Error, "more than one thing: turn and taken"),
        (trigger("<when/>"), Error, "says nothing"),
        (trigger(r#"<when turn="601"/>"#), Warning, "can never fire: that would be at 1:00 (turn 601)"),
        (trigger(r#"<when taken="o" side="blue"/>"#), Warning, "can never fire: blue cannot take \"o\""),
        (trigger(r#"<when after="t"/>"#), Warning, "can never fire: it waits for \"Alarm\""),
        (trigger(r#"<when turn="5" side="red"/>"#), Warning, "does nothing for `turn`"),
        (then(r#"points="5""#), Error, "gives points to nobody"),
        (then(r#"set="red.lagg=5""#), Error, "makes a setting that cannot be made"),
        (then(r#"set="a.x=5""#), Error, "makes a setting that cannot be made"),
        (then(r#"set="red.lag""#), Error, "makes a setting that cannot be made"),
        (circle.to_owned(), Error, "go round in a circle"),
        (r#"<trigger id="7"><when turn="1"/></trigger>"#.to_owned(), Error, "would be taken for a time"),
        (
            r#"<place id="p" x="1" y="1"/><place id="p" x="2" y="1"/>"#.to_owned(),
            Error,
            "another place has the id",
        ),
        (r#"<expect measure="red.win" at-least="1"/>"#.to_owned(), Error, "which is not known"),
        (r#"<expect measure="t.fired" at-least="1"/>"#.to_owned(), Error, "names the trigger `t`"),
        (r#"<expect measure="turns"/>"#.to_owned(), Error, "no bounds"),
        (r#"<expect measure="turns" at-least="2" at-most="1"/>"#.to_owned(), Error, "which nothing is"),
    ];
    for (contents, severity, words) in cases {
        let compiled = document(&contents).compile();
        let found: Vec<&Problem> =
            compiled.problems().iter().filter(|problem| problem.severity == severity).collect();
        assert!(
            matches!(found[..], [one] if one.message.contains(words)),
            "{contents}\n{}",
            compiled.problems()
        );
    }
    assert!(document(&then(r#"set="red.lag=5""#)).compile().problems().is_empty());
}

#[test]
fn a_mission_is_told_by_its_names_its_clock_and_metres() {
    let places = r#"<place id="m" name="The mill" x="30" y="40" radius="3"/><objective name="Hill 60" x="55" y="55"/>"#;
    let scenario = document(places).compile().into_game().unwrap().scenario(None).unwrap();
    let words = scenario.wording();
    assert_eq!([words.when(Turn(950)), words.span(1250)], ["at 1:35", "2 min 5 s"]);
    let at = [(30, 20), (31, 41), (55, 54), (46, 55)].map(|(x, y)| words.at(Tile::new(x, y)));
    assert_eq!(at, ["40 m north of the mill", "at the mill", "at Hill 60", "20 m west of Hill 60"]);
    let name = |id, rank| words.unit(scenario.find_unit(id).unwrap(), rank);
    assert_eq!(
        [name("a", Rank::Captain), name("a", Rank::Colonel), name("a2", Rank::Captain)],
        ["Sergeant Novak", "Colonel Novak", "Sergeant Ruiz"]
    );
    assert_eq!(
        [name("a1", Rank::Grunt), name("a1", Rank::Captain)],
        ["Private 1 of 2 Platoon", "the acting Sergeant of 2 Platoon"]
    );
    assert_eq!(
        [name("c", Rank::Captain), name("b", Rank::Captain)],
        ["the Sergeant of red squad 2", "the Captain of Blue"]
    );
}

#[test]
fn every_rule_stands_under_one_subject() {
    let mut grouped: Vec<&str> =
        Rules::by_subject().flat_map(|(_, rules)| rules).map(|rule| rule.name).collect();
    let mut all: Vec<&str> = Rules::ATTRIBUTES.iter().map(|rule| rule.name).collect();
    grouped.sort_unstable();
    all.sort_unstable();
    assert_eq!(grouped, all);
}
