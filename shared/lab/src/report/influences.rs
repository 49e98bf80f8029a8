//! What each key is worth, which the table of several keys leads with.

use super::{
    shown,
    table::{FEWEST_TO_TELL, judgement},
};
use crate::{Influence, Interaction, Shift, Summary};

/// With more levels than this, only the best and the worst are named.
const MOST_LEVELS: usize = 5;

impl Summary {
    pub(super) fn lead(&self) -> Vec<String> {
        let army = self.side.title();
        let mut lines =
            vec![format!("What each key is worth to {army}'s win rate, from its worst value to its best:")];
        let row = |it: &Influence| [shown(&it.key), points(it.shift), interval(it.shift), verdict(it.shift)];
        let rows: Vec<[String; 4]> = self.influences.iter().map(row).collect();
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
        for ([key, points, interval, verdict], influence) in rows.iter().zip(&self.influences) {
            lines
                .push(format!("  {key:a$}  {points:>b$} {interval:c$}  {verdict:d$}  {}", influence.rates()));
        }
        if self.variations.iter().all(|it| it.maps.is_none() && it.seeds < FEWEST_TO_TELL) {
            lines.push(format!(
                "  Battles on one seed share their luck, so fewer than {FEWEST_TO_TELL} seeds show little."
            ));
        }
        if !self.interactions.is_empty() {
            lines.extend([String::new(), "The strongest interactions:".to_owned()]);
        }
        for it in &self.interactions {
            let (key, other) = (shown(&it.key), shown(&it.other_key));
            lines.push(format!(
                "  {key} and {other}: {} {}, {}",
                points(it.shift),
                interval(it.shift),
                verdict(it.shift)
            ));
            lines.push(format!("    {}", it.in_words()));
        }
        lines
    }
}

impl Influence {
    fn rates(&self) -> String {
        let is_named = |at: &usize| self.levels.len() <= MOST_LEVELS || [self.best, self.worst].contains(at);
        let named = (0..self.levels.len()).filter(is_named).map(|at| &self.levels[at]);
        named
            .map(|it| format!("{}: {:.0}%", shown(&it.value), 100.0 * it.win_rate))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl Interaction {
    fn in_words(&self) -> String {
        let [key, other_key] = [&self.key, &self.other_key].map(|it| shown(it));
        let [[from, to], [most, least]] =
            [&self.change, &self.at].map(|pair| pair.each_ref().map(|it| shown(it)));
        let [more, less] = self.gains.map(|gain| 100.0 * gain);
        format!(
            "{key} from {from} to {to} gives {more:+.0} points where {other_key} is {most}, and {less:+.0} where it is {least}"
        )
    }
}

fn points(shift: Shift) -> String {
    format!("{:.1} points", 100.0 * shift.difference.value)
}

fn interval(shift: Shift) -> String {
    format!("({:+.1} to {:+.1})", 100.0 * shift.difference.low, 100.0 * shift.difference.high)
}

fn verdict(shift: Shift) -> String {
    judgement(shift.more_than_chance, shift.p_value)
}
