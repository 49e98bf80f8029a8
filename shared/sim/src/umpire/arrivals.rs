//! Troops who come onto the map after the start.

use ares_command::Happening;
use ares_model::{Arrival, Tile, UnitId};

use super::Umpire;

impl Umpire<'_> {
    /// Says whether any have come.
    pub(super) fn bring_on_troops(&mut self) -> bool {
        let (kits, turn) = (self.world.kits.clone(), self.world.truth.turn);
        let mut have_come = false;
        for &officer in &kits.agenda.latecomers {
            let start = self.scenario.unit(officer);
            if !self.world.is_waiting(officer) || start.commander.is_some_and(|it| self.world.is_waiting(it))
            {
                continue;
            }
            let due = match start.arrival {
                Some(Arrival::Turn(due)) => (turn >= due).then_some(None),
                Some(Arrival::Cue(cue)) => self.cued(cue),
                _ => None,
            };
            let Some(cause) = due else { continue };
            let Some(places) = self.find_room(officer) else { continue };
            for &(unit, tile) in &places {
                self.world.bring_on(unit, tile);
                self.command.admit(turn, unit);
            }
            let event = self.record(officer, cause, || Happening::arrived(places.len() as u32, places[0].1));
            self.rulings().arrivals.extend(event);
            have_come = true;
        }
        have_come
    }

    /// A tile for him and each who comes with him: his own, or else the nearest free one. With no room they all wait.
    fn find_room(&self, officer: UnitId) -> Option<Vec<(UnitId, Tile)>> {
        let scenario = self.scenario;
        let is_under_him = |&unit: &UnitId| scenario.chain_of(unit).any(|it| it == officer);
        let comes_with_him = |&unit: &UnitId| {
            scenario.chain_of(unit).find(|&it| scenario.unit(it).arrival.is_some()) == Some(officer)
        };
        let men = (officer.index()..scenario.units().len())
            .map(UnitId::new)
            .take_while(is_under_him)
            .filter(comes_with_him);
        let mut places: Vec<(UnitId, Tile)> = men.map(|unit| (unit, scenario.unit(unit).tile)).collect();
        let is_free = |tile: Tile| {
            self.world.occupant(tile).is_none()
                && !self.world.throng.contains_key(&tile)
                && self.world.map.region(tile).is_some()
        };
        let mut taken: std::collections::BTreeSet<Tile> = places.iter().map(|&(_, tile)| tile).collect();
        for (_, tile) in places.iter_mut().filter(|(_, tile)| !is_free(*tile)) {
            let mut nearest = scenario.ground().flood(*tile, scenario.rules().max_slope);
            *tile = nearest.find(|&other| is_free(other) && taken.insert(other))?;
        }
        Some(places)
    }
}
