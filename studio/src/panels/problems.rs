//! The Problems list. The document is checked on another thread whenever it has changed.

use ares_model::{NodePath, Problem, Severity};
use egui::{Button, Color32, Panel, RichText, ScrollArea, TextFormat, Ui, text::LayoutJob};

use crate::{
    command::{Command, Requests},
    editor::Editor,
    edits::{counted, label_of, placed::Load},
    history::Revision,
    job::Derived,
    widgets,
};

#[derive(Default)]
pub struct ProblemList {
    /// Errors first.
    checked: Derived<Revision, Vec<Problem>>,
    /// None until the user has opened or closed the list: till then it shows whenever there is something in it.
    wanted: Option<bool>,
    /// How many errors there were at the last check. More open the list again.
    errors: usize,
    /// For which revision and scenario it is known whether any unit is stranded.
    stranded: (Option<(Revision, usize)>, bool),
}

impl ProblemList {
    pub fn check(&mut self, context: &egui::Context, editor: &Editor) {
        self.checked.request(context, editor.revision(), || {
            let document = editor.document().clone();
            move || {
                let mut problems: Vec<Problem> = document.compile().problems().iter().cloned().collect();
                problems.sort_by_key(|problem| std::cmp::Reverse(problem.severity));
                problems
            }
        });
        let errors = self.errors().len();
        if errors > std::mem::replace(&mut self.errors, errors) {
            self.wanted.take_if(|wanted| !*wanted);
        }
    }

    fn errors(&self) -> &[Problem] {
        &self.problems()[..self.problems().partition_point(|problem| problem.severity == Severity::Error)]
    }

    /// How many errors are known to keep the chosen scenario from starting. If there are any, the list opens.
    pub fn show_what_stops_the_battle(&mut self, editor: &Editor) -> usize {
        let others: Vec<NodePath> = editor
            .document()
            .scenarios()
            .map(|(path, _)| path)
            .filter(|path| Some(path) != editor.stage().path())
            .collect();
        let stops_it = |error: &&Problem| !others.iter().any(|other| error.path.0.starts_with(&other.0));
        let count = if self.is_stale(editor) { 0 } else { self.errors().iter().filter(stops_it).count() };
        self.wanted.take_if(|wanted| count > 0 && !*wanted);
        count
    }

    pub fn is_stale(&self, editor: &Editor) -> bool {
        self.checked.get(&editor.revision()).is_none()
    }

    fn problems(&self) -> &[Problem] {
        self.checked.latest().map_or(&[], Vec::as_slice)
    }

    fn has_stranded(&mut self, editor: &Editor) -> bool {
        let key = (editor.revision(), editor.scenario_index());
        if !self.is_stale(editor) && self.stranded.0 != Some(key) {
            self.stranded = (Some(key), Load::of_stranded(editor.stage()).len() > 0);
        }
        self.stranded.1
    }

    fn is_open(&self) -> bool {
        self.wanted.unwrap_or(!self.problems().is_empty())
    }

    /// The button in the status bar that opens and closes the list.
    pub fn summary(&mut self, ui: &mut Ui) {
        let errors = self.errors().len();
        let counts = [(errors, "error"), (self.problems().len() - errors, "warning")];
        let counts: Vec<String> =
            counts.iter().filter(|count| count.0 > 0).map(|&(count, noun)| counted(count, noun)).collect();
        let text = match self.problems().first() {
            None if self.checked.latest().is_none() => RichText::new("Problems: checking…"),
            None => RichText::new("Problems: none"),
            Some(worst) => RichText::new(format!("Problems: {}", counts.join(", "))).color(colour(ui, worst)),
        };
        if ui
            .add(Button::new(text).frame_when_inactive(self.is_open()))
            .on_hover_text("Show or hide the list.")
            .clicked()
        {
            self.wanted = Some(!self.is_open());
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &Editor, requests: &mut Requests) {
        if !self.is_open() {
            return;
        }
        Panel::bottom("problems").resizable(true).default_size(148.0).size_range(40.0..=400.0).show(
            ui,
            |ui| {
                ui.add_space(4.0);
                if self.has_stranded(editor) {
                    Command::FreeStranded.button(ui, requests);
                }
                ui.spacing_mut().item_spacing.y = 0.0;
                let problems = self.problems();
                let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(20.0);
                area.show_rows(ui, ui.spacing().interact_size.y, problems.len().max(1), |ui, rows| {
                    if problems.is_empty() {
                        ui.weak("Nothing is wrong with this file.");
                    }
                    for problem in problems.get(rows).unwrap_or_default() {
                        let row = widgets::list_row(ui, false, line(ui, editor, problem));
                        // A stale path may lead to something else by now.
                        if row.clicked() && !self.is_stale(editor) {
                            requests.push(Command::Reveal(problem.path.clone()));
                        }
                    }
                });
            },
        );
    }
}

fn colour(ui: &Ui, problem: &Problem) -> Color32 {
    if problem.severity == Severity::Error { ui.visuals().error_fg_color } else { ui.visuals().warn_fg_color }
}

fn line(ui: &Ui, editor: &Editor, problem: &Problem) -> LayoutJob {
    let top = NodePath(problem.path.0.iter().copied().take(1).collect());
    let place = editor
        .document()
        .element(&top)
        .filter(|_| !top.0.is_empty() && Some(&top) != editor.stage().path())
        .map(label_of);
    let mut job = LayoutJob::default();
    for (text, colour) in [
        (
            if problem.severity == Severity::Error { "Error  " } else { "Warning  " }.to_owned(),
            colour(ui, problem),
        ),
        (place.map(|place| format!("{place}: ")).unwrap_or_default(), ui.visuals().weak_text_color()),
        (crate::widgets::in_studios_words(&problem.message), ui.visuals().strong_text_color()),
        (format!("  -  {}", crate::widgets::in_studios_words(&problem.help)), ui.visuals().weak_text_color()),
    ] {
        job.append(&text, 0.0, TextFormat::simple(egui::TextStyle::Body.resolve(ui.style()), colour));
    }
    job
}
