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
    /// Whose orders the scene has, if it has them up to date: everybody's or not, and the selected unit's.
    charted: Option<(bool, Option<UnitId>)>,
}

impl Fight {
    pub fn start(battle: Battle, eyes: Eyes, window: &egui::Context) -> Fight {
        let moment = Moment::of(&battle, &RecentShots::default());
        let mut scene = Scene::of_scenario(battle.scenario());
        moment.cast(&mut scene, 1.0);
        let burning = scene.ground.obstacles().iter().filter(|it| it.kind == ObstacleKind::BurningCar);
        Fight {
            fires: burning.map(|it| place_of(it.tile)).collect(),
            scenario: battle.scenario().clone(),
            seed: battle.seed(),
            runner: Runner::start(battle, eyes, window.clone()),
            moment,
            dossier: None,
            scene,
            commanded: BTreeMap::new(),
            elapsed: 1.0,
            charted: None,
        }
    }

    /// Takes in the battle's news and moves the scene on. Gives what the user should be told.
    pub fn catch_up(&mut self, window: &egui::Context, speed: Speed) -> Option<Result<String, String>> {
        let before = (self.moment.turn, self.elapsed);
        self.elapsed += window.input(|input| input.stable_dt) * speed.turns_a_second();
        let mut notice = None;
        for news in self.runner.news() {
            match news {
                News::Moment(moment, dossier) => {
                    self.elapsed = (self.elapsed - moment.turn.since(self.moment.turn) as f32).max(0.0);
                    (self.moment, self.dossier, self.charted) = (*moment, dossier, None);
                }
                News::Notice(news) => notice = Some(news),
            }
        }
        let end = if self.moment.outcome.is_some() { AFTERMATH } else { 1.0 };
        self.elapsed = self.elapsed.min(end);
        if (self.moment.turn, self.elapsed) != before {
            self.moment.cast(&mut self.scene, self.elapsed);
        }
        if self.elapsed < end {
            window.request_repaint();
        }
        notice
    }

    /// Has the scene show the orders of all, or only of the selected unit and those whom the user commands.
    pub fn chart(&mut self, all: bool, selected: Option<UnitId>) {
        if self.charted.replace((all, selected)) != Some((all, selected)) {
            self.moment.chart(&mut self.scene, all, |unit| {
                Some(unit) == selected || self.commanded.contains_key(&unit)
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
