//! What the elements of Tiled's files have in common.

use std::str::FromStr;

use glam::DVec2;
use roxmltree::{Document, Node, ParsingOptions};

use crate::import::{Cause, quoted};

/// More than a map of the largest size needs, in any encoding but the old one with an element for each tile.
pub const NODES: u32 = 5_000_000;
/// The parser descends by recursion.
const NESTING: usize = 64;
/// The parser compares each attribute of an element with every other.
const ATTRIBUTES: usize = ares_model::limits::ATTRIBUTES;
/// Marks the root of XML that was made from JSON, whose lines are not those of the user's file.
pub const FROM_JSON: &str = "from-json";

/// Parses a file whose root must be `root`.
pub fn parse<'t>(text: &'t str, root: &str) -> Result<Document<'t>, Cause> {
    check_limits(text)?;
    if text.contains("<!ENTITY") {
        return Err("it defines XML entities, which Tiled never writes".into());
    }
    // Old versions of Tiled wrote a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| format!("its XML is cut off or broken: {error}"))?;
    match document.root_element().tag_name().name() {
        name if name == root => Ok(document),
        name => Err(format!("it is not a Tiled {root}: its root is {}", quoted(name))),
    }
}

/// Streams through the text, for the parser takes memory for all of it at the start.
fn check_limits(text: &str) -> Result<(), Cause> {
    use quick_xml::events::Event;
    let (mut reader, mut depth, mut nodes) = (quick_xml::Reader::from_str(text), 0_usize, 0);
    reader.config_mut().allow_dangling_amp = true;
    loop {
        match reader.read_event() {
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Start(tag) | Event::Empty(tag))
                if tag.attributes().with_checks(false).nth(ATTRIBUTES).is_some() =>
            {
                return Err(format!("it is past the limit of {ATTRIBUTES} attributes on one element"));
            }
            Ok(event) => (depth, nodes) = (depth + usize::from(matches!(event, Event::Start(_))), nodes + 1),
        }
        if depth > NESTING {
            return Err(format!("it is past the limit of {NESTING} levels of nesting"));
        }
        if nodes > NODES {
            return Err(format!(
                "it is past the limit of {NODES} XML nodes; in Tiled, store its layers as CSV"
            ));
        }
    }
}

pub fn children<'a, 't>(node: Node<'a, 't>, name: &'static str) -> impl Iterator<Item = Node<'a, 't>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

/// A complaint about an element, with its line or, in JSON, the name of what it is part of.
pub fn fault(node: Node, complaint: impl AsRef<str>) -> Cause {
    let (document, complaint) = (node.document(), complaint.as_ref());
    if !document.root_element().has_attribute(FROM_JSON) {
        return format!("line {}: {complaint}", document.text_pos_at(node.range().start).row);
    }
    let named = |node: Node<'_, '_>| {
        let name = node.attribute("name").filter(|name| !name.is_empty())?;
        Some(format!("in the {} {}: {complaint}", node.tag_name().name(), quoted(name)))
    };
    node.ancestors().find_map(named).unwrap_or_else(|| complaint.to_owned())
}

pub fn optional<T: FromStr>(node: Node, attribute: &str) -> Result<Option<T>, Cause> {
    let parse = |value: &str| {
        value
            .trim()
            .parse()
            .map_err(|_| fault(node, format!("{} is not a valid `{attribute}`", quoted(value))))
    };
    node.attribute(attribute).map(parse).transpose()
}

pub fn required<T: FromStr>(node: Node, attribute: &str) -> Result<T, Cause> {
    let missing = || fault(node, format!("the {} has no `{attribute}`", node.tag_name().name()));
    optional(node, attribute)?.ok_or_else(missing)
}

/// A length, a place or an angle.
pub fn measure(node: Node, attribute: &str) -> Result<Option<f64>, Cause> {
    match optional::<f64>(node, attribute)? {
        Some(value) if !value.is_finite() => Err(fault(node, format!("`{attribute}` is {value}"))),
        value => Ok(value),
    }
}

/// Two measures, of which one that is not given is 0.
pub fn pair(node: Node, x: &str, y: &str) -> Result<DVec2, Cause> {
    Ok(DVec2::new(measure(node, x)?.unwrap_or(0.0), measure(node, y)?.unwrap_or(0.0)))
}

/// A width and a height, if both are given and more than 0.
pub fn size(node: Node, width: &str, height: &str) -> Result<Option<DVec2>, Cause> {
    Ok(Some(pair(node, width, height)?).filter(|size| size.min_element() > 0.0))
}

pub fn flag(node: Node, attribute: &str) -> Result<Option<bool>, Cause> {
    match node.attribute(attribute).map(str::trim) {
        Some("0") => Ok(Some(false)),
        Some("1") => Ok(Some(true)),
        _ => optional(node, attribute),
    }
}

/// What one of some words stands for, if the attribute is there.
pub fn choice<T: Copy>(node: Node, attribute: &str, choices: &[(&str, T)]) -> Result<Option<T>, Cause> {
    let Some(word) = node.attribute(attribute) else { return Ok(None) };
    match choices.iter().find(|(name, _)| *name == word.trim()) {
        Some(&(_, choice)) => Ok(Some(choice)),
        None => {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            Err(fault(node, format!("the {attribute} {} is none of {}", quoted(word), names.join(", "))))
        }
    }
}

/// Whether a layer or an object is drawn, if it says.
pub fn is_visible(node: Node) -> Result<Option<bool>, Cause> {
    if measure(node, "opacity")? == Some(0.0) { Ok(Some(false)) } else { flag(node, "visible") }
}
