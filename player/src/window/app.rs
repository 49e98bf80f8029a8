//! The Player's window: its state, its layout and what each action does.

use std::{path::PathBuf, sync::Arc};

use ares_model::{Scenario, Tile, Turn, UnitId};
use ares_sim::Battle;
use ares_trace::{Budget, History};
use ares_view::{Minimap, Scene, theme};
use eframe::egui_wgpu::RenderState;
use egui::{CentralPanel, Context, Frame, Margin, Panel, Pos2, Ui, ViewportCommand};

use super::{
    action::Action,
    asking::Footstep,
    fight::Fight,
    outlook::{Layers, Outlook},
    runner::{Request, Word},
    sound::Sound,
    speed::Speed,
    stage::{Escort, Stage, View},
};
use crate::{
    Vision,
    inquiry::{Inquiry, Page, Timeline},
};

/// The window's contents.
pub struct Player {
    pub(super) scenarios: Vec<Arc<Scenario>>,
    pub(super) fight: Fight,
    pub(super) stage: Stage,
    pub(super) minimap: Minimap,
    pub(super) sound: Sound,
    pub(super) playing: bool,
    pub(super) speed: Speed,
    pub(super) shows: Shows,
    /// The battle is shown as he believes it to be.
    pub(super) believer: Option<UnitId>,
    /// The tile that the order menu is open on.
    pub(super) order_tile: Option<Tile>,
    /// The last thing that the user should know of, or that went wrong.
    pub(super) notice: Option<Result<String, String>>,
    pub(super) needs_framing: bool,
    pub(super) inquiry: Inquiry,
    pub(super) strip: Timeline,
    /// The way back from the links that have been followed.
    pub(super) trail: Vec<Footstep>,
    /// The turn and the unit that the camera is to look at when they come.
    pub(super) heading_for: Option<(Turn, Option<UnitId>)>,
    budget: Budget,
    vision: Vision,
    dump_folder: PathBuf,
}

pub(super) struct Shows {
    /// By view.
    pub orders: [bool; 2],
    /// Over the truth, and over a belief.
    pub layers: [Layers; 2],
    pub minimap: bool,
    pub legend: bool,
    pub outcome: bool,
}

impl Player {
    /// A paused battle, with the `scenarios` that the user may change to. Dumps go into `dump_folder`.
    pub fn new(
        context: &Context,
        graphics: &RenderState,
        battle: impl Into<History>,
        vision: Vision,
        scenarios: Vec<Arc<Scenario>>,
        dump_folder: PathBuf,
    ) -> anyhow::Result<Player> {
        theme::install(context);
        let history = battle.into();
        let eyes = vision.open(history.battle().scenario())?;
        Ok(Player {
            scenarios,
            budget: history.budget(),
            fight: Fight::start(history, eyes, Outlook::default(), context),
            stage: Stage::new(graphics, View::Battle),
            minimap: Minimap::on(graphics),
            sound: Sound::default(),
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
            order_tile: None,
            notice: None,
            needs_framing: true,
            inquiry: Inquiry::default(),
            strip: Timeline::default(),
            trail: Vec::new(),
            heading_for: None,
            vision,
            dump_folder,
        })
    }

    /// Where in the window a unit's feet are drawn, unless he is behind the camera.
    pub fn locate(&self, unit: UnitId) -> Option<Pos2> {
        self.stage.to_screen(&self.fight.scene, self.fight.scene.figure(unit)?.position)
    }

    /// What the views, the minimap and the sound are given.
    pub fn scene(&self) -> &Scene {
        &self.fight.scene
    }

