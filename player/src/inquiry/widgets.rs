//! What several of the panels are made of.

use ares_model::{Scenario, Turn, UnitId};
use ares_trace::{Deed, Pattern, Sentence, Who};
use ares_view::theme;
use egui::{
    Color32, ComboBox, CursorIcon, Response, Role, Sense, TextFormat, TextStyle, Ui, WidgetInfo,
    text::LayoutJob, vec2,
};

/// Adds a sentence to a text, with each name in its side's colour.
pub fn append(job: &mut LayoutJob, sentence: &Sentence, plain: &TextFormat, scenario: &Scenario, ui: &Ui) {
    for (words, unit) in sentence.parts() {
        let colour = unit.map(|unit| theme::side_text_colour(scenario.unit(unit).side, ui.visuals()));
        job.append(
            &unbroken(words),
            0.0,
            TextFormat { color: colour.unwrap_or(plain.color), ..plain.clone() },
        );
    }
}

/// Keeps the two numbers of each tile on one line.
pub fn unbroken(text: &str) -> String {
    let mut is_in_tile = false;
    let letters = text.chars().map(|letter| {
        is_in_tile = letter == '(' || is_in_tile && matches!(letter, '0'..='9' | ',' | ' ');
        if is_in_tile && letter == ' ' { '\u{a0}' } else { letter }
    });
    letters.collect()
}

pub fn format(ui: &Ui, style: TextStyle, colour: Color32) -> TextFormat {
    TextFormat::simple(style.resolve(ui.style()), colour)
}

/// A text on a card that is a link as a whole.
pub fn card(ui: &mut Ui, mut text: LayoutJob) -> Response {
    const CHEVRON: f32 = 12.0;
    let (padding, width) = (vec2(7.0, 4.0), ui.available_width());
    text.wrap.max_width = width - 2.0 * padding.x - CHEVRON;
    let galley = ui.painter().layout_job(text);
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, galley.size().y + 2.0 * padding.y), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Link, true, galley.text()));
    let look = ui.style().interact(&response);
    let fill =
        look.weak_bg_fill.gamma_multiply(if response.hovered() || response.has_focus() { 1.0 } else { 0.55 });
    ui.painter().rect_filled(rect, 4.0, fill);
    let tip = rect.right_center() - vec2(7.0, 0.0);
    ui.painter().line(
        vec![tip + vec2(-4.0, -4.0), tip, tip + vec2(-4.0, 4.0)],
        (1.4, ui.visuals().weak_text_color()),
    );
    ui.painter().galley(rect.min + padding, galley, look.text_color());
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// A moment in short: the clock's time in a mission, and else the turn.
pub fn stamp(turn: Turn, scenario: &Scenario) -> String {
    if scenario.is_a_mission() { turn.clock() } else { turn.to_string() }
}

pub fn name(who: Who, scenario: &Scenario) -> String {
    match who {
        Who::Unit(unit) => scenario.wording().unit(unit, scenario.unit(unit).rank),
        Who::Side(side) => format!("anyone {side}"),
        _ => "anyone".to_owned(),
    }
}

/// Two lists that read as a sentence: who, and does what. The selected unit is among the first.
pub fn pick_pattern(ui: &mut Ui, pattern: &mut Pattern, selected: Option<UnitId>, scenario: &Scenario) {
    let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
    let list = |ui: &mut Ui, label: &str, shown: &str, fill: &mut dyn FnMut(&mut Ui)| {
        ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| {
            let list =
                ComboBox::from_id_salt(label).selected_text(shown).width(width).height(480.0).truncate();
            let shown = list.show_ui(ui, fill).response;
            shown.widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, label));
        });
    };
    ui.horizontal(|ui| {
        list(ui, "Who", &name(pattern.who, scenario), &mut |ui| {
            let sides = scenario.armies().iter().map(|army| Who::Side(army.side));
            for who in [Who::Anyone].into_iter().chain(sides).chain(selected.map(Who::Unit)) {
                ui.selectable_value(&mut pattern.who, who, name(who, scenario));
            }
            if selected.is_none() {
                ui.weak("Select a soldier to choose him.");
            }
        });
        list(ui, "Does what", pattern.deed.phrase(), &mut |ui| {
            for &deed in Deed::ALL {
                ui.selectable_value(&mut pattern.deed, deed, deed.phrase());
            }
        });
    });
}
