//! When a man thinks.
//!
//! Most turns hold nothing for him to decide: he is in the middle of a step, or reloading. So he *acts* only when he
//! looks round, feels something, gets a task, or has a step or a shot to take and is ready for it. In between he
//! carries on, and only reads his mail and does the paperwork that falls due. A man *at ease* has no enemy on his mind,
//! and a look round is cause to act only if it shows him something.

use ares_model::{Turn, UnitId};

use super::{Body, moment::Moment};
use crate::{
    ranks::{Attention, Mind},
    vocabulary::Briefing,
};

/// All that is needed to pass a man over, kept apart from his mind so that this need not be read. It is derived.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alarm {
    acts_by: Turn,
    busy_at: Turn,
    look: ScanPhase,
    /// For a Grunt at ease, the one friend whom he keeps an eye on.
    at_ease_under: Option<UnitId>,
    wants_to_step: bool,
    wants_to_fire: bool,
    pub is_officer: bool,
}

/// A turn's place in the `scan-interval`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScanPhase(u32);

impl ScanPhase {
    pub fn of(turn: Turn, interval: u32) -> ScanPhase {
        ScanPhase(turn.0 % interval)
    }
}

impl Alarm {
    pub fn for_each(minds: &[Mind], briefings: &[Briefing], interval: u32) -> Vec<Alarm> {
        let looks = briefings
            .iter()
            .flat_map(Briefing::friends)
            .map(|(_, profile)| profile.next_due(Turn(0), interval));
        minds
            .iter()
            .zip(looks)
            .map(|(mind, look)| Alarm::with_look(mind, ScanPhase::of(look, interval)))
            .collect()
    }

    #[inline]
    fn with_look(mind: &Mind, look: ScanPhase) -> Alarm {
        let Attention { acts_by, busy_at, wants_to_step, is_at_ease, .. } = mind.soldier.attention;
        let (wants_to_fire, is_officer) = (mind.soldier.target.is_some(), mind.officer.is_some());
        let at_ease_under =
            mind.commander().filter(|_| is_at_ease && !is_officer && mind.contacts.is_empty());
        Alarm { acts_by, busy_at, look, at_ease_under, wants_to_step, wants_to_fire, is_officer }
    }

    /// To be called after any change to the mind.
    #[inline]
    pub fn set(&mut self, mind: &Mind) {
        *self = Alarm::with_look(mind, self.look);
    }

    #[inline]
    pub fn looks(&self, phase: ScanPhase) -> bool {
        self.look == phase
    }

    /// Whether a look round, if he took it now, could change anything.
    #[inline]
    pub fn could_see_anything(&self, unit: UnitId, moment: &Moment) -> bool {
        self.at_ease_under.is_none_or(|commander| {
            !moment.senses.scan(unit).is_empty() || !moment.body(commander).is_alive()
        })
    }

    /// Apart from a look round. Which way this goes cannot be foreseen, so it has no branch.
    #[inline]
    pub fn acts(&self, turn: Turn, body: &Body) -> bool {
        (turn >= self.acts_by)
            | (self.wants_to_step & body.can_step)
            | (self.wants_to_fire & body.can_fire)
            | body.felt.is_anything()
    }

    #[inline]
    pub fn is_busy(&self, turn: Turn) -> bool {
        turn >= self.busy_at
    }
}
