//! Turns keys, the clipboard and dropped files into commands.

use ares_player::shell::wanted::has_extension;
use egui::{Context, Event};

use super::Studio;
use crate::{
    command::{Command, KEYS, Requests, Workspace},
    files::MAP_EXTENSIONS,
};

impl Studio {
    pub(super) fn read_input(&mut self, context: &Context, requests: &mut Requests) {
        if self.is_asking() {
            return;
        }
        if let Some(path) = crate::host::dropped(context) {
            requests.push(if has_extension(&path, MAP_EXTENSIONS) {
                Command::ImportMapFrom(path)
            } else {
                Command::Open(path)
            });
        }
        // A drag holds paths into the document, which a command could pull from under it.
        if self.map.is_dragging() || context.dragged_id().is_some() {
            return;
        }
        let is_typing = context.text_edit_focused();
        for (modifiers, key, command) in KEYS.iter().filter(|key| !is_typing || key.2.works_while_typing()) {
            let presses = context.input_mut(|input| input.count_and_consume_key(*modifiers, *key));
            requests.extend(std::iter::repeat_n(command, presses).cloned());
        }
        if is_typing {
            return;
        }
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Copy => requests.push(Command::Copy),
                Event::Cut => requests.push(Command::Cut),
                Event::Paste(text) => self.paste(context, "Paste", &text),
                _ => {}
            }
        }
        // Escape has already taken the keyboard from a field, and is to do no more.
        let has_left_a_field =
            self.focus.is_some() && context.input(|input| input.key_pressed(egui::Key::Escape));
        if self.workspace == Workspace::Scenario && !egui::Popup::is_any_open(context) && !has_left_a_field {
            self.map.read_keys(context, &mut self.editor);
        }
    }
}
