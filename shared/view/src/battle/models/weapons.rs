//! What a soldier holds. Each is posed as he is, and so stays in his hands.

use ares_model::WeaponLook;

use super::{
    builder::Builder,
    soldier::{ARMS, BRASS, OLIVE, STEEL, TRUNK},
};

const STOCK: u32 = 0x7a5230;

/// A mortar is carried on his back.
pub fn held(b: &mut Builder, weapon: WeaponLook) {
    b.bone = ARMS;
    match weapon {
        WeaponLook::Carbine => {
            small_arm(b, -0.4, -0.85, 0.06);
            b.block([0.12, 1.2, -0.62], [0.05, 0.24, 0.08], STEEL);
        }
        WeaponLook::MachineGun => {
            small_arm(b, -0.35, -1.4, 0.06);
            b.rod([0.12, 1.46, -0.3], [0.12, 1.46, -1.15], 6, 0.085, STEEL);
            b.block([0.27, 1.24, -0.6], [0.2, 0.22, 0.2], OLIVE);
            b.beam([0.3, 1.47, -0.6], [0.1, 1.55, -0.6], 0.09, BRASS);
            for x in [-0.08, 0.32] {
                b.rod([0.12, 1.44, -1.1], [x, 1.06, -1.2], 3, 0.03, STEEL);
            }
        }
        WeaponLook::SniperRifle => {
            small_arm(b, -0.85, -1.65, 0.04);
            b.rod([0.12, 1.57, -0.25], [0.12, 1.57, -0.65], 5, 0.055, STEEL);
            b.rod([0.12, 1.57, -0.65], [0.12, 1.57, -0.67], 5, 0.05, 0xbfe6f2);
        }
        WeaponLook::Launcher => {
            b.rod([0.27, 1.58, 0.6], [0.27, 1.58, -0.8], 6, 0.11, OLIVE);
            b.rod([0.27, 1.58, 0.72], [0.27, 1.58, 0.58], 6, 0.16, STEEL);
            b.rod([0.27, 1.58, -0.8], [0.27, 1.58, -1.05], 6, 0.16, BRASS);
            b.rod([0.27, 1.58, -1.05], [0.27, 1.58, -1.2], 5, 0.07, STEEL);
        }
        WeaponLook::Grenade => {
            b.rod([0.1, 1.3, -0.55], [0.1, 1.58, -0.6], 4, 0.035, STOCK);
            b.rod([0.1, 1.56, -0.6], [0.1, 1.74, -0.63], 6, 0.085, OLIVE);
        }
        WeaponLook::Aircraft => b.rod([0.15, 1.0, 0.25], [0.15, 2.4, 0.3], 4, 0.02, STEEL),
        WeaponLook::Mortar => {
            b.bone = TRUNK;
            b.rod([-0.35, 0.8, 0.42], [0.35, 2.05, 0.42], 6, 0.11, STEEL);
        }
        _ => small_arm(b, -0.75, -1.15, 0.045),
    }
}

fn small_arm(b: &mut Builder, stock: f32, muzzle: f32, bore: f32) {
    b.beam([0.14, 1.42, -0.1], [0.12, 1.43, stock], 0.09, STOCK);
    b.beam([0.12, 1.46, -0.35], [0.12, 1.46, muzzle], bore, STEEL);
}

/// On its plate and bipod, in front of its man.
pub fn mortar_set_up(b: &mut Builder) {
    b.bone = TRUNK;
    b.lathe([0.3, 0.0, -0.7], 6, &[(-0.1, 0.34), (0.08, 0.28)], OLIVE);
    b.rod([0.3, 0.05, -0.7], [0.3, 1.25, -1.3], 6, 0.11, STEEL);
    for x in [-0.08, 0.68] {
        b.rod([0.3, 0.85, -1.12], [x, -0.1, -1.5], 3, 0.04, OLIVE);
    }
}
