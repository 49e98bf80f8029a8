//! What one man can observe.

use ares_model::{Bearing, Tile, UnitId, limits};
use ares_rules::{Pressure, Stance};
use serde::{Deserialize, Serialize};

/// One man's senses. It is all that his mind can ask of the world.
pub(crate) trait Perception {
    /// The living enemies that he sees as he looks round, nearest first.
    fn scan(&self) -> &[Sighting];

    /// What he sees of a certain man, if he has him in view.
    fn glimpse(&self, other: UnitId) -> Option<Glimpse>;

    /// Whether a glimpse would show him dead, which is quicker to answer.
    fn sees_dead(&self, other: UnitId) -> bool;

    /// Whether smoke, or the fire that he is under, hides a place that he could otherwise see.
    fn is_veiled(&self, place: Tile) -> bool;

    /// Who is on a tile a few steps away.
    fn crowding(&self, tile: Tile) -> Crowding;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glimpse {
    Alive(Tile),
    Dead,
}

/// What a man feels of his own body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnBody {
    pub stance: Stance,
    pub can_step: bool,
    pub can_fire: bool,
    pub felt: Felt,
    pub pressure: Pressure,
    pub spent: [u16; limits::WEAPONS],
    pub aboard: Option<UnitId>,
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
    pub sign: Option<Sign>,
}

/// Something that a man has noticed on a tile close by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sign {
    pub of: Hazard,
    east: i8,
    south: i8,
}

/// What there can be to notice. Of two in one turn, he keeps the one that is listed later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Hazard {
    /// The burst of one that was fired from out of sight.
    Shell,
    /// A wall or a building that is down.
    Rubble,
    /// An enemy's, which has gone off or been lifted.
    Mine,
    /// Wire that he has finished cutting.
    Wire,
    /// A bridge that is down.
    Bridge,
}

impl Sign {
    /// For a man who is `here`.
    pub fn new(of: Hazard, tile: Tile, here: Tile) -> Sign {
        let near = |tiles: i32| tiles.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        Sign { of, east: near(tile.x - here.x), south: near(tile.y - here.y) }
    }

    pub(crate) fn tile(self, here: Tile) -> Tile {
        here.offset(self.east.into(), self.south.into())
    }
}

impl Felt {
    #[inline]
    pub(crate) fn is_anything(&self) -> bool {
        self.fire_from.is_some()
            | self.fallen.is_some()
            | self.aim.is_some()
            | self.sign.is_some()
            | (self.wounds > 0)
    }

    pub fn notice(&mut self, sign: Sign) {
        if self.sign.is_none_or(|before| before.of < sign.of) {
            self.sign = Some(sign);
        }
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

/// Who is on a tile, as far as that matters for getting past.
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
