//! What a mind asks of its body.

use ares_model::{Bearing, Direction, Tile, UnitId};

use super::EventId;

/// What a unit wants to do. The game decides what comes of it.
///
/// The step and the shot are for this turn. He goes on turning, digging and cutting until he has another intent.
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
    /// A place to fire on, when he has no man to fire at.
    pub fire_on: Option<Tile>,
    /// Which of his [weapons](ares_model::Outfit::weapons), from 0.
    pub weapon: u8,
    /// The event by which he knows of his target.
    pub fire_cause: Option<EventId>,
    pub dig: bool,
    /// Where the wire is that he cuts, or the bridge that he mines.
    pub cut: Option<Direction>,
    /// The vehicle that he climbs into.
    pub board: Option<UnitId>,
    /// Whether he gets down from his.
    pub alight: bool,
}

impl Intent {
    #[inline]
    pub fn fires(&self) -> bool {
        self.fire_at.is_some() | self.fire_on.is_some()
    }
}

/// A man climbs into a vehicle from so many steps off.
pub const BOARDING_STEPS: i32 = 3;
