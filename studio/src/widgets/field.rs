//! The widget for one attribute, chosen by the kind of its value.

use std::cell::RefCell;

use ares_model::{
    Document, limits,
    schema::{AttributeSpec, ValueKind},
};
use egui::{Button, Checkbox, ComboBox, DragValue, Key, PopupCloseBehavior, TextEdit, Ui, vec2};

use super::title_case;
use crate::edits::library;

pub const WIDTH: f32 = 124.0;

/// What a field shows.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    /// Of the first element, if there are several.
    pub value: Option<&'a str>,
    /// The elements differ in it.
    pub is_mixed: bool,
    /// Values that others have, and this one therefore cannot.
    pub taken: &'a [&'a str],
    /// A text field takes the keyboard, with its text selected.
    pub takes_the_keyboard: bool,
}

/// What the user did to a field.
pub enum Change {
    Set(String),
    Unset,
    /// He has left it with something typed that the document cannot take, for this reason.
    Refused(String),
}

pub fn ui(ui: &mut Ui, spec: &AttributeSpec, shown: Shown, document: &Document) -> Option<Change> {
    let value = shown.value.unwrap_or_default();
    let is_valid =
        shown.value.is_none_or(|value| spec.kind.check(value).is_ok() && spec.kind.doubt(value).is_none());
    // A wrong number is mended as text, and stays text until the typing ends.
    let is_being_mended = ui.memory(|memory| memory.has_focus(ui.make_persistent_id(spec.name)));
    let stock = |kind| library::choices(document, kind);
    match spec.kind {
        ValueKind::Number { min, max, whole } if is_valid && !is_being_mended => {
            number(ui, spec, shown, min..=max, whole).map(Change::Set)
        }
        ValueKind::Word(["false", "true"]) if is_valid => flag(ui, spec, shown),
        ValueKind::Word(words) => {
            let otherwise = Some(without_a_value(spec)).filter(|_| !spec.required && spec.default.is_none());
            one_of(ui, spec, shown, &words.iter().map(|&word| (word, word)).collect::<Vec<_>>(), otherwise)
        }
        ValueKind::Reference(kind) => one_of(ui, spec, shown, &stock(kind), Some(without_a_value(spec))),
        // The order of a man's weapons matters.
        ValueKind::References("weapon") => in_order(ui, spec, shown, &stock("weapon")),
        ValueKind::References(kind) => some_of(ui, spec, shown, &stock(kind)),
        _ => {
            let hint = if shown.is_mixed {
                "mixed"
            } else if matches!(spec.kind, ValueKind::Moment(_)) {
                "turn or trigger"
            } else {
                ""
            };
            let (field, typed) =
                text_field(ui, spec.name, if shown.is_mixed { "" } else { value }, hint, false);
            if shown.takes_the_keyboard {
                super::focus_and_select_all(&field, &typed);
            }
            let complaint = match spec.kind.check(&typed) {
                _ if typed.is_empty() && !spec.required => return field.changed().then_some(Change::Unset),
                _ if shown.taken.contains(&typed.trim()) => "That is taken.".to_owned(),
                Ok(()) => return field.changed().then_some(Change::Set(typed)),
                Err(mistake) => format!("That {}: {}", mistake.complaint, mistake.help),
            };
            let is_untouched = typed == if shown.is_mixed { "" } else { value };
            if field.lost_focus() && !is_untouched && !ui.input(|input| input.key_pressed(Key::Escape)) {
                // Other things refer to an id, so a wrong one is kept out. Any other value stands, to be shown as wrong.
                return Some(match spec.kind {
                    ValueKind::Id => Change::Refused(format!("“{typed}” was not taken. {complaint}")),
                    _ => Change::Set(typed),
                });
            }
            if field.has_focus() {
                field.show_tooltip_text(egui::RichText::new(complaint).color(ui.visuals().error_fg_color));
            }
            None
        }
    }
}

/// What holds when an attribute has neither a value nor a default.
fn without_a_value(spec: &AttributeSpec) -> &'static str {
    match spec.name {
        "move-formation" | "defend-formation" => "loose cluster",
        "doctrine" => "built-in",
        "kind" => "plain soldier",
        "looks" => "automatic",
        "ammo" => "endless",
        "facing" => "as he judges",
        "fire-within" => "any range",
        _ => "none",
    }
}

fn flag(ui: &mut Ui, spec: &AttributeSpec, shown: Shown) -> Option<Change> {
    let mut is_on = shown.value.map(str::trim) == Some("true");
    let cell = ui.horizontal(|ui| {
        ui.set_min_width(WIDTH);
        let field = Checkbox::without_text(&mut is_on).indeterminate(shown.is_mixed);
        ui.add(field).accessible_name(title_case(spec.name)).changed()
    });
    cell.inner.then(|| Change::Set(is_on.to_string()))
}

