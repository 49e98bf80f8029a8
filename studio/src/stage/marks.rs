//! What stands on the map beside units and obstacles: places, objectives, intel, mines, orders and their points.

use ares_model::{Bearing, Element, NodePath, OrderKind, Rank, Side, Tile};

use crate::edits::{facing_of, number_or_default, tile_of};

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub path: NodePath,
    pub tile: Tile,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkKind {
    Objective,
    Place,
    Bystander(ares_model::BystanderKind),
    Intel {
        side: Side,
        strength: u32,
    },
    Mines {
        side: Side,
        radius: f32,
    },
    /// An order's goal, or with no `kind` a point on the way to it. The officer comes to it `from` a tile.
    Order {
        side: Side,
        kind: Option<OrderKind>,
        from: Tile,
        facing: Option<Bearing>,
        fire_within: Option<f32>,
    },
}

/// The marks within these children of a scenario.
pub(super) fn read(scenario: &NodePath, children: &[(usize, &Element)]) -> Vec<Mark> {
    let mut marks = Vec::new();
    for &(place, child) in children {
        let path = scenario.child(place);
        match (child.name(), tile_of(child)) {
            ("objective", Some(tile)) => marks.push(Mark { path, tile, kind: MarkKind::Objective }),
            ("place", Some(tile)) => marks.push(Mark { path, tile, kind: MarkKind::Place }),
            (name, Some(tile)) if let Some(kind) = ares_model::BystanderKind::from_word(name) => {
                marks.push(Mark { path, tile, kind: MarkKind::Bystander(kind) })
            }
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
    let mut stands = tile_of(holder).unwrap_or_default();
    for (place, child) in holder.indexed_children().filter(|(_, child)| child.name() != "grunt") {
        let path = path.child(place);
        match (child.name(), tile_of(child)) {
            ("intel", Some(tile)) => {
                let strength = number_or_default(child, &["scenario", "army", "intel"], "strength") as u32;
                marks.push(Mark { path, tile, kind: MarkKind::Intel { side, strength } });
            }
            ("mines", Some(tile)) => {
                let radius = number_or_default(child, &["scenario", "army", "mines"], "radius") as f32;
                marks.push(Mark { path, tile, kind: MarkKind::Mines { side, radius } });
            }
            ("order", _) => stands = read_order(path, child, side, stands, marks),
            (name, _) if Rank::from_word(name).is_some() => read_command(&path, child, side, marks),
            _ => {}
        }
    }
}

/// Gives the tile where the order leaves an officer who `stands` on another before it.
fn read_order(path: NodePath, order: &Element, side: Side, stands: Tile, marks: &mut Vec<Mark>) -> Tile {
    let kind =
        order.get("kind").and_then(|kind| OrderKind::from_word(kind.trim())).unwrap_or(OrderKind::Move);
    let holds = kind == OrderKind::Hold;
    let Some(goal) = (if holds { Some(stands) } else { tile_of(order) }) else { return stands };
    let mut from = stands;
    for (place, point) in order.indexed_children().filter(|_| !holds) {
        let Some(tile) = tile_of(point) else { continue };
        let kind = MarkKind::Order { side, kind: None, from, facing: None, fire_within: None };
        marks.push(Mark { path: path.child(place), tile, kind });
        from = tile;
    }
    let (facing, fire_within) = (facing_of(order), order.number("fire-within").map(|tiles| tiles as f32));
    marks.push(Mark {
        path,
        tile: goal,
        kind: MarkKind::Order { side, kind: Some(kind), from, facing, fire_within },
    });
    if kind.is_fire_order() { stands } else { goal }
}
