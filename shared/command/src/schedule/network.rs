//! What is saved of a `Command` beside its minds and letters.

use ares_model::{Side, UnitId};
use serde::{Deserialize, Serialize};

use crate::{
    belief::Table,
    vocabulary::{Office, Ruling, Signal, Steering},
};

/// An office and its net, as they are saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tenure {
    pub name: Office,
    pub holder: Option<UnitId>,
    pub vacancy_announced: bool,
}

/// The state of a [`Command`](crate::Command) that is neither a mind nor a letter: who holds each office, what deciders have ruled,
/// and what whole armies know.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Network {
    pub(super) offices: Vec<Tenure>,
    pub(super) rulings: Vec<Ruling>,
    pub(super) flares: Vec<Signal>,
    pub(super) red_knowledge: Option<Table>,
    pub(super) blue_knowledge: Option<Table>,
    pub(super) plays: Option<UnitId>,
    pub(super) hand: Option<Hand>,
    pub(super) delegated: Vec<Office>,
}

/// Whom a person plays, and whom he steers.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Person {
    pub plays: Option<UnitId>,
    pub hand: Option<Hand>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Hand {
    pub unit: UnitId,
    pub steering: Steering,
}

/// Saved state is such as no battle could have reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsound {
    #[error("the minds and offices are not those of the scenario's units")]
    OtherUnits,
    #[error("the mind of {0} contradicts itself")]
    Mind(UnitId),
    #[error("what the {0} army knows contradicts itself")]
    Knowledge(Side),
    #[error("a message from {0} contradicts itself")]
    Letter(UnitId),
}
