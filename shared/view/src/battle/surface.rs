//! The shape of the ground in the battle view, which drawing and picking share.
//!
//! World space is in tiles: `x` to the east, `y` up and `z` to the south. The ground has a vertex at the centre
//! of each tile, and each square between four of them is cut from north-west to south-east.

use ares_model::{Ground, METRES_PER_TILE, Terrain, Tile};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::noise::chance;
use crate::camera::far_corner;

const RIVER_BED: f32 = 0.22;

/// The height of a tile's vertex: rock stands proud, and water lies low, also under a bridge.
pub(super) fn drawn_height(ground: &Ground, tile: Tile) -> f32 {
    let tile = ground.clamp(tile);
    ground.elevation(tile) / METRES_PER_TILE
        + match ground.terrain(tile) {
            Terrain::Rock => 1.3 + 0.7 * chance(tile, 1) + 0.8 * chance(Tile::new(tile.x / 3, tile.y / 3), 2),
            Terrain::Water | Terrain::Bridge => -RIVER_BED,
            _ => 0.0,
        }
}

/// The height at which things stand: as drawn, but on the deck of a bridge.
pub(super) fn height_at(ground: &Ground, place: Vec2) -> f32 {
    let place = place.clamp(Vec2::splat(-1.0), far_corner(ground));
    let corner = (place + 1.0).as_ivec2() - 1;
    let within = place - corner.as_vec2();
    let at = |east: i32, south: i32| {
        let tile = ground.clamp(Tile::new(corner.x + east, corner.y + south));
        drawn_height(ground, tile)
            + if ground.terrain(tile) == Terrain::Bridge { RIVER_BED + 0.04 } else { 0.0 }
    };
    let (first, last) = (at(0, 0), at(1, 1));
    let between = if within.x > within.y { at(1, 0) } else { at(0, 1) };
    first + (between - first) * within.max_element() + (last - between) * within.min_element()
}

pub(super) fn on_ground(ground: &Ground, place: Vec2) -> Vec3 {
    Vec3::new(place.x, height_at(ground, place), place.y)
}

/// Where a ray first meets the ground, which is taken to go on level beyond the map.
pub(super) fn cast(ground: &Ground, from: Vec3, direction: Vec3) -> Option<Vec3> {
    const STEP: f32 = 0.2;
    const REACH: f32 = 200_000.0;
    let clearance = |distance: f32| {
        let point = from + direction * distance;
        point.y - height_at(ground, point.xz())
    };
    let level_speed = direction.xz().length().max(0.01);
    let (mut near, mut far) = (0.0, 0.0);
    while clearance(far) > 0.0 {
        let place = (from + direction * far).xz();
        let off_the_map = place.distance(place.clamp(Vec2::splat(-0.5), far_corner(ground)));
        (near, far) = (far, far + STEP.max(off_the_map / 4.0) / level_speed);
        if far > REACH {
            return None;
        }
    }
    for _ in 0..20 {
        let middle = near.midpoint(far);
        if clearance(middle) > 0.0 { near = middle } else { far = middle }
    }
    Some(from + direction * far)
}
