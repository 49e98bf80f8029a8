//! The battle as one man believes it, in the window and from `shot`.

use ares_model::{Side, UnitId};
use ares_player::Vision;
use ares_sim::Battle;
use ares_view::{DispatchKind, Drawing, Scene};
use egui::{Key, PointerButton};
use egui_kittest::kittest::NodeT;

use crate::{support::Folder, window::Window};

const RUBY: usize = 1;
const SCOUT: usize = 2;
const AIDE: usize = 3;
const NAVY: usize = 7;

/// Ruby is short of sight, and knows of Navy only from her scout. What is `elsewhere` goes on out of everybody's
/// sight but that of Far's squad, whose Colonel's word takes longer than the battle.
fn outpost(elsewhere: &str) -> String {
    format!(
        r#"<ares version="1"><scenario id="outpost" width="120" height="40" turn-limit="40">
  <rules forget-after="60"/>
  <army side="red" speed="0" facing="90" lag="1" lag-per-tile="0.5">
    <colonel id="top" x="60" y="1" sight="1">
      <captain id="ruby" name="Ruby" x="5" y="20" sight="6" range="0">
        <grunt id="scout" name="Scout" x="15" y="20" range="0"/><grunt id="aide" x="8" y="20" sight="2"/>
      </captain>
      <captain id="far" x="100" y="30" accuracy="1"><grunt id="far1" x="100" y="32" accuracy="1"/></captain>
    </colonel>
  </army>
  <army side="blue" speed="0" facing="270" range="0">
    <colonel id="boss" x="118" y="1" sight="1">
      <captain id="navy" name="Navy" x="30" y="20"><order kind="hold"/></captain>{elsewhere}
    </colonel>
  </army>
</scenario></ares>"#
    )
}

const QUIET: &str = r#"<captain id="other" x="70" y="38"/>"#;
const SLAUGHTER: &str = r#"<captain id="other" x="104" y="30" health="1" range="16"><grunt id="more" x="104" y="32" health="1"/></captain>"#;

/// The staff map, with a unit selected and his belief shown.
fn believing(game: &str, unit: usize) -> Window {
    let mut window = Window::on(game, Vision::Cpu, "outpost", 1.0);
    window.keys(&[Key::V, Key::Home]);
    window.click(window.locate(unit), PointerButton::Primary);
    window.keys(&[Key::K]);
    window.wait_for("believes it");
    window
}

/// Fights on to a turn, and lets the men come to rest.
fn go_to(window: &mut Window, from: u32, turn: u32) {
    window.keys(&vec![Key::Period; (turn - from) as usize]);
    window.wait_for(&format!("Turn {turn}"));
    window.harness.run_steps(14);
}

fn scene(window: &Window) -> &Scene {
    window.harness.state().scene()
}

/// All that the user is told: the scene, from which the views, the minimap and the sound of shots come, and
/// every word of the panels.
fn told(window: &Window) -> String {
    let Scene { figures, shots, orders, routes, sketch, .. } = scene(window);
    let nodes = window.harness.root().children_recursive().map(|node| node.accesskit_node());
    let words: Vec<_> = nodes.map(|node| (node.label(), node.value())).collect();
    format!("{figures:?}\n{shots:?}\n{orders:?}\n{routes:?}\n{sketch:?}\n{words:?}")
}

#[test]
fn battles_that_differ_only_in_what_he_cannot_know_look_the_same() {
    let mut windows = [QUIET, SLAUGHTER].map(|elsewhere| believing(&outpost(elsewhere), RUBY));
    let mut from = 0;
    for turn in [3, 6, 20, 40] {
        windows.iter_mut().for_each(|window| go_to(window, from, turn));
        assert_eq!(told(&windows[0]), told(&windows[1]), "turn {turn}");
        from = turn;
    }
    let [quiet, loud] = windows.each_mut().map(|window| window.harness.render().unwrap());
    assert!(quiet == loud);
    assert!(windows[0].shows("The battle has stopped") && !windows[0].shows("Strength of both"));
    assert!(scene(&windows[0]).figure(UnitId::new(NAVY)).is_some());

    for window in &mut windows {
        window.keys(&[Key::K]);
        window.wait_for("Strength of both");
    }
    let mut unwatched = Battle::new(windows[1].folder.scenario("game.xml"), 0);
    unwatched.finish();
    let left = unwatched.alive(Side::Blue);
    assert!(left < 4, "there has been no slaughter");
    assert!(windows[0].shows("Blue: 3 of 3 alive") && windows[1].shows(&format!("Blue: {left} of 4 alive")));
}

