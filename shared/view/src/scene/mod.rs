//! What stands where: all that a view is told.

mod fieldworks;
mod mission;
mod ordnance;

pub use fieldworks::{Fieldworks, Hole, Minefield};
pub use mission::{Banner, Bystander};
pub use ordnance::{Burst, Flare, Ordnance, Shell, Smoke};

use std::sync::Arc;

use ares_model::{
    Draft, Ground, KindLook, Objective, OrderKind, Place, Rank, Rules, Scenario, Side, Sky, Tile, Unit,
    UnitId, WeaponLook,
};
use glam::Vec2;

use crate::{AreaChart, Sketch};

/// The centre of a tile.
pub fn place_of(tile: Tile) -> Vec2 {
    Vec2::new(tile.x as f32, tile.y as f32)
}

/// A moment of a battle, as it is or as somebody believes it to be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// Views notice a change of ground by the `Arc` being another one, as after `Arc::make_mut`.
    pub ground: Arc<Ground>,
    /// The steepest slope that can be walked, as rise over run. The staff map marks those that are steeper.
    pub max_slope: f32,
    pub sky: Sky,
    pub objectives: Vec<Objective>,
    /// For each of those in turn. One that has none is drawn plain.
    pub banners: Vec<Banner>,
    pub places: Vec<Place>,
    /// In the order of their ids, which need not all be there. A figure may stand off the map.
    pub figures: Vec<Figure>,
    pub bystanders: Vec<Bystander>,
    pub shots: Vec<Shot>,
    pub ordnance: Ordnance,
    pub fieldworks: Fieldworks,
    pub orders: Vec<OrderArrow>,
    pub routes: Vec<Route>,
    pub sketch: Sketch,
    /// The battle's clock, which drives strides, flames and ripples.
    pub seconds: f32,
}

impl Scene {
    /// Ground with nothing on it.
    pub fn new(ground: Arc<Ground>) -> Scene {
        Scene {
            ground,
            max_slope: Rules::default().max_slope,
            sky: Sky::default(),
            objectives: Vec::new(),
            banners: Vec::new(),
            places: Vec::new(),
            figures: Vec::new(),
            bystanders: Vec::new(),
            shots: Vec::new(),
            ordnance: Ordnance::default(),
            fieldworks: Fieldworks::default(),
            orders: Vec::new(),
            routes: Vec::new(),
            sketch: Sketch::default(),
            seconds: 0.0,
        }
    }

    /// A scenario before anything acts.
    pub fn of_scenario(scenario: &Scenario) -> Scene {
        let mut scene = Scene::at_start(scenario);
        scene.figures.retain(|figure| !scenario.arrives_later(figure.id));
        scene.orders.retain(|order| !scenario.arrives_later(order.unit));
        scene
    }

    /// A scenario being edited. A figure's id is his place in [`Draft::units`].
    pub fn of_draft(draft: &Draft) -> Scene {
        Scene::at_start(draft.scenario())
    }

    fn at_start(scenario: &Scenario) -> Scene {
        let (mut scene, units) = (Scene::new(scenario.ground().clone()), scenario.units());
        scene.max_slope = scenario.rules().max_slope;
        scene.sky = scenario.sky();
        scene.objectives = scenario.objectives().to_vec();
        scene.banners = Banner::at_the_start(scenario.objectives(), scenario.mission());
        scene.bystanders = scenario
            .mission()
            .bystanders
            .iter()
            .map(|&(kind, tile)| Bystander::new(kind, place_of(tile)))
            .collect();
        scene.places = scenario.mission().places.clone();
        scene.fieldworks.minefields = scenario.armies().iter().flat_map(Minefield::of).collect();
        for (index, unit) in units.iter().enumerate() {
            let id = UnitId::new(index);
            scene.figures.push(Figure::of_unit(id, unit));
            let mut from = unit.tile;
            for order in &unit.orders {
                let way = [from].into_iter().chain(order.points.iter().copied()).chain([order.tile]);
                let points = way.map(place_of).collect();
                scene.orders.push(OrderArrow {
                    is_faint: false,
                    unit: id,
                    side: unit.side,
                    kind: order.kind,
                    points,
                });
                if !order.kind.is_fire_order() {
                    from = order.tile;
                }
            }
        }
        scene
    }

    /// That of whoever holds an objective, given by its place among them.
    pub(crate) fn objective_colour(&self, objective: usize) -> Option<egui::Color32> {
        self.banners.get(objective)?.holder.map(crate::theme::side_colour)
    }

    pub fn figure(&self, id: UnitId) -> Option<&Figure> {
        self.index_of(id).map(|index| &self.figures[index])
    }

    pub(crate) fn index_of(&self, id: UnitId) -> Option<usize> {
        match self.figures.get(id.index()) {
            Some(figure) if figure.id == id => Some(id.index()),
            _ => self.figures.binary_search_by_key(&id, |figure| figure.id).ok(),
        }
    }

    /// Each living figure with his living commander.
    pub(crate) fn chain(&self) -> impl Iterator<Item = (&Figure, &Figure)> {
        self.living()
            .filter_map(|figure| Some((figure, self.figure(figure.commander?)?)))
            .filter(|(_, commander)| commander.is_alive())
    }

