//! The questions that opening and saving ask, and what follows from each answer.

use ares_player::shell::{picker::Picker, wanted::Answer};
use std::path::PathBuf;

use ares_model::{Document, ReadError};
use egui::Context;

use super::{
    Files, Next,
    disk::{Stamp, stamp},
    saving::Saving,
    stash::Stash,
};
use crate::{
    command::{Command, Requests},
    dialogs::{Dialog, Message},
    editor::Editor,
    edits::library,
    job::Job,
    stage::Stage,
    widgets,
};

/// A file as it was read, and its first scenario if that is about to be shown.
type Read = (Stamp, Result<Document, ReadError>, Option<Box<Stage>>);

pub enum Prompt {
    Unsaved(Next),
    Pick(Box<Picker>, Purpose),
    Reading(PathBuf, Reading, Box<Job<Read>>),
    Saving(Saving, Option<Next>),
    ChangedOnDisk,
    Recover(Stash),
    Message(Message),
}

/// What a file is being chosen for.
pub enum Purpose {
    Open,
    SaveAs(Option<Next>),
    ImportLibrary,
    ImportMap,
    Trace,
    Export(Document),
    ExportResults,
}

/// What a file is being read for.
pub enum Reading {
    Open,
    Reload,
    Import,
    Recover(Stash),
}

impl Files {
    pub fn ui(&mut self, context: &Context, editor: &mut Editor, requests: &mut Requests) {
        if editor.history().is_modified() {
            // Recovering them would replace these, so they wait for the next start.
            self.left_behind.clear();
        }
        let Some(prompt) = self.prompt.take().or_else(|| self.left_behind.pop().map(Prompt::Recover)) else {
            return self.watch(context, editor);
        };
        match prompt {
            Prompt::Unsaved(next) => {
                let text = format!("{} has edits that are not saved.", self.name());
                match widgets::question(
                    context,
                    "Save your changes?",
                    &text,
                    &["Save", "Don't Save", "Cancel"],
                ) {
                    None => self.prompt = Some(Prompt::Unsaved(next)),
                    Some(0) => self.save(context, editor, Some(next)),
                    Some(1) => self.go_on(context, editor, next),
                    Some(_) => {}
                }
            }
            Prompt::Pick(mut picker, purpose) => match picker.ui(context) {
                Answer::Waiting => self.prompt = Some(Prompt::Pick(picker, purpose)),
                Answer::Chosen(path) => self.use_chosen(context, editor, path, purpose, requests),
                Answer::Cancelled => {}
            },
            Prompt::Reading(path, reading, job) => {
                let (share, mut job) = (job.progress.share(), Some(*job));
                if let Some((stamp, read, stage)) = Job::finish(&mut job) {
                    stage.into_iter().for_each(|stage| editor.foresee(*stage));
                    self.use_read(editor, path, stamp, read, reading);
                } else if !widgets::progress(context, &format!("Reading {}", path.display()), share) {
                    self.prompt = job.map(|job| Prompt::Reading(path, reading, Box::new(job)));
                } else if matches!(reading, Reading::Reload) {
                    self.keep_mine(editor);
                }
            }
            Prompt::Saving(saving, next) => self.follow_saving(context, editor, saving, next),
            Prompt::ChangedOnDisk => self.ask_about_the_disk(context, editor),
            Prompt::Recover(stash) => {
                let name = stash
                    .origin()
                    .map_or("a file with no name".to_owned(), |path| path.display().to_string());
                let place =
                    stash.scenario().map(|id| format!(", in the scenario `{id}`")).unwrap_or_default();
                let text = format!("Studio ended last time with unsaved edits to {name}{place}.");
                match widgets::question(
                    context,
                    "Recover unsaved edits?",
                    &text,
                    &["Recover", "Throw Away", "Ask Next Time"],
                ) {
                    None => self.prompt = Some(Prompt::Recover(stash)),
                    Some(0) => {
                        // Any others wait for the next start: recovering them now would replace these.
                        self.left_behind.clear();
                        self.read(context, stash.game(), Reading::Recover(stash));
                    }
                    Some(1) => stash.discard(),
                    Some(_) => {}
                }
            }
            Prompt::Message(mut message) => {
                self.prompt = message.show(context, editor, requests).then_some(Prompt::Message(message));
            }
        }
    }

    fn use_chosen(
        &mut self,
        context: &Context,
        editor: &mut Editor,
        path: PathBuf,
        purpose: Purpose,
        requests: &mut Requests,
    ) {
        match purpose {
            Purpose::Open => self.read(context, path, Reading::Open),
            Purpose::SaveAs(next) => self.write(context, editor, &path, next),
            Purpose::ImportLibrary => self.read(context, path, Reading::Import),
            Purpose::ImportMap => requests.push(Command::ImportMapFrom(path)),
            Purpose::Trace => requests.push(Command::Trace(path)),
            Purpose::ExportResults => requests.push(Command::ExportResultsTo(path)),
            Purpose::Export(library) => match library.save(&path) {
                Ok(()) => self.notice = Some(format!("Exported {}", crate::host::whereabouts(&path))),
                Err(error) => self.fail("The file was not saved", error),
            },
        }
    }

    fn use_read(
        &mut self,
        editor: &mut Editor,
        path: PathBuf,
        read_at: Stamp,
        read: Result<Document, ReadError>,
        reading: Reading,
    ) {
        match (read, reading) {
            (Ok(document), Reading::Open) => {
                self.take_up(editor, document, Some((path, read_at)), "Untitled")
            }
            (Ok(document), Reading::Reload) => {
                editor.edit("Load from disk", |edit| {
                    edit.document = document;
                    edit.select = Some(Default::default());
                });
                editor.set_saved(true);
                self.stamp = read_at;
                self.notice = Some(format!("{} changed on disk, and has been loaded again.", self.name()));
            }
            (Ok(document), Reading::Import) => {
                let imported = editor.edit("Import", |edit| library::import(&mut edit.document, &document));
                self.prompt =
                    Some(Prompt::Message(Message::plain("Import", imported.describe(editor.document()))));
            }
            (Ok(document), Reading::Recover(stash)) => {
                // A file written after the edits were kept has changed behind them, and will be asked about.
                let file = stash.origin().map(|origin| {
                    let known = stamp(&origin).filter(|own| read_at.is_some_and(|kept| own.0 <= kept.0));
                    (origin, known)
                });
                self.take_up(editor, document, file, "Recovered");
                editor.set_saved(false);
                self.has_chosen_a_scenario =
                    stash.scenario().is_some_and(|id| editor.show_scenario_called(&id));
                self.recovered = Some(stash);
            }
            (Err(error), Reading::Reload) => {
                self.keep_mine(editor);
                self.fail("The file has changed on disk, and cannot be read", error);
            }
            (Err(error), _) => self.fail("The file cannot be opened", error),
        }
    }
}
