//! Checks a document and compiles it.
//!
//! [`grammar`] checks each element by itself. The other modules read what is valid, take defaults for what is
//! not, and check what involves more than one element. So every problem is found in one go, and found once.

mod armoury;
mod army;
mod cursor;
mod doubts;
mod grammar;
mod ground;
mod library;
mod mission;
mod names;
mod scenario;
mod timetable;

use std::{collections::BTreeSet, sync::Arc};

pub use armoury::Armoury;
use cursor::Cursor;
use library::Library;

use crate::{
    Army, Document, Ground, NodePath, Objective, Problem, Problems, Rules, Scenario, Severity, Unit,
    problem::brief,
};

/// The outcome of checking a document.
#[derive(Debug)]
pub struct Compiled {
    problems: Problems,
    scenarios: Vec<Arc<Scenario>>,
    paths: Vec<NodePath>,
}

impl Compiled {
    /// Errors and warnings.
    pub fn problems(&self) -> &Problems {
        &self.problems
    }

    /// The scenarios, unless there is an error anywhere in the file.
    pub fn into_game(self) -> Result<Game, Problems> {
        match self.problems.count(Severity::Error) {
            0 => Ok(Game { scenarios: self.scenarios, paths: self.paths, warnings: self.problems }),
            _ => Err(self.problems),
        }
    }
}

/// A valid game file.
#[derive(Clone, Debug)]
pub struct Game {
    scenarios: Vec<Arc<Scenario>>,
    /// The element of each scenario.
    paths: Vec<NodePath>,
    warnings: Problems,
}

/// A scenario was asked for that the file does not have.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScenarioError {
    #[error("the file has no scenario: it is a library of formations and tactics")]
    NoScenarios,
    #[error("there is no scenario `{}`; the file has: {}", brief(id), known.join(", "))]
    Unknown { id: String, known: Vec<String> },
}

impl ScenarioError {
    /// The scenario with this id among `all`, or the first.
    pub(crate) fn choose<T>(
        id: Option<&str>,
        all: impl IntoIterator<Item = (String, T)>,
    ) -> Result<T, ScenarioError> {
        let mut known = Vec::new();
        for (its_id, scenario) in all {
            if id.is_none_or(|id| id == its_id) {
                return Ok(scenario);
            }
            known.push(its_id);
        }
        match id {
            Some(id) if !known.is_empty() => Err(ScenarioError::Unknown { id: id.to_owned(), known }),
            _ => Err(ScenarioError::NoScenarios),
        }
    }
}

impl Game {
    pub fn scenarios(&self) -> &[Arc<Scenario>] {
        &self.scenarios
    }

    /// The scenario with this id, or the first.
    pub fn scenario(&self, id: Option<&str>) -> Result<Arc<Scenario>, ScenarioError> {
        ScenarioError::choose(
            id,
            self.scenarios.iter().map(|scenario| (scenario.id().to_owned(), scenario.clone())),
        )
    }

    pub fn warnings(&self) -> &Problems {
        &self.warnings
    }

    /// The warnings, without those about the file's other scenarios.
    pub fn warnings_about(&self, scenario: &Scenario) -> Problems {
        let others = self.scenarios.iter().zip(&self.paths).filter(|(other, _)| other.id() != scenario.id());
        let others: BTreeSet<Option<&usize>> = others.map(|(_, path)| path.0.first()).collect();
        self.warnings.only(|warning| !others.contains(&warning.path.0.first()))
    }
}

/// As much of a scenario as can be made out, valid or not: enough to draw and edit, never to run.
///
/// Units may be off the map or on one tile. A unit whose `x` or `y` is no number stands at 0.
#[derive(Debug)]
pub struct Draft {
    scenario: Scenario,
    unit_paths: Vec<NodePath>,
}

impl Draft {
    /// For its names and its mission. It must not be fought.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn ground(&self) -> &Arc<Ground> {
        self.scenario.ground()
    }

    pub fn rules(&self) -> &Rules {
        self.scenario.rules()
    }

    pub fn objectives(&self) -> &[Objective] {
        self.scenario.objectives()
    }

    pub fn armoury(&self) -> &Armoury {
        self.scenario.armoury()
    }

    pub fn armies(&self) -> &[Army] {
        self.scenario.armies()
    }

    pub fn units(&self) -> &[Unit] {
        self.scenario.units()
    }

    /// The element of each of [`Draft::units`].
    pub fn unit_paths(&self) -> &[NodePath] {
        &self.unit_paths
    }
}

impl Document {
    /// Finds every problem, and compiles every scenario.
    pub fn compile(&self) -> Compiled {
        let mut problems = Vec::new();
        let (mut scenarios, mut paths) = (Vec::new(), Vec::new());
        let root = Cursor::root(self.root());
        if grammar::check_version(&root, &mut problems) {
            grammar::check(&root, &mut problems);
            let library = Library::read(&root, &mut problems);
            let fits = ground::check_total_size(&root, &mut problems);
            for element in root.children_named("scenario").filter(|_| fits) {
                let scenario = scenario::read(&element, &library, &mut problems, None);
                doubts::check(&element, &scenario, &mut problems);
                timetable::check(&element, &scenario, &mut problems);
                self.check_settings(&element, &mut problems);
                scenarios.push(Arc::new(scenario));
                paths.push(element.path());
            }
        }
        Compiled { problems: Problems::new(problems, self.source()), scenarios, paths }
    }

    /// Each `set` of a trigger must be one that a battle under way can take.
    fn check_settings(&self, scenario: &Cursor, problems: &mut Vec<Problem>) {
        for trigger in scenario.children_named("trigger").take(crate::limits::TRIGGERS) {
            for then in trigger.children_named("then").take(crate::limits::CLAUSES) {
                if let Some(Err(reason)) =
                    then.value("set").map(|text| self.try_under_way(&scenario.path(), text))
                {
                    problems.push(then.error_in(
                        "set",
                        format!("{} makes a setting that cannot be made", then.subject()),
                        reason,
                    ));
                }
            }
        }
    }

    /// Its weapons and kinds as far as they are valid, with the built-in ones.
    pub fn armoury(&self) -> Armoury {
        Armoury::read(&Cursor::root(self.root()), &mut Vec::new())
    }

    /// What can be made out of the `scenario` element at `path`; none if there is no such element.
    pub fn draft(&self, path: &NodePath) -> Option<Draft> {
        let root = Cursor::root(self.root());
        let element = root.children_named("scenario").find(|scenario| scenario.path() == *path)?;
        let (mut ignored, mut unit_paths) = (Vec::new(), Vec::new());
        let library = Library::read(&root, &mut ignored);
        let scenario = scenario::read(&element, &library, &mut ignored, Some(&mut unit_paths));
        Some(Draft { scenario, unit_paths })
    }
}
