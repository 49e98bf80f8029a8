//! The timeline and the story in the window.

use ares_model::{Turn, UnitId};
use ares_player::Vision;
use ares_sim::Battle;
use ares_trace::{Budget, History, Link, MarkKind, Unhurried, Weighing};
use egui::{Key, PointerButton, Role};
use egui_kittest::kittest::{AccessKitNode, Queryable};

use crate::{why::ROUT, window::Window};

fn open() -> Window {
    let mut window = Window::on(ROUT, Vision::Cpu, "rout", 1.0);
    window.keys(&[Key::V, Key::Home]);
    window
}

fn fought_out() -> Window {
    let mut window = open();
    window.keys(&[Key::End]);
    window.wait_for("The battle is over");
    window
}

/// The window's battle, fought to its end with nobody watching. The tests look up in it what the officers did.
fn unwatched(window: &Window) -> History {
    let mut history = History::new(Battle::new(window.folder.scenario("game.xml"), 0), Budget::default());
    history.go_to(Turn(u32::MAX), &mut Unhurried);
    history
}

/// The first retreat, and what was weighed for it.
fn retreat(history: &mut History) -> (Link, Weighing) {
    let marks = history.branch().marks();
    let link = marks.iter().find(|mark| mark.kind == MarkKind::Retreat).unwrap().event;
    let story = history.story_of(link, &mut Unhurried);
    (link, story.steps().find_map(|step| step.weighing.as_deref()).cloned().unwrap())
}

/// Clicks the first thing that says so.
fn click(window: &mut Window, words: &str) {
    window.wait_for(words);
    window.harness.get_all_by_label_contains(words).next().unwrap().click_accesskit();
    window.harness.run_steps(2);
}

fn wait_for_turn(window: &mut Window, turn: u32) {
    let heading = format!("Turn {turn}");
    window.wait_until(&heading, |window| window.harness.query_by_label(&heading).is_some());
}

fn dumped(window: &mut Window, turn: Turn) -> String {
    window.keys(&[Key::D]);
    window.wait_for(&format!("Dumped turn {turn}"));
    window.folder.read(&format!("rout-turn-{turn}.dump.xml"))
}

#[test]
fn a_retreat_leads_to_its_sighting_in_two_clicks_and_back_again_and_the_battle_is_the_same() {
    let mut window = fought_out();
    let mut unwatched = Battle::new(window.folder.scenario("game.xml"), 0);
    unwatched.finish();
    click(&mut window, "retreat: Ruby");
    window.wait_for("Ruby decided to retreat");
    click(&mut window, "Scout saw ");
    window.wait_for("Red Grunt, health");
    wait_for_turn(&mut window, sighting(&unwatched));

    window.keys(&[Key::Backspace]);
    window.wait_for("Red Captain, health");
    window.keys(&[Key::Backspace]);
    wait_for_turn(&mut window, unwatched.turn().0);
    assert!(dumped(&mut window, unwatched.turn()).contains(&unwatched.hash().to_string()));
}

/// The turn on which the scout first sees anybody.
fn sighting(battle: &Battle) -> u32 {
    let (mut battle, scout) = (battle.restarted(0), battle.scenario().find_unit("scout").unwrap());
    while battle.unit(scout).mind().contacts().is_empty() {
        battle.step();
    }
    battle.turn().0
}

#[test]
fn pointing_at_an_option_draws_its_routes() {
    let mut window = fought_out();
    click(&mut window, "retreat: Ruby");
    window.wait_for("Ruby decided to retreat");
    let (_, weighing) = retreat(&mut unwatched(&window));
    let rejected = usize::from(weighing.chosen == 0);
    let field = window.harness.get_by_label("Symbolic view").rect();
    let [chosen, rejected] = [weighing.chosen, rejected].map(|option| {
        let row = weighing.row(option).join(", ");
        let is_row = |node: &AccessKitNode| node.label().is_some_and(|label| label == row);
        window.harness.get_by(is_row).scroll_to_me();
        window.harness.run_steps(14);
        window.harness.get_by(is_row).hover();
        window.harness.run_steps(3);
        let whole = window.harness.render().unwrap();
        let [x, y, width, height] = [field.min.x + 4.0, field.min.y, field.width() - 8.0, field.height()];
        image::imageops::crop_imm(&whole, x as u32, y as u32, width as u32, height as u32).to_image()
    });
    assert!(chosen != rejected);
}

