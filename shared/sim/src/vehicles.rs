//! What only vehicles do: gather speed, carry men, crush wire and burn.

use ares_command::{BOARDING_STEPS, Happening, Hazard, Intent};
use ares_model::{Bearing, Direction, Drive, Tile, UnitId};
use ares_rules::{Aspect, Lot, Stance};
use ares_terrain::Map;

use crate::{
    World,
    harm::{Blame, Harm, tiles_around},
};

/// From a standstill a step takes so many times as long. After so many turns with no step it is at one.
const FROM_REST: f32 = 3.0;
const COASTING: u32 = 2;
/// It keeps so many tiles behind one that heads within so many degrees of its own way.
const HEADWAY: usize = 3;
const SAME_WAY: i32 = 45;
/// Men get down within so many tiles of their vehicle.
const ALIGHTING: f32 = 5.0;
/// A wreck shelters a man as a hole of this depth would.
const WRECK_SHELTER: f32 = 0.8;

impl World {
    #[inline]
    pub(crate) fn drive(&self, unit: UnitId) -> Drive {
        if self.kits.has_vehicles { self.kits.outfit(unit).drive } else { Drive::Foot }
    }

    /// The map as it is to a unit's legs, wheels or tracks.
    #[inline]
    pub(crate) fn going(&self, unit: UnitId) -> &Map {
        self.map.driven(self.drive(unit))
    }

    /// Whether the ground lets two see each other. It hides nothing from or of what flies.
    #[inline]
    pub fn has_a_line(&self, a: UnitId, b: UnitId) -> bool {
        self.map.sees(self.body(a).stance.tile, self.body(b).stance.tile) || self.flies(a) || self.flies(b)
    }

    #[inline]
    pub fn flies(&self, unit: UnitId) -> bool {
        self.drive(unit) == Drive::Air
    }

    /// The way that a vehicle's hull points: that of its last step, or as it was placed.
    pub(crate) fn hull(&self, unit: UnitId) -> Bearing {
        let last =
            Direction::between(self.truth.exertions[unit.index()].came_from, self.body(unit).stance.tile);
        last.map_or(self.kits.facings[unit.index()], Direction::bearing)
    }

    /// The share of a hit from there that a unit's front armor lets through.
    #[inline]
    pub(crate) fn past_the_front(&self, unit: UnitId, from: Tile) -> f32 {
        let is_in_front = || {
            Aspect::of(&Stance::new(self.body(unit).stance.tile, self.hull(unit)), from, self.map.rules())
                == Aspect::Front
        };
        if self.drive(unit).is_vehicle() && is_in_front() { 1.0 - self.traits(unit).front_armor } else { 1.0 }
    }

    /// Whether a step would take a vehicle onto the tail of a friend who drives the same way.
    #[inline]
    pub(crate) fn is_too_close(&self, unit: UnitId, step: Direction) -> bool {
        let is_leading = |other: UnitId| {
            self.is_on_the_road(other)
                && self.side(other) == self.side(unit)
                && self.body(other).stance.moving
                && self.hull(other).turn_to(step.bearing()).abs() <= SAME_WAY
        };
        let ahead = || {
            std::iter::successors(Some(self.body(unit).stance.tile), |tile| Some(tile.step(step)))
                .skip(1)
                .take(HEADWAY)
        };
        self.is_on_the_road(unit) && ahead().filter_map(|tile| self.occupant(tile)).any(is_leading)
    }

    #[inline]
    fn is_on_the_road(&self, unit: UnitId) -> bool {
        matches!(self.drive(unit), Drive::Wheels | Drive::Tracks)
    }

    /// Whether the nose or tail of a friendly vehicle that stands takes up a tile, for a man on foot.
    #[inline]
    pub(crate) fn is_under_a_hull(&self, man: UnitId, tile: Tile) -> bool {
        let covers = |&way: &Direction| {
            self.occupant(tile.step(way)).is_some_and(|other| {
                self.is_on_the_road(other)
                    && self.side(other) == self.side(man)
                    && !self.body(other).stance.moving
                    && self.hull(other).turn_to(way.bearing()).abs() % 180 == 0
            })
        };
        self.kits.has_vehicles && !self.drive(man).is_vehicle() && Direction::ALL.iter().any(covers)
    }

    /// Takes in a step that a vehicle is about to make, and gives how many times its cost it takes.
    pub(crate) fn gather_speed(&mut self, unit: UnitId, to: Tile) -> f32 {
        let (run_up, turn) = (self.map.rules().run_up, self.truth.turn);
        let swerve = self.hull(unit).turn_to(Bearing::between(self.body(unit).stance.tile, to)).abs();
        let (speed, exertion) = (self.kits.speeds[unit.index()], &mut self.truth.exertions[unit.index()]);
        let has_stopped =
            turn.since(exertion.stepped) > ((exertion.step_cost / speed) as u32).saturating_add(1 + COASTING);
        exertion.way = match swerve {
            _ if has_stopped => 0,
            0..=45 => exertion.way.saturating_add(1).min(run_up as u16),
            46..=90 => exertion.way / 2,
            _ => 0,
        };
        FROM_REST + (1.0 - FROM_REST) * f32::from(exertion.way) / run_up as f32
    }

