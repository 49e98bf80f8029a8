//! Makes what the window shows of a turn, and sends it.

use std::{collections::BTreeMap, sync::atomic::Ordering::Relaxed};

use ares_model::UnitId;
use ares_trace::Unwilling;
use ares_view::{OrderArrow, place_of};
use web_time::Instant;

use super::Worker;
use crate::{
    inquiry::{Findings, Question},
    window::{
        dossier::Dossier,
        moment::{Belief, Moment},
        outlook::Outlook,
        play::{Gear, Post},
        protocol::{News, Picture},
    },
};

impl Worker {
    pub(super) fn is_picture_wanted(&self) -> bool {
        !self.signals.is_unseen.load(Relaxed) && Instant::now() >= self.rested
    }

    pub(super) fn publish(&mut self) {
        let start = Instant::now();
        let picture = self.picture();
        self.rested = Instant::now() + start.elapsed() * 4;
        self.show(picture);
    }

    pub(super) fn show(&self, picture: Picture) {
        self.signals.is_unseen.store(true, Relaxed);
        _ = self.outbox.send(News::Picture(Box::new(picture)));
        self.window.request_repaint();
    }

    /// The present turn, with no more of its story than is in memory.
    pub fn picture(&mut self) -> Picture {
        let gear = self.hand.map(|(unit, _)| Gear::of(self.history.battle().unit(unit)));
        let game = self.outlook.game.filter(|_| self.history.battle().outcome().is_none());
        if let Some(post) = game.and_then(|game| Post::of(self.history.battle(), game.wants_advice)) {
            let moment = Moment::of(self.history.battle(), &self.fire, &Outlook::of_belief(post.man));
            let findings = Findings::of(&mut self.history, Question::None, None, &mut Unwilling);
            return Picture {
                moment,
                dossier: None,
                findings,
                post: Some(post),
                gear,
                beside: None,
                commanded: BTreeMap::new(),
            };
        }
        let Outlook { question, selected, .. } = self.outlook;
        let findings = Findings::of(&mut self.history, question, selected, &mut Unwilling);
        self.owes_story = findings.story.as_ref().is_some_and(|story| !story.is_whole);
        let dossier = selected.map(|unit| Box::new(self.dossier(unit)));

        let battle = self.history.battle();
        let mut moment = Moment::of(battle, &self.fire, &self.outlook);
        let latest: BTreeMap<UnitId, _> = battle
            .given_orders()
            .iter()
            .filter(|it| it.instruction.is_none())
            .map(|given| (given.officer, given))
            .collect();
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
        let beside = self.outlook.beside.map(|man| Moment::of(battle, &self.fire, &Outlook::of_belief(man)));
        Picture { moment, dossier, findings, post: None, gear, beside, commanded }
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
