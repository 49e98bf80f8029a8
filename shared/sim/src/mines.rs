//! Mines. Where each lies follows from the seed, so only those that are gone are state.

use ares_command::{Happening, Hazard, Sign};
use ares_model::{Minefield, Scenario, Side, Tile, Turn, UnitId};
use ares_rules::{Lot, Luck};
use rustc_hash::FxHashMap;

use crate::{
    Burst, World,
    burst::explode,
    harm::{Blame, Harm, tiles_around},
};

/// Fields are listed by squares of this power of two tiles a side.
const SHIFT: u32 = 5;
/// An engineer finds and lifts every mine within so many tiles of where he steps.
const PROBING: f32 = 2.9;

/// One army's.
#[derive(Debug)]
pub(crate) struct Minefields {
    /// Who answers for them.
    owner: UnitId,
    luck: Luck,
    fields: Vec<Minefield>,
    by_square: FxHashMap<(i32, i32), Vec<u16>>,
}

impl Minefields {
    /// None if the army has none.
    pub fn of(side: Side, scenario: &Scenario, seed: u64) -> Option<Minefields> {
        let army = scenario.army(side).filter(|army| !army.mines.is_empty())?;
        let mut by_square = FxHashMap::<_, Vec<u16>>::default();
        for (number, field) in (0..).zip(&army.mines) {
            let span = |at: i32| (at - field.radius as i32) >> SHIFT..=(at + field.radius as i32) >> SHIFT;
            for square in span(field.tile.y).flat_map(|y| span(field.tile.x).map(move |x| (x, y))) {
                by_square.entry(square).or_default().push(number);
            }
        }
        Some(Minefields {
            owner: army.top,
            luck: Luck::new(seed, "mines"),
            fields: army.mines.clone(),
            by_square,
        })
    }

    /// The field that laid a mine on a tile.
    fn laid_on(&self, tile: Tile) -> Option<&Minefield> {
        let luck = self.luck.with(tile.x as u64).with(tile.y as u64);
        let numbers = self.by_square.get(&(tile.x >> SHIFT, tile.y >> SHIFT))?;
        numbers.iter().find_map(|&number| {
            let field = &self.fields[usize::from(number)];
            let is_laid = tile.is_within(field.radius, field.tile)
                && luck.fraction(Lot::Mine, Turn(number.into())) < field.density;
            is_laid.then_some(field)
        })
    }
}

impl World {
    /// Whether a live mine of this side's lies on a tile.
    pub fn has_mine(&self, side: Side, tile: Tile) -> bool {
        self.kits.mines[side.index()].as_ref().is_some_and(|mines| mines.laid_on(tile).is_some())
            && self.map.region(tile).is_some()
            && !self.truth.field.spent_mines.contains(&tile)
    }
}

/// For the men who have just stepped onto a tile. Engineers are first, for they look where they tread.
pub(crate) fn tread(arrivals: &[UnitId], harm: &mut Harm, bursts: &mut Vec<Burst>) {
    let kits = harm.world.kits.clone();
    let is_engineer = |unit: &&UnitId| kits.traits(**unit).clear_time > 0;
    arrivals.iter().filter(is_engineer).for_each(|&engineer| lift(engineer, harm));
    for &unit in arrivals.iter().filter(|&&unit| kits.outfit(unit).drive != ares_model::Drive::Air) {
        let (tile, enemy) = (harm.world.body(unit).stance.tile, harm.world.side(unit).enemy());
        if let Some(mines) = &kits.mines[enemy.index()]
            && harm.world.has_mine(enemy, tile)
            && let Some(Minefield { weapon, .. }) = mines.laid_on(tile)
        {
            harm.world.truth.field.spent_mines.insert(tile);
            let event = harm.record_effect(unit, None, || Happening::mined(tile));
            explode(weapon, tile, Some(Hazard::Mine), Blame { by: mines.owner, event, from: None }, harm);
            bursts.push(Burst {
                tile,
                shooter: None,
                blast: weapon.blast,
                smoke: weapon.smoke,
                light: weapon.light,
            });
        }
    }
}

/// The work holds him up as hard going would.
fn lift(engineer: UnitId, harm: &mut Harm) {
    let (here, traits) = (harm.world.body(engineer).stance.tile, *harm.world.traits(engineer));
    for tile in tiles_around(here, PROBING) {
        if harm.world.has_mine(harm.world.side(engineer).enemy(), tile) {
            harm.record_effect(engineer, None, || Happening::cleared(Hazard::Mine, tile));
            let truth = &mut harm.world.truth;
            truth.field.spent_mines.insert(tile);
            let exertion = &mut truth.exertions[engineer.index()];
            exertion.owed += traits.clear_time as f32 * traits.speed;
            let body = &mut truth.bodies[engineer.index()];
            body.can_step = false;
            body.felt.notice(Sign::new(Hazard::Mine, tile, here));
        }
    }
}
