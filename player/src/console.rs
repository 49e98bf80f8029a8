//! Results to standard output and problems to standard error. Unlike `println!`, nothing here panics.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anyhow::Context;
use ares_model::{Problems, ReadError};

/// A failure that has been explained already, and only needs its exit status.
#[derive(Debug, thiserror::Error)]
#[error("see the messages above")]
pub struct Reported;

/// An ending that is no failure, but has an exit status of its own.
#[derive(Debug, thiserror::Error)]
#[error("exit status {0}")]
pub struct Status(pub u8);

/// Prints a result and a line break. A reader that has stopped listening, such as `head`, is no failure.
pub fn result(text: impl Display) -> anyhow::Result<()> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    match writeln!(output, "{text}").and_then(|()| output.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Prints progress or a warning, and a line break.
pub fn note(text: impl Display) {
    _ = writeln!(io::BufWriter::new(io::stderr().lock()), "{text}");
}

pub fn report(error: &anyhow::Error) {
    if error.is::<Problems>() || matches!(error.downcast_ref(), Some(ReadError::Malformed(_))) {
        // These start with their own file, line and severity.
        note(format_args!("{error}\n"));
    } else if !error.is::<Reported>() {
        note(format_args!("error: {error:#}"));
    }
}

/// Such as "1 error" and "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
