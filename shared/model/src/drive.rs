//! How a unit gets about, and the ground as it is to each way of doing so.

use crate::{Ground, ObstacleKind, Rules, Terrain, Tile, words::words};

words! {
    /// Anything but `foot` makes a vehicle. They are in the order of what they cannot cross, most first.
    #[non_exhaustive]
    Drive {
        Wheels = "wheels",
        Tracks = "tracks",
        Foot = "foot",
        Air = "air",
    }
}

impl Drive {
    #[inline]
    pub fn is_vehicle(self) -> bool {
        self != Drive::Foot
    }

    /// The rules with its own speeds and slopes in place of a man's.
    pub fn rules(self, rules: &Rules) -> Rules {
        let mut own = *rules;
        (own.road_speed, own.rough_speed, own.forest_speed, own.max_slope) = match self {
            Drive::Foot => return own,
            Drive::Wheels => (
                rules.wheels_road_speed,
                rules.wheels_rough_speed,
                rules.wheels_rough_speed,
                rules.max_slope.min(rules.wheels_slope),
            ),
            Drive::Tracks => {
                (rules.tracks_road_speed, rules.tracks_rough_speed, rules.forest_speed / 2.0, rules.max_slope)
            }
            Drive::Air => (1.0, 1.0, 1.0, rules.max_slope),
        };
        own.forest_speed = own.forest_speed.max(0.01);
        own
    }

    /// The ground with nothing that it passes through or over, and with every tile barred that it cannot enter.
    pub fn ground(self, ground: &Ground) -> Ground {
        if self == Drive::Air {
            return Ground::new(ground.width(), ground.height());
        }
        let mut own = ground.without(|it| {
            self == Drive::Tracks && matches!(it.kind, ObstacleKind::Fence | ObstacleKind::Wire)
        });
        if self == Drive::Foot {
            return own;
        }
        let indoors: Vec<Tile> =
            own.obstacles().iter().filter(|it| it.is_open()).flat_map(|it| it.footprint()).collect();
        let woods: Vec<Tile> = own.tiles().filter(|&tile| self.is_stopped_by_trees(&own, tile)).collect();
        indoors.into_iter().chain(woods).for_each(|tile| own.bar(tile));
        let gaps: Vec<Tile> =
            own.tiles().filter(|&tile| own.is_passable(tile) && !has_room(&own, tile)).collect();
        gaps.into_iter().for_each(|tile| own.bar(tile));
        own
    }

    /// Tracks get one tile into a wood, and wheels not at all.
    fn is_stopped_by_trees(self, ground: &Ground, tile: Tile) -> bool {
        let is_wooded =
            |(east, south)| ground.terrain(ground.clamp(tile.offset(east, south))) == Terrain::Forest;
        is_wooded((0, 0))
            && (self == Drive::Wheels || [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().all(is_wooded))
    }
}

/// Whether it is one of four free tiles in a square.
fn has_room(ground: &Ground, tile: Tile) -> bool {
    let is_free = |east, south| ground.is_passable(tile.offset(east, south));
    [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .into_iter()
        .any(|(x, y)| is_free(x, 0) && is_free(0, y) && is_free(x, y))
}
