//! The one table of obstacles, which movement, sight, fire and both views all read.

use crate::{Bearing, Tile, words::words};

/// What a kind of obstacle does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObstacleTraits {
    /// Tiles from west to east when it faces north.
    pub width: i32,
    /// Tiles from north to south when it faces north.
    pub depth: i32,
    /// Metres above the ground.
    pub height: f32,
    pub stops_movement: bool,
    /// Whether it stops sight and fire, up to its height.
    pub stops_sight: bool,
    /// The share of hits that it saves a man who stands in it or just behind it.
    pub cover: f32,
}

const SOLID: (bool, bool) = (true, true);
const SEE_THROUGH: (bool, bool) = (true, false);
const WALK_THROUGH: (bool, bool) = (false, true);
const DUG: (bool, bool) = (false, false);

macro_rules! obstacles {
    ($($variant:ident = $word:literal, $width:literal x $depth:literal, $height:literal, $stops:ident, $cover:literal;)+) => {
        words! {
            /// A kind of thing that stands on the ground.
            #[non_exhaustive]
            ObstacleKind { $($variant = $word,)+ }
        }

        const TABLE: &[ObstacleTraits] = &[$(ObstacleTraits {
            width: $width,
            depth: $depth,
            height: $height,
            stops_movement: $stops.0,
            stops_sight: $stops.1,
            cover: $cover,
        }),+];
    };
}

obstacles! {
    // Kind, footprint, height, what it stops, cover.
    Hut = "hut", 2 x 2, 3.0, SOLID, 0.5;
    House = "house", 3 x 3, 5.5, SOLID, 0.5;
    Building = "building", 4 x 4, 7.5, SOLID, 0.5;
    Barn = "barn", 4 x 6, 7.0, SOLID, 0.5;
    Church = "church", 4 x 8, 11.0, SOLID, 0.5;
    Tower = "tower", 2 x 2, 12.0, SOLID, 0.5;
    Ruin = "ruin", 3 x 3, 2.5, SOLID, 0.55;
    Rubble = "rubble", 2 x 2, 0.6, WALK_THROUGH, 0.35;
    Wall = "wall", 1 x 1, 2.5, SOLID, 0.5;
    LowWall = "low-wall", 1 x 1, 1.1, SOLID, 0.5;
    Fence = "fence", 1 x 1, 1.2, SEE_THROUGH, 0.1;
    Wire = "wire", 1 x 1, 0.9, SEE_THROUGH, 0.0;
    Sandbags = "sandbags", 1 x 1, 1.0, SOLID, 0.6;
    Hedge = "hedge", 1 x 1, 2.0, SOLID, 0.2;
    Tree = "tree", 1 x 1, 7.0, SOLID, 0.35;
    Pine = "pine", 1 x 1, 9.0, SOLID, 0.35;
    Shrub = "shrub", 1 x 1, 1.1, WALK_THROUGH, 0.2;
    Haystack = "haystack", 1 x 1, 2.2, SOLID, 0.2;
    Barrel = "barrel", 1 x 1, 1.0, SOLID, 0.3;
    Crate = "crate", 1 x 1, 1.2, SOLID, 0.35;
    Well = "well", 1 x 1, 1.0, SOLID, 0.45;
    Boulder = "boulder", 1 x 1, 1.4, SOLID, 0.55;
    Car = "car", 1 x 2, 1.4, SOLID, 0.4;
    BurningCar = "burning-car", 1 x 2, 4.0, SOLID, 0.3;
    Truck = "truck", 1 x 3, 2.8, SOLID, 0.45;
    Trench = "trench", 1 x 1, 0.0, DUG, 0.6;
    Pillbox = "pillbox", 2 x 2, 2.2, WALK_THROUGH, 0.75;
}

impl ObstacleKind {
    pub const fn traits(self) -> ObstacleTraits {
        TABLE[self as usize]
    }

    /// Whether it is a building that `garrison` can open to men.
    pub const fn can_be_garrisoned(self) -> bool {
        use ObstacleKind::*;
        matches!(self, Hut | House | Building | Barn | Church | Tower | Ruin | Pillbox)
    }

    /// Whether a heavy shell leaves rubble of it.
    pub const fn can_be_razed(self) -> bool {
        self.can_be_garrisoned() || matches!(self, ObstacleKind::Wall | ObstacleKind::LowWall)
    }

    /// The share of a blast from outside that it saves a man in it.
    pub const fn blast_cover(self) -> f32 {
        match self {
            ObstacleKind::Pillbox => 0.9,
            ObstacleKind::Ruin => 0.3,
            ObstacleKind::Trench => 0.6,
            _ if self.can_be_garrisoned() => 0.7,
            _ => 0.0,
        }
    }
}

/// An obstacle on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obstacle {
    pub kind: ObstacleKind,
    /// The north-west tile of its footprint.
    pub tile: Tile,
    pub facing: Bearing,
    /// Whether it is a building that has been opened to men.
    pub garrison: bool,
}

impl Obstacle {
    pub const fn new(kind: ObstacleKind, tile: Tile, facing: Bearing) -> Obstacle {
        Obstacle { kind, tile, facing, garrison: false }
    }

    /// Only a building can be.
    #[must_use]
    pub const fn garrisoned(self, garrison: bool) -> Obstacle {
        Obstacle { garrison: garrison && self.kind.can_be_garrisoned(), ..self }
    }

    pub const fn stops_movement(&self) -> bool {
        self.kind.traits().stops_movement && !self.garrison
    }

    /// Whether men stand inside it, and see and fire out through its walls.
    pub const fn is_open(&self) -> bool {
        self.kind.can_be_garrisoned() && !self.stops_movement()
    }

    /// Its facing as the nearest number of quarter turns, from 0 to 3.
    pub const fn quarter_turns(&self) -> i32 {
        (self.facing.degrees() + 45) / 90 % 4
    }

    /// Tiles from west to east and from north to south, as it is turned.
    pub const fn size(&self) -> (i32, i32) {
        let traits = self.kind.traits();
        if self.quarter_turns() % 2 == 0 {
            (traits.width, traits.depth)
        } else {
            (traits.depth, traits.width)
        }
    }

    pub fn footprint(&self) -> impl Iterator<Item = Tile> + use<> {
        let ((width, depth), corner) = (self.size(), self.tile);
        (0..depth).flat_map(move |south| (0..width).map(move |east| corner.offset(east, south)))
    }
}
