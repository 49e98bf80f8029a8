//! Every model of the battle view, made from a few kinds of solid. Each is in metres and faces north (−z).

mod builder;
mod buildings;
mod clutter;
mod fieldworks;
mod folk;
mod nature;
mod soldier;
mod vehicles;
mod weapons;

use std::{collections::BTreeMap, ops::Range};

use ares_model::{KindLook, ObstacleKind, Rank, Side, WeaponLook};
use builder::Builder;
pub(super) use builder::Vertex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Model {
    /// For a trench its floor, and for any other kind that [`joins_up`] the half of it from the tile's centre to its eastern edge.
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
    /// In the colour of whoever holds its objective.
    Flag(Option<Side>),
    /// A building cut down so that the men in it show.
    Roofless(ObstacleKind),
    /// On the northern edge of a trench's floor.
    TrenchBank,
    CutWire,
    Foxhole,
    Crater,
    Mine(Side),
    MineSign(Side),
    Lane,
    /// With empty hands.
    Soldier(Side, Rank, KindLook),
    Weapon(WeaponLook),
    MortarSetUp,
    Civilian,
    Animal,
    Aircraft(Side),
    Hull(Side, KindLook),
    /// What turns on a hull.
    Top(Side, KindLook),
    /// A soldier a few dozen pixels tall.
    FarSoldier(Side, KindLook),
    /// A soldier a few pixels tall.
    Pawn(Side),
}

/// Whether neighbours of this kind are drawn as one line.
pub(super) fn joins_up(kind: ObstacleKind) -> bool {
    use ObstacleKind::*;
    matches!(kind, Wall | LowWall | Fence | Wire | Sandbags | Hedge | Trench)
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
            let of_kind = move |&kind: &KindLook| {
                Rank::ALL.iter().map(move |&rank| Soldier(side, rank, kind)).chain([FarSoldier(side, kind)])
            };
            let (vehicles, men): (Vec<&KindLook>, Vec<&KindLook>) =
                KindLook::ALL.iter().partition(|kind| kind.is_vehicle());
            let vehicles = vehicles.into_iter().flat_map(move |&kind| [Hull(side, kind), Top(side, kind)]);
            men.into_iter().flat_map(of_kind).chain(vehicles).chain([
                Pawn(side),
                Aircraft(side),
                Mine(side),
                MineSign(side),
            ])
        });
        let roofless =
            ObstacleKind::ALL.iter().filter(|kind| kind.can_be_garrisoned()).map(|&kind| Roofless(kind));
        let weapons = WeaponLook::ALL.iter().map(|&weapon| Weapon(weapon)).chain([MortarSetUp]);
        let works = [TrenchBank, CutWire, Foxhole, Crater, Lane, Civilian, Animal];
        let scenery = [
            FarTree,
            FarPine,
            Stones,
            Tuft,
            Deck,
            Parapet,
            Abutment,
            Flag(None),
            Flag(Some(Side::Red)),
            Flag(Some(Side::Blue)),
        ];
        let mut builder = Builder::default();
        let mut ranges = BTreeMap::new();
        for model in obstacles.chain(soldiers).chain(scenery).chain(roofless).chain(weapons).chain(works) {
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
        Model::Obstacle(Trench) => fieldworks::trench_floor(b),
        Model::Obstacle(Pillbox) => fieldworks::pillbox(b),
        Model::Obstacle(_) => clutter::crates(b),
        Model::FarTree => nature::far_tree(b),
        Model::FarPine => nature::far_pine(b),
        Model::Stones => nature::stones(b),
        Model::Tuft => nature::tuft(b),
        Model::Deck => clutter::deck(b),
        Model::Parapet => clutter::parapet(b),
        Model::Abutment => clutter::abutment(b),
        Model::Flag(holder) => {
            clutter::flag(b, holder.map_or(0x9a52c0, |side| [0xd23c32, 0x2f6fd0][side.index()]))
        }
        Model::Roofless(kind) => buildings::roofless(b, kind),
        Model::TrenchBank => fieldworks::trench_bank(b),
        Model::CutWire => fieldworks::cut_wire(b),
        Model::Foxhole => fieldworks::foxhole(b),
        Model::Crater => fieldworks::crater(b),
        Model::Mine(side) => fieldworks::mine(b, side),
        Model::MineSign(side) => fieldworks::mine_sign(b, side),
        Model::Lane => fieldworks::lane(b),
        Model::Soldier(side, rank, kind) => soldier::near(b, side, rank, kind),
        Model::Weapon(weapon) => weapons::held(b, weapon),
        Model::MortarSetUp => weapons::mortar_set_up(b),
        Model::FarSoldier(side, kind) => soldier::far(b, side, kind),
        Model::Civilian => folk::civilian(b),
        Model::Animal => folk::animal(b),
        Model::Aircraft(side) => vehicles::aircraft(b, side),
        Model::Hull(side, kind) => vehicles::hull(b, side, kind),
        Model::Top(side, kind) => vehicles::top(b, side, kind),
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
