//! The state that the window's panels share: the battle, the camera, and what the user has turned on.

use std::{path::PathBuf, sync::Arc};

use ares_command::Instruction;
use ares_model::{Scenario, Turn, UnitId};
use ares_sim::Battle;
use ares_trace::{Budget, History, Link};
use ares_view::Camera;
use eframe::egui_wgpu::RenderState;
use egui::Context;

use super::{
    fight::Fight,
    outlook::{Layers, Outlook, Playing},
    play::{Game, Hand, Report},
    protocol::Request,
    speed::Speed,
    stage::{Escort, Stage, View},
};
use crate::{
    inquiry::{Inquiry, Page, Timeline},
    shell::host,
    vision::Vision,
};

pub struct Session {
    pub fight: Fight,
    pub stage: Stage,
    pub muted: bool,
    pub playing: bool,
    pub speed: Speed,
    pub shows: Shows,
    /// The battle is shown as he believes it to be.
    pub believer: Option<UnitId>,
    /// The last thing that the user should know of, or that went wrong.
    pub notice: Option<Result<String, String>>,
    pub needs_framing: bool,
    pub inquiry: Inquiry,
    pub strip: Timeline,
    /// The way back from the links that have been followed.
    pub trail: Vec<Footstep>,
    /// The turn and the unit that the camera is to look at when they come.
    pub heading_for: Option<(Turn, Option<UnitId>)>,
    /// Where the user wants to go, while he is asked whether that is worth losing his work.
    pub departure: Option<Departure>,
    /// Whether he has said that the window may close.
    pub is_quitting: bool,
    pub dump_folder: PathBuf,
    pub games_folder: PathBuf,
    pub game: Option<Game>,
    pub hand: Option<Hand>,
    /// That of the game that was last finished.
    pub report: Option<Box<Report>>,
    /// Whether he has left for the start screen.
    pub has_left: bool,
    /// Whether the last game did, as one that is taken over from it will.
    paused_at_alerts: bool,
    budget: Budget,
    vision: Vision,
}

/// A way to leave the present battle.
pub enum Departure {
    /// For this scenario and seed, from turn 0.
    Start(Arc<Scenario>, u64),
    StartScreen,
    Quit,
}

pub struct Shows {
    /// By view.
    pub orders: [bool; 2],
    /// Over the truth, and over a belief.
    pub layers: [Layers; 2],
    pub minimap: bool,
    pub legend: bool,
    pub outcome: bool,
    pub debrief: bool,
}

/// Where the user was when he followed a link.
pub struct Footstep {
    pub turn: Turn,
    pub selected: Option<UnitId>,
    pub believer: Option<UnitId>,
    pub focus: Option<Link>,
    pub page: Option<Page>,
    pub camera: Camera,
}

impl Session {
    pub fn new(
        context: &Context,
        graphics: &RenderState,
        history: History,
        vision: Vision,
        dump_folder: PathBuf,
    ) -> anyhow::Result<Session> {
        let eyes = vision.open(history.battle().scenario())?;
        let game = game_of(history.battle());
        let outlook = Outlook { game: game.as_ref().map(playing), ..Outlook::default() };
        Ok(Session {
            budget: history.budget(),
            fight: Fight::start(history, eyes, outlook, context),
            stage: Stage::new(graphics, if game.is_some() { View::Symbolic } else { View::Battle }),
            game,
            hand: None,
            report: None,
            has_left: false,
            paused_at_alerts: true,
            games_folder: dump_folder.clone(),
            muted: false,
            playing: false,
            speed: Speed::default(),
            shows: Shows {
                orders: [true, false],
                layers: [Layers::default(), Layers::OF_A_BELIEF],
                minimap: true,
                legend: false,
                outcome: true,
                debrief: false,
            },
            believer: None,
            notice: None,
            needs_framing: true,
            inquiry: Inquiry::default(),
            strip: Timeline::default(),
            trail: Vec::new(),
            heading_for: None,
            departure: None,
            is_quitting: false,
            vision,
            dump_folder,
        })
    }

    /// Leaves the battle, unless the user must be asked first.
    pub fn ask_to_depart(&mut self, context: &Context, departure: Departure) {
        if self.fight.users_work().is_some() {
            self.run(false, self.speed);
            self.departure = Some(departure);
        } else {
            self.depart(context, departure);
        }
    }

    pub fn depart(&mut self, context: &Context, departure: Departure) {
        match departure {
            Departure::Start(scenario, seed) => self.open(context, Battle::new(scenario, seed)),
            Departure::StartScreen => {
                self.run(false, self.speed);
                self.has_left = true;
            }
            Departure::Quit => {
                self.is_quitting = true;
                host::close(context);
            }
        }
    }

