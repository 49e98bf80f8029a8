//! What a Grunt does, and every officer besides: he walks, looks and fires.

mod act;
mod aim;
mod legs;
pub(crate) mod march;
mod soldier;

pub(super) use act::Grunt;
pub(crate) use soldier::{Attention, Soldier};
