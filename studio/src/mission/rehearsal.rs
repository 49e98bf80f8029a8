//! Fights the mission in the background after each edit: once for the timeline, and then for the expectations.

use std::sync::Arc;

use anyhow::Result;
use ares_lab::{Finding, check_expectations_watched};
use ares_maps::{Cancelled, Progress};
use ares_model::{Document, Node, NodePath, ObjectiveId, Scenario, Side, TriggerId, Turn, UnitId};
use ares_sim::Battle;

use crate::{editor::Editor, edits::trial::first_problem, history::Revision, job::Job};

/// When one written order was being carried out.
#[derive(Clone, Copy)]
pub struct Spell {
    /// The officer in whom it is written, and its place among his.
    pub order: (UnitId, usize),
    pub from: Turn,
    pub to: Turn,
}

/// How the battle with seed 0 goes.
pub struct Rehearsal {
    pub scenario: Arc<Scenario>,
    pub spells: Vec<Spell>,
    /// For each trigger.
    pub firings: Vec<Option<Turn>>,
    pub arrivals: Vec<(UnitId, Turn)>,
    /// Each change of an objective's holder, in order.
    pub takings: Vec<(ObjectiveId, Side, Turn)>,
    pub end: Turn,
    pub verdict: String,
}

impl Rehearsal {
    async fn fight(scenario: Arc<Scenario>, progress: &Progress) -> Result<Rehearsal> {
        let mut battle = Battle::new(scenario.clone(), 0);
        let (mut spells, mut takings) = (Vec::<Spell>::new(), Vec::new());
        let mut holders = vec![None; scenario.objectives().len()];
        let has_orders =
            |unit: &UnitId| scenario.chain_of(*unit).any(|officer| !scenario.unit(officer).orders.is_empty());
        let ordered: Vec<UnitId> = (0..scenario.units().len()).map(UnitId::new).filter(has_orders).collect();
        loop {
            let turn = battle.turn();
            for (place, (flag, holder)) in battle.flags().iter().zip(&mut holders).enumerate() {
                takings.extend(
                    flag.holder
                        .filter(|&side| holder.replace(side) != Some(side))
                        .map(|side| (ObjectiveId::new(place), side, turn)),
                );
            }
            for order in ordered
                .iter()
                .map(|&unit| battle.unit(unit))
                .filter(|it| it.is_alive())
                .filter_map(|it| it.mind().written_order())
            {
                match spells.iter_mut().rfind(|spell| spell.order == order) {
                    Some(spell) => spell.to = turn,
                    None => spells.push(Spell { order, from: turn, to: turn }),
                }
            }
            if battle.outcome().is_some() {
                break;
            }
            progress.breathe().await?;
            battle.step();
        }
        let latecomers = battle.units().filter(|unit| unit.start().arrival.is_some());
        Ok(Rehearsal {
            firings: (0..scenario.mission().triggers.len())
                .map(|it| battle.fired(TriggerId::new(it)))
                .collect(),
            arrivals: latecomers.filter_map(|unit| Some((unit.id(), unit.arrival()?.turn()))).collect(),
            end: battle.turn(),
            verdict: battle.verdict().unwrap_or_default(),
            scenario,
            spells,
            takings,
        })
    }
}

/// The scenario at `path`, whatever is wrong with the file's others.
fn compile(mut document: Document, path: &NodePath) -> Result<Arc<Scenario>> {
    for (place, node) in document.root_mut().nodes_mut().iter_mut().enumerate() {
        if place != path.0[0] && node.element().is_some_and(|it| it.name() == "scenario") {
            *node = Node::Gap;
        }
    }
    Ok(document.compile().into_game().map_err(first_problem)?.scenario(None)?)
}

#[derive(Default)]
pub struct Rehearsals {
    /// What the work is for: a revision, and the place of a scenario.
    key: Option<(Revision, usize)>,
    fighting: Option<Job<Result<Rehearsal>>>,
    checking: Option<Job<Result<Vec<Finding>, Cancelled>>>,
    /// It stays until the next is ready, so that the page does not jump.
    last: Option<Result<Rehearsal>>,
    findings: Option<Vec<Finding>>,
}

impl Rehearsals {
    pub fn follow(&mut self, context: &egui::Context, editor: &Editor) {
        let key = (editor.revision(), editor.scenario_index());
        if let Some(path) = editor.stage().path().cloned().filter(|_| self.key != Some(key)) {
            self.last.take_if(|_| self.key.is_none_or(|(_, scenario)| scenario != key.1));
            let document = editor.document().clone();
            self.fighting = Some(Job::sliced(async move |progress| {
                Rehearsal::fight(compile(document, &path)?, progress).await
            }));
            (self.key, self.checking, self.findings) = (Some(key), None, None);
        }
        if let Some(rehearsal) = Job::finish(&mut self.fighting) {
            let scenario = rehearsal.as_ref().ok().map(|it| it.scenario.clone());
            self.checking = scenario.map(|scenario| {
                Job::sliced(async move |progress| check_expectations_watched(&scenario, progress).await)
            });
            self.last = Some(rehearsal);
        }
        if let Some(findings) = Job::finish(&mut self.checking) {
            self.findings = findings.ok();
        }
        if self.progress().is_some() {
            context.request_repaint_after(std::time::Duration::from_millis(200));
        }
    }

    pub fn stop(&mut self) {
        if self.progress().is_some() {
            *self = Rehearsals::default();
        }
    }

    pub fn latest(&self) -> Option<&Rehearsal> {
        self.last.as_ref()?.as_ref().ok()
    }

    /// Why the mission cannot be fought.
    pub fn failure(&self) -> Option<String> {
        self.last.as_ref()?.as_ref().err().map(ToString::to_string)
    }

    pub fn is_stale(&self) -> bool {
        self.fighting.is_some()
    }

    /// One for each expectation, once all their battles are fought.
    pub fn findings(&self) -> Option<&[Finding]> {
        self.findings.as_deref()
    }

    /// How far those battles have got, while any are being fought.
    pub fn progress(&self) -> Option<f32> {
        self.checking.as_ref().map(|job| job.progress.share()).or(self.fighting.as_ref().map(|_| 0.0))
    }
}
