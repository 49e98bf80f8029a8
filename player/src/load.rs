//! The flags that several commands share, and the one way from a file to a battle.

use std::{io::Read, path::Path, sync::Arc};

use anyhow::{Context, ensure};
use ares_model::{Document, Game, Scenario, disk};
use ares_sim::{Battle, Dump, RULES_VERSION};

use crate::{console, vision::Vision};

/// The built-in game file with the sample scenarios.
pub const SAMPLES: &str = include_str!("../../media/game.xml");

/// The built-in game file with the missions.
pub const MISSIONS: &str = include_str!("../../media/missions.xml");

pub const SET_HELP: &str = "Act as if the file said so; may be repeated\n\n\
    A KEY is scenario.ATTRIBUTE, rules.ATTRIBUTE, red.ATTRIBUTE, blue.ATTRIBUTE, doctrine.ATTRIBUTE for the built-in \
    doctrine, doctrine.ID.ATTRIBUTE, UNIT-ID.ATTRIBUTE, CAPTAIN-ID.men, objective.ID.ATTRIBUTE, \
    UNIT-ID.order.N.ATTRIBUTE, tactic.ID.route.N.point.N.x or trigger.ID.when.N.turn.";

/// Which scenario of a file, and with what changes.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct ScenarioArgs {
    /// The scenario to use [default: the first]
    #[arg(long, value_name = "ID")]
    pub scenario: Option<String>,

    /// Act as if the file said so; may be repeated
    // Kept as text, because a bad setting is bad input and not wrong usage.
    #[arg(long = "set", value_name = "KEY=VALUE", long_help = SET_HELP)]
    pub settings: Vec<String>,

    /// Have each army start where the other would, as in the swapped battles of a batch
    #[arg(long)]
    pub swap_sides: bool,
}

impl ScenarioArgs {
    /// Applies the settings and checks the document. Its errors come back as [`ares_model::Problems`].
    pub fn compile(&self, mut document: Document) -> anyhow::Result<Game> {
        for setting in &self.settings {
            document.apply(self.scenario.as_deref(), &setting.parse()?)?;
        }
        if self.swap_sides {
            ares_lab::swap_sides(&mut document, self.scenario.as_deref())?;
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

    /// A dump's battle, with the settings in force from now on.
    pub fn resume(&self, dump: Dump) -> anyhow::Result<Battle> {
        let (warning, battle) = (warning_about(&dump), dump.battle);
        let id = battle.scenario().id();
        ensure!(
            self.scenario.as_ref().is_none_or(|wanted| wanted == id),
            "the dump is of the scenario `{id}`, and has no other; leave out --scenario"
        );
        ensure!(!self.swap_sides, "the dump's armies have their places already; leave out --swap-sides");
        warning.iter().for_each(|it| console::note(format_args!("warning: {it}")));
        if self.settings.is_empty() {
            return Ok(battle);
        }
        let changed = self.choose(&self.compile(battle.scenario().source().clone())?)?;
        battle.with_scenario(changed).with_context(|| format!("cannot set that at turn {}", battle.turn()))
    }
}

/// What its user should know before he goes on with it.
pub fn warning_about(dump: &Dump) -> Option<String> {
    let version = dump.rules_version;
    (version != RULES_VERSION).then(|| {
        format!(
            "the dump was written under version {version} of the rules, and this is version {RULES_VERSION}; the \
             outcome may differ"
        )
    })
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

/// Sizes the thread pool. Call it once, before anything runs in parallel.
pub fn start_threads(threads: Option<u16>) -> anyhow::Result<()> {
    let Some(threads) = threads else { return Ok(()) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
    pool.build_global().with_context(|| format!("cannot start {threads} threads"))
}

impl BattleArgs {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// Starts the threads, and gives a game file's battle at turn 0, or a dump's where it stopped.
    pub fn battle(&self, file: Option<&Path>) -> anyhow::Result<Battle> {
        start_threads(self.threads)?;
        self.begin(Input::open(file)?)
    }

    pub fn begin(&self, input: Input) -> anyhow::Result<Battle> {
        match input {
            Input::Game(document) => {
                let scenario = self.choice.choose(&self.choice.compile(document)?)?;
                Ok(Battle::new(scenario, self.seed()))
            }
            Input::Dump(dump) => self.resume(*dump),
        }
    }

    /// A dump's battle, with the settings in force from now on.
    pub fn resume(&self, dump: Dump) -> anyhow::Result<Battle> {
        let seed = dump.battle.seed();
        ensure!(
            self.seed.is_none_or(|wanted| wanted == seed),
            "the dump's battle has seed {seed}, and cannot go on with another; leave out --seed"
        );
        self.choice.resume(dump)
    }
}

/// What a FILE turns out to be.
pub enum Input {
    Game(Document),
    Dump(Box<Dump>),
}

impl Input {
    /// Without a file, the built-in samples.
    pub fn open(file: Option<&Path>) -> anyhow::Result<Input> {
        /// Room for the comments that may stand before the root.
        const HEAD_BYTES: u64 = 1 << 16;
        let Some(path) = file else { return Ok(Input::Game(open(None)?)) };
        let (is_piped, name) = (path == Path::new("-"), Path::new("standard input"));
        let path = if is_piped { name } else { path };
        let unreadable = || format!("cannot read {}", path.display());
        let (mut file, length): (Box<dyn Read>, u64) = match is_piped {
            true => (Box::new(std::io::stdin()), 0),
            false => disk::open(path)
                .map(|(file, length)| (Box::new(file) as _, length))
                .with_context(unreadable)?,
        };
        let mut head = Vec::new();
        file.by_ref().take(HEAD_BYTES).read_to_end(&mut head).with_context(unreadable)?;
        // A file is opened afresh, so that its length is checked first. A pipe has none, and can be read only once.
        Ok(match (Dump::recognises(&head), length > 0) {
            (true, true) => Input::Dump(Dump::open(path)?.into()),
            (true, false) => Input::Dump(Dump::read(path, head.chain(file))?.into()),
            (false, true) => Input::Game(Document::open(path)?),
            (false, false) => Input::Game(Document::read(path, head.chain(file))?),
        })
    }
}

/// A game file as written, or the built-in samples.
pub fn open(file: Option<&Path>) -> anyhow::Result<Document> {
    Ok(match file {
        Some(path) => Document::open(path)?,
        None => Document::parse("the built-in samples", SAMPLES.as_bytes())?,
    })
}

pub fn missions() -> anyhow::Result<Document> {
    Ok(Document::parse("the built-in missions", MISSIONS.as_bytes())?)
}
