use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use anyhow::ensure;
use ares_lab::{Advance, Estimate, Gain, Phase, Subject, Tuner, Tuning};
use ares_maps::Progress;
use ares_model::{Document, Element, Side};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{batch::refusal, interruption::Interruption, outputs, stream::is_stream, summary::one_of};
use crate::{console, load};

/// Search for a better tactic or doctrine, and write the file with it
///
/// While it searches, every officer of the side goes by it alone, and the other side fights as the file has it.
/// Ctrl+C stops the search with its best so far, and again cuts short the test on fresh seeds.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject").required(true))]
pub struct Tune {
    /// The game file
    file: PathBuf,

    /// Search this tactic's routes, shares and roles
    #[arg(long, value_name = "ID", group = "subject")]
    tactic: Option<String>,

    /// Search this doctrine's numbers
    #[arg(long, value_name = "ID", group = "subject")]
    doctrine: Option<String>,

    /// The army that is to win more often
    #[arg(long, value_parser = one_of([("red", Side::Red), ("blue", Side::Blue)]))]
    side: Side,

    /// The game file to write, with the better one under the same id, or - for standard output
    #[arg(long, value_name = "F.xml")]
    out: PathBuf,

    /// The scenario to win [default: the first]
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,

    /// Act in every battle as if the file said so; may be repeated. The file that is written does not get it
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,

    /// Change only these attributes of the doctrine
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "tactic")]
    only: Vec<String>,

    /// About how many battles the search may fight, from 100 up
    #[arg(long, value_name = "N", default_value_t = Tuning::USUAL_BATTLES)]
    battles: usize,

    /// The fresh seeds, from 0, on which the result is set against the original [default: one for each 15 battles]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    test_seeds: Option<u64>,

    /// The same seed gives the same answer
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Replace the file if it is there already
    #[arg(long)]
    force: bool,

    /// How many threads to use; it never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Tune {
    pub fn run(self) -> anyhow::Result<()> {
        outputs::check("--out", &self.out, [("the game file", &*self.file)])?;
        let is_free = self.force || is_stream(&self.out) || !self.out.is_file();
        ensure!(is_free, "{} is there already; --force replaces it", self.out.display());
        load::start_threads(self.threads)?;
        let (mut document, tuning) = (load::open(Some(&self.file))?, self.tuning()?);
        let tuner = Tuner::new(&document, tuning.clone()).map_err(refusal)?;
        let (subject, interruption) = (&tuning.subject, Interruption::listen()?);
        console::note(format_args!(
            "searching with about {} battles of `{}`; Ctrl+C stops with the best so far",
            tuning.battles,
            tuner.scenario()
        ));

        let (best, is_stopped) = watched(&interruption, "", |progress, bar| {
            let last = std::cell::Cell::new(None);
            pollster::block_on(tuner.search(progress, &|advance| {
                bar.set_message(doing(advance));
                // A log gets a line for each phase in place of the bar.
                if last.replace(Some(advance.phase)) != Some(advance.phase) && bar.is_hidden() {
                    console::note(doing(advance));
                }
            }))
        })?;
        let is_changed = best != *tuner.original();
        if is_changed {
            subject.replace(&mut document, &best);
        }
        outputs::save(&self.out, |file| file.write_all(document.to_xml().as_bytes()))?;
        let stopped = if is_stopped { "stopped early, and " } else { "" };
        console::note(format_args!("{stopped}wrote {}", outputs::name(&self.out)));

        let seeds = self.test_seeds.unwrap_or(tuning.fresh_seeds());
        let prove =
            |progress: &Progress, _: &ProgressBar| pollster::block_on(tuner.prove(&best, seeds, progress));
        let has_nothing = is_stopped && !is_changed;
        let gain =
            if has_nothing { None } else { watched(&interruption, "testing on fresh seeds", prove)?.0 };
        let text = match self.json {
            true => json(&tuning, &best, is_changed, is_stopped, gain.as_ref()),
            false if has_nothing => {
                format!("It was stopped before it had found a better {}.", subject.word())
            }
            false => prose(&tuning, &best, is_changed, gain.as_ref()),
        };
        outputs::tell(text, [&*self.out])
    }

    fn tuning(&self) -> anyhow::Result<Tuning> {
        let doctrine = || Subject::Doctrine(self.doctrine.clone().unwrap_or_default());
        let mut tuning = Tuning::new(self.tactic.clone().map_or_else(doctrine, Subject::Tactic), self.side);
        tuning.settings = self.settings.iter().map(|setting| setting.parse()).collect::<Result<_, _>>()?;
        tuning.only = self.only.iter().map(|name| name.trim().to_owned()).collect();
        (tuning.scenario, tuning.seed, tuning.battles) = (self.scenario.clone(), self.seed, self.battles);
        Ok(tuning)
    }
}

