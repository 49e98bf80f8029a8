//! The file's formations, tactics and doctrines, and the references to them.

use std::collections::BTreeSet;

use ares_model::{
    Document, Element, NodePath,
    schema::{self, AttributeSpec, ValueKind},
};

use super::{army::rank_of, counted, insert, label_of, remove, walk};

pub const KINDS: [&str; 3] = ["formation", "tactic", "doctrine"];

/// The top-level elements of one kind.
pub fn items<'a>(document: &'a Document, kind: &'a str) -> impl Iterator<Item = (NodePath, &'a Element)> {
    let items = document.root().indexed_children().filter(move |(_, item)| item.name() == kind);
    items.map(|(place, item)| (NodePath(vec![place]), item))
}

pub fn find(document: &Document, kind: &str, id: &str) -> Option<NodePath> {
    items(document, kind).find(|(_, item)| item.id() == Some(id)).map(|(path, _)| path)
}

/// An id made from a name, which nothing of this kind has yet.
pub fn fresh_id(document: &Document, kind: &str, name: &str) -> String {
    let lower = name.to_lowercase();
    let words =
        lower.split(|letter: char| letter == '-' || ValueKind::Id.check(&letter.to_string()).is_err());
    let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let stem = if stem.is_empty() { kind } else { &stem };
    let candidates = (1..).map(|count| if count == 1 { stem.to_owned() } else { format!("{stem}-{count}") });
    candidates.into_iter().find(|id| find(document, kind, id).is_none()).unwrap_or_default()
}

/// Adds a top-level element under a name and an id made from it. Says which of its kind it is.
pub fn add(document: &mut Document, mut item: Element, name: &str) -> Option<usize> {
    let kind = item.name().to_owned();
    item.set("id", fresh_id(document, &kind, name));
    item.set("name", name);
    let path = insert(document, &NodePath::default(), item)?;
    items(document, &kind).position(|(other, _)| other == path)
}

fn referring_attributes() -> impl Iterator<Item = (&'static AttributeSpec, &'static str)> {
    schema::UNIT_ATTRIBUTES.into_iter().flatten().filter_map(|spec| match spec.kind {
        ValueKind::Reference(kind) | ValueKind::References(kind) => Some((spec, kind)),
        _ => None,
    })
}

/// The kind and the id of everything that an element names.
fn references_in(element: &Element) -> impl Iterator<Item = (&'static str, &str)> {
    referring_attributes().flat_map(|(spec, kind)| {
        element.get(spec.name).unwrap_or_default().split_ascii_whitespace().map(move |id| (kind, id))
    })
}

/// Brings over from `source` whatever `user`, or anything in it, names and the document lacks.
pub fn add_what_is_named(document: &mut Document, user: &Element, source: &Document) {
    let mut named = BTreeSet::new();
    walk(user, &mut NodePath::default(), &mut |_, element| named.extend(references_in(element)));
    for (kind, id) in named {
        let item = find(source, kind, id).and_then(|path| source.element(&path));
        if let Some(item) = item.filter(|_| find(document, kind, id).is_none()) {
            insert(document, &NodePath::default(), item.clone());
        }
    }
}

/// The armies and units, in every scenario, that name this item.
pub fn uses(document: &Document, kind: &str, id: &str) -> Vec<NodePath> {
    let mut uses = Vec::new();
    walk(document.root(), &mut NodePath::default(), &mut |path, element| {
        if references_in(element).any(|reference| reference == (kind, id)) {
            uses.push(path.clone());
        }
    });
    uses
}

/// Such as "Captain Novak, in The ford".
pub fn describe_user(document: &Document, path: &NodePath) -> String {
    let scenario = document.element(&NodePath(path.0.iter().copied().take(1).collect())).map_or("", label_of);
    let who = document.element(path).map(|user| match rank_of(user) {
        Some(rank) => format!("{} {}", rank.title(), label_of(user)),
        None => format!("The {} army", user.get("side").unwrap_or_default()),
    });
    format!("{}, in {scenario}", who.unwrap_or_default())
}

/// Replaces or drops every reference to the item at `path`, unless a twin with its id is left to answer them.
fn redirect(document: &mut Document, path: &NodePath, new: Option<&str>) -> Option<()> {
    let item = document.element(path)?.clone();
    let (kind, old) = (item.name(), item.id()?);
    items(document, kind).all(|(other, twin)| other == *path || twin.id() != Some(old)).then_some(())?;
    for user in uses(document, kind, old) {
        let user = document.element_mut(&user)?;
        for (spec, _) in referring_attributes().filter(|&(_, its_kind)| its_kind == kind) {
            let ids: Vec<&str> = user.get(spec.name).unwrap_or_default().split_ascii_whitespace().collect();
            if ids.contains(&old) {
                let ids: Vec<&str> =
                    ids.into_iter().filter_map(|id| if id == old { new } else { Some(id) }).collect();
                let text = ids.join(" ");
                if text.is_empty() { user.remove(spec.name) } else { user.set(spec.name, text) }
            }
        }
    }
    Some(())
}

