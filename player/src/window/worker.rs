//! The battle's thread: it fights, goes back and forth, and answers the window.

use std::{
    collections::BTreeMap,
    path::Path,
    sync::{
        Arc,
        atomic::Ordering::Relaxed,
        mpsc::{Receiver, RecvTimeoutError, Sender},
    },
    time::{Duration, Instant},
};

use ares_model::{Turn, UnitId};
use ares_trace::{BranchError, History, Pattern, Sentence, Unwilling};
use ares_view::{OrderArrow, place_of};

use super::{
    dossier::Dossier,
    dump_file,
    moment::{Belief, Moment, RecentFire},
    outlook::Outlook,
    pace::Yielding,
    protocol::{News, Picture, Request, Signals, Word},
    speed::Speed,
};
use crate::{
    console,
    inquiry::{Findings, Replayer},
    vision::Eyes,
};

pub struct Worker {
    history: History,
    replayer: Replayer,
    fire: RecentFire,
    speed: Option<Speed>,
    outlook: Outlook,
    breakpoints: Vec<Pattern>,
    /// The turn that it is on its way to.
    goal: Option<Turn>,
    /// Whether the story last sent had a gap that a replay could fill.
    owes_story: bool,
    /// Whether a dump's past may be still to replay.
    owes_past: bool,
    /// When the next turn is to be fought.
    due: Instant,
    /// Until then a running battle makes no picture, so that a huge one spends its time on fighting.
    rested: Instant,
    outbox: Sender<News>,
    signals: Arc<Signals>,
    window: egui::Context,
}

impl Worker {
    pub fn new(
        history: History,
        eyes: Eyes,
        outlook: Outlook,
        outbox: Sender<News>,
        signals: Arc<Signals>,
        window: egui::Context,
    ) -> Worker {
        Worker {
            owes_past: history.battle().turn() > Turn(0),
            history,
            replayer: Replayer::new(eyes),
            fire: RecentFire::default(),
            speed: None,
            outlook,
            breakpoints: Vec::new(),
            goal: None,
            owes_story: false,
            due: Instant::now(),
            rested: Instant::now(),
            outbox,
            signals,
            window,
        }
    }

    pub fn run(mut self, inbox: &Receiver<Request>) {
        loop {
            let speed = self.speed.filter(|_| self.history.battle().outcome().is_none());
            let patience = match speed {
                _ if self.goal.is_some() => Duration::ZERO,
                Some(_) => self.due.saturating_duration_since(Instant::now()),
                None if self.owes_story || self.owes_past => Duration::ZERO,
                None => Duration::MAX,
            };
            match (inbox.recv_timeout(patience), self.goal, speed) {
                (Ok(request), ..) => {
                    self.signals.waiting.fetch_sub(1, Relaxed);
                    self.serve(request);
                }
                (Err(RecvTimeoutError::Disconnected), ..) => return,
                (_, Some(goal), _) => self.travel(goal),
                (_, None, Some(speed)) => self.play(speed),
                (_, None, None) => self.look_back(),
            }
            if let Err(error) = self.replayer.check() {
                (self.speed, self.goal, self.owes_story, self.owes_past) = (None, None, false, false);
                self.tell(Err(error.into()));
            }
        }
    }

