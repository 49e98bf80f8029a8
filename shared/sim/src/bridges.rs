//! Bridges that are blown, and who sees that they are down.

use ares_command::{EventId, Happening, Hazard, Observer, Sign};
use ares_model::{Drive, Tile, UnitId};
use ares_rules::Sector;

use crate::{
    Burst, World,
    harm::{Blame, Harm},
};

/// A man is told of what he sees by its place from him, which goes up to so many tiles.
const FURTHEST: f32 = 120.0;
/// Within so many steps he need not face it.
const UNDERFOOT: i32 = 2;
/// How large the explosion is drawn, in tiles.
const BLAST: f32 = 3.0;

/// Whoever stands on it dies.
pub(crate) fn blow(
    by: UnitId,
    charge: Tile,
    cause: Option<EventId>,
    harm: &mut Harm,
    bursts: &mut Vec<Burst>,
) {
    let span = harm.world.map.ground().span(charge);
    let Some(&first) = span.first() else { return };
    let event = harm.record_effect(by, cause, || Happening::cleared(Hazard::Bridge, charge));
    for &tile in &span {
        if let Some(unit) = harm.world.occupant(tile).filter(|&unit| harm.world.drive(unit) != Drive::Air) {
            harm.wound(unit, f32::INFINITY, Blame { by, event, from: None });
        }
    }
    harm.world.truth.field.blown.insert(first);
    harm.world.open_gaps();
    bursts.push(Burst {
        tile: span[span.len() / 2],
        shooter: Some(by),
        blast: BLAST,
        smoke: 0.0,
        light: 0.0,
    });
}

impl World {
    /// The first tile of each bridge that is down.
    pub fn blown_bridges(&self) -> impl ExactSizeIterator<Item = Tile> {
        self.truth.field.blown.iter().copied()
    }

    /// Has those who look round on this turn notice one of them that they see, each in turn.
    pub(crate) fn show_blown_bridges(&mut self, observers: &[Observer]) {
        let spans: Vec<Vec<Tile>> =
            self.blown_bridges().map(|tile| self.whole_map.ground().span(tile)).collect();
        let look = (self.truth.turn.0 / self.map.rules().scan_interval) as usize;
        for &Observer { unit, .. } in observers.iter().filter(|_| !spans.is_empty()) {
            let (stance, sight) = (self.body(unit).stance, self.traits(unit).sight.min(FURTHEST));
            let in_view = |span: &Vec<Tile>| {
                let tile = *span.iter().min_by_key(|tile| tile.distance_squared(stance.tile))?;
                let sees = || {
                    Sector::of_view(&stance, self.traits(unit)).contains(tile)
                        && self.map.sees(stance.tile, tile)
                        && !self.veils_place(unit, tile)
                };
                (tile.steps_to(stance.tile) <= UNDERFOOT || tile.is_within(sight, stance.tile) && sees())
                    .then_some(tile)
            };
            let seen: Vec<Tile> = spans.iter().filter_map(in_view).collect();
            if !seen.is_empty() {
                self.truth.bodies[unit.index()].felt.notice(Sign::new(
                    Hazard::Bridge,
                    seen[look % seen.len()],
                    stance.tile,
                ));
            }
        }
    }
}
