//! What the windows of the Player and of Studio have in common.

pub mod job;
pub mod picker;
pub mod widgets;
