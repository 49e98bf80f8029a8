//! A General's operation as a staff map has it: an area for each brigade, and arrows to it and on from it.

use ares_command::{Assignment, Operation, OperationPhase};
use ares_model::{OrderKind, Tile};
use ares_view::place_of;
use glam::Vec2;

/// The tiles from front to back of a brigade's area.
const DEPTH: f32 = 8.0;
/// An arrow of attack stops so many tiles short of the enemy, so that the heads stay apart.
const SHORT_OF_HIM: f32 = 10.0;

/// The four corners of each brigade's place in a line, or in an assembly area.
pub fn areas(operation: &Operation) -> impl Iterator<Item = Vec<Vec2>> {
    let area = |part: &Assignment| {
        let (middle, toward) = (place_of(part.post), place_of(operation.target) - place_of(part.post));
        let ahead = if operation.phase == OperationPhase::Assembly {
            toward.normalize_or(Vec2::Y)
        } else {
            operation.facing.vector().into()
        };
        let (deep, wide) = (ahead * DEPTH / 2.0, ahead.perp() * part.frontage / 2.0);
        vec![middle + deep + wide, middle + deep - wide, middle - deep - wide, middle - deep + wide]
    };
    operation.assignments.iter().filter(|part| part.frontage > 0.0).map(area)
}

pub fn arrows(operation: &Operation) -> Vec<(OrderKind, Vec<Vec2>)> {
    let attack = |from: Tile, enemy: Tile| {
        let is_far = !from.is_within(2.0 * SHORT_OF_HIM, enemy);
        (
            OrderKind::Attack,
            vec![place_of(from), place_of(if is_far { enemy.toward(from, SHORT_OF_HIM) } else { enemy })],
        )
    };
    let march = |part: &Assignment| {
        let way = [&part.from].into_iter().chain(&part.points).chain([&part.post]);
        (OrderKind::Move, way.copied().map(place_of).collect())
    };
    let parts = operation.assignments.iter();
    match operation.phase {
        OperationPhase::Defence => Vec::new(),
        OperationPhase::Lure => {
            Vec::from_iter(operation.bait().map(|part| attack(part.post, operation.target)))
        }
        OperationPhase::Assembly => {
            // The brigades keep much to one road, so one arrow stands for the march.
            let middle = parts.clone().min_by_key(|part| part.post.distance_squared(operation.place));
            middle
                .map(march)
                .into_iter()
                .chain(parts.map(|part| attack(part.post, operation.target)))
                .collect()
        }
        _ => parts.map(|part| attack(part.from, part.post)).collect(),
    }
}