#[test]
fn a_contact_comes_by_report_names_its_source_and_is_faded() {
    let mut window = believing(&outpost(QUIET), RUBY);
    let navy = UnitId::new(NAVY);
    assert!(window.shows("Red: 3 in his command") && window.shows("Blue: 0 that he knows of"));
    go_to(&mut window, 0, 5);
    assert!(scene(&window).figure(navy).is_none(), "the report is still on its way");
    go_to(&mut window, 5, 16);
    assert!(scene(&window).figure(navy).unwrap().fade > 0.05);
    assert!(window.shows("Blue: 1 that he knows of"));
    let sketch = &scene(&window).sketch;
    let labels = sketch.drawings.iter().filter_map(|drawing| match drawing {
        Drawing::Label { text, .. } => Some(text),
        _ => None,
    });
    assert!(
        labels.chain(sketch.forces.iter().map(|force| &force.caption)).any(|text| text.contains("Scout"))
    );
    assert!(sketch.ties.is_empty());
    assert_eq!(sketch.sight_lines, [[UnitId::new(RUBY), UnitId::new(AIDE)]]);

    window.click(window.locate(navy.index()), PointerButton::Primary);
    window.wait_for("As believed");
    assert!(window.shows("Scout") && !window.shows("health") && !window.shows("Shots"));
    window.press("Tie to the truth X");
    window.wait_until("ties", |window| scene(window).sketch.ties.iter().any(|tie| tie.side == Side::Blue));
    window.press("See as he believes");
    window.wait_for("As Navy believes it");
}

#[test]
fn the_truth_can_show_his_sight_his_positions_and_the_messages() {
    let mut window = Window::on(&outpost(QUIET), Vision::Cpu, "outpost", 1.0);
    window.keys(&[Key::V, Key::Home]);
    window.click(window.locate(SCOUT), PointerButton::Primary);
    go_to(&mut window, 0, 5);
    assert_eq!(scene(&window).sketch, Default::default());
    window.keys(&[Key::I, Key::H, Key::P]);
    window.wait_until("messages", |window| !scene(window).sketch.dispatches.is_empty());
    let sketch = &scene(&window).sketch;
    assert_eq!(sketch.sight_lines, [[UnitId::new(SCOUT), UnitId::new(NAVY)]]);
    assert!(sketch.field_of_view.is_some() && !sketch.samples.is_empty());
    let from_the_scout =
        sketch.dispatches.iter().find(|it| it.kind == DispatchKind::Report && it.from.x == 15.0);
    assert!(from_the_scout.is_some_and(|report| report.to.x == 5.0 && report.progress < 1.0));
}

#[test]
fn shot_draws_a_belief_in_both_views() {
    let folder = Folder::with("quiet.xml", outpost(QUIET));
    folder.write("loud.xml", outpost(SLAUGHTER));
    let picture = |arguments: String| {
        folder
            .player(&format!("shot {arguments} --turn 20 --size 360x200 --quality low --out out.png"))
            .succeeds();
        std::fs::read(folder.path("out.png")).unwrap()
    };
    for view in ["symbolic", "battle"] {
        let believed = picture(format!("quiet.xml --view {view} --as ruby"));
        assert!(believed == picture(format!("loud.xml --view {view} --as ruby")), "{view}");
        assert!(believed != picture(format!("quiet.xml --view {view} --as ruby --ties")), "{view}");
    }
    folder
        .player("shot quiet.xml --view battle --as nobody --out out.png")
        .fails_saying(&["no unit `nobody`"]);
}
