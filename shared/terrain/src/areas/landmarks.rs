//! The cost from each crossing to a few on the map's rim, which every march shares. (Goldberg and Harrelson's ALT.)
//!
//! If one place is so much further from a landmark than another is, the way between them costs at least that. A landmark
//! beyond the goal so knows of every river and ridge on the way, and the search need hardly look aside.

use ares_model::Tile;

use super::{
    Effort,
    blocks::BlockId,
    graph::{Graph, Heap, NodeId},
};

const COUNT: usize = 8;
/// Stands for a landmark that cannot be reached. It is finite so that the difference of two is 0.
const UNREACHED: Effort = 1e30;

pub(super) type Distances = [Effort; COUNT];

#[derive(Clone, Debug)]
pub(super) struct Landmarks(Vec<Distances>);

impl Landmarks {
    pub fn new(graph: &Graph) -> Landmarks {
        let mut landmarks = Landmarks(vec![[UNREACHED; COUNT]; graph.nodes.len()]);
        let (mainland, last) = (mainland(graph), graph.lattice.whole().last);
        let rim = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)];
        for (landmark, (across, down)) in rim.into_iter().enumerate() {
            let place = Tile::new(last.x * across / 2, last.y * down / 2);
            if let Some(&nearest) =
                mainland.iter().min_by_key(|&&node| graph.tile(node).distance_squared(place))
            {
                landmarks.0[nearest.index()][landmark] = 0.0;
                landmarks.spread(graph, landmark, &[nearest]);
            }
        }
        landmarks
    }

    /// Passes on whatever has become cheaper in these blocks. What has become dearer only makes an estimate less close.
    pub fn mend(&mut self, graph: &Graph, blocks: &[BlockId]) {
        self.0.resize(graph.nodes.len(), [UNREACHED; COUNT]);
        let nodes: Vec<NodeId> =
            blocks.iter().flat_map(|block| graph.blocks[block.index()].nodes.iter().copied()).collect();
        (0..COUNT).for_each(|landmark| self.spread(graph, landmark, &nodes));
    }

    /// Dijkstra's search.
    fn spread(&mut self, graph: &Graph, landmark: usize, from: &[NodeId]) {
        let mut heap = Heap::default();
        from.iter().for_each(|&node| heap.push(node, self.0[node.index()][landmark]));
        while let Some((node, reached)) = heap.pop() {
            if reached > self.0[node.index()][landmark] {
                continue;
            }
            graph.hops(node).for_each(|(next, cost)| {
                let known = &mut self.0[next.index()][landmark];
                if reached + cost < *known {
                    *known = reached + cost;
                    heap.push(next, *known);
                }
            });
        }
    }

    /// Of a tile that is so far from each of these nodes.
    pub fn of_tile(&self, links: &[(NodeId, Effort)]) -> Distances {
        std::array::from_fn(|landmark| {
            links
                .iter()
                .map(|&(node, cost)| self.0[node.index()][landmark] + cost)
                .fold(UNREACHED, Effort::min)
        })
    }

    /// No march from a node to a place costs less. None if there can be no march.
    #[inline]
    pub fn at_least(&self, from: NodeId, to: &Distances) -> Option<Effort> {
        let gains = self.0[from.index()].iter().zip(to).map(|(from, to)| (from - to).abs());
        let most = gains.fold(0.0, |most, gain| if gain > most { gain } else { most });
        (most < UNREACHED / 2.0).then_some(most)
    }
}

/// The nodes of the largest part of the graph that hangs together.
fn mainland(graph: &Graph) -> Vec<NodeId> {
    let (mut is_found, mut largest) = (vec![false; graph.nodes.len()], Vec::new());
    for start in graph.node_ids() {
        let mut part = Vec::new();
        let mut open = vec![start];
        while let Some(node) = open.pop() {
            if !std::mem::replace(&mut is_found[node.index()], true) {
                part.push(node);
                let onward =
                    graph.hops(node).filter(|&(next, cost)| cost.is_finite() && !is_found[next.index()]);
                open.extend(onward.map(|(next, _)| next));
            }
        }
        if part.len() > largest.len() {
            largest = part;
        }
    }
    largest
}
