//! Reads any well-formed `ares` XML into a document. What it says is checked later.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Document, Source, build,
    fault::{self, Fault, HOW_IT_STARTS},
    tally::Tally,
    text::Text,
};
use crate::{Problems, disk, limits};

/// A longer text is held against the limits before anything is built of it.
const BUILT_AT_ONCE_BYTES: usize = 24 << 20;

/// Why a file gave no document at all.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    #[error("cannot read {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{name} is larger than the limit of {} MB for a game file", limits::FILE_BYTES >> 20)]
    TooLarge { name: String },
    /// It is not XML, not a game file, or past a limit.
    #[error(transparent)]
    Malformed(#[from] Problems),
}

impl Document {
    pub fn open(path: &Path) -> Result<Document, ReadError> {
        let unreadable = |cause| ReadError::Io { path: path.to_owned(), cause };
        let (file, length) = disk::open(path).map_err(unreadable)?;
        read(path, length, file)
    }

    /// Reads what has no length to ask for, such as a pipe. Messages call it `path`.
    pub fn read(path: &Path, input: impl Read) -> Result<Document, ReadError> {
        read(path, 0, input)
    }

    /// Reads a file's bytes in the encoding that they declare. Messages call the file `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Document, ReadError> {
        read(Path::new(name), bytes.len() as u64, bytes)
    }
}

fn read(path: &Path, expected_bytes: u64, input: impl Read) -> Result<Document, ReadError> {
    let name = path.display().to_string();
    if expected_bytes > limits::FILE_BYTES {
        return Err(ReadError::TooLarge { name });
    }
    let mut input = input.take(limits::FILE_BYTES + 1);
    let Text { text, damaged } = Text::read(&mut input, expected_bytes as usize)
        .map_err(|cause| ReadError::Io { path: path.to_owned(), cause })?;
    if input.limit() == 0 {
        return Err(ReadError::TooLarge { name });
    }
    let source = Arc::new(Source::new(&name, text));
    match document(&source.text, damaged) {
        Ok(document) => Ok(Document { source: Some(source), ..document }),
        Err(problem) => Err(Problems::new(vec![*problem], Some(&source)).into()),
    }
}

fn document(text: &str, damaged: Option<&'static encoding_rs::Encoding>) -> Result<Document, Fault> {
    let start = text.trim_start_matches('\u{fffd}');
    if ["<\0", "\0<", "\0\0\0<"].iter().any(|wide| start.starts_with(wide))
        || start.starts_with("\0\0\u{fffd}")
    {
        let message = "the encoding is UTF-32, or UTF-16 with no byte-order mark, which ARES does not read";
        return Err(fault::new(0..0, message, "save the file as UTF-8"));
    }
    match text.trim_start().chars().next() {
        None => return Err(fault::new(0..0, "the file is empty", HOW_IT_STARTS)),
        Some('<') => {}
        Some(_) => {
            let help = format!(
                "{HOW_IT_STARTS}; `ares-player import` reads maps, and `ares-player summary` results"
            );
            return Err(fault::new(0..1, "this is not a game file: it is not XML", help));
        }
    }
    if let Some(encoding) = damaged {
        return Err(fault::undecodable(text, encoding));
    }
    if text.len() > BUILT_AT_ONCE_BYTES {
        Tally::check(text)?;
    }
    build::document(text)
}
