//! Opening and saving, in such a way that no work is lost.

mod disk;
mod prompts;
mod recovery;
mod saving;
#[cfg_attr(target_family = "wasm", path = "stash/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "stash/desktop.rs")]
mod stash;

use std::{
    env,
    path::{Path, PathBuf},
};

use ares_model::{Document, NodePath};
use ares_player::shell::{picker::Picker, wanted::Wanted};
use disk::{Stamp, stamp};
use egui::{Context, ViewportCommand};
use prompts::{Prompt, Purpose, Reading};
use recovery::{Origin, Recovery};
use serde::{Deserialize, Serialize};
use stash::Stash;

use crate::{
    dialogs::Message,
    editor::Editor,
    edits::{library, scenarios},
    host,
    job::Job,
    stage::Stage,
};

pub const MAP_EXTENSIONS: &[&str] = ares_maps::MapKind::EXTENSIONS;

/// What is remembered from one start to the next.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The latest first.
    pub recent: Vec<PathBuf>,
    pub own_dialogs: bool,
}

/// What the user leaves the document for.
#[derive(Clone)]
pub enum Next {
    New,
    Samples,
    Missions,
    /// The lessons, and the place of the one to show.
    Lesson(Document, usize),
    Browse,
    Open(PathBuf),
    Quit,
}

#[derive(Default)]
pub struct Files {
    pub preferences: Preferences,
    path: Option<PathBuf>,
    /// What the document is called while it has no file.
    stand_in_name: &'static str,
    /// The file as Studio last read or wrote it.
    stamp: Stamp,
    /// When the file is next looked at, on egui's clock.
    next_look: f64,
    has_opened: bool,
    /// Whether it was opened on one in particular.
    pub has_chosen_a_scenario: bool,
    prompt: Option<Prompt>,
    notice: Option<String>,
    recovery: Option<Recovery>,
    left_behind: Vec<Stash>,
    /// Recovered edits stay where they were found until this Studio's own copy of them is safe.
    recovered: Option<Stash>,
    may_close: bool,
}

impl Files {
    pub fn new(
        context: &Context,
        editor: &mut Editor,
        file: Option<PathBuf>,
        preferences: Preferences,
        recovery: Option<&Path>,
    ) -> Files {
        let mut files = Files { preferences, stand_in_name: "Untitled", ..Files::default() };
        if let Some(home) = recovery {
            files.left_behind = recovery::left_behind(home);
            match Recovery::new(home) {
                Ok(recovery) => files.recovery = Some(recovery),
                Err(error) => {
                    files.notice =
                        Some(format!("Unsaved edits cannot be kept in {}: {error}", home.display()))
                }
            }
        }
        match files.left_behind.pop_if(|stash| stash.is_own()) {
            Some(own) => files.read(context, own.game(), Reading::Recover(own)),
            None => files.go_on(context, editor, file.map_or(Next::Samples, Next::Open)),
        }
        files
    }

    pub fn name(&self) -> String {
        self.path
            .as_ref()
            .and_then(|path| path.file_name())
            .map_or(self.stand_in_name.into(), |name| name.display().to_string())
    }

    /// What tells it from other files: its whole path, if it has one.
    pub fn identity(&self) -> String {
        let whole = self.path.as_ref().and_then(|path| std::path::absolute(path).ok());
        whole.map_or(self.stand_in_name.into(), |path| path.display().to_string())
    }

    /// Whether another document has been opened since this was last asked.
    pub fn take_opened(&mut self) -> bool {
        std::mem::take(&mut self.has_opened)
    }

    pub fn is_asking(&self) -> bool {
        self.prompt.is_some()
    }

    pub fn is_busy(&self, editor: &Editor) -> bool {
        let is_behind =
            |recovery: &Recovery| !recovery.holds(editor.history().is_modified().then(|| editor.revision()));
        matches!(self.prompt, Some(Prompt::Reading(..) | Prompt::Saving(..)))
            || self.recovery.as_ref().is_some_and(is_behind)
    }

    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    pub fn recovery_failure(&self) -> Option<String> {
        Some(format!("Unsaved edits are not safe from a crash: {}", self.recovery.as_ref()?.failure()?))
    }

