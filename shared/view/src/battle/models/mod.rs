//! Every model of the battle view, made from a few kinds of solid. Each is in metres and faces north (−z).

mod builder;
mod buildings;
mod clutter;
mod nature;
mod soldier;

use std::{collections::BTreeMap, ops::Range};

use ares_model::{ObstacleKind, Side};
use builder::Builder;
pub(super) use builder::Vertex;
pub(super) use soldier::Kit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Model {
    /// For a kind that [`joins_up`], the half of it from the tile's centre to its eastern edge.
    Obstacle(ObstacleKind),
    FarTree,
    FarPine,
    Stones,
    Tuft,
    Deck,
    /// On the northern edge of a deck.
    Parapet,
    /// From the northern edge of a deck to the bank.
    Abutment,
    Flag,
    Soldier(Side, Kit),
    /// A soldier a few dozen pixels tall.
    FarSoldier(Side),
    /// A soldier a few pixels tall.
    Pawn(Side),
}

/// Whether neighbours of this kind are drawn as one line.
pub(super) fn joins_up(kind: ObstacleKind) -> bool {
    use ObstacleKind::*;
    matches!(kind, Wall | LowWall | Fence | Wire | Sandbags | Hedge)
}

/// All models in one mesh.
pub(super) struct Library {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub ranges: BTreeMap<Model, Range<u32>>,
}

impl Library {
    pub fn new() -> Library {
        use Model::*;
        let obstacles = ObstacleKind::ALL.iter().map(|&kind| Obstacle(kind));
        let soldiers = Side::ALL.iter().flat_map(|&side| {
            Kit::ALL.map(|kit| Soldier(side, kit)).into_iter().chain([FarSoldier(side), Pawn(side)])
        });
        let scenery = [FarTree, FarPine, Stones, Tuft, Deck, Parapet, Abutment, Flag];
        let mut builder = Builder::default();
        let mut ranges = BTreeMap::new();
        for model in obstacles.chain(soldiers).chain(scenery) {
            let first = builder.indices.len() as u32;
            build(model, &mut builder);
            ranges.insert(model, first..builder.indices.len() as u32);
        }
        Library { vertices: builder.vertices, indices: builder.indices, ranges }
    }
}

fn build(model: Model, b: &mut Builder) {
    use ObstacleKind::*;
    match model {
        Model::Obstacle(Hut) => buildings::hut(b),
        Model::Obstacle(House) => buildings::house(b),
        Model::Obstacle(Building) => buildings::tenement(b),
        Model::Obstacle(Barn) => buildings::barn(b),
        Model::Obstacle(Church) => buildings::church(b),
        Model::Obstacle(Tower) => buildings::tower(b),
        Model::Obstacle(Ruin) => buildings::ruin(b),
        Model::Obstacle(Rubble) => buildings::rubble(b),
        Model::Obstacle(kind @ (Wall | LowWall)) => clutter::wall(b, kind.traits().height),
        Model::Obstacle(Fence) => clutter::fence(b),
        Model::Obstacle(Wire) => clutter::wire(b),
        Model::Obstacle(Sandbags) => clutter::sandbags(b),
        Model::Obstacle(Hedge) => nature::hedge(b),
        Model::Obstacle(Tree) => nature::tree(b),
        Model::Obstacle(Pine) => nature::pine(b),
        Model::Obstacle(Shrub) => nature::shrub(b),
        Model::Obstacle(Haystack) => nature::haystack(b),
        Model::Obstacle(Boulder) => nature::boulder(b),
        Model::Obstacle(Barrel) => clutter::barrels(b),
        Model::Obstacle(Well) => clutter::well(b),
        Model::Obstacle(Car) => clutter::car(b, 0x7d9a94, 0x2c3a42),
        Model::Obstacle(BurningCar) => clutter::car(b, 0x3d342f, 0x161312),
        Model::Obstacle(Truck) => clutter::truck(b),
        Model::Obstacle(_) => clutter::crates(b),
        Model::FarTree => nature::far_tree(b),
        Model::FarPine => nature::far_pine(b),
        Model::Stones => nature::stones(b),
        Model::Tuft => nature::tuft(b),
        Model::Deck => clutter::deck(b),
        Model::Parapet => clutter::parapet(b),
        Model::Abutment => clutter::abutment(b),
        Model::Flag => clutter::flag(b),
        Model::Soldier(side, kit) => soldier::near(b, side, kit),
        Model::FarSoldier(side) => soldier::far(b, side),
        Model::Pawn(side) => soldier::pawn(b, side),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_kind_of_obstacle_has_a_model_of_its_own() {
        let library = Library::new();
        let looks = |&kind: &ObstacleKind| -> Vec<u8> {
            let indices = library.ranges[&Model::Obstacle(kind)].clone();
            let vertices = indices.map(|at| library.vertices[library.indices[at as usize] as usize]);
            bytemuck::cast_slice(&vertices.collect::<Vec<_>>()).to_vec()
        };
        let distinct: BTreeSet<_> = ObstacleKind::ALL.iter().map(looks).collect();
        assert_eq!(distinct.len(), ObstacleKind::ALL.len());
    }
}
