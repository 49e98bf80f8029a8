//! What holds for an attribute that an element does not state, and where that comes from.
//!
//! It follows [`ares_model::Armoury::issue`], but on the file's text, so that a form can show values as they were typed.

use ares_model::{Document, Element, Rules, schema::AttributeSpec};

use super::{
    army::rank_of,
    library::{RIFLE, resolve},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Kind,
    Weapon,
    Army,
    Rules,
    Default,
}

impl Source {
    pub fn word(self) -> &'static str {
        match self {
            Source::Kind => "kind's",
            Source::Weapon => "weapon's",
            Source::Army => "army's",
            Source::Rules => "rules'",
            Source::Default => "default",
        }
    }
}

/// The elements that another inherits from.
#[derive(Clone, Copy, Default)]
pub struct Heritage<'a> {
    kind: Option<&'a Element>,
    /// Whether his kind says what he carries.
    lists_weapons: bool,
    first_weapon: Option<&'a Element>,
    army: Option<&'a Element>,
    /// For a weapon, the `rules` element, which a scenario need not have.
    rules: Option<Option<&'a Element>>,
}

impl<'a> Heritage<'a> {
    /// `army` is the one that a unit serves in.
    pub fn of(document: &'a Document, element: &'a Element, army: Option<&'a Element>) -> Heritage<'a> {
        let (kind, army) = match element.name() {
            "weapon" => return Heritage::of_a_weapon(None),
            "kind" | "army" => (None, None),
            _ if rank_of(element).is_some() => {
                let id = element.get("kind").or_else(|| army?.get("kind"));
                (id.and_then(|id| resolve(document, "kind", id.trim())), army)
            }
            _ => return Heritage::default(),
        };
        let weapons = kind.unwrap_or(element).get("weapons");
        let first = weapons.unwrap_or(RIFLE).split_ascii_whitespace().next();
        let first_weapon = first.and_then(|id| resolve(document, "weapon", id));
        Heritage { kind, lists_weapons: weapons.is_some(), first_weapon, army, rules: None }
    }

    pub fn of_a_weapon(scenario: Option<&'a Element>) -> Heritage<'a> {
        let rules = scenario.and_then(|scenario| scenario.children().find(|child| child.name() == "rules"));
        Heritage { rules: Some(rules), ..Heritage::default() }
    }

    pub fn value(&self, spec: &AttributeSpec) -> (Option<&'a str>, Source) {
        if matches!(spec.name, "id" | "name") {
            return (None, Source::Default);
        }
        let stated_by = |holder: Option<&'a Element>| holder?.get(spec.name);
        let is_a_weapons = matches!(spec.name, "range" | "accuracy");
        if let Some(value) = stated_by(self.kind) {
            (Some(value), Source::Kind)
        } else if is_a_weapons && self.lists_weapons {
            let is_unarmed = self.first_weapon.is_none() && spec.name == "range";
            (
                if is_unarmed { Some("0") } else { stated_by(self.first_weapon).or(spec.default) },
                Source::Weapon,
            )
        } else if let Some(value) = stated_by(self.army) {
            (Some(value), Source::Army)
        } else if is_a_weapons && let Some(value) = stated_by(self.first_weapon) {
            (Some(value), Source::Weapon)
        } else if let Some(value) = self.rule_for(spec.name) {
            (Some(value), Source::Rules)
        } else {
            (spec.default, Source::Default)
        }
    }

    /// Whether a value from this source is given by his kind, itself or through the weapons that it lists.
    pub fn is_his_kinds(&self, source: Source) -> bool {
        source == Source::Kind || source == Source::Weapon && self.lists_weapons
    }

    fn rule_for(&self, attribute: &str) -> Option<&'a str> {
        let (rules, name) = match attribute {
            "damage" => (self.rules?, "damage"),
            "interval" => (self.rules?, "fire-interval"),
            _ => return None,
        };
        let default = || Rules::ATTRIBUTES.iter().find(|rule| rule.name == name)?.default;
        rules.and_then(|rules| rules.get(name)).or_else(default)
    }
}

#[cfg(test)]
mod tests {
    use ares_model::{NodePath, Traits, schema};

    use super::*;

    #[test]
    fn a_form_shows_the_values_that_the_battle_uses() {
        let arms = include_str!("../../../shared/model/tests/model/arms.xml");
        let other_rifle = arms.replace("<scenario ", r#"<weapon id="rifle" accuracy="0.7"/><scenario "#);
        for xml in [arms, &other_rifle] {
            let document = Document::parse("arms.xml", xml.as_bytes()).unwrap();
            let draft = document.draft(&document.scenarios().next().unwrap().0).unwrap();
            for (unit, path) in draft.units().iter().zip(draft.unit_paths()) {
                let element = document.element(path).unwrap();
                let heritage =
                    Heritage::of(&document, element, document.element(&NodePath(path.0[..2].to_vec())));
                assert_eq!(
                    heritage.value(schema::unit_element(unit.rank).attribute("name").unwrap()).0,
                    None
                );
                for (spec, used) in Traits::ATTRIBUTES.iter().zip(unit.traits.values()) {
                    let shown = element.get(spec.name).or(heritage.value(spec).0).unwrap();
                    assert_eq!(shown.parse(), Ok(used as f32), "{} of {}", spec.name, unit.id);
                }
            }
        }
    }
}
