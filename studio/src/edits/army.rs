//! Changes to the chain of command. Whatever is added, the chain stays whole: missing officers are appointed.

use ares_model::{Document, Element, NodePath, Rank, Side, Tile};

use super::{children_named, facing_of, insert, muster::Muster, outermost, remove, tile_of, walk};
use crate::{editor::Edit, history::Selection};

pub fn rank_of(element: &Element) -> Option<Rank> {
    Rank::from_word(element.name())
}

fn rank_above(rank: Rank) -> Option<Rank> {
    Rank::ALL.iter().copied().find(|above| above.below() == Some(rank))
}

pub fn side_of(army: &Element) -> Option<Side> {
    Side::from_word(army.get("side")?.trim_ascii())
}

pub fn army_path(document: &Document, scenario: &NodePath, side: Side) -> Option<NodePath> {
    children_named(document, scenario, "army")
        .find(|(_, army)| side_of(army) == Some(side))
        .map(|(path, _)| path)
}

/// Where a unit is to serve.
#[derive(Clone, Copy)]
pub struct Posting<'a> {
    pub scenario: &'a NodePath,
    pub side: Side,
    /// The id of the commander wished for. Failing him, it is the nearest of the right rank.
    pub commander: Option<&'a str>,
}

/// Puts a unit, with his men, into an army. A second General hands his Colonels to the first.
pub fn enlist(document: &mut Document, muster: &mut Muster, posting: Posting, unit: Element) -> Option<()> {
    let Posting { scenario, side, commander } = posting;
    let rank = rank_of(&unit)?;
    let army = match army_path(document, scenario, side) {
        Some(army) => army,
        None => insert(document, scenario, Element::new("army").with("side", side))?,
    };
    let top = document
        .element(&army)?
        .indexed_children()
        .find_map(|(place, child)| Some((army.child(place), rank_of(child)?)));
    match top {
        None if rank.is_officer() => insert(document, &army, unit).map(drop),
        Some((top, Rank::General)) if rank == Rank::General => {
            let colonels = unit.children().filter(|child| rank_of(child).is_some());
            colonels.cloned().try_for_each(|colonel| insert(document, &top, colonel).map(drop))
        }
        Some((top, top_rank)) if top_rank <= rank => {
            let old_top = remove(document, &top)?;
            if top_rank < rank {
                insert(document, &army, unit)?;
                return enlist(document, muster, Posting { commander: None, ..posting }, old_top);
            }
            let chief = insert(document, &army, appoint_over(muster, side, old_top)?)?;
            insert(document, &chief, unit).map(drop)
        }
        _ => match find_commander(document, &army, &unit, commander) {
            Some(commander) => insert(document, &commander, unit).map(drop),
            None => {
                let officer = appoint_over(muster, side, unit)?;
                enlist(document, muster, posting, officer)
            }
        },
    }
}

fn find_commander(
    document: &Document,
    army: &NodePath,
    unit: &Element,
    wish: Option<&str>,
) -> Option<NodePath> {
    let (rank, tile) = (rank_above(rank_of(unit)?)?, tile_of(unit).unwrap_or_default());
    let mut best: Option<(f32, NodePath)> = None;
    let mut above = vec![(army.clone(), document.element(army)?)];
    while let Some((parent, element)) = above.pop() {
        for (place, officer) in element.indexed_children() {
            let path = &parent.child(place);
            if rank_of(officer).is_some_and(|it| it > rank) {
                above.insert(0, (path.clone(), officer));
            } else if officer.name() == rank.word() {
                let Tile { x, y } = tile_of(officer).unwrap_or_default();
                let distance = ((x - tile.x) as f32).hypot((y - tile.y) as f32);
                let distance = if wish.is_some() && officer.id() == wish { -1.0 } else { distance };
                if best.as_ref().is_none_or(|(least, _)| distance < *least) {
                    best = Some((distance, path.clone()));
                }
            }
        }
    }
    best.map(|(_, path)| path)
}

/// A new officer, a little behind the unit, with the unit under him.
fn appoint_over(muster: &mut Muster, side: Side, unit: Element) -> Option<Element> {
    let facing = facing_of(&unit).unwrap_or_default();
    let tile = tile_of(&unit).unwrap_or_default().relative(facing, 0.0, -3.0);
    Some(muster.unit(side, rank_above(rank_of(&unit)?)?, tile, facing).with_children([unit]))
}

/// The paths of the units that have these ids.
pub fn find_units(document: &Document, scenario: &NodePath, ids: &[String]) -> Selection {
    let ids: std::collections::HashSet<&str> = ids.iter().map(String::as_str).collect();
    let mut found = Selection::new();
    for (mut path, army) in children_named(document, scenario, "army") {
        walk(army, &mut path, &mut |path, element| {
            if element.id().is_some_and(|id| ids.contains(id)) {
                found.insert(path.clone());
            }
        });
    }
    found
}

/// Whether these units can be put under the officer, or into the army, at `target`.
pub fn can_reassign(document: &Document, units: &Selection, target: &NodePath) -> bool {
    let Some(holder) = document.element(target) else { return false };
    let fits = |path: &NodePath| match (document.element(path).and_then(rank_of), rank_of(holder)) {
        (Some(rank), Some(commander)) => commander.below() == Some(rank),
        (Some(_), None) => holder.name() == "army" && !path.0.starts_with(&target.0),
        (None, _) => false,
    };
    !units.is_empty() && outermost(units).iter().all(fits)
}

/// Puts units under another officer, or into the other army. Their men go with them.
pub fn reassign(edit: &mut Edit, units: &Selection, target: &NodePath) -> Option<()> {
    let scenario = edit.stage.path().filter(|_| can_reassign(&edit.document, units, target))?;
    let side = side_of(edit.document.element(&NodePath(target.0.get(..2)?.to_vec()))?)?;
    let commander = edit.document.element(target)?.id().map(str::to_owned);
    let mut moved: Vec<Element> =
        outermost(units).iter().rev().filter_map(|path| remove(&mut edit.document, path)).collect();
    moved.reverse();
    let ids: Vec<String> = moved.iter().filter_map(Element::id).map(str::to_owned).collect();
    let mut muster = Muster::new(edit.stage);
    for unit in moved {
        enlist(
            &mut edit.document,
            &mut muster,
            Posting { scenario, side, commander: commander.as_deref() },
            unit,
        );
    }
    disband_empty_armies(&mut edit.document, scenario);
    edit.select = Some(find_units(&edit.document, scenario, &ids));
    Some(())
}

/// An army with nobody in it is an error, so it goes with its last officer.
pub fn disband_empty_armies(document: &mut Document, scenario: &NodePath) {
    let is_empty =
        |army: &Element| army.children().all(|child| matches!(child.name(), "briefing" | "intel" | "mines"));
    let empty: Vec<_> = children_named(document, scenario, "army")
        .filter(|(_, army)| is_empty(army))
        .map(|(path, _)| path)
        .collect();
    empty.iter().rev().for_each(|path| _ = remove(document, path));
}
