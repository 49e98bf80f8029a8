//! Small things that people made.

use glam::{Vec3, vec3};

use super::builder::Builder;

const WOOD: u32 = 0x9a7a52;
const DARK_WOOD: u32 = 0x6b5238;
const MASONRY: u32 = 0xaaa291;
const COPING: u32 = 0xc2bba9;
const IRON: u32 = 0x4b4d50;

pub fn wall(b: &mut Builder, height: f32) {
    b.block([0.32, -1.0, 0.0], [1.4, height + 0.85, 0.76], MASONRY);
    b.block([0.28, height - 0.15, 0.0], [1.46, 0.15, 0.9], COPING);
}

pub fn fence(b: &mut Builder) {
    b.block([0.0, -0.5, 0.0], [0.18, 1.75, 0.18], DARK_WOOD);
    for height in [0.45, 0.95] {
        b.block([0.5, height, 0.0], [1.02, 0.15, 0.07], WOOD);
    }
}

pub fn wire(b: &mut Builder) {
    for lean in [-0.5, 0.5] {
        b.beam([0.0, -0.1, lean], [0.0, 1.0, -lean], 0.09, DARK_WOOD);
    }
    let coil = |step: i32| {
        let (sin, cos) = (step as f32 * std::f32::consts::TAU / 5.0).sin_cos();
        [step as f32 / 10.0, 0.45 + 0.42 * cos, 0.42 * sin]
    };
    for step in 0..10 {
        b.rod(coil(step), coil(step + 1), 3, 0.03, IRON);
    }
}

pub fn sandbags(b: &mut Builder) {
    let bags = [(0.5, 0.0, 1.0, 1.1), (0.1, 0.33, 0.8, 0.9), (0.76, 0.33, 0.5, 0.9), (0.5, 0.66, 0.98, 0.7)];
    for (bag, (x, y, length, depth)) in bags.into_iter().enumerate() {
        let colour = [0xb5a075, 0xc4b085, 0xab966c, 0xc9b78d][bag];
        b.taper([x, y - 0.05, 0.0], [length, 0.38, depth], [length * 0.86, depth * 0.75], colour);
    }
}

pub fn barrels(b: &mut Builder) {
    for (x, z, colour) in [(-0.36, -0.2, 0x66755a), (0.4, 0.25, 0x96603f)] {
        b.lathe([x, 0.0, z], 8, &[(-0.2, 0.36), (0.5, 0.42), (1.0, 0.36)], colour);
        b.lathe([x, 0.0, z], 8, &[(0.46, 0.44), (0.54, 0.44)], IRON);
    }
}

pub fn crates(b: &mut Builder) {
    b.block([0.0, -0.2, 0.0], [1.3, 1.35, 1.3], 0xb59462);
    for (x, z) in [(-0.62, -0.62), (0.62, -0.62), (0.62, 0.62), (-0.62, 0.62)] {
        b.block([x, -0.2, z], [0.16, 1.4, 0.16], DARK_WOOD);
        b.beam([x, 0.1, z], [-z, 1.1, x], 0.13, DARK_WOOD);
    }
}

pub fn well(b: &mut Builder) {
    b.lathe([0.0; 3], 8, &[(-0.5, 0.9), (0.9, 0.9)], MASONRY);
    b.lathe([0.0; 3], 8, &[(0.8, 0.62), (0.93, 0.62)], 0x22343f);
    for z in [-0.75, 0.75] {
        b.block([0.0, 0.9, z], [0.13, 1.2, 0.13], DARK_WOOD);
    }
    b.beam([0.0, 1.6, -0.9], [0.0, 1.6, 0.9], 0.12, WOOD);
    b.taper([0.0, 2.05, 0.0], [1.3, 0.5, 1.9], [0.0, 1.9], 0xa9684a);
}

pub fn axle(b: &mut Builder, z: f32, half_width: f32, radius: f32) {
    b.rod([-half_width, radius * 0.9, z], [half_width, radius * 0.9, z], 8, radius, 0x232323);
    b.rod(
        [-half_width - 0.02, radius * 0.9, z],
        [half_width + 0.02, radius * 0.9, z],
        5,
        radius * 0.45,
        0x8b8b86,
    );
}

pub fn car(b: &mut Builder, paint: u32, glass: u32) {
    b.taper([0.0, 0.3, 0.0], [1.6, 0.58, 3.7], [1.52, 3.5], paint);
    b.taper([0.0, 0.88, 0.25], [1.46, 0.47, 2.1], [1.26, 1.4], glass);
    b.block([0.0, 1.35, 0.25], [1.3, 0.07, 1.45], paint);
    for x in [-0.52, 0.52] {
        b.pane(vec3(x, 0.55, -1.82), Vec3::NEG_Z, [0.3, 0.2], 0xe9e2c0);
    }
    axle(b, -1.15, 0.86, 0.37);
    axle(b, 1.15, 0.86, 0.37);
}

pub fn truck(b: &mut Builder) {
    const OLIVE: u32 = 0x646d4b;
    b.block([0.0, 0.55, 0.0], [1.8, 0.45, 5.7], 0x454a38);
    b.taper([0.0, 1.0, -2.3], [1.5, 0.6, 1.1], [1.3, 1.0], OLIVE);
    b.block([0.0, 1.0, -1.2], [1.8, 0.65, 1.2], OLIVE);
    b.taper([0.0, 1.65, -1.2], [1.76, 0.55, 1.16], [1.6, 0.95], 0x2c3a42);
    b.block([0.0, 2.2, -1.2], [1.68, 0.1, 1.05], OLIVE);
    b.block([0.0, 1.0, 1.15], [1.95, 1.3, 3.3], 0x9a9470);
    b.taper([0.0, 2.3, 1.15], [1.95, 0.5, 3.3], [1.1, 3.3], 0x9a9470);
    for z in [-2.0, 1.0, 2.1] {
        axle(b, z, 1.0, 0.5);
    }
}

pub fn deck(b: &mut Builder) {
    b.block([0.0, -0.3, 0.0], [2.0, 0.3, 2.0], 0xa79d88);
}

pub fn parapet(b: &mut Builder) {
    b.block([0.0, -0.35, -1.0], [2.0, 0.95, 0.3], MASONRY);
    b.block([0.0, 0.6, -1.0], [2.0, 0.1, 0.4], COPING);
    b.block([0.0, -3.0, -1.05], [0.5, 3.9, 0.55], 0x979080);
}

pub fn abutment(b: &mut Builder) {
    b.block([0.0, -2.0, -1.45], [2.0, 1.99, 0.9], 0xa79d88);
}

pub fn flag(b: &mut Builder, colour: u32) {
    b.lathe([0.0; 3], 5, &[(-0.5, 0.1), (8.0, 0.06)], 0xe8e4d8);
    let fold = |x: f32, z: f32, half: f32| {
        [(-half, -0.02), (half, -0.02), (half, 0.02), (-half, 0.02)]
            .map(|(y, by)| vec3(x, 7.1 + y, z + by))
            .to_vec()
    };
    b.loft(
        &[fold(0.0, 0.0, 0.8), fold(1.0, 0.25, 0.62), fold(2.0, -0.1, 0.36), fold(3.0, 0.2, 0.04)],
        colour,
    );
}
