//! The test bench: many battles, fought beside the window, that say whether a change helps.

mod digest;
mod export;
mod form;
mod influences;
mod knobs;
mod matrix;
pub mod offer;
mod plots;
mod question;
mod run;
mod varied;
mod verdict;

use std::path::PathBuf;

use egui::{Align, Button, CentralPanel, Context, Layout, Panel, ProgressBar, ScrollArea, Ui, vec2};
use form::QuestionForm;
use run::Run;

use crate::{
    command::{Command, Requests},
    editor::Editor,
    edits::counted,
    job::Job,
    widgets,
};

pub const HINT: &str = "Click a dot to watch that battle, or a bar or a cell for a typical one. The battles go on while you edit.";

#[derive(Default)]
pub struct Bench {
    form: QuestionForm,
    /// The file that it is set up for, and the set-ups of others, the latest first.
    file: String,
    others: Vec<(String, QuestionForm)>,
    run: Option<Run>,
    /// Why the last press of Run started nothing.
    refusal: Option<String>,
    export: Option<Job<anyhow::Result<String>>>,
}

/// Its name in eframe's storage, and the files whose set-ups are kept there.
const STORED: &str = "bench";
const MOST_REMEMBERED: usize = 20;

impl Bench {
    pub fn restored(storage: Option<&dyn eframe::Storage>) -> Bench {
        let others = storage.and_then(|storage| eframe::get_value(storage, STORED));
        Bench { others: others.unwrap_or_default(), ..Bench::default() }
    }

    pub fn store(&self, storage: &mut dyn eframe::Storage) {
        let others = self.others.iter().map(|(file, form)| (file, form));
        eframe::set_value(
            storage,
            STORED,
            &[(&self.file, &self.form)].into_iter().chain(others).collect::<Vec<_>>(),
        );
    }

    /// Clears the results, and takes up the set-up that this file last had.
    pub fn open(&mut self, file: String) {
        let Bench { form, file: last, mut others, .. } = std::mem::take(self);
        others.insert(0, (last, form));
        let form = others.iter().position(|(other, _)| *other == file).map(|place| others.remove(place).1);
        others.retain(|(other, _)| !other.is_empty());
        others.truncate(MOST_REMEMBERED);
        *self = Bench { form: form.unwrap_or_default(), file, others, ..Bench::default() };
    }

    /// The id of the scenario that its set-up was made for.
    pub fn scenario(&self) -> Option<String> {
        self.form.scenario.clone()
    }

    /// The set-up goes with a file that is saved under another name.
    pub fn rename(&mut self, file: String) {
        if file != self.file {
            self.others.retain(|(other, _)| *other != file);
            self.file = file;
        }
    }

    /// Sets up a tactic against each defending formation, beside going straight in.
    pub fn take_tactic(&mut self, editor: &Editor, id: &str) {
        self.form.take_tactic(editor.document(), id);
    }

    pub fn take_scenario(&mut self) {
        self.form.take_scenario();
    }

    /// Starts the battles on the document as it is now.
    pub fn start(&mut self, editor: &Editor) {
        match self.form.question(editor) {
            Ok(question) => {
                self.run = Some(Run::start(question, self.run.take()));
                self.refusal = None;
            }
            Err(reason) => self.refusal = Some(reason.to_string()),
        }
    }

    pub fn export(&mut self, context: &Context, path: PathBuf) {
        let Some(record) = self.run.as_ref().and_then(Run::record) else { return };
        self.export = Some(Job::start(context, move || export::write(&record, &path)));
    }

    /// What an export that has ended has to say.
    pub fn exported(&mut self) -> Option<anyhow::Result<String>> {
        Job::finish(&mut self.export)
    }

    /// Follows the battles, whichever editor shows. True on the frame in which the last of them ends.
    pub fn follow(&mut self, context: &Context) -> bool {
        self.run.as_mut().is_some_and(|run| run.follow(context))
    }

