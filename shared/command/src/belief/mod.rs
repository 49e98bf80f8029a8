//! What one man holds true, and how news changes it: single enemies, enemy squads, his own troops, and the ground.
//!
//! Everywhere the observation that was *made* later wins, whichever *arrived* later. So that a late report cannot
//! bring an enemy back, "he has gone" and "he is dead" are kept as observations too, until they fade.
//!
//! Beliefs conserve men. Only places fade: the [`Census`] keeps every enemy who was ever counted until he is known to
//! be dead, and the [`Occupancy`] map says where those could be whom nobody can place.

pub(crate) mod capacity;
mod census;
mod contacts;
mod covert;
mod findings;
mod groups;
mod ledger;
mod occupancy;
mod table;
mod troops;

pub(crate) use census::{Census, tallies};
pub(crate) use contacts::{Contacts, remoteness};
pub(crate) use covert::Coverts;
pub(crate) use findings::Findings;
pub(crate) use groups::{Groups, could_reach, summarise};
pub(crate) use ledger::Ledger;
pub(crate) use occupancy::Occupancy;
pub(crate) use table::Table;
pub(crate) use troops::Troops;