#[test]
fn the_timeline_is_scrubbed_and_stepped_both_ways() {
    let mut window = fought_out();
    let strip = window.harness.get_by_role(Role::Slider).rect();
    window.click(strip.left_bottom() + egui::vec2(1.0, -3.0), PointerButton::Primary);
    wait_for_turn(&mut window, 0);
    window.keys(&[Key::Period, Key::Period, Key::Period, Key::Comma]);
    let mut unwatched = Battle::new(window.folder.scenario("game.xml"), 0);
    unwatched.run_until(Turn(2));
    assert!(dumped(&mut window, Turn(2)).contains(&unwatched.hash().to_string()));
}

#[test]
fn steps_that_are_quicker_than_the_picture_all_count() {
    let mut window = open();
    wait_for_turn(&mut window, 0);
    for key in [Key::Period, Key::Period, Key::Period, Key::Comma] {
        let modifiers = egui::Modifiers::NONE;
        let event = |pressed| egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        window.harness.input_mut().events.extend([event(true), event(false)]);
    }
    dumped(&mut window, Turn(2));
}

#[test]
fn keys_that_are_quicker_than_the_battle_each_go_one_mark_on() {
    let mut window = open();
    window.harness.state_mut().open_at(Some(Turn(140)), None);
    wait_for_turn(&mut window, 140);
    window.harness.state_mut().open_at(Some(Turn(0)), Some(UnitId::new(0)));
    window.wait_for("Ruby on turn 0");
    for pressed in [true, false, true, false] {
        let (key, modifiers) = (Key::F4, egui::Modifiers::NONE);
        let event = egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        window.harness.input_mut().events.push(event);
    }
    let history = unwatched(&window);
    let second = history.branch().marks()[1].event;
    let name = history.battle().scenario().unit(second.unit()).label();
    window.wait_for(&format!("{name} on turn {}", second.turn()));
}

#[test]
fn a_breakpoint_pauses_the_battle_and_says_why() {
    let mut window = open();
    window.press("Tools");
    window.press("Breakpoints U");
    window.press("Add breakpoint");
    window.press("Run to the next");
    let (link, weighing) = retreat(&mut unwatched(&window));
    window.wait_for(&format!("Paused at a breakpoint, on turn {}:", link.turn()));
    window.wait_for(&weighing.verdict);
    assert!(window.shows("Play Space") && !window.shows("The battle is over"));
}

#[test]
fn events_are_filtered_by_who_and_what() {
    let mut window = open();
    window.harness.state_mut().open_at(Some(Turn(140)), None);
    window.press("Events J");
    window.wait_for("Ruby decided to retreat");
    assert!(!window.shows("Scout saw"));
    window.press("Does what");
    window.press("sights an enemy");
    window.wait_for("Scout saw");
    window.press("Who");
    window.press("anyone blue");
    window.wait_until("blue's sightings alone", |window| {
        window.shows("Navy saw") && !window.shows("Scout saw")
    });
}

#[test]
fn a_typed_value_starts_a_branch_and_its_letters_are_not_keys() {
    let mut window = open();
    window.keys(&[Key::Period; 3]);
    window.press("Branches A");
    for (setting, answer) in [("red.lagg=40", "cannot set"), ("red.lag=40", "red.lag=40, from turn 3")] {
        window.press("KEY=VALUE");
        window.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        window.keys(&[Key::R, Key::Period]);
        window.harness.get_by_label("KEY=VALUE").type_text(setting);
        window.harness.run_steps(2);
        window.press("Branch from turn 3");
        window.wait_for(answer);
    }
    window.keys(&[Key::End]);
    window.wait_for("Dashed: the original");
    window.wait_for("The battle is over");
    window.harness.get_by_label("original").click_accesskit();
    wait_for_turn(&mut window, 3);
    assert!(!window.shows("Dashed: the original"));
    window.keys(&[Key::R]);
    window.wait_for("You would lose your branches");
}

#[test]
fn a_branch_is_made_from_the_form() {
    let mut window = fought_out();
    window.keys(&[Key::Comma, Key::A]);
    window.wait_for("Whose");
    window.harness.run_steps(5);
    for label in ["Whose", "The scenario", "What", "Light", "Value", "night"] {
        window.press(label);
        window.harness.run_steps(2);
    }
    window.harness.get_by_label_contains("Branch from turn").click();
    window.wait_for("scenario.light=night, from turn");
}

#[test]
fn a_belief_is_told_nothing_by_the_timeline_or_the_story() {
    let mut window = fought_out();
    click(&mut window, "retreat: Ruby");
    window.wait_for("Who first saw the enemy");
    window.keys(&[Key::K]);
    window.wait_for("believes it");
    assert!(!window.shows("Who first saw the enemy") && !window.shows("first contact"));
    window.press("Tie it to the truth");
    window.wait_for("Who first saw the enemy");
}
