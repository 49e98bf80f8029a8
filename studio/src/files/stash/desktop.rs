//! A folder for unsaved edits. Each running Studio has one and holds a lock in it. One whose lock is free was left behind.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

const LOCK: &str = "lock";

/// A folder that is ours for as long as this lives.
pub struct Stash {
    folder: PathBuf,
    lock: File,
}

impl Stash {
    pub fn new(home: &Path) -> io::Result<Stash> {
        fs::create_dir_all(home)?;
        Stash::claim(tempfile::tempdir_in(home)?.keep())
    }

    fn claim(folder: PathBuf) -> io::Result<Stash> {
        let lock = File::create(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Stash { folder, lock })
    }

    /// The edits that Studios which are no longer running left under `home`, in files called `game`.
    pub fn left_behind(home: &Path, game: &str) -> Vec<Stash> {
        let folders = fs::read_dir(home).into_iter().flatten().flatten().map(|entry| entry.path());
        let free = folders
            .filter(|folder| folder.join(LOCK).exists())
            .filter_map(|folder| Stash::claim(folder).ok());
        let (full, empty): (Vec<_>, Vec<_>) = free.partition(|stash| stash.folder.join(game).exists());
        empty.into_iter().for_each(Stash::discard);
        full
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether it is this very window's, from before a reload.
    pub fn is_own(&self) -> bool {
        false
    }

    pub fn discard(self) {
        drop(self.lock);
        _ = fs::remove_dir_all(self.folder);
    }
}

pub fn remove(file: &Path) {
    _ = fs::remove_file(file);
}

/// Of a write that was thought to have succeeded.
pub fn late_failure() -> Option<String> {
    None
}
