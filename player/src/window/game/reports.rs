//! The right of a game: the time left, the objectives and the score as he believes them, and the log.

use ares_model::{Points, Side, Turn};
use ares_view::place_of;
use egui::{
    Align2, Area, Frame, Id, Label, RichText, ScrollArea, Sense, TextStyle, Ui, text::LayoutJob, vec2,
};

use super::colour;
use crate::{
    inquiry::widgets::{format, unbroken},
    window::{
        mission::{self, in_colour},
        play::Tone,
        session::Session,
    },
};

/// The entries that are listed.
const MOST_ENTRIES: usize = 150;

pub fn show(session: &mut Session, ui: &mut Ui) {
    let (fight, stage) = (&session.fight, &mut session.stage);
    let (Some(game), Some(post)) = (&mut session.game, &fight.post) else { return };
    let (scenario, moment) = (&fight.scenario, &fight.moment);
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(format!(
                "{} left",
                Turn(scenario.turn_limit().since(moment.turn).next_multiple_of(Turn::A_SECOND)).clock()
            ))
            .heading()
            .strong(),
        );
        ui.weak(format!("{} gone{}", moment.turn.clock(), if session.playing { "" } else { ", paused" }));
    });
    if let Some(reckoning) = &moment.reckoning {
        ui.horizontal_wrapped(|ui| {
            ui.label(in_colour(ui, Some(post.side), format!("{} of yours", reckoning.own)));
            ui.label(in_colour(
                ui,
                Some(post.side.enemy()),
                format!("{} of theirs known", reckoning.enemies),
            ));
        });
    }
    let army = scenario
        .army(post.side)
        .filter(|army| post.rows.iter().any(|row| row.is_own && row.troop == army.top));
    if let Some(share) = army.and_then(|army| army.break_at) {
        let men = scenario.units().iter().filter(|unit| unit.side == post.side).count();
        let (lost, limit) = (
            post.rows.iter().map(|row| row.establishment - row.men).sum::<u32>(),
            (share * men as f64).ceil() as u32,
        );
        let tone = if 4 * lost >= 3 * limit { Tone::Alert } else { Tone::Own };
        ui.colored_label(colour(tone, ui), format!("{lost} known lost. At {limit} your side gives up."));
    }
    if let Some(orders) = post.orders.as_ref().filter(|_| session.hand.is_some()) {
        ui.label(format!("Your orders: {orders}."));
    }
    if scenario.has_a_score() && !moment.progress.banners.is_empty() {
        let points = |side: Side| -> Points {
            let all = scenario.objectives().iter().zip(&moment.progress.banners);
            all.filter(|(_, banner)| banner.holder == Some(side)).map(|(objective, _)| objective.points).sum()
        };
        ui.separator();
        ui.strong(format!(
            "Score, as far as you know: {} to {}",
            points(post.side),
            points(post.side.enemy())
        ));
        ScrollArea::vertical()
            .id_salt("objectives")
            .max_height(140.0)
            .show(ui, |ui| mission::objectives(ui, scenario, moment));
    }
    ui.separator();
    ui.horizontal(|ui| {
        ui.strong("Reports");
        ui.checkbox(&mut game.pauses_at_alerts, "Pause at alerts");
    });
    ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
    ScrollArea::vertical().id_salt("log").auto_shrink(false).show(ui, |ui| {
        if post.log.is_empty() {
            ui.weak("Nothing has come in yet.");
        }
        for entry in post.log.iter().rev().take(MOST_ENTRIES) {
            let mut text = LayoutJob::default();
            text.append(
                &entry.turn.clock(),
                0.0,
                format(ui, TextStyle::Small, ui.visuals().weak_text_color()),
            );
            text.append(&unbroken(&entry.text), 6.0, format(ui, TextStyle::Body, colour(entry.tone, ui)));
            let response = ui.add(Label::new(text).selectable(false).sense(Sense::click()));
            if response.hovered() {
                game.pointed = entry.tile;
            }
            if let Some(tile) = entry.tile.filter(|_| response.clicked()) {
                stage.look_at(place_of(tile));
            }
        }
    });
}

/// What the game has paused for, over the top of the view.
pub fn alert(session: &Session, ui: &Ui) {
    let Some(text) = session.game.as_ref().and_then(|game| game.alert.as_ref()) else { return };
    let viewport = session.stage.viewport;
    let area = Area::new(Id::unique("alert"))
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(viewport.center_top() + vec2(0.0, 6.0));
    area.interactable(false).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| {
            ui.set_width((viewport.width() - 40.0).min(560.0));
            ui.label(RichText::new(format!("Paused: {text}")).size(14.0).color(ui.visuals().warn_fg_color));
            ui.weak("Give any orders, and press Space to go on.");
        })
    });
}
