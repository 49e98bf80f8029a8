//! Builds a document from XML in one pass. The tokenizer is lenient, so the rest of XML's rules are checked here.

use std::{borrow::Cow, ops::Range};

use quick_xml::{
    XmlVersion,
    escape::unescape,
    events::{BytesStart, Event, attributes::AttrError},
};

use super::{
    Attribute, Document, Element, Node,
    element::is_forbidden,
    fault::{self, Fault, HOW_TAGS_GO, HOW_VALUES_GO},
    tally::Tally,
};
use crate::problem::brief;

/// Something inside an element that is still open. What white space means is known only when that ends.
enum Piece<'t> {
    Text(Cow<'t, str>),
    Node(Node),
}

struct Builder<'t> {
    text: &'t str,
    /// Each open element, with where it starts in the text and where its contents start in `pieces`.
    open: Vec<(Element, usize, usize)>,
    pieces: Vec<Piece<'t>>,
    /// Room to gather a tag's attributes, so that each element takes no more than it needs.
    attributes: Vec<Attribute>,
    has_root: bool,
}

pub(super) fn document(text: &str) -> Result<Document, Fault> {
    if let Some(at) = find_forbidden(text) {
        return Err(fault::stray_character(text, at, "remove it, for XML has no way to write it"));
    }
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().check_comments = true;
    let mut builder =
        Builder { text, open: Vec::new(), pieces: Vec::new(), attributes: Vec::new(), has_root: false };
    let mut tally = Tally::default();
    loop {
        let at = reader.buffer_position() as usize;
        match reader.read_event().map_err(|error| fault::of_reader(text, at, &error))? {
            Event::Eof => return builder.finish(),
            event => {
                tally.count(&event, at)?;
                builder.add(event, at..reader.buffer_position() as usize)?;
            }
        }
    }
}

fn find_forbidden(text: &str) -> Option<usize> {
    // This has no early exit, so it takes many bytes at a time. 0xef starts the forbidden characters past ASCII.
    let is_suspect = |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\t') | (byte == 0xef);
    text.bytes().fold(false, |any, byte| any | is_suspect(byte)).then(|| text.find(is_forbidden))?
}

impl<'t> Builder<'t> {
    fn add(&mut self, event: Event<'t>, range: Range<usize>) -> Result<(), Fault> {
        let at = range.start;
        match event {
            Event::Start(tag) => self.start(&tag, at)?,
            Event::End(_) => self.end(range.end),
            Event::Empty(tag) => {
                self.start(&tag, at)?;
                self.end(range.end);
            }
            Event::Text(text) => match text.contains('>').then(|| text.find("]]>")).flatten() {
                Some(offset) => {
                    return Err(fault::stray_character(self.text, at + offset + 2, "write > as &gt;"));
                }
                None => self.add_text(text.into_inner(), at)?,
            },
            Event::CData(text) => self.add_text(text.into_inner(), at)?,
            Event::GeneralRef(_) => {
                let character = unescape(&self.text[range]).ok().filter(|text| !text.contains(is_forbidden));
                self.add_text(character.ok_or_else(|| fault::bad_reference(at))?, at)?;
            }
            Event::Comment(comment) => self.pieces.push(Piece::Node(Node::Comment((*comment).into()))),
            Event::PI(instruction) => {
                self.check_name(instruction.target(), at + 2)?;
                if instruction.target().eq_ignore_ascii_case("xml") {
                    return Err(fault::stray_character(self.text, at + 2, "write <?xml in small letters"));
                }
                self.pieces.push(Piece::Node(Node::Instruction((*instruction).into())));
            }
            Event::Decl(_) if at > 0 => {
                let help = "nothing may stand before <?xml, not even an empty line";
                return Err(fault::broken(at, "this declaration is not at the start", help));
            }
            Event::DocType(_) => self.add_doctype(range)?,
            Event::Decl(_) | Event::Eof => {}
        }
        Ok(())
    }

    /// It is kept and not read, so one that would add to what the file says is refused.
    fn add_doctype(&mut self, range: Range<usize>) -> Result<(), Fault> {
        let (at, doctype) = (range.start, &self.text[range]);
        if self.has_root || self.pieces.iter().any(|piece| matches!(piece, Piece::Node(Node::Doctype(_)))) {
            return Err(fault::broken(at, "a DOCTYPE cannot stand here", "write one at most, before <ares>"));
        }
        for (offset, _) in doctype.match_indices("<!") {
            let declaration = doctype[offset + 2..].split(['<', '>']).next().unwrap_or_default();
            let what = if declaration.starts_with("ENTITY") {
                "an entity"
            } else if declaration.starts_with("ATTLIST") && declaration.contains(['"', '\'']) {
                "a default value"
            } else {
                continue;
            };
            let message = format!("the DOCTYPE declares {what}, which ARES does not fill in");
            let help = "write it out in full and remove the DOCTYPE: `xmllint --noent --dtdattr --dropdtd FILE` does both";
            return Err(fault::new(at + offset..at + offset + 2, message, help));
        }
        self.pieces.push(Piece::Node(Node::Doctype(doctype.into())));
        Ok(())
    }

    fn add_text(&mut self, text: Cow<'t, str>, at: usize) -> Result<(), Fault> {
        let own = self.open.last().map(|&(.., first)| &mut self.pieces[first..]);
        match own {
            Some([.., Piece::Text(earlier)]) => earlier.to_mut().push_str(&text),
            Some(_) => self.pieces.push(Piece::Text(text)),
            None if text.trim_ascii().is_empty() => {}
            None => return Err(self.outside_the_root(at + text.len() - text.trim_ascii_start().len())),
        }
        Ok(())
    }

