//! Carries out commands.

use ares_model::{Document, NodePath};
use egui::{Context, ViewportCommand};

use super::Studio;
use crate::{
    command::{Command, Workspace},
    dialogs::{
        DeleteItem, Dialog, Help, Lessons, Manual, Message, NewMap, NewScenario, Rename, Repair, ResizeMap,
    },
    edits::{self, counted, label_of, library, placed},
    files::Next,
    sortie::Purpose,
    tactics::Improve,
};

impl Studio {
    pub(super) fn run(&mut self, context: &Context, command: Command) {
        let (editor, files) = (&mut self.editor, &mut self.files);
        let on_the_map = matches!(self.workspace, Workspace::Scenario | Workspace::Agents);
        match command {
            Command::NewFile => files.leave_for(context, editor, Next::New),
            Command::Browse => files.leave_for(context, editor, Next::Browse),
            Command::Open(path) => files.leave_for(context, editor, Next::Open(path)),
            Command::OpenSamples => files.leave_for(context, editor, Next::Samples),
            Command::OpenMissions => files.leave_for(context, editor, Next::Missions),
            Command::ChooseTracing => files.choose_tracing(context),
            Command::Trace(path) => self.map.tracing.open(context, path),
            Command::TakeTool(name) => {
                self.workspace = Workspace::Scenario;
                self.map.take_tool(name);
            }
            Command::Tutorial => self.manual = Some(Manual::at("Tutorial")),
            Command::Manual => {
                self.manual =
                    Some(Manual::at(if self.workspace == Workspace::Mission { "Missions" } else { "Studio" }))
            }
            Command::ChooseLesson => self.ask(Lessons::new()),
            Command::OpenLesson(lessons, chosen) => {
                files.leave_for(context, editor, Next::Lesson(lessons, chosen))
            }
            Command::Quit => files.leave_for(context, editor, Next::Quit),
            Command::Save => files.save(context, editor, None),
            Command::SaveAs => files.save_as(context, None),
            Command::ImportLibrary => files.import_library(context),
            Command::Export(paths) => files.export(context, editor.document(), &paths),
            Command::ImportMap => files.import_map(context),

            Command::Undo => {
                let done = editor.history().undoable().next().map(|step| format!("Undone: {step}"));
                editor.undo();
                self.say(context, done.unwrap_or("There is nothing to undo.".into()));
            }
            Command::Redo => {
                let done = editor.history().redoable().next().map(|step| format!("Redone: {step}"));
                editor.redo();
                self.say(context, done.unwrap_or("There is nothing to redo.".into()));
            }
            Command::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Copy | Command::Cut | Command::Duplicate | Command::Delete
                if matches!(self.workspace, Workspace::Bench | Workspace::Mission) => {}
            Command::Copy | Command::Cut | Command::Duplicate if on_the_map => self.copy(context, &command),
            Command::Copy | Command::Cut | Command::Duplicate => self.copy_item(context, command),
            Command::Delete if on_the_map => self.delete_selection("Delete"),
            Command::Delete if self.workspace == Workspace::Formations => self.formations.delete_slot(editor),
            Command::Delete if self.workspace == Workspace::Tactics => self.tactics.delete_point(editor),
            Command::Delete => {}
            Command::SelectAll if on_the_map => editor.select(editor.stage().unit_paths().to_vec()),
            Command::TurnRight | Command::TurnLeft if on_the_map => {
                self.map.turn(editor, command == Command::TurnRight)
            }
            Command::SelectAll | Command::TurnRight | Command::TurnLeft => {}

            Command::FreeStranded => editor
                .edit(command.label(), |edit| placed::Load::of_stranded(edit.stage).shift(edit, 0, 0, true)),

            Command::NewScenario => self.ask(Some(NewScenario::default())),
            Command::Generate => self.ask(Some(NewMap::new(None))),
            Command::ImportMapFrom(path) => self.ask(Some(NewMap::new(Some(path)))),
            Command::RenameScenario => self.ask(Rename::new(&self.editor)),
            Command::ResizeScenario => self.ask(ResizeMap::new(&self.editor)),
            Command::DuplicateScenario => self.duplicate_scenario(),
            Command::DeleteScenario => self.delete_scenario(context),
            Command::Start => self.start_the_chosen(context, Purpose::Watch(0)),
            Command::Play => self.start_the_chosen(context, Purpose::Play),
            Command::Watch(trial, seed) => {
                let scenario = trial.scenarios().next().map(|(path, _)| path);
                self.start(context, trial, scenario, Purpose::Watch(seed));
            }
            Command::TestScenario => {
                self.bench.take_scenario();
                self.workspace = Workspace::Bench;
            }
            Command::TestTactic(id) => {
                self.bench.take_tactic(editor, &id);
                self.workspace = Workspace::Bench;
            }
            Command::ImproveTactic(id) => self.ask(Some(Improve::new(id))),
            Command::RunTest => {
                self.bench.start(editor);
                self.workspace = Workspace::Bench;
            }
            Command::ExportResults => files.export_results(context),
            Command::ExportResultsTo(path) => self.bench.export(context, path),

            Command::FitMap => self.map.fit(),
            Command::FindSelection => {
                self.workspace = Workspace::Scenario;
                self.map.look_at_selection(editor);
            }
            Command::Show(workspace) => self.workspace = workspace,
            Command::Reveal(path) => self.reveal(path),
            Command::EditKind(id) => {
                let kinds = library::catalogue(editor.document(), "kind");
                self.arms
                    .show("kind", kinds.iter().position(|(_, kind)| kind.id() == Some(&id)).unwrap_or(0));
                self.workspace = Workspace::Arms;
            }
            Command::DeleteItem(path) => {
                let question = DeleteItem::unless_unused(editor, path);
                self.ask(question);
            }
            Command::Help => self.ask(Some(Help)),
        }
    }

