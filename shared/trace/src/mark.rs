//! The moments of a battle that a timeline shows.

use ares_command::{Event, EventId, Happening};
use ares_sim::Battle;

use crate::pattern::is_retreat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MarkKind {
    FirstContact,
    Retreat,
    OfficerKilled,
    Promotion,
    ObjectiveTaken,
    Trigger,
    Arrival,
}

/// An event that matters to the whole battle. A unit has only a few, so they are never forgotten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    pub kind: MarkKind,
    /// It names the turn and the unit.
    pub event: EventId,
}

impl Mark {
    /// Those of the turn that has just been fought.
    pub(crate) fn of_turn(battle: &Battle) -> impl Iterator<Item = Mark> {
        let mut is_first_contact = battle.first_contact() == Some(battle.turn());
        battle.events().iter().filter_map(move |event: &Event| {
            let kind = match event.what {
                Happening::Sighted { .. } if std::mem::take(&mut is_first_contact) => MarkKind::FirstContact,
                Happening::Killed { .. } if battle.unit(event.unit).rank().is_officer() => {
                    MarkKind::OfficerKilled
                }
                Happening::Promoted { .. } => MarkKind::Promotion,
                Happening::Taken { .. } => MarkKind::ObjectiveTaken,
                Happening::Triggered { .. } => MarkKind::Trigger,
                Happening::Arrived { .. } => MarkKind::Arrival,
                _ if is_retreat(&event.what) => MarkKind::Retreat,
                _ => return None,
            };
            Some(Mark { kind, event: event.id })
        })
    }
}
