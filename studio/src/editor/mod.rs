//! The open document, and the one door through which it changes.

mod long_edit;

use std::collections::HashSet;

use ares_maps::Progress;
use ares_model::{Document, Element, NodePath, Rank, Tile};
use long_edit::LongEdit;

use crate::{
    history::{History, Revision, Selection},
    stage::Stage,
};

/// The document with its history, the chosen scenario and the selection.
pub struct Editor {
    history: History,
    stage: Stage,
    long_edit: Option<LongEdit>,
    /// Where the stage reports as it follows an edit. Only that of a long edit is watched.
    progress: Progress,
}

/// What a change works on.
pub struct Edit<'a> {
    pub document: Document,
    /// The chosen scenario as it stood before the change.
    pub stage: &'a Stage,
    /// What to select afterwards. If none, what was selected stays so.
    pub select: Option<Selection>,
    /// Which scenario to show afterwards, if another.
    pub show_scenario: Option<usize>,
}

impl Edit<'_> {
    pub fn scenario(&mut self) -> Option<&mut Element> {
        self.document.element_mut(self.stage.path()?)
    }
}

impl Editor {
    pub fn new(document: Document) -> Editor {
        let mut editor = Editor {
            history: History::new(document),
            stage: Stage::default(),
            long_edit: None,
            progress: Progress::default(),
        };
        editor.follow();
        editor
    }

    /// Turns to another document, with an empty history.
    pub fn open(&mut self, document: Document) {
        self.history.restart(document);
        self.long_edit = None;
        self.follow();
    }

    /// Takes the stage of the document that is opened next, so that opening it has nothing left to work out.
    pub fn foresee(&mut self, stage: Stage) {
        self.stage.replace(stage);
    }

    pub fn document(&self) -> &Document {
        &self.history.now.document
    }

    pub fn revision(&self) -> Revision {
        self.history.now.revision
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// See [`Stage::take_repainted`]. It is for the one view that paints the map.
    pub fn take_repainted(&mut self) -> Option<[Tile; 2]> {
        self.stage.take_repainted()
    }

    pub fn scenario_index(&self) -> usize {
        self.history.now.scenario
    }

    pub fn scenario(&self) -> Option<&Element> {
        self.document().element(self.stage.path()?)
    }

    /// Says whether there is one.
    pub fn show_scenario_called(&mut self, id: &str) -> bool {
        let place = self.document().scenarios().position(|(_, it)| it.id() == Some(id));
        place.map(|place| self.show_scenario(place)).is_some()
    }

    pub fn show_scenario(&mut self, index: usize) {
        if index != self.scenario_index() {
            self.history.close_step();
            self.history.now.scenario = index;
            self.history.now.selection.clear();
            self.follow();
        }
    }

    pub fn selection(&self) -> &Selection {
        &self.history.now.selection
    }

    /// Places among the stage's units.
    pub fn selected_units(&self) -> impl Iterator<Item = usize> {
        let mut next = 0;
        self.selection().iter().filter_map(move |path| self.stage.next_unit_at(path, &mut next))
    }

    pub fn select(&mut self, paths: impl IntoIterator<Item = NodePath>) {
        self.history.now.selection = paths.into_iter().collect();
    }

    /// Adds something to the selection, or takes it out.
    pub fn toggle(&mut self, path: &NodePath) {
        let selection = &mut self.history.now.selection;
        if !selection.remove(path) {
            selection.insert(path.clone());
        }
    }

    /// Makes one named step.
    pub fn edit<T>(&mut self, name: &str, change: impl FnOnce(&mut Edit) -> T) -> T {
        self.history.close_step();
        let result = self.extend(name, change);
        self.history.close_step();
        result
    }

    /// Makes a change that joins the others of this name until [`Editor::end_gesture`]: a stroke, a drag, typing.
    pub fn extend<T>(&mut self, name: &str, change: impl FnOnce(&mut Edit) -> T) -> T {
        self.apply(name, self.document().clone(), change)
    }

    /// Like [`Editor::extend`], but the change replaces the gesture's earlier ones: a rubber band.
    pub fn revise<T>(&mut self, name: &str, change: impl FnOnce(&mut Edit) -> T) -> T {
        self.apply(name, self.history.start_of(name).unwrap_or(self.document()).clone(), change)
    }

    fn apply<T>(&mut self, name: &str, document: Document, change: impl FnOnce(&mut Edit) -> T) -> T {
        let mut edit = Edit { document, stage: &self.stage, select: None, show_scenario: None };
        let result = change(&mut edit);
        let Edit { document, select, show_scenario, .. } = edit;
        let before = self.document().clone();
        self.history.record(name, document);
        if let Some(index) = show_scenario {
            self.history.now.scenario = index;
            self.history.now.selection.clear();
        }
        let layout = self.stage.layout();
        self.follow();
        if let Some(selection) = select {
            self.history.now.selection = selection;
        } else if layout != self.stage.layout() {
            self.history.now.selection = self.surviving_selection(&before);
        }
        result
    }

    /// Paths shift when elements come and go. What has shifted is found again if it is a unit, and else let go.
    fn surviving_selection(&self, before: &Document) -> Selection {
        let place = |document: &Document, path: &NodePath| {
            let siblings = document.element(&path.split_last()?.0)?.nodes().len();
            Some((document.element(path)?.name().to_owned(), siblings))
        };
        let (mut selection, mut shifted) = (Selection::new(), HashSet::new());
        for path in self.selection() {
            // The scenario itself may have moved within the file.
            let mut now = path.clone();
            now.0[0] = self.stage.path().map_or(path.0[0], |scenario| scenario.0[0]);
            if place(before, path).is_some_and(|old| Some(old) == place(self.document(), &now)) {
                selection.insert(now);
            } else {
                let unit = before.element(path).filter(|element| Rank::from_word(element.name()).is_some());
                shifted.extend(unit.and_then(Element::id));
            }
        }
        let units = self.stage.units().iter().zip(self.stage.unit_paths());
        selection.extend(units.filter(|(unit, _)| shifted.contains(&*unit.id)).map(|(_, path)| path.clone()));
        selection
    }

    pub fn end_gesture(&mut self) {
        self.history.close_step();
    }

    pub fn cancel_gesture(&mut self) {
        self.history.cancel_step();
        self.follow();
    }

    pub fn undo(&mut self) {
        self.history.undo();
        self.follow();
    }

    pub fn redo(&mut self) {
        self.history.redo();
        self.follow();
    }

    pub fn set_saved(&mut self, saved: bool) {
        self.history.set_saved(saved);
    }

    fn follow(&mut self) {
        let now = &mut self.history.now;
        now.scenario = now.scenario.min(now.document.scenarios().count().saturating_sub(1));
        self.stage.follow(
            &now.document,
            now.document.scenarios().nth(now.scenario).map(|(path, _)| path),
            &self.progress,
        );
    }
}
