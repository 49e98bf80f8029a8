//! Chooses a setting from lists: whose value, which, and what it is to be.

use ares_model::{
    Doctrine, Rules, Scenario, Setting, Traits, UnitId,
    schema::{self, AttributeSpec, ValueKind},
};
use egui::{ComboBox, DragValue, RichText, Ui};

use crate::shell::widgets::title_case;

#[derive(Default)]
pub struct SettingForm {
    /// The start of the key, and its attribute.
    holder: String,
    attribute: &'static str,
    value: String,
}

struct Holder {
    key: String,
    title: String,
    attributes: Vec<&'static AttributeSpec>,
}

fn holders(scenario: &Scenario, selected: Option<UnitId>) -> Vec<Holder> {
    let holder = |key: &str, title: String, specs: &mut dyn Iterator<Item = &'static AttributeSpec>| {
        let can_change = |spec: &&AttributeSpec| {
            matches!(spec.kind, ValueKind::Number { .. } | ValueKind::Word(_))
                && Setting::can_change_under_way(&format!("{key}.{}", spec.name))
        };
        Holder { key: key.to_owned(), title, attributes: specs.filter(can_change).collect() }
    };
    let (words, men) = (scenario.wording(), || schema::UNIT_ATTRIBUTES.into_iter().flatten());
    let armies = scenario.armies().iter().map(|army| {
        holder(
            army.side.word(),
            format!("The {} army", army.side),
            &mut schema::ARMY_ATTRIBUTES.iter().chain(men()),
        )
    });
    let unit = selected
        .map(|unit| holder(&scenario.unit(unit).id, words.unit(unit, scenario.unit(unit).rank), &mut men()));
    let sky = schema::ROOT.child("scenario").into_iter().flat_map(|it| it.attributes());
    let rest = [
        holder("scenario", "The scenario".into(), &mut { sky }),
        holder("rules", "The rules".into(), &mut Rules::ATTRIBUTES.iter()),
        holder("doctrine", "The built-in doctrine".into(), &mut Doctrine::ATTRIBUTES.iter()),
    ];
    armies.chain(unit).chain(rest).collect()
}

/// A unit's value, wherever he has it from. For the rest, what the file says or else the default.
fn present(scenario: &Scenario, holder: &str, spec: &AttributeSpec) -> String {
    if let Some(unit) = scenario.find_unit(holder)
        && let Some((_, value)) = Traits::ATTRIBUTES
            .iter()
            .zip(scenario.unit(unit).traits.values())
            .find(|it| it.0.name == spec.name)
    {
        return (value as f32).to_string();
    }
    let mut within = Vec::from_iter(scenario.source().scenarios().map(|(_, element)| element));
    while let Some(element) = within.pop() {
        if [Some(element.name()), element.get("side").filter(|_| element.name() == "army"), element.id()]
            .contains(&Some(holder))
            && let Some(value) = element.get(spec.name)
        {
            return value.trim().to_owned();
        }
        within.extend(element.children());
    }
    spec.default.unwrap_or_default().to_owned()
}

impl SettingForm {
    /// Gives the setting whenever the user has changed it.
    pub fn show(&mut self, ui: &mut Ui, scenario: &Scenario, selected: Option<UnitId>) -> Option<Setting> {
        let holders = holders(scenario, selected);
        let holder = holders.iter().find(|it| it.key == self.holder).unwrap_or(&holders[0]);
        let spec =
            *holder.attributes.iter().find(|it| it.name == self.attribute).or(holder.attributes.first())?;
        if (&self.holder, self.attribute) != (&holder.key, spec.name) || self.value.is_empty() {
            *self = SettingForm {
                holder: holder.key.clone(),
                attribute: spec.name,
                value: present(scenario, &holder.key, spec),
            };
        }
        let (mut is_other, mut has_changed) = (false, false);
        egui::Grid::new("setting").num_columns(2).show(ui, |ui| {
            list(ui, "Whose", &holder.title, |ui| {
                for it in &holders {
                    is_other |= ui.selectable_value(&mut self.holder, it.key.clone(), &it.title).changed();
                }
            });
            list(ui, "What", &title_case(spec.name), |ui| {
                for it in &holder.attributes {
                    is_other |=
                        ui.selectable_value(&mut self.attribute, it.name, title_case(it.name)).changed();
                }
            });
            match spec.kind {
                ValueKind::Number { min, max, whole } => {
                    let (label, mut number) = (ui.label("Value"), self.value.parse().unwrap_or(min.max(0.0)));
                    let field = DragValue::new(&mut number).range(min..=max).speed(if max <= 1.0 {
                        0.01
                    } else {
                        0.2
                    });
                    let field =
                        field.max_decimals(if whole { 0 } else { 3 }).suffix(format!(" {}", spec.unit));
                    has_changed = ui.add(field).labelled_by(label.id).changed();
                    if has_changed {
                        self.value = if whole { number.round() } else { number }.to_string();
                    }
                }
                ValueKind::Word(words) => list(ui, "Value", &self.value.clone(), |ui| {
                    for &word in words {
                        has_changed |= ui.selectable_value(&mut self.value, word.to_owned(), word).clicked();
                    }
                }),
                _ => {}
            }
        });
        ui.label(RichText::new(spec.doc.replace('`', "")).small().weak());
        if is_other {
            self.value.clear();
        }
        has_changed.then(|| Setting::new(&format!("{}.{}", holder.key, spec.name), &self.value))
    }
}

fn list(ui: &mut Ui, label: &str, shown: &str, fill: impl FnOnce(&mut Ui)) {
    let id = ui.label(label).id;
    ComboBox::from_id_salt(label)
        .selected_text(shown)
        .width(200.0)
        .height(420.0)
        .show_ui(ui, fill)
        .response
        .labelled_by(id);
    ui.end_row();
}
