//! What the key of a setting names.

use crate::{
    Rank, Side, limits,
    schema::{self, ElementSpec, ValueKind},
};

pub(super) const KEYS: &str = "a KEY is scenario.ATTRIBUTE, rules.ATTRIBUTE, red.ATTRIBUTE, blue.ATTRIBUTE, \
                    doctrine.ATTRIBUTE, doctrine.ID.ATTRIBUTE, UNIT-ID.ATTRIBUTE or CAPTAIN-ID.men";

pub(super) const MEN: ValueKind = ValueKind::Number { min: 0.0, max: limits::UNITS as f64, whole: true };

/// The element whose attribute a key names.
#[derive(Clone, Copy)]
pub(super) enum Holder<'a> {
    Scenario,
    Rules,
    BuiltInDoctrine,
    Doctrine(&'a str),
    Army(Side),
    Unit(&'a str),
}

impl Holder<'_> {
    /// Splits a key into its holder and its attribute.
    pub fn of(key: &str) -> Option<(Holder<'_>, &str)> {
        Some(match key.split('.').collect::<Vec<_>>()[..] {
            ["scenario", attribute] => (Holder::Scenario, attribute),
            ["rules", attribute] => (Holder::Rules, attribute),
            ["doctrine", attribute] => (Holder::BuiltInDoctrine, attribute),
            ["doctrine", id, attribute] => (Holder::Doctrine(id), attribute),
            [side, attribute] if let Some(side) = Side::from_word(side) => (Holder::Army(side), attribute),
            [id, attribute] => (Holder::Unit(id), attribute),
            _ => return None,
        })
    }

    fn spec(self) -> Option<&'static ElementSpec> {
        match self {
            Holder::Scenario => schema::ROOT.child("scenario"),
            Holder::Rules => Holder::Scenario.spec()?.child("rules"),
            Holder::BuiltInDoctrine | Holder::Doctrine(_) => schema::ROOT.child("doctrine"),
            Holder::Army(_) => Holder::Scenario.spec()?.child("army"),
            Holder::Unit(_) => Some(schema::unit_element(Rank::Captain)),
        }
    }
}

/// Advice for an attribute that was set on the wrong element.
pub(super) fn right_key(attribute: &str) -> Option<String> {
    let keys =
        ["scenario", "rules", "doctrine", "red", "UNIT-ID"].map(|holder| format!("{holder}.{attribute}"));
    let keys: Vec<String> = keys.into_iter().filter(|key| kind_of(key).is_some()).collect();
    (!keys.is_empty()).then(|| format!("its key is {}", keys.join(" or ")))
}

pub(super) fn kind_of(key: &str) -> Option<ValueKind> {
    match Holder::of(key)? {
        (Holder::Unit(id) | Holder::Doctrine(id), _) if !schema::is_id(id) => None,
        (Holder::Unit(_), "men") => Some(MEN),
        (holder, attribute) => Some(holder.spec()?.attribute(attribute)?.kind),
    }
}
