//! What kinds of men a new squad has.

use ares_model::{Document, Element, Rank};

use super::{army::rank_of, library, walk_mut};

/// The id of a kind. None is the plain soldier.
pub type Kind = Option<String>;

#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    pub name: &'static str,
    pub captain: Kind,
    /// How many of each. They come first in the squad, so that a smaller one keeps them.
    pub specialists: Vec<(usize, Kind)>,
    pub others: Kind,
}

impl Default for Template {
    fn default() -> Template {
        Template { name: "Plain squad", captain: None, specialists: Vec::new(), others: None }
    }
}

impl Template {
    /// Each with its usual number of Grunts.
    pub fn all() -> Vec<(Template, usize)> {
        let kind = |id: &str| Some(id.to_owned());
        let template = |name, specialists: &[(usize, &str)], others: &str| Template {
            name,
            captain: kind(others),
            specialists: specialists.iter().map(|&(count, id)| (count, kind(id))).collect(),
            others: kind(others),
        };
        vec![
            (Template::default(), 8),
            (template("Rifle squad", &[(1, "gunner")], "rifleman"), 8),
            (template("Weapons squad", &[(2, "gunner"), (2, "anti-tank")], "rifleman"), 6),
            (template("Mortar section", &[(2, "mortar")], "rifleman"), 4),
            (template("Engineers", &[], "engineer"), 5),
            (template("Scouts", &[], "scout"), 3),
            (template("Sniper team", &[(2, "sniper")], "scout"), 2),
            (template("Motorised squad", &[(1, "truck"), (1, "gunner"), (1, "anti-tank")], "rifleman"), 9),
            (
                template("Armoured infantry", &[(1, "carrier"), (1, "gunner"), (1, "anti-tank")], "rifleman"),
                9,
            ),
            (template("Tank troop", &[], "tank"), 2),
        ]
    }

    /// Gives every squad within a new element its kinds.
    pub fn outfit(&self, command: &mut Element, document: &Document) {
        walk_mut(command, &mut |officer| {
            if rank_of(officer) != Some(Rank::Captain) {
                return;
            }
            set_kind(officer, &self.captain, document);
            let mut specialists =
                self.specialists.iter().flat_map(|(count, kind)| std::iter::repeat_n(kind, *count));
            let children = officer.children_mut();
            for grunt in children.filter(|child| rank_of(child).is_some()) {
                set_kind(grunt, specialists.next().unwrap_or(&self.others), document);
            }
        });
    }
}

/// A tool may remember a kind that the file no longer has. That one is passed over.
pub fn set_kind(unit: &mut Element, kind: &Kind, document: &Document) {
    if let Some(id) = kind.as_deref().filter(|id| library::resolve(document, "kind", id).is_some()) {
        unit.set("kind", id);
    }
}
