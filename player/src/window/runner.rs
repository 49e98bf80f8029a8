//! The window's end of the battle's thread. With the battle there, the window answers however long a turn takes.

use std::{
    sync::{
        Arc,
        atomic::Ordering::Relaxed,
        mpsc::{Receiver, Sender, channel},
    },
    thread::JoinHandle,
};

use ares_model::Turn;
use ares_trace::History;

use super::{
    outlook::Outlook,
    protocol::{News, Picture, Request, Signals},
    worker::Worker,
};
use crate::vision::Eyes;

pub struct Runner {
    requests: Option<Sender<Request>>,
    news: Receiver<News>,
    signals: Arc<Signals>,
    thread: Option<JoinHandle<()>>,
}

impl Runner {
    /// Also gives the first picture.
    pub fn start(history: History, eyes: Eyes, outlook: Outlook, window: egui::Context) -> (Runner, Picture) {
        let ((requests, inbox), (outbox, news)) = (channel(), channel());
        let signals = Arc::<Signals>::default();
        let mut worker = Worker::new(history, eyes, outlook, outbox, signals.clone(), window);
        let picture = worker.picture();
        let thread = Some(std::thread::spawn(move || worker.run(&inbox)));
        (Runner { requests: Some(requests), news, signals, thread }, picture)
    }

    pub fn send(&self, request: Request) {
        if let Some(requests) = &self.requests {
            self.signals.waiting.fetch_add(1, Relaxed);
            // If the thread is gone, `has_crashed` says so.
            _ = requests.send(request);
        }
    }

    pub fn news(&self) -> Vec<News> {
        let news = self.news.try_iter().collect();
        self.signals.is_unseen.store(false, Relaxed);
        news
    }

    /// The turn that a long replay is at, and the one that it is going to.
    pub fn progress(&self) -> Option<[Turn; 2]> {
        *self.signals.progress.lock().ok()?
    }

    /// Whether the thread has ended unasked, which only a panic makes it do.
    pub fn has_crashed(&self) -> bool {
        self.thread.as_ref().is_some_and(JoinHandle::is_finished)
    }
}

/// Waits for what has been asked, so that a dump just before quitting is still written.
impl Drop for Runner {
    fn drop(&mut self) {
        self.send(Request::Stop);
        self.requests = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}
