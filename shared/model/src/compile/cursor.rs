use smol_str::SmolStr;

use crate::{
    Bearing, Element, Label, NodePath, Problem, Severity, Side, Tile,
    problem::brief,
    schema::{self, ElementSpec},
};

/// An element that stands where the grammar allows it, with its rules and the way to it.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub element: &'a Element,
    pub spec: &'static ElementSpec,
    parent: Option<(&'a Cursor<'a>, usize)>,
}

impl<'a> Cursor<'a> {
    pub fn root(element: &'a Element) -> Cursor<'a> {
        Cursor { element, spec: &schema::ROOT, parent: None }
    }

    /// An element whose place in the file does not matter.
    pub fn detached(element: &'a Element, spec: &'static ElementSpec) -> Cursor<'a> {
        Cursor { element, spec, parent: None }
    }

    /// The children that may stand here.
    pub fn children(&'a self) -> impl Iterator<Item = Cursor<'a>> {
        self.element.indexed_children().filter_map(move |(index, element)| {
            Some(Cursor { element, spec: self.spec.child(element.name())?, parent: Some((self, index)) })
        })
    }

    pub fn children_named(&'a self, name: &'a str) -> impl Iterator<Item = Cursor<'a>> {
        self.children().filter(move |child| child.spec.name == name)
    }

    pub fn child(&'a self, name: &'a str) -> Option<Cursor<'a>> {
        self.children_named(name).next()
    }

    pub fn path(&self) -> NodePath {
        self.parent.map_or_else(NodePath::default, |(parent, index)| parent.path().child(index))
    }

    /// The attribute if it is stated and valid, or else its default.
    pub fn value(&self, name: &str) -> Option<&'a str> {
        let spec = self.spec.attribute(name)?;
        self.element
            .get(name)
            .filter(|text| spec.kind.check(text).is_ok())
            .map(str::trim_ascii)
            .or(spec.default)
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        schema::number(self.value(name)?)
    }

    pub fn flag(&self, name: &str) -> bool {
        self.value(name) == Some("true")
    }

    pub fn tile(&self) -> Option<Tile> {
        Some(Tile::new(self.number("x")? as i32, self.number("y")? as i32))
    }

    pub fn facing(&self) -> Bearing {
        Bearing::new(self.number("facing").unwrap_or_default().round() as i32)
    }

    pub fn id(&self) -> SmolStr {
        self.element.id().unwrap_or_default().into()
    }

    pub fn name(&self) -> Option<SmolStr> {
        self.element.get("name").filter(|name| !name.trim().is_empty()).map(SmolStr::from)
    }

    /// How a message names the element.
    pub fn title(&self) -> String {
        match (self.element.id(), self.value("side").filter(|_| self.spec.name == "army")) {
            (_, Some(side)) => format!("the {side} army"),
            (Some(id), _) if !id.is_empty() => format!("{} `{}`", self.spec.name, brief(id)),
            _ => format!("<{}>", self.spec.name),
        }
    }

    /// How a message about a mission names it: as its author sees it in an editor.
    pub fn subject(&self) -> String {
        let part_of = |noun| {
            format!("{noun} of {}", self.parent.map(|(parent, _)| parent.subject()).unwrap_or_default())
        };
        match (self.spec.name, self.name(), self.element.id()) {
            ("when", ..) => part_of("a condition"),
            ("then", ..) => part_of("an effect"),
            ("order", ..) => part_of("an order"),
            ("expect", ..) => "an expectation".to_owned(),
            (kind, Some(name), _) => format!("the {kind} \"{}\"", brief(&name)),
            ("objective", None, None) => "an objective".to_owned(),
            _ => format!("the {}", self.title()),
        }
    }

    pub fn side(&self, name: &str) -> Option<Side> {
        self.value(name).and_then(Side::from_word)
    }

    pub fn label(&self) -> Label {
        Label { id: self.id(), name: self.name() }
    }

    /// A text attribute, unless it is blank.
    pub fn text(&self, name: &str) -> Option<SmolStr> {
        self.element.get(name).map(str::trim).filter(|text| !text.is_empty()).map(SmolStr::from)
    }

    /// The text of a child, without the line breaks and indentation of its XML, but with an empty line between paragraphs.
    pub fn prose(&self, name: &str) -> String {
        let text = self.child(name).map(|child| child.element.text()).unwrap_or_default();
        let lines: Vec<&str> = text.lines().map(str::trim_ascii).collect();
        let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        let flow = |lines: &[&str]| {
            lines.iter().flat_map(|line| line.split_ascii_whitespace()).collect::<Vec<_>>().join(" ")
        };
        paragraphs.map(flow).collect::<Vec<_>>().join("\n\n")
    }

    pub fn error(&self, message: impl Into<String>, help: impl Into<String>) -> Problem {
        let mut problem = Problem::error(message, help).spanning(self.element.span);
        problem.path = self.path();
        problem
    }

    /// An error that points at one attribute, or at the element if the attribute was never in the file.
    pub fn error_in(&self, attribute: &str, message: impl Into<String>, help: impl Into<String>) -> Problem {
        let span = self.element.attribute(attribute).and_then(|attribute| attribute.span);
        self.error(message, help).spanning(span.or(self.element.span))
    }

    pub fn warning(&self, message: impl Into<String>, help: impl Into<String>) -> Problem {
        let mut problem = self.error(message, help);
        problem.severity = Severity::Warning;
        problem
    }
}
