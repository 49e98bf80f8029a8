//! The chance to hit, damage and morale of ARES, as pure functions.
//!
//! The battle, the officers' estimates and the inspector all call these, so they cannot disagree.

#![warn(clippy::disallowed_methods, clippy::disallowed_types, clippy::iter_over_hash_type)]

mod fire;
mod luck;
mod morale;
mod sector;

pub use fire::{Aspect, Stance, damage, hit_chance, hit_chance_in_the_open, hits_to_kill};
pub use luck::{Lot, Luck};
pub use morale::{Nerve, Shock, Temper};
pub use sector::Sector;
