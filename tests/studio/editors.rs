//! The agent, formation and tactics editors.

use ares_model::{Knowledge, Side, Tile};
use egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::kittest::Queryable;

use crate::driver::{Driver, FIELD};

#[test]
fn the_roster_filters_sorts_and_edits_many_at_once() {
    let mut studio = Driver::on(FIELD);
    studio.click("Agents");
    studio.click("Sort by accuracy");
    studio.click("Sort by accuracy");
    let row_of = |studio: &Driver, id: &str| studio.harness.get_by_label(id).rect().top();
    assert!(row_of(&studio, "a2") < row_of(&studio, "a1"));
    studio.fill("Filter", "ANNA");
    assert!(studio.shows("3 of 8 units"));
    studio.click("Select All Listed");
    assert!(studio.shows("army's") && studio.shows("How far he sees. From 0 to 10000 tiles; default 24."));
    studio.enter("Armor", "0,35");
    assert_eq!(["anna", "a2", "bert"].map(|id| studio.unit(id).traits.armor), [0.35, 0.35, 0.0]);
    studio.key(Key::Escape);
    studio.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(studio.xml(), FIELD, "typing a number is one step");
    studio.click("Reset Accuracy");
    assert_eq!(studio.xml(), FIELD.replace(r#" accuracy="0.9""#, ""));
}

#[test]
fn visiting_a_field_states_nothing() {
    let mut studio = Driver::on(FIELD);
    studio.on_map(&[(7, 3), (11, 9)]);
    for field in ["Health", "Accuracy", "Name", "Sight"] {
        studio.click(field);
    }
    studio.key(Key::Enter);
    assert_eq!(studio.xml(), FIELD);
}

#[test]
fn armies_doctrines_and_rules_have_forms() {
    let mut studio = Driver::on(FIELD);
    studio.click("Agents");
    studio.click("Armies");
    studio.enter("Lag", "12");
    studio.click("Knowledge");
    studio.click("shared");
    studio.click("Rules");
    studio.enter("Scan interval", "2");
    studio.click("Doctrines");
    studio.click("New Doctrine");
    studio.enter("Retreat below", "0.75");
    studio.menu("Give It To", "Red army");
    let field = studio.scenario("field");
    let blue = field.army(Side::Blue).unwrap();
    assert_eq!((blue.lag, blue.knowledge, field.rules().scan_interval), (12.0, Knowledge::Shared, 2));
    assert_eq!(studio.unit("bert").drill.doctrine.retreat_below, 0.75);
}

#[test]
fn a_formation_is_drawn_mirrored_and_reordered() {
    let mut studio = Driver::on(FIELD);
    studio.click("Formations");
    studio.click("New Formation");
    studio.send(egui::Event::Text("Šíp".into()));
    studio.key(egui::Key::Enter);
    studio.click("Mirror");
    let grid = studio.rect("Formation grid");
    let square = |right: f32, ahead: f32| grid.center() + vec2(right, -ahead) * grid.size().min_elem() / 15.0;
    studio.drag(&[square(2.0, -2.0)], Modifiers::NONE);
    studio.drag(&[square(1.0, -1.0)], Modifiers::NONE);
    studio.click("Fill Sooner");
    studio.drag(&[square(-1.0, -1.0), square(0.0, -2.0), square(0.0, -3.0)], Modifiers::NONE);
    studio.menu("Give It To", "Red army, to march in");
    let slots = |studio: &Driver| {
        let formation = studio.unit("anna").drill.move_formation.clone().unwrap();
        assert_eq!(formation.id, "šíp");
        formation.slots.iter().map(|slot| (slot.right, slot.ahead)).collect::<Vec<_>>()
    };
    assert_eq!(slots(&studio), [(0, 0), (2, -2), (1, -1), (-2, -2), (0, -3)]);
    studio.key(Key::Delete);
    studio.click("Make Symmetric");
    studio.click("Nearest First");
    assert_eq!(slots(&studio), [(0, 0), (1, -1), (-1, -1), (2, -2), (-2, -2)]);
}

/// Where a point of a tactic is on the board, at the board's usual scale.
fn on_board(studio: &Driver, right: f32, ahead: f32) -> Pos2 {
    let board = studio.rect("Tactic board");
    board.center() + vec2(right, 0.65 - ahead) * (board.width() / 1.15).min(board.height()) / 2.0
}

#[test]
fn a_tactic_is_drawn_dragged_and_shared_out() {
    let mut studio = Driver::on(FIELD);
    studio.click("Tactics");
    studio.drag(&[on_board(&studio, 0.6, 0.5)], Modifiers::NONE);
    studio.drag(
        &[(0.0, 1.0), (0.2, 1.0), (0.4, 1.2)].map(|(right, ahead)| on_board(&studio, right, ahead)),
        Modifiers::NONE,
    );
    studio.click("Add Mirror Image");
    studio.enter("Share", "3");
    assert!(studio.shows("Party 2: 75% of the men"));
    let tactic = studio.unit("anna").drill.tactics[0].clone();
    let points = |route: usize| {
        tactic.routes[route].points.iter().map(|point| (point.right, point.ahead)).collect::<Vec<_>>()
    };
    assert_eq!((points(0), points(1)), (vec![(0.6, 0.5), (0.4, 1.2)], vec![(-0.6, 0.5), (-0.4, 1.2)]));
}

#[test]
fn renaming_updates_uses_and_deleting_says_where_they_are() {
    let mut studio = Driver::on(&FIELD.replace(
        "<scenario id=\"empty\"",
        "<tactic id=\"s\"><route><point x=\"0\" y=\"1\"/></route></tactic><scenario id=\"empty\"",
    ));
    studio.click("Tactics");
    studio.enter("Id", "storm");
    assert!(studio.xml().contains(r#"tactics="storm""#) && studio.xml().contains(r#"<tactic id="s">"#));
    studio.click("Delete");
    assert!(studio.shows("Rush is named 1 time") && studio.shows("Captain anna, in Field"));
    studio.click("Delete Anyway");
    assert_eq!(studio.unit("anna").drill.tactics[0].id, "s");
}

#[test]
fn a_problem_leads_to_the_thing_and_it_is_repaired_there() {
    let broken = FIELD
        .replace(r#"id="c1" x="32""#, r#"id="c1" acuracy="0.7" x="oops""#)
        .replace(r#"<slot x="1""#, r#"<slott x="1""#)
        .replace(r#"height="30"/>"#, r#"height="30"><terrain><row>~~?</row></terrain></scenario>"#);
    let mut studio = Driver::on(&broken);
    let go_to = |studio: &mut Driver, words: &str| {
        let row = studio.harness.get_all_by_label_contains(words).next().unwrap().rect();
        studio.drag(&[row.center()], Modifiers::NONE);
    };
    go_to(&mut studio, "slott");
    studio.menu("It means", "slot");
    studio.click("Done");
    go_to(&mut studio, "acuracy");
    studio.enter("X", "30");
    studio.menu("It means", "accuracy");
    go_to(&mut studio, "the terrain has 1 rows");
    studio.click("Mend All Rows");
    assert_eq!((studio.unit("c1").tile, studio.unit("c1").traits.accuracy), (Tile::new(30, 10), 0.7));
    assert!(!studio.scenario("empty").ground().is_passable(Tile::new(1, 0)));
}

#[test]
fn the_tactic_preview_tells_the_side_struck_and_follows_the_drawing() {
    let mut studio = Driver::on(&FIELD.replace(r#"width="40" height="30""#, r#"width="70" height="60""#));
    studio.click("Tactics");
    studio.wait_until_it_shows("strikes the front");
    assert!(
        studio.shows("of 20 fights")
            && studio.shows("The Captain expects")
            && studio.shows("Party 1 arrives in")
    );
    studio.drag(&[on_board(&studio, 0.5, 1.5)], Modifiers::NONE);
    studio.drag(
        &[(0.0, 1.0), (0.0, 1.1), (0.0, 1.2)].map(|(right, ahead)| on_board(&studio, right, ahead)),
        Modifiers::NONE,
    );
    studio.wait_until_it_shows("strikes the rear");
}

#[test]
fn the_formation_preview_marches_a_squad_of_any_size() {
    let mut studio = Driver::on(FIELD);
    studio.click("Formations");
    studio.wait_until_it_shows("14 soldiers: the march takes");
    studio.enter("Men", "31");
    studio.wait_until_it_shows("31 soldiers: the march takes");
}

#[test]
fn a_number_past_its_range_is_shown_as_wrong_and_not_clamped() {
    let mut studio = Driver::on(FIELD);
    studio.on_map(&[(6, 6)]);
    studio.enter("Armor", "7");
    assert!(studio.xml().contains(r#"armor="7""#) && studio.shows("“7”"));
    studio.enter("Armor", "0.7");
    assert!(studio.xml().contains(r#"armor="0.7""#) && studio.shows("Problems: none"));
}

#[test]
fn what_is_typed_wrong_stands_and_is_shown_as_wrong() {
    let mut studio = Driver::on(FIELD);
    for (typed, said) in [("10.000", "is read as 10,"), ("1,234", "has a comma"), ("9x", "is not a number")] {
        studio.enter("Turn limit", typed);
        assert!(studio.xml().contains(&format!(r#"turn-limit="{typed}""#)), "{}", studio.xml());
        assert!(studio.shows(&format!("“{typed}” {said}")), "{typed}");
        studio.enter("Turn limit", "7");
        assert!(studio.xml().contains(r#"turn-limit="7""#) && studio.shows("Problems: none"));
    }
}

#[test]
fn an_id_that_cannot_be_taken_says_so() {
    let mut studio = Driver::on(FIELD);
    studio.click("Tactics");
    studio.enter("Id", "rush hour");
    assert!(studio.shows("“rush hour” was not taken") && studio.shows("Problems: none"));
    studio.enter("Id", "rush-hour");
    assert!(!studio.shows("was not taken") && studio.xml().contains(r#"tactics="rush-hour""#));
}

#[test]
fn a_description_keeps_its_line_breaks() {
    let description =
        "<description>\n      Aims:\n        the hut\n\n      Good luck\n    </description><obstacle";
    let mut studio = Driver::on(&FIELD.replace("<obstacle", description));
    for letter in ["!", "?"] {
        studio.widget("Description").focus();
        studio.settle();
        studio.press(Modifiers::COMMAND, Key::End);
        studio.send(egui::Event::Text(letter.into()));
        studio.key(Key::Escape);
    }
    assert!(studio.xml().contains(">Aims:\n  the hut\n\nGood luck!?<"), "{}", studio.xml());
}
