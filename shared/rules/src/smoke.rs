//! Smoke. A cloud's place, size and thickness follow from its age, so only its start is state.

use ares_model::{Bearing, Rules, Tile, Turn};
use serde::{Deserialize, Serialize};

/// The turns in which a cloud grows to its full size.
const BLOOM: f32 = 8.0;

/// Smoke that was made on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cloud {
    pub tile: Tile,
    pub made: Turn,
    /// In tiles, when it is full grown.
    pub radius: f32,
}

/// A cloud at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Puff {
    /// Whole numbers are the centres of tiles.
    pub x: f32,
    pub y: f32,
    pub radius: f32,
    /// From 1 when it is fresh to 0.
    pub thickness: f32,
}

impl Cloud {
    pub fn new(tile: Tile, made: Turn, radius: f32) -> Cloud {
        Cloud { tile, made, radius }
    }

    /// As it is so many turns after it was made. None once it is gone.
    pub fn at_age(&self, turns: f32, rules: &Rules) -> Option<Puff> {
        let (east, south) = Bearing::new(rules.wind_from as i32 + 180).vector();
        let (drift, thickness) = (rules.wind_speed * turns, 1.0 - turns / rules.smoke_time as f32);
        (thickness > 0.0).then(|| Puff {
            x: self.tile.x as f32 + east * drift,
            y: self.tile.y as f32 + south * drift,
            radius: self.radius * ((turns + 1.0) / BLOOM).clamp(0.0, 1.0),
            thickness,
        })
    }
}

impl Puff {
    /// The tiles of fresh smoke that it puts on the line between two tiles. It is the same either way.
    #[inline]
    pub fn depth(&self, a: Tile, b: Tile) -> f32 {
        let (from, to) = (a.min(b), a.max(b));
        let (length, east, south) =
            (from.distance(to).max(1.0), self.x - from.x as f32, self.y - from.y as f32);
        let along = (east * (to.x - from.x) as f32 + south * (to.y - from.y) as f32) / length;
        let half_chord =
            (self.radius * self.radius - (east * east + south * south - along * along)).max(0.0).sqrt();
        ((along + half_chord).min(length) - (along - half_chord).max(0.0)).max(0.0) * self.thickness
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cloud_grows_drifts_thins_and_is_gone() {
        let (rules, cloud) = (Rules::default(), Cloud::new(Tile::new(10, 10), Turn(0), 4.0));
        let depth =
            |age: f32, y| cloud.at_age(age, &rules).map(|it| it.depth(Tile::new(0, y), Tile::new(20, y)));
        assert!(depth(0.0, 10) < depth(10.0, 10) && depth(10.0, 10) > Some(7.0));
        assert!(depth(150.0, 12) < Some(2.1));
        assert_eq!(depth(10.0, 15), Some(0.0));
        assert!(depth(150.0, 15) > Some(0.0), "a north wind takes it south");
        assert_eq!(depth(200.0, 10), None);
        let fresh = cloud.at_age(10.0, &rules).unwrap();
        assert_eq!(fresh.depth(Tile::new(0, 10), Tile::new(5, 10)), 0.0, "the line ends before it");
    }
}