    /// Goes on to something else, after asking about unsaved edits.
    pub fn leave_for(&mut self, context: &Context, editor: &mut Editor, next: Next) {
        if editor.history().is_modified() {
            self.prompt = Some(Prompt::Unsaved(next))
        } else {
            self.go_on(context, editor, next)
        }
    }

    fn go_on(&mut self, context: &Context, editor: &mut Editor, next: Next) {
        match next {
            Next::New => {
                let mut document = Document::new(ares_maps::library());
                library::add(&mut document, scenarios::blank(80, 60), "My battle");
                self.take_up(editor, document, None, "Untitled");
            }
            Next::Samples => match Document::parse("the samples", ares_player::SAMPLES.as_bytes()) {
                Ok(samples) => self.take_up(editor, samples, None, "Samples"),
                Err(error) => self.fail("The samples cannot be opened", error),
            },
            Next::Missions => match Document::parse("the missions", ares_player::MISSIONS.as_bytes()) {
                Ok(missions) => self.take_up(editor, missions, None, "Missions"),
                Err(error) => self.fail("The missions cannot be opened", error),
            },
            Next::Lesson(lessons, chosen) => {
                self.take_up(editor, lessons, None, "Lessons");
                editor.show_scenario(chosen);
                self.has_chosen_a_scenario = true;
            }
            Next::Browse => self.pick(context, Purpose::Open, "Open a game file", None),
            Next::Open(path) => self.read(context, path, Reading::Open),
            Next::Quit => {
                self.may_close = true;
                host::close(context);
            }
        }
    }

    fn take_up(
        &mut self,
        editor: &mut Editor,
        document: Document,
        file: Option<(PathBuf, Stamp)>,
        stand_in_name: &'static str,
    ) {
        editor.open(document);
        (self.path, self.stand_in_name) = (None, stand_in_name);
        (self.has_opened, self.has_chosen_a_scenario) = (true, false);
        if let Some((path, stamp)) = file {
            self.belong_to(&path, stamp);
        }
        host::reopen_at_reload(self.path.as_deref(), editor.document());
    }

    fn belong_to(&mut self, path: &Path, stamp: Stamp) {
        const RECENT: usize = 10;
        let path = std::path::absolute(path).unwrap_or(path.to_owned());
        let recent = &mut self.preferences.recent;
        recent.retain(|other| *other != path);
        // A browser cannot open a file again by its name.
        let listed = path.to_str().filter(|_| !host::IS_A_BROWSER);
        // The preferences are text, and one path that is not would keep them all from being saved.
        recent.splice(..0, listed.map(PathBuf::from));
        recent.truncate(RECENT);
        (self.path, self.stamp) = (Some(path), stamp);
    }

    fn read(&mut self, context: &Context, path: PathBuf, reading: Reading) {
        let file = path.clone();
        let is_shown = matches!(reading, Reading::Open | Reading::Recover(_));
        let job = Job::watched(move |progress| {
            let (stamp, read) = (stamp(&file), Document::open(&file));
            let to_show = read.as_ref().ok().filter(|_| is_shown && progress.reach(0.5).is_ok());
            let stage = to_show.map(|document| Box::new(Stage::of_first(document, &progress.part(0.5, 1.0))));
            (stamp, read, stage)
        });
        context.request_repaint();
        self.prompt = Some(Prompt::Reading(path, reading, Box::new(job.given_a_moment())));
    }

    fn fail(&mut self, title: &str, error: impl std::fmt::Display) {
        self.prompt = Some(Prompt::Message(Message::report(title, error.to_string())));
    }

