//! Keeps a copy of unsaved edits, so that the next start can offer them after a kill or a crash.
//!
//! Each running Studio has a folder and holds a lock in it. A folder whose lock is free was left behind.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::Result;
use ares_model::{Document, save_whole};

use crate::{history::Revision, job::Derived};

const LOCK: &str = "lock";
const GAME: &str = "unsaved.xml";
/// Holds the path of the file that the edits belong to; empty if it never had one.
const ORIGIN: &str = "origin.txt";

/// A folder that is ours for as long as this lives.
pub struct Stash {
    folder: PathBuf,
    lock: File,
}

impl Stash {
    fn claim(folder: PathBuf) -> io::Result<Stash> {
        let lock = File::create(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Stash { folder, lock })
    }

    /// The edits that Studios which are no longer running left under `home`.
    pub fn left_behind(home: &Path) -> Vec<Stash> {
        let folders = fs::read_dir(home).into_iter().flatten().flatten().map(|entry| entry.path());
        let free = folders
            .filter(|folder| folder.join(LOCK).exists())
            .filter_map(|folder| Stash::claim(folder).ok());
        let (full, empty): (Vec<_>, Vec<_>) = free.partition(|stash| stash.game().exists());
        empty.into_iter().for_each(Stash::discard);
        full
    }

    pub fn game(&self) -> PathBuf {
        self.folder.join(GAME)
    }

    pub fn origin(&self) -> Option<PathBuf> {
        fs::read_to_string(self.folder.join(ORIGIN)).ok().filter(|path| !path.is_empty()).map(PathBuf::from)
    }

    pub fn discard(self) {
        drop(self.lock);
        _ = fs::remove_dir_all(self.folder);
    }
}

pub struct Recovery {
    stash: Stash,
    /// Keyed by the revision that is kept, or by none while there is nothing to keep.
    kept: Derived<Option<Revision>, Result<()>>,
}

impl Recovery {
    pub fn new(home: &Path) -> io::Result<Recovery> {
        fs::create_dir_all(home)?;
        Ok(Recovery { stash: Stash::claim(tempfile::tempdir_in(home)?.keep())?, kept: Derived::default() })
    }

    /// Brings the copy up to date in the background. With nothing `unsaved`, it is removed.
    pub fn keep(
        &mut self,
        context: &egui::Context,
        unsaved: Option<(Revision, &Document)>,
        origin: Option<&Path>,
    ) {
        self.kept.request(context, unsaved.map(|(revision, _)| revision), || {
            let (folder, document) =
                (self.stash.folder.clone(), unsaved.map(|(_, document)| document.clone()));
            let origin = origin.and_then(Path::to_str).unwrap_or_default().to_owned();
            move || {
                let Some(document) = document else {
                    _ = fs::remove_file(folder.join(GAME));
                    return Ok(());
                };
                save_whole(&folder.join(ORIGIN), |file| file.write_all(origin.as_bytes()))?;
                Ok(document.save(&folder.join(GAME))?)
            }
        });
    }

    pub fn holds(&self, unsaved: Option<Revision>) -> bool {
        self.kept.get(&unsaved).is_some_and(Result::is_ok)
    }

    pub fn failure(&self) -> Option<&anyhow::Error> {
        self.kept.latest()?.as_ref().err()
    }

    /// For an orderly exit, when the user has had his say about unsaved edits.
    pub fn discard(self) {
        self.stash.discard();
    }
}
