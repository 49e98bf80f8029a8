//! Dialogs and buttons that look the same in both programs.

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

/// The button that sets battles going.
pub fn go_button(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).color(egui::Color32::WHITE)).fill(theme::rgb(0x267a44))
}

/// A row of a list, as wide as the list.
pub fn list_row(ui: &mut Ui, selected: bool, text: impl Into<WidgetText>) -> Response {
    let row = Button::selectable(selected, (text.into(), Atom::grow())).truncate();
    ui.add(row.min_size(vec2(ui.available_width(), ui.spacing().interact_size.y)))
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

/// Text that names the Ctrl key, for this keyboard.
pub fn with_own_keys(context: &Context, text: &str) -> String {
    if context.os().is_mac() { text.replace("Ctrl", "Cmd") } else { text.to_owned() }
}
