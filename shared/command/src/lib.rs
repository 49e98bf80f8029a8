//! The ARES chain of command: beliefs, messages and each rank's decisions.
//!
//! This crate cannot see the world. A game makes a [`Command`] and calls [`Command::think`] once a turn with
//! its [`Senses`], which say what each unit perceives. Back comes an [`Intent`] for each who acts. All else that a
//! man knows he remembers, or is told by a message that took time.

#![warn(clippy::disallowed_methods, clippy::disallowed_types, clippy::iter_over_hash_type)]

mod attention;
mod belief;
mod briefing;
mod captain;
mod colonel;
mod command;
mod context;
mod decision;
mod event;
mod general;
mod message;
mod mind;
mod officer;
mod post;
mod reasoning;
mod restore;
mod room;
mod run;
mod senses;
mod soldier;
mod tactics;

pub use belief::{Contact, Group, Presence, Troop};
pub use command::{Command, Observer};
pub use decision::{Choice, Decider, Deliberation};
pub use event::{About, Event, EventId, Happening, Motive};
pub use message::{Letter, LetterKind, Order};
pub use mind::Mind;
pub use officer::{Course, Plan};
pub use reasoning::{Counter, Grounds, Method, Ply, Prospect, Reasoning};
pub use restore::{Network, Unsound};
pub use senses::{Aim, Body, Crowding, Felt, Intent, Senses, Sighting};
pub use tactics::{Forces, PartyPreview, Preview, Unfit};
