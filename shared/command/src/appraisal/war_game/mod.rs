//! The war game in a General's head.
//!
//! He sets his brigades and the enemy's squads out as pieces on a grid of ten cells by ten (the [`Board`]). A [`Move`]
//! is one plan for a whole army, by which every piece goes at most one cell, and one side's move is a *ply*. After
//! each ply the pieces that are in reach of each other trade fire. An *evaluation function* says what a position is
//! worth to him, in men. Minimax finds the worth of each first move if both sides play their best from there on.

mod board;
mod game;
mod line;
mod minimax;
mod position;

pub(crate) use board::{Board, Wing};
pub(crate) use game::Game;
pub(crate) use line::{counters, prospect};
pub(crate) use minimax::score_moves;
pub(crate) use position::{Move, Position};
