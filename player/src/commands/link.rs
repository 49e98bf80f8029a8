use std::path::PathBuf;

use ares_model::Turn;

use crate::{console, load::ScenarioArgs};

/// Print a web address that carries a small scenario, and opens it in the browser's Player
#[derive(clap::Args)]
pub struct Link {
    /// The game file
    file: PathBuf,

    /// The address of the folder in which the site is served
    #[arg(long, value_name = "URL")]
    site: String,

    #[command(flatten)]
    choice: ScenarioArgs,

    /// The battle's seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Open it at this turn
    #[arg(long, value_name = "N")]
    turn: Option<u32>,

    /// Open it with this unit selected, and asked why
    #[arg(long, value_name = "ID")]
    unit: Option<String>,
}

impl Link {
    pub fn run(self) -> anyhow::Result<()> {
        let scenario = self.choice.load(Some(&self.file))?;
        let unit = self.unit.map(|id| scenario.unit_called(&id)).transpose()?;
        let folder = self
            .site
            .trim()
            .trim_end_matches("index.html")
            .trim_end_matches("player.html")
            .trim_end_matches('/');
        let link = crate::link::Link::to(&scenario, self.seed, self.turn.map(Turn), unit)?;
        console::result(link.address(&format!("{folder}/player.html")))
    }
}