    fn serve(&mut self, request: Request) {
        let is_stop = matches!(request, Request::Stop);
        match request {
            Request::Run(speed) => {
                (self.speed, self.due) = (speed, Instant::now());
                self.goal = self.goal.filter(|&goal| goal <= self.history.branch().reached());
            }
            Request::Step => {
                self.arrive();
                self.step(&[]);
            }
            Request::StepBack => {
                let from = self.goal.filter(|&goal| goal <= self.history.branch().reached());
                self.goal = Some(Turn(from.unwrap_or(self.history.battle().turn()).0.saturating_sub(1)));
            }
            Request::GoTo(turn, outlook) => (self.goal, self.outlook) = (Some(turn), outlook),
            Request::Stop => (self.goal, self.owes_past) = (None, false),
            Request::Look(outlook) => self.outlook = outlook,
            Request::Break(breakpoints) => self.breakpoints = breakpoints,
            Request::Dump(folder) => {
                self.arrive();
                self.tell(self.dump(&folder));
            }
            Request::Command(officer, order) => {
                if let Err(error) = self.change(|history| history.give_order(officer, order)) {
                    self.send(Word::Notice(Err(error.to_string())));
                }
            }
            Request::Set(setting) => {
                if let Err(error) = self.change(|history| history.set(&[setting])) {
                    self.send(Word::Refusal(error.to_string()));
                }
            }
            Request::Switch(branch) => {
                let turn = self.goal.unwrap_or(self.history.battle().turn());
                self.history.switch_to(branch, &mut Unwilling);
                self.goal = Some(turn.min(self.history.branch().reached()));
            }
        }
        if self.goal.is_none() {
            self.publish();
        }
        self.owes_story &= !is_stop;
    }

    /// What is done next must be done to the turn that the user has asked for, and not to one on the way there.
    /// Turns that have never been fought are shown as they go by, so there it just stops.
    fn arrive(&mut self) {
        if let Some(goal) = self.goal.take().filter(|&goal| goal <= self.history.branch().reached()) {
            self.history.go_to(goal, &mut self.replayer);
            self.fire = RecentFire::default();
        }
    }

    fn travel(&mut self, goal: Turn) {
        const STRIDE: u32 = 10;
        let reached = self.history.branch().reached();
        let next = goal.min(reached + STRIDE);
        let is_there =
            self.history.go_to(next, &mut Yielding::new(&mut self.replayer, &self.signals, &self.window));
        self.fire = RecentFire::default();
        self.fire.note(self.history.battle());
        if is_there && (next == goal || self.history.battle().outcome().is_some()) {
            self.goal = None;
            self.publish();
            self.mourn_the_past(goal);
        } else if self.history.branch().reached() > reached && self.is_picture_wanted() {
            self.publish();
        }
    }

    fn mourn_the_past(&self, wanted: Turn) {
        let earliest = self.history.earliest();
        if wanted < earliest {
            self.send(Word::Notice(Err(format!(
                "Nothing before turn {earliest} can be shown: fought again from its start, the battle does not \
                 arrive at this dump."
            ))));
        }
    }

    fn play(&mut self, speed: Speed) {
        // A battle that has fallen behind does not race to catch up.
        self.due = (self.due + speed.between_turns()).max(Instant::now());
        let hit = self.step(&self.breakpoints.clone());
        self.speed = self.speed.filter(|_| hit.is_none() && self.history.battle().outcome().is_none());
        if self.is_picture_wanted() || self.speed.is_none() {
            self.publish();
        }
        hit.into_iter().for_each(|word| self.send(word));
    }

    fn step(&mut self, breakpoints: &[Pattern]) -> Option<Word> {
        let turn = self.history.battle().turn();
        let hit = self.history.fight_on(turn + 1, breakpoints, &mut self.replayer);
        if self.history.battle().turn() > turn {
            self.fire.note(self.history.battle());
        }
        hit.map(|event| Word::Break(event.id, Sentence::in_battle(&event, self.history.battle())))
    }

    /// With nothing else to do, replays what the story lacks, or else what came before the dump.
    fn look_back(&mut self) {
        let mut driver = Yielding::new(&mut self.replayer, &self.signals, &self.window);
        let story = match self.owes_story {
            true => {
                Findings::of(&mut self.history, self.outlook.question, self.outlook.selected, &mut driver)
                    .story
            }
            false => {
                self.owes_past = !self.history.recall_past(&mut driver);
                None
            }
        };
        drop(driver);
        if self.signals.waiting.load(Relaxed) == 0 {
            let mut picture = self.picture();
            if story.is_some() {
                (picture.findings.story, self.owes_story) = (story, false);
            }
            self.show(picture);
        }
    }

