//! What a mind asks of its body.

use ares_model::{Bearing, Direction, UnitId};

use super::EventId;

/// What a unit wants to do. The game decides what comes of it.
///
/// The step and the shot are for this turn. He goes on turning and digging until he has another intent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// Always a step that the ground allows.
    pub step: Option<Direction>,
    /// Whether a friend who stands on that tile should change places with him.
    pub push: bool,
    /// With none, he keeps to the last.
    pub face: Option<Bearing>,
    pub fire_at: Option<UnitId>,
    /// The event by which he knows of his target.
    pub fire_cause: Option<EventId>,
    pub dig: bool,
}
