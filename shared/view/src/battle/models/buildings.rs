//! Houses and what is left of them. Each fills its footprint, with a foundation deep enough for a slope.

use ares_model::{METRES_PER_TILE, ObstacleKind};
use glam::{Vec3, vec3};

use super::{builder::Builder, fieldworks::CONCRETE};
use crate::battle::noise::scramble;

const STONE: u32 = 0xb5ad9c;
const FOOTING: u32 = 0x8d8679;
const GLASS: u32 = 0x39444d;
const DOOR: u32 = 0x5c4029;
const TILES: u32 = 0x9c7058;
const SLATE: u32 = 0x66707a;

fn walls(b: &mut Builder, z: f32, [width, height, depth]: [f32; 3], colour: u32) {
    b.block([0.0, -3.0, z], [width + 0.16, 3.4, depth + 0.16], FOOTING);
    b.block([0.0, 0.4, z], [width, height - 0.4, depth], colour);
}

/// Walls under a roof whose ridge runs north and south.
fn gabled(b: &mut Builder, z: f32, size: [f32; 3], rise: f32, wall: u32, roof: u32) {
    let [width, height, depth] = size;
    walls(b, z, size, wall);
    b.taper([0.0, height, z], [width, rise, depth], [0.0, depth], wall);
    let (eaves, drop) = (width / 2.0 + 0.35, rise * 0.7 / width);
    for side in [-1.0, 1.0] {
        let section = [(0.0, rise), (0.0, rise + 0.22), (eaves, 0.22 - drop), (eaves, -drop)];
        let end = |end: f32| {
            section.map(|(x, y)| vec3(x * side, height + y, z + end * (depth / 2.0 + 0.3))).to_vec()
        };
        b.loft(&[end(-1.0), end(1.0)], roof);
    }
}

/// A row of windows on both of two opposite walls.
fn windows(b: &mut Builder, wall: Vec3, sill: f32, offsets: &[f32], size: [f32; 2]) {
    let along = wall.normalize().cross(Vec3::Y).abs();
    for wall in [wall, -wall] {
        for &offset in offsets {
            let (at, outward) = (wall + along * offset + Vec3::Y * sill, wall.normalize());
            b.pane(at - Vec3::Y * 0.1, outward, [size[0] + 0.2, size[1] + 0.2], 0xefe9da);
            b.pane(at + outward * 0.03, outward, size, GLASS);
        }
    }
}

fn door(b: &mut Builder, z: f32, size: [f32; 2]) {
    b.pane(vec3(0.0, 0.0, z - 0.06), Vec3::NEG_Z, size, DOOR);
}

pub fn hut(b: &mut Builder) {
    walls(b, 0.0, [3.3, 1.9, 3.3], 0x9a7c56);
    b.taper([0.0, 1.75, 0.0], [4.1, 1.5, 4.1], [0.2, 1.2], 0xc2a762);
    door(b, -1.65, [0.9, 1.6]);
    windows(b, Vec3::X * 1.65, 0.9, &[0.0], [0.6, 0.5]);
}

pub fn house(b: &mut Builder) {
    gabled(b, 0.0, [5.2, 3.1, 5.3], 2.2, 0xe6dcc3, TILES);
    b.block([1.2, 3.9, 1.3], [0.6, 1.8, 0.6], 0x8f6a55);
    door(b, -2.65, [1.0, 2.1]);
    windows(b, Vec3::X * 2.6, 1.2, &[-1.3, 1.3], [0.8, 1.0]);
    windows(b, Vec3::Z * 2.65, 1.2, &[-1.6, 1.6], [0.7, 1.0]);
    windows(b, Vec3::Z * 2.65, 3.4, &[0.0], [0.6, 0.7]);
}

pub fn tenement(b: &mut Builder) {
    walls(b, 0.0, [7.4, 5.6, 7.4], 0xd8c39a);
    b.block([0.0, 2.85, 0.0], [7.55, 0.18, 7.55], 0xefe9da);
    b.taper([0.0, 5.6, 0.0], [8.0, 1.9, 8.0], [0.6, 3.0], SLATE);
    b.block([-1.7, 6.0, 1.0], [0.7, 1.8, 1.1], 0x8f6a55);
    door(b, -3.7, [1.3, 2.3]);
    windows(b, Vec3::Z * 3.7, 1.1, &[-2.3, 2.3], [0.9, 1.2]);
    for (wall, sill) in [(Vec3::X, 1.1), (Vec3::X, 3.6), (Vec3::Z, 3.6)] {
        windows(b, wall * 3.7, sill, &[-2.3, 0.0, 2.3], [0.9, 1.2]);
    }
}

pub fn barn(b: &mut Builder) {
    gabled(b, 0.0, [7.2, 3.8, 11.3], 3.0, 0x8a6446, 0x7c7a70);
    for end in [-1.0, 1.0] {
        let z = end * 5.76;
        b.pane(vec3(0.0, 0.0, z), Vec3::Z * end, [3.2, 3.1], DOOR);
        b.pane(vec3(0.0, 4.2, end * 5.65), Vec3::Z * end, [1.1, 1.1], 0x2e2620);
        b.beam([-1.5, 0.1, z], [1.5, 3.0, z], 0.18, 0xd9cfb8);
        b.beam([1.5, 0.1, z], [-1.5, 3.0, z], 0.18, 0xd9cfb8);
    }
    windows(b, Vec3::X * 3.6, 2.0, &[-3.6, 0.0, 3.6], [0.9, 0.6]);
}

