use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
};

use anyhow::ensure;
use ares_lab::{Measure, Results, Versions};
use ares_model::Side;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{outputs, stream::is_stream};
use crate::console;

/// Merge the results of batches, and say what they show
#[derive(clap::Args)]
pub struct Summary {
    /// What `batch` or Studio's test bench wrote; a battle that is in several counts once
    #[arg(required = true, value_name = "F.csv")]
    files: Vec<PathBuf>,

    /// Merge results even if different versions of the rules gave them
    #[arg(long)]
    mix_versions: bool,

    /// Replace the plot if it is there already
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    report: ReportArgs,
}

impl Summary {
    pub fn run(self) -> anyhow::Result<()> {
        self.report.check_plot(self.force, self.files.iter().map(|path| ("a results file", &**path)))?;
        let versions = if self.mix_versions { Versions::Mix } else { Versions::Refuse };
        let (results, notes) = Results::read(&self.files, versions)?;
        notes.iter().for_each(|note| console::note(format_args!("note: {note}")));
        ensure!(results.rows().next().is_some(), "there are no battles to sum up");
        self.report.tell(&results, None)
    }
}

const MEASURES: [(&str, Measure); 4] = [
    ("win-rate", Measure::WinRate),
    ("losses", Measure::Losses),
    ("survivors", Measure::Survivors),
    ("turns", Measure::Turns),
];

/// How results are told.
#[derive(clap::Args)]
#[command(next_help_heading = "Report")]
pub(super) struct ReportArgs {
    /// The army whose win rate is shown and compared
    #[arg(long, default_value = "red", value_parser = one_of([("red", Side::Red), ("blue", Side::Blue)]))]
    side: Side,

    /// Print one line of JSON instead of the table
    #[arg(long)]
    json: bool,

    /// Show every row of a long table; a terminal otherwise gets the best and the worst
    #[arg(long)]
    all_rows: bool,

    /// Draw each variation with its interval, as curves if a key's values are numbers
    #[arg(long, value_name = "F.svg")]
    plot: Option<PathBuf>,

    /// What the plot shows
    #[arg(long, default_value = "win-rate", value_parser = one_of(MEASURES), requires = "plot")]
    measure: Measure,

    /// The plot's title
    #[arg(long, value_name = "TEXT", requires = "plot")]
    title: Option<String>,
}

pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(word, _)| word))
        .map(move |given| choices.iter().find(|(word, _)| *word == given).unwrap_or(&choices[0]).1)
}

impl ReportArgs {
    pub fn check_plot<'a>(
        &self,
        may_replace: bool,
        kept: impl IntoIterator<Item = (&'a str, &'a Path)>,
    ) -> anyhow::Result<()> {
        let Some(plot) = &self.plot else { return Ok(()) };
        outputs::check("--plot", plot, kept)?;
        ensure!(
            plot.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("svg")),
            "--plot writes SVG; name the file {}",
            plot.with_extension("svg").display()
        );
        ensure!(
            may_replace || is_stream(plot) || !plot.is_file(),
            "{} is there already; --force replaces it",
            plot.display()
        );
        Ok(())
    }

    /// `rows` is where the rows have gone, if they were written.
    pub fn tell(&self, results: &Results, rows: Option<&Path>) -> anyhow::Result<()> {
        let summary = results.summary(self.side);
        let text = match self.json {
            true => serde_json::to_string(&summary)?,
            false if self.all_rows || !std::io::stdout().is_terminal() => summary.to_string(),
            false => format!("{summary:#}"),
        };
        outputs::tell(text, self.plot.as_deref().into_iter().chain(rows))?;
        if let Some(plot) = &self.plot {
            let svg = summary.to_svg(self.measure, self.title.as_deref());
            outputs::save(plot, |file| file.write_all(svg.as_bytes()))?;
        }
        Ok(())
    }
}
