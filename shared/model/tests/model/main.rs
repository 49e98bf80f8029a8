//! The game file from the outside: most tests change one thing in `crossing.xml`.

mod arms;
mod faults;
mod missions;
mod reading;
mod reference;
mod settings;
mod writing;

use std::{
    io::Write,
    process::{Command, Stdio},
    sync::Arc,
};

use ares_model::{Document, Scenario, Side, Tile, Turn, Unit, Until};

const CROSSING: &str = include_str!("crossing.xml");

fn parse(xml: &str) -> Document {
    Document::parse("game.xml", xml.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{xml}"))
}

fn first_scenario(document: &Document) -> Arc<Scenario> {
    document.compile().into_game().unwrap_or_else(|problems| panic!("{problems}")).scenario(None).unwrap()
}

fn unit<'a>(scenario: &'a Scenario, id: &str) -> &'a Unit {
    scenario.unit(scenario.find_unit(id).unwrap())
}

/// `crossing.xml` with a piece of text, which it must hold just once, replaced.
fn changed(old: &str, new: &str) -> String {
    assert_eq!(CROSSING.matches(old).count(), 1, "{old}");
    CROSSING.replace(old, new)
}

/// What xmllint has against a file under the schema, if anything.
fn xmllint(xml: &str) -> Result<(), String> {
    let mut schema = tempfile::NamedTempFile::new().unwrap();
    schema.write_all(ares_model::schema::xsd().as_bytes()).unwrap();
    let mut command = Command::new("xmllint");
    command.args(["--noout", "--schema"]).arg(schema.path()).arg("-");
    let mut child =
        command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("the tests need xmllint");
    child.stdin.take().unwrap().write_all(xml.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    match output.status.code() {
        Some(0) => Ok(()),
        Some(3 | 4) => Err(said),
        _ => panic!("xmllint could not judge the file: {said}"),
    }
}

#[test]
fn a_file_compiles_to_what_it_says() {
    let scenario = first_scenario(&parse(CROSSING));
    assert_eq!((scenario.label(), scenario.turn_limit()), ("Übergang à l'aube", Turn(500)));
    assert_eq!(scenario.description(), "Over the bridge & up the bank.");
    assert_eq!((scenario.rules().climb_cost, scenario.ground().elevation(Tile::new(7, 1))), (2.0, 1.5));
    assert!(!scenario.ground().is_passable(Tile::new(5, 0)));
    assert_eq!(scenario.army(Side::Red).unwrap().intel[0].strength, 2);

    let carl = unit(&scenario, "carl");
    assert_eq!(carl.commander, scenario.find_unit("bert"));
    assert_eq!(carl.drill.doctrine.retreat_below, 0.4);
    let slots = &carl.drill.move_formation.as_ref().unwrap().slots;
    assert_eq!(slots.iter().map(|slot| (slot.right, slot.ahead)).collect::<Vec<_>>(), [(0, 0), (0, -2)]);
    let order = &unit(&scenario, "zeno").orders[0];
    assert_eq!(
        (order.at_turn, order.until, order.points[0]),
        (Turn(5), Some(Until::Contact), Tile::new(7, 2))
    );
}

#[test]
fn a_value_is_a_units_own_or_his_armys_and_never_his_commanders() {
    let scenario = first_scenario(&parse(CROSSING));
    assert_eq!(["anna", "bert", "zeno"].map(|id| unit(&scenario, id).traits.sight), [30.0, 12.0, 24.0]);
    assert_eq!(["carl", "dora"].map(|id| unit(&scenario, id).drill.tactics.len()), [1, 2]);
}

#[test]
fn an_unknown_scenario_gets_a_list_of_the_real_ones() {
    let game = parse(CROSSING).compile().into_game().unwrap();
    let message = game.scenario(Some("ford")).unwrap_err().to_string();
    assert_eq!(message, "there is no scenario `ford`; the file has: crossing, empty");
}

#[test]
fn a_scenarios_source_compiles_to_it_again() {
    let scenario = first_scenario(&parse(CROSSING));
    let again = first_scenario(&parse(&scenario.source().to_xml()));
    assert_eq!(again.ground(), scenario.ground());
    assert_eq!(format!("{:?}", again.units()), format!("{:?}", scenario.units()));
}

#[test]
fn ground_written_as_a_scenario_compiles_to_the_same_ground() {
    let ground = first_scenario(&parse(CROSSING)).ground().clone();
    assert_eq!(first_scenario(&Document::new([ground.to_scenario("copy")])).ground(), &ground);
}

#[test]
fn clearing_obstacles_frees_their_tiles() {
    let mut ground = (**first_scenario(&parse(CROSSING)).ground()).clone();
    ground.clear_obstacles();
    assert!(ground.obstacles().is_empty() && ground.is_passable(Tile::new(5, 0)));
}
