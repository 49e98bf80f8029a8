//! Writes rows.

use std::{
    borrow::Cow,
    io::{self, Write},
    path::Path,
};

use ares_model::Side;

use super::{COLUMNS, MAP, SCORES, cell::guarded, shell::Shell};
use crate::{Experiment, Results, Row, Trial};

/// Spells the rows of one experiment as lines of CSV.
pub struct RowWriter<'a> {
    experiment: &'a Experiment,
    /// The start of the command that opens a battle.
    player: String,
    has_scores: bool,
}

impl<'a> RowWriter<'a> {
    /// `game_file` is the path by which each row's `watch` command names the experiment's game file, if it has one.
    pub fn new(experiment: &'a Experiment, game_file: &Path) -> RowWriter<'a> {
        let path = game_file.to_string_lossy();
        let not_a_flag = if path.starts_with('-') { "./" } else { "" };
        RowWriter {
            experiment,
            has_scores: has_scores(experiment),
            player: format!("ares-player {}", Shell::OWN.quoted(&format!("{not_a_flag}{path}"))),
        }
    }

    /// The header, and these results in the order of [`Experiment::trials`].
    pub fn write_all(&self, results: &Results, to: &mut dyn Write) -> io::Result<()> {
        write_line(header(self.experiment), to)?;
        let mut rows: Vec<&Row> = results.rows().collect();
        rows.sort_by_key(|row| row.trial);
        rows.into_iter().try_for_each(|row| self.write(row, to))
    }

    /// The command that opens a trial's battle in the Player.
    pub fn watch_command(&self, trial: Trial) -> String {
        let flags = self.experiment.flags(trial);
        let player = match self.experiment.maps().zip(trial.map) {
            Some((maps, map)) => format!("{} | ares-player -", maps.command(map)),
            None => self.player.clone(),
        };
        flags.iter().fold(player, |command, flag| command + " " + &Shell::OWN.quoted(flag))
    }

    /// One more row, in a single write.
    pub fn write(&self, row: &Row, to: &mut dyn Write) -> io::Result<()> {
        write_line(self.cells(row, guarded), to)
    }

    /// The names of the columns.
    pub fn columns(&self) -> Vec<&str> {
        columns(self.experiment).collect()
    }

    /// A row's text in each column, with nothing done to it for a spreadsheet's sake.
    pub fn plain_cells(&self, row: &Row) -> Vec<String> {
        self.cells(row, |text| text.into()).collect()
    }

    fn cells(&self, row: &Row, guarded: fn(&str) -> Cow<'_, str>) -> impl Iterator<Item = String> {
        let variant = &self.experiment.variants[row.trial.variation];
        let rest: [String; COLUMNS.len()] = [
            row.winner.map(|side| side.to_string()).unwrap_or_default(),
            guarded(&row.reason).into(),
            row.turns.to_string(),
            row.alive[0].to_string(),
            row.alive[1].to_string(),
            row.first_contact.map(|turn| turn.to_string()).unwrap_or_default(),
            guarded(&row.hash).into(),
            if row.trial.swapped { "yes" } else { "no" }.into(),
            row.men[0].to_string(),
            row.men[1].to_string(),
            row.rules_version.to_string(),
            variant.setup.clone(),
            self.watch_command(row.trial),
        ];
        let values = variant.values.iter().map(move |value| guarded(value).into_owned());
        let scores =
            [Side::Red, Side::Blue].map(|side| row.score(side).map(|it| it.to_string()).unwrap_or_default());
        row.trial
            .map
            .into_iter()
            .chain([row.trial.seed])
            .map(|seed| seed.to_string())
            .chain(values)
            .chain(self.has_scores.then_some(scores).into_iter().flatten())
            .chain(rest)
    }
}

pub(super) fn header(experiment: &Experiment) -> impl Iterator<Item = String> {
    columns(experiment).map(|name| guarded(name).into_owned())
}

fn columns(experiment: &Experiment) -> impl Iterator<Item = &str> {
    let keys = experiment.plan().factors.iter().map(|factor| factor.key.as_str());
    let scores = has_scores(experiment).then_some(SCORES).into_iter().flatten();
    experiment.maps().map(|_| MAP).into_iter().chain(["seed"]).chain(keys).chain(scores).chain(COLUMNS)
}

fn has_scores(experiment: &Experiment) -> bool {
    experiment.variants.iter().any(|variant| variant.has_a_score)
}

fn write_line(cells: impl Iterator<Item = String>, to: &mut dyn Write) -> io::Result<()> {
    // Where a spreadsheet splits at semicolons or tabs, what follows one in a cell could start a formula.
    let cells: Vec<String> = cells.collect();
    let is_splittable = cells.iter().any(|cell| cell.contains([';', '\t']));
    let style = if is_splittable { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    let mut line = csv::WriterBuilder::new().buffer_capacity(512).quote_style(style).from_writer(Vec::new());
    line.write_record(cells)?;
    to.write_all(&line.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
