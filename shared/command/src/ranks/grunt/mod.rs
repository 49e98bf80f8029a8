//! What a Grunt does, and every officer besides: he walks, looks and fires.

mod act;
mod aim;
mod ground;
mod hand;
mod legs;
pub(crate) mod march;
mod scout;
mod screen;
mod soldier;
mod timers;

pub(super) use act::Grunt;
pub(crate) use soldier::{Soldier, Suspicion};
pub(super) use timers::timers;
