//! The line at the foot of the window.

use egui::{Label, RichText, Ui};

use super::{protocol::Request, runner::Runner};

/// How far a replay has got, or else the last `notice`, or else the `hint`.
pub fn show(runner: &Runner, notice: Option<&Result<String, String>>, hint: &str, ui: &mut Ui) {
    if let Some([at, goal]) = runner.progress() {
        ui.horizontal(|ui| {
            ui.strong(format!("Replaying turn {at}, on the way to {goal}."));
            if ui.small_button("Stop").clicked() {
                runner.send(Request::Stop);
            }
        });
        return;
    }
    let text = match notice {
        Some(Ok(notice)) => RichText::new(notice).strong(),
        Some(Err(problem)) => RichText::new(problem).color(ui.visuals().error_fg_color),
        None => RichText::new(hint).weak(),
    };
    ui.horizontal(|ui| ui.add(Label::new(text).truncate()));
}
