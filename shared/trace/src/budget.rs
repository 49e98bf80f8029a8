//! How much memory a history may take, and how much its parts do.
//!
//! The sizes are estimates that err on the large side. `tests/memory.rs` holds them against the allocator's count.

use ares_command::{Body, Counter, Event, Happening, Intent, Letter, Mind, Ply, Prospect};
use ares_model::Tile;
use ares_sim::{Battle, Hole, UnitView};

/// The memory that a [`History`](crate::History) may keep, beside the battle itself and one that is being replayed.
///
/// The state that the history starts from is always kept, even if that alone is more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(usize);

impl Budget {
    pub const fn megabytes(megabytes: usize) -> Budget {
        Budget(megabytes.saturating_mul(1_000_000))
    }

    pub const fn bytes(self) -> usize {
        self.0
    }
}

impl Default for Budget {
    fn default() -> Budget {
        Budget::megabytes(512)
    }
}

/// What the allocator and a collection add to each thing that they hold.
const OVERHEAD: usize = 32;

/// The bytes of a clone.
pub(crate) fn size_of_battle(battle: &Battle) -> usize {
    /// For the tables of who stands where.
    const A_TILE: usize = 5;
    /// A report or a digest holds a few contacts.
    const A_LETTER: usize = size_of::<Letter>() + 200;
    let ground = battle.scenario().ground();
    size_of::<Battle>()
        + ground.width() as usize * ground.height() as usize * A_TILE
        + battle.command().letters().count() * A_LETTER
        + size_of_val(battle.command().rulings())
        + battle.world().holes().len() * (size_of::<Hole>() + OVERHEAD)
        + size_of_val(battle.world().shells())
        + 3 * size_of_val(battle.world().clouds())
        + battle.units().map(size_of_unit).sum::<usize>()
}

fn size_of_unit(unit: UnitView) -> usize {
    /// What a battle keeps of him in private: his exertion, his place in its indexes, and room to work in.
    const UNSEEN: usize = 200;
    const AN_OFFICER: usize = 1500;
    let mind = unit.mind();
    let routes = mind.plan().into_iter().flat_map(|plan| plan.routes());
    size_of::<(Mind, Body, Intent)>()
        + UNSEEN
        + usize::from(mind.rank().is_officer()) * AN_OFFICER
        + size_of_val(mind.contacts())
        + size_of_val(mind.findings())
        // An officer has a tally for each group, and for some that he has lost track of.
        + 2 * size_of_val(mind.groups())
        + size_of_val(mind.troops())
        + routes.map(|route| 2 * size_of_val(route.tiles())).sum::<usize>()
}

/// The bytes of a copy of these events.
pub(crate) fn size_of_events(events: &[Event]) -> usize {
    let size = |event: &Event| {
        let reasons = match &event.what {
            Happening::Decided { options, reasoning, .. } => {
                size_of_val(&options[..])
                    + 4 * size_of_val(&**reasoning)
                    + reasoning.prospects.iter().map(size_of_prospect).sum::<usize>()
            }
            Happening::Instructed { note: Some(note), .. } => OVERHEAD + note.text().len(),
            _ => 0,
        };
        size_of::<Event>() + OVERHEAD + size_of_val(&event.causes[..]) + reasons
    };
    4 * OVERHEAD + events.iter().map(size).sum::<usize>()
}

fn size_of_prospect(prospect: &Prospect) -> usize {
    let route = |route: &Vec<Tile>| 2 * OVERHEAD + size_of_val(&route[..]);
    let ply = |ply: &Ply| {
        size_of::<Ply>()
            + 2 * OVERHEAD
            + ply.pieces.iter().map(Vec::len).sum::<usize>() * size_of::<Counter>()
    };
    size_of::<Prospect>()
        + OVERHEAD
        + prospect.routes.iter().map(route).sum::<usize>()
        + prospect.line.iter().map(ply).sum::<usize>()
}
