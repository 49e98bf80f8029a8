//! What passes between a game and the minds: perceptions one way, intents the other.

use ares_model::{Bearing, Direction, Tile, UnitId};
use ares_rules::Stance;
use serde::{Deserialize, Serialize};

use crate::EventId;

/// What a game lets each unit perceive. A mind only ever asks on its own behalf.
pub trait Senses: Sync {
    /// What each unit knows of himself, by [`UnitId::index`], the dead too.
    fn bodies(&self) -> &[Body];

    /// The living enemies that an [`Observer`](crate::Observer) of this turn sees, nearest first.
    fn scan(&self, observer: UnitId) -> &[Sighting];

    /// Whether `observer` has a view of `other`, living or dead.
    fn sees(&self, observer: UnitId, other: UnitId) -> bool;

    /// Who is on a tile a few steps from `unit`, as far as that matters for getting past.
    fn crowding(&self, unit: UnitId, tile: Tile) -> Crowding;

    /// A hint that [`Senses::crowding`] will soon be asked about the tiles next to this one.
    #[doc(hidden)]
    fn expect_steps(&self, _from: Tile) {}
}

/// A unit's own state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    pub stance: Stance,
    /// He lives while this is above 0.
    pub health: f32,
    /// Whether he could take a step this turn.
    pub can_step: bool,
    /// Whether he could fire this turn.
    pub can_fire: bool,
    pub felt: Felt,
}

impl Body {
    pub fn new(stance: Stance, health: f32) -> Body {
        Body { stance, health, can_step: true, can_fire: true, felt: Felt::default() }
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }
}

/// What happened to a unit in the turn before. The game clears it once he has thought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Felt {
    /// Shots at his front.
    pub shots: u8,
    /// Shots at his flank or rear.
    pub flanking_shots: u8,
    pub wounds: u8,
    /// Where the last of those shots came from.
    pub fire_from: Option<Bearing>,
    /// Who fired it. He makes no use of that, except to name the shot as a cause.
    pub shot_by: Option<UnitId>,
    /// A comrade who fell within earshot.
    pub fallen: Option<UnitId>,
    /// What became of the man he aimed at.
    pub aim: Option<Aim>,
}

impl Felt {
    #[inline]
    pub(crate) fn is_anything(&self) -> bool {
        self.fire_from.is_some() | self.fallen.is_some() | self.aim.is_some()
    }
}

/// Why a man has to find a new target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Aim {
    /// He saw him fall.
    Fell,
    /// He has no shot at him.
    Lost,
}

/// An enemy in sight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    pub unit: UnitId,
    pub stance: Stance,
}

impl Sighting {
    pub fn new(unit: UnitId, stance: Stance) -> Sighting {
        Sighting { unit, stance }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Crowding {
    Free,
    /// A friend on the move, who can be followed.
    Passing,
    /// A friend who stands, but would give way.
    Standing,
    /// An enemy on the next tile, or a friend who cannot move.
    Barred,
}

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
