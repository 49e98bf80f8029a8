//! The question that is asked before a battle with the user's orders or branches is thrown away.

use egui::{Align, Button, Context, Frame, Id, Key, Layout, Modal, Modifiers, ViewportCommand, vec2};

use super::{
    action::Action,
    controls,
    session::{Departure, Session},
};

/// Asks it while there is one to ask, and holds the window open for it.
pub fn show(session: &mut Session, context: &Context) {
    crate::shell::host::hold_open(session.fight.users_work().is_some() && !session.is_quitting);
    let is_closing = context.input(|input| input.viewport().close_requested()) && !session.is_quitting;
    if is_closing && session.fight.users_work().is_some() {
        context.send_viewport_cmd(ViewportCommand::CancelClose);
        session.ask_to_depart(context, Departure::Quit);
    }
    let Some(departure) = session.departure.take() else { return };
    if session.fight.users_work().is_none() {
        return session.depart(context, departure);
    }
    let (title, answer) = match departure {
        Departure::Start(..) => ("Start afresh?", "Discard and start"),
        Departure::StartScreen => ("Leave this battle?", "Discard and leave"),
        Departure::Quit => ("Quit the Player?", "Discard and quit"),
    };
    let work = session.fight.users_work().unwrap_or("this battle");
    let keep = if controls::can(session, Action::Save) { Action::Save } else { Action::Dump };
    let frame = Frame::popup(&context.global_style()).inner_margin(16);
    let modal = Modal::new(Id::unique("leaving")).frame(frame).show(context, |ui| {
        ui.set_width(380.0);
        ui.heading(title);
        ui.add_space(6.0);
        ui.label(format!("You would lose {work}."));
        ui.weak(match keep {
            Action::Save => "Save keeps the game, and the start screen will list it.",
            _ => "Dump (D) keeps the present turn, with the orders and settings that led to it.",
        });
        if let Some(Ok(notice) | Err(notice)) = &session.notice {
            ui.label(notice);
        }
        ui.add_space(10.0);
        let row = ui.allocate_ui_with_layout(vec2(380.0, 26.0), Layout::right_to_left(Align::Center), |ui| {
            let button = |label| Button::new(label).min_size(vec2(80.0, 26.0));
            [button("Cancel"), button(answer).selected(true), button(keep.label())]
                .map(|it| ui.add(it).clicked())
        });
        row.inner
    });
    let [is_cancelled, is_confirmed, is_dumped] = modal.inner;
    if is_dumped || context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::D)) {
        controls::act(session, context, keep);
    }
    if is_cancelled || modal.should_close() {
        return;
    }
    if is_confirmed || context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)) {
        session.depart(context, departure);
    } else {
        session.departure = Some(departure);
    }
}
