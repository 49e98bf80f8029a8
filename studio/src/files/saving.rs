//! A save in progress.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use ares_model::{Document, SaveError, save_whole};
use egui::Context;

use crate::{job::Job, widgets};

pub struct Saving {
    pub path: PathBuf,
    pub document: Document,
    is_cancelled: Arc<AtomicBool>,
    job: Option<Job<Result<(), SaveError>>>,
}

impl Saving {
    pub fn start(context: &Context, document: &Document, path: &Path) -> Saving {
        const CHUNK: usize = 1 << 20;
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let (copy, file, flag) = (document.clone(), path.to_owned(), is_cancelled.clone());
        let job = Job::start(context, move || {
            let xml = copy.to_xml();
            save_whole(&file, |out| {
                xml.as_bytes().chunks(CHUNK).try_for_each(|chunk| match flag.load(Ordering::Relaxed) {
                    true => Err(io::Error::other("it was cancelled")),
                    false => out.write_all(chunk),
                })
            })
        });
        Saving {
            path: path.to_owned(),
            document: document.clone(),
            is_cancelled,
            job: Some(job.given_a_moment()),
        }
    }

    /// The outcome, once there is one. Even after Cancel it is waited for, for the file may be written already.
    pub fn ui(&mut self, context: &Context) -> Option<Result<(), SaveError>> {
        let outcome = Job::finish(&mut self.job);
        if outcome.is_none() && widgets::progress(context, &format!("Saving {}", self.path.display())) {
            self.is_cancelled.store(true, Ordering::Relaxed);
        }
        outcome
    }
}
