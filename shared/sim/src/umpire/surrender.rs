//! Men who give up.

use ares_command::Happening;
use ares_model::{Side, Tile, UnitId};
use ares_rules::Temper;

use super::Umpire;
use crate::harm::{remove_from_the_field, tiles_around};

impl Umpire<'_> {
    /// As often as men look round. All are judged before any is taken, so that no side gains by coming first.
    pub(super) fn take_prisoners(&mut self) {
        let scenario = self.scenario;
        let surrenders =
            [Side::Red, Side::Blue].map(|side| scenario.army(side).is_some_and(|army| army.surrenders));
        if surrenders == [false; 2] || !self.world.truth.turn.0.is_multiple_of(scenario.rules().scan_interval)
        {
            return;
        }
        let men = (0..self.world.bodies().len()).map(UnitId::new);
        let shaken = men.filter(|&man| {
            surrenders[self.world.side(man).index()]
                && self.world.body(man).is_alive()
                && self.world.body(man).aboard.is_none()
                && !self.world.drive(man).is_vehicle()
                && !self.is_steady(man)
        });
        let prisoners: Vec<(UnitId, UnitId)> =
            shaken.filter_map(|man| Some((man, self.captor(man)?))).collect();
        for (man, captor) in prisoners {
            remove_from_the_field(self.world, man);
            let event = self
                .record(man, self.command.mind(man).change_of_temper(), || Happening::surrendered(captor));
            self.rulings().prisoners.extend(event);
        }
    }

    fn is_steady(&self, man: UnitId) -> bool {
        self.command.mind(man).nerve().temper == Temper::Steady
    }

    /// The nearest steady enemy who has him in the open, unless a steady comrade is near.
    fn captor(&self, man: UnitId) -> Option<UnitId> {
        let (world, rules) = (&*self.world, self.scenario.rules());
        let (here, side) = (world.body(man).stance.tile, world.side(man));
        let steady = |radius: f32, side: Side| {
            let near = tiles_around(here, radius).filter_map(|tile| Some((tile, world.occupant(tile)?)));
            near.filter(move |&(_, other)| world.side(other) == side && self.is_steady(other))
        };
        let captors =
            steady(rules.surrender_range, side.enemy()).filter(|&(tile, _)| world.map.sees(here, tile));
        let (_, captor) = captors.min_by_key(|&(tile, _): &(Tile, UnitId)| tile.distance_squared(here))?;
        steady(rules.cut_off, side).next().is_none().then_some(captor)
    }
}
