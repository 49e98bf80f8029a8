//! Streams the parts of a dump: the children of its root, and each message in place of `<messages>`.

use std::{
    fmt::Display,
    io::{self, BufReader, Read, Take},
    path::{Path, PathBuf},
};

use ares_model::{Document, Element, limits};
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::{
    XmlVersion,
    events::{BytesStart, Event},
};

use super::{DUMP_VERSION, DumpError, brief, checksum::Checksum};

/// Bytes in a whole dump.
pub(super) const DUMP_BYTES: u64 = 8 << 30;
/// Bytes in one part.
pub(super) const PART_BYTES: u64 = limits::FILE_BYTES;
/// Elements and attributes in one part, unless it is a scenario, which has the limits of a game file.
pub(super) const PART_VALUES: usize = 3_000_000;

pub(super) enum Part {
    Scenario(Document),
    State(Element),
}

impl Part {
    pub fn element(&self) -> &Element {
        match self {
            Part::Scenario(document) => document.root(),
            Part::State(element) => element,
        }
    }
}

pub(super) struct Parts<'a> {
    pub path: PathBuf,
    /// Its limit is renewed for each part.
    reader: quick_xml::Reader<Take<BufReader<Box<dyn Read + 'a>>>>,
    /// The line that has been reached, and the one on which the last part began.
    line: usize,
    part_line: usize,
    /// The root's attributes.
    pub root: Element,
    checksum: Checksum,
    written_checksum: Option<String>,
    /// The encoding that it declares, if that is not known. It is then read as UTF-8.
    unknown_encoding: Option<String>,
}

