//! What a man believes: single enemies, enemy squads, and his own troops.
//!
//! Everywhere the observation that was *made* later wins, whichever *arrived* later. So that a late report cannot
//! bring an enemy back, "he has gone" and "he is dead" are kept as observations too, until they fade.

mod contacts;
mod groups;
mod table;
mod troops;

pub(crate) use contacts::Contacts;
pub use contacts::{Contact, Presence};
pub use groups::Group;
pub(crate) use groups::Groups;
pub(crate) use table::Table;
pub use troops::Troop;
pub(crate) use troops::Troops;
