//! From a chance of winning to what an option is worth to this officer: its utility, from 0 to 1.
//!
//! It is the chance as he feels it, times the appeal of going about it in that way.

use super::{Situation, Viewpoint};

/// However long an attack takes, it keeps this much of its appeal.
const LEAST_APPEAL: f32 = 0.5;
/// The appeal of waiting to the most timid officer, before it is capped at 1, and how much less it is to the boldest.
const TIMID_WAITING: f32 = 1.1;
const BOLD_IMPATIENCE: f32 = 0.4;
/// The share of that appeal that is left when neither the enemy nor help is on the way.
const IDLE_WAITING: f32 = 0.5;
/// Men cannot get away from an enemy who is after them at more than so many times their speed.
const OVERTAKING: f32 = 1.3;
/// The utility of keeping an enemy busy from cover, for the neighbours' sake. An attack must be worth more.
pub(crate) const OF_PINNING: f32 = 0.05;

/// A bold man takes a chance as better than it is, and a timid one as worse: from its square root to its square.
pub(crate) fn felt_chance(win_chance: f32, view: &Viewpoint) -> f32 {
    libm::powf(win_chance, libm::exp2f(1.0 - 2.0 * view.aggressiveness))
}

/// The enemy does not stand still while his parties march.
pub(crate) fn appeal_of_marching(turns: f32, view: &Viewpoint) -> f32 {
    (1.0 - view.doctrine.haste * turns).max(LEAST_APPEAL)
}

/// How much he likes to wait, when he was sent to attack. It fades while the enemy does not come.
pub(crate) fn appeal_of_waiting(
    waited: u32,
    awaits_help: bool,
    situation: &Situation,
    view: &Viewpoint,
) -> f32 {
    let patience_left = (1.0 - waited as f32 / view.doctrine.patience as f32).max(0.0);
    let has_reason = situation.is_fighting || situation.is_enemy_coming() || awaits_help;
    (TIMID_WAITING - BOLD_IMPATIENCE * view.aggressiveness).min(1.0)
        * patience_left
        * if has_reason { 1.0 } else { IDLE_WAITING }
}

/// The utility of a retreat, which falls with each that he has made.
///
/// He does not leave his neighbours unless the fight is hopeless for all of them. Were each to go by his own odds, an
/// even fight would be lost a squad at a time.
pub(crate) fn of_retreat(retreats: u32, situation: &Situation, view: &Viewpoint) -> f32 {
    let doctrine = view.doctrine;
    let together = situation.own.men + situation.beside;
    let is_needed = situation.beside > 0.0 && doctrine.hopeless_odds * together >= situation.enemy.men;
    let would_be_caught = situation.enemy.kit.speed > OVERTAKING * situation.own.kit.speed
        && (situation.is_enemy_coming() || situation.is_fighting);
    if is_needed || would_be_caught || retreats >= doctrine.most_retreats {
        return 0.0;
    }
    doctrine.retreat_below * (doctrine.most_retreats - retreats) as f32 / doctrine.most_retreats as f32
}
