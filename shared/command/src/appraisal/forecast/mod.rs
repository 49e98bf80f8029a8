//! The forecast of a fight.
//!
//! The *approach* is played through step by step, up to the point where everybody stands and fires. Each party is one
//! body that walks its route. The enemy stands, or comes on, and turns his men toward the parties that he can hit.
//! Chances to hit are the battle's own, with each side's weapons, the cover that it will find, and how far it is
//! suppressed. Whoever is left then fights a firefight, which gives the chance of winning.

mod approach;
mod exchange;
mod walker;

use approach::Approach;
use ares_model::Doctrine;
use ares_terrain::Map;
use walker::{allied_walkers, own_walkers};

use super::{Party, Situation, calibration::calibrated};
use crate::vocabulary::Course;

/// The share of an attacker's shots that men who wait for him expect to take from the flank.
const WAITERS_FLANKED: f32 = 0.2;
/// Each turn of the approach adds to his doubt of the enemy's firepower, and gives the enemy time to do something
/// about it. Both are logarithms.
const DOUBT_A_TURN: f32 = 0.003;
const RISK_A_TURN: f32 = 0.002;
/// The chance that the few whom he has glimpsed are part of a squad like his own.
const MORE_BEHIND: f32 = 0.75;

pub(crate) struct Forecast {
    pub win_chance: f32,
    /// Until the last party is in place.
    pub turns: f32,
}

/// What comes of parties that attack or hold, under an officer to whom `breaking_off` is worth so much of a win.
///
/// An enemy who is left alone is taken to come on, for the forecast is of the fight and not of whether there is one.
/// One who is coming may as well halt and dig in when he sees an attack, so both are tried.
pub(crate) fn forecast(
    parties: &[Party],
    course: Course,
    situation: &Situation,
    breaking_off: f32,
    doctrine: &Doctrine,
    map: &Map,
) -> Forecast {
    let play = |situation| play_out(parties, course, situation, breaking_off, doctrine, map);
    let as_seen = play(situation);
    let worst = (situation.hidden > 0.0).then(|| situation.at_its_worst());
    let worst = worst.as_ref().map_or(as_seen.win_chance, |worst| play(worst).win_chance);
    let chance = as_seen.win_chance + MORE_BEHIND * (worst - as_seen.win_chance);
    Forecast { win_chance: calibrated(chance, course, situation), ..as_seen }
}

/// Against the enemy just as the situation has him, and not calibrated.
fn play_out(
    parties: &[Party],
    course: Course,
    situation: &Situation,
    breaking_off: f32,
    doctrine: &Doctrine,
    map: &Map,
) -> Forecast {
    let holds = course == Course::Hold;
    // Men who stand and wait leave it to the enemy to find their flanks.
    let waits = holds && !situation.is_fighting;
    let exposure = if waits { libm::logf(1.0 + WAITERS_FLANKED * map.rules().flank_bonus) } else { 0.0 };
    let play = |comes_on| {
        let mut walkers = own_walkers(parties, holds, situation, map);
        walkers.extend(allied_walkers(holds, situation, doctrine));
        let (firefight, turns) = Approach::new(walkers, comes_on, situation, doctrine, map).play();
        let doubt = doctrine.doubt + turns * DOUBT_A_TURN;
        let risk = exposure + turns * RISK_A_TURN;
        let firepowers = [risk - doubt, risk, risk + doubt].map(libm::expf);
        Forecast { win_chance: firefight.win_chance(firepowers, breaking_off), turns }
    };
    let first = play(holds);
    let is_open = !holds && situation.is_enemy_coming();
    let chance = if is_open { (first.win_chance + play(true).win_chance) / 2.0 } else { first.win_chance };
    Forecast { win_chance: chance, ..first }
}
