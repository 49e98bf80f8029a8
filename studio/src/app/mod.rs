//! The window: its panels, and the order of things within a frame.

mod bars;
mod clipboard;
mod input;
mod run;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use ares_model::{Document, Tile};
use ares_view::SymbolicView;
use egui::{CentralPanel, Context, Panel, Pos2, Ui};

use crate::{
    agents::AgentEditor,
    arms::ArmsEditor,
    bench::Bench,
    command::{Command, Requests, Workspace},
    dialogs::{Dialog, Manual, Message},
    editor::Editor,
    files::{Files, Preferences},
    formations::FormationEditor,
    launch::Launcher,
    map::MapEditor,
    mission::MissionEditor,
    panels::problems::ProblemList,
    tactics::TacticEditor,
    widgets,
};

/// The whole editor.
pub struct Studio {
    editor: Editor,
    files: Files,
    launcher: Launcher,
    problems: ProblemList,
    workspace: Workspace,
    map: MapEditor,
    mission: MissionEditor,
    agents: AgentEditor,
    formations: FormationEditor,
    tactics: TacticEditor,
    arms: ArmsEditor,
    bench: Bench,
    dialog: Option<Box<dyn Dialog>>,
    manual: Option<Manual>,
    /// What has just happened, for the status bar, and until when it shows.
    notice: Option<(String, f64)>,
    /// The widget that had the keyboard in the last frame.
    focus: Option<egui::Id>,
    title: String,
    /// The id of the scenario to show first.
    wanted: Option<String>,
}

impl Studio {
    /// Opens `file`, or else the samples. Unsaved edits are kept in the `recovery` folder, if there is one.
    pub fn new(creation: &eframe::CreationContext, file: Option<PathBuf>, recovery: Option<&Path>) -> Studio {
        let context = &creation.egui_ctx;
        ares_view::theme::install(context);
        let preferences: Option<Preferences> =
            creation.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
        let mut editor = Editor::new(Document::new([]));
        let files = Files::new(context, &mut editor, file, preferences.unwrap_or_default(), recovery);
        let map_view = || creation.wgpu_render_state.as_ref().map(SymbolicView::on).unwrap_or_default();
        Studio {
            editor,
            files,
            launcher: Launcher::new(),
            problems: ProblemList::default(),
            workspace: Workspace::default(),
            map: MapEditor::new(creation.wgpu_render_state.clone()),
            mission: MissionEditor::new(map_view()),
            agents: AgentEditor::default(),
            formations: FormationEditor::new(map_view()),
            tactics: TacticEditor::new(map_view()),
            arms: ArmsEditor::default(),
            bench: Bench::restored(creation.storage),
            dialog: None,
            manual: None,
            notice: None,
            focus: None,
            title: String::new(),
            wanted: None,
        }
    }

    /// Says why the last window went.
    pub fn tell_of_trouble(&mut self, trouble: &str) {
        let text = format!(
            "Studio has started again, because {trouble}. Any edits that were not saved have been kept, and are offered next."
        );
        self.ask(Some(Message::plain("The graphics failed", text)));
    }

    /// Shows the scenario with this id, once the file that is being opened is there.
    pub fn open_on(&mut self, scenario: String) {
        self.wanted = Some(scenario);
    }

    pub fn document(&self) -> &Document {
        self.editor.document()
    }

    /// Where a tile is in the window.
    pub fn point_of(&self, tile: Tile) -> Pos2 {
        self.map.point_of(tile)
    }

    /// Whether a long edit is being made, a file read or saved, the document checked, or the recovery copy written.
    pub fn is_busy(&self) -> bool {
        self.editor.long_edit().is_some()
            || self.files.is_busy(&self.editor)
            || self.problems.is_stale(&self.editor)
            || self.map.tracing.is_loading()
    }

    fn say(&mut self, context: &Context, text: impl Into<String>) {
        const SHOWN: Duration = Duration::from_secs(5);
        self.notice = Some((text.into(), context.input(|input| input.time) + SHOWN.as_secs_f64()));
        context.request_repaint_after(SHOWN);
    }

    fn is_asking(&self) -> bool {
        self.dialog.is_some() || self.editor.long_edit().is_some() || self.files.is_asking()
    }

    fn workspace_ui(&mut self, ui: &mut Ui, requests: &mut Requests) {
        let editor = &mut self.editor;
        if self.workspace != Workspace::Mission {
            self.mission.leave();
        }
        match self.workspace {
            Workspace::Scenario | Workspace::Mission | Workspace::Agents if editor.scenario().is_none() => {
                CentralPanel::default().show(ui, |ui| {
                    ui.vertical_centered(|ui| {
                        ui.add_space(ui.available_height() / 3.0);
                        ui.heading("This file has no scenario yet");
                        for command in [Command::NewScenario, Command::Generate, Command::ImportMap] {
                            command.button(ui, requests);
                        }
                    })
                });
            }
            Workspace::Scenario => self.map.ui(ui, editor, requests),
            Workspace::Mission => self.mission.ui(ui, editor, requests),
            Workspace::Agents => self.agents.ui(ui, editor, requests),
            Workspace::Formations => self.formations.ui(ui, editor, requests),
            Workspace::Tactics => self.tactics.ui(ui, editor, requests),
            Workspace::Arms => self.arms.ui(ui, editor, requests),
            Workspace::Bench => self.bench.ui(ui, editor, requests),
        }
    }

