//! Small pieces that many panels use.

pub mod field;
pub mod form;
mod give;
pub mod sentence;
pub mod shelf;
pub mod template_form;
pub mod timing;

use ares_model::Side;
use ares_view::theme;
use egui::{
    Align, Atom, Button, Context, Id, Key, Layout, Modal, Modifiers, Response, RichText, TextEdit, Ui,
    WidgetText,
    text::{CCursor, CCursorRange},
    vec2,
};

/// A modal window. None when Escape closes it.
pub fn dialog<T>(context: &Context, title: &str, contents: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
    let shown = Modal::new(Id::unique(title)).frame(frame).show(context, |ui| {
        ui.set_width(400.0);
        ui.heading(title);
        ui.add_space(6.0);
        contents(ui)
    });
    let escaped = || context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    (!(shown.is_top_modal && !shown.any_popup_open && escaped())).then_some(shown.inner)
}

/// A dialog's row of buttons, of which the first is the usual answer. Says which was pressed.
pub fn choices(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    ui.add_space(10.0);
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let button =
                |index: usize| Button::new(labels[index]).min_size(vec2(80.0, 26.0)).selected(index == 0);
            (0..labels.len()).rev().filter(|&index| ui.add(button(index)).clicked()).last()
        },
    );
    row.inner
}

/// Like [`choices`], with Enter for the first unless another button has the keyboard.
pub fn choices_or_enter(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    choices(ui, labels)
        .or_else(|| ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)).then_some(0))
}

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

/// The button that sets battles going.
pub fn go_button(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).color(egui::Color32::WHITE)).fill(theme::rgb(0x267a44))
}

/// A row of a list, as wide as the list.
pub fn list_row(ui: &mut Ui, selected: bool, text: impl Into<WidgetText>) -> Response {
    let row = Button::selectable(selected, (text.into(), Atom::grow())).truncate();
    ui.add(row.min_size(vec2(ui.available_width(), ui.spacing().interact_size.y)))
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

pub fn focus_and_select_all(field: &Response, text: &str) {
    field.request_focus();
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(&field.ctx, field.id);
}

/// "move-formation" as "Move formation".
pub fn title_case(name: &str) -> String {
    let name = if name == "fov" { "field of view" } else { name };
    let mut letters = name.chars().map(|letter| if letter == '-' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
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
