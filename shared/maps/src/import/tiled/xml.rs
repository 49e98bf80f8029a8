//! What the elements of Tiled's files have in common.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use crate::import::{Cause, quoted};

/// More than a map of the largest size needs, in any encoding but the old one with an element for each tile.
const NODES: u32 = 5_000_000;
/// The parser descends by recursion.
const NESTING: usize = 64;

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

/// A complaint about an element, with its line.
pub fn fault(node: Node, complaint: impl AsRef<str>) -> Cause {
    format!("line {}: {}", node.document().text_pos_at(node.range().start).row, complaint.as_ref())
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
    let missing = || fault(node, format!("<{}> has no `{attribute}`", node.tag_name().name()));
    optional(node, attribute)?.ok_or_else(missing)
}

/// What its author has called an element, most telling first: the property `terrain` or `obstacle`, its class,
/// and the names of its properties that are true.
pub fn labels(node: Node) -> Vec<String> {
    let properties = children(node, "properties").flat_map(|list| children(list, "property"));
    let properties: Vec<_> =
        properties.filter_map(|it| it.attribute("name").zip(it.attribute("value"))).collect();
    let is_stated = |name: &str| ["terrain", "obstacle"].iter().any(|known| name.eq_ignore_ascii_case(known));
    let stated = properties.iter().filter(|(name, _)| is_stated(name)).map(|&(_, value)| value);
    let flags = properties.iter().filter(|(_, value)| *value == "true").map(|&(name, _)| name);
    // Tiled has spelled the class both ways.
    let class = node.attribute("class").or(node.attribute("type"));
    stated.chain(class).chain(flags).map(str::to_owned).collect()
}
