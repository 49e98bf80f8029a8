//! Sentences whose words can be changed: each blank stands for an attribute of one element.

use ares_model::{Element, NodePath, Side, Turn, Wording, limits};
use egui::{Atom, Button, DragValue, Popup, RichText, ScrollArea, Ui, WidgetText, vec2};

use super::{field, pointer, side_text};
use crate::{
    editor::{Edit, Editor},
    edits::{children_named, label_of, mission},
};

pub struct Sentence<'a> {
    pub ui: &'a mut Ui,
    pub editor: &'a mut Editor,
    pub path: &'a NodePath,
    /// As it was when the sentence began.
    pub element: &'a Element,
}

/// Writes one about the element at `path`, if there is one.
pub fn sentence(ui: &mut Ui, editor: &mut Editor, path: &NodePath, write: impl FnOnce(&mut Sentence)) {
    let document = editor.document().clone();
    let Some(element) = document.element(path) else { return };
    ui.push_id(path, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(5.0, 3.0);
            ui.spacing_mut().button_padding.x = 6.0;
            write(&mut Sentence { ui, editor, path, element });
        })
    });
}

/// A word that opens a menu. Unlike a drop-down it goes on to the next line where there is no room.
pub fn blank(ui: &mut Ui, name: &str, text: impl Into<WidgetText>, entries: impl FnOnce(&mut Ui)) {
    let room = Atom { size: Some(vec2(7.0, 8.0)), ..Atom::default() };
    let button =
        ui.add(Button::new((text.into(), room)).wrap_mode(egui::TextWrapMode::Extend)).accessible_name(name);
    pointer(ui, button.rect.right_center() - vec2(9.0, 0.0), egui::Vec2::DOWN);
    Popup::menu(&button).show(|ui| listed(ui, entries));
}

/// The entries of a menu, of which there may be more than fit.
pub fn listed(ui: &mut Ui, entries: impl FnOnce(&mut Ui)) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ScrollArea::vertical().max_height(420.0).show(ui, entries);
}

/// The scenario's elements of one name, each with what to call it.
pub fn choices(editor: &Editor, name: &str) -> Vec<(NodePath, String)> {
    let Some(scenario) = editor.stage().path() else { return Vec::new() };
    let label = |(number, (path, element)): (usize, (NodePath, &Element))| match label_of(element) {
        label if label == name => (path, format!("{name} {number}")),
        label => (path, Wording::within_a_sentence(label)),
    };
    (1..).zip(children_named(editor.document(), scenario, name)).map(label).collect()
}

pub fn side_name(editor: &Editor, side: Side) -> String {
    editor.stage().army(side).and_then(|army| army.name.as_deref()).unwrap_or(side.title()).to_owned()
}

/// "1:30", "90", "90 s" or "1 min 30 s", in turns.
fn typed_time(text: &str) -> Option<f64> {
    let text = text.trim().replace(',', ".");
    let (minutes, seconds) = text.split_once(':').or(text.split_once("min")).unwrap_or(("0", &text));
    let seconds = seconds.trim().trim_end_matches('s').trim();
    let seconds: f64 = if seconds.is_empty() && minutes != "0" { 0.0 } else { seconds.parse().ok()? };
    Some((60.0 * minutes.trim().parse::<f64>().ok()? + seconds) * f64::from(Turn::A_SECOND))
        .filter(|turns| turns.is_finite())
}

