//! The kinds of value that an attribute takes, and what is said about a wrong one.

use crate::{
    limits,
    problem::{brief, suggestion},
};

/// What an attribute's text must be. White space around any value but free text is ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ValueKind {
    Text,
    Id,
    Number {
        min: f64,
        max: f64,
        whole: bool,
    },
    /// One of these words.
    Word(&'static [&'static str]),
    /// The id of a top-level element with this name.
    Reference(&'static str),
    /// Any number of such ids, separated by spaces.
    References(&'static str),
    /// A turn, or `contact`.
    TurnOrContact,
    /// The id of something in the same scenario: an element with one of these names, or a `unit`.
    Link(&'static [&'static str]),
    /// A turn, the id of a trigger, or one of these words.
    Moment(&'static [&'static str]),
}

/// Why a value is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Reads on from the value, such as "is not a number".
    pub complaint: String,
    pub help: String,
}

pub(crate) trait Number {
    const IS_WHOLE: bool;
}

impl Number for u32 {
    const IS_WHOLE: bool = true;
}

impl Number for f32 {
    const IS_WHOLE: bool = false;
}

pub(crate) fn number(text: &str) -> Option<f64> {
    // Most numbers in a large file are whole, and those parse faster.
    let whole = text.parse::<u32>().ok().map(f64::from);
    whole.or_else(|| text.trim_ascii().parse().ok().filter(|number: &f64| number.is_finite()))
}

fn is_id_character(character: char) -> bool {
    character == '-' || unicode_ident::is_xid_continue(character)
}

pub(crate) fn is_id(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_id_character)
}

fn mistake<T>(complaint: impl Into<String>, help: impl Into<String>) -> Result<T, Mistake> {
    Err(Mistake { complaint: complaint.into(), help: help.into() })
}

impl ValueKind {
    /// Checks a value by itself. Whether a reference leads anywhere is a matter for the whole file.
    pub fn check(self, text: &str) -> Result<(), Mistake> {
        let text = text.trim_ascii();
        match self {
            ValueKind::Text => Ok(()),
            ValueKind::Id | ValueKind::Reference(_) | ValueKind::Link(_) => check_id(text),
            ValueKind::References(_) if text.contains([',', ';']) => {
                mistake("is not a list of ids", "separate the ids by spaces alone")
            }
            ValueKind::References(_) => text.split_ascii_whitespace().try_for_each(check_id),
            ValueKind::Word(words) if words.contains(&text) => Ok(()),
            ValueKind::Word(words) => mistake("is not known", suggestion(text, words).unwrap_or_default()),
            ValueKind::Number { min, max, whole } => self.check_number(text, min, max, whole),
            ValueKind::TurnOrContact if text == "contact" => Ok(()),
            ValueKind::Moment(_) if is_id(text) && number(text).is_none() => Ok(()),
            ValueKind::TurnOrContact | ValueKind::Moment(_) => {
                self.check_number(text, 0.0, limits::TURNS.into(), true)
            }
        }
    }

    fn check_number(self, text: &str, min: f64, max: f64, whole: bool) -> Result<(), Mistake> {
        let advice = || format!("write {}", self.describe());
        match number(text) {
            None if text.contains(',') && whole => {
                mistake("has a comma in it", advice() + ", in digits alone")
            }
            None if text.contains(',') => {
                let pointed = brief(&text.replace(',', "."));
                mistake(
                    "has a comma in it",
                    format!("write decimals with a point, as in {pointed}, and no separators"),
                )
            }
            None if whole
                && let Some((minutes, seconds)) = text.split_once(':')
                && let (Ok(minutes), Ok(seconds)) = (minutes.parse::<u16>(), seconds.parse::<u8>()) =>
            {
                let turns = (60 * u32::from(minutes) + u32::from(seconds)) * crate::Turn::A_SECOND;
                mistake("is not a number", format!("times are written in turns, and that is {turns}"))
            }
            None => mistake("is not a number", advice()),
            Some(value) if value > max => mistake(format!("is past the limit of {max}"), advice()),
            Some(value) if value < min => mistake(format!("is below the limit of {min}"), advice()),
            Some(value) if whole && (value.fract() != 0.0 || text.contains(['e', 'E'])) => {
                mistake("is not a whole number in digits", advice() + ", with no separators")
            }
            Some(_) => Ok(()),
        }
    }

    /// A doubt about a valid value: `10.000` is ten, but in many countries it is how ten thousand is written.
    pub fn doubt(self, text: &str) -> Option<Mistake> {
        let text = text.trim_ascii();
        let (units, decimals) = text.split_once('.')?;
        // Nobody needs a last 0 in a fraction, so only that gives cause for doubt.
        let is_grouped = matches!(decimals.as_bytes(), [_, _, b'0'])
            && matches!(units.trim_start_matches(['+', '-']).as_bytes(), [b'1'..=b'9', rest @ ..] if rest.len() < 3);
        if !is_grouped
            || !matches!(self, ValueKind::Number { .. } | ValueKind::TurnOrContact | ValueKind::Moment(_))
        {
            return None;
        }
        let (read, grouped) = (number(text)?, format!("{units}{decimals}"));
        self.check(&grouped).is_ok().then(|| Mistake {
            complaint: format!("is read as {read}, and not as {grouped}"),
            help: format!("a point marks decimals, never thousands: write {grouped} or {read}"),
        })
    }

    /// The values that it takes, in words.
    pub fn describe(self) -> String {
        match self {
            ValueKind::Text => "any text".into(),
            ValueKind::Id => "an id".into(),
            ValueKind::Number { min, max, .. } if min == max => min.to_string(),
            ValueKind::Number { min, max, whole: true } => format!("a whole number from {min} to {max}"),
            ValueKind::Number { min, max, whole: false } => format!("a number from {min} to {max}"),
            ValueKind::Word(words) => format!("one of {}", words.join(", ")),
            ValueKind::Reference(kind) => format!("the id of a {kind}"),
            ValueKind::References(kind) => format!("{kind} ids, separated by spaces"),
            ValueKind::TurnOrContact => "a turn, or contact".into(),
            ValueKind::Link(kinds) => {
                let article = if kinds.first() == Some(&"objective") { "an" } else { "a" };
                format!("the id of {article} {}", kinds.join(" or a "))
            }
            ValueKind::Moment([]) => "a turn, or the id of a trigger".into(),
            ValueKind::Moment(words) => format!("a turn, {}, or the id of a trigger", words.join(", ")),
        }
    }
}

fn check_id(text: &str) -> Result<(), Mistake> {
    const HELP: &str = "an id is made of letters, digits, - and _; free text goes in `name`";
    match text.chars().find(|&character| !is_id_character(character)) {
        Some(character) => mistake(format!("has {character:?} in it"), HELP),
        None if text.is_empty() => mistake("is empty", HELP),
        None => Ok(()),
    }
}
