//! A folder for unsaved edits in the browser's storage. The page hands over only those of tabs that are no longer open,
//! and this tab's own.

use std::{
    io,
    path::{Path, PathBuf},
};

use ares_model::disk;

use crate::host;
pub use crate::host::{forget as remove, storage_failure as late_failure};

pub struct Stash {
    folder: PathBuf,
}

impl Stash {
    pub fn new(home: &Path) -> io::Result<Stash> {
        Ok(Stash { folder: home.join(host::own_folder()) })
    }

    /// This tab's own comes last, if there is one.
    pub fn left_behind(home: &Path, game: &str) -> Vec<Stash> {
        let games = disk::list(home).into_iter().filter(|file| file.ends_with(game));
        let mut all: Vec<Stash> =
            games.filter_map(|file| Some(Stash { folder: file.parent()?.to_owned() })).collect();
        all.sort_by_key(Stash::is_own);
        all
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether it is this very tab's, from before a reload.
    pub fn is_own(&self) -> bool {
        self.folder.ends_with(host::own_folder())
    }

    /// Removes its files, unless it is this tab's own folder, which is in use again.
    pub fn discard(self) {
        disk::list(&self.folder).iter().filter(|_| !self.is_own()).for_each(|file| remove(file));
    }
}
