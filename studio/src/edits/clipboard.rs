//! Copies things as the XML of a small game file, and pastes such text.
//!
//! Units travel inside a copy of their `army`, and with the items of the library that they name, so that they are
//! the same men in another scenario or another file. Only one who named no kind, tactics, doctrine or formation, nor
//! did his old army, takes those of his new one.

use ares_model::{Document, Element, NodePath, Side, Tile, schema};

use super::{
    army::{Posting, army_path, enlist, find_units, rank_of, side_of},
    children_named,
    inheritance::Heritage,
    insert, insert_all, library,
    muster::Muster,
    outermost,
    placed::{extent_of, within},
    set_tile, tile_of, walk, walk_mut,
};
use crate::{
    editor::{Edit, Editor},
    history::Selection,
};

/// What an army has on the map beside its men.
const MARKS: [&str; 2] = ["intel", "mines"];

/// The selection as text; none if nothing in it can be copied.
pub fn copy(editor: &Editor, is_cut: bool) -> Option<String> {
    let (document, stage) = (editor.document(), editor.stage());
    let mut scenario = Element::new("scenario").with("id", "copied");
    scenario = scenario.with("width", stage.ground().width()).with("height", stage.ground().height());
    let mut orders = Vec::new();
    for path in outermost(editor.selection()) {
        let Some(element) = document.element(&path) else { continue };
        let army = path.0.get(..2).and_then(|army| document.element(&NodePath(army.to_vec())));
        match (element.name(), army) {
            ("obstacle" | "civilian" | "animal" | "place" | "objective" | "army", _) => {
                scenario.push(element.clone())
            }
            // An army goes with its top officer, and so must its briefing, intel and mines.
            (_, Some(army)) if is_cut && path.0.len() == 3 && rank_of(element).is_some() => {
                let is_left_out = |&(place, it): &(usize, &Element)| {
                    rank_of(it).is_none()
                        && !editor.selection().contains(&NodePath(path.0[..2].to_vec()).child(place))
                };
                let rest = army.indexed_children().filter(is_left_out).map(|(_, it)| it.clone());
                scenario.push(without_children(army).with_children(rest.chain([element.clone()])));
            }
            (name, Some(army)) if MARKS.contains(&name) || rank_of(element).is_some() => {
                scenario.push(without_children(army).with_children([element.clone()]));
            }
            ("order", _) => orders.push(element.clone()),
            _ => {}
        }
    }
    // Orders go to an officer and all else to a place, so they travel without their officer only by themselves.
    if scenario.children().next().is_none() {
        scenario = scenario.with_children(orders);
    }
    scenario.children().next()?;
    let needed = library::needs(&scenario, document);
    Some(Document::new(needed.into_iter().chain([scenario])).to_xml())
}

fn without_children(element: &Element) -> Element {
    let mut bare = element.clone();
    bare.nodes_mut().clear();
    bare
}

/// The orders that were copied without their officer.
pub fn orders_in(copied: &Document) -> Vec<Element> {
    let things = copied.scenarios().flat_map(|(_, scenario)| scenario.children());
    things.filter(|thing| thing.name() == "order").cloned().collect()
}

/// Adds orders after those of each selected officer, or of the one whose order is selected. None if there is nobody.
pub fn paste_orders(edit: &mut Edit, selection: &Selection, mut orders: Vec<Element>) -> Option<()> {
    let stage = edit.stage;
    for order in &mut orders {
        walk_mut(order, &mut |element| {
            if let Some(tile) = tile_of(element) {
                set_tile(element, stage.ground().clamp(tile));
            }
        });
    }
    let officers = selection
        .iter()
        .filter_map(|path| stage.owner_of(path))
        .filter(|&unit| stage.units()[unit].rank.is_officer());
    let officers: Selection = officers.map(|unit| stage.unit_paths()[unit].clone()).collect();
    // An officer's new orders shift the paths of his men, so they get theirs first.
    for officer in officers.iter().rev() {
        insert_all(&mut edit.document, officer, orders.clone());
    }
    officers.first().map(drop)
}

