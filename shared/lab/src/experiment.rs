//! A plan compiled against a game file, or against generated maps.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use ares_maps::Progress;
use ares_model::{Document, Element, Scenario, Setting};
use ares_sim::Battle;
use rayon::prelude::*;

use crate::{Factor, Maps, Plan, PlanError, maps::Atlas, plan::SCENARIO, setup, swap};

/// The first variation is kept compiled, and more while they take about so many bytes in all. Each of the others is
/// compiled again for each of its battles, which takes far less time than the battle does.
const KEPT_BYTES: usize = 8 << 20;
const BYTES_A_TILE: usize = 60;
const BYTES_A_UNIT: usize = 3000;

type Kept = OnceLock<Arc<Scenario>>;

/// Every variation of a [`Plan`], ready to be fought.
pub struct Experiment {
    /// Of generated maps, the first.
    document: Document,
    atlas: Option<Atlas>,
    /// For each generated map, the scenarios that have been asked for.
    asked: Vec<OnceLock<Box<[Kept]>>>,
    plan: Plan,
    pub(crate) variants: Vec<Variant>,
    warnings: Vec<String>,
}

/// One battle of an experiment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Trial {
    /// The seed of its generated map, if it is fought on one.
    pub map: Option<u64>,
    pub seed: u64,
    /// Its place in [`Summary::variations`](crate::Summary::variations).
    pub variation: usize,
    pub swapped: bool,
}

impl Trial {
    /// What it shares with the battles that are not independent of it: its map, or else its seed.
    pub(crate) fn cluster(self) -> u64 {
        self.map.unwrap_or(self.seed)
    }

    /// What tells it from the other battles of its variation.
    pub(crate) fn battle(self) -> BattleKey {
        (self.map, self.seed, self.swapped)
    }
}

pub(crate) type BattleKey = (Option<u64>, u64, bool);

pub(crate) struct Variant {
    pub values: Vec<String>,
    pub setup: String,
    pub has_a_score: bool,
    scenario_id: String,
    settings: Vec<Setting>,
    /// As written and, if the plan says so, swapped.
    fields: Vec<Field>,
}

#[derive(Default)]
struct Field {
    /// Empty unless it is kept, or has been asked for.
    scenario: Kept,
    /// Every battle restarts from this one, and so shares what has been worked out about the map.
    first: OnceLock<Battle>,
}

impl Experiment {
    /// Checks and compiles every variation, so that a mistake in the last is found before the first is fought.
    pub fn new(document: &Document, plan: Plan) -> Result<Experiment, PlanError> {
        let combinations = plan.combinations()?;
        let warnings = plan.factors.iter().filter_map(Factor::split_number).collect();
        let mut experiment = Experiment {
            document: document.clone(),
            atlas: None,
            asked: Vec::new(),
            plan,
            variants: Vec::new(),
            warnings,
        };
        let mut bytes = 0;
        for values in combinations {
            let (variant, scenarios) = experiment.compile(document.clone(), values)?;
            let size = |it: &Arc<Scenario>| {
                BYTES_A_TILE * it.ground().tile_count() + BYTES_A_UNIT * it.units().len()
            };
            bytes += scenarios.iter().map(size).sum::<usize>();
            if experiment.variants.is_empty() || bytes <= KEPT_BYTES {
                variant
                    .fields
                    .iter()
                    .zip(scenarios)
                    .for_each(|(field, scenario)| _ = field.scenario.set(scenario));
            }
            experiment.variants.push(variant);
        }
        experiment.warn_of_twins();
        Ok(experiment)
    }

    /// Likewise for every one of these maps, on the threads of the current rayon pool.
    pub fn on_maps(maps: Maps, plan: Plan) -> Result<Experiment, PlanError> {
        let experiment = Experiment::on_unchecked_maps(maps, plan)?;
        let maps = experiment.maps().map_or(0..0, |maps| maps.seeds.clone());
        let fault = maps.into_par_iter().find_map_first(|map| experiment.check_map(map).err());
        fault.map_or(Ok(experiment), Err)
    }

    /// Likewise one map after another, so that it can be cancelled and sliced.
    pub async fn on_maps_watched(
        maps: Maps,
        plan: Plan,
        progress: &Progress,
    ) -> Result<Experiment, PlanError> {
        let experiment = Experiment::on_unchecked_maps(maps.clone(), plan)?;
        for map in maps.seeds {
            progress.breathe().await.map_err(|cancelled| PlanError::Refused(cancelled.to_string()))?;
            experiment.check_map(map)?;
        }
        Ok(experiment)
    }

    /// For a worker that is handed what [`Experiment::on_maps`] has accepted elsewhere. It checks only the first map.
    #[doc(hidden)]
    pub fn on_unchecked_maps(maps: Maps, plan: Plan) -> Result<Experiment, PlanError> {
        let count = maps.seeds.end.saturating_sub(maps.seeds.start);
        if !(1..=Maps::MOST).contains(&count) {
            return Err(PlanError::Refused(format!("the maps must number from 1 to {}", Maps::MOST)));
        }
        if plan.scenario.is_some() || plan.factors.iter().any(|factor| factor.key == SCENARIO) {
            return Err(PlanError::Refused(
                "a generated map has only one scenario, so none can be chosen".into(),
            ));
        }
        let mut experiment = Experiment::new(&maps.game_file(maps.seeds.start)?, plan)?;
        for variant in &mut experiment.variants {
            variant.setup = setup::fingerprint_of_maps(&maps, &variant.settings, &experiment.plan);
        }
        experiment.asked.resize_with(count as usize, OnceLock::new);
        Ok(Experiment { atlas: Some(Atlas::new(maps)), ..experiment })
    }

