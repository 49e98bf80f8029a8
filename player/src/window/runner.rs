//! Fights the battle on a thread of its own, so that the window answers however long a turn takes.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    thread::JoinHandle,
    time::{Duration, Instant},
};

use ares_command::{Event, Happening, Order};
use ares_model::{Turn, UnitId};
use ares_sim::Battle;
use ares_view::{OrderArrow, place_of};

use super::{
    dossier::Dossier,
    dump_file,
    moment::{Belief, Moment, RecentShots},
    outlook::Outlook,
    speed::Speed,
};
use crate::{console, vision::Eyes};

pub enum Request {
    /// None pauses.
    Run(Option<Speed>),
    Step,
    Look(Outlook),
    /// Into this folder.
    Dump(PathBuf),
    /// None hands him back.
    Command(UnitId, Option<Order>),
}

pub enum News {
    Moment(Box<Moment>, Option<Box<Dossier>>),
    /// What the user should be told, or what went wrong.
    Notice(Result<String, String>),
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
    pub fn start(mut battle: Battle, eyes: Eyes, outlook: Outlook, window: egui::Context) -> Runner {
        let ((requests, inbox), (outbox, news)) = (channel(), channel());
        let wants_more = Arc::new(AtomicBool::new(true));
        battle.log_events(true);
        let worker = Worker {
            decisions: BTreeMap::new(),
            battle,
            eyes,
            shots: RecentShots::default(),
            speed: None,
            outlook,
            rested: Instant::now(),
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
    eyes: Eyes,
    shots: RecentShots,
    speed: Option<Speed>,
    outlook: Outlook,
    /// Until then a running battle makes no moment, so that a huge one spends its time on fighting.
    rested: Instant,
    /// Each officer's latest.
    decisions: BTreeMap<UnitId, Event>,
    /// The user's orders, with the turn on which each arrives. Until then only this shows them.
    sent: BTreeMap<UnitId, (Order, Turn)>,
    outbox: Sender<News>,
    wants_more: Arc<AtomicBool>,
    window: egui::Context,
}

impl Worker {
    fn run(mut self, inbox: &Receiver<Request>) {
        if self.outlook.selected.is_some() {
            self.publish();
        }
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
                    self.step();
                    let is_wanted = self.wants_more.load(Relaxed) && Instant::now() >= self.rested;
                    if is_wanted || self.battle.outcome().is_some() {
                        self.publish();
                    }
                }
                (Err(_), _) => return,
            }
        }
    }

    fn step(&mut self) {
        if let Err(error) = self.eyes.step(&mut self.battle) {
            self.speed = None;
            self.tell(Err(error.into()));
        }
        self.shots.note(&self.battle);
        let decisions =
            self.battle.events().iter().filter(|event| matches!(event.what, Happening::Decided { .. }));
        self.decisions.extend(decisions.map(|event| (event.unit, event.clone())));
    }

    fn dump(&self, folder: &Path) -> anyhow::Result<String> {
        let (scenario, turn) = (self.battle.scenario().id(), self.battle.turn());
        let path = dump_file::write_fresh(folder, scenario, turn, |out| self.battle.write_dump(out))?;
        Ok(format!("Dumped turn {turn} to {}", path.display()))
    }

    /// Says something both on the console and in the window.
    fn tell(&self, notice: anyhow::Result<String>) {
        match &notice {
            Ok(text) => _ = console::result(text),
            Err(error) => console::report(error),
        }
        _ = self.outbox.send(News::Notice(notice.map_err(|error| format!("{error:#}"))));
        self.window.request_repaint();
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Run(speed) => self.speed = speed,
            Request::Step if self.battle.outcome().is_some() => {}
            Request::Step => self.step(),
            Request::Look(outlook) => self.outlook = outlook,
            Request::Dump(folder) => self.tell(self.dump(&folder)),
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

    fn dossier(&self, unit: UnitId) -> Dossier {
        if let Some(believer) = self.outlook.believer.filter(|&believer| believer != unit) {
            return Dossier::as_known(self.battle.scenario(), &Belief::of(&self.battle, believer), unit);
        }
        let is_alive = self.battle.unit(unit).is_alive();
        let picture = is_alive.then(|| self.eyes.picture(self.battle.world(), unit)).flatten();
        let picture =
            picture.map(|picture| self.window.load_texture("sight", picture, egui::TextureOptions::LINEAR));
        Dossier::of(&self.battle, unit, &self.outlook, self.decisions.get(&unit), picture)
    }

    fn publish(&mut self) {
        let start = Instant::now();
        let mut moment = Moment::of(&self.battle, &self.shots, &self.outlook);
        self.sent.retain(|_, (_, arrives)| *arrives > moment.turn);
        let sent = self.sent.iter().filter(|(unit, _)| self.outlook.may_read(**unit));
        moment.orders.whole.extend(sent.map(|(&unit, (order, _))| {
            let officer = self.battle.unit(unit);
            let points = vec![place_of(officer.stance().tile), place_of(order.tile)];
            OrderArrow { unit, side: officer.start().side, kind: order.kind, points }
        }));
        let dossier = self.outlook.selected.map(|unit| Box::new(self.dossier(unit)));
        self.rested = Instant::now() + start.elapsed() * 4;
        self.wants_more.store(false, Relaxed);
        _ = self.outbox.send(News::Moment(Box::new(moment), dossier));
        self.window.request_repaint();
    }
}
