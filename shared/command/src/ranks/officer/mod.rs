//! What Captains, Colonels and Generals have in common.

mod digest;
mod duties;
mod liaison;
mod peers;
mod plan;
mod state;
mod stock;

pub(super) use digest::{pass_on, send_digests};
pub(super) use duties::{Duty, Source, has_contact};
pub(super) use liaison::Liaison;
pub(super) use peers::Call;
pub use plan::Plan;
pub(super) use state::{Called, Officer, Posting};
pub(super) use stock::{count_new_enemies, map_the_unplaced, take_stock};
