//! The top floor: who thinks when and on which thread, and the carrying of messages.
//!
//! It is the medium and not a mind. It alone holds the game's [`Senses`] and the true bodies, and lends each mind only
//! what its own man perceives.

mod alarm;
mod bag;
mod command;
mod moment;
mod network;
mod play;
mod prefetch;
mod run;
mod senses;
mod signals;
mod tables;

pub use command::{Command, Observer};
pub use network::{Network, Unsound};
pub use run::both;
pub use senses::{Body, Senses};