    fn pick(&mut self, context: &Context, purpose: Purpose, title: &'static str, save_as: Option<String>) {
        let near = self
            .path
            .iter()
            .chain(&self.preferences.recent)
            .filter_map(|path| path.parent())
            .find(|folder| folder.is_dir());
        let folder = near.map(Path::to_owned).or_else(|| env::current_dir().ok()).unwrap_or_default();
        let (kind, extensions) = match purpose {
            Purpose::ImportMap => ("Maps and height maps", MAP_EXTENSIONS),
            Purpose::Trace => ("Pictures", crate::map::tracing::EXTENSIONS),
            Purpose::ExportResults => ("Results", &["csv"][..]),
            _ => ("ARES game files", &["xml"][..]),
        };
        let wanted = Wanted { title, kind, extensions, folder, save_as };
        self.prompt = Some(Prompt::Pick(
            Box::new(Picker::new(context, wanted, !self.preferences.own_dialogs)),
            purpose,
        ));
    }

    pub fn import_library(&mut self, context: &Context) {
        self.pick(context, Purpose::ImportLibrary, "Import formations, tactics and arms", None);
    }

    pub fn import_map(&mut self, context: &Context) {
        self.pick(context, Purpose::ImportMap, "Import a map", None);
    }

    pub fn choose_tracing(&mut self, context: &Context) {
        self.pick(context, Purpose::Trace, "Choose a picture to trace", None);
    }

    pub fn export_results(&mut self, context: &Context) {
        self.pick(context, Purpose::ExportResults, "Export the results", Some("results.csv".to_owned()));
    }

    pub fn export(&mut self, context: &Context, document: &Document, paths: &[NodePath]) {
        let items: Vec<_> = paths.iter().filter_map(|path| document.element(path)).cloned().collect();
        let name = format!(
            "{}.xml",
            items.first().filter(|_| items.len() == 1).and_then(|item| item.id()).unwrap_or("library")
        );
        self.pick(context, Purpose::Export(library::excerpt(document, items)), "Export", Some(name));
    }

    /// Keeps the window open while there are unsaved edits that the user has not been asked about.
    pub fn guard_closing(&mut self, context: &Context, editor: &Editor) {
        if context.input(|input| input.viewport().close_requested()) && !self.may_close {
            self.may_close = !editor.history().is_modified();
            if !self.may_close {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
                context.send_viewport_cmd(ViewportCommand::Minimized(false));
                match &mut self.prompt {
                    Some(Prompt::Saving(_, next)) => *next = Some(Next::Quit),
                    prompt => *prompt = Some(Prompt::Unsaved(Next::Quit)),
                }
            }
        }
    }

    pub fn keep_safe(&mut self, context: &Context, editor: &Editor) {
        // While edits are being recovered, the document is not yet theirs.
        let is_recovering = matches!(self.prompt, Some(Prompt::Reading(_, Reading::Recover(_), _)));
        host::hold_open(editor.history().is_modified() && self.recovery_failure().is_some());
        let Some(recovery) = self.recovery.as_mut().filter(|_| !is_recovering) else { return };
        let unsaved = editor.history().is_modified().then(|| (editor.revision(), editor.document()));
        recovery.keep(context, unsaved, || Origin::of(self.path.as_deref(), editor));
        if let Some(stash) =
            self.recovered.take_if(|_| unsaved.is_none() || recovery.holds(Some(editor.revision())))
        {
            stash.discard();
        }
    }

    /// For when the window goes with no warning.
    pub fn keep_now(&self, editor: &Editor) {
        let recovery = self.recovery.iter().filter(|_| editor.history().is_modified());
        recovery.for_each(|recovery| {
            recovery.keep_now(editor.document(), &Origin::of(self.path.as_deref(), editor))
        });
    }

    /// The window is going. Unless the user chose that, the copy of his edits stays.
    pub fn close(&mut self) {
        if let Some(recovery) = self.recovery.take_if(|_| self.may_close) {
            recovery.discard();
        }
    }
}
