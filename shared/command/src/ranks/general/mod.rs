//! A General leads an army, by searching ahead in a war game.

mod lead;
mod orders;

pub(super) use lead::General;
