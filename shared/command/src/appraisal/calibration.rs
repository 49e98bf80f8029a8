//! Brings a forecast's chance into line with how such fights really end (Platt scaling).
//!
//! `trials calibrate` in `ares-sim`'s examples fits these constants, and prints what to put here.

use super::{Situation, targets::outranges};
use crate::vocabulary::Course;

/// Each is a line through the logarithm of the odds: the shift, and the slope.
const ATTACKING: [f32; 2] = [0.05, 1.5];
/// Attacking men who are digging in, whom the forecast overrates.
const ASSAULTING: [f32; 2] = [1.4, 1.0];
const HOLDING: [f32; 2] = [-0.3, 0.4];
/// Going on at a gun that fires from further than he can see. Men who were sent to attack have then most likely run into
/// the enemy's main body, whereas others are harassed by a few.
const STALKING: [f32; 2] = [-1.8, 0.6];
/// Going for those few. The duels have no such case, so this is not fitted. It keeps a guess from seeming sure.
const HARASSED: [f32; 2] = [-0.3, 0.6];
/// Holding while guns on both sides fight it out, which turns on a few hits.
const DUELLING: [f32; 2] = [-0.1, 0.15];
/// Nothing about such a duel is surer than this.
const SUREST_DUEL: f32 = 0.002;

/// What is certain stays so.
pub(super) fn calibrated(chance: f32, course: Course, situation: &Situation) -> f32 {
    let (own, enemy) = (&situation.own.kit, &situation.enemy.kit);
    let is_far = !situation.foe.tile.is_within(own.sight, situation.centre);
    let is_duel = is_far && outranges(own, own) && (outranges(enemy, own) || enemy.range > own.range);
    let ([shift, slope], chance) = match course {
        Course::Hold if is_duel => (DUELLING, chance.clamp(SUREST_DUEL, 1.0 - SUREST_DUEL)),
        Course::Hold => (HOLDING, chance),
        _ if situation.hidden > 0.0 && outranges(enemy, own) && is_far && situation.is_seeking => {
            (STALKING, chance)
        }
        _ if situation.hidden > 0.0 && situation.counted == 0 && !situation.is_seeking => (HARASSED, chance),
        _ if !situation.foe.moving && situation.foe.dug_in > 0.0 => (ASSAULTING, chance),
        _ => (ATTACKING, chance),
    };
    if chance <= 0.0 || chance >= 1.0 {
        return chance.clamp(0.0, 1.0);
    }
    1.0 / (1.0 + libm::expf(-shift - slope * libm::logf(chance / (1.0 - chance))))
}
