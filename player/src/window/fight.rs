//! One battle as the window follows it.

use std::{collections::BTreeMap, sync::Arc};

use ares_command::{Instruction, Order};
use ares_model::{ObstacleKind, Scenario, Turn, UnitId};
use ares_trace::History;
use ares_view::{Scene, place_of};
use glam::Vec2;

use super::{
    dossier::Dossier,
    moment::Moment,
    outlook::Outlook,
    play::{Gear, Post},
    protocol::{News, Picture, Request, Word},
    runner::Runner,
    speed::Speed,
};
use crate::{inquiry::Findings, vision::Eyes};

/// Turns that go on being animated after the last, in which the last man falls.
const AFTERMATH: f32 = 30.0;

pub struct Fight {
    pub scenario: Arc<Scenario>,
    pub seed: u64,
    pub runner: Runner,
    pub moment: Moment,
    pub dossier: Option<Box<Dossier>>,
    pub findings: Findings,
    pub post: Option<Post>,
    pub gear: Option<Gear>,
    pub scene: Scene,
    /// A belief that is shown beside it.
    pub beside: Option<Scene>,
    /// Where something burns.
    pub fires: Vec<Vec2>,
    /// The officers who take their orders from the user, each with the latest.
    pub commanded: BTreeMap<UnitId, Order>,
    /// Whether the user has given an order since the battle was opened or last saved.
    pub has_orders: bool,
    /// The turn on which a game was opened or last saved.
    pub saved: Turn,
    /// Turns since the moment's turn began.
    elapsed: f32,
    /// What the battle's thread was last asked to show.
    outlook: Outlook,
    /// Whether the scene has everybody's orders, if it has them up to date.
    charted: Option<bool>,
}

impl Fight {
    pub fn start(history: History, eyes: Eyes, outlook: Outlook, window: &egui::Context) -> Fight {
        // A dump's triggers may have changed its scenario, and a fresh start must not inherit that.
        let (battle, seed) = (history.battle(), history.battle().seed());
        let is_changed = battle.earlier_scenarios().last().is_some_and(|last| last.by_trigger);
        let scenario =
            if is_changed { battle.restarted(seed).scenario().clone() } else { battle.scenario().clone() };
        let (runner, Picture { moment, dossier, findings, post, gear, commanded, .. }) =
            Runner::start(history, eyes, outlook, window.clone());
        let mut scene = Scene::of_scenario(&scenario);
        moment.set_up(&mut scene, 1.0);
        let burning = scene.ground.obstacles().iter().filter(|it| it.kind == ObstacleKind::BurningCar);
        Fight {
            saved: moment.turn,
            post,
            gear,
            beside: None,
            fires: burning.map(|it| place_of(it.tile)).collect(),
            scenario,
            seed,
            runner,
            moment,
            dossier,
            findings,
            scene,
            commanded,
            has_orders: false,
            elapsed: 1.0,
            outlook,
            charted: None,
        }
    }

    pub fn go_to(&mut self, turn: Turn, outlook: Outlook) {
        self.outlook = outlook;
        self.runner.send(Request::GoTo(turn, outlook));
    }

    /// Asks for the battle to be shown another way.
    pub fn look(&mut self, outlook: Outlook) {
        if std::mem::replace(&mut self.outlook, outlook) != outlook {
            self.runner.send(Request::Look(outlook));
        }
    }

    /// Takes in the battle's news and moves the scene on: smoothly if it `glides`, and else a turn at a time.
    /// Gives what the user should be told.
    pub fn catch_up(&mut self, window: &egui::Context, speed: Speed, glides: bool) -> Vec<Word> {
        let before = self.elapsed;
        self.elapsed += window.input(|input| input.stable_dt) * speed.turns_a_second();
        let (mut words, mut is_new) = (Vec::new(), false);
        for news in self.runner.news() {
            match news {
                News::Picture(picture) => {
                    let Picture { moment, dossier, findings, post, gear, beside, commanded } = *picture;
                    (self.post, self.gear) = (post, gear);
                    self.beside = beside.map(|belief| {
                        let mut scene = self.beside.take().unwrap_or_else(|| self.scene.clone());
                        belief.set_up(&mut scene, 1.0);
                        (scene.orders, scene.routes) = Default::default();
                        scene
                    });
                    self.elapsed = (self.elapsed - moment.turn.since(self.moment.turn) as f32).max(0.0);
                    (self.moment, self.dossier, self.findings) = (moment, dossier, findings);
                    (self.commanded, self.charted, is_new) = (commanded, None, true);
                }
                News::Word(word) => words.push(word),
            }
        }
        let end = if self.moment.is_last { AFTERMATH } else { 1.0 };
        self.elapsed = if glides { self.elapsed.min(end) } else { end };
        if is_new {
            self.moment.set_up(&mut self.scene, self.elapsed);
        } else if self.elapsed != before {
            self.moment.cast(&mut self.scene, self.elapsed);
        }
        if self.elapsed < end {
            window.request_repaint();
        }
        words
    }

    /// Has the scene show the orders of all, or only of the man in question and those whom the user commands.
    pub fn chart(&mut self, all: bool) {
        if self.charted.replace(all) != Some(all) {
            self.moment.orders.chart(&mut self.scene, all, |unit| {
                Some(unit) == self.outlook.subject() || self.commanded.contains_key(&unit)
            });
        }
    }

    /// Takes command of an officer, or with no order hands him back.
    pub fn command(&mut self, officer: UnitId, order: Option<Order>) {
        self.has_orders = true;
        self.runner.send(Request::Command(officer, order));
    }

    pub fn instruct(&mut self, unit: UnitId, instruction: Instruction) {
        self.has_orders = true;
        self.runner.send(Request::Instruct(unit, instruction));
    }

    /// What the user has put into it, which its file and its seed would not bring back.
    pub fn users_work(&self) -> Option<&'static str> {
        if self.post.is_some() {
            return (self.has_orders || self.moment.turn != self.saved)
                .then_some("what you have played since it was last saved");
        }
        match (self.has_orders, self.findings.branches.len() > 1) {
            (true, true) => Some("your orders and branches"),
            (true, false) => Some("your orders"),
            (false, true) => Some("your branches"),
            (false, false) => None,
        }
    }
}
