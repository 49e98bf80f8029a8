//! The true world as arrays.

use ares_model::{Scenario, Terrain};
use ares_sim::{Battle, UnitView};
use numpy::{Element, PyArray1};
use pyo3::{prelude::*, types::PyDict};

fn column<'py, T: Element>(py: Python<'py>, values: impl Iterator<Item = T>) -> Bound<'py, PyArray1<T>> {
    PyArray1::from_vec(py, values.collect())
}

/// What changes, with a row for each unit. Units are named by their rows, and -1 is nobody.
pub fn units<'py>(py: Python<'py>, battle: &Battle) -> PyResult<Bound<'py, PyDict>> {
    let table = PyDict::new(py);
    let row = |unit: Option<ares_model::UnitId>| unit.map_or(-1, |unit| unit.index() as i32);
    macro_rules! columns {
        ($($name:literal: $value:expr,)+) => {$(table.set_item($name, column(py, battle.units().map($value)))?;)+};
    }
    columns! {
        "rank": |it: UnitView| it.rank() as u8,
        "commander": |it: UnitView| row(it.commander()),
        "alive": |it: UnitView| it.is_alive(),
        "waiting": |it: UnitView| it.is_waiting(),
        "x": |it: UnitView| it.stance().tile.x,
        "y": |it: UnitView| it.stance().tile.y,
        "facing": |it: UnitView| it.stance().facing.degrees(),
        "health": |it: UnitView| it.health(),
        "moving": |it: UnitView| it.stance().moving,
        "dug_in": |it: UnitView| it.stance().dug_in,
        "pinned": |it: UnitView| it.mind().pinned().is_some(),
    }
    Ok(table)
}

/// Each unit's id, side and kind.
pub fn roll(scenario: &Scenario) -> Vec<(&str, &str, &str)> {
    let units = scenario.units().iter();
    units.map(|it| (&*it.id, it.side.word(), it.outfit.kind.as_deref().unwrap_or_default())).collect()
}

/// As it is now, row by row from the north.
pub fn ground<'py>(py: Python<'py>, battle: &Battle) -> PyResult<Bound<'py, PyDict>> {
    let (table, ground) = (PyDict::new(py), battle.world().map().ground());
    table.set_item("shape", (ground.height(), ground.width()))?;
    table.set_item("names", Terrain::ALL.iter().map(|it| it.name().to_lowercase()).collect::<Vec<_>>())?;
    table.set_item("terrain", column(py, ground.tiles().map(|tile| ground.terrain(tile) as u8)))?;
    table.set_item("elevation", column(py, ground.tiles().map(|tile| ground.elevation(tile))))?;
    table.set_item("passable", column(py, ground.tiles().map(|tile| ground.is_passable(tile))))?;
    Ok(table)
}

/// Each one's id, place, radius and holder.
pub fn objectives(battle: &Battle) -> Vec<(&str, i32, i32, f32, &str)> {
    let scenario = battle.scenario();
    let all = scenario.objectives().iter().zip(&scenario.mission().objectives).enumerate();
    all.map(|(place, (it, label))| {
        let holder = battle.flags().get(place).map_or(it.held_by, |flag| flag.holder);
        (&*label.id, it.tile.x, it.tile.y, it.radius, holder.map_or("", |side| side.word()))
    })
    .collect()
}
