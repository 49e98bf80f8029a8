//! The table, and the verdicts under it.

use std::fmt;

use super::{joined, shown};
use crate::{Comparison, Estimate, FileEffect, Shift, Summary, plan::number};

/// With more comparisons than this, the `beats` column has to speak for them.
const MOST_SENTENCES: usize = 10;

/// An abridged table shows so many of the best rows, and so many of the worst.
const ABRIDGED: [usize; 2] = [8, 4];
/// With fewer maps or seeds than this, flipping signs shows no difference to be more than chance.
pub(super) const FEWEST_TO_TELL: usize = 6;

/// With `{:#}`, a long table of several keys has only its best and its worst rows.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = Vec::new();
        if !self.influences.is_empty() {
            lines.extend(self.lead());
            lines.push(String::new());
        }
        let is_long = !self.influences.is_empty() && self.variations.len() > 2 * (ABRIDGED[0] + ABRIDGED[1]);
        lines.extend(if f.alternate() && is_long { self.abridged_table() } else { self.table() });
        if let Some(maps) = self.variations.iter().filter_map(|it| it.maps).max() {
            let too_few = match maps < FEWEST_TO_TELL && self.variations.len() > 1 {
                true => {
                    format!(
                        " It takes {FEWEST_TO_TELL} or more to show that a difference is more than chance."
                    )
                }
                false => String::new(),
            };
            let noun = if maps == 1 { "map" } else { "maps" };
            lines.extend([
                String::new(),
                format!(
                    "Pooled over {maps} generated {noun}. Intervals and tests allow for the map.{too_few}"
                ),
            ]);
        }
        if self.variations.len() > 1 && !self.is_sampled {
            lines.push(String::new());
            lines.extend(self.verdicts());
        }
        for effect in self.effects.iter().take(MOST_SENTENCES) {
            lines.push(String::new());
            lines.extend(self.pooled(effect));
        }
        f.write_str(&lines.join("\n"))
    }
}

struct Column {
    /// Two lines of heading, and a line for each variation.
    cells: Vec<String>,
    is_text: bool,
}

impl Summary {
    fn abridged_table(&self) -> Vec<String> {
        let (mut lines, [best, worst]) = (self.table(), ABRIDGED);
        let rows = lines.split_off(2);
        let rate = |at: usize| self.variations[at].army(self.side).win_rate.value;
        let mut ranking: Vec<usize> = (0..rows.len()).collect();
        ranking.sort_by(|&a, &b| rate(b).total_cmp(&rate(a)));
        lines.extend(ranking[..best].iter().map(|&at| rows[at].clone()));
        lines.push(format!(
            "… {} rows between the best and the worst; --all-rows shows them",
            rows.len() - best - worst
        ));
        lines.extend(ranking[rows.len() - worst..].iter().map(|&at| rows[at].clone()));
        lines
    }

    fn table(&self) -> Vec<String> {
        let (all, side) = (&self.variations, self.side);
        let column = |heading: [&str; 2], is_text, cell: &dyn Fn(usize) -> String| Column {
            cells: heading.map(str::to_owned).into_iter().chain((0..all.len()).map(cell)).collect(),
            is_text,
        };
        let mut columns = Vec::new();
        columns.extend((all.len() > 1).then(|| column(["", "#"], false, &|at| (at + 1).to_string())));
        for (place, key) in self.keys.iter().enumerate() {
            columns.push(column(["", &shown(key)], true, &|at| shown(&all[at].values[place])));
        }
        let rate = |at: usize| all[at].army(side).win_rate;
        let if_fought = |at: usize, text: String| if all[at].battles > 0 { text } else { "-".to_owned() };
        columns.extend([
            column(["", "battles"], false, &|at| all[at].battles.to_string()),
            column(["red", "wins"], false, &|at| all[at].red.wins.to_string()),
            column(["blue", "wins"], false, &|at| all[at].blue.wins.to_string()),
            column(["", "draws"], false, &|at| all[at].draws.to_string()),
            column(["", "unfinished"], false, &|at| all[at].unfinished.to_string()),
            column([side.word(), "win rate"], false, &|at| {
                if_fought(at, format!("{:.1}%", 100.0 * rate(at).value))
            }),
            column(["95%", "interval"], false, &|at| {
                if_fought(at, format!("{:.1}-{:.1}%", 100.0 * rate(at).low, 100.0 * rate(at).high))
            }),
            column(["red", "losses"], false, &|at| if_fought(at, format!("{:.1}", all[at].red.losses.value))),
            column(["blue", "losses"], false, &|at| {
                if_fought(at, format!("{:.1}", all[at].blue.losses.value))
            }),
            column(["", "turns"], false, &|at| if_fought(at, format!("{:.0}", all[at].turns.value))),
        ]);
        if !self.comparisons.is_empty() {
            let mut beaten = vec![Vec::new(); all.len()];
            for (better, worse) in
                self.comparisons.iter().filter(|it| it.more_than_chance).map(|it| it.ranked())
            {
                beaten[better].push(worse);
            }
            columns.push(column(["", "beats"], true, &|at| numbers(beaten[at].clone())));
        }

        let mut lines = vec![String::new(); all.len() + 2];
        for Column { cells, is_text } in columns {
            let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
            for (line, cell) in lines.iter_mut().zip(cells) {
                *line += &if is_text { format!("{cell:<width$}  ") } else { format!("{cell:>width$}  ") };
            }
        }
        lines.into_iter().map(|line| line.trim_end().to_owned()).collect()
    }

