//! Undo and redo. A step is a whole [`State`]: documents share what they have in common, so that is cheap.

use std::{collections::BTreeSet, mem};

use ares_model::{Document, NodePath};

/// Steps beyond this many are forgotten, oldest first.
const STEPS: usize = 1000;
/// A step has its own list of its scenario's children. This bounds those lists together, for maps thick with obstacles.
const LISTED_NODES: usize = 20_000_000;

pub type Selection = BTreeSet<NodePath>;

/// Tells one version of the document from every other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

/// The document, and where the user was in it.
#[derive(Clone)]
pub struct State {
    pub document: Document,
    pub revision: Revision,
    /// Counted among the scenarios alone, so that a new formation does not shift it.
    pub scenario: usize,
    pub selection: Selection,
}

struct Step {
    name: String,
    state: State,
}

pub struct History {
    pub now: State,
    past: Vec<Step>,
    future: Vec<Step>,
    /// While the last step may still grow: what could be redone before it, in case it comes to nothing.
    open: Option<Vec<Step>>,
    latest: Revision,
    saved: Option<Revision>,
}

impl History {
    pub fn new(document: Document) -> History {
        let revision = Revision::default();
        let now = State { document, revision, scenario: 0, selection: Selection::new() };
        History {
            now,
            past: Vec::new(),
            future: Vec::new(),
            open: None,
            latest: revision,
            saved: Some(revision),
        }
    }

    /// Starts afresh on another document. Revisions go on counting, so that nothing cached is mistaken for it.
    pub fn restart(&mut self, document: Document) {
        let revision = self.next_revision();
        *self = History { latest: revision, saved: Some(revision), ..History::new(document) };
        self.now.revision = revision;
    }

    fn next_revision(&mut self) -> Revision {
        self.latest.0 += 1;
        self.latest
    }

    /// The document from before the open step, if that step has this name.
    pub fn start_of(&self, name: &str) -> Option<&Document> {
        let step = self.past.last().filter(|step| self.open.is_some() && step.name == name)?;
        Some(&step.state.document)
    }

    /// Makes `document` the present one. It joins the open step of the same name, or else opens a new one.
    pub fn record(&mut self, name: &str, document: Document) {
        if document == self.now.document {
            return;
        }
        if self.start_of(name).is_none() {
            self.close_step();
            self.open = Some(mem::take(&mut self.future));
            self.past.push(Step { name: name.to_owned(), state: self.now.clone() });
        }
        self.now.document = document;
        self.now.revision = self.next_revision();
    }

    /// Ends the open step. One that has changed nothing vanishes.
    pub fn close_step(&mut self) {
        let Some(future) = self.open.take() else { return };
        if let Some(step) = self.past.pop_if(|step| step.state.document == self.now.document) {
            self.now.revision = step.state.revision;
            self.future = future;
        }
        let widest = self.now.document.root().children().map(|child| child.nodes().len()).max().unwrap_or(0);
        self.past.drain(..self.past.len().saturating_sub(STEPS.min(LISTED_NODES / widest.max(1))));
    }

    /// Takes back the open step and leaves no trace of it.
    pub fn cancel_step(&mut self) {
        if let Some(future) = self.open.take()
            && let Some(step) = self.past.pop()
        {
            self.now = step.state;
            self.future = future;
        }
    }

    pub fn undo(&mut self) {
        self.close_step();
        shift(&mut self.past, &mut self.now, &mut self.future);
    }

    pub fn redo(&mut self) {
        self.close_step();
        shift(&mut self.future, &mut self.now, &mut self.past);
    }

    /// The names of the steps that can be undone, the latest first.
    pub fn undoable(&self) -> impl Iterator<Item = &str> {
        self.past.iter().rev().map(|step| step.name.as_str())
    }

    /// The names of the steps that can be redone, the next first.
    pub fn redoable(&self) -> impl Iterator<Item = &str> {
        self.future.iter().rev().map(|step| step.name.as_str())
    }

    pub fn is_modified(&self) -> bool {
        self.saved != Some(self.now.revision)
    }

    /// Says whether the present document is the one on disk. If it is not, no other in the history is either.
    pub fn set_saved(&mut self, saved: bool) {
        self.close_step();
        self.saved = saved.then_some(self.now.revision);
    }
}

fn shift(from: &mut Vec<Step>, now: &mut State, to: &mut Vec<Step>) {
    if let Some(Step { name, state }) = from.pop() {
        to.push(Step { name, state: mem::replace(now, state) });
    }
}

#[cfg(test)]
mod tests {
    use ares_model::Element;

    use super::*;

    fn document(id: &str) -> Document {
        Document::new([Element::new("doctrine").with("id", id)])
    }

    #[test]
    fn a_drag_is_one_step_and_modified_follows_the_place_in_the_history() {
        let mut history = History::new(document("a"));
        history.record("Drag", document("b"));
        history.record("Drag", document("c"));
        history.set_saved(true);
        history.record("Drag", document("d"));
        assert_eq!(history.undoable().count(), 2);
        assert!(history.is_modified());
        history.undo();
        assert!(!history.is_modified());
        history.undo();
        assert!(history.is_modified() && history.now.document == document("a"));
    }

    #[test]
    fn a_drag_that_ends_where_it_began_leaves_no_step_and_keeps_redo() {
        let mut history = History::new(document("a"));
        history.record("Rename", document("b"));
        history.undo();
        history.record("Drag", document("c"));
        history.record("Drag", document("a"));
        history.close_step();
        assert!(!history.is_modified());
        assert_eq!(history.undoable().count(), 0);
        assert_eq!(history.redoable().collect::<Vec<_>>(), ["Rename"]);
    }
}
