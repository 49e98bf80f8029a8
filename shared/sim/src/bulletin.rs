//! How a battle stands, in a few figures.

use ares_model::{Points, Side, Turn};
use serde::Serialize;

use crate::{Battle, Grade};

/// It serialises as `run --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Bulletin {
    scenario: String,
    seed: u64,
    turns: Turn,
    winner: Option<Side>,
    reason: &'static str,
    alive: BySide<u32>,
    score: BySide<Points>,
    grade: Option<Grade>,
    shots: u64,
    tiles_moved: u64,
    unit_turns: u64,
    hash: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct BySide<T> {
    red: T,
    blue: T,
}

impl<T> BySide<T> {
    fn of(value: impl Fn(Side) -> T) -> BySide<T> {
        BySide { red: value(Side::Red), blue: value(Side::Blue) }
    }
}

impl Battle {
    pub fn bulletin(&self) -> Bulletin {
        let outcome = self.outcome();
        Bulletin {
            scenario: self.scenario().id().to_owned(),
            seed: self.seed(),
            turns: self.turn(),
            winner: outcome.and_then(|outcome| outcome.winner),
            reason: outcome.map_or("stopped", |outcome| outcome.reason.word()),
            alive: BySide::of(|side| self.alive(side)),
            score: BySide::of(|side| self.score(side).total()),
            grade: outcome.and_then(|outcome| outcome.grade),
            shots: self.shots_fired(),
            tiles_moved: self.tiles_moved(),
            unit_turns: self.unit_turns(),
            hash: self.hash().to_string(),
        }
    }

    pub fn tiles_moved(&self) -> u64 {
        self.units().map(|unit| u64::from(unit.record().steps)).sum()
    }
}
