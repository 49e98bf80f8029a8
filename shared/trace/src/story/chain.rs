//! From an event up through the orders and decisions behind it.

use ares_command::{About, Event, EventId, Happening, Motive};
use ares_rules::Temper;

use super::{Teller, Weighing};

impl Teller<'_> {
    /// Says whether there was more to tell than the event itself.
    pub(super) fn tell_event(&mut self, id: EventId) -> bool {
        self.chapter("What happened", &[]);
        self.follow(id);
        self.find(id)
            .is_none_or(|event| !event.causes.is_empty() || matches!(event.what, Happening::Decided { .. }))
    }

    /// Tells an event, then its cause, and so on to the end.
    pub(super) fn follow(&mut self, id: EventId) {
        let mut next = Some(id);
        while let Some(event) = next.filter(|&id| !self.has_told(id)).and_then(|id| self.find(id)) {
            next = self.tell(&event);
        }
    }

    /// Gives the event that the story goes on with.
    fn tell(&mut self, event: &Event) -> Option<EventId> {
        let cause = event.causes.first().copied();
        match &event.what {
            Happening::Decided { .. } => self.tell_decision(event),
            Happening::Received { .. } => {
                let Some(order) = cause.and_then(|cause| self.find(cause)) else {
                    self.narrate(event, "");
                    return None;
                };
                self.pass_over(event.id);
                let army = self.scenario.army(self.scenario.unit(event.unit).side);
                let lag = army.filter(|army| army.lag_per_tile == 0.0).map(|army| army.lag_over(0.0));
                let was_held_up = lag.is_some_and(|lag| event.turn.since(order.turn) > lag);
                let delay = if was_held_up { ", for he had others to write first" } else { "" };
                self.narrate(&order, &format!("The order arrived {}{delay}.", self.words().when(event.turn)));
                order.causes.first().copied()
            }
            Happening::Missed { .. } => {
                self.tell_loss(event);
                None
            }
            Happening::Felt { temper, .. } if *temper != Temper::Steady => {
                self.narrate(event, "");
                self.tell_frights(event);
                None
            }
            Happening::Informed { .. } => {
                self.narrate(event, "");
                let reports = std::slice::from_ref(event);
                let trail = self.earliest_trail(reports);
                self.tell_first_sighting(&trail, reports);
                None
            }
            Happening::Undertook { motive: Motive::Enemy | Motive::Intel, .. }
            | Happening::Reported { about: About::Enemies | About::Losses | About::HelpWanted, .. } => {
                self.narrate(event, "");
                self.tell_evidence(event, &event.causes, None);
                None
            }
            Happening::Triggered { .. } => {
                self.narrate(event, "");
                event.causes.iter().for_each(|&cause| self.follow(cause));
                None
            }
            _ => {
                self.narrate(event, "");
                cause
            }
        }
    }

    fn tell_decision(&mut self, event: &Event) -> Option<EventId> {
        let Happening::Decided { reasoning, .. } = &event.what else { return None };
        let grounds = reasoning.grounds;
        if std::mem::replace(&mut self.has_weighed, true) {
            self.narrate(event, "");
        } else {
            self.chapter("What @ weighed", &[event.unit]);
            self.narrate(event, "").weighing = Weighing::of(event, self.words()).map(Box::new);
            let word: Vec<EventId> = event
                .causes
                .iter()
                .copied()
                .filter(|&cause| grounds.events().all(|other| other != cause))
                .collect();
            self.tell_evidence(event, &word, grounds.loss);
            grounds.appointment.into_iter().for_each(|promotion| self.tell_promotion(promotion));
            self.chapter("Why @ was there", &[event.unit]);
        }
        grounds.call.into_iter().for_each(|call| self.follow(call));
        grounds.order
    }

    pub(super) fn tell_promotion(&mut self, promotion: EventId) {
        if !self.has_told(promotion) {
            self.chapter("How @ came to command", &[promotion.unit()]);
            self.follow(promotion);
        }
    }

    /// The latest first.
    fn tell_frights(&mut self, felt: &Event) {
        for &cause in felt.causes.iter().rev() {
            match self.find(cause) {
                Some(loss @ Event { what: Happening::Missed { .. }, .. }) => self.tell_loss(&loss),
                Some(other) => _ = self.narrate(&other, ""),
                None => {}
            }
        }
    }
}
