//! The tactics editor: routes between the squad and the enemy, and what comes of them on real ground.

mod board;
mod improve;
mod paper;
mod preview;
mod routes;
mod search_board;
mod trial;

use ares_model::{Element, NodePath, Role};
use ares_view::SymbolicView;
use egui::{Button, CentralPanel, Panel, RichText, ScrollArea, Ui};
pub use improve::Improve;
use paper::party_colour;
use routes::{Point, Route};

use crate::{
    command::{Command, Requests},
    editor::Editor,
    edits::{insert, remove, spec_at},
    widgets::{form::Form, section, shelf::Shelf},
};

pub const HINT: &str = "Click to add a point to the chosen route, drag a point to move it, right-click to remove it. In the preview, drag either squad to another place.";

#[derive(Default)]
pub struct TacticEditor {
    pub shelf: Shelf,
    /// Counted among the tactic's routes.
    route: usize,
    /// Counted among that route's points.
    point: Option<usize>,
    board: board::Board,
    preview: preview::Preview,
}

impl TacticEditor {
    pub fn new(view: SymbolicView) -> TacticEditor {
        TacticEditor { preview: preview::Preview::new(view), ..TacticEditor::default() }
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, requests: &mut Requests) {
        let blank = Element::new("tactic").with_children([routes::through(&[Point::new(0.0, 1.0)])]);
        Panel::left("tactics").resizable(false).exact_size(290.0).show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                self.shelf.ui(ui, editor, blank, requests);
                if let Some((path, tactic)) = self.shelf.chosen(editor, "tactic") {
                    let id = tactic.id().unwrap_or_default();
                    ui.horizontal_wrapped(|ui| {
                        Command::TestTactic(id.to_owned()).button(ui, requests);
                        Command::ImproveTactic(id.to_owned()).button(ui, requests);
                    });
                    self.parties(ui, editor, &path);
                }
            });
        });
        let Some((path, tactic)) = self.shelf.chosen(editor, "tactic") else {
            CentralPanel::default().show(ui, |ui| {
                ui.weak("This file has no tactic, so every squad goes straight at the enemy.")
            });
            return;
        };
        let half = ui.available_width() / 2.0;
        Panel::right("tactic preview")
            .default_size(half)
            .size_range(260.0..=half * 1.4)
            .show(ui, |ui| self.preview.ui(ui, editor, &tactic, requests));
        Panel::top("tactic actions")
            .show(ui, |ui| ui.horizontal_wrapped(|ui| self.actions(ui, editor, &path)));
        CentralPanel::no_frame().show(ui, |ui| self.board(ui, editor, &path));
    }

    fn actions(&mut self, ui: &mut Ui, editor: &mut Editor, path: &NodePath) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let all = routes::of(editor.document(), path);
        let chosen = all.get(self.route);
        let mut added = None;
        if ui.button("Add Route").on_hover_text("Split off another party.").clicked() {
            let side = (all.len().div_ceil(2) as f32 * 0.5).min(1.5)
                * if all.len().is_multiple_of(2) { -1.0 } else { 1.0 };
            added = Some(routes::through(&[Point::new(side, 0.5), Point::new(side * 0.6, 1.0)]));
        }
        let support = ui.button("Add Base of Fire");
        if support
            .on_hover_text("Split off a party with the guns, which fires while the others move.")
            .clicked()
        {
            added = Some(routes::through(&[Point::new(0.0, 0.6)]).with("role", Role::Support));
        }
        if ui
            .add_enabled(chosen.is_some(), Button::new("Add Mirror Image"))
            .on_hover_text("Add the chosen route's twin on the other flank.")
            .clicked()
        {
            added = chosen.and_then(|route| editor.document().element(&route.path)).map(routes::mirrored);
        }
        if let Some(route) = added {
            editor.edit("Add route", |edit| insert(&mut edit.document, path, route));
            (self.route, self.point) = (all.len(), None);
        }
        if ui.button("Flip").on_hover_text("Exchange left and right.").clicked() {
            editor.edit("Flip", |edit| {
                edit.document.element_mut(path).map(|tactic| *tactic = routes::mirrored(tactic))
            });
        }
        if ui.add_enabled(all.len() > 1, Button::new("Remove Route")).clicked() {
            editor.edit("Remove route", |edit| remove(&mut edit.document, &chosen?.path));
            self.point = None;
        }
    }

    fn parties(&mut self, ui: &mut Ui, editor: &mut Editor, path: &NodePath) {
        let document = editor.document().clone();
        let all = routes::of(&document, path);
        self.route = self.route.min(all.len().saturating_sub(1));
        let total: f32 = all.iter().map(|route| route.share).sum();
        section(ui, "Parties");
        for (party, route) in all.iter().enumerate() {
            let share = route.share / total * 100.0;
            let title = RichText::new(format!("Party {}: {share:.0}% of the men, {}", party + 1, route.role));
            let row = crate::widgets::list_row(ui, party == self.route, title);
            ui.painter().circle_filled(
                row.rect.right_center() - egui::vec2(12.0, 0.0),
                6.0,
                party_colour(party),
            );
            if row.clicked() {
                (self.route, self.point) = (party, None);
            }
        }
        let Some(route) = all.get(self.route) else { return };
        let point = self.point.and_then(|point| route.points.get(point)).map(|(path, _)| path);
        for path in [&route.path].into_iter().chain(point) {
            let specs = spec_at(&document, path).into_iter().flat_map(|spec| spec.attributes());
            Form::new(&document, std::slice::from_ref(path)).fields(ui, editor, specs);
        }
    }

    /// A route goes with its last point, unless it is the last route.
    pub fn delete_point(&mut self, editor: &mut Editor) {
        let all = self
            .shelf
            .chosen(editor, "tactic")
            .map(|(path, _)| routes::of(editor.document(), &path))
            .unwrap_or_default();
        let doomed = match all.get(self.route).zip(self.point.take()) {
            Some((Route { points, .. }, point)) if points.len() > 1 => {
                points.get(point).map(|(path, _)| path)
            }
            Some((route, _)) if all.len() > 1 => Some(&route.path),
            _ => None,
        };
        editor.edit("Remove point", |edit| remove(&mut edit.document, doomed?));
    }
}
