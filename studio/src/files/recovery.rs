//! Keeps a copy of unsaved edits, so that the next start can offer them after a kill, a crash or a reload.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::Result;
use ares_model::{Document, Element, disk, save_whole};

use super::stash::{self, Stash};
use crate::{editor::Editor, history::Revision, job::Derived};

const GAME: &str = "unsaved.xml";
/// Holds the path of the file that the edits belong to; empty if it never had one.
const ORIGIN: &str = "origin.txt";

/// Holds the id of the scenario that was being edited.
const SCENARIO: &str = "scenario.txt";

/// Where edits belong.
pub struct Origin {
    path: String,
    scenario: String,
}

impl Origin {
    pub fn of(path: Option<&Path>, editor: &Editor) -> Origin {
        let [path, scenario] = [path.and_then(Path::to_str), editor.scenario().and_then(Element::id)]
            .map(|it| it.unwrap_or_default().to_owned());
        Origin { path, scenario }
    }
}

pub fn left_behind(home: &Path) -> Vec<Stash> {
    Stash::left_behind(home, GAME)
}

impl Stash {
    pub fn game(&self) -> PathBuf {
        self.folder().join(GAME)
    }

    pub fn origin(&self) -> Option<PathBuf> {
        self.text(ORIGIN).map(PathBuf::from)
    }

    pub fn scenario(&self) -> Option<String> {
        self.text(SCENARIO)
    }

    fn text(&self, file: &str) -> Option<String> {
        io::read_to_string(disk::open(&self.folder().join(file)).ok()?.0).ok().filter(|text| !text.is_empty())
    }
}

fn write(folder: &Path, document: &Document, origin: &Origin) -> Result<()> {
    for (name, text) in [(ORIGIN, &origin.path), (SCENARIO, &origin.scenario)] {
        save_whole(&folder.join(name), |file| file.write_all(text.as_bytes()))?;
    }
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
        origin: impl FnOnce() -> Origin,
    ) {
        self.kept.request(context, unsaved.map(|(revision, _)| revision), || {
            let (folder, document) =
                (self.stash.folder().to_owned(), unsaved.map(|(_, document)| document.clone()));
            let origin = origin();
            move || {
                let Some(document) = document else {
                    [GAME, ORIGIN, SCENARIO].iter().for_each(|file| stash::remove(&folder.join(file)));
                    return Ok(());
                };
                write(&folder, &document, &origin)
            }
        });
    }

    pub fn holds(&self, unsaved: Option<Revision>) -> bool {
        self.kept.get(&unsaved).is_some_and(Result::is_ok)
    }

    /// For when there may be no next frame.
    pub fn keep_now(&self, document: &Document, origin: &Origin) {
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
