//! A battle, for Python's `Battle` to wrap.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use ares_model::{Side, Turn, UnitId, save_whole};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    belief::belief,
    errors::refused,
    load::{Choice, Source},
    orders::{Spelled, remark},
    past::Past,
    threads, truth,
};

/// How long it fights between two looks for Ctrl+C.
const SLICE: Duration = Duration::from_millis(50);

#[pyclass(module = "ares_workbench._native")]
pub struct Battle {
    pub now: ares_sim::Battle,
    past: Past,
}

impl Battle {
    fn of(now: ares_sim::Battle) -> Battle {
        Battle { past: Past::of(&now), now }
    }

    fn men(&self) -> usize {
        self.now.scenario().units().len()
    }

    fn unit(&self, id: &str) -> PyResult<UnitId> {
        self.now.scenario().unit_called(id).map_err(refused)
    }

    fn turn_or_now(&self, turn: Option<u64>) -> PyResult<Turn> {
        let now = self.now.turn();
        match turn {
            Some(turn) if turn > now.0.into() => {
                Err(refused(format!("the battle is only at turn {now}, before turn {turn}")))
            }
            _ => Ok(turn.map_or(now, |turn| Turn(turn as u32))),
        }
    }
}

#[pymethods]
impl Battle {
    /// With what the checker warns of.
    #[staticmethod]
    fn load(py: Python<'_>, source: Source, choice: Choice) -> PyResult<(Battle, Vec<String>)> {
        let (battle, warnings) = threads::alone(py, || choice.battle(source.read()?))?;
        Ok((Battle::of(battle), warnings))
    }

    fn copy(&self) -> Battle {
        Battle { now: self.now.clone(), past: self.past.clone() }
    }

    fn restarted(&self, py: Python<'_>, seed: u64) -> Battle {
        Battle::of(threads::alone(py, || self.now.restarted(seed)))
    }

    pub fn step(&mut self, py: Python<'_>, turns: u64) -> PyResult<()> {
        let (men, battle) = (self.men(), &mut self.now);
        let last = u64::from(battle.turn().0).saturating_add(turns);
        let goes_on =
            |battle: &ares_sim::Battle| battle.outcome().is_none() && u64::from(battle.turn().0) < last;
        while goes_on(battle) {
            py.check_signals()?;
            threads::suiting(py, men, || {
                let start = Instant::now();
                while goes_on(battle) && start.elapsed() < SLICE {
                    battle.step();
                }
            });
        }
        Ok(())
    }

    fn order(&mut self, unit: &str, order: Option<Spelled>, note: Option<&str>) -> PyResult<()> {
        let (officer, battle) = (self.unit(unit)?, &mut self.now);
        let here = battle.unit(officer).stance().tile;
        let order = order.map(|it| it.order(officer, here, battle.scenario())).transpose()?;
        let order = match (order, remark(note)?) {
            (Some(order), Some(remark)) => Some(order.remarked(remark)),
            (order, _) => order,
        };
        let man = battle.unit(officer);
        let hindrance = match () {
            _ if battle.outcome().is_some() => "the battle is over",
            _ if man.is_waiting() => "he has yet to arrive",
            _ if !man.is_alive() => "he is out of the battle",
            _ => "he is a Grunt, and only an officer takes orders",
        };
        if battle.outcome().is_none() && battle.give_order(officer, order) {
            return Ok(());
        }
        Err(refused(format!("cannot order `{unit}`: {hindrance}")))
    }

    #[getter]
    fn turn(&self) -> u32 {
        self.now.turn().0
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.now.seed()
    }

    #[getter]
    fn scenario(&self) -> &str {
        self.now.scenario().id()
    }

    /// The winner and the reason, once it is over.
    fn outcome(&self) -> Option<(Option<&'static str>, &'static str)> {
        self.now.outcome().map(|it| (it.winner.map(Side::word), it.reason.word()))
    }

    fn hash(&self, py: Python<'_>) -> String {
        threads::alone(py, || self.now.hash().to_string())
    }

    fn summary(&self, py: Python<'_>) -> PyResult<String> {
        threads::alone(py, || serde_json::to_string(&self.now.bulletin())).map_err(refused)
    }

    fn roll(&self) -> Vec<(&str, &str, &str)> {
        truth::roll(self.now.scenario())
    }

    fn units<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        truth::units(py, &self.now)
    }

    fn ground<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        truth::ground(py, &self.now)
    }

    fn objectives(&self) -> Vec<(&str, i32, i32, f32, &str)> {
        truth::objectives(&self.now)
    }

    fn belief(&self, unit: &str) -> PyResult<String> {
        Ok(belief(&self.now, self.unit(unit)?))
    }

    /// As text, and as JSON.
    fn story(&mut self, py: Python<'_>, unit: &str, turn: Option<u64>) -> PyResult<(String, String)> {
        let (unit, turn, men, Battle { now, past }) =
            (self.unit(unit)?, self.turn_or_now(turn)?, self.men(), self);
        threads::suiting(py, men, || {
            let (story, then) = past.story(unit, turn, now).ok_or_else(|| {
                refused(format!(
                    "turn {turn} cannot be brought back: fought again, the battle does not arrive at its dump"
                ))
            })?;
            Ok(now.scenario().with_unit_ids(|| (story.to_string(), story.to_json(then.hash()))))
        })
    }

    /// A JSON list.
    fn events(&mut self, py: Python<'_>, since: u64, unit: Option<&str>) -> PyResult<String> {
        let unit = unit.map(|id| self.unit(id)).transpose()?;
        let (since, men, Battle { now, past }) = (self.turn_or_now(Some(since))?, self.men(), self);
        let written = threads::suiting(py, men, || {
            let mut events = Vec::new();
            past.replay(since, now, |then| {
                events.extend(
                    then.events().iter().filter(|it| unit.is_none_or(|unit| it.unit == unit)).cloned(),
                );
            });
            now.scenario().with_unit_ids(|| serde_json::to_string(&events))
        });
        written.map_err(refused)
    }

    fn dump(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let mut bytes = Vec::new();
        threads::alone(py, || self.now.write_dump(&mut bytes))?;
        Ok(bytes)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let saved = threads::alone(py, || save_whole(&path, |file| self.now.write_dump(file)));
        saved.map_err(|error| pyo3::exceptions::PyOSError::new_err(error.to_string()))
    }
}
