//! The menus, the row of editors with the Scenario drop-down, and the status bar.

use egui::{Align, Button, ComboBox, Label, Layout, MenuBar, RichText, Ui};

use super::Studio;
use crate::{
    command::{Command, Requests, Workspace},
    edits::{counted, label_of, library},
    widgets,
};

impl Studio {
    pub(super) fn menu_bar(&mut self, ui: &mut Ui, requests: &mut Requests) {
        let has_scenario = self.editor.scenario().is_some();
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            ui.menu_button("File", |ui| self.file_menu(ui, requests));
            ui.menu_button("Edit", |ui| self.edit_menu(ui, requests));
            ui.menu_button("Scenario", |ui| {
                use Command::*;
                items(ui, [NewScenario, Generate, ImportMap], true, requests);
                ui.separator();
                items(
                    ui,
                    [DuplicateScenario, RenameScenario, ResizeScenario, DeleteScenario],
                    has_scenario,
                    requests,
                );
                ui.separator();
                items(ui, [Start, Play, TestScenario], has_scenario, requests);
            });
            ui.menu_button("View", |ui| {
                items(
                    ui,
                    [Command::FitMap, Command::FindSelection, Command::ChooseTracing],
                    has_scenario,
                    requests,
                );
                ui.separator();
                egui::gui_zoom::zoom_menu_buttons(ui);
                ui.separator();
                for (theme, name) in [
                    (egui::ThemePreference::Light, "Light"),
                    (egui::ThemePreference::Dark, "Dark"),
                    (egui::ThemePreference::System, "As the Desktop"),
                ] {
                    if ui.radio(ui.ctx().options(|options| options.theme_preference) == theme, name).clicked()
                    {
                        ui.ctx().set_theme(theme);
                    }
                }
            });
            ui.menu_button("Help", |ui| {
                items(ui, [Command::Tutorial, Command::Manual, Command::Help], true, requests)
            });
        });
    }

    fn file_menu(&mut self, ui: &mut Ui, requests: &mut Requests) {
        items(ui, [Command::NewFile, Command::Browse], true, requests);
        ui.add_enabled_ui(!self.files.preferences.recent.is_empty(), |ui| {
            ui.menu_button("Open Recent", |ui| {
                for path in &self.files.preferences.recent {
                    if ui
                        .add(Button::new(path.display().to_string()).wrap_mode(egui::TextWrapMode::Extend))
                        .clicked()
                    {
                        requests.push(Command::Open(path.clone()));
                    }
                }
            })
        });
        items(ui, [Command::OpenSamples, Command::OpenMissions, Command::ChooseLesson], true, requests);
        ui.separator();
        items(ui, [Command::Save, Command::SaveAs], true, requests);
        ui.separator();
        Command::ImportLibrary.menu_item(ui, true, requests);
        let stock = library::KINDS.iter().flat_map(|kind| library::items(self.editor.document(), kind));
        let stock: Vec<_> = stock.map(|(path, _)| path).collect();
        let has_stock = !stock.is_empty();
        Command::Export(stock).menu_item(ui, has_stock, requests);
        ui.separator();
        if !crate::host::IS_A_BROWSER {
            ui.checkbox(&mut self.files.preferences.own_dialogs, "Choose Files in This Window")
                .on_hover_text("Use Studio's own file chooser in place of the desktop's.");
        }
        Command::Quit.menu_item(ui, true, requests);
    }

    fn edit_menu(&mut self, ui: &mut Ui, requests: &mut Requests) {
        let history = self.editor.history();
        for (command, step) in
            [(Command::Undo, history.undoable().next()), (Command::Redo, history.redoable().next())]
        {
            let label = format!("{} {}", command.label(), step.unwrap_or_default());
            if ui
                .add_enabled(
                    step.is_some(),
                    Button::new(label.trim()).shortcut_text(command.key_text(ui.ctx())),
                )
                .clicked()
            {
                requests.push(command);
            }
        }
        ui.add_enabled_ui(history.undoable().next().is_some(), |ui| {
            ui.menu_button("Go Back to Before", |ui| {
                for (steps, name) in (1..).zip(history.undoable().take(20)) {
                    if ui.button(name).clicked() {
                        requests.extend(std::iter::repeat_n(Command::Undo, steps));
                    }
                }
            })
        });
        ui.separator();
        crate::map::selection_menu(ui, &self.editor, requests);
    }

    pub(super) fn tool_bar(&mut self, ui: &mut Ui, requests: &mut Requests) {
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 26.0;
            for workspace in Workspace::ALL {
                let command = Command::Show(workspace);
                let tab = Button::selectable(
                    self.workspace == workspace,
                    RichText::new(command.label()).size(15.0),
                );
                if ui.add(tab).on_hover_text(command.key_text(ui.ctx())).clicked() {
                    requests.push(command);
                }
            }
            ui.separator();
            self.scenario_drop_down(ui, requests);
            let start = widgets::go_button("Start Scenario (F5)");
            let start = ui.add_enabled(self.editor.scenario().is_some(), start);
            if start.on_hover_text("Fight it in the Player, as it is now, saved or not.").clicked() {
                requests.push(Command::Start);
            }
            let play = ui.add_enabled(self.editor.scenario().is_some(), egui::Button::new("Play"));
            if play.on_hover_text("Command one side of it yourself (Shift+F5).").clicked() {
                requests.push(Command::Play);
            }
            if ui.available_width() < 120.0 {
                return;
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let history = self.editor.history();
                for (command, step) in
                    [(Command::Redo, history.redoable().next()), (Command::Undo, history.undoable().next())]
                {
                    let button = ui.add_enabled(step.is_some(), Button::new(command.label()));
                    if button
                        .on_hover_text(format!(
                            "{} ({})",
                            step.unwrap_or_default(),
                            command.key_text(ui.ctx())
                        ))
                        .clicked()
                    {
                        requests.push(command);
                    }
                }
            });
        });
        ui.add_space(3.0);
    }

    fn scenario_drop_down(&mut self, ui: &mut Ui, requests: &mut Requests) {
        let label = ui.label("Scenario");
        let mut chosen = self.editor.scenario_index();
        let width = (ui.available_width() - 160.0).clamp(100.0, 220.0);
        let list = ComboBox::from_id_salt("scenario").width(width).height(480.0).truncate();
        let list = list.selected_text(self.editor.scenario().map_or("none", label_of));
        ui.scope(|ui| {
            ui.set_max_width(width);
            let list = list.show_ui(ui, |ui| {
                for (index, (_, scenario)) in self.editor.document().scenarios().enumerate() {
                    ui.selectable_value(&mut chosen, index, label_of(scenario));
                }
                ui.separator();
                for command in [Command::NewScenario, Command::Generate] {
                    if ui.selectable_label(false, command.label()).clicked() {
                        requests.push(command);
                    }
                }
            });
            list.response.labelled_by(label.id);
        });
        self.editor.show_scenario(chosen);
    }

    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        self.notice.take_if(|(_, until)| ui.input(|input| input.time) >= *until - 0.1);
        ui.horizontal(|ui| {
            self.problems.summary(ui);
            ui.separator();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.workspace != Workspace::Bench {
                    self.bench.status(ui);
                }
                if self.launcher.running() > 0 {
                    ui.weak(format!("{} open", counted(self.launcher.running(), "Player")));
                }
                if self.workspace == Workspace::Scenario {
                    ui.label(self.map.under_pointer(&self.editor));
                }
                let text = match (&self.notice, self.files.recovery_failure()) {
                    (Some((notice, _)), _) => RichText::new(notice).strong(),
                    (None, Some(failure)) => RichText::new(failure).color(ui.visuals().warn_fg_color),
                    (None, None) => RichText::new(widgets::with_own_keys(ui.ctx(), self.hint())).weak(),
                };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(text).truncate())
                });
            });
        });
    }

    fn hint(&self) -> &'static str {
        match self.workspace {
            Workspace::Scenario => self.map.hint(),
            Workspace::Mission => crate::mission::HINT,
            Workspace::Agents => crate::agents::HINT,
            Workspace::Formations => crate::formations::HINT,
            Workspace::Tactics => crate::tactics::HINT,
            Workspace::Arms => crate::arms::HINT,
            Workspace::Bench => crate::bench::HINT,
        }
    }
}

fn items<const N: usize>(ui: &mut Ui, commands: [Command; N], enabled: bool, requests: &mut Requests) {
    commands.into_iter().for_each(|command| command.menu_item(ui, enabled, requests));
}
