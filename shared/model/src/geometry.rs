//! Places and directions on the map. `x` grows to the east and `y` to the south.

use std::{fmt, sync::LazyLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use smol_str::{SmolStr, format_smolstr};

use crate::limits::MAP_SIDE;

/// The side of a tile.
pub const METRES_PER_TILE: f32 = 2.0;

/// One square of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    pub x: i32,
    pub y: i32,
}

impl Tile {
    #[inline]
    pub const fn new(x: i32, y: i32) -> Tile {
        Tile { x, y }
    }

    /// The tile nearest to a point, where whole numbers are the centres of tiles.
    #[inline]
    pub fn nearest(x: f32, y: f32) -> Tile {
        let round = |value: f32| (value + 0.5_f32.copysign(value)) as i32;
        Tile::new(round(x), round(y))
    }

    #[inline]
    pub const fn offset(self, east: i32, south: i32) -> Tile {
        Tile::new(self.x + east, self.y + south)
    }

    #[inline]
    pub const fn step(self, direction: Direction) -> Tile {
        let (east, south) = direction.offset();
        self.offset(east, south)
    }

    /// The tile `ahead` and to the `right` of this one, for someone who faces `facing`.
    #[inline]
    pub fn relative(self, facing: Bearing, right: f32, ahead: f32) -> Tile {
        let (east, south) = facing.vector();
        let by = Tile::nearest(east * ahead - south * right, south * ahead + east * right);
        self.offset(by.x, by.y)
    }

    /// The tile `distance` along the straight line to `other`, which may lie beyond it or behind.
    #[inline]
    pub fn toward(self, other: Tile, distance: f32) -> Tile {
        let share = distance / self.distance(other).max(1.0);
        let by = Tile::nearest((other.x - self.x) as f32 * share, (other.y - self.y) as f32 * share);
        self.offset(by.x, by.y)
    }

    #[inline]
    pub const fn distance_squared(self, other: Tile) -> i32 {
        let (east, south) = (other.x - self.x, other.y - self.y);
        east * east + south * south
    }

    /// The straight distance, in tiles.
    #[inline]
    pub fn distance(self, other: Tile) -> f32 {
        (self.distance_squared(other) as f32).sqrt()
    }

    #[inline]
    pub fn is_within(self, radius: f32, of: Tile) -> bool {
        self.distance_squared(of) as f32 <= radius * radius
    }

    /// Steps to `other` over open ground, a diagonal counting as one.
    #[inline]
    pub fn steps_to(self, other: Tile) -> i32 {
        (other.x - self.x).abs().max((other.y - self.y).abs())
    }

    /// The weighted centre of some tiles, if they weigh anything.
    pub fn centre_of(tiles: impl IntoIterator<Item = (Tile, u32)>) -> Option<Tile> {
        let (mut x, mut y, mut total) = (0_i64, 0_i64, 0_i64);
        for (tile, weight) in tiles {
            x += i64::from(tile.x) * i64::from(weight);
            y += i64::from(tile.y) * i64::from(weight);
            total += i64::from(weight);
        }
        let mean = |sum: i64| (2 * sum + total).div_euclid(2 * total) as i32;
        (total > 0).then(|| Tile::new(mean(x), mean(y)))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// As text a tile is `x,y`, so that it fits in one attribute.
impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_str(&format_smolstr!("{},{}", self.x, self.y))
        } else {
            (self.x, self.y).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Tile, D::Error> {
        if !deserializer.is_human_readable() {
            return <(i32, i32)>::deserialize(deserializer).map(|(x, y)| Tile::new(x, y));
        }
        let text = SmolStr::deserialize(deserializer)?;
        // A plan may point past the map's edge, though never so far that a distance would overflow.
        let coordinate = |text: &str| text.parse().ok().filter(|c| (-MAP_SIDE..2 * MAP_SIDE).contains(c));
        text.split_once(',')
            .and_then(|(x, y)| Some(Tile::new(coordinate(x)?, coordinate(y)?)))
            .ok_or_else(|| de::Error::custom(format!("`{text}` is not a tile such as 12,7")))
    }
}

/// One of the eight steps from a tile, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    pub const ALL: [Direction; 8] = {
        use Direction::*;
        [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };

