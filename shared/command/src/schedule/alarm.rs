//! Whom to wake. This is an optimisation, and never changes what a man does.
//!
//! The plain version has every man think on every turn. On most turns that changes nothing: he is in the middle of a
//! step, or reloading. So after each thought a small alarm notes all that could make the next one come out otherwise,
//! and until one of those things happens his mind is not even read. To ring too often is only slow, so an alarm may go
//! by the truth. A property test fights each battle both ways.

use ares_model::{Tile, Turn, UnitId};
use ares_rules::Pressure;

use super::{Body, moment::Moment};
use crate::{
    ranks::{self, Context, Mind},
    vocabulary::{Briefing, Intent},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Alarm {
    /// When the passing of time gives him something to do.
    rings_at: Turn,
    scan: ScanPhase,
    /// For a Grunt with nothing on his mind, the one friend whom he keeps an eye on.
    at_ease_under: Option<UnitId>,
    /// How he stood when he last thought. None if all that he waits for is to finish his step.
    posture: Option<Posture>,
    pressure: Pressure,
    wants_to_step: bool,
    wants_to_fire: bool,
    pub is_officer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Posture {
    tile: Tile,
    moving: bool,
    can_step: bool,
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
    /// One for each mind, all ringing.
    pub fn for_each(minds: &[Mind], briefings: &[Briefing], interval: u32) -> Vec<Alarm> {
        let looks = briefings
            .iter()
            .flat_map(Briefing::friends)
            .map(|(_, profile)| profile.next_due(Turn(0), interval));
        minds
            .iter()
            .zip(looks)
            .map(|(mind, look)| Alarm::ringing(mind, ScanPhase::of(look, interval)))
            .collect()
    }

    fn ringing(mind: &Mind, scan: ScanPhase) -> Alarm {
        Alarm {
            rings_at: Turn(0),
            scan,
            at_ease_under: None,
            posture: None,
            pressure: Pressure::Free,
            wants_to_step: false,
            wants_to_fire: false,
            is_officer: mind.officer.is_some(),
        }
    }

    /// Has him think on the next turn. To be called after any change to a mind that he did not make himself.
    pub fn ring(&mut self, mind: &Mind) {
        *self = Alarm::ringing(mind, self.scan);
    }

    /// To be called when he has thought.
    #[inline]
    pub fn set(&mut self, mind: &Mind, intent: &Intent, cx: &Context) {
        let knows_of_nobody = mind.contacts.is_empty();
        let is_at_ease =
            knows_of_nobody && mind.soldier.is_calm() && mind.officer.is_none() && cx.table.is_none();
        let is_on_his_way = knows_of_nobody && intent.step.is_some() && !mind.soldier.has_a_mark();
        let posture = Posture { tile: cx.tile(), moving: cx.body.stance.moving, can_step: cx.body.can_step };
        *self = Alarm {
            rings_at: ranks::next_timer(mind, intent, cx),
            scan: self.scan,
            at_ease_under: if is_at_ease { mind.commander() } else { None },
            posture: if is_on_his_way { None } else { Some(posture) },
            pressure: cx.body.pressure,
            wants_to_step: intent.step.is_some(),
            wants_to_fire: intent.fires(),
            is_officer: mind.officer.is_some(),
        };
    }

    #[inline]
    pub fn looks(&self, phase: ScanPhase) -> bool {
        self.scan == phase
    }

    /// Whether a look round, if he took it now, could change anything.
    #[inline]
    pub fn could_see_anything(&self, unit: UnitId, moment: &Moment) -> bool {
        self.at_ease_under.is_none_or(|commander| {
            !moment.senses.scan(unit).is_empty() || !moment.body(commander).is_alive()
        })
    }

    /// Apart from a look round or a letter. Branch-free, because the outcome is unpredictable.
    #[inline]
    pub fn rings(&self, turn: Turn, body: &Body) -> bool {
        let has_changed = |then: Posture| {
            (then.tile != body.stance.tile)
                | (then.moving != body.stance.moving)
                | (then.can_step != body.can_step)
        };
        (turn >= self.rings_at)
            | (self.wants_to_step & body.can_step)
            | (self.wants_to_fire & body.can_fire)
            | self.posture.is_some_and(has_changed)
            | (self.pressure != body.pressure)
            | body.felt.is_anything()
    }
}
