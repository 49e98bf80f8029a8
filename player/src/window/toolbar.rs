//! The buttons along the top.

use std::sync::Arc;

use ares_model::Scenario;
use ares_view::Quality;
use egui::{ComboBox, Label, RichText, Ui, vec2};

use super::{
    action::Action,
    controls::buttons,
    session::{Departure, Session},
};

/// The user may change to any of the `scenarios`.
pub fn show(session: &mut Session, scenarios: &[Arc<Scenario>], ui: &mut Ui) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        scenario_menu(session, scenarios, ui);
        ui.separator();
        buttons(session, ui, &[Action::PlayOrPause, Action::Step, Action::Slower]);
        ui.add_sized(vec2(32.0, 22.0), Label::new(RichText::new(session.speed.to_string()).strong()));
        buttons(session, ui, &[Action::Faster]);
        ui.separator();
        buttons(session, ui, &[Action::SwitchView, Action::Chain]);
        ui.menu_button("Camera", |ui| {
            buttons(
                session,
                ui,
                &[Action::WholeMap, Action::ToTheFight, Action::Follow, Action::Eyes, Action::FullScreen],
            );
        });
        ui.menu_button("Show", |ui| show_menu(session, ui));
        buttons(session, ui, &[Action::Mute]);
        ui.separator();
        ui.menu_button("Tools", |ui| {
            buttons(session, ui, &[Action::Breakpoints, Action::Dump, Action::NextSeed, Action::Wireframe]);
            if crate::shell::host::IS_A_BROWSER {
                buttons(session, ui, &[Action::Link]);
            }
            ui.weak(format!("The seed is {}.", session.fight.seed));
        });
        buttons(session, ui, &[Action::Restart, Action::Quit]);
    });
}

fn scenario_menu(session: &mut Session, scenarios: &[Arc<Scenario>], ui: &mut Ui) {
    let label = ui.label("Scenario");
    let current = session.fight.scenario.clone();
    let mut chosen = None;
    let menu = ComboBox::from_id_salt("scenario")
        .selected_text(current.label())
        .width(170.0)
        .height(480.0)
        .truncate();
    ui.allocate_ui(vec2(170.0, 22.0), |ui| {
        let shown = menu.show_ui(ui, |ui| {
            for scenario in scenarios {
                let entry = ui.selectable_label(scenario.id() == current.id(), scenario.label());
                if entry.clicked() {
                    chosen = Some(scenario.clone());
                }
                if !scenario.description().is_empty() {
                    entry.on_hover_text(scenario.description());
                }
            }
            ui.separator();
            buttons(session, ui, &[Action::StartScreen]);
        });
        shown.response.labelled_by(label.id);
    });
    if let Some(scenario) = chosen.filter(|scenario| scenario.id() != current.id()) {
        session.ask_to_depart(ui.ctx(), Departure::Start(scenario, session.fight.seed));
    }
}

fn show_menu(session: &mut Session, ui: &mut Ui) {
    use Action::*;
    buttons(session, ui, &[Belief, Ties, Sight, Positions, Messages]);
    ui.separator();
    buttons(session, ui, &[Orders, StaffGrid, Areas, Minimap, Legend, Blood]);
    ui.separator();
    looks(session, ui);
}

pub fn looks(session: &mut Session, ui: &mut Ui) {
    ui.weak("Quality of the battle view");
    ui.horizontal(|ui| {
        for &quality in Quality::ALL {
            ui.selectable_value(&mut session.stage.battle.look.quality, quality, quality.name());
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
