//! What an officer keeps whose commander is played by a person.

use ares_model::Turn;
use serde::{Deserialize, Serialize};

use super::duties::Duty;
use crate::vocabulary::Account;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Liaison {
    /// When the last order that has reached him was sent, and the last signal.
    pub heard: Option<Turn>,
    pub signalled: Option<Turn>,
    /// The order that waits for the next.
    pub held: Option<Duty>,
    /// What he last said of himself.
    pub told: Option<Account>,
}
