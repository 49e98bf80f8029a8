//! The window's end of the battle's work. With that done elsewhere, the window answers however long a replay takes.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod engine;

use std::sync::{
    Arc,
    atomic::Ordering::Relaxed,
    mpsc::{Receiver, channel},
};

use ares_model::Turn;
use ares_trace::History;
use engine::Engine;

use super::{
    outlook::Outlook,
    protocol::{News, Picture, Request, Signals},
    worker::Worker,
};
use crate::vision::Eyes;

pub struct Runner {
    engine: Engine,
    news: Receiver<News>,
    signals: Arc<Signals>,
}

impl Runner {
    /// Also gives the first picture.
    pub fn start(history: History, eyes: Eyes, outlook: Outlook, window: egui::Context) -> (Runner, Picture) {
        let ((outbox, news), signals) = (channel(), Arc::<Signals>::default());
        let mut worker = Worker::new(history, eyes, outlook, outbox, signals.clone(), window.clone());
        let picture = worker.picture();
        (Runner { engine: Engine::start(worker, window), news, signals }, picture)
    }

    pub fn send(&self, request: Request) {
        self.signals.waiting.fetch_add(1, Relaxed);
        self.engine.send(request);
    }

    /// To be asked once a frame.
    pub fn news(&mut self) -> Vec<News> {
        self.engine.turn_over();
        let news = self.news.try_iter().collect();
        self.signals.is_unseen.store(false, Relaxed);
        news
    }

    /// The turn that a long replay is at, and the one that it is going to.
    pub fn progress(&self) -> Option<[Turn; 2]> {
        *self.signals.progress.lock().ok()?
    }

    pub fn has_crashed(&self) -> bool {
        self.engine.has_crashed()
    }

    /// It first finishes what has been asked, so that a dump just before quitting is still written.
    pub fn stop(&mut self) {
        self.send(Request::Stop);
        self.engine.finish();
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.stop();
    }
}
