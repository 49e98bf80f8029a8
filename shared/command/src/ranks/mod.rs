//! What each rank does with what he believes.
//!
//! A [`Mind`] is only state. [`think`] is its turn, in which a struct for the man's rank borrows the parts that it
//! needs: `Grunt`, `Captain`, `Colonel` or `General`. Every officer goes the same way: he assesses, lists his options,
//! scores them, chooses, and gives orders. The choosing is done in one place, `choice`, where a game can step in.

mod advice;
mod captain;
mod choice;
mod colonel;
mod context;
mod fight;
mod fire_support;
mod general;
mod goal;
mod grunt;
mod hazards;
mod lead;
mod link;
mod mail;
mod mind;
mod officer;
mod perceive;
mod played;
mod report;
mod score;
mod staff;
mod succession;
mod table;
mod timers;
mod turn;

pub(crate) use advice::advise;
pub use choice::{Decider, Deliberation};
pub(crate) use choice::{Deciders, Outside};
pub(crate) use context::{Change, Context, Outbox};
pub(crate) use grunt::march::way_nearby;
pub use mind::Mind;
pub(crate) use mind::memory;
pub use officer::Plan;
pub(crate) use perceive::look;
pub(crate) use succession::{arrive, follow, take_over};
pub(crate) use timers::next_timer;
pub(crate) use turn::think;
