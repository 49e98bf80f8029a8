//! The war game in a General's head.
//!
//! He sets his brigades and the enemy's squads out as pieces on a grid of ten cells by ten (the [`Board`]). A [`Move`]
//! is one phase of an operation for a whole army, and one side's move is a *ply*. When the enemy has answered, the two
//! are played out together, and the pieces that meet fight. An *evaluation function* says what a position is worth to
//! him, in men. Minimax finds the worth of each first move if both sides play their best from there on.

mod board;
mod clash;
mod game;
mod line;
mod minimax;
mod position;

pub(crate) use board::{Board, Openings};
pub(crate) use game::{Game, March, Outlook};
pub(crate) use line::{counters, prospect};
pub(crate) use minimax::score_moves;
pub(crate) use position::{Move, Position};
