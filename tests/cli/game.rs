//! A side is played through the window's widgets.

use ares_command::Instruction;
use ares_model::{Document, Side, Tile, Turn, UnitId};
use ares_player::Vision;
use ares_sim::{Battle, Dump};
use ares_trace::{Cause, History, Unhurried};
use egui::{Key, PointerButton, vec2};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};

use crate::{support::Folder, window::Window};

/// The Colonel is far behind a squad that walks into `enemies`, and word takes eight seconds over each link.
fn ambush(enemies: u32, name: &str) -> Battle {
    ambush_with_lag(enemies, name, 80)
}

fn ambush_with_lag(enemies: u32, name: &str, lag: u32) -> Battle {
    let men = |side: &str, x: i32, count: u32| -> String {
        (1..=count).map(|man| format!(r#"<grunt id="{side}{man}" x="{x}" y="{}"/>"#, 10 + man)).collect()
    };
    let xml = format!(
        r#"<ares version="1"><scenario id="ambush" name="{name}" width="140" height="30" turn-limit="600">
          <objective id="farm" name="{name}" x="125" y="12" radius="4" points="10" held-by="blue"/>
          <army side="red" goal="score" lag="{lag}" facing="90"><colonel id="k" x="4" y="15">
            <captain id="a" x="88" y="10" command="{name}"><order kind="move" x="125" y="12"/>{}</captain>
            <captain id="c" x="12" y="10" command="Reserve">{}</captain></colonel></army>
          <army side="blue" goal="score" facing="270" dug-in="1"><captain id="b" x="122" y="10"><order kind="hold"/>{}</captain></army>
        </scenario></ares>"#,
        men("a", 88, 5),
        men("c", 12, 4),
        men("b", 122, enemies)
    );
    let game = Document::parse("ambush.xml", xml.as_bytes()).unwrap().compile().into_game().unwrap();
    let mut battle = Battle::new(game.scenario(None).unwrap(), 0);
    assert!(battle.instruct(UnitId::new(0), Instruction::TakeOver));
    battle
}

fn open(battle: Battle) -> Window {
    let scenarios = [battle.scenario().clone()];
    Window::with(
        battle,
        &scenarios,
        Folder::with("notes.txt", ""),
        Vision::Cpu,
        Harness::builder().with_size([1200.0, 720.0]),
    )
}

fn begin(battle: Battle) -> Window {
    let mut window = open(battle);
    window.wait_for("To the map");
    window.harness.run_steps(3);
    window.press("To the map");
    window
}

fn text(window: &Window) -> Vec<String> {
    let nodes = window.harness.root().children_recursive();
    nodes.flat_map(|node| [node.accesskit_node().label(), node.accesskit_node().value()]).flatten().collect()
}

fn see_the_end(window: &mut Window) {
    window.press("Game");
    window.press("Give no more orders, and see the end");
    window.wait_for("Men lost");
}

fn file_ending(window: &Window, ending: &str) -> std::path::PathBuf {
    let files = std::fs::read_dir(window.folder.path("")).unwrap().map(|entry| entry.unwrap().path());
    files
        .filter(|path| path.to_str().unwrap().ends_with(ending))
        .max_by_key(|path| path.metadata().unwrap().len())
        .unwrap()
}

#[test]
fn a_mission_is_chosen_played_saved_taken_up_again_and_won_and_replays_to_the_same_hash() {
    let play = |seed: u64| {
        let mut window = open(ambush(1, "Unused"));
        window.harness.state_mut().go_to_the_start(false, seed);
        window.harness.run_steps(3);
        ["Choose Night raid on Alder Bridge", "Easy", "Play"]
            .into_iter()
            .for_each(|label| window.press(label));
        window.wait_for("To the map");
        window.harness.run_steps(3);
        ["To the map", "Select all"].into_iter().for_each(|label| window.press(label));
        window.harness.run_steps(3);
        ["Attack whatever the odds", "Attack"].into_iter().for_each(|label| window.press(label));
        window.click(window.harness.state().locate_tile(Tile::new(66, 36)).unwrap(), PointerButton::Primary);
        window.wait_for("Your order goes out when the clock runs");
        window.keys(&[Key::Plus, Key::Plus, Key::Plus, Key::Plus, Key::Plus, Key::Plus, Key::Space]);
        window.wait_for("Paused: Enemy");
        window.keys(&[Key::F5]);
        window.wait_for("Saved.");
        window.keys(&[Key::F10]);
        window.wait_for("Go on with");
        window.harness.get_by_label_contains("Night raid on Alder Bridge, at 0:").click();
        window.wait_for("To 1 Section: attack");
        see_the_end(&mut window);
        window.shows("You have won").then_some(window)
    };
    let mut window = (0..5).find_map(play).expect("an attack by all wins the easy raid more often than not");
    window.press("Export as a web page");
    window.keys(&[Key::F5]);
    window.wait_for("Saved.");
    let page = std::fs::read_to_string(file_ending(&window, ".debrief.html")).unwrap();
    let files = std::fs::read_dir(window.folder.path("")).unwrap().map(|entry| entry.unwrap().path());
    let saved: Vec<Battle> = files.filter_map(|path| Some(Dump::open(&path).ok()?.battle)).collect();
    let end = saved.iter().find(|battle| battle.outcome().is_some()).unwrap();

    let mut replay = History::from(end.clone());
    replay.go_to(Turn(0), &mut Unhurried);
    assert_eq!(replay.battle().turn(), Turn(0));
    replay.go_to(end.turn(), &mut Unhurried);
    assert_eq!((saved.len(), replay.battle().hash()), (2, end.hash()));
    assert!(end.outcome().unwrap().winner == Some(Side::Red) && page.contains(&end.hash().to_string()));
}

#[test]
fn two_games_that_differ_in_what_he_cannot_know_look_and_read_the_same_until_he_could() {
    let mut battles = [1, 7].map(|enemies| ambush(enemies, "The farm"));
    let mut windows = battles.clone().map(begin);
    let mut has_compared_a_fight = false;
    for window in &mut windows {
        window.press("Select Reserve");
        window.keys(&[
            Key::K,
            Key::X,
            Key::Y,
            Key::J,
            Key::C,
            Key::P,
            Key::I,
            Key::T,
            Key::D,
            Key::F4,
            Key::End,
            Key::G,
            Key::F2,
        ]);
    }
    loop {
        battles.iter_mut().for_each(Battle::step);
        let turn = battles[0].turn();
        for window in &mut windows {
            let before = window.harness.state().scene().seconds;
            window.keys(&[Key::Period]);
            window.wait_until("the next turn", |it| it.harness.state().scene().seconds > before + 0.099);
            window.harness.run_steps(1);
        }
        if battles[0].unit(UnitId::new(0)).mind() != battles[1].unit(UnitId::new(0)).mind() {
            break;
        }
        has_compared_a_fight |= battles[0].alive(Side::Red) != battles[1].alive(Side::Red);
        assert_eq!(text(&windows[0]), text(&windows[1]), "turn {turn}");
        let [first, second] = windows.each_ref().map(|it| it.harness.state().scene());
        assert!(
            first.figures == second.figures && first.sketch == second.sketch && first.shots == second.shots,
            "turn {turn}"
        );
        assert!(
            first.orders == second.orders
                && first.ordnance == second.ordnance
                && first.fieldworks == second.fieldworks
                && first.banners == second.banners
        );
        if turn.0.is_multiple_of(20) {
            let [first, second] = windows.each_mut().map(|it| it.harness.render().unwrap());
            assert!(first == second, "turn {turn}");
        }
    }
    assert!(has_compared_a_fight);
    windows.iter_mut().for_each(|window| (0..60).for_each(|_| window.keys(&[Key::Period])));
    windows[1].wait_for("Enemy ");
    assert_ne!(text(&windows[0]), text(&windows[1]));
}

#[test]
fn a_game_that_was_saved_under_older_rules_is_taken_up_with_a_warning() {
    let mut window = open(ambush(1, "Unused"));
    window.folder.write("old-turn-30.dump.xml", include_str!("stored/0.1/dump.xml"));
    window.harness.state_mut().go_to_the_start(false, 0);
    window.wait_for("Go on with");
    window.harness.get_by_label_contains("Old, at 0:").click();
    window.wait_for("Warning: the dump was written under version 1 of the rules");
}

#[test]
fn a_click_on_a_symbol_selects_and_an_order_is_seen_to_travel_and_be_answered() {
    let mut window = begin(ambush(1, "The farm"));
    let foot = window.harness.state().locate_tile(Tile::new(12, 12)).unwrap();
    window.click(foot - vec2(8.0, 33.0), PointerButton::Primary);
    window.wait_for("Order to Reserve");
    window.click(window.harness.state().locate_tile(Tile::new(30, 20)).unwrap(), PointerButton::Secondary);
    window.press("Move here");
    window.keys(&[Key::Period]);
    window.wait_for("Your order is on its way");
    assert_eq!(window.harness.state().scene().sketch.dispatches.len(), 1);
    window.press("Pause at alerts");
    window.keys(&[Key::Plus, Key::Plus, Key::Plus, Key::Space]);
    window.wait_for("Reserve, on your order: on the way.");
}

#[test]
fn a_man_by_hand_walks_with_the_keys_and_the_game_replays() {
    let mut window = begin(ambush(1, "The farm"));
    window.keys(&[Key::F7, Key::Space]);
    window.harness.key_down(Key::W);
    window.wait_until("a walk", |it| {
        it.harness.state().scene().figure(UnitId::new(0)).is_some_and(|it| it.position.x > 5.5)
    });
    window.harness.key_up(Key::W);
    window.keys(&[Key::Escape]);
    see_the_end(&mut window);
    assert!(window.shows("True and believed strengths"), "only a game that replays has them");
}

#[test]
fn a_debrief_tells_of_the_late_report_keeps_names_as_text_and_lets_him_take_over() {
    let mut battle = ambush_with_lag(7, "&lt;script&gt;Tom &amp; Co", 140);
    battle.finish();
    let debrief = History::from(battle.clone()).debrief(&mut Unhurried).unwrap();
    let causes: Vec<Cause> = debrief.points.iter().map(|point| point.cause).collect();
    assert!(
        [Cause::LateReport, Cause::ObjectiveMissed, Cause::Idle].iter().all(|it| causes.contains(it)),
        "{:#?}",
        debrief.points
    );
    let late = debrief.points.iter().find(|point| point.cause == Cause::LateReport).unwrap();
    let first_death =
        battle.units().filter(|it| it.start().side == Side::Red).filter_map(|it| it.died()).min();
    assert_eq!(Some(late.turn), first_death);
    assert_eq!(debrief.frame_on(late.turn).enemies_believed, 0);

    let mut window = open(battle);
    window.wait_for("Why did we lose?");
    window.harness.run_steps(3);
    window.press("Export as a web page");
    let page = std::fs::read_to_string(file_ending(&window, ".debrief.html")).unwrap();
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let tree = roxmltree::Document::parse_with_options(&page, options).unwrap();
    assert!(tree.descendants().all(|node| node.tag_name().name() != "script"));
    assert!(
        tree.descendants()
            .any(|node| node.tag_name().name() == "h1" && node.text() == Some("<script>Tom & Co"))
    );

    window.harness.get_by_label_contains("A report that came too late").click();
    window.wait_until("the moment", |it| {
        it.harness.state().scene().living().filter(|it| it.side == Side::Red).count() == 12
    });
    assert!(window.shows("What you believed"));
    for _ in 0..2 {
        window.keys(&[Key::F5]);
        window.wait_for("Saved.");
    }
    window.wait_until("the same moment", |it| {
        it.harness.state().scene().living().filter(|it| it.side == Side::Red).count() == 12
    });
    let files = std::fs::read_dir(window.folder.path("")).unwrap().map(|entry| entry.unwrap().path());
    let saved: Vec<Battle> = files.filter_map(|path| Some(Dump::open(&path).ok()?.battle)).collect();
    assert!(matches!(&saved[..], [whole] if whole.outcome().is_some()), "{} were saved", saved.len());
    window.press("Take over from here F9");
    window.wait_for("Order of battle");
    assert!(window.harness.state().scene().figures.iter().all(|figure| figure.side == Side::Red));
}
