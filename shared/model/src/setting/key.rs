//! What the key of a setting names.

use super::part::Part;
use crate::{
    Rank, Side, limits,
    schema::{self, ElementSpec, ValueKind},
};

pub(super) const KEYS: &str = "a KEY is scenario.ATTRIBUTE, rules.ATTRIBUTE, red.ATTRIBUTE, blue.ATTRIBUTE, \
    doctrine.ATTRIBUTE, doctrine.ID.ATTRIBUTE, weapon.ID.ATTRIBUTE, kind.ID.ATTRIBUTE, UNIT-ID.ATTRIBUTE or \
    CAPTAIN-ID.men; or UNIT-ID.order.N.ATTRIBUTE, red.mines.N.ATTRIBUTE, tactic.ID.route.N.ATTRIBUTE or \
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
            [side, ref rest @ ..] if let Some(side) = Side::from_word(side) => (Holder::Army(side), rest),
            [id, ref rest @ ..] => (Holder::Unit(id), rest),
            [] => return None,
        };
        let part = if rest.is_empty() { None } else { Some(Part::of(rest)?) };
        let key = Key { holder, part, attribute };
        key.spec().map(|_| key)
    }

    fn spec(self) -> Option<&'static ElementSpec> {
        let scenario = schema::ROOT.child("scenario")?;
        let holder = match self.holder {
            Holder::Scenario => scenario,
            Holder::Rules => scenario.child("rules")?,
            Holder::BuiltInDoctrine => schema::ROOT.child("doctrine")?,
            Holder::Item(name, _) => schema::ROOT.child(name)?,
            Holder::Army(_) => scenario.child("army")?,
            Holder::Unit(_) => schema::unit_element(Rank::Captain),
        };
        let has_no_key =
            |part: &&ElementSpec| part.attribute("id").is_none() && !matches!(part.name, "army" | "rules");
        self.part.map_or(Some(holder), |part| holder.child(part.name).filter(has_no_key))
    }
}

/// Advice for an attribute that was set on the wrong element.
pub(super) fn right_key(attribute: &str) -> Option<String> {
    let keys =
        ["scenario", "rules", "doctrine", "red", "UNIT-ID"].map(|holder| format!("{holder}.{attribute}"));
    let mut keys: Vec<String> = keys.into_iter().filter(|key| kind_of(key).is_some()).collect();
    if keys.is_empty() {
        let others =
            ["weapon.ID", "kind.ID", "UNIT-ID.order", "red.mines", "tactic.ID.route", "scenario.obstacle"];
        keys.extend(others.map(|holder| format!("{holder}.{attribute}")));
        keys.retain(|key| kind_of(key).is_some());
    }
    (!keys.is_empty()).then(|| format!("its key is {}", keys.join(" or ")))
}

pub(super) fn kind_of(key: &str) -> Option<ValueKind> {
    let key = Key::of(key)?;
    match key.holder {
        Holder::Unit(id) | Holder::Item(_, id) if !schema::is_id(id) => None,
        Holder::Unit(_) if key.part.is_none() && key.attribute == "men" => Some(MEN),
        _ => Some(key.spec()?.attribute(key.attribute)?.kind),
    }
}
