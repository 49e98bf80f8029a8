//! Opening and saving, and that no work is lost.

use std::fs;

use ares_model::Tile;
use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};

use crate::driver::{Driver, FIELD};

fn with_an_edit() -> Driver {
    let mut studio = Driver::on(FIELD);
    studio.use_own_dialogs();
    studio.on_map(&[(32, 10), (30, 12)]);
    studio
}

fn edited() -> String {
    FIELD.replace(r#"x="32" y="10""#, r#"x="30" y="12""#)
}

#[test]
fn a_save_changes_only_what_was_edited_under_a_name_in_any_script() {
    let mut studio = with_an_edit();
    studio.menu("File", "Save As");
    studio.enter("File name", "Žluťoučký бой 1");
    assert_eq!(fs::read_to_string(studio.path("Žluťoučký бой 1.xml")).unwrap(), edited());
    studio.menu("File", "Save As");
    studio.enter("File name", "game.xml");
    assert!(studio.shows("is already there"));
    studio.key(Key::Escape);
    studio.press(Modifiers::COMMAND, Key::O);
    studio.enter("File name", "game.xml");
    assert_eq!(studio.xml(), FIELD);
}

#[test]
fn a_failed_save_says_so_and_closing_still_asks() {
    let mut studio = with_an_edit();
    studio.menu("File", "Save As");
    studio.enter("File name", "no such folder/game.xml");
    assert!(studio.shows("The file was not saved"));
    studio.click("Close");
    studio
        .harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    studio.harness.step();
    assert!(
        studio.harness.output().viewport_output[&ViewportId::ROOT]
            .commands
            .contains(&ViewportCommand::CancelClose)
    );
    studio.wait_until_it_shows("Save your changes?");
    studio.click("Save");
    assert_eq!(fs::read_to_string(studio.path("game.xml")).unwrap(), edited());
}

#[test]
fn a_file_that_is_not_a_game_file_is_refused_and_the_work_stays() {
    let mut studio = with_an_edit();
    fs::write(studio.path("cut.xml"), &FIELD[..300]).unwrap();
    studio.press(Modifiers::COMMAND, Key::O);
    studio.click("Don't Save");
    studio.enter("File name", "cut.xml");
    assert!(studio.shows("The file cannot be opened") && studio.shows("cut.xml:"));
    assert_eq!(studio.xml(), edited());
}

#[test]
fn after_a_kill_the_next_start_offers_the_edits_but_not_while_their_studio_runs() {
    let first = with_an_edit();
    let folder = first.folder.clone();
    assert!(!Driver::start(folder.clone()).shows("Recover"));
    drop(first);
    let mut studio = Driver::start(folder.clone());
    studio.click("Recover");
    assert_eq!(studio.xml(), edited());
    studio.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(studio.path("game.xml")).unwrap(), edited());
    drop(studio);
    assert!(!Driver::start(folder).shows("Recover"));
}

