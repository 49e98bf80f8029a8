//! One thing that is varied, with the values to try.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow, bail, ensure};
use ares_lab::Factor;
use ares_model::{Document, schema::ValueKind};
use egui::{Align, Layout, TextEdit, Ui};
use serde::{Deserialize, Serialize};

use super::knobs::Knob;
use crate::{edits::library, widgets::title_case};

/// An officer with an empty list of tactics goes straight at the enemy.
pub const NO_TACTIC: &str = "";

/// A value as the file spells it, and as people read it.
#[derive(Clone)]
pub struct Choice {
    pub value: String,
    pub name: String,
}

#[derive(Serialize, Deserialize)]
pub struct Varied {
    pub knob: Knob,
    /// The values, if they are numbers.
    typed: String,
    /// Otherwise all are tried but these, so that a new tactic joins in by itself.
    left_out: BTreeSet<String>,
}

impl Varied {
    pub fn new(knob: Knob) -> Varied {
        Varied { typed: numbers_to_try(&knob), left_out: [NO_TACTIC.to_owned()].into(), knob }
    }

    pub fn keep_only(&mut self, document: &Document, kept: &[&str]) {
        let all = self.offered(document).into_iter().map(|choice| choice.value);
        self.left_out = all.filter(|value| !kept.contains(&value.as_str())).collect();
    }

    fn is_typed(&self) -> bool {
        matches!(
            self.knob.kind,
            ValueKind::Number { .. } | ValueKind::Moment(_) | ValueKind::Link(_) | ValueKind::Id
        )
    }

    /// If what is typed is such as `0..30`.
    pub fn range(&self) -> Option<Factor> {
        let factor: Factor = format!("{}={}", self.knob.key, self.typed).parse().ok()?;
        (self.is_typed() && factor.is_range).then_some(factor)
    }

    fn offered(&self, document: &Document) -> Vec<Choice> {
        let choice = |value: &str, name: &str| Choice { value: value.to_owned(), name: name.to_owned() };
        let items = |kind| library::choices(document, kind).into_iter().map(|(id, label)| choice(id, label));
        match self.knob.kind {
            ValueKind::Word(["false", "true"]) => {
                let flag = self.knob.attribute();
                vec![
                    choice("false", &format!("{} off", title_case(flag))),
                    choice("true", &format!("{} on", title_case(flag))),
                ]
            }
            ValueKind::Word(words) => words.iter().map(|word| choice(word, &title_case(word))).collect(),
            ValueKind::Reference(kind) => items(kind).collect(),
            ValueKind::References(kind) => {
                [choice(NO_TACTIC, &format!("No {kind}"))].into_iter().chain(items(kind)).collect()
            }
            _ if let Some(range) = self.range() => range.values.iter().map(|end| choice(end, end)).collect(),
            _ => {
                let typed = self.typed.split([',', ';', ' ']).filter(|number| !number.is_empty());
                typed.map(|number| choice(number, number)).collect()
            }
        }
    }

    /// They are none only if the file has nothing of the kind.
    pub fn choices(&self, document: &Document) -> Result<Vec<Choice>> {
        let mut choices = self.offered(document);
        let is_lacking = choices.is_empty() && !self.is_typed();
        choices.retain(|choice| !self.left_out.contains(&choice.value));
        ensure!(is_lacking || !choices.is_empty(), "{} has no value to try.", self.knob.title);
        for Choice { value, .. } in choices.iter().filter(|_| self.is_typed()) {
            (self.knob.kind.check(value)).map_err(|it| anyhow!("{value} {}; {}.", it.complaint, it.help))?;
            if let Some(doubt) = self.knob.kind.doubt(value) {
                bail!("{value} {}; {}.", doubt.complaint, doubt.help);
            }
        }
        Ok(choices)
    }

    /// False once the user has removed it.
    pub fn ui(&mut self, ui: &mut Ui, document: &Document) -> bool {
        let title = self.knob.title.clone();
        let heading = ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let remove = ui.small_button("Remove").accessible_name(format!("Remove {title}"));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(&title).truncate()).on_hover_text(&self.knob.key)
                });
                remove.clicked()
            })
        });
        if self.is_typed() {
            let field = TextEdit::singleline(&mut self.typed).hint_text("1, 10, 30 or 1..30");
            ui.add(field.desired_width(f32::INFINITY))
                .accessible_name(format!("Values of {title}"))
                .on_hover_text("Numbers with commas between them, or a range to sample, such as 1..30.");
        } else {
            self.boxes(ui, document);
        }
        if let Err(fault) = self.choices(document) {
            ui.colored_label(ui.visuals().error_fg_color, fault.to_string());
        }
        !heading.inner.inner
    }

    fn boxes(&mut self, ui: &mut Ui, document: &Document) {
        let offered = self.offered(document);
        if offered.is_empty() {
            ui.weak("This file has none to choose from.");
        }
        /// The letters of a name that fit in half of the panel.
        const SHORT: usize = 16;
        let count = if offered.iter().all(|choice| choice.name.chars().count() <= SHORT) { 2 } else { 1 };
        ui.columns(count, |columns| {
            for (index, Choice { value, name }) in offered.into_iter().enumerate() {
                let (ui, mut is_tried) = (&mut columns[index % count], !self.left_out.contains(&value));
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                if ui.checkbox(&mut is_tried, name).changed() && !self.left_out.remove(&value) {
                    self.left_out.insert(value);
                }
            }
        });
    }
}

/// A spread round the usual value that is wide enough to show an effect.
fn numbers_to_try(knob: &Knob) -> String {
    let (min, max, whole) = match knob.kind {
        ValueKind::Number { min, max, whole } => (min, max, whole),
        ValueKind::Moment(words) => return [words, &["300", "600"]].concat().join(", "),
        _ => return String::new(),
    };
    let numbers = match knob.attribute() {
        "lag" => [1.0, 10.0, 30.0],
        "search-depth" => [0.0, 1.0, 3.0],
        "x" | "y" if !whole => [-0.3, 0.0, 0.3].map(|share| knob.usual + share),
        "x" | "y" => [-5.0, 0.0, 5.0].map(|tiles| knob.usual + tiles),
        "facing" | "wind-from" => [0.0, 90.0, 180.0].map(|degrees| (knob.usual + degrees) % 360.0),
        "suppression" if knob.usual > 0.0 => [0.0, 1.0, 2.0].map(|times| times * knob.usual),
        "fire-within" | "ammo" if knob.usual == 0.0 => [4.0, 8.0, 16.0],
        "at-turn" if knob.usual == 0.0 => [0.0, 100.0, 300.0],
        "set-up" | "flight" | "clear-time" if knob.usual == 0.0 => [0.0, 10.0, 30.0],
        "blast" | "spread" | "smoke" | "least-range" if knob.usual == 0.0 => [0.0, 2.0, 4.0],
        _ if knob.usual == 0.0 => [0.0, 0.5, if whole { 3.0 } else { 0.9 }],
        _ => [0.5, 1.0, 1.5].map(|times| times * knob.usual),
    };
    let rounded = |number: f64| if whole { number.round() } else { (number * 1e4).round() / 1e4 };
    let mut numbers = numbers.map(|number| rounded(number).clamp(min, max).to_string()).to_vec();
    numbers.dedup();
    numbers.join(", ")
}