/// Pastes copied things around a tile, and selects them. None if there are no such things.
pub fn paste(edit: &mut Edit, copied: &Document, around: Tile) -> Option<()> {
    let (stage, scenario) = (edit.stage, edit.stage.path()?);
    let before = edit.document.clone();
    let mut things = copied.scenarios().next()?.1.clone();
    let mut tiles = Vec::new();
    walk(&things, &mut NodePath::default(), &mut |_, element| {
        tiles.extend(tile_of(element).filter(|_| !matches!(element.name(), "order" | "point")));
    });
    let centre = Tile::centre_of(tiles.into_iter().map(|tile| (tile, 1)))?;
    let mut muster = Muster::new(stage);
    let (mut side, mut ids) = (Side::Red, Vec::new());
    walk_mut(&mut things, &mut |element| {
        side = side_of(element).unwrap_or(side);
        let Some(tile) = tile_of(element) else { return };
        let mut tile =
            within(stage.ground(), tile.offset(around.x - centre.x, around.y - centre.y), extent_of(element));
        if let Some(rank) = rank_of(element) {
            tile = muster.room.take_near(tile);
            // One who was cut keeps the id by which events know him.
            if !element.id().is_some_and(|id| muster.claim(id)) {
                element.set("id", muster.fresh_id(side, rank));
            }
        }
        set_tile(element, tile);
    });

    let document = &mut edit.document;
    let mut selection = Selection::new();
    for name in ["obstacle", "civilian", "animal", "place", "objective"] {
        let pasted = things.children().filter(|thing| thing.name() == name).cloned().collect();
        selection.extend(insert_all(document, scenario, pasted));
    }
    selection.iter().for_each(|path| _ = super::mission::make_unique(document, path));
    for from in things.children().filter(|thing| thing.name() == "army") {
        let side = side_of(from).unwrap_or(Side::Red);
        let Some(army) = army_path(document, scenario, side)
            .or_else(|| insert(document, scenario, without_children(from)))
        else {
            continue;
        };
        for thing in from.children() {
            let mut thing = thing.clone();
            if thing.name() == "briefing" {
                if children_named(document, &army, "briefing").next().is_none() {
                    insert(document, &army, thing);
                }
            } else if MARKS.contains(&thing.name()) {
                insert(document, &army, thing);
            } else if let Some(to) = document.element(&army) {
                walk_mut(&mut thing, &mut |unit| keep_inheritance(unit, from, to, copied));
                walk(&thing, &mut NodePath::default(), &mut |_, unit| {
                    ids.extend(unit.id().map(str::to_owned))
                });
                enlist(document, &mut muster, Posting { scenario, side, commander: None }, thing);
            }
        }
    }
    selection.extend(outermost(&find_units(document, scenario, &ids)));
    selection.extend(pasted_marks(document, scenario, &things));

    // The library stands before the scenarios, so what is added to it shifts every path into them.
    let ordinal = document.scenarios().position(|(path, _)| path == *scenario)?;
    library::bring(document, library::needs(&things, copied), &before);
    let place = document.scenarios().nth(ordinal)?.0.0[0];
    edit.select =
        Some(selection.into_iter().map(|path| NodePath([&[place], &path.0[1..]].concat())).collect());
    Some(())
}

/// Where the intel and the mines among `things` have gone: after those that each army had.
fn pasted_marks(document: &Document, scenario: &NodePath, things: &Element) -> Vec<NodePath> {
    let mut paths = Vec::new();
    for &side in Side::ALL {
        let Some(army) = army_path(document, scenario, side) else { continue };
        for name in MARKS {
            let pasted =
                things.children().filter(|from| side_of(from) == Some(side)).flat_map(Element::children);
            let count = pasted.filter(|thing| thing.name() == name).count();
            let all: Vec<NodePath> = children_named(document, &army, name).map(|(path, _)| path).collect();
            paths.extend(all.into_iter().rev().take(count));
        }
    }
    paths
}

/// States what a unit had from his old army, where the new one would give him something else.
fn keep_inheritance(unit: &mut Element, from: &Element, to: &Element, copied: &Document) {
    let Some(rank) = rank_of(unit) else { return };
    let original = without_children(unit);
    let heritage = Heritage::of(copied, &original, Some(from));
    let without_an_army = Heritage::of(copied, &original, None);
    for spec in schema::unit_element(rank).attributes().filter(|spec| original.get(spec.name).is_none()) {
        // What he has from his kind goes with him, and comes before any army's.
        let (old, source) = heritage.value(spec);
        let new = to.get(spec.name).or(without_an_army.value(spec).0);
        if let Some(old) = old.filter(|_| old != new && !heritage.is_his_kinds(source)) {
            unit.set(spec.name, old);
        }
    }
}