pub fn church(b: &mut Builder) {
    gabled(b, 1.7, [7.1, 5.4, 11.9], 3.6, 0xd3ccba, SLATE);
    windows(b, Vec3::X * 3.55, 2.0, &[-2.4, 0.4, 3.2, 6.0], [0.8, 2.4]);
    walls(b, -5.8, [4.0, 11.0, 4.0], 0xd3ccba);
    b.taper([0.0, 11.0, -5.8], [4.5, 5.2, 4.5], [0.0, 0.0], 0x5f8578);
    b.beam([0.0, 16.0, -5.8], [0.0, 17.6, -5.8], 0.16, 0xd9b84a);
    b.beam([-0.5, 17.1, -5.8], [0.5, 17.1, -5.8], 0.16, 0xd9b84a);
    for outward in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        b.pane(vec3(0.0, 8.7, -5.8) + outward * 2.0, outward, [1.0, 1.7], 0x2e2a28);
    }
    door(b, -7.8, [1.7, 3.0]);
}

pub fn tower(b: &mut Builder) {
    b.lathe([0.0; 3], 8, &[(-3.0, 2.15), (1.0, 2.05), (10.0, 1.75), (10.5, 2.2), (11.3, 2.2)], STONE);
    for eighth in 0..8 {
        let (x, z) = (eighth as f32 * std::f32::consts::FRAC_PI_4).sin_cos();
        b.block([x * 1.75, 11.3, z * 1.75], [0.6, 0.7, 0.6], STONE);
        if eighth % 2 == 0 {
            b.pane(vec3(x * 1.74, 6.5, z * 1.74), vec3(x, 0.0, z), [0.35, 1.3], 0x2e2a28);
        }
    }
    door(b, -1.88, [1.0, 2.0]);
}

pub fn ruin(b: &mut Builder) {
    b.block([0.0, -2.0, 0.0], [5.7, 2.2, 5.7], FOOTING);
    for (step, along) in [-2.2, -1.1, 0.0, 1.1, 2.2].into_iter().enumerate() {
        b.block([-2.5, 0.0, along], [0.55, [3.4, 2.9, 1.1, 2.3, 1.6][step], 1.1], 0xc4b9a0);
        b.block([along, 0.0, -2.5], [1.1, [3.3, 2.6, 2.4, 1.0, 1.9][step], 0.55], 0xc4b9a0);
        b.block([2.5, 0.0, along], [0.55, [1.8, 1.2, 0.7, 1.5, 2.5][step], 1.1], 0xb8ad95);
        b.block([along, 0.0, 2.5], [1.1, [1.4, 0.8, 0.4, 1.3, 2.2][step], 0.55], 0xb8ad95);
    }
    b.beam([-2.4, 2.8, -1.2], [1.4, 0.3, 0.6], 0.25, 0x3a2f28);
    rubble(b);
}

pub fn rubble(b: &mut Builder) {
    for piece in 0..9 {
        let along = |cell: u32, salt| (cell as f32 - 1.0) * 1.1 + scramble(piece, salt) * 0.6 - 0.3;
        let size = 0.4 + 0.35 * scramble(piece, 3);
        let colour = [STONE, FOOTING, TILES, STONE][piece as usize % 4];
        b.lump([along(piece % 3, 1), 0.15, along(piece / 3, 2)], [size, size * 0.7, size], colour);
    }
    b.beam([-1.3, 0.2, 1.0], [0.8, 0.75, -0.3], 0.18, DOOR);
}

/// A floor, and walls that end at the lintels of their windows, of which each tile has one.
pub fn roofless(b: &mut Builder, kind: ObstacleKind) {
    const SILL: f32 = 1.0;
    const LINTEL: f32 = 1.95;
    let (wall, floor, thickness) = match kind {
        ObstacleKind::Pillbox => (CONCRETE, 0x6d6f6a, 0.4),
        ObstacleKind::Hut | ObstacleKind::Barn => (0x9a7c56, 0x66513a, 0.25),
        ObstacleKind::House | ObstacleKind::Building => (0xe6dcc3, 0x8f6f4c, 0.24),
        _ => (STONE, FOOTING, 0.4),
    };
    let tiles = [kind.traits().width, kind.traits().depth];
    let [width, depth] = tiles.map(|tiles| tiles as f32 * METRES_PER_TILE);
    b.block([0.0, -2.0, 0.0], [width - 0.1, 2.08, depth - 0.1], floor);
    let (x, z) = ((width - thickness) / 2.0, (depth - thickness) / 2.0);
    for end in [-1.0, 1.0] {
        for (foot, top) in [(-2.0, SILL), (LINTEL, LINTEL + 0.22)] {
            b.block([x * end, foot, 0.0], [thickness, top - foot, depth], wall);
            b.block([0.0, foot, z * end], [width - 2.0 * thickness, top - foot, thickness], wall);
        }
    }
    for (east, south) in (0..=tiles[0]).flat_map(|east| (0..=tiles[1]).map(move |south| (east, south))) {
        let along = |at: i32, tiles: i32| 2.0 * at as f32 / tiles as f32 - 1.0;
        let size = match (east % tiles[0] == 0, south % tiles[1] == 0) {
            (true, true) => [thickness, thickness],
            (true, false) => [thickness, 0.6],
            (false, true) => [0.6, thickness],
            (false, false) => continue,
        };
        let foot = [x * along(east, tiles[0]), SILL, z * along(south, tiles[1])];
        b.block(foot, [size[0], LINTEL - SILL, size[1]], wall);
    }
}
