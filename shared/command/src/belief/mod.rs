//! What one man holds true, and how news changes it: single enemies, enemy squads, and his own troops.
//!
//! Everywhere the observation that was *made* later wins, whichever *arrived* later. So that a late report cannot
//! bring an enemy back, "he has gone" and "he is dead" are kept as observations too, until they fade.

pub(crate) mod capacity;
mod contacts;
mod groups;
mod search;
mod table;
mod troops;

pub(crate) use contacts::{Contacts, remoteness};
pub(crate) use groups::{Groups, could_be, summarise};
pub(crate) use search::Search;
pub(crate) use table::Table;
pub(crate) use troops::Troops;
