//! What can be known and told of the ground, beyond the map.

use ares_model::{Bearing, Tile, Turn};
use serde::{Deserialize, Serialize};

use super::{EventId, Hazard};

/// Something on the ground that a man has noticed, or been told of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    pub feature: Feature,
    /// When he learned of it, and by what event.
    pub learned: Turn,
    pub cause: Option<EventId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Feature {
    /// An enemy's. The rest of its field most likely lies on in the way that its finder was heading.
    Mine { tile: Tile, heading: Bearing },
    /// A straight stretch that engineers have cleared of mines.
    Lane { from: Tile, to: Tile },
    /// The middle of a gap that has been cut in wire.
    Gap { tile: Tile },
    /// The first tile of a bridge that is down.
    Blown { tile: Tile },
    /// The first tile of a wall or a building that is down.
    Rubble { tile: Tile },
}

impl Feature {
    /// Its ends, which may be the same.
    pub fn tiles(self) -> [Tile; 2] {
        match self {
            Feature::Mine { tile, .. }
            | Feature::Gap { tile }
            | Feature::Blown { tile }
            | Feature::Rubble { tile } => [tile; 2],
            Feature::Lane { from, to } => [from, to],
        }
    }

    /// Where it makes the map another, if it does.
    pub(crate) fn breach(self) -> Option<Tile> {
        match self {
            Feature::Gap { tile } | Feature::Blown { tile } | Feature::Rubble { tile } => Some(tile),
            Feature::Mine { .. } | Feature::Lane { .. } => None,
        }
    }

    /// None for a lane, which is no news in itself.
    pub(crate) fn hazard(self) -> Option<Hazard> {
        match self {
            Feature::Mine { .. } => Some(Hazard::Mine),
            Feature::Gap { .. } => Some(Hazard::Wire),
            Feature::Blown { .. } => Some(Hazard::Bridge),
            Feature::Rubble { .. } => Some(Hazard::Rubble),
            Feature::Lane { .. } => None,
        }
    }
}
