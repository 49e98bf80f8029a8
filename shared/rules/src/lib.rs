//! The chance to hit, damage and morale of ARES, as pure functions.
//!
//! The battle, the officers' estimates and the inspector all call these, so they cannot disagree.

#![warn(clippy::disallowed_methods, clippy::disallowed_types, clippy::iter_over_hash_type)]

mod blast;
mod fire;
mod luck;
mod morale;
mod sector;
mod smoke;
mod suppression;

pub use blast::{blast_chance, nearness, scatter, suppressing_radius};
pub use fire::{
    Aspect, Stance, circumstances, damage, damage_by, hit_chance, hit_chance_at, hit_chance_with,
    hits_to_kill,
};
pub use luck::{Lot, Luck};
pub use morale::{Nerve, Shock, Temper};
pub use sector::Sector;
pub use smoke::{Cloud, Puff};
pub use suppression::{Pressure, Suppression};
