//! All that can be varied in a scenario, as a menu.

use ares_model::{
    Doctrine, Document, Element, NodePath, Rank, Rules, Side, limits,
    schema::{ARMY_ATTRIBUTES, AttributeSpec, ROOT, UNIT_ATTRIBUTES, ValueKind},
};
use egui::{ScrollArea, Ui};

use crate::{
    edits::{army::rank_of, label_of, library, walk},
    widgets::title_case,
};

/// More officers than this are reached by selecting them on the map.
const MOST_LISTED: usize = 40;

/// One thing that can be varied.
#[derive(Clone)]
pub struct Knob {
    /// As `batch --vary` spells it.
    pub key: String,
    pub title: String,
    pub kind: ValueKind,
    /// The number that holds unless it is varied.
    pub usual: f64,
}

impl Knob {
    fn of(prefix: &str, owner: &str, spec: &AttributeSpec) -> Knob {
        Knob {
            key: format!("{prefix}.{}", spec.name),
            title: format!("{owner} {}", title_case(spec.name).to_lowercase()),
            kind: spec.kind,
            usual: spec.default.and_then(|text| text.parse().ok()).unwrap_or_default(),
        }
    }

    pub fn of_army(side: Side, attribute: &str) -> Option<Knob> {
        let spec = army_attributes().find(|spec| spec.name == attribute)?;
        Some(Knob::of(side.word(), side.title(), spec))
    }

    fn men(captain: &Element) -> Knob {
        Knob {
            key: format!("{}.men", captain.id().unwrap_or_default()),
            title: format!("{}'s Grunts", label_of(captain)),
            kind: ValueKind::Number { min: 0.0, max: limits::UNITS as f64, whole: true },
            usual: captain.children().filter(|child| child.name() == "grunt").count() as f64,
        }
    }

    fn turn_limit() -> Option<Knob> {
        let spec = ROOT.child("scenario")?.attribute("turn-limit")?;
        Some(Knob { title: "Turn limit".into(), ..Knob::of("scenario", "", spec) })
    }

    fn scenario() -> Knob {
        Knob {
            key: "scenario".into(),
            title: "Scenario".into(),
            kind: ValueKind::Reference("scenario"),
            usual: 0.0,
        }
    }
}

fn unit_attributes() -> impl Iterator<Item = &'static AttributeSpec> {
    UNIT_ATTRIBUTES.into_iter().flatten()
}

fn army_attributes() -> impl Iterator<Item = &'static AttributeSpec> {
    ARMY_ATTRIBUTES.iter().filter(|spec| !spec.required).chain(unit_attributes())
}

/// What the menu offers.
pub struct Offer<'a> {
    pub document: &'a Document,
    pub scenario: &'a Element,
    /// The unit who is selected on the map.
    pub selected: Option<&'a Element>,
    pub has_other_scenarios: bool,
}

impl Offer<'_> {
    pub fn menu(&self, ui: &mut Ui) -> Option<Knob> {
        let mut chosen = None;
        for side in Side::ALL {
            let title = side.title();
            submenu(ui, &format!("{title} Army"), |ui| {
                list(ui, side.word(), title, army_attributes(), &mut chosen)
            });
        }
        submenu(ui, "One Unit", |ui| self.units(ui, &mut chosen));
        submenu(ui, "Rules", |ui| list(ui, "rules", "Rules:", Rules::ATTRIBUTES, &mut chosen));
        if self.scenario.children().any(|it| it.name() == "army" && it.get("doctrine").is_none()) {
            submenu(ui, "Built-in Doctrine", |ui| {
                list(ui, "doctrine", "Built-in doctrine:", Doctrine::ATTRIBUTES, &mut chosen)
            });
        }
        for (_, doctrine) in library::items(self.document, "doctrine").take(MOST_LISTED) {
            let (prefix, name) =
                (format!("doctrine.{}", doctrine.id().unwrap_or_default()), label_of(doctrine));
            submenu(ui, &format!("Doctrine {name}"), |ui| {
                list(ui, &prefix, &format!("{name}:"), Doctrine::ATTRIBUTES, &mut chosen)
            });
        }
        if ui.button("Turn Limit").clicked() {
            chosen = Knob::turn_limit();
        }
        if self.has_other_scenarios && ui.button("The Scenario").clicked() {
            chosen = Some(Knob::scenario());
        }
        chosen
    }

    fn units(&self, ui: &mut Ui, chosen: &mut Option<Knob>) {
        let mut units = Vec::from_iter(self.selected);
        walk(self.scenario, &mut NodePath::default(), &mut |_, element| {
            let is_officer = rank_of(element).is_some_and(Rank::is_officer);
            if is_officer
                && units.len() < MOST_LISTED
                && self.selected.is_none_or(|it| it.id() != element.id())
            {
                units.push(element);
            }
        });
        for unit in units {
            submenu(ui, label_of(unit), |ui| {
                if rank_of(unit) == Some(Rank::Captain) && ui.button("Number of Grunts").clicked() {
                    *chosen = Some(Knob::men(unit));
                }
                let owner = format!("{}'s", label_of(unit));
                list(ui, unit.id().unwrap_or_default(), &owner, unit_attributes(), chosen);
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

fn list<'a>(
    ui: &mut Ui,
    prefix: &str,
    owner: &str,
    specs: impl IntoIterator<Item = &'a AttributeSpec>,
    chosen: &mut Option<Knob>,
) {
    for spec in specs {
        if ui.button(title_case(spec.name)).on_hover_text(spec.doc).clicked() {
            *chosen = Some(Knob::of(prefix, owner, spec));
        }
    }
}
