//! The keys and the mouse, on one card.

use egui::{Context, Grid, Ui};

use super::Dialog;
use crate::{
    command::{KEYS, Requests},
    editor::Editor,
    tools, widgets,
};

const MOUSE: &[(&str, &str)] = &[
    ("Wheel", "Zoom"),
    ("Right or Space drag", "Pan"),
    ("Drag an officer", "Move him with his men"),
    ("Ctrl drag", "Move him alone"),
    ("Shift click", "Add to the selection"),
    ("Arrows", "Nudge the selection"),
    ("Escape", "Cancel a drag; back to Select"),
    ("X", "Change sides"),
    ("[ and ]", "Size the brush"),
];

pub struct Help;

fn table(ui: &mut Ui, id: &str, rows: impl Iterator<Item = (String, &'static str)>) {
    Grid::new(id).min_row_height(14.0).spacing([14.0, 2.0]).show(ui, |ui| {
        for (key, what) in rows {
            ui.strong(key);
            ui.label(what.trim_end_matches('…'));
            ui.end_row();
        }
    });
}

impl Dialog for Help {
    fn show(&mut self, context: &Context, _: &mut Editor, _: &mut Requests) -> bool {
        let answer = widgets::dialog(context, "Keys and mouse", |ui| {
            ui.set_width(640.0);
            ui.columns_const(|[left, right]| {
                let tools = tools::all()
                    .into_iter()
                    .map(|tool| (tool.badge().key.name().to_owned(), tool.badge().name));
                table(
                    left,
                    "map",
                    MOUSE
                        .iter()
                        .map(|&(key, what)| (widgets::with_own_keys(context, key), what))
                        .chain(tools),
                );
                let firsts = KEYS.iter().enumerate().filter(|(index, key)| {
                    key.2.gets_its_key() && KEYS[..*index].iter().all(|earlier| earlier.2 != key.2)
                });
                table(
                    right,
                    "commands",
                    firsts.map(|(_, (.., command))| (command.key_text(context), command.label())),
                );
            });
            widgets::choices_or_enter(ui, &["Close"])
        });
        answer == Some(None)
    }
}