/// Does work under a bar, and cancels it at a signal. Says whether one came.
fn watched<T>(
    interruption: &Interruption,
    message: &'static str,
    work: impl FnOnce(&Progress, &ProgressBar) -> T,
) -> anyhow::Result<(T, bool)> {
    const STEPS: f32 = 1000.0;
    let style = ProgressStyle::with_template("{bar:24} {percent}%, {eta} left: {wide_msg}")?;
    let bar = ProgressBar::new(STEPS as u64)
        .with_style(style)
        .with_message(message)
        .with_finish(ProgressFinish::AndClear);
    let (progress, is_done) = (Progress::default(), AtomicBool::new(false));
    let result = thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Relaxed) {
                if interruption.take() {
                    progress.cancel();
                }
                bar.set_position((STEPS * progress.share()) as u64);
                thread::sleep(Duration::from_millis(50));
            }
        });
        // The watcher must end even if the work panics.
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&progress, &bar)));
        is_done.store(true, Relaxed);
        result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    Ok((result, progress.is_cancelled()))
}

fn doing(advance: &Advance) -> String {
    let phase = match advance.phase {
        Phase::Exploring => "trying many shapes",
        Phase::Refining => "refining the best",
        _ => "choosing among the finalists",
    };
    advance
        .win_rate
        .map_or(phase.to_owned(), |rate| format!("{phase}; the best so far won {:.0}%", 100.0 * rate))
}

/// The element alone, as the file has it.
fn xml(element: &Element) -> String {
    let file = Document::new([element.clone()]).to_xml();
    let lines = file.lines().filter_map(|line| line.strip_prefix("  "));
    lines.collect::<Vec<_>>().join("\n")
}

fn json(tuning: &Tuning, best: &Element, is_changed: bool, is_stopped: bool, gain: Option<&Gain>) -> String {
    let result = serde_json::json!({
        tuning.subject.word(): tuning.subject.id(),
        "side": tuning.side,
        "seed": tuning.seed,
        "changed": is_changed,
        "stopped": is_stopped,
        "xml": xml(best),
        "gain": gain,
    });
    result.to_string()
}

fn prose(tuning: &Tuning, best: &Element, is_changed: bool, gain: Option<&Gain>) -> String {
    let (army, word) = (tuning.side.title(), tuning.subject.word());
    let rate =
        |it: Estimate| format!("{:.1}% ({:.1} to {:.1})", 100.0 * it.value, 100.0 * it.low, 100.0 * it.high);
    let found =
        if is_changed { xml(best) } else { format!("It found nothing better, so the {word} is as it was.") };
    let Some(gain) = gain else {
        return format!("{found}\n\nIt was stopped before it had been tested on fresh seeds.");
    };
    let mut lines = vec![
        found,
        String::new(),
        format!(
            "{army}'s win rate with this {word} alone, on {} fresh seeds, with 95% intervals:",
            gain.seeds
        ),
        format!("  before  {}", rate(gain.before)),
    ];
    if is_changed {
        let [value, low, high] =
            [gain.difference.value, gain.difference.low, gain.difference.high].map(|it| 100.0 * it);
        let verdict = if gain.more_than_chance { "more than chance" } else { "could be chance" };
        lines.push(format!("  after   {}", rate(gain.after)));
        lines.push(format!("  gain    {value:+.1} points ({low:+.1} to {high:+.1}), {verdict}"));
        if value <= 0.0 {
            lines.push(format!(
                "It tested no better, so keep the original {word}, or search with more --battles."
            ));
        }
    }
    lines.join("\n")
}
