use std::path::{Path, PathBuf};

use ares_model::{Game, Problems, Severity};

use crate::{
    console::{self, Reported, counted},
    load::{self, ScenarioArgs},
};

/// List every problem of game files, with its place and a way to mend it
#[derive(clap::Args)]
pub struct Check {
    /// The game files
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
                Ok(game) => {
                    if !game.warnings().is_empty() {
                        console::note(format_args!("{}\n", game.warnings()));
                    }
                    format!(
                        "ok, {}{}",
                        counted(game.scenarios().len(), "scenario"),
                        warnings(game.warnings())
                    )
                }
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

    fn check(&self, file: &Path) -> anyhow::Result<Game> {
        let game = self.choice.compile(load::open(Some(file))?)?;
        // A library has no scenario and is valid, unless one was asked for.
        if let Some(id) = &self.choice.scenario {
            game.scenario(Some(id))?;
        }
        Ok(game)
    }
}

fn warnings(problems: &Problems) -> String {
    match problems.count(Severity::Warning) {
        0 => String::new(),
        count => format!(", {}", counted(count, "warning")),
    }
}
