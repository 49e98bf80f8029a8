//! The panels of a game. They are given the played man's belief and his post, and ask the battle nothing else.

mod advice;
mod bar;
mod briefing;
mod form;
pub mod hand;
pub mod map;
mod reports;
mod roster;

use ares_view::theme;
use egui::{Color32, Frame, Panel, Ui};

use super::{
    play::{Condition, Tone},
    session::Session,
};

/// All but the view, which takes the room that is left.
pub fn panels(session: &mut Session, frame: impl Fn(i8, i8) -> Frame, ui: &mut Ui) {
    if let Some((game, post)) = session.game.as_mut().zip(session.fight.post.as_ref()) {
        game.selected.retain(|&troop| post.can_order() && post.row(troop).is_some_and(|row| row.men > 0));
        game.pointed = None;
    }
    Panel::top("game bar").frame(frame(8, 6)).show(ui, |ui| bar::show(session, ui));
    if session.hand.is_none() {
        Panel::left("roster").frame(frame(10, 8)).exact_size(296.0).resizable(false).show(ui, |ui| {
            if session.game.as_ref().is_some_and(|game| !game.selected.is_empty()) {
                Panel::bottom("order")
                    .frame(frame(0, 6))
                    .resizable(false)
                    .show(ui, |ui| form::show(session, ui));
            }
            roster::show(session, ui);
        });
    }
    Panel::right("reports")
        .frame(frame(10, 8))
        .exact_size(268.0)
        .resizable(false)
        .show(ui, |ui| reports::show(session, ui));
}

/// What floats over the view.
pub fn windows(session: &mut Session, ui: &Ui) {
    reports::alert(session, ui);
    advice::show(session, ui);
    briefing::show(session, ui.ctx());
}

/// What to do next.
pub fn hint(session: &Session) -> &'static str {
    let Some((game, post)) = session.game.as_ref().zip(session.fight.post.as_ref()) else { return "" };
    match () {
        _ if game.shows_briefing => "",
        _ if post.condition != Condition::Present => "Let the clock run (Space).",
        _ if !post.rank.is_officer() => "Take him by hand (F7), or leave him to his orders.",
        _ if game.draft.kind.is_some() => {
            "Click the place on the map. Shift+click adds a waypoint first, and Esc calls it off."
        }
        _ if game.selected.is_empty() => {
            "Click one of your troops, on the map or in the list. Shift+click selects several. Space runs the clock."
        }
        _ => "Choose an order on the left and click the map, or right-click the map. Space runs the clock.",
    }
}

fn colour(tone: Tone, ui: &Ui) -> Color32 {
    let visuals = ui.visuals();
    match tone {
        Tone::Own => visuals.weak_text_color(),
        Tone::Plain => visuals.text_color(),
        Tone::Good if visuals.dark_mode => theme::rgb(0x6fd39b),
        Tone::Good => theme::rgb(0x1c7a48),
        Tone::Alert => visuals.warn_fg_color,
    }
}
