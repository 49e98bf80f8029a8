//! The compiled part of `ares_workbench`. What users call, with its documentation, is in `python/ares_workbench`.

mod battle;
mod belief;
mod errors;
mod experiment;
mod load;
mod orders;
mod past;
mod staff;
mod threads;
mod truth;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        battle::Battle,
        errors::AresError,
        experiment::Experiment,
        load::{generate, samples},
        orders::check_note,
        staff::Staff,
    };
}
