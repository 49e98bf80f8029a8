//! A plan compiled against a game file.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use ares_model::{Document, Element, Scenario, Setting};
use ares_sim::Battle;

use crate::{Factor, Plan, PlanError, plan::SCENARIO, setup, swap};

/// Every variation of a [`Plan`], ready to be fought.
pub struct Experiment {
    plan: Plan,
    pub(crate) variants: Vec<Variant>,
    warnings: Vec<String>,
}

/// One battle of an experiment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Trial {
    pub seed: u64,
    /// Its place in [`Summary::variations`](crate::Summary::variations).
    pub variation: usize,
    pub swapped: bool,
}

pub(crate) struct Variant {
    pub values: Vec<String>,
    pub setup: String,
    settings: Vec<Setting>,
    /// As written and, if the plan says so, swapped.
    fields: Vec<Field>,
}

struct Field {
    scenario: Arc<Scenario>,
    /// Every battle restarts from this one, and so shares what has been worked out about the map.
    first: OnceLock<Battle>,
}

impl Experiment {
    /// Checks and compiles every variation, so that a mistake in the last is found before the first is fought.
    pub fn new(document: &Document, plan: Plan) -> Result<Experiment, PlanError> {
        let combinations = plan.combinations()?;
        let warnings = plan.factors.iter().filter_map(Factor::split_number).collect();
        let mut experiment = Experiment { plan, variants: Vec::new(), warnings };
        for values in combinations {
            let variant = experiment.compile(document.clone(), values)?;
            experiment.variants.push(variant);
        }
        experiment.warn_of_twins();
        Ok(experiment)
    }

    fn compile(&mut self, mut document: Document, values: Vec<String>) -> Result<Variant, PlanError> {
        let (mut id, mut settings) = (self.plan.scenario.as_deref(), self.plan.settings.clone());
        for (factor, value) in self.plan.factors.iter().zip(&values) {
            match factor.key.as_str() {
                SCENARIO => id = Some(value),
                key => settings.push(Setting::new(key, value)),
            }
        }
        settings.iter().try_for_each(|setting| document.apply(id, setting))?;
        // The file's other scenarios must be sound, as for `run`, but it is enough to see that once.
        if !self.variants.is_empty() {
            keep_only(&mut document, id);
        }
        let game = document.compile().into_game()?;
        let scenario = game.scenario(id)?;
        let overruled = self.plan.factors.iter().filter_map(|it| overruled(scenario.source(), &it.key));
        for warning in [game.warnings_about(&scenario).to_string()].into_iter().chain(overruled) {
            if !warning.is_empty() && !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }

        let mut scenarios = vec![scenario.clone()];
        if self.plan.swap_sides {
            keep_only(&mut document, id);
            swap::swap_valid(&mut document, scenario.id())?;
            scenarios.push(document.compile().into_game()?.scenario(id)?);
        }
        let fields =
            scenarios.into_iter().map(|scenario| Field { scenario, first: OnceLock::new() }).collect();
        Ok(Variant { values, setup: setup::fingerprint(&scenario, &self.plan), settings, fields })
    }

    fn warn_of_twins(&mut self) {
        let twins = self.variants.iter().enumerate().find_map(|(index, second)| {
            Some([self.variants[..index].iter().find(|first| first.setup == second.setup)?, second])
        });
        if let Some([first, second]) = twins.map(|twins| twins.map(|twin| twin.values.join(", "))) {
            self.warnings.push(format!("warning: `{first}` and `{second}` give the very same battles"));
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What is doubtful about the scenarios or the plan, each ready to print.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub fn trials_per_seed(&self) -> usize {
        self.variants.iter().map(|variant| variant.fields.len()).sum()
    }

    /// Seed by seed, so that however early a batch stops, its variations can be compared.
    pub fn trials(&self, seeds: Range<u64>) -> impl Iterator<Item = Trial> + Send {
        seeds.flat_map(move |seed| {
            self.variants.iter().enumerate().flat_map(move |(variation, variant)| {
                (0..variant.fields.len()).map(move |field| Trial { seed, variation, swapped: field == 1 })
            })
        })
    }

    /// What a trial of this experiment is fought on, with its settings applied and its sides swapped.
    pub fn scenario(&self, trial: Trial) -> &Arc<Scenario> {
        &self.field(trial).scenario
    }

    pub(crate) fn battle(&self, trial: Trial) -> Battle {
        let Field { scenario, first } = self.field(trial);
        // Not `get_or_init`: while it waits for rayon, a thread may take up another trial of the same field.
        if first.get().is_none() {
            _ = first.set(Battle::new(scenario.clone(), trial.seed));
        }
        first.wait().restarted(trial.seed)
    }

    fn field(&self, trial: Trial) -> &Field {
        &self.variants[trial.variation].fields[usize::from(trial.swapped)]
    }

    /// The flags with which the Player, given the same game file, fights this trial.
    pub(crate) fn flags(&self, trial: Trial) -> Vec<String> {
        let mut flags = Vec::new();
        let mut add = |flag: &str, value: String| match value.starts_with('-') {
            true => flags.push(format!("{flag}={value}")),
            false => flags.extend([flag.to_owned(), value]),
        };
        add("--scenario", self.scenario(trial).id().to_owned());
        add("--seed", trial.seed.to_string());
        self.variants[trial.variation].settings.iter().for_each(|setting| add("--set", setting.to_string()));
        flags.extend(trial.swapped.then(|| "--swap-sides".to_owned()));
        flags.extend(self.plan.gpu_vision.then(|| "--vision=gpu".to_owned()));
        flags
    }
}

/// A warning, if a key is an army's default for its units and some of them have a value of their own.
fn overruled(source: &Document, key: &str) -> Option<String> {
    fn gather<'a>(holder: &'a Element, attribute: &str, ids: &mut Vec<&'a str>) {
        for unit in holder.children() {
            ids.extend(unit.get(attribute).and(unit.id()));
            gather(unit, attribute, ids);
        }
    }
    let ((side, attribute), mut ids) = (key.split_once('.')?, Vec::new());
    let army =
        source.scenarios().next()?.1.children().find(|it| it.get("side").map(str::trim) == Some(side))?;
    gather(army, attribute, &mut ids);
    let who = match ids[..] {
        [] => return None,
        [only] => format!("`{only}`, who has his own; vary `{only}.{attribute}` for him"),
        [first, ..] => format!("the {} units that have their own, such as `{first}`", ids.len()),
    };
    Some(format!("warning: `{key}` does not change {who}"))
}

/// Removes every scenario but the one with this id, or the first. If there is no such one, it removes none.
fn keep_only(document: &mut Document, id: Option<&str>) {
    let Some((kept, _)) = document.scenarios().find(|(_, it)| id.is_none() || it.id() == id) else { return };
    let mut places = 0..;
    document.root_mut().nodes_mut().retain(|node| {
        places.next() == kept.0.first().copied() || node.element().is_none_or(|it| it.name() != "scenario")
    });
}
