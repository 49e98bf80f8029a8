//! The mission in the window: the objectives and the score, the briefings, what triggers say, and the result.

use ares_model::{ObjectiveId, Points, Scenario, Side, Wording};
use ares_view::theme;
use egui::{Align2, Area, CollapsingHeader, Frame, Grid, Id, Label, Rect, RichText, Ui, vec2};

use super::moment::{Moment, Progress};

/// The turns for which a trigger's words stay over the view.
const SHOWN: u32 = 80;
/// The objectives and the sayings that are listed.
const MOST_LISTED: usize = 30;

pub fn in_colour(ui: &Ui, side: Option<Side>, text: impl Into<String>) -> RichText {
    RichText::new(text)
        .color(side.map_or(ui.visuals().text_color(), |side| theme::side_text_colour(side, ui.visuals())))
}

/// One line, where there is a score.
pub fn score(ui: &mut Ui, moment: &Moment) {
    let Some(scores) = moment.progress.scores else { return };
    ui.horizontal(|ui| {
        ui.label("Score");
        ui.label(in_colour(ui, Some(Side::Red), scores[0].total().to_string()).size(16.0));
        ui.weak("to");
        ui.label(in_colour(ui, Some(Side::Blue), scores[1].total().to_string()).size(16.0));
    });
}

pub fn page(ui: &mut Ui, scenario: &Scenario, moment: &Moment) {
    let (progress, words) = (&moment.progress, scenario.wording());
    if scenario.has_a_score() && !progress.banners.is_empty() {
        ui.add_space(4.0);
        ui.strong("Objectives");
        objectives(ui, scenario, moment);
    }
    if !progress.sayings.is_empty() {
        ui.add_space(4.0);
        ui.strong("Messages");
    }
    for (turn, text, side) in progress.sayings.iter().rev().take(MOST_LISTED) {
        ui.label(in_colour(ui, *side, format!("{}  {text}", turn.clock())));
    }
    let told = scenario
        .armies()
        .iter()
        .filter(|army| !army.briefing.is_empty() && progress.side.is_none_or(|side| side == army.side));
    for army in told {
        let title = format!("Briefing: {}", Wording::within_a_sentence(words.side(army.side)));
        CollapsingHeader::new(in_colour(ui, Some(army.side), title))
            .id_salt(army.side)
            .default_open(true)
            .show_unindented(ui, |ui| ui.label(&army.briefing));
    }
}

pub fn objectives(ui: &mut Ui, scenario: &Scenario, moment: &Moment) {
    let words = scenario.wording();
    Grid::new("objectives")
        .num_columns(3)
        .max_col_width(120.0)
        .min_col_width(20.0)
        .min_row_height(15.0)
        .spacing([8.0, 2.0])
        .show(ui, |ui| {
            for (place, (objective, banner)) in
                scenario.objectives().iter().zip(&moment.progress.banners).enumerate().take(MOST_LISTED)
            {
                ui.add(
                    Label::new(Wording::at_the_start(&words.objective(ObjectiveId::new(place)))).truncate(),
                );
                ui.label(objective.points.to_string());
                let state = match (banner.claim, banner.holder) {
                    (Some((side, share)), _) => {
                        in_colour(ui, Some(side), format!("being taken, {:.0}%", 100.0 * share))
                    }
                    (None, Some(side)) => in_colour(ui, Some(side), words.side(side)),
                    (None, None) => {
                        RichText::new(if banner.is_open { "nobody's" } else { "not open yet" }).weak()
                    }
                };
                ui.add(Label::new(state).truncate());
                ui.end_row();
            }
        });
}

/// What triggers have just said, at the foot of the view.
pub fn news(ui: &Ui, moment: &Moment, viewport: Rect) {
    const MOST: usize = 3;
    let sayings = &moment.progress.sayings;
    let fresh = &sayings[sayings
        .partition_point(|(turn, ..)| moment.turn.since(*turn) >= SHOWN)
        .max(sayings.len().saturating_sub(MOST))..];
    if fresh.is_empty() || moment.is_last {
        return;
    }
    let area = Area::new(Id::unique("news"))
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(viewport.center_bottom() - vec2(0.0, 34.0));
    area.interactable(false).constrain_to(viewport).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            ui.set_max_width((viewport.width() * 0.7).min(520.0));
            fresh.iter().for_each(|(_, text, side)| _ = ui.label(in_colour(ui, *side, text).size(15.0)));
        })
    });
}

/// A title, and a cell for red and for blue.
pub type ResultRow = (String, [String; 2]);

/// Where each side's points came from, and what it lost, given its men at the start and at the end.
pub fn result_rows(scenario: &Scenario, progress: &Progress, [men, alive]: [[u32; 2]; 2]) -> Vec<ResultRow> {
    let mut rows = Vec::new();
    let mut row = |title: &str, cells: [String; 2]| rows.push((title.to_owned(), cells));
    let unless_none = |points: Points| if points == 0 { String::new() } else { points.to_string() };
    if let Some(scores) = progress.scores {
        let counted = scenario
            .objectives()
            .iter()
            .zip(&progress.banners)
            .enumerate()
            .filter(|(_, (it, _))| it.points > 0);
        for (place, (objective, banner)) in counted.take(MOST_LISTED / 3) {
            let points = [Side::Red, Side::Blue]
                .map(|side| unless_none(if banner.holder == Some(side) { objective.points } else { 0 }));
            row(&Wording::at_the_start(&scenario.wording().objective(ObjectiveId::new(place))), points);
        }
        for (title, points) in
            [("Events", scores.map(|it| it.triggers)), ("The enemy's losses", scores.map(|it| it.losses))]
        {
            if points != [0; 2] {
                row(title, points.map(unless_none));
            }
        }
        row("Score", scores.map(|score| score.total().to_string()));
    }
    row("Men lost", [0, 1].map(|side| format!("{} of {}", men[side] - alive[side], men[side])));
    if progress.prisoners != [0; 2] {
        row("Of those, prisoners", progress.prisoners.map(|men| men.to_string()));
    }
    rows
}

pub fn result(ui: &mut Ui, scenario: &Scenario, rows: &[ResultRow]) {
    Grid::new("result").num_columns(3).min_col_width(100.0).min_row_height(16.0).striped(true).show(
        ui,
        |ui| {
            ui.label("");
            Side::ALL.iter().for_each(|&side| {
                _ = ui.label(in_colour(ui, Some(side), scenario.wording().side(side)).strong())
            });
            ui.end_row();
            for (title, cells) in rows {
                [title].into_iter().chain(cells).for_each(|cell| _ = ui.label(cell));
                ui.end_row();
            }
        },
    );
}
