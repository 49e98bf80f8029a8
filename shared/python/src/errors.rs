//! The libraries' errors as Python's exceptions, with their messages unchanged.

use std::{fmt::Display, io};

use ares_model::{ReadError, Side};
use ares_sim::DumpError;
use pyo3::{PyErr, PyResult, create_exception, exceptions::PyValueError};

create_exception!(ares_workbench, AresError, PyValueError, "A file, a setting or an order was refused.");

pub fn refused(reason: impl Display) -> PyErr {
    AresError::new_err(reason.to_string().trim_end().to_owned())
}

/// As `FileNotFoundError` or whichever other `OSError` it is.
fn of_the_system(cause: &io::Error, error: &impl Display) -> PyErr {
    io::Error::new(cause.kind(), error.to_string()).into()
}

pub fn unread(error: ReadError) -> PyErr {
    match &error {
        ReadError::Io { cause, .. } => of_the_system(cause, &error),
        _ => refused(error),
    }
}

pub fn unread_dump(error: DumpError) -> PyErr {
    match &error {
        DumpError::Io { cause, .. } => of_the_system(cause, &error),
        _ => refused(error),
    }
}

/// The one of `all` that has this word.
pub fn one_of<T: Copy + Display>(what: &str, word: &str, all: &[T]) -> PyResult<T> {
    all.iter().copied().find(|it| it.to_string() == word).ok_or_else(|| {
        let words: Vec<String> = all.iter().map(T::to_string).collect();
        refused(format!("there is no {what} `{word:.40}`; the choices are: {}", words.join(", ")))
    })
}

pub fn side(word: &str) -> PyResult<Side> {
    one_of("side", word, Side::ALL)
}
