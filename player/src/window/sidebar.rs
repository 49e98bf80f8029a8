//! The panel beside the view, and the line beneath it.

use ares_model::Turn;
use egui::{Label, RichText, ScrollArea, Ui, vec2};

use super::{action::Action, app::Player, runner::Request, stage::View, strength};
use crate::inquiry::Page;

impl Player {
    pub(super) fn sidebar(&mut self, ui: &mut Ui) {
        let (moment, scene) = (&self.fight.moment, &self.fight.scene);
        ui.horizontal(|ui| {
            ui.label(RichText::new(format!("Turn {}", moment.turn)).heading().strong());
            let seconds = (f64::from(moment.turn.0) * f64::from(Turn::SECONDS)) as u64;
            ui.weak(format!("{}:{:02}, seed {}", seconds / 60, seconds % 60, self.fight.seed));
        });
        match &moment.reckoning {
            Some(reckoning) => strength::reckoned(ui, reckoning),
            None => strength::bars(ui, &self.fight.findings),
        }
        if moment.is_last && moment.outcome.is_none() {
            ui.weak("The battle has stopped. Leave his belief to see how it ended.");
        }
        if let Some(outcome) = moment.outcome.filter(|_| !self.shows.outcome) {
            self.shows.outcome = ui.link(outcome.to_string()).clicked();
        }
        if self.shows.minimap {
            ui.add_space(3.0);
            let (width, shape) =
                (ui.available_width(), scene.ground.height() as f32 / scene.ground.width() as f32);
            let share = if self.stage.selected.is_some() { 0.16 } else { 0.36 };
            let size = vec2(width, (width * shape).min(ui.available_height() * share).max(48.0));
            if let Some(place) = self.minimap.show(ui, size, scene, &self.stage.footprint(scene)) {
                self.stage.look_at(place);
            }
        }
        if self.outlook().subject().is_some() {
            let second = if self.believer.is_some() { Action::Ties } else { Action::Sight };
            ui.horizontal(|ui| self.buttons(ui, &[Action::Belief, second]));
        }
        ui.separator();
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.stage.selected {
            Some(_) => self.selected_unit(ui),
            None => self.briefing(ui),
        });
    }

    fn briefing(&self, ui: &mut Ui) {
        let scenario = &self.fight.scenario;
        ui.heading(scenario.label());
        if !scenario.description().is_empty() {
            ui.label(flowed(scenario.description()));
        }
        ui.add_space(4.0);
        ui.weak("Click a soldier for his status.");
    }

    fn selected_unit(&mut self, ui: &mut Ui) {
        let Some(dossier) = &self.fight.dossier else { return };
        dossier.show_heading(ui);
        let name = dossier.name.clone();
        let question = if dossier.is_dead() { "How did he fall?" } else { "Why is he doing that?" };
        let (unit, takes_orders) = (dossier.unit, dossier.takes_orders);
        ui.horizontal(|ui| self.buttons(ui, &[Action::Follow, Action::Eyes]));
        if self.inquiry.page != Some(Page::Why) && ui.link(question).clicked() {
            self.act(ui.ctx(), Action::Why);
        }
        if self.believer.is_some_and(|believer| believer != unit) && ui.button("See as he believes").clicked()
        {
            self.believer = Some(unit);
        }
        if takes_orders && let Some(order) = self.fight.commanded.get(&unit) {
            ui.label(format!("Your order: {} {}", order.kind, order.tile));
            if ui.button("Hand back to the AI").clicked() {
                self.notice = Some(Ok(format!("The AI commands {name} again.")));
                self.fight.command(unit, None);
            }
        } else if takes_orders {
            ui.weak("Right-click the ground to command him.");
        }
        if let Some(other) = self.fight.dossier.as_ref().and_then(|dossier| dossier.show_details(ui)) {
            self.select(Some(other));
        }
    }

    pub(super) fn status_line(&mut self, ui: &mut Ui) {
        if let Some([at, goal]) = self.fight.runner.progress() {
            ui.horizontal(|ui| {
                ui.strong(format!("Replaying turn {at}, on the way to {goal}."));
                if ui.small_button("Stop").clicked() {
                    self.fight.runner.send(Request::Stop);
                }
            });
            return;
        }
        let text = match &self.notice {
            Some(Ok(notice)) => RichText::new(notice).strong(),
            Some(Err(problem)) => RichText::new(problem).color(ui.visuals().error_fg_color),
            None if self.stage.view == View::Battle => RichText::new(
                "Drag or use the arrows to pan, scroll to zoom, drag with the right button to turn.",
            )
            .weak(),
            None => RichText::new(
                "Drag or use the arrows to pan, scroll to zoom. Men merge into squads as you zoom out.",
            )
            .weak(),
        };
        ui.horizontal(|ui| ui.add(Label::new(text).truncate()));
    }
}

/// A file's text without the line breaks and indentation of its XML.
pub fn flowed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
