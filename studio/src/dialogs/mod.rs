//! Modal windows that change the document, or only say something.

mod help;
mod new_map;
mod resize;

use ares_model::{NodePath, limits};
use egui::{Context, DragValue, RichText, ScrollArea, TextEdit, Ui};
pub use help::Help;
pub use new_map::NewMap;
pub use resize::ResizeMap;

use crate::{
    command::Requests,
    editor::Editor,
    edits::{counted, label_of, library, scenarios},
    panels::inspector,
    widgets::{self, choices, choices_or_enter, dialog},
};

pub trait Dialog {
    /// False once it is done with.
    fn show(&mut self, context: &Context, editor: &mut Editor, requests: &mut Requests) -> bool;
}

/// Something to read and dismiss.
pub struct Message {
    title: String,
    text: String,
    /// A report quotes source lines, which must line up.
    is_report: bool,
}

impl Message {
    pub fn plain(title: &str, text: String) -> Message {
        Message { title: title.to_owned(), text, is_report: false }
    }

    pub fn report(title: &str, text: String) -> Message {
        const MOST: usize = 20_000;
        let text = text.trim_end();
        let text = if text.len() > MOST {
            format!("{}\n…", &text[..text.floor_char_boundary(MOST)])
        } else {
            text.to_owned()
        };
        Message { title: title.to_owned(), text, is_report: true }
    }
}

impl Dialog for Message {
    fn show(&mut self, context: &Context, _: &mut Editor, _: &mut Requests) -> bool {
        let answer = dialog(context, &self.title, |ui| {
            ui.set_width(if self.is_report { 700.0 } else { 480.0 });
            let text = RichText::new(&self.text);
            ScrollArea::vertical()
                .max_height(340.0)
                .show(ui, |ui| ui.label(if self.is_report { text.monospace() } else { text }));
            choices_or_enter(ui, &["Close", "Copy the Text"])
        });
        if answer == Some(Some(1)) {
            context.copy_text(self.text.clone());
        }
        !matches!(answer, None | Some(Some(0)))
    }
}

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

fn size_fields(ui: &mut Ui, (width, height): &mut (i32, i32)) {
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

/// Says where a formation, a tactic or a doctrine is used, before it is deleted.
pub struct DeleteItem {
    path: NodePath,
    label: String,
    users: Vec<String>,
}

impl DeleteItem {
    /// One that nobody names is deleted at once, and there is nothing to ask.
    pub fn unless_unused(editor: &mut Editor, path: NodePath) -> Option<DeleteItem> {
        let (document, item) = (editor.document(), editor.document().element(&path)?);
        let uses = library::uses(document, item.name(), item.id().unwrap_or_default());
        let users = uses.iter().map(|user| library::describe_user(document, user)).collect();
        let question = DeleteItem { path, label: label_of(item).to_owned(), users };
        if uses.is_empty() {
            question.delete(editor);
        }
        Some(question).filter(|_| !uses.is_empty())
    }

    fn delete(&self, editor: &mut Editor) {
        editor
            .edit(&format!("Delete {}", self.label), |edit| library::delete(&mut edit.document, &self.path));
    }
}

impl Dialog for DeleteItem {
    fn show(&mut self, context: &Context, editor: &mut Editor, _: &mut Requests) -> bool {
        let answer = dialog(context, "It is in use", |ui| {
            ui.label(format!("{} is named {}:", self.label, counted(self.users.len(), "time")));
            let height = ui.text_style_height(&egui::TextStyle::Body);
            ScrollArea::vertical().max_height(220.0).auto_shrink([false, true]).show_rows(
                ui,
                height,
                self.users.len(),
                |ui, rows| {
                    self.users[rows].iter().for_each(|user| _ = ui.strong(user));
                },
            );
            ui.label("Deleting it takes it from them. Those left with nothing go back to their default.");
            choices(ui, &["Delete Anyway", "Cancel"])
        });
        if answer == Some(Some(0)) {
            self.delete(editor);
        }
        answer == Some(None)
    }
}

/// The plain form for a faulty element that no editor can draw.
pub struct Repair(pub NodePath);

impl Dialog for Repair {
    fn show(&mut self, context: &Context, editor: &mut Editor, _: &mut Requests) -> bool {
        let siblings =
            |editor: &Editor| Some(editor.document().element(&self.0.split_last()?.0)?.nodes().len());
        let before = siblings(editor);
        let answer = dialog(context, "Repair", |ui| {
            inspector::element_form(ui, editor, std::slice::from_ref(&self.0), true);
            choices(ui, &["Done"])
        });
        answer == Some(None) && siblings(editor) == before
    }
}
