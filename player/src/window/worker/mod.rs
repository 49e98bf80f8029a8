//! The battle's own work: it fights, goes back and forth, and answers the window.

mod files;
mod hindsight;
mod picture;

use std::{
    path::PathBuf,
    sync::{Arc, atomic::Ordering::Relaxed, mpsc::Sender},
    time::Duration,
};

use ares_command::{Instruction, Steering};
use ares_model::{Turn, UnitId};
use ares_sim::StateHash;
use ares_trace::{BranchError, Debriefing, History, Pattern, Sentence, Unwilling};
use web_time::Instant;

use super::{
    moment::RecentFire,
    outlook::Outlook,
    pace::{self, Yielding},
    play,
    protocol::{News, Request, Signals, Word},
    speed::Speed,
};
use crate::{console, inquiry::Replayer, vision::Eyes};

/// A game pauses for alerts at most once in so many turns.
const BETWEEN_ALERTS: u32 = 60;
const SLOWEST_FRAME: Duration = Duration::from_millis(250);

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
    /// The branch whose debrief was last sent.
    debriefed: Option<usize>,
    /// One that is being made, with its branch.
    debriefing: Option<(usize, Debriefing)>,
    deadline: Option<Instant>,
    /// How often in a row the replay for a story has had to give way.
    story_tries: u32,
    /// The keys that are down, and those that the battle has been told of.
    hand: Option<(UnitId, Steering)>,
    steered: Option<(UnitId, Steering)>,
    alerted: Option<Turn>,
    /// The game that was last saved, and where.
    saved: Option<(StateHash, PathBuf)>,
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
            debriefed: None,
            debriefing: None,
            deadline: None,
            story_tries: 0,
            hand: None,
            steered: None,
            alerted: None,
            saved: None,
            due: Instant::now(),
            rested: Instant::now(),
            outbox,
            signals,
            window,
        }
    }

    /// How long it can wait for a request before it has something to do.
    pub fn patience(&self) -> Duration {
        match self.running() {
            _ if self.goal.is_some() => Duration::ZERO,
            Some(_) => self.due.saturating_duration_since(Instant::now()),
            None if self.owes_story || self.owes_past || self.owes_debrief() => Duration::ZERO,
            None => Duration::MAX,
        }
    }

    fn running(&self) -> Option<Speed> {
        self.speed.filter(|_| self.history.battle().outcome().is_none())
    }

    /// Serves a request, or with none does the next piece of its own work. Where it shares its thread, a replay gives way
    /// at the `deadline`.
    pub fn work(&mut self, request: Option<Request>, deadline: Option<Instant>) {
        self.deadline = deadline;
        match (request, self.goal, self.running()) {
            (Some(request), ..) => {
                self.signals.waiting.fetch_sub(1, Relaxed);
                self.serve(request);
            }
            (_, Some(goal), _) => self.travel(goal),
            (_, None, Some(speed)) => self.play(speed),
            (_, None, None) if self.owes_debrief() => self.debrief(),
            (_, None, None) => self.look_back(),
        }
        if let Err(error) = self.replayer.check() {
            (self.speed, self.goal, self.owes_story, self.owes_past) = (None, None, false, false);
            self.debriefed = Some(self.history.branch_index());
            self.tell(Err(error.into()));
        }
        if self.patience() > Duration::ZERO || self.goal.is_none() && self.speed.is_some() {
            pace::rest(&self.signals, &self.window);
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
                let before = Turn(from.unwrap_or(self.history.battle().turn()).0.saturating_sub(1));
                self.goal = Some(before.max(self.history.earliest()));
            }
            Request::GoTo(turn, outlook) => {
                (self.goal, self.outlook, self.hand) = (Some(turn), outlook, None);
                self.steer();
            }
            Request::Steer(hand) => self.hand = hand,
            Request::Instruct(unit, instruction) => {
                self.arrive();
                if let Err(error) = self.history.instruct(unit, instruction) {
                    self.send(Word::Notice(Err(ares_model::Wording::at_the_start(&format!("{error}.")))));
                }
            }
            Request::Save(folder) => {
                // A debrief may have rewound, and it is the whole game that he wants to keep.
                let place = self.goal.unwrap_or(self.history.battle().turn());
                let is_over = self.history.branch().outcome().is_some();
                self.goal = if is_over { Some(self.history.branch().reached()) } else { self.goal };
                self.arrive();
                let notice = self.save(&folder);
                self.tell(notice);
                self.goal = Some(place).filter(|&place| is_over && place < self.history.battle().turn());
            }
            Request::Stop => {
                (self.goal, self.owes_past) = (None, false);
                if self.owes_debrief() {
                    self.end_debrief(None, true);
                }
            }
            Request::Debrief => (self.debriefed, self.goal) = (None, Some(self.history.branch().reached())),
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
        let is_there = self
            .history
            .go_to(next, &mut Yielding::new(&mut self.replayer, &self.signals, &self.window, self.deadline));
        self.fire = RecentFire::default();
        self.fire.note(self.history.battle());
        if is_there {
            pace::rest(&self.signals, &self.window);
        }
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
        // A battle that has fallen behind does not race to catch up, but one that waits for frames makes up for the last.
        let (now, slack) = (Instant::now(), self.deadline.map_or(Duration::ZERO, |_| SLOWEST_FRAME));
        self.due = (self.due + speed.between_turns()).max(now.checked_sub(slack).unwrap_or(now));
        let hit = match self.outlook.game {
            Some(game) => self
                .step(&[])
                .or_else(|| self.alert().filter(|_| game.pauses_at_alerts && self.hand.is_none())),
            None => self.step(&self.breakpoints.clone()),
        };
        self.speed = self.speed.filter(|_| hit.is_none() && self.history.battle().outcome().is_none());
        if self.is_picture_wanted() || self.speed.is_none() {
            self.publish();
        }
        hit.into_iter().for_each(|word| self.send(word));
    }

    fn alert(&mut self) -> Option<Word> {
        let battle = self.history.battle();
        let is_too_soon = self
            .alerted
            .is_some_and(|last| last <= battle.turn() && battle.turn().since(last) < BETWEEN_ALERTS);
        let text = play::alert(battle).filter(|_| !is_too_soon && battle.outcome().is_none())?;
        self.alerted = Some(battle.turn());
        Some(Word::Alert(text))
    }

    /// Tells the battle of a change of keys. A man whom nobody steers any more is let go where the record ends.
    fn steer(&mut self) {
        let battle = self.history.battle();
        let (held, is_at_the_end) =
            (battle.command().steered(), battle.turn() == self.history.branch().reached());
        let act = match (self.hand, held) {
            (Some((unit, steering)), _) if self.hand != self.steered || held != Some(unit) => {
                Some((unit, Instruction::Steer(steering)))
            }
            (None, Some(unit)) if is_at_the_end => Some((unit, Instruction::LetGo)),
            _ => None,
        };
        // It is refused if he has fallen, which the window sees for itself.
        act.into_iter().for_each(|(unit, instruction)| _ = self.history.instruct(unit, instruction));
        self.steered = self.hand;
    }

    fn step(&mut self, breakpoints: &[Pattern]) -> Option<Word> {
        self.steer();
        let turn = self.history.battle().turn();
        let hit = self.history.fight_on(turn + 1, breakpoints, &mut self.replayer);
        if self.history.battle().turn() > turn {
            self.fire.note(self.history.battle());
        }
        hit.map(|event| Word::Break(event.id, Sentence::in_battle(&event, self.history.battle())))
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
}
