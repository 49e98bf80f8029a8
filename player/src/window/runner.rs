//! Fights the battle on a thread of its own, so that the window answers however long a turn takes.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    thread::JoinHandle,
    time::{Duration, Instant},
};

use ares_command::Order;
use ares_model::{Turn, UnitId};
use ares_sim::Battle;
use ares_view::{OrderArrow, place_of};

use super::{
    dossier::Dossier,
    dump_file,
    moment::{Moment, RecentShots},
    speed::Speed,
};
use crate::console;

pub enum Request {
    /// None pauses.
    Run(Option<Speed>),
    Step,
    Watch(Option<UnitId>),
    /// Into this folder.
    Dump(PathBuf),
    /// None hands him back.
    Command(UnitId, Option<Order>),
}

pub enum News {
    Moment(Box<Moment>, Option<Dossier>),
    Dumped(anyhow::Result<PathBuf>),
}

/// The window's end of the battle's thread.
pub struct Runner {
    requests: Option<Sender<Request>>,
    news: Receiver<News>,
    /// Whether the window has taken the last moment. Until it has, a running battle makes no other.
    wants_more: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Runner {
    pub fn start(battle: Battle, window: egui::Context) -> Runner {
        let ((requests, inbox), (outbox, news)) = (channel(), channel());
        let wants_more = Arc::new(AtomicBool::new(true));
        let worker = Worker {
            battle,
            shots: RecentShots::default(),
            speed: None,
            watched: None,
            sent: BTreeMap::new(),
            outbox,
            wants_more: wants_more.clone(),
            window,
        };
        let thread = Some(std::thread::spawn(move || worker.run(&inbox)));
        Runner { requests: Some(requests), news, wants_more, thread }
    }

    pub fn send(&self, request: Request) {
        if let Some(requests) = &self.requests {
            // If the thread is gone, `has_crashed` says so.
            _ = requests.send(request);
        }
    }

    pub fn news(&self) -> Vec<News> {
        let news = self.news.try_iter().collect();
        self.wants_more.store(true, Relaxed);
        news
    }

    /// Whether the thread has ended unasked, which only a panic makes it do.
    pub fn has_crashed(&self) -> bool {
        self.thread.as_ref().is_some_and(JoinHandle::is_finished)
    }
}

/// Waits for what has been asked, so that a dump just before quitting is still written.
impl Drop for Runner {
    fn drop(&mut self) {
        self.requests = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Worker {
    battle: Battle,
    shots: RecentShots,
    speed: Option<Speed>,
    watched: Option<UnitId>,
    /// The user's orders, with the turn on which each arrives. Until then only this shows them.
    sent: BTreeMap<UnitId, (Order, Turn)>,
    outbox: Sender<News>,
    wants_more: Arc<AtomicBool>,
    window: egui::Context,
}

impl Worker {
    fn run(mut self, inbox: &Receiver<Request>) {
        let mut due = Instant::now();
        loop {
            let speed = self.speed.filter(|_| self.battle.outcome().is_none());
            let patience = speed.map_or(Duration::MAX, |_| due.saturating_duration_since(Instant::now()));
            match (inbox.recv_timeout(patience), speed) {
                (Ok(request), _) => {
                    if matches!(request, Request::Run(_)) {
                        due = Instant::now();
                    }
                    self.serve(request);
                    self.publish();
                }
                (Err(RecvTimeoutError::Timeout), Some(speed)) => {
                    // A battle that has fallen behind does not race to catch up.
                    due = (due + speed.between_turns()).max(Instant::now());
                    self.shots.step(&mut self.battle);
                    if self.wants_more.load(Relaxed) || self.battle.outcome().is_some() {
                        self.publish();
                    }
                }
                (Err(_), _) => return,
            }
        }
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Run(speed) => self.speed = speed,
            Request::Step if self.battle.outcome().is_some() => {}
            Request::Step => self.shots.step(&mut self.battle),
            Request::Watch(unit) => self.watched = unit,
            Request::Dump(folder) => {
                let battle = &self.battle;
                let written = dump_file::write_fresh(&folder, battle.scenario().id(), battle.turn(), |out| {
                    battle.write_dump(out)
                });
                match &written {
                    Ok(path) => {
                        _ = console::result(format_args!(
                            "Dumped turn {} to {}",
                            battle.turn(),
                            path.display()
                        ))
                    }
                    Err(error) => console::report(error),
                }
                _ = self.outbox.send(News::Dumped(written));
            }
            Request::Command(officer, order) => {
                let side = self.battle.unit(officer).start().side;
                let lag = self.battle.scenario().army(side).map_or(1, |army| army.lag_over(0.0));
                self.sent.remove(&officer);
                if self.battle.give_order(officer, order.clone()) {
                    self.sent.extend(order.map(|order| (officer, (order, self.battle.turn() + lag))));
                }
            }
        }
    }

    fn publish(&mut self) {
        let mut moment = Moment::of(&self.battle, &self.shots);
        self.sent.retain(|_, (_, arrives)| *arrives > moment.turn);
        moment.orders.extend(self.sent.iter().map(|(&unit, (order, _))| {
            let officer = self.battle.unit(unit);
            let points = vec![place_of(officer.stance().tile), place_of(order.tile)];
            OrderArrow { unit, side: officer.start().side, kind: order.kind, points }
        }));
        self.wants_more.store(false, Relaxed);
        _ = self
            .outbox
            .send(News::Moment(Box::new(moment), self.watched.map(|unit| Dossier::of(&self.battle, unit))));
        self.window.request_repaint();
    }
}