    fn dialogs_ui(&mut self, context: &Context, requests: &mut Requests) {
        self.manual.take_if(|manual| !manual.show(context, &mut self.editor, requests));
        if let Some(failure) = self.map.tracing.failure() {
            self.ask(Some(Message::plain("The picture cannot be shown", failure)));
        }
        self.editor.finish_long_edit();
        if let Some((name, share)) = self.editor.long_edit().filter(|_| !self.files.is_asking()) {
            if widgets::progress(context, name, share) {
                self.editor.cancel_long_edit();
            }
            return;
        }
        // A dialog holds paths into the document, so the file is not loaded again behind it.
        if self.dialog.is_none() || self.files.is_asking() {
            self.files.ui(context, &mut self.editor, requests);
        }
        if self.files.take_opened() {
            self.map.forget_places();
            self.bench.open(self.files.identity());
            let wanted = self.wanted.take().or(self.bench.scenario());
            if let Some(id) = wanted.filter(|_| !self.files.has_chosen_a_scenario) {
                self.editor.show_scenario_called(&id);
            }
            self.arms = ArmsEditor::default();
            (self.formations.shelf.chosen, self.tactics.shelf.chosen) = (0, 0);
            if self.editor.scenario().is_some() {
                self.workspace = Workspace::Scenario;
            }
        }
        if !self.files.is_busy(&self.editor) {
            self.bench.rename(self.files.identity());
        }
        if let Some(notice) = self.files.take_notice() {
            self.say(context, notice);
        }
        if self.dialog.is_none() {
            let failure = self.launcher.failure();
            self.notice.take_if(|_| failure.is_some());
            self.dialog = failure.map(|said| Box::new(Message::report("The Player failed", said)) as _);
        }
        if !self.files.is_asking() {
            self.dialog.take_if(|dialog| !dialog.show(context, &mut self.editor, requests));
        }
    }

    fn follow_the_bench(&mut self, context: &Context) {
        if self.bench.follow(context) && self.workspace != Workspace::Bench {
            self.say(
                context,
                widgets::with_own_keys(
                    context,
                    "The test bench has fought its battles. Ctrl+5 shows the results.",
                ),
            );
        }
        match self.dialog.is_none().then(|| self.bench.exported()).flatten() {
            Some(Ok(notice)) => self.say(context, notice),
            Some(Err(error)) => {
                self.ask(Some(Message::report("The results were not saved", error.to_string())))
            }
            None => {}
        }
    }

    /// A gesture lasts while a button is held, or while one field has the keyboard.
    fn end_finished_gesture(&mut self, context: &Context) {
        let focus = context.memory(|memory| memory.focused());
        let is_held = context.input(|input| input.pointer.any_down());
        if !is_held && (focus != self.focus || !context.text_edit_focused()) {
            self.editor.end_gesture();
        }
        if !is_held {
            self.focus = focus;
        }
    }

    fn show_title(&mut self, context: &Context) {
        let mark = if self.editor.history().is_modified() { "*" } else { "" };
        let title = format!("{mark}{} - ARES Studio", self.files.name());
        if title != self.title {
            crate::host::set_title(context, title.clone());
            self.title = title;
        }
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.files.keep_now(&self.editor);
        }
    }
}

impl eframe::App for Studio {
    /// This also runs while the window is hidden, and a hidden window can be closed.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.files.guard_closing(context, &self.editor);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        let mut requests = Requests::new();
        self.read_input(context, &mut requests);
        self.follow_the_bench(context);
        Panel::top("bars").show(ui, |ui| {
            self.menu_bar(ui, &mut requests);
            self.tool_bar(ui, &mut requests);
        });
        Panel::bottom("status").show(ui, |ui| self.status_bar(ui));
        self.problems.ui(ui, &self.editor, &mut requests);
        self.workspace_ui(ui, &mut requests);
        self.dialogs_ui(context, &mut requests);
        for command in requests {
            self.run(context, command);
            context.request_repaint();
        }
        self.end_finished_gesture(context);
        if !context.input(|input| input.pointer.primary_down()) {
            self.problems.check(context, &self.editor);
            self.files.keep_safe(context, &self.editor);
        }
        if self.editor.long_edit().is_some() {
            context.request_repaint_after(Duration::from_millis(100));
        }
        self.show_title(context);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.files.preferences);
        self.bench.store(storage);
    }

    fn on_exit(&mut self) {
        match ares_view::graphics::loss() {
            Some(_) => self.files.keep_now(&self.editor),
            None => self.files.close(),
        }
    }
}
