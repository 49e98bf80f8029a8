use std::path::{Path, PathBuf};

use ares_model::{Document, Problems, Severity, Side};
use ares_sim::Battle;

use crate::{
    console::{self, Reported, counted},
    load::{Input, ScenarioArgs},
};

/// List every problem of game files, with its place and a way to mend it
#[derive(clap::Args)]
pub struct Check {
    /// The game files or dumps
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    choice: ScenarioArgs,
}

impl Check {
    pub fn run(self) -> anyhow::Result<()> {
        let mut all_valid = true;
        for file in &self.files {
            let verdict = match self.check(file) {
                Ok(contents) => format!("ok, {contents}"),
                Err(error) => {
                    all_valid = false;
                    console::report(&error);
                    error.downcast_ref::<Problems>().map_or_else(
                        || counted(1, "error"),
                        |problems| counted(problems.count(Severity::Error), "error") + &warnings(problems),
                    )
                }
            };
            console::result(format_args!("{}: {verdict}", file.display()))?;
        }
        if all_valid { Ok(()) } else { Err(Reported.into()) }
    }

    /// What a valid file holds.
    fn check(&self, file: &Path) -> anyhow::Result<String> {
        match Input::open(Some(file))? {
            Input::Game(document) => self.check_game(document),
            Input::Dump(dump) => Ok(describe_dump(&self.choice.resume(*dump)?)),
        }
    }

    fn check_game(&self, document: Document) -> anyhow::Result<String> {
        let game = self.choice.compile(document)?;
        // A library has no scenario and is valid, unless one was asked for.
        if let Some(id) = &self.choice.scenario {
            game.scenario(Some(id))?;
        }
        if !game.warnings().is_empty() {
            console::note(format_args!("{}\n", game.warnings()));
        }
        Ok(counted(game.scenarios().len(), "scenario") + &warnings(game.warnings()))
    }
}

fn describe_dump(battle: &Battle) -> String {
    format!(
        "a dump of `{}`, seed {}, at turn {}, with {} red and {} blue alive{}",
        battle.scenario().id(),
        battle.seed(),
        battle.turn(),
        battle.alive(Side::Red),
        battle.alive(Side::Blue),
        battle.outcome().map(|outcome| format!(". {outcome}")).unwrap_or_default()
    )
}

fn warnings(problems: &Problems) -> String {
    match problems.count(Severity::Warning) {
        0 => String::new(),
        count => format!(", {}", counted(count, "warning")),
    }
}
