//! A* over the crossings.

use std::cell::RefCell;

use ares_model::Tile;
use rustc_hash::FxHashMap;

use super::{
    Effort,
    blocks::BlockId,
    graph::{Graph, Heap, NodeId, hop},
    landmarks::{Distances, Landmarks},
    sweep::Sweep,
};
use crate::{Toll, cost::Tariff};

/// The estimate is weighted by this. A march may so cost that much more, and is found sooner.
const HASTE: f32 = 1.03;

thread_local! {
    static VISITS: RefCell<Visits> = RefCell::default();
}

/// The memory of one search, kept by each thread from one to the next.
#[derive(Default)]
struct Visits {
    nodes: Vec<Visit>,
    search: u32,
    heap: Heap,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    search: u32,
    cost: Effort,
    /// Itself at the start.
    from: u32,
    is_closed: bool,
}

impl Visits {
    fn reset(&mut self, nodes: usize) {
        if self.nodes.len() < nodes || self.search == u32::MAX {
            self.nodes = vec![Visit::default(); nodes];
            self.search = 0;
        }
        self.search += 1;
        self.heap.clear();
    }
}

pub(super) struct Planner<'a, T> {
    pub graph: &'a Graph,
    pub landmarks: &'a Landmarks,
    pub tariff: &'a Tariff,
    pub toll: &'a T,
}

impl<T: Toll> Planner<'_, T> {
    /// The crossings to pass and then the goal, with the effort of it, if that is below a limit.
    pub fn plan(&self, from: Tile, to: Tile, limit: Effort) -> Option<(Vec<Tile>, Effort)> {
        let (starts, direct) = self.links(from, to);
        let (ends, _) = self.links(to, from);
        let found = VISITS.with_borrow_mut(|visits| {
            visits.reset(self.graph.nodes.len());
            let (last, effort) = self.search(visits, &starts, (to, &ends), limit.min(direct))?;
            let before =
                |&node: &NodeId| Some(NodeId(visits.nodes[node.index()].from)).filter(|&it| it != node);
            let mut tiles = vec![to];
            tiles.extend(std::iter::successors(Some(last), before).map(|node| self.graph.tile(node)));
            tiles.reverse();
            Some((tiles, effort))
        });
        found.or_else(|| (direct < limit).then(|| (vec![to], direct)))
    }

    /// The effort from a tile to each crossing of its area, and to another tile if that is in it too.
    fn links(&self, tile: Tile, other: Tile) -> (Vec<(NodeId, Effort)>, Effort) {
        let block = self.graph.lattice.block_at(tile);
        let rect = self.graph.lattice.rect(block);
        let mut sweep = Sweep::<1>::new(rect, self.tariff, self.toll);
        sweep.spread(&[tile]);
        let effort = |to: Tile| hop(tile, to, sweep.cost(0, to));
        let links =
            self.graph.blocks[block.index()].nodes.iter().map(|&node| (node, effort(self.graph.tile(node))));
        let direct = if rect.contains(other) { effort(other) } else { Effort::INFINITY };
        (links.filter(|link| link.1.is_finite()).collect(), direct)
    }

    /// Gives the last crossing.
    fn search(
        &self,
        visits: &mut Visits,
        starts: &[(NodeId, Effort)],
        (goal, ends): (Tile, &[(NodeId, Effort)]),
        mut limit: Effort,
    ) -> Option<(NodeId, Effort)> {
        let target = (goal, self.landmarks.of_tile(ends));
        let last_block = self.graph.lattice.block_at(goal);
        let mut tolled = FxHashMap::<BlockId, Box<[Effort]>>::default();
        let mut last = None;
        if !ends.is_empty() {
            starts.iter().for_each(|&(node, cost)| self.offer(visits, node, node, cost, &target));
        }
        while let Some((node, _)) = visits.heap.pop().filter(|&(_, estimate)| estimate < limit) {
            let visit = &mut visits.nodes[node.index()];
            if std::mem::replace(&mut visit.is_closed, true) {
                continue;
            }
            let reached = visit.cost;
            for (id, row) in self.graph.nodes[node.index()].rows {
                if id == last_block
                    && let Some(&(_, rest)) = ends.iter().find(|end| end.0 == node && reached + end.1 < limit)
                {
                    limit = reached + rest;
                    last = Some(node);
                }
                let (block, rect) = (&self.graph.blocks[id.index()], self.graph.lattice.rect(id));
                let costs = match self.toll.is_free(rect.first, rect.last) {
                    true => &block.costs,
                    false => &*tolled
                        .entry(id)
                        .or_insert_with(|| self.graph.costs_within(id, self.tariff, self.toll)),
                };
                block
                    .hops(row, costs)
                    .for_each(|(next, cost)| self.offer(visits, node, next, reached + cost, &target));
            }
        }
        last.map(|node| (node, limit))
    }

    #[inline]
    fn offer(
        &self,
        visits: &mut Visits,
        from: NodeId,
        node: NodeId,
        cost: Effort,
        target: &(Tile, Distances),
    ) {
        let visit = &mut visits.nodes[node.index()];
        let is_better = if visit.search == visits.search {
            cost < visit.cost && !visit.is_closed
        } else {
            cost.is_finite()
        };
        if is_better && let Some(rest) = self.landmarks.at_least(node, &target.1) {
            *visit = Visit { search: visits.search, cost, from: from.0, is_closed: false };
            // Landmarks say nothing of an island.
            let rest = rest.max(self.tariff.at_least(self.graph.tile(node), target.0, 0) as Effort);
            visits.heap.push(node, cost + HASTE * rest);
        }
    }
}