    fn verdicts(&self) -> Vec<String> {
        let (count, army) = (self.comparisons.len(), self.side.title());
        let real = self.comparisons.iter().filter(|it| it.more_than_chance).count();
        match count {
            0 => vec!["No two variations have battles to pair, so none are compared.".to_owned()],
            1..=MOST_SENTENCES => {
                let allowing =
                    if count > 1 { format!(", allowing for {count} comparisons") } else { String::new() };
                let heading = format!("{army}'s win rate on the same seeds{allowing}:");
                [heading].into_iter().chain(self.comparisons.iter().map(|it| self.verdict(it))).collect()
            }
            _ => vec![
                format!(
                    "Of {count} comparisons on the same seeds, {real} show more than chance in {army}'s win rate."
                ),
                "`beats` lists them, among rows that differ in one key. --json has the figures.".to_owned(),
            ],
        }
    }

    fn verdict(&self, comparison: &Comparison) -> String {
        let (better, worse) = comparison.ranked();
        let Estimate { value, low, high } = comparison.difference;
        let (low, high) = if value > 0.0 { (low, high) } else { (-high, -low) };
        format!(
            "  {} against {}: {:+.1} points ({:+.1} to {:+.1}), {}",
            self.name(better),
            self.name(worse),
            100.0 * value.abs(),
            100.0 * low,
            100.0 * high,
            judgement(comparison.more_than_chance, comparison.adjusted_p_value),
        )
    }

    fn pooled(&self, FileEffect { before, after, effect }: &FileEffect) -> [String; 4] {
        let line = |what: String, shift: Shift, scale: f64, unit: &str| {
            let Estimate { value, low, high } = shift.difference;
            let [value, low, high] = [value, low, high].map(|number| scale * number);
            let judgement = judgement(shift.more_than_chance, shift.p_value);
            format!("  {what}: {value:+.1} {unit} ({low:+.1} to {high:+.1}), {judgement}")
        };
        let (army, enemy) = (self.side.title(), self.side.enemy().title());
        [
            format!(
                "{} against {}, over all {} pairs of battles:",
                shown(after),
                shown(before),
                effect.battles
            ),
            line(format!("{army}'s win rate"), effect.win_rate, 100.0, "points"),
            line(format!("{army}'s losses"), effect.losses, 1.0, "men"),
            line(format!("{enemy}'s losses"), effect.enemy_losses, 1.0, "men"),
        ]
    }

    fn name(&self, variation: usize) -> String {
        let values = self.keys.iter().zip(&self.variations[variation].values);
        let telling = |(key, value): (&String, &String)| match number(value) {
            Some(_) => format!("{key}={value}"),
            None => value.clone(),
        };
        format!("#{} ({})", variation + 1, joined(&values.map(telling).collect::<Vec<_>>()))
    }
}

pub(super) fn judgement(is_real: bool, p_value: f64) -> String {
    let verdict = if is_real { "more than chance" } else { "could be chance" };
    if p_value < 0.001 { format!("{verdict} (p < 0.001)") } else { format!("{verdict} (p = {p_value:.3})") }
}

/// Such as "1 3-6", counting from 1.
fn numbers(mut places: Vec<usize>) -> String {
    places.sort_unstable();
    let runs = places.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, _, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => run.iter().map(|place| (place + 1).to_string()).collect::<Vec<_>>().join(" "),
    });
    runs.collect::<Vec<_>>().join(" ")
}
