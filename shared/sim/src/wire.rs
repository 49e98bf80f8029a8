//! Cutting wire, and mining a bridge.

use ares_command::{Happening, Hazard, Intent, Sign};
use ares_model::{Terrain, Tile, Turn, UnitId};
use serde::{Deserialize, Serialize};

use crate::{Burst, harm::Harm, ruin};

/// An engineer at work.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cutting {
    pub engineer: UnitId,
    pub tile: Tile,
    pub begun: Turn,
}

/// An engineer goes on cutting until he is through, moves, or has another intent.
pub(crate) fn cut(intents: &[(UnitId, Intent)], harm: &mut Harm, bursts: &mut Vec<Burst>) {
    let (turn, world) = (harm.world.truth.turn, &mut *harm.world);
    if !world.kits.has_engineers {
        return;
    }
    let mut cuttings = std::mem::take(&mut world.truth.cuttings);
    let wanted =
        |&(unit, ref intent): &(UnitId, Intent)| Some(world.body(unit).stance.tile.step(intent.cut?));
    cuttings.retain(|work| {
        let (body, intent) =
            (world.body(work.engineer), intents.binary_search_by_key(&work.engineer, |it| it.0));
        body.is_alive()
            && !body.stance.moving
            && intent.ok().is_none_or(|found| wanted(&intents[found]) == Some(work.tile))
    });
    for intent @ &(engineer, _) in intents {
        if let Some(tile) = wanted(intent)
            && world.traits(engineer).clear_time > 0
            && !world.body(engineer).stance.moving
            && cuttings.iter().all(|work| work.engineer != engineer)
        {
            cuttings.push(Cutting { engineer, tile, begun: turn });
        }
    }
    cuttings.retain(|&Cutting { engineer, tile, begun }| {
        let world = &mut *harm.world;
        if world.map.ground().contains(tile) && world.whole_map.ground().terrain(tile) == Terrain::Bridge {
            let is_done = world.map.ground().terrain(tile) != Terrain::Bridge
                || turn.since(begun) >= world.traits(engineer).clear_time * world.map.rules().bridge_work;
            if is_done {
                let body = &mut world.truth.bodies[engineer.index()];
                body.felt.notice(Sign::new(Hazard::Bridge, tile, body.stance.tile));
                ruin::blow(engineer, tile, None, harm, bursts);
            }
            return !is_done;
        }
        let is_wire = world.map.has_wire_on(tile);
        if is_wire && turn.since(begun) < world.traits(engineer).clear_time * world.map.rules().wire_work {
            return true;
        }
        let body = &mut world.truth.bodies[engineer.index()];
        body.felt.notice(Sign::new(Hazard::Wire, tile, body.stance.tile));
        // The gap is as wide as he takes it to be, even if another has cut its middle.
        if world.whole_map.has_wire_on(tile) && world.truth.field.gaps.insert(tile) {
            world.open_gaps();
            harm.record_effect(engineer, None, || Happening::cleared(Hazard::Wire, tile));
        }
        false
    });
    harm.world.truth.cuttings = cuttings;
}
