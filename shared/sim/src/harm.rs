//! What shots and bursts do to men. Nobody falls until all of a turn's have struck.

use ares_command::{Event, EventId, Happening};
use ares_model::{Bearing, Side, Tile, UnitId};
use ares_rules::nearness;

use crate::World;

/// Who did harm, and by what event.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blame {
    pub by: UnitId,
    pub event: EventId,
    /// Where he is, if it was a shot that those nearby can hear.
    pub from: Option<Tile>,
}

/// The harm of one turn, and its events.
pub(crate) struct Harm<'a> {
    pub world: &'a mut World,
    log: Option<&'a mut Vec<Event>>,
    fallen: Vec<(UnitId, Blame)>,
    effects: u32,
}

impl<'a> Harm<'a> {
    pub fn new(world: &'a mut World, log: Option<&'a mut Vec<Event>>) -> Harm<'a> {
        Harm { world, log, fallen: Vec::new(), effects: 0 }
    }

    /// `what` is called only while events are logged.
    pub fn record(&mut self, id: EventId, cause: Option<EventId>, what: impl FnOnce() -> Happening) {
        if let Some(log) = &mut self.log {
            log.push(Event::new(id, what(), cause));
        }
    }

    pub fn record_effect(
        &mut self,
        unit: UnitId,
        cause: Option<EventId>,
        what: impl FnOnce() -> Happening,
    ) -> EventId {
        self.effects += 1;
        let id = EventId::of_effect(self.world.truth.turn, unit, self.effects);
        self.record(id, cause, what);
        id
    }

    pub fn wound(&mut self, unit: UnitId, hit_points: f32, blame: Blame) {
        let body = &mut self.world.truth.bodies[unit.index()];
        if body.is_alive() {
            body.felt.wounds = body.felt.wounds.saturating_add(1);
            body.health = (body.health - hit_points).max(0.0);
            if !body.is_alive() {
                self.fallen.push((unit, blame));
            }
        }
    }

    #[inline]
    pub fn suppress(&mut self, unit: UnitId, suppression: f32) {
        if self.world.drive(unit).is_vehicle() {
            return;
        }
        let (body, rules) = (&mut self.world.truth.bodies[unit.index()], self.world.map.rules());
        body.suppression.suffer(suppression, rules);
        body.pressure = body.suppression.pressure(rules);
    }

    /// Suppresses one side's men round a tile, the less the further from it.
    pub fn suppress_around(&mut self, centre: Tile, radius: f32, side: Side, suppression: f32) {
        for tile in tiles_around(centre, radius) {
            if let Some(unit) = self.world.occupant(tile).filter(|&unit| self.world.side(unit) == side) {
                self.suppress(unit, suppression * nearness(radius, tile.distance(centre)));
            }
        }
    }

    /// Has those fall who were killed, and says whether there were any.
    pub fn settle(&mut self) -> bool {
        // A vehicle adds its passengers to them.
        let mut count = 0;
        while let Some(&(unit, blame)) = self.fallen.get(count) {
            count += 1;
            fall(self.world, unit, blame);
            // A mine is nobody's shot.
            if blame.event.unit() == blame.by && self.world.side(blame.by) != self.world.side(unit) {
                self.world.truth.exertions[blame.by.index()].record.kills += 1;
            }
            self.record(EventId::of_death(self.world.truth.turn, unit), Some(blame.event), || {
                Happening::killed(blame.by)
            });
            // A trigger may have changed what carries them.
            if self.world.drive(unit).is_vehicle()
                || self.world.body(unit).aboard.is_none() && !self.world.passengers(unit).is_empty()
            {
                crate::vehicles::wreck(unit, blame, self);
            }
        }
        self.fallen.clear();
        count > 0
    }
}

/// Row by row. Some may be off the map.
pub(crate) fn tiles_around(centre: Tile, radius: f32) -> impl Iterator<Item = Tile> {
    let reach = radius as i32;
    let square =
        (-reach..=reach).flat_map(move |south| (-reach..=reach).map(move |east| centre.offset(east, south)));
    square.filter(move |tile| tile.is_within(radius, centre))
}

/// Marks a man dead or captured, and frees his tile or seat.
pub(crate) fn remove_from_the_field(world: &mut World, unit: UnitId) {
    let (stance, side) = (world.body(unit).stance, world.side(unit));
    match world.truth.bodies[unit.index()].aboard.take() {
        Some(_) => world.truth.riders.retain(|&rider| rider != unit),
        None => world.set_occupant(stance.tile, None),
    }
    world.truth.field.holes.dig(stance.tile, stance.dug_in, false);
    world.truth.alive[side.index()] -= 1;
    world.truth.exertions[unit.index()].died = Some(world.truth.turn);
    let body = &mut world.truth.bodies[unit.index()];
    body.health = 0.0;
    body.stance.moving = false;
}

/// The comrades within earshot know of it, and hear where the shot came from.
fn fall(world: &mut World, unit: UnitId, blame: Blame) {
    let (tile, side) = (world.body(unit).stance.tile, world.side(unit));
    remove_from_the_field(world, unit);
    for near in tiles_around(tile, world.map.rules().earshot as f32) {
        if let Some(friend) = world.occupant(near).filter(|&other| world.side(other) == side) {
            let felt = &mut world.truth.bodies[friend.index()].felt;
            // Of two who fall together he notices the senior.
            felt.fallen = Some(felt.fallen.map_or(unit, |other| other.min(unit)));
            if let (None, Some(from)) = (felt.fire_from, blame.from) {
                felt.fire_from = Some(Bearing::between(near, from));
                felt.shot_by = Some(blame.by);
            }
        }
    }
}
