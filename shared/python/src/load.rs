//! From a file or its bytes to a battle.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use ares_maps::{Forces, Generation};
use ares_model::{Document, Scenario, Setting};
use ares_sim::{Battle, Dump, RULES_VERSION};
use pyo3::{prelude::*, pybacked::PyBackedBytes};

use crate::{
    errors::{one_of, refused, unread, unread_dump},
    threads,
};

/// What messages call XML that came with no file.
const NAMELESS: &str = "<string>";
/// Room for the comments that may stand before the root.
const HEAD_BYTES: usize = 1 << 16;

#[derive(FromPyObject)]
pub enum Source {
    Bytes(PyBackedBytes),
    File(PathBuf),
}

pub enum Input {
    Game(Document),
    Dump(Box<Dump>),
}

impl Source {
    pub fn read(&self) -> PyResult<Input> {
        let mut head = Vec::new();
        let is_a_dump = Dump::recognises(match self {
            Source::Bytes(bytes) => &bytes[..bytes.len().min(HEAD_BYTES)],
            Source::File(path) => {
                // Whatever goes wrong here is told by the reader.
                _ = File::open(path).and_then(|file| file.take(HEAD_BYTES as u64).read_to_end(&mut head));
                &head
            }
        });
        let dump = |dump: Result<Dump, _>| dump.map(|dump| Input::Dump(dump.into())).map_err(unread_dump);
        match (self, is_a_dump) {
            (Source::Bytes(bytes), true) => dump(Dump::read(Path::new(NAMELESS), &bytes[..])),
            (Source::File(path), true) => dump(Dump::open(path)),
            (Source::Bytes(bytes), false) => {
                Document::parse(NAMELESS, bytes).map(Input::Game).map_err(unread)
            }
            (Source::File(path), false) => Document::open(path).map(Input::Game).map_err(unread),
        }
    }
}

/// Which battle of a file, as `run`'s flags would say it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Choice {
    scenario: Option<String>,
    seed: Option<u64>,
    settings: Vec<(String, String)>,
    swap_sides: bool,
}

pub fn settings(pairs: &[(String, String)]) -> Vec<Setting> {
    pairs.iter().map(|(key, value)| Setting::new(key, value)).collect()
}

impl Choice {
    /// With what the checker warns of.
    pub fn battle(&self, input: Input) -> PyResult<(Battle, Vec<String>)> {
        let mut warnings = Vec::new();
        let battle = match input {
            Input::Game(document) => {
                Battle::new(self.compile(document, &mut warnings)?, self.seed.unwrap_or(0))
            }
            Input::Dump(dump) => self.resume(*dump, &mut warnings)?,
        };
        Ok((battle, warnings))
    }

    fn compile(&self, mut document: Document, warnings: &mut Vec<String>) -> PyResult<Arc<Scenario>> {
        let id = self.scenario.as_deref();
        settings(&self.settings)
            .iter()
            .try_for_each(|setting| document.apply(id, setting))
            .map_err(refused)?;
        if self.swap_sides {
            ares_lab::swap_sides(&mut document, id).map_err(refused)?;
        }
        let game = document.compile().into_game().map_err(refused)?;
        let scenario = game.scenario(id).map_err(refused)?;
        let doubts = game.warnings_about(&scenario);
        warnings.extend((!doubts.is_empty()).then(|| doubts.to_string()));
        Ok(scenario)
    }

    fn resume(&self, dump: Dump, warnings: &mut Vec<String>) -> PyResult<Battle> {
        let (battle, version) = (dump.battle, dump.rules_version);
        let (id, seed) = (battle.scenario().id(), battle.seed());
        if self.scenario.as_ref().is_some_and(|it| it != id)
            || self.seed.is_some_and(|it| it != seed)
            || self.swap_sides
        {
            return Err(refused(format!(
                "the dump is of the scenario `{id}` with seed {seed}, and goes on as it stands; only `set` can change it"
            )));
        }
        if version != RULES_VERSION {
            warnings.push(format!(
                "the dump was written under version {version} of the rules, and this is version {RULES_VERSION}; \
                 the outcome may differ"
            ));
        }
        if self.settings.is_empty() {
            return Ok(battle);
        }
        battle.with_scenario(self.compile(battle.scenario().source().clone(), warnings)?).map_err(refused)
    }
}

pub fn forces(word: &str) -> PyResult<Forces> {
    one_of("kind of forces", word, Forces::ALL)
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    seed: u64,
    size: Option<i32>,
    units: Option<usize>,
    arms: &str,
) -> PyResult<String> {
    let forces = forces(arms)?;
    let generate = || {
        ares_maps::generate(&Generation::suiting(size, units, seed)).map(|it| forces.game_file(it).to_xml())
    };
    threads::alone(py, generate).map_err(refused)
}

#[pyfunction]
pub fn samples() -> &'static str {
    include_str!("../../../media/game.xml")
}
