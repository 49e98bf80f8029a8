//! The Player's window: its panels, and the order of things in a frame.

use std::{path::PathBuf, sync::Arc};

use ares_model::{Scenario, Turn, UnitId};
use ares_trace::History;
use ares_view::{Minimap, Scene, theme};
use eframe::egui_wgpu::RenderState;
use egui::{CentralPanel, Context, Frame, Margin, Panel, Pos2, Ui};

use super::{
    action::Action,
    asking, controls, debrief,
    field::Field,
    game, leaving, links,
    protocol::{Request, Word},
    session::Session,
    sidebar,
    sound::Sound,
    stage::View,
    start::{Chosen, StartScreen},
    status, toolbar,
};
use crate::vision::Vision;

/// The window's contents.
pub struct Player {
    pub(super) session: Session,
    pub(super) sound: Sound,
    scenarios: Vec<Arc<Scenario>>,
    minimap: Minimap,
    field: Field,
    /// While it is there, it is all that is shown.
    start: Option<StartScreen>,
    /// That of the next battle which is chosen there.
    seed: u64,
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
        Ok(Player {
            session: Session::new(context, graphics, battle.into(), vision, dump_folder)?,
            sound: Sound::default(),
            scenarios,
            minimap: Minimap::on(graphics),
            field: Field::default(),
            start: None,
            seed: 0,
        })
    }

    /// Starts at a turn, and with the story of a unit.
    pub fn open_at(&mut self, turn: Option<Turn>, unit: Option<UnitId>) {
        links::open_at(&mut self.session, turn, unit);
    }

    /// Shows it at the foot of the window, unless something is there already.
    pub(super) fn warn(&mut self, warning: Option<String>) {
        self.session.notice = self.session.notice.take().or(warning.map(|it| Ok(format!("Warning: {it}."))));
    }

    /// Shows the start screen, on the present scenario or else on the missions.
    pub fn go_to_the_start(&mut self, keeps_its_file: bool, seed: u64) {
        let present = Some((&*self.session.fight.scenario, &self.scenarios[..]))
            .filter(|_| keeps_its_file && !self.scenarios.is_empty());
        (self.start, self.seed) = (Some(StartScreen::new(present, &self.session.games_folder, seed)), seed);
    }

    /// Where in the window a tile is drawn, unless it is behind the camera.
    pub fn locate_tile(&self, tile: ares_model::Tile) -> Option<Pos2> {
        self.session.stage.to_screen(self.scene(), ares_view::place_of(tile))
    }

    /// Where in the window a unit's feet are drawn, unless he is behind the camera.
    pub fn locate(&self, unit: UnitId) -> Option<Pos2> {
        self.session.stage.to_screen(self.scene(), self.scene().figure(unit)?.position)
    }

    /// What the views, the minimap and the sound are given.
    pub fn scene(&self) -> &Scene {
        &self.session.fight.scene
    }

    /// Lays out and paints one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        if std::mem::take(&mut self.session.has_left) {
            self.go_to_the_start(true, self.seed.wrapping_add(1));
        }
        if let Some(start) = &mut self.start {
            self.sound.hush();
            if let Some(Chosen { battle, scenarios, warning }) =
                start.show(ui, &mut self.session.stage.battle)
            {
                (self.start, self.scenarios) = (None, scenarios);
                self.session.open(ui.ctx(), battle);
                self.warn(warning);
                ui.ctx().request_repaint();
            }
            return;
        }
        let Player { session, sound, scenarios, minimap, field, .. } = self;
        let context = &ui.ctx().clone();
        session.inquiry.drawings.clear();
        let keys =
            if session.departure.is_none() && session.game.as_ref().is_none_or(|game| !game.shows_briefing) {
                Action::take_from_keys(context)
            } else {
                Vec::new()
            };
        for action in keys {
            if controls::heeds_key(session, action)
                && (session.hand.is_none() || action.works_while_steering())
            {
                controls::act(session, context, action);
            }
        }
        hear_from_the_battle(session, context);
        // The panels have no fill: the window is cleared to their colour, which costs a software adapter nothing.
        let bare = |x, y| Frame::NONE.inner_margin(Margin::symmetric(x, y));
        Panel::bottom("status")
            .frame(bare(8, 2))
            .show(ui, |ui| status::show(&session.fight.runner, session.notice.as_ref(), hint(session), ui));
        if session.game.is_some() {
            game::panels(session, bare, ui);
        } else {
            Panel::top("toolbar").frame(bare(8, 6)).show(ui, |ui| toolbar::show(session, scenarios, ui));
            Panel::bottom("timeline").frame(bare(8, 4)).show(ui, |ui| asking::timeline(session, ui));
            if session.inquiry.page.is_some() {
                let panel =
                    Panel::left("inquiry").frame(bare(10, 8)).default_size(350.0).size_range(280.0..=640.0);
                panel.show(ui, |ui| asking::inquiry(session, ui));
            }
            if session.shows_debrief() {
                let panel = Panel::left("debrief").frame(bare(10, 8)).exact_size(380.0).resizable(false);
                panel.show(ui, |ui| debrief::show(session, ui));
            } else {
                let panel = Panel::right("sidebar").frame(bare(10, 8)).exact_size(268.0).resizable(false);
                panel.show(ui, |ui| sidebar::show(session, minimap, ui));
            }
        }
        CentralPanel::no_frame().show(ui, |ui| field.show(session, ui));
        game::windows(session, ui);
        leaving::show(session, context);
        if session.has_left {
            context.request_repaint();
        }
        session.fight.look(session.outlook());

        sound.follow(
            &session.fight.moment,
            &session.fight.fires,
            session.playing,
            session.stage.ear(&session.fight.scene),
            session.muted,
        );
    }
}