    pub(crate) fn passengers(&self, vehicle: UnitId) -> Vec<UnitId> {
        self.truth.riders.iter().copied().filter(|&man| self.body(man).aboard == Some(vehicle)).collect()
    }

    /// Says whether there was room for him.
    fn set_down(&mut self, man: UnitId) -> bool {
        let from = self.body(man).stance.tile;
        let is_free = |&tile: &Tile| {
            let is_at_hand = self.map.can_walk_straight(from, tile) || self.map.region(from).is_none();
            self.map.region(tile).is_some()
                && self.occupant(tile).is_none()
                && !self.throng.contains_key(&tile)
                && is_at_hand
                && !self.is_under_a_hull(man, tile)
        };
        let Some(tile) =
            tiles_around(from, ALIGHTING).filter(is_free).min_by_key(|tile| tile.distance_squared(from))
        else {
            return false;
        };
        self.truth.riders.retain(|&rider| rider != man);
        let body = &mut self.truth.bodies[man.index()];
        (body.aboard, body.stance.tile) = (None, tile);
        self.truth.exertions[man.index()].came_from = tile;
        self.set_occupant(tile, Some(man));
        true
    }
}

/// After the steps of a turn. Those who have `stepped` take their passengers along.
pub(crate) fn run(intents: &[(UnitId, Intent)], stepped: &[UnitId], harm: &mut Harm) {
    let world = &mut *harm.world;
    for place in 0..world.truth.riders.len() {
        let man = world.truth.riders[place];
        let tile = world.body(world.body(man).aboard.unwrap_or(man)).stance.tile;
        (world.truth.bodies[man.index()].stance.tile, world.truth.exertions[man.index()].came_from) =
            (tile, tile);
    }
    for &unit in stepped {
        let tile = harm.world.body(unit).stance.tile;
        if harm.world.drive(unit) == Drive::Tracks && harm.world.map.has_wire_on(tile) {
            harm.world.truth.field.gaps.insert(tile);
            harm.world.open_gaps();
            harm.record_effect(unit, None, || Happening::cleared(Hazard::Wire, tile));
        }
    }
    for &(man, ref intent) in intents {
        match (harm.world.body(man).aboard, intent.board) {
            (Some(vehicle), _) if intent.alight && harm.world.set_down(man) => {
                harm.record_effect(man, None, || Happening::alighted(vehicle));
            }
            (None, Some(vehicle)) => board(man, vehicle, harm),
            _ => {}
        }
    }
}

fn board(man: UnitId, vehicle: UnitId, harm: &mut Harm) {
    let world = &mut *harm.world;
    let Some(&body) = world.bodies().get(vehicle.index()) else { return };
    let (here, tile) = (world.body(man).stance.tile, body.stance.tile);
    let is_at_hand =
        body.is_alive() && world.side(vehicle) == world.side(man) && here.steps_to(tile) <= BOARDING_STEPS;
    let carries_him = world.drive(vehicle).is_vehicle() && !world.drive(man).is_vehicle();
    if is_at_hand && carries_him && world.passengers(vehicle).len() < world.traits(vehicle).seats as usize {
        world.set_occupant(here, None);
        let place = world.truth.riders.partition_point(|&rider| rider < man);
        world.truth.riders.insert(place, man);
        let body = &mut world.truth.bodies[man.index()];
        (body.aboard, body.stance.tile, body.stance.dug_in) = (Some(vehicle), tile, 0.0);
        world.truth.exertions[man.index()].came_from = tile;
        harm.record_effect(man, None, || Happening::boarded(vehicle));
    }
}

/// For a vehicle that has just been destroyed. Of its passengers some die with it, and so does any who finds no room.
pub(crate) fn wreck(vehicle: UnitId, blame: Blame, harm: &mut Harm) {
    let (tile, turn) = (harm.world.body(vehicle).stance.tile, harm.world.truth.turn);
    if harm.world.map.region(tile).is_some() {
        harm.world.truth.field.holes.dig(tile, WRECK_SHELTER, true);
    }
    for man in harm.world.passengers(vehicle) {
        let lives = harm.world.luck(man).fraction(Lot::Blast, turn) >= harm.world.map.rules().wreck_deaths;
        if lives && harm.world.set_down(man) {
            harm.record_effect(man, Some(blame.event), || Happening::alighted(vehicle));
        } else {
            harm.wound(man, f32::INFINITY, blame);
        }
    }
}
