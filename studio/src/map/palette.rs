//! The tools with their options, and the row of overlays.

use ares_model::Document;
use egui::{Atom, Button, ScrollArea, Stroke, Ui, vec2};

use super::{MapEditor, Overlay};
use crate::command::{Command, Requests};

impl MapEditor {
    pub(super) fn palette(&mut self, ui: &mut Ui, document: &Document) {
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            ui.spacing_mut().button_padding.x = 4.0;
            for (index, tool) in self.tools.iter().enumerate() {
                let badge = tool.badge();
                let room = Atom { size: Some(vec2(18.0, 16.0)), ..Atom::default() };
                let button =
                    Button::new((room, badge.name, Atom::grow())).selected(index == self.tool).gap(3.0);
                let button = ui.add_sized([90.0, 28.0], button);
                let colour = ui.style().interact_selectable(&button, index == self.tool).text_color();
                let corner = button.rect.left_center() + vec2(6.0, -7.0);
                for line in badge.icon {
                    let points = line.iter().map(|&(x, y)| corner + vec2(x.into(), y.into()) * 0.875);
                    ui.painter().line(points.collect(), Stroke::new(1.2, colour));
                }
                if button
                    .on_hover_text(format!("{} ({})\n{}", badge.name, badge.key.name(), tool.hint()))
                    .clicked()
                {
                    self.tool = index;
                }
            }
        });
        ui.add_space(2.0);
        ui.separator();
        ScrollArea::vertical()
            .id_salt(self.tool)
            .show(ui, |ui| self.tools[self.tool].options(ui, &mut self.side, document));
    }

    pub(super) fn overlay_bar(&mut self, ui: &mut Ui, requests: &mut Requests) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let shows = &mut self.shows;
            ui.toggle_value(&mut shows.chain_of_command, "Chain of command").on_hover_text("A line from each man to his commander.");
            for (overlay, name, what) in [
                (Overlay::Sight, "Sight", "What the selected unit can see: bright within his field of view, dim if he would have to turn."),
                (Overlay::Reach, "Reach", "Where the selected unit can go, in bands of ten seconds. Dark ground is closed to him."),
            ] {
                if ui.selectable_label(shows.overlay == Some(overlay), name).on_hover_text(what).clicked() {
                    shows.overlay = Some(overlay).filter(|&overlay| shows.overlay != Some(overlay));
                }
            }
            ui.toggle_value(&mut shows.areas, "Areas").on_hover_text("The areas and crossings on which marches are planned, and each defile with its width in men.");
            ui.toggle_value(&mut shows.merged_squads, "Group").on_hover_text("Zoomed out, show each squad or brigade as one symbol.");
            ui.toggle_value(&mut shows.grid, "Grid").on_hover_text("Zoomed in, show the lines between tiles.");
            let diorama = ui.add_enabled(self.graphics.is_some(), Button::selectable(shows.diorama, "3D preview"));
            shows.diorama ^= diorama.on_hover_text("The same place as the Player will show it. Drag to pan, right-drag to turn.").clicked();
            ui.add_space(8.0);
            self.tracing.controls(ui, requests);
            Command::FitMap.button(ui, requests);
        });
    }
}
