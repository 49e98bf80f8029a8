//! Bridges that are blown and walls that are razed, and who sees that they are down.

use ares_command::{EventId, Happening, Hazard, Observer, Sign};
use ares_model::{Drive, Tile, UnitId, limits};
use ares_rules::Sector;

use crate::{
    Burst, World,
    harm::{Blame, Harm},
};

/// A man is told of what he sees by its place from him, which goes up to so many tiles.
const FURTHEST: f32 = 110.0;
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

/// Brings down the wall or building on a tile, if there is one.
pub(crate) fn raze(by: UnitId, tile: Tile, cause: EventId, harm: &mut Harm) {
    let Some(wall) = harm.world.map.wall_on(tile) else { return };
    if harm.world.truth.field.razed.len() < limits::RAZED && harm.world.truth.field.razed.insert(wall.tile) {
        harm.world.open_gaps();
        harm.record_effect(by, Some(cause), || Happening::cleared(Hazard::Rubble, wall.tile));
    }
}

impl World {
    /// The first tile of each wall or building that is down.
    pub fn razed(&self) -> impl ExactSizeIterator<Item = Tile> {
        self.truth.field.razed.iter().copied()
    }

    /// The first tile of each bridge that is down.
    pub fn blown_bridges(&self) -> impl ExactSizeIterator<Item = Tile> {
        self.truth.field.blown.iter().copied()
    }

    /// Each observer notices one blown bridge or ruin that he sees, taking them in rotation.
    pub(crate) fn show_ruins(&mut self, observers: &[Observer]) {
        let bridges =
            self.blown_bridges().map(|tile| (Hazard::Bridge, tile, self.whole_map.ground().span(tile)));
        let heaps = |first| self.whole_map.razed_with(first).flat_map(|it| it.footprint()).collect();
        let spans: Vec<(Hazard, Tile, Vec<Tile>)> =
            bridges.chain(self.razed().map(|tile| (Hazard::Rubble, tile, heaps(tile)))).collect();
        let reach = |(_, first, span): &(Hazard, Tile, Vec<Tile>)| {
            span.iter().map(|tile| tile.steps_to(*first)).max()
        };
        let widest = spans.iter().filter_map(reach).max().unwrap_or(0);
        let look = (self.truth.turn.0 / self.map.rules().scan_interval) as usize;
        for &Observer { unit, .. } in observers.iter().filter(|_| !spans.is_empty()) {
            let (stance, sight) = (self.body(unit).stance, self.traits(unit).sight.min(FURTHEST));
            let in_view = |(what, first, span): &(Hazard, Tile, Vec<Tile>)| {
                if first.steps_to(stance.tile) > widest + (sight as i32).max(UNDERFOOT) {
                    return None;
                }
                let tile = *span.iter().min_by_key(|tile| tile.distance_squared(stance.tile))?;
                let sees = || {
                    Sector::of_view(&stance, self.traits(unit)).contains(tile)
                        && self.map.sees(stance.tile, tile)
                        && !self.veils_place(unit, tile)
                };
                (tile.steps_to(stance.tile) <= UNDERFOOT || tile.is_within(sight, stance.tile) && sees())
                    .then(|| {
                        Sign::new(*what, if *what == Hazard::Bridge { tile } else { *first }, stance.tile)
                    })
            };
            let seen: Vec<Sign> = spans.iter().filter_map(in_view).collect();
            if !seen.is_empty() {
                self.truth.bodies[unit.index()].felt.notice(seen[look % seen.len()]);
            }
        }
    }
}
