//! The middle of the window: the view, clicks on it, and what floats over it.

use ares_command::Order;
use ares_model::OrderKind;
use ares_view::theme;
use egui::{Align2, CursorIcon, Response, RichText, Role, Sense, Ui, WidgetInfo, Window, vec2};

use super::{action::Action, app::Player, legend, stage::View};
use crate::inquiry::plot;

impl Player {
    pub(super) fn field(&mut self, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let name = if self.stage.view == View::Battle { "Battle view" } else { "Symbolic view" };
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
        if !response.rect.is_positive() {
            return;
        }
        self.stage.viewport = response.rect;
        if !ui.is_sizing_pass() && std::mem::take(&mut self.needs_framing) {
            self.stage.show_opening(&self.fight.scene);
        }
        self.stage.navigate(&response, &self.fight.scene.ground);
        self.point_and_click(&response);
        self.fight.chart(self.is_on(Action::Orders));
        self.look_on_arrival();
        let drawn = self.fight.scene.sketch.drawings.len();
        self.fight.scene.sketch.drawings.append(&mut self.inquiry.drawings);
        self.stage.paint(&painter, &self.fight.scene);
        self.fight.scene.sketch.drawings.truncate(drawn);
        self.outcome(ui);
        Window::new("Legend")
            .open(&mut self.shows.legend)
            .resizable(false)
            .collapsible(false)
            .pivot(Align2::LEFT_BOTTOM)
            .default_pos(response.rect.left_bottom() + vec2(10.0, -10.0))
            .show(ui.ctx(), legend::show);
    }

    fn point_and_click(&mut self, response: &Response) {
        let pointer =
            response.hover_pos().or(response.interact_pointer_pos()).filter(|_| !response.dragged());
        let pointed = pointer.and_then(|point| self.stage.unit_at(&self.fight.scene, point));
        if pointed.is_some() {
            response.ctx.set_cursor_icon(CursorIcon::PointingHand);
        }
        if response.clicked() && !response.context_menu_opened() {
            self.select(pointed);
        }
        if response.secondary_clicked() {
            self.order_tile = pointer.and_then(|point| self.stage.tile_at(&self.fight.scene, point));
        }
        response.context_menu(|ui| self.order_menu(ui));
    }

    fn order_menu(&mut self, ui: &mut Ui) {
        let officer = self.fight.dossier.as_ref().filter(|unit| unit.takes_orders);
        let (Some(officer), Some(tile), false) = (officer, self.order_tile, self.fight.moment.is_last) else {
            ui.weak("To give an order, select a living officer and right-click the ground.");
            return;
        };
        let (unit, name) = (officer.unit, officer.name.clone());
        ui.weak(format!("Order to {name}, for {tile}"));
        use OrderKind::*;
        for (kind, label) in [
            (Move, "Move here"),
            (Attack, "Attack here"),
            (Defend, "Defend here"),
            (Patrol, "Patrol to here"),
        ] {
            if ui.button(label).clicked() {
                self.fight.command(unit, Some(Order::new(kind, tile)));
                self.notice = Some(Ok(format!("An order to {kind} {tile} is on its way to {name}.")));
            }
        }
    }

    fn outcome(&mut self, ui: &mut Ui) {
        let Some(outcome) = self.fight.moment.outcome else { return };
        let mut is_open = self.shows.outcome;
        let window = Window::new("The battle is over").open(&mut is_open).resizable(false).collapsible(false);
        window
            .pivot(Align2::CENTER_CENTER)
            .default_pos(self.stage.viewport.center())
            .constrain_to(self.stage.viewport)
            .default_width(460.0)
            .show(ui.ctx(), |ui| {
                let colour = outcome.winner.map(|side| theme::side_text_colour(side, ui.visuals()));
                ui.label(
                    RichText::new(outcome.to_string())
                        .size(20.0)
                        .color(colour.unwrap_or(ui.visuals().strong_text_color())),
                );
                plot::strengths(ui, &self.fight.findings, 220.0);
                ui.horizontal(|ui| self.buttons(ui, &[Action::NextSeed]));
            });
        self.shows.outcome &= is_open;
    }
}
