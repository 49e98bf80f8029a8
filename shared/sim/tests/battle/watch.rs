//! Fights a battle while checking what must always hold, and keeps what happened.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use ares_command::{Event, EventId, Happening, Method, Motive};
use ares_model::{Direction, Scenario, Tile, UnitId};
use ares_sim::{Battle, UnitView};

pub struct Watched {
    pub battle: Battle,
    pub events: Vec<Event>,
    /// Each unit's tile on each turn from 0.
    tracks: Vec<Vec<Tile>>,
    ids: BTreeSet<EventId>,
}

pub fn watch(scenario: Arc<Scenario>, seed: u64, turns: u32) -> Watched {
    let mut battle = Battle::new(scenario, seed);
    battle.log_events(true);
    let tracks = battle.units().map(|unit| vec![unit.stance().tile]).collect();
    let mut watched = Watched { battle, events: Vec::new(), tracks, ids: BTreeSet::new() };
    watched.go_on(turns);
    watched
}

impl Watched {
    pub fn go_on(&mut self, turns: u32) {
        for _ in 0..turns {
            if self.battle.outcome().is_none() {
                self.battle.step();
                self.check_steps();
                self.check_events();
            }
        }
    }

    fn check_steps(&mut self) {
        let (battle, mut taken) = (&self.battle, BTreeMap::new());
        for (unit, track) in battle.units().zip(&mut self.tracks) {
            let (from, to, turn) = (track[track.len() - 1], unit.stance().tile, battle.turn());
            let has_just_come = unit.arrival().is_some_and(|arrival| arrival.turn() == turn);
            let is_his = |event: &&Event| event.unit == unit.id();
            let has_ridden = unit.aboard().is_some()
                || battle.events().iter().filter(is_his).any(|it| {
                    matches!(
                        it.what,
                        Happening::Alighted { .. } | Happening::Killed { .. } | Happening::Boarded { .. }
                    ) && !unit.start().outfit.drive.is_vehicle()
                        && battle.scenario().units().iter().any(|it| it.traits.seats > 0)
                });
            if let Some(step) = Direction::between(from, to).filter(|_| !has_just_come && !has_ridden) {
                // A bridge may have gone from under him since he stepped.
                let maps = [battle.world().map(), battle.world().first_map()];
                let has_other_rules =
                    battle.events().iter().any(|it| matches!(it.what, Happening::Set { .. }));
                assert!(
                    from.step(step) == to
                        && (has_other_rules
                            || maps
                                .iter()
                                .any(|map| map.driven(unit.start().outfit.drive).exits(from).has(step))),
                    "{from} to {to} on turn {turn}"
                );
                let is_changing = !battle.earlier_scenarios().is_empty();
                assert!(
                    (unit.start().traits.speed > 0.0 || is_changing)
                        && unit.died().is_none_or(|died| died == turn)
                );
            }
            assert!(
                !unit.is_alive() || unit.aboard().is_some() || taken.insert(to, unit.id()).is_none(),
                "two men on {to} on turn {turn}"
            );
            assert!(
                unit.commander()
                    .is_none_or(|officer| !unit.is_alive() || battle.unit(officer).rank() > unit.rank())
            );
            track.push(to);
        }
    }

    fn check_events(&mut self) {
        for event in self.battle.events() {
            assert!(
                event.causes.iter().all(|cause| self.ids.contains(cause)),
                "a cause of {event:?} is not an earlier event"
            );
            assert!(!event.causes.is_empty() || may_have_no_cause(event), "{event:?} has no cause");
            assert!(self.ids.insert(event.id), "{event:?} has the id of another");
            self.events.push(event.clone());
        }
    }

    pub fn id(&self, id: &str) -> UnitId {
        self.battle.scenario().find_unit(id).unwrap()
    }

    pub fn unit(&self, id: &str) -> UnitView<'_> {
        self.battle.unit(self.id(id))
    }

    /// The tracks of a Captain and of the Grunts named after him.
    pub fn squad_tracks(&self, captain: &str) -> Vec<&[Tile]> {
        let is_his = |id: &str| id.split('-').next() == Some(captain);
        self.battle
            .units()
            .filter(|unit| is_his(&unit.start().id))
            .map(|unit| &self.tracks[unit.id().index()][..])
            .collect()
    }

    pub fn squad_tiles(&self, captain: &str) -> Vec<Tile> {
        self.squad_tracks(captain).iter().map(|track| track[track.len() - 1]).collect()
    }

    /// The turns of one unit's events of some kind.
    pub fn turns(&self, id: &str, is_wanted: impl Fn(&Happening) -> bool) -> Vec<u32> {
        let unit = self.id(id);
        self.events
            .iter()
            .filter(|event| event.unit == unit && is_wanted(&event.what))
            .map(|event| event.turn.0)
            .collect()
    }

    pub fn count(&self, is_wanted: impl Fn(&Happening) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(&event.what)).count()
    }

    /// What an officer chose, in order, with keeping to a choice left out.
    pub fn choices(&self, id: &str) -> Vec<&str> {
        let his = self.events.iter().filter(|event| event.unit == self.id(id));
        let mut choices: Vec<&str> = his
            .filter_map(|event| {
                if let Happening::Decided { chosen, .. } = &event.what { Some(chosen.as_str()) } else { None }
            })
            .collect();
        choices.dedup();
        choices
    }
}

/// What a man does needs a cause, unless it comes of the scenario, his army's goal or the user.
fn may_have_no_cause(event: &Event) -> bool {
    match &event.what {
        Happening::Ordered { .. } | Happening::Felt { .. } | Happening::Promoted { .. } => false,
        Happening::Received { from, .. } => *from == event.unit,
        Happening::Undertook { motive, .. } => matches!(motive, Motive::Scenario | Motive::Objectives),
        Happening::Decided { reasoning, .. } => match reasoning.method {
            Method::Odds { .. } => false,
            Method::Search { enemies, unplaced, .. } => enemies == unplaced,
            _ => true,
        },
        _ => true,
    }
}

/// A test of whether a [`Happening`] is of one kind, perhaps with certain fields.
#[macro_export]
macro_rules! is {
    ($kind:ident $(, $field:ident: $value:pat)*) => {
        |what: &ares_command::Happening| matches!(what, ares_command::Happening::$kind { $($field: $value,)* .. })
    };
}
