//! Generated maps to fight on, in place of a game file.

use std::{
    collections::VecDeque,
    ops::Range,
    sync::{Mutex, PoisonError},
};

use ares_maps::{Forces, Generation};
use ares_model::Document;

use crate::PlanError;

/// Maps as `generate` makes them, one for each seed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Maps {
    pub seeds: Range<u64>,
    /// As for [`Generation::suiting`].
    pub size: Option<i32>,
    pub units: Option<usize>,
    pub forces: Forces,
}

impl Maps {
    /// In one experiment.
    pub(crate) const MOST: u64 = 10_000;

    pub fn new(seeds: Range<u64>) -> Maps {
        Maps { seeds, size: None, units: None, forces: Forces::Rifles }
    }

    pub(crate) fn generation(&self, map: u64) -> Generation {
        Generation::suiting(self.size, self.units, map)
    }

    pub fn game_file(&self, map: u64) -> Result<Document, PlanError> {
        let generation = self.generation(map);
        let scenario =
            ares_maps::generate(&generation).map_err(|error| PlanError::Refused(error.to_string()))?;
        if generation.units < 2 {
            return Err(PlanError::Refused("a battle needs two armies, so at least 2 units".into()));
        }
        Ok(self.forces.game_file(scenario))
    }

    /// The command that prints a map's game file.
    pub(crate) fn command(&self, map: u64) -> String {
        let Generation { size, units, .. } = self.generation(map);
        format!(
            "ares-player generate --seed {map} --size {size} --units {units} --forces {} --out -",
            self.forces
        )
    }
}

/// Maps that are made when they are wanted. Trials come map by map, so only the last few are kept.
pub(crate) struct Atlas {
    pub maps: Maps,
    recent: Mutex<VecDeque<(u64, Document)>>,
}

impl Atlas {
    const KEPT: usize = 4;

    pub fn new(maps: Maps) -> Atlas {
        Atlas { maps, recent: Mutex::default() }
    }

    pub fn game_file(&self, map: u64) -> Result<Document, PlanError> {
        let recent = || self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, document)) = recent().iter().find(|(seed, _)| *seed == map) {
            return Ok(document.clone());
        }
        let (document, mut recent) = (self.maps.game_file(map)?, recent());
        recent.truncate(Atlas::KEPT - 1);
        recent.push_front((map, document.clone()));
        Ok(document)
    }
}
