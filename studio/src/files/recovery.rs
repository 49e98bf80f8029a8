//! Keeps a copy of unsaved edits, so that the next start can offer them after a kill, a crash or a reload.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::Result;
use ares_model::{Document, disk, save_whole};

use super::stash::{self, Stash};
use crate::{history::Revision, job::Derived};

const GAME: &str = "unsaved.xml";
/// Holds the path of the file that the edits belong to; empty if it never had one.
const ORIGIN: &str = "origin.txt";

pub fn left_behind(home: &Path) -> Vec<Stash> {
    Stash::left_behind(home, GAME)
}

impl Stash {
    pub fn game(&self) -> PathBuf {
        self.folder().join(GAME)
    }

    pub fn origin(&self) -> Option<PathBuf> {
        let text = io::read_to_string(disk::open(&self.folder().join(ORIGIN)).ok()?.0);
        text.ok().filter(|path| !path.is_empty()).map(PathBuf::from)
    }
}

fn write(folder: &Path, document: &Document, origin: Option<&Path>) -> Result<()> {
    let origin = origin.and_then(Path::to_str).unwrap_or_default();
    save_whole(&folder.join(ORIGIN), |file| file.write_all(origin.as_bytes()))?;
    Ok(document.save(&folder.join(GAME))?)
}

pub struct Recovery {
    stash: Stash,
    /// Keyed by the revision that is kept, or by none while there is nothing to keep.
    kept: Derived<Option<Revision>, Result<()>>,
}

impl Recovery {
    pub fn new(home: &Path) -> io::Result<Recovery> {
        Ok(Recovery { stash: Stash::new(home)?, kept: Derived::default() })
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
                (self.stash.folder().to_owned(), unsaved.map(|(_, document)| document.clone()));
            let origin = origin.map(Path::to_owned);
            move || {
                let Some(document) = document else {
                    [GAME, ORIGIN].iter().for_each(|file| stash::remove(&folder.join(file)));
                    return Ok(());
                };
                write(&folder, &document, origin.as_deref())
            }
        });
    }

    pub fn holds(&self, unsaved: Option<Revision>) -> bool {
        self.kept.get(&unsaved).is_some_and(Result::is_ok)
    }

    /// For when there may be no next frame.
    pub fn keep_now(&self, document: &Document, origin: Option<&Path>) {
        _ = write(self.stash.folder(), document, origin);
    }

    pub fn failure(&self) -> Option<String> {
        self.kept.latest()?.as_ref().err().map(ToString::to_string).or_else(stash::late_failure)
    }

    /// For an orderly exit, when the user has had his say about unsaved edits.
    pub fn discard(self) {
        self.stash.discard();
    }
}
