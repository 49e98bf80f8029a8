//! The sun, and the part of the ground on which it casts shadows.

use ares_model::Ground;
use glam::{
    Mat4, Vec2, Vec3, Vec3Swizzles,
    camera::rh::{proj::directx::orthographic, view::look_to_mat4},
};

use super::{Lens, surface::on_ground};
use crate::camera::far_corner;

/// An afternoon sun in the south-west.
pub(super) const TO_SUN: Vec3 = Vec3::new(-0.42, 0.72, 0.552);

/// What the shadow map covers. It moves and grows in steps, so that shadows hold still as the camera moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ShadowBox {
    pub shadow_from_world: Mat4,
    /// The side of a texel, in tiles.
    pub texel: f32,
}

impl ShadowBox {
    pub fn around(lens: &Lens, ground: &Ground, texels: u32) -> ShadowBox {
        let map_radius = far_corner(ground).length() / 2.0 + 8.0;
        let across = lens.viewport().size().length() / lens.scale_at(lens.distance);
        let wanted = (across * 0.75).max(14.0);
        let (centre, radius) = if wanted >= map_radius {
            (far_corner(ground) / 2.0, map_radius * 1.1)
        } else {
            let focus = (lens.eye + lens.forward * lens.distance).xz();
            (focus + lens.forward.xz() * across * 0.1, ((wanted.log2() * 3.0).ceil() / 3.0).exp2())
        };
        let sun_from_world = look_to_mat4(Vec3::ZERO, -TO_SUN, Vec3::Y);
        let step = radius / 8.0;
        let centre = centre.clamp(Vec2::ZERO, far_corner(ground));
        let middle = (sun_from_world.transform_point3(on_ground(ground, centre)) / step).round() * step;
        let (low, high, depth) = (middle - radius, middle + radius, radius * 3.0 + 40.0);
        let projection = orthographic(low.x, high.x, low.y, high.y, -middle.z - depth, -middle.z + depth);
        ShadowBox { shadow_from_world: projection * sun_from_world, texel: 2.0 * radius / texels as f32 }
    }
}
