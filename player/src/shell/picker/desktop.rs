//! Asks for a file: with the desktop's dialog, or where there is none, in the window.

use std::{
    fs,
    path::{Path, PathBuf},
    pin::Pin,
    time::{Duration, Instant},
};

use egui::{Button, Context, ScrollArea, TextEdit, Ui};

use super::{
    job::Job,
    wanted::{Answer, Wanted, has_extension},
    widgets,
};

pub struct Picker {
    wanted: Wanted,
    native: Option<Job<(Option<PathBuf>, Duration)>>,
    /// Folders first. None until the folder has been read.
    entries: Option<Vec<(bool, String)>>,
    typed: String,
    wants_focus: bool,
    complaint: Option<String>,
    to_replace: Option<PathBuf>,
}

impl Picker {
    pub fn new(context: &Context, wanted: Wanted, try_native: bool) -> Picker {
        let native = try_native.then(|| ask_the_desktop(context, &wanted));
        let typed = wanted.save_as.clone().unwrap_or_default();
        Picker { wanted, native, entries: None, typed, wants_focus: true, complaint: None, to_replace: None }
    }

    pub fn ui(&mut self, context: &Context) -> Answer {
        // A desktop with no dialogs answers just as Cancel does, only sooner than anybody could press it.
        const HUMANLY_POSSIBLE: Duration = Duration::from_millis(800);
        match Job::finish(&mut self.native) {
            Some((Some(path), _))
                if self.wanted.completed(&path) == path || !self.wanted.completed(&path).exists() =>
            {
                return Answer::Chosen(self.wanted.completed(&path));
            }
            Some((Some(path), _)) => self.to_replace = Some(self.wanted.completed(&path)),
            Some((None, took)) if took > HUMANLY_POSSIBLE => return Answer::Cancelled,
            _ => {}
        }
        let answer = widgets::dialog(context, self.wanted.title, |ui| {
            if self.native.is_none() {
                return self.browser(ui);
            }
            ui.label("Choose the file in your desktop's dialog.");
            if ui.button("Choose it here instead").clicked() {
                self.native = None;
            }
            Answer::Waiting
        });
        answer.unwrap_or(Answer::Cancelled)
    }

    fn browser(&mut self, ui: &mut Ui) -> Answer {
        ui.set_width(560.0);
        if let Some(path) = &self.to_replace {
            ui.label(format!("{} is already there. Replace it?", path.display()));
            match widgets::choices(ui, &["Replace", "Choose another name"]) {
                Some(0) => return Answer::Chosen(path.clone()),
                Some(_) => (self.to_replace, self.wants_focus) = (None, true),
                None => {}
            }
            return Answer::Waiting;
        }
        ui.horizontal(|ui| {
            let parent = self.wanted.folder.parent().map(Path::to_owned);
            if ui.add_enabled(parent.is_some(), Button::new("Up")).clicked() {
                self.enter(parent.unwrap_or_default());
            }
            ui.add(egui::Label::new(self.wanted.folder.display().to_string()).truncate());
        });
        let confirmed = ui.group(|ui| self.listing(ui)).inner;
        let field = TextEdit::singleline(&mut self.typed).hint_text("A file's name, or a whole path");
        let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("File name");
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            widgets::focus_and_select_all(&field, &self.typed);
        }
        if let Some(complaint) = &self.complaint {
            ui.colored_label(ui.visuals().error_fg_color, complaint);
        }
        match widgets::choices_or_enter(
            ui,
            &[if self.wanted.save_as.is_some() { "Save" } else { "Open" }, "Cancel"],
        ) {
            Some(1) => Answer::Cancelled,
            chosen if confirmed || chosen.is_some() => self.confirm(),
            _ => Answer::Waiting,
        }
    }

    /// True when a file is double-clicked.
    fn listing(&mut self, ui: &mut Ui) -> bool {
        let entries = self.entries.get_or_insert_with(|| list(&self.wanted));
        let (mut entered, mut confirmed) = (None, false);
        let area = ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).auto_shrink(false);
        area.show_rows(ui, ui.spacing().interact_size.y, entries.len(), |ui, rows| {
            for (is_file, name) in &entries[rows] {
                let label =
                    if *is_file { name.clone() } else { format!("{name}{}", std::path::MAIN_SEPARATOR) };
                let row = widgets::list_row(ui, *name == self.typed, label);
                if row.clicked() && *is_file {
                    self.typed.clone_from(name);
                    confirmed = row.double_clicked();
                } else if row.clicked() {
                    entered = Some(self.wanted.folder.join(name));
                }
            }
        });
        if let Some(folder) = entered {
            self.enter(folder);
        }
        confirmed
    }

    fn enter(&mut self, folder: PathBuf) {
        self.wanted.folder = folder;
        (self.entries, self.complaint, self.wants_focus) = (None, None, true);
    }

    fn confirm(&mut self) -> Answer {
        let typed = Path::new(self.typed.trim().trim_matches('"'));
        let in_home = typed.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let path = self.wanted.folder.join(in_home.as_deref().unwrap_or(typed));
        self.wants_focus = true;
        if path.is_dir() {
            self.typed = self.wanted.save_as.clone().unwrap_or_default();
            self.enter(std::path::absolute(&path).unwrap_or(path));
            return Answer::Waiting;
        }
        let path = self.wanted.completed(&path);
        match (self.wanted.save_as.is_some(), path.exists()) {
            (true, true) => self.to_replace = Some(path),
            (false, false) => self.complaint = Some(format!("There is no {}.", path.display())),
            _ => return Answer::Chosen(path),
        }
        Answer::Waiting
    }
}

fn ask_the_desktop(context: &Context, wanted: &Wanted) -> Job<(Option<PathBuf>, Duration)> {
    let dialog = rfd::AsyncFileDialog::new().set_title(wanted.title).set_directory(&wanted.folder);
    let dialog = dialog.add_filter(wanted.kind, wanted.extensions).add_filter("All files", &["*"]);
    let answer: Pin<Box<dyn Future<Output = _> + Send>> = match &wanted.save_as {
        Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
        None => Box::pin(dialog.pick_file()),
    };
    let asked = Instant::now();
    Job::start(context, move || (pollster::block_on(answer).map(PathBuf::from), asked.elapsed()))
}

/// Whether each entry is a file, and its name.
fn list(wanted: &Wanted) -> Vec<(bool, String)> {
    let paths = fs::read_dir(&wanted.folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let entry = |path: PathBuf| {
        let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?;
        (path.is_dir() || has_extension(&path, wanted.extensions)).then(|| (!path.is_dir(), name.to_owned()))
    };
    let mut entries: Vec<_> = paths.filter_map(entry).collect();
    entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    entries
}
