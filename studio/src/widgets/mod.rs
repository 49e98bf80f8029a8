//! Small pieces that many panels use.

pub mod field;
pub mod form;
mod give;
pub mod sentence;
pub mod shelf;
pub mod template_form;
pub mod timing;

use ares_model::Side;
pub use ares_player::shell::widgets::*;
use ares_view::theme;
use egui::{Button, Context, Id, RichText, Ui};

/// Asks until it is answered. Escape gives the last answer.
pub fn question(context: &Context, title: &str, text: &str, answers: &[&str]) -> Option<usize> {
    let answer = dialog(context, title, |ui| {
        ui.label(text);
        choices_or_enter(ui, answers)
    });
    answer.unwrap_or(Some(answers.len() - 1))
}

/// Shows how far work has come. True when the user cancels it.
pub fn progress(context: &Context, text: &str, share: f32) -> bool {
    let cancelled = dialog(context, "One moment", |ui| {
        progress_bar(ui, text, share);
        choices(ui, &["Cancel"]).is_some()
    });
    cancelled.unwrap_or(true)
}

pub fn progress_bar(ui: &mut Ui, text: &str, share: f32) {
    ui.add(egui::Label::new(text).truncate());
    ui.add(egui::ProgressBar::new(share).show_percentage());
    // Drawing at the full rate would take processor time from the work.
    ui.ctx().request_repaint_after(std::time::Duration::from_millis(100));
}

/// Such as "40 s" or "3 min".
pub fn duration(seconds: f32) -> String {
    if seconds < 90.0 { format!("{seconds:.0} s") } else { format!("{:.0} min", seconds / 60.0) }
}

/// A small triangle that points in a direction.
pub fn pointer(ui: &Ui, centre: egui::Pos2, toward: egui::Vec2) {
    let corners = [(3.5, 0.0), (-2.5, 4.0), (-2.5, -4.0)]
        .map(|(along, across)| centre + toward * along - toward.rot90() * across);
    ui.painter().add(egui::Shape::convex_polygon(
        corners.to_vec(),
        ui.visuals().text_color(),
        egui::Stroke::NONE,
    ));
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title).strong());
}

/// A row of words, of which one is chosen.
pub fn segments<T: PartialEq + Copy>(ui: &mut Ui, chosen: &mut T, options: &[(T, &str)]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = if ui.available_width() < 220.0 { 4.0 } else { 8.0 };
        for &(option, label) in options {
            if ui.add(Button::new(label).selected(*chosen == option)).clicked() {
                *chosen = option;
            }
        }
    });
}

/// A button that opens a list of check boxes, which stays open while they are ticked.
pub fn checklist(ui: &mut Ui, title: &str, boxes: impl FnOnce(&mut Ui)) {
    let list =
        egui::Popup::menu(&ui.button(title)).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    list.show(|ui| egui::ScrollArea::vertical().max_height(400.0).show(ui, boxes));
}

pub fn side_text(ui: &Ui, side: Side, text: impl Into<String>) -> RichText {
    RichText::new(text).color(theme::side_text_colour(side, ui.visuals()))
}

/// A slider under its name, which fits a narrow panel.
pub fn slider<N: egui::emath::Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: std::ops::RangeInclusive<N>,
) {
    let label = ui.label(name);
    ui.spacing_mut().slider_width = (ui.available_width() - 64.0).clamp(40.0, 220.0);
    ui.add(egui::Slider::new(value, range)).labelled_by(label.id);
}

/// Keeps a widget's text for its next frame, and no longer.
fn keep_text(ui: &Ui, id: Id, text: String) {
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| data.insert_temp(id, (pass, text)));
}

fn kept_text(ui: &Ui, id: Id) -> Option<String> {
    let (pass, text) = ui.data_mut(|data| data.remove_temp::<(u64, String)>(id))?;
    (pass + 1 >= ui.ctx().cumulative_pass_nr()).then_some(text)
}

/// What the file calls a trigger, which fires, Studio calls an event, which happens. What is quoted is the author's.
pub fn in_studios_words(message: &str) -> String {
    let reworded = |(part, text): (usize, &str)| match part % 2 {
        0 => text
            .replace("a trigger", "an event")
            .replace("trigger", "event")
            .replace("can never fire:", "can never happen:"),
        _ => text.to_owned(),
    };
    let is_about_one = message.contains("trigger");
    if is_about_one {
        message.split_inclusive(['"', '`']).enumerate().map(reworded).collect()
    } else {
        message.to_owned()
    }
}
