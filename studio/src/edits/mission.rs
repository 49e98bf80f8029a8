//! A scenario's places, objectives and triggers, and keeping right whatever names them.

use ares_model::{Document, Element, NodePath, schema::ValueKind};

use super::{army::rank_of, children_named, insert, label_of, library::id_stem, remove, walk};

/// What a link calls an element: `place`, `objective`, `trigger` or `unit`.
pub fn kind_of(element: &Element) -> Option<&str> {
    match element.name() {
        name @ ("place" | "objective" | "trigger") => Some(name),
        _ => rank_of(element).map(|_| "unit"),
    }
}

pub fn scenario_of(path: &NodePath) -> NodePath {
    NodePath(path.0.iter().copied().take(1).collect())
}

/// Where in an attribute's value the id of something of this kind stands: between a prefix and a suffix.
fn mention<'a>(
    element: &Element,
    attribute: &str,
    value: &'a str,
    kind: &str,
    id: &str,
) -> Option<(&'a str, &'a str)> {
    let value = value.trim();
    let is_whole = match (element.name(), attribute) {
        ("when", "taken") => kind == "objective",
        ("when", "enters") => kind == "place",
        ("when", "dead") => kind == "unit",
        ("objective", "after") => kind == "objective" || kind == "trigger",
        (_, "after" | "until" | "arrives") => kind == "trigger",
        ("expect", "measure") => {
            let suffix = value.strip_prefix(id)?;
            return matches!((kind, suffix), ("unit", ".alive") | ("trigger", ".fired"))
                .then_some(("", suffix));
        }
        ("then", "set") => {
            let rest = if kind == "unit" { value } else { value.strip_prefix(kind)?.strip_prefix('.')? };
            let suffix = rest.strip_prefix(id).filter(|suffix| suffix.starts_with('.'))?;
            return Some((&value[..value.len() - rest.len()], suffix));
        }
        _ => false,
    };
    (is_whole && value == id).then_some(("", ""))
}

/// One attribute that names something.
pub struct Use {
    pub path: NodePath,
    pub attribute: String,
    prefix: String,
    suffix: String,
}

/// All that names the element at `path`, in the file's order.
pub fn uses(document: &Document, path: &NodePath) -> Vec<Use> {
    let (mut uses, scenario) = (Vec::new(), scenario_of(path));
    let Some((kind, id)) = document.element(path).and_then(|it| Some((kind_of(it)?, it.id()?))) else {
        return uses;
    };
    let children = document.element(&scenario).into_iter().flat_map(Element::indexed_children);
    for (place, child) in
        children.filter(|(_, it)| matches!(it.name(), "objective" | "trigger" | "army" | "expect"))
    {
        walk(child, &mut scenario.child(place), &mut |path, element| {
            for (attribute, value) in element.attributes().filter(|_| element.name() != "grunt") {
                if let Some((prefix, suffix)) = mention(element, attribute, value, kind, id) {
                    uses.push(Use {
                        path: path.clone(),
                        attribute: attribute.into(),
                        prefix: prefix.into(),
                        suffix: suffix.into(),
                    });
                }
            }
        });
    }
    uses
}

/// Objectives and triggers share their ids, as `after` takes both.
pub fn are_rivals(a: &str, b: &str) -> bool {
    a == b || [a, b].iter().all(|it| matches!(*it, "objective" | "trigger"))
}

/// Whether any rival in the scenario has this id.
fn is_taken(document: &Document, path: &NodePath, kind: &str, id: &str) -> bool {
    let (mut is_taken, mut scenario) =
        (kind == "trigger" && (id == "contact" || id.parse::<f64>().is_ok()), scenario_of(path));
    let is_rival = |other: &str| are_rivals(other, kind);
    if let Some(element) = document.element(&scenario) {
        walk(element, &mut scenario, &mut |other, element| {
            is_taken |= element.id() == Some(id) && other != path && kind_of(element).is_some_and(is_rival);
        });
    }
    is_taken
}

