//! The true world of an ARES battle: the turn, combat and dumps.
//!
//! A [`Battle`] is a scenario, a seed, and the turns fought so far. The same two give the same battle on any number
//! of threads, whoever is watching.

#![warn(clippy::disallowed_methods, clippy::disallowed_types, clippy::iter_over_hash_type)]

mod battle;
mod buckets;
mod bulletin;
mod burst;
mod bystanders;
mod dump;
mod exertion;
mod fair;
mod far_sight;
mod field;
mod fire;
mod flare;
mod harm;
mod hash;
mod intents;
mod mines;
mod mission;
mod movement;
mod outcome;
mod play;
mod resume;
mod ruin;
mod sense;
mod sight;
mod umpire;
mod unit_view;
mod vehicles;
mod veil;
mod verdict;
mod wire;
mod world;

pub use battle::{Battle, GivenOrder, RULES_VERSION};
pub use bulletin::Bulletin;
pub use burst::Burst;
pub use bystanders::Bystander;
pub use dump::{Comparison, Difference, Dump, DumpError, Field};
pub use fair::{Leak, Secret, Trial};
pub use field::{Hole, Shell};
pub use fire::{BlindShot, Shot};
pub use flare::Flare;
pub use hash::StateHash;
pub use outcome::{Grade, Outcome, Reason};
pub use resume::{EarlierScenario, ResumeError};
pub use sight::{CpuSight, Scans, Sight};
pub use umpire::{Flag, Score};
pub use unit_view::UnitView;
pub use world::{Record, World};
