//! The crossings, and what it costs to go from each to the others of its two blocks.

use std::ops::Range;

use ares_model::Tile;

use super::{
    Effort,
    blocks::{BlockId, Border, Lattice, Rect},
    crossings::{self, Crossing},
    sweep::Sweep,
};
use crate::{Cost, NoToll, Toll, cost::Tariff};

/// Each tile as the crow flies adds this share of a tile to a hop. Of the many routes that cost the same in eight
/// directions, that picks the straightest, which is the one that people take.
const STRAIGHTNESS: f32 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NodeId(pub u32);

impl NodeId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub crossing: Crossing,
    /// Its two blocks, each with its row in that one's table.
    pub rows: [(BlockId, u8); 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub nodes: Box<[NodeId]>,
    /// A row and a column for each node. Those of different areas are infinitely far apart.
    pub costs: Box<[Effort]>,
}

#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub lattice: Lattice,
    /// Mending leaves some behind that no block has.
    pub nodes: Vec<Node>,
    pub blocks: Vec<Block>,
    /// The nodes of each border, by [`Border::index`].
    borders: Vec<Range<u32>>,
}

/// The effort of a hop that costs so much on the ground.
pub(super) fn hop(from: Tile, to: Tile, cost: Effort) -> Effort {
    cost + STRAIGHTNESS * Cost::TILE.0 as f32 * from.distance(to)
}

impl Graph {
    pub fn new(lattice: Lattice, tariff: &Tariff) -> Graph {
        let (count, whole) = (lattice.len(), lattice.whole());
        let (blocks, borders) = (vec![Block::default(); count], vec![0..0; 2 * count]);
        let mut graph = Graph { lattice, nodes: Vec::new(), blocks, borders };
        graph.survey(whole, tariff);
        graph
    }

    /// Works out afresh the blocks that have any of these tiles, and gives them.
    pub fn survey(&mut self, tiles: Rect, tariff: &Tariff) -> Vec<BlockId> {
        let blocks: Vec<BlockId> = self.lattice.touching(tiles).collect();
        for &block in &blocks {
            // A border with any of the tiles has both its blocks in the list, so each is done once.
            for border in self.lattice.borders(block).filter(|border| border.blocks[0] == block) {
                self.find_crossings(&border, tariff);
            }
        }
        blocks.iter().for_each(|&block| self.link(block, tariff));
        blocks
    }

    fn find_crossings(&mut self, border: &Border, tariff: &Tariff) {
        let last = self.lattice.whole().last;
        let found = crossings::find(border, tariff, Tile::new(last.x / 2, last.y / 2));
        let known = self.borders[border.index()].clone().map(|node| self.nodes[node as usize].crossing);
        if !known.eq(found.iter().copied()) {
            let (first, rows) = (self.nodes.len() as u32, border.blocks.map(|block| (block, 0)));
            self.nodes.extend(found.into_iter().map(|crossing| Node { crossing, rows }));
            self.borders[border.index()] = first..self.nodes.len() as u32;
        }
    }

    fn link(&mut self, block: BlockId, tariff: &Tariff) {
        let ids = self.lattice.borders(block).flat_map(|border| self.borders[border.index()].clone());
        let nodes: Box<[NodeId]> = ids.map(NodeId).collect();
        for (row, node) in (0..).zip(&nodes) {
            let rows = &mut self.nodes[node.index()].rows;
            rows[usize::from(rows[1].0 == block)].1 = row;
        }
        self.blocks[block.index()].nodes = nodes;
        self.blocks[block.index()].costs = self.costs_within(block, tariff, &NoToll);
    }

    #[inline]
    pub fn tile(&self, node: NodeId) -> Tile {
        self.nodes[node.index()].crossing.tile
    }

    /// A block's table of costs.
    pub fn costs_within(&self, block: BlockId, tariff: &Tariff, toll: &impl Toll) -> Box<[Effort]> {
        let tiles: Vec<Tile> = self.blocks[block.index()].nodes.iter().map(|&node| self.tile(node)).collect();
        let count = tiles.len();
        let mut costs: Box<[Effort]> = vec![0.0; count * count].into();
        const LANES: usize = 8;
        let mut sweep = Sweep::<LANES>::new(self.lattice.rect(block), tariff, toll);
        // Each walk costs the same either way, so the last crossing need not be a start.
        for (number, starts) in tiles[..count.saturating_sub(1)].chunks(LANES).enumerate() {
            sweep.spread(starts);
            for (lane, from) in (number * LANES..).take(starts.len()).enumerate() {
                for to in from + 1..count {
                    let cost = hop(tiles[from], tiles[to], sweep.cost(lane, tiles[to]));
                    costs[from * count + to] = cost;
                    costs[to * count + from] = cost;
                }
            }
        }
        costs
    }

    /// Each node that shares a block with this one, and the cost of going there, which may be infinite.
    #[inline]
    pub fn hops(&self, node: NodeId) -> impl Iterator<Item = (NodeId, Effort)> {
        self.nodes[node.index()].rows.into_iter().flat_map(|(block, row)| {
            let block = &self.blocks[block.index()];
            block.hops(row, &block.costs)
        })
    }

    /// Those that are in use.
    pub fn node_ids(&self) -> impl Iterator<Item = NodeId> {
        self.borders.iter().cloned().flatten().map(NodeId)
    }
}

impl Block {
    #[inline]
    pub fn hops<'a>(&'a self, row: u8, costs: &'a [Effort]) -> impl Iterator<Item = (NodeId, Effort)> + 'a {
        self.nodes.iter().copied().zip(costs[usize::from(row) * self.nodes.len()..].iter().copied())
    }
}

/// Nodes by their effort, the least first.
#[derive(Default)]
pub(super) struct Heap(std::collections::BinaryHeap<u64>);

impl Heap {
    #[inline]
    pub fn push(&mut self, node: NodeId, effort: Effort) {
        // The bits of numbers that are not negative sort as the numbers do.
        self.0.push(!(u64::from(effort.to_bits()) << 32 | u64::from(node.0)));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(NodeId, Effort)> {
        self.0.pop().map(|key| (NodeId(!key as u32), Effort::from_bits((!key >> 32) as u32)))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
