//! Counts a file's XML against the limits as it goes by.

use quick_xml::events::{BytesStart, Event};

use super::fault::{self, Fault};
use crate::{Rank, limits};

#[derive(Default)]
pub(super) struct Tally {
    depth: usize,
    nodes: usize,
    units: usize,
    has_root: bool,
}

impl Tally {
    /// Goes through a whole text and builds nothing. Faults of syntax are left to the builder.
    pub fn check(text: &str) -> Result<(), Fault> {
        let (mut reader, mut tally) = (quick_xml::Reader::from_str(text), Tally::default());
        loop {
            let at = reader.buffer_position() as usize;
            match reader.read_event() {
                Ok(Event::Eof) | Err(_) => return Ok(()),
                Ok(event) => tally.count(&event, at)?,
            }
        }
    }

    pub fn count(&mut self, event: &Event, at: usize) -> Result<(), Fault> {
        let past = |limit: usize, what: &str, help: &str| {
            Err(fault::new(at..at + 1, format!("the file is past the limit of {limit} {what}"), help))
        };
        match event {
            Event::Start(tag) | Event::Empty(tag) => {
                if !std::mem::replace(&mut self.has_root, true) && tag.name().0 != "ares" {
                    return Err(fault::wrong_root(tag.name().0, at));
                }
                if self.depth == limits::NESTING {
                    return past(
                        limits::NESTING,
                        "levels of nesting",
                        "look for elements that are never closed",
                    );
                }
                if has_too_many_attributes(tag) {
                    return past(
                        limits::ATTRIBUTES,
                        "attributes on an element",
                        "remove the unknown attributes",
                    );
                }
                self.depth += usize::from(matches!(event, Event::Start(_)));
                self.units += usize::from(Rank::from_word(tag.name().0).is_some());
                self.nodes += 1;
            }
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            Event::Comment(_) | Event::PI(_) => self.nodes += 1,
            _ => {}
        }
        if self.units > limits::UNITS {
            return past(
                limits::UNITS,
                "units",
                "use fewer units, or split the scenarios among several files",
            );
        }
        if self.nodes > limits::NODES {
            return past(limits::NODES, "elements and comments", "split the scenarios among several files");
        }
        Ok(())
    }
}

fn has_too_many_attributes(tag: &BytesStart) -> bool {
    const SHORTEST: usize = r#" a="""#.len();
    tag.len() > SHORTEST * limits::ATTRIBUTES
        && tag.attributes().with_checks(false).map_while(Result::ok).nth(limits::ATTRIBUTES).is_some()
}
