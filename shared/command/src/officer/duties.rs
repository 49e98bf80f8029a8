//! Which of the orders that an officer has is the one to carry out.

use ares_model::{AuthoredOrder, OrderKind, Tile, Until};
use serde::{Deserialize, Serialize};

use crate::{
    EventId, Motive, Order,
    belief::{Groups, Troops},
    context::Context,
};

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
#[derive(Clone, Debug, Serialize, Deserialize)]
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
}

impl Duty {
    pub fn new(source: Source, order: Order, cause: Option<EventId>) -> Duty {
        Duty { source, order, cause, is_begun: false, passed: 0, is_done: false, has_failed: false }
    }

    pub fn points_ahead(&self) -> &[Tile] {
        &self.order.points[self.passed..]
    }

    /// Whether he may leave it for a while on his own account.
    pub fn is_loose(&self) -> bool {
        matches!(self.source, Source::Commander | Source::Own)
    }
}

/// How far an office has got with the orders that the author gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Script {
    ended: usize,
    passed: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
        let lesser = self.received.as_ref().or(self.own.as_ref()).filter(|_| !self.is_biding);
        self.outside.as_ref().or(self.authored.as_ref()).or(lesser)
    }

    pub fn current_mut(&mut self) -> Option<&mut Duty> {
        let lesser = self.received.as_mut().or(self.own.as_mut()).filter(|_| !self.is_biding);
        self.outside.as_mut().or(self.authored.as_mut()).or(lesser)
    }

    /// Whether nobody has told him what to do.
    pub fn is_free(&self) -> bool {
        !self.is_biding && self.current().is_none_or(|duty| duty.source == Source::Own)
    }

    pub fn receive(&mut self, order: Order, cause: EventId) {
        self.received = Some(Duty::new(Source::Commander, order, Some(cause)));
        self.has_changed |= self.current().is_some_and(|duty| duty.source == Source::Commander);
    }

    pub fn direct(&mut self, order: Option<(Order, EventId)>) {
        self.outside = order.map(|(order, cause)| Duty::new(Source::Outside, order, Some(cause)));
        self.resume();
    }

    /// Has him take up afresh whichever duty now comes first.
    fn resume(&mut self) {
        self.has_changed = true;
        if let Some(duty) = self.current_mut() {
            (duty.is_begun, duty.is_done) = (false, false);
        }
    }

    /// Steps through his authored orders, and says whether his duty has changed.
    pub fn update(
        &mut self,
        orders: &[AuthoredOrder],
        groups: &Groups,
        troops: &Troops,
        cx: &mut Context,
    ) -> bool {
        if let Some(duty) = &self.authored
            && has_ended(&orders[self.authored_ended], duty, groups, troops, cx)
        {
            (self.authored, self.authored_ended) = (None, self.authored_ended + 1);
            if self.outside.is_none() {
                self.resume();
            }
        }
        let next = orders.get(self.authored_ended).filter(|_| self.authored.is_none());
        self.is_biding = next.is_some_and(|order| cx.turn < order.at_turn);
        if let Some(next) = next.filter(|_| !self.is_biding) {
            let order = Order::new(next.kind, next.tile).by_way_of(next.points.clone());
            let cause = cx.record_undertaking(Motive::Scenario, &order, None);
            self.authored = Some(Duty::new(Source::Author, order, Some(cause)));
            let passed = std::mem::take(&mut self.passed_before).min(next.points.len());
            self.authored.iter_mut().for_each(|duty| duty.passed = passed);
            self.has_changed = true;
        }
        std::mem::take(&mut self.has_changed)
    }
}

fn has_ended(order: &AuthoredOrder, duty: &Duty, groups: &Groups, troops: &Troops, cx: &Context) -> bool {
    let is_near = |tile: Tile| {
        let mut own = troops.living().map(|troop| troop.tile).chain([cx.tile()]);
        own.any(|own| own.is_within(1.5 * cx.traits().sight.max(cx.traits().range), tile))
    };
    duty.is_done && matches!(order.kind, OrderKind::Move | OrderKind::Attack)
        || match order.until {
            Some(Until::Turn(turn)) => cx.turn >= turn,
            // What his own men report is contact however far they can see.
            Some(_) => groups.there().any(|group| {
                group.squad.is_some()
                    && (is_near(group.tile())
                        || group.via == cx.me
                        || troops.living().any(|troop| troop.leader == group.via))
            }),
            None => false,
        }
}
