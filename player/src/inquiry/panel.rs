//! The panel on the left of the window, with a page for each way of asking.

use ares_model::UnitId;
use ares_trace::Link;
use ares_view::Drawing;
use egui::Ui;

use super::{
    branches::BranchesPage,
    breakpoints::BreakpointsPage,
    events::EventsPage,
    findings::{Findings, Question},
    story::StoryPage,
    wish::Wish,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Why,
    Events,
    Breakpoints,
    Branches,
}

#[derive(Default)]
pub struct Inquiry {
    /// None while the panel is closed.
    pub page: Option<Page>,
    /// The link that was last followed.
    pub focus: Option<Link>,
    /// What the panel wants drawn on the ground in this frame.
    pub drawings: Vec<Drawing>,
    pub breakpoints: BreakpointsPage,
    pub branches: BranchesPage,
    story: StoryPage,
    events: EventsPage,
}

impl Inquiry {
    pub fn question(&self) -> Question {
        match self.page {
            Some(Page::Why) => Question::Why(self.focus),
            Some(Page::Events) => Question::Events(self.events.pattern),
            _ => Question::None,
        }
    }

    /// For another scenario, which has other units.
    pub fn forget_units(&mut self) {
        *self = Inquiry { page: self.page, ..Inquiry::default() };
    }

    /// Shows the open page.
    pub fn show(&mut self, ui: &mut Ui, findings: &Findings, selected: Option<UnitId>) -> Option<Wish> {
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        match self.page? {
            Page::Why => self.story.show(ui, findings, &mut self.drawings),
            Page::Events => self.events.show(ui, findings, selected),
            Page::Breakpoints => self.breakpoints.show(ui, &findings.scenario, selected),
            Page::Branches => self.branches.show(ui, findings, selected),
        }
    }
}
