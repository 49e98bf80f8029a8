//! The window's end of the battle's thread. With the battle there, the window answers however long a turn takes.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc::{Receiver, Sender, channel},
    },
    thread::JoinHandle,
};

use ares_command::Order;
use ares_model::{Setting, Turn, UnitId};
use ares_trace::{History, Link, Pattern, Sentence};

use super::{dossier::Dossier, moment::Moment, outlook::Outlook, speed::Speed, worker::Worker};
use crate::{inquiry::Findings, vision::Eyes};

pub enum Request {
    /// None pauses.
    Run(Option<Speed>),
    Step,
    StepBack,
    GoTo(Turn, Outlook),
    /// Gives up a replay.
    Stop,
    Look(Outlook),
    Break(Vec<Pattern>),
    /// Into this folder.
    Dump(PathBuf),
    /// None hands him back.
    Command(UnitId, Option<Order>),
    Set(Setting),
    Switch(usize),
}

/// All that the window shows of one turn.
pub struct Picture {
    pub moment: Moment,
    pub dossier: Option<Box<Dossier>>,
    pub findings: Findings,
    /// The officers who take their orders from the user, each with the latest.
    pub commanded: BTreeMap<UnitId, Order>,
}

pub enum News {
    Picture(Box<Picture>),
    Word(Word),
}

/// What the user should be told.
pub enum Word {
    /// Or what went wrong.
    Notice(Result<String, String>),
    /// The battle has paused for this event.
    Break(Link, Sentence),
    /// Why a setting was not made.
    Refusal(String),
}

/// What both threads look at without waiting for each other.
#[derive(Default)]
pub struct Signals {
    /// Whether the window has yet to take the last picture. Until it has, a running battle makes no other.
    pub is_unseen: AtomicBool,
    /// Requests that have yet to be read. A replay gives way to them.
    pub waiting: AtomicUsize,
    /// Where a long replay is, and where it is going.
    pub progress: Mutex<Option<[Turn; 2]>>,
}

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
