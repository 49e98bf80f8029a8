//! Results as CSV.

mod cell;
mod entry;
mod header;
mod merge;
mod read;
mod shell;
mod watch;
mod write;

use std::path::{Path, PathBuf};

pub(crate) use cell::as_read;
pub use merge::Versions;
pub use write::RowWriter;

/// The column that comes first where the maps are generated.
const MAP: &str = "map";

/// The columns that come before `winner` where a scenario has a score.
const SCORES: [&str; 2] = ["red_score", "blue_score"];

/// The columns after `seed` and the varied keys. `watch` is the last, so a row that reaches it has all its numbers.
const COLUMNS: [&str; 13] = [
    "winner",
    "reason",
    "turns",
    "red_alive",
    "blue_alive",
    "first_contact",
    "hash",
    "swapped",
    "red_men",
    "blue_men",
    "rules_version",
    "setup",
    "watch",
];

/// A file of results cannot be read, or does not go with the rest.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {reason}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct FileError {
    path: PathBuf,
    line: Option<u64>,
    reason: String,
}

impl FileError {
    fn new(path: &Path, line: Option<u64>, reason: impl Into<String>) -> FileError {
        FileError { path: path.to_owned(), line, reason: reason.into() }
    }
}
