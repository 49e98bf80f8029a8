//! The line at the foot of the window.

use egui::{Label, RichText, Ui};

use super::{protocol::Request, runner::Runner, stage::View};

/// How far a replay has got, or else the last `notice`, or else how to move about the `view`.
pub fn show(runner: &Runner, notice: Option<&Result<String, String>>, view: View, ui: &mut Ui) {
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
        None if view == View::Battle => RichText::new(
            "Drag or use the arrows to pan, scroll to zoom, drag with the right button to turn.",
        )
        .weak(),
        None => RichText::new(
            "Drag or use the arrows to pan, scroll to zoom. Men merge into squads as you zoom out.",
        )
        .weak(),
    };
    ui.horizontal(|ui| ui.add(Label::new(text).truncate()));
}
