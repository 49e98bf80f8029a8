//! How many of each side are alive.

use ares_view::theme;
use egui::{Label, Rect, RichText, Sense, Ui, vec2};

use super::moment::Reckoning;
use crate::inquiry::Findings;

/// A bar for each side that has an army.
pub fn bars(ui: &mut Ui, findings: &Findings) {
    let strengths = findings.branch().strengths();
    let now = strengths.partition_point(|&(turn, _)| turn <= findings.turn) - 1;
    for side in findings.scenario.armies().iter().map(|army| army.side) {
        let [all, alive] = [0, now].map(|change| strengths[change].1[side.index()]);
        let colour = theme::side_text_colour(side, ui.visuals());
        ui.label(
            RichText::new(format!("{}: {alive} of {all} alive", findings.scenario.wording().side(side)))
                .color(colour),
        );
        bar(ui, alive as f32 / all as f32, theme::side_colour(side));
    }
}

/// The strengths as one man knows them.
pub fn reckoned(ui: &mut Ui, reckoning: &Reckoning) {
    let Reckoning { name, side, own, enemies } = reckoning;
    ui.add(Label::new(format!("As {name} believes it")).truncate());
    for (side, text) in
        [(*side, format!("{own} in his command")), (side.enemy(), format!("{enemies} that he knows of"))]
    {
        ui.colored_label(theme::side_text_colour(side, ui.visuals()), format!("{}: {text}", side.title()));
    }
}

pub fn bar(ui: &mut Ui, share: f32, colour: egui::Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 5.0), Sense::hover());
    ui.painter().rect_filled(rect, 2.0, ui.visuals().widgets.inactive.bg_fill);
    ui.painter().rect_filled(
        Rect::from_min_size(rect.min, vec2(rect.width() * share, rect.height())),
        2.0,
        colour,
    );
}
