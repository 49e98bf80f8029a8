//! Soldiers at three levels of detail. The joints are where `figure.wgsl` expects them.

use ares_model::{KindLook, Rank, Side};
use glam::{Vec3, vec3};

use super::builder::Builder;

pub const TRUNK: u8 = 0;
pub const ARMS: u8 = 1;
/// The left leg's thigh; its shin is the next bone, and then come the right leg's.
const LEGS: u8 = 2;

const SKIN: u32 = 0xe0b08a;
const LEATHER: u32 = 0x3b2f27;
const CANVAS: u32 = 0xa8996f;
pub const STEEL: u32 = 0x2d3034;
pub const OLIVE: u32 = 0x59614a;
pub const BRASS: u32 = 0xc9a23e;
const FOLIAGE: u32 = 0x4f6b33;
const WARNING: u32 = 0xf5d21f;
const GOLD: u32 = 0xf0c53f;

/// The colours of tunic, trousers and helmet.
pub fn uniform(side: Side) -> [u32; 3] {
    match side {
        Side::Red => [0xd93f30, 0x7d2c26, 0xc4362a],
        Side::Blue => [0x2f74e0, 0x24407a, 0x2a64c8],
    }
}

pub fn near(b: &mut Builder, side: Side, rank: Rank, kind: KindLook) {
    let [tunic, trousers, _] = uniform(side);
    for (leg, x) in [(0, -0.125), (2, 0.125)] {
        b.bone = LEGS + leg;
        b.taper([x, 0.45, 0.0], [0.19, 0.48, 0.21], [0.23, 0.26], trousers);
        b.bone = LEGS + leg + 1;
        b.block([x, 0.1, 0.0], [0.17, 0.4, 0.19], trousers);
        b.block([x, 0.0, -0.05], [0.18, 0.16, 0.32], LEATHER);
    }
    b.bone = ARMS;
    b.beam([0.32, 1.38, 0.02], [0.33, 1.2, -0.2], 0.16, tunic);
    b.beam([0.33, 1.2, -0.17], [0.15, 1.36, -0.34], 0.13, tunic);
    b.beam([-0.3, 1.38, 0.04], [0.06, 1.33, -0.5], 0.15, tunic);
    b.block([0.1, 1.29, -0.53], [0.13, 0.12, 0.13], SKIN);
    b.bone = TRUNK;
    b.taper([0.0, 0.84, 0.0], [0.46, 0.64, 0.29], [0.56, 0.32], tunic);
    b.block([0.0, 0.95, 0.0], [0.5, 0.08, 0.33], LEATHER);
    b.block([0.0, 1.48, -0.01], [0.26, 0.21, 0.26], SKIN);
    for x in [-0.06, 0.06] {
        b.pane(vec3(x, 1.61, -0.105), Vec3::NEG_Z, [0.04, 0.04], STEEL);
    }
    b.pane(vec3(0.0, 1.53, -0.105), Vec3::NEG_Z, [0.09, 0.016], 0x8c5a45);
    headgear(b, side, rank);
    if rank.is_officer() {
        insignia(b, side, rank);
    }
    if !rank.is_officer() || kind != KindLook::Rifleman {
        gear(b, side, kind);
    }
}

/// Red wears a brimmed helmet and blue a round one; officers wear caps.
fn headgear(b: &mut Builder, side: Side, rank: Rank) {
    let colour = uniform(side)[2];
    let crown = [0.0, 1.68, 0.0];
    if rank.is_officer() {
        let band = if rank == Rank::Captain { 0xf2efe6 } else { GOLD };
        let top = if side == Side::Red { (0.15, 0.25) } else { (0.22, 0.17) };
        b.lathe(crown, 7, &[(0.0, 0.185), (0.07, 0.185)], band);
        b.lathe(crown, 7, &[(0.07, 0.185), top], colour);
        b.block([0.0, 1.68, -0.21], [0.24, 0.025, 0.14], LEATHER);
    } else if side == Side::Red {
        b.lathe(crown, 7, &[(0.0, 0.29), (0.03, 0.29)], colour);
        b.lathe(crown, 7, &[(0.03, 0.21), (0.12, 0.18), (0.2, 0.05)], colour);
    } else {
        b.lathe(crown, 7, &[(-0.02, 0.22), (0.11, 0.2), (0.19, 0.1)], colour);
    }
}

fn insignia(b: &mut Builder, side: Side, rank: Rank) {
    for x in [-0.24, 0.24] {
        b.block([x, 1.47, 0.0], [0.17, 0.04, 0.15], if rank == Rank::Captain { 0xf2efe6 } else { GOLD });
    }
    if rank >= Rank::Colonel {
        b.beam([0.22, 1.46, -0.14], [-0.2, 1.0, -0.14], 0.08, GOLD);
    }
    if rank == Rank::General {
        b.taper([0.0, 0.5, 0.22], [0.8, 0.97, 0.14], [0.52, 0.08], uniform(side)[1]);
    }
}

