//! Writes a document: UTF-8, one element to a line, two spaces to a level.

use std::{fmt::Write as _, path::Path};

use quick_xml::escape::partial_escape;

use super::{Document, Element, Node};
use crate::{SaveError, save_whole};

impl Document {
    /// The whole file. The same document always gives the same text.
    pub fn to_xml(&self) -> String {
        let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        write_lines(&mut xml, &self.before, 0);
        xml += &self.root.to_xml(0);
        write_lines(&mut xml, &self.after, 0);
        xml
    }

    /// Saves the whole file, or leaves what was there.
    pub fn save(&self, path: &Path) -> Result<(), SaveError> {
        save_whole(path, |file| file.write_all(self.to_xml().as_bytes()))
    }
}

impl Element {
    /// The element as lines of XML, indented by `depth` levels.
    pub fn to_xml(&self, depth: usize) -> String {
        let mut xml = "  ".repeat(depth);
        write_element(&mut xml, self, depth);
        xml + "\n"
    }
}

fn write_lines(xml: &mut String, nodes: &[Node], depth: usize) {
    for node in nodes {
        if *node != Node::Gap {
            xml.extend(std::iter::repeat_n("  ", depth));
            write_node(xml, node, depth);
        }
        xml.push('\n');
    }
}

fn write_node(xml: &mut String, node: &Node, depth: usize) {
    match node {
        Node::Element(element) => write_element(xml, element, depth),
        Node::Text(text) => xml.push_str(&partial_escape(&**text).replace('\r', "&#13;")),
        Node::Comment(comment) => xml.extend(["<!--", comment, "-->"]),
        Node::Instruction(instruction) => xml.extend(["<?", instruction, "?>"]),
        Node::Doctype(doctype) => xml.push_str(doctype),
        Node::Gap => {}
    }
}

fn write_element(xml: &mut String, element: &Element, depth: usize) {
    xml.extend(["<", element.name()]);
    for (name, value) in element.attributes() {
        xml.extend([" ", name, "=\""]);
        for character in partial_escape(value).chars() {
            match character {
                '"' => xml.push_str("&quot;"),
                // Written plainly, these would be read back as spaces.
                '\t' | '\n' | '\r' => _ = write!(xml, "&#{};", u32::from(character)),
                _ => xml.push(character),
            }
        }
        xml.push('"');
    }
    if element.nodes.is_empty() {
        return xml.push_str("/>");
    }
    xml.push('>');
    let is_prose =
        element.children().next().is_none() && element.nodes.iter().any(|node| matches!(node, Node::Text(_)));
    if is_prose {
        element.nodes.iter().for_each(|node| write_node(xml, node, depth));
    } else {
        xml.push('\n');
        write_lines(xml, &element.nodes, depth + 1);
        xml.extend(std::iter::repeat_n("  ", depth));
    }
    xml.extend(["</", element.name(), ">"]);
}
