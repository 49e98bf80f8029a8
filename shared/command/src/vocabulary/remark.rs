//! What a program says of its own orders.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One line of text that "why?" repeats. No mind reads it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Remark(Box<str>);

impl Remark {
    /// In characters.
    pub const LONGEST: usize = 1000;

    /// Line breaks and what XML cannot hold become spaces, and it is cut at [`Remark::LONGEST`]. None if it is blank.
    pub fn new(text: &str) -> Option<Remark> {
        let is_blank =
            |it: char| it.is_whitespace() || it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
        let words: Vec<&str> = text.split(is_blank).filter(|word| !word.is_empty()).collect();
        let line: String = words.join(" ").chars().take(Remark::LONGEST).collect();
        (!line.is_empty()).then(|| Remark(line.trim_end().into()))
    }

    pub fn text(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
