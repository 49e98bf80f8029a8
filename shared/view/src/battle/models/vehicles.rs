//! Vehicles, each a hull and perhaps a part that turns on it. They are smaller than life, to keep near their one tile.

use ares_model::{KindLook, Side};

use super::{builder::Builder, clutter::axle, soldier::STEEL};

const GLASS: u32 = 0x26343c;
const CANVAS: u32 = 0xb5a97e;

/// The paint of the body, and a darker one.
fn paint(side: Side) -> (u32, u32) {
    [(0xb04638, 0x84352b), (0x3f6fb4, 0x2f5287)][side.index()]
}

fn tracks(b: &mut Builder, length: f32, half_width: f32) {
    for x in [-half_width, half_width] {
        b.taper([x, 0.0, 0.0], [0.42, 0.32, length - 0.7], [0.42, length], 0x26262a);
        b.block([x, 0.32, 0.0], [0.42, 0.26, length], 0x26262a);
    }
    for wheel in -2..=2 {
        let z = wheel as f32 * (length - 0.9) / 4.0;
        b.rod([-half_width - 0.23, 0.27, z], [half_width + 0.23, 0.27, z], 7, 0.2, 0x6d6f6a);
    }
}

pub fn hull(b: &mut Builder, side: Side, kind: KindLook) {
    let (body, dark) = paint(side);
    match kind {
        KindLook::Truck => {
            b.block([0.0, 0.35, 0.0], [1.3, 0.3, 3.6], STEEL);
            b.taper([0.0, 0.65, -1.5], [1.15, 0.42, 0.7], [1.0, 0.62], body);
            b.block([0.0, 0.65, -0.8], [1.4, 0.48, 0.8], body);
            b.taper([0.0, 1.13, -0.8], [1.36, 0.4, 0.76], [1.2, 0.6], GLASS);
            b.block([0.0, 1.53, -0.8], [1.28, 0.08, 0.68], body);
            b.block([0.0, 0.65, 0.72], [1.5, 0.45, 2.15], dark);
            b.block([0.0, 1.1, 0.72], [1.46, 0.5, 2.1], CANVAS);
            b.taper([0.0, 1.6, 0.72], [1.46, 0.28, 2.1], [0.8, 2.1], body);
            [-1.3, 0.5, 1.25].into_iter().for_each(|z| axle(b, z, 0.78, 0.36));
        }
        KindLook::Carrier => {
            tracks(b, 3.1, 0.68);
            b.taper([0.0, 0.4, 0.0], [1.5, 0.3, 2.9], [1.8, 3.2], dark);
            b.taper([0.0, 0.7, 0.1], [1.8, 0.68, 3.0], [1.5, 2.2], body);
            b.block([0.0, 1.38, 0.65], [0.95, 0.06, 0.85], dark);
        }
        KindLook::Gunship => {
            b.lump([0.0, 0.75, -0.3], [0.6, 0.6, 1.5], body);
            b.lump([0.0, 0.92, -1.15], [0.42, 0.38, 0.62], GLASS);
            b.rod([0.0, 0.9, 0.7], [0.0, 1.1, 3.1], 5, 0.16, body);
            b.taper([0.0, 1.0, 3.05], [0.08, 0.8, 0.55], [0.06, 0.25], dark);
            b.block([0.0, 0.62, -0.1], [2.1, 0.08, 0.45], dark);
            for x in [-0.92, 0.92] {
                b.rod([x, 0.48, -0.55], [x, 0.48, 0.3], 6, 0.16, STEEL);
                b.beam([x * 0.55, 0.04, -1.1], [x * 0.55, 0.04, 0.7], 0.07, STEEL);
            }
        }
        _ => {
            tracks(b, 3.5, 0.78);
            b.taper([0.0, 0.3, 0.0], [1.3, 0.3, 3.0], [2.0, 3.5], dark);
            b.taper([0.0, 0.6, 0.05], [2.0, 0.32, 3.5], [1.7, 2.8], body);
            b.block([0.0, 0.92, 1.15], [1.1, 0.05, 0.5], STEEL);
        }
    }
}

/// A turret, or a gunship's rotor.
pub fn top(b: &mut Builder, side: Side, kind: KindLook) {
    let (body, dark) = paint(side);
    match kind {
        KindLook::Carrier => {
            b.lathe([0.0, 1.38, 0.0], 7, &[(0.0, 0.36), (0.26, 0.28)], dark);
            b.beam([0.0, 1.55, 0.0], [0.0, 1.58, -1.0], 0.08, STEEL);
        }
        KindLook::Tank => {
            b.lathe([0.0, 0.92, 0.0], 8, &[(0.0, 0.8), (0.3, 0.76), (0.52, 0.52)], body);
            b.lathe([0.22, 1.44, 0.15], 6, &[(0.0, 0.22), (0.14, 0.19)], dark);
            b.block([0.0, 1.02, -0.78], [0.42, 0.32, 0.3], dark);
            b.rod([0.0, 1.18, -0.8], [0.0, 1.22, -2.6], 6, 0.08, STEEL);
        }
        KindLook::Howitzer => {
            b.taper([0.0, 0.92, 0.3], [1.6, 0.8, 1.8], [1.35, 1.5], body);
            b.rod([0.0, 1.3, -0.5], [0.0, 2.9, -2.5], 6, 0.11, STEEL);
            b.rod([0.0, 2.8, -2.38], [0.0, 3.04, -2.68], 6, 0.17, dark);
        }
        KindLook::Gunship => {
            b.lathe([0.0, 1.25, 0.0], 5, &[(0.0, 0.14), (0.4, 0.08)], STEEL);
            b.block([0.0, 1.62, 0.0], [5.0, 0.04, 0.2], STEEL);
            b.block([0.0, 1.62, 0.0], [0.2, 0.04, 5.0], STEEL);
        }
        _ => b.block([0.0, 0.4, 0.0], [0.2, 0.2, 0.2], STEEL),
    }
}

pub fn aircraft(b: &mut Builder, side: Side) {
    let (body, dark) = paint(side);
    b.lump([0.0, 0.0, 0.0], [0.5, 0.5, 3.2], body);
    b.lump([0.0, 0.38, -1.2], [0.28, 0.3, 0.8], GLASS);
    b.block([0.0, -0.1, -0.2], [7.0, 0.14, 1.3], dark);
    b.block([0.0, 0.1, 2.6], [2.6, 0.1, 0.7], dark);
    b.taper([0.0, 0.1, 2.6], [0.1, 1.2, 0.9], [0.08, 0.4], body);
}
