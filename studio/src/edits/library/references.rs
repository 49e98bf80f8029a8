//! Who names an item of the library, and keeping that right when the item changes.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use ares_model::{
    Document, Element, NodePath, Setting,
    schema::{self, AttributeSpec, ValueKind},
};

use super::{RIFLE, built_in, find, items, resolve};
use crate::edits::{army::rank_of, label_of, remove, walk};

/// An attribute that names items, with their kind.
type Referrer = (&'static AttributeSpec, &'static str);

/// They go by the element, for the `kind` of an order or an obstacle names nothing.
fn referrers(element: &Element) -> &'static [Referrer] {
    static TABLE: LazyLock<BTreeMap<&str, Vec<Referrer>>> = LazyLock::new(|| {
        let referrer = |spec: &'static AttributeSpec| match spec.kind {
            ValueKind::Reference(kind) | ValueKind::References(kind) => Some((spec, kind)),
            _ => None,
        };
        let all = schema::ROOT.family().into_iter();
        all.map(|spec| (spec.name, spec.attributes().filter_map(referrer).collect())).collect()
    });
    TABLE.get(element.name()).map_or(&[], Vec::as_slice)
}

/// The kind and the id of everything that an element names, itself or by default.
fn references_in(element: &Element) -> impl Iterator<Item = (&'static str, &str)> {
    referrers(element).iter().flat_map(|&(spec, kind)| {
        let ids = element.get(spec.name).or(spec.default).unwrap_or_default();
        ids.split_ascii_whitespace().map(move |id| (kind, id))
    })
}

/// The kind and the id of all that `user`, or anything in it, goes by. A kind brings its weapons.
pub(super) fn named_by<'a>(user: &'a Element, document: &'a Document) -> BTreeSet<(&'static str, &'a str)> {
    let mut named = BTreeSet::new();
    walk(user, &mut NodePath::default(), &mut |_, element| {
        named.extend(references_in(element));
        if element.name() == "army" {
            named.insert(("weapon", RIFLE));
        }
    });
    let kinds: Vec<_> = named.iter().filter_map(|&(kind, id)| resolve(document, kind, id)).collect();
    named.extend(kinds.into_iter().flat_map(references_in));
    named
}

/// The items of the file that `user` needs if he is to be the same in another.
pub fn needs(user: &Element, document: &Document) -> Vec<Element> {
    let named = named_by(user, document).into_iter();
    named.filter_map(|(kind, id)| document.element(&find(document, kind, id)?)).cloned().collect()
}

/// What an event sets, with an item's new id in place of its old one. None if it does not name the item.
fn resetting(then: &Element, kind: &str, old: &str, new: &str) -> Option<String> {
    let (key, value) = then.get("set").filter(|_| then.name() == "then")?.trim().split_once('=')?;
    if let Some(rest) = key.strip_prefix(&format!("{kind}.{old}.")) {
        return Some(format!("{kind}.{new}.{rest}={value}"));
    }
    let names_such = matches!(Setting::kind_of(key.trim())?, ValueKind::Reference(it) | ValueKind::References(it) if it == kind);
    let ids: Vec<&str> = value.split_ascii_whitespace().collect();
    let renamed: Vec<&str> = ids.iter().map(|&id| if id == old { new } else { id }).collect();
    (names_such && ids.contains(&old)).then(|| format!("{key}={}", renamed.join(" ")))
}

/// The kinds, and the armies, units, minefields and events of every scenario, that name this item.
pub fn uses(document: &Document, kind: &str, id: &str) -> Vec<NodePath> {
    let mut uses = Vec::new();
    walk(document.root(), &mut NodePath::default(), &mut |path, element| {
        if references_in(element).any(|reference| reference == (kind, id))
            || resetting(element, kind, id, id).is_some()
        {
            uses.push(path.clone());
        }
    });
    uses
}

/// Such as "Captain Novak, in The ford".
pub fn describe_user(document: &Document, path: &NodePath) -> String {
    let Some(user) = document.element(path) else { return String::new() };
    let who = match (user.name(), rank_of(user)) {
        ("kind", _) => return format!("The kind {}", label_of(user)),
        ("mines", _) => "A minefield".to_owned(),
        ("then", _) => "An event".to_owned(),
        (_, Some(rank)) => format!("{} {}", rank.title(), label_of(user)),
        (_, None) => format!("The {} army", user.get("side").unwrap_or_default()),
    };
    let scenario = document.element(&NodePath(path.0.iter().copied().take(1).collect())).map_or("", label_of);
    format!("{who}, in {scenario}")
}

/// Replaces or drops every reference to an id.
pub(super) fn redirect(document: &mut Document, kind: &str, old: &str, new: Option<&str>) {
    for user in uses(document, kind, old) {
        let Some(user) = document.element_mut(&user) else { continue };
        // One that names a deleted item is left to be listed as a problem.
        if let Some(setting) = new.and_then(|new| resetting(user, kind, old, new)) {
            user.set("set", setting);
        }
        for (spec, _) in referrers(user).iter().filter(|&&(_, its_kind)| its_kind == kind) {
            let ids: Vec<&str> = user.get(spec.name).unwrap_or_default().split_ascii_whitespace().collect();
            if ids.contains(&old) {
                let ids: Vec<&str> =
                    ids.into_iter().filter_map(|id| if id == old { new } else { Some(id) }).collect();
                let text = ids.join(" ");
                if text.is_empty() { user.remove(spec.name) } else { user.set(spec.name, text) }
            }
        }
    }
}

/// Redirects the references to the item at `path`, unless a twin or a built-in one is left to answer them.
fn vacate(document: &mut Document, path: &NodePath, new: Option<&str>) {
    let Some(item) = document.element(path).cloned() else { return };
    let (kind, Some(old)) = (item.name(), item.id()) else { return };
    let has_twin = items(document, kind).any(|(other, twin)| other != *path && twin.id() == Some(old));
    if !has_twin && built_in(kind, old).is_none() {
        redirect(document, kind, old, new);
    }
}

/// Changes an item's id, and every use of it.
pub fn set_id(document: &mut Document, path: &NodePath, id: &str) {
    vacate(document, path, Some(id));
    if let Some(item) = document.element_mut(path) {
        item.set("id", id);
    }
}

/// Has a unit or an army name an item. What an army's units say for themselves would override that, so it goes.
pub fn give(document: &mut Document, taker: &NodePath, attribute: &str, id: &str) {
    let mut dissenters = Vec::new();
    if let Some(army) = document.element(taker).filter(|taker| taker.name() == "army") {
        walk(army, &mut taker.clone(), &mut |path, unit| {
            if rank_of(unit).is_some() && unit.get(attribute).is_some() {
                dissenters.push(path.clone());
            }
        });
    }
    for path in dissenters {
        document.element_mut(&path).into_iter().for_each(|unit| unit.remove(attribute));
    }
    document.element_mut(taker).into_iter().for_each(|taker| taker.set(attribute, id));
}

/// Deletes an item. Those who named it go back to their default.
pub fn delete(document: &mut Document, path: &NodePath) {
    vacate(document, path, None);
    remove(document, path);
}
