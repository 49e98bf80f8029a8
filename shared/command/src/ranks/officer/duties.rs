//! Which of the orders that an officer has is the one to carry out.

use ares_model::{AuthoredOrder, Cue, OrderKind, Tile, Turn, UnitId, Until};
use serde::{Deserialize, Serialize};

use crate::{
    appraisal::Viewpoint,
    belief::{Groups, Troops},
    ranks::Context,
    vocabulary::{EventId, Motive, Order, Script},
};

/// An enemy within this many times his troops' reach of any of them is `contact`.
const CONTACT_REACHES: f32 = 1.5;

/// An order stands above those from the sources after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Source {
    Outside,
    Author,
    Commander,
    Own,
}

/// An order, and how far he has got with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Duty {
    pub source: Source,
    pub order: Order,
    pub cause: Option<EventId>,
    /// Whether he has made a plan for it.
    pub is_begun: bool,
    /// The order's points that lie behind him.
    pub passed: usize,
    /// For `defend`, whether he is in place.
    pub is_done: bool,
    pub has_failed: bool,
    /// Where he first set out from, to which a patrol comes back.
    pub origin: Option<Tile>,
}

impl Duty {
    pub fn new(source: Source, order: Order, cause: Option<EventId>) -> Duty {
        Duty {
            source,
            order,
            cause,
            is_begun: false,
            passed: 0,
            is_done: false,
            has_failed: false,
            origin: None,
        }
    }

    pub fn points_ahead(&self) -> &[Tile] {
        &self.order.points[self.passed..]
    }

