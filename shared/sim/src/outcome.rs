//! How a battle ends.

use std::fmt;

use ares_model::{Goal, Objective, Scenario, Side, UnitId};
use serde::Serialize;

use crate::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// An army has nobody alive.
    Destroyed,
    /// A `kill-general` army's enemy has lost its first top officer.
    GeneralKilled,
    /// At the turn limit, a `hold-ground` army alone has men in every objective.
    GroundHeld,
    TurnLimit,
}

impl Reason {
    /// As outputs spell it.
    pub fn word(self) -> &'static str {
        ["destroyed", "general-killed", "ground-held", "turn-limit"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// None for a draw, and for a battle that the turn limit leaves unfinished.
    pub winner: Option<Side>,
    pub reason: Reason,
}

impl Outcome {
    pub(crate) fn judge(scenario: &Scenario, world: &World) -> Option<Outcome> {
        // If both sides achieve the same thing at once, it is a draw.
        let won_by =
            |reason, achieves: &dyn Fn(Side) -> bool| match (achieves(Side::Red), achieves(Side::Blue)) {
                _ if scenario.armies().len() < 2 => None,
                (false, false) => None,
                (red, blue) => Some(Outcome {
                    winner: (red != blue).then_some(if red { Side::Red } else { Side::Blue }),
                    reason,
                }),
            };
        let has_goal = |side, goal| scenario.army(side).is_some_and(|army| army.goal == goal);
        let is_beheaded = |side| scenario.army(side).is_some_and(|army| !world.body(army.top).is_alive());
        let is_in = |side, objective: &Objective| {
            let mut living = (0..).map(UnitId::new).zip(world.bodies()).filter(|(_, body)| body.is_alive());
            living.any(|(unit, body)| world.side(unit) == side && objective.contains(body.stance.tile))
        };
        let holds_all = |side: Side| {
            let objectives = scenario.objectives();
            !objectives.is_empty()
                && objectives
                    .iter()
                    .all(|objective| is_in(side, objective) && !is_in(side.enemy(), objective))
        };
        won_by(Reason::Destroyed, &|side| world.truth.alive[side.enemy().index()] == 0)
            .or_else(|| {
                won_by(Reason::GeneralKilled, &|side| {
                    has_goal(side, Goal::KillGeneral) && is_beheaded(side.enemy())
                })
            })
            .or_else(|| {
                (world.truth.turn >= scenario.turn_limit()).then(|| {
                    let held = won_by(Reason::GroundHeld, &|side| {
                        has_goal(side, Goal::HoldGround) && holds_all(side)
                    });
                    held.unwrap_or(Outcome { winner: None, reason: Reason::TurnLimit })
                })
            })
    }
}

/// A sentence such as "Red wins: the blue army is destroyed".
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(winner) = self.winner else {
            return f.write_str(match self.reason {
                Reason::Destroyed => "A draw: both armies are destroyed",
                Reason::GeneralKilled => "A draw: both top officers are dead",
                _ => "Unfinished: the turn limit is reached",
            });
        };
        write!(f, "{} wins: ", winner.title())?;
        match self.reason {
            Reason::Destroyed => write!(f, "the {} army is destroyed", winner.enemy()),
            Reason::GeneralKilled => write!(f, "the {} top officer is dead", winner.enemy()),
            _ => f.write_str("it alone holds every objective"),
        }
    }
}