/// A text field that keeps what is typed while it has the keyboard, whatever becomes of that in the document.
fn text_field(ui: &mut Ui, name: &str, value: &str, hint: &str, multiline: bool) -> (egui::Response, String) {
    let id = ui.make_persistent_id(name);
    // Also in the frame after, which is when the field learns that the keyboard has left.
    let typed = super::kept_text(ui, id);
    let mut text = typed.unwrap_or_else(|| value.to_owned());
    let field = if multiline {
        TextEdit::multiline(&mut text).desired_rows(3).desired_width(f32::INFINITY)
    } else {
        // Names and ids have no default, so the room for saying so is theirs.
        let width = if matches!(name, "name" | "id" | "command") { WIDTH + 50.0 } else { WIDTH };
        TextEdit::singleline(&mut text).desired_width(width)
    };
    let response = ui.add(field.id(id).hint_text(hint)).accessible_name(title_case(name));
    if response.has_focus() {
        super::keep_text(ui, id, text.clone());
    }
    (response, text)
}

/// A field of one line and of this width. Gives its text when that changes.
pub fn line(ui: &mut Ui, name: &str, value: &str, hint: &str, width: f32) -> Option<String> {
    let id = ui.make_persistent_id(name);
    let mut text = super::kept_text(ui, id).unwrap_or_else(|| value.to_owned());
    let field = TextEdit::singleline(&mut text).id(id).hint_text(hint).desired_width(width);
    let field = ui
        .add_sized([width.min(ui.max_rect().width()), ui.spacing().interact_size.y], field)
        .accessible_name(name);
    if field.has_focus() {
        super::keep_text(ui, id, text.clone());
    }
    field.changed().then_some(text)
}

/// A text with its line breaks, but without the indentation that its XML gives to every line.
pub fn unindented(text: &str) -> String {
    // The first line follows the tag, and so has none.
    let Some((first, rest)) = text.trim_ascii_end().split_once('\n') else {
        return text.trim_ascii().to_owned();
    };
    let indentation = |line: &str| line.len() - line.trim_ascii_start().len();
    let shared =
        rest.lines().filter(|line| !line.trim_ascii().is_empty()).map(indentation).min().unwrap_or(0);
    let rest = rest.lines().map(|line| line.get(shared..).unwrap_or_default());
    let lines = [first.trim_ascii()].into_iter().chain(rest).skip_while(|line| line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}

/// A field of several lines. Gives its text when that changes.
pub fn prose(ui: &mut Ui, name: &str, value: &str, hint: &str) -> Option<String> {
    let (field, text) = text_field(ui, name, value, hint, true);
    field.changed().then_some(text)
}

fn number(
    ui: &mut Ui,
    spec: &AttributeSpec,
    shown: Shown,
    range: std::ops::RangeInclusive<f64>,
    whole: bool,
) -> Option<String> {
    let old: f64 =
        shown.value.and_then(|value| value.trim().parse().ok()).unwrap_or(0.0_f64.max(*range.start()));
    let usual: f64 = spec.default.and_then(|default| default.parse().ok()).unwrap_or(0.0);
    let speed = match range.end() - range.start() {
        _ if whole => (usual / 100.0).max(0.2),
        span if span <= 1.0 => 0.004,
        _ if spec.unit == "degrees" => 1.0,
        _ => (usual.abs() / 100.0).max(0.01),
    };
    let (mut typed, text) = (None, RefCell::new(String::new()));
    let get_set = |new: Option<f64>| {
        typed = new.filter(|new| new.is_finite()).or(typed);
        typed.unwrap_or(old)
    };
    let is_editing = ui.memory(|memory| memory.has_focus(ui.next_auto_id()));
    let mut field = DragValue::from_get_set(get_set).range(range).clamp_existing_to_range(false).speed(speed);
    field = if whole { field.max_decimals(0) } else { field.max_decimals(6) };
    field = field
        .custom_parser(|latest| {
            latest.trim().clone_into(&mut text.borrow_mut());
            typed_number(latest, spec.kind)
        })
        .custom_formatter(move |value, _| match shown.is_mixed {
            false if shown.value.is_some() => value.to_string(),
            _ if is_editing => String::new(),
            true => "mixed".to_owned(),
            false => without_a_value(spec).to_owned(),
        });
    if !spec.unit.is_empty() && !shown.is_mixed && shown.value.is_some() {
        field = field.suffix(format!(" {}", spec.unit));
    }
    let field = ui
        .add(field.min_size(vec2(WIDTH, ui.spacing().interact_size.y)))
        .accessible_name(title_case(spec.name));
    // The widget clamps, but what was typed in full stands, to be shown as wrong if it is.
    let text = text.into_inner();
    if !field.has_focus() && !text.is_empty() {
        let Some(number) = typed_number(&text, spec.kind) else { return Some(text) };
        typed = Some(number);
    }
    let new = typed.map(|new| if whole { new.round() } else { new } + 0.0)?;
    (new != old || shown.is_mixed || shown.value.is_none()).then(|| new.to_string())
}

/// A decimal comma is how half the world types a fraction. None for `1,000` and `1.000`, which may be a thousand,
/// and for a fraction of what is whole.
fn typed_number(text: &str, kind: ValueKind) -> Option<f64> {
    let pointed = text.trim().replace(',', ".");
    let number = pointed.parse().ok().filter(|number: &f64| number.is_finite())?;
    let is_broken = matches!(kind, ValueKind::Number { whole: true, .. }) && number.fract() != 0.0;
    (!is_broken && kind.doubt(&pointed).is_none()).then_some(number)
}

fn drop_down(spec: &AttributeSpec, shown: Shown, text: &str) -> ComboBox<'static> {
    ComboBox::from_id_salt(spec.name)
        .width(WIDTH)
        .height(560.0)
        .truncate()
        .selected_text(if shown.is_mixed { "mixed" } else { text }.to_owned())
}

