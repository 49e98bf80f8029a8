//! Where everybody truly is.

use std::sync::Arc;

use ares_command::{Body, EventId};
use ares_model::{Bearing, Outfit, Scenario, Side, Sorts, Tile, Traits, Turn, UnitId, Weapon, limits};
use ares_rules::{Cloud, Luck, Stance};
use ares_terrain::{Map, Patches};
use serde::{Deserialize, Serialize};

use crate::{
    Hole, Shell,
    bystanders::{Bystander, Throng, throng},
    field::Field,
    flare::Glare,
    mines::Minefields,
    umpire::{Agenda, Rulings},
    veil::Smoke,
    wire::Cutting,
};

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
    /// The steps for which a vehicle has gathered speed.
    pub way: u16,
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
    /// Those who have yet to arrive, who are not among the `alive`.
    #[serde(skip)]
    pub waiting: [u32; 2],
    /// Those who are aboard a vehicle, in order. It follows from the bodies.
    #[serde(skip)]
    pub riders: Vec<UnitId>,
    pub shots: u64,
    pub unit_turns: u64,
    pub first_contact: Option<Turn>,
    pub field: Field,
    pub cuttings: Vec<Cutting>,
    pub rulings: Rulings,
}

/// What the men of one [sort](Sorts) have in common.
#[derive(Debug)]
struct Sort {
    /// With the sight that he has for what is lit up.
    traits: Traits,
    outfit: Arc<Outfit>,
}

/// What never changes about each unit.
#[derive(Debug)]
pub(crate) struct Kits {
    sorts: Vec<Sort>,
    /// By unit, the place of his among them.
    sort_of: Vec<u32>,
    /// Every turn reads every speed, and so they are kept apart.
    pub speeds: Vec<f32>,
    /// Whether none of those is 0.
    can_all_move: bool,
    /// The share of his sight that a man has for what is not lit up.
    pub brightness: f32,
    pub luck: Vec<Luck>,
    /// By side, as are the mines.
    pub longest_sight: [f32; 2],
    pub mines: [Option<Minefields>; 2],
    /// Of anybody at all.
    pub has_stealth: bool,
    pub has_engineers: bool,
    pub has_vehicles: bool,
    /// As each was placed.
    pub facings: Vec<Bearing>,
    /// That of civilians and animals, and what each side loses for a civilian.
    pub folk_luck: Luck,
    pub civilian_points: [ares_model::Points; 2],
    pub agenda: Agenda,
    /// All of each side, arrived or not.
    pub men: [u32; 2],
}

impl Kits {
    #[inline]
    fn sort(&self, unit: UnitId) -> &Sort {
        &self.sorts[self.sort_of[unit.index()] as usize]
    }

    #[inline]
    pub fn prefetch(&self, unit: UnitId) {
        branches::prefetch_read_data::<_, 0>(&self.sort_of[unit.index()]);
    }

    #[inline]
    pub fn traits(&self, unit: UnitId) -> &Traits {
        &self.sort(unit).traits
    }

    #[inline]
    pub fn outfit(&self, unit: UnitId) -> &Outfit {
        &self.sort(unit).outfit
    }

    #[inline]
    pub fn weapon(&self, unit: UnitId, number: u8) -> Option<&Weapon> {
        self.outfit(unit).weapons.get(usize::from(number))
    }
}

