//! When triggers fire, and what they do.

use std::sync::Arc;

use ares_command::{EventId, Happening, Signal};
use ares_model::{Condition, Cue, Effect, Gate, Scenario, Setting, Side, TriggerId, UnitId};

use super::{Umpire, state::Firing};

/// Why a condition holds: whose doing it is, and by which event.
#[derive(Clone, Copy, Default)]
struct Proof {
    unit: Option<UnitId>,
    event: Option<EventId>,
}

impl Proof {
    fn by(event: Option<EventId>) -> Proof {
        Proof { unit: event.map(EventId::unit), event }
    }

    fn of(unit: UnitId) -> Proof {
        Proof { unit: Some(unit), event: None }
    }
}

impl Umpire<'_> {
    /// Says whether any has fired.
    pub(super) fn fire_triggers(&mut self) -> bool {
        let mut has_fired = false;
        for (id, trigger) in (0..).map(TriggerId::new).zip(&self.scenario.mission().triggers) {
            if self.world.truth.rulings.firing(id).is_none()
                && trigger.conditions.iter().all(|&it| self.proof(it).is_some())
            {
                self.fire(id);
                has_fired = true;
            }
        }
        has_fired
    }

    /// If a cue's time has come, the event of its trigger.
    pub(super) fn cued(&self, cue: Cue) -> Option<Option<EventId>> {
        let firing = self.world.truth.rulings.firing(cue.trigger)?;
        (self.world.truth.turn >= firing.turn + cue.delay).then_some(firing.event)
    }

    fn proof(&self, condition: Condition) -> Option<Proof> {
        let (world, rulings) = (&*self.world, &self.world.truth.rulings);
        let sides = |only: Option<Side>| {
            Side::ALL.iter().copied().filter(move |&side| only.is_none_or(|only| only == side))
        };
        match condition {
            Condition::Turn(turn) => (world.truth.turn >= turn).then(Proof::default),
            Condition::Taken(objective, side) => {
                let flag = rulings.flags[objective.index()];
                (flag.taken.is_some() && sides(side).any(|side| flag.holder == Some(side)))
                    .then(|| Proof::by(flag.taken))
            }
            Condition::Enters(place, side) => {
                let place = &self.scenario.mission().places[place];
                let inside = world.seniors_within(place.tile, place.radius);
                sides(side).find_map(|side| inside[side.index()]).map(Proof::of)
            }
            Condition::Dead(unit) => world.ending(unit).map(|event| Proof::by(Some(event))),
            Condition::Losses(share, side) => sides(side)
                .find(|&side| world.has_lost(side, share))
                .map(|side| Proof::of(self.spokesman(Some(side)))),
            Condition::Contact(side) => rulings.account(side).contact.map(Proof::of),
            Condition::After(cue) => self.cued(cue).map(Proof::by),
            _ => None,
        }
    }

    fn fire(&mut self, id: TriggerId) {
        let (scenario, turn) = (self.scenario, self.world.truth.turn);
        let trigger = scenario.mission().trigger(id);
        let proofs: Vec<Proof> =
            trigger.conditions.iter().filter_map(|&condition| self.proof(condition)).collect();
        let unit = proofs.iter().find_map(|proof| proof.unit).unwrap_or(self.spokesman(None));
        let event = self.record(unit, proofs.iter().filter_map(|proof| proof.event), || {
            Happening::triggered(id, scenario)
        });
        let firings = &mut self.rulings().firings;
        firings.insert(
            firings.partition_point(|firing| firing.trigger < id),
            Firing { trigger: id, turn, event },
        );
        if let Some(event) = event.filter(|_| self.world.kits.agenda.signals.contains(&id)) {
            self.command.signal(Signal::new(id, event));
        }
        for effect in &trigger.effects {
            match *effect {
                Effect::Say(ref text, side) => {
                    _ = self.record(self.spokesman(side), event, || Happening::said(text.clone(), side))
                }
                Effect::Points(points, side) => {
                    self.rulings().account_mut(side).points += points;
                    self.record(self.spokesman(Some(side)), event, || Happening::scored(side, points));
                }
                Effect::Set(ref setting) => self.settings.push((setting.clone(), event)),
                Effect::Win(side) => self.rulings().account_mut(side).has_won = true,
                _ => {}
            }
        }
        self.open(Gate::Trigger(id), event);
    }

    /// Each is valid by itself, but may not be with the others. They are then made in turn, each if it can be.
    pub(super) fn make_settings(&mut self) -> Option<Arc<Scenario>> {
        let settings = std::mem::take(&mut self.settings);
        let all = settings.iter().map(|(setting, _)| setting);
        let mut changed = (settings.len() > 1).then(|| with_settings(self.scenario, all)).flatten();
        let are_all_made = changed.is_some();
        for (setting, cause) in &settings {
            let in_turn = || with_settings(changed.as_deref().unwrap_or(self.scenario), [setting]);
            let next = if are_all_made { changed.clone() } else { in_turn() };
            self.rulings().settings += 1;
            self.record(cause.map_or(UnitId::new(0), EventId::unit), *cause, || {
                Happening::set(setting, next.is_some())
            });
            changed = next.or(changed);
        }
        changed
    }
}

fn with_settings<'a>(
    scenario: &Scenario,
    settings: impl IntoIterator<Item = &'a Setting>,
) -> Option<Arc<Scenario>> {
    let mut source = scenario.source().clone();
    settings.into_iter().try_for_each(|setting| source.apply(None, setting)).ok()?;
    source.compile().into_game().ok()?.scenario(None).ok()
}
