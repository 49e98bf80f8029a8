//! The panel beside the view.

use ares_model::Scenario;
use ares_view::Minimap;
use egui::{RichText, ScrollArea, Ui, vec2};

use super::{
    action::Action,
    controls::{act, buttons},
    dossier::order_in_short,
    mission,
    moment::Moment,
    session::Session,
    strength,
};
use crate::inquiry::Page;

pub fn show(session: &mut Session, minimap: &mut Minimap, ui: &mut Ui) {
    let (moment, scene) = (&session.fight.moment, &session.fight.scene);
    ui.horizontal(|ui| {
        let scenario = &session.fight.scenario;
        let (heading, rest) = match scenario.is_a_mission() {
            true => {
                (moment.turn.clock(), format!("of {}, turn {}", scenario.turn_limit().clock(), moment.turn))
            }
            false => (format!("Turn {}", moment.turn), moment.turn.clock()),
        };
        ui.label(RichText::new(heading).heading().strong());
        ui.weak(rest);
    });
    match &moment.reckoning {
        Some(reckoning) => strength::reckoned(ui, reckoning),
        None => strength::bars(ui, &session.fight.findings),
    }
    mission::score(ui, moment);
    if moment.is_last && moment.outcome.is_none() {
        ui.weak("The battle has stopped. Leave his belief to see how it ended.");
    }
    if let Some(verdict) = moment.progress.verdict.as_ref().filter(|_| !session.shows.outcome) {
        session.shows.outcome = ui.link(verdict).clicked();
    }
    if session.shows.minimap {
        ui.add_space(3.0);
        let (width, shape) =
            (ui.available_width(), scene.ground.height() as f32 / scene.ground.width() as f32);
        let share = if session.stage.selected.is_some() { 0.16 } else { 0.36 };
        let size = vec2(width, (width * shape).min(ui.available_height() * share).max(48.0));
        if let Some(place) = minimap.show(ui, size, scene, &session.stage.footprint(scene)) {
            session.stage.look_at(place);
        }
    }
    if session.outlook().subject().is_some() {
        let second = if session.believer.is_some() { Action::Ties } else { Action::Sight };
        ui.horizontal(|ui| buttons(session, ui, &[Action::Belief, second]));
    }
    ui.separator();
    ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match session.stage.selected {
        Some(_) => selected_unit(session, ui),
        None => briefing(&session.fight.scenario, &session.fight.moment, ui),
    });
}

fn briefing(scenario: &Scenario, moment: &Moment, ui: &mut Ui) {
    ui.heading(scenario.label());
    if !scenario.description().is_empty() {
        ui.label(scenario.description());
    }
    mission::page(ui, scenario, moment);
    ui.add_space(4.0);
    ui.weak("Click a soldier for his status.");
}

fn selected_unit(session: &mut Session, ui: &mut Ui) {
    let Some(dossier) = &session.fight.dossier else { return };
    dossier.show_heading(ui);
    let name = dossier.name.clone();
    let question = if dossier.is_dead() { "How did he fall?" } else { "Why is he doing that?" };
    let (unit, takes_orders) = (dossier.unit, dossier.takes_orders);
    ui.horizontal(|ui| buttons(session, ui, &[Action::Follow, Action::Eyes]));
    ui.horizontal_wrapped(|ui| buttons(session, ui, &[Action::ByHand, Action::TakeOver]));
    if session.inquiry.page != Some(Page::Why) && ui.link(question).clicked() {
        act(session, ui.ctx(), Action::Why);
    }
    if session.believer.is_some_and(|believer| believer != unit) && ui.button("See as he believes").clicked()
    {
        session.believer = Some(unit);
    }
    if takes_orders && let Some(order) = session.fight.commanded.get(&unit) {
        ui.label(format!("Your order: {}", order_in_short(order, session.fight.scenario.wording())));
        if ui.button("Hand back to the AI").clicked() {
            session.notice = Some(Ok(format!("The AI commands {name} again.")));
            session.fight.command(unit, None);
        }
    } else if takes_orders {
        ui.weak("Right-click the ground to command him.");
    }
    if let Some(other) = session.fight.dossier.as_ref().and_then(|dossier| dossier.show_details(ui)) {
        session.select(Some(other));
    }
}
