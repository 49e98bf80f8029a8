//! A General leads an army, by searching ahead in a war game.

mod conduct;
mod hunt;
mod lead;
mod operation;
mod orders;
mod portfolio;
mod scouts;
mod standing;

pub(super) use lead::General;
pub(super) use scouts::recall_scouts;
