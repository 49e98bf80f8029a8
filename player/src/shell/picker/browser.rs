//! Asks for a file: with the browser's dialog, or for one that is to be downloaded, only for its name.

use std::path::Path;

use egui::{Context, TextEdit};

use super::{
    host::Picking,
    wanted::{Answer, Wanted},
    widgets,
};

pub struct Picker {
    wanted: Wanted,
    picking: Option<Picking>,
    typed: String,
    wants_focus: bool,
}

impl Picker {
    pub fn new(context: &Context, wanted: Wanted, _try_native: bool) -> Picker {
        let picking = wanted.save_as.is_none().then(|| Picking::start(context, wanted.extensions));
        Picker { typed: wanted.save_as.clone().unwrap_or_default(), wanted, picking, wants_focus: true }
    }

    pub fn ui(&mut self, context: &Context) -> Answer {
        if let Some(picked) = self.picking.as_ref().and_then(Picking::answer) {
            return picked.map_or(Answer::Cancelled, Answer::Chosen);
        }
        let answer = widgets::dialog(context, self.wanted.title, |ui| {
            if self.picking.is_some() {
                ui.label("Choose the file in your browser's dialog. If it names other files, choose those with it.");
                return match widgets::choices(ui, &["Ask Again", "Cancel"]) {
                    Some(0) => {
                        self.picking = Some(Picking::start(context, self.wanted.extensions));
                        Answer::Waiting
                    }
                    Some(_) => Answer::Cancelled,
                    None => Answer::Waiting,
                };
            }
            ui.label("It goes to your browser's downloads.");
            let field = ui
                .add(TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY))
                .accessible_name("File name");
            if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                widgets::focus_and_select_all(&field, &self.typed);
            }
            match (
                widgets::choices_or_enter(ui, &["Download", "Cancel"]),
                Path::new(self.typed.trim()).file_name(),
            ) {
                (Some(0), Some(name)) => Answer::Chosen(self.wanted.completed(name.as_ref())),
                (Some(1), _) => Answer::Cancelled,
                _ => Answer::Waiting,
            }
        });
        answer.unwrap_or(Answer::Cancelled)
    }
}