    /// Whether he may leave it for a while on his own account.
    pub fn is_loose(&self) -> bool {
        matches!(self.source, Source::Commander | Source::Own)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Duties {
    outside: Option<Duty>,
    authored: Option<Duty>,
    /// Authored orders that have ended.
    authored_ended: usize,
    /// Points of the next one that his predecessor has passed.
    passed_before: usize,
    /// Whether the next of them is still to begin.
    pub is_biding: bool,
    received: Option<Duty>,
    pub own: Option<Duty>,
    has_changed: bool,
}

impl Duties {
    /// Takes the author's orders up where his predecessor was last known to be with them.
    pub fn inherited(script: Script) -> Duties {
        Duties { authored_ended: script.ended, passed_before: script.passed, ..Duties::default() }
    }

    pub fn is_sound(&self, orders: &[AuthoredOrder]) -> bool {
        let mut duties = [&self.outside, &self.authored, &self.received, &self.own].into_iter().flatten();
        duties.all(|duty| duty.passed <= duty.order.points.len())
            && (self.authored.is_none() || self.authored_ended < orders.len())
    }

    pub fn script(&self) -> Script {
        Script { ended: self.authored_ended, passed: self.authored.as_ref().map_or(0, |duty| duty.passed) }
    }

    /// Whether any of the author's orders is still to begin or end, which it may on any turn.
    pub fn has_script(&self, orders: &[AuthoredOrder]) -> bool {
        self.authored_ended < orders.len()
    }

    pub fn current(&self) -> Option<&Duty> {
        let received = self.received.as_ref().filter(|duty| duty.order.sector.is_empty());
        let lesser = if self.is_biding { None } else { received.or(self.own.as_ref()) };
        self.outside.as_ref().or(self.authored.as_ref()).or(lesser)
    }

    pub fn current_mut(&mut self) -> Option<&mut Duty> {
        let received = self.received.as_mut().filter(|duty| duty.order.sector.is_empty());
        let lesser = if self.is_biding { None } else { received.or(self.own.as_mut()) };
        self.outside.as_mut().or(self.authored.as_mut()).or(lesser)
    }

    /// His commander's order, if it only gives him a sector and leaves the rest to him.
    pub fn sector(&self) -> Option<&Duty> {
        self.received.as_ref().filter(|duty| !duty.order.sector.is_empty())
    }

    /// What the author or his commander wants of him, whatever a person has him do.
    pub fn assigned(&self) -> Option<&Duty> {
        self.authored.as_ref().or(self.received.as_ref())
    }

    pub fn is_directed(&self) -> bool {
        self.outside.is_some()
    }

    /// Whether nobody has told him what to do.
    pub fn is_free(&self) -> bool {
        !self.is_biding && self.current().is_none_or(|duty| duty.source == Source::Own)
    }

    pub fn receive(&mut self, order: Order, cause: EventId) {
        self.received = Some(Duty::new(Source::Commander, order, Some(cause)));
        self.has_changed |=
            self.sector().is_some() || self.current().is_some_and(|duty| duty.source == Source::Commander);
    }

    pub fn direct(&mut self, order: Option<(Order, EventId)>) {
        self.outside = order.map(|(order, cause)| Duty::new(Source::Outside, order, Some(cause)));
        self.resume();
    }

    /// Has him take up afresh whichever duty now comes first.
    fn resume(&mut self) {
        self.has_changed = true;
        if let Some(duty) = self.current_mut() {
            duty.is_begun = false;
            duty.is_done = false;
        }
    }

    /// Steps through his authored orders, and says whether his duty has changed.
    pub fn update(
        &mut self,
        orders: &[AuthoredOrder],
        has_contact: impl FnOnce() -> bool,
        cx: &mut Context,
    ) -> bool {
        let signals = cx.signals;
        let seen = |trigger| signals.iter().find(|signal| signal.trigger == trigger);
        let called_off_by = |order: &AuthoredOrder| {
            if let Some(Until::Trigger(end)) = order.until { seen(end) } else { None }
        };
        // A signal also calls off an order that has yet to begin.
        let mut signal = orders.get(self.authored_ended).and_then(called_off_by);
        if signal.is_some()
            || self
                .authored
                .as_ref()
                .is_some_and(|duty| has_ended(&orders[self.authored_ended], duty, has_contact, cx.turn))
        {
            self.authored = None;
            self.authored_ended += 1;
            self.is_biding = false;
            if self.outside.is_none() {
                self.resume();
            }
        }
        let next = if self.authored.is_none() { orders.get(self.authored_ended) } else { None };
        let is_cued = |cue: Cue| seen(cue.trigger).is_some_and(|signal| cx.turn >= signal.turn + cue.delay);
        self.is_biding = next.is_some_and(|order| {
            cx.turn < order.at_turn || !order.after.is_none_or(is_cued) || called_off_by(order).is_some()
        });
        if let Some(next) = next
            && !self.is_biding
        {
            signal = next.after.and_then(|cue| seen(cue.trigger)).or(signal);
            let tile = if next.kind == OrderKind::Hold { cx.tile() } else { next.tile };
            let order = Order::new(next.kind, tile).by_way_of(next.points.clone()).facing(next.facing);
            let order = Order { fire_within: next.fire_within, ..order };
            let cause = cx.record_undertaking(Motive::Scenario, &order, signal.map(|signal| signal.cause));
            let passed = std::mem::take(&mut self.passed_before).min(next.points.len());
            self.authored = Some(Duty { passed, ..Duty::new(Source::Author, order, Some(cause)) });
            self.has_changed = true;
        }
        std::mem::take(&mut self.has_changed)
    }
}

fn has_ended(order: &AuthoredOrder, duty: &Duty, has_contact: impl FnOnce() -> bool, turn: Turn) -> bool {
    let is_a_shoot = matches!(order.kind, OrderKind::Bombard | OrderKind::Smoke) && order.until.is_none();
    duty.is_done
        && (matches!(order.kind, OrderKind::Move | OrderKind::Attack | OrderKind::Demolish) || is_a_shoot)
        || match order.until {
            Some(Until::Turn(until)) => turn >= until,
            Some(Until::Contact) => has_contact(),
            _ => false,
        }
}

/// Whether he knows of an enemy nearby. What his own men report is contact however far they can see.
pub(crate) fn has_contact(me: UnitId, groups: &Groups, troops: &Troops, view: &Viewpoint) -> bool {
    let is_near = |tile: Tile| {
        let mut own = troops.living().map(|troop| troop.tile).chain([view.stance.tile]);
        own.any(|own| own.is_within(CONTACT_REACHES * view.kit.reach(), tile))
    };
    let is_his_own = |via: UnitId| via == me || troops.living().any(|troop| troop.leader == via);
    groups.there().any(|group| !group.is_rumour() && (is_near(group.tile()) || is_his_own(group.via)))
}
