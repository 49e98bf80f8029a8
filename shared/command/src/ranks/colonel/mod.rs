//! A Colonel leads a brigade, by the Captain's method one level up: his squads are the parties.

mod lead;
mod mend;

pub(super) use lead::Colonel;
