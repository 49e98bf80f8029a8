//! A batch's battles, a few at a time, for any executor to share out.

use std::{convert::Infallible, path::Path};

use ares_lab::{Factor, Maps, Plan, Results, RowWriter};
use ares_model::Turn;
use pyo3::prelude::*;

use crate::{
    errors::refused,
    load::{Input, Source, forces, settings},
    threads,
};

#[derive(FromPyObject)]
enum Values {
    /// As the command line has them.
    Typed(String),
    Listed(Vec<String>),
}

/// The fields of `_batch.Design`.
#[derive(FromPyObject)]
pub struct Design {
    name: String,
    maps: Option<(u64, u64)>,
    size: Option<i32>,
    units: Option<usize>,
    forces: String,
    scenario: Option<String>,
    settings: Vec<(String, String)>,
    factors: Vec<(String, Values)>,
    samples: Option<usize>,
    swap_sides: bool,
    turns: Option<u64>,
}

impl Design {
    fn plan(&self) -> PyResult<Plan> {
        let factor = |(key, values): &(String, Values)| match values {
            Values::Typed(text) => format!("{key}={text}").parse().map_err(refused),
            Values::Listed(values) => Ok(Factor::new(key, values)),
        };
        let mut plan = Plan::default();
        plan.factors = self.factors.iter().map(factor).collect::<PyResult<_>>()?;
        (plan.scenario, plan.settings) = (self.scenario.clone(), settings(&self.settings));
        (plan.samples, plan.swap_sides, plan.last_turn) = (self.samples, self.swap_sides, self.turns);
        Ok(plan)
    }

    fn maps(&self) -> PyResult<Maps> {
        let (first, end) = self.maps.unwrap_or_default();
        let mut maps = Maps::new(first..end);
        (maps.size, maps.units, maps.forces) = (self.size, self.units, forces(&self.forces)?);
        Ok(maps)
    }
}

#[pyclass(frozen, module = "ares_workbench._native")]
pub struct Experiment {
    experiment: ares_lab::Experiment,
    /// What `watch` calls the game file.
    name: String,
    /// The game file as it was read, for workers that may not have it.
    #[pyo3(get)]
    game: Option<Vec<u8>>,
}

#[pymethods]
impl Experiment {
    /// With no source it is on generated maps. A worker is handed what has been checked already.
    #[new]
    fn new(py: Python<'_>, source: Option<Source>, design: Design, is_checked: bool) -> PyResult<Experiment> {
        let plan = design.plan()?;
        let (experiment, game) = match (source, design.maps()?) {
            (Some(source), _) => threads::alone(py, || match source.read()? {
                Input::Game(document) => {
                    let game = (!is_checked).then(|| document.to_xml().into_bytes());
                    Ok((ares_lab::Experiment::new(&document, plan), game))
                }
                Input::Dump(_) => Err(refused("a batch needs a game file, and this is a dump")),
            })?,
            (None, maps) if is_checked => {
                (threads::alone(py, || ares_lab::Experiment::on_unchecked_maps(maps, plan)), None)
            }
            (None, maps) => (threads::together(py, || ares_lab::Experiment::on_maps(maps, plan)), None),
        };
        Ok(Experiment { experiment: experiment.map_err(refused)?, name: design.name, game })
    }

    fn warnings(&self) -> Vec<String> {
        self.experiment.warnings().to_vec()
    }

    /// For one seed on one map.
    fn trials(&self) -> usize {
        self.experiment.trials_of(None, 0).count()
    }

    /// The names of the columns, and their line of CSV.
    fn header(&self) -> PyResult<(Vec<String>, Vec<u8>)> {
        let (writer, mut line) = (RowWriter::new(&self.experiment, Path::new(&self.name)), Vec::new());
        writer.write_all(&Results::of(&self.experiment), &mut line)?;
        Ok((writer.columns().into_iter().map(str::to_owned).collect(), line))
    }

    /// Each trial is a map, a seed and a place among that seed's. Gives each one's cells and line of CSV.
    fn fight(
        &self,
        py: Python<'_>,
        trials: Vec<(Option<u64>, u64, usize)>,
    ) -> PyResult<Vec<(Vec<String>, Vec<u8>)>> {
        let (experiment, mut rows) = (&self.experiment, Vec::new());
        let last =
            Turn(experiment.plan().last_turn.map_or(u32::MAX, |last| last.try_into().unwrap_or(u32::MAX)));
        let Ok(()) = threads::alone(py, || {
            experiment.run::<Infallible>(
                trials
                    .into_iter()
                    .filter_map(|(map, seed, place)| experiment.trials_of(map, seed).nth(place)),
                |battle| {
                    battle.run_until(last);
                    Ok(())
                },
                |row| {
                    rows.push(row);
                    Ok(())
                },
            )
        });
        let writer = RowWriter::new(experiment, Path::new(&self.name));
        let spelled = rows.iter().map(|row| {
            let mut line = Vec::new();
            writer.write(row, &mut line)?;
            Ok((writer.plain_cells(row), line))
        });
        spelled.collect()
    }
}
