//! The buttons along the top.

use ares_view::Quality;
use egui::{Button, ComboBox, Label, RichText, Ui, vec2};

use super::{action::Action, app::Player};

impl Player {
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            self.scenario_menu(ui);
            ui.separator();
            self.buttons(ui, &[Action::PlayOrPause, Action::Step, Action::Slower]);
            ui.add_sized(vec2(32.0, 22.0), Label::new(RichText::new(self.speed.to_string()).strong()));
            self.buttons(ui, &[Action::Faster]);
            ui.separator();
            self.buttons(ui, &[Action::SwitchView, Action::Chain]);
            ui.menu_button("Camera", |ui| {
                self.buttons(
                    ui,
                    &[Action::WholeMap, Action::ToTheFight, Action::Follow, Action::Eyes, Action::FullScreen],
                );
            });
            ui.menu_button("Show", |ui| self.show_menu(ui));
            self.buttons(ui, &[Action::Mute]);
            ui.separator();
            self.buttons(ui, &[Action::Dump, Action::Restart, Action::Quit]);
        });
    }

    fn scenario_menu(&mut self, ui: &mut Ui) {
        let label = ui.label("Scenario");
        let current = self.fight.scenario.clone();
        let mut chosen = None;
        let menu = ComboBox::from_id_salt("scenario")
            .selected_text(current.label())
            .width(170.0)
            .height(480.0)
            .truncate();
        ui.allocate_ui(vec2(170.0, 22.0), |ui| {
            let shown = menu.show_ui(ui, |ui| {
                for scenario in &self.scenarios {
                    let entry = ui.selectable_label(scenario.id() == current.id(), scenario.label());
                    if entry.clicked() {
                        chosen = Some(scenario.clone());
                    }
                    if !scenario.description().is_empty() {
                        entry.on_hover_text(super::sidebar::flowed(scenario.description()));
                    }
                }
                ui.separator();
                self.buttons(ui, &[Action::NextSeed]);
            });
            shown.response.labelled_by(label.id);
        });
        if let Some(scenario) = chosen.filter(|scenario| scenario.id() != current.id()) {
            self.start(ui.ctx(), scenario, self.fight.seed);
        }
    }

    fn show_menu(&mut self, ui: &mut Ui) {
        use Action::*;
        self.buttons(ui, &[Belief, Ties, Sight, Positions, Messages]);
        ui.separator();
        self.buttons(ui, &[Orders, StaffGrid, Minimap, Legend, Blood, Wireframe]);
        ui.separator();
        ui.weak("Quality of the battle view");
        ui.horizontal(|ui| {
            for &quality in Quality::ALL {
                ui.selectable_value(&mut self.stage.battle.look.quality, quality, quality.name());
            }
        });
        ui.separator();
        ui.weak("Theme");
        let before = ui.options(|options| options.theme_preference);
        ui.horizontal(|ui| {
            use egui::ThemePreference::{Dark, Light, System};
            for (theme, name) in [(System, "System"), (Light, "Light"), (Dark, "Dark")] {
                if ui.selectable_label(theme == before, name).clicked() {
                    ui.set_theme(theme);
                }
            }
        });
    }

    /// A labelled button for each action, with its key.
    pub(super) fn buttons(&mut self, ui: &mut Ui, actions: &[Action]) {
        for &action in actions {
            let is_pause = action == Action::PlayOrPause && self.playing;
            let mut button = Button::new(if is_pause { "Pause" } else { action.label() })
                .shortcut_text(RichText::new(action.key_name()).small())
                .wrap_mode(egui::TextWrapMode::Extend)
                .selected(self.is_on(action));
            if action == Action::PlayOrPause {
                button = button.min_size(vec2(92.0, 0.0));
            }
            if ui.add_enabled(self.can(action), button).on_hover_text(action.hint()).clicked() {
                self.act(ui.ctx(), action);
            }
        }
    }
}