    /// Makes a change, and says so if that starts a branch.
    fn change(
        &mut self,
        make: impl FnOnce(&mut History) -> Result<(), BranchError>,
    ) -> Result<(), BranchError> {
        self.arrive();
        let before = self.history.branches().len();
        make(&mut self.history)?;
        if self.history.branches().len() > before {
            let (name, turn) = (self.history.branch().name(), self.history.battle().turn());
            let notice = format!(
                "A branch starts on turn {turn}, with {name}. Play on, and compare it under Branches."
            );
            self.send(Word::Notice(Ok(notice)));
        }
        Ok(())
    }

    fn dump(&self, folder: &Path) -> anyhow::Result<String> {
        let battle = self.history.battle();
        let (scenario, turn) = (battle.scenario().id(), battle.turn());
        let path = dump_file::write_fresh(folder, scenario, turn, |out| battle.write_dump(out))?;
        Ok(format!("Dumped turn {turn} to {}", path.display()))
    }

    /// Says something both on the console and in the window.
    fn tell(&self, notice: anyhow::Result<String>) {
        match &notice {
            Ok(text) => _ = console::result(text),
            Err(error) => console::report(error),
        }
        self.send(Word::Notice(notice.map_err(|error| format!("{error:#}"))));
    }

    fn send(&self, word: Word) {
        _ = self.outbox.send(News::Word(word));
        self.window.request_repaint();
    }

    fn is_picture_wanted(&self) -> bool {
        !self.signals.is_unseen.load(Relaxed) && Instant::now() >= self.rested
    }

    fn publish(&mut self) {
        let start = Instant::now();
        let picture = self.picture();
        self.rested = Instant::now() + start.elapsed() * 4;
        self.show(picture);
    }

    fn show(&self, picture: Picture) {
        self.signals.is_unseen.store(true, Relaxed);
        _ = self.outbox.send(News::Picture(Box::new(picture)));
        self.window.request_repaint();
    }

    /// The present turn, with no more of its story than is in memory.
    pub fn picture(&mut self) -> Picture {
        let Outlook { question, selected, .. } = self.outlook;
        let findings = Findings::of(&mut self.history, question, selected, &mut Unwilling);
        self.owes_story = findings.story.as_ref().is_some_and(|story| !story.is_whole);
        let dossier = selected.map(|unit| Box::new(self.dossier(unit)));

        let battle = self.history.battle();
        let mut moment = Moment::of(battle, &self.fire, &self.outlook);
        let latest: BTreeMap<UnitId, _> =
            battle.given_orders().iter().map(|given| (given.officer, given)).collect();
        let mut commanded = BTreeMap::new();
        for (unit, given) in latest {
            let Some(order) = &given.order else { continue };
            commanded.insert(unit, order.clone());
            let (officer, side) = (battle.unit(unit), battle.unit(unit).start().side);
            let lag = battle.scenario().army(side).map_or(1, |army| army.lag_over(0.0));
            // Until the order arrives, only this shows it.
            if battle.turn() < given.turn + lag && self.outlook.may_read(unit) {
                let points = vec![place_of(officer.stance().tile), place_of(order.tile)];
                moment.orders.whole.push(OrderArrow::new(unit, side, order.kind, points));
            }
        }
        Picture { moment, dossier, findings, commanded }
    }

    fn dossier(&mut self, unit: UnitId) -> Dossier {
        let plan = self.history.battle().unit(unit).mind().plan();
        let decision = plan.and_then(|plan| plan.confirmed.or(plan.cause));
        let decision = decision.and_then(|id| self.history.event(id, &mut Unwilling));
        let battle = self.history.battle();
        if let Some(believer) = self.outlook.believer.filter(|&believer| believer != unit) {
            return Dossier::as_known(battle.scenario(), &Belief::of(battle, believer), unit);
        }
        let picture =
            battle.unit(unit).is_alive().then(|| self.replayer.eyes.picture(battle.world(), unit)).flatten();
        let picture =
            picture.map(|picture| self.window.load_texture("sight", picture, egui::TextureOptions::LINEAR));
        Dossier::of(battle, unit, &self.outlook, decision.as_ref(), picture)
    }
}
