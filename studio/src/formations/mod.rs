//! The formation editor: slots on a grid, and a squad marching in them.

mod grid;
mod march;
mod slots;

use ares_model::{Element, NodePath, Tile};
use ares_view::SymbolicView;
use egui::{Button, CentralPanel, Panel, ScrollArea, Ui};
use slots::Slots;

use crate::{command::Requests, editor::Editor, widgets::shelf::Shelf};

pub const HINT: &str = "Click a square to add a slot, drag one to move it, right-click to remove it. Men fill the slots in the order of their numbers.";

pub struct FormationEditor {
    pub shelf: Shelf,
    /// Whether each change is made on the other flank too.
    is_mirrored: bool,
    /// The chosen slot, by where it stands.
    chosen: Option<Tile>,
    grid: grid::Grid,
    march: march::March,
}

impl FormationEditor {
    pub fn new(view: SymbolicView) -> FormationEditor {
        FormationEditor {
            shelf: Shelf::default(),
            is_mirrored: false,
            chosen: None,
            grid: grid::Grid::default(),
            march: march::March::new(view),
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, requests: &mut Requests) {
        let blank = Element::new("formation").with_children([Element::new("slot").at(Tile::default())]);
        Panel::left("formations").resizable(false).exact_size(290.0).show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| self.shelf.ui(ui, editor, blank, requests));
        });
        let Some((path, formation)) = self.shelf.chosen(editor, "formation") else {
            CentralPanel::default().show(ui, |ui| {
                ui.weak("This file has no formation, so every squad keeps to a loose cluster.")
            });
            return;
        };
        Panel::right("march")
            .default_size(340.0)
            .size_range(260.0..=700.0)
            .show(ui, |ui| self.march.ui(ui, &formation));
        Panel::top("formation actions").show(ui, |ui| {
            ui.horizontal_wrapped(|ui| self.actions(ui, editor, &path, Slots::of(&formation)))
        });
        CentralPanel::no_frame().show(ui, |ui| self.grid(ui, editor, &path));
    }

    fn actions(&mut self, ui: &mut Ui, editor: &mut Editor, path: &NodePath, slots: Slots) {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.checkbox(&mut self.is_mirrored, "Mirror")
            .on_hover_text("Add and remove slots on both flanks at once.");
        let chosen = self.chosen.and_then(|tile| slots.number_of(tile));
        let mut action = |ui: &mut Ui, name: &str, what: &str, enabled: bool, change: &dyn Fn(&mut Slots)| {
            if ui.add_enabled(enabled, Button::new(name)).on_hover_text(what).clicked() {
                editor.edit(name, |edit| Slots::change(&mut edit.document, path, change));
            }
        };
        action(ui, "Flip", "Exchange left and right.", true, &Slots::flip);
        action(
            ui,
            "Make Symmetric",
            "Add whatever one flank has and the other lacks.",
            true,
            &Slots::symmetrise,
        );
        action(
            ui,
            "Nearest First",
            "Number the slots by their distance from the leader.",
            true,
            &Slots::sort_by_distance,
        );
        ui.separator();
        let (number, is_chosen) = (chosen.unwrap_or(0), chosen.is_some());
        action(ui, "Make Leader", "The chosen slot becomes the leader's.", number > 0, &|slots| {
            slots.renumber(number, 0)
        });
        action(ui, "Fill Sooner", "Give the chosen slot a lower number.", number > 0, &|slots| {
            slots.renumber(number, number - 1)
        });
        let has_next = is_chosen && number + 1 < slots.tiles().len();
        action(ui, "Fill Later", "Give the chosen slot a higher number.", has_next, &|slots| {
            slots.renumber(number, number + 1)
        });
    }

    pub fn delete_slot(&mut self, editor: &mut Editor) {
        if let Some(((path, _), tile)) = self.shelf.chosen(editor, "formation").zip(self.chosen.take()) {
            editor.edit("Remove slot", |edit| {
                Slots::change(&mut edit.document, &path, |slots| slots.remove(tile, self.is_mirrored))
            });
        }
    }
}