    pub(super) fn start(&mut self, context: &Context, scenario: Arc<Scenario>, seed: u64) {
        let eyes = match self.vision.open(&scenario) {
            Ok(eyes) => eyes,
            Err(error) => return self.notice = Some(Err(format!("{error:#}"))),
        };
        if !Arc::ptr_eq(&scenario, &self.fight.scenario) {
            context.send_viewport_cmd(ViewportCommand::Title(title(&scenario)));
            (self.needs_framing, self.stage.selected, self.stage.escort) = (true, None, Escort::None);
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

    pub(super) fn select(&mut self, unit: Option<UnitId>) {
        (self.stage.selected, self.inquiry.focus, self.heading_for) = (unit, None, None);
        if unit.is_none() {
            self.stage.escort = Escort::None;
        }
    }

    pub(super) fn outlook(&self) -> Outlook {
        let layers = self.shows.layers[usize::from(self.believer.is_some())];
        let most_orders = match self.shows.orders[self.stage.view as usize] {
            false => 0,
            true if self.stage.shows_strides(&self.fight.scene) => usize::MAX,
            true => 1000,
        };
        let question = self.inquiry.question();
        Outlook { believer: self.believer, selected: self.stage.selected, layers, most_orders, question }
    }

    fn layers_mut(&mut self) -> &mut Layers {
        &mut self.shows.layers[usize::from(self.believer.is_some())]
    }

    pub(super) fn run(&mut self, playing: bool, speed: Speed) {
        (self.playing, self.speed) = (playing, speed);
        self.heading_for = self.heading_for.filter(|_| !playing);
        self.fight.runner.send(Request::Run(playing.then_some(speed)));
    }

    pub(super) fn can(&self, action: Action) -> bool {
        match action {
            Action::PlayOrPause | Action::Step | Action::ToTheEnd => !self.fight.moment.is_last,
            Action::StepBack => self.fight.moment.turn > self.fight.findings.earliest,
            Action::PreviousMark | Action::NextMark => {
                self.neighbouring_mark(action == Action::NextMark).is_some()
            }
            Action::Back => !self.trail.is_empty(),
            Action::Slower => self.speed.slower() != self.speed,
            Action::Faster => self.speed.faster() != self.speed,
            Action::Follow | Action::Eyes | Action::Deselect => self.stage.selected.is_some(),
            Action::Belief | Action::Sight | Action::Positions => self.outlook().subject().is_some(),
            Action::Ties => self.believer.is_some(),
            _ => true,
        }
    }

    pub(super) fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Chain => self.stage.chain_of_command,
            Action::Follow => self.stage.escort == Escort::Follow,
            Action::Eyes => self.stage.escort == Escort::Eyes,
            Action::Belief => self.believer.is_some(),
            Action::Ties => self.outlook().layers.ties,
            Action::Sight => self.outlook().layers.sight,
            Action::Positions => self.outlook().layers.positions,
            Action::Messages => self.outlook().layers.messages,
            Action::Orders => self.shows.orders[self.stage.view as usize],
            Action::StaffGrid => self.stage.staff_grid,
            Action::Minimap => self.shows.minimap,
            Action::Legend => self.shows.legend,
            Action::Wireframe => self.stage.battle.look.wireframe,
            Action::Blood => self.stage.battle.look.blood,
            Action::Mute => self.sound.muted,
            _ => page(action).is_some_and(|page| self.inquiry.page == Some(page)),
        }
    }

    pub(super) fn act(&mut self, context: &Context, action: Action) {
        let on = !self.is_on(action);
        if !matches!(self.notice, Some(Err(_))) || action == Action::Dump {
            self.notice = None;
        }
        match action {
            Action::PlayOrPause => self.run(!self.playing, self.speed),
            Action::Step | Action::StepBack => {
                self.run(false, self.speed);
                self.fight.runner.send(if action == Action::Step {
                    Request::Step
                } else {
                    Request::StepBack
                });
            }
            Action::PreviousMark | Action::NextMark => self
                .neighbouring_mark(action == Action::NextMark)
                .into_iter()
                .for_each(|mark| self.follow(mark)),
            Action::ToTheEnd => self.go_to(Turn(u32::MAX)),
            Action::Why | Action::Events | Action::Breakpoints | Action::Branches => {
                self.inquiry.page = page(action).filter(|_| on)
            }
            Action::Back => self.retrace(),
            Action::Slower => self.run(self.playing, self.speed.slower()),
            Action::Faster => self.run(self.playing, self.speed.faster()),
            Action::SwitchView => self.stage.switch_view(&self.fight.scene),
            Action::Chain => self.stage.chain_of_command = on,
            Action::Dump => self.fight.runner.send(Request::Dump(self.dump_folder.clone())),
            Action::Quit => context.send_viewport_cmd(ViewportCommand::Close),
            Action::Restart => self.start(context, self.fight.scenario.clone(), self.fight.seed),
            Action::NextSeed => {
                self.start(context, self.fight.scenario.clone(), self.fight.seed.wrapping_add(1))
            }
            Action::WholeMap => self.stage.show_whole_map(&self.fight.scene.ground),
            Action::ToTheFight => match self.fight.moment.thick_of_the_fight() {
                Some(place) => self.stage.close_in_on(place),
                None if self.believer.is_some() => self.notice = Some(Ok("He sees no firing.".to_owned())),
                None => self.notice = Some(Ok("Nobody has fired yet.".to_owned())),
            },
            Action::Follow => self.stage.escort = if on { Escort::Follow } else { Escort::None },
            Action::Eyes if on => (self.stage.escort, self.stage.view) = (Escort::Eyes, View::Battle),
            Action::Eyes => self.stage.escort = Escort::None,
            Action::Deselect => self.select(None),
            Action::Belief => self.believer = self.stage.selected.filter(|_| on),
            Action::Ties => self.layers_mut().ties = on,
            Action::Sight => self.layers_mut().sight = on,
            Action::Positions => self.layers_mut().positions = on,
            Action::Messages => self.layers_mut().messages = on,
            Action::Orders => self.shows.orders[self.stage.view as usize] = on,
            Action::StaffGrid => self.stage.staff_grid = on,
            Action::Minimap => self.shows.minimap = on,
            Action::Legend => self.shows.legend = on,
            Action::Wireframe => self.stage.battle.look.wireframe = on,
            Action::Blood => self.stage.battle.look.blood = on,
            Action::Mute => self.sound.muted = on,
            Action::FullScreen => {
                let is_full = context.input(|input| input.viewport().fullscreen == Some(true));
                context.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
            }
        }
    }