/// The map and the bodies on it, as a [`Sight`](crate::Sight) reads them.
#[derive(Clone)]
pub struct World {
    /// With the gaps that have been cut in its wire, and as it was at the start.
    pub(crate) map: Arc<Map>,
    pub(crate) whole_map: Arc<Map>,
    pub(crate) smoke: Smoke,
    pub(crate) glare: Glare,
    pub(crate) throng: Throng,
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
            way: 0,
            turning_to: None,
            is_digging: false,
            fired: None,
            ready: Turn(0),
            died: None,
            record: Record::default(),
        };
        let men =
            [Side::Red, Side::Blue].map(|side| units.iter().filter(|unit| unit.side == side).count() as u32);
        // No two share a tile.
        let mut taken = std::collections::BTreeSet::new();
        let starts = scenario.mission().bystanders.iter().filter(|(_, tile)| taken.insert(*tile));
        let bystanders = starts.map(|&(kind, tile)| Bystander::new(kind, tile));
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
            alive: men,
            waiting: [0, 0],
            riders: Vec::new(),
            shots: 0,
            unit_turns: 0,
            first_contact: None,
            field: Field { bystanders: bystanders.collect(), ..Field::default() },
            cuttings: Vec::new(),
            rulings: Rulings::default(),
        };
        let brightness = scenario.sky().brightness(scenario.rules());
        let Sorts { examples, of_each: sort_of } = Sorts::of(units);
        let examples = || examples.iter().map(|&unit| scenario.unit(unit));
        let sort = |unit: &ares_model::Unit| {
            let mut traits = unit.traits;
            traits.sight /= brightness;
            Sort { traits, outfit: unit.outfit.clone() }
        };
        let kits = Arc::new(Kits {
            longest_sight: [Side::Red, Side::Blue].map(|side| {
                units
                    .iter()
                    .filter(|unit| unit.side == side)
                    .map(|unit| unit.traits.sight / brightness)
                    .fold(0.0, f32::max)
            }),
            speeds: units.iter().map(|unit| unit.traits.speed).collect(),
            can_all_move: examples().all(|unit| unit.traits.speed > 0.0),
            sorts: examples().map(sort).collect(),
            sort_of,
            brightness,
            luck: units.iter().map(|unit| Luck::new(seed, &unit.id)).collect(),
            mines: [Side::Red, Side::Blue].map(|side| Minefields::of(side, scenario, seed)),
            has_stealth: examples().any(|unit| unit.traits.stealth > 0.0),
            has_engineers: examples().any(|unit| unit.traits.clear_time > 0),
            has_vehicles: examples().any(|unit| unit.outfit.drive.is_vehicle()),
            facings: units.iter().map(|unit| unit.facing).collect(),
            folk_luck: Luck::new(seed, "bystanders"),
            civilian_points: [Side::Red, Side::Blue]
                .map(|side| scenario.army(side).map_or(0, |army| army.civilian_points)),
            agenda: Agenda::of(scenario),
            men,
        });
        let first_blue = UnitId::new(truth.alive[Side::Red.index()] as usize);
        let mut world = World {
            occupants: Patches::new(map.ground(), 0),
            whole_map: map.clone(),
            map,
            smoke: Smoke::default(),
            glare: Glare::default(),
            throng: throng(&truth.field.bystanders),
            kits,
            first_blue,
            truth,
        };
        world.truth.rulings.begin(scenario);
        let has_latecomers = !world.kits.agenda.latecomers.is_empty();
        for (id, unit) in (0..).map(UnitId::new).zip(units) {
            if has_latecomers && scenario.arrives_later(id) {
                world.truth.bodies[id.index()].health = 0.0;
                world.truth.alive[unit.side.index()] -= 1;
                world.truth.waiting[unit.side.index()] += 1;
            } else {
                world.set_occupant(unit.tile, Some(id));
            }
        }
        world
    }

    /// Until he arrives a man has no health, so that nobody sees him, and yet has not died.
    pub(crate) fn is_waiting(&self, unit: UnitId) -> bool {
        !self.body(unit).is_alive() && self.truth.exertions[unit.index()].died.is_none()
    }

    pub(crate) fn bring_on(&mut self, unit: UnitId, tile: Tile) {
        let (health, side) = (self.traits(unit).health, self.side(unit).index());
        let body = &mut self.truth.bodies[unit.index()];
        (body.health, body.stance.tile) = (health, tile);
        self.truth.exertions[unit.index()].came_from = tile;
        self.set_occupant(tile, Some(unit));
        self.truth.waiting[side] -= 1;
        self.truth.alive[side] += 1;
    }

    /// The event of his death, or of his giving up.
    pub(crate) fn ending(&self, unit: UnitId) -> Option<EventId> {
        let (turn, prisoners) = (self.truth.exertions[unit.index()].died?, &self.truth.rulings.prisoners);
        let found = prisoners.binary_search_by_key(&(turn, unit), |event| (event.turn(), event.unit()));
        Some(found.map_or(EventId::of_death(turn, unit), |place| prisoners[place]))
    }

    /// The dead and the prisoners.
    pub(crate) fn losses(&self, side: Side) -> u32 {
        self.kits.men[side.index()] - self.truth.alive[side.index()] - self.truth.waiting[side.index()]
    }

    /// Whether a side has lost anybody, and at least this share of its men.
    pub(crate) fn has_lost(&self, side: Side, share: f64) -> bool {
        // 0.3 × 10 is not quite 3 in binary.
        const SLACK: f64 = 1e-9;
        self.losses(side) > 0
            && f64::from(self.losses(side)) + SLACK >= share * f64::from(self.kits.men[side.index()])
    }

    /// Takes up a saved truth, or names a unit who is off the map or on another's tile.
    pub(crate) fn restore(&mut self, truth: Truth) -> Result<(), UnitId> {
        self.truth = Truth { alive: [0, 0], waiting: [0, 0], riders: Vec::new(), ..truth };
        self.occupants = Patches::new(self.map.ground(), 0);
        self.open_gaps();
        self.let_smoke_drift();
        self.glare = Glare::of(&self.truth.field.flares);
        self.throng = throng(self.bystanders());
        for unit in (0..self.bodies().len()).map(UnitId::new) {
            let (tile, is_alive) = (self.body(unit).stance.tile, self.body(unit).is_alive());
            let vehicle = self.body(unit).aboard;
            let is_beside_him =
                |it: &Body| is_alive && it.is_alive() && it.aboard.is_none() && it.stance.tile == tile;
            let has_a_place = match vehicle {
                Some(vehicle) => self.bodies().get(vehicle.index()).is_some_and(is_beside_him),
                None => !is_alive || self.occupant(tile).is_none(),
            };
            if !self.map.ground().contains(tile) || !has_a_place {
                return Err(unit);
            }
            if is_alive {
                if vehicle.is_some() {
                    self.truth.riders.push(unit)
                } else {
                    self.set_occupant(tile, Some(unit))
                }
                self.truth.alive[self.side(unit).index()] += 1;
            } else if self.is_waiting(unit) {
                self.truth.waiting[self.side(unit).index()] += 1;
            }
        }
        Ok(())
    }

    pub(crate) fn open_gaps(&mut self) {
        if self.truth.field.breaches().next().is_some() {
            self.map = self.whole_map.with_gaps(self.truth.field.breaches());
        }
    }

    pub(crate) fn let_smoke_drift(&mut self) {
        self.smoke.drift(&mut self.truth.field.clouds, self.truth.turn, self.map.rules());
    }

    /// As it was at the start.
    pub fn first_map(&self) -> &Arc<Map> {
        &self.whole_map
    }

    /// As it is now, without the wire that has been cut and the bridges that are down.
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
        self.kits.traits(unit)
    }

    #[inline]
    pub(crate) fn can_move(&self, unit: UnitId) -> bool {
        self.kits.can_all_move || self.kits.speeds[unit.index()] > 0.0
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