#[test]
fn a_file_changed_on_disk_is_reloaded_or_asked_about() {
    let mut studio = Driver::on(FIELD);
    fs::write(studio.path("game.xml"), FIELD.replace(r#"x="34""#, r#"x="4""#)).unwrap();
    studio.wait_until_it_shows("has been loaded again");
    assert_eq!(studio.unit("carl").tile, Tile::new(4, 10));
    studio.on_map(&[(32, 10), (30, 12)]);
    fs::write(studio.path("game.xml"), FIELD).unwrap();
    studio.press(Modifiers::COMMAND, Key::S);
    assert!(studio.shows("The file has changed on disk"));
    assert_eq!(fs::read_to_string(studio.path("game.xml")).unwrap(), FIELD);
    studio.click("Keep Mine");
    studio.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(studio.path("game.xml")).unwrap(), studio.xml());
}

#[test]
fn an_exported_tactic_is_imported_and_says_who_gains_it() {
    let mut author = Driver::on(&FIELD.replace(r#"<point x="0""#, r#"<point x="0.5""#));
    author.use_own_dialogs();
    author.click("Tactics");
    author.click("Export…");
    author.click("Save");
    let mut studio = Driver::on(FIELD);
    studio.use_own_dialogs();
    studio.menu("File", "Import Formations, Tactics and Arms");
    studio.enter("File name", author.path("rush.xml").to_str().unwrap());
    assert!(
        studio.shows("with the id rush-2")
            && studio.shows("Captain bert, in Field")
            && !studio.shows("Captain anna")
    );
    assert_eq!([studio.unit("anna").drill.tactics.len(), studio.unit("bert").drill.tactics.len()], [1, 2]);
}

#[test]
fn a_map_is_imported_after_its_preview() {
    let mut studio = Driver::on(FIELD);
    studio.use_own_dialogs();
    fs::write(studio.path("cave.map"), "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n").unwrap();
    studio.menu("Scenario", "Import Map");
    studio.enter("File name", "cave.map");
    studio.wait_until_it_shows("3 × 2 tiles");
    studio.click("Add as a Scenario");
    assert!(!studio.scenario("cave").ground().is_passable(Tile::new(1, 0)));
}

#[test]
fn what_a_failing_player_says_is_shown() {
    let mut studio = Driver::on(FIELD);
    // The executable that Studio starts is this test's, which refuses the Player's arguments.
    studio.key(Key::F5);
    studio.wait_until_it_shows("The Player failed");
    assert!(studio.shows("Unrecognized option"));
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_file_opens_and_the_one_before_is_among_the_recent() {
    let mut studio = Driver::on(FIELD);
    let (first, second) = (studio.path("game.xml"), studio.path("other.xml"));
    fs::write(&second, edited()).unwrap();
    studio.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(second)));
    studio.settle();
    assert_eq!(studio.xml(), edited());
    studio.menu("File", "Open Recent");
    studio.click(first.to_str().unwrap());
    assert_eq!(studio.xml(), FIELD);
}

#[test]
fn a_tiled_map_is_imported_with_the_users_meanings() {
    let mut studio = Driver::on(FIELD);
    studio.use_own_dialogs();
    let map = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="Set" tilecount="4"/>
        <layer name="Below"><data encoding="csv">1,2,1</data></layer>
        <layer name="Above"><data encoding="csv">0,0,3</data></layer>
    </map>"#;
    fs::write(studio.path("pond.tmx"), map).unwrap();
    studio.menu("Scenario", "Import Map");
    studio.enter("File name", "pond.tmx");
    studio.fill("Tiles stand for", "2=wet");
    studio.wait_until_it_shows("is no terrain and no obstacle");
    studio.fill("Tiles stand for", "2=water");
    studio.fill("Layers stand for", "Above=rock");
    studio.wait_until_it_shows("3 × 1 tiles");
    studio.click("Add as a Scenario");
    assert!(studio.xml().contains("<row>.~#</row>"));
}

#[test]
fn a_height_map_is_cropped_as_it_is_imported() {
    let mut studio = Driver::on(FIELD);
    studio.use_own_dialogs();
    let grey_tga_of_3_by_1 = [0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 1, 0, 8, 0x20];
    fs::write(studio.path("hill.tga"), [&grey_tga_of_3_by_1[..], &[0, 51, 255]].concat()).unwrap();
    studio.menu("Scenario", "Import Map");
    studio.enter("File name", "hill.tga");
    studio.wait_until_it_shows("3 × 1 tiles");
    studio.click("Crop it");
    studio.enter("Left", "1");
    studio.enter("Width", "2");
    studio.wait_until_it_shows("2 × 1 tiles");
    studio.click("Add as a Scenario");
    assert!(studio.xml().contains("<row>8 40</row>"));
}

#[test]
fn real_ground_is_imported_with_all_that_the_command_offers() {
    let mut studio = Driver::on(FIELD);
    studio.use_own_dialogs();
    // Blue, green and red for 100 m, 7 m and 104 m.
    let colour_tga_of_3_by_1 = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 1, 0, 24, 0x20];
    let terrarium = [0, 100, 128, 0, 7, 128, 0, 104, 128];
    fs::write(studio.path("hill.tga"), [&colour_tga_of_3_by_1[..], &terrarium].concat()).unwrap();
    studio.menu("Scenario", "Import Map");
    studio.enter("File name", "hill.tga");
    studio.wait_until_it_shows("looks like a Terrarium tile");
    studio.click("Encoding");
    studio.click("terrarium");
    for (tick, field, value) in [
        ("Exaggeration", "Factor", "0.5"),
        ("No data", "Value of a hole", "7"),
        ("Cell size", "Metres to a pixel", "4"),
    ] {
        studio.click(tick);
        studio.enter(field, value);
    }
    studio.wait_until_it_shows("6 × 2 tiles");
    for (tick, field, value) in [("Resample it", "Size", "3"), ("Stretch it", "Rows", "4")] {
        studio.click(tick);
        studio.enter(field, value);
    }
    studio.wait_until_it_shows("3 × 4 tiles");
    studio.click("Add as a Scenario");
    assert!(studio.xml().contains("<row>50 51 52</row>"));
}

#[test]
fn a_lesson_is_described_before_it_is_opened() {
    let lessons = ares_model::Document::parse("lessons", include_bytes!("../../media/lessons.xml")).unwrap();
    let (_, second) = lessons.scenarios().nth(1).unwrap();
    let (name, description) = (second.get("name").unwrap(), second.children().next().unwrap().text());
    let mut studio = Driver::on(FIELD);
    studio.menu("File", "Open a Lesson");
    assert!(!studio.shows(&description));
    studio.click(name);
    assert!(studio.shows(&description));
    studio.click("Open");
    assert_eq!(studio.xml(), lessons.to_xml());
    assert_eq!(studio.widget("Scenario").value().as_deref(), Some(name));
}
