//! The Player's window, driven through its widgets.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use ares_command::{Choice, Happening};
use ares_model::{Document, Scenario, Side, Turn, UnitId};
use ares_player::{Player, Vision};
use ares_sim::Battle;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, ViewportCommand, accesskit::Toggled, vec2};
use egui_kittest::{
    Harness, HarnessBuilder,
    kittest::{NodeT, Queryable},
};

use crate::{shot::CLASH, support::Folder};

pub struct Window {
    pub harness: Harness<'static, Player>,
    pub folder: Folder,
}

impl Window {
    pub fn open(scenario: &str, scale: f32) -> Window {
        Window::seeing_by(Vision::Cpu, scenario, scale)
    }

    fn seeing_by(vision: Vision, scenario: &str, scale: f32) -> Window {
        Window::on(CLASH, vision, scenario, scale)
    }

    pub fn on(game: &str, vision: Vision, scenario: &str, scale: f32) -> Window {
        let folder = Folder::with("game.xml", game);
        let game = Document::open(&folder.path("game.xml")).unwrap().compile().into_game().unwrap();
        let battle = Battle::new(game.scenario(Some(scenario)).unwrap(), 0);
        Window::with(
            battle,
            game.scenarios(),
            folder,
            vision,
            Harness::builder().with_size([900.0, 640.0]).with_pixels_per_point(scale),
        )
    }

    pub fn with(
        battle: Battle,
        scenarios: &[Arc<Scenario>],
        folder: Folder,
        vision: Vision,
        builder: HarnessBuilder<Player>,
    ) -> Window {
        let harness = builder.wgpu().build_eframe(|creation| {
            let graphics = creation.wgpu_render_state.as_ref().unwrap();
            let scenarios = scenarios.to_vec();
            Player::new(&creation.egui_ctx, graphics, battle, vision, scenarios, folder.path("")).unwrap()
        });
        Window { harness, folder }
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |window| window.shows(text));
    }

    /// Draws frames until something holds. The battle is on another thread, so there is no telling how many.
    #[track_caller]
    pub fn wait_until(&mut self, text: &str, holds: impl Fn(&Window) -> bool) {
        let start = Instant::now();
        self.harness.step();
        while !holds(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "no `{text}` in {:#?}", self.harness.root());
            self.harness.step();
        }
    }

    pub fn press(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.harness.run_steps(2);
    }

    pub fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.harness.key_press(key));
        self.harness.run_steps(2);
    }

    pub fn click(&mut self, pos: Pos2, button: PointerButton) {
        self.harness.hover_at(pos);
        for pressed in [true, false] {
            self.harness.input_mut().events.push(Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.harness.run_steps(2);
    }

    pub fn locate(&self, index: usize) -> Pos2 {
        self.harness.state().locate(UnitId::new(index)).unwrap()
    }
}

#[test]
fn it_starts_paused_and_steps_by_button_and_by_key() {
    let mut window = Window::open("clash", 1.0);
    window.harness.run_steps(5);
    assert!(window.shows("Turn 0") && window.shows("Play Space"));
    window.press("Step .");
    window.wait_for("Turn 1");
    window.keys(&[Key::Period, Key::Period]);
    window.wait_for("Turn 3");
    window.press("Restart R");
    window.wait_for("Turn 0");
}

#[test]
fn mute_has_a_button_and_a_key() {
    let mut window = Window::open("clash", 1.0);
    let is_muted = |window: &Window| {
        window.harness.get_by_label("Mute S").accesskit_node().toggled() == Some(Toggled::True)
    };
    assert!(!is_muted(&window));
    window.press("Mute S");
    assert!(is_muted(&window));
    window.keys(&[Key::S]);
    assert!(!is_muted(&window));
}

#[test]
fn a_tap_of_a_key_moves_the_camera_and_switching_view_keeps_the_place() {
    let mut window = Window::open("clash", 1.0);
    window.keys(&[Key::V]);
    let start = window.locate(0);
    for pressed in [true, false] {
        let (key, modifiers) = (Key::ArrowLeft, Modifiers::NONE);
        let event = Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        window.harness.input_mut().events.push(event);
    }
    window.harness.run_steps(2);
    let moved = window.locate(0);
    assert!(moved.x > start.x + 30.0, "from {start} to {moved}");
    window.keys(&[Key::V, Key::V]);
    assert_eq!(window.locate(0), moved);
}

#[test]
fn speed_view_and_chain_of_command_have_buttons_and_keys() {
    let mut window = Window::open("clash", 1.0);
    window.press("Faster +");
    window.keys(&[Key::Plus, Key::Equals, Key::Minus]);
    window.harness.get_by_label("4×");
    // Shift is let go before the key, so each + ends as an =.
    for (key, pressed) in [(Key::Plus, true), (Key::Equals, false)].repeat(2) {
        window.harness.event(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        });
    }
    window.press("Slower −");
    window.harness.get_by_label("8×");

    assert!(window.shows("Battle view"));
    window.press("Switch view V");
    assert!(window.shows("Symbolic view"));
    let field = window.harness.get_by_label("Symbolic view").rect();
    let field_pixels = |window: &mut Window| {
        window.harness.remove_cursor();
        window.harness.run_steps(2);
        let whole = window.harness.render().unwrap();
        image::imageops::crop_imm(
            &whole,
            0,
            field.min.y as u32 + 2,
            field.width() as u32,
            field.height() as u32 - 4,
        )
        .to_image()
    };
    let plain = field_pixels(&mut window);
    window.press("Chain of command C");
    assert!(field_pixels(&mut window) != plain);
    window.keys(&[Key::C]);
    assert!(field_pixels(&mut window) == plain);
    window.keys(&[Key::V]);
    assert!(window.shows("Battle view"));
}

