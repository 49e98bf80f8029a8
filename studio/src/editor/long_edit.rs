//! An edit that may take seconds. It is made in a copy of the editor, on another thread.

use ares_maps::Progress;

use super::{Edit, Editor};
use crate::{
    history::{History, Revision},
    job::Job,
};

pub(super) struct LongEdit {
    name: String,
    /// What the copy was made from.
    revision: Revision,
    job: Option<Job<Box<Editor>>>,
}

impl Editor {
    /// Like [`Editor::edit`], but a slow change is only started. Once it is cancelled, it may stop anywhere.
    pub fn edit_at_length(&mut self, name: &str, change: impl FnOnce(&mut Edit, &Progress) + Send + 'static) {
        self.history.close_step();
        let (mut history, stage) = (History::new(self.document().clone()), self.stage.clone());
        (history.now.scenario, history.now.selection) = (self.scenario_index(), self.selection().clone());
        let job = Job::watched(move |progress| {
            let mut copy = Editor { history, stage, long_edit: None, progress: progress.part(0.6, 1.0) };
            copy.edit("", |edit| change(edit, &progress.part(0.0, 0.6)));
            Box::new(copy)
        });
        let job = Some(job.given_a_moment());
        self.long_edit = Some(LongEdit { name: name.to_owned(), revision: self.revision(), job });
        self.finish_long_edit();
    }

    /// The name of the edit that is under way, and the share of it that is done.
    pub fn long_edit(&self) -> Option<(&str, f32)> {
        let LongEdit { name, job, .. } = self.long_edit.as_ref()?;
        Some((name, job.as_ref()?.progress.share()))
    }

    pub fn cancel_long_edit(&mut self) {
        self.long_edit = None;
    }

    /// Makes the long edit a step if it has ended, unless that would overwrite a change made meanwhile.
    pub fn finish_long_edit(&mut self) {
        let Some(mut edit) = self.long_edit.take() else { return };
        match Job::finish(&mut edit.job) {
            None => self.long_edit = Some(edit).filter(|edit| edit.job.is_some()),
            Some(copy) if edit.revision == self.revision() => {
                let made = copy.history.now;
                self.history.record(&edit.name, made.document);
                self.history.close_step();
                (self.history.now.scenario, self.history.now.selection) = (made.scenario, made.selection);
                self.stage.replace(copy.stage);
            }
            Some(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{sync::mpsc, thread};

    use ares_model::{Document, Terrain, Tile};

    use super::*;
    use crate::edits::{
        ground::{Terrains, paint},
        scenarios,
    };

    /// An editor whose flooding of a tile waits for a word, and which says whether it was then cancelled.
    fn flooding() -> (Editor, mpsc::Sender<()>, mpsc::Receiver<bool>) {
        let mut editor = Editor::new(Document::new([scenarios::blank(4, 4)]));
        let ((go, wait), (say, was_cancelled)) = (mpsc::channel(), mpsc::channel());
        editor.edit_at_length("Flood", move |edit, progress| {
            wait.recv().unwrap();
            let tiles = [(Tile::new(1, 1), Terrain::Water)];
            let painted = paint::<Terrains>(&mut edit.document, edit.stage.path().unwrap(), tiles, progress);
            _ = say.send(painted.is_err());
        });
        assert_eq!(editor.long_edit(), Some(("Flood", 0.0)));
        (editor, go, was_cancelled)
    }

    #[test]
    fn a_long_edit_becomes_one_step() {
        let (mut editor, go, _) = flooding();
        go.send(()).unwrap();
        while editor.long_edit().is_some() {
            thread::yield_now();
            editor.finish_long_edit();
        }
        assert_eq!(Vec::from_iter(editor.history().undoable()), ["Flood"]);
        assert_eq!(editor.stage().ground().terrain(Tile::new(1, 1)), Terrain::Water);
        editor.undo();
        assert_eq!(editor.stage().ground().terrain(Tile::new(1, 1)), Terrain::Open);
    }

    #[test]
    fn a_cancelled_edit_stops_and_leaves_no_trace() {
        let (mut editor, go, was_cancelled) = flooding();
        editor.cancel_long_edit();
        go.send(()).unwrap();
        assert!(was_cancelled.recv().unwrap());
        editor.finish_long_edit();
        assert!(!editor.history().is_modified());
    }
}
