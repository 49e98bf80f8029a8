//! Plants and stones.

use super::builder::Builder;

const BARK: u32 = 0x66503a;
const LEAVES: u32 = 0x6b8f45;
const NEEDLES: u32 = 0x436e49;
const ROCK: u32 = 0x98948b;

pub fn tree(b: &mut Builder) {
    b.lathe([0.0; 3], 4, &[(-1.0, 0.4), (3.4, 0.2)], BARK);
    b.lump([0.0, 4.7, 0.0], [2.1, 2.2, 2.1], LEAVES);
    b.lump([1.1, 3.5, 0.6], [1.4, 1.2, 1.4], 0x7a9a4b);
}

pub fn far_tree(b: &mut Builder) {
    b.lathe([0.0; 3], 5, &[(0.0, 0.0), (4.6, 2.4), (6.3, 0.0)], LEAVES);
}

pub fn pine(b: &mut Builder) {
    b.lathe([0.0; 3], 3, &[(-1.0, 0.35), (2.0, 0.25)], BARK);
    for (foot, radius, height) in [(1.5, 2.0, 3.8), (3.6, 1.55, 3.3), (5.6, 1.05, 3.2)] {
        b.lathe([0.0, foot, 0.0], 6, &[(0.0, radius), (height, 0.0)], NEEDLES);
    }
}

pub fn far_pine(b: &mut Builder) {
    b.lathe([0.0; 3], 4, &[(0.8, 2.2), (8.6, 0.0)], NEEDLES);
}

pub fn shrub(b: &mut Builder) {
    b.lump([-0.2, 0.45, 0.1], [0.75, 0.65, 0.75], 0x6d9148);
    b.lump([0.45, 0.3, -0.3], [0.5, 0.5, 0.5], 0x82a052);
}

pub fn hedge(b: &mut Builder) {
    b.taper([0.3, -0.6, 0.0], [1.5, 2.1, 1.35], [1.45, 1.1], 0x557c42);
    b.lump([0.45, 1.45, 0.0], [0.85, 0.55, 0.66], 0x5f8746);
}

pub fn haystack(b: &mut Builder) {
    b.lathe([0.0; 3], 7, &[(-0.4, 0.9), (0.9, 1.0), (1.7, 0.65), (2.2, 0.0)], 0xd2b45e);
    b.beam([0.0, 2.0, 0.0], [0.0, 2.7, 0.0], 0.08, BARK);
}

pub fn boulder(b: &mut Builder) {
    b.lump([0.0, 0.5, 0.0], [1.0, 0.95, 0.9], ROCK);
    b.lump([0.65, 0.1, 0.6], [0.4, 0.35, 0.4], 0x88847c);
}

pub fn stones(b: &mut Builder) {
    b.lathe([0.0; 3], 5, &[(-0.1, 0.42), (0.25, 0.22)], ROCK);
    b.lathe([0.6, 0.0, 0.3], 4, &[(-0.1, 0.28), (0.18, 0.0)], 0xa9a394);
}

pub fn tuft(b: &mut Builder) {
    for (x, z, height) in [(0.0, 0.0, 0.42), (0.16, 0.08, 0.3), (-0.1, 0.14, 0.26)] {
        b.lathe([x, 0.0, z], 3, &[(-0.05, 0.11), (height, 0.0)], 0x8fa557);
    }
}
