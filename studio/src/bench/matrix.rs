//! Two factors against each other, such as each tactic against each defending formation.

use ares_lab::Trial;
use ares_view::theme;
use egui::{Align, Button, CursorIcon, Grid, Label, Layout, RichText, ScrollArea, Ui, vec2};

use super::{digest::Digest, question::Question, verdict};
use crate::widgets::section;

const NAMES: f32 = 130.0;
const CELL_HEIGHT: f32 = 28.0;
const GAP: f32 = 3.0;

/// Gives the battle that was clicked.
pub fn ui(ui: &mut Ui, question: &Question, digest: &Digest) -> Option<Trial> {
    let [(down, rows), (across, columns)] = &question.factors[..] else { return None };
    if question.plan.samples.is_some() {
        return None;
    }
    section(ui, &format!("{}'s win rate. Down: {down}. Across: {across}.", digest.summary.side.title()));
    let width = ((ui.available_width() - NAMES - 70.0) / columns.len() as f32 - GAP).clamp(84.0, 130.0);
    let mut clicked = None;
    ScrollArea::horizontal().id_salt("matrix").show(ui, |ui| {
        Grid::new("matrix").spacing([GAP; 2]).show(ui, |ui| {
            ui.label("");
            for column in columns {
                ui.add_sized([width, 20.0], Label::new(&column.name).truncate());
            }
            ui.add_sized([50.0, 20.0], Label::new(RichText::new("Mean").weak()));
            ui.end_row();
            for (place, row) in rows.iter().enumerate() {
                ui.allocate_ui_with_layout(
                    vec2(NAMES, CELL_HEIGHT),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        ui.set_min_width(NAMES);
                        ui.add(Label::new(&row.name).truncate())
                    },
                );
                let variations = place * columns.len()..(place + 1) * columns.len();
                for variation in variations.clone() {
                    clicked = clicked.or(cell(ui, question, digest, variation, width));
                }
                let sum: f64 = variations.map(|variation| digest.win_rate(variation).value).sum();
                let mean = RichText::new(format!("{:.0}%", 100.0 * sum / columns.len() as f64)).strong();
                ui.add_sized([50.0, CELL_HEIGHT], Label::new(mean));
                ui.end_row();
            }
        })
    });
    clicked
}

fn cell(ui: &mut Ui, question: &Question, digest: &Digest, variation: usize, width: f32) -> Option<Trial> {
    let Some(spread) = &digest.spreads[variation] else {
        ui.add_sized([width, CELL_HEIGHT], Label::new("…"));
        return None;
    };
    let (rate, visuals) = (digest.win_rate(variation), ui.visuals());
    let depth = rate.value as f32 * if visuals.dark_mode { 0.85 } else { 0.7 };
    let fill = visuals.extreme_bg_color.lerp_to_gamma(theme::side_colour(digest.summary.side), depth);
    let ink = visuals.strong_text_color();
    let text = (
        RichText::new(verdict::percent(rate)).color(ink).size(14.0),
        RichText::new(verdict::interval(rate)).color(ink.gamma_multiply(0.75)).small(),
    );
    let response = ui.add_sized([width, CELL_HEIGHT], Button::new(text).fill(fill));
    let response = response
        .accessible_name(format!("{}: {}", question.name_of(variation), verdict::percent(rate)))
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_ui(|ui| drop(ui.label(verdict::about_a_variation(question, digest, variation))));
    response.clicked().then_some(spread.typical.trial)
}
