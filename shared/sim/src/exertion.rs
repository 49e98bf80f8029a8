//! The end of the move phase: what takes a man more than one turn.

use std::hint::select_unpredictable;

use ares_command::{Body, Felt, Intent};
use ares_model::UnitId;
use ares_rules::Pressure;
use rayon::prelude::*;

use crate::{World, world::Exertion};

/// Everyone pays toward his last step, turns, digs, and gets over being under fire.
pub(crate) fn pass_time(world: &mut World, intents: &[(UnitId, Intent)]) {
    /// Units in one job for a thread.
    const RUN: usize = 4096;
    let (rules, turn, speeds) = (world.map.rules(), world.truth.turn, &world.kits.speeds);
    let (turn_rate, digging) = (rules.turn_rate as i32, 1.0 / rules.dig_time as f32);
    let run = |(number, (bodies, exertions)): (usize, (&mut [Body], &mut [Exertion]))| {
        let first = number * RUN;
        let onward = &intents[intents.partition_point(|(unit, _)| unit.index() < first)..];
        for (unit, intent) in onward.iter().take_while(|(unit, _)| unit.index() < first + RUN) {
            let (body, exertion) = (&mut bodies[unit.index() - first], &mut exertions[unit.index() - first]);
            (exertion.turning_to, exertion.is_digging) = (intent.face.or(exertion.turning_to), intent.dig);
            // Whoever has felt anything acts.
            body.felt = Felt::default();
        }
        let units = bodies.iter_mut().zip(exertions).zip(&speeds[first..]);
        for ((body, exertion), speed) in units.filter(|((body, _), _)| body.is_alive()) {
            let (stance, owes) = (&mut body.stance, exertion.owed > 0.0);
            stance.moving = owes | (exertion.stepped == turn);
            exertion.owed = select_unpredictable(owes, exertion.owed - speed, 0.0);
            body.can_step = exertion.owed <= 0.0;
            let wanted = exertion.turning_to.unwrap_or(stance.facing);
            if wanted != stance.facing {
                stance.facing =
                    stance.facing.turned(stance.facing.turn_to(wanted).clamp(-turn_rate, turn_rate));
            }
            if exertion.is_digging & !stance.moving {
                stance.dug_in = (stance.dug_in + digging).min(1.0);
            }
            if body.suppression.is_any() {
                body.suppression.fade(rules);
                body.pressure = body.suppression.pressure(rules);
            }
            stance.flat = !stance.moving & (body.pressure != Pressure::Free);
            // He thinks before the next fire phase, so this says whether he will be ready for that one.
            body.can_fire = turn + 1 >= exertion.ready;
        }
    };
    let (bodies, exertions) = (&mut world.truth.bodies, &mut world.truth.exertions);
    if bodies.len() <= RUN {
        return run((0, (bodies, exertions)));
    }
    bodies.par_chunks_mut(RUN).zip(exertions.par_chunks_mut(RUN)).enumerate().for_each(run);
}
