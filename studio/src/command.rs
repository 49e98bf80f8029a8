//! What menus, keys and buttons ask the application to do.

use std::path::PathBuf;

use ares_model::{Document, NodePath};
use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    NewFile,
    Browse,
    Open(PathBuf),
    OpenSamples,
    OpenMissions,
    ChooseLesson,
    /// Opens the lessons on the one at this place.
    OpenLesson(Document, usize),
    Save,
    SaveAs,
    ImportLibrary,
    /// Saves top-level elements as a file of their own.
    Export(Vec<NodePath>),
    Quit,

    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    TurnRight,
    TurnLeft,
    /// Moves those who stand where nobody can.
    FreeStranded,

    NewScenario,
    Generate,
    ImportMap,
    ImportMapFrom(PathBuf),
    DuplicateScenario,
    RenameScenario,
    ResizeScenario,
    DeleteScenario,
    Start,
    Play,
    /// Starts the Player on the one scenario of another document, with a seed.
    Watch(Document, u64),
    TestScenario,
    /// Puts the tactic with this id on the test bench.
    TestTactic(String),
    /// Searches for a better version of the tactic with this id.
    ImproveTactic(String),
    RunTest,
    ExportResults,
    ExportResultsTo(PathBuf),

    ChooseTracing,
    Trace(PathBuf),
    /// Goes to the map with the tool of this name in hand.
    TakeTool(&'static str),
    FitMap,
    FindSelection,
    Show(Workspace),
    /// Goes to an element, wherever it is edited.
    Reveal(NodePath),
    /// Goes to the kind with this id, built in or not.
    EditKind(String),
    /// Deletes an item of the library, asking first if it is in use.
    DeleteItem(NodePath),
    Help,
    Tutorial,
    Manual,
}

/// The six editors, and the test bench.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Workspace {
    #[default]
    Scenario,
    Agents,
    Formations,
    Tactics,
    Bench,
    Arms,
    Mission,
}

impl Workspace {
    pub const ALL: [Workspace; 7] = [
        Workspace::Scenario,
        Workspace::Mission,
        Workspace::Agents,
        Workspace::Formations,
        Workspace::Tactics,
        Workspace::Arms,
        Workspace::Bench,
    ];
}

/// What panels have asked for in this frame.
pub type Requests = Vec<Command>;

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// The first key of a command is the one that menus show. Keys with more modifiers come first, or they would never match.
pub const KEYS: &[(Modifiers, Key, Command)] = &[
    (CTRL_SHIFT, Key::N, Command::NewScenario),
    (CTRL_SHIFT, Key::S, Command::SaveAs),
    (CTRL_SHIFT, Key::Z, Command::Redo),
    (CTRL, Key::N, Command::NewFile),
    (CTRL, Key::O, Command::Browse),
    (CTRL, Key::S, Command::Save),
    (CTRL, Key::Q, Command::Quit),
    (CTRL, Key::Z, Command::Undo),
    (CTRL, Key::Y, Command::Redo),
    (CTRL, Key::X, Command::Cut),
    (CTRL, Key::C, Command::Copy),
    (CTRL, Key::V, Command::Paste),
    (CTRL, Key::D, Command::Duplicate),
    (CTRL, Key::A, Command::SelectAll),
    (CTRL, Key::Num1, Command::Show(Workspace::Scenario)),
    (CTRL, Key::Num2, Command::Show(Workspace::Agents)),
    (CTRL, Key::Num3, Command::Show(Workspace::Formations)),
    (CTRL, Key::Num4, Command::Show(Workspace::Tactics)),
    (CTRL, Key::Num5, Command::Show(Workspace::Bench)),
    (CTRL, Key::Num6, Command::Show(Workspace::Arms)),
    (CTRL, Key::Num7, Command::Show(Workspace::Mission)),
    (Modifiers::SHIFT, Key::R, Command::TurnLeft),
    (Modifiers::NONE, Key::R, Command::TurnRight),
    (Modifiers::NONE, Key::Delete, Command::Delete),
    (Modifiers::NONE, Key::Backspace, Command::Delete),
    (Modifiers::NONE, Key::Home, Command::FitMap),
    (Modifiers::NONE, Key::F, Command::FindSelection),
    (Modifiers::NONE, Key::F1, Command::Help),
    (Modifiers::NONE, Key::F2, Command::RenameScenario),
    (Modifiers::SHIFT, Key::F5, Command::Play),
    (Modifiers::NONE, Key::F5, Command::Start),
    (Modifiers::NONE, Key::F6, Command::RunTest),
];