    /// Tiles to the east and to the south.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    /// The direction that closes both the gap in `x` and the gap in `y`; none for the same tile.
    #[inline]
    pub fn between(from: Tile, to: Tile) -> Option<Direction> {
        use Direction::*;
        const BY_SIGNS: [[Option<Direction>; 3]; 3] = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        BY_SIGNS[(to.y.cmp(&from.y) as i32 + 1) as usize][(to.x.cmp(&from.x) as i32 + 1) as usize]
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// Turned clockwise by eighths of a circle.
    #[inline]
    pub const fn turned(self, eighths: i32) -> Direction {
        Direction::ALL[((self as i32 + eighths) & 7) as usize]
    }

    #[inline]
    pub const fn bearing(self) -> Bearing {
        Bearing(self as u16 * 45)
    }
}

/// A compass bearing in whole degrees: 0 is north and 90 east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "i32", into = "i32")]
pub struct Bearing(u16);

static VECTORS: LazyLock<[(f32, f32); 360]> = LazyLock::new(|| {
    std::array::from_fn(|degrees| {
        let radians = (degrees as f64).to_radians();
        (libm::sin(radians) as f32, -libm::cos(radians) as f32)
    })
});

/// Bearings are looked up, and not worked out, for tiles up to this far apart.
const NEAR: i32 = 32;
const NEAR_SIDE: usize = 2 * NEAR as usize + 1;

static NEAR_BEARINGS: LazyLock<[[Bearing; NEAR_SIDE]; NEAR_SIDE]> = LazyLock::new(|| {
    std::array::from_fn(|y| std::array::from_fn(|x| Bearing::of(x as i32 - NEAR, y as i32 - NEAR)))
});

impl Bearing {
    /// The nearest of the eight, such as "north-east".
    pub fn compass_point(self) -> &'static str {
        const POINTS: [&str; 8] =
            ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
        POINTS[((self.degrees() + 22) / 45 % 8) as usize]
    }

    #[inline]
    pub const fn new(degrees: i32) -> Bearing {
        Bearing(degrees.rem_euclid(360) as u16)
    }

    /// The bearing from one tile to another; north for the same tile.
    #[inline]
    pub fn between(from: Tile, to: Tile) -> Bearing {
        let (east, south) = (to.x - from.x, to.y - from.y);
        if from.steps_to(to) <= NEAR {
            NEAR_BEARINGS[(south + NEAR) as usize][(east + NEAR) as usize]
        } else {
            Bearing::of(east, south)
        }
    }

    fn of(east: i32, south: i32) -> Bearing {
        Bearing::new((libm::atan2f(east as f32, -south as f32).to_degrees() + 360.5) as i32)
    }

    /// From 0 to 359.
    #[inline]
    pub const fn degrees(self) -> i32 {
        self.0 as i32
    }

    /// The unit vector, to the east and to the south.
    #[inline]
    pub fn vector(self) -> (f32, f32) {
        VECTORS[usize::from(self.0)]
    }

    #[inline]
    pub const fn turned(self, clockwise: i32) -> Bearing {
        Bearing::new(self.degrees() + clockwise)
    }

    /// The shorter turn to `other`, from −180 to 179, clockwise being positive.
    #[inline]
    pub const fn turn_to(self, other: Bearing) -> i32 {
        (other.degrees() - self.degrees() + 540) % 360 - 180
    }
}

impl From<i32> for Bearing {
    fn from(degrees: i32) -> Bearing {
        Bearing::new(degrees)
    }
}

impl From<Bearing> for i32 {
    fn from(bearing: Bearing) -> i32 {
        bearing.degrees()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bearings_follow_the_compass() {
        let here = Tile::new(5, 5);
        for direction in Direction::ALL {
            assert_eq!(Bearing::between(here, here.step(direction)), direction.bearing());
            assert_eq!(Direction::between(here, here.step(direction)), Some(direction));
        }
        assert_eq!(Bearing::new(350).turn_to(Bearing::new(10)), 20);
        assert_eq!(Bearing::new(-90).degrees(), 270);
    }

    #[test]
    fn the_right_hand_of_a_man_who_faces_east_is_south() {
        assert_eq!(Tile::new(5, 5).relative(Bearing::new(90), 2.0, 1.0), Tile::new(6, 7));
    }
}
