//! A replay that gives way to the user, and shows how far it has got.

use std::{
    sync::{PoisonError, atomic::Ordering::Relaxed},
    time::Duration,
};

use ares_model::Turn;
use ares_sim::Battle;
use ares_trace::Driver;
use web_time::Instant;

use super::protocol::Signals;
use crate::inquiry::Replayer;

/// A replay that is over sooner shows no progress.
const BLINK: Duration = Duration::from_millis(200);

pub struct Yielding<'a> {
    replayer: &'a mut Replayer,
    signals: &'a Signals,
    window: &'a egui::Context,
    reported: Instant,
    /// It fights at least one turn before that, so that it always gets somewhere.
    deadline: Option<Instant>,
    has_fought: bool,
    pub has_given_way: bool,
}

impl<'a> Yielding<'a> {
    pub fn new(
        replayer: &'a mut Replayer,
        signals: &'a Signals,
        window: &'a egui::Context,
        deadline: Option<Instant>,
    ) -> Yielding<'a> {
        Yielding {
            replayer,
            signals,
            window,
            reported: Instant::now(),
            deadline,
            has_fought: false,
            has_given_way: false,
        }
    }
}

fn report(progress: Option<[Turn; 2]>, signals: &Signals, window: &egui::Context) {
    if std::mem::replace(&mut *signals.progress.lock().unwrap_or_else(PoisonError::into_inner), progress)
        != progress
    {
        window.request_repaint();
    }
}

/// Says that no replay is under way.
pub fn rest(signals: &Signals, window: &egui::Context) {
    report(None, signals, window);
}

impl Driver for Yielding<'_> {
    fn step(&mut self, battle: &mut Battle) {
        self.has_fought = true;
        self.replayer.step(battle);
    }

    fn goes_on(&mut self, at: Turn, goal: Turn) -> bool {
        let is_late = self.has_fought && self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.reported.elapsed() > BLINK {
            self.reported = Instant::now();
            report(Some([at, goal]), self.signals, self.window);
        }
        self.has_given_way |= is_late || self.signals.waiting.load(Relaxed) > 0;
        !self.has_given_way && self.replayer.goes_on(at, goal)
    }
}
