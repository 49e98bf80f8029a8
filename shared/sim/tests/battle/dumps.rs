use std::{path::Path, process::Command};

use ares_command::Order;
use ares_model::{Document, OrderKind, Tile, TriggerId, Turn};
use ares_sim::{Battle, Dump, DumpError, RULES_VERSION, ResumeError};

use crate::scenes::duel;

const SCHEMA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../schemas/dump.xsd");

fn dump(battle: &Battle) -> String {
    let mut bytes = Vec::new();
    battle.write_dump(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn read(xml: impl AsRef<[u8]>) -> Result<Battle, DumpError> {
    Dump::read(Path::new("dump.xml"), xml.as_ref()).map(|dump| dump.battle)
}

/// Two squads in the middle of their fight.
fn fighting(settings: &[&str]) -> Battle {
    let mut battle = Battle::new(duel(1, [6, 6], settings), 1);
    while battle.shots_fired() < 10 {
        assert!(battle.outcome().is_none());
        battle.step();
    }
    battle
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
    let validate = |xml: &str| xmllint(xml, &["--noout", "--schema", SCHEMA]);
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

#[test]
fn a_battle_that_is_dumped_and_read_back_on_every_turn_ends_as_one_that_never_stopped() {
    let settings = ["red.knowledge=shared", "blue.lag=9", "b.health=1", "rules.promotion-delay=5"];
    let mut straight = Battle::new(duel(1, [4, 4], &settings), 1);
    let order = Order::new(OrderKind::Attack, Tile::new(70, 35)).by_way_of(vec![Tile::new(30, 35)]);
    straight.give_order(straight.scenario().find_unit("r").unwrap(), Some(order));
    let mut broken = straight.clone();
    while straight.outcome().is_none() && straight.turn() < Turn(500) {
        broken = read(dump(&broken)).unwrap();
        straight.step();
        broken.step();
        assert_eq!(broken.hash(), straight.hash(), "turn {}", straight.turn());
    }
    assert!(straight.shots_fired() > 0);
    assert_eq!(broken.given_orders(), straight.given_orders());
    assert_eq!(read(dump(&broken)).unwrap().outcome(), straight.outcome());
    assert_eq!(dump(&broken), dump(&straight));
}

#[test]
fn so_does_one_with_vehicles_shells_mines_triggers_and_weather() {
    let game = Document::parse("", include_bytes!("all-arms.xml")).unwrap().compile().into_game().unwrap();
    let mut straight = Battle::new(game.scenario(None).unwrap(), 1);
    let mut broken = straight.clone();
    while straight.outcome().is_none() {
        broken = read(dump(&broken)).unwrap();
        straight.step();
        broken.step();
        assert_eq!(broken.hash(), straight.hash(), "turn {}", straight.turn());
    }
    assert!(straight.shots_fired() > 20 && straight.fired(TriggerId::new(1)).is_some());
}

#[test]
fn a_dump_in_which_every_last_step_took_for_ever_goes_on() {
    let game = Document::parse("", include_bytes!("all-arms.xml")).unwrap().compile().into_game().unwrap();
    let mut battle = Battle::new(game.scenario(None).unwrap(), 1);
    battle.run_until(Turn(30));
    let mut slowed =
        dump(&battle).replacen(&format!("rules-version=\"{RULES_VERSION}\""), "rules-version=\"0\"", 1);
    slowed = slowed.replace("step-cost=\"", "step-cost=\"999999999999");
    let Err(DumpError::Altered { checksum, .. }) = read(&slowed) else {
        panic!("it is not seen to be altered")
    };
    let state = slowed.rsplit_once("<checksum").unwrap().0;
    let mut resumed = read(format!("{state}<checksum value=\"{checksum}\"/></ares-dump>")).unwrap();
    resumed.run_until(Turn(60));
    assert!(resumed.tiles_moved() > battle.tiles_moved());
}

#[test]
fn every_sample_goes_on_from_a_dump_in_the_middle_as_if_it_had_never_stopped() {
    let samples = include_bytes!("../../../../media/game.xml");
    let game = Document::parse("samples", samples).unwrap().compile().into_game().unwrap();
    for (number, scenario) in game.scenarios().iter().enumerate() {
        let mut straight = Battle::new(scenario.clone(), 3);
        while straight.shots_fired() < scenario.units().len() as u64
            && straight.turn() < Turn(1500)
            && straight.outcome().is_none()
        {
            straight.step();
        }
        let mut resumed = read(dump(&straight)).unwrap();
        let end = if number == 0 { scenario.turn_limit() } else { straight.turn() + 50 };
        straight.run_until(end);
        resumed.run_until(end);
        assert_eq!(resumed.hash(), straight.hash(), "{}", scenario.id());
    }
}

#[test]
fn a_battle_goes_on_under_changed_values_and_its_dump_keeps_both_scenarios() {
    let mut original = fighting(&[]);
    let mut same = original.with_scenario(duel(1, [6, 6], &[])).unwrap();
    let settings = ["red.accuracy=1", "blue.knowledge=all", "red.health=200"];
    let mut branch = original.with_scenario(duel(1, [6, 6], &settings)).unwrap();
    let captain = original.scenario().find_unit("r").unwrap();
    assert_eq!(branch.unit(captain).health(), 2.0 * original.unit(captain).health());

    let xml = dump(&branch);
    let find = |path: &str| xmllint(&xml, &["--xpath", &format!("string({path})")]).1;
    assert_eq!(find("/ares-dump/changed/@after-turn"), original.turn().to_string());
    assert_eq!(
        (find("/*/ares[1]//army/@accuracy"), find("/*/ares[2]//army/@accuracy")),
        ("".into(), "1".into())
    );
    assert!(xmllint(&xml, &["--noout", "--schema", SCHEMA]).0);
    let mut reloaded = read(&xml).unwrap();
    assert_eq!(dump(&reloaded), xml);

    let end = original.turn() + 100;
    [&mut original, &mut same, &mut branch, &mut reloaded]
        .into_iter()
        .for_each(|battle| battle.run_until(end));
    assert_eq!((same.hash(), reloaded.hash()), (original.hash(), branch.hash()));
    assert_ne!(branch.hash(), original.hash());
}

#[test]
fn units_ground_and_what_is_past_cannot_change_under_a_battle() {
    let battle = fighting(&[]);
    let refusal = |scenario| battle.with_scenario(scenario).err().unwrap();
    assert_eq!(refusal(duel(1, [7, 6], &[])), ResumeError::OtherUnits);
    assert_eq!(refusal(duel(2, [6, 6], &[])), ResumeError::OtherGround);
    let turned = duel(1, [6, 6], &["b.facing=1"]);
    assert_eq!(refusal(turned.clone()), ResumeError::OtherStart("`b`".into()));
    assert_eq!(
        battle.restarted(1).with_scenario(turned.clone()).unwrap().hash(),
        Battle::new(turned, 1).hash()
    );
}

#[test]
fn a_man_s_sampled_positions_are_near_him_and_not_all_alike() {
    let battle = fighting(&[]);
    for unit in battle.units().filter(|unit| unit.is_alive()) {
        let (samples, here) = (unit.sampled_positions(), unit.stance().tile);
        assert!(samples.iter().any(|&(tile, _)| tile == here));
        assert!(samples.iter().all(|(tile, _)| tile.steps_to(here) <= 8));
        assert!(samples.iter().any(|&(_, score)| score != samples[0].1));
    }
}

/// A dump in which the first value after `place` is changed, sealed again as its reader would have it.
fn forged(xml: &str, place: &[&str], value: &str) -> Result<Battle, DumpError> {
    const SEAL: &str = "<checksum value=\"";
    // The hash of a state is checked only under the present rules.
    let mut xml = xml.replacen(&format!("rules-version=\"{RULES_VERSION}\""), "rules-version=\"0\"", 1);
    let start = place.iter().fold(0, |at, mark| at + xml[at..].find(mark).expect(mark) + mark.len());
    xml.replace_range(start..start + xml[start..].find('"').unwrap(), value);
    let Err(DumpError::Altered { checksum, .. }) = read(&xml) else { return read(&xml) };
    read(format!("{}{SEAL}{checksum}\"/></ares-dump>", xml.rsplit_once(SEAL).unwrap().0))
}

#[test]
fn a_state_that_no_battle_could_reach_is_refused_even_with_the_right_checksum() {
    let xml = dump(&fighting(&["red.lag=30"]));
    assert!(forged(&xml, &["<member ", " men=\""], "2").is_ok());
    let cases: [(&[&str], &str, &str); _] = [
        (&["<member ", " men=\""], "4294967295", "contradicts itself"),
        (&["<member ", " officers=\""], "4294967295", "contradicts itself"),
        (&["<group ", " men=\""], "2147483647", "contradicts itself"),
        (&["<sender ", " men=\""], "4294967295", "contradicts itself"),
        (&["<contact unit=\""], "r", "contradicts itself"),
        (&["<progress beat=\""], "-1", "contradicts itself"),
        (&["<progress ", " beat-cost=\""], "18446744073709551615", "contradicts itself"),
        (&["<soldier ", " retreats=\""], "4294967295", "contradicts itself"),
        (&["<summary ", " shots=\""], "18446744073709551615", "more than they have had turns for"),
        (&["<summary ", " unit-turns=\""], "18446744073709551615", "more than they have had turns for"),
        (&["<record shots=\""], "4294967295", "more than he has had turns for"),
        (&["<record ", " steps=\""], "4294967295", "more than he has had turns for"),
        (&["<mind rank=\""], "grunt", "contradicts itself"),
        (&["<body ", " tile=\""], "4000,0", "off the map"),
        (&["<body health=\""], "NaN", "cannot be `NaN`"),
        (&["<office name=\""], "r-1", "not those of the scenario"),
    ];
    for (place, value, said) in cases {
        let refusal = forged(&xml, place, value).err().map(|error| error.to_string()).unwrap_or_default();
        assert!(refusal.contains(said), "{place:?}: {refusal}");
    }
}

#[test]
fn an_operation_goes_on_the_same_from_a_dump_of_any_of_its_phases() {
    let mut battle =
        Battle::new(crate::generalship::field(130, true, &["rc65-1.kind=gunner", "bc65-1.kind=gunner"]), 0);
    while battle.outcome().is_none() {
        let (mut copy, until) = (read(dump(&battle)).unwrap(), battle.turn() + 300);
        [&mut battle, &mut copy].into_iter().for_each(|it| it.run_until(until));
        assert_eq!(copy.hash(), battle.hash(), "on turn {until}");
    }
    assert!(battle.shots_fired() > 100);
}
