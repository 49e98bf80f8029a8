//! How a battle ends.

use ares_model::{Goal, Objective, Points, Scenario, Side, UnitId};
use serde::Serialize;

use crate::{Score, World};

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
    /// An army's losses have reached its `break-at`.
    Broken,
    /// A trigger has named the winner.
    Trigger,
    /// At the turn limit, where an army's goal is `score`.
    Score,
}

/// How well a mission is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Grade {
    Narrow,
    Clear,
    Decisive,
}

impl Grade {
    /// As outputs spell it.
    pub fn word(self) -> &'static str {
        ["narrow", "clear", "decisive"][self as usize]
    }

    /// It goes by the lead, as a share of all the points that there were to be had. A win that is not on points goes by how
    /// much larger a share of its men the winner has kept, if that is more.
    fn of(winner: Side, reason: Reason, scenario: &Scenario, world: &World) -> Grade {
        let [won, lost] = [winner, winner.enemy()].map(|side| world.score(side, scenario));
        let extras = [won, lost].iter().map(|score| score.triggers.abs() + score.losses).sum::<Points>();
        let at_stake =
            scenario.objectives().iter().map(|objective| objective.points).sum::<Points>() + extras;
        let lead = (won.total() - lost.total()) as f32 / at_stake.max(1) as f32;
        let losses = |side: Side| world.losses(side) as f32 / world.kits.men[side.index()].max(1) as f32;
        let margin =
            if reason == Reason::Score { lead } else { lead.max(losses(winner.enemy()) - losses(winner)) };
        match scenario.rules() {
            rules if margin >= rules.decisive_margin => Grade::Decisive,
            rules if margin >= rules.clear_margin => Grade::Clear,
            _ => Grade::Narrow,
        }
    }
}

impl World {
    pub(crate) fn score(&self, side: Side, scenario: &Scenario) -> Score {
        let rulings = &self.truth.rulings;
        let held =
            scenario.objectives().iter().zip(&rulings.flags).filter(|(_, flag)| flag.holder == Some(side));
        Score {
            objectives: held.map(|(objective, _)| objective.points).sum(),
            triggers: rulings.account(side).points,
            losses: scenario
                .army(side.enemy())
                .map_or(0, |enemy| enemy.loss_points * Points::from(self.losses(side.enemy()))),
        }
    }
}

impl Reason {
    /// As outputs spell it.
    pub fn word(self) -> &'static str {
        ["destroyed", "general-killed", "ground-held", "turn-limit", "broken", "trigger", "score"]
            [self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// None for a draw, and for a battle that the turn limit leaves unfinished.
    pub winner: Option<Side>,
    pub reason: Reason,
    /// For the winner of a mission.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<Grade>,
}

impl Outcome {
    pub(crate) fn judge(scenario: &Scenario, world: &World) -> Option<Outcome> {
        let Outcome { winner, reason, .. } = Outcome::ungraded(scenario, world)?;
        let grade = winner
            .filter(|_| scenario.is_a_mission())
            .map(|winner| Grade::of(winner, reason, scenario, world));
        Some(Outcome { winner, reason, grade })
    }

    fn ungraded(scenario: &Scenario, world: &World) -> Option<Outcome> {
        // If both sides achieve the same thing at once, it is a draw.
        let won_by =
            |reason, achieves: &dyn Fn(Side) -> bool| match (achieves(Side::Red), achieves(Side::Blue)) {
                _ if scenario.armies().len() < 2 && !matches!(reason, Reason::Trigger | Reason::Score) => {
                    None
                }
                (false, false) => None,
                (red, blue) => Some(Outcome {
                    winner: (red != blue).then_some(if red { Side::Red } else { Side::Blue }),
                    reason,
                    grade: None,
                }),
            };
        let is_broken = |side| {
            scenario
                .army(side)
                .and_then(|army| army.break_at)
                .is_some_and(|share| world.has_lost(side, share))
        };
        let points = |side| world.score(side, scenario).total();
        let has_goal = |side, goal| scenario.army(side).is_some_and(|army| army.goal == goal);
        let is_beheaded = |side| scenario.army(side).is_some_and(|army| world.ending(army.top).is_some());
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
        won_by(Reason::Trigger, &|side| world.truth.rulings.account(side).has_won)
            .or_else(|| {
                won_by(Reason::Destroyed, &|side| {
                    world.losses(side.enemy()) == world.kits.men[side.enemy().index()]
                })
            })
            .or_else(|| {
                won_by(Reason::GeneralKilled, &|side| {
                    has_goal(side, Goal::KillGeneral) && is_beheaded(side.enemy())
                })
            })
            .or_else(|| won_by(Reason::Broken, &|side| is_broken(side.enemy())))
            .or_else(|| {
                let is_due = world.truth.turn >= scenario.turn_limit()
                    && Side::ALL.iter().any(|&side| has_goal(side, Goal::Score));
                is_due.then(|| won_by(Reason::Score, &|side| points(side) >= points(side.enemy())))?
            })
            .or_else(|| {
                (world.truth.turn >= scenario.turn_limit()).then(|| {
                    let held = won_by(Reason::GroundHeld, &|side| {
                        has_goal(side, Goal::HoldGround) && holds_all(side)
                    });
                    held.unwrap_or(Outcome { winner: None, reason: Reason::TurnLimit, grade: None })
                })
            })
    }
}
