//! With several things varied: what each is worth, and which depend on each other.

use ares_lab::{Influence, Shift};
use ares_view::theme;
use egui::{Grid, Label, Rect, RichText, Sense, Ui, vec2};

use super::{digest::Digest, question::Question};
use crate::widgets::section;

const BAR: f32 = 150.0;

pub fn ui(ui: &mut Ui, question: &Question, digest: &Digest) {
    let summary = &digest.summary;
    if summary.influences.is_empty() {
        return;
    }
    section(
        ui,
        &format!(
            "What each is worth to {}'s win rate, from its worst value to its best",
            summary.side.title()
        ),
    );
    Grid::new("influences").spacing([12.0, 2.0]).min_row_height(20.0).num_columns(4).show(ui, |ui| {
        for influence in &summary.influences {
            ui.label(question.title_of(&influence.key));
            bar(ui, influence.shift, theme::side_text_colour(summary.side, ui.visuals()));
            let points = RichText::new(format!("{:.0} points", 100.0 * influence.shift.difference.value));
            ui.label(if influence.shift.more_than_chance { points.strong() } else { points.weak() });
            ui.add(Label::new(ends(question, influence)).truncate());
            ui.end_row();
        }
    });
    let mut real = summary.interactions.iter().filter(|it| it.shift.more_than_chance).peekable();
    if real.peek().is_none() && !summary.interactions.is_empty() {
        ui.weak("None depends on another by more than chance.");
    }
    for it in real {
        let name = |key, value| question.name_of_value(key, value);
        ui.label(format!(
            "The effect of {} depends on {}: going from {} to {} gives {:+.0} points with {}, and {:+.0} with {}.",
            question.title_of(&it.key),
            question.title_of(&it.other_key),
            name(&it.key, &it.change[0]),
            name(&it.key, &it.change[1]),
            100.0 * it.gains[0],
            name(&it.other_key, &it.at[0]),
            100.0 * it.gains[1],
            name(&it.other_key, &it.at[1]),
        ));
    }
}

fn ends(question: &Question, influence: &Influence) -> RichText {
    let [best, worst] = [influence.best, influence.worst].map(|place| {
        let level = &influence.levels[place];
        format!("{} ({:.0}%)", question.name_of_value(&influence.key, &level.value), 100.0 * level.win_rate)
    });
    match influence.shift.more_than_chance {
        true => RichText::new(format!("best {best}, worst {worst}")),
        false => RichText::new(format!("could be chance: best {best}, worst {worst}")).weak(),
    }
}

/// From 0 to 100 points, with the interval as a line.
fn bar(ui: &mut Ui, shift: Shift, colour: egui::Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(BAR, 14.0), Sense::hover());
    let x = |share: f64| rect.left() + BAR * share.clamp(0.0, 1.0) as f32;
    let colour = if shift.more_than_chance { colour } else { ui.visuals().weak_text_color() };
    ui.painter().rect_filled(rect, 2.0, ui.visuals().extreme_bg_color);
    let filled = Rect::from_x_y_ranges(rect.left()..=x(shift.difference.value), rect.y_range());
    ui.painter().rect_filled(filled, 2.0, colour.gamma_multiply(0.45));
    ui.painter().hline(x(shift.difference.low)..=x(shift.difference.high), rect.center().y, (1.5, colour));
}