    /// As a game, if a person plays in it.
    pub fn open(&mut self, context: &Context, battle: Battle) {
        let scenario = battle.scenario().clone();
        let eyes = match self.vision.open(&scenario) {
            Ok(eyes) => eyes,
            Err(error) => return self.notice = Some(Err(format!("{error:#}"))),
        };
        if !Arc::ptr_eq(&scenario, &self.fight.scenario) {
            host::set_title(context, title(&scenario));
            self.needs_framing = true;
            self.select(None);
            self.believer = None;
            self.inquiry.forget_units();
        }
        (self.inquiry.focus, self.trail, self.heading_for) = (None, Vec::new(), None);
        self.strip = Timeline::default();
        (self.game, self.hand, self.report, self.shows.debrief) = (game_of(&battle), None, None, false);
        if self.game.is_some() {
            (self.stage.view, self.speed, self.needs_framing) = (View::Symbolic, Speed::default(), true);
            self.put_away_the_truth();
        }
        let history = History::new(battle, self.budget);
        self.fight = Fight::start(history, eyes, self.outlook(), context);
        self.fight.runner.send(Request::Break(self.inquiry.breakpoints.active()));
        (self.playing, self.shows.outcome, self.notice) = (false, true, None);
    }

    /// Starts a game at the turn that is shown.
    pub fn take_over(&mut self, unit: UnitId) {
        self.run(false, Speed::default());
        self.let_go();
        self.put_away_the_truth();
        let game = Game { pauses_at_alerts: self.paused_at_alerts, ..Game::new(self.report.is_none()) };
        (self.game, self.shows.debrief) = (Some(game), false);
        (self.stage.view, self.needs_framing) = (View::Symbolic, true);
        self.fight.instruct(unit, Instruction::TakeOver);
    }

    fn put_away_the_truth(&mut self) {
        self.select(None);
        (self.believer, self.inquiry.page, self.notice) = (None, None, None);
        (self.stage.chain_of_command, self.stage.staff_grid, self.stage.areas.is_on) = (false, false, false);
    }

    /// When its battle is over, a game gives way to the debrief.
    pub fn end_the_game(&mut self) {
        self.let_go();
        self.paused_at_alerts = self.game.as_ref().is_none_or(|game| game.pauses_at_alerts);
        (self.game, self.report, self.notice) = (None, None, None);
        (self.shows.debrief, self.shows.outcome, self.needs_framing) = (true, false, true);
    }

    pub fn take_by_hand(&mut self, unit: UnitId) {
        let heading = self.fight.scene.figure(unit).map_or(0.0, |figure| figure.facing);
        self.hand = Some(Hand { unit, heading, weapon: 0, trigger: None, sent: None });
        self.select(Some(unit));
        self.believer = Some(unit).filter(|_| self.game.is_none());
        self.stage.get_behind();
        self.fight.has_orders = true;
        self.run(self.playing, Speed::default());
    }

    pub fn let_go(&mut self) {
        if self.hand.take().is_some() {
            self.fight.runner.send(Request::Steer(None));
            self.select(self.stage.selected.filter(|_| self.game.is_none()));
            (self.stage.escort, self.believer, self.needs_framing) = (Escort::None, None, true);
            if self.game.is_some() {
                self.stage.view = View::Symbolic;
            }
        }
    }

    pub fn shows_debrief(&self) -> bool {
        self.shows.debrief && self.inquiry.page.is_none() && self.game.is_none() && self.hand.is_none()
    }

    /// Whom the user played on the turn that is shown.
    pub fn role(&self) -> Option<UnitId> {
        Some(self.report.as_ref()?.role_on(self.fight.moment.turn))
    }

    pub fn select(&mut self, unit: Option<UnitId>) {
        (self.stage.selected, self.inquiry.focus, self.heading_for) = (unit, None, None);
        if unit.is_none() {
            self.stage.escort = Escort::None;
        }
    }

    pub fn outlook(&self) -> Outlook {
        let layers = if self.hand.is_some() {
            Layers::default()
        } else {
            self.shows.layers[usize::from(self.believer.is_some())]
        };
        let most_orders = match self.shows.orders[self.stage.view as usize] {
            false => 0,
            true if self.stage.shows_strides(&self.fight.scene) => usize::MAX,
            true => 1000,
        };
        let question = self.inquiry.question();
        let (game, beside) = (self.game.as_ref().map(playing), self.role().filter(|_| self.shows_debrief()));
        Outlook {
            believer: self.believer,
            selected: self.stage.selected,
            layers,
            most_orders,
            question,
            game,
            beside,
        }
    }

    pub fn layers_mut(&mut self) -> &mut Layers {
        &mut self.shows.layers[usize::from(self.believer.is_some())]
    }

    pub fn run(&mut self, playing: bool, speed: Speed) {
        (self.playing, self.speed) = (playing, speed);
        if playing {
            self.heading_for = None;
        }
        self.fight.runner.send(Request::Run(playing.then_some(speed)));
    }

    pub fn go_to(&mut self, turn: Turn) {
        self.let_go();
        self.heading_for = None;
        self.run(false, self.speed);
        self.fight.go_to(turn, self.outlook());
    }

    /// The timeline and the panel know the truth, which a belief must not be given unasked.
    pub fn tells_truth(&self) -> bool {
        self.believer.is_none() || self.outlook().layers.ties
    }
}

fn game_of(battle: &Battle) -> Option<Game> {
    battle.played().map(|_| Game::new(battle.turn() == Turn(0)))
}

fn playing(game: &Game) -> Playing {
    Playing { wants_advice: game.wants_advice, pauses_at_alerts: game.pauses_at_alerts }
}

pub fn title(scenario: &Scenario) -> String {
    format!("ARES Player: {}", scenario.label())
}
