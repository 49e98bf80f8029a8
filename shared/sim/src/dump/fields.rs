//! The values in which two elements differ.

use std::collections::BTreeMap;

use ares_model::Element;
use serde::Serialize;

use super::encode;

/// The attributes that tell an element from its siblings.
const KEYS: [&str; 4] = ["id", "unit", "side", "name"];

/// A value that is not the same in two dumps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// The way to it from its part, such as `mind/contacts/contact[b7]/seen`.
    pub path: String,
    /// None where it is absent. An element that only one has is given by its tag.
    pub values: [Option<String>; 2],
}

/// The first value in which two states differ, as a dump would have them.
pub(crate) fn first_difference<T: Serialize>(pair: [&T; 2]) -> Option<Field> {
    differing(pair.map(|state| encode::element("state", state)).each_ref()).into_iter().next()
}

pub(super) fn differing(pair: [&Element; 2]) -> Vec<Field> {
    let mut fields = Vec::new();
    gather(pair, "", &mut fields);
    fields
}

fn gather(pair: [&Element; 2], path: &str, fields: &mut Vec<Field>) {
    let mut compare = |name: &str, values: [Option<String>; 2]| {
        if values[0] != values[1] {
            fields.push(Field { path: format!("{path}{name}"), values });
        }
    };
    let added = pair[1].attributes().filter(|(name, _)| pair[0].get(name).is_none());
    for (name, _) in pair[0].attributes().chain(added) {
        compare(name, pair.map(|element| element.get(name).map(str::to_owned)));
    }
    compare(
        "text",
        pair.map(|element| Some(element.text().split_ascii_whitespace().collect::<Vec<_>>().join(" "))),
    );

    let [first, second] = pair.map(labelled_children);
    let mut unmatched: BTreeMap<&String, &Element> =
        second.iter().map(|(label, child)| (label, *child)).collect();
    let alone = |label: &str, children: [Option<&Element>; 2]| Field {
        path: format!("{path}{label}"),
        values: children.map(|child| child.map(|child| format!("<{}>", child.name()))),
    };
    for (label, child) in &first {
        match unmatched.remove(label) {
            Some(partner) if partner == *child => {}
            Some(partner) => gather([child, partner], &format!("{path}{label}/"), fields),
            None => fields.push(alone(label, [Some(child), None])),
        }
    }
    let added = second.iter().filter(|(label, _)| unmatched.contains_key(label));
    fields.extend(added.map(|(label, child)| alone(label, [None, Some(child)])));
}

/// Each child with a label that no sibling has: its name, its key if it has one, and a number from the second on.
fn labelled_children(parent: &Element) -> Vec<(String, &Element)> {
    let mut met = BTreeMap::<_, usize>::new();
    let mut label = |child| {
        let key = KEYS.iter().find_map(|key| Element::get(child, key));
        let count = *met.entry((child.name(), key)).and_modify(|count| *count += 1).or_insert(1);
        let parts = [key.map(|key| format!("[{key}]")), (count > 1).then(|| format!("[{count}]"))];
        parts.into_iter().flatten().fold(child.name().to_owned(), |label, part| label + &part)
    };
    parent.children().map(|child| (label(child), child)).collect()
}
