//! Making a scenario, and renaming one.

use ares_model::limits;
use egui::{Context, DragValue, TextEdit, Ui};

use super::Dialog;
use crate::{
    command::Requests,
    editor::Editor,
    edits::{label_of, library, scenarios},
    widgets::{self, choices_or_enter, dialog},
};

/// A name being typed, which has the keyboard from the start.
struct NameField {
    text: String,
    is_focused: bool,
}

impl NameField {
    fn new(text: &str) -> NameField {
        NameField { text: text.to_owned(), is_focused: false }
    }

    fn ui(&mut self, ui: &mut Ui) {
        let label = ui.label("Name");
        let field =
            ui.add(TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY)).labelled_by(label.id);
        if !ui.is_sizing_pass() && !std::mem::replace(&mut self.is_focused, true) {
            widgets::focus_and_select_all(&field, &self.text);
        }
    }
}

pub(super) fn size_fields(ui: &mut Ui, (width, height): &mut (i32, i32)) {
    ui.horizontal(|ui| {
        for (name, side) in [("Width", width), ("Height", height)] {
            let label = ui.label(name);
            ui.add(DragValue::new(side).range(1..=limits::MAP_SIDE).suffix(" tiles")).labelled_by(label.id);
        }
    });
}

pub struct NewScenario {
    name: NameField,
    size: (i32, i32),
}

impl Default for NewScenario {
    fn default() -> NewScenario {
        NewScenario { name: NameField::new("New scenario"), size: (80, 60) }
    }
}

impl Dialog for NewScenario {
    fn show(&mut self, context: &Context, editor: &mut Editor, _: &mut Requests) -> bool {
        let answer = dialog(context, "New scenario", |ui| {
            self.name.ui(ui);
            size_fields(ui, &mut self.size);
            ui.weak("A tile is 2 m square. A soldier sees 24 tiles and shoots 16, unless you say otherwise.");
            choices_or_enter(ui, &["Create", "Cancel"])
        });
        if answer == Some(Some(0)) {
            let scenario = scenarios::blank(self.size.0, self.size.1);
            editor.edit("New scenario", |edit| {
                edit.show_scenario = library::add(&mut edit.document, scenario, self.name.text.trim())
            });
        }
        answer == Some(None)
    }
}

/// Renames the chosen scenario.
pub struct Rename(NameField);

impl Rename {
    pub fn new(editor: &Editor) -> Option<Rename> {
        Some(Rename(NameField::new(label_of(editor.scenario()?))))
    }
}

impl Dialog for Rename {
    fn show(&mut self, context: &Context, editor: &mut Editor, _: &mut Requests) -> bool {
        let answer = dialog(context, "Rename scenario", |ui| {
            self.0.ui(ui);
            choices_or_enter(ui, &["Rename", "Cancel"])
        });
        if answer == Some(Some(0)) {
            editor.edit("Rename scenario", |edit| {
                edit.stage.path().map(|path| library::set_name(&mut edit.document, path, self.0.text.trim()))
            });
        }
        answer == Some(None)
    }
}
