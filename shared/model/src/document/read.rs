//! Reads any well-formed `ares` XML into a document. What it says is checked later.

use std::{
    fs::File,
    io::{self, Read},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use quick_xml::events::Event;

use super::{Attribute, Document, Element, Node, Source};
use crate::{Position, Problem, Problems, Rank, limits};

/// Why a file gave no document at all.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    #[error("cannot read {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{name} is larger than the limit of {} MB for a game file", limits::FILE_BYTES >> 20)]
    TooLarge { name: String },
    /// It is not XML, not a game file, or past a limit.
    #[error(transparent)]
    Malformed(#[from] Problems),
}

impl Document {
    pub fn open(path: &Path) -> Result<Document, ReadError> {
        let name = path.display().to_string();
        let unreadable = |cause| ReadError::Io { path: path.to_owned(), cause };
        let file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        if length > limits::FILE_BYTES {
            return Err(ReadError::TooLarge { name });
        }
        Document::read(path, file)
    }

    /// Reads what has no length to ask for, such as a pipe. Messages call it `path`.
    pub fn read(path: &Path, input: impl Read) -> Result<Document, ReadError> {
        let mut bytes = Vec::new();
        (input.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|cause| ReadError::Io { path: path.to_owned(), cause })?;
        Document::parse(&path.display().to_string(), &bytes)
    }

    /// Reads a file's bytes in the encoding that they declare. Messages call the file `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Document, ReadError> {
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(ReadError::TooLarge { name: name.to_owned() });
        }
        let (text, encoding, damaged) = xmldecl::parse(bytes).unwrap_or(encoding_rs::UTF_8).decode(bytes);
        let source = Arc::new(Source::new(name, with_line_feeds(&text)));
        let read = || {
            check_kind(&source.text)?;
            if damaged {
                let at = source.text.find('\u{fffd}').unwrap_or(0);
                let message = format!("this is not {} text", encoding.name());
                let help = "save the file as UTF-8, or name its encoding in the first line, \
                            such as <?xml version=\"1.0\" encoding=\"windows-1252\"?>";
                return Err(fault(at..at + 3, message, help));
            }
            check_limits(&source.text)?;
            build(&source)
        };
        read().map_err(|problem| Problems::new(vec![*problem], Some(&source)).into())
    }
}

/// Line ends as XML reads them, in one copy, for the text may fill much of the memory.
fn with_line_feeds(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for (number, part) in text.split('\r').enumerate() {
        if number > 0 && !part.starts_with('\n') {
            plain.push('\n');
        }
        plain.push_str(part);
    }
    plain
}

type Fault = Box<Problem>;

fn fault(range: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Fault {
    Box::new(Problem::error(message, help).spanning(Some(range.into())))
}

const HOW_IT_STARTS: &str = "a game file is XML that starts with <ares version=\"1\">";

fn check_kind(text: &str) -> Result<(), Fault> {
    match text.trim_start().chars().next() {
        None => Err(fault(0..0, "the file is empty", HOW_IT_STARTS)),
        Some('<') => Ok(()),
        Some(_) => Err(fault(
            0..1,
            "this is not a game file: it is not XML",
            format!("{HOW_IT_STARTS}; `ares-player import` reads maps"),
        )),
    }
}

/// Streams through the text, so that nothing is built for a file that is past a limit.
fn check_limits(text: &str) -> Result<(), Fault> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_dangling_amp = true;
    let (mut depth, mut nodes, mut units) = (0_usize, 0, 0);
    loop {
        let at = reader.buffer_position() as usize;
        let past = |what: &str, limit: usize, help: &str| {
            Err(fault(at..at + 1, format!("the file is past the limit of {limit} {what}"), help))
        };
        // Faults of syntax are left to the full parser, which stops at them too and describes them better.
        let Ok(event) = reader.read_event() else { return Ok(()) };
        match &event {
            Event::Eof => return Ok(()),
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Start(tag) | Event::Empty(tag) => {
                if depth == limits::NESTING {
                    return past(
                        "levels of nesting",
                        limits::NESTING,
                        "look for elements that are never closed",
                    );
                }
                if tag.len() > limits::ATTRIBUTES
                    && tag.attributes().with_checks(false).count() > limits::ATTRIBUTES
                {
                    return past(
                        "attributes on an element",
                        limits::ATTRIBUTES,
                        "remove the unknown attributes",
                    );
                }
                depth += usize::from(matches!(event, Event::Start(_)));
                units += usize::from(Rank::from_word(tag.name().as_ref()).is_some());
                nodes += 1;
            }
            Event::Comment(_) | Event::PI(_) => nodes += 1,
            _ => {}
        }
        if units > limits::UNITS {
            return past(
                "units",
                limits::UNITS,
                "use fewer units, or split the scenarios among several files",
            );
        }
        if nodes > limits::NODES {
            return past("elements and comments", limits::NODES, "split the scenarios among several files");
        }
    }
}

