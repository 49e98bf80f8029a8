//! The Breakpoints page: what the battle is to pause for.

use ares_model::{Scenario, UnitId};
use ares_trace::{Deed, Pattern, Who};
use egui::{Button, ScrollArea, Sides, Ui};

use super::{widgets, wish::Wish};

pub struct BreakpointsPage {
    draft: Pattern,
    /// Each with whether it is switched on.
    list: Vec<(Pattern, bool)>,
}

impl Default for BreakpointsPage {
    fn default() -> BreakpointsPage {
        BreakpointsPage { draft: Pattern { who: Who::Anyone, deed: Deed::Retreats }, list: Vec::new() }
    }
}

impl BreakpointsPage {
    pub fn active(&self) -> Vec<Pattern> {
        self.list.iter().filter(|(_, is_on)| *is_on).map(|&(pattern, _)| pattern).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, scenario: &Scenario, selected: Option<UnitId>) -> Option<Wish> {
        let before = self.active();
        ui.heading("Breakpoints");
        ui.label("Pause the battle, and say why, when");
        widgets::pick_pattern(ui, &mut self.draft, selected, scenario);
        let is_new = self.list.iter().all(|&(pattern, _)| pattern != self.draft);
        let hurries = ui.horizontal(|ui| {
            if ui.add_enabled(is_new, Button::new("Add breakpoint")).clicked() {
                self.list.push((self.draft, true));
            }
            let hurry = ui.add_enabled(!before.is_empty(), Button::new("Run to the next"));
            hurry.on_hover_text("Fight as fast as the machine can, until a breakpoint").clicked()
        });
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.list.retain_mut(|(pattern, is_on)| {
                let words = format!("{} {}", widgets::name(pattern.who, scenario), pattern.deed.phrase());
                let sides = Sides::new().shrink_left().truncate();
                !sides.show(ui, |ui| ui.checkbox(is_on, words), |ui| ui.button("Remove").clicked()).1
            });
        });
        let after = self.active();
        if after == before { hurries.inner.then_some(Wish::Hurry) } else { Some(Wish::Break(after)) }
    }
}
