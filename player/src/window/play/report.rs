//! A finished game, as the debrief shows it and as it is exported.

use std::sync::Arc;

use ares_model::{Scenario, Side, Turn, UnitId};
use ares_sim::{Battle, StateHash};
use ares_trace::Debrief;

use super::log::{self, Entry};
use crate::window::{
    mission::{ResultRow, result_rows},
    moment::Progress,
};

pub struct Report {
    pub scenario: Arc<Scenario>,
    pub seed: u64,
    pub end: Turn,
    pub hash: StateHash,
    /// Whom the user played last.
    pub man: UnitId,
    pub name: String,
    pub side: Side,
    pub winner: Option<Side>,
    pub verdict: String,
    pub result: Vec<ResultRow>,
    pub log: Vec<Entry>,
    /// None if the battle does not replay, or the user has stopped that.
    pub debrief: Option<Debrief>,
    pub was_stopped: bool,
}

impl Report {
    /// The names of the [`Report::strengths`].
    pub const LINES: [&str; 3] = ["Your side", "The enemy", "The enemies you knew of"];

    pub fn of(battle: &Battle, debrief: Option<Debrief>, was_stopped: bool) -> Option<Report> {
        let (man, scenario) = (battle.unit(battle.played()?), battle.scenario());
        let alive = [Side::Red, Side::Blue].map(|side| battle.alive(side));
        let men = [Side::Red, Side::Blue].map(|side| battle.alive(side) + battle.losses(side));
        Some(Report {
            scenario: scenario.clone(),
            seed: battle.seed(),
            end: battle.turn(),
            hash: battle.hash(),
            man: man.id(),
            name: log::heading(man, scenario),
            side: man.start().side,
            winner: battle.outcome()?.winner,
            verdict: battle.verdict()?,
            result: result_rows(scenario, &Progress::truth(battle), [men, alive]),
            log: log::entries(battle, man),
            debrief,
            was_stopped,
        })
    }

    /// Whom the user played on a turn, or with no replay to say so, whom he played last.
    pub fn role_on(&self, turn: Turn) -> UnitId {
        self.debrief.as_ref().map_or(self.man, |debrief| debrief.role_on(turn))
    }

    pub fn headline(&self) -> &'static str {
        match self.winner {
            Some(winner) if winner == self.side => "You have won",
            Some(_) => "You have lost",
            None => "Nobody has won",
        }
    }

    pub fn question(&self) -> &'static str {
        match self.winner {
            Some(winner) if winner == self.side => "Why did they lose?",
            Some(_) => "Why did we lose?",
            None => "Why did we not win?",
        }
    }

    /// By frame: its turn, his side's men on the field, the enemy's, and the enemies that he believed in.
    pub fn strengths(&self) -> Vec<(Turn, [u32; 3])> {
        let frames = self.debrief.iter().flat_map(|debrief| &debrief.frames);
        let count = |frame: &ares_trace::Frame, side: Side| {
            frame.truth.iter().filter(|it| it.side == side).map(|it| it.men).sum()
        };
        frames
            .map(|it| (it.turn, [count(it, self.side), count(it, self.side.enemy()), it.enemies_believed]))
            .collect()
    }
}