fn hint(session: &Session) -> &'static str {
    match session.stage.view {
        _ if session.hand.is_some() => game::hand::HINT,
        _ if session.game.is_some() => game::hint(session),
        View::Battle => "Drag or use the arrows to pan, scroll to zoom, drag with the right button to turn.",
        View::Symbolic => {
            "Drag or use the arrows to pan, scroll to zoom. Men merge into squads as you zoom out."
        }
    }
}

fn hear_from_the_battle(session: &mut Session, context: &Context) {
    let branch = session.fight.findings.branch;
    let words =
        session.fight.catch_up(context, session.speed, session.stage.shows_strides(&session.fight.scene));
    if session.game.is_some() && session.fight.moment.is_last {
        session.end_the_game();
    }
    for word in words {
        match word {
            Word::Notice(notice) => session.notice = Some(notice),
            Word::Break(link, what) => links::pause_for(session, link, &what),
            Word::Alert(text) => {
                session.playing = false;
                session.game.iter_mut().for_each(|game| game.alert = Some(text.clone()));
            }
            Word::Debrief(report) => session.report = Some(report),
            Word::Saved(turn) => (session.fight.saved, session.fight.has_orders) = (turn, false),
            Word::Refusal(reason) => session.inquiry.branches.refusal = Some(reason),
        }
    }
    if session.fight.findings.branch != branch {
        // The same id may name another event in another branch.
        (session.inquiry.focus, session.trail, session.shows.outcome) = (None, Vec::new(), true);
    }
    if session.fight.runner.has_crashed() {
        session.notice =
            Some(Err("The battle stopped on an internal error. Standard error has the details.".to_owned()));
    }
    session.playing &= !session.fight.moment.is_last;
    session.stage.shows_belief = session.fight.moment.reckoning.is_some();
}

impl eframe::App for Player {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// When the graphics fail, the user's work is saved as a game before the window goes.
    fn on_exit(&mut self) {
        if ares_view::graphics::loss().is_some()
            && self.start.is_none()
            && self.session.fight.users_work().is_some()
        {
            self.session.fight.runner.send(Request::Save(self.session.games_folder.clone()));
        }
        self.session.fight.runner.stop();
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    /// The Player remembers only the theme, which it shares with Studio.
    fn persist_egui_memory(&self) -> bool {
        false
    }
}