impl Sentence<'_> {
    pub fn words(&mut self, text: &str) {
        // As tall as a blank, or the first words of a line would sit above the rest.
        let galley = WidgetText::from(text).into_galley(
            self.ui,
            Some(egui::TextWrapMode::Extend),
            f32::INFINITY,
            egui::TextStyle::Body,
        );
        self.ui.add_sized([galley.size().x, self.ui.spacing().interact_size.y], egui::Label::new(galley));
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.element.get(attribute).map(str::trim)
    }

    /// Changes its element. Dragging or typing is one step.
    pub fn change(&mut self, change: impl FnOnce(&mut Element)) {
        let path = self.path;
        self.editor.extend(&format!("Change {}", self.element.name()), |edit| {
            edit.document.element_mut(path).map(change)
        });
    }

    pub fn set(&mut self, attribute: &str, value: Option<impl std::fmt::Display>) {
        self.change(|element| match value {
            Some(value) => element.set(attribute, value),
            None => element.remove(attribute),
        });
    }

    /// Says which of the `labels` was picked.
    pub fn pick<T: Clone>(
        &mut self,
        name: &str,
        shown: impl Into<WidgetText>,
        labels: &[(T, impl AsRef<str>)],
    ) -> Option<T> {
        let mut picked = None;
        blank(self.ui, name, shown, |ui| {
            for (value, label) in labels {
                if ui.button(label.as_ref()).clicked() {
                    picked = Some(value.clone());
                }
            }
        });
        picked
    }

    /// In the colour of a mistake.
    pub fn wrong(&self, text: &str) -> RichText {
        RichText::new(if text.is_empty() { "choose…" } else { text }).color(self.ui.visuals().error_fg_color)
    }

    /// One of some values, where none leaves the attribute out.
    pub fn word(&mut self, name: &str, attribute: &str, options: &[(Option<&str>, &str)]) {
        let label = options
            .iter()
            .find(|(value, _)| *value == self.get(attribute))
            .map(|(_, label)| RichText::new(*label));
        if let Some(value) =
            self.pick(name, label.unwrap_or(self.wrong(self.get(attribute).unwrap_or_default())), options)
        {
            self.set(attribute, value);
        }
    }

    /// `neither` is what it means to leave it out, if it may be.
    pub fn side(&mut self, name: &str, attribute: &str, neither: Option<&str>) {
        let mut options: Vec<(Option<Side>, String)> =
            Side::ALL.iter().map(|&side| (Some(side), side_name(self.editor, side))).collect();
        options.extend(neither.map(|label| (None, label.to_owned())));
        let shown = match (self.get(attribute).map(Side::from_word), neither) {
            (Some(Some(side)), _) => side_text(self.ui, side, side_name(self.editor, side)),
            (None, Some(label)) => RichText::new(label),
            _ => self.wrong(self.get(attribute).unwrap_or_default()),
        };
        if let Some(side) = self.pick(name, shown, &options) {
            self.set(attribute, side);
        }
    }

    /// The label of the one of `options` that has this id.
    pub fn label_of(&self, id: &str, options: &[(NodePath, String)]) -> RichText {
        let has_it =
            |path: &NodePath| self.editor.document().element(path).is_some_and(|it| it.id() == Some(id));
        options
            .iter()
            .find(|(path, _)| has_it(path))
            .map_or_else(|| self.wrong(id), |(_, label)| RichText::new(label))
    }

    /// The id of one of some elements. `nothing` is what it means to leave it out, if it may be.
    pub fn link(
        &mut self,
        name: &str,
        attribute: &str,
        options: &[(NodePath, String)],
        nothing: Option<&str>,
    ) {
        let shown = match (self.get(attribute), nothing) {
            (None, Some(nothing)) => RichText::new(nothing),
            (id, _) => self.label_of(id.unwrap_or_default(), options),
        };
        let others = options
            .iter()
            .filter(|(path, _)| path != self.path)
            .map(|(path, label)| (Some(path), label.as_str()));
        let entries: Vec<(Option<&NodePath>, &str)> =
            nothing.map(|label| (None, label)).into_iter().chain(others).collect();
        match self.pick(name, shown, &entries) {
            Some(Some(target)) => self.link_to(attribute, target),
            Some(None) => self.set(attribute, None::<&str>),
            None => {}
        }
    }

    fn link_to(&mut self, attribute: &str, target: &NodePath) {
        let path = self.path;
        self.editor
            .extend(&format!("Change {}", self.element.name()), |edit| link(edit, path, attribute, target));
    }

    /// Gives the number when it is changed.
    pub fn number(
        &mut self,
        name: &str,
        mut value: f64,
        field: impl FnOnce(DragValue) -> DragValue,
    ) -> Option<f64> {
        let field =
            field(DragValue::new(&mut value).clamp_existing_to_range(false).update_while_editing(false));
        self.ui.add(field).accessible_name(name).changed().then_some(value)
    }

    pub fn points(&mut self, name: &str, attribute: &str, usual: f64, least: f64) {
        let (value, most) = (self.element.number(attribute).unwrap_or(usual), limits::POINTS as f64);
        let suffix = if value.abs() == 1.0 { " point" } else { " points" };
        if let Some(points) = self
            .number(name, value, |field| field.range(least..=most).speed(0.2).max_decimals(0).suffix(suffix))
        {
            self.set(attribute, Some(points.round() + 0.0));
        }
    }

    /// A share, shown in per cent.
    pub fn share(&mut self, name: &str, attribute: &str) {
        let value = (1000.0 * self.element.number(attribute).unwrap_or_default()).round() / 10.0;
        if let Some(percent) =
            self.number(name, value, |field| field.range(0.0..=100.0).speed(0.3).max_decimals(0).suffix("%"))
        {
            self.set(attribute, Some(percent.round() / 100.0));
        }
    }

    fn turns(&mut self, name: &str, attribute: &str, usual: f64, show: fn(u32) -> String) {
        if let Some(turns) = self.turns_field(name, self.element.number(attribute).unwrap_or(usual), show) {
            self.set(attribute, Some(turns));
        }
    }

    /// Gives the turns when they are changed.
    pub fn turns_field(&mut self, name: &str, turns: f64, show: fn(u32) -> String) -> Option<f64> {
        let second = f64::from(Turn::A_SECOND);
        let mut value = turns / second;
        let field = DragValue::new(&mut value)
            .range(0.0..=f64::from(limits::TURNS) / second)
            .speed(1.0)
            .clamp_existing_to_range(false)
            .update_while_editing(false);
        let field = field
            .custom_formatter(move |seconds, _| show((seconds * second).round() as u32))
            .custom_parser(move |text| Some(typed_time(text)? / second));
        let field = self
            .ui
            .add(field)
            .accessible_name(name)
            .on_hover_text("Drag it, or click and type a time such as 1:30 or 90.");
        field
            .changed()
            .then(|| if field.dragged() { value.round() * second } else { (value * second).round() })
    }

    /// A turn, shown by the clock.
    pub fn time(&mut self, name: &str, attribute: &str, usual: f64) {
        self.turns(name, attribute, usual, |turn| Turn(turn).clock());
    }

    /// A number of turns, shown in seconds.
    pub fn duration(&mut self, name: &str, attribute: &str) {
        self.turns(name, attribute, 0.0, Wording::duration);
    }

    pub fn text(&mut self, name: &str, attribute: &str, hint: &str, width: f32) {
        if let Some(text) =
            field::line(self.ui, name, self.element.get(attribute).unwrap_or_default(), hint, width)
        {
            let is_needed = matches!(attribute, "say" | "set");
            self.set(attribute, Some(text).filter(|text| is_needed || !text.is_empty()));
        }
    }

    /// The name of a place, an objective or a trigger, which its id follows.
    pub fn name(&mut self, name: &str, hint: &str, width: f32) {
        if let Some(text) =
            field::line(self.ui, name, self.element.get("name").unwrap_or_default(), hint, width)
        {
            let path = self.path;
            self.editor.revise(&format!("Rename {}", self.element.name()), |edit| {
                mission::set_name(&mut edit.document, path, &text)
            });
        }
    }

    /// A small cross. Says whether it was clicked.
    pub fn cross(&mut self, name: &str) -> bool {
        self.ui
            .add(Button::new(RichText::new("×").weak()).frame_when_inactive(false))
            .accessible_name(name)
            .on_hover_text(name)
            .clicked()
    }
}

/// Has the element at `path` name the one at `target`.
pub fn link(edit: &mut Edit, path: &NodePath, attribute: &str, target: &NodePath) -> Option<()> {
    let id = mission::id_for_a_link(&mut edit.document, target)?;
    edit.document.element_mut(path).map(|element| element.set(attribute, id))
}

#[cfg(test)]
mod tests {
    use super::typed_time;

    #[test]
    fn a_time_is_typed_by_the_clock_or_in_seconds() {
        for text in ["1:30", "90", " 90 s", "1 min 30 s", "1,5 min"] {
            assert_eq!(typed_time(text), Some(900.0), "{text}");
        }
        assert_eq!(["", "soon", "1:x", "inf"].map(typed_time), [None; 4]);
    }
}
