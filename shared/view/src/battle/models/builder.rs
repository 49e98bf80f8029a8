//! Flat-shaded convex solids. Colours are `0xRRGGBB`.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, vec3};

use crate::battle::noise::scramble;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(in crate::battle) struct Vertex {
    position: [f32; 3],
    /// The fourth part marks the slope down to the country round the map.
    normal: [i8; 4],
    /// The fourth part is a soldier's bone, or how much of the ground is rock.
    colour: [u8; 4],
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, is_outland: bool, colour: [u8; 4]) -> Vertex {
        let normal = normal.extend(f32::from(is_outland)).to_array().map(|part| (part * 127.0) as i8);
        Vertex { position: position.into(), normal, colour }
    }
}

#[derive(Default)]
pub(super) struct Builder {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// The bone that moves what is added next.
    pub bone: u8,
}

type Point = [f32; 3];

impl Builder {
    /// A convex polygon that faces away from `inside`.
    pub fn face(&mut self, corners: &[Vec3], inside: Vec3, colour: u32) {
        let next = corners.iter().cycle().skip(1);
        let Some(normal) = corners.iter().zip(next).map(|(a, b)| a.cross(*b)).sum::<Vec3>().try_normalize()
        else {
            return;
        };
        let outward = normal.dot(corners[0] - inside) >= 0.0;
        let [_, red, green, blue] = colour.to_be_bytes();
        let first = self.vertices.len() as u32;
        let normal = if outward { normal } else { -normal };
        self.vertices
            .extend(corners.iter().map(|&at| Vertex::new(at, normal, false, [red, green, blue, self.bone])));
        for at in first + 1..first + corners.len() as u32 - 1 {
            self.indices.extend(if outward { [first, at, at + 1] } else { [first, at + 1, at] });
        }
    }

    /// A skin over rings of equally many points, closed at both ends. A ring may shrink to a point.
    pub fn loft(&mut self, rings: &[Vec<Vec3>], colour: u32) {
        let middle = |rings: &[Vec<Vec3>]| {
            rings.iter().flatten().sum::<Vec3>() / (rings.len() * rings[0].len()) as f32
        };
        for pair in rings.windows(2) {
            let sides = pair[0].len();
            for (side, next) in (0..sides).map(|side| (side, (side + 1) % sides)) {
                let mut corners = vec![pair[0][side], pair[0][next], pair[1][next], pair[1][side]];
                corners.dedup();
                self.face(&corners, middle(pair), colour);
            }
        }
        for end in [&rings[0], &rings[rings.len() - 1]].into_iter().filter(|end| end[0] != end[2]) {
            self.face(end, middle(rings), colour);
        }
    }

    /// A box that stands on `base`.
    pub fn block(&mut self, base: Point, size: Point, colour: u32) {
        self.taper(base, size, [size[0], size[2]], colour);
    }

    /// A box whose top has another width and depth: with no width it is a roof.
    pub fn taper(&mut self, base: Point, size: Point, top: [f32; 2], colour: u32) {
        let ring = |height: f32, width: f32, depth: f32| {
            let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
            corners.map(|(x, z)| Vec3::from(base) + vec3(x * width, height, z * depth)).to_vec()
        };
        self.loft(&[ring(0.0, size[0], size[2]), ring(size[1], top[0], top[1])], colour);
    }

    /// A solid turned about an upright axis, from pairs of height and radius.
    pub fn lathe(&mut self, base: Point, sides: u32, profile: &[(f32, f32)], colour: u32) {
        let ring = |&(height, radius): &(f32, f32)| {
            around(sides).map(|(x, z)| Vec3::from(base) + vec3(x * radius, height, z * radius)).collect()
        };
        self.loft(&profile.iter().map(ring).collect::<Vec<_>>(), colour);
    }

    /// A prism from one point to another.
    pub fn rod(&mut self, from: Point, to: Point, sides: u32, radius: f32, colour: u32) {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        let along = (to - from).normalize();
        let across = along.cross(Vec3::Y).normalize_or(Vec3::X);
        let ring = |end: Vec3| {
            around(sides).map(|(x, y)| end + (across * x + across.cross(along) * y) * radius).collect()
        };
        self.loft(&[ring(from), ring(to)], colour);
    }

    /// A square bar from one point to another.
    pub fn beam(&mut self, from: Point, to: Point, thickness: f32, colour: u32) {
        self.rod(from, to, 4, thickness * 0.707, colour);
    }

    /// An irregular ball of twenty facets.
    pub fn lump(&mut self, centre: Point, radii: Point, colour: u32) {
        let seed = self.vertices.len() as u32;
        let point = |index: u32, direction: Vec3| {
            Vec3::from(centre) + direction * Vec3::from(radii) * (0.88 + 0.24 * scramble(seed, index))
        };
        let belt = |index: u32| {
            let angle = index as f32 * TAU / 10.0 + seed as f32;
            let height = if index.is_multiple_of(2) { 0.47 } else { -0.47 };
            point(index % 10, vec3(angle.cos() * 0.92, height, angle.sin() * 0.92))
        };
        for index in 0..10_u32 {
            let pole = if index.is_multiple_of(2) { point(10, Vec3::Y) } else { point(11, Vec3::NEG_Y) };
            self.face(&[belt(index), belt(index + 1), belt(index + 2)], centre.into(), colour);
            self.face(&[belt(index), pole, belt(index + 2)], centre.into(), colour);
        }
    }

    /// An upright rectangle, such as a window, on a wall that faces along `outward`.
    pub fn pane(&mut self, sill: Vec3, outward: Vec3, [width, height]: [f32; 2], colour: u32) {
        let (across, sill) = (outward.cross(Vec3::Y) * width / 2.0, sill + outward * 0.04);
        let up = Vec3::Y * height;
        self.face(
            &[sill - across, sill + across, sill + across + up, sill - across + up],
            sill - outward,
            colour,
        );
    }
}

fn around(sides: u32) -> impl Iterator<Item = (f32, f32)> {
    (0..sides).map(move |side| ((side as f32 + 0.5) * TAU / sides as f32).sin_cos())
}
