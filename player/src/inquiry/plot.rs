//! The strength of both sides over the whole of a branch, beside the original's.

use ares_model::{Scenario, Side, Turn};
use ares_trace::Branch;
use ares_view::theme;
use egui::{RichText, Role, Ui, WidgetInfo};
use egui_plot::{GridInput, Line, LineStyle, Plot, VLine, uniform_grid_spacer};

use super::findings::Findings;

/// Turns and men. Strength holds until the turn on which it drops.
pub(super) fn steps(branch: &Branch, side: Side) -> Vec<[f64; 2]> {
    let mut points: Vec<[f64; 2]> = Vec::new();
    for &(turn, alive) in branch.strengths() {
        points.extend(points.last().map(|&[_, before]| [turn.0.into(), before]));
        points.push([turn.0.into(), alive[side.index()].into()]);
    }
    points.extend(points.last().map(|&[_, last]| [branch.reached().0.into(), last]));
    points.dedup();
    points
}

/// The least of 1, 2, 5, 10, 20 and so on that cuts a span into at most so many parts.
pub(super) fn round_step(span: f64, parts: f64) -> f64 {
    let least = (span / parts).max(1.0);
    let decade = 10.0_f64.powf(least.log10().floor());
    decade * [1.0, 2.0, 5.0].into_iter().find(|times| times * decade >= least).unwrap_or(10.0)
}

/// Like [`round_step`] for turns, but in a mission of a round time on the clock.
pub(super) fn time_step(span: f64, parts: f64, scenario: &Scenario) -> f64 {
    const A_MINUTE: f64 = 600.0;
    match scenario.is_a_mission() {
        true => [10.0, 20.0, 50.0, 100.0, 150.0, 300.0]
            .into_iter()
            .find(|step| step * parts >= span)
            .unwrap_or(A_MINUTE * round_step(span / A_MINUTE, parts)),
        false => round_step(span, parts),
    }
}

pub fn strengths(ui: &mut Ui, findings: &Findings, height: f32) {
    let visuals = ui.visuals().clone();
    let spacer =
        || uniform_grid_spacer(|axis: GridInput| [round_step(axis.bounds.1 - axis.bounds.0, 5.0); 3]);
    let plot = Plot::new("strengths")
        .height(height)
        .include_y(0.0)
        .x_axis_label(if findings.scenario.is_a_mission() { "time" } else { "turn" })
        .y_axis_label("alive");
    let plot = plot
        .x_grid_spacer(uniform_grid_spacer(|axis: GridInput| {
            [time_step(axis.bounds.1 - axis.bounds.0, 5.0, &findings.scenario); 3]
        }))
        .x_axis_formatter(|mark, _| super::widgets::stamp(Turn(mark.value as u32), &findings.scenario))
        .y_grid_spacer(spacer())
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    let fork = findings.branch().fork();
    let shown = plot.show(ui, |plot| {
        for side in findings.scenario.armies().iter().map(|army| army.side) {
            // As a band, each step would be smeared over the level stretch beside it.
            let line = |branch: &Branch| {
                Line::new(format!("{side}, {}", branch.name()), steps(branch, side)).allow_band(false)
            };
            let colour = theme::side_text_colour(side, &visuals);
            if fork.is_some() {
                let original = line(&findings.branches[0]).color(colour.gamma_multiply(0.7));
                plot.line(original.width(1.2).style(LineStyle::dashed_dense()));
            }
            plot.line(line(findings.branch()).color(colour).width(2.0));
        }
        if let Some(fork) = fork {
            plot.vline(VLine::new("the branch starts", fork.0).color(visuals.weak_text_color()));
        }
    });
    shown.response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Strength of both sides over time"));
    if fork.is_some() {
        ui.label(RichText::new("Solid: this branch. Dashed: the original.").small().weak());
    }
}
