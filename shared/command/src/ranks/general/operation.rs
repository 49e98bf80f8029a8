//! From a move of the war game to posts and times on the map.

use super::{
    portfolio::{FURTHER_SIDES, Portfolio},
    standing::Standing,
};
use crate::{
    appraisal::{Berth, war_game::Move},
    vocabulary::{Assignment, Operation, OperationPhase, Troop},
};

/// An attack is getting somewhere when it has brought down this share of the enemy.
const GAIN: f32 = 0.06;

/// The operation that a move stands for.
pub(super) fn work_out(
    plan: Move,
    kept: bool,
    standing: &Standing,
    portfolio: Option<&Portfolio>,
) -> Operation {
    let (view, centre, threat) = (standing.view, standing.centre, standing.threat());
    let ready = view.turn + view.briefing.worst_lag.saturating_mul(3);
    let (enemies, alarmed) = (standing.estimate.men(), standing.alarmed());
    let stalled =
        standing.operation.filter(|before| kept && enemies as f32 >= (1.0 - GAIN) * before.enemies as f32);
    let (enemies, gained) = stalled.map_or((enemies, view.turn), |before| (before.enemies, before.gained));
    let has_lured = plan == Move::Lure || standing.operation.is_some_and(|before| before.has_lured);
    let plain = |phase, place, target| {
        let start = standing.operation.filter(|_| kept).map_or(ready, |operation| operation.start);
        Operation {
            phase,
            place,
            target,
            facing: view.heading(place, target),
            start,
            assignments: Vec::new(),
            enemies,
            gained,
            alarmed,
            has_lured,
        }
    };
    match (plan, portfolio, standing.operation) {
        (Move::Assemble(_), Some(portfolio), Some(operation)) if kept && portfolio.keeps_posts => {
            Operation { alarmed, ..operation.clone() }
        }
        (Move::Assemble(number), Some(portfolio), _) => {
            let approach = &portfolio.approaches[number];
            let (assignments, march) =
                approach.assignments(standing.brigades, &Berth::wide(standing.estimate), view);
            Operation {
                start: ready + view.further_tries(FURTHER_SIDES).1 + march,
                assignments,
                facing: approach.facing,
                ..plain(OperationPhase::Assembly, approach.place, approach.target)
            }
        }
        (Move::Hold | Move::Lure, Some(Portfolio { line, .. }), held) => {
            match held.filter(|it| kept && it.assignments == line.assignments) {
                Some(held) => Operation { alarmed, ..held.clone() },
                None => Operation {
                    facing: line.facing,
                    assignments: line.assignments.clone(),
                    ..plain(
                        if plan == Move::Lure { OperationPhase::Lure } else { OperationPhase::Defence },
                        line.place,
                        threat,
                    )
                },
            }
        }
        (Move::PullBack, ..) => plain(
            OperationPhase::Withdrawal,
            view.map.ground().clamp(centre.toward(threat, -view.kit.near_sight())),
            threat,
        ),
        (Move::Seize, ..) => plain(
            OperationPhase::Seizure,
            view.briefing.objectives.first().map_or(centre, |it| it.tile),
            threat,
        ),
        _ => {
            let body =
                if let Move::Concentrate(body) = plan { standing.estimate.placed().nth(body) } else { None };
            let target = body.map_or(threat, |body| body.tile);
            let part = |brigade: &Troop| {
                let post = body.map_or_else(
                    || standing.estimate.nearest(brigade.tile).map_or(target, |it| it.tile()),
                    |it| it.tile,
                );
                Assignment {
                    brigade: brigade.name,
                    from: brigade.tile,
                    points: Vec::new(),
                    post,
                    frontage: 0.0,
                    is_reserve: false,
                }
            };
            Operation {
                assignments: standing.brigades.iter().map(part).collect(),
                ..plain(standing.phase_of_attack(), centre, target)
            }
        }
    }
}