    /// For the status bar, which lays it out from right to left.
    pub fn status(&mut self, ui: &mut Ui) {
        let Some(run) = self.run.as_mut().filter(|run| run.is_running()) else { return };
        if ui.button("Cancel Test").clicked() {
            run.cancel();
        }
        ui.add(ProgressBar::new(run.share()).desired_width(90.0).desired_height(10.0));
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &Editor, requests: &mut Requests) {
        Panel::left("question").resizable(false).exact_size(290.0).show(ui, |ui| {
            Panel::bottom("run").frame(egui::Frame::NONE).show(ui, |ui| self.run_button(ui, requests));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.form.ui(ui, editor));
        });
        CentralPanel::default().show(ui, |ui| match &mut self.run {
            Some(run) => results(ui, run, &self.form, editor, requests),
            None => invitation(ui),
        });
    }

    fn run_button(&mut self, ui: &mut Ui, requests: &mut Requests) {
        ui.add_space(8.0);
        if let Some(refusal) = &self.refusal {
            ui.colored_label(ui.visuals().error_fg_color, refusal);
        }
        let size = vec2(ui.available_width(), 30.0);
        if let Some(run) = self.run.as_mut().filter(|run| run.is_running()) {
            if ui.add_sized(size, Button::new("Cancel")).on_hover_text("Keep what has been fought.").clicked()
            {
                run.cancel();
            }
        } else if ui.add_sized(size, widgets::go_button("Run (F6)")).clicked() {
            requests.push(Command::RunTest);
        }
        ui.add_space(6.0);
    }
}

fn invitation(ui: &mut Ui) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() / 3.0);
        ui.heading("One battle is an anecdote");
        ui.label("Choose what to vary, and press Run. Every variation is fought with the same seeds.");
        ui.label("Run it again after an edit, and the bench says whether the edit helped.");
    });
}

fn results(ui: &mut Ui, run: &mut Run, form: &QuestionForm, editor: &Editor, requests: &mut Requests) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add_enabled(run.fought() > 0, Button::new(Command::ExportResults.label())).clicked() {
                requests.push(Command::ExportResults);
            }
            ui.label(progress_text(run));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(egui::RichText::new(&run.question.title).heading()).truncate())
            });
        });
    });
    ui.add(ProgressBar::new(run.share()).desired_height(4.0));
    if let Some(failure) = run.failure() {
        ui.colored_label(ui.visuals().error_fg_color, failure);
    }
    let Some(record) = run.record() else { return };
    let stale = form.question(editor).ok().and_then(|now| match () {
        _ if now.title != run.question.title => {
            Some("These are the last test's results. Run the one that is set up now.")
        }
        _ if now.is_after_an_edit_of(&run.question) => {
            Some("You have edited since this was fought. Run it again to see whether that helped.")
        }
        _ => None,
    });
    let warnings = record.experiment.warnings().iter().filter_map(|warning| warning.lines().next());
    for warning in stale.into_iter().chain(warnings.take(3)) {
        ui.colored_label(ui.visuals().warn_fg_color, warning);
    }

    let is_running = run.is_running();
    let Some((question, digest)) = run.digest(ui.ctx(), form.side) else { return };
    let clicked = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        verdict::ui(ui, question, digest, is_running);
        if !is_running {
            influences::ui(ui, question, digest);
        }
        matrix::ui(ui, question, digest).or(plots::ui(ui, question, digest))
    });
    if let Some(trial) = clicked.inner {
        let scenario = record.experiment.scenario(trial);
        let mut document = scenario.source().clone();
        let path = document.scenarios().map(|(path, _)| path).next();
        if let Some(element) = path.and_then(|path| document.element_mut(&path)) {
            element.set("name", format!("{}: {}", question.title, question.name_of(trial.variation)));
        }
        requests.push(Command::Watch(document, trial.seed));
    }
}

fn progress_text(run: &Run) -> String {
    let (fought, all) = (run.fought(), counted(run.question.battles(), "battle"));
    match run.seconds_left() {
        Some(seconds) => format!("{fought} of {all}, {} left", widgets::duration(seconds)),
        None if run.is_running() => format!("{fought} of {all}"),
        None if fought < run.question.battles() => format!("Stopped after {fought} of {all}"),
        None => format!("All {all} fought"),
    }
}
