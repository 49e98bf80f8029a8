//! The state that the window's panels share: the battle, the camera, and what the user has turned on.

use std::{path::PathBuf, sync::Arc};

use ares_model::{Scenario, Turn, UnitId};
use ares_sim::Battle;
use ares_trace::{Budget, History, Link};
use ares_view::Camera;
use eframe::egui_wgpu::RenderState;
use egui::{Context, ViewportCommand};

use super::{
    fight::Fight,
    outlook::{Layers, Outlook},
    protocol::Request,
    speed::Speed,
    stage::{Escort, Stage, View},
};
use crate::{
    inquiry::{Inquiry, Page, Timeline},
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
    budget: Budget,
    vision: Vision,
}

/// A way to leave the present battle.
pub enum Departure {
    /// For this scenario and seed, from turn 0.
    Start(Arc<Scenario>, u64),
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
        Ok(Session {
            budget: history.budget(),
            fight: Fight::start(history, eyes, Outlook::default(), context),
            stage: Stage::new(graphics, View::Battle),
            muted: false,
            playing: false,
            speed: Speed::default(),
            shows: Shows {
                orders: [true, false],
                layers: [Layers::default(), Layers::OF_A_BELIEF],
                minimap: true,
                legend: false,
                outcome: true,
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
            Departure::Start(scenario, seed) => self.start(context, scenario, seed),
            Departure::Quit => {
                self.is_quitting = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn start(&mut self, context: &Context, scenario: Arc<Scenario>, seed: u64) {
        let eyes = match self.vision.open(&scenario) {
            Ok(eyes) => eyes,
            Err(error) => return self.notice = Some(Err(format!("{error:#}"))),
        };
        if !Arc::ptr_eq(&scenario, &self.fight.scenario) {
            context.send_viewport_cmd(ViewportCommand::Title(title(&scenario)));
            self.needs_framing = true;
            self.select(None);
            self.believer = None;
            self.inquiry.forget_units();
        }
        (self.inquiry.focus, self.trail, self.heading_for) = (None, Vec::new(), None);
        self.strip = Timeline::default();
        let history = History::new(Battle::new(scenario, seed), self.budget);
        self.fight = Fight::start(history, eyes, self.outlook(), context);
        self.fight.runner.send(Request::Break(self.inquiry.breakpoints.active()));
        (self.playing, self.shows.outcome, self.notice) = (false, true, None);
    }

    pub fn select(&mut self, unit: Option<UnitId>) {
        (self.stage.selected, self.inquiry.focus, self.heading_for) = (unit, None, None);
        if unit.is_none() {
            self.stage.escort = Escort::None;
        }
    }

    pub fn outlook(&self) -> Outlook {
        let layers = self.shows.layers[usize::from(self.believer.is_some())];
        let most_orders = match self.shows.orders[self.stage.view as usize] {
            false => 0,
            true if self.stage.shows_strides(&self.fight.scene) => usize::MAX,
            true => 1000,
        };
        let question = self.inquiry.question();
        Outlook { believer: self.believer, selected: self.stage.selected, layers, most_orders, question }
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
        self.heading_for = None;
        self.run(false, self.speed);
        self.fight.go_to(turn, self.outlook());
    }

    /// The timeline and the panel know the truth, which a belief must not be given unasked.
    pub fn tells_truth(&self) -> bool {
        self.believer.is_none() || self.outlook().layers.ties
    }
}

pub fn title(scenario: &Scenario) -> String {
    format!("ARES Player: {}", scenario.label())
}
