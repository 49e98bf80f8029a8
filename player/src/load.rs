//! The flags that several commands share, and the one way from a file to a scenario.

use std::{path::Path, sync::Arc};

use anyhow::Context;
use ares_model::{Document, Game, Scenario};

use crate::{SAMPLES, Vision, console};

/// Which scenario of a file, and with what changes.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct ScenarioArgs {
    /// The scenario to use [default: the first]
    #[arg(long, value_name = "ID")]
    pub scenario: Option<String>,

    /// Act as if the file said so; may be repeated
    ///
    /// A KEY is rules.ATTRIBUTE, red.ATTRIBUTE, blue.ATTRIBUTE, doctrine.ID.ATTRIBUTE, UNIT-ID.ATTRIBUTE
    /// or CAPTAIN-ID.men.
    // Kept as text, because a bad setting is bad input and not wrong usage.
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<String>,
}

impl ScenarioArgs {
    /// Applies the settings and checks the document. Its errors come back as [`ares_model::Problems`].
    pub fn compile(&self, mut document: Document) -> anyhow::Result<Game> {
        for setting in &self.settings {
            document.apply(self.scenario.as_deref(), &setting.parse()?)?;
        }
        Ok(document.compile().into_game()?)
    }

    /// The chosen scenario of a file, or of the built-in samples. Warnings are printed, and any error refuses it.
    pub fn load(&self, file: Option<&Path>) -> anyhow::Result<Arc<Scenario>> {
        self.choose(&self.compile(open(file)?)?)
    }

    /// The chosen scenario of a game. The warnings about it are printed.
    pub fn choose(&self, game: &Game) -> anyhow::Result<Arc<Scenario>> {
        let scenario = game.scenario(self.scenario.as_deref())?;
        let warnings = game.warnings_about(&scenario);
        if !warnings.is_empty() {
            console::note(format_args!("{warnings}\n"));
        }
        Ok(scenario)
    }
}

/// What it takes to fight a scenario.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct BattleArgs {
    #[command(flatten)]
    pub choice: ScenarioArgs,

    /// The same file and seed give the same battle [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// How many threads to use; it never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// How units see
    #[arg(long, value_name = "SENSE", default_value = "cpu")]
    pub vision: Vision,
}

impl BattleArgs {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// Sizes the thread pool. Call it once, before anything runs in parallel.
    pub fn start_threads(&self) -> anyhow::Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        pool.build_global().with_context(|| format!("cannot start {threads} threads"))
    }

    /// [`BattleArgs::start_threads`], then [`ScenarioArgs::load`].
    pub fn load(&self, file: Option<&Path>) -> anyhow::Result<Arc<Scenario>> {
        self.start_threads()?;
        self.choice.load(file)
    }
}

/// A game file as written, or the built-in samples.
pub fn open(file: Option<&Path>) -> anyhow::Result<Document> {
    Ok(match file {
        Some(path) => Document::open(path)?,
        None => Document::parse("the built-in samples", SAMPLES.as_bytes())?,
    })
}
