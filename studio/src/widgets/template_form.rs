//! The widgets that say what kinds of men a new squad has.

use ares_model::Document;
use egui::{ComboBox, DragValue, Ui};

use crate::edits::{
    library,
    template::{Kind, Template},
};

const PLAIN: &str = "Plain soldier";

/// `name` is for those who cannot see where it stands.
pub fn kind_choice(ui: &mut Ui, name: &str, kind: &mut Kind, document: &Document) {
    let kinds = library::choices(document, "kind");
    let label = kinds.iter().find(|(id, _)| Some(*id) == kind.as_deref()).map_or(PLAIN, |(_, label)| label);
    let list = ComboBox::from_id_salt(name).width(ui.available_width()).height(520.0).truncate();
    let list = list.selected_text(label).show_ui(ui, |ui| {
        ui.selectable_value(kind, None, PLAIN);
        for (id, label) in &kinds {
            ui.selectable_value(kind, Some(id.to_string()), *label);
        }
    });
    list.response.accessible_name(name);
}

/// Gives the usual number of Grunts of a template that has just been chosen.
pub fn choice(ui: &mut Ui, name: &str, template: &mut Template) -> Option<usize> {
    let mut grunts = None;
    let list = ComboBox::from_id_salt(name).width(ui.available_width()).selected_text(template.name);
    let list = list.show_ui(ui, |ui| {
        for (other, usual) in Template::all() {
            if ui.selectable_label(other.name == template.name, other.name).clicked() {
                *template = other;
                grunts = Some(usual);
            }
        }
    });
    list.response.accessible_name(name);
    grunts
}

/// A row for the Captain, for each kind of specialist, and for the rest.
pub fn rows(ui: &mut Ui, template: &mut Template, grunts: usize, document: &Document) {
    const FIRST_COLUMN: [f32; 2] = [50.0, 22.0];
    let row = |ui: &mut Ui, name: &str, kind: &mut Kind, first: &mut dyn FnMut(&mut Ui)| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            first(ui);
            kind_choice(ui, name, kind, document);
        });
    };
    let label = |ui: &mut Ui, text: String| _ = ui.add_sized(FIRST_COLUMN, egui::Label::new(text));
    row(ui, "Kind of the Captain", &mut template.captain, &mut |ui| label(ui, "Captain".into()));
    for (place, (count, kind)) in (1..).zip(&mut template.specialists) {
        row(ui, &format!("Kind of specialist {place}"), kind, &mut |ui| {
            let field = DragValue::new(count).range(0..=40).speed(0.1).suffix(" ×");
            ui.add_sized(FIRST_COLUMN, field).accessible_name(format!("Number of specialist {place}"));
        });
    }
    let others = grunts.saturating_sub(template.specialists.iter().map(|(count, _)| count).sum());
    row(ui, "Kind of the others", &mut template.others, &mut |ui| label(ui, format!("{others} ×")));
    if template.specialists.len() < 4 && ui.small_button("Add a Specialist").clicked() {
        template.specialists.push((1, Some("gunner".to_owned())));
    }
}
