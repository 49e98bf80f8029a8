//! How many of each side are alive: now, and over the whole battle.

use ares_model::Side;
use ares_view::theme;
use egui::{Label, Rect, RichText, Sense, Ui, vec2};
use egui_plot::{GridInput, Line, Plot, uniform_grid_spacer};

use super::moment::{Moment, Reckoning};

pub fn title(side: Side) -> &'static str {
    ["Red", "Blue"][side.index()]
}

/// A bar for each side that has an army.
pub fn bars(ui: &mut Ui, moment: &Moment) {
    for &side in Side::ALL {
        let all = moment.mustered(side);
        if all == 0 {
            continue;
        }
        let alive = moment.alive(side);
        let colour = theme::side_text_colour(side, ui.visuals());
        ui.label(RichText::new(format!("{}: {alive} of {all} alive", title(side))).color(colour));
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
        ui.colored_label(theme::side_text_colour(side, ui.visuals()), format!("{}: {text}", title(side)));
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

/// The least of 1, 2, 5, 10, 20 and so on that cuts an axis into at most five parts.
fn round_steps(axis: GridInput) -> [f64; 3] {
    let least = ((axis.bounds.1 - axis.bounds.0) / 5.0).max(1.0);
    let decade = 10.0_f64.powf(least.log10().floor());
    let times = [1.0, 2.0, 5.0].into_iter().find(|times| times * decade >= least).unwrap_or(10.0);
    [times * decade; 3]
}

pub fn plot(ui: &mut Ui, moment: &Moment, height: f32) {
    let colours = [Side::Red, Side::Blue].map(|side| theme::side_text_colour(side, ui.visuals()));
    let plot =
        Plot::new("strengths").height(height).include_y(0.0).x_axis_label("turn").y_axis_label("alive");
    let plot = plot
        .x_grid_spacer(uniform_grid_spacer(round_steps))
        .y_grid_spacer(uniform_grid_spacer(round_steps))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    let shown = plot.show(ui, |plot| {
        for &side in Side::ALL {
            let mut points: Vec<[f64; 2]> = Vec::new();
            for &(turn, alive) in &moment.strengths {
                // Strength holds until the turn on which it drops.
                points.extend(points.last().map(|&[_, before]| [turn.0.into(), before]));
                points.push([turn.0.into(), alive[side.index()].into()]);
            }

            points.dedup();
            // As a band, each step would be smeared over the level stretch beside it.
            plot.line(
                Line::new(title(side), points).color(colours[side.index()]).width(2.0).allow_band(false),
            );
        }
    });
    shown.response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Image, true, "Strength of both sides over time")
    });
}
