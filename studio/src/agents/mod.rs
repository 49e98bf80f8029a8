//! The agent editor: the roster with the form for those selected, the armies, the doctrines and the rules.

mod roster;

use ares_model::{
    Doctrine, Element, Rank, Rules, Side,
    schema::{ARMY_ATTRIBUTES, AttributeSpec, UNIT_ATTRIBUTES, unit_element},
};
use egui::{CentralPanel, Panel, ScrollArea, Ui};
use roster::Roster;

use crate::{
    command::Requests,
    editor::Editor,
    edits::army::army_path,
    panels::inspector,
    widgets::{self, form::Form, section, shelf::Shelf},
};

pub const HINT: &str = "Drag a number or click it to type. A unit's value is his own, else his kind's, else his army's, else the default. Shift and Ctrl select many.";

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Roster,
    Armies,
    Doctrines,
    Rules,
}

#[derive(Default)]
pub struct AgentEditor {
    page: Page,
    roster: Roster,
    doctrines: Shelf,
}

impl AgentEditor {
    pub fn show_doctrine(&mut self, index: usize) {
        (self.page, self.doctrines.chosen) = (Page::Doctrines, index);
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, requests: &mut Requests) {
        let pages = [
            (Page::Roster, "Roster"),
            (Page::Armies, "Armies"),
            (Page::Doctrines, "Doctrines"),
            (Page::Rules, "Rules"),
        ];
        Panel::top("agent pages").show(ui, |ui| widgets::segments(ui, &mut self.page, &pages));
        match self.page {
            Page::Roster => {
                Panel::right("agent").default_size(360.0).size_range(300.0..=560.0).show(ui, |ui| {
                    if editor.selection().is_empty() {
                        ui.add_space(8.0);
                        ui.weak("Select one soldier or many in the roster, to edit them here.");
                        ui.take_available_space();
                    } else {
                        inspector::ui(ui, editor, true, requests);
                    }
                });
                CentralPanel::default().show(ui, |ui| self.roster.ui(ui, editor, requests));
            }
            Page::Armies => page(ui, |ui| {
                ui.columns(2, |columns| {
                    columns.iter_mut().zip(Side::ALL).for_each(|(ui, &side)| army(ui, editor, side))
                })
            }),
            Page::Doctrines => {
                let blank = Element::new("doctrine");
                Panel::left("doctrines")
                    .resizable(false)
                    .exact_size(290.0)
                    .show(ui, |ui| self.doctrines.ui(ui, editor, blank, requests));
                let (document, chosen) =
                    (editor.document().clone(), self.doctrines.chosen(editor, "doctrine"));
                page(ui, |ui| match chosen {
                    Some((path, _)) => {
                        in_columns(ui, editor, Form::new(&document, &[path]), Doctrine::ATTRIBUTES)
                    }
                    None => {
                        _ = ui.weak("This file has no doctrine, so every officer thinks by the built-in one.")
                    }
                });
            }
            Page::Rules => {
                let (document, Some(scenario)) = (editor.document().clone(), editor.stage().path().cloned())
                else {
                    return;
                };
                page(ui, |ui| rules(ui, editor, Form::of_child(&document, &scenario, "rules")));
            }
        }
    }
}

fn page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    CentralPanel::default().show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, contents));
}

fn in_columns(ui: &mut Ui, editor: &mut Editor, form: Form, specs: &[AttributeSpec]) {
    let (form, count) = (form.explained(true), ((ui.available_width() / 390.0) as usize).max(1));
    ui.spacing_mut().item_spacing.x = 20.0;
    ui.columns(count, |columns| {
        for (ui, specs) in columns.iter_mut().zip(specs.chunks(specs.len().div_ceil(count))) {
            ui.spacing_mut().item_spacing.x = 8.0;
            ui.vertical(|ui| form.fields(ui, editor, specs));
        }
    });
}

/// Each subject goes under the last into whichever column is shortest.
fn rules(ui: &mut Ui, editor: &mut Editor, form: Form) {
    let (form, count) = (form.explained(true), ((ui.available_width() / 390.0) as usize).max(1));
    let mut lengths = vec![0; count];
    ui.spacing_mut().item_spacing.x = 20.0;
    ui.columns(count, |columns| {
        for (subject, specs) in Rules::by_subject() {
            let shortest = (0..count).min_by_key(|&column| lengths[column]).unwrap_or(0);
            lengths[shortest] += specs.len() + 1;
            columns[shortest].vertical(|ui| {
                ui.spacing_mut().item_spacing.x = 8.0;
                ui.heading(subject);
                form.fields(ui, editor, specs);
                ui.add_space(10.0);
            });
        }
    });
}

fn army(ui: &mut Ui, editor: &mut Editor, side: Side) {
    ui.vertical(|ui| {
        ui.label(widgets::side_text(ui, side, format!("{} army", side.title())).heading());
        let document = editor.document().clone();
        let Some(path) = editor.stage().path().and_then(|scenario| army_path(&document, scenario, side))
        else {
            ui.weak("There is none. Place a squad or an army on the map.");
            return;
        };
        let paths = [path];
        let form = Form::new(&document, &paths).explained(true);
        form.fields(ui, editor, ARMY_ATTRIBUTES.iter().filter(|spec| spec.name != "side"));
        section(ui, "For every unit that does not say otherwise");
        form.fields(ui, editor, unit_element(Rank::Grunt).attribute("kind"));
        form.fields(ui, editor, UNIT_ATTRIBUTES.into_iter().flatten());
    });
}
