//! The one door to files, so that the same code runs in a browser, which has none.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod host;

use std::{io, path::PathBuf};

pub use host::*;

/// A file could not be written. What was there before is untouched.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct SaveError {
    path: PathBuf,
    cause: io::Error,
}
