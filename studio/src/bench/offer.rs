//! All that can be varied in a scenario, as a menu.

use ares_model::{
    Doctrine, Document, Element, NodePath, Rank, Rules, Setting, Side,
    schema::{self, AttributeSpec, ElementSpec},
};
use egui::{ScrollArea, Ui};

use super::knobs::{Knob, army_attributes, unit_attributes};
use crate::{
    edits::{
        army::{rank_of, side_of},
        inheritance::Heritage,
        label_of, library, walk,
    },
    widgets::title_case,
};

/// More units or obstacles than this are reached by selecting them on the map.
const MOST_LISTED: usize = 40;

/// What the menu offers.
pub struct Offer<'a> {
    pub document: &'a Document,
    pub scenario: &'a Element,
    /// What is selected on the map.
    pub selected: Option<&'a Element>,
    pub has_other_scenarios: bool,
    /// Whether to leave out what cannot change once the battle has begun.
    pub is_under_way: bool,
}

struct Choosing {
    knob: Option<Knob>,
    is_under_way: bool,
}

/// That whose attributes a list offers.
struct Holder<'a> {
    /// Its keys, without the attribute.
    prefix: String,
    /// What the title of each knob starts with.
    title: String,
    element: Option<&'a Element>,
    heritage: Heritage<'a>,
}

impl<'a> Holder<'a> {
    fn new(prefix: impl Into<String>, title: impl Into<String>, element: Option<&'a Element>) -> Holder<'a> {
        Holder { prefix: prefix.into(), title: title.into(), element, heritage: Heritage::default() }
    }

    fn list<'s>(
        &self,
        ui: &mut Ui,
        specs: impl IntoIterator<Item = &'s AttributeSpec>,
        chosen: &mut Choosing,
    ) {
        // These change no battle.
        for spec in specs.into_iter().filter(|spec| {
            !matches!(spec.name, "id" | "name" | "looks" | "command") && !spec.name.ends_with("-title")
        }) {
            let is_open = !chosen.is_under_way
                || Setting::can_change_under_way(&format!("{}.{}", self.prefix, spec.name));
            if ui
                .add_enabled(is_open, egui::Button::new(title_case(spec.name)))
                .on_disabled_hover_text("It cannot change during a battle.")
                .on_hover_text(spec.doc.replace('`', ""))
                .clicked()
            {
                let now = self.element.and_then(|it| it.get(spec.name)).or(self.heritage.value(spec).0);
                chosen.knob = Some(Knob::of(&self.prefix, &self.title, spec).now_at(now));
            }
        }
    }

    /// A submenu for each of its children of one kind, which have numbers in place of ids, and one for them all.
    fn parts(
        &self,
        ui: &mut Ui,
        spec: &ElementSpec,
        noun: &str,
        first: Option<&Element>,
        chosen: &mut Choosing,
    ) {
        let children = self.element.into_iter().flat_map(Element::children);
        let mut parts: Vec<(usize, &Element)> =
            (1..).zip(children.filter(|it| it.name() == spec.name)).collect();
        parts.sort_by_key(|&(_, part)| first.is_none_or(|first| !std::ptr::eq(first, part)));
        let prefix = format!("{}.{}", self.prefix, spec.name);
        let can_change =
            |it: &AttributeSpec| Setting::can_change_under_way(&format!("{prefix}.1.{}", it.name));
        if chosen.is_under_way && !spec.attributes().any(can_change) {
            return;
        }
        if let [(_, one), _, ..] = parts[..] {
            let all = Holder::new(&prefix, format!("{} {noun}s:", self.title).trim(), Some(one));
            let specs = spec.attributes().filter(|spec| !matches!(spec.name, "x" | "y"));
            if spec.name != "point" {
                submenu(ui, &format!("Every {noun}"), |ui| all.list(ui, specs, chosen));
            }
        }
        for &(number, part) in parts.iter().take(MOST_LISTED) {
            let title = format!("{} {noun} {number}:", self.title.trim_end_matches(':'));
            let one = Holder::new(
                format!("{prefix}.{number}"),
                if self.title.is_empty() { title_case(title.trim()) } else { title },
                Some(part),
            );
            let what = part.get("kind").or(part.get("role")).map(str::to_owned);
            let place = part.get("x").zip(part.get("y")).map(|(x, y)| format!("({x}, {y})"));
            let about: Vec<String> = what.into_iter().chain(place).collect();
            let label = format!("{} {number}: {}", title_case(noun), about.join(" "));
            submenu(ui, label.trim_end_matches([':', ' ']), |ui| {
                spec.child("point").into_iter().for_each(|point| one.parts(ui, point, "point", None, chosen));
                one.list(ui, spec.attributes(), chosen)
            });
        }
    }
}

/// `names` lead to it from the root.
fn spec_of(names: &[&str]) -> &'static ElementSpec {
    names.iter().fold(&schema::ROOT, |spec, name| spec.child(name).expect("the grammar has it"))
}

