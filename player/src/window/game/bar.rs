//! The buttons along the top of a game.

use ares_model::Turn;
use egui::{Label, RichText, Ui, vec2};

use crate::window::{
    action::Action,
    controls::{buttons, can},
    session::Session,
    toolbar,
};

pub fn show(session: &mut Session, ui: &mut Ui) {
    use Action::*;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.menu_button("Game", |ui| {
            buttons(session, ui, &[Briefing, Save]);
            if crate::shell::host::IS_A_BROWSER {
                buttons(session, ui, &[Dump]);
            }
            let hint = "Your troops keep to the orders that they have, and the debrief follows";
            if ui.button("Give no more orders, and see the end").on_hover_text(hint).clicked() {
                session.go_to(Turn(u32::MAX));
            }
            ui.separator();
            buttons(session, ui, &[StartScreen, Quit]);
        });
        ui.menu_button("View", |ui| {
            buttons(session, ui, &[WholeMap, ToTheFight, Legend, Mute, FullScreen]);
            ui.separator();
            toolbar::looks(session, ui);
        });
        ui.separator();
        buttons(session, ui, &[PlayOrPause, Slower]);
        ui.add_sized(vec2(32.0, 22.0), Label::new(RichText::new(session.speed.to_string()).strong()));
        buttons(session, ui, &[Faster]);
        ui.separator();
        buttons(session, ui, &[SwitchView, ByHand]);
        ui.separator();
        buttons(session, ui, &[Advise]);
        if can(session, Signal) {
            buttons(session, ui, &[Signal]);
        }
    });
}
