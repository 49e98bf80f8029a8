//! A summary for people: as a table, and as a plot.

mod influences;
mod plot;
mod svg;
mod table;

pub use plot::Measure;

use crate::Variation;

impl Variation {
    /// Its values in a few words.
    fn label(&self) -> String {
        if self.values.is_empty() { "all battles".to_owned() } else { joined(&self.values) }
    }
}

fn joined<'a>(values: impl IntoIterator<Item = &'a String>) -> String {
    values.into_iter().map(|value| shown(value)).collect::<Vec<_>>().join(", ")
}

/// A value on one line, with nothing that a terminal would obey or XML would refuse.
fn shown(value: &str) -> String {
    let is_unfit = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    if value.is_empty() { "(none)".to_owned() } else { value.replace(is_unfit, " ") }
}