impl<'a> Parts<'a> {
    pub fn open(path: &Path) -> Result<Parts<'a>, DumpError> {
        let unreadable = |cause| DumpError::io(path, cause);
        let (file, length) = ares_model::disk::open(path).map_err(unreadable)?;
        if length > DUMP_BYTES {
            return Err(too_large(path));
        }
        Parts::new(path, file)
    }

    /// Reads as far as the root's start tag.
    pub fn new(path: &Path, mut input: impl Read + 'a) -> Result<Parts<'a>, DumpError> {
        const DECLARATION_BYTES: u64 = 1024;
        let mut head = Vec::new();
        (input.by_ref().take(DECLARATION_BYTES).read_to_end(&mut head))
            .map_err(|cause| DumpError::io(path, cause))?;
        let text = DecodeReaderBytesBuilder::new()
            .encoding(xmldecl::parse(&head))
            .bom_override(true)
            .strip_bom(true)
            .build(io::Cursor::new(head).chain(input));
        let text: Box<dyn Read> = Box::new(text);
        let root = Element::new("");
        let mut parts = Parts {
            path: path.to_owned(),
            reader: quick_xml::Reader::from_reader(BufReader::with_capacity(1 << 16, text).take(PART_BYTES)),
            line: 1,
            part_line: 1,
            checksum: Checksum::starting_with(&root),
            written_checksum: None,
            unknown_encoding: None,
            root,
        };
        parts.root = parts.read_root()?;
        parts.checksum = Checksum::starting_with(&parts.root);
        match parts.root.get("version").and_then(|version| version.parse().ok()) {
            Some(version) if version > DUMP_VERSION.into() => {
                Err(DumpError::Newer { path: parts.path, version })
            }
            Some(1..) => Ok(parts),
            _ => Err(parts.damaged("its `version` is missing or is no version")),
        }
    }

    fn read_root(&mut self) -> Result<Element, DumpError> {
        let mut buffer = Vec::new();
        loop {
            match self.event(&mut buffer) {
                Ok(Event::Start(tag) | Event::Empty(tag)) if tag.name().0 == "ares-dump" => {
                    return self.element(&tag);
                }
                Ok(Event::Decl(declaration)) => {
                    let name = declaration.encoding().and_then(Result::ok);
                    let is_known = xmldecl::parse(format!("<?{}?>", &*declaration).as_bytes()).is_some();
                    if !is_known {
                        self.unknown_encoding = name.map(|name| brief(&name));
                    }
                }
                Ok(Event::Comment(_) | Event::PI(_) | Event::DocType(_)) => {}
                Ok(Event::Text(text)) if text.trim().is_empty() => {}
                Err(error @ DumpError::Io { .. }) => return Err(error),
                _ => return Err(DumpError::NotADump { path: self.path.clone() }),
            }
        }
    }

    /// The next part; none once the root is closed, after which this must not be called again.
    pub fn next(&mut self) -> Result<Option<Part>, DumpError> {
        if self.reader.buffer_position() > DUMP_BYTES {
            return Err(too_large(&self.path));
        }
        self.reader.get_mut().set_limit(PART_BYTES);
        let mut buffer = Vec::new();
        let part = loop {
            self.part_line = self.line;
            match self.event(&mut buffer)? {
                Event::Start(tag) | Event::Empty(tag) if tag.name().0 == "messages" => {}
                Event::Start(tag) | Event::Empty(tag) if tag.name().0 == "checksum" => {
                    self.written_checksum = self.element(&tag)?.get("value").map(str::to_owned);
                }
                Event::Start(tag) if tag.name().0 == "ares" => {
                    break Part::Scenario(self.read_scenario(tag)?);
                }
                Event::Start(tag) => break Part::State(self.read_state(&tag)?),
                Event::Empty(tag) => break Part::State(self.element(&tag)?),
                Event::End(tag) if tag.name().0 == "ares-dump" => return Ok(None),
                event => self.refuse_words(&event)?,
            }
        };
        self.checksum.add(part.element());
        Ok(Some(part))
    }

    /// Once all has been read, whether it is what was written.
    pub fn verify(&self) -> Result<(), DumpError> {
        let checksum = self.checksum.value();
        if self.written_checksum.as_ref() == Some(&checksum) {
            return Ok(());
        }
        Err(DumpError::Altered { path: self.path.clone(), checksum })
    }

    /// The error for a fault in the last part.
    pub fn damaged(&self, detail: impl Display) -> DumpError {
        DumpError::Damaged { path: self.path.clone(), line: self.part_line, detail: detail.to_string() }
    }

    fn broken(&mut self, detail: impl Display) -> DumpError {
        self.part_line = self.line;
        self.damaged(detail)
    }

    fn past(&self, limit: usize, what: &str) -> DumpError {
        DumpError::TooLarge { path: self.path.clone(), limit: format!("{limit} {what} (line {})", self.line) }
    }

    fn event<'b>(&mut self, buffer: &'b mut Vec<u8>) -> Result<Event<'b>, DumpError> {
        buffer.clear();
        match self.reader.read_event_into(buffer) {
            _ if self.reader.get_ref().limit() == 0 => {
                Err(self.past(PART_BYTES as usize >> 20, "MB for one part of a dump"))
            }
            Ok(Event::Eof) | Err(quick_xml::Error::Syntax(_)) => {
                Err(self.broken("it ends too soon, or a tag is cut off"))
            }
            Ok(event) => {
                self.line += event.bytes().filter(|&byte| byte == b'\n').count();
                Ok(event)
            }
            Err(quick_xml::Error::Io(cause)) => {
                Err(DumpError::io(&self.path, io::Error::new(cause.kind(), cause)))
            }
            Err(quick_xml::Error::Encoding(_)) if let Some(name) = &self.unknown_encoding => {
                let detail = format!("its encoding `{name}` is not known; save it as UTF-8");
                Err(self.broken(detail))
            }
            Err(error) => Err(self.broken(format!("the XML is broken: {}", brief(&error.to_string())))),
        }
    }

    fn refuse_words(&mut self, event: &Event) -> Result<(), DumpError> {
        match event {
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) if !event.trim_ascii().is_empty() => {
                Err(self.broken(format!("`{}` stands outside any tag", brief(event.trim_ascii()))))
            }
            _ => Ok(()),
        }
    }

    fn element(&mut self, tag: &BytesStart) -> Result<Element, DumpError> {
        let mut element = Element::new(tag.name().0);
        for (count, attribute) in tag.attributes().with_checks(false).enumerate() {
            if count == limits::ATTRIBUTES {
                return Err(self.past(limits::ATTRIBUTES, "attributes on an element"));
            }
            let read = attribute.map_err(quick_xml::Error::from).and_then(|attribute| {
                Ok((attribute.key.0, attribute.normalized_value(XmlVersion::Implicit1_0)?))
            });
            let (name, value) =
                read.map_err(|_| self.broken(format!("<{}> has a broken attribute", brief(tag.name().0))))?;
            element.set(name, value);
        }
        Ok(element)
    }

    fn read_state(&mut self, start: &BytesStart) -> Result<Element, DumpError> {
        let (mut element, mut ancestors) = (self.element(start)?, Vec::new());
        let (mut buffer, mut values) = (Vec::new(), 0);
        loop {
            match self.event(&mut buffer)? {
                ref event @ (Event::Start(ref tag) | Event::Empty(ref tag)) => {
                    let child = self.element(tag)?;
                    values += 1 + child.attributes().count();
                    if values > PART_VALUES {
                        return Err(self.past(PART_VALUES, "elements and attributes in one part of a dump"));
                    }
                    if ancestors.len() + 2 >= limits::NESTING {
                        return Err(self.past(limits::NESTING, "levels of nesting"));
                    }
                    match event {
                        Event::Start(_) => ancestors.push(std::mem::replace(&mut element, child)),
                        _ => element.push(child),
                    }
                }
                Event::End(_) => {
                    let Some(parent) = ancestors.pop() else { return Ok(element) };
                    let child = std::mem::replace(&mut element, parent);
                    element.push(child);
                }
                event => self.refuse_words(&event)?,
            }
        }
    }

    /// Cuts out the game file, and leaves it to the reader of those.
    fn read_scenario(&mut self, start: BytesStart) -> Result<Document, DumpError> {
        // Empty lines in place of what came before, so that its messages point into the dump.
        let mut copy = quick_xml::Writer::new(vec![b'\n'; (self.part_line - 1).min(1 << 24)]);
        let (mut buffer, mut depth) = (Vec::new(), 1);
        let mut write = |event: Event| copy.write_event(event).expect("memory can be written to");
        write(Event::Start(start));
        while depth > 0 {
            let event = self.event(&mut buffer)?;
            depth += usize::from(matches!(event, Event::Start(_)));
            depth -= usize::from(matches!(event, Event::End(_)));
            if depth > limits::NESTING {
                return Err(self.past(limits::NESTING, "levels of nesting"));
            }
            write(event);
        }
        Document::parse(&self.path.display().to_string(), &copy.into_inner())
            .map_err(|error| self.damaged(format!("its scenario cannot be read\n{error}")))
    }
}

fn too_large(path: &Path) -> DumpError {
    DumpError::TooLarge { path: path.to_owned(), limit: format!("{} GB for a dump", DUMP_BYTES >> 30) }
}
