//! All that there is to know in one turn, of which each mind gets its own part.

use ares_model::{Turn, UnitId};

use super::{
    network::Person,
    senses::{Body, OneMan, Senses},
};
use crate::{
    ranks::{Context, Outbox, Outside},
    vocabulary::{Briefing, Office, Signal},
};

#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub turn: Turn,
    pub scan_interval: u32,
    pub briefings: &'a [Briefing],
    pub senses: &'a dyn Senses,
    pub bodies: &'a [Body],
    pub signals: &'a [Signal],
    pub person: Person,
    pub delegated: &'a [Office],
    /// By side.
    pub outside: [Outside<'a>; 2],
}

/// That of the army which a unit is in.
#[inline]
pub(super) fn briefing_of(unit: UnitId, briefings: &[Briefing]) -> &Briefing {
    &briefings[usize::from(!briefings[0].is_friend(unit))]
}

impl<'a> Moment<'a> {
    #[inline]
    pub fn body(&self, unit: UnitId) -> &'a Body {
        &self.bodies[unit.index()]
    }

    #[inline]
    pub fn briefing(&self, unit: UnitId) -> &'a Briefing {
        briefing_of(unit, self.briefings)
    }

    #[inline]
    pub fn senses_of(&self, unit: UnitId) -> OneMan<'a> {
        OneMan { unit, body: self.body(unit).as_felt(), senses: self.senses, bodies: self.bodies }
    }

    #[inline(always)]
    pub fn context<'b>(&'b self, man: &'b OneMan, outbox: &'b mut Outbox) -> Context<'b> {
        let mut cx = Context::new(self.turn, man.unit, &man.body, man, self.briefing(man.unit), outbox);
        cx.signals = self.signals;
        cx.is_played = self.person.plays == Some(man.unit);
        cx.steering = self.person.hand.filter(|hand| hand.unit == man.unit).map(|hand| hand.steering);
        cx
    }
}
