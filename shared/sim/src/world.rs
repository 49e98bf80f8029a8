//! Where everybody truly is.

use std::sync::Arc;

use ares_command::Body;
use ares_model::{Bearing, Outfit, Scenario, Side, Tile, Traits, Turn, UnitId, Weapon, limits};
use ares_rules::{Cloud, Luck, Stance};
use ares_terrain::{Map, Patches};
use serde::{Deserialize, Serialize};

use crate::{Hole, Shell, field::Field, mines::Minefields, veil::Smoke, wire::Cutting};

/// What a unit has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    pub shots: u32,
    pub hits: u32,
    pub kills: u32,
    pub steps: u32,
}

impl Record {
    /// No count grows by more than one a turn, though one shell can kill many.
    pub(crate) fn is_within(&self, turn: Turn) -> bool {
        [self.shots, self.hits, self.steps].iter().all(|&count| count <= turn.0)
            && self.kills as usize <= limits::UNITS
    }
}

/// A unit's state beyond what his [`Body`] tells him.
///
/// He is on a new tile as soon as he steps, and then owes the step's cost before he can take another.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Exertion {
    pub came_from: Tile,
    /// The cost of his last step, and what is left of it, in tiles of open ground.
    pub step_cost: f32,
    pub owed: f32,
    pub stepped: Turn,
    /// What he goes on with until he has another intent.
    pub turning_to: Option<Bearing>,
    pub is_digging: bool,
    pub fired: Option<Turn>,
    /// When he can fire again.
    pub ready: Turn,
    pub died: Option<Turn>,
    pub record: Record,
}

/// All of the true state that changes. What is kept for each unit is saved with him, and serde skips it here.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Truth {
    pub turn: Turn,
    #[serde(skip)]
    pub bodies: Vec<Body>,
    #[serde(skip)]
    pub exertions: Vec<Exertion>,
    /// Follows from the bodies.
    #[serde(skip)]
    pub alive: [u32; 2],
    pub shots: u64,
    pub unit_turns: u64,
    pub first_contact: Option<Turn>,
    pub field: Field,
    pub cuttings: Vec<Cutting>,
}

/// What never changes about each unit. Every turn reads every speed, and so they are kept apart.
#[derive(Debug)]
pub(crate) struct Kits {
    pub speeds: Vec<f32>,
    pub traits: Vec<Traits>,
    pub luck: Vec<Luck>,
    outfits: Vec<Arc<Outfit>>,
    /// By side, as are the mines.
    pub longest_sight: [f32; 2],
    pub mines: [Option<Minefields>; 2],
    /// Of anybody at all.
    pub has_stealth: bool,
    pub has_engineers: bool,
}

impl Kits {
    #[inline]
    pub fn weapon(&self, unit: UnitId, number: u8) -> Option<&Weapon> {
        self.outfits[unit.index()].weapons.get(usize::from(number))
    }
}

/// The map and the bodies on it, as a [`Sight`](crate::Sight) reads them.
#[derive(Clone)]
pub struct World {
    /// With the gaps that have been cut in its wire, and as it was at the start.
    pub(crate) map: Arc<Map>,
    pub(crate) whole_map: Arc<Map>,
    pub(crate) smoke: Smoke,
    pub(crate) kits: Arc<Kits>,
    /// Red comes first.
    pub(crate) first_blue: UnitId,
    pub(crate) truth: Truth,
    /// One more than the index of the living unit on each tile, or 0. It follows from the bodies.
    pub(crate) occupants: Patches<u32>,
}

