use std::{
    fs::File,
    ops::Range,
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::{Context, anyhow, bail, ensure};
use ares_lab::{Experiment, Plan, PlanError, Results, RowWriter};
use ares_model::save_whole;
use ares_sim::Battle;
use indicatif::{ProgressBar, ProgressStyle};

use super::{outputs, summary::ReportArgs};
use crate::{console, load, vision::Vision};

/// Fight many battles, and say whether a change makes a difference
#[derive(clap::Args)]
pub struct Batch {
    /// The game file
    file: PathBuf,

    /// Fight each variation with every seed from A to B-1
    #[arg(long, value_name = "A..B", value_parser = seed_range)]
    seeds: Range<u64>,

    /// Try each of these values; if repeated, every combination
    ///
    /// KEY is `scenario`, or any that --set takes. Quote values with spaces: "red.tactics=frontal,left-hook pincer".
    #[arg(long, value_name = "KEY=V1,V2")]
    vary: Vec<String>,

    /// The file that gets a row for each battle
    #[arg(long, value_name = "F.csv")]
    out: PathBuf,

    /// The scenario to use [default: the first]
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,

    /// Act in every battle as if the file said so; may be repeated
    ///
    /// A KEY is rules.ATTRIBUTE, red.ATTRIBUTE, blue.ATTRIBUTE, doctrine.ID.ATTRIBUTE, UNIT-ID.ATTRIBUTE
    /// or CAPTAIN-ID.men.
    #[arg(long = "set", value_name = "KEY=VALUE")]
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

fn seed_range(text: &str) -> Result<Range<u64>, &'static str> {
    let ends = text.split_once("..").and_then(|(a, b)| Some(a.trim().parse().ok()?..b.trim().parse().ok()?));
    let seeds = ends.ok_or("write two whole numbers, such as 0..100")?;
    if seeds.is_empty() {
        Err("that is no seeds at all: B itself is left out, and must be above A")
    } else {
        Ok(seeds)
    }
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

impl Batch {
    pub fn run(self) -> anyhow::Result<()> {
        let game = ("the game file", &*self.file);
        outputs::check("--out", &self.out, [game])?;
        self.report.check_plot(self.force || self.resume, [game, ("--out", &self.out)])?;
        load::start_threads(self.threads)?;
        let experiment = self.experiment()?;
        experiment.warnings().iter().for_each(|warning| console::note(format_args!("{warning}\n")));
        let earlier = self.earlier_results(&experiment)?;
        // An adapter that is missing must show before the file is touched.
        if let Some(first) = experiment.trials(self.seeds.clone()).next() {
            self.vision.open(experiment.scenario(first))?;
        }

        let writer = RowWriter::new(&experiment, &self.file);
        let cannot_write = || format!("cannot write {}", self.out.display());
        // This drops a torn last line, and whatever spelling a spreadsheet gave the rest.
        save_whole(&self.out, |file| writer.write_all(&earlier, file))?;
        let mut file = File::options().append(true).open(&self.out).with_context(cannot_write)?;

        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
        let (progress, mut results) = (self.progress(&experiment, &earlier)?, earlier.clone());
        let ending = experiment.run(
            experiment.trials(self.seeds.clone()).filter(|&trial| !earlier.contains(trial)),
            |battle| self.fight(battle),
            |row| {
                writer.write(&row, &mut file).with_context(cannot_write)?;
                results.add(row);
                progress.inc(1);
                Ok(())
            },
        );
        progress.finish_and_clear();
        if ending.is_ok() || INTERRUPTED.load(Ordering::Relaxed) {
            self.report.tell(&results)?;
        }
        if let Some(row) = results.rows().last().filter(|_| ending.is_ok()) {
            console::note(format_args!(
                "\nTo see a battle, run the `watch` column of its row in {}, such as:\n  {}",
                self.out.display(),
                writer.watch_command(row.trial)
            ));
        }
        ending.map_err(|cause| {
            let kept = console::counted(results.rows().count(), "row");
            anyhow!("{cause:#}\n{} has {kept}, and --resume completes it.", self.out.display())
        })
    }

    fn experiment(&self) -> anyhow::Result<Experiment> {
        let mut plan = Plan::default();
        plan.scenario = self.scenario.clone();
        plan.settings = self.settings.iter().map(|setting| setting.parse()).collect::<Result<_, _>>()?;
        plan.factors = self.vary.iter().map(|factor| factor.parse()).collect::<Result<_, _>>()?;
        plan.swap_sides = self.swap_sides;
        plan.last_turn = self.turns;
        plan.gpu_vision = self.vision == Vision::Gpu;
        Experiment::new(&load::open(Some(&self.file))?, plan).map_err(|error| match error {
            PlanError::Problems(problems) => anyhow!(problems),
            other => anyhow!(other),
        })
    }

    fn earlier_results(&self, experiment: &Experiment) -> anyhow::Result<Results> {
        if self.force || !self.out.is_file() {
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

    /// It is drawn only on a terminal.
    fn progress(&self, experiment: &Experiment, earlier: &Results) -> anyhow::Result<ProgressBar> {
        let all = (self.seeds.end - self.seeds.start).saturating_mul(experiment.trials_per_seed() as u64);
        let done = earlier.rows().filter(|row| self.seeds.contains(&row.trial.seed)).count() as u64;
        if done > 0 {
            console::note(format_args!("resuming: {done} of {all} battles are done"));
        }
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} battles, {eta} left")?;
        let bar = ProgressBar::new(all - done).with_style(style);
        bar.tick();
        Ok(bar)
    }

    fn fight(&self, battle: &mut Battle) -> anyhow::Result<()> {
        let mut eyes = self.vision.open(battle.scenario())?;
        loop {
            ensure!(!INTERRUPTED.load(Ordering::Relaxed), "the batch was interrupted");
            if battle.outcome().is_some() || self.turns.is_some_and(|last| u64::from(battle.turn().0) >= last)
            {
                return Ok(());
            }
            eyes.step(battle)?;
        }
    }
}
