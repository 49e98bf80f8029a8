//! What the key of a setting names.

use super::part::Part;
use crate::{
    Rank, Side, limits,
    schema::{self, ElementSpec, ValueKind},
};

pub(super) const KEYS: &str = "a KEY is scenario.ATTRIBUTE, rules.ATTRIBUTE, red.ATTRIBUTE, blue.ATTRIBUTE, \
    doctrine.ATTRIBUTE, doctrine.ID.ATTRIBUTE, weapon.ID.ATTRIBUTE, kind.ID.ATTRIBUTE, UNIT-ID.ATTRIBUTE or \
    CAPTAIN-ID.men; objective.ID.ATTRIBUTE or place.ID.ATTRIBUTE; or UNIT-ID.order.N.ATTRIBUTE, red.mines.N.ATTRIBUTE, \
    tactic.ID.route.N.ATTRIBUTE, tactic.ID.route.N.point.N.x, trigger.ID.when.N.ATTRIBUTE, trigger.ID.then.N.ATTRIBUTE or \
    scenario.obstacle.N.ATTRIBUTE, where N counts from 1, and without it all are set";

pub(super) const MEN: ValueKind = ValueKind::Number { min: 0.0, max: limits::UNITS as f64, whole: true };

/// The element whose attribute a key names.
#[derive(Clone, Copy)]
pub(super) enum Holder<'a> {
    Scenario,
    Rules,
    BuiltInDoctrine,
    /// A top-level element, by its name and its id.
    Item(&'a str, &'a str),
    /// A child of the scenario, likewise.
    Feature(&'a str, &'a str),
    Army(Side),
    Unit(&'a str),
}

/// A key, taken apart.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    pub holder: Holder<'a>,
    /// The holder's children that have the attribute, if he does not himself.
    pub part: Option<Part<'a>>,
    pub attribute: &'a str,
}

impl Key<'_> {
    pub fn of(key: &str) -> Option<Key<'_>> {
        let words: Vec<&str> = key.split('.').collect();
        let (&attribute, words) = words.split_last()?;
        let (holder, rest) = match *words {
            ["scenario", ref rest @ ..] => (Holder::Scenario, rest),
            ["rules"] => (Holder::Rules, &[][..]),
            ["doctrine"] => (Holder::BuiltInDoctrine, &[][..]),
            [name @ ("doctrine" | "weapon" | "kind" | "tactic"), id, ref rest @ ..] => {
                (Holder::Item(name, id), rest)
            }
            [name @ ("objective" | "place" | "trigger"), id, ref rest @ ..] => {
                (Holder::Feature(name, id), rest)
            }
            [side, ref rest @ ..] if let Some(side) = Side::from_word(side) => (Holder::Army(side), rest),
            [id, ref rest @ ..] => (Holder::Unit(id), rest),
            [] => return None,
        };
        let part = if rest.is_empty() { None } else { Some(Part::of(rest)?) };
        let key = Key { holder, part, attribute };
        key.spec().map(|_| key)
    }

    /// Whether it is about how the battle is set up, which is past once that has begun.
    pub fn is_of_the_start(self) -> bool {
        let is_a_man = matches!(self.holder, Holder::Unit(_) | Holder::Army(_) | Holder::Item("kind", _))
            && self.part.is_none();
        let of_the_start = ["x", "y", "facing", "dug-in", "men", "side", "arrives", "arrival-delay"];
        matches!(self.attribute, "id" | "width" | "height" | "held-by")
            || is_a_man && of_the_start.contains(&self.attribute)
            || self
                .part
                .is_some_and(|part| matches!(part.name, "order" | "intel" | "obstacle" | "when" | "then"))
    }

    pub fn spec(self) -> Option<&'static ElementSpec> {
        let scenario = schema::ROOT.child("scenario")?;
        let holder = match self.holder {
            Holder::Scenario => scenario,
            Holder::Rules => scenario.child("rules")?,
            Holder::BuiltInDoctrine => schema::ROOT.child("doctrine")?,
            Holder::Item(name, _) => schema::ROOT.child(name)?,
            Holder::Feature(name, _) => scenario.child(name)?,
            Holder::Army(_) => scenario.child("army")?,
            Holder::Unit(_) => schema::unit_element(Rank::Captain),
        };
        let has_no_key = |part: &&ElementSpec| {
            part.attribute("id").is_none_or(|id| !id.required) && !matches!(part.name, "army" | "rules")
        };
        let Some(part) = self.part else { return Some(holder) };
        let outer = holder.child(part.name).filter(has_no_key)?;
        part.inner.map_or(Some(outer), |(name, _)| outer.child(name))
    }
}

/// Advice for an attribute that was set on the wrong element.
pub(super) fn right_key(attribute: &str) -> Option<String> {
    let keys =
        ["scenario", "rules", "doctrine", "red", "UNIT-ID"].map(|holder| format!("{holder}.{attribute}"));
    let mut keys: Vec<String> = keys.into_iter().filter(|key| kind_of(key).is_some()).collect();
    if keys.is_empty() {
        let others = [
            "weapon.ID",
            "kind.ID",
            "UNIT-ID.order",
            "red.mines",
            "tactic.ID.route",
            "scenario.obstacle",
            "objective.ID",
            "trigger.ID.when",
            "trigger.ID.then",
        ];
        keys.extend(others.map(|holder| format!("{holder}.{attribute}")));
        keys.retain(|key| kind_of(key).is_some());
    }
    (!keys.is_empty()).then(|| format!("its key is {}", keys.join(" or ")))
}

pub(super) fn kind_of(key: &str) -> Option<ValueKind> {
    let key = Key::of(key)?;
    match key.holder {
        Holder::Unit(id) | Holder::Item(_, id) | Holder::Feature(_, id) if !schema::is_id(id) => None,
        Holder::Unit(_) if key.part.is_none() && key.attribute == "men" => Some(MEN),
        _ => Some(key.spec()?.attribute(key.attribute)?.kind),
    }
}
