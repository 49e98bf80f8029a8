//! A battle's whole state as XML, for a person to read and for the battle to go on from. `schemas/dump.xsd`
//! describes it.
//!
//! The state is defined once, by its serde derives: [`encode`] and [`decode`] turn any of it into elements and back.
//! A dump is written and read one *part* at a time, such as a unit or a message, and is never in memory whole.
//!
//! Reading is strict: a field that is missing or unknown is an error, though an `Option` or a list may be left out. So
//! that every released dump opens for ever, any change to the fields needs a step in [`migrate`].

mod checksum;
mod compare;
mod decode;
mod encode;
mod fields;
mod migrate;
mod parts;
mod read;
mod write;

use std::{
    io,
    path::{Path, PathBuf},
};

pub use compare::{Comparison, Difference};
pub use fields::Field;
pub(crate) use fields::first_difference;

use crate::{Battle, RULES_VERSION};

/// The version of the format that this release reads and writes.
const DUMP_VERSION: u32 = 1;

/// A dump that has been read and checked.
#[non_exhaustive]
pub struct Dump {
    /// It goes on as if it had never stopped, unless the rules have changed.
    pub battle: Battle,
    /// The [`RULES_VERSION`] that it was written under: this one, or an older.
    pub rules_version: u32,
}

/// Why a dump gave no battle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DumpError {
    #[error("cannot read {}: {cause}", path.display())]
    #[non_exhaustive]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} is not a dump; `ares-player run FILE --dump F` writes one", path.display())]
    #[non_exhaustive]
    NotADump { path: PathBuf },
    #[error(
        "{} is a dump of version {version}, and this release reads version {DUMP_VERSION}; open it with a newer ARES",
        path.display()
    )]
    #[non_exhaustive]
    Newer { path: PathBuf, version: u64 },
    #[error(
        "{} was written under version {version} of the rules, and this release has version {RULES_VERSION}; \
         open it with a newer ARES",
        path.display()
    )]
    #[non_exhaustive]
    NewerRules { path: PathBuf, version: u32 },
    #[error("{} is past the limit of {limit}", path.display())]
    #[non_exhaustive]
    TooLarge { path: PathBuf, limit: String },
    #[error("{}:{line}: the dump is damaged: {detail}", path.display())]
    #[non_exhaustive]
    Damaged { path: PathBuf, line: usize, detail: String },
    /// It no longer says what it did when it was written. `checksum` is that of what it says now.
    #[error(
        "{} is damaged or was edited: it does not match its hash and checksum; to change a value, \
         go on from the original with --set",
        path.display()
    )]
    #[non_exhaustive]
    Altered { path: PathBuf, checksum: String },
}

impl DumpError {
    fn io(path: &Path, cause: io::Error) -> DumpError {
        DumpError::Io { path: path.to_owned(), cause }
    }
}

/// The start of a file's text, short enough to quote.
fn brief(text: &str) -> String {
    text.char_indices().nth(60).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
