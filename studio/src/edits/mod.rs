//! Changes to a document, as plain functions that know nothing of widgets.

pub mod army;
pub mod clipboard;
pub mod duel;
pub mod ground;
pub mod inheritance;
pub mod library;
pub mod mission;
pub mod muster;
pub mod placed;
pub mod scenarios;
pub mod template;
pub mod trial;

use std::sync::Arc;

use ares_model::{
    Bearing, Document, Element, Node, NodePath, Obstacle, ObstacleKind, Tile,
    schema::{self, ElementSpec},
};

use crate::history::Selection;

/// The attribute's number if it is stated and valid, or else its default. `names` lead from the root to the element.
pub fn number_or_default(element: &Element, names: &[&str], attribute: &str) -> f64 {
    let spec = names
        .iter()
        .try_fold(&schema::ROOT, |spec, name| spec.child(name))
        .and_then(|spec| spec.attribute(attribute));
    let text = spec.and_then(|spec| {
        element.get(attribute).filter(|text| spec.kind.check(text).is_ok()).or(spec.default)
    });
    text.and_then(|text| text.trim_ascii().parse().ok()).unwrap_or_default()
}

/// Its `x` and `y`, on the map or not. They are kept small enough to add and square without overflow.
pub fn tile_of(element: &Element) -> Option<Tile> {
    let coordinate = |name| Some(element.number(name)?.clamp(-16_000.0, 16_000.0) as i32);
    Some(Tile::new(coordinate("x")?, coordinate("y")?))
}

/// The north-west and south-east corners of an area, widened to take in a tile.
pub fn widened(corners: Option<[Tile; 2]>, tile: Tile) -> [Tile; 2] {
    let [low, high] = corners.unwrap_or([tile; 2]);
    [Tile::new(low.x.min(tile.x), low.y.min(tile.y)), Tile::new(high.x.max(tile.x), high.y.max(tile.y))]
}

pub fn set_tile(element: &mut Element, tile: Tile) {
    element.set("x", tile.x);
    element.set("y", tile.y);
}

pub fn facing_of(element: &Element) -> Option<Bearing> {
    element.number("facing").map(|degrees| Bearing::new(degrees.round() as i32))
}

pub fn obstacle_of(element: &Element) -> Option<Obstacle> {
    // A unit's `kind` may be spelled like an obstacle's.
    if element.name() != "obstacle" {
        return None;
    }
    let kind = ObstacleKind::from_word(element.get("kind")?.trim_ascii())?;
    let garrison = element.get("garrison").map(str::trim_ascii) == Some("true");
    Some(Obstacle::new(kind, tile_of(element)?, facing_of(element).unwrap_or_default()).garrisoned(garrison))
}

/// Its name, or else its id, or else what it is.
pub fn label_of(element: &Element) -> &str {
    let stated = [element.get("name"), element.get("id")].into_iter().flatten().map(str::trim);
    stated.into_iter().find(|text| !text.is_empty()).unwrap_or(element.name())
}

/// The rules of the element at `path`; none if it has no business there.
pub fn spec_at(document: &Document, path: &NodePath) -> Option<&'static ElementSpec> {
    let step = |(element, spec): (_, &'static ElementSpec), &place: &usize| {
        let child = Element::nodes(element).get(place)?.element()?;
        Some((child, spec.child(child.name())?))
    };
    path.0.iter().try_fold((document.root(), &schema::ROOT), step).map(|(_, spec)| spec)
}

/// Whether the element at `path` belongs there, and has the attributes that it should and no others.
pub fn is_sound(document: &Document, path: &NodePath) -> bool {
    document.element(path).zip(spec_at(document, path)).is_some_and(|(element, spec)| {
        let is_valid =
            |(name, value)| spec.attribute(name).is_some_and(|known| known.kind.check(value).is_ok());
        element.attributes().all(is_valid)
            && spec.attributes().all(|known| !known.required || element.get(known.name).is_some())
    })
}

/// Adds a child where the grammar lists it: after the last of its own kind or of an earlier one.
pub fn insert(document: &mut Document, parent: &NodePath, child: Element) -> Option<NodePath> {
    insert_all(document, parent, vec![child]).pop()
}

/// Like [`insert`], for several children of one kind.
pub fn insert_all(document: &mut Document, parent: &NodePath, children: Vec<Element>) -> Vec<NodePath> {
    let kinds = spec_at(document, parent).map_or(&[][..], |spec| spec.children);
    let order = |element: &Element| kinds.iter().position(|kind| kind.element.name == element.name());
    let (Some(own), Some(holder)) = (children.first().map(order), document.element_mut(parent)) else {
        return Vec::new();
    };
    let follows = |node: &Node| node.element().is_some_and(|other| order(other) <= own);
    let place = holder.nodes().iter().rposition(follows).map_or(0, |last| last + 1);
    let paths = (place..place + children.len()).map(|place| parent.child(place)).collect();
    holder.nodes_mut().splice(place..place, children.into_iter().map(Node::from));
    paths
}

/// The first child of this name, which is added if there is none.
pub fn child_or_new(document: &mut Document, parent: &NodePath, name: &str) -> Option<NodePath> {
    let found = children_named(document, parent, name).next().map(|(path, _)| path);
    found.or_else(|| insert(document, parent, Element::new(name)))
}

pub fn children_named<'a>(
    document: &'a Document,
    parent: &'a NodePath,
    name: &'a str,
) -> impl Iterator<Item = (NodePath, &'a Element)> {
    let children = document.element(parent).into_iter().flat_map(Element::indexed_children);
    children.filter(move |(_, child)| child.name() == name).map(|(place, child)| (parent.child(place), child))
}

/// Takes an element out of the document.
pub fn remove(document: &mut Document, path: &NodePath) -> Option<Element> {
    document.element(path)?;
    let (parent, place) = path.split_last()?;
    let nodes = document.element_mut(&parent)?.nodes_mut();
    let Node::Element(element) = nodes.remove(place) else { return None };
    Some(Arc::unwrap_or_clone(element))
}

/// Those of the paths that lie within no other.
pub fn outermost(paths: &Selection) -> Vec<NodePath> {
    let mut paths: Vec<NodePath> = paths.iter().cloned().collect();
    paths.dedup_by(|later, outer| later.0.starts_with(&outer.0));
    paths
}

/// Calls `visit` for an element and all within it, parents first.
pub fn walk<'a>(element: &'a Element, path: &mut NodePath, visit: &mut impl FnMut(&NodePath, &'a Element)) {
    visit(path, element);
    for (place, child) in element.indexed_children() {
        path.0.push(place);
        walk(child, path, visit);
        path.0.pop();
    }
}

/// Like [`walk`], but it unshares every element: keep it for small or new ones.
pub fn walk_mut(element: &mut Element, visit: &mut impl FnMut(&mut Element)) {
    visit(element);
    element.children_mut().for_each(|child| walk_mut(child, visit));
}

/// "1 unit", "2 units".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Exchanges two elements that have the same parent.
pub fn swap(document: &mut Document, one: &NodePath, other: &NodePath) -> Option<()> {
    let ((parent, one), (_, other)) = (one.split_last()?, other.split_last()?);
    document.element_mut(&parent)?.nodes_mut().swap(one, other);
    Some(())
}

/// The same attributes and contents under another name.
pub fn renamed(element: &Element, name: &str) -> Element {
    let mut copy =
        element.attributes().fold(Element::new(name), |copy, (name, value)| copy.with(name, value));
    copy.nodes_mut().extend_from_slice(element.nodes());
    copy
}
