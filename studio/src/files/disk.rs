//! The open file, when another program changes it.

use std::{
    fs,
    path::Path,
    time::{Duration, SystemTime},
};

use egui::Context;

use super::{
    Files,
    prompts::{Prompt, Reading},
};
use crate::{editor::Editor, widgets};

/// When a file was last written, and its length. None if it is not there.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).ok().and_then(|file| Some((file.modified().ok()?, file.len())))
}

impl Files {
    /// Notices that another program has written the file.
    pub(super) fn watch(&mut self, context: &Context, editor: &mut Editor) {
        const EVERY: Duration = Duration::from_secs(2);
        let Some(path) = self.path.clone().filter(|_| !crate::host::IS_A_BROWSER) else { return };
        context.request_repaint_after(EVERY);
        let (time, is_held) = context.input(|input| (input.time, input.pointer.any_down()));
        if time < self.next_look || is_held {
            return;
        }
        self.next_look = time + EVERY.as_secs_f64() / 2.0;
        match stamp(&path) {
            now if now == self.stamp => {}
            None => {
                self.stamp = None;
                editor.set_saved(false);
                self.notice = Some(format!("{} is gone from the disk. Save to write it again.", self.name()));
            }
            Some(_) if editor.history().is_modified() => self.prompt = Some(Prompt::ChangedOnDisk),
            Some(_) => self.read(context, path, Reading::Reload),
        }
    }

    pub(super) fn ask_about_the_disk(&mut self, context: &Context, editor: &mut Editor) {
        let text = format!(
            "Another program has changed {}. Loading it is a step that Undo takes back.",
            self.name()
        );
        match (
            widgets::question(context, "The file has changed on disk", &text, &["Load It", "Keep Mine"]),
            self.path.clone(),
        ) {
            (None, _) => self.prompt = Some(Prompt::ChangedOnDisk),
            (Some(0), Some(path)) => self.read(context, path, Reading::Reload),
            _ => self.keep_mine(editor),
        }
    }

    /// The file on disk is known to differ, and the next save may replace it.
    pub(super) fn keep_mine(&mut self, editor: &mut Editor) {
        self.stamp = self.path.as_deref().and_then(stamp);
        editor.set_saved(false);
        self.notice = Some("Your version is not saved yet. Saving will replace the one on disk.".into());
    }
}
