//! The ground as an officer reads it: areas joined by crossings. (Botea, Müller and Schaeffer's HPA*.)
//!
//! A lattice cuts the map into *blocks*. An *area* is a part of a block within which one can walk, so a river through a
//! block makes two. Each stretch of a border has a *crossing*, and the graph holds the cost between any two crossings of
//! an area. A *march* is planned on that graph, and worked out on the tiles only a *piece* at a time.
//!
//! A walk costs more uphill than down. But all walks between two tiles have the same net rise, so charging half of each
//! metre up and half of each metre down ranks them alike. That cost is the *effort*, and is the same either way.

mod blocks;
mod crossings;
mod cuts;
mod defiles;
mod graph;
mod landmarks;
mod leg;
mod march;
mod memo;
mod plan;
mod sweep;
mod ways;

use std::sync::Arc;

use ares_model::{Ground, Tile};
use blocks::{BlockId, Lattice, Rect};
pub use crossings::Crossing;
pub use defiles::Defile;
use graph::Graph;
use landmarks::Landmarks;
pub use march::March;
use memo::Memo;
pub use ways::{Way, Ways};

use crate::{Cost, Mobility, Route, cost::Tariff};

/// In the units of [`Cost`]. It is infinite where there is no way.
type Effort = f32;

/// A map cut into areas and crossings, for one way of moving.
///
/// ```
/// use ares_model::{Ground, Rules, Terrain, Tile};
/// use ares_terrain::{Areas, Mobility, NoToll};
///
/// let mut ground = Ground::new(200, 100);
/// (0..100).for_each(|y| ground.set_terrain(Tile::new(100, y), Terrain::Water));
/// let mut areas = Areas::new(&ground, Mobility::on_foot(&Rules::default()));
/// let (west, east, bridge) = (Tile::new(5, 50), Tile::new(195, 50), Tile::new(100, 20));
/// assert_eq!(areas.route(west, east, &NoToll), None);
///
/// ground.set_terrain(bridge, Terrain::Bridge);
/// areas.mend(&ground, bridge);
/// assert_eq!(areas.ways(west, east).map(|way| way.width()).collect::<Vec<_>>(), [Some(1)]);
/// ```
#[derive(Clone, Debug)]
pub struct Areas {
    mobility: Mobility,
    tariff: Arc<Tariff>,
    graph: Graph,
    landmarks: Landmarks,
    shared: Shared,
}

/// Answers that hold until the ground changes.
#[derive(Clone, Debug, Default)]
struct Shared {
    /// Squads that go the same way pass the same crossings, and so have the same legs between them.
    legs: Memo<[Tile; 2], Option<leg::Turns>>,
    estimates: Memo<[Tile; 2], Option<Cost>>,
    /// The cuts that start in each square of the map.
    cuts: Memo<Tile, Arc<[cuts::Cut]>>,
    /// Whether each cut parts the ground.
    partings: Memo<cuts::Cut, bool>,
}

impl Areas {
    /// [`Map::areas`](crate::Map::areas) has those of men on foot.
    pub fn new(ground: &Ground, mobility: Mobility) -> Areas {
        let stands: Vec<bool> = ground.tiles().map(|tile| mobility.can_stand(ground, tile)).collect();
        let can_stand = |tile: Tile| ground.contains(tile) && stands[ground.index(tile)];
        let tariff = Tariff::new(ground, &mobility, |tile| mobility.exits(ground, tile, can_stand));
        Areas::with_tariff(ground, mobility, Arc::new(tariff))
    }

    pub(crate) fn with_tariff(ground: &Ground, mobility: Mobility, tariff: Arc<Tariff>) -> Areas {
        let graph = Graph::new(Lattice::new(ground), &tariff);
        Areas { mobility, tariff, landmarks: Landmarks::new(&graph), graph, shared: Shared::default() }
    }

    /// Takes in a change to one tile's terrain, height or obstacle. Only the blocks that touch it are worked out again.
    ///
    /// # Panics
    ///
    /// If the ground is of another size than it was.
    pub fn mend(&mut self, ground: &Ground, tile: Tile) {
        assert_eq!(Tile::new(ground.width() - 1, ground.height() - 1), self.graph.lattice.whole().last);
        if !ground.contains(tile) {
            return;
        }
        let mobility = self.mobility;
        let affected = Rect::at(tile).grown(1 + mobility.clearance);
        for tile in affected.tiles().filter(|&tile| ground.contains(tile)) {
            let exits = mobility.exits(ground, tile, |tile| mobility.can_stand(ground, tile));
            Arc::make_mut(&mut self.tariff).mend(ground, &mobility, tile, exits);
        }
        let blocks = self.graph.survey(affected, &self.tariff);
        self.landmarks.mend(&self.graph, &blocks);
        self.shared = Shared::default();
    }

    /// What a route costs by this way of moving, which must be able to take it.
    pub fn cost(&self, route: &Route) -> Cost {
        let step = |(from, direction): (Tile, _)| self.tariff.step_cost(from, direction);
        if route.corners().iter().all(|&corner| self.is_on_the_map(corner)) {
            route.steps().map(step).sum()
        } else {
            Cost::MOST
        }
    }

    pub fn crossings(&self) -> impl Iterator<Item = Crossing> {
        self.graph.node_ids().map(|node| self.graph.nodes[node.index()].crossing)
    }

    /// The tiles of each area. A tile on a border is in the areas on both sides. They are found afresh each time.
    pub fn tiles(&self) -> impl Iterator<Item = Vec<Tile>> {
        (0..self.graph.lattice.len() as u32)
            .flat_map(|block| self.flood(self.graph.lattice.rect(BlockId(block))))
    }

    fn flood(&self, rect: Rect) -> Vec<Vec<Tile>> {
        const STRIDE: usize = blocks::SIDE as usize + 1;
        let mut is_found = [[false; STRIDE]; STRIDE];
        let mut find = |tile: Tile| {
            let (x, y) = ((tile.x - rect.first.x) as usize, (tile.y - rect.first.y) as usize);
            rect.contains(tile) && !std::mem::replace(&mut is_found[y][x], true)
        };
        let mut areas = Vec::new();
        for start in rect.tiles().filter(|&tile| self.tariff.exits(tile).bits() != 0) {
            if find(start) {
                let (mut area, mut done) = (vec![start], 0);
                while let Some(&tile) = area.get(done) {
                    area.extend(
                        self.tariff.exits(tile).iter().map(|exit| tile.step(exit)).filter(|&next| find(next)),
                    );
                    done += 1;
                }
                areas.push(area);
            }
        }
        areas
    }

    fn is_on_the_map(&self, tile: Tile) -> bool {
        self.tariff.contains(tile)
    }
}
