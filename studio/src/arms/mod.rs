//! The arms editor: weapons and kinds, built in or the file's own, beside plots of what they do.

mod effect;
mod plots;

use ares_model::{
    Element, Weapon,
    schema::{self, AttributeSpec},
};
use egui::{CentralPanel, Panel, ScrollArea, Ui};
use plots::Plots;

use crate::{
    command::Requests,
    editor::Editor,
    edits::{label_of, library, spec_at},
    panels::inspector::is_for_command,
    widgets::{self, form::Form, section, shelf::Shelf},
};

pub const HINT: &str = "Drag a number or click it to type. Changing a built-in weapon or kind writes it into this file. Point at a curve to read it.";

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Weapons,
    Kinds,
}

#[derive(Default)]
pub struct ArmsEditor {
    page: Page,
    weapons: Shelf,
    kinds: Shelf,
    plots: Plots,
}

impl ArmsEditor {
    /// The shelf that is shown, with the name of its elements.
    pub fn shelf(&mut self) -> (&mut Shelf, &'static str) {
        match self.page {
            Page::Weapons => (&mut self.weapons, "weapon"),
            Page::Kinds => (&mut self.kinds, "kind"),
        }
    }

    /// Turns to the `weapon` or the `kind` at this place of its catalogue.
    pub fn show(&mut self, element: &str, place: usize) {
        self.page = if element == "weapon" { Page::Weapons } else { Page::Kinds };
        self.shelf().0.chosen = place;
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, requests: &mut Requests) {
        let pages = [(Page::Weapons, "Weapons"), (Page::Kinds, "Kinds")];
        Panel::top("arms pages").show(ui, |ui| widgets::segments(ui, &mut self.page, &pages));
        let (shelf, name) = self.shelf();
        Panel::left("arms").resizable(false).exact_size(290.0).show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| shelf.ui(ui, editor, Element::new(name), requests));
        });
        let width = (ui.available_width() * 0.4).clamp(290.0, 400.0);
        Panel::left("arms form").resizable(false).exact_size(width).show(ui, |ui| {
            ScrollArea::vertical()
                .id_salt(name)
                .auto_shrink(false)
                .show(ui, |ui| form(ui, editor, shelf, name));
        });
        let weapons =
            shelf.entry(editor, name).map(|(_, item)| weapons_of(&item, editor)).unwrap_or_default();
        CentralPanel::default().show(ui, |ui| self.plots.ui(ui, editor, weapons));
    }
}

fn form(ui: &mut Ui, editor: &mut Editor, shelf: &Shelf, name: &str) {
    let Some((document, path)) = shelf.opened(editor, name) else { return };
    let (Some(item), Some(spec)) = (document.element(&path), spec_at(&document, &path)) else { return };
    ui.add_space(6.0);
    ui.add(egui::Label::new(egui::RichText::new(label_of(item)).heading()).truncate());
    let paths = [path];
    let form = Form::new(&document, &paths).explained(true);
    let specs = spec.attributes().filter(|spec| !matches!(spec.name, "id" | "name"));
    // Every built-in item that is not in the file yet has the same path, and must not share half-typed text.
    ui.push_id(library::original_of(item).and_then(Element::id), |ui| {
        if name == "weapon" {
            let scenario = document.scenarios().nth(editor.scenario_index()).map(|(_, scenario)| scenario);
            return form.under_the_rules_of(scenario).fields(ui, editor, specs);
        }
        let is_a_units =
            |spec: &AttributeSpec| schema::UNIT_ATTRIBUTES.iter().any(|group| group.contains(spec));
        form.fields(ui, editor, specs.filter(|spec| !is_a_units(spec)));
        let (commanding, fighting): (Vec<_>, Vec<_>) =
            schema::UNIT_ATTRIBUTES.into_iter().flatten().partition(|spec| is_for_command(spec));
        section(ui, "As a soldier");
        form.fields(ui, editor, fighting);
        section(ui, "As an officer");
        form.fields(ui, editor, commanding);
    });
}

/// The weapon itself, or those of a man of the kind, as the battle will have them.
fn weapons_of(item: &Element, editor: &Editor) -> Vec<Weapon> {
    let (armoury, rules) = (editor.document().armoury(), editor.stage().rules());
    match item.name() {
        "weapon" => item.id().and_then(|id| armoury.weapon(id, rules)).into_iter().collect(),
        _ => armoury.issue(item.id(), None, rules).0.weapons,
    }
}
