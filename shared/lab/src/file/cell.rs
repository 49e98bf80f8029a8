//! Text in a spreadsheet's cell.

use std::borrow::Cow;

use crate::plan::number;

/// Digits that a spreadsheet's number keeps.
const PRECISION: usize = 15;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Puts an apostrophe before what a spreadsheet would run as a formula, or change into a number or a date.
/// An ordinary number stays one.
pub fn guarded(text: &str) -> Cow<'_, str> {
    let is_at_risk = text.starts_with(['=', '+', '-', '@', '\'', '\t', '\r', '\n', '＝', '＋', '－', '＠'])
        || ["true", "false"].contains(&text.to_lowercase().as_str())
        || (text.contains(|it: char| it.is_ascii_digit())
            && (text.parse::<f64>().is_ok() || is_like_a_date(text)));
    if is_at_risk && !is_ordinary_number(text) { format!("'{text}").into() } else { text.into() }
}

fn is_ordinary_number(text: &str) -> bool {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    is_digits(whole)
        && is_digits(fraction)
        && (whole == "0" || !whole.starts_with('0'))
        && unsigned.len() <= PRECISION
}

/// Short, and with no words but those of dates and times. That takes in `1-2`, `50%` and `may-1`.
fn is_like_a_date(text: &str) -> bool {
    let lower = text.to_lowercase();
    let mut words = lower.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
    let is_of_a_date =
        |word: &str| ["am", "pm", "t"].contains(&word) || MONTHS.iter().any(|month| word.starts_with(month));
    text.len() < 30 && words.all(is_of_a_date)
}

/// The text of a cell. An unguarded number gets one spelling, whichever a spreadsheet gave it.
pub fn unguarded(cell: &str) -> String {
    let as_number = || number(&cell.replace(',', ".")).map(|number| number.to_string());
    cell.strip_prefix('\'').map(str::to_owned).or_else(as_number).unwrap_or_else(|| cell.to_owned())
}

/// A value as it comes back from a file.
pub fn as_read(value: &str) -> String {
    unguarded(&guarded(value))
}

/// The start of a cell, short enough to quote.
pub fn brief(cell: &str) -> String {
    cell.chars().take(40).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_spreadsheet_would_change_is_guarded() {
        let (digits, power) = ("12345678901234567890123456789012", "1234567890123456789012345678e123");
        for text in
            ["=1+1", "@x", "-hook", "+1", "'a", "007", "1e5", "1-2", "may-1", "50%", "TRUE", digits, power]
        {
            assert_eq!(guarded(text), format!("'{text}"));
            assert_eq!(as_read(text), text);
        }
        for text in
            ["", "0", "-90", "0.25", "line", "may", "hook-2", "a b", "9f2c0dec1234567890123456789012ab"]
        {
            assert_eq!(guarded(text), text);
        }
        assert_eq!(["2.5E-01", "0,250", "0.25"].map(unguarded), ["0.25"; 3]);
    }
}
