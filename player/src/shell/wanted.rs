//! What a picker is asked for, and what it answers.

use std::path::{Path, PathBuf};

/// What is asked for.
#[derive(Clone)]
pub struct Wanted {
    pub title: &'static str,
    pub kind: &'static str,
    pub extensions: &'static [&'static str],
    pub folder: PathBuf,
    /// The name to suggest for a file that is to be written; none for one that is to be read.
    pub save_as: Option<String>,
}

pub enum Answer {
    Waiting,
    Cancelled,
    Chosen(PathBuf),
}

impl Wanted {
    /// With the usual ending, if a file to be written has none.
    pub(super) fn completed(&self, path: &Path) -> PathBuf {
        let lacks_ending = self.save_as.is_some() && path.extension().is_none();
        if lacks_ending { path.with_extension(self.extensions[0]) } else { path.to_owned() }
    }
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}
