//! Saving, beside the window.

use std::{
    io,
    path::{Path, PathBuf},
};

use ares_model::{Document, SaveError, save_whole};
use egui::Context;

use super::{
    Files, Next,
    disk::stamp,
    prompts::{Prompt, Purpose},
};
use crate::{editor::Editor, job::Job, widgets};

impl Files {
    /// Saves, and only if that succeeds goes on to what is `next`.
    pub fn save(&mut self, context: &Context, editor: &mut Editor, next: Option<Next>) {
        match self.path.clone() {
            None => self.save_as(context, next),
            Some(path) if stamp(&path).is_some_and(|now| Some(now) != self.stamp) => {
                self.prompt = Some(Prompt::ChangedOnDisk)
            }
            Some(path) => self.write(context, editor, &path, next),
        }
    }

    pub fn save_as(&mut self, context: &Context, next: Option<Next>) {
        let name = if self.path.is_some() { self.name() } else { "battle.xml".to_owned() };
        self.pick(context, Purpose::SaveAs(next), "Save the game file", Some(name));
    }

    pub(super) fn write(&mut self, context: &Context, editor: &mut Editor, path: &Path, next: Option<Next>) {
        let saving = Saving::start(editor.document(), path);
        self.follow_saving(context, editor, saving, next);
    }

    pub(super) fn follow_saving(
        &mut self,
        context: &Context,
        editor: &mut Editor,
        mut saving: Saving,
        next: Option<Next>,
    ) {
        match saving.ui(context) {
            None => self.prompt = Some(Prompt::Saving(saving, next)),
            Some(Err(error)) => {
                let advice = "Your edits are still here. Save again, or use Save As to try another place.";
                self.fail("The file was not saved", format!("{error}\n\n{advice}"));
            }
            Some(Ok(())) => {
                editor.set_saved(*editor.document() == saving.document);
                self.belong_to(&saving.path, stamp(&saving.path));
                crate::host::reopen_at_reload(Some(&saving.path), &saving.document);
                self.notice = Some(format!("Saved {}", crate::host::whereabouts(&saving.path)));
                next.into_iter().for_each(|next| self.leave_for(context, editor, next));
            }
        }
    }
}

/// A save in progress.
pub struct Saving {
    path: PathBuf,
    document: Document,
    job: Option<Job<Result<(), SaveError>>>,
}

impl Saving {
    fn start(document: &Document, path: &Path) -> Saving {
        const CHUNK: usize = 1 << 20;
        let (copy, file) = (document.clone(), path.to_owned());
        let job = Job::watched(move |progress| {
            let xml = copy.to_xml();
            save_whole(&file, |out| {
                (0..).zip(xml.as_bytes().chunks(CHUNK)).try_for_each(|(written, chunk)| {
                    progress.count(written, xml.len().div_ceil(CHUNK) as i32).map_err(io::Error::other)?;
                    out.write_all(chunk)
                })
            })
        });
        Saving { path: path.to_owned(), document: document.clone(), job: Some(job.given_a_moment()) }
    }

    /// The outcome, once there is one. Even after Cancel it is waited for, for the file may be written already.
    fn ui(&mut self, context: &Context) -> Option<Result<(), SaveError>> {
        let outcome = Job::finish(&mut self.job);
        if let Some(job) = &self.job
            && widgets::progress(context, &format!("Saving {}", self.path.display()), job.progress.share())
        {
            job.progress.cancel();
        }
        outcome
    }
}
