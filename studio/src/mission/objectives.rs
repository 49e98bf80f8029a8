//! The objectives, each with its terms.

use ares_model::{Goal, Side};
use egui::Ui;

use super::{Page, heading};
use crate::{
    command::Command,
    edits::army::army_path,
    widgets::{
        sentence::{choices, sentence},
        timing,
    },
};

pub(super) fn ui(ui: &mut Ui, page: &mut Page) {
    if heading(ui, "Objectives", "Mark One on the Map") {
        page.requests.push(Command::TakeTool("Objective"));
    }
    let objectives = choices(page.editor, "objective");
    if objectives.is_empty() {
        ui.weak("Ground that is worth points to the side that took it last.");
    }
    let stage = page.editor.stage();
    let armies: Vec<_> = Side::ALL.iter().filter_map(|&side| stage.army(side)).collect();
    if !objectives.is_empty() && !armies.is_empty() && armies.iter().all(|army| army.goal != Goal::Score) {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                "Points do not count yet: neither side plays for them.",
            );
            if ui.button("Have Both Play for Points").clicked() {
                let scenario = &page.scenario;
                page.editor.edit("Play for points", |edit| {
                    for army in Side::ALL
                        .iter()
                        .filter_map(|&side| army_path(&edit.document, scenario, side))
                        .collect::<Vec<_>>()
                    {
                        edit.document
                            .element_mut(&army)
                            .into_iter()
                            .for_each(|army| army.set("goal", Goal::Score));
                    }
                });
            }
        });
    }
    for (path, label) in objectives {
        page.card(ui, &path, |ui, page| {
            sentence(ui, page.editor, &path, |line| {
                line.name("Objective's name", &label, 150.0);
                timing::terms(line);
                if line.ui.link("Show it").clicked() {
                    page.requests.push(Command::Reveal(path.clone()));
                }
            });
        });
    }
}
