use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ares_lab::{Finding, check_expectations};
use ares_model::Scenario;
use serde_json::json;

use crate::{
    console::{self, Reported, Status, counted},
    load::{self, ScenarioArgs},
};

/// The status when an expectation does not hold.
const FAILED: Status = Status(3);

/// Check that each scenario gives what its `expect` elements say
///
/// Ends with status 3 if one does not.
#[derive(clap::Args)]
#[command(mut_arg("scenario", |arg| arg.help("The only scenario to test [default: all]")))]
pub struct Test {
    /// The game files
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    choice: ScenarioArgs,
    /// How many threads to use; it never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Test {
    pub fn run(self) -> anyhow::Result<()> {
        load::start_threads(self.threads)?;
        // Every file is read before any battle is fought, so that a mistake in the last costs no time.
        let files: Vec<_> =
            self.files.iter().map(|file| self.scenarios(file).inspect_err(console::report)).collect();
        let files: Vec<_> = files.into_iter().collect::<Result<_, _>>().map_err(|_| Reported)?;
        let (mut rows, mut failed) = (Vec::new(), 0);
        for (file, scenarios) in self.files.iter().zip(files) {
            if scenarios.is_empty() {
                console::note(format_args!(
                    "note: {} expects nothing; add an <expect> to a scenario",
                    file.display()
                ));
            }
            for scenario in scenarios {
                let Ok(findings) = check_expectations::<std::convert::Infallible>(&scenario, |battle| {
                    battle.finish();
                    Ok(())
                });
                for finding in findings {
                    failed += usize::from(!finding.holds());
                    rows.push(row(file, &scenario, &finding));
                    if !self.json {
                        let verdict = if finding.holds() { "ok    " } else { "FAILED" };
                        console::result(format_args!(
                            "{verdict}  {}, {}: {finding}",
                            file.display(),
                            scenario.id()
                        ))?;
                    }
                }
            }
        }
        console::result(match self.json {
            true => json!({ "ok": failed == 0, "passed": rows.len() - failed, "failed": failed, "expectations": rows }).to_string(),
            false => format!("{}, {failed} failed", counted(rows.len(), "expectation")),
        })?;
        if failed > 0 { Err(FAILED.into()) } else { Ok(()) }
    }

    /// Those that expect anything, each with the settings made.
    fn scenarios(&self, file: &Path) -> anyhow::Result<Vec<Arc<Scenario>>> {
        let load::Input::Game(document) = load::Input::open(Some(file))? else {
            anyhow::bail!(
                "{} is a dump; expectations are checked from the start, so give its game file",
                file.display()
            );
        };
        let game = document.compile().into_game()?;
        let chosen = match &self.choice.scenario {
            Some(id) => vec![game.scenario(Some(id))?],
            None => game.scenarios().to_vec(),
        };
        let with_settings = |scenario: Arc<Scenario>| {
            let choice = ScenarioArgs { scenario: Some(scenario.id().to_owned()), ..self.choice.clone() };
            match choice.settings.is_empty() && !choice.swap_sides {
                true => choice.choose(&game),
                false => choice.choose(&choice.compile(scenario.source().clone())?),
            }
        };
        chosen
            .into_iter()
            .filter(|scenario| !scenario.mission().expectations.is_empty())
            .map(with_settings)
            .collect()
    }
}

fn row(file: &Path, scenario: &Scenario, finding: &Finding) -> serde_json::Value {
    let expectation = &finding.expectation;
    json!({
        "file": file.display().to_string(),
        "scenario": scenario.id(),
        "measure": expectation.spelling,
        "at_least": expectation.at_least,
        "at_most": expectation.at_most,
        "seeds": expectation.seeds,
        "mean": finding.mean,
        "ok": finding.holds(),
    })
}
