//! The middle of the window: the view, clicks on it, and what floats over it.

use ares_command::Order;
use ares_model::{OrderKind, Tile};
use ares_view::theme;
use egui::{Align2, CursorIcon, Response, RichText, Role, Sense, Ui, WidgetInfo, Window, vec2};

use super::{
    action::Action,
    controls::{buttons, is_on},
    dossier::order_in_short,
    fight::Fight,
    legend,
    links::look_on_arrival,
    mission,
    session::Session,
    stage::View,
};
use crate::inquiry::plot;

#[derive(Default)]
pub struct Field {
    /// The tile that the order menu is open on.
    order_tile: Option<Tile>,
}

impl Field {
    pub fn show(&mut self, session: &mut Session, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let name = if session.stage.view == View::Battle { "Battle view" } else { "Symbolic view" };
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
        if !response.rect.is_positive() {
            return;
        }
        session.stage.viewport = response.rect;
        if !ui.is_sizing_pass() && std::mem::take(&mut session.needs_framing) {
            session.stage.show_opening(&session.fight.scene);
        }
        session.stage.navigate(&response, &session.fight.scene.ground);
        self.point_and_click(session, &response);
        session.fight.chart(is_on(session, Action::Orders));
        look_on_arrival(session);
        let drawn = session.fight.scene.sketch.drawings.len();
        session.fight.scene.sketch.drawings.append(&mut session.inquiry.drawings);
        session.stage.areas.keep_up_with(&session.fight.scenario, ui.ctx());
        session.stage.paint(&painter, &session.fight.scene);
        session.fight.scene.sketch.drawings.truncate(drawn);
        mission::news(ui, &session.fight.moment, response.rect);
        outcome(session, ui);
        Window::new("Legend")
            .open(&mut session.shows.legend)
            .resizable(false)
            .collapsible(false)
            .pivot(Align2::LEFT_BOTTOM)
            .default_pos(response.rect.left_bottom() + vec2(10.0, -10.0))
            .show(ui.ctx(), legend::show);
    }

    fn point_and_click(&mut self, session: &mut Session, response: &Response) {
        let pointer =
            response.hover_pos().or(response.interact_pointer_pos()).filter(|_| !response.dragged());
        let pointed = pointer.and_then(|point| session.stage.unit_at(&session.fight.scene, point));
        if pointed.is_some() {
            response.ctx.set_cursor_icon(CursorIcon::PointingHand);
        }
        if response.clicked() && !response.context_menu_opened() {
            session.select(pointed);
        }
        if response.secondary_clicked() {
            self.order_tile = pointer.and_then(|point| session.stage.tile_at(&session.fight.scene, point));
        }
        response.context_menu(|ui| order_menu(session, self.order_tile, ui));
    }
}

fn order_menu(session: &mut Session, tile: Option<Tile>, ui: &mut Ui) {
    let officer = session.fight.dossier.as_ref().filter(|unit| unit.takes_orders);
    let (Some(officer), Some(tile), false) = (officer, tile, session.fight.moment.is_last) else {
        ui.weak("To give an order, select a living officer and right-click the ground.");
        return;
    };
    let (unit, name) = (officer.unit, officer.name.clone());
    let scenario = session.fight.scenario.clone();
    ui.weak(format!("Order to {name}, for {}", scenario.wording().place(tile)));
    use OrderKind::*;
    for (kind, label) in [
        (Move, "Move here"),
        (Attack, "Attack here"),
        (Defend, "Defend here"),
        (Patrol, "Patrol to here"),
        (Support, "Support: keep this place under fire"),
        (Bombard, "Bombard here"),
        (Smoke, "Lay smoke here"),
        (Hold, "Hold where he is"),
    ] {
        if matches!(kind, Support | Hold) {
            ui.separator();
        }
        if ui.button(label).clicked() {
            let here = session.fight.scene.figure(unit).map(|it| Tile::nearest(it.position.x, it.position.y));
            let order = Order::new(kind, if kind == Hold { here.unwrap_or(tile) } else { tile });
            session.notice = Some(Ok(format!(
                "An order to {} is on its way to {name}.",
                order_in_short(&order, scenario.wording())
            )));
            session.fight.command(unit, Some(order));
        }
    }
}

fn outcome(session: &mut Session, ui: &mut Ui) {
    let Some(outcome) = session.fight.moment.outcome else { return };
    let mut is_open = session.shows.outcome;
    let window = Window::new("The battle is over").open(&mut is_open).resizable(false).collapsible(false);
    window
        .pivot(Align2::CENTER_CENTER)
        .default_pos(session.stage.viewport.center())
        .constrain_to(session.stage.viewport)
        .default_width(460.0)
        .show(ui.ctx(), |ui| {
            let colour = outcome.winner.map(|side| theme::side_text_colour(side, ui.visuals()));
            ui.label(
                RichText::new(session.fight.moment.progress.verdict.clone().unwrap_or_default())
                    .size(20.0)
                    .color(colour.unwrap_or(ui.visuals().strong_text_color())),
            );
            let Fight { scenario, moment, findings, .. } = &session.fight;
            if let (true, [(_, men), .., (_, alive)] | [(_, men @ alive)]) =
                (scenario.is_a_mission(), findings.branch().strengths())
            {
                mission::result(ui, scenario, moment, [*men, *alive]);
            }
            plot::strengths(ui, findings, if scenario.is_a_mission() { 150.0 } else { 220.0 });
            ui.horizontal(|ui| buttons(session, ui, &[Action::NextSeed]));
        });
    session.shows.outcome &= is_open;
}
