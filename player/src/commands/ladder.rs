use std::{ops::Range, path::PathBuf};

use anyhow::Context;
use ares_lab::{Bout, Opponent, Rung};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{batch::seed_range, maps::CountryArgs, outputs};
use crate::{console, load};

/// Set the AI against scripted opponents, on generated maps with the sides swapped
///
/// Each opponent is fought twice on each map. A battle that runs out of time counts as not won.
#[derive(clap::Args)]
pub struct Ladder {
    /// Generate a map with every seed from A to B-1
    #[arg(long, value_name = "A..B", value_parser = seed_range, default_value = "0..5")]
    maps: Range<u64>,

    #[command(flatten)]
    country: CountryArgs,

    /// Fight only these opponents
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = opponents())]
    only: Vec<Opponent>,

    /// Act in every battle as if the file said so; may be repeated
    ///
    /// A KEY is ai.ATTRIBUTE or foe.ATTRIBUTE for one army, ai.doctrine.ATTRIBUTE for the AI's doctrine alone, or any
    /// that `run --set` takes. For example: ai.search-depth=1, or ai.doctrine.scouts=0.
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_and_value)]
    settings: Vec<(String, String)>,

    /// Write the game file of each battle that the AI does not win into this folder, to be watched
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,

    /// How many threads to use; it never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

fn opponents() -> impl TypedValueParser<Value = Opponent> {
    let names = Opponent::ALL.iter().map(|opponent| PossibleValue::new(opponent.name).help(opponent.about));
    PossibleValuesParser::new(names).try_map(|name| Opponent::named(&name).ok_or("there is no such opponent"))
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write a key and a value, such as ai.search-depth=1")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

impl Ladder {
    pub fn run(self) -> anyhow::Result<()> {
        load::start_threads(self.threads)?;
        let maps = self.country.maps(self.maps.clone());
        let mut ladder = ares_lab::Ladder::new(self.maps.clone());
        (ladder.size, ladder.units, ladder.forces, ladder.settings) =
            (maps.size, maps.units, maps.forces, self.settings);
        ladder.opponents.retain(|opponent| {
            self.only.is_empty() || self.only.iter().any(|only| only.name == opponent.name)
        });
        if let Some(folder) = &self.keep {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }

        let battles = (self.maps.end - self.maps.start).saturating_mul(2 * ladder.opponents.len() as u64);
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} battles, {eta} to go")?;
        let progress = ProgressBar::new(battles).with_style(style).with_finish(ProgressFinish::AndClear);
        let bouts = ladder.run(|bout, document| {
            progress.inc(1);
            let Some(folder) = self.keep.as_ref().filter(|_| bout.winner != Some(bout.side)) else {
                return anyhow::Ok(());
            };
            let path = folder.join(format!("{}-{}-seed-{}.xml", bout.opponent, bout.side, bout.map));
            outputs::save(&path, |file| file.write_all(document.to_xml().as_bytes()))
        })?;
        drop(progress);
        if let Some(folder) = &self.keep {
            let kept = bouts.iter().filter(|bout| bout.winner != Some(bout.side)).count();
            console::note(format_args!(
                "wrote {} into {}",
                console::counted(kept, "game file"),
                folder.display()
            ));
        }
        console::result(if self.json { json(&ladder, &bouts) } else { table(&ladder, &bouts) })
    }
}

fn rungs<'a>(
    ladder: &'a ares_lab::Ladder,
    bouts: &'a [Bout],
) -> impl Iterator<Item = (&'static str, Rung)> + 'a {
    ladder
        .opponents
        .iter()
        .map(|opponent| (opponent.name, Rung::of(bouts.iter().filter(|bout| bout.opponent == opponent.name))))
}

fn json(ladder: &ares_lab::Ladder, bouts: &[Bout]) -> String {
    #[derive(serde::Serialize)]
    struct Named {
        name: &'static str,
        #[serde(flatten)]
        rung: Rung,
    }
    serde_json::json!({
        "maps": [ladder.maps.start, ladder.maps.end],
        "forces": ladder.forces.word(),
        "opponents": rungs(ladder, bouts).map(|(name, rung)| Named { name, rung }).collect::<Vec<_>>(),
        "all": Rung::of(bouts),
        "battles": bouts,
    })
    .to_string()
}

fn table(ladder: &ares_lab::Ladder, bouts: &[Bout]) -> String {
    let row = |(name, rung): (&str, Rung)| {
        let Rung { wins, losses, undecided, win_rate, left, enemy_left, turns, .. } = rung;
        let [rate, low, high] = [win_rate.value, win_rate.low, win_rate.high].map(|share| 100.0 * share);
        let (interval, left) = (format!("{low:.0} to {high:.0}"), format!("{left:.0} v {enemy_left:.0}"));
        format!(
            "{name:12}  {wins:4}  {losses:4}  {undecided:9}  {rate:7.0}%  {interval:>12}  {left:>10}  {turns:5.0}"
        )
    };
    let heading = "opponent       won  lost  undecided  win rate  95% interval    men left  turns".to_owned();
    let rows = rungs(ladder, bouts).chain((ladder.opponents.len() > 1).then(|| ("all", Rung::of(bouts))));
    [heading].into_iter().chain(rows.map(row)).collect::<Vec<_>>().join("\n")
}
