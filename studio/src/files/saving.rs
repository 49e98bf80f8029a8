//! A save in progress.

use std::{
    io,
    path::{Path, PathBuf},
};

use ares_model::{Document, SaveError, save_whole};
use egui::Context;

use crate::{job::Job, widgets};

pub struct Saving {
    pub path: PathBuf,
    pub document: Document,
    job: Option<Job<Result<(), SaveError>>>,
}

impl Saving {
    pub fn start(document: &Document, path: &Path) -> Saving {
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
    pub fn ui(&mut self, context: &Context) -> Option<Result<(), SaveError>> {
        let outcome = Job::finish(&mut self.job);
        if let Some(job) = &self.job
            && widgets::progress(context, &format!("Saving {}", self.path.display()), job.progress.share())
        {
            job.progress.cancel();
        }
        outcome
    }
}