    fn outside_the_root(&self, at: usize) -> Fault {
        fault::stray_character(self.text, at, "write only comments before <ares>, and nothing after </ares>")
    }

    fn start(&mut self, tag: &BytesStart, at: usize) -> Result<(), Fault> {
        if self.open.is_empty() && std::mem::replace(&mut self.has_root, true) {
            return Err(self.outside_the_root(at));
        }
        self.check_name(tag.name().0, at + 1)?;
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| self.broken_attribute(tag, at + 1, &error))?;
            let attribute = self.attribute(&attribute)?;
            self.attributes.push(attribute);
        }
        let element =
            Element { attributes: self.attributes.drain(..).collect(), ..Element::new(tag.name().0) };
        self.open.push((element, at, self.pieces.len()));
        Ok(())
    }

    fn attribute(&self, written: &quick_xml::events::attributes::Attribute) -> Result<Attribute, Fault> {
        // The reader borrows from the text.
        let place = |part: &str| part.as_ptr() as usize - self.text.as_ptr() as usize;
        let (name, at, value_at) = (written.key.0, place(written.key.0), place(&written.value));
        self.check_name(name, at)?;
        if !self.text.as_bytes()[at - 1].is_ascii_whitespace() {
            return Err(fault::stray_character(self.text, at, "put a space between attributes"));
        }
        if self.attributes.iter().any(|earlier| earlier.name == name) {
            return Err(fault::broken(
                at,
                &format!("`{}` is stated twice", brief(name)),
                "remove one of the two",
            ));
        }
        let value = if written.value.bytes().any(|byte| matches!(byte, b'<' | b'&' | b'\n' | b'\t')) {
            if let Some(offset) = written.value.find('<') {
                return Err(fault::stray_character(self.text, value_at + offset, HOW_VALUES_GO));
            }
            let value = written.normalized_value(XmlVersion::Implicit1_0).ok();
            (value.filter(|value| !value.contains(is_forbidden)))
                .ok_or_else(|| fault::bad_reference(value_at + written.value.find('&').unwrap_or(0)))?
        } else {
            Cow::Borrowed(&*written.value)
        };
        let span = Some((at..value_at + written.value.len() + 1).into());
        Ok(Attribute { name: name.into(), value: (*value).into(), span })
    }

    fn broken_attribute(&self, tag: &BytesStart, at: usize, error: &AttrError) -> Fault {
        use AttrError::*;
        let (ExpectedName(offset)
        | ExpectedEq(offset)
        | ExpectedValue(offset)
        | UnquotedValue(offset)
        | ExpectedQuote(offset, _)
        | Duplicated(offset, _)) = *error;
        match tag.find('<').filter(|&next_tag| next_tag <= offset) {
            Some(next_tag) => fault::stray_character(self.text, at + next_tag, HOW_VALUES_GO),
            None => fault::stray_character(self.text, at + offset, HOW_TAGS_GO),
        }
    }

    fn check_name(&self, name: &str, at: usize) -> Result<(), Fault> {
        let is_start = |letter| letter == '_' || unicode_ident::is_xid_start(letter);
        let is_inner = |letter| matches!(letter, '-' | '.' | ':') || unicode_ident::is_xid_continue(letter);
        let wrong = if name.starts_with(is_start) { name.find(|letter| !is_inner(letter)) } else { Some(0) };
        wrong.map_or(Ok(()), |offset| Err(fault::stray_character(self.text, at + offset, HOW_TAGS_GO)))
    }

    fn end(&mut self, end: usize) {
        let (mut element, start, first) =
            self.open.pop().expect("the reader refuses an end that has no start");
        element.span = Some((start..end).into());
        if first < self.pieces.len() {
            element.nodes = contents(self.pieces.drain(first..));
        }
        self.pieces.push(Piece::Node(element.into()));
    }

    fn finish(mut self) -> Result<Document, Fault> {
        let mut before = contents(self.pieces.drain(..));
        let place = before.iter().position(|node| node.element().is_some()).filter(|_| self.open.is_empty());
        let after = before.split_off(place.ok_or_else(|| fault::cut_off(self.text))? + 1);
        let Some(Node::Element(root)) = before.pop() else { unreachable!("the root was found there") };
        Ok(Document { before, root, after, source: None })
    }
}

/// Text with no element beside it is kept as written. Otherwise white space is layout, of which empty lines are kept.
fn contents(pieces: std::vec::Drain<Piece>) -> Vec<Node> {
    let all = pieces.as_slice();
    let is_prose = !all.iter().any(|piece| matches!(piece, Piece::Node(Node::Element(_))))
        && all.iter().any(|piece| matches!(piece, Piece::Text(text) if !text.trim_ascii().is_empty()));
    let inner = 1..all.len().saturating_sub(1);
    let node = |(place, piece)| match piece {
        Piece::Node(node) => Some(node),
        Piece::Text(text) if is_prose => (!text.is_empty()).then(|| Node::Text(text.into())),
        Piece::Text(text) => match text.trim_ascii() {
            "" => (inner.contains(&place) && text.bytes().filter(|&byte| byte == b'\n').count() > 1)
                .then_some(Node::Gap),
            words => Some(Node::Text(words.into())),
        },
    };
    pieces.enumerate().filter_map(node).collect()
}