    fn hear_from_the_battle(&mut self, context: &Context) {
        let branch = self.fight.findings.branch;
        for word in self.fight.catch_up(context, self.speed, self.stage.shows_strides(&self.fight.scene)) {
            match word {
                Word::Notice(notice) => self.notice = Some(notice),
                Word::Break(link, what) => self.pause_for(link, &what),
                Word::Refusal(reason) => self.inquiry.branches.refusal = Some(reason),
            }
        }
        if self.fight.findings.branch != branch {
            // The same id may name another event in another branch.
            (self.inquiry.focus, self.trail, self.shows.outcome) = (None, Vec::new(), true);
        }
        if self.fight.runner.has_crashed() {
            self.notice = Some(Err(
                "The battle stopped on an internal error. Standard error has the details.".to_owned(),
            ));
        }
        self.playing &= !self.fight.moment.is_last;
        self.stage.shows_belief = self.fight.moment.reckoning.is_some();
    }

    /// Lays out and paints one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = &ui.ctx().clone();
        self.inquiry.drawings.clear();
        for action in Action::take_from_keys(context) {
            if self.can(action) {
                self.act(context, action);
            }
        }
        self.hear_from_the_battle(context);
        // The panels have no fill: the window is cleared to their colour, which costs a software adapter nothing.
        let bare = |x, y| Frame::NONE.inner_margin(Margin::symmetric(x, y));
        Panel::top("toolbar").frame(bare(8, 6)).show(ui, |ui| self.toolbar(ui));
        Panel::bottom("status").frame(bare(8, 2)).show(ui, |ui| self.status_line(ui));
        Panel::bottom("timeline").frame(bare(8, 4)).show(ui, |ui| self.timeline(ui));
        if self.inquiry.page.is_some() {
            let panel =
                Panel::left("inquiry").frame(bare(10, 8)).default_size(350.0).size_range(280.0..=640.0);
            panel.show(ui, |ui| self.inquiry(ui));
        }
        Panel::right("sidebar")
            .frame(bare(10, 8))
            .exact_size(268.0)
            .resizable(false)
            .show(ui, |ui| self.sidebar(ui));
        CentralPanel::no_frame().show(ui, |ui| self.field(ui));
        self.fight.look(self.outlook());
        self.sound.follow(&self.fight, self.stage.ear(&self.fight.scene), self.playing);
    }
}

impl eframe::App for Player {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    /// The Player remembers nothing from one run to the next.
    fn persist_egui_memory(&self) -> bool {
        false
    }
}

fn page(action: Action) -> Option<Page> {
    match action {
        Action::Why => Some(Page::Why),
        Action::Events => Some(Page::Events),
        Action::Breakpoints => Some(Page::Breakpoints),
        Action::Branches => Some(Page::Branches),
        _ => None,
    }
}

pub(super) fn title(scenario: &Scenario) -> String {
    format!("ARES Player: {}", scenario.label())
}
