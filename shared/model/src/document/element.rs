use std::{fmt::Display, sync::Arc};

use smol_str::{SmolStr, ToSmolStr};

use super::Span;
use crate::Tile;

/// Something inside an element.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Node {
    Element(Arc<Element>),
    Text(Box<str>),
    #[non_exhaustive]
    Comment(Box<str>),
    /// A processing instruction, without its `<?` and `?>`.
    #[non_exhaustive]
    Instruction(Box<str>),
    /// A document type declaration as it was written, from its `<` to its `>`.
    #[non_exhaustive]
    Doctype(Box<str>),
    /// One or more empty lines between two other nodes.
    Gap,
}

impl Node {
    pub fn element(&self) -> Option<&Element> {
        if let Node::Element(element) = self { Some(element) } else { None }
    }

    pub fn element_mut(&mut self) -> Option<&mut Element> {
        if let Node::Element(element) = self { Some(Arc::make_mut(element)) } else { None }
    }
}

impl From<Element> for Node {
    fn from(element: Element) -> Node {
        Node::Element(Arc::new(element))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Attribute {
    pub name: SmolStr,
    pub value: SmolStr,
    /// From the name to the closing quote; none once it has been edited.
    pub span: Option<Span>,
}

/// An XML element, valid or not. Its attributes are text, in the order written.
#[derive(Clone, Debug)]
pub struct Element {
    pub(super) name: SmolStr,
    pub(crate) attributes: Vec<Attribute>,
    pub(super) nodes: Vec<Node>,
    /// From its `<` to its last `>`.
    pub(crate) span: Option<Span>,
}

impl Element {
    pub fn new(name: &str) -> Element {
        Element { name: name.into(), attributes: Vec::new(), nodes: Vec::new(), span: None }
    }

    pub fn with(mut self, attribute: &str, value: impl Display) -> Element {
        self.set(attribute, value);
        self
    }

    /// With `x` and `y` set to a tile.
    pub fn at(self, tile: Tile) -> Element {
        self.with("x", tile.x).with("y", tile.y)
    }

    pub fn with_text(mut self, text: &str) -> Element {
        self.set_text(text);
        self
    }

    pub fn with_children(mut self, children: impl IntoIterator<Item = Element>) -> Element {
        self.nodes.extend(children.into_iter().map(Node::from));
        self
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The attribute as it was written, if it was.
    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attribute(attribute).map(|found| found.value.as_str())
    }

    /// The attribute's number, if it is one.
    pub fn number(&self, attribute: &str) -> Option<f64> {
        self.get(attribute).and_then(crate::schema::number)
    }

    /// Its `id` as references see it.
    pub fn id(&self) -> Option<&str> {
        self.get("id").map(str::trim)
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    /// Names and values, in the order written.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes.iter().map(|attribute| (attribute.name.as_str(), attribute.value.as_str()))
    }

    /// Changes an attribute where it stands, or adds it last. Characters that XML cannot hold become U+FFFD.
    pub fn set(&mut self, attribute: &str, value: impl Display) {
        let mut value = value.to_smolstr();
        if value.contains(is_forbidden) {
            value = writable(&value).into();
        }
        let changed = Attribute { name: attribute.into(), value, span: None };
        match self.attributes.iter_mut().find(|old| old.name == attribute) {
            Some(old) => *old = changed,
            None => self.attributes.push(changed),
        }
    }

    pub fn remove(&mut self, attribute: &str) {
        self.attributes.retain(|old| old.name != attribute);
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn nodes_mut(&mut self) -> &mut Vec<Node> {
        &mut self.nodes
    }

    pub fn push(&mut self, child: Element) {
        self.nodes.push(child.into());
    }

    pub fn children(&self) -> impl Iterator<Item = &Element> {
        self.nodes.iter().filter_map(Node::element)
    }

    pub fn children_mut(&mut self) -> impl Iterator<Item = &mut Element> {
        self.nodes_mut().iter_mut().filter_map(Node::element_mut)
    }

    /// The elements inside, each with its place among the [`Element::nodes`].
    pub fn indexed_children(&self) -> impl Iterator<Item = (usize, &Element)> {
        self.nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.element()?)))
    }

    /// The text directly inside, without any comments in it.
    pub fn text(&self) -> String {
        self.nodes
            .iter()
            .filter_map(|node| if let Node::Text(text) = node { Some(&**text) } else { None })
            .collect()
    }

    /// Replaces the text inside, and keeps any comments. White space alone counts as no text.
    pub fn set_text(&mut self, text: &str) {
        self.nodes.retain(|node| !matches!(node, Node::Text(_) | Node::Gap));
        if !text.trim_ascii().is_empty() {
            self.nodes.push(Node::Text(writable(text).into()));
        }
    }
}

pub(super) fn is_forbidden(character: char) -> bool {
    matches!(character, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}')
}

fn writable(text: &str) -> String {
    text.replace(is_forbidden, "\u{fffd}")
}

impl PartialEq for Element {
    fn eq(&self, other: &Element) -> bool {
        self.name == other.name && self.attributes().eq(other.attributes()) && self.nodes == other.nodes
    }
}

impl Eq for Element {}