#[test]
fn a_click_shows_a_units_status_in_both_views_at_both_scales() {
    for scale in [1.0, 2.0] {
        let mut window = Window::open("clash", scale);
        for _ in ["battle", "symbolic"] {
            for (index, status) in
                [(0, "Red Captain, health 1000 of 1000"), (4, "Blue Grunt, health 100 of 100")]
            {
                window.click(window.locate(index) - vec2(0.0, 3.0), PointerButton::Primary);
                window.wait_for(status);
            }
            window.keys(&[Key::V]);
        }
        assert!(["Order", "Shots", "Accuracy", "Commander"].iter().all(|heading| window.shows(heading)));
        window.press("navy");
        window.wait_for("Blue Captain");
        window.keys(&[Key::Escape]);
        window.wait_for("Click a soldier");
    }
}

#[test]
fn a_watched_battle_ends_as_an_unwatched_one_and_says_why() {
    let mut window = Window::open("clash", 1.0);
    let mut unwatched = Battle::new(window.folder.scenario("game.xml"), 0);
    let outcome = unwatched.finish();
    window.click(window.locate(0), PointerButton::Primary);
    window.keys(&[Key::V, Key::Plus, Key::Plus, Key::Plus, Key::Plus, Key::Plus, Key::Plus, Key::Space]);
    window.wait_for(&outcome.to_string());
    window.wait_for("Strength of both sides");
    assert!(window.shows(&format!("Blue: {} of 2 alive", unwatched.alive(Side::Blue))));
    window.press("Tools");
    window.press("Dump D");
    window.wait_for("Dumped turn");
    let dump = window.folder.read(&format!("clash-turn-{}.dump.xml", unwatched.turn()));
    assert!(unwatched.shots_fired() > 0 && dump.contains(&unwatched.hash().to_string()));
}

#[test]
fn each_dump_goes_to_a_new_file_and_says_which() {
    let mut window = Window::open("clash", 1.0);
    window.folder.write("clash-turn-0.dump.xml", "mine");
    window.keys(&[Key::D]);
    window.wait_for("clash-turn-0-2.dump.xml");
    assert_eq!(window.folder.read("clash-turn-0.dump.xml"), "mine");
    assert!(window.folder.read("clash-turn-0-2.dump.xml").contains("<ares-dump"));

    std::fs::remove_dir_all(window.folder.path("")).unwrap();
    window.keys(&[Key::D]);
    window.wait_for("cannot write");
}

#[test]
fn another_scenario_can_be_picked() {
    let mut window = Window::open("clash", 1.0);
    window.harness.get_by_role(egui::Role::ComboBox).click();
    window.harness.run_steps(2);
    window.press("All alone");
    window.wait_for("Blue: 1 of 1 alive");
    assert!(!window.shows("Red:"));
}

#[test]
fn an_officer_takes_the_users_order_after_the_lag_and_can_be_handed_back() {
    let mut window = Window::open("alone", 1.0);
    window.keys(&[Key::V, Key::Home]);
    let start = window.locate(0);
    window.click(start, PointerButton::Primary);
    window.wait_for("Right-click the ground");
    window.click(start + vec2(120.0, 0.0), PointerButton::Secondary);
    window.press("Defend here");
    window.keys(&[Key::Period]);
    window.wait_for("Turn 1");
    window.harness.get_by_label("none");
    assert!(window.shows("Your order: defend"));
    window.keys(&[Key::Space]);
    window.wait_until("his arrival", |window| window.locate(0).x > start.x + 80.0);
    window.press("Hand back to the AI");
    window.wait_for("Right-click the ground");
}

