use crate::{limits::TURNS, schema::numbers};

numbers! {
    /// How an officer thinks. The default is the built-in doctrine.
    Doctrine {
        /// The utility below which a Captain or a Colonel retreats.
        retreat_below: f32 = "retreat-below", 0.2, 0..=1, "";
        /// How much better another plan must be before an officer drops the one he has.
        stickiness: f32 = "stickiness", 0.1, 0..=1, "utility";
        /// How often a Captain thinks.
        captain_interval: u32 = "captain-interval", 10, 1..=TURNS, "turns";
        /// How often a Colonel thinks.
        colonel_interval: u32 = "colonel-interval", 30, 1..=TURNS, "turns";
        /// How often a General thinks.
        general_interval: u32 = "general-interval", 60, 1..=TURNS, "turns";
        /// How long an officer waits for the enemy to come before waiting has lost all its appeal.
        patience: u32 = "patience", 300, 1..=TURNS, "turns";
    }
}
