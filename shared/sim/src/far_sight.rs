//! Looking round for men who see very far.
//!
//! Tracing a line to every enemy in range would make the work grow with the square of the armies. So the enemies are kept
//! in a tree, which is searched nearest first, and a branch that is out of view or behind a hill is dropped whole.

use std::{cmp::Reverse, collections::BinaryHeap};

use ares_command::{Observer, Sighting};
use ares_model::{Side, UnitId};
use ares_rules::Sector;
use ares_terrain::{Branch, Horizon, TileTree};

use crate::World;

/// One side's living men.
#[derive(Clone, Debug, Default)]
pub(crate) struct Host {
    men: Vec<UnitId>,
    tree: TileTree,
    /// For each branch, the elevation of its highest man; infinite if one of them flies.
    highest: Vec<f32>,
}

/// A branch is opened before a man in sight who is as near is taken, since it may hold one with a lower id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Candidate {
    Branch(Branch),
    Man(UnitId),
}

/// Scratch space for one look.
#[derive(Default)]
pub(crate) struct Lookout {
    /// By their squared distance.
    heap: BinaryHeap<Reverse<(i32, Candidate)>>,
    horizon: Horizon,
}

impl Host {
    pub fn fill(&mut self, side: Side, world: &World) {
        let all = (0..world.bodies().len()).map(UnitId::new);
        self.men.clear();
        self.men.extend(all.filter(|&unit| world.side(unit) == side && world.body(unit).is_alive()));
        self.tree.fill(self.men.iter().map(|&man| world.body(man).stance.tile));
        self.highest.resize(self.tree.branches(), 0.0);
        self.tree.root().into_iter().for_each(|root| _ = self.measure(root, world));
    }

    fn measure(&mut self, branch: Branch, world: &World) -> f32 {
        let elevation = |&(tile, number): &(_, u32)| match world.flies(self.men[number as usize]) {
            true => f32::INFINITY,
            false => world.map.ground().elevation(tile),
        };
        self.highest[branch.number()] = match branch.halves() {
            Some([a, b]) => self.measure(a, world).max(self.measure(b, world)),
            None => self.tree.tiles(branch).iter().map(elevation).fold(f32::MIN, f32::max),
        };
        self.highest[branch.number()]
    }

    /// Adds those of them whom he sees, nearest first.
    pub fn look(&self, world: &World, observer: &Observer, lookout: &mut Lookout, seen: &mut Vec<Sighting>) {
        let (stance, traits) = (&world.body(observer.unit).stance, world.traits(observer.unit));
        let (here, view, goal) = (stance.tile, Sector::of_view(stance, traits), seen.len() + observer.most);
        let (Lookout { heap, horizon }, map) = (lookout, &*world.map);
        let flies = world.flies(observer.unit);
        horizon.look_from(here);
        let offer = |branch: Branch| {
            let gap = self.tree.gap(branch, here);
            let may_be_in_view =
                gap as f32 <= traits.sight * traits.sight && view.may_face(self.tree.bounds(branch));
            may_be_in_view.then_some(Reverse((gap, Candidate::Branch(branch))))
        };
        heap.clear();
        heap.extend(self.tree.root().and_then(offer));
        while seen.len() < goal
            && let Some(Reverse((_, candidate))) = heap.pop()
        {
            match candidate {
                Candidate::Man(unit) => seen.push(Sighting::new(unit, world.body(unit).stance)),
                Candidate::Branch(branch) => {
                    let highest = self.highest[branch.number()];
                    if !flies && highest.is_finite() && horizon.hides(self.tree.bounds(branch), highest, map)
                    {
                        continue;
                    }
                    if let Some(halves) = branch.halves() {
                        heap.extend(halves.into_iter().filter_map(offer));
                        continue;
                    }
                    for &(tile, number) in self.tree.tiles(branch).iter().filter(|man| view.contains(man.0)) {
                        let unit = self.men[number as usize];
                        let is_aloft = flies || !highest.is_finite() && world.flies(unit);
                        if (is_aloft || horizon.sees(tile, map)) && !world.veils(observer.unit, unit) {
                            heap.push(Reverse((tile.distance_squared(here), Candidate::Man(unit))));
                        }
                    }
                }
            }
        }
    }
}
