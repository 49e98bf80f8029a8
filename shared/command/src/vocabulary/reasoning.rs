//! An officer's options, and what lay behind his choice.

use ares_model::{Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::EventId;

use super::{Allotment, Closure, Lead, Operation, Posture};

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

/// What kind of thing an officer has his troops doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Course {
    March,
    Attack,
    Hold,
    Retreat,
}

/// What a decision is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Matter {
    /// A Captain's or a Colonel's tactic against an enemy, or holding, or retreat.
    Fight,
    /// A General's move for his army.
    Battle,
    /// Where a top officer looks for the enemy.
    Search,
    /// Whether a Colonel passes men between two squads.
    Mending,
    /// Which objective comes first, for an officer who plays for the score.
    Score,
}

/// A choice that a [`Decider`](crate::Decider) made against an officer's favourite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ruling {
    pub turn: Turn,
    pub officer: UnitId,
    /// Which of his decisions on that turn, from 0.
    pub(crate) decision: u32,
    /// The place of the option.
    pub(crate) option: u32,
}

/// How an officer came to his choice. It is worked out only while events are logged, and is no part of the state.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reasoning {
    #[serde(flatten)]
    pub method: Method,
    /// Whether he chose the plan that he had already.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub kept: bool,
    #[serde(skip)]
    pub grounds: Grounds,
    /// One for each option, in the same order.
    #[serde(skip)]
    pub prospects: Vec<Prospect>,
}

/// The causes of a decision other than word of the enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grounds {
    /// How he came by the order that he was carrying out.
    pub order: Option<EventId>,
    /// His answer to a neighbour's call for help.
    pub call: Option<EventId>,
    /// The latest word of a loss.
    pub loss: Option<EventId>,
    /// His promotion.
    pub appointment: Option<EventId>,
}

impl Grounds {
    pub fn events(self) -> impl Iterator<Item = EventId> {
        [self.order, self.call, self.loss, self.appointment].into_iter().flatten()
    }
}

/// The way that the options were scored, and what went into it. Strengths are in men, as he believed them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "method", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// A Captain or a Colonel weighs a fight.
    #[non_exhaustive]
    Odds {
        aggressiveness: f32,
        /// The utility below which he retreats. It falls with each retreat that he has made.
        threshold: f32,
        #[serde(skip)]
        retreats: u32,
        /// Whether that is as many as his doctrine allows.
        #[serde(skip)]
        has_retreated_enough: bool,
        /// Whether his order is part of an attack by the whole army, which leaves him no choice but to attack.
        #[serde(skip)]
        is_committed: bool,
        /// Whether his order names the tactic of the attack that he weighs.
        #[serde(skip)]
        is_prescribed: bool,
        /// The tactics that he tried and could not fit to the ground, each with the reason in words.
        #[serde(skip)]
        unfit: Vec<(SmolStr, String)>,
        friends: u32,
        /// Friends nearby under other officers.
        allies: u32,
        enemies: u32,
        /// Of the enemies, those whom he only supposes from the intel.
        rumoured: u32,
        #[serde(skip)]
        enemy_at: Tile,
        /// When the enemy was last seen there.
        #[serde(skip)]
        seen: Turn,
    },
    /// A General plays the battle ahead on his grid.
    #[non_exhaustive]
    Search {
        /// His own moves of look-ahead; 0 if he did not search.
        depth: u32,
        friends: u32,
        enemies: u32,
        rumoured: u32,
        /// Of the enemies, those whom he had counted or been told of, and could no longer place.
        #[serde(skip)]
        unplaced: u32,
        /// Whether he has waited so long that he considers only attacks.
        #[serde(skip)]
        is_out_of_patience: bool,
        /// The moves of his best line, his own and the enemy's in turn.
        line: Vec<SmolStr>,
        /// His own pieces and the enemy's, before the first move.
        #[serde(skip)]
        pieces: [Vec<Counter>; 2],
        posture: Posture,
        /// Whether he reckons on being attacked.
        #[serde(skip)]
        expects_attack: bool,
        /// What he has decided on.
        operation: Option<Box<Operation>>,
        /// The leaders of the brigades that have yet to reach their posts.
        #[serde(skip)]
        awaited: Vec<UnitId>,
        /// His scouts who are out.
        #[serde(skip)]
        scouts: u32,
        /// The moves that he did not consider.
        #[serde(skip)]
        closed: Vec<(SmolStr, Closure)>,
    },
    /// He shares his troops out among the objectives. Each option serves another one first.
    #[non_exhaustive]
    Score { lead: Lead, turns_left: u32, friends: u32, allotments: Vec<Allotment> },
    /// He knows of no enemy, and picks a place to look.
    Scouting,
    /// A Colonel mends a squad that has been shot thin. Each squad is named by its leader.
    #[non_exhaustive]
    Mending { weak: UnitId, weak_men: u32, other: UnitId, other_men: u32 },
}

/// What an officer expected of one option.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prospect {
    pub course: Course,
    /// The chance of winning as his personality colours it.
    pub felt_chance: Option<f32>,
    /// The corners of each party's way.
    pub routes: Vec<Vec<Tile>>,
    /// For a General, the best play for both sides that starts with this option.
    pub line: Vec<Ply>,
}

impl Prospect {
    pub(crate) fn new(course: Course, routes: Vec<Vec<Tile>>) -> Prospect {
        Prospect { course, felt_chance: None, routes, line: Vec::new() }
    }
}

/// One side's move in a General's line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ply {
    pub name: SmolStr,
    /// His own pieces and the enemy's after it. Each keeps its place in its list throughout the line.
    pub pieces: [Vec<Counter>; 2],
    /// How good that position is for him, in men.
    pub evaluation: f32,
}

/// A piece on a General's grid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counter {
    /// Such as C4.
    pub cell: SmolStr,
    /// The tile that stands for the cell.
    pub tile: Tile,
    pub men: f32,
}