impl Command {
    pub fn label(&self) -> &'static str {
        use Command::*;
        match self {
            NewFile => "New File",
            Browse | Open(_) => "Open…",
            OpenSamples => "Open the Samples",
            OpenMissions => "Open the Missions",
            ChooseTracing | Trace(_) => "Trace a Picture…",
            TakeTool(name) => name,
            Tutorial => "Tutorial",
            Manual => "Manual",
            Show(Workspace::Mission) => "Mission",
            ChooseLesson | OpenLesson(..) => "Open a Lesson…",
            Save => "Save",
            SaveAs => "Save As…",
            ImportLibrary => "Import Formations, Tactics and Arms…",
            Export(_) => "Export Formations, Tactics and Arms…",
            Quit => "Quit",
            Undo => "Undo",
            Redo => "Redo",
            Cut => "Cut",
            Copy => "Copy",
            Paste => "Paste",
            Duplicate => "Duplicate",
            Delete | DeleteItem(_) => "Delete",
            SelectAll => "Select All Units",
            TurnRight => "Turn Right",
            TurnLeft => "Turn Left",
            FreeStranded => "Move the Stranded to Free Ground",
            NewScenario => "New Scenario…",
            Generate => "Generate Scenario…",
            ImportMap | ImportMapFrom(_) => "Import Map…",
            DuplicateScenario => "Duplicate Scenario",
            RenameScenario => "Rename Scenario…",
            ResizeScenario => "Resize Map…",
            DeleteScenario => "Delete Scenario",
            Start | Watch(..) => "Start Scenario",
            Play => "Play a Side",
            TestScenario | TestTactic(_) => "Test on the Bench",
            ImproveTactic(_) => "Improve This Tactic…",
            RunTest => "Run the Test",
            ExportResults | ExportResultsTo(_) => "Export CSV…",
            FitMap => "Whole Map",
            FindSelection | Reveal(_) => "Go to Selection",
            Show(Workspace::Scenario) => "Map",
            Show(Workspace::Agents) => "Agents",
            Show(Workspace::Formations) => "Formations",
            Show(Workspace::Tactics) => "Tactics",
            Show(Workspace::Bench) => "Test Bench",
            Show(Workspace::Arms) => "Arms",
            EditKind(_) => "Edit His Kind",
            Help => "Keys and Mouse",
        }
    }

    /// Whether its key works while the user types. The others' keys belong to the text field then.
    pub fn works_while_typing(&self) -> bool {
        use Command::*;
        matches!(
            self,
            NewFile | NewScenario | Browse | Save | SaveAs | Quit | Start | Play | RunTest | Show(_) | Help
        )
    }

    /// A browser keeps some for itself.
    pub fn gets_its_key(&self) -> bool {
        !(crate::host::IS_A_BROWSER
            && matches!(self, Command::NewFile | Command::NewScenario | Command::Quit))
    }

    pub fn key_text(&self, context: &egui::Context) -> String {
        let key = KEYS.iter().find(|(_, _, command)| command == self && command.gets_its_key());
        key.map(|&(modifiers, key, _)| context.format_shortcut(&KeyboardShortcut::new(modifiers, key)))
            .unwrap_or_default()
    }

    pub fn menu_item(self, ui: &mut Ui, enabled: bool, requests: &mut Requests) {
        if ui.add_enabled(enabled, Button::new(self.label()).shortcut_text(self.key_text(ui.ctx()))).clicked()
        {
            requests.push(self);
        }
    }

    pub fn button(self, ui: &mut Ui, requests: &mut Requests) {
        if ui.button(self.label()).clicked() {
            requests.push(self);
        }
    }
}