    pub(super) fn ask(&mut self, dialog: Option<impl Dialog + 'static>) {
        self.dialog = dialog.map(|dialog| Box::new(dialog) as _);
    }

    fn start_the_chosen(&mut self, context: &Context, purpose: Purpose) {
        let errors = self.problems.show_what_stops_the_battle(&self.editor);
        if errors > 0 {
            let text = format!(
                "The Problems list below shows {} to mend first. Click one to go to it.",
                counted(errors, "error")
            );
            return self.ask(Some(Message::plain("The battle cannot start yet", text)));
        }
        self.start(context, self.editor.document().clone(), self.editor.stage().path().cloned(), purpose);
        if self.editor.scenario().is_some() && self.editor.stage().units().is_empty() {
            self.say(context, "There is nobody to fight yet. Press A and click the map to place an army.");
        }
    }

    fn start(&mut self, context: &Context, document: Document, scenario: Option<NodePath>, purpose: Purpose) {
        let Some(scenario) = scenario else { return self.say(context, "There is no scenario to start.") };
        self.say(
            context,
            format!("Starting {} in the Player…", document.element(&scenario).map_or("", label_of)),
        );
        self.launcher.start(context, &document, &scenario, purpose, &self.files.name());
    }

    pub(super) fn delete_selection(&mut self, verb: &str) {
        let selection = self.editor.selection().clone();
        let units = placed::Load::of_selection(&self.editor, true).unit_count();
        let name = if units > 0 { format!("{verb} {}", counted(units, "unit")) } else { verb.to_owned() };
        self.editor.edit(&name, |edit| placed::delete(edit, &selection));
    }

    fn duplicate_scenario(&mut self) {
        let Some(scenario) = self.editor.scenario().cloned() else { return };
        let name = format!("{} copy", label_of(&scenario));
        self.editor.edit("Duplicate scenario", |edit| {
            edit.show_scenario = library::add(&mut edit.document, scenario, &name)
        });
    }

    fn delete_scenario(&mut self, context: &Context) {
        let Some(path) = self.editor.stage().path().cloned() else { return };
        let index = self.editor.scenario_index();
        let deleted = self.editor.edit("Delete scenario", |edit| {
            edit.show_scenario = Some(index);
            edits::remove(&mut edit.document, &path)
        });
        self.say(context, format!("Deleted {}. Undo brings it back.", deleted.as_ref().map_or("", label_of)));
    }

    fn reveal(&mut self, path: NodePath) {
        let document = self.editor.document().clone();
        let top = NodePath(path.0.iter().copied().take(1).collect());
        let kind = document.element(&top).map_or("", |top| top.name());
        let index = library::place_of(&document, &top).unwrap_or(0);
        match kind {
            "formation" => (self.workspace, self.formations.shelf.chosen) = (Workspace::Formations, index),
            "tactic" => (self.workspace, self.tactics.shelf.chosen) = (Workspace::Tactics, index),
            "doctrine" => {
                self.workspace = Workspace::Agents;
                self.agents.show_doctrine(index);
            }
            "weapon" | "kind" => {
                self.workspace = Workspace::Arms;
                self.arms.show(kind, index);
            }
            "scenario" if is_on_the_mission_page(&document, &path) => {
                self.workspace = Workspace::Mission;
                self.editor.show_scenario(index);
                self.mission.show(path.clone());
            }
            "scenario" => {
                self.workspace = Workspace::Scenario;
                self.editor.show_scenario(index);
                self.editor.select((path != top).then_some(path));
                return self.map.look_at_selection(&self.editor);
            }
            _ => return self.ask(Some(Repair(path))),
        }
        // These editors draw what is valid, so what is not needs the plain form.
        if path != top && !edits::is_sound(&document, &path) {
            self.ask(Some(Repair(path)));
        }
    }
}

/// What has no place on the map.
fn is_on_the_mission_page(document: &Document, path: &NodePath) -> bool {
    let part = path.0.get(..2).and_then(|part| document.element(&NodePath(part.to_vec())));
    part.is_some_and(|part| matches!(part.name(), "trigger" | "expect"))
}
