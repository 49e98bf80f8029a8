//! Deleting an item of the library.

use ares_model::NodePath;
use egui::{Context, ScrollArea};

use super::Dialog;
use crate::{
    command::Requests,
    editor::Editor,
    edits::{counted, label_of, library},
    widgets::{choices, dialog},
};

/// Says where an item is used, before it is deleted.
pub struct DeleteItem {
    path: NodePath,
    label: String,
    users: Vec<String>,
}

impl DeleteItem {
    /// One that nobody names is deleted at once, and there is nothing to ask. So is a change to a built-in one.
    pub fn unless_unused(editor: &mut Editor, path: NodePath) -> Option<DeleteItem> {
        let (document, item) = (editor.document(), editor.document().element(&path)?);
        if library::original_of(item).is_some() {
            let name = format!("Restore {}", item.name());
            editor.edit(&name, |edit| library::delete(&mut edit.document, &path));
            return None;
        }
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
