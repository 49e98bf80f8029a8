//! A story as text.

use std::fmt;

use super::{Story, Weighing};

const WIDTH: usize = 100;

/// A link is printed as its event's id, in which [`Scenario::with_unit_ids`](ares_model::Scenario::with_unit_ids)
/// spells the unit as the file does.
impl fmt::Display for Story {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.title, self.gist)?;
        for chapter in &self.chapters {
            write!(f, "\n\n{}", chapter.heading)?;
            for step in &chapter.steps {
                write!(f, "\n  {}", step.text)?;
                step.link.iter().try_for_each(|link| write!(f, "  [{link}]"))?;
                if let Some(weighing) = &step.weighing {
                    paragraph(f, &weighing.outlook)?;
                    table(f, weighing)?;
                    paragraph(f, &weighing.verdict)?;
                }
            }
        }
        Ok(())
    }
}

fn paragraph(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    let mut column = WIDTH;
    // A tile's two numbers stay together.
    let mut is_in_tile = false;
    for word in text.split_whitespace() {
        let length = word.chars().count() + 1;
        if column + length > WIDTH && !is_in_tile {
            f.write_str("\n ")?;
            column = 1;
        }
        write!(f, " {word}")?;
        column += length;
        is_in_tile = word.starts_with('(');
    }
    Ok(())
}

fn table(f: &mut fmt::Formatter<'_>, weighing: &Weighing) -> fmt::Result {
    let headings = weighing.columns().iter().map(|&heading| heading.to_owned()).collect();
    let rows: Vec<Vec<String>> = [headings]
        .into_iter()
        .chain((0..weighing.options.len()).map(|option| weighing.row(option)))
        .collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    for (index, row) in rows.iter().enumerate() {
        let pointer = if index == weighing.chosen + 1 { '>' } else { ' ' };
        write!(f, "\n    {pointer} {:1$}", row[0], width(0))?;
        for (column, cell) in row.iter().enumerate().skip(1) {
            write!(f, "  {cell:>0$}", width(column))?;
        }
    }
    Ok(())
}
