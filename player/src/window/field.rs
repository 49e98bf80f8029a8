//! The middle of the window: the view, clicks on it, and what floats over it.

use ares_command::Order;
use ares_model::{OrderKind, Tile};
use ares_view::{Overlays, SymbolicView, theme};
use egui::{Align2, CursorIcon, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, Window, vec2};

use super::{
    action::Action,
    controls::{buttons, is_on},
    dossier::order_in_short,
    fight::Fight,
    game, legend,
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
    /// For the belief that stands beside the truth.
    second: SymbolicView,
}

impl Field {
    pub fn show(&mut self, session: &mut Session, ui: &mut Ui) {
        let (whole, is_split) = (ui.available_rect_before_wrap(), session.shows_debrief());
        let [truth, belief] = if is_split { halves(whole, &session.fight.scene.ground) } else { [whole; 2] };
        if is_split {
            session.stage.view = View::Symbolic;
        }
        let (response, painter) = ui.allocate_painter(truth.size(), Sense::CLICK | Sense::DRAG);
        let name = if session.stage.view == View::Battle { "Battle view" } else { "Symbolic view" };
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
        if !response.rect.is_positive() {
            return;
        }
        session.stage.viewport = response.rect;
        if !ui.is_sizing_pass() && std::mem::take(&mut session.needs_framing) {
            match session.game.is_some() && session.stage.view == View::Symbolic {
                true => session.stage.show_whole_map(&session.fight.scene.ground),
                false => session.stage.show_opening(&session.fight.scene),
            }
        }
        session.fight.chart(session.game.is_none() && is_on(session, Action::Orders));
        if session.hand.is_some() {
            game::hand::steer(session, &response);
        } else {
            session.stage.navigate(&response, &session.fight.scene.ground);
            match session.game {
                Some(_) => game::map::point_and_click(session, &response),
                None => self.point_and_click(session, &response),
            }
        }
        look_on_arrival(session);
        let drawn = session.fight.scene.sketch.drawings.len();
        session.fight.scene.sketch.drawings.append(&mut session.inquiry.drawings);
        session.stage.areas.keep_up_with(&session.fight.scenario, ui.ctx());
        let headlines = session.fight.scene.sketch.headlines.len();
        session.fight.scene.sketch.headlines.extend(is_split.then(|| "The truth".to_owned()));
        session.stage.paint(&painter, &session.fight.scene);
        session.fight.scene.sketch.headlines.truncate(headlines);
        if let Some(scene) = session.fight.beside.as_ref().filter(|_| is_split) {
            let mut overlays = Overlays::default();
            overlays.merge = false;
            self.second.paint(ui.painter(), &session.stage.camera.flat(belief), scene, &overlays);
            ui.allocate_rect(belief, Sense::hover())
                .widget_info(|| WidgetInfo::labeled(Role::Image, true, "What you believed"));
        }
        game::hand::gear(session, ui);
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

/// Side by side or one above the other, whichever shows the map larger.
fn halves(whole: Rect, ground: &ares_model::Ground) -> [Rect; 2] {
    let zoom = |half: Rect| (half.size() / vec2(ground.width() as f32, ground.height() as f32)).min_elem();
    let (wide, tall) = (whole.split_top_bottom_at_fraction(0.5), whole.split_left_right_at_fraction(0.5));
    match zoom(wide.0) > zoom(tall.0) {
        true => [wide.0.with_max_y(wide.0.max.y - 2.0), wide.1.with_min_y(wide.1.min.y + 2.0)],
        false => [tall.0.with_max_x(tall.0.max.x - 2.0), tall.1.with_min_x(tall.1.min.x + 2.0)],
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
    let mut is_open = session.shows.outcome && !session.shows.debrief;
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
                mission::result(
                    ui,
                    scenario,
                    &mission::result_rows(scenario, &moment.progress, [*men, *alive]),
                );
            }
            plot::strengths(ui, findings, if scenario.is_a_mission() { 150.0 } else { 220.0 });
            ui.horizontal(|ui| buttons(session, ui, &[Action::NextSeed]));
        });
    session.shows.outcome &= is_open;
}
