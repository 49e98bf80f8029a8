//! Brings a forecast's chance into line with how such fights really end (Platt scaling).
//!
//! `trials calibrate` in `ares-sim`'s examples fits these constants, and prints what to put here.

use crate::vocabulary::Course;

/// A line through the logarithm of the odds: the shift, and the slope.
const ATTACKING: [f32; 2] = [-0.3, 0.6];
const HOLDING: [f32; 2] = [-0.3, 0.4];

/// What is certain stays so.
pub(super) fn calibrated(chance: f32, course: Course) -> f32 {
    if chance <= 0.0 || chance >= 1.0 {
        return chance.clamp(0.0, 1.0);
    }
    let [shift, slope] = if course == Course::Hold { HOLDING } else { ATTACKING };
    1.0 / (1.0 + libm::expf(-shift - slope * libm::logf(chance / (1.0 - chance))))
}
