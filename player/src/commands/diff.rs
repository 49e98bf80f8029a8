use std::path::PathBuf;

use ares_sim::{Comparison, Difference, Field};

use crate::console::{self, Status, counted};

/// With `--exit-code`, the status for dumps that differ. The lower ones mean what they do for every command.
const DIFFERENT: Status = Status(3);
/// How much of a long value is shown, and how much of that comes before the first difference.
const SHOWN_CHARACTERS: usize = 40;
const LEADING_CHARACTERS: usize = 10;

/// Name the first units and fields that differ between two dumps
#[derive(clap::Args)]
pub struct Diff {
    /// A dump
    #[arg(value_name = "A")]
    first: PathBuf,

    /// The dump to compare it with
    #[arg(value_name = "B")]
    second: PathBuf,

    /// Show this many of the units that differ, and as many messages
    #[arg(long, value_name = "N", default_value_t = 5)]
    units: usize,

    /// Show this many fields of each
    #[arg(long, value_name = "N", default_value_t = 12)]
    fields: usize,

    /// End with status 3 if they differ
    #[arg(long)]
    exit_code: bool,
}

impl Diff {
    pub fn run(self) -> anyhow::Result<()> {
        let paths = [&*self.first, &*self.second];
        let comparison = Comparison::of(paths, self.units)?;
        for (path, _) in paths.iter().zip(comparison.is_altered).filter(|&(_, is_altered)| is_altered) {
            console::note(format_args!("warning: {} was changed after it was written", path.display()));
        }
        let [first, second] = paths.map(|path| path.display());
        if comparison.differences.is_empty() && comparison.units + comparison.messages == 0 {
            return console::result(format_args!("{first} and {second} are the same"));
        }
        let mut lines = vec![format!(
            "{first} and {second} differ, in {} and {}",
            counted(comparison.units, "unit"),
            counted(comparison.messages, "message")
        )];
        comparison.differences.iter().for_each(|difference| self.describe(difference, &mut lines));
        if comparison.units.max(comparison.messages) > self.units {
            lines.push("\n--units N shows more units and messages".to_owned());
        }
        console::result(lines.join("\n"))?;
        if self.exit_code { Err(DIFFERENT.into()) } else { Ok(()) }
    }

    fn describe(&self, Difference { part, is_in, fields, .. }: &Difference, lines: &mut Vec<String>) {
        lines.push(match is_in {
            [true, true] if fields.is_empty() => format!("\n{part}: the same in another order"),
            [true, true] => format!("\n{part}"),
            [true, false] => format!("\n{part}: only in {}", self.first.display()),
            [false, _] => format!("\n{part}: only in {}", self.second.display()),
        });
        let shown = &fields[..fields.len().min(self.fields)];
        let width = shown.iter().map(|field| field.path.chars().count()).max().unwrap_or(0).min(60);
        lines.extend(shown.iter().map(|field| format!("  {:width$}  {}", field.path, change(field))));
        if shown.len() < fields.len() {
            lines.push(format!("  and {}", counted(fields.len() - shown.len(), "more field")));
        }
    }
}

/// Both values; of long ones, the stretch in which they part.
fn change(field: &Field) -> String {
    let values = field.values.each_ref().map(|value| value.as_deref().unwrap_or("(none)"));
    let is_long = values.iter().any(|value| value.chars().count() > SHOWN_CHARACTERS);
    let shared = values[0].chars().zip(values[1].chars()).take_while(|(a, b)| a == b).count();
    let skipped = if is_long { shared.saturating_sub(LEADING_CHARACTERS) } else { 0 };
    let excerpt = |value: &str| {
        let mut rest =
            value.chars().skip(skipped).map(|letter| if letter.is_control() { ' ' } else { letter });
        let shown: String = rest.by_ref().take(SHOWN_CHARACTERS).collect();
        let [before, after] =
            [skipped > 0, rest.next().is_some()].map(|is_cut| if is_cut { "…" } else { "" });
        format!("{before}{shown}{after}")
    };
    values.map(excerpt).join(" -> ")
}