fn show_list(ui: &mut Ui, spec: &AttributeSpec, list: ComboBox, entries: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.set_max_width(WIDTH);
        list.show_ui(ui, entries).response.accessible_name(title_case(spec.name));
    });
}

/// `options` are values with their labels, and `otherwise` says what holds with none of them.
fn one_of(
    ui: &mut Ui,
    spec: &AttributeSpec,
    shown: Shown,
    options: &[(&str, &str)],
    otherwise: Option<&str>,
) -> Option<Change> {
    let value = shown.value.map(str::trim);
    let label = options.iter().find(|option| Some(option.0) == value).map(|option| option.1);
    let mut change = None;
    show_list(ui, spec, drop_down(spec, shown, label.or(value).or(otherwise).unwrap_or_default()), |ui| {
        if otherwise.is_some() && ui.selectable_label(false, "default").clicked() {
            change = Some(Change::Unset);
        }
        for &(option, label) in options {
            if ui.selectable_label(Some(option) == value, label).clicked() {
                change = Some(Change::Set(option.to_owned()));
            }
        }
    });
    change
}

/// A drop-down for each weapon, and one more while there is room.
fn in_order(ui: &mut Ui, spec: &AttributeSpec, shown: Shown, options: &[(&str, &str)]) -> Option<Change> {
    let old: Vec<&str> = shown.value.unwrap_or(library::RIFLE).split_ascii_whitespace().collect();
    let mut new = old.clone();
    ui.vertical(|ui| {
        ui.set_width(WIDTH);
        for place in 0..old.len() + usize::from(old.len() < limits::WEAPONS) {
            let held = old.get(place).copied();
            let label = options.iter().find(|option| Some(option.0) == held).map(|option| option.1);
            let list = ui.push_id(place, |ui| {
                drop_down(spec, shown, label.or(held).unwrap_or("add one…")).show_ui(ui, |ui| {
                    if held.is_some() && ui.selectable_label(false, "none").clicked() {
                        new.remove(place);
                    }
                    for &(option, label) in options {
                        if ui.selectable_label(Some(option) == held, label).clicked() {
                            new.splice(place..place + usize::from(held.is_some()), [option]);
                        }
                    }
                })
            });
            list.inner.response.accessible_name(format!("Weapon {}", place + 1));
        }
    });
    (new != old).then(|| Change::Set(new.join(" ")))
}

/// With no value, all the options hold.
fn some_of(ui: &mut Ui, spec: &AttributeSpec, shown: Shown, options: &[(&str, &str)]) -> Option<Change> {
    let all = || options.iter().map(|option| option.0).collect();
    let chosen: Vec<&str> = shown.value.map_or_else(all, |value| value.split_ascii_whitespace().collect());
    let summary = match shown.value {
        None => "all".to_owned(),
        Some(_) if chosen.is_empty() => "none".to_owned(),
        Some(_) => chosen.join(", "),
    };
    let mut change = None;
    show_list(
        ui,
        spec,
        drop_down(spec, shown, &summary).close_behavior(PopupCloseBehavior::CloseOnClickOutside),
        |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for &(option, label) in options {
                ui.horizontal(|ui| {
                    let only = ui.add(Button::new("only").small()).accessible_name(format!("Only {label}"));
                    let mut is_chosen = chosen.contains(&option);
                    if ui.checkbox(&mut is_chosen, label).changed() {
                        let is_kept = |id: &&str| if *id == option { is_chosen } else { chosen.contains(id) };
                        change = Some(Change::Set(
                            options
                                .iter()
                                .map(|option| option.0)
                                .filter(is_kept)
                                .collect::<Vec<_>>()
                                .join(" "),
                        ));
                    } else if only.clicked() {
                        change = Some(Change::Set(option.to_owned()));
                    }
                });
            }
        },
    );
    change
}
