//! One battle as the window follows it.

use std::{collections::BTreeMap, sync::Arc};

use ares_command::Order;
use ares_model::{ObstacleKind, Scenario, UnitId};
use ares_sim::Battle;
use ares_view::{Scene, place_of};
use glam::Vec2;

use super::{
    dossier::Dossier,
    moment::{Moment, RecentShots},
    outlook::Outlook,
    runner::{News, Request, Runner},
    speed::Speed,
};
use crate::vision::Eyes;

/// Turns that go on being animated after the last, in which the last man falls.
const AFTERMATH: f32 = 30.0;

pub struct Fight {
    pub scenario: Arc<Scenario>,
    pub seed: u64,
    pub runner: Runner,
    pub moment: Moment,
    pub dossier: Option<Box<Dossier>>,
    pub scene: Scene,
    /// Where something burns.
    pub fires: Vec<Vec2>,
    /// The officers who take their orders from the user, each with the latest.
    pub commanded: BTreeMap<UnitId, Order>,
    /// Turns since the moment's turn began.
    elapsed: f32,
    /// What the battle's thread was last asked to show.
    outlook: Outlook,
    /// Whether the scene has everybody's orders, if it has them up to date.
    charted: Option<bool>,
}

impl Fight {
    pub fn start(battle: Battle, eyes: Eyes, outlook: Outlook, window: &egui::Context) -> Fight {
        let moment = Moment::of(&battle, &RecentShots::default(), &outlook);
        let mut scene = Scene::of_scenario(battle.scenario());
        moment.set_up(&mut scene, 1.0);
        let burning = scene.ground.obstacles().iter().filter(|it| it.kind == ObstacleKind::BurningCar);
        Fight {
            fires: burning.map(|it| place_of(it.tile)).collect(),
            scenario: battle.scenario().clone(),
            seed: battle.seed(),
            runner: Runner::start(battle, eyes, outlook, window.clone()),
            moment,
            dossier: None,
            scene,
            commanded: BTreeMap::new(),
            elapsed: 1.0,
            outlook,
            charted: None,
        }
    }

    /// Asks for the battle to be shown another way.
    pub fn look(&mut self, outlook: Outlook) {
        if std::mem::replace(&mut self.outlook, outlook) != outlook {
            self.runner.send(Request::Look(outlook));
        }
    }

    /// Takes in the battle's news and moves the scene on: smoothly if it `glides`, and else a turn at a time.
    /// Gives what the user should be told.
    pub fn catch_up(
        &mut self,
        window: &egui::Context,
        speed: Speed,
        glides: bool,
    ) -> Option<Result<String, String>> {
        let before = self.elapsed;
        self.elapsed += window.input(|input| input.stable_dt) * speed.turns_a_second();
        let (mut notice, mut is_new) = (None, false);
        for news in self.runner.news() {
            match news {
                News::Moment(moment, dossier) => {
                    self.elapsed = (self.elapsed - moment.turn.since(self.moment.turn) as f32).max(0.0);
                    (self.moment, self.dossier, self.charted, is_new) = (*moment, dossier, None, true);
                }
                News::Notice(news) => notice = Some(news),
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
        notice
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
        match &order {
            Some(order) => self.commanded.insert(officer, order.clone()),
            None => self.commanded.remove(&officer),
        };
        self.runner.send(Request::Command(officer, order));
    }
}
