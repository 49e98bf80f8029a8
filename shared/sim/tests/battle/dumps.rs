use std::process::Command;

use ares_command::Order;
use ares_model::{Document, OrderKind, Tile, Turn};
use ares_sim::Battle;

use crate::scenes::duel;

fn dump(battle: &Battle) -> String {
    let mut bytes = Vec::new();
    battle.write_dump(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn xmllint(xml: &str, arguments: &[&str]) -> (bool, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, xml).unwrap();
    let output = Command::new("xmllint")
        .args(arguments)
        .arg(file.path())
        .output()
        .expect("xmllint is in Debian's libxml2-utils");
    (
        output.status.success(),
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).trim().to_owned(),
    )
}

#[test]
fn a_dump_is_valid_at_every_stage_of_a_battle_and_a_damaged_one_is_not() {
    let validate = |xml: &str| {
        xmllint(xml, &["--noout", "--schema", concat!(env!("CARGO_MANIFEST_DIR"), "/../../schemas/dump.xsd")])
    };
    let mut battle = Battle::new(duel(1, [6, 6], &["red.knowledge=shared", "blue.lag=9"]), 1);
    battle.give_order(
        battle.scenario().find_unit("r").unwrap(),
        Some(Order::new(OrderKind::Attack, Tile::new(70, 35))),
    );
    for turn in [0, 2, 160, 260, 6000] {
        battle.run_until(Turn(turn));
        let (is_valid, said) = validate(&dump(&battle));
        assert!(is_valid, "turn {turn}: {said}");
    }
    assert!(!validate(&dump(&battle).replacen(" side=\"red\"", "", 1)).0);
}

#[test]
fn a_dump_shows_units_beliefs_and_messages_by_id_and_keeps_names_as_text() {
    let mut battle = Battle::new(duel(1, [6, 6], &["r.name=<b>&\"x\"", "red.lag=9"]), 1);
    battle.run_until(Turn(170));
    let xml = dump(&battle);
    let read = |path: &str| xmllint(&xml, &["--xpath", &format!("string({path})")]).1;
    assert_eq!(read("/ares-dump/@hash"), battle.hash().to_string());
    assert_eq!(read("count(/ares-dump/unit)"), "14");
    assert_eq!(read("//unit[@id='r']/@name"), "<b>&\"x\"");
    assert_eq!(read("//unit[@id='r-2']/@commander"), "r");
    assert_eq!(
        read("//unit[@id='r-2']/@x"),
        battle.unit(battle.scenario().find_unit("r-2").unwrap()).stance().tile.x.to_string()
    );
    assert!(read("//unit[@id='r']//contact/@unit").starts_with('b'));
    assert_eq!(read("count(//messages/message)"), battle.command().letters().count().to_string());
}

#[test]
fn the_scenario_in_a_dump_replays_to_the_same_state() {
    let mut battle = Battle::new(duel(2, [6, 6], &["red.accuracy=0.8"]), 7);
    battle.run_until(Turn(250));
    let game_file = xmllint(&dump(&battle), &["--xpath", "/ares-dump/ares"]).1;
    let game = Document::parse("dump", game_file.as_bytes()).unwrap().compile().into_game().unwrap();
    let mut replay = Battle::new(game.scenario(None).unwrap(), 7);
    replay.run_until(Turn(250));
    assert_eq!(replay.hash(), battle.hash());
}
