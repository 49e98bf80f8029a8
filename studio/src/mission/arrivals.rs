//! The troops who come later.

use ares_model::NodePath;
use egui::Ui;

use super::{Page, lists::commands};
use crate::widgets::{
    sentence::{listed, sentence},
    timing,
};

pub(super) fn ui(ui: &mut Ui, page: &mut Page) {
    let all = commands(page.editor);
    let is_late =
        |path: &NodePath| page.editor.document().element(path).is_some_and(|it| it.get("arrives").is_some());
    let (late, present): (Vec<_>, Vec<_>) = all.into_iter().partition(|(path, _)| is_late(path));
    ui.add_space(10.0);
    ui.horizontal(|ui| {
        ui.heading("Arrivals");
        ui.menu_button("Hold Troops Back", |ui| {
            listed(ui, |ui| {
                for (path, label) in &present {
                    if ui.button(label).clicked() {
                        page.editor.edit("Hold troops back", |edit| {
                            edit.document.element_mut(path).map(|officer| officer.set("arrives", 600))
                        });
                    }
                }
            })
        });
    });
    if late.is_empty() {
        ui.weak(
            "Troops who come later. Place them on the map where they are to appear, and then hold them back.",
        );
    }
    for (path, label) in late {
        page.card(ui, &path, |ui, page| {
            sentence(ui, page.editor, &path, |line| {
                line.text("Troops' name", "command", &label, 150.0);
                line.words("arrives");
                timing::arrival(line);
            })
        });
    }
}
