//! What stands on the map beside units and obstacles: objectives, intel, orders and their points.

use ares_model::{Element, NodePath, OrderKind, Rank, Side, Tile};

use crate::edits::{number_or_default, tile_of};

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub path: NodePath,
    pub tile: Tile,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkKind {
    Objective,
    Intel {
        side: Side,
        strength: u32,
    },
    /// An order's goal, or with no `kind` a point on the way to it. The officer comes to it `from` a tile.
    Order {
        side: Side,
        kind: Option<OrderKind>,
        from: Tile,
    },
}

/// The marks within these children of a scenario.
pub(super) fn read(scenario: &NodePath, children: &[(usize, &Element)]) -> Vec<Mark> {
    let mut marks = Vec::new();
    for &(place, child) in children {
        let path = scenario.child(place);
        match (child.name(), tile_of(child)) {
            ("objective", Some(tile)) => marks.push(Mark { path, tile, kind: MarkKind::Objective }),
            ("army", _) => {
                let side = child.get("side").and_then(|side| Side::from_word(side.trim()));
                read_command(&path, child, side.unwrap_or(Side::Red), &mut marks);
            }
            _ => {}
        }
    }
    marks
}

fn read_command(path: &NodePath, holder: &Element, side: Side, marks: &mut Vec<Mark>) {
    let mut from = None;
    for (place, child) in holder.indexed_children().filter(|(_, child)| child.name() != "grunt") {
        let path = path.child(place);
        match (child.name(), tile_of(child)) {
            ("intel", Some(tile)) => {
                let strength = number_or_default(child, &["scenario", "army", "intel"], "strength") as u32;
                marks.push(Mark { path, tile, kind: MarkKind::Intel { side, strength } });
            }
            ("order", Some(goal)) => {
                let kind = child.get("kind").and_then(|kind| OrderKind::from_word(kind.trim()));
                let points = child
                    .indexed_children()
                    .filter_map(|(at, point)| Some((path.child(at), tile_of(point)?, None)));
                for (path, tile, kind) in points.chain([(path.clone(), goal, kind.or(Some(OrderKind::Move)))])
                {
                    let from = from.replace(tile).or(tile_of(holder)).unwrap_or(tile);
                    marks.push(Mark { path, tile, kind: MarkKind::Order { side, kind, from } });
                }
            }
            (name, _) if Rank::from_word(name).is_some() => read_command(&path, child, side, marks),
            _ => {}
        }
    }
}