    pub fn living(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(|figure| figure.is_alive())
    }
}

/// One soldier.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    pub id: UnitId,
    pub side: Side,
    pub rank: Rank,
    pub commander: Option<UnitId>,
    /// Between two tiles while he glides.
    pub position: Vec2,
    /// A compass bearing in degrees.
    pub facing: f32,
    /// That of a vehicle's hull. Its turret has the `facing`.
    pub hull: f32,
    pub pose: Pose,
    /// The share of his health that is left.
    pub health: f32,
    /// From 1 as he fires down to 0.
    pub recoil: f32,
    /// From 0 for a man who is in plain sight to 1 for a memory of one that is all but gone.
    pub fade: f32,
    pub kind: KindLook,
    /// What he has in his hands.
    pub weapon: Option<WeaponLook>,
    /// The depth of the hole that he is in, from 0 to 1.
    pub dug_in: f32,
    /// Whether fire keeps him from advancing.
    pub is_pinned: bool,
}

impl Figure {
    /// A rifleman in good health who stands facing north.
    pub fn new(id: UnitId, side: Side, rank: Rank, position: Vec2) -> Figure {
        let pose = Pose::Standing;
        Figure {
            id,
            side,
            rank,
            commander: None,
            position,
            facing: 0.0,
            hull: 0.0,
            pose,
            health: 1.0,
            recoil: 0.0,
            fade: 0.0,
            kind: KindLook::Rifleman,
            weapon: Some(WeaponLook::Rifle),
            dug_in: 0.0,
            is_pinned: false,
        }
    }

    /// As the scenario starts him.
    pub fn of_unit(id: UnitId, unit: &Unit) -> Figure {
        Figure {
            commander: unit.commander,
            facing: unit.facing.degrees() as f32,
            hull: unit.facing.degrees() as f32,
            kind: unit.outfit.looks,
            weapon: unit.outfit.weapons.iter().find(|weapon| weapon.range > 0.0).map(|weapon| weapon.looks),
            dug_in: unit.traits.dug_in,
            ..Figure::new(id, unit.side, unit.rank, place_of(unit.tile))
        }
    }

    pub fn is_alive(&self) -> bool {
        !matches!(self.pose, Pose::Fallen { .. })
    }

    /// The way he faces, to the east and to the south.
    pub fn heading(&self) -> Vec2 {
        let (east, north) = self.facing.to_radians().sin_cos();
        Vec2::new(east, -north)
    }
}

/// What a soldier's body is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pose {
    Standing,
    Walking,
    Aiming,
    /// Aiming on the move.
    Advancing,
    /// Dug in.
    Kneeling,
    /// Dead for so many seconds.
    Fallen {
        seconds: f32,
    },
    /// Lying flat.
    Prone,
}

/// A bullet on its way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    pub side: Side,
    pub from: Vec2,
    pub to: Vec2,
    pub hit: bool,
    /// From 0 as it is fired to 1 when nothing of it is left to see.
    pub age: f32,
    pub weapon: WeaponLook,
    /// The figures at its ends, whose poses say how high it flies.
    pub shooter: Option<UnitId>,
    pub target: Option<UnitId>,
}

impl Shot {
    /// A rifle's.
    pub fn new(side: Side, from: Vec2, to: Vec2, hit: bool, age: f32) -> Shot {
        Shot { side, from, to, hit, age, weapon: WeaponLook::Rifle, shooter: None, target: None }
    }
}

/// Where an officer has been told to go, or to fire.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OrderArrow {
    pub unit: UnitId,
    pub side: Side,
    pub kind: OrderKind,
    /// From the tail to the head.
    pub points: Vec<Vec2>,
    /// Whether it is drawn pale, so that it hides no other.
    pub is_faint: bool,
}

impl OrderArrow {
    pub fn new(unit: UnitId, side: Side, kind: OrderKind, points: Vec<Vec2>) -> OrderArrow {
        OrderArrow { unit, side, kind, points, is_faint: false }
    }
}

/// The way that a party has chosen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    pub side: Side,
    /// Whether it stands out from the others.
    pub bold: bool,
    /// Whether only some places on it are known yet. It is then dashed.
    pub is_outline: bool,
    pub points: Vec<Vec2>,
}

impl Route {
    pub fn new(side: Side, points: Vec<Vec2>) -> Route {
        Route { side, bold: false, is_outline: false, points }
    }
}

/// What is drawn on top of a scene.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Overlays<'a> {
    pub selected: &'a [UnitId],
    /// A line from each man to his commander.
    pub chain_of_command: bool,
    /// In the symbolic view, whether men merge into squads and brigades as the map shrinks.
    pub merge: bool,
    /// In the symbolic view, the lines between tiles, once these are large enough.
    pub tile_grid: bool,
    /// In the symbolic view, the ten by ten squares in which a General thinks.
    pub staff_grid: bool,
    /// In the symbolic view.
    pub areas: Option<&'a AreaChart>,
}

impl<'a> Overlays<'a> {
    /// With only these men marked.
    pub fn selecting(selected: &'a [UnitId]) -> Overlays<'a> {
        Overlays { selected, ..Overlays::default() }
    }
}
