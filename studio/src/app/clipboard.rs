//! Cut, copy, paste and duplicate.

use ares_model::{Document, Tile};
use egui::Context;

use super::Studio;
use crate::{
    command::{Command, Workspace},
    dialogs::Message,
    edits::{clipboard, label_of, library},
};

impl Studio {
    pub(super) fn copy(&mut self, context: &Context, command: &Command) {
        let Some(text) = clipboard::copy(&self.editor, matches!(command, Command::Cut)) else {
            return self.say(context, "Select units, orders, obstacles, mines or objectives first.");
        };
        let is_order = |path| self.editor.document().element(path).is_some_and(|it| it.name() == "order");
        match command {
            Command::Duplicate => return self.paste(context, "Duplicate", &text),
            Command::Cut => self.delete_selection("Cut"),
            _ if self.editor.selection().iter().all(is_order) => {
                self.say(context, "Copied. Select an officer and paste.")
            }
            _ => self.say(context, "Copied. Point at the map and paste, here or in another scenario."),
        }
        context.copy_text(text);
    }

    /// The item of the library that is being edited.
    pub(super) fn copy_item(&mut self, context: &Context, command: Command) {
        let (shelf, kind) = match self.workspace {
            Workspace::Formations => (&mut self.formations.shelf, "formation"),
            Workspace::Arms => self.arms.shelf(),
            _ => (&mut self.tactics.shelf, "tactic"),
        };
        let Some((path, item)) = shelf.entry(&self.editor, kind) else { return };
        if command == Command::Duplicate {
            return shelf.duplicate(&mut self.editor, &item);
        }
        self.say(context, format!("Copied {}.", label_of(&item)));
        context.copy_text(library::excerpt(self.editor.document(), vec![item]).to_xml());
        if let Some(path) = path.filter(|_| command == Command::Cut) {
            self.run(context, Command::DeleteItem(path));
        }
    }

    pub(super) fn paste(&mut self, context: &Context, name: &str, text: &str) {
        let Ok(copied) = Document::parse("the clipboard", text.as_bytes()) else {
            return self.say(context, "The clipboard holds nothing that goes on a map.");
        };
        if copied.scenarios().next().is_none() {
            let imported = self.editor.edit(name, |edit| library::import(&mut edit.document, &copied));
            return self.ask(Some(Message::plain(name, imported.describe(self.editor.document()))));
        }
        let (orders, selection) = (clipboard::orders_in(&copied), self.editor.selection().clone());
        if !orders.is_empty() {
            if self.editor.edit(name, |edit| clipboard::paste_orders(edit, &selection, orders)).is_none() {
                return self.say(context, "Select the officer who is to get the order, and paste again.");
            }
            return self.say(context, "Added after the officer's own orders.");
        }
        let around: Tile = self.map.paste_place(&self.editor);
        if self.editor.edit(name, |edit| clipboard::paste(edit, &copied, around)).is_none() {
            return self.say(context, "The clipboard holds nothing that goes on a map.");
        }
        self.workspace = Workspace::Scenario;
        self.map.take_select_tool();
        self.say(context, "Placed on the map. Drag to move it.");
    }
}