    /// Whether every variation can be fought on one of its generated maps.
    fn check_map(&self, map: u64) -> Result<(), PlanError> {
        let Some(maps) = self.maps().filter(|maps| maps.seeds.start != map) else { return Ok(()) };
        let on_the_map = |error| PlanError::Refused(format!("on map {map}: {error}"));
        let document = maps.game_file(map).map_err(on_the_map)?;
        for Variant { scenario_id, settings, fields, .. } in &self.variants {
            for field in 0..fields.len() {
                compile_field(document.clone(), scenario_id, settings, field == 1).map_err(on_the_map)?;
            }
        }
        Ok(())
    }

    /// With the scenario of each field.
    fn compile(
        &mut self,
        mut document: Document,
        values: Vec<String>,
    ) -> Result<(Variant, Vec<Arc<Scenario>>), PlanError> {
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
            scenarios.push(compile_field(self.document.clone(), scenario.id(), &settings, true)?);
        }
        let (setup, scenario_id) = (setup::fingerprint(&scenario, &self.plan), scenario.id().to_owned());
        let fields = scenarios.iter().map(|_| Field::default()).collect();
        Ok((
            Variant { values, setup, has_a_score: scenario.has_a_score(), scenario_id, settings, fields },
            scenarios,
        ))
    }

    fn compile_again(&self, trial: Trial) -> Arc<Scenario> {
        let Variant { scenario_id, settings, .. } = &self.variants[trial.variation];
        let document = match self.atlas.as_ref().zip(trial.map) {
            Some((atlas, map)) => atlas.game_file(map),
            None => Ok(self.document.clone()),
        };
        (document.and_then(|document| compile_field(document, scenario_id, settings, trial.swapped)))
            .expect("it compiled when the experiment was checked")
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

    /// On all its maps together.
    pub fn trials_per_seed(&self) -> usize {
        self.variants.iter().map(|variant| variant.fields.len()).sum::<usize>() * self.asked.len().max(1)
    }

    /// The generated maps that it is fought on, if it has no game file.
    pub fn maps(&self) -> Option<&Maps> {
        self.atlas.as_ref().map(|atlas| &atlas.maps)
    }

    /// Map by map and seed by seed, so that however early a batch stops, its variations can be compared.
    pub fn trials(&self, seeds: Range<u64>) -> impl Iterator<Item = Trial> + Send {
        let maps: Vec<Option<u64>> =
            self.maps().map_or(vec![None], |maps| maps.seeds.clone().map(Some).collect());
        let grounds = maps.into_iter().flat_map(move |map| seeds.clone().map(move |seed| (map, seed)));
        grounds.flat_map(move |(map, seed)| self.trials_of(map, seed))
    }

    /// Those of one seed, on one of its generated maps if it has such.
    pub fn trials_of(&self, map: Option<u64>, seed: u64) -> impl Iterator<Item = Trial> + Send {
        self.variants.iter().enumerate().flat_map(move |(variation, variant)| {
            (0..variant.fields.len()).map(move |field| Trial { map, seed, variation, swapped: field == 1 })
        })
    }

    /// What a trial of this experiment is fought on, with its settings applied and its sides swapped.
    pub fn scenario(&self, trial: Trial) -> &Arc<Scenario> {
        let kept = match self.later_map(trial) {
            None => &self.field(trial).scenario,
            Some(map) => {
                let empty = || (0..2 * self.variants.len()).map(|_| OnceLock::new()).collect();
                &self.asked[map].get_or_init(empty)[2 * trial.variation + usize::from(trial.swapped)]
            }
        };
        if kept.get().is_none() {
            _ = kept.set(self.compile_again(trial));
        }
        kept.wait()
    }

    pub(crate) fn battle(&self, trial: Trial) -> Battle {
        let Field { scenario, first } = self.field(trial);
        let Some(scenario) = scenario.get().filter(|_| self.later_map(trial).is_none()) else {
            return Battle::new(self.compile_again(trial), trial.seed);
        };
        // Not `get_or_init`: while it waits for rayon, a thread may take up another trial of the same field.
        if first.get().is_none() {
            _ = first.set(Battle::new(scenario.clone(), trial.seed));
        }
        first.wait().restarted(trial.seed)
    }

    /// The place of its map among the generated ones, unless that is the first.
    fn later_map(&self, trial: Trial) -> Option<usize> {
        Some((trial.map? - self.maps()?.seeds.start) as usize).filter(|&place| place > 0)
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
        add("--scenario", self.variants[trial.variation].scenario_id.clone());
        add("--seed", trial.seed.to_string());
        self.variants[trial.variation].settings.iter().for_each(|setting| add("--set", setting.to_string()));
        flags.extend(trial.swapped.then(|| "--swap-sides".to_owned()));
        flags.extend(self.plan.gpu_vision.then(|| "--vision=gpu".to_owned()));
        flags
    }
}

fn compile_field(
    mut document: Document,
    id: &str,
    settings: &[Setting],
    swapped: bool,
) -> Result<Arc<Scenario>, PlanError> {
    settings.iter().try_for_each(|setting| document.apply(Some(id), setting))?;
    keep_only(&mut document, Some(id));
    if swapped {
        swap::swap_valid(&mut document, id)?;
    }
    Ok(document.compile().into_game()?.scenario(Some(id))?)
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
pub(crate) fn keep_only(document: &mut Document, id: Option<&str>) {
    let Some((kept, _)) = document.scenarios().find(|(_, it)| id.is_none() || it.id() == id) else { return };
    let mut places = 0..;
    document.root_mut().nodes_mut().retain(|node| {
        places.next() == kept.0.first().copied() || node.element().is_none_or(|it| it.name() != "scenario")
    });
}
