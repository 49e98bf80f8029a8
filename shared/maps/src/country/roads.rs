//! Roads that follow the ground: the cheapest way over a coarse lattice, smoothed into curves.

use std::collections::BTreeMap;

use ares_model::{Direction, Tile};
use pathfinding::prelude::astar;

use super::{
    river::River,
    site::{Plot, Site, Use},
    village::Street,
};
use crate::{Cancelled, Progress, dice::Dice};

/// Tiles between the nodes of the lattice.
const SPACING: i32 = 3;
/// Tiles from the middle of a road to its edge.
const HIGHWAY: f32 = 1.45;
const LANE: f32 = 1.0;

pub struct Roads {
    nodes_a_side: i32,
    /// What it costs to pass each node; none in or beside the river.
    tolls: Vec<Option<u32>>,
    /// The nodes that roads run through, each with the road's own tile there.
    network: BTreeMap<Tile, Tile>,
}

fn tile_of(node: Tile) -> Tile {
    Tile::new(node.x * SPACING, node.y * SPACING)
}

impl Roads {
    pub fn survey(site: &Site, river: &River, dice: &mut Dice) -> Roads {
        let nodes_a_side = (site.ground.width() - 1) / SPACING + 1;
        // Stands for all that bends a real road and is not on the map.
        let whim = dice.noise(45.0, 2);
        let toll = |node| {
            let tile = tile_of(node);
            let from_river = river.distance(tile);
            let damp = 8.0 * (9.0 - from_river).max(0.0);
            // A road leaves the map, and does not run along its edge.
            let from_edge = node.x.min(node.y).min(nodes_a_side - 1 - node.x.max(node.y));
            let edge = 12.0 * (6 - from_edge).max(0) as f32;
            (from_river > 1.6).then(|| (34.0 + 24.0 * whim.at(tile.x, tile.y) + damp + edge) as u32)
        };
        let lattice = Plot::between(Tile::new(0, 0), Tile::new(nodes_a_side - 1, nodes_a_side - 1));
        Roads { nodes_a_side, tolls: lattice.tiles().map(toll).collect(), network: BTreeMap::new() }
    }

    /// Highways from the first village to the edges of the map, and lanes from the bridges and the other villages.
    pub async fn lay_network(
        &mut self,
        site: &mut Site,
        streets: &[Vec<Street>],
        bridges: &[[Tile; 2]],
        dice: &mut Dice,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let ends = |streets: &[Street]| -> Vec<(Tile, Direction)> {
            let main = streets.iter().filter(|street| street.is_main);
            main.filter_map(|street| Some((street.end()?, street.heading))).collect()
        };
        let size = site.ground.width();
        for (end, heading) in ends(&streets[0]) {
            progress.breathe().await?;
            // Each leaves the map on the side of the river where it starts.
            let (east, south) = heading.offset();
            let outward = (end.x - size / 2).signum() * size / 3;
            let aside = if east == 0 { outward } else { dice.within(-size / 5..=size / 5) };
            let far = end.offset(east * size + south.abs() * aside, south * size + east.abs() * aside);
            self.lay(site, (end, heading), site.ground.clamp(far), HIGHWAY);
        }
        for &[west, east] in bridges {
            progress.breathe().await?;
            self.join(site, west, Direction::West);
            self.join(site, east, Direction::East);
        }
        for (joined, hamlet) in (1..).zip(&streets[1..]) {
            progress.step(joined, streets.len() as i32).await?;
            let mut ends = ends(hamlet);
            ends.sort_by_key(|&(end, _)| self.nearest_road(end, None).map(|road| road.distance_squared(end)));
            if let Some(&(end, heading)) = ends.first() {
                self.join(site, end, heading);
            }
        }
        Ok(())
    }