/// Changes an id and every use of it, unless a twin is left to answer them.
pub fn set_id(document: &mut Document, path: &NodePath, id: &str) {
    let old = document.element(path).and_then(|it| Some((kind_of(it)?, it.id()?)));
    if old.is_some_and(|(kind, old)| !is_taken(document, path, kind, old)) {
        for Use { path, attribute, prefix, suffix } in uses(document, path) {
            document
                .element_mut(&path)
                .into_iter()
                .for_each(|user| user.set(&attribute, format!("{prefix}{id}{suffix}")));
        }
    }
    document.element_mut(path).into_iter().for_each(|element| element.set("id", id));
}

fn fresh_id(document: &Document, path: &NodePath, kind: &str, name: &str) -> String {
    let stem = id_stem(name, kind);
    let mut candidates = (1..).map(|count| if count == 1 { stem.clone() } else { format!("{stem}-{count}") });
    candidates
        .find(|id| ValueKind::Id.check(id).is_ok() && !is_taken(document, path, kind, id))
        .unwrap_or_default()
}

/// Changes the name of a place, an objective or a trigger. An id that was made from the old name follows it.
pub fn set_name(document: &mut Document, path: &NodePath, name: &str) {
    let Some(element) = document.element(path).cloned() else { return };
    let (kind, old) = (element.name(), element.get("name").unwrap_or_default());
    if element.id().is_none_or(|id| id == fresh_id(document, path, kind, old)) {
        set_id(document, path, &fresh_id(document, path, kind, name));
    }
    if let Some(element) = document.element_mut(path) {
        if name.is_empty() { element.remove("name") } else { element.set("name", name) }
    }
}

/// Its id, which an objective is given here if it has none.
pub fn id_for_a_link(document: &mut Document, path: &NodePath) -> Option<String> {
    let element = document.element(path)?;
    if element.id().is_none() {
        let id = fresh_id(document, path, element.name(), element.get("name").unwrap_or_default());
        set_id(document, path, &id);
    }
    document.element(path)?.id().map(str::to_owned)
}

/// Gives what has been pasted an id of its own.
pub fn make_unique(document: &mut Document, path: &NodePath) -> Option<()> {
    let element = document.element(path)?;
    let (kind, id) = (kind_of(element)?, element.id()?);
    let id =
        if is_taken(document, path, kind, id) { fresh_id(document, path, kind, id) } else { id.to_owned() };
    document.element_mut(path).map(|element| element.set("id", id))
}

/// Adds a place or a trigger under a name such as "Place 2".
pub fn add(document: &mut Document, scenario: &NodePath, element: Element, noun: &str) -> Option<NodePath> {
    let is_free = |name: &String| {
        children_named(document, scenario, element.name()).all(|(_, other)| label_of(other) != name)
    };
    let name = (1..).map(|number| format!("{noun} {number}")).find(is_free)?;
    let id = fresh_id(document, scenario, element.name(), &name);
    let mut named = Element::new(element.name()).with("id", id).with("name", name);
    element.attributes().for_each(|(name, value)| named.set(name, value));
    insert(document, scenario, named.with_children(element.children().cloned()))
}

/// A minute into the battle, until its author says otherwise.
pub fn new_trigger() -> Element {
    Element::new("trigger").with_children([Element::new("when").with("turn", 600)])
}

/// The attribute that says how long after its trigger this one takes effect.
pub fn delay_of(element: &Element, attribute: &str) -> Option<&'static str> {
    match (element.name(), attribute) {
        (_, "arrives") => Some("arrival-delay"),
        ("order" | "when", "after") => Some("delay"),
        _ => None,
    }
}

/// Has an arrival, an order or an objective wait for its trigger no longer.
pub fn unlink(document: &mut Document, path: &NodePath, attribute: &str) {
    if let Some(element) = document.element_mut(path) {
        delay_of(element, attribute).into_iter().for_each(|delay| element.remove(delay));
        element.remove(attribute);
    }
}

/// Deletes a trigger with what it brings about. Other triggers and expectations that name it are left to the Problems list.
pub fn delete_trigger(document: &mut Document, path: &NodePath) {
    for Use { path, attribute, .. } in uses(document, path) {
        if document.element(&path).is_some_and(|user| !matches!(user.name(), "when" | "then" | "expect")) {
            unlink(document, &path, &attribute);
        }
    }
    remove(document, path);
}
