//! A replay that gives way to the user, and shows how far it has got.

use std::{
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use ares_model::Turn;
use ares_sim::Battle;
use ares_trace::Driver;

use super::protocol::Signals;
use crate::inquiry::Replayer;

/// A replay that is over sooner shows no progress.
const BLINK: Duration = Duration::from_millis(200);

pub struct Yielding<'a> {
    replayer: &'a mut Replayer,
    signals: &'a Signals,
    window: &'a egui::Context,
    reported: Instant,
}

impl<'a> Yielding<'a> {
    pub fn new(replayer: &'a mut Replayer, signals: &'a Signals, window: &'a egui::Context) -> Yielding<'a> {
        Yielding { replayer, signals, window, reported: Instant::now() }
    }

    fn report(&self, progress: Option<[Turn; 2]>) {
        if self
            .signals
            .progress
            .lock()
            .is_ok_and(|mut shown| std::mem::replace(&mut *shown, progress) != progress)
        {
            self.window.request_repaint();
        }
    }
}

impl Driver for Yielding<'_> {
    fn step(&mut self, battle: &mut Battle) {
        self.replayer.step(battle);
    }

    fn goes_on(&mut self, at: Turn, goal: Turn) -> bool {
        if self.reported.elapsed() > BLINK {
            self.reported = Instant::now();
            self.report(Some([at, goal]));
        }
        self.signals.waiting.load(Relaxed) == 0 && self.replayer.goes_on(at, goal)
    }
}

impl Drop for Yielding<'_> {
    fn drop(&mut self) {
        self.report(None);
    }
}