/// Changes an item's id, and every use of it.
pub fn set_id(document: &mut Document, path: &NodePath, id: &str) {
    redirect(document, path, Some(id));
    if let Some(item) = document.element_mut(path) {
        item.set("id", id);
    }
}

/// Changes an item's name. An id that was made from the old name follows it, with every use.
pub fn set_name(document: &mut Document, path: &NodePath, name: &str) {
    let mut others = document.clone();
    let Some(item) = remove(&mut others, path) else { return };
    if item.get("name").is_some_and(|old| item.id() == Some(&fresh_id(&others, item.name(), old))) {
        set_id(document, path, &fresh_id(&others, item.name(), name));
    }
    if let Some(item) = document.element_mut(path) {
        item.set("name", name);
    }
}

/// Has an officer or an army name an item. What an army's units say for themselves would override that, so it goes.
pub fn give(document: &mut Document, taker: &NodePath, attribute: &str, id: &str) {
    let mut dissenters = Vec::new();
    if let Some(army) = document.element(taker).filter(|taker| taker.name() == "army") {
        walk(army, &mut taker.clone(), &mut |path, unit| {
            dissenters.extend(unit.get(attribute).filter(|_| path != taker).map(|_| path.clone()));
        });
    }
    for path in dissenters {
        document.element_mut(&path).into_iter().for_each(|unit| unit.remove(attribute));
    }
    document.element_mut(taker).into_iter().for_each(|taker| taker.set(attribute, id));
}

/// Deletes an item. Those who named it go back to their default.
pub fn delete(document: &mut Document, path: &NodePath) {
    redirect(document, path, None);
    remove(document, path);
}

/// What an import did.
#[derive(Debug, Default, PartialEq)]
pub struct Imported {
    /// Such as "tactic Pincer", with the new id where its own was taken.
    added: Vec<String>,
    /// Those that the file had already, just so.
    known: usize,
    /// Officers who may choose from all the file's tactics, and so gain the new ones.
    gainers: Vec<NodePath>,
}

impl Imported {
    pub fn describe(&self, document: &Document) -> String {
        const LISTED: usize = 200;
        let mut lines: Vec<String> = self.added.iter().map(|item| format!("Added the {item}.")).collect();
        if self.known > 0 {
            lines.push(format!("Left out {} that this file has already.", counted(self.known, "item")));
        }
        if lines.is_empty() {
            lines.push("That file has no formations, tactics or doctrines.".into());
        }
        if !self.gainers.is_empty() {
            let officers = counted(self.gainers.len(), "officer");
            lines.push(format!("\nThe new tactics are open to {officers} with no list of tactics:"));
            lines.extend(self.gainers.iter().take(LISTED).map(|officer| describe_user(document, officer)));
            lines.extend(
                self.gainers.get(LISTED).map(|_| format!("and {} more", self.gainers.len() - LISTED)),
            );
        }
        lines.join("\n")
    }
}

/// Adds another file's formations, tactics and doctrines. Nothing is overwritten.
pub fn import(document: &mut Document, other: &Document) -> Imported {
    let (mut imported, mut has_tactics) = (Imported::default(), false);
    for item in other.root().children().filter(|item| KINDS.contains(&item.name())) {
        if document.root().children().any(|own| own == item) {
            imported.known += 1;
            continue;
        }
        let (kind, old) = (item.name(), item.id().unwrap_or_default());
        let is_free = !old.is_empty() && find(document, kind, old).is_none();
        let id = if is_free { old.to_owned() } else { fresh_id(document, kind, old) };
        let renamed = if is_free { String::new() } else { format!(", with the id {id}") };
        imported.added.push(format!("{kind} {}{renamed}", label_of(item)));
        has_tactics |= kind == "tactic";
        insert(document, &NodePath::default(), item.clone().with("id", id));
    }
    if has_tactics {
        let mut army_chooses = false;
        walk(document.root(), &mut NodePath::default(), &mut |path, element| match element.name() {
            "army" => army_chooses = element.get("tactics").is_some(),
            "captain" | "colonel" if !army_chooses && element.get("tactics").is_none() => {
                imported.gainers.push(path.clone())
            }
            _ => {}
        });
    }
    imported
}