fn build(source: &Arc<Source>) -> Result<Document, Fault> {
    let xml = roxmltree::Document::parse(&source.text).map_err(|error| syntax_fault(source, &error))?;
    let root = element(xml.root_element(), &source.text);
    if root.name() != "ares" {
        let at = xml.root_element().range().start;
        let message = format!("this is not a game file: its root is <{}>", root.name());
        let help = match root.name() {
            "ares-dump" => {
                "this is a dump, which the Player's window, `run` and `shot` go on from; the <ares> element inside it is its game file"
            }
            _ => HOW_IT_STARTS,
        };
        return Err(fault(at..at + 1 + root.name().len(), message, help));
    }
    let remarks = |siblings: &mut dyn Iterator<Item = roxmltree::Node>| siblings.filter_map(remark).collect();
    Ok(Document {
        before: remarks(&mut xml.root().children().take_while(|node| !node.is_element())),
        root: Arc::new(root),
        after: remarks(&mut xml.root_element().next_siblings()),
        source: Some(source.clone()),
    })
}

fn syntax_fault(source: &Source, error: &roxmltree::Error) -> Fault {
    use roxmltree::Error::*;
    let position = Position { line: error.pos().row as usize, column: error.pos().col as usize };
    let at = match error {
        DtdDetected => source.text.find("<!DOCTYPE").unwrap_or(0),
        _ => source.offset(position),
    };
    let end = source.text.trim_end().len();
    let is_in_the_last_tag = !source.text[at..].contains('>') && !source.text.contains("</ares>");
    let is_cut_off =
        matches!(error, UnexpectedEndOfStream | UnclosedRootNode | NoRootNode) || is_in_the_last_tag;
    let help = match error {
        _ if is_cut_off => {
            let help = "it seems to be cut off: close every element that is open, ending with </ares>";
            return fault(end.saturating_sub(1)..end, "the file ends too soon", help);
        }
        DtdDetected => "remove the <!DOCTYPE> line",
        UnexpectedDeclaration(_) => "nothing may stand before <?xml, not even an empty line",
        UnexpectedCloseTag(..) => {
            "close each element before the one around it; one with nothing inside ends in />"
        }
        MalformedEntityReference(_) | UnknownEntityReference(..) => "write & as &amp;",
        InvalidAttributeValue(_) => "close each value with a quote, and write < as &lt;",
        DuplicatedAttribute(..) => "remove one of the two",
        InvalidComment(_) => "a comment cannot hold --",
        _ => "write tags as <name attribute=\"value\"/> with straight quotes, and nothing after </ares>",
    };
    let detail = match error {
        UnexpectedCloseTag(open, closed, _) => format!("</{closed}> comes while <{open}> is still open"),
        InvalidChar(_, byte, _) | InvalidChar2(_, byte, _) if !byte.is_ascii() => {
            format!("{:?} cannot stand here", source.text[at..].chars().next().unwrap_or_default())
        }
        _ => error.to_string().replace(&format!(" at {}", error.pos()), ""),
    };
    fault(at..at + 1, format!("the XML is broken: {detail}"), help)
}

fn remark(node: roxmltree::Node) -> Option<Node> {
    match node.pi() {
        Some(roxmltree::PI { target, value: Some(value) }) => {
            Some(Node::Instruction(format!("{target} {value}").into()))
        }
        Some(instruction) => Some(Node::Instruction(instruction.target.into())),
        None => node.text().filter(|_| node.is_comment()).map(|comment| Node::Comment(comment.into())),
    }
}

fn element(node: roxmltree::Node, text: &str) -> Element {
    let tag = &text[node.range().start + 1..];
    let name =
        tag.split(|c: char| c.is_ascii_whitespace() || c == '/' || c == '>').next().unwrap_or_default();
    Element {
        name: name.into(),
        attributes: attributes(node, text),
        nodes: contents(node, text),
        span: Some(node.range().into()),
    }
}

fn attributes(node: roxmltree::Node, text: &str) -> Vec<Attribute> {
    let mut attributes: Vec<Attribute> = (node.attributes())
        .map(|attribute| Attribute {
            name: text[attribute.range()].split('=').next().unwrap_or_default().trim_end().into(),
            value: attribute.value().into(),
            span: Some(attribute.range().into()),
        })
        .collect();
    // The parser keeps namespace declarations apart, but to an author they are attributes like any other.
    let is_inherited =
        |namespace| node.parent().is_some_and(|parent| parent.namespaces().any(|other| other == namespace));
    for namespace in node.namespaces().filter(|&namespace| !is_inherited(namespace)) {
        let name = namespace.name().map_or("xmlns".to_owned(), |prefix| format!("xmlns:{prefix}"));
        let at = node.range().start + text[node.range()].find(&name).unwrap_or(0);
        let place =
            attributes.partition_point(|other| other.span.is_some_and(|span| span.range().start < at));
        let span = Some((at..at + name.len()).into());
        attributes.insert(place, Attribute { name: name.into(), value: namespace.uri().into(), span });
    }
    attributes
}

fn contents(node: roxmltree::Node, text: &str) -> Vec<Node> {
    let has_words =
        |child: roxmltree::Node| child.is_text() && !child.text().unwrap_or_default().trim_ascii().is_empty();
    let is_prose = !node.children().any(|child| child.is_element()) && node.children().any(has_words);
    let content = |child: roxmltree::Node| {
        let words = child.text().filter(|_| child.is_text());
        let is_between = child.prev_sibling().is_some() && child.next_sibling().is_some();
        match words {
            None if child.is_element() => Some(element(child, text).into()),
            None => remark(child),
            Some("") => None,
            Some(words) if is_prose => Some(Node::Text(words.into())),
            Some(words) if has_words(child) => Some(Node::Text(words.trim_ascii().into())),
            Some(space) => (is_between && space.matches('\n').count() > 1).then_some(Node::Gap),
        }
    };
    node.children().filter_map(content).collect()
}
