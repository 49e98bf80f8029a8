//! A game file as its author wrote it.

mod build;
mod element;
mod fault;
mod read;
mod source;
mod tally;
mod text;
mod write;

use std::sync::Arc;

pub(crate) use element::Attribute;
pub use element::{Element, Node};
pub use read::ReadError;
pub(crate) use source::{Source, Span};

use crate::limits;

/// A game file with its order, comments and mistakes.
///
/// Clones share every element that neither has changed, so a copy for undo costs next to nothing.
/// Two documents are equal when they say the same, wherever they were read from.
#[derive(Clone, Debug)]
pub struct Document {
    before: Vec<Node>,
    root: Arc<Element>,
    after: Vec<Node>,
    /// The text that the elements' spans point into.
    source: Option<Arc<Source>>,
}

/// The way from the root to an element: its place among the [`Element::nodes`] of each ancestor.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodePath(pub Vec<usize>);

impl NodePath {
    pub fn child(&self, index: usize) -> NodePath {
        NodePath(self.0.iter().copied().chain([index]).collect())
    }

    /// The parent's path and the place within it; none for the root.
    pub fn split_last(&self) -> Option<(NodePath, usize)> {
        self.0.split_last().map(|(&index, parent)| (NodePath(parent.to_vec()), index))
    }
}

impl Document {
    /// A game file that holds these formations, tactics, doctrines and scenarios.
    pub fn new(contents: impl IntoIterator<Item = Element>) -> Document {
        Document::from_root(
            Element::new("ares").with("version", limits::FORMAT_VERSION).with_children(contents),
        )
    }

    pub(crate) fn from_root(root: Element) -> Document {
        Document { before: Vec::new(), root: Arc::new(root), after: Vec::new(), source: None }
    }

    pub fn root(&self) -> &Element {
        &self.root
    }

    pub fn root_mut(&mut self) -> &mut Element {
        Arc::make_mut(&mut self.root)
    }

    pub fn element(&self, path: &NodePath) -> Option<&Element> {
        path.0.iter().try_fold(self.root(), |element, &index| element.nodes().get(index)?.element())
    }

    pub fn element_mut(&mut self, path: &NodePath) -> Option<&mut Element> {
        path.0
            .iter()
            .try_fold(self.root_mut(), |element, &index| element.nodes_mut().get_mut(index)?.element_mut())
    }

    /// The `scenario` elements, in the order written.
    pub fn scenarios(&self) -> impl Iterator<Item = (NodePath, &Element)> {
        let scenarios = self.root.indexed_children().filter(|(_, child)| child.name() == "scenario");
        scenarios.map(|(index, scenario)| (NodePath(vec![index]), scenario))
    }

    pub(crate) fn source(&self) -> Option<&Arc<Source>> {
        self.source.as_ref()
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Document) -> bool {
        (&self.before, &self.root, &self.after) == (&other.before, &other.root, &other.after)
    }
}

impl Eq for Document {}
