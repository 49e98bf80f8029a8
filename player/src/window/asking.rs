//! The window's side of an inquiry: the timeline, and the panel on the left.

use egui::{Align, Layout, Ui};

use super::{
    action::Action,
    controls::{act, buttons},
    links::follow,
    protocol::Request,
    session::Session,
    speed::Speed,
};
use crate::inquiry::{Wish, marks};

pub fn timeline(session: &mut Session, ui: &mut Ui) {
    use Action::*;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        buttons(session, ui, &[Why, Events, Branches]);
        if session.report.is_some() {
            buttons(session, ui, &[Debrief]);
        }
        ui.separator();
        buttons(session, ui, &[StepBack, PreviousMark, NextMark, ToTheEnd]);
        if ui.available_size_before_wrap().x > 360.0 && session.tells_truth() {
            ui.separator();
            marks::legend(ui, &session.fight.scenario);
        }
    });
    let tells_truth = session.tells_truth();
    let wish = session.strip.show(ui, &session.fight.findings, tells_truth);
    grant(session, wish);
}

pub fn inquiry(session: &mut Session, ui: &mut Ui) {
    ui.horizontal(|ui| {
        buttons(session, ui, &[Action::Back]);
        if ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Close")).inner.clicked() {
            session.inquiry.page = None;
        }
    });
    if session.tells_truth() {
        let wish = session.inquiry.show(ui, &session.fight.findings, session.stage.selected);
        grant(session, wish);
    } else {
        ui.label("This page knows more than he does. Leave his belief, or tie it to the truth.");
        if ui.button("Tie it to the truth").clicked() {
            act(session, ui.ctx(), Action::Ties);
        }
    }
}

fn grant(session: &mut Session, wish: Option<Wish>) {
    let request = match wish {
        None => return,
        Some(Wish::Follow(link)) => return follow(session, link),
        Some(Wish::GoTo(turn)) => return session.go_to(turn),
        Some(Wish::Break(breakpoints)) => Request::Break(breakpoints),
        Some(Wish::Hurry) => {
            session.playing = true;
            Request::Run(Some(Speed::FASTEST))
        }
        Some(Wish::Set(setting)) => Request::Set(setting),
        Some(Wish::Switch(branch)) => Request::Switch(branch),
    };
    session.fight.runner.send(request);
}