    /// A lane that sets out toward `heading` and ends on the nearest road that way.
    pub fn join(&mut self, site: &mut Site, start: Tile, heading: Direction) {
        if let Some(road) = self.nearest_road(start, Some(heading)) {
            self.lay(site, (start, heading), road, LANE);
        }
    }

    pub fn nearest_road(&self, from: Tile, toward: Option<Direction>) -> Option<Tile> {
        let (east, south) = toward.map_or((0, 0), Direction::offset);
        let is_that_way = |road: &Tile| (road.x - from.x) * east + (road.y - from.y) * south >= 0;
        self.network.values().copied().filter(is_that_way).min_by_key(|road| road.distance_squared(from))
    }

    fn node_of(&self, tile: Tile) -> Tile {
        let nearest = |place: i32| ((place + SPACING / 2) / SPACING).clamp(0, self.nodes_a_side - 1);
        Tile::new(nearest(tile.x), nearest(tile.y))
    }

    fn step_cost(&self, site: &Site, from: Tile, direction: Direction) -> Option<(Tile, u32)> {
        let to = from.step(direction);
        let toll = site
            .ground
            .contains(tile_of(to))
            .then(|| self.tolls[(to.y * self.nodes_a_side + to.x) as usize])??;
        let length = if direction.is_diagonal() { 1.4 } else { 1.0 };
        let slope = (site.ground.elevation(tile_of(to)) - site.ground.elevation(tile_of(from))) / length;
        let in_the_way = Plot::around(tile_of(to), 2).tiles();
        let in_the_way =
            in_the_way.filter(|&tile| site.ground.contains(tile) && site.use_of(tile) == Use::Built);
        Some((to, (length * (toll as f32 + 160.0 * slope * slope)) as u32 + 120 * in_the_way.count() as u32))
    }

    /// Lays a road toward `goal`. A lane ends at the first road that it meets. Nothing is laid across the river.
    fn lay(&mut self, site: &mut Site, (start, heading): (Tile, Direction), goal: Tile, half_width: f32) {
        let (first, last) = (self.node_of(start.step(heading).step(heading)), self.node_of(goal));
        // The search is kept near the straight line, so that a goal beyond the river costs little to give up.
        let room = Plot::between(first, last).grown(25);
        let Some((nodes, _)) = astar(
            &first,
            |&node| {
                let steps = Direction::ALL.map(|direction| self.step_cost(site, node, direction));
                steps.into_iter().flatten().filter(|&(next, _)| room.contains(next))
            },
            |node| (24.0 * node.distance(last)) as u32,
            |node| *node == last || half_width == LANE && self.network.contains_key(node),
        ) else {
            return;
        };
        let end = self.network.get(&nodes[nodes.len() - 1]).copied().unwrap_or(goal);
        let corners = [start].into_iter().chain(nodes.into_iter().map(tile_of)).chain([end]);
        for (x, y) in curve(corners) {
            let middle = Tile::nearest(x, y);
            self.network.entry(self.node_of(middle)).or_insert(middle);
            for tile in Plot::around(middle, 2).tiles() {
                let (east, south) = (tile.x as f32 - x, tile.y as f32 - y);
                if east * east + south * south <= half_width * half_width {
                    site.pave(tile);
                }
            }
        }
    }
}

/// Points less than a tile apart, on a smooth line from the first corner to the last that passes near the others.
fn curve(corners: impl Iterator<Item = Tile>) -> Vec<(f32, f32)> {
    let mut points: Vec<(f32, f32)> = corners.map(|tile| (tile.x as f32, tile.y as f32)).collect();
    let between =
        |a: (f32, f32), b: (f32, f32), share: f32| (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share);
    for _ in 0..4 {
        for index in 1..points.len() - 1 {
            points[index] = between(points[index], between(points[index - 1], points[index + 1], 0.5), 0.5);
        }
    }
    points
        .windows(2)
        .flat_map(|pair| (0..=8).map(|eighths| between(pair[0], pair[1], eighths as f32 / 8.0)))
        .collect()
}
