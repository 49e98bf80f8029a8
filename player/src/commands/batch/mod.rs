mod lock;
mod work;

use std::{ops::Range, path::PathBuf};

use anyhow::{anyhow, bail};
use ares_lab::{Experiment, Factor, Plan, PlanError, Results, RowWriter};
use lock::Lock;
use work::Work;

use super::{interruption::Interruption, maps::CountryArgs, outputs, stream::is_stream, summary::ReportArgs};
use crate::{console, load, vision::Vision};

/// Fight many battles, and say whether a change makes a difference
#[derive(clap::Args)]
pub struct Batch {
    /// The game file
    #[arg(required_unless_present = "maps", conflicts_with_all = ["maps", "country"])]
    file: Option<PathBuf>,

    /// In place of FILE: generate a map with every seed from A to B-1, and pool the battles on them
    #[arg(long, value_name = "A..B", value_parser = seed_range)]
    maps: Option<Range<u64>>,

    #[command(flatten)]
    country: CountryArgs,

    /// Fight each variation with every seed from A to B-1, on each map [default with --maps: 0..1]
    #[arg(long, value_name = "A..B", value_parser = seed_range, required_unless_present = "maps")]
    seeds: Option<Range<u64>>,

    /// Try each of these values; if repeated, every combination
    ///
    /// KEY is `scenario`, or any that --set takes. Quote values with spaces: "red.tactics=frontal,left-hook pincer".
    /// KEY=LOW..HIGH samples a number within a range, so that many keys take no more battles than few.
    #[arg(long, value_name = "KEY=V1,V2")]
    vary: Vec<String>,

    /// The points at which the keys that have a range are tried, all together [default: 64]
    #[arg(long, value_name = "N")]
    samples: Option<usize>,

    /// The file that gets a row for each battle, or - for standard output
    #[arg(long, value_name = "F.csv")]
    out: PathBuf,

    /// The scenario to use [default: the first]
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,

    /// Act in every battle as if the file said so; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE", long_help = crate::load::SET_HELP)]
    settings: Vec<String>,

    /// Fight each seed again with the armies in each other's places, to cancel the ground's advantage
    #[arg(long)]
    swap_sides: bool,

    /// Stop each battle once turn N is done
    #[arg(long, value_name = "N")]
    turns: Option<u64>,

    /// Keep the rows that are in the file, and fight the rest
    #[arg(long, conflicts_with = "force")]
    resume: bool,

    /// Replace files that are there already
    #[arg(long)]
    force: bool,

    /// How many threads to use; it never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// How units see
    #[arg(long, value_name = "SENSE", default_value = "cpu")]
    vision: Vision,

    #[command(flatten)]
    report: ReportArgs,
}

pub(super) fn seed_range(text: &str) -> Result<Range<u64>, &'static str> {
    let ends = text.split_once("..").and_then(|(a, b)| Some(a.trim().parse().ok()?..b.trim().parse().ok()?));
    let seeds = ends.ok_or("write two whole numbers, such as 0..100")?;
    if seeds.is_empty() {
        Err("that is no seeds at all: B itself is left out, and must be above A")
    } else {
        Ok(seeds)
    }
}

/// The checker's problems are printed in their own way.
pub(super) fn refusal(error: PlanError) -> anyhow::Error {
    match error {
        PlanError::Problems(problems) => anyhow!(problems),
        other => anyhow!(other),
    }
}

fn factor(text: &str) -> Result<Factor, PlanError> {
    let factor: Factor = text.parse()?;
    if text.matches(',').count() >= factor.values.len() {
        let key = &factor.key;
        console::note(format_args!(
            "note: a spare comma in --vary {text} adds no value; to try an empty one, write it first: {key}=,…"
        ));
    }
    Ok(factor)
}

impl Batch {
    pub fn run(self) -> anyhow::Result<()> {
        let (game, seeds) =
            (self.file.as_deref().map(|file| ("the game file", file)), self.seeds.clone().unwrap_or(0..1));
        outputs::check("--out", &self.out, game)?;
        self.report.check_plot(self.force || self.resume, game.into_iter().chain([("--out", &*self.out)]))?;
        load::start_threads(self.threads)?;
        let experiment = self.experiment()?;
        experiment.warnings().iter().for_each(|warning| console::note(format_args!("{warning}\n")));
        // An adapter that is missing must show before the file is touched.
        if let Some(first) = experiment.trials(seeds.clone()).next() {
            self.vision.open(experiment.scenario(first))?;
        }

        let lock = if is_stream(&self.out) { None } else { Some(Lock::take(&self.out)?) };
        let mut results = self.earlier_results(&experiment)?;
        let interruption = Interruption::listen()?;
        let work = Work {
            experiment: &experiment,
            seeds,
            vision: self.vision,
            writer: RowWriter::new(&experiment, &self.file.clone().unwrap_or_default()),
            interruption: &interruption,
        };
        let ending = match lock {
            Some(_) => work.fill_file(&self.out, &mut results),
            None => work.fill_stream(&self.out, &mut results),
        };
        drop(lock);

        let ending = self.conclude(ending, &results, &work.writer);
        if interruption.has_come() {
            if let Err(error) = &ending {
                console::report(error);
            }
            return interruption.pass_on();
        }
        ending
    }

    /// Tells what has been fought, however the batch has ended.
    fn conclude(
        &self,
        ending: anyhow::Result<()>,
        results: &Results,
        writer: &RowWriter,
    ) -> anyhow::Result<()> {
        let Some(last) = results.rows().last() else { return ending };
        let told = self.report.tell(results, Some(&self.out));
        let out = outputs::name(&self.out);
        match ending {
            Ok(()) => {
                let place = if is_stream(&self.out) { String::new() } else { format!(" in {out}") };
                let example = writer.watch_command(last.trial);
                console::note(format_args!(
                    "\nTo see a battle, run the `watch` column of its row{place}, such as:\n  {example}"
                ));
                told
            }
            Err(cause) if is_stream(&self.out) => Err(cause),
            Err(cause) => {
                let kept = console::counted(results.rows().count(), "row");
                bail!("{cause:#}\n{out} has {kept}, and --resume completes it.")
            }
        }
    }

    fn experiment(&self) -> anyhow::Result<Experiment> {
        let mut plan = Plan::default();
        plan.scenario = self.scenario.clone();
        plan.settings = self.settings.iter().map(|setting| setting.parse()).collect::<Result<_, _>>()?;
        plan.factors = self.vary.iter().map(|text| factor(text)).collect::<Result<_, _>>()?;
        plan.swap_sides = self.swap_sides;
        plan.last_turn = self.turns;
        plan.gpu_vision = self.vision == Vision::Gpu;
        plan.samples = self.samples;
        let experiment = match &self.maps {
            Some(maps) => Experiment::on_maps(self.country.maps(maps.clone()), plan),
            None => Experiment::new(&load::open(self.file.as_deref())?, plan),
        };
        experiment.map_err(refusal)
    }

    fn earlier_results(&self, experiment: &Experiment) -> anyhow::Result<Results> {
        if self.force || is_stream(&self.out) || !self.out.is_file() {
            Ok(Results::of(experiment))
        } else if self.resume {
            Results::resume(experiment, &self.out).map_err(|error| {
                anyhow!(
                    "cannot resume {error}\nChoose another --out, and `summary` will show both side by side."
                )
            })
        } else {
            bail!("{} is there already; --resume completes it, and --force replaces it", self.out.display())
        }
    }
}