/// What tells his kind, from in front and from behind.
fn gear(b: &mut Builder, side: Side, kind: KindLook) {
    match kind {
        KindLook::Gunner => {
            for (x, z) in [(-0.22, -0.14), (0.22, -0.14), (-0.22, 0.14), (0.22, 0.14)] {
                b.beam([x, 1.47, z], [-x, 1.0, z], 0.1, BRASS);
            }
        }
        KindLook::Sniper => {
            b.taper([0.0, 0.7, 0.17], [0.7, 0.82, 0.2], [0.62, 0.26], FOLIAGE);
            for (x, y, z) in [(-0.28, 1.5, 0.04), (0.28, 1.5, 0.08), (0.0, 1.84, 0.06), (0.06, 1.1, 0.27)] {
                b.lump([x, y, z], [0.19, 0.12, 0.19], 0x6f8f3e);
            }
        }
        KindLook::Mortar => {
            b.lathe([0.0, 0.95, 0.24], 4, &[(0.0, 0.3), (0.2, 0.3)], CANVAS);
            for x in [-0.16, 0.0, 0.16] {
                b.lathe([x, 1.15, 0.25], 5, &[(0.0, 0.04), (0.25, 0.085), (0.45, 0.0)], STEEL);
            }
        }
        KindLook::AntiTank => {
            b.block([0.0, 0.98, 0.23], [0.42, 0.4, 0.16], OLIVE);
            for x in [-0.2, 0.02] {
                b.lathe([x, 1.38, 0.26], 5, &[(0.0, 0.04), (0.3, 0.04), (0.42, 0.11), (0.72, 0.0)], BRASS);
            }
        }
        KindLook::Scout => {
            b.block([0.0, 1.02, 0.25], [0.34, 0.46, 0.2], OLIVE);
            b.rod([-0.12, 1.48, 0.27], [-0.14, 2.55, 0.36], 3, 0.022, STEEL);
            b.block([-0.04, 2.35, 0.35], [0.2, 0.16, 0.03], 0xf2efe6);
            b.block([-0.06, 1.15, -0.2], [0.2, 0.14, 0.1], STEEL);
        }
        KindLook::Engineer => {
            b.taper([0.0, 1.05, 0.0], [0.53, 0.3, 0.34], [0.58, 0.36], WARNING);
            b.rod([0.2, 0.85, 0.22], [-0.2, 1.75, 0.26], 4, 0.035, 0x7a5230);
            b.taper([-0.24, 1.7, 0.26], [0.26, 0.32, 0.04], [0.14, 0.02], 0xb9bcc0);
        }
        _ => {
            b.block([0.0, 1.05, 0.23], [0.36, 0.34, 0.17], CANVAS);
            b.rod([-0.24, 1.45, 0.24], [0.24, 1.45, 0.24], 5, 0.08, uniform(side)[1]);
        }
    }
}

/// With the weapon that his kind is known by.
pub fn far(b: &mut Builder, side: Side, kind: KindLook) {
    let [tunic, trousers, helmet] = uniform(side);
    for (leg, x) in [(0, -0.13), (2, 0.13)] {
        b.bone = LEGS + leg;
        b.lathe([x, 0.0, 0.0], 3, &[(0.45, 0.14), (0.92, 0.17)], trousers);
        b.bone = LEGS + leg + 1;
        b.lathe([x, 0.0, 0.0], 3, &[(0.0, 0.13), (0.48, 0.14)], trousers);
    }
    b.bone = ARMS;
    match kind {
        KindLook::Gunner => b.rod([0.12, 1.42, 0.0], [0.12, 1.44, -1.35], 3, 0.14, STEEL),
        KindLook::Sniper => b.rod([0.12, 1.42, 0.0], [0.12, 1.44, -1.65], 3, 0.06, STEEL),
        KindLook::AntiTank => b.rod([0.27, 1.58, 0.7], [0.27, 1.58, -1.1], 3, 0.17, OLIVE),
        KindLook::Mortar => {}
        _ => b.rod([0.12, 1.42, 0.0], [0.12, 1.44, -1.1], 3, 0.07, STEEL),
    }
    b.bone = TRUNK;
    match kind {
        KindLook::Sniper => b.lathe([0.0, 0.8, 0.2], 3, &[(0.0, 0.42), (1.1, 0.0)], FOLIAGE),
        KindLook::Mortar => b.rod([-0.35, 0.8, 0.35], [0.35, 2.05, 0.35], 3, 0.16, STEEL),
        KindLook::Scout => b.rod([-0.12, 1.4, 0.25], [-0.14, 2.55, 0.36], 3, 0.05, STEEL),
        KindLook::Engineer => b.block([0.0, 1.05, 0.0], [0.68, 0.25, 0.44], WARNING),
        _ => {}
    }
    b.taper([0.0, 0.84, 0.0], [0.5, 0.64, 0.34], [0.72, 0.42], tunic);
    b.lathe([0.0, 1.48, 0.0], 3, &[(0.0, 0.18), (0.2, 0.18)], SKIN);
    b.lathe([0.0, 1.66, 0.0], 5, &[(0.0, if side == Side::Red { 0.3 } else { 0.24 }), (0.22, 0.0)], helmet);
}

pub fn pawn(b: &mut Builder, side: Side) {
    b.bone = TRUNK;
    let profile: &[_] = match side {
        Side::Red => &[(0.0, 0.0), (1.1, 0.65), (1.9, 0.0)],
        Side::Blue => &[(0.0, 0.42), (1.7, 0.5)],
    };
    b.lathe([0.0; 3], 3, profile, uniform(side)[0]);
}
