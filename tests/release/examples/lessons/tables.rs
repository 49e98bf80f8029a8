//! The tables of the page, in Markdown. Most have a column for each value of the last key that was varied.

use anyhow::{Context, bail};

use crate::summary::{Estimate, Summary, Variation};

/// `wins`, `against=VALUE`, `break-even` or `square-law`.
pub fn named(name: &str, summary: &Summary) -> anyhow::Result<String> {
    Ok(match (name, name.strip_prefix("against=")) {
        ("wins", _) => wins(summary),
        ("break-even", _) => break_even(summary),
        ("square-law", _) => square_law(summary),
        (_, Some(value)) => against(value, summary)?,
        _ => bail!("there is no table `{name}`"),
    })
}

fn wins(summary: &Summary) -> String {
    let cell = |variation: &Variation| {
        let Estimate { value, low, high } = summary.win_rate(variation).percent();
        format!("{value:.0}% ({low:.0}–{high:.0})")
    };
    format!("Battles won by {}. {}\n\n{}", summary.side, count(summary), grid(summary, cell))
}

/// Each variation against the one that has this value in place of its own, for the last key that has such a value.
fn against(value: &str, summary: &Summary) -> anyhow::Result<String> {
    let all = &summary.variations;
    let key = all.iter().find_map(|variation| variation.values.iter().rposition(|own| own == value));
    let key = key.with_context(|| format!("no key has the value `{value}`"))?;
    let cell = |variation: &Variation| {
        let mut rival = variation.values.clone();
        rival[key] = value.to_owned();
        let is = |index: usize, values: &[String]| all[index].values == values;
        let found = summary.comparisons.iter().find_map(|it| {
            let ahead = is(it.first, &rival) && is(it.second, &variation.values);
            let behind = is(it.second, &rival) && is(it.first, &variation.values);
            (ahead || behind).then(|| (if ahead { it.difference } else { -it.difference }, it))
        });
        found.map_or(String::new(), |(difference, comparison)| {
            let Estimate { value, low, high } = difference.percent();
            let bold = if comparison.more_than_chance { "**" } else { "" };
            format!("{bold}{}{bold} ({} to {})", signed(value), signed(low), signed(high))
        })
    };
    Ok(format!("Points gained over `{}={value}`:\n\n{}", summary.keys[key], grid(summary, cell)))
}

/// The odds at which each series wins half its battles, for a last key that adds red men.
fn break_even(summary: &Summary) -> String {
    let row = |series: &[Variation]| {
        let crossing = |part: fn(Estimate) -> f64| {
            let point = |it: &Variation| (odds(it), part(summary.win_rate(it)) - 0.5);
            series.windows(2).find_map(|pair| {
                let ((from, before), (to, after)) = (point(&pair[0]), point(&pair[1]));
                ((before < 0.0) != (after < 0.0)).then(|| from + (to - from) * before / (before - after))
            })
        };
        let cell = match [crossing(|it| it.value), crossing(|it| it.low), crossing(|it| it.high)] {
            [Some(odds), Some(a), Some(b)] => format!("{odds:.2} ({:.2}–{:.2})", a.min(b), a.max(b)),
            [Some(odds), ..] => format!("{odds:.2}, at the edge of the odds tried"),
            _ => "outside the odds tried".to_owned(),
        };
        labelled(series[0].setting(), [cell])
    };
    let heading = labelled(other_keys(summary), ["Red men to each blue, for an even fight".to_owned()]);
    markdown(heading, summary.series().map(row))
}

fn odds(variation: &Variation) -> f64 {
    f64::from(variation.red.men) / f64::from(variation.blue.men)
}

fn square_law(summary: &Summary) -> String {
    let cell = |Variation { red, blue, .. }: &Variation| {
        let law = (f64::from(red.men).powi(2) - f64::from(blue.men).powi(2)).sqrt();
        let Estimate { value, low, high } = red.survivors;
        format!("{value:.1} ({low:.1}–{high:.1}) for {law:.1}: {}%", signed(100.0 * (value / law - 1.0)))
    };
    format!("Red's mean survivors, and the law's. {}\n\n{}", count(summary), grid(summary, cell))
}

fn count(summary: &Summary) -> String {
    let unfinished: usize = summary.variations.iter().map(|it| it.unfinished).sum();
    let (battles, each) = (summary.battles(), summary.battles() / summary.variations.len());
    format!("Each figure is of {each} battles; of all {battles}, {unfinished} ran out of time.")
}

fn grid(summary: &Summary, cell: impl Fn(&Variation) -> String) -> String {
    let key = summary.keys.last().map_or("", String::as_str);
    let attribute = key.rsplit('.').next().unwrap_or(key);
    let column = |it: &Variation| match it.values.last().map_or("", String::as_str) {
        _ if attribute == "men" => format!("{} v {}", it.red.men, it.blue.men),
        number if number.parse::<f64>().is_ok() => format!("`{attribute}` {number}"),
        word => format!("`{word}`"),
    };
    let heading = labelled(other_keys(summary), summary.series().take(1).flatten().map(column));
    let labels = other_keys(summary).len();
    let rows = summary.series().map(|series| labelled(series[0].setting(), series.iter().map(&cell)));
    markdown(heading, rows.filter(|row| row[labels..].iter().any(|cell| !cell.is_empty())))
}

fn other_keys(summary: &Summary) -> &[String] {
    &summary.keys[..summary.keys.len().saturating_sub(1)]
}

fn labelled(labels: &[String], cells: impl IntoIterator<Item = String>) -> Vec<String> {
    labels.iter().map(|label| format!("`{label}`")).chain(cells).collect()
}

fn markdown(heading: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = format!("|{}\n", "---|".repeat(heading.len()));
    [line(heading), rule].into_iter().chain(rows.map(line)).collect()
}

fn signed(number: f64) -> String {
    match number.round() as i64 {
        0 => "0".to_owned(),
        whole => format!("{whole:+}").replace('-', "−"),
    }
}
