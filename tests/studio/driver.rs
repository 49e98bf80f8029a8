//! Drives Studio through its widgets, with no display.

use std::{
    fs,
    path::PathBuf,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use ares_model::{Scenario, Tile};
use ares_studio::Studio;
use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Rect, Role};
use egui_kittest::{
    Harness, Node,
    kittest::{NodeT, Queryable},
};
use tempfile::TempDir;

/// Two squads on either side of a pond, and a second scenario with nobody in it.
pub const FIELD: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<ares version="1">
  <!-- Written by hand. -->
  <formation id="pair" name="Pair">
    <slot x="0" y="0"/>
    <slot x="1" y="0"/>
  </formation>
  <tactic id="rush" name="Rush">
    <route>
      <point x="0" y="1"/>
    </route>
  </tactic>
  <scenario id="field" name="Field" width="40" height="30">
    <obstacle kind="hut" x="20" y="20"/>
    <army side="red" sight="18" facing="90">
      <colonel id="colonel" x="2" y="10">
        <captain id="anna" x="6" y="6" tactics="rush" move-formation="pair">
          <grunt id="a1" x="8" y="5"/>
          <grunt id="a2" x="8" y="7" accuracy="0.9"/>
        </captain>
        <captain id="bert" x="6" y="16">
          <grunt id="b1" x="8" y="16"/>
        </captain>
      </colonel>
    </army>
    <army side="blue" facing="270">
      <captain id="carl" x="34" y="10">
        <grunt id="c1" x="32" y="10"/>
      </captain>
    </army>
  </scenario>
  <scenario id="empty" name="Empty" width="30" height="30"/>
</ares>
"#;

/// Waits for something that another thread or process brings about.
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(180);
    loop {
        match attempt() {
            Some(found) => return found,
            None => assert!(Instant::now() < deadline, "gave up waiting for {what}"),
        }
        thread::sleep(Duration::from_millis(20));
    }
}

pub struct Driver {
    pub harness: Harness<'static, Studio>,
    pub folder: Arc<TempDir>,
    pub clipboard: String,
}

impl Driver {
    /// Studio on a file `game.xml` that holds this text.
    pub fn on(xml: &str) -> Driver {
        let folder = Arc::new(TempDir::new().unwrap());
        fs::write(folder.path().join("game.xml"), xml).unwrap();
        Driver::start(folder)
    }

    pub fn start(folder: Arc<TempDir>) -> Driver {
        Driver::remembering(folder, None)
    }

    /// With what an earlier start has stored.
    pub fn remembering(folder: Arc<TempDir>, storage: Option<&'static dyn eframe::Storage>) -> Driver {
        let (file, recovery) = (folder.path().join("game.xml"), folder.path().join("recovery"));
        let harness = Harness::builder().with_size([1280.0, 800.0]).with_step_dt(0.05);
        let harness = harness.build_eframe(|creation| {
            creation.storage = storage;
            Studio::new(creation, Some(file), Some(&recovery))
        });
        let mut driver = Driver { harness, folder, clipboard: String::new() };
        driver.settle();
        driver
    }

    /// Keeps the tests from opening dialogs on the desktop of whoever runs them.
    pub fn use_own_dialogs(&mut self) {
        self.menu("File", "Choose Files in This Window");
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn settle(&mut self) {
        self.step();
        wait_for("Studio's background work", || {
            self.step();
            (!self.harness.state().is_busy()).then_some(())
        });
        self.harness.run_steps(2);
    }

    fn step(&mut self) {
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }

    pub fn xml(&self) -> String {
        self.harness.state().document().to_xml()
    }

    /// A scenario of the document, which must be valid.
    pub fn scenario(&self, id: &str) -> Arc<Scenario> {
        let game = self
            .harness
            .state()
            .document()
            .compile()
            .into_game()
            .unwrap_or_else(|problems| panic!("{problems}"));
        game.scenario(Some(id)).unwrap()
    }

    pub fn unit(&self, id: &str) -> ares_model::Unit {
        let field = self.scenario("field");
        field.unit(field.find_unit(id).unwrap_or_else(|| panic!("there is no {id}"))).clone()
    }

    /// The widget with this label, or failing that the one whose label starts so. The last drawn lies on top.
    pub fn widget<'a>(&'a self, label: &'a str) -> Node<'a> {
        let candidates = || {
            self.harness
                .query_all_by_label_contains(label)
                .filter(|node| node.accesskit_node().role() != Role::Label)
        };
        let own = |node: &Node| node.accesskit_node().label().unwrap_or_default();
        let found = candidates()
            .rfind(|node| own(node).trim() == label)
            .or_else(|| candidates().rfind(|node| own(node).starts_with(label)));
        found.unwrap_or_else(|| panic!("there is no widget `{label}`"))
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn wait_until_it_shows(&mut self, text: &str) {
        wait_for(text, || {
            self.step();
            self.shows(text).then_some(())
        });
        self.settle();
    }

    pub fn rect(&self, label: &str) -> Rect {
        self.widget(label).rect()
    }

    pub fn click(&mut self, label: &str) {
        if !self.harness.ctx.content_rect().shrink2(egui::vec2(0.0, 30.0)).contains(self.rect(label).center())
        {
            self.widget(label).scroll_to_me();
            self.harness.run_steps(10);
        }
        self.drag(&[self.rect(label).center()], Modifiers::NONE);
    }

    /// Like a click, wherever on a long page it is.
    pub fn push(&mut self, label: &str) {
        self.widget(label).scroll_to_me();
        self.harness.run_steps(10);
        self.drag(&[self.rect(label).center()], Modifiers::NONE);
    }

    /// Opens a menu, and goes through these entries.
    pub fn choose(&mut self, blank: &str, entries: &[&str]) {
        self.push(blank);
        entries.iter().for_each(|entry| self.click(entry));
    }

    pub fn menu(&mut self, menu: &str, item: &str) {
        let title =
            self.harness.get_all_by_role_and_label(Role::Button, menu).next().unwrap().rect().center();
        self.drag(&[title], Modifiers::NONE);
        self.click(item);
    }

    /// Replaces what is in a field.
    pub fn fill(&mut self, label: &str, text: &str) {
        self.widget(label).focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        text.chars().for_each(|letter| self.harness.event(Event::Text(letter.into())));
        self.settle();
    }

    pub fn enter(&mut self, label: &str, text: &str) {
        self.fill(label, text);
        self.key(Key::Enter);
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    /// Presses at the first point and lets go at the last.
    pub fn drag(&mut self, points: &[Pos2], modifiers: Modifiers) {
        let button =
            |pos, pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers };
        self.harness.hover_at(points[0]);
        self.harness.event(Event::ModifiersChanged(modifiers));
        self.harness.event(button(points[0], true));
        points[1..].iter().flat_map(|&point| [point; 2]).for_each(|point| self.harness.hover_at(point));
        self.harness.event(button(points[points.len() - 1], false));
        self.harness.event(Event::ModifiersChanged(Modifiers::NONE));
        self.settle();
        // Or the next click would count as a double one.
        self.harness.run_steps(6);
    }

    pub fn point(&self, (x, y): (i32, i32)) -> Pos2 {
        self.harness.state().point_of(Tile::new(x, y))
    }

    pub fn on_map_with(&mut self, modifiers: Modifiers, tiles: &[(i32, i32)]) {
        self.drag(&tiles.iter().map(|&tile| self.point(tile)).collect::<Vec<_>>(), modifiers);
    }

    /// A click on one tile, or a drag through several.
    pub fn on_map(&mut self, tiles: &[(i32, i32)]) {
        self.on_map_with(Modifiers::NONE, tiles);
    }
}
