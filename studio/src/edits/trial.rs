//! Pieces of the small scenarios that previews fight.

use ares_model::{Element, Ground, Obstacle, Problems, Severity, Tile};

/// A Captain with one order on the first tile, and a Grunt on each of the others.
pub fn squad(name: &str, tiles: &[Tile], order: Element) -> Element {
    let man = |rank: &str, number: usize| {
        Element::new(rank).with("id", format!("{name}-{number}")).at(tiles[number])
    };
    man("captain", 0)
        .with_children([order].into_iter().chain((1..tiles.len()).map(|number| man("grunt", number))))
}

/// The part of a map between two corners.
pub fn crop(ground: &Ground, north_west: Tile, south_east: Tile) -> Ground {
    let mut part = Ground::new(south_east.x - north_west.x + 1, south_east.y - north_west.y + 1);
    for tile in part.tiles() {
        let source = tile.offset(north_west.x, north_west.y);
        part.set_terrain(tile, ground.terrain(source));
        part.set_elevation(tile, ground.elevation(source));
    }
    for obstacle in ground.obstacles() {
        let tile = obstacle.tile.offset(-north_west.x, -north_west.y);
        part.add_obstacle(Obstacle::new(obstacle.kind, tile, obstacle.facing).garrisoned(obstacle.garrison));
    }
    part
}

pub fn first_problem(problems: Problems) -> anyhow::Error {
    let first = problems.iter().find(|problem| problem.severity == Severity::Error);
    anyhow::anyhow!("It cannot be tried yet: {}.", first.map_or("", |problem| &problem.message))
}

/// Of the checker's problems, only the first.
pub fn refusal(error: ares_lab::PlanError) -> anyhow::Error {
    match error {
        ares_lab::PlanError::Problems(problems) => first_problem(problems),
        other => other.into(),
    }
}
