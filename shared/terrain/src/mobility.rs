//! A way of moving over the ground.

use ares_model::{Exits, Ground, Rules, Terrain, Tile};

/// The speeds that the rules allow.
const SLOWEST: f32 = 0.01;
const FASTEST: f32 = 10.0;
const MOST_CLEARANCE: u8 = 8;

/// How fast something goes on each terrain, and what stops it.
///
/// ```
/// use ares_model::{Rules, Terrain};
/// use ares_terrain::Mobility;
///
/// let wheels = Mobility::on_foot(&Rules::default())
///     .with_speed(Terrain::Road, 3.0)
///     .with_speed(Terrain::Forest, 0.0)
///     .with_max_slope(0.4)
///     .with_clearance(1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mobility {
    speeds: [f32; Terrain::ALL.len()],
    max_slope: f32,
    pub(crate) climb_cost: f32,
    pub(crate) clearance: i32,
}

impl Mobility {
    pub fn on_foot(rules: &Rules) -> Mobility {
        let speed = |terrain: Terrain| match terrain {
            Terrain::Road | Terrain::Bridge => rules.road_speed,
            Terrain::Rough => rules.rough_speed,
            Terrain::Forest => rules.forest_speed,
            _ if terrain.stops_movement() => 0.0,
            _ => 1.0,
        };
        Mobility {
            speeds: std::array::from_fn(|index| speed(Terrain::ALL[index])),
            max_slope: rules.max_slope,
            climb_cost: rules.climb_cost,
            clearance: 0,
        }
    }

    /// Against a man on open ground, from 0.01 to 10. With 0 it cannot enter that terrain.
    #[must_use]
    pub fn with_speed(mut self, terrain: Terrain, speed: f32) -> Mobility {
        self.speeds[terrain as usize] = if speed > 0.0 { speed.clamp(SLOWEST, FASTEST) } else { 0.0 };
        self
    }

    /// As rise over run.
    #[must_use]
    pub fn with_max_slope(self, max_slope: f32) -> Mobility {
        Mobility { max_slope, ..self }
    }

    /// It needs so many free tiles on every side, up to 8. With 1 it passes a gap of three tiles, and none narrower.
    #[must_use]
    pub fn with_clearance(self, tiles: u8) -> Mobility {
        Mobility { clearance: tiles.min(MOST_CLEARANCE).into(), ..self }
    }

    pub(crate) fn speed(&self, terrain: Terrain) -> f32 {
        self.speeds[terrain as usize]
    }

    pub(crate) fn can_stand(&self, ground: &Ground, tile: Tile) -> bool {
        let is_free = |tile: Tile| {
            ground.contains(tile)
                && self.speed(ground.terrain(tile)) > 0.0
                && (ground.is_passable(tile) || ground.terrain(tile).stops_movement())
        };
        let round = -self.clearance..=self.clearance;
        round.clone().all(|south| round.clone().all(|east| is_free(tile.offset(east, south))))
    }

    pub(crate) fn exits(&self, ground: &Ground, from: Tile, can_stand: impl Fn(Tile) -> bool) -> Exits {
        ground.exits_among(from, self.max_slope, can_stand)
    }
}
