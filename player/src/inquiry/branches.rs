//! The Branches page: other values from the present turn on, and how each branch went.

use ares_model::{Setting, UnitId};
use egui::{Button, Key, RichText, ScrollArea, TextEdit, Ui};

use super::{findings::Findings, plot, setting_form::SettingForm, wish::Wish};

#[derive(Default)]
pub struct BranchesPage {
    form: SettingForm,
    typed: String,
    /// Why the last setting was refused.
    pub refusal: Option<String>,
}

impl BranchesPage {
    pub fn show(&mut self, ui: &mut Ui, findings: &Findings, selected: Option<UnitId>) -> Option<Wish> {
        let mut wish = None;
        ui.heading("Branches");
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            wish = self.form(ui, findings, selected);
            ui.separator();
            for (index, branch) in findings.branches.iter().enumerate() {
                let from = branch.fork().map(|turn| format!(", from turn {turn}")).unwrap_or_default();
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
                if ui.radio(index == findings.branch, format!("{}{from}", branch.name())).clicked() {
                    wish = Some(Wish::Switch(index));
                }
                let [red, blue] = branch.strengths().last().map_or([0; 2], |&(_, alive)| alive);
                let end = branch.outcome().map_or("Not over yet".into(), |outcome| outcome.to_string());
                let end = end.trim_end_matches('.');
                let state = format!("{end}. Turn {}: {red} red and {blue} blue.", branch.reached());
                ui.label(RichText::new(state).small().weak());
            }
            ui.add_space(4.0);
            plot::strengths(ui, findings, 190.0);
            let [used, allowed] = findings.megabytes;
            ui.label(RichText::new(format!("History takes {used} MB of {allowed}.")).small().weak());
        });
        wish
    }

    fn form(&mut self, ui: &mut Ui, findings: &Findings, selected: Option<UnitId>) -> Option<Wish> {
        ui.label("Go back and give an officer another order, or change a value:");
        if let Some(setting) = self.form.show(ui, &findings.scenario, selected) {
            (self.typed, self.refusal) = (setting.to_string(), None);
        }
        let field = TextEdit::singleline(&mut self.typed)
            .hint_text("Or type it, as for --set: red.lag=10")
            .desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("KEY=VALUE");
        if field.changed() {
            self.refusal = None;
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let has_text = !self.typed.trim().is_empty();
        let button = ui.add_enabled(has_text, Button::new(format!("Branch from turn {}", findings.turn)));
        let mut wish = None;
        if button.clicked() || is_entered && has_text {
            match self.typed.trim().parse::<Setting>() {
                Ok(setting) => (wish, self.refusal) = (Some(Wish::Set(setting)), None),
                Err(error) => self.refusal = Some(error.to_string()),
            }
        }
        if let Some(refusal) = &self.refusal {
            ui.colored_label(ui.visuals().error_fg_color, refusal);
        }
        wish
    }
}