impl Offer<'_> {
    pub fn menu(&self, ui: &mut Ui) -> Option<Knob> {
        let chosen = &mut Choosing { knob: None, is_under_way: self.is_under_way };
        for &side in Side::ALL {
            let army = Holder::new(side.word(), side.title(), self.army(side));
            submenu(ui, &format!("{} Army", side.title()), |ui| {
                army.parts(ui, spec_of(&["scenario", "army", "mines"]), "minefield", self.selected, chosen);
                army.list(ui, army_attributes().chain(schema::ARMY_IN_A_MISSION), chosen)
            });
        }
        submenu(ui, "One Unit", |ui| self.units(ui, chosen));
        submenu(ui, "A Weapon", |ui| self.items(ui, "weapon", chosen));
        submenu(ui, "A Kind", |ui| self.items(ui, "kind", chosen));
        if library::items(self.document, "tactic").next().is_some() {
            submenu(ui, "A Tactic's Routes", |ui| self.items(ui, "tactic", chosen));
        }
        if self.child("obstacle").is_some() && !self.is_under_way {
            submenu(ui, "An Obstacle", |ui| {
                let scenario = Holder::new("scenario", "", Some(self.scenario));
                scenario.parts(ui, spec_of(&["scenario", "obstacle"]), "obstacle", self.selected, chosen);
                ui.weak("The one that is selected on the map comes first.");
            });
        }
        for (name, title) in [("objective", "An Objective"), ("place", "A Place"), ("trigger", "An Event")] {
            if self.child(name).is_some() {
                submenu(ui, title, |ui| self.features(ui, name, chosen));
            }
        }
        let rules = Holder::new("rules", "Rules:", self.child("rules"));
        submenu(ui, "Rules", |ui| rules.list(ui, Rules::ATTRIBUTES, chosen));
        if self.scenario.children().any(|it| it.name() == "army" && it.get("doctrine").is_none()) {
            let doctrine = Holder::new("doctrine", "Built-in doctrine:", None);
            submenu(ui, "Built-in Doctrine", |ui| doctrine.list(ui, Doctrine::ATTRIBUTES, chosen));
        }
        for (_, item) in library::items(self.document, "doctrine").take(MOST_LISTED) {
            let title = format!("Doctrine {}", label_of(item));
            submenu(ui, &title, |ui| self.item(item).list(ui, Doctrine::ATTRIBUTES, chosen));
        }
        if ui.button("Turn Limit").clicked() {
            chosen.knob = Knob::turn_limit().map(|knob| knob.now_at(self.scenario.get("turn-limit")));
        }
        if self.has_other_scenarios && ui.button("The Scenario").clicked() {
            chosen.knob = Some(Knob::scenario());
        }
        chosen.knob.take()
    }

    fn child(&self, name: &str) -> Option<&Element> {
        self.scenario.children().find(|child| child.name() == name)
    }

    fn army(&self, side: Side) -> Option<&Element> {
        self.scenario.children().find(|child| side_of(child) == Some(side))
    }

    fn item<'a>(&'a self, item: &'a Element) -> Holder<'a> {
        let prefix = format!("{}.{}", item.name(), item.id().unwrap_or_default());
        let heritage = match item.name() {
            "weapon" => Heritage::of_a_weapon(Some(self.scenario)),
            _ => Heritage::of(self.document, item, None),
        };
        Holder { heritage, ..Holder::new(prefix, format!("{}:", label_of(item)), Some(item)) }
    }

    fn items(&self, ui: &mut Ui, kind: &str, chosen: &mut Choosing) {
        for (_, item) in library::catalogue(self.document, kind) {
            submenu(ui, label_of(item), |ui| match kind {
                "tactic" => {
                    let tactic = Holder { title: label_of(item).to_owned(), ..self.item(item) };
                    tactic.parts(ui, spec_of(&["tactic", "route"]), "route", None, chosen)
                }
                _ => self.item(item).list(ui, spec_of(&[kind]).attributes(), chosen),
            });
        }
    }

    /// The scenario's objectives, places or triggers.
    fn features(&self, ui: &mut Ui, name: &str, chosen: &mut Choosing) {
        let spec = spec_of(&["scenario", name]);
        for (number, feature) in
            (1..).zip(self.scenario.children().filter(|it| it.name() == name)).take(MOST_LISTED)
        {
            let (prefix, label) = match feature.id() {
                Some(id) => (format!("{name}.{id}"), label_of(feature).to_owned()),
                None => (format!("scenario.{name}.{number}"), format!("Objective {number}")),
            };
            let holder = Holder::new(prefix, format!("{label}:"), Some(feature));
            submenu(ui, &label, |ui| {
                for (clause, noun) in spec.children.iter().map(|it| it.element).zip(["condition", "effect"]) {
                    holder.parts(ui, clause, noun, None, chosen);
                }
                holder.list(ui, spec.attributes(), chosen);
            });
        }
    }

    fn units(&self, ui: &mut Ui, chosen: &mut Choosing) {
        let mut units = Vec::new();
        for army in Side::ALL.iter().filter_map(|&side| self.army(side)) {
            walk(army, &mut NodePath::default(), &mut |_, element| {
                let Some(rank) = rank_of(element) else { return };
                if self.selected.is_some_and(|selected| std::ptr::eq(selected, element)) {
                    units.insert(0, (element, army));
                } else if rank.is_officer() && units.len() < MOST_LISTED {
                    units.push((element, army));
                }
            });
        }
        for (unit, army) in units {
            submenu(ui, label_of(unit), |ui| {
                if rank_of(unit) == Some(Rank::Captain)
                    && !self.is_under_way
                    && ui.button("Number of Grunts").clicked()
                {
                    chosen.knob = Some(Knob::men(unit));
                }
                let man =
                    Holder::new(unit.id().unwrap_or_default(), format!("{}'s", label_of(unit)), Some(unit));
                let man = Holder { heritage: Heritage::of(self.document, unit, Some(army)), ..man };
                man.parts(ui, spec_of(&["scenario", "army", "captain", "order"]), "order", None, chosen);
                if rank_of(unit).is_some_and(Rank::is_officer) {
                    man.list(ui, schema::OFFICER_IN_A_MISSION, chosen);
                }
                man.list(ui, unit_attributes(), chosen);
            });
        }
        ui.weak("Whoever is selected on the map comes first.");
    }
}

fn submenu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button(title, |ui| {
        let room = ui.ctx().content_rect().height() - 60.0;
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, contents)
    });
}