#[test]
fn an_officers_panel_shows_the_options_that_he_scored() {
    let mut window = Window::open("clash", 1.0);
    window.click(window.locate(0), PointerButton::Primary);
    window.wait_for("Red Captain");
    assert!(!window.shows("Last decision"));
    let (turn, options) = first_weighing(Battle::new(window.folder.scenario("game.xml"), 0), UnitId::new(0));
    window.keys(&vec![Key::Period; turn.0 as usize]);
    window.wait_for(&format!(", on turn {turn}"));
    let best = options.iter().max_by(|a, b| a.score.total_cmp(&b.score)).unwrap();
    assert!(window.shows("Last decision") && window.shows(&best.name));
    assert!(window.shows(&format!("{:.2}", best.score)) && window.shows(", wins "));
}

/// When an officer first reckons his chances in a fight, and the options that he scores then.
fn first_weighing(mut battle: Battle, officer: UnitId) -> (Turn, Vec<Choice>) {
    battle.log_events(true);
    while battle.outcome().is_none() {
        battle.step();
        for event in battle.events().iter().filter(|event| event.unit == officer) {
            if let Happening::Decided { options, .. } = &event.what
                && options.iter().any(|option| option.win_chance.is_some())
            {
                return (event.turn, options.to_vec());
            }
        }
    }
    panic!("he has never weighed a fight");
}

#[test]
fn with_gpu_vision_the_panel_shows_his_picture() {
    let mut window = Window::seeing_by(Vision::Gpu, "clash", 1.0);
    window.click(window.locate(0), PointerButton::Primary);
    window.wait_for("What he sees");
    window.keys(&[Key::Space]);
    window.wait_for("Target");
}

#[test]
fn q_quits_with_or_without_ctrl() {
    let mut window = Window::open("clash", 1.0);
    for (key, modifiers, quits) in [
        (Key::X, Modifiers::NONE, false),
        (Key::Q, Modifiers::NONE, true),
        (Key::Q, Modifiers::COMMAND, true),
    ] {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        window.harness.input_mut().events.extend([event(true), event(false)]);
        window.harness.step();
        assert_eq!(has_sent(&window, &ViewportCommand::Close), quits);
    }
}

/// Whether the last frame has sent this to the window.
fn has_sent(window: &Window, command: &ViewportCommand) -> bool {
    window.harness.output().viewport_output[&egui::ViewportId::ROOT].commands.contains(command)
}

fn with_an_order() -> Window {
    let mut window = Window::open("alone", 1.0);
    window.keys(&[Key::V, Key::Home, Key::Period]);
    window.wait_for("Turn 1");
    window.click(window.locate(0), PointerButton::Primary);
    window.wait_for("Right-click the ground");
    window.click(window.locate(0) + vec2(120.0, 0.0), PointerButton::Secondary);
    window.press("Defend here");
    window.wait_for("Your order: defend");
    window
}

#[test]
fn a_game_with_orders_is_not_restarted_unasked() {
    let mut window = with_an_order();
    for key in [Key::R, Key::N] {
        window.keys(&[key]);
        window.wait_for("You would lose your orders");
        // While it asks, keys do nothing else.
        window.keys(&[Key::Period, Key::Escape]);
        assert!(
            !window.shows("You would lose") && window.shows("Your order: defend") && window.shows("Turn 1")
        );
    }
    window.harness.get_by_role(egui::Role::ComboBox).click();
    window.harness.run_steps(2);
    window.press("The clash");
    window.wait_for("You would lose your orders");
    window.press("Discard and start");
    window.wait_for("Red: 3 of 3 alive");
    window.keys(&[Key::R]);
    assert!(!window.shows("You would lose"));
}

#[test]
fn a_game_with_orders_is_not_closed_unasked() {
    let mut window = with_an_order();
    let close = |window: &mut Window| {
        let viewport = window.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
        viewport.events.push(egui::ViewportEvent::Close);
        window.harness.step();
    };
    close(&mut window);
    assert!(has_sent(&window, &ViewportCommand::CancelClose));
    window.harness.run_steps(2);
    window.press("Cancel");
    window.keys(&[Key::Q]);
    window.wait_for("Quit the Player?");
    window.keys(&[Key::D]);
    window.wait_for("Dumped turn 1");
    assert!(window.shows("Quit the Player?"));
    window.harness.get_by_label("Discard and quit").click_accesskit();
    window.harness.step();
    assert!(has_sent(&window, &ViewportCommand::Close));
    close(&mut window);
    assert!(!has_sent(&window, &ViewportCommand::CancelClose));
}
