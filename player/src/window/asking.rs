//! The window's side of an inquiry: the timeline, the panel on the left, and following links.

use ares_model::{Turn, UnitId};
use ares_trace::{Link, Sentence};
use ares_view::{Camera, Drawing};
use egui::{Align, Layout, Ui};
use glam::Vec2;

use super::{action::Action, app::Player, runner::Request, speed::Speed};
use crate::inquiry::{Page, Wish, marks};

/// Where the user was when he followed a link.
pub struct Footstep {
    turn: Turn,
    selected: Option<UnitId>,
    believer: Option<UnitId>,
    focus: Option<Link>,
    page: Option<Page>,
    camera: Camera,
}

impl Player {
    /// Starts at a turn, and with the story of a unit.
    pub fn open_at(&mut self, turn: Option<Turn>, unit: Option<UnitId>) {
        let turn = turn.unwrap_or(self.fight.moment.turn);
        self.select(unit);
        self.inquiry.page = unit.map(|_| Page::Why);
        self.go_to(turn);
        self.heading_for = Some((turn, unit));
    }

    /// The timeline and the panel know the truth, which a belief must not be given unasked.
    fn tells_truth(&self) -> bool {
        self.believer.is_none() || self.is_on(Action::Ties)
    }

    /// The turn of a link that is being followed, and otherwise the one that is shown.
    fn intended_turn(&self) -> Turn {
        self.heading_for.map_or(self.fight.moment.turn, |(turn, _)| turn)
    }

    pub(super) fn go_to(&mut self, turn: Turn) {
        self.heading_for = None;
        self.run(false, self.speed);
        self.fight.go_to(turn, self.outlook());
    }

    /// Goes to the unit and the turn of an event, and tells its story.
    pub(super) fn follow(&mut self, link: Link) {
        self.trail.push(Footstep {
            turn: self.intended_turn(),
            selected: self.stage.selected,
            believer: self.believer,
            focus: self.inquiry.focus,
            page: self.inquiry.page,
            camera: self.stage.camera,
        });
        self.select(Some(link.unit()));
        self.believer = self.believer.and(self.stage.selected);
        (self.inquiry.page, self.inquiry.focus) = (Some(Page::Why), Some(link));
        self.go_to(link.turn());
        self.heading_for = Some((link.turn(), self.stage.selected));
    }

    pub(super) fn retrace(&mut self) {
        let Some(Footstep { turn, selected, believer, focus, page, camera }) = self.trail.pop() else {
            return;
        };
        self.select(selected);
        (self.believer, self.stage.camera) = (believer, camera);
        (self.inquiry.page, self.inquiry.focus) = (page, focus);
        self.go_to(turn);
    }

    /// The mark before the present one or turn, or the one after.
    pub(super) fn neighbouring_mark(&self, is_later: bool) -> Option<Link> {
        let (marks, turn) = (self.fight.findings.branch().marks(), self.intended_turn());
        let focus = self.inquiry.focus.filter(|focus| focus.turn() == turn);
        let index = match (marks.iter().position(|mark| Some(mark.event) == focus), is_later) {
            (Some(present), true) => present + 1,
            (Some(present), false) => present.checked_sub(1)?,
            (None, true) => marks.partition_point(|mark| mark.event.turn() <= turn),
            (None, false) => marks.partition_point(|mark| mark.event.turn() < turn).checked_sub(1)?,
        };
        marks.get(index).map(|mark| mark.event).filter(|_| self.tells_truth())
    }

    pub(super) fn pause_for(&mut self, link: Link, what: &Sentence) {
        self.playing = false;
        self.notice = Some(Ok(if self.tells_truth() {
            self.follow(link);
            format!("Paused at a breakpoint: on turn {} {what}", link.turn())
        } else {
            "Paused at a breakpoint.".to_owned()
        }));
    }

    /// Once the turn that a link leads to is there, looks at its unit and at what his story draws.
    pub(super) fn look_on_arrival(&mut self) {
        let fight = &self.fight;
        let has_come = |&mut (turn, unit): &mut (Turn, Option<UnitId>)| {
            (fight.moment.turn == turn || fight.moment.is_last && fight.moment.turn < turn)
                && fight.dossier.as_ref().map(|dossier| dossier.unit) == unit
        };
        let Some((_, unit)) = self.heading_for.take_if(has_come) else { return };
        let Some(figure) = unit.and_then(|unit| fight.scene.figure(unit)) else {
            return self.stage.show_opening(&fight.scene);
        };
        let drawn = self.inquiry.drawings.iter().flat_map(|drawing| match drawing {
            Drawing::Arrow { points, .. } => &points[..],
            Drawing::Ring { place, .. } => std::slice::from_ref(place),
            _ => &[],
        });
        let places: Vec<Vec2> = drawn.copied().chain([figure.position]).collect();
        self.stage.take_in(&fight.scene.ground, &places);
    }

    fn grant(&mut self, wish: Option<Wish>) {
        let request = match wish {
            None => return,
            Some(Wish::Follow(link)) => return self.follow(link),
            Some(Wish::GoTo(turn)) => return self.go_to(turn),
            Some(Wish::Break(breakpoints)) => Request::Break(breakpoints),
            Some(Wish::Hurry) => {
                self.playing = true;
                Request::Run(Some(Speed::FASTEST))
            }
            Some(Wish::Set(setting)) => Request::Set(setting),
            Some(Wish::Switch(branch)) => Request::Switch(branch),
        };
        self.fight.runner.send(request);
    }

    pub(super) fn timeline(&mut self, ui: &mut Ui) {
        use Action::*;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            self.buttons(ui, &[Why, Events, Breakpoints, Branches]);
            ui.separator();
            self.buttons(ui, &[StepBack, PreviousMark, NextMark, ToTheEnd]);
            if ui.available_size_before_wrap().x > 360.0 && self.tells_truth() {
                ui.separator();
                marks::legend(ui);
            }
        });
        let tells_truth = self.tells_truth();
        let wish = self.strip.show(ui, &self.fight.findings, tells_truth);
        self.grant(wish);
    }

    pub(super) fn inquiry(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            self.buttons(ui, &[Action::Back]);
            if ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Close")).inner.clicked() {
                self.inquiry.page = None;
            }
        });
        if self.tells_truth() {
            let wish = self.inquiry.show(ui, &self.fight.findings, self.stage.selected);
            self.grant(wish);
        } else {
            ui.label("This page knows more than he does. Leave his belief, or tie it to the truth.");
            if ui.button("Tie it to the truth").clicked() {
                self.act(ui.ctx(), Action::Ties);
            }
        }
    }
}