impl World {
    pub(crate) fn new(scenario: &Scenario, map: Arc<Map>, seed: u64) -> World {
        let units = scenario.units();
        let exertion = |tile| Exertion {
            came_from: tile,
            step_cost: 0.0,
            owed: 0.0,
            stepped: Turn(0),
            turning_to: None,
            is_digging: false,
            fired: None,
            ready: Turn(0),
            died: None,
            record: Record::default(),
        };
        let truth = Truth {
            turn: Turn(0),
            bodies: units
                .iter()
                .map(|unit| {
                    Body::new(
                        Stance::new(unit.tile, unit.facing).dug_in(unit.traits.dug_in),
                        unit.traits.health,
                    )
                })
                .collect(),
            exertions: units.iter().map(|unit| exertion(unit.tile)).collect(),
            alive: [Side::Red, Side::Blue]
                .map(|side| units.iter().filter(|unit| unit.side == side).count() as u32),
            shots: 0,
            unit_turns: 0,
            first_contact: None,
            field: Field::default(),
            cuttings: Vec::new(),
        };
        let kits = Arc::new(Kits {
            longest_sight: [Side::Red, Side::Blue].map(|side| {
                units
                    .iter()
                    .filter(|unit| unit.side == side)
                    .map(|unit| unit.traits.sight)
                    .fold(0.0, f32::max)
            }),
            speeds: units.iter().map(|unit| unit.traits.speed).collect(),
            traits: units.iter().map(|unit| unit.traits).collect(),
            luck: units.iter().map(|unit| Luck::new(seed, &unit.id)).collect(),
            outfits: units.iter().map(|unit| unit.outfit.clone()).collect(),
            mines: [Side::Red, Side::Blue].map(|side| Minefields::of(side, scenario, seed)),
            has_stealth: units.iter().any(|unit| unit.traits.stealth > 0.0),
            has_engineers: units.iter().any(|unit| unit.traits.clear_time > 0),
        });
        let first_blue = UnitId::new(truth.alive[Side::Red.index()] as usize);
        let mut world = World {
            occupants: Patches::new(map.ground(), 0),
            whole_map: map.clone(),
            map,
            smoke: Smoke::default(),
            kits,
            first_blue,
            truth,
        };
        for (index, unit) in units.iter().enumerate() {
            world.set_occupant(unit.tile, Some(UnitId::new(index)));
        }
        world
    }

    /// Takes up a saved truth, or names a unit who is off the map or on another's tile.
    pub(crate) fn restore(&mut self, truth: Truth) -> Result<(), UnitId> {
        self.truth = Truth { alive: [0, 0], ..truth };
        self.occupants = Patches::new(self.map.ground(), 0);
        self.open_gaps();
        self.let_smoke_drift();
        for unit in (0..self.bodies().len()).map(UnitId::new) {
            let (tile, is_alive) = (self.body(unit).stance.tile, self.body(unit).is_alive());
            if !self.map.ground().contains(tile) || is_alive && self.occupant(tile).is_some() {
                return Err(unit);
            }
            if is_alive {
                self.set_occupant(tile, Some(unit));
                self.truth.alive[self.side(unit).index()] += 1;
            }
        }
        Ok(())
    }

    pub(crate) fn open_gaps(&mut self) {
        if !self.truth.field.gaps.is_empty() {
            self.map = self.whole_map.with_gaps(self.truth.field.gaps.iter().copied());
        }
    }

    pub(crate) fn let_smoke_drift(&mut self) {
        self.smoke.drift(&mut self.truth.field.clouds, self.truth.turn, self.map.rules());
    }

    /// As it is now, without the wire that has been cut.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The middle of each gap that has been cut in wire.
    pub fn gaps(&self) -> impl ExactSizeIterator<Item = Tile> {
        self.truth.field.gaps.iter().copied()
    }

    /// Those in the air, in the order fired.
    pub fn shells(&self) -> &[Shell] {
        &self.truth.field.shells
    }

    pub fn clouds(&self) -> &[Cloud] {
        &self.truth.field.clouds
    }

    pub fn holes(&self) -> impl ExactSizeIterator<Item = &Hole> {
        self.truth.field.holes.iter()
    }

    /// By [`UnitId::index`], the dead too.
    #[inline]
    pub fn bodies(&self) -> &[Body] {
        &self.truth.bodies
    }

    #[inline]
    pub fn side(&self, unit: UnitId) -> Side {
        if unit < self.first_blue { Side::Red } else { Side::Blue }
    }

    #[inline]
    pub fn traits(&self, unit: UnitId) -> &Traits {
        &self.kits.traits[unit.index()]
    }

    #[inline]
    pub(crate) fn can_move(&self, unit: UnitId) -> bool {
        self.kits.speeds[unit.index()] > 0.0
    }

    pub(crate) fn luck(&self, unit: UnitId) -> Luck {
        self.kits.luck[unit.index()]
    }

    /// The living unit on a tile.
    #[inline]
    pub fn occupant(&self, tile: Tile) -> Option<UnitId> {
        let entry = if self.map.ground().contains(tile) { self.occupants[tile] } else { 0 };
        entry.checked_sub(1).map(|index| UnitId::new(index as usize))
    }

    #[inline]
    pub(crate) fn body(&self, unit: UnitId) -> &Body {
        &self.truth.bodies[unit.index()]
    }

    #[inline]
    pub(crate) fn set_occupant(&mut self, tile: Tile, unit: Option<UnitId>) {
        self.occupants[tile] = unit.map_or(0, |unit| unit.index() as u32 + 1);
    }
}
