//! An officer's scored options, and the way for a game to choose among them itself.

use ares_model::{Tile, Turn, UnitId};
use serde::Serialize;
use smol_str::SmolStr;

use crate::{Grounds, Mind};

/// One thing that an officer could do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    pub name: SmolStr,
    /// A utility for a Captain or a Colonel, and an evaluation in men for a General. Higher is better.
    pub score: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_chance: Option<f32>,
}

impl Choice {
    pub(crate) fn new(name: impl Into<SmolStr>, score: f32) -> Choice {
        Choice { name: name.into(), score, win_chance: None }
    }

    /// The place of the best score; the first of equals.
    pub(crate) fn best(choices: &[Choice]) -> usize {
        (0..choices.len()).min_by(|&a, &b| choices[b].score.total_cmp(&choices[a].score)).unwrap_or(0)
    }
}

/// A choice that has been made.
#[derive(Clone, Copy)]
pub(crate) struct Verdict<'a> {
    pub options: &'a [Choice],
    pub chosen: usize,
    /// Whether that is the plan that he had.
    pub kept: bool,
    pub grounds: Grounds,
}

/// All that an officer has before him when he decides. It holds nothing that he does not know.
#[non_exhaustive]
pub struct Deliberation<'a> {
    pub turn: Turn,
    pub officer: UnitId,
    pub tile: Tile,
    /// His beliefs, his order and the plan that he has now.
    pub mind: &'a Mind,
    /// At least one.
    pub options: &'a [Choice],
    /// The option that he would choose by himself.
    pub favourite: usize,
}

/// Decides for one rank of one army. See [`Command::set_decider`](crate::Command::set_decider).
pub trait Decider: Send + Sync {
    /// The place of the chosen option. Past the end, the officer's favourite stands.
    fn decide(&self, deliberation: &Deliberation) -> usize;
}
