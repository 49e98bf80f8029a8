use ares_command::{EventId, Mind};
use ares_model::{Rank, Tile, Turn, Unit, UnitId, Weapon};
use ares_rules::{Pressure, Stance, Suppression};

use crate::{Battle, Record, world::Exertion};

/// One unit as he is now, for reading.
#[derive(Clone, Copy)]
pub struct UnitView<'a> {
    pub(crate) battle: &'a Battle,
    pub(crate) unit: UnitId,
}

impl<'a> UnitView<'a> {
    pub fn id(&self) -> UnitId {
        self.unit
    }

    /// As the scenario started him: his id in the file, name, side and traits.
    pub fn start(&self) -> &'a Unit {
        self.battle.scenario().unit(self.unit)
    }

    /// What he believes, his order and his plan.
    pub fn mind(&self) -> &'a Mind {
        self.battle.command().mind(self.unit)
    }

    pub fn rank(&self) -> Rank {
        self.mind().rank()
    }

    /// The living officer who commands him, if there is one.
    pub fn commander(&self) -> Option<UnitId> {
        self.battle.command().commander(self.unit).filter(|&officer| self.battle.unit(officer).is_alive())
    }

    pub fn stance(&self) -> Stance {
        self.battle.world().body(self.unit).stance
    }

    pub fn health(&self) -> f32 {
        self.battle.world().body(self.unit).health
    }

    /// The vehicle that he rides in.
    pub fn aboard(&self) -> Option<UnitId> {
        self.battle.world.body(self.unit).aboard
    }

    /// The way that a vehicle's hull points. Its `facing` is that of its turret, or of its crew's eyes.
    pub fn hull(&self) -> ares_model::Bearing {
        self.battle.world.hull(self.unit)
    }

    /// Whether he has yet to come onto the map.
    pub fn is_waiting(&self) -> bool {
        self.battle.world().is_waiting(self.unit)
    }

    /// The event by which he came onto the map, if he was not on it from the start.
    pub fn arrival(&self) -> Option<EventId> {
        let scenario = self.battle.scenario();
        let officer =
            scenario.chain_of(self.unit).find(|&officer| scenario.unit(officer).arrival.is_some())?;
        self.battle.world().truth.rulings.arrivals.iter().copied().find(|event| event.unit() == officer)
    }

    /// The event of his death, or of his giving up.
    pub fn ending(&self) -> Option<EventId> {
        self.battle.world().ending(self.unit)
    }

    pub fn is_a_prisoner(&self) -> bool {
        self.ending().is_some_and(|event| event != EventId::of_death(event.turn(), self.unit))
    }

    /// Whether he is on the map and in the fight.
    pub fn is_alive(&self) -> bool {
        self.health() > 0.0
    }

    /// Where to draw him, `part` of a turn from now: on his way to his tile, where whole numbers are tiles' centres.
    pub fn gliding_position(&self, part: f32) -> (f32, f32) {
        let (exertion, to) = (self.exertion(), self.stance().tile);
        let speed = if self.is_alive() { self.start().traits.speed } else { 0.0 };
        let left = ((exertion.owed + (1.0 - part) * speed) / exertion.step_cost.max(f32::MIN_POSITIVE))
            .clamp(0.0, 1.0);
        let left = if self.stance().moving { left } else { 0.0 };
        (
            to.x as f32 + (exertion.came_from.x - to.x) as f32 * left,
            to.y as f32 + (exertion.came_from.y - to.y) as f32 * left,
        )
    }

    /// Where he looks for refuge when his nerve fails, or would if it failed now. He takes the best score.
    pub fn sampled_positions(&self) -> Vec<(Tile, f32)> {
        self.battle.command().sampled_positions(self.unit, self.battle.world().body(self.unit))
    }

    /// Each with the rounds that he has left, unless it never runs out.
    pub fn weapons(&self) -> impl Iterator<Item = (&'a Weapon, Option<u16>)> + use<'a> {
        let weapons = self.start().outfit.weapons.iter().zip(self.battle.world().body(self.unit).spent);
        weapons.map(|(weapon, spent)| (weapon, weapon.ammo.map(|ammo| ammo.saturating_sub(spent))))
    }

    pub fn suppression(&self) -> Suppression {
        self.battle.world().body(self.unit).suppression
    }

    pub fn pressure(&self) -> Pressure {
        self.battle.world().body(self.unit).pressure
    }

    /// When he last fired.
    pub fn fired(&self) -> Option<Turn> {
        self.exertion().fired
    }

    /// When he was killed, or gave up.
    pub fn died(&self) -> Option<Turn> {
        self.exertion().died
    }

    pub fn record(&self) -> Record {
        self.exertion().record
    }

    pub(crate) fn exertion(&self) -> &'a Exertion {
        &self.battle.world().truth.exertions[self.unit.index()]
    }
}
