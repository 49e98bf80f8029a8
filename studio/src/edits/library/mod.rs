//! The file's formations, tactics, doctrines, weapons and kinds, with the built-in ones that stand behind them.
//!
//! An item of the file that has the id of a built-in one replaces it. So such an id always leads somewhere, and is
//! never free for anything else.

mod import;
mod references;

use ares_model::{Document, Element, NodePath, schema::ValueKind, stock_arms};
pub use import::{bring, import};
pub use references::{delete, describe_user, give, needs, set_id, uses};

use super::{insert, remove};

/// Each can name only those before it.
pub const KINDS: [&str; 5] = ["formation", "tactic", "doctrine", "weapon", "kind"];
/// The weapon of a man whose kind lists none.
pub const RIFLE: &str = "rifle";

/// The top-level elements of one kind.
pub fn items<'a>(document: &'a Document, kind: &'a str) -> impl Iterator<Item = (NodePath, &'a Element)> {
    let items = document.root().indexed_children().filter(move |(_, item)| item.name() == kind);
    items.map(|(place, item)| (NodePath(vec![place]), item))
}

pub fn find(document: &Document, kind: &str, id: &str) -> Option<NodePath> {
    items(document, kind).find(|(_, item)| item.id() == Some(id)).map(|(path, _)| path)
}

pub fn built_in(kind: &str, id: &str) -> Option<&'static Element> {
    stock_arms().find(|item| item.name() == kind && item.id() == Some(id))
}

/// The built-in one that an item is, or replaces.
pub fn original_of(item: &Element) -> Option<&'static Element> {
    built_in(item.name(), item.id()?)
}

/// What an id leads to: the file's own, or else the built-in one.
pub fn resolve<'a>(document: &'a Document, kind: &str, id: &str) -> Option<&'a Element> {
    let own = document.root().children().find(|item| item.name() == kind && item.id() == Some(id));
    own.or_else(|| built_in(kind, id))
}

/// All of one kind, each with its path if it is in the file. The built-in ones come first, changed or not.
pub fn catalogue<'a>(document: &'a Document, kind: &'a str) -> Vec<(Option<NodePath>, &'a Element)> {
    let mut all: Vec<_> = stock_arms().filter(|item| item.name() == kind).map(|item| (None, item)).collect();
    let stock = all.len();
    for (path, item) in items(document, kind) {
        match all[..stock].iter_mut().find(|(path, original)| path.is_none() && original.id() == item.id()) {
            Some(replaced) => *replaced = (Some(path), item),
            None => all.push((Some(path), item)),
        }
    }
    all
}

/// The id and the label of all that a reference can name. The file's own come first, or a long list would hide them.
pub fn choices<'a>(document: &'a Document, kind: &'a str) -> Vec<(&'a str, &'a str)> {
    let mut all = catalogue(document, kind);
    all.sort_by_key(|(path, _)| path.is_none());
    all.into_iter().filter_map(|(_, item)| Some((item.id()?, super::label_of(item)))).collect()
}

/// Writes a built-in item into the file, unless it is there already, so that it can be changed.
pub fn adopt(document: &mut Document, original: &Element) -> Option<NodePath> {
    // A bare copy, for the original's line in its own file would mislead a report of a problem.
    let copy = super::renamed(original, original.name());
    find(document, original.name(), original.id()?).or_else(|| insert(document, &NodePath::default(), copy))
}

/// A file with these items, and all others of the document that they need.
pub fn excerpt(document: &Document, items: Vec<Element>) -> Document {
    let needed: Vec<Element> = items.iter().flat_map(|item| needs(item, document)).collect();
    let mut excerpt = Document::new(items);
    bring(&mut excerpt, needed, &Document::new([]));
    excerpt
}

/// An id made from a name, which nothing of this kind has yet.
pub fn fresh_id(document: &Document, kind: &str, name: &str) -> String {
    let stem = id_stem(name, kind);
    let candidates = (1..).map(|count| if count == 1 { stem.clone() } else { format!("{stem}-{count}") });
    candidates.into_iter().find(|id| resolve(document, kind, id).is_none()).unwrap_or_default()
}

/// Adds a top-level element under a name and an id made from it. Says where in the [`catalogue`] it is.
pub fn add(document: &mut Document, item: Element, name: &str) -> Option<usize> {
    let kind = item.name().to_owned();
    let item = super::renamed(&item, &kind).with("id", fresh_id(document, &kind, name)).with("name", name);
    let path = insert(document, &NodePath::default(), item)?;
    place_of(document, &path)
}

/// Where a top-level element is in the [`catalogue`] of its kind.
pub fn place_of(document: &Document, path: &NodePath) -> Option<usize> {
    catalogue(document, document.element(path)?.name())
        .iter()
        .position(|(other, _)| other.as_ref() == Some(path))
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

/// A name in the letters that an id can have, or else the `kind`.
pub fn id_stem(name: &str, kind: &str) -> String {
    let lower = name.to_lowercase();
    let words =
        lower.split(|letter: char| letter == '-' || ValueKind::Id.check(&letter.to_string()).is_err());
    let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if stem.is_empty() { kind.to_owned() } else { stem }
}
